// The last word in either model: no step may close more than half the gap to a body, or the whole gap to a wall.
import { add, all, choose, dot, greater, mul, positive, sub, total } from './lanes';
import { chooseNearest, chosenX, chosenY, setChosen, setFourPlanes, setPlane } from './linear-program';
import { ANY_DRIVEN, NORMAL_X, NORMAL_Y, OTHER_RADIUS, OTHER_VX, OTHER_VY, OTHER_X, OTHER_Y } from './memory';
import { PLANES, RADIUS, SECONDS, SPEED, workspace } from './memory';
import { listedCount, touchableCount } from './neighbours';
import { setPlaneTowards } from './wall-planes';
import { DISTANCE, nearWall, nearWallCount } from './walls';

/** Metres that two bodies may be pressed into each other. */
const GIVE: f32 = 0.03;

/** The share of its depth that a body placed in a wall comes out by in a step. */
const EMERGING: f32 = 0.5;

/** Metres into another at which a body must have been placed there. It then only works itself free. */
const TANGLED: f32 = 0.04;
/** Metres of clear space that it aims for, and the share of the way there that it goes in a step. */
const UNTANGLED: f32 = 0.1;
const PARTING: f32 = 0.4;

/** Returns whether the body is tangled, and if so chooses its way out. */
function untangle(body: usize, rate: f32): bool {
  let isTangled = all(0);
  let sumX = all(0);
  let sumY = all(0);
  for (let first = 0; first < touchableCount; first += 4) {
    const four = workspace + 4 * first;
    const dx = v128.load(four, OTHER_X);
    const dy = v128.load(four, OTHER_Y);
    const distance = f32x4.pmax(f32x4.sqrt(dot(dx, dy, dx, dy)), all(1e-12));
    const depth = sub(add(v128.load32_splat(body, RADIUS), f32x4.abs(v128.load(four, OTHER_RADIUS))), distance);
    isTangled = v128.or(isTangled, f32x4.gt(depth, all(TANGLED)));
    const push = f32x4.div(positive(add(depth, all(UNTANGLED))), distance);
    sumX = sub(sumX, mul(push, dx));
    sumY = sub(sumY, mul(push, dy));
  }
  if (!v128.any_true(isTangled)) return false;
  setChosen(PARTING * rate * total(sumX), PARTING * rate * total(sumY));
  return true;
}

function writeBodyPlanes(body: usize, firstPlane: i32, rate: f32): void {
  const own = all(load<f32>(body, RADIUS) - GIVE);
  for (let four = workspace, end = four + 4 * touchableCount; four < end; four += 16) {
    const dx = v128.load(four, OTHER_X);
    const dy = v128.load(four, OTHER_Y);
    const radius = v128.load(four, OTHER_RADIUS);
    const distance = f32x4.sqrt(dot(dx, dy, dx, dy));
    const scale = f32x4.div(all(1), f32x4.pmax(distance, all(1e-12)));
    const limit = mul(positive(sub(distance, add(own, radius))), all(0.5 * rate));
    const isDriven = i32x4.shr_s(radius, 31);
    setFourPlanes(four + PLANES + 4 * firstPlane, mul(dx, scale), mul(dy, scale), choose(isDriven, all(1e6), limit));
  }
}

/** A driven body does not hold back, so its plane may demand a retreat. Returns the new number of planes. */
function writeDrivenPlanes(body: usize, count: i32, rate: f32): i32 {
  for (let row = workspace; row < workspace + 4 * listedCount; row += 4) {
    const radius = -load<f32>(row, OTHER_RADIUS);
    if (radius <= 0) continue;
    const dx = load<f32>(row, OTHER_X);
    const dy = load<f32>(row, OTHER_Y);
    const distance = greater(1e-12, sqrt(dx * dx + dy * dy));
    const receding = (dx * load<f32>(row, OTHER_VX) + dy * load<f32>(row, OTHER_VY)) / distance;
    setPlane(count++, dx / distance, dy / distance, (distance - radius - load<f32>(body, RADIUS)) * rate + receding);
  }
  return count;
}

/** Changes the chosen velocity as little as keeps the body clear, and within its speed. */
export function guardContacts(body: usize): void {
  const rate: f32 = 1 / load<f32>(SECONDS);
  const speed = load<f32>(body, SPEED);
  if (touchableCount == 0 && nearWallCount == 0 && !load<i32>(ANY_DRIVEN)) {
    if (chosenX * chosenX + chosenY * chosenY <= 1.00001 * speed * speed) return;
  }
  // In a heap, bodies that kept clear of each other would cage those in the middle.
  const isTangled = untangle(body, rate);
  let goalX = chosenX;
  let goalY = chosenY;
  let firm = 0;
  for (; firm < nearWallCount; firm++) {
    const limit = (load<f32>(nearWall(firm), DISTANCE) - load<f32>(body, RADIUS)) * rate;
    if (limit >= speed) break;
    setPlaneTowards(firm, nearWall(firm), greater(0, limit));
    if (limit > -0.01) continue;
    goalX += EMERGING * limit * load<f32>(workspace + PLANES + 4 * firm, NORMAL_X);
    goalY += EMERGING * limit * load<f32>(workspace + PLANES + 4 * firm, NORMAL_Y);
  }
  if (!isTangled) {
    writeBodyPlanes(body, firm, rate);
    firm += touchableCount;
  }
  chooseNearest(firm, load<i32>(ANY_DRIVEN) ? writeDrivenPlanes(body, firm, rate) : firm, speed, goalX, goalY);
}

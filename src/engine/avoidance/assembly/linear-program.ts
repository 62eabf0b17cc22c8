// Chooses a velocity within a speed limit and a set of half-planes, taking the planes one at a time.
import { add, all, cross, dot, greater, least, lesser, mul, positive, settledLanes, sub } from './lanes';
import { LANE_NUMBERS, LIMIT, NORMAL_X, NORMAL_Y, PLANES, SPARE_PLANES, workspace } from './memory';

/** m/s of rounding error that is forgiven, and the sine below which two edges are parallel. */
const TOLERANCE: f32 = 1e-5;

/** The velocity chosen so far for the body in hand. */
export let chosenX: f32 = 0;
export let chosenY: f32 = 0;

// @inline
export function setChosen(x: f32, y: f32): void {
  chosenX = x;
  chosenY = y;
}

// @inline
export function setPlane(index: i32, normalX: f32, normalY: f32, limit: f32): void {
  const plane = workspace + PLANES + 4 * index;
  store<f32>(plane, normalX, NORMAL_X);
  store<f32>(plane, normalY, NORMAL_Y);
  store<f32>(plane, limit, LIMIT);
}

// @inline
export function setFourPlanes(first: usize, normalX: v128, normalY: v128, limit: v128): void {
  v128.store(first, normalX, NORMAL_X);
  v128.store(first, normalY, NORMAL_Y);
  v128.store(first, limit, LIMIT);
}

/** The first plane from `from` on that the velocity exceeds by more than `allowance`, or a number from `count` up. */
// @inline
function firstBroken(planes: usize, from: i32, count: i32, x: f32, y: f32, allowance: f32): i32 {
  for (; from < count; from += 12) {
    const four = planes + 4 * from;
    const bits =
      brokenBits(four, x, y, allowance) |
      (brokenBits(four + 16, x, y, allowance) << 4) |
      (brokenBits(four + 32, x, y, allowance) << 8);
    if (bits) return from + ctz(bits);
  }
  return count;
}

// @inline
function brokenBits(four: usize, x: f32, y: f32, allowance: f32): i32 {
  const reach = dot(v128.load(four, NORMAL_X), v128.load(four, NORMAL_Y), all(x), all(y));
  return i32x4.bitmask(f32x4.gt(sub(reach, v128.load(four, LIMIT)), all(allowance)));
}

/**
 * Chooses the velocity nearest to the goal or, if `isDirection`, farthest along it. Returns `count`, or the first
 * plane that cannot be met, and then the choice meets the planes before that one.
 */
function optimise(planes: usize, count: i32, speed: f32, goalX: f32, goalY: f32, isDirection: bool): i32 {
  // Most goals are at the speed limit but for rounding, so a branch here could not be predicted.
  const scale: f32 = isDirection ? speed : lesser(1, speed / sqrt(goalX * goalX + goalY * goalY));
  let x = goalX * scale;
  let y = goalY * scale;
  const tolerance = settledLanes(all(TOLERANCE));
  let index = firstBroken(planes, 0, count, x, y, TOLERANCE);
  for (; index < count; index = firstBroken(planes, index + 1, count, x, y, TOLERANCE)) {
    // The best velocity now lies on this plane's edge: limit × normal, plus some way along the edge.
    const normalX = load<f32>(planes + 4 * index, NORMAL_X);
    const normalY = load<f32>(planes + 4 * index, NORMAL_Y);
    const limit = load<f32>(planes + 4 * index, LIMIT);
    if (limit < -speed) break;
    const edgeX = v128.load32_splat(planes + 4 * index, NORMAL_X);
    const edgeY = v128.load32_splat(planes + 4 * index, NORMAL_Y);
    const edgeLimit = v128.load32_splat(planes + 4 * index, LIMIT);
    let forwards = f32x4.sqrt(positive(sub(all(speed * speed), mul(edgeLimit, edgeLimit))));
    let backwards = forwards;
    let first = 0;
    do {
      const otherX = v128.load(planes + 4 * first, NORMAL_X);
      const otherY = v128.load(planes + 4 * first, NORMAL_Y);
      const slope = cross(edgeX, edgeY, otherX, otherY);
      const room = sub(v128.load(planes + 4 * first, LIMIT), mul(edgeLimit, dot(edgeX, edgeY, otherX, otherY)));
      // A parallel edge gives a bound that is far off on the one side or the other, as its room is above or below 0.
      const steepness = f32x4.abs(slope);
      const bound = f32x4.div(add(room, v128.and(f32x4.lt(steepness, tolerance), tolerance)), steepness);
      // A mask of all ones is not a number, which the minimum passes by.
      const earlier = v128.or(bound, i32x4.gt_s(v128.load(LANE_NUMBERS), i32x4.splat(index - first - 1)));
      const falls = i32x4.shr_s(slope, 31);
      forwards = f32x4.pmin(forwards, v128.or(earlier, falls));
      backwards = f32x4.pmin(backwards, v128.or(earlier, v128.not(falls)));
      first += 4;
    } while (first < index);
    const high = least(forwards);
    const low = -least(backwards);
    if (low > high + TOLERANCE) break;
    const wish = normalX * goalY - normalY * goalX;
    const along = lesser(high, greater(low, isDirection ? copysign<f32>(speed, wish) : wish));
    x = limit * normalX - along * normalY;
    y = limit * normalY + along * normalX;
  }
  setChosen(x, y);
  return min(index, count);
}

/** Keeps the first `firm` planes, and makes the worst excess over any other as small as it can be. */
function compromise(planes: usize, firm: i32, failed: i32, count: i32, speed: f32): void {
  const spare = workspace + SPARE_PLANES;
  for (let first = 0; first < firm; first += 4) {
    const four = planes + 4 * first;
    setFourPlanes(spare + 4 * first, v128.load(four, NORMAL_X), v128.load(four, NORMAL_Y), v128.load(four, LIMIT));
  }
  let index = failed;
  while (index < count) {
    // This plane is now the worst. Go as far into it as leaves no earlier plane worse still.
    const normalX = load<f32>(planes + 4 * index, NORMAL_X);
    const normalY = load<f32>(planes + 4 * index, NORMAL_Y);
    const limit = load<f32>(planes + 4 * index, LIMIT);
    for (let first = firm; first < index; first += 4) {
      const dx = sub(v128.load(planes + 4 * first, NORMAL_X), all(normalX));
      const dy = sub(v128.load(planes + 4 * first, NORMAL_Y), all(normalY));
      const length = f32x4.sqrt(dot(dx, dy, dx, dy));
      const scale = v128.and(f32x4.gt(length, all(TOLERANCE)), f32x4.div(all(1), length));
      const room = sub(v128.load(planes + 4 * first, LIMIT), all(limit));
      setFourPlanes(spare + 4 * first, mul(dx, scale), mul(dy, scale), mul(room, scale));
    }
    const x = chosenX;
    const y = chosenY;
    // Only rounding can make this fail, since the last choice meets all of these planes.
    if (optimise(spare, index, speed, -normalX, -normalY, true) < index) setChosen(x, y);
    const worst = normalX * chosenX + normalY * chosenY - limit;
    index = firstBroken(planes, index + 1, count, chosenX, chosenY, worst);
  }
}

/** Chooses the allowed velocity nearest to the goal. Standing still must meet the first `firm` planes. */
export function chooseNearest(firm: i32, count: i32, speed: f32, goalX: f32, goalY: f32): void {
  const planes = workspace + PLANES;
  const failed = optimise(planes, count, speed, goalX, goalY, false);
  if (failed < firm) setChosen(0, 0);
  else if (failed < count) compromise(planes, firm, failed, count, speed);
}

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha), four neighbours at a time.
import { add, all, choose, cross, dot, greater, mul, positive, settledLanes, sub } from './lanes';
import { chooseNearest, setFourPlanes } from './linear-program';
import { HORIZON, OTHER_RADIUS, OTHER_SPACE, OTHER_VX, OTHER_VY, OTHER_X, OTHER_Y, PLANES } from './memory';
import { PREFERRED_X, PREFERRED_Y, SECONDS, SPACE, SPEED, VX, VY, workspace } from './memory';
import { heededCount } from './neighbours';
import { writeWallPlanes } from './wall-planes';
import { nearWallCount } from './walls';

/** Radians to the right. Without it, two bodies exactly head-on would slow down for ever. */
const NUDGE: f32 = 1e-4;

function writeBodyPlanes(body: usize, firstPlane: i32): void {
  const ownX = v128.load32_splat(body, VX);
  const ownY = v128.load32_splat(body, VY);
  const horizonRate = settledLanes(all(1 / greater(load<f32>(SECONDS), load<f32>(body, HORIZON))));
  const stepRate = settledLanes(all(1 / load<f32>(SECONDS)));
  const half = settledLanes(all(0.5));
  const tiny = settledLanes(all(1e-12));
  const toPlanes = PLANES + 4 * firstPlane;
  for (let four = workspace, end = four + 4 * heededCount; four < end; four += 16) {
    const dx = v128.load(four, OTHER_X);
    const dy = v128.load(four, OTHER_Y);
    const closingX = sub(ownX, v128.load(four, OTHER_VX));
    const closingY = sub(ownY, v128.load(four, OTHER_VY));
    const reach = add(v128.load32_splat(body, SPACE), v128.load(four, OTHER_SPACE));
    const squared = dot(dx, dy, dx, dy);
    const legSquared = sub(squared, mul(reach, reach));
    const overlaps = f32x4.le(legSquared, all(0));
    const rate = f32x4.pmax(horizonRate, v128.and(overlaps, stepRate));

    // The colliding velocities are a cone with a round cap. The normal points into it from the nearest edge.
    const capX = sub(mul(dx, rate), closingX);
    const capY = sub(mul(dy, rate), closingY);
    const capLength = f32x4.sqrt(dot(capX, capY, capX, capY));
    const isOnCap = v128.or(overlaps, f32x4.gt(dot(capX, capY, dx, dy), mul(reach, capLength)));
    const turnsRight = f32x4.lt(cross(dx, dy, capX, capY), all(0));
    const leg = v128.xor(f32x4.sqrt(positive(legSquared)), i32x4.shl(turnsRight, 31));
    const scale = f32x4.div(add(half, half), f32x4.pmax(choose(isOnCap, capLength, squared), tiny));
    const normalX = mul(scale, choose(isOnCap, capX, sub(mul(reach, dx), mul(leg, dy))));
    const normalY = mul(scale, choose(isOnCap, capY, add(mul(reach, dy), mul(leg, dx))));

    const room = sub(dot(normalX, normalY, capX, capY), mul(reach, rate));
    const share = add(half, v128.and(half, i32x4.shr_s(v128.load(four, OTHER_RADIUS), 31)));
    setFourPlanes(four + toPlanes, normalX, normalY, add(dot(normalX, normalY, ownX, ownY), mul(share, room)));
  }
}

export function chooseByOrca(body: usize, wallRange: f32): void {
  const wallPlanes = nearWallCount > 0 ? writeWallPlanes(body, wallRange) : 0;
  writeBodyPlanes(body, wallPlanes);
  const x = load<f32>(body, PREFERRED_X);
  const y = load<f32>(body, PREFERRED_Y);
  const nudge: f32 = heededCount > 0 ? NUDGE : 0;
  chooseNearest(wallPlanes, wallPlanes + heededCount, load<f32>(body, SPEED), x + nudge * y, y - nudge * x);
}

// The walking model, for a body with no wish to move.
import { PARTING, REACTION, gaitLanes, timeToMeet } from './habits';
import { add, all, cross, dot, mul, positive, sub, total } from './lanes';
import { Parameter } from './layout';
import { setChosen } from './linear-program';
import { HORIZON, OTHER_AIM_X, OTHER_AIM_Y, OTHER_RADIUS, OTHER_SPACE, OTHER_VX, OTHER_VY } from './memory';
import { ANY_DRIVEN, OTHER_X, OTHER_Y, RADIUS, SPACE, WIDEST_SPACE, workspace } from './memory';
import { listedCount } from './neighbours';

/** m/s below which a standing body does not stir. */
const STIRRING: f32 = 0.01;
/** Metres that a standing body keeps from any other. */
const ELBOW: f32 = 0.04;

/** Metres beyond which nobody matters to a standing body, other than one who is driven. */
// @inline
export function standingInterest(body: usize): f32 {
  return load<i32>(ANY_DRIVEN) ? Infinity : load<f32>(body, SPACE) + load<f32>(WIDEST_SPACE) + ELBOW;
}

/** Steps out of the way of those who come, and otherwise keeps quite still. */
export function chooseByStanding(body: usize): void {
  const zero = all(0);
  let sumX = zero;
  let sumY = zero;
  for (let first = 0; first < listedCount; first += 4) {
    const four = workspace + 4 * first;
    const x = v128.load(four, OTHER_X);
    const y = v128.load(four, OTHER_Y);
    const distance = f32x4.pmax(f32x4.sqrt(dot(x, y, x, y)), all(1e-9));
    const bodies = add(v128.load32_splat(body, RADIUS), f32x4.abs(v128.load(four, OTHER_RADIUS)));
    const spaces = add(v128.load32_splat(body, SPACE), v128.load(four, OTHER_SPACE));
    const aimX = v128.load(four, OTHER_AIM_X);
    const aimY = v128.load(four, OTHER_AIM_Y);
    const isFaced = f32x4.lt(dot(x, y, aimX, aimY), zero);
    const yielding = v128.and(isFaced, mul(gaitLanes(Parameter.givingWay), positive(sub(spaces, distance))));
    const push = f32x4.div(
      add(yielding, mul(all(PARTING), positive(sub(add(bodies, all(ELBOW)), distance)))),
      distance,
    );

    // A driven body will not go round, so its path is cleared in good time.
    const vx = v128.load(four, OTHER_VX);
    const vy = v128.load(four, OTHER_VY);
    const seconds = timeToMeet(body, x, y, f32x4.neg(vx), f32x4.neg(vy));
    const pace = add(f32x4.sqrt(dot(vx, vy, vx, vy)), all(1e-4));
    const offset = add(f32x4.div(cross(vx, vy, x, y), pace), all(1e-3));
    const isComing = v128.and(f32x4.gt(seconds, zero), f32x4.lt(seconds, v128.load32_splat(body, HORIZON)));
    const isDriven = i32x4.shr_s(v128.load(four, OTHER_RADIUS), 31);
    const needed = v128.or(positive(sub(spaces, f32x4.abs(offset))), v128.and(offset, i32x4.splat(1 << 31)));
    const aside = v128.and(
      v128.and(isComing, isDriven),
      f32x4.div(add(needed, needed), mul(pace, add(seconds, all(REACTION)))),
    );
    sumX = add(sumX, sub(mul(aside, vy), mul(push, x)));
    sumY = sub(sumY, add(mul(aside, vx), mul(push, y)));
  }
  const x = total(sumX);
  const y = total(sumY);
  if (x * x + y * y < STIRRING * STIRRING) setChosen(0, 0);
  else setChosen(x, y);
}

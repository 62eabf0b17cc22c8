// How each neighbour stands to a walker, in the walker's own frame: ahead along its aim, and to its left.
import { gait, gaitLanes } from './habits';
import { add, all, cross, dot, lanesBelow, mul, settledLanes, sub } from './lanes';
import { Parameter } from './layout';
import { AIM_X, AIM_Y, COLUMN, OTHER_AIM_X, OTHER_AIM_Y, OTHER_RADIUS, OTHER_SPACE, OTHER_X, OTHER_Y } from './memory';
import { RADIUS, SPACE, SURVEY, workspace } from './memory';
import { heededCount, listedCount } from './neighbours';

// Columns of the workspace.
export const AHEAD: usize = SURVEY;
export const LEFT: usize = SURVEY + COLUMN;
export const APART: usize = SURVEY + 2 * COLUMN;
/** The sums of the two radii, and of the two personal spaces. */
export const BODIES: usize = SURVEY + 3 * COLUMN;
export const SPACES: usize = SURVEY + 4 * COLUMN;
/** The cosine between the two aims, or 0 for one who stands. */
export const AGREEMENT: usize = SURVEY + 5 * COLUMN;
/** Masks: of those who have the right of way, of those heeded who are in front, and of those heeded who walk. */
export const PRECEDES: usize = SURVEY + 6 * COLUMN;
export const IS_IN_FRONT: usize = SURVEY + 7 * COLUMN;
export const WALKS: usize = SURVEY + 8 * COLUMN;

/** Where places give nobody the right of way, as head-on, it goes to whoever heads more along this vector. */
const FAVOURED_X: f32 = 0.08;
const FAVOURED_Y: f32 = 0.05;

/** Returns a number of neighbours past which none is close enough to push or to make the walker recoil. */
export function survey(body: usize, pace: f32): i32 {
  const ex = v128.load32_splat(body, AIM_X);
  const ey = v128.load32_splat(body, AIM_Y);
  const zero = all(0);
  const recoiling = settledLanes(all(pace / gait(Parameter.recoil)));
  let close = 0;
  for (let first = 0; first < listedCount; first += 4) {
    const four = workspace + 4 * first;
    const dx = v128.load(four, OTHER_X);
    const dy = v128.load(four, OTHER_Y);
    const ahead = dot(ex, ey, dx, dy);
    const apart = f32x4.pmax(f32x4.sqrt(dot(dx, dy, dx, dy)), all(1e-9));
    const isHeeded = lanesBelow(first, heededCount);
    v128.store(four, ahead, AHEAD);
    v128.store(four, cross(ex, ey, dx, dy), LEFT);
    v128.store(four, apart, APART);
    v128.store(four, v128.and(isHeeded, f32x4.gt(ahead, zero)), IS_IN_FRONT);

    // What one of a pair finds for the lead, the other finds with the opposite sign.
    const aimX = v128.load(four, OTHER_AIM_X);
    const aimY = v128.load(four, OTHER_AIM_Y);
    const favour = dot(sub(aimX, ex), sub(aimY, ey), all(FAVOURED_X), all(FAVOURED_Y));
    const lead = add(dot(dx, dy, add(ex, aimX), add(ey, aimY)), mul(apart, favour));
    const walks = f32x4.gt(dot(aimX, aimY, aimX, aimY), zero);
    const radius = v128.load(four, OTHER_RADIUS);
    v128.store(four, v128.or(i32x4.shr_s(radius, 31), v128.and(walks, f32x4.gt(lead, zero))), PRECEDES);
    v128.store(four, v128.and(isHeeded, walks), WALKS);
    v128.store(four, dot(ex, ey, aimX, aimY), AGREEMENT);

    const bodies = add(v128.load32_splat(body, RADIUS), f32x4.abs(radius));
    const spaces = add(v128.load32_splat(body, SPACE), v128.load(four, OTHER_SPACE));
    v128.store(four, bodies, BODIES);
    v128.store(four, spaces, SPACES);
    const reach = f32x4.pmax(mul(gaitLanes(Parameter.comfort), sub(spaces, bodies)), recoiling);
    close = select(first + 4, close, v128.any_true(f32x4.lt(sub(apart, bodies), reach)));
  }
  return close;
}

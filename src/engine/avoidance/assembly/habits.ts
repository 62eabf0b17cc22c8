// What walking and standing share.
import { add, all, dot } from './lanes';
import { GAIT, Parameter } from './layout';
import { HORIZON } from './memory';

/** m/s for each metre by which two hard bodies overlap. */
export const PARTING: f32 = 5;
/** Seconds added to the time until a meeting, so that its urgency stays finite. */
export const REACTION: f32 = 0.5;

// @inline
export function gait(parameter: Parameter): f32 {
  return load<f32>(GAIT + 4 * parameter);
}

// @inline
export function gaitLanes(parameter: Parameter): v128 {
  return v128.load32_splat(GAIT + 4 * parameter);
}

/** Seconds until the nearest approach, within the horizon. */
// @inline
export function timeToMeet(body: usize, x: v128, y: v128, closingX: v128, closingY: v128): v128 {
  const seconds = f32x4.div(dot(x, y, closingX, closingY), add(dot(closingX, closingY, closingX, closingY), all(1e-4)));
  return f32x4.pmin(seconds, v128.load32_splat(body, HORIZON));
}

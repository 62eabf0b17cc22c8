// Where each walker is in its walk, one row each.
import { Table } from '../core/numeric/table.ts';

export interface Walks {
  mode: Uint8Array;
  /** x and y of the end of the present stretch. */
  waypoint: Float32Array;
  /** Metres from there to the goal. */
  beyond: Float32Array;
  /** x, y and z of the corner that it is bound for. x is `NO_CORNER` if there is none. */
  corner: Float32Array;
  /** The id that the corner had when it was last looked up, which spares a search. It is not saved. */
  cornerId: Int32Array;
  /** While it keeps to a lane round a bend: the unit vector across the line from that corner to the waypoint. */
  lane: Float32Array;
  /** The key of the bend that it heads straight for, or 0. */
  bend: Float64Array;
  /** 1 if it heads for a corner that is no bend, such as the jamb of a door. */
  isAtWall: Uint8Array;
  /** The step before which it does not look again for a better corner. */
  doubtAt: Int32Array;
  /** Metres from the goal at which to report arriving, or 0. */
  alert: Float32Array;
  /** 1 from arriving until that has been reported, unless it is sent elsewhere first. */
  arrived: Uint8Array;
  /** The step at which to look at the route again. */
  review: Int32Array;
  /** The id of the tightest narrow place ahead or 0, the metres from there to the goal, and the step until which they hold. */
  narrow: Float64Array;
  pastNarrow: Float32Array;
  narrowUntil: Int32Array;
  /** Among `accesses`: what bars the walker, and what it chooses to avoid. */
  access: Int32Array;
  /** Steps for which it has walked without getting away from `anchor`. While negative, it gives way in that direction. */
  stalled: Int32Array;
  anchor: Float32Array;
  /** A unit vector, or zero before the first move. */
  facing: Float32Array;
  /** Where to look once there, as a unit vector, or zero. */
  restFacing: Float32Array;
}

export const NO_CORNER = Infinity;

// The modes of a walker. One who is `SETTLED` holds its place and has turned, and is left alone until it is pushed.
export const STILL = 0;
export const SETTLED = 1;
export const HOLDING = 2;
export const WALKING = 3;
export const FINISHING = 4;
export const ENTERING = 5;
export const PAUSED = 6;

export const createWalks = (): Table<Walks> =>
  new Table<Walks>({
    mode: [Uint8Array, 1],
    waypoint: [Float32Array, 2],
    beyond: [Float32Array, 1],
    corner: [Float32Array, 3],
    cornerId: [Int32Array, 1],
    lane: [Float32Array, 2],
    bend: [Float64Array, 1],
    isAtWall: [Uint8Array, 1],
    doubtAt: [Int32Array, 1],
    alert: [Float32Array, 1],
    arrived: [Uint8Array, 1],
    review: [Int32Array, 1],
    narrow: [Float64Array, 1],
    pastNarrow: [Float32Array, 1],
    narrowUntil: [Int32Array, 1],
    access: [Int32Array, 1],
    stalled: [Int32Array, 1],
    anchor: [Float32Array, 2],
    facing: [Float32Array, 2],
    restFacing: [Float32Array, 2],
  });

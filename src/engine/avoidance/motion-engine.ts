// What a motion engine is given, and what it must do. Lengths are in metres from the world's origin.
import { Table } from '../core/numeric/table.ts';

/** One row a body. An engine writes `position` and `velocity`, and may keep a number of its own in `scratch`. */
export interface Bodies {
  /** x, y and z. An engine leaves z alone. Bodies and walls meet only if they are less than 1.2 m apart in height. */
  position: Float32Array;
  /** x and y, in m/s. */
  velocity: Float32Array;
  /** The velocity that the body would take if nobody were in its way. */
  preferred: Float32Array;
  /** The most that it moves at, in m/s. */
  speed: Float32Array;
  /** Of the hard body. */
  radius: Float32Array;
  /** The radius that it likes to have to itself; never less than `radius`. */
  personalSpace: Float32Array;
  neighbourDistance: Float32Array;
  /** From 0 to 64. */
  neighbourCount: Int32Array;
  /** Seconds ahead that it avoids collisions for. */
  timeHorizon: Float32Array;
  /** 1 for a body in a lift or on an escalator. An engine leaves it alone, and it meets nobody. */
  carried: Uint8Array;
  /** Its row in `Walls.barred`. */
  access: Int32Array;
  /** One barrier that it may cross although its row bars it, or 0. */
  pass: Int32Array;
  /** 1 for a body that is moved from outside, which the others must avoid without its help. */
  driven: Uint8Array;
  /** Saved and restored with the body, and 0 at first. */
  scratch: Float32Array;
}

/** A closed line of walls, with the free side on the left of each. */
export interface WallRing {
  points: readonly { x: number; y: number; z: number }[];
  /** 0 for real walls. Otherwise the ring stops only the bodies that this barrier bars, and only on their way in. */
  barrier: number;
  /** Whether it may well move in the next step. The other rings change seldom, and are the same objects until they do. */
  isLoose: boolean;
}

export interface Walls {
  rings: readonly WallRing[];
  /** For each `access`, the barriers that stop a body. */
  barred: readonly (readonly number[])[];
}

/** Turns preferred velocities into steps. For a run to repeat, a step must depend on its arguments alone. */
export interface MotionEngine {
  /** Moves the first `count` bodies on by so many seconds. `walls.rings` is the same array until the walls change. */
  step(bodies: Bodies, count: number, walls: Walls, seconds: number): void;
  /**
   * In place of `step`, for an engine that works on other threads: takes a copy of what it needs, and returns a function
   * that waits for the result and writes it. People think in between.
   */
  begin?(bodies: Bodies, count: number, walls: Walls, seconds: number): () => void;
  dispose?(): void;
}

export const createBodies = (): Table<Bodies> =>
  new Table<Bodies>({
    position: [Float32Array, 3],
    velocity: [Float32Array, 2],
    preferred: [Float32Array, 2],
    speed: [Float32Array, 1],
    radius: [Float32Array, 1],
    personalSpace: [Float32Array, 1],
    neighbourDistance: [Float32Array, 1],
    neighbourCount: [Int32Array, 1],
    timeHorizon: [Float32Array, 1],
    carried: [Uint8Array, 1],
    access: [Int32Array, 1],
    pass: [Int32Array, 1],
    driven: [Uint8Array, 1],
    scratch: [Float32Array, 1],
  });

/** The seconds in one step. The walking model is calibrated for it. */
export const STEP = 0.1;

export const STEPS_PER_SECOND = 10;

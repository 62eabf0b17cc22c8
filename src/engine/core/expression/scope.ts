// What an expression can see while it runs.
import type { Point } from '../geometry/region.ts';

/** An object or an area, as far as expressions know it. */
export interface Subject {
  readonly id: number;
  at: Whereabouts;
  /** By the index of the attribute. A missing value is 0. */
  values: number[];
  /** Changes that services under way will make when they finish. */
  pending: { agent: number; index: number; change: number }[];
}

/** The given values that are the same for everyone. */
export interface Now {
  /** Seconds since the start. */
  time: number;
  /** Seconds since midnight. */
  clock: number;
  /** Seconds on the clock for each that passes, which is 1 unless said. */
  rate?: number;
  population: number;
  /** Whether one sounds anywhere. */
  alarm?: boolean;
}

/** For an expression that is about nothing that changes. */
export const NO_TIME = { time: 0, clock: 0, population: 0, alarm: false };

export interface Whereabouts extends Point {
  /** The height of the ground underfoot. */
  z: number;
}

const SUBJECT_STRIDE = 1 << 20;

export class Scope implements Whereabouts {
  /** The agent's values, which start at `base`. */
  values: Float64Array | number[] = [];
  base = 0;
  /** The agent's id. */
  me = 0;
  /** The time at which the agent came in. */
  entered = 0;
  x = 0;
  y = 0;
  z = 0;
  self: Subject | undefined = undefined;
  /** While this is set, changes to entities are only supposed: they land here, and are read from here. */
  supposed: Map<number, number> | undefined = undefined;
  /** Which pending changes to count as made: the decreases (-1), the increases (1) or none. */
  counting = 0;
  /** Stands for the empty map until the first supposed change, which spares most plans from making one. */
  private supposing = false;

  constructor(readonly now: Now) {}

  read(subject: Subject | undefined, index: number): number {
    if (!subject) return 0;
    let value = this.supposed?.get(subject.id * SUBJECT_STRIDE + index) ?? subject.values[index] ?? 0;
    if (this.counting === 0) return value;
    for (const pending of subject.pending) {
      if (pending.index === index && pending.change * this.counting > 0) value += pending.change;
    }
    return value;
  }

  write(subject: Subject, index: number, value: number): void {
    if (this.supposing) (this.supposed ??= new Map()).set(subject.id * SUBJECT_STRIDE + index, value);
    else subject.values[index] = value;
  }

  /** A copy with `count` values, in which effects can be tried without changing anything. */
  suppose(count: number): Scope {
    const copy = new Scope(this.now);
    const values = new Array<number>(count);
    for (let i = 0; i < count; i++) values[i] = this.values[this.base + i] ?? 0;
    copy.values = values;
    copy.me = this.me;
    copy.entered = this.entered;
    copy.x = this.x;
    copy.y = this.y;
    copy.z = this.z;
    copy.self = this.self;
    copy.supposed = this.supposed && new Map(this.supposed);
    copy.supposing = true;
    return copy;
  }
}

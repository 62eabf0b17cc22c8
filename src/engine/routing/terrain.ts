// The world as routes see it.
import type { Point, Region } from '../core/geometry/region.ts';

/** A point on one deck: a floor, or a flight of stairs. */
export interface Spot extends Point {
  deck: number;
}

/** A part of a deck with a rule for crossing it. */
export interface Zone {
  /** What an `Access` calls it. */
  id: number;
  deck: number;
  region: Region;
  /** Whether it is an obstacle to the bodies that it bars. */
  barrier?: boolean;
  /** The only direction in which it may be crossed. */
  oneWay?: Point;
  /** Walking speed inside, as a share of the usual. */
  pace?: number;
}

/** A way from one deck to another, in that direction. */
export interface Link {
  from: Spot;
  to: Spot;
  /** The walk that would take as long. */
  metres: number;
  /** The lift that makes the link, if it is not made on foot. */
  lift?: number;
}

export interface Terrain {
  /** The walkable region of each deck. */
  decks: readonly Region[];
  zones: readonly Zone[];
  links: readonly Link[];
}

/** Where a walk ends: on a point or, with `region`, on first stepping into that. */
export interface Goal extends Spot {
  region?: Region;
  /** Tells one region from another. */
  name?: string;
  /** A router's shortcut to what it knows of the goal. It is not saved. */
  memo?: unknown;
}

export const goalAt = ({ x, y, deck }: Spot): Goal => ({
  x,
  y,
  deck,
  region: undefined,
  name: undefined,
  memo: undefined,
});

/** Equal keys mean equal goals. */
export const goalKey = ({ name, deck, x, y }: Goal): string => name ?? [deck, x, y].join();

export const isSameGoal = (a: Goal | undefined, b: Goal | undefined): boolean =>
  a?.x === b?.x && a?.y === b?.y && a?.deck === b?.deck && a?.name === b?.name;

/** The zones that a walker may not enter. Walkers with the same access share their routes. */
export interface Access {
  id: number;
  barred: readonly number[];
}

/** Among the zones that an access bars, this makes lifts the last resort. No entity and no pinch has the id. */
export const LIFTS = -0x4000_0000;

/** Gives each distinct access a number. Access 0 bars nothing. */
export class Accesses {
  readonly all: Access[] = [];
  /** What each of them bars. */
  readonly lists: (readonly number[])[] = [];
  private readonly byKey = new Map<string, Access>();

  constructor() {
    this.barring([]);
  }

  barring(zones: readonly number[]): Access {
    if (zones.length === 0 && this.all.length > 0) return this.all[0];
    const barred = zones.toSorted((a, b) => a - b);
    const key = barred.join();
    let access = this.byKey.get(key);
    if (!access) {
      access = { id: this.all.length, barred };
      this.all.push(access);
      this.lists.push(barred);
      this.byKey.set(key, access);
    }
    return access;
  }
}

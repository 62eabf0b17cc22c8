// A place where one person stands. Places follow from the geometry alone, so they are never saved.
import { along, directionTo, distance, type Point } from '../core/geometry/region.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import type { Spot } from '../surface/spot.ts';
import type { Ground } from './ground.ts';

export interface Place {
  goal: Goal;
  /** Which way someone looks while there. */
  facing: Point | undefined;
}

/** Metres between the centres of people who stand side by side. */
export const SPACING = 0.6;

/** Metres that a point may lie inside a wall, as a cash machine does, and still be used from the floor. */
export const RECESS = 1.5;

export const placeAt = (at: Spot, facing?: Point): Place => ({ goal: goalAt(at), facing });

export const directionAt = (turns: number): Point => ({ x: cos(2 * Math.PI * turns), y: sin(2 * Math.PI * turns) });

/** Up to `count` places in widening rings, all in plain view of the middle. */
export function gather(
  ground: Ground,
  middle: Spot,
  count: number,
  firstRing: number,
  suits: (at: Spot) => boolean,
): Place[] {
  const space = ground.spaceFor();
  const eye = space.locate(middle, RECESS);
  const places: Place[] = [];
  for (let radius = firstRing, misses = 0; eye && places.length < count && misses < 4; radius += 1.25 * SPACING) {
    const before = places.length;
    const around = Math.max(Math.floor((2 * Math.PI * radius) / SPACING), 1);
    for (let i = 0; i < around && places.length < count; i++) {
      const at = space.reach(eye, along(eye, directionAt(i / around), radius));
      if (!at || ground.isOnStairs(at) || ground.crossesBarrier(eye, at) || !suits(at)) continue;
      places.push(placeAt(at, distance(at, middle) > 0.01 ? directionTo(at, middle) : undefined));
    }
    misses = places.length > before ? 0 : misses + 1;
  }
  return places;
}

/** More users than this share places. */
export const MOST_PLACES = 400;

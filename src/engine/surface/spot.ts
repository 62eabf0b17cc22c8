// Points and shapes that lie on the ground. Where ground lies over ground, their height says which is meant.
import { LEVEL } from '../avoidance/assembly/layout.ts';
import { boundsOf, contains, distanceToBox, type Box, type Point, type Region } from '../core/geometry/region.ts';

/** A point on the ground. */
export interface Spot extends Point {
  z: number;
}

/** The heights between which some ground lies. */
export interface Heights {
  low: number;
  high: number;
}

/** A shape on the plan, with the heights of the ground that it lies on. */
export interface Footprint extends Heights {
  region: Region;
  box: Box;
}

/** Metres. Ground that lies over other ground is at least this far above it. */
export const HEADROOM = 1.4;

/** Metres of height within which things that are near on the plan are on the same ground. */
export const SAME_LEVEL = LEVEL;

/** Metres of height by which a spot may miss a footprint and still be on it. */
export const UNDERFOOT = 0.5;

export const isLevelWith = (a: Spot, b: Spot): boolean => Math.abs(a.z - b.z) < SAME_LEVEL;

/** Metres that a height lies above or below some ground. */
export const heightFrom = ({ low, high }: Heights, z: number): number => Math.max(low - z, z - high, 0);

export const areLevel = (a: Heights, b: Heights): boolean => a.low - b.high < SAME_LEVEL && b.low - a.high < SAME_LEVEL;

export const isUnderfoot = (heights: Heights, z: number): boolean => heightFrom(heights, z) < UNDERFOOT;

export const covers = (footprint: Footprint, spot: Spot): boolean =>
  isUnderfoot(footprint, spot.z) &&
  distanceToBox(spot, footprint.box) === 0 &&
  contains(footprint.region, spot.x, spot.y);

export const levelFootprint = (region: Region, z: number): Footprint => ({
  region,
  box: boundsOf(region),
  low: z,
  high: z,
});

export const spotAt = ({ x, y }: Point, z: number): Spot => ({ x, y, z });

/** A whole number above 2³¹ that spots share only if they are within about 0.2 m on the plan and 1 m in height. */
export const spotKey = ({ x, y, z }: Spot): number =>
  ((Math.round(z) + 10_000) * 200_000 + Math.round(5 * x)) * 200_000 + Math.round(5 * y);

export function spotOfKey(key: number): Spot {
  const column = Math.round(key / 200_000);
  const level = Math.round(column / 200_000);
  return { x: (column - level * 200_000) / 5, y: (key - column * 200_000) / 5, z: level - 10_000 };
}

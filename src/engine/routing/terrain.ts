// The world as routes see it.
import type { Point } from '../core/geometry/region.ts';
import type { Obstacles } from '../surface/obstacles.ts';
import type { Footprint, Spot } from '../surface/spot.ts';
import type { Surface } from '../surface/surface.ts';
import type { TileContents } from '../surface/tiles.ts';

/** A part of the ground with a rule for crossing it. */
export interface Zone extends Footprint {
  /** That of its entity, which is what an `Access` calls it. */
  id: number;
  /** Whether it is an obstacle to the bodies that it bars. */
  barrier: boolean;
  /** The only direction in which it may be crossed. */
  oneWay: Point | undefined;
  /** Walking speed inside, as a share of the usual. */
  pace: number | undefined;
  /** The most people a second that may go in. */
  flow: number | undefined;
}

/** A ride from one spot to another, in that direction. */
export interface Link {
  /** A negative number, which an `Access` may bar. The links from one landing of a lift share it. */
  id: number;
  from: Spot;
  to: Spot;
  /** The walk that would take as long. */
  metres: number;
  /** The most people a second that it takes. */
  flow: number;
  /** What gives the ride, with its index among the site's lifts, escalators or off-mesh links. */
  by: 'lift' | 'escalator' | 'link';
  index: number;
  /** Whether those who flee take it only as a last resort. */
  isUnsafe?: boolean;
}

export interface Terrain {
  surface: Surface;
  obstacles: Obstacles;
  zones: TileContents<Zone>;
  /** The usual speeds on stairs, as shares of that on level ground. */
  paces: { up: number; down: number };
  links: readonly Link[];
}

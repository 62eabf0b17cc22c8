// A navmesh less some loose obstacles. It answers what the navmesh would, had they been cut out of it.
import { BoxIndex } from '../core/geometry/box-index.ts';
import { offsetLine, type Jut } from '../core/geometry/offset.ts';
import { along, boundsOf, boxAround, crossing, directionTo, distance, edgesOf } from '../core/geometry/region.ts';
import {
  leftOf,
  nearestOnSegment,
  pointsAlong,
  side,
  type Box,
  type Point,
  type Segment,
} from '../core/geometry/region.ts';
import { edgesAbout } from './clearance.ts';
import { areSame, type Located, type Navmesh } from './navmesh.ts';
import type { LooseObstacle } from './obstacles.ts';
import { heightFrom, SAME_LEVEL, spotAt, type Spot } from './spot.ts';

/** The line that a body's centre keeps outside of, with the open ground on the left of its edges. */
export interface Outline {
  obstacle: LooseObstacle;
  edges: Segment[];
  box: Box;
  juts: Jut[];
}

/** Metres outside an outline at which a spot is clear of it, and between the spots along it that are tried. */
const CLEAR = 0.003;
const TRIED = 0.2;

const NONE: readonly Outline[] = [];

function outlineOf(obstacle: LooseObstacle, clearance: number): Outline {
  const juts: Jut[] = [];
  const rings = edgesAbout(obstacle.region).map((edges) => offsetLine(edges, clearance, juts));
  return { obstacle, edges: edgesOf(rings), box: boundsOf(rings), juts };
}

function encloses({ edges, obstacle }: Outline, spot: Spot): boolean {
  let winding = 0;
  for (const [a, b] of edges) {
    if (a.y > spot.y !== b.y > spot.y && side(a, b, spot) > 0 === b.y > a.y) winding += b.y > a.y ? 1 : -1;
  }
  return winding < 0 && heightFrom(obstacle, spot.z) < SAME_LEVEL;
}

export class FreeSpace {
  readonly outlines: BoxIndex<Outline>;
  private readonly version: number;

  /** `known` are outlines that need not be made again. */
  constructor(
    readonly navmesh: Navmesh,
    readonly obstacles: readonly LooseObstacle[],
    known: readonly Outline[] = [],
  ) {
    const byObstacle = new Map(known.map((outline) => [outline.obstacle, outline]));
    const outlines = obstacles.map((obstacle) => byObstacle.get(obstacle) ?? outlineOf(obstacle, navmesh.clearance));
    this.outlines = new BoxIndex(outlines, ({ box }) => box);
    this.version = navmesh.version;
  }

  /** Itself, if neither the obstacles nor the navmesh have changed. */
  among(obstacles: readonly LooseObstacle[]): FreeSpace {
    const isSame = this.version === this.navmesh.version && areSame(obstacles, this.obstacles);
    return isSame ? this : new FreeSpace(this.navmesh, obstacles, this.outlines.items);
  }

  /** Whether a spot lies in none of the obstacles. */
  isFree(spot: Spot): boolean {
    for (const outline of this.obstacles.length > 0 ? this.outlines.along(spot, spot) : NONE)
      if (encloses(outline, spot)) return false;
    return true;
  }

  /** A spot inside an obstacle comes out on its own side of every wall. `suits` may rule out the places to come out at. */
  locate(spot: Spot, within = 0, suits?: (from: Located, to: Located) => boolean): Located | undefined {
    const from = this.navmesh.locate(spot, within);
    return !from || this.isFree(from) ? from : this.outOf(from, spot, within, suits);
  }

  private outOf(
    from: Located,
    spot: Spot,
    within: number,
    suits?: (from: Located, to: Located) => boolean,
  ): Located | undefined {
    const outside = this.outlines
      .touching(boxAround(from, within))
      .flatMap(({ edges }) => edges)
      .flatMap(([a, b]) =>
        [nearestOnSegment(a, b, from), ...pointsAlong([[a, b]], TRIED)].map((point) =>
          along(point, leftOf(directionTo(a, b)), CLEAR),
        ),
      )
      .filter((point) => distance(point, spot) <= within)
      .sort((a, b) => distance(a, from) - distance(b, from));
    for (const point of outside) {
      const to = this.navmesh.reach(from, point);
      if (to && this.isFree(to) && (suits?.(from, to) ?? true)) return to;
    }
    return undefined;
  }

  /**
   * The share of a straight line at which it first goes into an obstacle, or infinity. An obstacle that holds `spared`
   * does not count.
   */
  entry(from: Located, to: Point, spared?: Spot): number {
    let first = Infinity;
    if (this.obstacles.length === 0) return first;
    for (const outline of this.outlines.along(from, to)) {
      for (const [a, b] of outline.edges) {
        const share = side(a, b, from) > 0 ? crossing(from, to, a, b) : -1;
        if (share < 0 || share >= first || (spared && encloses(outline, spared))) continue;
        const point = along(from, { x: to.x - from.x, y: to.y - from.y }, share);
        const there = this.navmesh.surface.isFlat ? spotAt(point, from.z) : this.navmesh.reach(from, point);
        if (there && heightFrom(outline.obstacle, there.z) < SAME_LEVEL) first = share;
      }
    }
    return first;
  }

  reach(from: Located, to: Point): Located | undefined {
    return this.entry(from, to) === Infinity ? this.navmesh.reach(from, to) : undefined;
  }

  sees(from: Located, to: Spot): boolean {
    return this.navmesh.sees(from, to) && this.entry(from, to) === Infinity;
  }

  run(from: Located, direction: Point, most: number): number {
    const metres = this.navmesh.run(from, direction, most);
    return metres * Math.min(this.entry(from, along(from, direction, metres)), 1);
  }
}

/** Gives the free space among those loose obstacles that it picks, which is one object for as long as it is the same. */
export function watchFreeSpace(navmesh: Navmesh, picks: (obstacle: LooseObstacle) => boolean): () => FreeSpace {
  let space = new FreeSpace(navmesh, []);
  let loose: readonly LooseObstacle[] | undefined;
  let version = -1;
  return () => {
    if (navmesh.update().version === version && navmesh.obstacles.loose === loose) return space;
    ({ version } = navmesh);
    ({ loose } = navmesh.obstacles);
    return (space = space.among(loose.filter((obstacle) => navmesh.isBlockedBy(obstacle) && picks(obstacle))));
  };
}

import { inflate, intersect } from '../core/geometry/clipping.ts';
import { boundsOf, centreOf, contains, distance, edgesOf, nearestOnSegment } from '../core/geometry/region.ts';
import type { Point, Region, Segment } from '../core/geometry/region.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import { heightFrom, isUnderfoot, SAME_LEVEL, type Footprint, type Heights, type Spot } from '../surface/spot.ts';
import { SNAP } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import type { Goal } from './goal.ts';

/** The last straight stretch of a route. */
export interface Finish extends Spot {
  metres: number;
}

/** The part of an area where a body's centre can be. One too thin for that is reached by touching it. */
function reachable(navmesh: Navmesh, area: Footprint): Region {
  const touching = navmesh.clearance + 0.1;
  const free = navmesh.surface.tiles.under(area, touching).flatMap(({ id }) => navmesh.tiles[id].mesh.region);
  for (const margin of [-0.05, 0, touching]) {
    const part = inflate(intersect(margin === 0 ? area.region : inflate(area.region, margin), free), -0.003);
    if (part.length > 0) return part;
  }
  return [];
}

/** A goal, as the points that bodies of one size can end on. */
export class Destination implements Heights {
  /** A circle round all of it. */
  readonly centre: Point;
  readonly radius: number;
  readonly low: number;
  readonly high: number;
  readonly exists: boolean;
  /** Whether it is the goal's own spot, and not an area or the nearest point of the navmesh. */
  readonly isExact: boolean;
  readonly edges: readonly Segment[];
  /** Where it is, unless it is an area. */
  readonly spot: Located | undefined;
  private readonly region: Region | undefined;

  constructor(
    private readonly navmesh: Navmesh,
    goal: Goal,
  ) {
    const spot = (this.spot = goal.area ? undefined : navmesh.locate(goal, SNAP));
    this.region = goal.area && reachable(navmesh, goal.area);
    this.edges = this.region ? edgesOf(this.region) : spot ? [[spot, spot]] : [];
    ({ low: this.low, high: this.high } = goal.area ?? { low: (spot ?? goal).z, high: (spot ?? goal).z });
    this.exists = this.edges.length > 0;
    this.isExact = spot?.x === goal.x && spot.y === goal.y;
    const box = boundsOf(this.exists ? this.edges : [[goal]]);
    this.centre = spot ?? centreOf(box);
    this.radius = distance(this.centre, { x: box.minX, y: box.minY });
  }

  /** The cheapest straight walk that ends here, among those that `suits` allows. */
  finishFrom(eye: Located, costs: Costs, suits?: (end: Point, metres: number) => boolean): Finish | undefined {
    if (this.region && isUnderfoot(this, eye.z) && contains(this.region, eye.x, eye.y))
      return { x: eye.x, y: eye.y, z: eye.z, metres: 0 };
    let best: Finish | undefined;
    for (const edge of this.edges) {
      const point = nearestOnSegment(edge[0], edge[1], eye);
      const length = distance(eye, point);
      const least = best ? best.metres : Infinity;
      if (length >= least || (suits && !suits(point, length))) continue;
      const end = this.navmesh.reach(eye, point);
      if (!end || (this.region ? !isUnderfoot(this, end.z) : heightFrom(this, end.z) >= SAME_LEVEL)) continue;
      const metres = length + costs.extra(eye, end);
      if (metres < least) best = { x: end.x, y: end.y, z: end.z, metres };
    }
    return best;
  }

  /** The length of a straight walk here if nothing were in the way. */
  beeline(from: Point): number {
    let least = Infinity;
    for (const edge of this.edges) least = Math.min(least, distance(from, nearestOnSegment(edge[0], edge[1], from)));
    return least;
  }
}

import { inflate, intersect } from '../core/geometry/clipping.ts';
import type { Located } from '../core/geometry/mesh.ts';
import { boundsOf, centreOf, contains, distance, edgesOf, nearestOnSegment } from '../core/geometry/region.ts';
import type { Point, Region, Segment } from '../core/geometry/region.ts';
import type { CornerGraph, DeckGraph } from './corner-graph.ts';
import type { Access, Goal } from './terrain.ts';

/** Metres that a point may lie off the mesh and still count as the nearest point on it. */
export const SNAP = 0.6;

/** The last straight stretch of a route. */
export interface Finish extends Point {
  metres: number;
}

/** The part of a region where a body's centre can be. One too thin for that is reached by touching it. */
function reachable(region: Region, free: Region, clearance: number): Region {
  for (const margin of [-0.05, 0, clearance + 0.1]) {
    const part = inflate(intersect(margin === 0 ? region : inflate(region, margin), free), -0.003);
    if (part.length > 0) return part;
  }
  return [];
}

/** A goal, as the points that bodies of one size can end on. */
export class Destination {
  readonly deck: number;
  /** A circle round all of it. */
  readonly centre: Point;
  readonly radius: number;
  readonly exists: boolean;
  /** Whether it is the goal's own point, and not a region or the nearest point on the floor. */
  readonly isExact: boolean;
  private readonly region: Region | undefined;
  readonly edges: readonly Segment[];
  private readonly ground: DeckGraph;

  constructor(graph: CornerGraph, goal: Goal) {
    this.deck = goal.deck;
    this.ground = graph.decks[goal.deck];
    const { mesh } = this.ground;
    if (goal.region) {
      this.region = reachable(goal.region, mesh.region, graph.clearance);
      this.edges = edgesOf(this.region);
    } else {
      const point = mesh.triangleAt(goal.x, goal.y) >= 0 ? goal : mesh.locate(goal, SNAP);
      this.edges = point ? [[point, point]] : [];
    }
    this.exists = this.edges.length > 0;
    this.isExact = this.edges[0]?.[0] === goal;
    const box = boundsOf(this.exists ? this.edges : [[goal]]);
    this.centre = this.isExact ? goal : centreOf(box);
    this.radius = distance(this.centre, { x: box.minX, y: box.minY });
  }

  /** The cheapest straight walk that ends here, among those that `suits` allows. */
  finishFrom(eye: Located, access: Access, suits?: (end: Point, metres: number) => boolean): Finish | undefined {
    if (this.region && contains(this.region, eye.x, eye.y)) return { x: eye.x, y: eye.y, metres: 0 };
    const { mesh, zones } = this.ground;
    let best: Finish | undefined;
    for (const edge of this.edges) {
      const end = nearestOnSegment(edge[0], edge[1], eye);
      const length = distance(eye, end);
      const least = best ? best.metres : Infinity;
      if (length >= least || (suits && !suits(end, length)) || !mesh.sees(eye, end)) continue;
      const metres = length + zones.toll(eye, end, access);
      if (metres < least) best = { x: end.x, y: end.y, metres };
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

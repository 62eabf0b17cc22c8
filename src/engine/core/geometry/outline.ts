import { boxBetween, BoxIndex } from './box-index.ts';
import {
  along,
  boxAround,
  crossing,
  distance,
  edgesOf,
  nearestOnSegment,
  side,
  type Point,
  type Region,
  type Segment,
} from './region.ts';

/** The edges of a region, indexed for questions about what is near. */
export class Outline {
  readonly edges: BoxIndex<Segment>;

  constructor(region: Region) {
    this.edges = new BoxIndex(edgesOf(region), ([a, b]) => boxBetween(a, b));
  }

  /** The nearest point of any edge, if there is one within so many metres. */
  nearest(to: Point, within: number): { point: Point; edge: Segment; metres: number } | undefined {
    let best;
    for (const edge of this.edges.touching(boxAround(to, within))) {
      const point = nearestOnSegment(edge[0], edge[1], to);
      const metres = distance(point, to);
      if (metres < (best?.metres ?? within)) best = { point, edge, metres };
    }
    return best;
  }

  /** How far a ray runs before it leaves the region, up to `most` metres. */
  run(from: Point, direction: Point, most: number): number {
    const to = along(from, direction, most);
    let share = 1;
    for (const [a, b] of this.edges.touching(boxBetween(from, to))) {
      const at = side(a, b, from) > 0 ? crossing(from, to, a, b) : -1;
      if (at >= 0 && at < share) share = at;
    }
    return share * most;
  }
}

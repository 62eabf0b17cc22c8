import { boxBetween, BoxIndex } from '../core/geometry/box-index.ts';
import { inflate } from '../core/geometry/clipping.ts';
import { boundsOf, contains, crossing, distance, edgesOf, side } from '../core/geometry/region.ts';
import type { Point, Region, Segment } from '../core/geometry/region.ts';
import type { Access, Zone } from './terrain.ts';

/** What a straight walk meets. */
export interface Passage {
  /** Metres that slow zones add to it, or infinity if it goes the wrong way through a one-way zone. */
  extra: number;
  /** The zones that it goes into. */
  entered: number[];
}

/** A walk may stray this far against a one-way zone, in metres, so that one can step sideways in it. */
const WRONG_WAY = 0.3;

const enters = (from: Point, to: Point, edges: readonly Segment[]): boolean =>
  edges.some(([a, b]) => side(a, b, from) <= 0 && crossing(from, to, a, b) >= 0);

function shareInside(from: Point, to: Point, region: Region, edges: readonly Segment[]): number {
  let share = contains(region, to.x, to.y) ? 1 : 0;
  for (const [a, b] of edges) {
    const at = crossing(from, to, a, b);
    if (at >= 0) share += side(a, b, from) > 0 ? at : -at;
  }
  return Math.max(share, 0);
}

/** The zones of one deck, as they concern bodies of one size. */
export class DeckZones {
  /** Whether any zone concerns even those whom nothing bars. */
  private readonly concernsAll: boolean;
  private readonly index: BoxIndex<{ zone: Zone; edges: Segment[]; margin: Segment[]; grown: Region }>;

  constructor(zones: readonly Zone[], clearance: number) {
    this.concernsAll = zones.some((zone) => zone.oneWay !== undefined || zone.pace !== undefined);
    const outlined = zones.map((zone) => {
      const grown = zone.barrier ? inflate(zone.region, clearance - 0.02) : [];
      return { zone, edges: edgesOf(zone.region), margin: edgesOf(grown), grown };
    });
    this.index = new BoxIndex(outlined, ({ edges, margin }) => boundsOf([...edges, ...margin]));
  }

  passage(from: Point, to: Point): Passage {
    const passage: Passage = { extra: 0, entered: [] };
    for (const { zone, edges, margin } of this.index.touching(boxBetween(from, to))) {
      if (enters(from, to, edges) || enters(from, to, margin)) passage.entered.push(zone.id);
      if (!zone.oneWay && !zone.pace) continue;
      const share = shareInside(from, to, zone.region, edges);
      if (zone.pace) passage.extra += share * distance(from, to) * Math.max(1 / zone.pace - 1, 0);
      const forwards = zone.oneWay ? (to.x - from.x) * zone.oneWay.x + (to.y - from.y) * zone.oneWay.y : 0;
      const isInside = contains(zone.region, from.x, from.y);
      if (share * forwards < (isInside ? -WRONG_WAY : -1e-6)) passage.extra = Infinity;
    }
    return passage;
  }

  /** The barriers that someone goes into by arriving at a point from another deck. */
  barriersAt(point: Point): number[] {
    const near = this.index.touching(boxBetween(point, point));
    return near.flatMap(({ zone, grown }) => (contains(grown, point.x, point.y) ? zone.id : []));
  }

  /** Whether any walk with this access may have a toll. */
  concern({ barred }: Access): boolean {
    return this.concernsAll || barred.length > 0;
  }

  /** Metres that the zones add to a straight walk: infinity if they forbid it. */
  toll(from: Point, to: Point, access: Access): number {
    return this.concern(access) ? tollOf(this.passage(from, to), access) : 0;
  }
}

export const tollOf = ({ extra, entered }: Passage, { barred }: Access): number =>
  entered.some((id) => barred.includes(id)) ? Infinity : extra;

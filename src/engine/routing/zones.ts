import { boxBetween, BoxIndex } from '../core/geometry/box-index.ts';
import { inflate } from '../core/geometry/clipping.ts';
import { along, boundsOf, contains, crossing, distance, edgesOf, side } from '../core/geometry/region.ts';
import type { Point, Region, Segment } from '../core/geometry/region.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import { heightFrom, SAME_LEVEL, type Heights, type Spot } from '../surface/spot.ts';
import type { Zone } from './terrain.ts';

/** What a straight walk meets. */
export interface Passage {
  /** Metres that slow zones add to it, or infinity if it goes the wrong way through a one-way zone. */
  extra: number;
  /** The zones that it goes into. */
  entered: number[];
}

interface Outlined {
  zone: Zone;
  edges: Segment[];
  /** A barrier with the room that a body keeps from it, and the edges of that. */
  grown: Region;
  margin: Segment[];
}

/** A walk may stray this far against a one-way zone, in metres, so that one can step sideways in it. */
const WRONG_WAY = 0.3;

/** The share of a walk at which it goes in by one of the edges, or -1. */
function entry(from: Point, to: Point, edges: readonly Segment[]): number {
  for (const [a, b] of edges) {
    const share = side(a, b, from) <= 0 ? crossing(from, to, a, b) : -1;
    if (share >= 0) return share;
  }
  return -1;
}

function shareInside(from: Point, to: Point, region: Region, edges: readonly Segment[]): number {
  let share = contains(region, to.x, to.y) ? 1 : 0;
  for (const [a, b] of edges) {
    const at = crossing(from, to, a, b);
    if (at >= 0) share += side(a, b, from) > 0 ? at : -at;
  }
  return Math.max(share, 0);
}

/** Whether a straight walk, at a share of its length, is on some ground and not above or below it. */
export function passesOn(navmesh: Navmesh, from: Located, to: Spot, share: number, ground: Heights): boolean {
  if (navmesh.surface.staysLevel(from, to)) return heightFrom(ground, from.z) < SAME_LEVEL;
  const there = navmesh.reach(from, along(from, { x: to.x - from.x, y: to.y - from.y }, share));
  return heightFrom(ground, (there ?? from).z) < SAME_LEVEL;
}

/** Some zones, as they concern bodies of one size. */
export class Zones {
  /** Whether any of them concerns even those whom nothing bars. */
  readonly concernAll: boolean;
  readonly capFlow: boolean;
  private readonly index: BoxIndex<Outlined>;

  /** The outlines of `earlier` ones need not be made again. */
  constructor(
    private readonly navmesh: Navmesh,
    zones: readonly Zone[],
    earlier?: Zones,
  ) {
    this.concernAll = zones.some((zone) => zone.oneWay !== undefined || zone.pace !== undefined);
    this.capFlow = zones.some((zone) => zone.flow !== undefined);
    const known = new Map(earlier?.index.items.map((outlined) => [outlined.zone, outlined]));
    const outline = (zone: Zone): Outlined => {
      const grown = zone.barrier ? inflate(zone.region, navmesh.clearance - 0.02) : [];
      return { zone, edges: edgesOf(zone.region), margin: edgesOf(grown), grown };
    };
    const outlined = zones.toSorted((a, b) => a.id - b.id).map((zone) => known.get(zone) ?? outline(zone));
    this.index = new BoxIndex(outlined, ({ zone, grown }) => boundsOf([...zone.region, ...grown]));
  }

  passage(from: Located, to: Spot): Passage {
    const passage: Passage = { extra: 0, entered: [] };
    for (const { zone, edges, margin } of this.index.along(from, to)) {
      const goesIn = Math.max(entry(from, to, edges), entry(from, to, margin));
      const isInside = (zone.oneWay ?? zone.pace) !== undefined && contains(zone.region, from.x, from.y);
      if ((goesIn < 0 && !isInside) || !passesOn(this.navmesh, from, to, Math.max(goesIn, 0), zone)) continue;
      if (goesIn >= 0) passage.entered.push(zone.id);
      if (!zone.oneWay && !zone.pace) continue;
      const share = shareInside(from, to, zone.region, edges);
      if (zone.pace) passage.extra += share * distance(from, to) * Math.max(1 / zone.pace - 1, 0);
      const forwards = zone.oneWay ? (to.x - from.x) * zone.oneWay.x + (to.y - from.y) * zone.oneWay.y : 0;
      if (share * forwards < (isInside ? -WRONG_WAY : -1e-6)) passage.extra = Infinity;
    }
    return passage;
  }

  /** Whether a straight walk goes into any of some zones. */
  isBarred(from: Located, to: Spot, ids: ReadonlySet<number>): boolean {
    return this.index.along(from, to).some(({ zone, edges, margin }) => {
      const goesIn = ids.has(zone.id) ? Math.max(entry(from, to, edges), entry(from, to, margin)) : -1;
      return goesIn >= 0 && passesOn(this.navmesh, from, to, goesIn, zone);
    });
  }

  /** The zones that a straight line goes into or out of. */
  crossed(from: Located, to: Spot): number[] {
    return this.index.along(from, to).flatMap(({ zone, edges, margin }) => {
      const share = Math.max(...[...edges, ...margin].map(([a, b]) => crossing(from, to, a, b)));
      return share >= 0 && passesOn(this.navmesh, from, to, share, zone) ? zone.id : [];
    });
  }

  /** The barriers that someone goes into by being set down at a spot. */
  barriersAt(spot: Spot): number[] {
    return this.index
      .touching(boxBetween(spot, spot))
      .filter(({ zone, grown }) => heightFrom(zone, spot.z) < SAME_LEVEL && contains(grown, spot.x, spot.y))
      .map(({ zone }) => zone.id);
  }
}

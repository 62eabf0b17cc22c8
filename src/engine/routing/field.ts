import { boxAround, distance } from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';
import { firstAtLeast } from '../core/numeric/sorted.ts';
import { isTangent, precedes, type Corner } from './corner.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import type { Destination } from './destination.ts';

/** Follows the entry of a corner from which the destination is in plain view. */
export const HOME = -1;

/** Metres that each bend costs, so that a row of corners in line is passed in one stretch. */
export const BEND = 1e-6;

/** Numbers to an entry: the metres to go, the corner's id, and the number of the next entry or `HOME`. */
const STRIDE = 3;

/** By the id of any corner: the loose ones that a shortest route could come to it from. */
function looseSightLines(graph: CornerGraph, loose: readonly Corner[], reach: number): Map<number, Corner[]> {
  const lines = new Map<number, Corner[]>();
  for (const from of loose) {
    const { seen } = graph.visibleFrom(from, reach);
    for (let i = 0; i < seen.length; i += 2) addTo(lines, seen[i], from);
    for (const to of loose) {
      const metres = distance(from, to);
      if (to !== from && isTangent(from, to, metres) && isTangent(to, from, metres) && graph.navmesh.sees(from, to))
        addTo(lines, to.id, from);
    }
  }
  return lines;
}

/**
 * The way to one destination from every corner within `reach` metres of it, shared by all who go there.
 * What it says of a corner does not depend on the reach, so a field can be dropped or regrown at any time.
 */
export class Field {
  /** Infinite once no corner is left out. */
  readonly reach: number;
  /** The corners of the loose obstacles that it goes round. */
  readonly loose: readonly Corner[];
  /** By entry: the zones that the rest of the way goes into. They are found when first needed. */
  readonly zonesAhead: (readonly number[] | undefined)[] = [];
  /** Nearest first, side by side in memory. */
  private readonly entries: number[];
  /** For each entry, its corner's id times the number of entries plus its own number, in order. Made when first needed. */
  private byCorner: Float64Array | undefined;

  constructor(
    private readonly graph: CornerGraph,
    destination: Destination,
    costs: Costs,
    reach: number,
  ) {
    const { frontier, corners, zones } = graph;
    const { centre, radius } = destination;
    this.loose = costs.space ? graph.cornersAmong(costs.space) : [];
    const loose = this.loose.filter((corner) => distance(corner, centre) <= radius + reach);
    const looseLines = looseSightLines(graph, loose, reach);
    const entries: number[] = [];
    let isComplete = reach >= graph.span;
    // Of equal ways the same one is always kept, so the order of offers cannot matter.
    const improves = (id: number, metres: number, next: number): boolean =>
      frontier.entry[id] < 0 &&
      (metres < frontier.metres[id] ||
        (metres === frontier.metres[id] &&
          frontier.next[id] !== HOME &&
          precedes(this.withId(next), this.withId(frontier.next[id]))));
    const offer = (id: number, metres: number, next: number): void => {
      if (metres === Infinity || !improves(id, metres, next)) return;
      if (metres > reach) isComplete = false;
      else frontier.take(id, metres, next);
    };

    frontier.reserve(corners.length + this.loose.length);
    for (const corner of [...graph.cornersIn(boxAround(centre, radius + reach)), ...loose]) {
      const finish = destination.finishFrom(
        corner,
        costs,
        (end, metres) => metres <= reach && isTangent(corner, end, metres),
      );
      if (finish) offer(corner.id, finish.metres, HOME);
    }
    const { heedsZones } = costs;
    for (let id = frontier.nearest(); id !== undefined; id = frontier.nearest()) {
      const [sofar, next] = [frontier.metres[id], frontier.next[id]];
      frontier.entry[id] = entries.length / STRIDE;
      entries.push(sofar, id, next === HOME ? HOME : frontier.entry[next]);
      const corner = this.withId(id);
      const { seen, passages } = graph.visibleFrom(corner, reach);
      for (let i = 0; 2 * i < seen.length; i++) {
        const metres = sofar + seen[2 * i + 1] + BEND;
        if (!isComplete && metres > reach) break;
        const other = seen[2 * i] | 0;
        if (!improves(other, metres, id)) continue;
        const passage = heedsZones ? (passages[i] ??= zones.passage(corners[other], corner)) : undefined;
        offer(other, metres + costs.extra(corners[other], corner, passage), id);
      }
      for (const other of looseLines.get(id) ?? [])
        offer(other.id, sofar + distance(other, corner) + BEND + costs.extra(other, corner), id);
      for (const link of corner.arrivals) {
        const from = graph.landings.get(link.from);
        if (from) offer(from.id, sofar + costs.ride(link, corner), id);
      }
    }

    frontier.clear();
    // A copy has no room to spare.
    this.entries = entries.slice();
    this.reach = isComplete ? Infinity : reach;
  }

  get size(): number {
    return this.entries.length / STRIDE;
  }

  metresAt(entry: number): number {
    return this.entries[STRIDE * entry];
  }

  idAt(entry: number): number {
    return this.entries[STRIDE * entry + 1] | 0;
  }

  cornerAt(entry: number): Corner {
    return this.withId(this.idAt(entry));
  }

  after(entry: number): number {
    return this.entries[STRIDE * entry + 2] | 0;
  }

  /** The number of a corner's entry, or -1. */
  entryOf(id: number): number {
    const { size } = this;
    const byCorner = (this.byCorner ??= new Float64Array(size)
      .map((_, entry) => this.idAt(entry) * size + entry)
      .sort());
    const at = firstAtLeast(byCorner, id * size);
    return at < size && byCorner[at] < (id + 1) * size ? (byCorner[at] - id * size) | 0 : -1;
  }

  private withId(id: number): Corner {
    const { corners } = this.graph;
    return id < corners.length ? corners[id] : this.loose[id - corners.length];
  }
}

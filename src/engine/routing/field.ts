import { boxAround } from '../core/geometry/region.ts';
import { firstAtLeast } from '../core/numeric/sorted.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Destination } from './destination.ts';
import { LIFTS, type Access } from './terrain.ts';
import { tollOf } from './zones.ts';

/** Follows the entry of a corner from which the destination is in plain view. */
export const HOME = -1;

/** Numbers to an entry: the metres to go, the corner's id, and the number of the next entry or `HOME`. */
const STRIDE = 3;

/** Metres that a lift seems longer to those who avoid lifts. */
const LAST_RESORT = 5000;

/**
 * The way to one destination from every corner within `reach` metres of it, shared by all who go there.
 * What it says of a corner does not depend on the reach, so a field can be dropped or regrown at any time.
 */
export class Field {
  /** Infinite once no corner is left out. */
  readonly reach: number;
  /** Nearest first, side by side in memory. */
  private readonly entries: number[];
  /** For each entry, its corner's id times the number of entries plus its own number, in order. Made when first needed. */
  private byCorner: Float64Array | undefined;

  constructor(graph: CornerGraph, destination: Destination, access: Access, reach: number) {
    const { frontier } = graph;
    const entries: number[] = [];
    let complete = reach >= graph.span;
    const liftToll = access.barred.includes(LIFTS) ? LAST_RESORT : 0;
    const offer = (id: number, metres: number, next: number): void => {
      if (metres === Infinity || !frontier.improves(id, metres, next)) return;
      if (metres > reach) complete = false;
      else frontier.take(id, metres, next);
    };

    for (const corner of graph.decks[destination.deck].corners.touching(
      boxAround(destination.centre, destination.radius + reach),
    )) {
      const finish = destination.finishFrom(
        corner,
        access,
        (end, metres) => metres <= reach && graph.isTangent(corner.id, end, metres),
      );
      if (finish) offer(corner.id, finish.metres, HOME);
    }
    for (let id = frontier.nearest(); id !== undefined; id = frontier.nearest()) {
      const [sofar, next] = [frontier.metres[id], frontier.next[id]];
      frontier.entry[id] = entries.length / STRIDE;
      entries.push(sofar, id, next === HOME ? HOME : frontier.entry[next]);
      const corner = graph.corners[id];
      const { zones } = graph.decks[corner.deck];
      const tolled = zones.concern(access);
      const { seen, passages } = graph.sightsOf(corner, reach);
      for (let i = 0; 2 * i < seen.length; i++) {
        // Each bend costs a micrometre, so that a row of corners in line is passed in one stretch.
        const metres = sofar + seen[2 * i + 1] + 1e-6;
        if (!complete && metres > reach) break;
        const other = seen[2 * i] | 0;
        if (!frontier.improves(other, metres, id)) continue;
        const toll = tolled ? tollOf((passages[i] ??= zones.passage(graph.corners[other], corner)), access) : 0;
        offer(other, metres + toll, id);
      }
      if (corner.arrivals.length > 0 && tolled && zones.barriersAt(corner).some((zone) => access.barred.includes(zone)))
        continue;
      for (const { from, link } of corner.arrivals)
        offer(from.id, sofar + link.metres + (link.lift === undefined ? 0 : liftToll), id);
    }

    frontier.clear();
    // A copy has no room to spare.
    this.entries = entries.slice();
    this.reach = complete ? Infinity : reach;
  }

  get size(): number {
    return this.entries.length / STRIDE;
  }

  metresAt(entry: number): number {
    return this.entries[STRIDE * entry];
  }

  cornerAt(entry: number): number {
    return this.entries[STRIDE * entry + 1] | 0;
  }

  after(entry: number): number {
    return this.entries[STRIDE * entry + 2] | 0;
  }

  /** The number of a corner's entry, or -1. */
  entryOf(id: number): number {
    const { size } = this;
    const byCorner = (this.byCorner ??= new Float64Array(size)
      .map((_, entry) => this.cornerAt(entry) * size + entry)
      .sort());
    const at = firstAtLeast(byCorner, id * size);
    return at < size && byCorner[at] < (id + 1) * size ? (byCorner[at] - id * size) | 0 : -1;
  }
}

// Grows a field outwards from its destination, by Dijkstra's method.
import FlatQueue from 'flatqueue';
import { boxAround, distance } from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';
import { isTangent, precedes, type Corner } from './corner.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import type { Destination } from './destination.ts';
import { BEND, Field, HOME, type Distances } from './field.ts';
import { LINE, SPAN } from './sight-lines.ts';

/** By the id of any corner: those that a shortest route could come to it from, where either of the two is loose. */
function looseSightLines(graph: CornerGraph, loose: readonly Corner[], reach: number): Map<number, Corner[]> {
  const lines = new Map<number, Corner[]>();
  for (const from of loose) {
    for (const [id] of graph.lines.ofLoose(from, reach)) {
      addTo(lines, id, from);
      addTo(lines, from.id, graph.corners[id]);
    }
    for (const to of loose) {
      const metres = distance(from, to);
      if (to !== from && isTangent(from, to, metres) && isTangent(to, from, metres) && graph.navmesh.sees(from, to))
        addTo(lines, to.id, from);
    }
  }
  return lines;
}

/** At least the corners from which a destination is in view. */
function cornersBefore(graph: CornerGraph, { spot, centre, radius }: Destination, reach: number): Corner[] {
  return spot ? graph.cornersSeenFrom(spot, reach) : graph.cornersIn(boxAround(centre, radius + reach));
}

/** One search at a time. Its arrays are by corner, and each search leaves them clear for the next. */
export class FieldSearch implements Distances {
  /** The least metres offered, and the corner that they lead on by. */
  metres = new Float64Array();
  next = new Int32Array();
  settled = new Int32Array();
  count = 0;
  private isSettled = new Uint8Array();
  private readonly open = new FlatQueue<number>();
  private loose: readonly Corner[] = [];
  private reach = 0.5;
  /** Whether nothing has yet been left out for being too far. */
  private isComplete = false;

  constructor(private readonly graph: CornerGraph) {}

  grow(destination: Destination, costs: Costs, reach: number): Field {
    const { graph, open } = this;
    const { corners, landings } = graph;
    this.begin(costs.space ? graph.cornersAmong(costs.space) : [], reach);
    const loose = this.loose.filter((corner) => distance(corner, destination.centre) <= destination.radius + reach);
    const looseLines = looseSightLines(graph, loose, reach);
    for (const corner of [...cornersBefore(graph, destination, reach), ...loose]) {
      const finish = destination.finishFrom(
        corner,
        costs,
        (end, metres) => metres <= reach && isTangent(corner, end, metres),
      );
      if (finish) this.offer(corner.id, finish.metres, HOME);
    }
    const { metres, settled, isSettled } = this;
    for (let id = open.pop(); id !== undefined; id = open.pop()) {
      if (isSettled[id]) continue;
      isSettled[id] = 1;
      settled[this.count++] = id;
      if (id < corners.length) this.offerAlongLines(id, costs);
      if (loose.length > 0)
        for (const other of looseLines.get(id) ?? []) {
          const length = metres[id] + distance(other, this.withId(id)) + BEND;
          if (length <= metres[other.id]) this.offer(other.id, length + costs.extra(other, this.withId(id)), id);
        }
      if (landings.size > 0)
        for (const link of this.withId(id).arrivals) {
          const from = landings.get(link.from);
          if (from) this.offer(from.id, metres[id] + costs.ride(link, corners[id]), id);
        }
    }

    const field = new Field(this.isComplete ? Infinity : reach, corners, this.loose, this);
    for (let i = 0; i < this.count; i++) {
      metres[settled[i]] = Infinity;
      isSettled[settled[i]] = 0;
    }
    return field;
  }

  private begin(loose: readonly Corner[], reach: number): void {
    const count = this.graph.corners.length + loose.length;
    if (count > this.metres.length) {
      this.metres = new Float64Array(count).fill(Infinity);
      [this.next, this.settled] = [new Int32Array(count), new Int32Array(count)];
      this.isSettled = new Uint8Array(count);
    }
    this.loose = loose;
    this.reach = reach;
    this.count = 0;
    this.isComplete = reach >= this.graph.span;
  }

  private offerAlongLines(id: number, costs: Costs): void {
    const { metres: least, reach } = this;
    const { lines, corners } = this.graph;
    lines.find(id, reach);
    const { table, spans } = lines;
    const sofar = least[id];
    for (let at = spans[SPAN * id] | 0, end = spans[SPAN * id + 1] | 0; at < end; at += LINE) {
      const metres = sofar + table[at + 1] + BEND;
      if (metres > reach && !this.isComplete) break;
      const other = table[at] | 0;
      if (metres > least[other]) continue;
      if (table[at + 2] < 0) table[at + 2] = costs.forAnyone(corners[other], corners[id]);
      if (metres + table[at + 2] > least[other]) continue;
      if (costs.isPlain || costs.forOwn(corners[other], corners[id]) === 0)
        this.offer(other, metres + table[at + 2], id);
    }
  }

  private offer(id: number, metres: number, by: number): void {
    const { metres: least, next } = this;
    if (this.isSettled[id] || metres === Infinity || metres > least[id]) return;
    // Of equal ways the same one is always kept, so the order of offers cannot matter.
    if (metres === least[id] && (next[id] === HOME || !precedes(this.withId(by), this.withId(next[id])))) return;
    if (metres > this.reach) return void (this.isComplete = false);
    least[id] = metres;
    next[id] = by;
    this.open.push(id, metres);
  }

  private withId(id: number): Corner {
    const { corners } = this.graph;
    return id < corners.length ? corners[id] : this.loose[id - corners.length];
  }
}

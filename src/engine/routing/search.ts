// Grows a field outwards from its destination, by Dijkstra's method.
import FlatQueue from 'flatqueue';
import { boxAround, distance } from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';
import { isTangent, precedes, type Corner } from './corner.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import type { Destination } from './destination.ts';
import { BEND, Field, HOME } from './field.ts';

// By corner: the least metres offered, the corner that they lead on by, and whether that is final. Searches take turns
// with these, and each leaves them clear.
let least = new Float64Array();
let next = new Int32Array();
let isSettled = new Uint8Array();
const open = new FlatQueue<number>();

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

/** At least the corners from which a destination is in view. */
function cornersBefore(graph: CornerGraph, { spot, centre, radius }: Destination, reach: number): Corner[] {
  return spot ? graph.cornersSeenFrom(spot, reach) : graph.cornersIn(boxAround(centre, radius + reach));
}

export function growField(graph: CornerGraph, destination: Destination, costs: Costs, reach: number): Field {
  const { corners } = graph;
  const allLoose = costs.space ? graph.cornersAmong(costs.space) : [];
  const loose = allLoose.filter((corner) => distance(corner, destination.centre) <= destination.radius + reach);
  const looseLines = looseSightLines(graph, loose, reach);
  const count = corners.length + allLoose.length;
  if (count > least.length)
    [least, next, isSettled] = [new Float64Array(count).fill(Infinity), new Int32Array(count), new Uint8Array(count)];
  const withId = (id: number): Corner => (id < corners.length ? corners[id] : allLoose[id - corners.length]);
  const settled: number[] = [];
  let isComplete = reach >= graph.span;
  const offer = (id: number, metres: number, by: number): void => {
    if (isSettled[id] || metres === Infinity || metres > least[id]) return;
    // Of equal ways the same one is always kept, so the order of offers cannot matter.
    if (metres === least[id] && (next[id] === HOME || !precedes(withId(by), withId(next[id])))) return;
    if (metres > reach) return void (isComplete = false);
    least[id] = metres;
    next[id] = by;
    open.push(id, metres);
  };

  for (const corner of [...cornersBefore(graph, destination, reach), ...loose]) {
    const finish = destination.finishFrom(
      corner,
      costs,
      (end, metres) => metres <= reach && isTangent(corner, end, metres),
    );
    if (finish) offer(corner.id, finish.metres, HOME);
  }
  const { isPlain } = costs;
  for (let id = open.pop(); id !== undefined; id = open.pop()) {
    if (isSettled[id]) continue;
    isSettled[id] = 1;
    settled.push(id);
    const sofar = least[id];
    const corner = withId(id);
    const { seen, extras } = graph.visibleFrom(corner, reach);
    for (let i = 0; 2 * i < seen.length; i++) {
      const metres = sofar + seen[2 * i + 1] + BEND;
      if (!isComplete && metres > reach) break;
      const other = seen[2 * i] | 0;
      if (metres > least[other]) continue;
      if (extras[i] < 0) extras[i] = costs.forAnyone(corners[other], corner);
      offer(other, metres + extras[i] + (isPlain ? 0 : costs.forOwn(corners[other], corner)), id);
    }
    if (loose.length > 0)
      for (const other of looseLines.get(id) ?? []) {
        const metres = sofar + distance(other, corner) + BEND;
        if (metres <= least[other.id]) offer(other.id, metres + costs.extra(other, corner), id);
      }
    for (const link of corner.arrivals) {
      const from = graph.landings.get(link.from);
      if (from) offer(from.id, sofar + costs.ride(link, corner), id);
    }
  }

  const field = new Field(isComplete ? Infinity : reach, corners, allLoose, { settled, metres: least, next });
  for (const id of settled) {
    least[id] = Infinity;
    isSettled[id] = 0;
  }
  return field;
}

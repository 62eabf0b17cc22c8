// Finds the corner in view by which a field's destination is nearest.
import type { Point } from '../core/geometry/region.ts';
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import { sweep } from '../surface/sweep.ts';
import { clears, precedes, type Corner } from './corner.ts';
import { GEOMETRY, type CornerGraph } from './corner-graph.ts';
import { BEND, FEW, HOME } from './field.ts';
import type { Way } from './way.ts';

/** After so many of the likeliest corners of a view have proved to be hidden, the view is taken to be no guide. */
const HIDDEN = 4;

/** Of each corner while they are tried: the length of the way by it, if it is in view and nothing adds to it. */
let lengths = new Float64Array(FEW);

/** Makes a corner that is in view the first of a way, if that is an improvement. */
function consider(way: Way, corner: Corner, entry: number, length: number): void {
  if (length > way.metres) return;
  const metres = length + way.costs.extra(way.eye, corner);
  const isTied = metres === way.metres && way.entry !== HOME && precedes(corner, way.field!.cornerAt(way.entry));
  if (metres >= way.metres && !isTied) return;
  way.metres = metres;
  way.entry = entry;
}

/** The length of the way by the corner of an entry, or infinity if the way there would not bend round it. */
function lengthFrom(eye: Point, geometry: readonly number[], id: number, beyond: number): number {
  const at = GEOMETRY * id;
  const dx = eye.x - geometry[at];
  const dy = eye.y - geometry[at + 1];
  const metres = hypot(dx, dy);
  const suits = clears(
    dx * geometry[at + 4] - dy * geometry[at + 3],
    dx * geometry[at + 6] - dy * geometry[at + 5],
    metres,
  );
  return suits ? metres + beyond + BEND : Infinity;
}

/** Goes straight for the next corner of a way, and the next, for as long as that is in view and no worse. */
export function skipAhead(graph: CornerGraph, way: Way): void {
  const { eye } = way;
  const field = way.field!;
  for (let next = field.next[way.entry]; next !== HOME; next = field.next[next]) {
    const corner = field.cornerAt(next);
    if (!graph.navmesh.sees(eye, corner)) return;
    consider(way, corner, next, hypot(corner.x - eye.x, corner.y - eye.y) + field.metres[next] + BEND);
    if (way.entry !== next) return;
  }
}

/** Improves a way by one corner if that is in view, and by those after it. */
export function tryCorner(graph: CornerGraph, way: Way, entry: number): void {
  const { eye, field } = way;
  const corner = field!.cornerAt(entry);
  if (graph.navmesh.sees(eye, corner))
    consider(way, corner, entry, hypot(corner.x - eye.x, corner.y - eye.y) + field!.metres[entry] + BEND);
  if (way.entry === entry) skipAhead(graph, way);
}

/** Improves a way by the corners that make it no longer than `reach`, and returns whether it is then known to be the best. */
export function tryNearest(graph: CornerGraph, way: Way, reach: number): boolean {
  const { eye } = way;
  const field = way.field!;
  const { nearest, metres } = field;
  if (field.loose.length > 0 || (nearest.length > FEW && metres[nearest[FEW]] <= reach)) return false;
  let count = 0;
  for (; count < nearest.length && metres[nearest[count]] <= reach; count++)
    lengths[count] = lengthFrom(eye, graph.geometry, field.idAt(nearest[count]), metres[nearest[count]]);
  while (count > 0) {
    let best = 0;
    for (let i = 1; i < count; i++) if (lengths[i] < lengths[best]) best = i;
    if (lengths[best] > reach || lengths[best] > way.metres) break;
    const corner = field.cornerAt(nearest[best]);
    if (graph.navmesh.sees(eye, corner)) consider(way, corner, nearest[best], lengths[best]);
    lengths[best] = Infinity;
  }
  return way.metres <= reach;
}

/**
 * Improves a way by the likeliest of some corners that are probably in view. Unless they prove to be no guide, the way
 * is then the best or nearly so, if it is within `reach`.
 */
export function tryView(graph: CornerGraph, way: Way, ids: Int32Array, reach: number): 'tried' | 'no guide' {
  const { eye } = way;
  const field = way.field!;
  const { geometry, corners } = graph;
  if (ids.length > lengths.length) lengths = new Float64Array(2 * ids.length);
  for (let i = 0; i < ids.length; i++) {
    const entry = field.entryOf(ids[i]);
    lengths[i] = entry < 0 ? Infinity : lengthFrom(eye, geometry, ids[i], field.metres[entry]);
  }
  for (let hidden = 0; hidden < HIDDEN && ids.length > 0;) {
    let best = 0;
    for (let i = 1; i < ids.length; i++)
      if (
        lengths[i] < lengths[best] ||
        (lengths[i] === lengths[best] && lengths[i] < Infinity && precedes(corners[ids[i]], corners[ids[best]]))
      )
        best = i;
    if (lengths[best] === Infinity || lengths[best] > Math.min(reach, way.metres)) return 'tried';
    const before = way.metres;
    if (graph.navmesh.sees(eye, corners[ids[best]]))
      consider(way, corners[ids[best]], field.entryOf(ids[best]), lengths[best]);
    if (way.metres === lengths[best]) return 'tried';
    if (way.metres === before) hidden++;
    lengths[best] = Infinity;
  }
  return 'no guide';
}

/** The length of the shortest way from the eye to a target by any point of an edge. */
function lengthBy(eye: Point, target: Point, ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const eyeOff = Math.abs(dx * (eye.y - ay) - dy * (eye.x - ax));
  const targetOff = Math.abs(dx * (target.y - ay) - dy * (target.x - ax));
  const eyeAlong = dx * (eye.x - ax) + dy * (eye.y - ay);
  const targetAlong = dx * (target.x - ax) + dy * (target.y - ay);
  const blend = eyeOff / (eyeOff + targetOff || 1);
  const share = clamp((eyeAlong + blend * (targetAlong - eyeAlong)) / (dx * dx + dy * dy), 0, 1);
  const x = ax + share * dx;
  const y = ay + share * dy;
  return hypot(x - eye.x, y - eye.y) + hypot(x - target.x, y - target.y);
}

/** Improves a way by every corner of its field that is in view. */
export function sweepCorners(graph: CornerGraph, way: Way): void {
  const { eye } = way;
  const { centre, radius } = way.destination!;
  const field = way.field!;
  const see = (corner: Corner): void => {
    const entry = field.entryOf(corner.id);
    if (entry >= 0)
      consider(way, corner, entry, hypot(corner.x - eye.x, corner.y - eye.y) + field.metres[entry] + BEND);
  };
  for (const corner of field.loose) if (field.entryOf(corner.id) >= 0 && graph.navmesh.sees(eye, corner)) see(corner);
  sweep(graph.navmesh, eye, {
    items: graph.byTriangle,
    towards: centre,
    looksThrough: (ax, ay, bx, by) =>
      lengthBy(eye, centre, ax, ay, bx, by) - radius <= Math.min(way.metres, field.reach) + BEND,
    see,
  });
}

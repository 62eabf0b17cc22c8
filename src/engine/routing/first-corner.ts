// Finds the corner in view by which a field's destination is nearest.
import type { Point } from '../core/geometry/region.ts';
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import { sweep } from '../surface/sweep.ts';
import { clears, precedes, type Corner } from './corner.ts';
import { GEOMETRY, type CornerGraph } from './corner-graph.ts';
import { BEND, HOME } from './field.ts';
import type { Way } from './way.ts';

/** With no more corners than this to choose from, trying the likeliest is quicker than spreading the view. */
const FEW = 64;

/** By entry, while they are tried: the length of the way by it, if its corner is in view and nothing adds to it. */
const lengths = new Float64Array(FEW);

/** Makes a corner that is in view the first of a way, if that is an improvement. */
function consider(way: Way, corner: Corner, entry: number, length: number): void {
  if (length > way.metres) return;
  const metres = length + way.costs.extra(way.eye, corner);
  const isTied = metres === way.metres && way.entry !== HOME && precedes(corner, way.field!.cornerAt(way.entry));
  if (metres >= way.metres && !isTied) return;
  way.metres = metres;
  way.entry = entry;
}

/** Improves a way by the corners that make it no longer than `reach`, and returns whether it is then known to be the best. */
export function tryCorners(graph: CornerGraph, way: Way, reach: number): boolean {
  const { geometry } = graph;
  const { eye } = way;
  const field = way.field!;
  if (field.loose.length > 0 || (field.size > FEW && field.metresAt(FEW) <= reach)) return false;
  let count = 0;
  for (const { size } = field; count < size && field.metresAt(count) <= reach; count++) {
    const at = GEOMETRY * field.idAt(count);
    const dx = eye.x - geometry[at];
    const dy = eye.y - geometry[at + 1];
    const metres = hypot(dx, dy);
    const suits = clears(
      dx * geometry[at + 4] - dy * geometry[at + 3],
      dx * geometry[at + 6] - dy * geometry[at + 5],
      metres,
    );
    lengths[count] = suits ? metres + field.metresAt(count) + BEND : Infinity;
  }
  while (count > 0) {
    let best = 0;
    for (let entry = 1; entry < count; entry++) if (lengths[entry] < lengths[best]) best = entry;
    if (lengths[best] > reach || lengths[best] > way.metres) break;
    const corner = field.cornerAt(best);
    if (graph.navmesh.sees(eye, corner)) consider(way, corner, best, lengths[best]);
    lengths[best] = Infinity;
  }
  return way.metres <= reach;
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
      consider(way, corner, entry, hypot(corner.x - eye.x, corner.y - eye.y) + field.metresAt(entry) + BEND);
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

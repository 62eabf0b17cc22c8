// Finds the corner in view by which a field's destination is nearest.
import type { Located } from '../core/geometry/mesh.ts';
import type { Point } from '../core/geometry/region.ts';
import { sweep } from '../core/geometry/sweep.ts';
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import { GEOMETRY, type CornerGraph } from './corner-graph.ts';
import type { Destination, Finish } from './destination.ts';
import { HOME, type Field } from './field.ts';
import type { Access } from './terrain.ts';

/** The best way found so far: by a field's entry or, with `HOME`, straight to the finish. */
export interface Way {
  metres: number;
  finish: Finish | undefined;
  field: Field | undefined;
  entry: number;
}

/** With no more corners than this to choose from, trying the likeliest is quicker than spreading the view. */
const FEW = 64;

/** By entry, while they are tried: the length of the way by it, if its corner is in view. */
const lengths = new Float64Array(FEW);

/**
 * Improves a way by the corners that make it no longer than `reach`, and returns whether it is then known to be the
 * best. Zones must take no toll.
 */
export function tryCorners(graph: CornerGraph, eye: Located, deck: number, way: Way, reach: number): boolean {
  const { geometry } = graph;
  const field = way.field!;
  if (field.size > FEW && field.metresAt(FEW) <= reach) return false;
  let count = 0;
  for (const { size } = field; count < size && field.metresAt(count) <= reach; count++) {
    const id = field.cornerAt(count);
    const metres = hypot(geometry[GEOMETRY * id] - eye.x, geometry[GEOMETRY * id + 1] - eye.y);
    const suits = geometry[GEOMETRY * id + 2] === deck && graph.isTangent(id, eye, metres);
    lengths[count] = suits ? metres + field.metresAt(count) + 1e-6 : Infinity;
  }
  while (count > 0) {
    let best = 0;
    for (let entry = 1; entry < count; entry++) {
      const isTied = lengths[entry] === lengths[best] && field.cornerAt(entry) < field.cornerAt(best);
      if (lengths[entry] < lengths[best] || isTied) best = entry;
    }
    if (lengths[best] > reach || lengths[best] >= way.metres) break;
    const at = GEOMETRY * field.cornerAt(best);
    if (graph.decks[deck].mesh.sees(eye, { x: geometry[at], y: geometry[at + 1] })) {
      way.metres = lengths[best];
      way.entry = best;
      break;
    }
    lengths[best] = Infinity;
  }
  return way.metres <= reach;
}

/** The length of the shortest way from the eye to a target by any point of an edge. */
function detour(eye: Point, target: Point, ax: number, ay: number, bx: number, by: number): number {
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
export function sweepCorners(
  graph: CornerGraph,
  eye: Located,
  deck: number,
  way: Way,
  to: Destination,
  access: Access,
): void {
  const { mesh, zones, byTriangle } = graph.decks[deck];
  const field = way.field!;
  sweep(mesh, eye, {
    items: byTriangle,
    towards: to.centre,
    looksThrough: (ax, ay, bx, by) =>
      detour(eye, to.centre, ax, ay, bx, by) - to.radius <= Math.min(way.metres, field.reach) + 1e-6,
    see(corner) {
      const entry = field.entryOf(corner.id);
      if (entry < 0) return;
      const untolled = hypot(corner.x - eye.x, corner.y - eye.y) + field.metresAt(entry) + 1e-6;
      if (untolled > way.metres) return;
      const metres = untolled + zones.toll(eye, corner, access);
      if (
        metres < way.metres ||
        (metres === way.metres && way.entry !== HOME && corner.id < field.cornerAt(way.entry))
      ) {
        way.metres = metres;
        way.entry = entry;
      }
    },
  });
}

// In the simulation, people use a solid bench from beside it. A picture shows them on it.
import { Line3, Vector3 } from 'three';
import type { ObjectDescription } from '../engine/simulation/api.ts';

/** Metres from the seat's edge to the sitter's hips, and the farthest that anyone is moved. */
const [DEPTH, FARTHEST] = [0.2, 1.2];

export interface Seat {
  x: number;
  z: number;
  rotationY: number;
}

/** On the nearest edge and facing out, or over an object at a point. None in an area, at a table or on what can be walked over. */
export function seatOn({ at, shape, solid, properties }: ObjectDescription, sitter: Vector3): Seat | undefined {
  if ((shape.length > 0 && !solid) || properties.includes('table')) return undefined;
  const onFloor = ([x, y]: number[]): Vector3 => new Vector3(x, sitter.y, -y);
  const edges = shape.flatMap((ring) => ring.map((end, i) => new Line3(onFloor(ring.at(i - 1)!), onFloor(end))));
  const points = edges.map((edge) => edge.closestPointToPoint(sitter, true, new Vector3()));
  const nearest = points.reduce(
    (best, point) => (point.distanceTo(sitter) < best.distanceTo(sitter) ? point : best),
    points[0] ?? onFloor(at),
  );
  const out = sitter.clone().sub(nearest);
  if (out.length() < 0.05 || out.length() > FARTHEST) return undefined;
  const { x, z } = nearest.addScaledVector(out.normalize(), shape.length > 0 ? -DEPTH : DEPTH);
  return { x, z, rotationY: Math.atan2(out.x, out.z) };
}

// In the simulation, people use a solid bench or a bed from beside it. A picture shows them on it.
import { Line3, MathUtils, Vector3 } from 'three';
import type { ObjectDescription } from '../engine/simulation/api.ts';
import type { Seat } from './api.ts';

/** Metres from the seat's edge to the sitter's hips, and the farthest that anyone is moved. */
const [DEPTH, FARTHEST] = [0.2, 1.2];
/** Metres, unless the thing has the attribute `seatHeight`. */
export const SEAT_HEIGHT = 0.45;
/** Metres from the side of a bed to the middle of a sleeper. */
const BEDSIDE = 0.4;

const onFloor = ([x, y]: number[], { y: height }: Vector3): Vector3 => new Vector3(x, height, -y);

const edgesOf = ({ shape }: ObjectDescription, user: Vector3): Line3[] =>
  shape.flatMap((ring) => ring.map((end, i) => new Line3(onFloor(ring.at(i - 1)!, user), onFloor(end, user))));

function seatAt({ attributes: { seatHeight } }: ObjectDescription, position: Vector3, ahead: Vector3): Seat {
  position.y += typeof seatHeight === 'number' ? seatHeight : SEAT_HEIGHT;
  return { position, rotationY: Math.atan2(ahead.x, ahead.z) };
}

/** On the nearest edge and facing out, or over an object at a point. None in an area, at a table or on what can be walked over. */
export function seatOn(thing: ObjectDescription, sitter: Vector3): Seat | undefined {
  const { at, shape, solid, properties } = thing;
  if ((shape.length > 0 && !solid) || properties.includes('table')) return undefined;
  const points = edgesOf(thing, sitter).map((edge) => edge.closestPointToPoint(sitter, true, new Vector3()));
  const nearest = points.reduce(
    (best, point) => (point.distanceTo(sitter) < best.distanceTo(sitter) ? point : best),
    points[0] ?? onFloor(at, sitter),
  );
  const out = sitter.clone().sub(nearest);
  if (out.length() < 0.05 || out.length() > FARTHEST) return undefined;
  return seatAt(thing, nearest.addScaledVector(out.normalize(), shape.length > 0 ? -DEPTH : DEPTH), out);
}

/** Along the longest side, on the sleeper's own half of a wide bed, with the feet towards the end that they came from. */
export function bedOn(thing: ObjectDescription, sleeper: Vector3): Seat | undefined {
  if (!thing.solid) return undefined;
  const [longest] = edgesOf(thing, sleeper).sort((a, b) => b.distance() - a.distance());
  const middle = onFloor(thing.at, sleeper);
  const [along, offset] = [longest.delta(new Vector3()).normalize(), sleeper.clone().sub(middle)];
  const across = new Vector3(along.z, 0, -along.x);
  const room = Math.max(Math.abs(longest.start.clone().sub(middle).dot(across)) - BEDSIDE, 0);
  middle.addScaledVector(across, MathUtils.clamp(offset.dot(across), -room, room));
  return seatAt(thing, middle, offset.dot(along) < -0.01 ? along.negate() : along);
}

// A view as bytes: a header, and then a column for each property, 13 bytes a person in all. Numbers are little-endian.
import type { View } from '../../index.ts';
import { PROTOCOL } from './protocol.ts';

export interface Frame extends Omit<View, 'posture' | 'holding' | 'vehicles'> {
  /** Seconds since the start. */
  time: number;
}

const HEADER = 48;
const PERSON = 13;
const STEPS = 65_535;
/** Metres. Positions are never finer than this, and are coarser where the crowd spreads over more than 65 m. */
const FINEST = 0.001;
const TURN = 256 / (2 * Math.PI);

const columnsOf = (
  buffer: ArrayBuffer,
  count: number,
): [Uint32Array, Uint16Array, Int8Array, Uint8Array, Uint8Array] => [
  new Uint32Array(buffer, HEADER, count),
  new Uint16Array(buffer, HEADER + 4 * count, 3 * count),
  new Int8Array(buffer, HEADER + 10 * count, count),
  new Uint8Array(buffer, HEADER + 11 * count, count),
  new Uint8Array(buffer, HEADER + 12 * count, count),
];

export function encodeFrame(time: number, view: View): ArrayBuffer {
  const { count, positions, headings, origin } = view;
  const least = [0, 1, 2].map((axis) => positions[axis] ?? 0);
  const most = [...least];
  for (let i = 0; i < 3 * count; i++) {
    least[i % 3] = Math.min(least[i % 3], positions[i]);
    most[i % 3] = Math.max(most[i % 3], positions[i]);
  }
  const unit = Math.max(FINEST, ...most.map((value, axis) => (value - least[axis]) / STEPS));
  const buffer = new ArrayBuffer(HEADER + PERSON * count);
  new Uint32Array(buffer, 0, 2).set([PROTOCOL, count]);
  new Float64Array(buffer, 8, 5).set([time, ...least.map((value, axis) => value + origin[axis]), unit]);
  const [ids, points, turns, activity, floors] = columnsOf(buffer, count);
  ids.set(view.ids);
  for (let i = 0; i < 3 * count; i++) points[i] = Math.round((positions[i] - least[i % 3]) / unit);
  for (let i = 0; i < count; i++) turns[i] = Math.round(headings[i] * TURN);
  activity.set(view.activity);
  floors.set(view.floors);
  return buffer;
}

/** Without an `origin` to measure from, it takes a round one nearby, so that 32 bits are enough. */
export function decodeFrame(buffer: ArrayBuffer, origin?: View['origin']): Frame {
  const [, count] = new Uint32Array(buffer, 0, 2);
  const [time, x, y, z, unit] = new Float64Array(buffer, 8, 5);
  const [ids, points, turns, activity, floors] = columnsOf(buffer, count);
  origin ??= [1000 * Math.trunc(x / 1000), 1000 * Math.trunc(y / 1000), 0];
  const corner = [x - origin[0], y - origin[1], z - origin[2]];
  const [positions, headings] = [new Float32Array(3 * count), new Float32Array(count)];
  for (let i = 0; i < 3 * count; i++) positions[i] = corner[i % 3] + points[i] * unit;
  for (let i = 0; i < count; i++) headings[i] = turns[i] / TURN;
  return { time, count, ids, positions, headings, activity, floors, origin };
}

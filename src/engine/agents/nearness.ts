// An order of rows in which people who stand near each other are near in memory, as is all that they look up.
import type { Bodies } from '../avoidance/motion-engine.ts';

/** Metres. Rows follow a Z-shaped curve through squares of this side, which repeats every 4,096 squares. */
const SQUARE = 4;
/** Metres of height that share a curve. */
const STOREY = 3;
/** More than there can be rows. */
const ROWS = 1 << 21;

/** Moves each of the twelve low bits to twice its place. */
function spread(metres: number): number {
  let bits = (Math.floor(metres / SQUARE) + 2048) & 0xfff;
  bits = (bits | (bits << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

/** For each new row, the row that moves there. */
export function rowsByNearness({ position }: Bodies, count: number): Int32Array {
  const keys = new Float64Array(count);
  for (let slot = 0; slot < count; slot++) {
    const square = spread(position[3 * slot]) | (spread(position[3 * slot + 1]) << 1);
    keys[slot] = ((Math.round(position[3 * slot + 2] / STOREY) & 0xff) * (1 << 24) + square) * ROWS + slot;
  }
  keys.sort();
  const order = new Int32Array(count);
  for (let slot = 0; slot < count; slot++) order[slot] = keys[slot] - ROWS * Math.floor(keys[slot] / ROWS);
  return order;
}

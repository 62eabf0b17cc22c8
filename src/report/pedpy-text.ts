import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Poses, TrajectoryWriter } from './frames.ts';

const LONGEST_ROW = 128;
const [NEWLINE, SPACE, MINUS, POINT, ZERO] = [...'\n -.0'].map((character) => character.charCodeAt(0));

// Digits go straight into the buffer: `toFixed` would cost more than the step that is being recorded.
function putWhole(bytes: Uint8Array, at: number, value: number): number {
  let end = at + 1;
  for (let limit = 10; limit <= value; limit *= 10) end++;
  for (let i = end - 1, rest = value >>> 0; i >= at; i--) {
    const tens = (rest / 10) >>> 0;
    bytes[i] = ZERO + rest - 10 * tens;
    rest = tens;
  }
  return end;
}

function putMetres(bytes: Uint8Array, at: number, metres: number): number {
  const millimetres = Math.round(Math.abs(metres) * 1000);
  if (!Number.isFinite(millimetres)) throw new Error('a position is not a finite number');
  const whole = Math.floor(millimetres / 1000);
  bytes[at++] = SPACE;
  if (metres < 0 && millimetres > 0) bytes[at++] = MINUS;
  const point = putWhole(bytes, at, whole);
  // The leading 1 keeps the zeros after the point, and is then overwritten by it.
  const end = putWhole(bytes, point, 1000 + millimetres - 1000 * whole);
  bytes[point] = POINT;
  return end;
}

/** PedPy's text form. The header holds no text of the user's, from which PedPy might read a unit. */
export class PedPyWriter implements TrajectoryWriter {
  private readonly descriptor: number;
  private readonly bytes = Buffer.allocUnsafe(1 << 20);
  private length: number;

  constructor(path: string, fps: number) {
    this.descriptor = openSync(path, 'w');
    this.length = this.bytes.write(`# framerate: ${fps}\n# id frame x/m y/m z/m\n`);
  }

  write(frame: number, { count, ids, positions, origin }: Poses): void {
    const { bytes } = this;
    const frameCell = Buffer.from(` ${frame}`);
    for (let row = 0; row < count; row++) {
      if (this.length > bytes.length - LONGEST_ROW) this.flush();
      let at = putWhole(bytes, this.length, ids[row]);
      for (let i = 0; i < frameCell.length; i++) bytes[at++] = frameCell[i];
      for (let axis = 0; axis < 3; axis++) at = putMetres(bytes, at, positions[3 * row + axis] + origin[axis]);
      bytes[at] = NEWLINE;
      this.length = at + 1;
    }
  }

  private flush(): void {
    writeFileSync(this.descriptor, this.bytes.subarray(0, this.length));
    this.length = 0;
  }

  close(): void {
    this.flush();
    closeSync(this.descriptor);
  }
}

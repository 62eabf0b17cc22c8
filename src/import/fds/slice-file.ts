// An FDS slice file. It is Fortran's unformatted records, each between two counts of its bytes: three labels, the
// bounds of its indices, and then a time and a block of values for each frame. One frame is in memory at a time.
import type { Mesh } from './case.ts';

/** Bytes: of the header, of the record that holds a time, and of the count at either end of a record. */
const [HEADER, TIME, COUNT] = [146, 12, 4];
const LABEL = 30;

export interface Part {
  size: number;
  read(offset: number, length: number): Uint8Array;
  refuse(fault: string): never;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export class SliceFile {
  /** Along each axis, the coordinates of its values, and the least and the greatest that they cover. */
  readonly axes: number[][];
  readonly spans: [number, number][];
  /** Those that are whole. FDS may still be writing the last. */
  readonly frames: number;
  /** Along each axis: how many values the file holds, and how many at the start stand for no cell. */
  private readonly counts: number[];
  private readonly ghosts: number[];
  private readonly frameBytes: number;

  constructor(
    private readonly part: Part,
    mesh: Mesh,
    isCentred: boolean,
  ) {
    const header = viewOf(part.read(0, HEADER));
    if (part.size < HEADER || header.getInt32(0, true) !== LABEL) part.refuse('is not a slice file of FDS');
    const bounds = [0, 1, 2].map((axis) => [0, 4].map((end) => header.getInt32(HEADER - 28 + 8 * axis + end, true)));
    if (bounds.some(([first, last], axis) => first < 0 || last < first || last >= mesh[axis].length))
      part.refuse('does not fit its mesh, so it may be of another run');
    this.counts = bounds.map(([first, last]) => last - first + 1);
    this.ghosts = this.counts.map((count) => Number(isCentred && count > 1));
    this.spans = bounds.map(([first, last], axis) => [mesh[axis][first], mesh[axis][last]]);
    this.axes = bounds.map(([first, last], axis) => {
      const from = first + this.ghosts[axis];
      const nodes = mesh[axis];
      return nodes
        .slice(from, last + 1)
        .map((node, i) => (isCentred ? (node + (nodes[from + i - 1] ?? node)) / 2 : node));
    });
    this.frameBytes = TIME + 2 * COUNT + 4 * this.counts.reduce((all, count) => all * count);
    this.frames = Math.floor((part.size - HEADER) / this.frameBytes);
  }

  /** Whether it spreads over the plan, as a horizontal slice and one of a whole volume do. */
  get coversGround(): boolean {
    return this.counts[0] > 1 && this.counts[1] > 1;
  }

  timeOf(frame: number): number {
    const record = viewOf(this.part.read(HEADER + frame * this.frameBytes, TIME + COUNT));
    if (record.getInt32(0, true) !== 4 || record.getInt32(TIME, true) !== this.frameBytes - TIME - 2 * COUNT)
      this.part.refuse(`is damaged at its frame ${frame + 1}`);
    return record.getFloat32(COUNT, true);
  }

  /** The values at one of its heights, by the indices of `axes`. */
  layer(frame: number, height: number): (column: number, row: number) => number {
    const [[columns, rows], ghosts] = [this.counts, this.ghosts];
    const start = HEADER + frame * this.frameBytes + TIME + COUNT + 4 * columns * rows * (height + ghosts[2]);
    const values = viewOf(this.part.read(start, 4 * columns * rows));
    return (column, row) => values.getFloat32(4 * ((row + ghosts[1]) * columns + column + ghosts[0]), true);
  }
}

// Lays the walls out for the kernel: their records, and for each band of height a grid of the walls that cross each cell.
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import { Grid, LEVEL, Piece, Region, Wall, WALL_BAND, WallSet } from './assembly/layout.ts';
import type { KernelMemory } from './kernel-memory.ts';
import type { WallRing, Walls } from './motion-engine.ts';

/** Metres. Cells grow from this on a site so large that they would far outnumber its walls. */
const SMALLEST_CELL = 1.5;
const CELLS_A_WALL = 64;
/** Metres. Where walls are few, cells up to this size spare a search most of its rows. */
const ROOMY_CELL = 5;
/** Metres of height by which a band takes in more walls, to cover the kernel's rounding. */
const MARGIN = 0.02;

interface Segment {
  ax: number;
  ay: number;
  bx: number;
  by: number;
  alongX: number;
  alongY: number;
  length: number;
  az: number;
  bz: number;
  barrier: number;
}

interface Frame {
  left: number;
  bottom: number;
  size: number;
  columns: number;
  rows: number;
}

/** A list of words that may hold floats and integers side by side. */
function wordsOf(length: number): { floats: Float32Array; integers: Int32Array } {
  const floats = new Float32Array(length);
  return { floats, integers: new Int32Array(floats.buffer) };
}

function segmentsOf({ points, barrier }: WallRing): Segment[] {
  return points.flatMap((a, i) => {
    const b = points[(i + 1) % points.length];
    const [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(Math.fround);
    const length = hypot(bx - ax, by - ay);
    return length > 0
      ? { ax, ay, bx, by, alongX: (bx - ax) / length, alongY: (by - ay) / length, length, az: a.z, bz: b.z, barrier }
      : [];
  });
}

/** With the free side on the left, a corner juts out where the walls turn right. */
const juts = (first: Segment, second: Segment): boolean => first.alongX * second.alongY <= first.alongY * second.alongX;

function frameAround(segments: Segment[]): Frame {
  if (segments.length === 0) return { left: 0, bottom: 0, size: 1, columns: 1, rows: 1 };
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { ax, ay, bx, by } of segments) {
    [left, right] = [Math.min(left, ax, bx), Math.max(right, ax, bx)];
    [bottom, top] = [Math.min(bottom, ay, by), Math.max(top, ay, by)];
  }
  const [width, height, most] = [right - left, top - bottom, CELLS_A_WALL * segments.length];
  const roomy = Math.min(ROOMY_CELL, Math.sqrt((width * height) / segments.length) / 2);
  const size = Math.max(SMALLEST_CELL, roomy, Math.sqrt((width * height) / most), (width + height) / most);
  return { left, bottom, size, columns: Math.floor(width / size) + 1, rows: Math.floor(height / size) + 1 };
}

/** The part of a wall that lies in one cell, from and to so many metres along it. */
interface WallPiece {
  cell: number;
  wall: number;
  from: number;
  to: number;
}

function piecesOf(segment: Segment, { left, bottom, size, columns, rows }: Frame): Omit<WallPiece, 'wall'>[] {
  const { ax, ay, bx, by, alongX, alongY, length } = segment;
  const cuts = [0, length];
  const cutAt = (start: number, end: number, origin: number): void => {
    for (
      let line = Math.floor((Math.min(start, end) - origin) / size) + 1;
      origin + line * size < Math.max(start, end);
    )
      cuts.push((length * (origin + line++ * size - start)) / (end - start));
  };
  if (ax !== bx) cutAt(ax, bx, left);
  if (ay !== by) cutAt(ay, by, bottom);
  return cuts
    .sort((a, b) => a - b)
    .slice(1)
    .map((to, i) => {
      const middle = (cuts[i] + to) / 2;
      const column = clamp(Math.floor((ax + middle * alongX - left) / size), 0, columns - 1);
      const row = clamp(Math.floor((ay + middle * alongY - bottom) / size), 0, rows - 1);
      return {
        cell: row * columns + column,
        from: i > 0 ? cuts[i] : -Infinity,
        to: i < cuts.length - 2 ? to : Infinity,
      };
    });
}

/** The first entry of each cell, and the entries. */
function entriesOf(pieces: readonly WallPiece[], segments: readonly Segment[], cells: number): Int32Array[] {
  // Each cell first holds its end, which filling from the back turns into its start.
  const starts = new Int32Array(cells + 1);
  for (const { cell } of pieces) starts[cell]++;
  for (let cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
  const { floats, integers } = wordsOf(4 * Piece.vectors * Math.ceil(pieces.length / 4));
  for (const { cell, wall, from, to } of pieces.toReversed()) {
    const entry = --starts[cell];
    const lane = Piece.vectors * (entry & ~3) + (entry & 3);
    const { ax, ay, alongX, alongY, length, az, bz, barrier } = segments[wall];
    const values = [ax, ay, alongX, alongY, length, from, to, az, (bz - az) / length];
    values.forEach((value, i) => (floats[lane + 4 * (Piece.ax + i)] = value));
    integers[lane + 4 * Piece.record] = (4 * Wall.words * wall) | (barrier === 0 ? 0 : 1 << 31);
  }
  return [starts, integers];
}

function recordsOf(rings: readonly Segment[][]): Int32Array {
  const { floats, integers } = wordsOf(Wall.words * rings.reduce((sum, ring) => sum + ring.length, 0));
  let record = 0;
  for (const segments of rings) {
    segments.forEach((wall, i) => {
      const [before, after] = [segments.at(i - 1)!, segments[(i + 1) % segments.length]];
      floats.set([wall.ax, wall.ay, wall.bx, wall.by, wall.alongX, wall.alongY, wall.length], record + Wall.ax);
      integers[record + Wall.barrier] = wall.barrier;
      if (juts(before, wall)) floats.set([-before.alongY, before.alongX], record + Wall.beforeX);
      if (juts(wall, after)) floats.set([-after.alongY, after.alongX], record + Wall.afterX);
      record += Wall.words;
    });
  }
  return integers;
}

/** The walls that a body in each band may meet, by their numbers. Bands that have the same walls share one list. */
function bandsOf(segments: readonly Segment[], lowest: number, highest: number): number[][] {
  const bands = Array.from({ length: 1 + Math.floor((highest - lowest) / WALL_BAND) }, (): number[] => []);
  const bandAt = (z: number): number => clamp(Math.floor((z - lowest) / WALL_BAND), 0, bands.length - 1);
  segments.forEach(({ az, bz }, wall) => {
    const last = bandAt(Math.max(az, bz) + LEVEL + MARGIN);
    for (let band = bandAt(Math.min(az, bz) - LEVEL - MARGIN); band <= last; band++) bands[band].push(wall);
  });
  for (let band = 1; band < bands.length; band++) {
    const [below, own] = [bands[band - 1], bands[band]];
    if (below.length === own.length && below.every((wall, i) => wall === own[i])) bands[band] = below;
  }
  return bands;
}

/** A `WallSet`, its grids, the first entry of each cell, the entries, and the records. */
export function wallSetOf(rings: Walls['rings']): Int32Array {
  const walled = rings.map(segmentsOf);
  const segments = walled.flat();
  const least = (of: (segment: Segment) => number): number => segments.reduce((a, b) => Math.min(a, of(b)), Infinity);
  const [lowest, highest] = segments.length > 0 ? [least(({ az }) => az), -least(({ az }) => -az)] : [0, 0];
  const bands = bandsOf(segments, lowest, highest);

  const head = wordsOf(WallSet.words + Grid.words * bands.length);
  const pieces: WallPiece[] = [];
  let cells = 0;
  bands.forEach((walls, band) => {
    const grid = WallSet.words + Grid.words * band;
    if (walls === bands[band - 1]) return void head.integers.copyWithin(grid, grid - Grid.words, grid);
    const frame = frameAround(walls.map((wall) => segments[wall]));
    const { left, bottom, size, columns, rows } = frame;
    head.floats.set([left, bottom, 1 / size, 1 / size, columns - 1, rows - 1], grid + Grid.left);
    head.integers.set([columns, cells], grid + Grid.columns);
    for (const wall of walls)
      for (const { cell, from, to } of piecesOf(segments[wall], frame))
        pieces.push({ cell: cells + cell, wall, from, to });
    cells += columns * rows;
  });

  const parts = [head.integers, ...entriesOf(pieces, segments, cells), recordsOf(walled)];
  const offsets = parts.map((_, i) => parts.slice(0, i).reduce((words, { length }) => words + length, 0));
  const box = [least(({ ax }) => ax), least(({ ay }) => ay), -least(({ ax }) => -ax), -least(({ ay }) => -ay)];
  head.floats.set([...box, lowest, bands.length - 1], WallSet.minX);
  head.integers.set(
    offsets.slice(1).map((words) => 4 * words),
    WallSet.starts,
  );
  const whole = new Int32Array(offsets[3] + parts[3].length);
  parts.forEach((part, i) => whole.set(part, offsets[i]));
  return whole;
}

/** The number of rows and where each starts, and the rows themselves, each in rising order. */
export function writeBarred(memory: KernelMemory, barred: Walls['barred']): void {
  const starts = [0];
  for (const row of barred) starts.push(starts.at(-1)! + row.length);
  memory.write(Region.barredStarts, Int32Array.from([barred.length, ...starts]));
  memory.write(Region.barred, Int32Array.from(barred.flatMap((row) => row.toSorted((a, b) => a - b))));
}

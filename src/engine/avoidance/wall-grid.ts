// Lays the walls out for the kernel: their records, and for each deck a grid of the walls that cross each cell.
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import { Grid, Region, WALLED_DECKS, Wall } from './assembly/layout.ts';
import type { KernelMemory } from './kernel-memory.ts';
import type { WallRing, Walls } from './motion-engine.ts';

/** Metres. Cells grow from this on a site so large that they would far outnumber its walls. */
const SMALLEST_CELL = 1.5;
const CELLS_A_WALL = 64;
/** Metres. Where walls are few, cells up to this size spare a search most of its rows and repeated entries. */
const ROOMY_CELL = 5;
/** Metres around a cell within which a wall is entered in it too, to cover the kernel's rounding. */
const MARGIN = 0.02;

interface Segment {
  ax: number;
  ay: number;
  bx: number;
  by: number;
  alongX: number;
  alongY: number;
  length: number;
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

function segmentsOf({ points }: WallRing): Segment[] {
  return points.flatMap((a, i) => {
    const b = points[(i + 1) % points.length];
    const [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(Math.fround);
    const length = hypot(bx - ax, by - ay);
    return length > 0 ? { ax, ay, bx, by, alongX: (bx - ax) / length, alongY: (by - ay) / length, length } : [];
  });
}

/** With the free side on the left, a corner juts out where the walls turn right. */
const juts = (first: Segment, second: Segment): boolean => first.alongX * second.alongY <= first.alongY * second.alongX;

function frameAround(segments: Segment[]): Frame {
  if (segments.length === 0) return { left: 0, bottom: 0, size: 1, columns: 1, rows: 1 };
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { ax, ay } of segments) {
    [left, bottom, right, top] = [Math.min(left, ax), Math.min(bottom, ay), Math.max(right, ax), Math.max(top, ay)];
  }
  const [width, height, most] = [right - left, top - bottom, CELLS_A_WALL * segments.length];
  const roomy = Math.min(ROOMY_CELL, Math.sqrt((width * height) / segments.length) / 2);
  const size = Math.max(SMALLEST_CELL, roomy, Math.sqrt((width * height) / most), (width + height) / most);
  return { left, bottom, size, columns: Math.floor(width / size) + 1, rows: Math.floor(height / size) + 1 };
}

function cellsCrossed({ ax, ay, bx, by }: Segment, { left, bottom, size, columns, rows }: Frame): number[] {
  const columnOf = (x: number): number => clamp(Math.floor((x - left) / size), 0, columns - 1);
  const rowOf = (y: number): number => clamp(Math.floor((y - bottom) / size), 0, rows - 1);
  const xAt = (y: number): number => ax + (bx - ax) * clamp((y - ay) / (by - ay), 0, 1);
  const cells = [];
  for (let row = rowOf(Math.min(ay, by) - MARGIN); row <= rowOf(Math.max(ay, by) + MARGIN); row++) {
    const floor = bottom + row * size;
    const xs = ay === by ? [ax, bx] : [xAt(floor - MARGIN), xAt(floor + size + MARGIN)];
    const last = columnOf(Math.max(...xs) + MARGIN);
    for (let column = columnOf(Math.min(...xs) - MARGIN); column <= last; column++) cells.push(row * columns + column);
  }
  return cells;
}

function recordsOf(rings: { barrier: number; segments: Segment[] }[]): Int32Array {
  const { floats, integers } = wordsOf(Wall.words * rings.reduce((sum, ring) => sum + ring.segments.length, 0));
  let record = 0;
  for (const { barrier, segments } of rings) {
    segments.forEach((wall, i) => {
      const [before, after] = [segments.at(i - 1)!, segments[(i + 1) % segments.length]];
      floats.set([wall.ax, wall.ay, wall.bx, wall.by, wall.alongX, wall.alongY, wall.length], record + Wall.ax);
      integers[record + Wall.barrier] = barrier;
      if (juts(before, wall)) floats.set([-before.alongY, before.alongX], record + Wall.beforeX);
      if (juts(wall, after)) floats.set([-after.alongY, after.alongX], record + Wall.afterX);
      record += Wall.words;
    });
  }
  return integers;
}

export function writeWalls(memory: KernelMemory, rings: Walls['rings']): void {
  const decks: { barrier: number; segments: Segment[] }[][] = [];
  for (const ring of rings) (decks[ring.deck] ??= []).push({ barrier: ring.barrier, segments: segmentsOf(ring) });

  const grids = wordsOf(Grid.words * decks.length);
  const entries: { cell: number; wall: number }[] = [];
  let [cells, wall] = [0, 0];
  for (let deck = 0; deck < decks.length; deck++) {
    const segments = decks[deck]?.flatMap((ring) => ring.segments) ?? [];
    const frame = frameAround(segments);
    const { left, bottom, size, columns, rows } = frame;
    grids.floats.set([left, bottom, 1 / size, 1 / size, columns - 1, rows - 1], Grid.words * deck + Grid.left);
    grids.integers.set([columns, cells], Grid.words * deck + Grid.columns);
    for (const segment of segments) {
      for (const cell of cellsCrossed(segment, frame)) entries.push({ cell: cells + cell, wall });
      wall++;
    }
    cells += columns * rows;
  }

  // Each cell first holds its end, which filling from the back turns into its start.
  const starts = new Int32Array(cells + 1);
  const sorted = new Int32Array(entries.length);
  for (const { cell } of entries) starts[cell]++;
  for (let cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
  for (const entry of entries.reverse()) sorted[--starts[entry.cell]] = entry.wall;

  memory.write(Region.walls, recordsOf(decks.flat()));
  memory.write(Region.wallGrids, grids.integers);
  memory.write(Region.wallStarts, starts);
  memory.write(Region.wallEntries, sorted);
  memory.setWord(WALLED_DECKS, decks.length);
}

/** The number of rows and where each starts, and the rows themselves, each in rising order. */
export function writeBarred(memory: KernelMemory, barred: Walls['barred']): void {
  const starts = [0];
  for (const row of barred) starts.push(starts.at(-1)! + row.length);
  memory.write(Region.barredStarts, Int32Array.from([barred.length, ...starts]));
  memory.write(Region.barred, Int32Array.from(barred.flatMap((row) => row.toSorted((a, b) => a - b))));
}

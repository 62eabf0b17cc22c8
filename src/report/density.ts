import type { View } from '../engine/simulation/api.ts';
import type { Extent } from './scene.ts';

const MOST_CELLS = 160_000;
const MOST_ACROSS = 4000;
/** Metres: the smallest cell, and the deviation of the bell over which a person is spread. */
const FINEST = 0.25;
const SPREAD = 0.5;

/** People a square metre, as a mean over the run. */
export interface DensityMap {
  /** Metres along a cell's side. */
  cell: number;
  columns: number;
  rows: number;
  /** The density at level 255. */
  most: number;
  /** For each floor, row and column, 255 × √(density / most): the root lets thin streams show beside queues. */
  bytes: Uint8Array;
}

/** One pass of the weights 1, 2, 1 along lines of `length` cells that lie `stride` apart. */
function blur(cells: Float64Array, stride: number, length: number): Float64Array {
  const blurred = new Float64Array(cells.length);
  for (let i = 0; i < cells.length; i++) {
    const place = Math.floor(i / stride) % length;
    blurred[i] = (cells[place > 0 ? i - stride : i] + 2 * cells[i] + cells[place < length - 1 ? i + stride : i]) / 4;
  }
  return blurred;
}

export interface SavedDensity {
  /** Metres along a cell's side. The grid covers the plan's extent. */
  cell: number;
  counts: Float64Array;
  samples: number;
}

export class DensityRecorder {
  private readonly cell: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly counts: Float64Array;
  private samples: number;

  constructor(
    private readonly extent: Extent,
    private readonly floors: number,
    saved?: SavedDensity,
  ) {
    const { width, height } = extent;
    const fitting = Math.max(Math.sqrt((width * height * floors) / MOST_CELLS), Math.max(width, height) / MOST_ACROSS);
    this.cell = saved?.cell ?? Math.max(FINEST, fitting);
    this.columns = Math.floor(width / this.cell) + 1;
    this.rows = Math.floor(height / this.cell) + 1;
    this.counts = saved?.counts ?? new Float64Array(floors * this.rows * this.columns);
    this.samples = saved?.samples ?? 0;
  }

  save(): SavedDensity {
    return { cell: this.cell, counts: this.counts, samples: this.samples };
  }

  /** The view stands for `weight` samples. */
  observe(view: View, weight: number): void {
    const { count, positions, origin } = view;
    const floors = this.floors > 1 ? view.floors : undefined;
    const { counts, columns, rows, extent } = this;
    const [dx, dy, perMetre] = [origin[0] - extent.x, origin[1] - extent.y, 1 / this.cell];
    for (let i = 0; i < count; i++) {
      const column = ((positions[3 * i] + dx) * perMetre) | 0;
      const row = ((positions[3 * i + 1] + dy) * perMetre) | 0;
      counts[((floors ? floors[i] : 0) * rows + row) * columns + column] += weight;
    }
    this.samples += weight;
  }

  finish(): DensityMap {
    const { cell, columns, rows } = this;
    let cells = this.counts;
    const passes = Math.max(1, Math.round(2 * (SPREAD / cell) ** 2));
    for (let pass = 0; pass < passes; pass++) cells = blur(blur(cells, 1, columns), columns, rows);
    const highest = cells.reduce((most, count) => Math.max(most, count), 0) || 1;
    const bytes = new Uint8Array(cells.map((count) => Math.round(255 * Math.sqrt(count / highest))));
    return { cell, columns, rows, most: highest / Math.max(1, this.samples) / cell ** 2, bytes };
  }
}

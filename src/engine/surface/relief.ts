// Where the ground changes height. Anywhere else, whoever walks stays at the height that they have.
import { grown, type Box } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { areLevel } from './spot.ts';
import type { Tiles } from './tiles.ts';

/** Metres across a square, unless there would be more across than the most. */
const SQUARE = 2;
const MOST_ACROSS = 1024;
/** Metres round a slope within which someone may have just come off it. */
const STRIDE = 1.5;

export class Relief {
  private readonly left: number;
  private readonly bottom: number;
  private readonly squaresAMetre: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly uneven: Uint8Array;

  constructor({ all, bounds }: Tiles) {
    const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxY - bounds.minY];
    [this.left, this.bottom] = [bounds.minX, bounds.minY];
    this.squaresAMetre = Math.min(1 / SQUARE, MOST_ACROSS / Math.max(width, depth));
    [this.columns, this.rows] = [width, depth].map((metres) => Math.floor(metres * this.squaresAMetre) + 1);
    this.uneven = new Uint8Array(this.columns * this.rows);
    for (const tile of all) {
      const isStep = tile.neighbours.some((other) => !other.faces && other.low !== tile.low && areLevel(other, tile));
      if (tile.faces || isStep) this.mark(grown(tile.box, STRIDE));
    }
  }

  /** On any storey. */
  isUnevenAt(x: number, y: number): boolean {
    return this.uneven[this.row(y) * this.columns + this.column(x)] === 1;
  }

  private mark({ minX, minY, maxX, maxY }: Box): void {
    for (let row = this.row(minY); row <= this.row(maxY); row++)
      this.uneven.fill(1, row * this.columns + this.column(minX), row * this.columns + this.column(maxX) + 1);
  }

  private column(x: number): number {
    return clamp(((x - this.left) * this.squaresAMetre) | 0, 0, this.columns - 1);
  }

  private row(y: number): number {
    return clamp(((y - this.bottom) * this.squaresAMetre) | 0, 0, this.rows - 1);
  }
}

import { clamp } from '../numeric/portable-math.ts';
import { boundsOf, side, type Box, type Point, type Region } from './region.ts';
import { nextEdge, triangulate } from './triangulation.ts';

/** Square metres. A point this close to an edge counts as on both sides of it. */
export const ON_EDGE = 1e-9;

/** Positive if a point lies to the left of a half-edge, which is its triangle's side. */
export function sideOf(coordinates: Float64Array, edge: number, x: number, y: number): number {
  const next = nextEdge(edge);
  const ax = coordinates[2 * edge];
  const ay = coordinates[2 * edge + 1];
  return (coordinates[2 * next] - ax) * (y - ay) - (coordinates[2 * next + 1] - ay) * (x - ax);
}

export function holds(coordinates: Float64Array, triangle: number, x: number, y: number): boolean {
  const at = 6 * triangle;
  const ax = coordinates[at];
  const ay = coordinates[at + 1];
  const bx = coordinates[at + 2];
  const by = coordinates[at + 3];
  const cx = coordinates[at + 4];
  const cy = coordinates[at + 5];
  // One branch in place of three, which could not be predicted.
  const first = +((bx - ax) * (y - ay) - (by - ay) * (x - ax) >= -ON_EDGE);
  const second = +((cx - bx) * (y - by) - (cy - by) * (x - bx) >= -ON_EDGE);
  return (first & second & +((ax - cx) * (y - cy) - (ay - cy) * (x - cx) >= -ON_EDGE)) === 1;
}

/** A triangulated region on the plan, which finds the triangle that holds a point. */
export class Mesh {
  readonly coordinates: Float64Array;
  readonly twins: Int32Array;
  readonly bounds: Box;
  private readonly cellSize: number;
  /** The bounds and the size of a cell once more, side by side in memory. */
  private readonly frame: number[];
  private readonly columns: number;
  /** The triangles of cell `i` are those from `cellStarts[i]` up to `cellStarts[i + 1]`. */
  private readonly cellStarts: Int32Array;
  private readonly cellTriangles: Int32Array;

  constructor(readonly region: Region) {
    ({ coordinates: this.coordinates, twins: this.twins } = triangulate(region));
    this.bounds = boundsOf(this.size > 0 ? region : [[{ x: 0, y: 0 }]]);
    const [width, height] = [this.bounds.maxX - this.bounds.minX, this.bounds.maxY - this.bounds.minY];
    this.cellSize = Math.max(Math.sqrt((width * height) / (4 * this.size + 1)), 0.25);
    this.frame = [this.bounds.minX, this.bounds.minY, this.bounds.maxX, this.bounds.maxY, this.cellSize];
    this.columns = this.column(this.bounds.maxX) + 1;
    const cells = Array.from({ length: this.columns * (this.row(this.bounds.maxY) + 1) }, (): number[] => []);
    for (let triangle = 0; triangle < this.size; triangle++) this.enterInCells(triangle, cells);
    this.cellStarts = new Int32Array(cells.length + 1);
    cells.forEach(({ length }, i) => (this.cellStarts[i + 1] = this.cellStarts[i] + length));
    this.cellTriangles = new Int32Array(this.cellStarts[cells.length]);
    cells.forEach((triangles, i) => this.cellTriangles.set(triangles, this.cellStarts[i]));
  }

  /** The number of triangles. */
  get size(): number {
    return this.twins.length / 3;
  }

  /** Where a half-edge starts. */
  startOf(edge: number): Point {
    return { x: this.coordinates[2 * edge], y: this.coordinates[2 * edge + 1] };
  }

  cornersOf(triangle: number): [Point, Point, Point] {
    return [this.startOf(3 * triangle), this.startOf(3 * triangle + 1), this.startOf(3 * triangle + 2)];
  }

  middleOf(triangle: number): Point {
    const [a, b, c] = this.cornersOf(triangle);
    return { x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3 };
  }

  areaOf(triangle: number): number {
    return side(...this.cornersOf(triangle)) / 2;
  }

  /** The triangle that holds a point, or -1. */
  triangleAt(x: number, y: number): number {
    const { frame } = this;
    if (!(x >= frame[0] && x <= frame[2] && y >= frame[1] && y <= frame[3])) return -1;
    const cell = Math.floor((y - frame[1]) / frame[4]) * this.columns + Math.floor((x - frame[0]) / frame[4]);
    for (let i = this.cellStarts[cell]; i < this.cellStarts[cell + 1]; i++) {
      if (holds(this.coordinates, this.cellTriangles[i], x, y)) return this.cellTriangles[i];
    }
    return -1;
  }

  private column(x: number): number {
    return Math.floor((x - this.bounds.minX) / this.cellSize);
  }

  private row(y: number): number {
    return Math.floor((y - this.bounds.minY) / this.cellSize);
  }

  /** Row by row, so that a long slanting triangle is not entered in every cell of its bounding box. */
  private enterInCells(triangle: number, cells: number[][]): void {
    const corners = this.cornersOf(triangle);
    const { minX, minY, maxX, maxY } = boundsOf([corners]);
    for (let row = this.row(minY); row <= this.row(maxY); row++) {
      const bottom = this.bounds.minY + row * this.cellSize - 1e-6;
      const top = bottom + this.cellSize + 2e-6;
      let left = Infinity;
      let right = -Infinity;
      for (let i = 0; i < 3; i++) {
        const a = corners[i];
        const b = corners[(i + 1) % 3];
        if (Math.max(a.y, b.y) < bottom || Math.min(a.y, b.y) > top) continue;
        const first = a.y === b.y ? a.x : a.x + (b.x - a.x) * clamp((bottom - a.y) / (b.y - a.y), 0, 1);
        const second = a.y === b.y ? b.x : a.x + (b.x - a.x) * clamp((top - a.y) / (b.y - a.y), 0, 1);
        left = Math.min(left, first, second);
        right = Math.max(right, first, second);
      }
      const last = this.column(Math.min(right + 1e-6, maxX));
      for (let column = this.column(Math.max(left - 1e-6, minX)); column <= last; column++)
        cells[row * this.columns + column].push(triangle);
    }
  }
}

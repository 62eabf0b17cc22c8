import { clamp } from '../numeric/portable-math.ts';
import { Outline } from './outline.ts';
import { along, boundsOf, directionTo, leftOf, side, type Box, type Point, type Region } from './region.ts';
import { nextEdge, triangulate } from './triangulation.ts';

/** A point, with the triangle that holds it. */
export interface Located extends Point {
  triangle: number;
}

/** Square metres. A point this close to an edge counts as on both sides of it. */
const TOLERANCE = 1e-9;

/** A triangulated region that answers where a point is, and what can be seen from it. */
export class Mesh {
  readonly region: Region;
  readonly outline: Outline;
  readonly coordinates: Float64Array;
  readonly twins: Int32Array;
  /** For each triangle, the connected part of the region that it belongs to. */
  readonly parts: Int32Array;
  /** Square metres of each part. */
  readonly partAreas: number[] = [];

  readonly bounds: Box;
  private readonly cellSize: number;
  private readonly columns: number;
  /** The triangles of cell `i` are those from `cellStarts[i]` up to `cellStarts[i + 1]`. */
  private readonly cellStarts: Int32Array;
  private readonly cellTriangles: Int32Array;

  constructor(region: Region) {
    ({ region: this.region, coordinates: this.coordinates, twins: this.twins } = triangulate(region));
    this.outline = new Outline(this.region);
    this.parts = new Int32Array(this.size).fill(-1);
    for (let triangle = 0; triangle < this.size; triangle++) if (this.parts[triangle] < 0) this.floodPart(triangle);

    this.bounds = boundsOf(this.size > 0 ? this.region : [[{ x: 0, y: 0 }]]);
    const [width, height] = [this.bounds.maxX - this.bounds.minX, this.bounds.maxY - this.bounds.minY];
    this.cellSize = Math.max(Math.sqrt((width * height) / (4 * this.size + 1)), 0.25);
    this.columns = this.column(this.bounds.maxX) + 1;
    const cells = Array.from({ length: this.columns * (this.row(this.bounds.maxY) + 1) }, (): number[] => []);
    for (let triangle = 0; triangle < this.size; triangle++) this.enterInCells(triangle, cells);
    this.cellTriangles = Int32Array.from(cells.flat());
    this.cellStarts = new Int32Array(cells.length + 1);
    cells.forEach(({ length }, i) => (this.cellStarts[i + 1] = this.cellStarts[i] + length));
  }

  /** The number of triangles. */
  get size(): number {
    return this.twins.length / 3;
  }

  cornersOf(triangle: number): Point[] {
    return [0, 2, 4].map((i) => ({ x: this.coordinates[6 * triangle + i], y: this.coordinates[6 * triangle + i + 1] }));
  }

  middleOf(triangle: number): Point {
    const [a, b, c] = this.cornersOf(triangle);
    return { x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3 };
  }

  areaOf(triangle: number): number {
    const [a, b, c] = this.cornersOf(triangle);
    return side(a, b, c) / 2;
  }

  /** The triangle that holds a point, or -1. */
  triangleAt(x: number, y: number): number {
    const { minX, minY, maxX, maxY } = this.bounds;
    if (!(x >= minX && x <= maxX && y >= minY && y <= maxY)) return -1;
    const cell = this.row(y) * this.columns + this.column(x);
    for (let i = this.cellStarts[cell]; i < this.cellStarts[cell + 1]; i++) {
      if (this.holds(this.cellTriangles[i], x, y)) return this.cellTriangles[i];
    }
    return -1;
  }

  /** The point itself if the mesh holds it, or else the nearest that it holds within so many metres. */
  locate({ x, y }: Point, within = 0): Located | undefined {
    const triangle = this.triangleAt(x, y);
    if (triangle >= 0) return { x, y, triangle };
    const nearest = within > 0 ? this.outline.nearest({ x, y }, within) : undefined;
    if (!nearest) return undefined;
    const { point, edge } = nearest;
    const inside = this.locate(along(point, leftOf(directionTo(edge[0], edge[1])), 0.001));
    if (inside) return inside;
    // The nearest point is a sharp corner, so step from it towards the middle of its triangle.
    const holder = this.triangleAt(point.x, point.y);
    if (holder < 0) return undefined;
    return this.locate(along(point, directionTo(point, this.middleOf(holder)), 0.0005));
  }

  /** Whether the straight line from a located point to another stays within the mesh. */
  sees(from: Located, to: Point): boolean {
    const { coordinates, twins } = this;
    const { x: fromX, y: fromY } = from;
    const { x: toX, y: toY } = to;
    const dx = toX - fromX;
    const dy = toY - fromY;
    let triangle = from.triangle;
    for (let steps = this.size; steps > 0; steps--) {
      // The line leaves by the edge that starts on its right and ends on its left.
      const at = 6 * triangle;
      const a = dx * (coordinates[at + 1] - fromY) - dy * (coordinates[at] - fromX) > 0;
      const b = dx * (coordinates[at + 3] - fromY) - dy * (coordinates[at + 2] - fromX) > 0;
      const c = dx * (coordinates[at + 5] - fromY) - dy * (coordinates[at + 4] - fromX) > 0;
      if (a === b && b === c) return this.holds(triangle, toX, toY);
      const exit = 3 * triangle + (!a && b ? 0 : !b && c ? 1 : 2);
      if (this.sideOf(exit, toX, toY) >= -TOLERANCE) return true;
      if (twins[exit] < 0) return false;
      triangle = (twins[exit] / 3) | 0;
    }
    return false;
  }

  private sideOf(edge: number, x: number, y: number): number {
    const { coordinates } = this;
    const next = nextEdge(edge);
    const ax = coordinates[2 * edge];
    const ay = coordinates[2 * edge + 1];
    return (coordinates[2 * next] - ax) * (y - ay) - (coordinates[2 * next + 1] - ay) * (x - ax);
  }

  private holds(triangle: number, x: number, y: number): boolean {
    return (
      this.sideOf(3 * triangle, x, y) >= -TOLERANCE &&
      this.sideOf(3 * triangle + 1, x, y) >= -TOLERANCE &&
      this.sideOf(3 * triangle + 2, x, y) >= -TOLERANCE
    );
  }

  private column(x: number): number {
    return Math.floor((x - this.bounds.minX) / this.cellSize);
  }

  private row(y: number): number {
    return Math.floor((y - this.bounds.minY) / this.cellSize);
  }

  private floodPart(start: number): void {
    const part = this.partAreas.push(0) - 1;
    const reached = new Set([start]);
    for (const triangle of reached) {
      this.parts[triangle] = part;
      this.partAreas[part] += this.areaOf(triangle);
      for (const twin of this.twins.subarray(3 * triangle, 3 * triangle + 3))
        if (twin >= 0) reached.add((twin / 3) | 0);
    }
  }

  /** Row by row, so that a long slanting triangle is not entered in every cell of its bounding box. */
  private enterInCells(triangle: number, cells: number[][]): void {
    const corners = this.cornersOf(triangle);
    const { minX, minY, maxX, maxY } = boundsOf([corners]);
    for (let row = this.row(minY); row <= this.row(maxY); row++) {
      const bottom = this.bounds.minY + row * this.cellSize - 1e-6;
      const top = bottom + this.cellSize + 2e-6;
      const xs = corners.flatMap((a, i) => {
        const b = corners[(i + 1) % 3];
        if (Math.max(a.y, b.y) < bottom || Math.min(a.y, b.y) > top) return [];
        if (a.y === b.y) return [a.x, b.x];
        return [bottom, top].map((y) => a.x + (b.x - a.x) * clamp((y - a.y) / (b.y - a.y), 0, 1));
      });
      const last = this.column(Math.min(Math.max(...xs) + 1e-6, maxX));
      for (let column = this.column(Math.max(Math.min(...xs) - 1e-6, minX)); column <= last; column++) {
        cells[row * this.columns + column].push(triangle);
      }
    }
  }
}

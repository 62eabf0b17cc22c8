// The triangles that give uneven ground its height.
import { boundsOf, boxAround, distanceToSegment, side, type Box, type Point } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import type { Heights, Spot } from './spot.ts';

export interface Face extends Heights {
  /** Anticlockwise. */
  corners: [Spot, Spot, Spot];
  box: Box;
  /** Metres of rise for a metre along x and along y. */
  slope: Point;
  /** The way up. Its length says how like stairs the face is to walk on, from 0 to 1. */
  uphill: Point;
}

/** Square metres. A point this close to an edge counts as on both sides of it. */
const TOLERANCE = 1e-9;

export function faceOf(corners: Face['corners'], uphillOf: (slope: Point) => Point): Face {
  const [a, b, c] = corners;
  const twice = side(a, b, c);
  const slope = {
    x: ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) / twice,
    y: ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) / twice,
  };
  const [low, high] = [Math.min(a.z, b.z, c.z), Math.max(a.z, b.z, c.z)];
  return { corners, box: boundsOf([corners]), low, high, slope, uphill: uphillOf(slope) };
}

export function heightOn({ corners, slope, low, high }: Face, x: number, y: number): number {
  const a = corners[0];
  return clamp(a.z + slope.x * (x - a.x) + slope.y * (y - a.y), low, high);
}

function holds({ corners }: Face, { x, y }: Point): boolean {
  for (let i = 0, a = corners[2]; i < 3; a = corners[i++])
    if ((corners[i].x - a.x) * (y - a.y) - (corners[i].y - a.y) * (x - a.x) < -TOLERANCE) return false;
  return true;
}

export function distanceToFace(face: Face, point: Point): number {
  const [a, b, c] = face.corners;
  if (holds(face, point)) return 0;
  return Math.min(distanceToSegment(a, b, point), distanceToSegment(b, c, point), distanceToSegment(c, a, point));
}

/** The share of a straight line that lies over a face. */
export function shareOn({ corners }: Face, from: Point, to: Point): number {
  let first = 0;
  let last = 1;
  for (let i = 0; i < 3; i++) {
    const { x, y } = corners[i];
    const dx = corners[(i + 1) % 3].x - x;
    const dy = corners[(i + 1) % 3].y - y;
    const before = dx * (from.y - y) - dy * (from.x - x);
    const after = dx * (to.y - y) - dy * (to.x - x);
    if (before < 0) first = Math.max(first, after < 0 ? 1 : before / (before - after));
    else if (after < 0) last = Math.min(last, before / (before - after));
  }
  return Math.max(last - first, 0);
}

/** The heights of the part of a face that lies in a box, or a little more. */
export function heightsIn(face: Face, box: Box): Heights {
  const xs = [box.minX, box.maxX].map((x) => clamp(x, face.box.minX, face.box.maxX));
  const ys = [box.minY, box.maxY].map((y) => clamp(y, face.box.minY, face.box.maxY));
  const heights = xs.flatMap((x) => ys.map((y) => heightOn(face, x, y)));
  return { low: Math.min(...heights), high: Math.max(...heights) };
}

/** Faces that do not lie over each other, in a grid over a box. Finding the one underfoot allocates nothing. */
export class Faces {
  private readonly across: number;
  private readonly cells: Face[][];

  constructor(
    readonly all: readonly Face[],
    private readonly box: Box,
  ) {
    this.across = clamp(Math.floor(Math.sqrt(all.length)), 1, 32);
    this.cells = Array.from({ length: this.across * this.across }, () => []);
    for (const face of all) for (const cell of this.cellsIn(face.box)) cell.push(face);
  }

  holding(point: Point): Face | undefined {
    const cell = this.cells[this.row(point.y) * this.across + this.column(point.x)];
    for (let i = 0; i < cell.length; i++) if (holds(cell[i], point)) return cell[i];
    return undefined;
  }

  nearest(point: Point, within: number): Face | undefined {
    let best = this.holding(point);
    if (best) return best;
    let least = within;
    for (const face of this.near(boxAround(point, within))) {
      const metres = distanceToFace(face, point);
      if (metres < least) [best, least] = [face, metres];
    }
    return best;
  }

  /** At least those that reach into a box. */
  near(box: Box): Set<Face> {
    return new Set(this.cellsIn(box).flat());
  }

  private column(x: number): number {
    const { minX, maxX } = this.box;
    return clamp(Math.floor(((x - minX) / (maxX - minX)) * this.across), 0, this.across - 1);
  }

  private row(y: number): number {
    const { minY, maxY } = this.box;
    return clamp(Math.floor(((y - minY) / (maxY - minY)) * this.across), 0, this.across - 1);
  }

  private cellsIn({ minX, minY, maxX, maxY }: Box): Face[][] {
    const cells = [];
    for (let row = this.row(minY); row <= this.row(maxY); row++)
      cells.push(...this.cells.slice(row * this.across + this.column(minX), row * this.across + this.column(maxX) + 1));
    return cells;
  }
}

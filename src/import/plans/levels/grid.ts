// The lines along which a level is examined, and the cuts that they make through its faces.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { boundsOf, boxAround, type Point } from '../../../engine/core/geometry/region.ts';
import { clamp } from '../../../engine/core/numeric/portable-math.ts';
import { firstAtLeast } from '../../../engine/core/numeric/sorted.ts';
import { planArea, type Face, type Vertex } from './triangles.ts';

export type Axis = 'x' | 'y';

/** East, north, west and south. A direction is an index into this. */
export const DIRECTIONS: readonly Point[] = [{ x: 1, y: 0 }, { x: 0, y: 1 }, { x: -1, y: 0 }, { x: 0, y: -1 }]; // prettier-ignore

/** Where a vertical plane meets a face: from one place along the line to a later one, with the heights there. */
export interface Cut {
  from: number;
  to: number;
  zFrom: number;
  zTo: number;
  face: Face;
}

/** Metres between lines, near corners and far from any, unless the level is too large for that. */
const [FINEST, PLAIN] = [0.1, 0.3];
/** Of the crossings of lines, and of those with a face under them, counted once for each face. */
const [MOST_COLUMNS, MOST_HITS] = [1_200_000, 8_000_000];
/** Metres: the stretches of an axis over which detail is counted. */
const STRETCH = 2;
/** In a large level, lines lie so many times closer near walls than near the corners of floors. */
const WALLS = 4;
/** Lines keep off the round coordinates at which walls are put. */
const OFFSETS = { x: 0.053, y: 0.039 };

/** For each stretch of an axis: 0 if no corner lies in or beside it, 1 for those of floors, and more for those of walls. */
function detailAlong(faces: readonly Face[], axis: Axis, start: number, end: number): Uint8Array {
  const detail = new Uint8Array(Math.floor((end - start) / STRETCH) + 3);
  for (const { corners, upwardness } of faces) {
    for (const corner of corners) {
      const stretch = Math.floor((corner[axis] - start) / STRETCH);
      for (let i = Math.max(stretch - 1, 0); i <= stretch + 1; i++)
        detail[i] = Math.max(detail[i], Math.abs(upwardness) > 0.2 ? 1 : WALLS);
    }
  }
  return detail;
}

/** The coordinates of the lines across each axis. In a large level they lie closest where there is most detail. */
function ticksFor(faces: readonly Face[]): Record<Axis, number[]> {
  const box = faces.length > 0 ? boundsOf(faces.map(({ corners }) => corners)) : boxAround({ x: 0, y: 0 }, 0);
  const covered = faces.reduce((total, { corners }) => total + planArea(corners), 0);
  const layers = covered / ((box.maxX - box.minX) * (box.maxY - box.minY) || 1);
  const most = Math.min(MOST_COLUMNS, MOST_HITS / layers);
  const [alongX, alongY] = (['x', 'y'] as const).map((axis) => {
    const [low, end] = axis === 'x' ? [box.minX, box.maxX] : [box.minY, box.maxY];
    const start = Math.floor(low / FINEST) * FINEST - OFFSETS[axis];
    const detail = detailAlong(faces, axis, start, end);
    return (coarseness: number): number[] => {
      const ticks = [Math.round(start * 1000) / 1000];
      for (let at = ticks[0]; at <= end; ticks.push(at)) {
        const fineness = detail[Math.max(Math.floor((at - start) / STRETCH), 0)];
        const wanted = fineness > 0 ? coarseness / fineness : Math.max(2 * coarseness, PLAIN);
        at = Math.round((at + clamp(wanted, FINEST, Math.max((end - start) / 20, FINEST))) * 1000) / 1000;
      }
      return ticks;
    };
  });
  for (let coarseness = FINEST; ; coarseness *= 1.08) {
    const [x, y] = [alongX(coarseness), alongY(coarseness)];
    if (x.length * y.length <= Math.max(most, 1000)) return { x, y };
  }
}

/** A column is a crossing of two lines. Columns are numbered row by row, and the outermost ones are clear of every face. */
export class Grid {
  readonly ticks: Record<Axis, number[]>;
  readonly width: number;
  readonly size: number;
  /** What each direction adds to a column's number. */
  readonly strides: readonly number[];
  private readonly faces: BoxIndex<Face>;

  constructor(faces: readonly Face[]) {
    this.ticks = ticksFor(faces);
    this.width = this.ticks.x.length;
    this.size = this.width * this.ticks.y.length;
    this.strides = [1, this.width, -1, -this.width];
    this.faces = new BoxIndex(faces, ({ corners }) => boundsOf([corners]));
  }

  x(column: number): number {
    return this.ticks.x[column % this.width];
  }

  y(column: number): number {
    return this.ticks.y[Math.floor(column / this.width)];
  }

  pointOf(column: number): Point {
    return { x: this.x(column), y: this.y(column) };
  }

  /** Metres to the next column. */
  spacing(column: number, direction: number): number {
    const next = column + this.strides[direction];
    return Math.abs(direction % 2 ? this.y(next) - this.y(column) : this.x(next) - this.x(column));
  }

  /** The square metres that a column stands for. */
  areaOf(column: number): number {
    return this.spacing(column, 0) * this.spacing(column, 1);
  }

  /** The columns within a square round a point, and always those next to it. */
  around(point: Point, reach: number): number[] {
    const [[west, east], [south, north]] = (['x', 'y'] as const).map((axis) => [
      Math.max(firstAtLeast(this.ticks[axis], point[axis] - reach) - 1, 0),
      Math.min(firstAtLeast(this.ticks[axis], point[axis] + reach), this.ticks[axis].length - 1),
    ]);
    const columns: number[] = [];
    for (let row = south; row <= north; row++) for (let i = west; i <= east; i++) columns.push(row * this.width + i);
    return columns;
  }

  /** Visits each stretch between two columns, line by line. `column` is the first of the two. */
  eachStretch(axis: Axis, visit: (column: number, cuts: readonly Cut[], start: number, end: number) => void): void {
    const [across, ticks] = [axis === 'x' ? 'y' : 'x', this.ticks[axis]] as const;
    const stretches = ticks.map((): Cut[] => []);
    this.ticks[across].forEach((at, line) => {
      const [low, high] = [ticks[0], ticks.at(-1)!];
      const box = axis === 'x' ? { minX: low, maxX: high, minY: at, maxY: at } : { minX: at, maxX: at, minY: low, maxY: high }; // prettier-ignore
      for (const face of this.faces.touching(box)) {
        const cut = cutThrough(face, axis, across, at);
        if (!cut) continue;
        for (let i = Math.max(firstAtLeast(ticks, cut.from) - 1, 0); ticks[i] <= cut.to; i++) stretches[i].push(cut);
      }
      for (let i = 0; i < ticks.length - 1; i++) {
        visit(axis === 'x' ? line * this.width + i : i * this.width + line, stretches[i], ticks[i], ticks[i + 1]);
        if (stretches[i].length > 0) stretches[i] = [];
      }
    });
  }
}

function cutThrough(face: Face, axis: Axis, across: Axis, at: number): Cut | undefined {
  let cut: Cut | undefined;
  for (let i = 0; i < 3; i++) {
    let a: Vertex = face.corners[i];
    let b: Vertex = face.corners[(i + 1) % 3];
    if (a[across] > at === b[across] > at) continue;
    // Two faces that share an edge must agree on the place to the last bit.
    if (a[across] > at) [a, b] = [b, a];
    const share = (at - a[across]) / (b[across] - a[across]);
    const place = a[axis] + share * (b[axis] - a[axis]);
    const z = a.z + share * (b.z - a.z);
    if (!cut) cut = { from: place, to: place, zFrom: z, zTo: z, face };
    else if (place < cut.from) Object.assign(cut, { from: place, zFrom: z });
    else Object.assign(cut, { to: place, zTo: z });
  }
  return cut;
}

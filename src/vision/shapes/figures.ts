// The regular shapes, each about its own centre of area, with y down: how far points lie from one, and its outline.
import { areaOf, type Point } from '../../engine/core/geometry/region.ts';
import { cos, hypot, sin } from '../../engine/core/numeric/portable-math.ts';
import type { ShapeType } from '../look-schema.ts';

/** Up to three lengths. The first is half of the width or, in a regular polygon, the radius. */
export type Sizes = ArrayLike<number>;

export interface Figure {
  type: ShapeType;
  /** How many of its sizes are free. */
  freedom: number;
  /** How many turns bring it onto itself, and the direction in which it reaches farthest. */
  symmetry: number;
  peak: number;
  /** How much worse it may fit than a circle and be as likely, as the logarithm of a ratio. */
  rarity: number;
  /** Clockwise on the screen. */
  outline(sizes: Sizes): Point[];
  /** Of the first so many points, moved by `du` and `dv`. Those inside are negative. */
  distances(
    us: Float64Array,
    vs: Float64Array,
    count: number,
    du: number,
    dv: number,
    sizes: Sizes,
    out: Float64Array,
  ): void;
}

/** A figure in a picture. Its rotation is in radians, clockwise on the screen. */
export interface Pose extends Point {
  figure: Figure;
  rotation: number;
  sizes: number[];
}

const UP = -Math.PI / 2;
const ROUND = 48;

const ring = (count: number, from: number): Point[] =>
  Array.from({ length: count }, (_, i) => from + (2 * Math.PI * i) / count).map((angle) => ({
    x: cos(angle),
    y: sin(angle),
  }));

const scaled = (points: readonly Point[], across: number, down: number): Point[] =>
  points.map(({ x, y }) => ({ x: x * across, y: y * down }));

type Form = Pick<Figure, 'outline' | 'distances'>;

const convex = (outline: Figure['outline']): Form => ({
  outline,
  distances(us, vs, count, du, dv, sizes, out) {
    const corners = outline(sizes);
    for (let k = 0; k < corners.length; k++) {
      const a = corners[k];
      const b = corners[(k + 1) % corners.length];
      const length = hypot(b.x - a.x, b.y - a.y);
      const nx = (b.y - a.y) / length;
      const ny = (a.x - b.x) / length;
      const offset = nx * (a.x - du) + ny * (a.y - dv);
      for (let i = 0; i < count; i++) {
        const beyond = nx * us[i] + ny * vs[i] - offset;
        if (k === 0 || beyond > out[i]) out[i] = beyond;
      }
    }
  },
});

function regular(count: number): Form {
  const unit = ring(count, UP);
  return convex((sizes) => scaled(unit, sizes[0], sizes[0]));
}

const CIRCLE = ring(ROUND, 0);
const SQUARE = scaled(ring(4, Math.PI / 4), Math.SQRT2, Math.SQRT2);

/** In these three, `second` is the index of the size that gives the height or the arms' width. */
const oval = (second: number): Form => ({
  outline: (sizes) => scaled(CIRCLE, sizes[0], sizes[second]),
  distances(us, vs, count, du, dv, sizes, out) {
    const [across, down] = [1 / sizes[0], 1 / sizes[second]];
    for (let i = 0; i < count; i++) {
      const u = (us[i] + du) * across;
      const v = (vs[i] + dv) * down;
      const level = Math.sqrt(u * u + v * v);
      out[i] = (level * (level - 1)) / (Math.sqrt(u * u * across * across + v * v * down * down) + 1e-12);
    }
  },
});

const box = (second: number): Form => ({
  outline: (sizes) => scaled(SQUARE, sizes[0], sizes[second]),
  distances(us, vs, count, du, dv, sizes, out) {
    const [across, down] = [sizes[0], sizes[second]];
    for (let i = 0; i < count; i++) out[i] = Math.max(Math.abs(us[i] + du) - across, Math.abs(vs[i] + dv) - down);
  },
});

const cross = (armOf: (sizes: Sizes) => number): Form => ({
  outline(sizes) {
    const [a, b] = [sizes[0], armOf(sizes)];
    const arm = [{ x: a, y: -b }, { x: a, y: b }, { x: b, y: b }]; // prettier-ignore
    const turn = (points: Point[]): Point[] => points.map(({ x, y }) => ({ x: -y, y: x }));
    return [...arm, ...turn(arm), ...turn(turn(arm)), ...turn(turn(turn(arm)))];
  },
  distances(us, vs, count, du, dv, sizes, out) {
    const [reach, arm] = [sizes[0], armOf(sizes)];
    for (let i = 0; i < count; i++) {
      const u = Math.abs(us[i] + du);
      const v = Math.abs(vs[i] + dv);
      out[i] = Math.max(Math.max(u, v) - reach, Math.min(u, v) - arm);
    }
  },
});

/** From a semicircle's centre of area down to its straight side, in radii. */
const BASE = 4 / (3 * Math.PI);
const DOME = [...CIRCLE.slice(ROUND / 2), CIRCLE[0]].map(({ x, y }) => ({ x, y: y + BASE }));

const dome: Form = {
  outline: (sizes) => scaled(DOME, sizes[0], sizes[0]),
  distances(us, vs, count, du, dv, sizes, out) {
    const radius = sizes[0];
    for (let i = 0; i < count; i++) {
      const u = us[i] + du;
      const v = vs[i] + dv - BASE * radius;
      out[i] = Math.max(Math.sqrt(u * u + v * v) - radius, v);
    }
  },
};

/** Half of the base, the height, and how far the tip is to the right of the middle of the base. */
const scalene = convex((sizes) => [
  { x: (2 * sizes[2]) / 3, y: (-2 * sizes[1]) / 3 },
  { x: sizes[0] - sizes[2] / 3, y: sizes[1] / 3 },
  { x: -sizes[0] - sizes[2] / 3, y: sizes[1] / 3 },
]);

export const FIGURES = {
  circle: { type: 'circle', freedom: 1, symmetry: 0, peak: 0, rarity: 0, ...oval(0) },
  square: { type: 'square', freedom: 1, symmetry: 4, peak: Math.PI / 4, rarity: 0.1, ...box(0) },
  triangle: { type: 'triangle', freedom: 1, symmetry: 3, peak: UP, rarity: 0.1, ...regular(3) },
  pentagon: { type: 'pentagon', freedom: 1, symmetry: 5, peak: UP, rarity: 0.1, ...regular(5) },
  hexagon: { type: 'hexagon', freedom: 1, symmetry: 6, peak: UP, rarity: 0.35, ...regular(6) },
  cross: { type: 'cross', freedom: 1, symmetry: 4, peak: 0, rarity: 0.15, ...cross((sizes) => sizes[0] / 3) },
  semicircle: { type: 'semicircle', freedom: 1, symmetry: 1, peak: 0, rarity: 0.25, ...dome },
  rectangle: { type: 'rectangle', freedom: 2, symmetry: 2, peak: 0, rarity: 0.35, ...box(1) },
  ellipse: { type: 'ellipse', freedom: 2, symmetry: 2, peak: 0, rarity: 0.35, ...oval(1) },
  anyCross: { type: 'cross', freedom: 2, symmetry: 4, peak: 0, rarity: 0.7, ...cross((sizes) => sizes[1]) },
  anyTriangle: { type: 'triangle', freedom: 3, symmetry: 1, peak: 0, rarity: 0.7, ...scalene },
} satisfies Record<string, Figure>;

export const areaOfPose = ({ figure, sizes }: Pose): number => areaOf([figure.outline(sizes)]);

export function outlineOfPose({ figure, sizes, rotation, x, y }: Pose): Point[] {
  const [c, s] = [cos(rotation), sin(rotation)];
  return figure.outline(sizes).map((point) => ({ x: x + c * point.x - s * point.y, y: y + s * point.x + c * point.y }));
}

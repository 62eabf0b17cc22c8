// First guesses at the figure behind a boundary, for fitting to improve on.
import { distance, side, type Point } from '../../engine/core/geometry/region.ts';
import { atan2, cos, sin } from '../../engine/core/numeric/portable-math.ts';
import { areaOfPose, FIGURES, type Figure, type Pose } from './figures.ts';
import { OWN, type Evidence } from './fitting.ts';
import { bendsOf } from '../../engine/core/geometry/simplify.ts';

/** Of an area: its centre, the direction of its length, and its width over its length. */
export interface Moments extends Point {
  area: number;
  axis: number;
  slimness: number;
}

export function momentsOf(rings: readonly (readonly Point[])[]): Moments {
  const [origin] = rings[0];
  let [area, x, y, xx, yy, xy] = [0, 0, 0, 0, 0, 0];
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i++) {
      const next = ring[(i + 1) % ring.length];
      const ax = ring[i].x - origin.x;
      const ay = ring[i].y - origin.y;
      const bx = next.x - origin.x;
      const by = next.y - origin.y;
      const part = (ax * by - bx * ay) / 2;
      area += part;
      x += (part * (ax + bx)) / 3;
      y += (part * (ay + by)) / 3;
      xx += (part * (ax * ax + ax * bx + bx * bx)) / 6;
      yy += (part * (ay * ay + ay * by + by * by)) / 6;
      xy += (part * (2 * ax * ay + ax * by + bx * ay + 2 * bx * by)) / 12;
    }
  }
  [x, y] = [x / area, y / area];
  [xx, yy, xy] = [xx / area - x * x, yy / area - y * y, xy / area - x * y];
  const spread = Math.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy);
  const slimness = Math.sqrt(Math.max((xx + yy - spread) / (xx + yy + spread), 1e-4));
  return { x: origin.x + x, y: origin.y + y, area, axis: atan2(2 * xy, xx - yy) / 2, slimness };
}

function poseOf(figure: Figure, { x, y }: Point, rotation: number, area: number, slimness: number): Pose {
  const second = figure.type === 'cross' ? 1 / 3 : slimness;
  const size = Math.sqrt(area / areaOfPose({ x, y, figure, rotation, sizes: [1, second, 0] }));
  return { x, y, figure, rotation, sizes: [size, size * second, 0] };
}

/** The direction in which points reach farthest from a centre, if they do so in `symmetry` directions. */
function peakOf(points: readonly Point[], centre: Point, symmetry: number): number {
  let [re, im] = [0, 0];
  for (const { x, y } of points) {
    let u = 1;
    let v = 0;
    for (let k = 0; k < symmetry; k++) {
      const next = u * (x - centre.x) - v * (y - centre.y);
      v = u * (y - centre.y) + v * (x - centre.x);
      u = next;
    }
    re += u;
    im += v;
  }
  return atan2(im, re) / symmetry;
}

const farthest = (points: readonly Point[], measure: (point: Point) => number): Point =>
  points.reduce((best, point) => (measure(point) > measure(best) ? point : best));

/** Through three of the outermost points. */
function triangleRound(points: readonly Point[], centre: Point): Pose {
  const first = farthest(points, (point) => distance(point, centre));
  const second = farthest(points, (point) => distance(point, first));
  const tip = farthest(points, (point) => Math.abs(side(first, second, point)));
  const [left, right] = side(first, second, tip) < 0 ? [first, second] : [second, first];
  const base = distance(left, right);
  const along = ((tip.x - left.x) * (right.x - left.x) + (tip.y - left.y) * (right.y - left.y)) / base;
  return {
    x: (left.x + right.x + tip.x) / 3,
    y: (left.y + right.y + tip.y) / 3,
    figure: FIGURES.anyTriangle,
    rotation: atan2(right.y - left.y, right.x - left.x),
    sizes: [base / 2, Math.max(-side(left, right, tip) / base, 1), along - base / 2],
  };
}

/** For a boundary that shows all of its shape. */
export function wholeGuesses({ points }: Evidence, moments: Moments): Pose[] {
  const { area, axis, slimness } = moments;
  return Object.values(FIGURES).flatMap((figure: Figure) => {
    const { symmetry, peak } = figure;
    if (figure === FIGURES.anyTriangle) return triangleRound(points, moments);
    if (symmetry !== 1 && symmetry !== 2 && slimness < 0.6) return [];
    const rotations =
      symmetry > 2 ? [peakOf(points, moments, symmetry) - peak] : symmetry === 1 ? [axis, axis + Math.PI] : [axis];
    return rotations.map((rotation) => poseOf(figure, moments, rotation, area, slimness));
  });
}

/** The directions of the longest straight stretches of a shape's own boundary. */
function sidesOf({ points, roles, slack }: Evidence): number[] {
  const corners = bendsOf([...points, points[0]], 1.5 * slack);
  return corners
    .slice(1)
    .map((to, k) => {
      const [from, a, b] = [corners[k], points[corners[k]], points[to % points.length]];
      const ownShare = roles.slice(from, to).filter((role) => role === OWN).length / (to - from);
      return { direction: atan2(b.y - a.y, b.x - a.x), weight: distance(a, b) * (ownShare + 0.05) };
    })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 3)
    .map(({ direction }) => direction);
}

/** For a boundary that is cut: larger figures, shifted towards the cut, with a side along one that shows. */
export function hiddenGuesses(evidence: Evidence, moments: Moments): Pose[] {
  const { area, axis, slimness } = moments;
  const cut = evidence.points.filter((_, i) => evidence.roles[i] !== OWN);
  const towards = atan2(
    cut.reduce((sum, { y }) => sum + y - moments.y, 0),
    cut.reduce((sum, { x }) => sum + x - moments.x, 0),
  );
  const at = (shift: number, aside = 0): Point => ({
    x: moments.x + shift * Math.sqrt(area) * cos(towards + aside),
    y: moments.y + shift * Math.sqrt(area) * sin(towards + aside),
  });
  const sides = sidesOf(evidence);
  const guesses = (figure: Figure, rotations: number[], asides = [0], slim = 0.45): Pose[] =>
    rotations.flatMap((rotation) => [
      poseOf(figure, at(0.1), rotation, 1.25 * area, slim),
      ...asides.map((aside) => poseOf(figure, at(0.4, aside), rotation, 2 * area, slim)),
    ]);
  // Along the bottom of an upright figure, a boundary runs to the left.
  const bases = sides.map((direction) => direction + Math.PI);
  const [first, second = first] = bases;
  const QUARTER = Math.PI / 2;
  return [
    ...guesses(FIGURES.circle, [0]),
    ...[FIGURES.circle, FIGURES.square, FIGURES.cross].map((figure) => poseOf(figure, at(0.9), first, 4.5 * area, 1)),
    ...[FIGURES.square, FIGURES.triangle, FIGURES.pentagon].flatMap((figure) => guesses(figure, [first, second])),
    ...guesses(FIGURES.hexagon, [first + QUARTER]),
    ...guesses(FIGURES.cross, [first, second], [-0.8, 0, 0.8]),
    ...guesses(FIGURES.anyCross, [first]),
    ...guesses(FIGURES.semicircle, [...bases, towards, towards - QUARTER, towards + Math.PI]),
    ...guesses(FIGURES.rectangle, [first, first + QUARTER], [0], Math.min(slimness, 0.45)),
    ...guesses(FIGURES.ellipse, [axis, towards, axis + QUARTER / 2, axis - QUARTER / 2], [0], Math.min(slimness, 0.45)),
  ];
}

// Ground to test on, and geometry of the tests' own to judge paths by.
import { times } from '../engine/scenes.js';

export const RADIUS = 0.15;

export const planLength = (path) =>
  path.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - path[i][0], y - path[i][1]), 0);

/** Points along a path, no more than 5 cm apart. */
export const pointsOn = (path) =>
  path.slice(1).flatMap((to, i) => {
    const count = Math.ceil(planLength([path[i], to]) / 0.05) + 1;
    return times(count, (k) => to.map((value, axis) => path[i][axis] + ((value - path[i][axis]) * k) / count));
  });

/** The corners of a turned rectangle, anticlockwise, with a margin all round. */
export function cornersOf({ x, y, width, depth, turn }, margin = 0) {
  const [c, s] = [Math.cos(turn), Math.sin(turn)];
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => {
    // prettier-ignore
    const [along, across] = [u * (width / 2 + margin), v * (depth / 2 + margin)];
    return [x + c * along - s * across, y + s * along + c * across];
  });
}

/** Whether the line between two points goes into a convex polygon. */
export function cuts(corners, [ax, ay], [bx, by] = [ax, ay]) {
  let [from, to] = [0, 1];
  corners.forEach(([px, py], i) => {
    const [qx, qy] = corners[(i + 1) % corners.length];
    const [a, b] = [(qx - px) * (ay - py) - (qy - py) * (ax - px), (qx - px) * (by - py) - (qy - py) * (bx - px)];
    if (a <= 0 && b <= 0) to = -1;
    else if (a <= 0) from = Math.max(from, a / (a - b));
    else if (b <= 0) to = Math.min(to, a / (a - b));
  });
  return from < to;
}

/** Metres of the shortest way among rectangles in a square, keeping a margin from both, by trying every pair of corners. */
export function bruteForce(boxes, side, margin, start, end) {
  const solids = boxes.map((box) => cornersOf(box, margin - 1e-6));
  const isInside = (point) => point.every((value) => value >= margin && value <= side - margin);
  const points = [start, end, ...boxes.flatMap((box) => cornersOf(box, margin)).filter(isInside)];
  const open = new Map(points.map((point) => [point, point === start ? 0 : Infinity]));
  for (;;) {
    const [point, metres] = [...open].reduce((a, b) => (b[1] < a[1] ? b : a));
    if (point === end || metres === Infinity) return metres;
    open.delete(point);
    for (const [other, known] of open) {
      const offered = metres + planLength([point, other]);
      if (offered < known && !solids.some((solid) => cuts(solid, point, other))) open.set(other, offered);
    }
  }
}

/** A navmesh of quadrilaterals, which are joined where their corners are the same. */
export function navmeshOf(quads) {
  const numbers = new Map();
  const numberOf = (corner) => {
    const key = corner.map((value) => Math.round(1000 * value) / 1000 + 0).join();
    return numbers.get(key) ?? numbers.set(key, numbers.size).get(key);
  };
  const polygons = quads.map((quad) => quad.map(numberOf));
  return { vertices: [...numbers.keys()].map((key) => key.split(',').map(Number)), polygons };
}

/** `at` gives the corner in each column and row, and `has` says which cells are ground. */
export const sheet = (columns, rows, at, has = () => true) =>
  times(columns * rows, (cell) => [cell % columns, Math.floor(cell / columns)])
    .filter((cell) => has(...cell))
    .map(([i, k]) => [at(i, k), at(i + 1, k), at(i + 1, k + 1), at(i, k + 1)]);

/** A field 40 m square. A bridge 4 m wide and 3 m high crosses it from x = 4 to 36, with a ramp at each end. */
export function bridged() {
  const isUnderRamp = (i, k) => k === 5 && [1, 2, 7, 8].includes(i);
  const heights = [0, 1.5, 3, 3, 3, 3, 3, 1.5, 0];
  return navmeshOf([
    ...sheet(10, 10, (i, k) => [4 * i, 4 * k, 0], (i, k) => !isUnderRamp(i, k)), // prettier-ignore
    ...sheet(8, 1, (i, k) => [4 + 4 * i, 20 + 4 * k, heights[i]]),
  ]);
}

/** A ramp 3 m wide that winds up round the origin, 3 m in a turn, from (5.5, 0). */
export const spiral = (turns) =>
  navmeshOf(
    sheet(1, 24 * turns, (i, k) => {
      const [radius, angle] = [4 + 3 * i, (Math.PI * k) / 12];
      return [radius * Math.cos(angle), radius * Math.sin(angle), k / 8];
    }),
  );

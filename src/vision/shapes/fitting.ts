// Moves, turns and sizes a figure until it lies along a boundary, by damped least squares.
import type { Point } from '../../engine/core/geometry/region.ts';
import { cos, sin } from '../../engine/core/numeric/portable-math.ts';
import type { Pose } from './figures.ts';

/** A point of a boundary is the shape's own, or one where something in front cuts it off, or may be either. */
export const OWN = 0;
export const EITHER = 1;
export const CUT = 2;

export interface Evidence {
  points: readonly Point[];
  roles: readonly number[];
  /** Pixels by which a point may miss a figure that it belongs to. */
  slack: number;
}

export const MOST_POINTS = 56;

const NUDGE = 0.01;
const DAMPING = 0.02;
/** Pixels. */
const SETTLED = 0.03;
const SMALLEST = 0.8;

const column = (): Float64Array => new Float64Array(MOST_POINTS);
const [us, vs, misses, weights, weighted] = Array.from({ length: 5 }, column);
/** How each miss changes with the two shifts, the turn and the three sizes. */
const slopes = Array.from({ length: 6 }, column);
/** Six rows of seven. */
const equations = new Float64Array(42);

/** How far each point lies outside a figure. The array is valid until the next call here. */
export function missesOf({ figure, x, y, rotation, sizes }: Pose, points: readonly Point[]): Float64Array {
  const [c, s] = [cos(rotation), sin(rotation)];
  for (let i = 0; i < points.length; i++) {
    us[i] = c * (points[i].x - x) + s * (points[i].y - y);
    vs[i] = c * (points[i].y - y) - s * (points[i].x - x);
  }
  figure.distances(us, vs, points.length, 0, 0, sizes, misses);
  return misses;
}

/** Leaves the solution in the last column. */
function solve(unknowns: number): void {
  for (let pivot = 0; pivot < unknowns; pivot++) {
    const scale = 1 / equations[7 * pivot + pivot];
    for (let k = 0; k < 7; k++) equations[7 * pivot + k] *= scale;
    for (let row = 0; row < unknowns; row++) {
      const factor = row === pivot ? 0 : equations[7 * row + pivot];
      for (let k = 0; k < 7; k++) equations[7 * row + k] -= factor * equations[7 * pivot + k];
    }
  }
}

/** Weighs the points, far ones less, and returns the mean miss of those that have to be met. */
function weigh({ roles, slack }: Evidence, reach: number): number {
  let [total, count] = [0, 0];
  for (let i = 0; i < roles.length; i++) {
    const miss = misses[i];
    const binds = roles[i] === OWN || miss > 0;
    if (binds) weights[i] = 1 / (1 + (miss * miss) / (reach * reach));
    else weights[i] = roles[i] === CUT ? 0 : Math.max(1 - (miss * miss) / (6 * slack * slack), 0);
    total += binds ? Math.abs(miss) : 0;
    count += binds ? 1 : 0;
  }
  return total / (count || 1);
}

export function meanMiss(pose: Pose, evidence: Evidence, reach = Infinity): number {
  missesOf(pose, evidence.points);
  return weigh(evidence, reach);
}

/** One step of Gauss and Newton's method. Returns how far it moved, in pixels. */
function improve(pose: Pose, count: number, freedom: number): number {
  const { figure, sizes } = pose;
  const radius = sizes[0];
  const unknowns = 3 + freedom;
  figure.distances(us, vs, count, NUDGE, 0, sizes, slopes[0]);
  figure.distances(us, vs, count, 0, NUDGE, sizes, slopes[1]);
  for (let k = 0; k < freedom; k++) {
    sizes[k] += NUDGE;
    figure.distances(us, vs, count, 0, 0, sizes, slopes[3 + k]);
    sizes[k] -= NUDGE;
  }
  for (let k = 0; k < unknowns; k++) {
    const slope = slopes[k];
    if (k === 2)
      for (let i = 0; i < count; i++) slope[i] = (slopes[0][i] * vs[i] - slopes[1][i] * us[i]) * (1 / radius);
    else for (let i = 0; i < count; i++) slope[i] = (slope[i] - misses[i]) * (1 / NUDGE);
  }
  for (let row = 0; row < unknowns; row++) {
    for (let i = 0, slope = slopes[row]; i < count; i++) weighted[i] = weights[i] * slope[i];
    for (let k = row; k <= unknowns; k++) {
      const other = k < unknowns ? slopes[k] : misses;
      let sum = 0;
      for (let i = 0; i < count; i++) sum += weighted[i] * other[i];
      if (k === unknowns) equations[7 * row + 6] = -sum;
      else equations[7 * row + k] = equations[7 * k + row] = sum + (k === row ? DAMPING : 0);
    }
  }
  solve(unknowns);
  let longest = 0;
  for (let row = 0; row < unknowns; row++) longest = Math.max(longest, Math.abs(equations[7 * row + 6]));
  const share = Math.min(1, (0.35 * radius) / longest);
  const [c, s] = [cos(pose.rotation), sin(pose.rotation)];
  pose.x -= share * (c * equations[6] - s * equations[13]);
  pose.y -= share * (s * equations[6] + c * equations[13]);
  pose.rotation += (share * equations[20]) / radius;
  for (let k = 0; k < freedom; k++)
    sizes[k] = Math.max(sizes[k] + share * equations[27 + 7 * k], k < 2 ? SMALLEST : -1e9);
  return longest;
}

/** Improves a pose in place, and returns whether it has come anywhere near. With no `freedom` its sizes are kept. */
export function fit(pose: Pose, evidence: Evidence, freedom = pose.figure.freedom): boolean {
  const { points, slack } = evidence;
  let miss = Infinity;
  for (let round = 0; round < 14; round++) {
    const before = miss;
    miss = meanMiss(pose, evidence, Math.max(3 * slack, 2 * before));
    if (miss > 1.5 * slack && miss > (round > 2 ? 0.8 : 0.95) * before && round > 1) return false;
    if (improve(pose, points.length, freedom) < SETTLED) break;
  }
  return miss < 1.5 * slack;
}

// Fills a sheet's outline with few convex polygons that follow the ground.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { boundsOf, boxAround, distance, side } from '../../../engine/core/geometry/region.ts';
import { triangulate } from '../../../engine/core/geometry/triangulation.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { firstAtLeast } from '../../../engine/core/numeric/sorted.ts';
import { best } from '../shapes.ts';
import type { Heights } from './heights.ts';
import type { Links } from './links.ts';
import { NONE, type Spots } from './spots.ts';
import { onGrid } from './tracing.ts';
import { gradientOf, type Triangle, type Vertex } from './triangles.ts';

/** Metres by which a triangle may miss the ground, and a polygon's corner its plane. */
const [MISS, WARP] = [0.09, 0.005];
const [MOST_ROUNDS, MOST_SIDES] = [30, 12];

/** Corners by their number in the sheet. */
type Polygon = number[];

/** The height of a triangle's plane over any point. */
function planeOf(triangle: Triangle): (x: number, y: number) => number {
  const [[from], rise] = [triangle, gradientOf(triangle)];
  return (x, y) => from.z + (x - from.x) * rise.x + (y - from.y) * rise.y;
}

const placeOf = (x: number, y: number): number => Math.round(1000 * x) * 1e8 + Math.round(1000 * y);

/** A ring of one point is a corner inside the outline. */
function trianglesIn(rings: Vertex[][], corners: Vertex[]): Polygon[] {
  const { coordinates } = triangulate(rings);
  const numbers = new Map(corners.map(({ x, y }, i) => [placeOf(x, y), i]));
  let index: BoxIndex<number> | undefined;
  const cornerAt = (i: number): number => {
    const [x, y] = [coordinates[2 * i], coordinates[2 * i + 1]];
    // A repair moves corners by a few millimetres, and they must stay those that other sheets share.
    return (
      numbers.get(placeOf(x, y)) ??
      (index ??= new BoxIndex([...corners.keys()], (k) => boxAround(corners[k], 0))).nearest({ x, y }, 1)[0]
    );
  };
  return Array.from({ length: coordinates.length / 6 }, (_, t) => [
    cornerAt(3 * t),
    cornerAt(3 * t + 1),
    cornerAt(3 * t + 2),
  ]).filter(([a, b, c]) => side(corners[a], corners[b], corners[c]) > 1e-7);
}

/** The spot that a triangle misses by most, if it misses any. */
function worstIn(
  triangle: Triangle,
  counts: (spot: number) => boolean,
  { grid, first, next }: Spots,
  { even }: Heights,
): { spot: number; miss: number } {
  const [{ minY, maxY }, plane] = [boundsOf([triangle]), planeOf(triangle)];
  const worst = { spot: NONE, miss: MISS };
  for (let row = firstAtLeast(grid.ticks.y, minY); grid.ticks.y[row] < maxY; row++) {
    const y = grid.ticks.y[row];
    let [west, east] = [Infinity, -Infinity];
    for (let i = 0; i < 3; i++) {
      const [a, b] = [triangle[i], triangle[(i + 1) % 3]];
      if (a.y > y === b.y > y) continue;
      const x = a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
      west = Math.min(west, x - 1e-6);
      east = Math.max(east, x + 1e-6);
    }
    for (let i = firstAtLeast(grid.ticks.x, west); grid.ticks.x[i] < east; i++) {
      for (let spot = first[row * grid.width + i]; spot !== NONE; spot = next[spot]) {
        const miss = Math.abs(even[spot] - plane(grid.ticks.x[i], y));
        if (miss > worst.miss && counts(spot)) Object.assign(worst, { spot, miss });
      }
    }
  }
  return worst;
}

/** Joins triangles across their longest edges, for as long as they stay convex and flat (Hertel and Mehlhorn). */
function merged(triangles: Polygon[], corners: Vertex[]): Vertex[][] {
  const owners = new Map<number, Polygon>();
  const edge = (a: number, b: number): number => a * corners.length + b;
  const own = (polygon: Polygon): void => polygon.forEach((b, i) => owners.set(edge(polygon.at(i - 1)!, b), polygon));
  const from = (polygon: Polygon, start: number): Polygon => {
    const i = polygon.indexOf(start);
    return [...polygon.slice(i), ...polygon.slice(0, i)].slice(0, -1);
  };
  triangles.forEach(own);
  const inner = triangles
    .flatMap((triangle) => triangle.map((b, i) => ({ a: triangle.at(i - 1)!, b })))
    .filter(({ a, b }) => a < b && owners.has(edge(b, a)))
    .map(({ a, b }) => ({ a, b, length: distance(corners[a], corners[b]) }));
  for (const { a, b } of inner.sort((p, q) => q.length - p.length)) {
    const [left, right] = [owners.get(edge(a, b)), owners.get(edge(b, a))];
    if (!left || !right || left.length + right.length - 2 > MOST_SIDES) continue;
    const both = [...from(left, b), ...from(right, a)];
    const turns = both.map((corner, i): Triangle => [
      corners[both.at(i - 1)!],
      corners[corner],
      corners[both[(i + 1) % both.length]],
    ]);
    if (turns.some((turn) => side(...turn) < 1e-4)) continue;
    const plane = planeOf(best(turns, (turn) => side(...turn))!);
    if (turns.some(([{ x, y, z }]) => Math.abs(plane(x, y) - z) > WARP)) continue;
    owners.delete(edge(a, b));
    owners.delete(edge(b, a));
    own(both);
  }
  return [...new Set(owners.values())].map((polygon) => polygon.map((corner) => corners[corner]));
}

/** Adds the worst spot of each triangle as a corner, until none is missed (Garland and Heckbert's greedy insertion). */
export function polygonsOf(
  outline: Vertex[][],
  isInSheet: (spot: number) => boolean,
  { spots, to }: Links,
  heights: Heights,
): Vertex[][] {
  const [rings, corners] = [[...outline], [...new Set(outline.flat())]];
  const [added, worsts] = [new Set<number>(), new Map<string, ReturnType<typeof worstIn>>()];
  // The spots at the rim are the outline's concern.
  const counts = (spot: number): boolean =>
    isInSheet(spot) &&
    !added.has(spot) &&
    to.subarray(4 * spot, 4 * spot + 4).every((other) => other !== NONE && isInSheet(other));
  for (let round = 0; ; round++) {
    const triangles = trianglesIn(rings, corners);
    const missed = triangles.flatMap((triangle) => {
      const key = triangle.toSorted((a, b) => a - b).join();
      if (!worsts.has(key))
        worsts.set(key, worstIn(triangle.map((corner) => corners[corner]) as Triangle, counts, spots, heights));
      const worst = worsts.get(key)!;
      return worst.spot === NONE || added.has(worst.spot) ? [] : { triangle, ...worst };
    });
    if (missed.length === 0 || round === MOST_ROUNDS || corners.length > LIMITS.vertices / 5)
      return merged(triangles, corners);
    // One new corner often mends the triangles around it too.
    const mended = new Set<number>();
    for (const { triangle, spot } of missed.sort((a, b) => b.miss - a.miss)) {
      if (added.has(spot) || triangle.filter((corner) => mended.has(corner)).length > 1) continue;
      for (const corner of triangle) mended.add(corner);
      added.add(spot);
      corners.push(onGrid(spots.grid.pointOf(spots.column[spot]), heights.at(spot)));
      rings.push(corners.slice(-1));
    }
  }
}

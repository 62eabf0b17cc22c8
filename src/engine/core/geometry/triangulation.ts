import Delaunator from 'delaunator';
import Constrainautor from '@kninnug/constrainautor';
import { boxBetween, BoxIndex } from './box-index.ts';
import { PER_METRE } from './clipping.ts';
import { boundsOf, distance, grown, side, type Point, type Region } from './region.ts';

/**
 * Triangles that cover a region exactly. Triangle `t` has the half-edges `3t` to `3t + 2`, anticlockwise.
 * Half-edge `e` starts at `(coordinates[2e], coordinates[2e + 1])`.
 */
export interface Triangulation {
  coordinates: Float64Array;
  /** The half-edge that runs the other way in the next triangle, or -1 on the outline. */
  twins: Int32Array;
}

export const nextEdge = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);

/** The region's distinct points in whole millimetres, and its edges, bent through each point within `snap` of one. */
function planarGraph(region: Region, snap: number): { points: Point[]; edges: [number, number][] } {
  const points: Point[] = [];
  const numbers = new Map<string, number>();
  const rings = region.map((ring) =>
    ring.map((exact) => {
      const point = { x: Math.round(exact.x * PER_METRE), y: Math.round(exact.y * PER_METRE) };
      const key = `${point.x} ${point.y}`;
      const number = numbers.get(key) ?? points.push(point) - 1;
      numbers.set(key, number);
      return number;
    }),
  );
  const index = new BoxIndex([...points.keys()], (i) => boxBetween(points[i], points[i]));
  const edges = rings.flatMap((ring) =>
    ring.flatMap((from, i) => {
      const to = ring[(i + 1) % ring.length];
      if (from === to) return [];
      const [a, b] = [points[from], points[to]];
      const reach = (stop: number): number =>
        (points[stop].x - a.x) * (b.x - a.x) + (points[stop].y - a.y) * (b.y - a.y);
      const between = index
        .touching(grown(boxBetween(a, b), snap))
        .filter((stop) => Math.abs(side(a, b, points[stop])) <= snap * distance(a, b))
        .filter((stop) => reach(stop) > 0 && reach(stop) < reach(to));
      const stops = [from, ...between.sort((p, q) => reach(p) - reach(q) || p - q), to];
      return stops.slice(1).map((stop, k): [number, number] => [stops[k], stop]);
    }),
  );
  return { points, edges };
}

/** Twice the square millimetres that a ring may have turned inside out by rounding. */
const SPECK = 200;

function attempt(region: Region, snap: number): Triangulation | undefined {
  const { points, edges } = planarGraph(region, snap);
  const { minX, minY, maxX, maxY } = boundsOf([points]);
  // A frame keeps the outline off the convex hull, where a straight run of points makes flat triangles.
  for (const x of [minX - PER_METRE, maxX + PER_METRE])
    points.push({ x, y: minY - PER_METRE }, { x, y: maxY + PER_METRE });
  // Delaunator winds its triangles clockwise when y is up, so it is given the mirror image.
  const delaunay = new Delaunator(Float64Array.from(points.flatMap(({ x, y }) => [x, -y])));
  const constrained = new Constrainautor(delaunay);
  try {
    for (const [from, to] of edges) constrained.constrainOne(from, to);
  } catch {
    return undefined;
  }

  const { triangles, halfedges } = delaunay;
  const winding = new Map<number, number>();
  const pair = (from: number, to: number): number => from * points.length + to;
  for (const [from, to] of edges) {
    winding.set(pair(from, to), (winding.get(pair(from, to)) ?? 0) + 1);
    winding.set(pair(to, from), (winding.get(pair(to, from)) ?? 0) - 1);
  }
  // Flood from the frame inwards. Crossing an edge from its left to its right leaves the region.
  const first = Math.floor(halfedges.indexOf(-1) / 3);
  const depths = new Map([[first, 0]]);
  for (const [triangle, depth] of depths) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const beyond = Math.floor(halfedges[edge] / 3);
      if (beyond < 0 || depths.has(beyond)) continue;
      depths.set(beyond, depth - (winding.get(pair(triangles[edge], triangles[nextEdge(edge)])) ?? 0));
    }
  }

  const kept = [...depths].flatMap(([triangle, depth]) =>
    depth > 0 ? [3 * triangle, 3 * triangle + 1, 3 * triangle + 2] : [],
  );
  const renumbered = new Int32Array(triangles.length).fill(-1);
  kept.forEach((edge, i) => (renumbered[edge] = i));
  const corners = kept.map((edge) => points[triangles[edge]]);
  let twice = 0;
  for (let i = 0; i < corners.length; i += 3) twice += Math.abs(side(corners[i], corners[i + 1], corners[i + 2]));
  const enclosed = edges.reduce((sum, [from, to]) => sum + side(points[0], points[from], points[to]), 0);
  if (Math.abs(twice - enclosed) > SPECK + 1e-7 * enclosed) return undefined;
  return {
    coordinates: Float64Array.from(corners.flatMap(({ x, y }) => [x / PER_METRE, y / PER_METRE])),
    twins: Int32Array.from(kept, (edge) => renumbered[halfedges[edge]]),
  };
}

/** Millimetres. Rounding to the grid can leave edges that cross by a hair, which bending them through the point mends. */
const SNAPS = [0, 0.75, 1.5, 3, 6];

export function triangulate(region: Region): Triangulation {
  if (region.length === 0) return { coordinates: new Float64Array(), twins: new Int32Array() };
  for (const snap of SNAPS) {
    const triangulation = attempt(region, snap);
    if (triangulation) return triangulation;
  }
  throw new Error('The floor could not be cut into triangles, even after repairs.');
}

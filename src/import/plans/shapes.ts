// The geometry that drawings need beyond that of the engine.
import { polygonHull } from 'd3-polygon';
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { enclosedBy, inflate } from '../../engine/core/geometry/clipping.ts';
import { edgesRound, offsetLine } from '../../engine/core/geometry/offset.ts';
import {
  along,
  areaOf,
  boundsOf,
  centreOf,
  contains,
  directionTo,
  distance,
} from '../../engine/core/geometry/region.ts';
import { edgesOf, leftOf, type Box, type Point, type Region, type Ring } from '../../engine/core/geometry/region.ts';
import { bendsOf } from '../../engine/core/geometry/simplify.ts';
import { cos, sin } from '../../engine/core/numeric/portable-math.ts';

/** Points joined in order. One that is closed repeats its first point. */
export type Line = readonly Point[];

export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
export const extentOf = ({ minX, minY, maxX, maxY }: Box): number => Math.max(maxX - minX, maxY - minY);
export const cornersIn = (region: Region): number => region.reduce((count, ring) => count + ring.length, 0);
/** Each line counts as a closed ring. */
export const perimeterOf = (region: Region): number =>
  edgesOf(region).reduce((total, edge) => total + distance(...edge), 0);
export const closed = (ring: Ring): Line => [...ring, ...ring.slice(0, 1)];
export const isClosed = (line: Line): boolean =>
  line.length > 3 && distance(line[0], line.at(-1)!) <= 1e-4 * extentOf(boundsOf([line]));

export function best<T>(items: Iterable<T>, merit: (item: T) => number): T | undefined {
  let [chosen, most] = [undefined as T | undefined, -Infinity];
  for (const item of items) {
    const value = merit(item);
    if (value > most) [chosen, most] = [item, value];
  }
  return chosen;
}

export const median = (values: number[]): number | undefined => values.toSorted((a, b) => a - b)[values.length >> 1];

export const rectangle = ({ minX, minY, maxX, maxY }: Box): Ring => [
  { x: minX, y: minY },
  { x: maxX, y: minY },
  { x: maxX, y: maxY },
  { x: minX, y: maxY },
];

/** Part of an ellipse with the given half axes, from one angle through another, in steps of at most 7.5°. */
export function arc(centre: Point, major: Point, minor: Point, from = 0, through = 2 * Math.PI): Line {
  const steps = Math.max(2, Math.ceil((24 * Math.abs(through)) / Math.PI));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = from + (through * i) / steps;
    return along(along(centre, major, cos(angle)), minor, sin(angle));
  });
}

/** What a pen of that width covers. A `butt` cap ends where the line does, and a `square` one half the width beyond. */
export function stroke(lines: readonly Line[], width: number, cap: 'butt' | 'square' = 'butt'): Region {
  const rings = lines.flatMap((line) => {
    const points = line.filter((point, i) => i === 0 || distance(point, line[i - 1]) > 1e-9);
    if (points.length < 2) return [];
    // A closed line has no ends, so it runs on round its first corner.
    const isRing = points.length > 3 && distance(points[0], points.at(-1)!) < 1e-6;
    const path = isRing ? [...points, points[1]] : points;
    const beyond = cap === 'square' && !isRing ? width / 2 : 0;
    const sides = [path, path.toReversed()].flatMap((run) => {
      const edges = edgesRound(run).slice(0, -1);
      const [{ a, direction: first }, { b, direction: last }] = [edges[0], edges.at(-1)!];
      return [
        along(along(a, first, -beyond), leftOf(first), width / 2),
        ...offsetLine(edges.slice(0, -1), width / 2),
        along(along(b, last, beyond), leftOf(last), width / 2),
      ];
    });
    return [sides];
  });
  return enclosedBy(rings);
}

/** Each ring is thinned in two halves, since the method needs two different ends. */
export const simplified = (region: Region, tolerance: number): Region =>
  enclosedBy(
    region.map((ring) => {
      if (ring.length === 0) return ring;
      const far = ring.indexOf(best(ring, (point) => distance(point, ring[0]))!);
      return [ring.slice(0, far + 1), [...ring.slice(far), ...ring.slice(0, 1)]].flatMap((half) =>
        bendsOf(half, tolerance).map((i) => half[i]),
      );
    }),
  );

/** Each as a ring that encloses it. */
export const holesOf = (region: Region): Region =>
  region.filter((ring) => areaOf([ring]) < 0).map((ring) => ring.toReversed());

export const withoutHoles = (region: Region): Region => enclosedBy(region.filter((ring) => areaOf([ring]) > 0));

/** Fills the gaps that are narrower than so many metres. */
export const withoutGaps = (region: Region, metres: number): Region =>
  inflate(inflate(region, metres / 2), -metres / 2);

/** Takes away the parts that are narrower than so many metres. */
export const withoutSlivers = (region: Region, metres: number): Region => withoutGaps(region, -metres);

/** The connected pieces of a region, each an outline followed by its holes. */
export function piecesOf(region: Region): Region[] {
  const rings = region.map((ring) => ({ ring, area: areaOf([ring]), rings: [ring] }));
  const outlines = new BoxIndex(
    rings.filter(({ area }) => area > 0),
    ({ ring }) => boundsOf([ring]),
  );
  for (const { ring } of rings.filter(({ area }) => area < 0)) {
    const { x, y } = along(midpoint(ring[0], ring[1]), leftOf(directionTo(ring[0], ring[1])), 1e-5);
    const around = outlines.touching({ minX: x, minY: y, maxX: x, maxY: y });
    const holders = around.length > 1 ? around.filter((outline) => contains([outline.ring], x, y)) : around;
    best(holders, ({ area }) => -area)?.rings.push(ring);
  }
  return outlines.items.map((outline) => outline.rings);
}

/** Anticlockwise. */
export function convexHull(points: readonly Point[]): Ring {
  const hull = polygonHull(points.map(({ x, y }) => [x, y]));
  return hull?.reverse().map(([x, y]) => ({ x, y })) ?? points;
}

export interface Oblong {
  middle: Point;
  /** Along its longer side. */
  direction: Point;
  length: number;
  width: number;
}

/** The rectangle round some points that has one side in the given direction. */
export function oblongAlong(points: readonly Point[], direction: Point): Oblong {
  const left = leftOf(direction);
  const box = boundsOf([points.map((point) => ({ x: dot(point, direction), y: dot(point, left) }))]);
  const { x, y } = centreOf(box);
  const middle = along(along({ x: 0, y: 0 }, direction, x), left, y);
  return { middle, direction, length: box.maxX - box.minX, width: box.maxY - box.minY };
}

/** The smallest rectangle round some points. */
export function oblongAround(points: readonly Point[]): Oblong {
  const hull = convexHull(points);
  const directions = edgesOf([hull])
    .sort(([a, b], [c, d]) => distance(c, d) - distance(a, b))
    .slice(0, 32)
    .map(([a, b]) => directionTo(a, b));
  const oblongs = [{ x: 1, y: 0 }, ...directions].map((direction) => oblongAlong(points, direction));
  const least = best(
    oblongs.filter(({ direction }) => direction.x || direction.y),
    ({ length, width }) => -length * width,
  )!;
  return least.length >= least.width ? least : oblongAlong(points, leftOf(least.direction));
}

/** A point well inside a region: the middle of its bounds if that is. */
export function middleOf(region: Region): Point {
  const box = boundsOf(region);
  const centre = centreOf(box);
  if (contains(region, centre.x, centre.y)) return centre;
  const spans = [0.5, 0.3, 0.7, 0.1, 0.9].flatMap((share) => {
    const y = box.minY + share * (box.maxY - box.minY);
    const xs = edgesOf(region)
      .flatMap(([a, b]) => (a.y > y === b.y > y ? [] : a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)))
      .sort((a, b) => a - b);
    return xs.flatMap((x, i) => (i % 2 ? { at: { x: (x + xs[i - 1]) / 2, y }, width: x - xs[i - 1] } : []));
  });
  return best(spans, ({ width }) => width)?.at ?? centre;
}

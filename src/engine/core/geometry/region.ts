import { clamp, hypot } from '../numeric/portable-math.ts';

export interface Point {
  x: number;
  y: number;
}

/** A closed outline, without a repeat of its first point. */
export type Ring = readonly Point[];

/** Rings that do not cross, with the inside on the left of every edge: holes run clockwise. */
export type Region = readonly Ring[];

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export type Segment = readonly [Point, Point];

export const distance = (a: Point, b: Point): number => hypot(a.x - b.x, a.y - b.y);

export const along = (from: Point, direction: Point, metres: number): Point => ({
  x: from.x + direction.x * metres,
  y: from.y + direction.y * metres,
});

export function directionTo(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

export const leftOf = ({ x, y }: Point): Point => ({ x: -y, y: x });

/** Positive if `p` lies to the left of the line from `a` to `b`. */
export const side = (a: Point, b: Point, p: Point): number => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);

export const edgesOf = (region: Region): Segment[] =>
  region.flatMap((ring) => ring.map((point, i): Segment => [point, ring[(i + 1) % ring.length]]));

export function areaOf(region: Region): number {
  let twice = 0;
  for (const ring of region) for (let i = 2; i < ring.length; i++) twice += side(ring[0], ring[i - 1], ring[i]);
  return twice / 2;
}

export function boundsOf(region: Region): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const ring of region) {
    for (const { x, y } of ring) {
      box.minX = Math.min(box.minX, x);
      box.minY = Math.min(box.minY, y);
      box.maxX = Math.max(box.maxX, x);
      box.maxY = Math.max(box.maxY, y);
    }
  }
  return box;
}

export const boxAround = ({ x, y }: Point, reach: number): Box => ({
  minX: x - reach,
  minY: y - reach,
  maxX: x + reach,
  maxY: y + reach,
});

export const grown = ({ minX, minY, maxX, maxY }: Box, metres: number): Box => ({
  minX: minX - metres,
  minY: minY - metres,
  maxX: maxX + metres,
  maxY: maxY + metres,
});

export const boxesTouch = (a: Box, b: Box): boolean =>
  a.minX <= b.maxX && a.maxX >= b.minX && a.minY <= b.maxY && a.maxY >= b.minY;

export const ringAround = ({ minX, minY, maxX, maxY }: Box): Ring => [
  { x: minX, y: minY },
  { x: maxX, y: minY },
  { x: maxX, y: maxY },
  { x: minX, y: maxY },
];

export const centreOf = ({ minX, minY, maxX, maxY }: Box): Point => ({ x: (minX + maxX) / 2, y: (minY + maxY) / 2 });

export const distanceToBox = ({ x, y }: Point, box: Box): number =>
  hypot(x - clamp(x, box.minX, box.maxX), y - clamp(y, box.minY, box.maxY));

export function contains(region: Region, x: number, y: number): boolean {
  let inside = false;
  for (const ring of region) {
    let a = ring[ring.length - 1];
    for (const b of ring) {
      if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) inside = !inside;
      a = b;
    }
  }
  return inside;
}

export function nearestOnSegment(a: Point, b: Point, p: Point): Point {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const share = clamp(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return { x: a.x + share * dx, y: a.y + share * dy };
}

export const distanceToSegment = (a: Point, b: Point, p: Point): number => distance(p, nearestOnSegment(a, b, p));

/** How far along the way from `from` to `to` it crosses the segment, from 0 to 1, or -1 if it does not. */
export function crossing(from: Point, to: Point, a: Point, b: Point): number {
  const before = side(a, b, from);
  const after = side(a, b, to);
  if (before > 0 === after > 0 || side(from, to, a) > 0 === side(from, to, b) > 0) return -1;
  return before / (before - after);
}

/** The stretch of an edge, in metres from its start, that another runs back along within a gap of so many metres. */
export function sharedStretch([a, b]: Segment, [c, d]: Segment, gap: number): [from: number, to: number] | undefined {
  const direction = directionTo(a, b);
  const reach = ({ x, y }: Point): number => (x - a.x) * direction.x + (y - a.y) * direction.y;
  if (reach(c) - reach(d) < distance(c, d) / 2) return undefined;
  const from = Math.max(reach(d), 0);
  const to = Math.min(reach(c), distance(a, b));
  const isOnOther = (metres: number): boolean =>
    Math.abs(side(c, d, along(a, direction, metres))) <= gap * distance(c, d);
  return to - from > 0.0005 && isOnOther(from) && isOnOther(to) ? [from, to] : undefined;
}

export const translate = (region: Region, dx: number, dy: number): Region =>
  region.map((ring) => ring.map(({ x, y }) => ({ x: x + dx, y: y + dy })));

/** The rectangle of the given width along the line from `a` to `b`. */
export function strip(a: Point, b: Point, width: number): Region {
  const left = leftOf(directionTo(a, b));
  const half = width / 2;
  return [[along(a, left, -half), along(b, left, -half), along(b, left, half), along(a, left, half)]];
}

/** Points along a line of segments, `spacing` apart, the first of them `offset` from its start. */
export function pointsAlong(segments: readonly Segment[], spacing: number, offset = 0): Point[] {
  const points: Point[] = [];
  let next = offset;
  for (const [a, b] of segments) {
    const length = distance(a, b);
    for (; next <= length; next += spacing) points.push(along(a, directionTo(a, b), next));
    next -= length;
  }
  return points;
}

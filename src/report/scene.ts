// What the pictures show, as plain data. Coordinates are metres from the lower left corner of the plan.
import { boundsOf, type Point, type Region, type Segment } from '../engine/core/geometry/region.ts';
import type { Layout, Summary } from '../engine/simulation/api.ts';
import { placed, planOfLayout, regionOfRings, type Plan } from '../render/plan.ts';

export interface Extent {
  /** The lower left corner, in the world's own coordinates. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Trace {
  /** An index into `AGES`. */
  age: number;
  floor: number;
  /** x and y in turn. */
  points: number[];
}

export interface Scene extends Extent, Plan {
  traces: Trace[];
  /** With the times from and until which a vehicle stood at each. */
  stops: { floor: number; outline: Region; doors: Point[]; stays: [number, number][] }[];
}

export const centimetres = (metres: number): number => Math.round(metres * 100) / 100;

export function extentOf(
  { floors, connections, stops = [] }: Layout,
  others: Layout['floors'][number]['walkable'] = [],
): Extent {
  const rings = [
    ...floors.flatMap(({ walkable }) => walkable),
    ...connections.flatMap(({ shape }) => shape),
    ...stops.flatMap(({ shape }) => shape),
    ...others,
  ];
  const { minX, minY, maxX, maxY } = boundsOf(regionOfRings(rings));
  return { x: minX, y: minY, width: maxX - minX, height: maxY - minY };
}

export function sceneOf(
  layout: Layout,
  extent: Extent,
  traces: Trace[],
  summary?: Pick<Summary, 'measures' | 'vehicles' | 'time'>,
): Scene {
  const local = (points: readonly Point[]): Point[] =>
    points.map(({ x, y }) => ({ x: centimetres(x - extent.x), y: centimetres(y - extent.y) }));
  const { floors, things } = planOfLayout(layout, summary?.measures);
  const lines = (segments: Segment[]): Segment[] => segments.map((ends) => local(ends) as [Point, Point]);
  const moved = things.map((thing) => ({
    ...thing,
    ...placed(thing.region.map(local), local(thing.points)),
    contours: thing.contours?.map(lines),
    ledges: thing.ledges && lines(thing.ledges),
  }));
  const stops = (layout.stops ?? []).map(({ name, floor, shape, doors }) => ({
    floor,
    outline: regionOfRings(shape).map(local),
    doors: local(regionOfRings([doors])[0]),
    stays: (summary?.vehicles ?? []).flatMap(({ stop, arrived, departed }): [number, number][] =>
      stop === name && arrived !== null ? [[arrived, departed ?? summary!.time]] : [],
    ),
  }));
  return { ...extent, floors, things: moved, traces, stops };
}

// What the pictures show, as plain data. Coordinates are metres from the lower left corner of the plan.
import { boundsOf, type Point, type Segment } from '../engine/core/geometry/region.ts';
import type { Measurements } from '../engine/measure/results.ts';
import type { Layout } from '../engine/simulation/api.ts';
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
}

export const centimetres = (metres: number): number => Math.round(metres * 100) / 100;

export function extentOf({ floors, connections }: Layout, others: Layout['floors'][number]['walkable'] = []): Extent {
  const rings = [
    ...floors.flatMap(({ walkable }) => walkable),
    ...connections.flatMap(({ shape }) => shape),
    ...others,
  ];
  const { minX, minY, maxX, maxY } = boundsOf(regionOfRings(rings));
  return { x: minX, y: minY, width: maxX - minX, height: maxY - minY };
}

export function sceneOf(layout: Layout, extent: Extent, traces: Trace[], measures?: Measurements): Scene {
  const local = (points: readonly Point[]): Point[] =>
    points.map(({ x, y }) => ({ x: centimetres(x - extent.x), y: centimetres(y - extent.y) }));
  const { floors, things } = planOfLayout(layout, measures);
  const lines = (segments: Segment[]): Segment[] => segments.map((ends) => local(ends) as [Point, Point]);
  const moved = things.map((thing) => ({
    ...thing,
    ...placed(thing.region.map(local), local(thing.points)),
    contours: thing.contours?.map(lines),
    ledges: thing.ledges && lines(thing.ledges),
  }));
  return { ...extent, floors, things: moved, traces };
}

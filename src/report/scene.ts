// What the pictures show, as plain data. Coordinates are metres from the lower left corner of the plan.
import { boundsOf, centreOf } from '../engine/core/geometry/region.ts';
import { regionFrom } from '../engine/measure/frame.ts';
import type { Measurements } from '../engine/measure/results.ts';
import type { ObjectDescription, Layout, Position, Rings } from '../engine/simulation/api.ts';

export interface Extent {
  /** The lower left corner, in the world's own coordinates. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Feature {
  name: string;
  role: 'area' | 'solid' | 'open' | 'exit' | 'shut exit' | 'hazard' | 'stairs' | 'measuring area' | 'line';
  floor: number;
  at: Position;
  /** Empty for a point; for a line, its two ends. */
  shape: Rings;
  /** Said when it is pointed at. */
  note: string;
}

export const AGES = ['Children', 'Adults', 'Elders'];
/** In the order of the codes in `Activity`. */
export const ACTIVITIES = ['Standing', 'Walking', 'Queuing', 'Using a service', 'Riding'];

export interface Trace {
  /** An index into `AGES`. */
  age: number;
  floor: number;
  /** x and y in turn. */
  points: number[];
}

export interface Scene extends Extent {
  floors: { name: string; walkable: Rings }[];
  features: Feature[];
  traces: Trace[];
}

export const centimetres = (metres: number): number => Math.round(metres * 100) / 100;

export function extentOf({ floors, connections }: Layout): Extent {
  const rings = [...floors.flatMap(({ walkable }) => walkable), ...connections.flatMap(({ shape }) => shape)];
  const { minX, minY, maxX, maxY } = boundsOf(regionFrom(rings));
  return { x: minX, y: minY, width: maxX - minX, height: maxY - minY };
}

function middleOf(shape: Rings): Position {
  const { x, y } = centreOf(boundsOf(regionFrom(shape)));
  return [x, y];
}

function roleOf({ type, solid, exit, kinds, attributes }: ObjectDescription): Feature['role'] {
  if (kinds.includes('hazard')) return 'hazard';
  if (exit) return attributes.open === false || attributes.locked === true ? 'shut exit' : 'exit';
  if (type === 'area') return 'area';
  return solid ? 'solid' : 'open';
}

export function sceneOf(layout: Layout, extent: Extent, traces: Trace[], measures?: Measurements): Scene {
  const local = ([x, y]: Position): Position => [centimetres(x - extent.x), centimetres(y - extent.y)];
  const localRings = (rings: Rings): Rings => rings.map((ring) => ring.map(local));
  const feature = (
    name: string,
    role: Feature['role'],
    floor: number,
    shape: Rings,
    note: string,
    at = middleOf(shape),
  ): Feature => ({
    name,
    role,
    floor,
    at: local(at),
    shape: localRings(shape),
    note,
  });
  const features = [
    ...layout.objects.map((entity) => {
      const { name, type, kind, floor, at, shape, services } = entity;
      return feature(
        name,
        roleOf(entity),
        floor,
        shape,
        [kind ?? type, services.join(', ')].filter(Boolean).join(': '),
        at,
      );
    }),
    ...layout.connections.flatMap(({ name, type, floors, shape }) =>
      floors.map((floor) => feature(name, 'stairs', floor, shape, type)),
    ),
    ...Object.entries(measures?.areas ?? {}).map(([name, { floor, shape }]) =>
      feature(name, 'measuring area', floor, shape, 'measuring area'),
    ),
    ...Object.entries(measures?.lines ?? {}).map(([name, { floor, from, to }]) =>
      feature(name, 'line', floor, [[from, to]], 'counting line'),
    ),
  ];
  const floors = layout.floors.map(({ name, walkable }) => ({ name, walkable: localRings(walkable) }));
  return { ...extent, floors, features, traces };
}

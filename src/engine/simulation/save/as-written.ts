// What a schema has read, as a scenario would write it. That form lasts, whereas what the schemas make of it may change.
import type { Point } from '../../core/geometry/region.ts';
import type { Shape } from '../../core/geometry/shape.ts';
import { isRecord } from '../../core/input/fields.ts';
import { clockText } from '../../core/input/quantity.ts';
import { NEVER } from '../../core/numeric/portable-math.ts';

function wktOf(shape: Shape): string {
  const pointText = ({ x, y }: Point): string => `${x.toFixed(9)} ${y.toFixed(9)}`;
  const polygons = shape.map((rings) => rings.map((ring) => `(${[...ring, ring[0]].map(pointText).join()})`));
  return `MULTIPOLYGON (${polygons.map((rings) => `(${rings.join()})`).join()})`;
}

/** For objects, ambitions, alarms and spawns. `key` is the one that the value stands under. */
export function asWritten<Written = object>(value: unknown, key?: string): Written {
  return written(value, key) as Written;
}

function written(value: unknown, key?: string): unknown {
  if (Array.isArray(value))
    return key === 'shape' || key === 'area' ? wktOf(value) : value.map((item) => written(item));
  if (!isRecord(value) || key === 'attributes') return key === 'slots' && value === NEVER ? 'unlimited' : value;
  const { x, y, family, a, b, min, max, clock, hour, isInside, of } = value;
  if (typeof x === 'number') return [x, y];
  if (typeof family === 'string') return { [family]: family === 'exponential' ? a : [a, b], min, max };
  if (typeof clock === 'number') return clockText(clock, true);
  if (typeof hour === 'number') return `${hour ? `direct${hour}` : 'center'} ${isInside ? 'in' : 'out'} ${of}`;
  const given = Object.entries(value).filter(([, content]) => content !== undefined && content !== null);
  return Object.fromEntries(given.map(([name, content]) => [name, written(content, name)]));
}

/** Leaves out the keys whose values are false, undefined or empty lists, which a save takes as given. */
export function tidied<T extends object>(record: T): T {
  const kept: Partial<T> = {};
  for (const key in record) {
    const value = record[key];
    if (value !== undefined && value !== false && !(Array.isArray(value) && value.length === 0)) kept[key] = value;
  }
  return kept as T;
}

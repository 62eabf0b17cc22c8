// Counting lines and measuring areas, as a scenario states them.
import * as z from 'zod/mini';
import { expressions } from '../core/expression/schema.ts';
import { distance } from '../core/geometry/region.ts';
import { isBareShape, nameOrShape, point, type Shape } from '../core/geometry/shape.ts';
import {
  complain,
  either,
  fields,
  flag,
  list,
  moment,
  name,
  named,
  oneOf,
  optional,
  orElse,
  readAs,
  type Moment,
} from '../core/input/fields.ts';
import { placement } from '../world/schema.ts';

const limit = {
  /** Only people of these crowds count. */
  crowd: optional(list(name)),
  /** Only people who meet this condition count. */
  when: optional(expressions),
};

export interface Limit {
  crowd?: string[] | undefined;
  when?: string[] | undefined;
}

const line = readAs(
  z.union([
    readAs(
      z.readonly(
        z.tuple([point, point], {
          error: (issue) => (issue.code === 'invalid_type' ? undefined : 'expected two points'),
        }),
      ),
      ([from, to]) => ({ from, to, floor: undefined, elevation: undefined, crowd: undefined, when: undefined }),
    ),
    fields({ from: point, to: point, floor: optional(name), elevation: placement.elevation, ...limit }),
  ]),
  (given, context) =>
    distance(given.from, given.to) > 0 ? given : complain(context, 'the two ends of a line must differ'),
);

const scale = oneOf('scale', ['walkway', 'stairs', 'queue']);

export interface AreaSpec extends Limit {
  /** A shape, or the name of an area or an object. */
  shape: Shape | string;
  floor?: string;
  elevation?: number;
  from?: Moment;
  until?: Moment;
  scale?: z.output<typeof scale>;
  voronoi?: boolean;
}

const area = either(
  isBareShape,
  readAs(nameOrShape, (given): AreaSpec => ({
    /** A shape, or the name of an area, an object or stairs. */
    shape: given,
  })),
  fields({
    shape: nameOrShape,
    floor: optional(name),
    elevation: placement.elevation,
    /** When measuring begins. */
    from: optional(moment),
    /** When measuring ends. */
    until: optional(moment),
    /** Which of Fruin's scales gives the level of service. */
    scale: optional(scale),
    /** Whether to measure the Voronoi density too. */
    voronoi: optional(flag),
    ...limit,
  }),
);

const map = fields({ from: optional(moment), until: optional(moment), scale: orElse(scale, 'walkway') });

export const measures = fields({
  /** Counting lines by name. Each is two points, or has the keys below. */
  lines: optional(named(line)),
  /** Measuring areas by name. Each is a shape, a name, or has the keys below. */
  areas: optional(named(area)),
  /** Periods for which the report maps the level of service, each `{from, until, scale}`. */
  maps: optional(named(map)),
});

export type MeasureSpec = z.output<typeof measures>;

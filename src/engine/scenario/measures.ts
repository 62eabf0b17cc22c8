// Counting lines and measuring areas, as a scenario states them.
import * as z from 'zod/mini';
import { distance } from '../core/geometry/region.ts';
import { isBareShape, nameOrShape, point, type Shape } from '../core/geometry/shape.ts';
import { complain, either, fields, moment, name, named, optional, readAs, type Moment } from '../core/input/fields.ts';
import { placement } from '../world/schema.ts';

const line = readAs(
  z.union([
    readAs(
      z.readonly(
        z.tuple([point, point], {
          error: (issue) => (issue.code === 'invalid_type' ? undefined : 'expected two points'),
        }),
      ),
      ([from, to]) => ({ from, to, floor: undefined, elevation: undefined }),
    ),
    fields({ from: point, to: point, floor: optional(name), elevation: placement.elevation }),
  ]),
  (given, context) =>
    distance(given.from, given.to) > 0 ? given : complain(context, 'the two ends of a line must differ'),
);

export interface AreaSpec {
  /** A shape, or the name of an area or an object. */
  shape: Shape | string;
  floor?: string;
  elevation?: number;
  from?: Moment;
  until?: Moment;
}

const area = either(
  isBareShape,
  readAs(nameOrShape, (given): AreaSpec => ({ shape: given })),
  fields({
    shape: nameOrShape,
    floor: optional(name),
    elevation: placement.elevation,
    from: optional(moment),
    until: optional(moment),
  }),
);

export const measures = fields({ lines: optional(named(line)), areas: optional(named(area)) });

export type MeasureSpec = z.output<typeof measures>;

// Counting lines and measuring areas, as a scenario states them.
import * as z from 'zod';
import { distance } from '../geometry/region.ts';
import { isBareShape, nameOrShape, point, type Shape } from '../geometry/shape.ts';
import { complain, either, fields, moment, name, named, type Moment } from '../input/fields.ts';

const line = z
  .union([
    z
      .tuple([point, point], { error: (issue) => (issue.code === 'invalid_type' ? undefined : 'expected two points') })
      .readonly()
      .transform(([from, to]) => ({ from, to, floor: undefined })),
    fields({ from: point, to: point, floor: name.optional() }),
  ])
  .transform((given, context) =>
    distance(given.from, given.to) > 0 ? given : complain(context, 'the two ends of a line must differ'),
  );

export interface AreaSpec {
  /** A shape, or the name of an area or an object. */
  shape: Shape | string;
  floor?: string;
  from?: Moment;
  until?: Moment;
}

const area = either(
  isBareShape,
  nameOrShape.transform((given): AreaSpec => ({ shape: given })),
  fields({ shape: nameOrShape, floor: name.optional(), from: moment.optional(), until: moment.optional() }),
);

export const measures = fields({ lines: named(line).optional(), areas: named(area).optional() });

export type MeasureSpec = z.output<typeof measures>;

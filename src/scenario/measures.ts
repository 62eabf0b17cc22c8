// Counting lines and measuring areas, as a scenario states them.
import * as z from 'zod';
import { distance } from '../geometry/region.ts';
import { isWktPath, point, shape } from '../geometry/shape.ts';
import { complain, fieldKey, fields, isRecord, moment, name, named, type Moment } from '../input/fields.ts';
import type { Shape } from '../geometry/shape.ts';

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

/** A union in which `choose` picks the form, so that a fault is always reported against the form that was meant. */
function either<A extends z.ZodType, B extends z.ZodType>(
  isFirst: (value: unknown) => boolean,
  first: A,
  second: B,
): z.ZodType<z.output<A> | z.output<B>, z.input<A> | z.input<B>> {
  const only = (schema: z.ZodType, wanted: boolean): z.ZodType =>
    z.preprocess((value, context) => {
      if (isFirst(value) !== wanted) context.addIssue({ code: 'invalid_type', expected: 'object', input: value });
      return value;
    }, schema);
  return z.union([only(first, true), only(second, false)]) as z.ZodType<z.output<A>, z.input<A>>;
}

const isName = (value: unknown): boolean =>
  typeof value === 'number' ||
  (typeof value === 'string' &&
    !isWktPath(value) &&
    !/^\s*(srid=|(multi)?polygon\b|geometrycollection\b)/i.test(value));

const isBare = (value: unknown): boolean =>
  !isRecord(value) || Object.keys(value).some((key) => ['rect', 'circle'].includes(fieldKey(key)));

export interface AreaSpec {
  /** A shape, or the name of an area or an object. */
  shape: Shape | string;
  floor?: string;
  from?: Moment;
  until?: Moment;
}

const place = either(isName, name, shape);

const area = either(
  isBare,
  place.transform((given): AreaSpec => ({ shape: given })),
  fields({ shape: place, floor: name.optional(), from: moment.optional(), until: moment.optional() }),
);

export const measures = fields({ lines: named(line).optional(), areas: named(area).optional() });

export type MeasureSpec = z.output<typeof measures>;

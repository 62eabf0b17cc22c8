// What a thing looks like, as users write it: shapes, their colours, and how they lie to each other.
import * as z from 'zod/mini';
import { amount, complain, fields, name, named, oneOf, optional, readAs } from '../engine/core/input/fields.ts';
import { nameKey, unknownName } from '../engine/core/input/names.ts';

export const SHAPE_TYPES = [
  'circle',
  'square',
  'triangle',
  'pentagon',
  'hexagon',
  'cross',
  'semicircle',
  'rectangle',
  'ellipse',
] as const;

export type ShapeType = (typeof SHAPE_TYPES)[number];

/** The colours that have names, as they are drawn. */
export const COLORS = {
  black: 0x101010,
  gray: 0x808080,
  white: 0xffffff,
  red: 0xdc1e1e,
  orange: 0xff8c00,
  brown: 0x7a4a1e,
  yellow: 0xf5dc14,
  green: 0x14963c,
  cyan: 0x14c8d2,
  blue: 0x1e50d2,
  purple: 0x7832be,
  magenta: 0xdc28c8,
};

export type Color = keyof typeof COLORS;

const color = z.pipe(
  readAs(z.string(), (written) => written.replace(/grey/i, 'gray')),
  oneOf('colour', Object.keys(COLORS) as [Color]),
);

/** Hours on a clock face, with 0 for the centre. */
const HOURS: Record<string, number> = {
  ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`direct${i + 1}`, i + 1])),
  center: 0,
  above: 12,
  right: 3,
  below: 6,
  left: 9,
};

const RELATION = new RegExp(
  `^(?:(${Object.keys(HOURS).join('|')}) )?(?:(in)(?: touch)? |(?:out )?touch |out |of )?(.+)$`,
);

/** As `above body`, `in plate` or `direct3 out touch body`. */
const relation = readAs(name, (written, context) => {
  const [, direction = 'center', inside, of] = RELATION.exec(nameKey(written))!;
  if (!inside && HOURS[direction] === 0)
    complain(context, `expected a relation such as "above body", "in plate" or "direct3 out touch body"`);
  return { hour: HOURS[direction], isInside: inside !== undefined, of };
});

const length = amount('length', 0.0001, 1000);

const part = fields({
  shape: oneOf('shape', SHAPE_TYPES),
  color,
  /** Its width, or `[width, height]`. */
  size: optional(z.union([length, z.readonly(z.tuple([length, length], 'expected [width, height]'))])),
  /** Degrees clockwise. */
  rotation: optional(amount('number')),
  /** How it lies to an earlier part, such as `above body` or `direct3 in plate`. */
  is: optional(relation),
});

const MOST_PARTS = 32;

export const look = named(part)
  .check(
    z.superRefine((parts, context) => {
      const names = Object.keys(parts);
      if (names.length === 0 || names.length > MOST_PARTS) complain(context, `a look has 1 to ${MOST_PARTS} parts`);
      Object.values(parts).forEach(({ is }, i) => {
        const earlier = names.slice(0, i);
        if (!is && i > 0) complain(context, `say how it lies to an earlier part, as is: above ${names[0]}`, [names[i]]);
        else if (is && !earlier.some((other) => nameKey(other) === is.of))
          complain(context, unknownName('earlier part', is.of, earlier), [names[i], 'is']);
      });
    }),
  )
  .check(z.meta({ id: 'look', description: 'Its parts by name, as they are seen from the front' }));

export type LookSpec = z.output<typeof look>;
export type LookInput = z.input<typeof look>;

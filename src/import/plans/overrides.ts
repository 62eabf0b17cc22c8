// What a user may say in place of the import's assumptions.
import * as z from 'zod/mini';
import { amount, complain, fields, flag, list, name, optional, readAs } from '../../engine/core/input/fields.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { readQuantity } from '../../engine/core/input/quantity.ts';

export const [INCH, FOOT] = [0.0254, 0.3048];

const IMPERIAL: [RegExp, number][] = [
  [/^(in|inch|inches|")$/, INCH],
  [/^(ft|foot|feet|')$/, FOOT],
  [/^(yd|yards?)$/, 3 * FOOT],
];

/** A length such as `5 cm` or `2 ft`, or a unit alone. */
const length = readAs(z.union([z.number(), z.string()]), (written, context) => {
  const [, digits, unit] = /^(\d*\.?\d*(?:e[+-]?\d+)?)\s*(.*)$/s.exec(String(written).trim().toLowerCase())!;
  const metric = readQuantity(`1 ${unit || 'm'}`);
  const size = metric?.dimension === 'length' ? metric.value : IMPERIAL.find(([words]) => words.test(unit))?.[1];
  const metres = Number(digits || (unit && 1)) * (size ?? NaN);
  return metres >= 1e-9 && metres <= LIMITS.extent
    ? metres
    : complain(context, `expected a length such as 0.05, 5 cm or inch, not "${written}"`);
});

const coordinate = amount('length', -1e9, 1e9);

const places = z.readonly(
  z.array(z.readonly(z.tuple([coordinate, coordinate, optional(name)], 'expected [x, y] or [x, y, floor]'))),
);

const keys = {
  /** The length of one unit, pixel or tile. */
  scale: optional(length),
  /** The real width of the whole plan. */
  width: optional(length),
  /** Layers or names that block the way; * stands for any text. */
  walls: optional(list(name)),
  /** Layers or names that are floor. */
  walkable: optional(list(name)),
  /** Layers or names to leave out. */
  ignore: optional(list(name)),
  /** The only floors to import. */
  floors: optional(list(name)),
  origin: optional(
    z.readonly(z.tuple([amount('number', -180, 180), amount('number', -90, 90)], 'expected [longitude, latitude]')),
  ),
  /** Where people come in, in place of those that are found. */
  entrances: optional(places),
  /** Where people leave, in place of those that are found. */
  exits: optional(places),
  /** The highest step that is walked up in a game level. */
  step: optional(amount('length', 0.05, 0.6)),
  /** The steepest slope that is walked on in a game level, in degrees. */
  slope: optional(amount('number', 1, 70)),
  /** The lowest ceiling that is walked under in a game level. */
  headroom: optional(amount('length', 1.3, 5)),
  /** Adds no doors or stairs that the plan lacks. */
  asDrawn: optional(flag),
};

export const overrides = fields(keys);

/** A world's `plan`. */
export const planKey = z.union([readAs(name, (file) => ({ file })), fields({ file: name, ...keys })]);

export type Overrides = z.output<typeof overrides>;
export type OverridesInput = z.input<typeof overrides>;

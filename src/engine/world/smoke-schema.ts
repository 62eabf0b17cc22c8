// Smoke as a scenario states it: in an area, or as the slices of a fire model.
import * as z from 'zod/mini';
import { nameOrShape } from '../core/geometry/shape.ts';
import {
  amount,
  complain,
  either,
  fields,
  hasKey,
  list,
  moment,
  name,
  oneOf,
  optional,
  orElse,
} from '../core/input/fields.ts';
import { readAs } from '../core/input/fields.ts';
import { height } from './schema.ts';

/** The extinction coefficient in 1/m, carbon monoxide in ppm, and carbon dioxide and oxygen in % by volume. */
export interface Air {
  extinction: number;
  co: number;
  co2: number;
  o2: number;
}

export const QUANTITIES = ['extinction', 'co', 'co2', 'o2'] as const;

/** `15%` and `15` are the same. */
const percent = readAs(z.union([z.number(), z.string()]), (written, context) => {
  const value = Number(String(written).replace(/\s*%\s*$/, '') || NaN);
  return value >= 0 && value <= 100
    ? value
    : complain(context, `expected a percentage from 0 to 100, not "${written}"`);
});

const inArea = fields({
  /** By which events change it. */
  name: optional(name),
  /** A shape, or the name of an area or an object. */
  area: nameOrShape,
  floor: optional(name),
  elevation: optional(height),
  /** The extinction coefficient, in 1/m. */
  extinction: optional(amount('number', 0, 1000)),
  /** Carbon monoxide, in ppm. */
  co: optional(amount('number', 0, 1e6)),
  /** Carbon dioxide, in % by volume. */
  co2: optional(percent),
  /** Oxygen, in % by volume. */
  o2: optional(percent),
});

const rising = z
  .array(z.number())
  .check(
    z.refine((all) => all.length > 0 && all.every((value, i) => i === 0 || value > all[i - 1]), 'these must rise'),
  );

const slice = fields({
  quantity: oneOf('quantity', QUANTITIES),
  floor: optional(name),
  /** The least x and y, and then the greatest. */
  bounds: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  x: rising,
  y: rising,
  times: rising,
  range: z.tuple([z.number(), z.number()]),
  /** By time, y and x: 65,535 × the square root of each value's share of the range, as two bytes, in base 64. */
  levels: z.string(),
});

const fromModel = fields({
  /** The `.smv` file of an FDS case. Loading replaces it with its `slices`. */
  fds: optional(z.string()),
  /** Where the case's origin lies in the world. */
  origin: optional(z.array(z.number())),
  /** The moment of the case's time 0. */
  from: orElse(moment, 0),
  slices: optional(z.array(slice)),
});

export const smoke = list(either(hasKey('fds', 'slices'), fromModel, inArea));

export type SmokeSpec = z.output<typeof smoke>;
export type SliceSpec = z.output<typeof slice>;

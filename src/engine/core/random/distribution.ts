import * as z from 'zod/mini';
import { amount, complain, fields, optional, readAs, type Amount } from '../input/fields.ts';
import { clamp, cos, exp, log } from '../numeric/portable-math.ts';
import type { Random } from './random.ts';

export const FAMILIES = ['normal', 'uniform', 'lognormal', 'exponential', 'weibull'] as const;

/** Numbers drawn from a family with parameters `a` and `b`, and kept within `min` and `max`. */
export interface Distribution {
  family: (typeof FAMILIES)[number];
  a: number;
  b: number;
  min?: number;
  max?: number;
}

type Pair = readonly [number | string, number | string];

export type DistributionInput = Partial<
  Record<'normal' | 'uniform' | 'lognormal' | 'weibull', Pair> & Record<'exponential' | 'min' | 'max', number | string>
>;

function fault({ family, a, b, min = -Infinity, max = Infinity }: Distribution): string | undefined {
  if (min > max) return 'min is above max';
  if (family === 'uniform') return a > b ? 'write the lower bound first' : undefined;
  if (family === 'weibull' && b < 0.1) return 'the shape of a Weibull distribution must be at least 0.1';
  if (b < 0) return 'a deviation cannot be negative';
  return family !== 'normal' && a <= 0 ? `the ${family === 'weibull' ? 'scale' : 'mean'} must be above 0` : undefined;
}

export function distributionOf(value: Amount): z.ZodMiniType<Distribution, DistributionInput> {
  const pair = (second: Amount, meaning: string): z.ZodMiniOptional<z.ZodMiniType<readonly [number, number], Pair>> =>
    optional(z.readonly(z.tuple([value, second], `expected ${meaning}`)));
  return readAs(
    fields({
      /** [mean, deviation] */
      normal: pair(value, '[mean, deviation]'),
      /** [least, most] */
      uniform: pair(value, '[least, most]'),
      /** [mean, deviation] */
      lognormal: pair(value, '[mean, deviation]'),
      /** [scale, shape] */
      weibull: pair(amount('number'), '[scale, shape]'),
      /** The mean. */
      exponential: optional(value),
      min: optional(value),
      max: optional(value),
    }),
    ({ min, max, ...given }, context) => {
      const [family, ...others] = FAMILIES.filter((candidate) => given[candidate] !== undefined);
      if (!family || others.length > 0) return complain(context, `give one of: ${FAMILIES.join(', ')}`);
      const [a = 0, b = 0] = [given[family]].flat();
      const distribution = { family, a, b, min, max };
      const message = fault(distribution);
      return message ? complain(context, message, [family]) : distribution;
    },
  );
}

const exponential = (random: Random): number => -log(1 - random.next());
const gaussian = (random: Random): number => Math.sqrt(2 * exponential(random)) * cos(2 * Math.PI * random.next());

function drawFreely({ family, a, b }: Distribution, random: Random): number {
  switch (family) {
    case 'normal':
      return a + b * gaussian(random);
    case 'uniform':
      return random.between(a, b);
    case 'lognormal': {
      const variance = log(1 + (b * b) / (a * a));
      return a * exp(Math.sqrt(variance) * gaussian(random) - variance / 2);
    }
    case 'exponential':
      return a * exponential(random);
    case 'weibull':
      return a * exp(log(exponential(random)) / b);
  }
}

const REDRAWS = 20;

/** A value outside the bounds is drawn again, so that none pile up on a bound. */
export function draw(source: number | Distribution, random: Random, least = -Infinity, most = Infinity): number {
  if (typeof source === 'number') return source;
  const [low, high] = [source.min ?? least, source.max ?? most];
  let value = drawFreely(source, random);
  for (let i = 0; i < REDRAWS && (value < low || value > high); i++) value = drawFreely(source, random);
  return clamp(value, low, high);
}

/** About the mean: good enough to compare plans by. */
export function typical(source: number | Distribution): number {
  if (typeof source === 'number') return source;
  const { family, a, b, min = -Infinity, max = Infinity } = source;
  return clamp(family === 'uniform' ? (a + b) / 2 : a, min, max);
}

/** The index of a share drawn from shares that add up to at most `total`, or -1 for what they leave over. */
export function drawShare(shares: readonly number[], total: number, random: Random): number {
  let rest = random.next() * total;
  return shares.findIndex((share) => (rest -= share) < 0);
}

// Scores on the Self-Consciousness Scale of Fenigstein, Scheier and Buss, which are drawn three at a time.
import * as z from 'zod/mini';
import { amount, complain, either, fields, isRecord, oneOf, orElse, readAs } from '../core/input/fields.ts';
import { draw } from '../core/random/distribution.ts';
import type { Random } from '../core/random/random.ts';

/** The traits that hold the scores, in deviations from the published means. */
export const SCALES = ['privateSelfConsciousness', 'publicSelfConsciousness', 'socialAnxiety'] as const;

/** The most that each scale's items add up to. */
export const HIGHEST_SCORES = [40, 28, 24];

type Three = readonly [number, number, number];

/** The correlations are of private with public, private with anxiety, and public with anxiety. */
const PUBLISHED: Record<'means' | 'deviations' | 'correlations', Three> = {
  means: [26, 19, 12.6],
  deviations: [5, 4, 4.3],
  correlations: [0.25, 0, 0.2],
};

const [first, second, third] = HIGHEST_SCORES.map((most) => amount('number', 0, most));
const totals = z.readonly(z.tuple([first, second, third], 'expected [private, public, anxiety]'));
const correlation = amount('number', -0.99, 0.99);

/** Weights on three independent normal draws that give those correlations: the Cholesky factor. */
function weightsFor([ab, ac, bc]: Three): Three[] {
  const rest = Math.sqrt(1 - ab * ab);
  const shared = (bc - ab * ac) / rest;
  return [
    [1, 0, 0],
    [ab, rest, 0],
    [ac, shared, Math.sqrt(1 - ac * ac - shared * shared)],
  ];
}

const spread = fields({
  means: orElse(totals, PUBLISHED.means),
  deviations: orElse(totals, PUBLISHED.deviations),
  /** Private with public, private with anxiety, and public with anxiety. */
  correlations: orElse(
    z.readonly(z.tuple([correlation, correlation, correlation], 'expected three correlations')),
    PUBLISHED.correlations,
  ),
}).check(
  z.superRefine(({ correlations }, context) => {
    if (Number.isNaN(weightsFor(correlations)[2][2]))
      complain(context, 'these three correlations cannot all hold at once', ['correlations']);
  }),
);

export const isCsvPath = (value: unknown): boolean => typeof value === 'string' && /\.(csv|tsv|txt)\s*$/i.test(value);

const file = readAs(z.string(), (text, context) =>
  complain(context, `"${text}" names a file: read the scenario with loadScenario`),
);

const published = readAs(oneOf('source of scores', ['published']), () => PUBLISHED);
const respondents = z.readonly(z.array(totals).check(z.minLength(1, 'expected a row for each respondent')));

export const scores = either(Array.isArray, respondents, either(isRecord, spread, either(isCsvPath, file, published)));

export type Scores = z.output<typeof scores>;

/** A value for each of `SCALES`. */
export function drawScores(source: Scores, random: Random): number[] {
  const levelOf = (total: number, i: number): number => (total - PUBLISHED.means[i]) / PUBLISHED.deviations[i];
  if (!('means' in source)) return source[Math.floor(random.next() * source.length)].map(levelOf);
  const normals = SCALES.map(() => draw({ family: 'normal', a: 0, b: 1 }, random));
  return weightsFor(source.correlations).map((weights, i) => {
    const deviation = weights.reduce((sum, weight, k) => sum + weight * normals[k], 0);
    return levelOf(source.means[i] + source.deviations[i] * deviation, i);
  });
}

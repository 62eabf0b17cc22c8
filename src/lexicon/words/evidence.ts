// A sense is scored as in a multinomial logit: the sum of its features' values, each times a fitted weight.

/** The value of each feature, by its name. True counts as 1. */
export type Evidence = Readonly<Record<string, number | boolean>>;

/** Log odds for one unit of each feature. scripts/fit-lexicon.js finds them. */
export interface Weights {
  /** For choosing among the senses of a name. */
  sense: Readonly<Record<string, number | undefined>>;
  /** For the chance that the right sense is among them at all. */
  trust: Readonly<Record<string, number | undefined>>;
}

export function logOdds(evidence: Evidence, weights: Weights['sense']): number {
  let sum = 0;
  for (const feature in evidence) sum += Number(evidence[feature]) * (weights[feature] ?? 0);
  return sum;
}

// Estimates from a sample of runs, with 95% confidence.
import { remembering } from '../engine/core/numeric/maps.ts';
import type { Estimate, Interval } from './api.ts';

const CONFIDENCE = 0.95;

/**
 * The chance that Student's t is within ±√freedom × tan(angle), by the finite series for whole degrees of freedom.
 * The series is exact, whereas the quantile from @stdlib would bring some 220 packages.
 */
function chanceWithin(angle: number, freedom: number): number {
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const isOdd = freedom % 2 === 1;
  let [sum, term] = [0, isOdd ? cosine : 1];
  for (let power = freedom % 2; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + sine * sum) : sine * sum;
}

const criticalT = remembering((freedom: number): number => {
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (chanceWithin(middle, freedom) < CONFIDENCE) low = middle;
    else high = middle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
});

const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

/** The mean, with Student's interval. */
export function estimateOf(values: readonly number[]): Estimate {
  const runs = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / runs;
  if (runs < 2) return { runs, mean: tidy(mean), interval: [null, null] };
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (runs - 1);
  const margin = criticalT(runs - 1) * Math.sqrt(variance / runs);
  return { runs, mean: tidy(mean), interval: [tidy(mean - margin), tidy(mean + margin)] };
}

/**
 * The least value that `share` of the values do not exceed. Its interval assumes no distribution: how many values lie
 * below the true percentile is binomial, and the ends are the values at that count's own two tails.
 */
export function percentileOf(values: readonly number[], share: number): { value: number | null; interval: Interval } {
  const sorted = values.toSorted((a, b) => a - b);
  const count = sorted.length;
  const ranked = (rank: number): number | null => (Number.isFinite(sorted[rank - 1]) ? sorted[rank - 1] : null);
  const tail = (1 - CONFIDENCE) / 2;
  let [lowest, highest] = [0, 1];
  for (let below = 0, logChance = count * Math.log(1 - share), atMost = 0; below <= count; below++) {
    atMost += Math.exp(logChance);
    if (atMost <= tail) lowest = below + 1;
    if (atMost < 1 - tail) highest = below + 2;
    logChance += Math.log(((count - below) * share) / ((below + 1) * (1 - share)));
  }
  return { value: ranked(Math.ceil(share * count - 1e-9)), interval: [ranked(lowest), ranked(highest)] };
}

import { firstAtLeast } from '../numeric/sorted.ts';
import type { Random } from './random.ts';

/** Draws indices in proportion to their weights, however many there are. */
export class Lottery {
  readonly total: number;
  private readonly sums: Float64Array;

  constructor(weights: readonly number[]) {
    let total = 0;
    this.sums = Float64Array.from(weights, (weight) => (total += weight));
    this.total = total;
  }

  draw(random: Pick<Random, 'next'>): number {
    return firstAtLeast(this.sums, random.next() * this.total);
  }
}

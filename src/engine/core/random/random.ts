import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

/** Scrambles 32 bits, so that seeds 1, 2 and 3 start unrelated streams. */
function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** One seeded stream of random numbers. */
export class Random {
  private generator: RandomGenerator;

  /** Streams of one seed are independent, so a change of behaviour does not change who comes. */
  constructor(seed: number, stream: number) {
    const base = scramble(scramble(seed | 0) + Math.imul(stream + 1, 0x632be5ab)) ^ Math.floor(seed / 0x1_0000_0000);
    this.generator = xoroshiro128plusFromState([1, 2, 3, 4].map((i) => scramble(base + Math.imul(i, 0x9e3779b9))));
  }

  /** From 0 up to, but never reaching, 1. */
  next(): number {
    return uniformFloat64(this.generator);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** Turns into another stream, which is the same for the same number. */
  branch(number: number): void {
    this.generator = new Random(this.next() * 0x1_0000_0000, number).generator;
  }

  save(): number[] {
    return [...this.generator.getState()];
  }

  restore(state: readonly number[]): void {
    this.generator = xoroshiro128plusFromState(state);
  }
}

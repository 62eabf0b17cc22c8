// How many people did what over a run, in a bounded number of samples.
import type { View } from '../../../index.ts';
import { ACTIVITIES } from '../../../render.ts';
import type { Census } from './frame.ts';

const MOST_SAMPLES = 400;

export class History {
  samples: Census[] = [];
  /** Seconds. */
  private gap = 1;

  /** A time that it has already passed is ignored. */
  observe(time: number, view: Pick<View, 'count' | 'activity'>): void {
    if (time < (this.samples.at(-1)?.time ?? -Infinity) + this.gap - 1e-6) return;
    const people = ACTIVITIES.map(() => 0);
    for (const activity of view.activity.subarray(0, view.count)) people[activity]++;
    if (this.samples.push({ time, people }) <= MOST_SAMPLES) return;
    this.samples = this.samples.filter((_, i) => i % 2 === 0);
    this.gap *= 2;
  }

  forgetAfter(time: number): void {
    this.samples = this.samples.filter((sample) => sample.time <= time);
  }
}

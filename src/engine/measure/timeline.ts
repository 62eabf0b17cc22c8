// Sums over time in a bounded number of equal bins, which double in length as time runs on.

export interface Timeline {
  start: number;
  /** Seconds in a bin. */
  span: number;
  most: number;
  /** The sums of each bin. */
  bins: number[][];
}

export const createTimeline = (start: number, span: number, most: number): Timeline => ({
  start,
  span,
  most,
  bins: [],
});

export function addToTimeline(timeline: Timeline, time: number, values: readonly number[]): void {
  while (time - timeline.start >= timeline.span * timeline.most) {
    const { bins } = timeline;
    timeline.bins = bins.flatMap((bin, i) => (i % 2 ? [] : [bin.map((sum, k) => sum + (bins[i + 1]?.[k] ?? 0))]));
    timeline.span *= 2;
  }
  const index = Math.max(0, Math.floor((time - timeline.start) / timeline.span));
  while (timeline.bins.length <= index) timeline.bins.push(values.map(() => 0));
  const bin = timeline.bins[index];
  for (let k = 0; k < values.length; k++) bin[k] += values[k];
}

/** The middle of each bin, of which the last stops at `end`. */
export const middlesOf = ({ start, span, bins }: Timeline, end: number): number[] =>
  bins.map((_, i) => (start + i * span + Math.min(start + (i + 1) * span, end)) / 2);

import { expect, test } from 'vitest';
import { compare } from '../../src/experiments/comparison.ts';
import { figuresOf } from '../../src/experiments/figures.ts';
import { estimateOf, percentileOf } from '../../src/experiments/statistics.ts';

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test.each([
  [2, 12.706],
  [5, 2.776],
  [10, 2.262],
  [31, 2.042],
  [1001, 1.962],
])("the interval of a mean of %d runs uses Student's %d", (count, critical) => {
  const { mean, interval } = estimateOf(upTo(count));
  expect(mean).toBe((count + 1) / 2);
  expect((interval[1] - mean) / Math.sqrt((count + 1) / 12)).toBeCloseTo(critical, 3);
});

test('the 95th percentile is a run, and its interval has an upper end from 72 runs on', () => {
  expect(percentileOf(upTo(100).reverse(), 0.95)).toEqual({ value: 95, interval: [90, 100] });
  expect([71, 72].map((count) => percentileOf(upTo(count), 0.95).interval[1])).toEqual([null, 72]);
  expect(percentileOf(upTo(20_000), 0.95).interval).toEqual([expect.closeTo(18_940, -1), expect.closeTo(19_060, -1)]);
  expect(percentileOf([...upTo(18), Infinity, Infinity], 0.95).value).toBe(null);
});

test('a variant with a run that never emptied has no mean time, and none is compared with it', () => {
  const runs = (...times) => times.map((evacuationTime, seed) => ({ seed, figures: { evacuationTime, left: 5 } }));
  const [stuck, clear] = compare([{}, {}], [runs(10, 11, null), runs(50, 51, 52)]);
  expect([Object.keys(stuck.figures), stuck.evacuation.unfinished]).toEqual([['left'], 1]);
  expect(clear.figures.evacuationTime).toMatchObject({ runs: 3, mean: 51 });
  expect(clear.figures.evacuationTime.difference).toBeUndefined();
});

test('every exit of a run is counted', () => {
  const services = Array.from({ length: 150 }, (_, i) => ({
    object: `exit ${i}`,
    handle: i + 1,
    service: 'leave',
    uses: 1,
    left: 1,
  }));
  expect(figuresOf({ left: 150, events: {}, floors: {}, exits: {}, services })).toEqual({
    left: 150,
    ...Object.fromEntries(services.map(({ object }) => [`exits.${object}`, 1])),
  });
});

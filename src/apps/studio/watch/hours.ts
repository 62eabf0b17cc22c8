import { timeOfDay } from '../../../report.ts';

const HOUR = 3600;

/** Whole hours within so many seconds of a run, at a round step. A run of under two hours has none. */
export function hoursWithin(
  seconds: number,
  starts: number | undefined,
  most: number,
): { time: number; label: string }[] {
  if (seconds < 2 * HOUR) return [];
  const hours =
    [1, 2, 3, 6, 12].find((each) => seconds <= most * each * HOUR) ?? 24 * Math.ceil(seconds / (most * 24 * HOUR));
  const step = hours * HOUR;
  const first = step - ((starts ?? 0) % step);
  return Array.from({ length: Math.ceil((seconds - first) / step) }, (_, i) => {
    const time = first + i * step;
    if (starts === undefined) return { time, label: `${time / HOUR} h` };
    return { time, label: hours < 24 ? timeOfDay(time, starts, false) : `Day ${1 + (starts + time) / (24 * HOUR)}` };
  });
}

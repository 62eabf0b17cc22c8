// Readers of the values of flags.
import { InvalidArgumentError } from 'commander';
import { LIMITS, readClock, readQuantity, type Dimension } from '../../format.ts';

const MOST_FPS = 1000;

function expected(what: string): never {
  throw new InvalidArgumentError(`Expected ${what}.`);
}

function numberIn(text: string, dimension?: Dimension): number {
  const read = readQuantity(text);
  return read && (read.dimension === undefined || read.dimension === dimension) ? read.value : NaN;
}

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    const value = numberIn(text);
    const fits = Number.isInteger(value) && value >= least && value <= most;
    return fits ? value : expected(`a whole number from ${least} to ${most}`);
  };

export const seconds =
  (least: number) =>
  (text: string): number => {
    const value = numberIn(text, 'time');
    const fits = value >= least && value <= LIMITS.duration;
    return fits ? value : expected(`a time such as 90, 90s or "20 min", from ${least} s to a year`);
  };

export const timeOfDay = (text: string): string =>
  readClock(text) === undefined ? expected('a time of day such as 08:00') : text;

export function frameRate(text: string): number {
  const value = numberIn(text, 'rate');
  return value >= 0 && value <= MOST_FPS ? value : expected(`frames a second, such as 25 or 0.5, up to ${MOST_FPS}`);
}

export function speed(text: string): number {
  const value = /^max$/i.test(text.trim()) ? Infinity : numberIn(text.replace(/[x×]$/i, ''));
  return value >= 0.01 ? value : expected('a speed such as 1, 0.5 or 20, or max');
}

/** Metres in one unit. */
export function lengthUnit(text: string): number {
  const read = readQuantity(`1 ${text}`);
  return read?.dimension === 'length' ? read.value : expected('m, cm or mm');
}

export function frameRange(text: string): [first: number, last: number] {
  const match = /^\s*(\d*)\s*(?:-|–|\.\.|:|,)\s*(\d*)\s*$/.exec(text);
  const [first, last] = [Number(match?.[1] || -Infinity), Number(match?.[2] || Infinity)];
  return match && first <= last ? [first, last] : expected('the first and the last frame, such as 400-1284');
}

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

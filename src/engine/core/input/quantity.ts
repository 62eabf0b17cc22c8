// Numbers with units, as people write them: `20 min`, `1 h 30 min`, `12/min`, `15%`, `5 km/h`, `08:30`.

export type Dimension = 'time' | 'length' | 'rate' | 'speed' | 'share';

export interface Quantity {
  /** In metres and seconds. */
  value: number;
  /** Undefined for a bare number. */
  dimension?: Dimension;
}

export const DAY = 86_400;

const spellings = (size: number, words: string): [string, number][] => words.split(' ').map((word) => [word, size]);

const SECONDS = new Map([
  ...spellings(0.001, 'ms'),
  ...spellings(1, 's sec secs second seconds'),
  ...spellings(60, 'min mins minute minutes'),
  ...spellings(3600, 'h hr hrs hour hours'),
  ...spellings(DAY, 'day days'),
]);

const METRES = new Map([
  ...spellings(0.001, 'mm'),
  ...spellings(0.01, 'cm'),
  ...spellings(1, 'm metre metres meter meters'),
  ...spellings(1000, 'km'),
]);

export const isUnit = (word: string): boolean => SECONDS.has(word.toLowerCase()) || METRES.has(word.toLowerCase());

export const NUMBER = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const SINGLE = new RegExp(String.raw`^([+-]?${NUMBER}) ?(%|[a-z]+)?(?: ?(?:\/|per) ?([a-z]+))?$`);
const CLOCK = /^(\d{1,2}):([0-5]\d)(?::([0-5]\d))? ?(am|pm)?$/;

function readSingle(text: string): Quantity | undefined {
  const match = SINGLE.exec(text.replace(' per ', '/'));
  if (!match) return undefined;
  const [, digits, unit, per] = match as (string | undefined)[];
  const amount = readAmount(Number(digits), unit);
  if (!amount || per === undefined) return amount;
  const period = SECONDS.get(per);
  if (period === undefined || amount.dimension === 'time') return undefined;
  return { value: amount.value / period, dimension: amount.dimension === 'length' ? 'speed' : 'rate' };
}

function readAmount(value: number, unit: string | undefined): Quantity | undefined {
  if (unit === undefined) return { value };
  if (unit === '%') return { value: value / 100, dimension: 'share' };
  const [seconds, metres] = [SECONDS.get(unit), METRES.get(unit)];
  if (seconds) return { value: value * seconds, dimension: 'time' };
  return metres ? { value: value * metres, dimension: 'length' } : undefined;
}

const tidy = (text: string): string => text.trim().replace(/\s+/g, ' ').toLowerCase();

export function readQuantity(text: string): Quantity | undefined {
  if (text.length > 60) return undefined;
  const single = readSingle(tidy(text));
  if (single) return Number.isFinite(single.value) ? single : undefined;
  const parts = tidy(text)
    .split(/(?<=[a-z]) ?(?=\d)/)
    .map(readSingle);
  if (!parts.every((part): part is Quantity => part?.dimension === 'time')) return undefined;
  return { value: parts.reduce((total, part) => total + part.value, 0), dimension: 'time' };
}

/** Seconds since midnight. */
export function readClock(text: string): number | undefined {
  const match = CLOCK.exec(tidy(text));
  if (!match) return undefined;
  const [, hour, minute, second = 0, half] = match as (string | undefined)[];
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  const seconds = 3600 * hours + 60 * Number(minute) + Number(second);
  return seconds <= DAY && !(half && Number(hour) > 12) ? seconds : undefined;
}

/** Seconds since midnight, as a scenario writes a time of day. */
export function clockText(seconds: number, withSeconds = seconds % 60 !== 0): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, ...(withSeconds ? [seconds % 60] : [])];
  return parts.map((part) => `0${Math.floor(part)}`.slice(-2)).join(':');
}

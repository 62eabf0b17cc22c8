// Variants and figures as people read them, the same in the terminal and in the report.
import { figure, shortened, type Table } from '../report/wording.ts';
import type { Estimate, Interval, SweepVariant } from './api.ts';

const LONGEST_LABEL = 60;

export const valueText = (value: unknown): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value);

/** The shortest end of a path that has a word in it and that no other path shares. An attribute keeps its owner's name. */
function endOf(path: string, paths: string[]): string {
  const steps = path.split('.');
  const ends = steps.map((_, i) => steps.slice(-1 - i).join('.')).slice(steps.at(-2) === 'attributes' ? 2 : 0);
  const isOwn = (end: string): boolean => !paths.some((other) => other !== path && `.${other}`.endsWith(`.${end}`));
  return ends.find((end) => !/^\d+(\.|$)/.test(end) && isOwn(end))?.replace('.attributes.', '.') ?? path;
}

export function labelOf({ variant, values }: SweepVariant): string {
  const paths = Object.keys(values);
  const text = paths.map((path) => `${endOf(path, paths)} = ${valueText(values[path]).replaceAll('"', '')}`).join(', ');
  return `${variant}: ${shortened(text, LONGEST_LABEL) || 'as written'}`;
}

const NAMES: Record<string, string> = {
  evacuationTime: 'Evacuation time, s',
  timeToEmpty: 'Time to empty, s',
  meanStay: 'Mean stay, s',
  meanWait: 'Mean wait, s',
  spawned: 'People entered',
  left: 'People who left',
  peak: 'Most at once',
  present: 'Still present',
};

const SMOKE: Record<string, string> = {
  'doses.highest': 'Highest dose',
  'doses.overLimit': 'People with a dose of 0.3 or more',
  'doses.incapacitated': 'People incapacitated',
  'tenability.overrun': 'RSET less ASET at the worst place, s',
  'tenability.untenableArea': 'Used floor that became untenable, m²',
  'tenability.overrunArea': 'Floor occupied while untenable, m²',
};

/** The figures of the whole run that are worth comparing, the most telling first. */
export const HEADLINES = Object.keys(NAMES);

export function nameOf(column: string): string {
  const [, thing, what] = /^(?:services|lines|areas|floors|stairs)\.(.*)\.(\w+)$/s.exec(column) ?? [];
  if (what) return `${thing}: ${what.replace(/[A-Z]/g, ' $&').toLowerCase()}`;
  return (
    NAMES[column] ??
    SMOKE[column] ??
    column
      .replace(/^lastOut\./, 'Last out by ')
      .replace(/^exits\./, 'Left by ')
      .replace(/^events\./, 'Events: ')
  );
}

const amount = (value: number | null, scale = value ?? 0): string =>
  figure(value, Math.abs(scale) >= 1000 ? 0 : Math.abs(scale) >= 10 ? 1 : 2);

function estimateText({ mean, interval: [, high] }: Estimate, scale: number): string {
  return `${amount(mean, scale)}${high === null ? '' : ` ± ${amount(high - mean, scale)}`}`;
}

export function intervalText([low, high]: Interval): string {
  if (low === null) return '–';
  return high === null ? `${amount(low)} or more` : `${amount(low)} to ${amount(high)}`;
}

/** A star marks a difference whose interval leaves out zero. */
export function tableOf(column: string, variants: readonly SweepVariant[]): Table {
  const isTimed = variants.some(({ evacuation }) => evacuation?.figure === column);
  const scale = variants.reduce((most, { figures }) => Math.max(most, Math.abs(figures[column]?.mean ?? 0)), 0);
  const rows = variants.map((variant) => {
    const { evacuation, figures } = variant;
    const own = figures[column];
    const [low, high] = own?.difference?.interval ?? [null, null];
    const star = low !== null && high !== null && low * high > 0 ? ' *' : '';
    const sign = (own?.difference?.mean ?? 0) > 0 ? '+' : '';
    const unfinished = isTimed && evacuation?.unfinished ? ` (${evacuation.unfinished} unfinished)` : '';
    return [
      labelOf(variant),
      `${figure(unfinished ? variant.runs : (own?.runs ?? 0))}${unfinished}`,
      own ? estimateText(own, scale) : '–',
      own?.difference ? `${sign}${estimateText(own.difference, scale)}${star}` : '–',
      ...(isTimed
        ? [amount(evacuation?.percentile95 ?? null, scale), evacuation ? intervalText(evacuation.interval) : '–']
        : [amount(own?.min ?? null, scale), amount(own?.max ?? null, scale)]),
    ];
  });
  return [
    ['Variant', 'Runs', 'Mean', 'Difference', ...(isTimed ? ['95th percentile', 'Its interval'] : ['Least', 'Most'])],
    ...rows,
  ];
}

/** The figure by which the variants are first compared. */
export const leadingFigure = (variants: readonly SweepVariant[]): string =>
  variants.find(({ evacuation }) => evacuation)?.evacuation?.figure ??
  HEADLINES.find((column) => variants.some(({ figures }) => column in figures)) ??
  'left';

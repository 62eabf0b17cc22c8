// A run's summary as a flat row.
import { exitTotals, serviceTotals, type RunSummary } from '../report/run-summary.ts';
import type { Figures, SweepRun } from './api.ts';

/** The most used so many services get columns. */
const MOST_LISTED = 100;

/** The columns stand in these groups, after the figures of the whole run. */
const GROUPS = ['events', 'exits', 'services', 'lines', 'areas', 'floors', 'stairs', 'lastOut', 'doses', 'tenability'];

const NOT_FIGURES = ['format', 'seed', 'floor'];

const numbersIn = (record: object, prefix = ''): [string, number | null][] =>
  Object.entries(record)
    .filter(([key, value]) => (typeof value === 'number' || value === null) && !NOT_FIGURES.includes(key))
    .map(([key, value]) => [prefix + key, value]);

export function figuresOf(summary: RunSummary): Figures {
  const { events, services, measures } = summary;
  const exits = new Map<string, number>();
  for (const [name, people] of exitTotals(summary))
    exits.set(`exits.${name}`, (exits.get(`exits.${name}`) ?? 0) + people);
  const hasFloors = Object.keys(summary.floors).length > 1;
  const used = serviceTotals(services).slice(0, MOST_LISTED);
  return Object.fromEntries([
    ...numbersIn(summary),
    ...numbersIn(events, 'events.'),
    ...exits,
    ...used.flatMap((use) => numbersIn(use, `services.${use.service}.`)),
    ...(['lines', 'areas'] as const).flatMap((group) =>
      Object.entries(measures?.[group] ?? {}).flatMap(([name, measured]) => numbersIn(measured, `${group}.${name}.`)),
    ),
    ...(['floors', 'stairs'] as const).flatMap((group) =>
      Object.entries(hasFloors ? summary[group] : {}).flatMap(([name, place]) => numbersIn(place, `${group}.${name}.`)),
    ),
    ...Object.entries(summary.exits).map(([name, { cleared }]) => [`lastOut.${name}`, cleared]),
    ...(['doses', 'tenability'] as const).flatMap((group) => numbersIn(summary[group] ?? {}, `${group}.`)),
  ]);
}

const groupOf = (column: string): number => GROUPS.indexOf(column.split('.')[0]);

/** Every figure that any of the runs has. */
export function columnsOf(runs: readonly SweepRun[]): string[] {
  const columns = new Set<string>();
  for (const { figures } of runs) for (const column in figures) columns.add(column);
  const byName = new Intl.Collator('en', { numeric: true }).compare;
  return [...columns].sort((a, b) => groupOf(a) - groupOf(b) || (a.startsWith('exits.') ? byName(a, b) : 0));
}

/** An event that never happened, or an exit that nobody took, has a count of 0. */
export const figureOf = ({ figures, error }: SweepRun, column: string): number | null =>
  figures[column] ?? (error === undefined && /^(events|exits)\./.test(column) ? 0 : null);

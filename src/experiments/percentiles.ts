// The figures that a safety engineer signs, each as a median and a 95th percentile over seeds.
import { figure, type Table } from '../report/wording.ts';
import type { Percentile, Percentiles, SweepRun } from './api.ts';
import { columnsOf } from './figures.ts';
import { intervalText, nameOf } from './labels.ts';
import { percentileOf } from './statistics.ts';

const SIGNED =
  /^(evacuationTime|timeToEmpty|(floors|stairs|lastOut|exits|doses|tenability)\..*|lines\..*\.(count|flow|last)|areas\..*\.(density|peakDensity|voronoiDensity|timeToEmpty))$/s;

/** Without one of these times, people were still there when the run ended. */
const isClearance = (column: string): boolean => /(^evacuationTime|timeToEmpty|\.cleared)$/.test(column);

export function percentilesOf(runs: readonly SweepRun[]): Percentiles {
  const finished = runs.filter(({ error }) => error === undefined);
  const entries = columnsOf(finished)
    .filter((column) => SIGNED.test(column))
    .flatMap((column) => {
      const values = finished.flatMap(({ figures }) => {
        if (figures[column] === null) return isClearance(column) ? Infinity : [];
        return figures[column] ?? (column.startsWith('exits.') ? 0 : []);
      });
      const unfinished = values.filter((value) => value === Infinity).length;
      const [median, percentile95] = [0.5, 0.95].map((share) => percentileOf(values, share));
      return values.length > 0 ? [[column, { runs: values.length, unfinished, median, percentile95 }]] : [];
    });
  return Object.fromEntries(entries);
}

export function percentileTable(percentiles: Percentiles): Table {
  const cells = ({ value, interval }: Percentile): string[] =>
    value === null
      ? ['not clear', '–']
      : [figure(value, Number.isInteger(value) ? 0 : Math.abs(value) >= 10 ? 1 : 3), intervalText(interval)];
  const rows = Object.entries(percentiles).map(([column, { median, percentile95, unfinished }]) => [
    `${nameOf(column)}${unfinished > 0 ? ` (${unfinished} unfinished)` : ''}`,
    ...cells(median),
    ...cells(percentile95),
  ]);
  return [['Figure', 'Median', 'Its interval', '95th percentile', 'Its interval'], ...rows];
}

// What the runs of each variant show, and how the variants differ.
import type { Evacuation, Statistics, SweepRun, SweepVariant } from './api.ts';
import { columnsOf, figureOf } from './figures.ts';
import { estimateOf, percentileOf } from './statistics.ts';

/** With an alarm in any run, those that had none have no evacuation to time. */
function evacuationOf(runs: readonly SweepRun[], figure: string): Evacuation | undefined {
  const times = runs.filter(({ figures }) => figure in figures).map(({ figures }) => figures[figure] ?? Infinity);
  if (times.length === 0) return undefined;
  const { value, interval } = percentileOf(times, 0.95);
  return { figure, unfinished: times.filter((time) => time === Infinity).length, percentile95: value, interval };
}

/** A run that ends with people inside has none of these times. Without it, a variant would seem quicker than it is. */
const isCutShort = (column: string, runs: Iterable<SweepRun>): boolean =>
  ['evacuationTime', 'timeToEmpty'].includes(column) && [...runs].some(({ figures }) => figures[column] === null);

function statisticsOf(column: string, runs: readonly SweepRun[], base?: Map<number, SweepRun>): Statistics | undefined {
  if (isCutShort(column, runs)) return undefined;
  if (base && isCutShort(column, base.values())) base = undefined;
  const [values, differences] = [[] as number[], [] as number[]];
  for (const run of runs) {
    const [value, pair] = [figureOf(run, column), base?.get(run.seed)];
    const other = pair ? figureOf(pair, column) : null;
    if (value !== null) values.push(value);
    if (value !== null && other !== null) differences.push(value - other);
  }
  if (values.length === 0) return undefined;
  return {
    ...estimateOf(values),
    min: values.reduce((least, value) => Math.min(least, value)),
    max: values.reduce((most, value) => Math.max(most, value)),
    ...(differences.length > 0 && { difference: estimateOf(differences) }),
  };
}

/** `runs` has those of each variant. */
export function compare(values: readonly SweepVariant['values'][], runs: readonly SweepRun[][]): SweepVariant[] {
  const all = runs.flat();
  const columns = columnsOf(all);
  const hasEmptied = all.some(({ figures }) => typeof figures.timeToEmpty === 'number');
  const timed = columns.includes('evacuationTime') ? 'evacuationTime' : hasEmptied && 'timeToEmpty';
  const finished = runs.map((some) => some.filter(({ error }) => error === undefined));
  const first = finished.find(({ length }) => length > 0);
  const base = new Map(first?.map((run) => [run.seed, run]));
  return finished.map((own, i) => {
    const figures = columns.map((column) => [column, statisticsOf(column, own, own === first ? undefined : base)]);
    return {
      variant: i + 1,
      values: values[i],
      runs: own.length,
      failed: runs[i].length - own.length,
      error: runs[i].find(({ error }) => error !== undefined)?.error,
      evacuation: timed ? evacuationOf(own, timed) : undefined,
      figures: Object.fromEntries(figures.filter(([, statistics]) => statistics)),
    };
  });
}

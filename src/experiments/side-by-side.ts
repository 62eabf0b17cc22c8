// Two variants over the same seeds, as one table.
import type { RunSummary } from '../report/run-summary.ts';
import type { Table } from '../report/wording.ts';
import type { SweepRun } from './api.ts';
import { compare } from './comparison.ts';
import { columnsOf, figuresOf } from './figures.ts';
import { HEADLINES, nameOf, tableOf } from './labels.ts';

/** The figures that follow the headlines, with the unit that their names lack. */
const DETAILS: [columns: RegExp, unit: string][] = [
  [/^(doses|tenability)\./, ''],
  [/^(floors|stairs)\..*\.cleared$/s, ', s'],
  [/^exits\./, ''],
  [/^services\..*\.meanWait$/s, ', s'],
  [/^lines\..*\.flow$/s, ', people/s'],
  [/^areas\..*\.peakDensity$/s, ', people/m²'],
];
const MOST_OF_EACH = 12;

/**
 * A row for each figure: its mean in the first variant and in the second, and the second less the first, seed by seed.
 * Each has its 95% interval, and a star marks a difference whose interval leaves out zero.
 */
export function sideBySide(names: [string, string], summaries: [RunSummary[], RunSummary[]]): Table {
  const runs = summaries.map((own, i) =>
    own.map((summary): SweepRun => ({ variant: i + 1, seed: summary.seed, figures: figuresOf(summary) })),
  );
  const [variants, all] = [compare([{}, {}], runs), columnsOf(runs.flat())];
  const columns = [
    ...HEADLINES.filter((column) => all.includes(column)).map((column) => [column, '']),
    ...DETAILS.flatMap(([fitting, unit]) =>
      all
        .filter((column) => fitting.test(column))
        .slice(0, MOST_OF_EACH)
        .map((column) => [column, unit]),
    ),
  ];
  const rows = columns.flatMap(([column, unit]) => {
    // Where some runs end with a place still occupied, the mean of the others would flatter the variant.
    const unfinished = runs.map((own) =>
      /Time$|Empty$|\.cleared$/.test(column) ? own.filter(({ figures }) => figures[column] === null).length : 0,
    );
    if (column !== 'evacuationTime' && variants.every(({ figures }) => !(column in figures))) return [];
    const [, first, second] = tableOf(column, variants);
    const means = [first, second].map(([, , mean], i) =>
      unfinished[i] > 0 ? `${unfinished[i]} of ${runs[i].length} unfinished` : mean,
    );
    return [[nameOf(column) + unit, ...means, unfinished.some(Boolean) ? '–' : second[3]]];
  });
  return [['Figure', ...names, 'Difference'], ...rows];
}

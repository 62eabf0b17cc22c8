// A sweep into an output folder.
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SweepOptions, SweepResults } from '../experiments/api.ts';
import { columnsOf, figureOf } from '../experiments/figures.ts';
import { valueText } from '../experiments/labels.ts';
import { carryOut, planSweep, type Plan } from '../experiments/sweep.ts';
import { csvRow } from '../report/tables.ts';
import { UsageError } from './usage-error.ts';
import { OutputFolder, PAGE, SUMMARY, type Placed } from './output-folder.ts';

export interface SweepFileOptions extends Omit<SweepOptions, 'journal'> {
  out: string;
  force?: boolean;
}

export interface SweepFileResult<More = object> extends Placed {
  /** What `summary.json` holds. */
  summary: Omit<SweepResults, 'runs'> & { format: 1; stopped?: true } & More;
  /** How many runs were left when it was stopped. */
  toDo: number;
  /** The paths of the page and of `runs.csv`. */
  report: string;
  table: string;
}

const [TABLE, JOURNAL] = ['runs.csv', '.runs.jsonl'];

function writeTable(path: string, { runs, variants }: SweepResults): void {
  const [paths, columns] = [Object.keys(variants[0].values), columnsOf(runs)];
  const file = openSync(path, 'w');
  writeFileSync(file, csvRow(['variant', ...paths, 'seed', ...columns, 'error']));
  for (const run of runs) {
    const { variant, seed, error } = run;
    const values = Object.values(variants[variant - 1].values).map((value) =>
      typeof value === 'number' ? value : valueText(value),
    );
    writeFileSync(file, csvRow([variant, ...values, seed, ...columns.map((column) => figureOf(run, column)), error]));
  }
  closeSync(file);
}

export async function sweepFile(file: string, options: SweepFileOptions): Promise<SweepFileResult> {
  if (options.threads === 0 && options.redis === undefined)
    throw new UsageError('--threads 0 leaves the runs to workers, so it needs --redis');
  const plan = await planSweep(file);
  return sweepInto(plan, options, async (results) => {
    const { sweepPage } = await import('../experiments/page.ts');
    return { more: {}, page: await sweepPage(results, plan) };
  });
}

/** `present` gives the page, and what the summary has besides the comparison. */
export async function sweepInto<More>(
  plan: Plan,
  { out, force = false, ...options }: SweepFileOptions,
  present: (results: SweepResults) => Promise<{ more: More; page: string }>,
): Promise<SweepFileResult<More>> {
  const folder = new OutputFolder('sweep', out, force);
  try {
    await folder.open([TABLE, PAGE, SUMMARY]);
    const results = await carryOut(plan, { ...options, journal: join(out, JOURNAL) });
    const { runs, ...comparison } = results;
    const toDo = results.variants.length * results.seeds.length - runs.length;
    const { more, page } = await present(results);
    const summary = { format: 1 as const, ...(toDo > 0 && { stopped: true as const }), ...comparison, ...more };
    writeTable(folder.pathOf(TABLE), results);
    writeFileSync(folder.pathOf(SUMMARY), `${JSON.stringify(summary, null, 2)}\n`);
    writeFileSync(folder.pathOf(PAGE), page);
    const placed = await folder.commit({ written: [TABLE, PAGE, SUMMARY], wasInterrupted: toDo > 0 });
    return { ...placed, summary, toDo, report: join(placed.folder, PAGE), table: join(placed.folder, TABLE) };
  } finally {
    folder.close();
  }
}

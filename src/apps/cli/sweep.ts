import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SweepOptions, SweepResults } from '../../experiments/api.ts';
import { columnsOf, figureOf } from '../../experiments/figures.ts';
import { labelOf, leadingFigure, nameOf, tableOf, valueText } from '../../experiments/labels.ts';
import { carryOut, planSweep } from '../../experiments/sweep.ts';
import { workOnSweeps } from '../../experiments/worker.ts';
import { csvRow } from '../../report/tables.ts';
import { counted, figure, lengthOfTime } from '../../report/wording.ts';
import { UsageError } from './flags.ts';
import { describeSetAside, OutputFolder, PAGE, SUMMARY } from './output-folder.ts';
import { progressBar } from './progress.ts';
import { stopSignal } from './stop-signal.ts';
import { aligned, printable } from './terminal.ts';

interface Options {
  out: string;
  redis?: string;
  threads?: number;
  force?: boolean;
  json?: boolean;
}

const [TABLE, JOURNAL] = ['runs.csv', '.runs.jsonl'];
const MOST_PRINTED = 20;
/** Milliseconds between two lines of progress, where there is no terminal for a bar. */
const BETWEEN_LINES = 30_000;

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

async function withProgress<T>(action: (onProgress: SweepOptions['onProgress']) => Promise<T>): Promise<T> {
  const bar = await progressBar(1);
  const began = performance.now();
  let [kept, printed] = [-1, began];
  try {
    return await action(({ done, failed, total }) => {
      const [now, ended] = [performance.now(), done + failed];
      if (kept < 0) kept = ended;
      const left = ((now - began) / 1000 / (ended - kept)) * (total - ended);
      const status = [
        `${figure(ended)} of ${counted(total, 'run')}`,
        ...(kept > 0 ? [`${figure(kept)} kept from before`] : []),
        ...(failed > 0 ? [`${figure(failed)} failed`] : []),
        ...(ended > kept ? [`about ${lengthOfTime(Math.ceil(left))} to go`] : []),
      ].join(', ');
      bar?.update(ended / total, { status });
      if (bar || now - printed < BETWEEN_LINES) return;
      console.error(status);
      printed = now;
    });
  } finally {
    bar?.stop();
  }
}

function describeSweep({ title, seeds, variants }: SweepResults): string[] {
  const finished = variants.filter(({ runs }) => runs > 0);
  const leading = leadingFigure(finished);
  return [
    `${printable(title)}: ${counted(variants.length, 'variant')} × ${counted(seeds.length, 'seed')}`,
    ...(finished.length > 0
      ? [`  ${nameOf(leading)}, with 95% confidence intervals; * marks a difference whose interval leaves out zero`]
      : []),
    ...aligned(tableOf(leading, finished.slice(0, MOST_PRINTED))),
    ...(finished.length > MOST_PRINTED ? [`  and ${finished.length - MOST_PRINTED} more`] : []),
  ];
}

export async function sweep(file: string, { out, redis, threads, force = false, json }: Options): Promise<void> {
  if (threads === 0 && redis === undefined)
    throw new UsageError('--threads 0 leaves the runs to workers, so it needs --redis');
  const plan = await planSweep(file);
  const folder = new OutputFolder('sweep', out, force);
  const options = { redis, threads, journal: join(out, JOURNAL), signal: stopSignal(), onNotice: console.error };
  try {
    await folder.open([TABLE, PAGE, SUMMARY]);
    const results = await withProgress((onProgress) => carryOut(plan, { ...options, onProgress }));
    const { runs, ...comparison } = results;
    const toDo = results.variants.length * results.seeds.length - runs.length;
    const summary = JSON.stringify({ format: 1, ...(toDo > 0 && { stopped: true }), ...comparison }, null, 2);
    writeTable(folder.pathOf(TABLE), results);
    writeFileSync(folder.pathOf(SUMMARY), `${summary}\n`);
    const { sweepPage } = await import('../../experiments/page.ts');
    writeFileSync(folder.pathOf(PAGE), await sweepPage(results, plan));
    const placed = await folder.commit({ written: [TABLE, PAGE, SUMMARY], wasInterrupted: toDo > 0 });
    console.log(json ? summary : [...describeSweep(results), '', `Report: ${join(placed.folder, PAGE)}`].join('\n'));
    if (placed.setAside) console[json ? 'error' : 'log'](describeSetAside(placed.setAside));

    const failing = results.variants.filter(({ failed }) => failed > 0);
    for (const variant of failing.slice(0, MOST_PRINTED))
      console.error(printable(`${variant.error} (variant ${labelOf(variant)})`));
    if (toDo > 0) throw new Error(`the sweep was stopped with ${counted(toDo, 'run')} to do: run it again to go on`);
    const failed = failing.reduce((sum, variant) => sum + variant.failed, 0);
    if (failed > 0)
      throw new Error(`${figure(failed)} of ${counted(runs.length, 'run')} failed: see ${join(out, TABLE)}`);
  } finally {
    folder.close();
  }
}

export const worker = ({ redis, threads }: { redis: string; threads?: number }): Promise<void> =>
  workOnSweeps(redis, { threads, signal: stopSignal(), onNotice: (message) => console.log(printable(message)) });

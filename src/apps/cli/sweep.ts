import { runSeeds, sweepFile, type SeedsOptions, type SweepFileOptions, type SweepFileResult } from '../../commands.ts';
import { counted, figure, lengthOfTime, printable } from '../../report.ts';
import {
  labelOf,
  leadingFigure,
  nameOf,
  percentileTable,
  tableOf,
  workOnSweeps,
  type SweepOptions,
} from '../../sweeps.ts';
import { progressBar } from './progress.ts';
import { stopSignal } from './stop-signal.ts';
import { aligned, describeSetAside } from './terminal.ts';

const MOST_PRINTED = 20;
/** Milliseconds between two lines of progress, where there is no terminal for a bar. */
const BETWEEN_LINES = 30_000;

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

function describeSweep({ title, seeds, variants }: SweepFileResult['summary']): string[] {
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

export async function sweep(file: string, { json, ...options }: SweepFileOptions & { json?: boolean }): Promise<void> {
  const result = await withProgress((onProgress) =>
    sweepFile(file, { ...options, signal: stopSignal(), onNotice: console.error, onProgress }),
  );
  conclude(result, describeSweep(result.summary), json);
}

export async function seeds(file: string, { json, ...options }: SeedsOptions & { json?: boolean }): Promise<void> {
  const result = await withProgress((onProgress) =>
    runSeeds(file, { ...options, signal: stopSignal(), onNotice: console.error, onProgress }),
  );
  const { title, percentiles } = result.summary;
  const heading = `${printable(title)}: ${counted(options.seeds, 'seed')}, with 95% confidence intervals`;
  conclude(result, [heading, ...aligned(percentileTable(percentiles))], json);
}

function conclude({ summary, toDo, report, table, setAside }: SweepFileResult, lines: string[], json = false): void {
  console.log(json ? JSON.stringify(summary, null, 2) : [...lines, '', `Report: ${report}`].join('\n'));
  if (setAside) console[json ? 'error' : 'log'](describeSetAside(setAside));

  const failing = summary.variants.filter(({ failed }) => failed > 0);
  for (const variant of failing.slice(0, MOST_PRINTED))
    console.error(printable(`${variant.error} (variant ${labelOf(variant)})`));
  if (toDo > 0) throw new Error(`the sweep was stopped with ${counted(toDo, 'run')} to do: run it again to go on`);
  const failed = failing.reduce((sum, variant) => sum + variant.failed, 0);
  const runs = summary.variants.length * summary.seeds.length;
  if (failed > 0) throw new Error(`${figure(failed)} of ${counted(runs, 'run')} failed: see ${table}`);
}

export const worker = ({ redis, threads }: { redis: string; threads?: number }): Promise<void> =>
  workOnSweeps(redis, { threads, signal: stopSignal(), onNotice: (message) => console.log(printable(message)) });

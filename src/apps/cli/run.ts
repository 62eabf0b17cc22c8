import type { SingleBar } from 'cli-progress';
import { runFile, type RunOptions } from '../../commands.ts';
import type { Simulation } from '../../index.ts';
import { counted, lengthOfTime } from '../../report.ts';
import { progressBar } from './progress.ts';
import { stopSignal } from './stop-signal.ts';
import { describeDoubts, describeRun, describeSetAside, describeWarning } from './terminal.ts';
import { Timings } from './timings.ts';

function describeRestoring({ restored }: Simulation): string[] {
  if (!restored || restored.isExact) return [];
  return [
    'Another version of Throngway made this snapshot, so the run goes on from its save, and not step for step.',
    ...restored.problems.map(describeWarning),
  ];
}

export async function run(
  file: string,
  { json, profile, ...options }: RunOptions & { json?: boolean; profile?: boolean },
): Promise<void> {
  const timings = profile ? new Timings() : undefined;
  const stop = new AbortController();
  let bar: SingleBar | undefined;
  const { title, summary, folder, report, snapshot, setAside } = await runFile(file, {
    ...options,
    signal: stop.signal,
    afterPhase: timings?.afterPhase,
    onNotice: console.error,
    async onStart(simulation, doubtsIn) {
      // Until now there was nothing to keep, so Ctrl-C ended the process at once.
      stopSignal(stop);
      const doubts = json ? undefined : await doubtsIn();
      if (!json)
        for (const line of [...(doubts ? describeDoubts(doubts) : []), ...describeRestoring(simulation)])
          console.log(line);
      bar = await progressBar(Math.min(simulation.duration, options.until ?? Infinity), simulation.time);
      timings?.begin();
    },
    onProgress({ time, view }, isOver) {
      if (isOver) bar?.stop();
      else
        bar?.update(time, { status: `${lengthOfTime(Math.round(time))}, ${counted(view.count, 'person', 'people')}` });
    },
  });
  const lines = [
    ...describeRun(title, summary),
    '',
    `Report: ${report}`,
    ...(snapshot ? [`Snapshot: ${snapshot}`] : []),
  ];
  console.log(json ? JSON.stringify(summary, null, 2) : lines.join('\n'));
  if (setAside) console[json ? 'error' : 'log'](describeSetAside(setAside));
  if (timings) console.error(timings.describe().join('\n'));
  if (!summary.stopped || !stop.signal.aborted) return;
  const beside = folder === options.out ? '' : `, and is in "${folder}" beside the earlier results`;
  throw new Error(`the run was stopped after ${lengthOfTime(summary.time)}${beside}: add --resume to go on with it`);
}

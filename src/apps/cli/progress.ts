// Steps a simulation to its end, with a progress bar on a terminal.
import { setImmediate } from 'node:timers/promises';
import type { SingleBar } from 'cli-progress';
import { INSTANT } from '../../engine/measure/frame.ts';
import type { Simulation } from '../../engine/simulation/simulation.ts';
import { counted, lengthOfTime } from '../../report/wording.ts';

/** Milliseconds of work between two chances for the bar to be drawn and for a signal to arrive. */
const SLICE = 100;

/** None, unless standard error is a terminal. Its updates take a `status`. */
export async function progressBar(total: number, done = 0): Promise<SingleBar | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const bar = new (await import('cli-progress')).default.SingleBar({
    format: '{bar} {percentage}%  {status}',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(total, done, { status: '' });
  return bar;
}

interface Stepping {
  /** It ends early at this time, or at this signal. */
  until?: number;
  stop: AbortSignal;
  afterStep(): void;
  /** Called between two slices of work. */
  atPause(): Promise<void>;
}

export async function stepToEnd(
  simulation: Simulation,
  { until = Infinity, stop, afterStep, atPause }: Stepping,
): Promise<void> {
  const bar = await progressBar(Math.min(simulation.duration, until), simulation.time);
  const goesOn = (): boolean => !simulation.finished && simulation.time < until - INSTANT && !stop.aborted;
  try {
    while (goesOn()) {
      const pause = performance.now() + SLICE;
      do {
        simulation.step();
        afterStep();
      } while (goesOn() && performance.now() < pause);
      const { time, view } = simulation;
      bar?.update(time, { status: `${lengthOfTime(Math.round(time))}, ${counted(view.count, 'person', 'people')}` });
      await setImmediate();
      if (goesOn()) await atPause();
    }
  } finally {
    bar?.stop();
  }
}

// Steps a simulation to its end, with a progress bar on a terminal.
import { setImmediate } from 'node:timers/promises';
import type { Simulation } from '../simulation/simulation.ts';
import { counted, lengthOfTime } from '../report/wording.ts';

/** Milliseconds of work between two chances for the bar to be drawn and for a signal to arrive. */
const SLICE = 100;

export async function stepToEnd(simulation: Simulation, afterStep: () => void, stop: AbortSignal): Promise<void> {
  const bar = process.stderr.isTTY
    ? new (await import('cli-progress')).default.SingleBar({
        format: '{bar} {percentage}%  {status}',
        barCompleteChar: '█',
        barIncompleteChar: '░',
        barsize: 30,
        clearOnComplete: true,
        linewrap: true,
      })
    : undefined;
  bar?.start(simulation.duration, 0, { status: '' });
  try {
    while (!simulation.finished) {
      const pause = performance.now() + SLICE;
      do {
        simulation.step();
        afterStep();
      } while (!simulation.finished && performance.now() < pause);
      const { time, view } = simulation;
      bar?.update(time, { status: `${lengthOfTime(Math.round(time))}, ${counted(view.count, 'person', 'people')}` });
      await setImmediate();
      stop.throwIfAborted();
    }
  } finally {
    bar?.stop();
  }
}

// Steps a simulation to its end, in slices between which signals and timers have their turn.
import { setImmediate } from 'node:timers/promises';
import { INSTANT } from '../engine/measure/frame.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';

/** Milliseconds. */
const SLICE = 100;

interface Stepping {
  /** It ends early at this time, or at this signal. */
  until?: number;
  signal?: AbortSignal;
  afterStep(): void;
  /** Called between two slices of work. */
  atPause(): Promise<void>;
}

export async function stepToEnd(
  simulation: Simulation,
  { until = Infinity, signal, afterStep, atPause }: Stepping,
): Promise<void> {
  const goesOn = (): boolean => !simulation.finished && simulation.time < until - INSTANT && !signal?.aborted;
  while (goesOn()) {
    const pause = performance.now() + SLICE;
    do {
      simulation.step();
      afterStep();
    } while (goesOn() && performance.now() < pause);
    await setImmediate();
    if (goesOn()) await atPause();
  }
}

// A whole run, recorded as `throngway run` records it.
import { createSimulation, type Scenario } from '../../../index.ts';
import { recordRun } from '../../../report.ts';
import type { TimedAct } from './frame.ts';
import { performDue } from './reel.ts';

const TELL_EVERY = 250;

export async function report(
  scenario: Scenario,
  what: 'page' | 'summary',
  title: string,
  acts: TimedAct[],
  tell: (share: number) => void,
): Promise<string> {
  const simulation = await createSimulation(scenario);
  const recorder = recordRun(simulation);
  for (let told = performance.now(); !simulation.finished;) {
    performDue(simulation, acts);
    simulation.step();
    recorder.observe();
    if (performance.now() - told < TELL_EVERY) continue;
    told = performance.now();
    tell(simulation.time / simulation.duration);
  }
  return what === 'page' ? recorder.page(title) : `${JSON.stringify(recorder.summary(), null, 2)}\n`;
}

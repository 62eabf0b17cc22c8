// A whole run, recorded as `throngway run` records it.
import { reportPage } from '../../../report/page.ts';
import { Recorder } from '../../../report/recorder.ts';
import type { Scenario } from '../../../engine/scenario/schema.ts';
import { createSimulation } from '../../../index.ts';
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
  const recorder = new Recorder(simulation);
  for (let told = performance.now(); !simulation.finished;) {
    performDue(simulation, acts);
    simulation.step();
    recorder.observe();
    if (performance.now() - told < TELL_EVERY) continue;
    told = performance.now();
    tell(simulation.time / simulation.duration);
  }
  const run = recorder.report(title);
  return what === 'page' ? reportPage(run) : `${JSON.stringify(run.summary, null, 2)}\n`;
}

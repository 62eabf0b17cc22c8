// What each thread of the pool runs.
import { InputError } from '../engine/core/input/input-error.ts';
import { EventTally } from '../report/run-summary.ts';
import { SafetyRecorder } from '../report/safety.ts';
import { overridden } from '../engine/scenario/overrides.ts';
import { createSimulation } from '../simulate.ts';
import { figuresOf } from './figures.ts';
import { scenarioOf, type Job, type Outcome } from './job.ts';

export default async function perform(job: Job): Promise<Outcome> {
  let simulation;
  try {
    simulation = await createSimulation(overridden(scenarioOf(job), { seed: job.seed }));
    const tally = new EventTally(simulation);
    let safety: SafetyRecorder | undefined;
    while (!simulation.finished) {
      simulation.step();
      if (simulation.hasSmoke) safety ??= new SafetyRecorder(simulation);
      safety?.observe();
    }
    return { figures: figuresOf({ ...tally.summarise(), tenability: safety?.tenability }) };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  } finally {
    simulation?.dispose();
  }
}

import { whole } from '../core/input/fields.ts';
import { InputError } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { parse } from '../core/input/parse.ts';
import { createKernelEngine } from '../avoidance/kernel-engine.ts';
import type { MotionEngine } from '../avoidance/motion-engine.ts';
import { scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';
import type { AgentEngine } from './agent-engine.ts';
import { fork } from './fork.ts';
import { Loop } from './loop.ts';
import { compileSetting } from './setting.ts';
import { Simulation } from './simulation.ts';
import { resume, stateIn, type Snapshot, type State } from './snapshot.ts';

export interface SimulationOptions {
  /** How many threads move a large crowd. A page has more than one only if it is cross-origin isolated.
   * The result is the same on any number. */
  threads?: number;
  /** Engines that crowds can name as their `control`. */
  agentEngines?: Record<string, AgentEngine>;
  /** Takes the place of the built-in kernel. */
  motionEngine?: MotionEngine;
  /** @internal Called with its name whenever a phase of a step has ended, for `run --profile` and the benchmarks. */
  afterPhase?: (phase: string) => void;
}

async function start(scenario: Scenario, options: SimulationOptions, state?: State): Promise<Simulation> {
  const threads = parse(whole(1, LIMITS.threads), options.threads ?? 1, ['threads']);
  const setting = compileSetting(parse(scenarioSchema, scenario), state);
  const motion = options.motionEngine ?? (await createKernelEngine({ model: setting.spec.motion, threads }));
  try {
    const loop = new Loop(setting, motion, options.agentEngines ?? {}, options.afterPhase);
    if (state) resume(loop, state);
    else loop.director?.open();
    return new Simulation(JSON.stringify(scenario), loop, state);
  } catch (error) {
    if (!options.motionEngine) motion.dispose?.();
    throw error;
  }
}

/** Throws an `InputError` that says where, if the scenario is at fault. */
export const createSimulation = (scenario: Scenario, options: SimulationOptions = {}): Promise<Simulation> =>
  start(scenario, options);

/** No schema checks a state, which would take longer than restoring it, so one that was tampered with trips the engine. */
function blameSnapshot(error: unknown): never {
  if (!(error instanceof TypeError)) throw error;
  const message = 'this snapshot is damaged, or its scenario was changed after it was saved';
  throw Object.assign(new InputError([{ path: ['state'], message }]), { cause: error });
}

/** Give it the same engines as the simulation that was saved. `events` fork it: they join those of its scenario. */
export async function restoreSimulation(
  snapshot: Snapshot,
  { events, ...options }: SimulationOptions & Pick<Scenario, 'events'> = {},
): Promise<Simulation> {
  const state = stateIn(snapshot);
  const restore = (scenario: Scenario): Promise<Simulation> => start(scenario, options, state).catch(blameSnapshot);
  return events ? fork(snapshot.scenario, state.step, events, restore) : restore(snapshot.scenario);
}

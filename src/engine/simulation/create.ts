import { whole } from '../core/input/fields.ts';
import { InputError, problemAt } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { parse } from '../core/input/parse.ts';
import { TableMismatch } from '../core/numeric/table.ts';
import { createKernelEngine } from '../avoidance/kernel-engine.ts';
import type { MotionEngine } from '../avoidance/motion-engine.ts';
import type { Language } from '../direction/language.ts';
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

export type RestoreOptions = SimulationOptions & Pick<Scenario, 'events'>;

export async function start(
  language: Language,
  scenario: Scenario,
  options: SimulationOptions,
  state?: State,
): Promise<Simulation> {
  const threads = parse(whole(1, LIMITS.threads), options.threads ?? 1, ['threads']);
  const setting = compileSetting(parse(scenarioSchema, scenario), state);
  const motion = options.motionEngine ?? (await createKernelEngine({ model: setting.spec.motion, threads }));
  try {
    const loop = new Loop(setting, language, motion, options.agentEngines ?? {}, options.afterPhase);
    if (state) resume(loop, state);
    else loop.director?.open();
    return new Simulation(JSON.stringify(scenario), loop, state);
  } catch (error) {
    if (!options.motionEngine) motion.dispose?.();
    throw error;
  }
}

/** Format 1 has no checksums, so damage deep inside it shows only when it trips the engine. */
function blameFormat1(error: unknown): never {
  if (![TypeError, DOMException, TableMismatch].some((type) => error instanceof type)) throw error;
  const how = error instanceof TableMismatch ? error.message : 'its parts do not fit each other or its scenario';
  throw Object.assign(new InputError([problemAt(['state'], { code: 'damaged-snapshot', data: { how } })]), {
    cause: error,
  });
}

export async function restore(
  language: Language,
  snapshot: Snapshot,
  { events, ...options }: RestoreOptions,
): Promise<Simulation> {
  try {
    const state = stateIn(snapshot);
    const goOn = (scenario: Scenario): Promise<Simulation> => start(language, scenario, options, state);
    return await (events ? fork(snapshot.scenario, state.step, events, goOn) : goOn(snapshot.scenario));
  } catch (error) {
    if (snapshot?.format === 1) blameFormat1(error);
    throw error;
  }
}

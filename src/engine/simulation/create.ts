import { createKernelEngine } from '../avoidance/kernel-engine.ts';
import { STEPS_PER_SECOND, type MotionEngine } from '../avoidance/motion-engine.ts';
import { whole } from '../core/input/fields.ts';
import { LIMITS } from '../core/input/limits.ts';
import { parse } from '../core/input/parse.ts';
import type { Language } from '../direction/language.ts';
import { scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';
import type { AgentEngine } from './agent-engine.ts';
import { resume, type Checkpoint } from './checkpoint.ts';
import { fork } from './fork.ts';
import { withoutUnusable } from './migration/format-1-ground.ts';
import type { Resources } from './resources.ts';
import { wire } from './wiring.ts';
import { openSave } from './save/save.ts';
import type { Save } from './save/schema.ts';
import { Things } from './save/things.ts';
import { compileSetting, type Setting } from './setting.ts';
import { Simulation, type Resumed } from './simulation.ts';
import { asSnapshot, checkpointIn, saveIn, scenarioChecksum, type Snapshot } from './snapshot.ts';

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

export interface RestoreOptions extends SimulationOptions, Pick<Scenario, 'events'> {
  /** Takes the place of the snapshot's own, which it may be an edit of. */
  scenario?: Scenario;
}

/** `begin` brings the resources to where the simulation starts from. */
async function assemble(
  language: Language,
  scenario: Scenario,
  setting: Setting,
  options: SimulationOptions,
  begin: (resources: Resources) => Resumed | undefined,
): Promise<Simulation> {
  const threads = parse(whole(1, LIMITS.threads), options.threads ?? 1, ['threads']);
  const motion = options.motionEngine ?? (await createKernelEngine({ model: setting.spec.motion, threads }));
  try {
    const resources = wire(setting, language, motion, options.agentEngines ?? {});
    return new Simulation(JSON.stringify(scenario), resources, begin(resources), options.afterPhase);
  } catch (error) {
    if (!options.motionEngine) motion.dispose?.();
    throw error;
  }
}

export async function start(language: Language, scenario: Scenario, options: SimulationOptions): Promise<Simulation> {
  const setting = compileSetting(parse(scenarioSchema, scenario));
  return assemble(language, scenario, setting, options, (resources) => void resources.direction.director?.open());
}

async function fromCheckpoint(
  language: Language,
  scenario: Scenario,
  state: Checkpoint,
  options: SimulationOptions,
): Promise<Simulation> {
  return assemble(language, scenario, compileSetting(parse(scenarioSchema, scenario), state), options, (resources) => {
    resume(resources, state);
    return { spare: state.spare, measurer: state.measurer, restored: { isExact: true, problems: [] } };
  });
}

async function fromSave(
  language: Language,
  scenario: Scenario,
  save: Save,
  options: SimulationOptions,
): Promise<Simulation> {
  const spec = parse(scenarioSchema, scenario);
  const things = new Things(save, spec);
  return assemble(language, scenario, compileSetting(spec, undefined, things), options, (resources) => {
    const { problems, ...outer } = openSave(resources, save, things);
    return { ...outer, restored: { isExact: false, problems } };
  });
}

export async function restore(
  language: Language,
  given: Snapshot,
  { events, scenario: edited, ...options }: RestoreOptions,
): Promise<Simulation> {
  let snapshot = asSnapshot(given);
  const scenario = edited ?? snapshot.scenario;
  if (snapshot.format === 1 && scenarioChecksum(scenario) !== scenarioChecksum(snapshot.scenario)) {
    // Only its own scenario tells which statements came from there, and which were said since.
    const migrated = await restore(language, snapshot, { agentEngines: options.agentEngines });
    snapshot = migrated.save();
    migrated.dispose();
  }
  const checkpoint = checkpointIn(snapshot, scenario);
  const save = checkpoint ? undefined : saveIn(snapshot);
  const goOn = (forked: Scenario): Promise<Simulation> =>
    save ? fromSave(language, forked, save, options) : fromCheckpoint(language, forked, checkpoint!, options);
  const time = save?.clock.time ?? checkpoint!.step / STEPS_PER_SECOND;
  const open = async (own: Scenario): Promise<Simulation> => {
    try {
      return await (events ? fork(own, time, events, goOn) : goOn(own));
    } catch (error) {
      if (snapshot.format > 1) throw error;
      return open(withoutUnusable(own, error));
    }
  };
  return open(scenario);
}

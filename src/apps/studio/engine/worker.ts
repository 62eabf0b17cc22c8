// The loader, the lexicon and the engine, away from the page's thread.
import { expose } from 'comlink';
import { inspectWorld, populate, type Inspection, type Populated } from '../../../files.ts';
import { nameKey } from '../../../format.ts';
import { scenarioFor, type AgentDescription, type Problem, type Scenario, type WorldObject } from '../../../index.ts';
import { isSame } from '../text/data.ts';
import type { Act, Completions, Frame, TimedAct, Wishes } from './frame.ts';
import type { PlanReading, readPlan } from './importing.ts';
import { problemsOf } from './refusals.ts';
import { resolve, type Resolution } from './resolving.ts';
import { Run } from './run.ts';
import { sampleOf } from './sampling.ts';
import type { Trial } from './trial.ts';
import { files, type Content } from './workspace-files.ts';

let resolved: Inspection | undefined;
let run: Run | undefined;

/** A running world cannot learn new kinds, so an object of a new name carries all that its kind would give. */
async function withMeaning(object: WorldObject, { kinds }: Run): Promise<WorldObject> {
  const alone = await inspectWorld({ walkable: object.shape, objects: [{ ...object, floor: undefined }] }, files);
  const [{ kind, solid, actions, attributes, services }] = alone.meanings;
  if (kind !== undefined && kinds.some((known) => nameKey(known) === nameKey(kind))) return { ...object, kind };
  return JSON.parse(JSON.stringify({ ...object, solid, actions, attributes, services }));
}

const engine = {
  /** `changes` has what differs from the last call; a file without content has gone. Errors leave the run as it is. */
  async load(file: string, changes: [path: string, content?: Content][]): Promise<Resolution & { lacking: string[] }> {
    for (const [path, content] of changes) files.set(path, content);
    const { inspection, resolution } = await resolve(file);
    resolved = inspection;
    return { ...resolution, lacking: resolution.files.filter((path) => files.unread.has(path)) };
  },

  /** Begins a run of what was loaded, and says whether it has. It `keeps` a run that is of the same data. */
  start(keeps: boolean): boolean {
    const scenario = resolved?.scenario;
    if (!scenario || (keeps && isSame(scenario, run?.reel.scenario))) return false;
    run?.reel.simulation?.dispose();
    run = new Run(scenario, resolved!.world?.kinds ?? []);
    return true;
  },

  async frame(time: number | undefined, budget: number, wishes: Wishes): Promise<Frame> {
    await run!.reel.windTo(time ?? run!.reel.simulation?.time ?? 0, budget);
    return run!.frame(wishes);
  },

  async act(act: Act): Promise<Problem[]> {
    try {
      run!.act(act.type === 'add' && !act.object.kind ? { ...act, object: await withMeaning(act.object, run!) } : act);
      return [];
    } catch (error) {
      return problemsOf(error);
    }
  },

  complete: (text: string): Completions => run?.reel.simulation.direction.complete(text) ?? { from: 0, options: [] },

  async report(
    what: 'page' | 'summary',
    title: string,
    acts: TimedAct[],
    tell: (share: number) => void,
  ): Promise<string> {
    return (await import('./reporting.ts')).report(resolved!.scenario!, what, title, acts, tell);
  },

  /** The lexicon's sense of a word, which a world can give as a kind. */
  async senseOf(word: string): Promise<string | undefined> {
    const { inferred } = await inspectWorld(
      { walkable: { rect: [0, 0, 2, 2] }, objects: [{ name: word, at: [1, 1] }] },
      files,
    );
    return inferred[0]?.synset ?? undefined;
  },

  /** Those that an object of this name would offer. */
  async servicesOf(name: string): Promise<string[]> {
    const { meanings } = await inspectWorld(
      { walkable: { rect: [0, 0, 2, 2] }, objects: [{ name, at: [1, 1] }] },
      files,
    );
    return Object.keys(meanings[0].services ?? {});
  },

  trial: async (seed: number, tell: (share: number) => void): Promise<Trial> =>
    (await import('./trial.ts')).trial(resolved!.scenario!, seed, tell),

  inhabitants: (): Populated | undefined => resolved?.world && populate(resolved.world.data),

  importPlan: async (...given: Parameters<typeof readPlan>): Promise<PlanReading> =>
    (await import('./importing.ts')).readPlan(...given),

  sample: async (crowd: number): Promise<AgentDescription[]> =>
    resolved?.scenario ? sampleOf(resolved.scenario, crowd) : [],

  /** What `throngway run --crowd visitors` makes of the world: its entrances, and exits if it lacks them. */
  visit: (): Scenario | undefined => resolved?.world && scenarioFor(resolved.world.data),
};

export type Engine = typeof engine;

expose(engine);

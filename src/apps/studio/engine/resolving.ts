// From the workspace's files to a scenario, by the command's own loader, with what the editors show of it.
import { InputError, problemAt, type Problem } from '../../../engine/core/input/input-error.ts';
import { nameKey } from '../../../engine/core/input/names.ts';
import { parse } from '../../../engine/core/input/parse.ts';
import { resolveNames, type Inferences } from '../../../import/loading/inference.ts';
import { loadFile, scenarioIn, type LoadedFile } from '../../../import/loading/load.ts';
import { startOf } from '../../../import/loading/source.ts';
import { entryOf, locate, locating, plainData, treeOf } from '../../../import/loading/tree.ts';
import { scenario as scenarioSchema, type Scenario } from '../../../engine/scenario/schema.ts';
import type { Layout } from '../../../engine/simulation/api.ts';
import { checkScenario } from '../../../index.ts';
import { describeLayout } from '../../../engine/simulation/describe.ts';
import { compileSetting } from '../../../engine/simulation/setting.ts';
import type { WorldInput } from '../../../engine/world/schema.ts';
import type { World } from '../../../engine/world/world.ts';
import { writtenNature, type WrittenNature } from './natures.ts';
import { files } from './workspace-files.ts';

export interface Meaning extends WrittenNature {
  kind?: string;
  /** With those that it inherits. */
  kinds: string[];
}

export interface Resolution {
  /** The files that were read. */
  files: string[];
  errors: Problem[];
  warnings: Problem[];
  /** If the world can be read, even where the crowds cannot. */
  world?: {
    layout: Layout;
    kinds: string[];
    inferred: Inferences['inferred'];
    /** By name key, in written order. */
    meanings: Record<'object' | 'area', Map<string, Meaning[]>>;
  };
}

export interface Resolved {
  resolution: Resolution;
  world?: WorldInput;
  scenario?: Scenario;
}

export const problemsOf = (error: unknown): Problem[] =>
  error instanceof InputError ? [...error.problems] : [problemAt([], (error as Error).message)];

/** The clock lets the world's expressions name times of day. */
const compileWorld = (world: unknown): World => compileSetting(parse(scenarioSchema, { world, starts: '00:00' })).world;

/** For a world that is in no file, and whose things may have names alone. */
export async function compileNamed(world: object): Promise<World> {
  const tree = treeOf(JSON.parse(JSON.stringify({ world })), startOf('world'));
  await resolveNames(files, tree);
  return compileWorld(plainData(entryOf(tree, 'world')!));
}

function describeWorld(world: World, { inferences }: LoadedFile): Resolution['world'] {
  const meanings = { object: new Map<string, Meaning[]>(), area: new Map<string, Meaning[]>() };
  for (const { spec, nature } of world.entities.values()) {
    if (spec.type === 'site') continue;
    const [known, key] = [meanings[spec.type], nameKey(spec.name)];
    if (!known.has(key)) known.set(key, []);
    known.get(key)!.push({ kind: spec.kind, kinds: [...nature.lineage], ...writtenNature(nature) });
  }
  return { layout: describeLayout(world), kinds: world.kinds.names, inferred: inferences.inferred, meanings };
}

export async function resolve(file: string): Promise<Resolved> {
  const resolved: Resolved = { resolution: { files: [], errors: [], warnings: [] } };
  const { resolution } = resolved;
  files.asked.clear();
  try {
    const loaded = await loadFile(files, file);
    const { tree, inferences } = loaded;
    try {
      const world = plainData(entryOf(tree, 'world')!) as WorldInput;
      resolution.world = describeWorld(compileWorld(world), loaded);
      resolved.world = world;
    } catch {
      // Checking the whole scenario says what is wrong.
    }
    await locating(tree, () => {
      const scenario = scenarioIn(loaded);
      const isOwn = (warning: Problem): boolean =>
        !inferences.isNoise(warning) && (loaded.kind === 'scenario' || warning.path[0] === 'world');
      const doubts = [...inferences.warnings, ...checkScenario(scenario).warnings.filter(isOwn)];
      resolution.warnings = doubts.map((warning) => locate(tree, warning));
      resolved.scenario = scenario;
    });
  } catch (error) {
    resolution.errors = problemsOf(error);
  }
  resolution.files = [...files.asked];
  return resolved;
}

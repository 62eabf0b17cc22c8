// All that an editor shows of a file: its problems in their places, and what its world was taken for.
import { InputError, type Problem } from '../../engine/core/input/input-error.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { scenario as scenarioSchema, type Scenario } from '../../engine/scenario/schema.ts';
import type { Layout } from '../../engine/simulation/api.ts';
import { describeLayout } from '../../engine/simulation/describe.ts';
import { compileSetting } from '../../engine/simulation/setting.ts';
import type { WorldInput } from '../../engine/world/schema.ts';
import { checkScenario } from '../../simulate.ts';
import type { Files } from './files.ts';
import { resolveNames, type Inferences } from './inference.ts';
import { loadFile, scenarioIn } from './load.ts';
import { writtenNature, type WrittenNature } from './natures.ts';
import { startOf } from './source.ts';
import { entryOf, locateAll, locating, plainData, treeOf, type Tree } from './tree.ts';

/** What an object or an area is, after inheritance. */
export interface Meaning extends WrittenNature {
  type: 'object' | 'area';
  name: string;
  kind?: string;
  /** With those that it inherits. */
  kinds: string[];
}

export interface InspectedWorld {
  /** As plain data, with the files that it names in place and a kind for each bare name. */
  data: WorldInput;
  layout: Layout;
  /** The names of the kinds that it defines or was given. */
  kinds: string[];
  /** What the lexicon made of each name. */
  inferred: Inferences['inferred'];
  /** In written order. */
  meanings: Meaning[];
}

export interface Inspection {
  errors: Problem[];
  warnings: Problem[];
  /** If the world can be read, even where the crowds cannot. */
  world?: InspectedWorld;
  /** If there are no errors. */
  scenario?: Scenario;
}

function worldIn(tree: Tree, { inferred }: Inferences): InspectedWorld {
  const data = plainData(entryOf(tree, 'world') ?? { ...tree, content: null }) as WorldInput;
  // The clock lets the world's expressions name times of day.
  const { world } = compileSetting(parse(scenarioSchema, { world: data, starts: '00:00' }));
  const meanings = [...world.entities.values()].flatMap(({ spec: { type, name, kind }, nature }) =>
    type === 'site' || type === 'connection'
      ? []
      : { type, name, kind, kinds: [...nature.lineage], ...writtenNature(nature) },
  );
  return { data, layout: describeLayout(world), kinds: world.kinds.names, inferred, meanings };
}

/** For a world that is in no file, and whose things may have names alone. Throws an `InputError` if it is at fault. */
export async function inspectWorld(world: object, files: Files): Promise<InspectedWorld> {
  const tree = treeOf(JSON.parse(JSON.stringify({ world })), startOf('world'));
  return worldIn(tree, await resolveNames(files, tree));
}

/** Reads a scenario, a world or a floor plan as far as it can. What is wrong with it is in the result, and is not thrown. */
export async function inspectFile(path: string, files: Files): Promise<Inspection> {
  const inspection: Inspection = { errors: [], warnings: [] };
  try {
    const loaded = await loadFile(files, path);
    const { kind, tree, inferences } = loaded;
    try {
      inspection.world = worldIn(tree, inferences);
    } catch {
      // Checking the whole scenario says what is wrong.
    }
    await locating(tree, () => {
      const scenario = scenarioIn(loaded);
      const isOwn = (warning: Problem): boolean =>
        !inferences.isNoise(warning) && (kind === 'scenario' || warning.path[0] === 'world');
      inspection.warnings = locateAll(tree, [
        ...inferences.warnings,
        ...checkScenario(scenario).warnings.filter(isOwn),
      ]);
      inspection.scenario = scenario;
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    inspection.errors = [...error.problems];
  }
  return inspection;
}

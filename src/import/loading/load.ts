// Turns a file into a scenario or a profile of plain data.
import { fieldKey } from '../../engine/core/input/fields.ts';
import { suggestion } from '../../engine/core/input/names.ts';
import type { PlanNote } from '../plans/brief.ts';
import { overridden } from '../../engine/scenario/overrides.ts';
import type { Scenario } from '../../engine/scenario/schema.ts';
import { checkScenario } from '../../simulate.ts';
import type { WorldInput } from '../../engine/world/schema.ts';
import { populate, type PeopleOptions, type Populated } from '../../inhabitants/populate.ts';
import { includeDirection, includeSynonyms } from './direction.ts';
import type { Files } from './files.ts';
import { includeFires } from './fires.ts';
import { resolveNames, type Inferences } from './inference.ts';
import { isPlan } from './plan-files.ts';
import { includePlan, worldOfPlan } from './plan-world.ts';
import { includeInScenario, includeProfile, includeShapes, readTree } from './references.ts';
import { refuseAt } from './source.ts';
import { includeTimetables } from './timetables.ts';
import { entryOf, locating, plainData, type Tree } from './tree.ts';

/** The keys at the top of each kind of file, other than those that they share. */
const KEYS = {
  scenario: 'world crowds seed duration starts day motion events smoke measures rules'.split(' '),
  world: 'walkable obstacles floors stairs lifts links stops areas kinds modules materials objects lexicon plan'.split(
    ' ',
  ),
  profile: 'extends traits scores drift ambitions slices default groupsize knows services returns'.split(' '),
};

export type FileKind = keyof typeof KEYS;

export interface LoadedFile {
  kind: FileKind;
  /** With every file that it names in place, and kinds for its bare names. A world stands under `world`, as in the scenario that runs it. */
  tree: Tree;
  inferences: Inferences;
  /** What was assumed of its floor plan, ignored in it or found cut off. */
  planNotes: PlanNote[];
}

/** The kind whose keys the file uses most; a misspelt key counts for less. */
export function kindOf(tree: Tree): FileKind | undefined {
  const written = [...(tree.content as Map<string, Tree>).keys()].map(fieldKey);
  if (written.includes('world') || written.includes('crowds')) return 'scenario';
  const score = (kind: FileKind): number =>
    written.reduce((sum, key) => sum + (KEYS[kind].includes(key) ? 2 : suggestion(key, KEYS[kind]) ? 1 : 0), 0);
  const [best] = (Object.keys(KEYS) as FileKind[]).sort((a, b) => score(b) - score(a));
  return score(best) > 0 ? best : undefined;
}

/** `edit` may change what the file says before any file that it names is read. */
export async function loadFile(files: Files, file: string, edit?: (tree: Tree) => void): Promise<LoadedFile> {
  const tree = isPlan(files, file) ? worldOfPlan(file) : readTree(files, file);
  edit?.(tree);
  const kind = kindOf(tree);
  if (!kind)
    refuseAt(tree, 'expected a scenario (with "world"), a world (with "walkable") or a profile (with "traits")');
  if (kind === 'scenario') includeInScenario(files, tree);
  else if (kind === 'profile') includeProfile(files, tree, [files.realPath(file)]);
  else includeShapes(files, tree);
  const whole = kind === 'world' ? { ...tree, content: new Map([['world', tree]]) } : tree;
  const planNotes = await includePlan(files, entryOf(whole, 'world'));
  await includeTimetables(files, whole);
  await includeFires(files, whole);
  const isDirected = kind === 'scenario' && includeDirection(files, tree);
  const inferences = await resolveNames(files, whole);
  if (isDirected) await includeSynonyms(files, tree, inferences);
  return { kind, tree: whole, inferences, planNotes };
}

/** The scenario in a file, or for a world one with the people who belong there. Call it within `locating`. */
export function peopleIn({ kind, tree }: LoadedFile, options?: PeopleOptions): Populated {
  if (kind === 'profile') refuseAt(tree, 'this is a crowd profile, which needs a world: name it in a scenario');
  const data = plainData(tree);
  if (kind === 'world') return populate((data as { world: WorldInput }).world, options);
  if (options?.crowd !== undefined)
    refuseAt(tree, '--crowd is for a world or a floor plan, and this scenario has its own crowds');
  return { scenario: overridden(data as Scenario, { starts: options?.starts }), reasons: [] };
}

export const scenarioIn = (loaded: LoadedFile, options?: PeopleOptions): Scenario => peopleIn(loaded, options).scenario;

/**
 * Reads a scenario, a world or a floor plan, with the files that it names, as plain data for `createSimulation`.
 * Objects with no kind get one from their names.
 * Throws an `InputError` that gives the file, line and column of each fault.
 */
export async function loadScenario(path: string, files: Files, options?: PeopleOptions): Promise<Scenario> {
  const loaded = await loadFile(files, path);
  return locating(loaded.tree, () => {
    const scenario = scenarioIn(loaded, options);
    checkScenario(scenario);
    return scenario;
  });
}

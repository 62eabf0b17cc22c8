// Reads a file, and puts the files that it names in their places.
import { dirname, isAbsolute, join } from 'pathe';
import { BUILT_IN_PROFILES } from '../../engine/agents/built-in.ts';
import { isWktPath } from '../../engine/core/geometry/shape.ts';
import { fieldKey } from '../../engine/core/input/fields.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import type { Files } from './files.ts';
import { readJson } from './json.ts';
import { includeScores } from './questionnaire.ts';
import { isPlan } from './plan-files.ts';
import { readSource, refuseAt, type Place, type Source } from './source.ts';
import { entryOf, rowsOf, type Tree } from './tree.ts';
import { readYaml } from './yaml.ts';

const BUILT_IN = Object.keys(BUILT_IN_PROFILES);

/** Text under these keys is never a shape, whatever it ends with. */
const NEVER_SHAPES = new Set(['name', 'id', 'kind', 'attributes', 'traits', 'profile', 'lexicon', 'plan', 'timetable']);

export const isBuiltInProfile = (name: string): boolean => BUILT_IN.includes(nameKey(name));

const wholeText = (source: Source): Tree => ({ source, offset: 0, content: source.text });

export function readTree(files: Files, file: string, namedAt?: Place, alternatives?: string[]): Tree {
  const source = readSource(files, file, namedAt, alternatives);
  const tree = /\.json[c5]?$/i.test(file) ? readJson(source) : readYaml(source);
  if (tree.content === null) refuseAt(tree, 'the file is empty');
  return tree.content instanceof Map ? tree : refuseAt(tree, 'expected keys and values, such as "format: 1"');
}

export function fileNamedBy({ source, content }: Tree): string {
  const written = String(content).trim().replaceAll('\\', '/');
  return isAbsolute(written) ? written : join(dirname(source.file), written);
}

/** `namers` are the real paths of the files that led to this profile. */
export function includeProfile(files: Files, profile: Tree | undefined, namers: string[]): void {
  if (typeof profile?.content === 'string' && !isBuiltInProfile(profile.content)) {
    const file = fileNamedBy(profile);
    const included = readTree(files, file, profile, /[./\\]/.test(profile.content) ? [] : BUILT_IN);
    const real = files.realPath(file);
    if (namers.includes(real)) refuseAt(profile, `"${file}" leads back to this file: a profile cannot extend itself`);
    if (namers.length > LIMITS.nesting) refuseAt(profile, `profiles may extend at most ${LIMITS.nesting} others`);
    namers = [...namers, real];
    Object.assign(profile, included);
  }
  includeScores(files, profile, fileNamedBy);
  const base = entryOf(profile, 'extends');
  if (base) includeProfile(files, base, namers);
}

export function includeShapes(files: Files, tree: Tree, read = new Map<string, Source>()): void {
  const { content } = tree;
  if (isWktPath(content)) {
    const file = fileNamedBy(tree);
    const source = read.get(file) ?? readSource(files, file, tree);
    read.set(file, source);
    Object.assign(tree, wholeText(source));
  } else if (Array.isArray(content)) {
    for (const item of content) includeShapes(files, item, read);
  } else if (content instanceof Map) {
    for (const [key, value] of content) if (!NEVER_SHAPES.has(fieldKey(key))) includeShapes(files, value, read);
  }
}

export function includeInScenario(files: Files, scenario: Tree): void {
  const [world, crowds] = [entryOf(scenario, 'world'), entryOf(scenario, 'crowds')];
  if (typeof world?.content === 'string') {
    const file = fileNamedBy(world);
    Object.assign(
      world,
      isPlan(files, file) ? { content: new Map([['plan', { ...world }]]) } : readTree(files, file, world),
    );
  }
  for (const crowd of crowds ? rowsOf(crowds) : []) includeProfile(files, entryOf(crowd, 'profile'), []);
  includeShapes(files, scenario);
}

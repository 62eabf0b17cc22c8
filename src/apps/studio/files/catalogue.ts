// Which files are scenarios, worlds and profiles, and what to call them.
import { basename, dirname, join, parse } from 'pathe';
import type { FileKind } from '../../../files.ts';
import { isDocumentFile } from '../text/document.ts';
import { Part } from '../text/part.ts';
import { EXAMPLES, FIRST_EXAMPLE } from './examples.ts';
import { fileAt, useWorkspace } from './workspace.ts';

const TELLING_KEYS: [FileKind, string[]][] = [
  ['scenario', ['world', 'crowds']],
  ['world', ['walkable', 'navmesh', 'floors', 'plan']],
  ['profile', ['traits', 'ambitions', 'slices', 'extends']],
];

/** A file that cannot be read counts as a scenario, so that it can be opened and mended. */
export function kindOf(path: string): FileKind | undefined {
  if (!isDocumentFile(path)) return undefined;
  const root = Part.of(path);
  if (!root.exists) return 'scenario';
  return TELLING_KEYS.find(([, keys]) => keys.some((key) => root.at(key).value !== undefined))?.[0];
}

export const filesOfKind = (...kinds: FileKind[]): string[] =>
  Object.keys(useWorkspace.getState().files)
    .filter((path) => kinds.includes(kindOf(path)!))
    .sort();

/** Once it is saved, it is the user's own. */
export const isExample = (path: string): boolean => EXAMPLES.has(path) && !fileAt(path)?.version;

/** One of the user's own, if there is any other than `except`. */
export const firstToOpen = (except?: string): string =>
  [...filesOfKind('scenario'), ...filesOfKind('world')].find(
    (path) => path !== except && !isExample(path) && Part.of(path).exists,
  ) ?? FIRST_EXAMPLE;

export function titleOf(path: string): string {
  const { name } = parse(path);
  const folder = basename(dirname(path)).replace(/^\.$/, '');
  return Part.of(path).at('name').text || (['scenario', 'world'].includes(name) && folder) || name;
}

export const stemOf = (title: string): string =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .slice(0, 60) ?? 'untitled';

/** In any letter case, since many disks do not tell them apart. */
export function isTaken(path: string): boolean {
  const { files, stored } = useWorkspace.getState();
  const paths = [...Object.keys(files), ...stored.map((file) => file.path)];
  return paths.some((other) => other.toLowerCase() === path.toLowerCase());
}

export function freePath(title: string, folder = '.', extension = '.yaml'): string {
  const stem = join(folder, stemOf(title));
  let path = stem + extension;
  for (let n = 2; isTaken(path); n++) path = `${stem}-${n}${extension}`;
  return path;
}

/** Where the answers to the lexicon's questions about a file's names are kept. */
export const answersOf = (path: string): string => join(dirname(path), `${parse(path).name}.answers.json`);

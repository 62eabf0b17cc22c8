import { basename, dirname, parse, resolve } from 'node:path';
import { entryOf, type Tree } from './tree.ts';

const USUAL_NAMES = ['scenario', 'world', 'sweep', 'run'];

/** The `name` in a file, or else the file's own, or its folder's if the file has a usual one. */
export function titleOf(file: string, tree?: Tree): string {
  const { name } = parse(file);
  const fallback = USUAL_NAMES.includes(name) ? basename(dirname(resolve(file))) : name;
  return String(entryOf(tree, 'name')?.content ?? fallback);
}

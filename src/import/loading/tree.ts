// A document's values with the place of each. One tree may span several files.
import { fieldKey, isRecord } from '../../engine/core/input/fields.ts';
import { InputError, type Problem } from '../../engine/core/input/input-error.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import type { Code } from '../../engine/core/input/causes.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { positionOf, refuseAt, type Place } from './source.ts';

export type Scalar = string | number | boolean | null;

export interface Tree extends Place {
  content: Scalar | Tree[] | Map<string, Tree>;
  /** Where its key is written, if it has one. */
  key?: Place;
}

export const TOO_DEEP = `this is nested too deeply: the most is ${LIMITS.nesting} levels`;

export function addEntry(entries: Map<string, Tree>, name: string, key: Place, value: Tree): void {
  const earlier = entries.get(name)?.key;
  if (earlier) refuseAt(key, `"${name}" is given twice; the first is on line ${positionOf(earlier).line}`);
  value.key = key;
  entries.set(name, value);
}

export function plainData({ content }: Tree): unknown {
  if (Array.isArray(content)) return content.map(plainData);
  if (content instanceof Map) return Object.fromEntries([...content].map(([key, value]) => [key, plainData(value)]));
  return content;
}

/** Loading changes a tree, so whatever stands in several places needs a copy in each. */
export function copyOf(tree: Tree): Tree {
  const { content } = tree;
  if (Array.isArray(content)) return { ...tree, content: content.map(copyOf) };
  if (!(content instanceof Map)) return { ...tree };
  return { ...tree, content: new Map([...content].map(([key, value]) => [key, copyOf(value)])) };
}

/** The value under a key, however the file spells it. */
export function entryOf(tree: Tree | undefined, key: string): Tree | undefined {
  if (!(tree?.content instanceof Map)) return undefined;
  const wanted = fieldKey(key);
  return tree.content.get(key) ?? [...tree.content].find(([written]) => fieldKey(written) === wanted)?.[1];
}

/** The rows of a list without the empty ones; one item may stand without the brackets. */
export const rowsOf = (tree: Tree): Tree[] =>
  Array.isArray(tree.content) ? tree.content.filter((row) => row.content !== null) : [tree];

const isCollection = ({ content }: Tree): boolean => typeof content === 'object';

/** A text may stand indented in its file, so each of its lines is looked for after the one before. */
function placeInText({ source, offset, content }: Tree, line: number, column: number): Place {
  let [start, end] = [offset, offset];
  for (const text of String(content).split('\n', line)) {
    start = source.text.indexOf(text, end);
    if (start < 0) return { source, offset };
    end = start + text.length;
  }
  return { source, offset: start + column - 1 };
}

const ABOUT_KEYS: Code[] = ['unknown-key', 'repeated-key', 'unusable-key'];

/** Gives a problem the place of the deepest value on its path. */
export function locate(root: Tree, problem: Problem, rowsIn = rowsOf): Problem {
  if (problem.file !== undefined) return problem;
  let tree = root;
  for (const step of problem.path) {
    const next = typeof step === 'number' ? rowsIn(tree)[step] : entryOf(tree, step);
    if (!next) break;
    tree = next;
  }
  if (problem.line !== undefined)
    return { ...problem, ...positionOf(placeInText(tree, problem.line, problem.column!)) };
  const aboutKey = isCollection(tree) || ABOUT_KEYS.includes(problem.code);
  return { ...problem, ...positionOf(aboutKey && tree.key?.source === tree.source ? tree.key : tree) };
}

/** Each list is gone through once, however many of its rows are at fault. */
export function locateAll(root: Tree, problems: readonly Problem[]): Problem[] {
  const rowsIn = remembering(rowsOf);
  return problems.map((problem) => locate(root, problem, rowsIn));
}

/** Does something with the tree's data, and gives any complaint about that data its file, line and column. */
export async function locating<T>(root: Tree, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(locateAll(root, error.problems)) : error;
  }
}

export const textOf = (tree: Tree | undefined): string =>
  typeof tree?.content === 'object' ? '' : String(tree?.content ?? '').trim();

/** Plain data as a tree, all of it at one place. */
export function treeOf(data: unknown, { source, offset }: Place): Tree {
  if (Array.isArray(data)) return { source, offset, content: data.map((item) => treeOf(item, { source, offset })) };
  if (!isRecord(data)) return { source, offset, content: data as Scalar };
  return {
    source,
    offset,
    content: new Map(Object.entries(data).map(([key, value]) => [key, treeOf(value, { source, offset })])),
  };
}

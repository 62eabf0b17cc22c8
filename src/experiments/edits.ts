// Puts a value at a dotted path of a scenario, before the files that the scenario names are read.
import { fieldKey } from '../engine/core/input/fields.ts';
import { nameKey, unknownName } from '../engine/core/input/names.ts';
import { disk } from '../import/loading/disk.ts';
import { isPlan } from '../import/loading/plan-files.ts';
import { fileNamedBy, isBuiltInProfile, readTree } from '../import/loading/references.ts';
import { refuseAt, type Place } from '../import/loading/source.ts';
import { copyOf, entryOf, rowsOf, type Tree } from '../import/loading/tree.ts';

const namesOf = (row: Tree): string[] =>
  ['id', 'name'].flatMap((key) => (entryOf(row, key) ? String(entryOf(row, key)!.content) : []));

/** A path may lead on into a profile, a world or a plan that is only named. */
function opened(tree: Tree, key: string): Tree['content'] {
  const { content } = tree;
  if (content === null) return new Map();
  if (typeof content !== 'string' || !['world', 'plan', 'profile', 'extends'].includes(key)) return content;
  const under = (entry: string): Tree['content'] => new Map([[entry, { ...tree }]]);
  if (key === 'plan') return under('file');
  if (key === 'world' && isPlan(disk, fileNamedBy(tree))) return under('plan');
  return key !== 'world' && isBuiltInProfile(content)
    ? under('extends')
    : readTree(disk, fileNamedBy(tree), tree).content;
}

/** The part of `tree` that a step names: a row by its number or its name, or an entry, which is made if need be. */
function childOf(tree: Tree, step: string, path: Place): Tree {
  const { content } = tree;
  if (content instanceof Map) {
    // One item may stand for a list of one.
    if (step === '0' && !content.has(step)) return tree;
    if (!entryOf(tree, step)) content.set(step, { ...path, key: path, content: null });
    return entryOf(tree, step)!;
  }
  const rows = rowsOf(tree);
  if (/^\d+$/.test(step))
    return rows[Number(step)] ?? refuseAt(path, `there is no item ${step}: there are ${rows.length}, counted from 0`);
  if (!Array.isArray(content)) refuseAt(path, `"${step}" cannot be looked up in the single value "${content}"`);
  const named = rows.filter((row) => namesOf(row).some((name) => nameKey(name) === nameKey(step)));
  if (named.length > 1) refuseAt(path, `${named.length} items are called "${step}": give the number or the id of one`);
  return named[0] ?? refuseAt(path, unknownName('name', step, rows.flatMap(namesOf)));
}

/** A plan's objects are not written in the world, which adds to one by a row with its name and no place. */
function addRowFor(name: string, objects: Tree, place: Place): void {
  const rows = objects.content === null ? [] : rowsOf(objects);
  if (/^\d+$/.test(name) || rows.flatMap(namesOf).some((other) => nameKey(other) === nameKey(name))) return;
  objects.content = [...rows, { ...place, content: new Map([['name', { ...place, content: name }]]) }];
}

/** `place` is where the path is written. */
export function put(scenario: Tree, path: string, place: Place, value: Tree): void {
  let [parent, tree, key] = [scenario, scenario, ''];
  for (const step of path.split('.').map((text) => text.trim())) {
    if (step === '') refuseAt(place, 'expected keys and numbers joined by dots, such as crowds.0.socket.cap');
    if (tree.content === null && /^\d+$/.test(step))
      refuseAt(place, `the scenario has no "${key}" here, so no item ${step} of it`);
    if (key === 'objects' && entryOf(parent, 'plan')) addRowFor(step, tree, place);
    tree.content = opened(tree, key);
    [parent, tree, key] = [tree, childOf(tree, step, place), fieldKey(step)];
  }
  Object.assign(tree, copyOf(value), { key: place });
}

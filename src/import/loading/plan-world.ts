// A world that names a floor plan under `plan`, and adds to it.
import { basename } from 'pathe';
import { fieldKey } from '../../engine/core/input/fields.ts';
import { nameKey, suggestion } from '../../engine/core/input/names.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import type { PlanNote } from '../plans/brief.ts';
import { readPlan } from '../plans/import-plan.ts';
import { planKey, type Overrides } from '../plans/overrides.ts';
import type { Files } from './files.ts';
import { openPlan } from './plan-files.ts';
import { fileNamedBy } from './references.ts';
import { refuseAt, startOf } from './source.ts';
import { copyOf, entryOf, locating, plainData, rowsOf, textOf, treeOf, type Tree } from './tree.ts';

type Entries = Map<string, Tree>;

/** Keys whose rows join the plan's, and keys whose entries do so by name. Any other replaces the plan's. */
const LISTS = new Set(['obstacles', 'stairs', 'lifts', 'links']);
const BY_NAME = new Set(['floors', 'areas']);

/** The world that is only a plan. */
export const worldOfPlan = (file: string): Tree => treeOf({ plan: { file: basename(file) } }, startOf(file));

/** An edit for `loadFile` that gives the file's plan a scale, if there is one to give. */
export const withScale =
  (scale: string | undefined) =>
  (tree: Tree): void => {
    if (scale === undefined) return;
    const plan = entryOf(entryOf(tree, 'world') ?? tree, 'plan');
    if (!plan) refuseAt(tree, '--scale is for a floor plan, or a world that names one under "plan"');
    if (!isMap(plan)) plan.content = new Map([['file', { ...plan }]]);
    put(plan.content as Entries, 'scale', treeOf(scale, plan));
  };

const isMap = (tree: Tree | undefined): tree is Tree & { content: Entries } => tree?.content instanceof Map;

function put(entries: Entries, key: string, value: Tree): void {
  for (const other of [...entries.keys()]) if (fieldKey(other) === fieldKey(key)) entries.delete(other);
  entries.set(key, value);
}

/** An object with no place of its own adds its keys to the plan's objects of that name, whatever their numbers. */
function withObjects(drawn: Tree[], own: Tree[]): Tree[] {
  const named = new Map<string, Tree[]>();
  for (const object of drawn) {
    const key = nameKey(textOf(entryOf(object, 'name')));
    for (const each of new Set([key, key.replace(/ \d+$/, '')])) addTo(named, each, object);
  }
  const added = own.filter((object) => {
    const name = entryOf(object, 'name');
    if (!name || entryOf(object, 'at') || entryOf(object, 'shape')) return true;
    const amended = named.get(nameKey(textOf(name)));
    if (!amended)
      refuseAt(
        name,
        `the plan has no object "${textOf(name)}" to add to${suggestion(textOf(name), named.keys()) || ': give this one a point or a shape'}`,
      );
    const keys = new Map([...(object.content as Entries)].filter(([, value]) => value !== name));
    for (const each of amended) merge(each, copyOf({ ...object, content: keys }));
    return false;
  });
  return [...drawn, ...added];
}

/** With `mayAdd`, an entry that is more than a shape adds its keys to the plan's of that name. Any other replaces it. */
function mergeByName(drawn: Entries, own: Entries, mayAdd: boolean): void {
  const written = new Map([...drawn.keys()].map((name) => [nameKey(name), name]));
  for (const [name, entry] of own) {
    const same = written.get(nameKey(name));
    const adds = mayAdd && isMap(entry) && !entryOf(entry, 'rect') && !entryOf(entry, 'circle');
    if (same !== undefined && adds && isMap(drawn.get(same))) merge(drawn.get(same)!, entry);
    else {
      drawn.delete(same ?? name);
      drawn.set(name, entry);
      written.set(nameKey(name), name);
    }
  }
}

function merge(drawn: Tree, own: Tree): void {
  for (const [key, value] of own.content as Entries) {
    const earlier = entryOf(drawn, key);
    if (value.content === null) continue;
    if (earlier && fieldKey(key) === 'objects') earlier.content = withObjects(rowsOf(earlier), rowsOf(value));
    else if (earlier && LISTS.has(fieldKey(key)) && Array.isArray(value.content))
      earlier.content = [...rowsOf(earlier), ...rowsOf(value)];
    else if (isMap(earlier) && isMap(value) && (BY_NAME.has(fieldKey(key)) || fieldKey(key) === 'kinds')) {
      mergeByName(earlier.content, value.content, BY_NAME.has(fieldKey(key)));
    } else put(drawn.content as Entries, key, value);
  }
}

/** Puts a world's plan in its place, if it names one, and gives what the import had to say. */
export async function includePlan(files: Files, world: Tree | undefined): Promise<PlanNote[]> {
  const plan = entryOf(world, 'plan');
  if (!plan || !isMap(world)) return [];
  const own = new Map([...world.content].filter(([, value]) => value !== plan));
  const named = entryOf(plan, 'file') ?? plan;
  const objects = entryOf(world, 'objects');
  const hasOwnExit = (objects ? rowsOf(objects) : []).some(
    (object) => nameKey(textOf(entryOf(object, 'kind') ?? entryOf(object, 'name'))) === 'exit',
  );
  const imported = await locating(plan, () => {
    const told = parse(planKey, plainData(plan)) as Overrides;
    return readPlan(openPlan(files, fileNamedBy(named), named), told, hasOwnExit);
  });
  const drawn = treeOf(imported.world, startOf(fileNamedBy(named)));
  // In a building of several floors, the world's own obstacles stand on the first, as its objects do.
  const [ground] = (entryOf(drawn, 'floors')?.content as Entries | undefined)?.values() ?? [];
  const obstacles = [...own].find(([key]) => ground && fieldKey(key) === 'obstacles');
  if (obstacles && own.delete(obstacles[0])) merge(ground, { ...world, content: new Map([obstacles]) });
  merge(drawn, { ...world, content: own });
  world.content = drawn.content as Entries;
  return imported.notes;
}

// Renaming and deleting, with whatever refers to the thing by its name.
import { nameKey } from '../../../format.ts';
import type { Path } from '../../../index.ts';
import { useRun } from '../run/state.ts';
import { notify, select, setView } from '../shell/view.ts';
import { edit, Part } from '../text/part.ts';
import { crowdParts, currentDraft, scenarioPart, unnumbered, worldPart, type Item } from './items.ts';
import {
  arrivalsAt,
  idleEvents,
  referencesToDemographic,
  referencesToFloor,
  referencesToThing,
  sayings,
  scenariosOf,
  type Reference,
} from './references.ts';
import { staffOf } from './staffing.ts';

const isNamed = ({ home }: Item): boolean => ['objects', 'areas', 'stairs', 'lifts', 'stops', 'smoke'].includes(home);

const sharingScenarios = (): Part[] => scenariosOf(worldPart(), scenarioPart().file);

/** The references that would find nothing, or something else, if these items went or one took a new name. */
function strandedBy(items: Item[], renamedTo?: string): Reference[] {
  const [{ things, world, hasPlanFile }, scenarios] = [currentDraft(), sharingScenarios()];
  const leaving = new Set(items.map(({ key }) => key));
  const written = new Set(things.map(({ name }) => nameKey(name)));
  const drawn = hasPlanFile ? (useRun.getState().resolution?.world?.layout.objects ?? []) : [];
  const others = [
    ...things
      .filter((thing) => isNamed(thing) && !leaving.has(thing.key))
      .map(({ name, meaning }) => ({ name, kinds: meaning?.kinds ?? [] })),
    ...drawn.filter(({ name }) => !written.has(nameKey(name))),
  ];
  const names = others.map(({ name }) => name);
  const taken = new Set(names.map(nameKey));
  const kinds = new Set(others.flatMap((other) => other.kinds));
  const families = new Set([...names, renamedTo ?? ''].map(unnumbered));

  return items.filter(isNamed).flatMap(({ name, part, meaning }) => {
    const own = meaning?.kinds ?? [nameKey(part.at('kind').text)];
    const keepsKind = renamedTo !== undefined && !['', 'auto'].includes(part.at('kind').text);
    const isKind = (word: string): boolean => kinds.has(nameKey(word)) || (keepsKind && own.includes(nameKey(word)));
    const id = renamedTo === undefined ? part.at('id').text : '';
    const lost = [...new Set([name, id].map(nameKey))].filter((word) => word && !taken.has(word));
    const vague = [...new Set([unnumbered(name), ...own])].filter(
      (word) => word && word !== nameKey(name) && !taken.has(word) && !families.has(word) && !isKind(word),
    );
    return [
      ...lost.flatMap((word) => referencesToThing(word, world, scenarios)),
      ...lost.flatMap((word) => (isKind(word) ? [] : sayings(scenarios, word, names))),
      ...vague.flatMap((word) => arrivalsAt(word, scenarios)),
    ];
  });
}

export function renameItem(item: Item, name: string): void {
  if (!name) return;
  let renamed = item.part;
  edit(() => {
    const isTaken =
      item.home === 'areas' &&
      currentDraft()
        .world.at('areas')
        .entries.some((area) => area.key !== item.key && nameKey(area.name) === nameKey(name));
    if (isTaken) return notify(`The name "${name}" is taken.`);
    for (const reference of strandedBy([item], name)) reference.rename(name);
    if (item.home === 'areas') renamed = item.part.rename(name);
    else item.part.at('name').set(name);
  });
  select(renamed);
}

const crowdNames = (): string[] => crowdParts().map((crowd) => crowd.at('name').text);
const thingNames = (): string[] => currentDraft().things.map(({ name }) => name);

export function renameCrowd(crowd: Part, name: string): void {
  const old = crowd.at('name').text;
  if (!name) return;
  if (nameKey(name) !== nameKey(old) && crowdNames().map(nameKey).includes(nameKey(name)))
    return notify(`The name "${name}" is taken.`);
  edit(() => {
    for (const reference of old ? sayings([scenarioPart()], old, [...crowdNames(), ...thingNames()]) : [])
      reference.rename(name);
    crowd.at('name').set(name);
  });
}

export function renameDemographic(demographic: Part, name: string): void {
  const [old, scenario] = [demographic.name, scenarioPart()];
  edit(() => {
    if (!name || demographic.rename(name).name === old) return;
    const references = [
      ...referencesToDemographic(old, worldPart(), scenarioPart()),
      ...sayings([scenario], old, [...crowdNames(), ...thingNames()]),
    ];
    for (const reference of references) reference.rename(name);
  });
}

/** Later rows come first, so that the numbers of the others hold while they are removed. */
function lastFirst(a: Path, b: Path): number {
  const at = a.findIndex((step, i) => step !== b[i]);
  return typeof a[at] === 'number' && typeof b[at] === 'number'
    ? b[at] - a[at]
    : String(b[at]).localeCompare(String(a[at]));
}

const liesWithin = (keys: { has(key: string): boolean }, { file, path }: Part): boolean =>
  path.some((_, depth) => keys.has(Part.of(file).at(...path.slice(0, depth)).key));

/** Says whether it has. A condition or a rule that needs one of them is shown instead. */
function removeAll(parts: Part[], references: Reference[]): boolean {
  const own = new Set(parts.map(({ key }) => key));
  const outside = references.filter(({ part }) => !own.has(part.key) && !liesWithin(own, part));
  const dependants = outside.flatMap(({ dependant }) => dependant ?? []);
  const all = new Map([...parts, ...dependants.map(({ part }) => part)].map((part) => [part.key, part]));
  const obstacle = outside.find(({ part }) => !all.has(part.key) && !liesWithin(all, part))?.part;
  if (obstacle) {
    notify(`Not deleted: ${obstacle.file} needs it in "${obstacle.text.trim().slice(0, 80)}". Change that first.`);
    setView({ showsText: true, place: { file: obstacle.file, path: obstacle.path } });
    return false;
  }
  edit(() => {
    const outermost = [...all.values()].filter((part) => !liesWithin(all, part));
    for (const part of outermost.sort((a, b) => lastFirst(a.path, b.path))) {
      part.remove();
      // The list stays, even when it is empty.
      if (nameKey(part.name) === 'spawn') part.set([]);
    }
    for (const file of new Set(dependants.map(({ part }) => part.file)))
      for (const event of idleEvents(Part.of(file)).toReversed()) event.remove();
  });
  const also = new Intl.ListFormat('en').format(new Set(dependants.map(({ called }) => called)));
  if (also) notify(`That also deleted ${also}. Undo brings it all back.`);
  select();
  return true;
}

export const removeParts = (parts: Part[]): boolean => removeAll(parts, []);

export const removeItems = (items: Item[]): boolean =>
  removeAll(
    items.map(({ part }) => part),
    [
      ...strandedBy(items),
      ...items
        .flatMap((item) => staffOf(item) ?? [])
        .map((part) => ({ part, dependant: { part, called: 'its staff' }, rename: () => {} })),
    ],
  );

/** With all that stands on it. A lift stays if it still joins two floors. */
export function removeFloor(index: number): boolean {
  const { things, floors, world } = currentDraft();
  const items = things.filter(({ floors: on, home }) => on.includes(index) && (home !== 'lifts' || on.length < 3));
  return removeAll(
    [floors[index].part, ...items.map(({ part }) => part)],
    [...strandedBy(items), ...referencesToFloor(floors[index].name, world, sharingScenarios())],
  );
}

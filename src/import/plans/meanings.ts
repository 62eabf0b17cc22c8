// Asks the lexicon what a plan's labels and classes mean. Plain names are left for loading to read.
import { areaOf } from '../../engine/core/geometry/region.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import type { Brief } from './brief.ts';
import type { Thing } from './drawing.ts';
import { fittingCalled } from './uses.ts';

export interface Meant extends Thing {
  kind?: string;
  services?: Record<string, { slots: number }>;
}

export type Kinds = Record<string, { modules?: string[] }>;

/** What labels mean where the lexicon would not know: a room for toilets, and chains that are found the world over. */
const LABELS: [RegExp, string][] = [
  [/^(toilets|w\.?c\.?s?)( \d+)?$/, 'restroom'],
  [/^(living|great|family|sitting) (area|room)$/, 'living room'],
  [/^(kfc|mc ?donald.?s|burger king|subway|taco bell|wendy.?s|five guys|popeyes|domino.?s|pizza hut)$/, 'snack bar'],
  [/^(starbucks|costa|dunkin|tim hortons|pret a manger)\b/, 'cafe'],
  [/^(7.?eleven|circle k|spar|lidl|aldi|tesco|carrefour)\b/, 'convenience store'],
];

const NOT_FOR_VISITORS = /\b(private|staff|office|storage|store ?room|service|security|plant|technical|vacant)\b/i;

/** A room that was found by its walls alone offers nothing beyond the things in it. */
const isFound = ({ role, isBuiltIn, isLabel }: Thing): boolean => role === 'area' && Boolean(isBuiltIn) && !isLabel;
const isRead = (thing: Thing): boolean => Boolean(thing.isLabel) || (thing.role === 'area' && !isFound(thing));

const inEnglish = ({ name, role, use }: Thing): string | undefined =>
  role !== 'area' ? fittingCalled(name) : use === 'toilet' ? 'restroom' : use;

/** For the library's modules that serve more people in a larger room: the service, and the square metres for each. */
const ROOM_FOR_ONE = new Map<string, [string, number]>([
  ['toilets', ['use the toilet', 2.5]],
  ['sitting in rows', ['sit', 1.5]],
]);

/** A smaller room keeps the library's slots. */
const LARGE_ROOM = 25;

function slotsIn({ role, region }: Thing, modules: string[] | null | undefined): Meant['services'] {
  const area = role === 'area' ? areaOf(region!) : 0;
  const sized = area > LARGE_ROOM ? (modules ?? []).filter((module) => ROOM_FOR_ONE.has(module)) : [];
  return Object.fromEntries(
    sized
      .map((module) => ROOM_FOR_ONE.get(module)!)
      .map(([service, each]) => [service, { slots: Math.min(Math.floor(area / each), 200) }]),
  );
}

/** The library modules that each name calls for, or null if the name is unknown. */
async function modulesFor(names: string[]): Promise<Map<string, string[] | null>> {
  if (names.length === 0) return new Map();
  const { compactKindMaker } = await import('../../lexicon/compact.ts');
  const inferred = (await compactKindMaker()).infer([...new Set(names)].map((name) => ({ name })));
  return new Map(
    inferred.map(({ name, kind, modules }) => [name, kind === null ? null : modules.map(({ module }) => module)]),
  );
}

/** Gives things their kinds, and drops the labels that name neither a room nor anything of use. */
export async function withKinds(given: readonly Thing[], brief: Brief): Promise<{ things: Meant[]; kinds: Kinds }> {
  const things = given.map((thing) => {
    const chain = isRead(thing) && !thing.meanings && LABELS.find(([names]) => names.test(nameKey(thing.name)))?.[1];
    return chain ? { ...thing, isLabel: false, meanings: [chain] } : thing;
  });

  const modules = await modulesFor(
    things.flatMap(
      (thing) =>
        thing.meanings ?? (isRead(thing) || inEnglish(thing) ? [thing.name, inEnglish(thing) ?? thing.name] : []),
    ),
  );
  const offers = (name: string): boolean => Boolean(modules.get(name)?.length);
  const rooms = things.filter((thing) => thing.role === 'area' && !thing.meanings && !isFound(thing));
  const brands = rooms.filter(({ name, use }) => !use && modules.get(name) === null && !/\d/.test(name));
  const hasShop =
    rooms.some(({ name }) => modules.get(name)?.includes('shopping')) ||
    things.some((thing, i) => thing !== given[i] && !thing.meanings![0].endsWith('room'));
  // The rooms of an office block bear the names of its departments.
  const offices = things.filter(({ use }) => use === 'office').length;
  const isMall = hasShop && brands.length >= Math.max(3, rooms.length / 4, 4 * offices);

  const kinds = new Map<string, Kinds[string]>();
  const [shops, dropped] = [[] as string[], [] as string[]];
  const meant = things.flatMap((thing): Meant[] => {
    const { name, role } = thing;
    const english = thing.meanings || isFound(thing) || offers(name) ? undefined : inEnglish(thing);
    const meanings = english && offers(english) ? [english] : thing.meanings;
    if (meanings) {
      const meaning = meanings.find(offers) ?? meanings[0];
      kinds.set(nameKey(meaning), offers(meaning) ? { modules: modules.get(meaning)! } : {});
      return [{ ...thing, kind: nameKey(meaning), services: slotsIn(thing, modules.get(meaning)) }];
    }
    if (!isRead(thing)) return [thing];
    if (offers(name))
      return [role === 'area' ? { ...thing, kind: 'auto', services: slotsIn(thing, modules.get(name)) } : thing];
    if (role !== 'area') {
      if (!thing.isBuiltIn) dropped.push(name);
      return [];
    }
    if (!isMall || thing.use || NOT_FOR_VISITORS.test(name)) return [thing];
    shops.push(name);
    kinds.set('shop', { modules: ['shopping'] });
    return [{ ...thing, kind: 'shop', use: 'shop' }];
  });
  brief.list('assumed', 'these rooms are shops, since many bear brand names', shops);
  brief.list('ignored', 'labels that name nothing of use', dropped);
  brief.list(
    'warning',
    'these kinds offer nothing until you give them services',
    [...kinds].flatMap(([kind, { modules: some }]) => (some ? [] : kind)),
  );
  return { things: meant, kinds: Object.fromEntries(kinds) };
}

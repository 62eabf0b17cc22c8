// The places that name a thing, a crowd or a demographic, so that they can follow when it is renamed or deleted.
import { fieldKey, nameKey } from '../../../format.ts';
import { filesOfKind, kindOf } from '../files/catalogue.ts';
import { textOf } from '../files/workspace.ts';
import { isCollection } from '../text/data.ts';
import { editedText, editText, Part } from '../text/part.ts';

export interface Reference {
  /** The value that holds the name, or names the file that does. */
  part: Part;
  /** What has no meaning without the thing, and so goes with it. A condition or a rule has none. */
  dependant?: { part: Part; called: string };
  rename(name: string): void;
}

const EXPRESSIONS = new Set(['when', 'set', 'requires', 'effects', 'opens', 'admits', 'until', 'want', 'urgency']);
const ENGLISH = new Set(['rules', 'paths', 'text']);
const NAMES = new Set(['area', 'remove', 'object', 'contains', 'owns', 'pointsto']);

const patternOf = (name: string): string =>
  name
    .trim()
    .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
const [NO_WORD_BEFORE, NO_WORD_AFTER] = ['(?<![\\p{L}\\p{N}_])', '(?![\\p{L}\\p{N}_])'];

/** As an expression must write it. */
export const spelt = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? name : `\`${name}\``);

/** Before a dot and an attribute, or within `in()`. */
function inExpression(name: string): RegExp {
  const word = `(?:\`${patternOf(name)}\`|(?<![\`.])${NO_WORD_BEFORE}${patternOf(name)})`;
  return new RegExp(`${word}(?=\\.\\D)|(?<=\\bin\\s*\\(\\s*)(?:${word}|'${patternOf(name)}')(?=\\s*\\))`, 'giu');
}

/** Not as the start of a longer name, such as `gate 2` for `gate`. */
const inEnglish = (name: string, longer: string[]): RegExp =>
  new RegExp(`${NO_WORD_BEFORE}(?:${[...longer, name].map(patternOf).join('|')})${NO_WORD_AFTER}`, 'giu');

const TELLING = new Set([...EXPRESSIONS, ...ENGLISH, ...NAMES, 'floor']);

type Keyed = [key: string, value: Part];

function* walk(part: Part, key: string): Generator<Keyed> {
  if (!isCollection(part.value)) {
    if (TELLING.has(key)) yield [key, part];
  } else if (!Array.isArray(part.value)) for (const entry of part.entries) yield* walk(entry, fieldKey(entry.name));
  else if (typeof part.value.flat()[0] !== 'number') for (const row of part.rows) yield* walk(row, key);
}

const walked = new WeakMap<object, { key: string; values: Keyed[] }>();

/** Each single value in a part that may hold a name, with its key. Deleting many things goes through a text only once. */
function valuesIn(part: Part): Keyed[] {
  if (!isCollection(part.value)) return [];
  if (walked.get(part.value)?.key !== part.key) walked.set(part.value, { key: part.key, values: [...walk(part, '')] });
  return walked.get(part.value)!.values;
}

/** The open file, and the other scenarios whose world is in the same file. */
export const scenariosOf = (world: Part, open: string): Part[] =>
  filesOfKind('scenario')
    .filter((path) => path === open || Part.of(path).at('world').follow().file === world.file)
    .map(Part.of);

/** The row of a list that a value lies in. A single row may stand without the brackets. */
function rowAround({ file, path }: Part, list: string): Part | undefined {
  const at = path.findLastIndex((step) => fieldKey(String(step)) === list);
  return at < 0 ? undefined : Part.of(file).at(...path.slice(0, at + (typeof path[at + 1] === 'number' ? 2 : 1)));
}

const CHANGES = ['set', 'add', 'move', 'remove', 'attach', 'detach', 'alarm'];

function dependantOf(key: string, part: Part): Reference['dependant'] {
  const [spawn, event] = [rowAround(part, 'spawn'), rowAround(part, 'events')];
  const smoke = rowAround(part, 'smoke');
  if (smoke && key === 'area') return { part: smoke, called: 'the smoke there' };
  if (spawn) return key === 'area' || key === 'floor' ? { part: spawn, called: 'the arrivals there' } : undefined;
  if (key === 'contains' || key === 'owns' || key === 'pointsto') return { part, called: `its place under ${key}` };
  const verb = event && CHANGES.find((change) => rowAround(part, change));
  if (!verb || (verb === 'add' && key !== 'floor')) return undefined;
  return { part: rowAround(part, verb)!, called: 'the events that changed it' };
}

/** The events that have nothing left to do. */
export const idleEvents = (scenario: Part): Part[] =>
  scenario.at('events').rows.filter((event) => CHANGES.every((change) => event.at(change).rows.length === 0));

/** In rules, paths and what was said, also where they have files of their own. `others` are names to leave alone. */
export function sayings(roots: Part[], name: string, others: string[]): Reference[] {
  const texts = roots.flatMap(valuesIn).filter(([key]) => ENGLISH.has(key));
  if (texts.length === 0) return [];
  const longer = others.filter((other) => other.length > name.length && nameKey(other).includes(nameKey(name)));
  const pattern = inEnglish(name, longer);
  const isIt = (found: string): boolean => nameKey(found) === nameKey(name);
  return texts.flatMap(([key, part]): Reference[] => {
    const file = key !== 'text' && !part.text.includes('\n') && textOf(part.namedFile) !== undefined && part.namedFile;
    const text = (file && editedText(file)) || part.text;
    if (!text.match(pattern)?.some(isIt)) return [];
    const renamed = (next: string): string => text.replace(pattern, (found) => (isIt(found) ? next : found));
    return [{ part, rename: (next) => (file ? editText(file, renamed(next)) : part.set(renamed(next))) }];
  });
}

/** The scenarios, with the files of their profiles. */
function withProfiles(scenarios: Part[]): Part[] {
  const profiles = scenarios.flatMap((root) => root.at('crowds').rows.map((crowd) => crowd.at('profile').follow()));
  const files = new Set([...scenarios, ...profiles].map(({ file }) => file));
  return [...files].map(Part.of);
}

function inExpressions(roots: Part[], pattern: RegExp, written: (name: string) => string): Reference[] {
  return roots
    .flatMap(valuesIn)
    .filter(([key, { text }]) => EXPRESSIONS.has(key) && text.match(pattern))
    .map(([key, part]) => ({
      part,
      dependant: key === 'set' ? dependantOf(key, part) : undefined,
      rename: (next) => part.set(part.text.replace(pattern, () => written(next))),
    }));
}

const naming = (name: string, part: Part, dependant: Reference['dependant']): Reference[] =>
  nameKey(part.text) === nameKey(name) ? [{ part, dependant, rename: (next) => part.set(next) }] : [];

const namedUnder = (keys: Set<string>, name: string, roots: Part[]): Reference[] =>
  roots.flatMap(valuesIn).flatMap(([key, part]) => (keys.has(key) ? naming(name, part, dependantOf(key, part)) : []));

const measuring = (scenarios: Part[], list: string, find: (measure: Part) => Part, name: string): Reference[] =>
  scenarios
    .flatMap((root) => root.at('measures', list).entries)
    .flatMap((measure) => naming(name, find(measure), { part: measure, called: 'the measures there' }));

/** The stops that have this name or this platform, and their passengers. */
function referencesToStop(name: string, world: Part, scenarios: Part[]): Reference[] {
  const spawns = scenarios
    .flatMap((root) => root.at('crowds').rows)
    .flatMap((crowd) => crowd.at('socket', 'spawn').rows);
  return world.at('stops').rows.flatMap((stop) => {
    const own = naming(name, stop.at(stop.at('platform').exists ? 'platform' : 'name'), {
      part: stop,
      called: 'its stop',
    });
    const passengers = spawns.flatMap((spawn) =>
      ['stop', 'catches'].flatMap((key) =>
        naming(stop.at('name').text, spawn.at(key), { part: spawn, called: 'its passengers' }),
      ),
    );
    if (nameKey(stop.at('name').text) === nameKey(name)) return [...own, ...passengers];
    // A stop with a name of its own keeps it when its platform is renamed.
    return own.length > 0 ? [...own, ...passengers.map((reference) => ({ ...reference, rename: () => {} }))] : [];
  });
}

/** By this name or id, other than in English. */
export function referencesToThing(name: string, world: Part, scenarios: Part[]): Reference[] {
  const roots = kindOf(world.file) === 'world' ? [world, ...scenarios] : scenarios;
  return [
    ...namedUnder(NAMES, name, roots),
    ...referencesToStop(name, world, scenarios),
    ...measuring(scenarios, 'areas', (area) => (area.text ? area : area.at('shape')), name),
    ...inExpressions(roots, inExpression(name), spelt),
  ];
}

export const eventsChanging = (name: string, scenario: Part): Part[] =>
  scenario.at('events').rows.filter((event) => event.at('set').rows.some(({ text }) => inExpression(name).test(text)));

/** The entrances that take this word for their area. */
export const arrivalsAt = (word: string, scenarios: Part[]): Reference[] =>
  namedUnder(
    new Set(['area']),
    word,
    scenarios.map((root) => root.at('crowds')),
  );

/** Other than from the things that stand on it. */
export const referencesToFloor = (name: string, world: Part, scenarios: Part[]): Reference[] => [
  ...namedUnder(
    new Set(['floor']),
    name,
    scenarios.flatMap((root) => [root.at('crowds'), root.at('events')]),
  ),
  ...['areas', 'lines'].flatMap((list) => measuring(scenarios, list, (measure) => measure.at('floor'), name)),
  ...world
    .at('lifts')
    .rows.flatMap((lift) => lift.at('floors').rows)
    .flatMap((part) => naming(name, part, { part, called: 'the lifts’ stops there' })),
];

/** In an expression, its name says whether someone belongs. A word that is compared or assigned is a label instead. */
export function referencesToDemographic(name: string, world: Part, scenario: Part): Reference[] {
  const roots = withProfiles([scenario, world]);
  const word = `(?:\`${patternOf(name)}\`|(?<![\`.'])${NO_WORD_BEFORE}${patternOf(name)}${NO_WORD_AFTER}(?![\`.'(]))`;
  return inExpressions(roots, new RegExp(`(?<!(?:=|\\bin\\s*\\()\\s*)${word}(?!\\s*[!=]?=)`, 'giu'), spelt);
}

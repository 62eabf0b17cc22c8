// Finds the services that a phrase such as "buy two tickets at the counter" asks for.
import { NEEDS } from '../engine/agents/needs.ts';
import type { Effect } from '../engine/core/expression/compiler.ts';
import { Scope } from '../engine/core/expression/scope.ts';
import { hint, sentence, type Cause } from '../engine/core/input/causes.ts';
import { nearestName, unknownName } from '../engine/core/input/names.ts';
import type { Goal } from '../engine/decision/goal.ts';
import { stationsAt, type Place } from '../engine/decision/place.ts';
import type { Service } from '../engine/world/service.ts';
import type { Glossary } from './glossary.ts';
import { around, is, keyOf, numberOf, quote, skip, timeEnding, without, type Word, type Words } from './words.ts';

/** Why a phrase is no order. It may still be a fact. */
export interface Doubt {
  word: Word;
  message: string;
  /** `slip`: it is surely a mistaken order. `likely`: the world knows its verb or its object. */
  weight?: 'slip' | 'likely';
  /** The known word of which one in the phrase is a likely misspelling. */
  nearest?: string;
}

export interface Hints {
  /** What "one" may stand for, the latest first. */
  nouns: Words[];
  warn(word: Word, message: string): void;
}

export const GETTING = 'get|fetch|obtain|collect|grab|pick|take|have|order|buy|make|do';
const USING = 'use|check|consult|look|take|visit|try';
const PARTICLES =
  'up|down|on|off|out|in|at|to|for|of|from|with|through|someone|something|more|new|yourself|herself|himself|themselves';
const LOCATING = 'at|from|in|on|by|with|through|via|inside|near|use';

const doubt = (word: Word, message: string, weight?: Doubt['weight']): Doubt => ({ word, message, weight });

function doubtAboutName(word: Word, cause: Cause<'unknown-name'>, weight?: Doubt['weight']): Doubt {
  const { nearest } = cause.data;
  return { word, message: sentence(cause), nearest, weight: nearest === undefined ? weight : 'slip' };
}

export function unknownPlace(glossary: Glossary, words: Words, weight?: Doubt['weight']): Doubt {
  const typed = quote([{ ...words[0], article: undefined }, ...words.slice(1)]);
  const ending = [...glossary.places].filter((name) => glossary.keyOf(name).endsWith(` ${keyOf(words)}`));
  if (ending.length > 1) return doubt(words[0], `"${typed}" could be ${ending.slice(0, 4).join(' or ')}`, 'slip');
  const kinds = glossary.world.kinds.names;
  const known = nearestName(typed, kinds) ? [...glossary.places, ...kinds] : glossary.places;
  return doubtAboutName(words[0], unknownName('place', typed, known), weight);
}

const isGain = ({ target, operator }: Effect): boolean =>
  target.of === 'agent' &&
  target.attribute.name !== 'gone' &&
  (operator !== '-=' || NEEDS.includes(target.attribute.name));

const stemsOf = (words: Words): string[] => without(words, PARTICLES).map(({ stem }) => stem);

/** How well a service fits a verb and its object: 0 for not at all, and odd where words of the object are left over. */
function fit(glossary: Glossary, service: Service, verb: Word, object: Words, isPlaced: boolean): number {
  const name = stemsOf(glossary.read(service.name));
  const verbs = glossary.meanings(verb.stem);
  const gains = service.effects
    .filter(isGain)
    .flatMap(({ target }) => glossary.keyOf(target.attribute.name).split(' '));
  const named = name.findIndex((stem, i) => verbs.includes(stem) && (i === 0 || object.length === 0));
  const acts = named >= 0 || glossary.actions.get(service)?.some((action) => verbs.includes(action));
  const ofVerb = name[0] === verb.stem ? 30 : acts ? 20 : 10;
  const nouns = name.slice(named === 0 || name.length > 1 ? 1 : 0);
  const asked = stemsOf(object);
  if (asked.length === 0) return acts || (isPlaced && is(verb, USING)) ? ofVerb + (nouns.length === 0 ? 4 : 2) : 0;

  const among = (stems: string[]) => (stem: string) => glossary.meanings(stem).some((each) => stems.includes(each));
  const isNamed =
    asked.join('') === nouns.join('') || asked.every(among(nouns)) || (!acts && name.join() === asked.at(-1));
  const isGained = gains.includes(asked.join('')) || asked.every(among(gains));
  if (!acts) {
    const costs = service.effects.some((effect) => effect.target.of === 'agent' && !isGain(effect));
    const gets = verbs.some((stem) => is({ ...verb, stem }, GETTING));
    if (
      !gets ||
      !(
        isGained ||
        (isNamed && (costs || !is(verb, 'buy') || is({ ...verb, stem: name[0] }, GETTING) || name.length === 1))
      )
    )
      return 0;
  }
  if (isNamed || isGained)
    return ofVerb + 2 + 2 * (Number(isNamed) + Number(isGained) + Number(asked.length === nouns.length));
  const head = asked.at(-1)!;
  return (nouns.length > 0 ? nouns.every((stem) => asked.includes(stem)) : gains.includes(head)) ? ofVerb + 1 : 0;
}

/** Whether services do much the same for their user, as drinking at a tap and at a fountain do. */
function areAlike(services: Service[]): boolean {
  const gainsOf = ({ effects }: Service): unknown[] => effects.filter(isGain).map(({ target }) => target.attribute);
  const [first] = services;
  return (
    services.every(({ key }) => key === first.key) ||
    gainsOf(first).some((gain) => services.every((service) => gainsOf(service).includes(gain)))
  );
}

/** "Withdraw 20 cash" is two uses of a service that gives ten. */
function timesFor(glossary: Glossary, { effects }: Service, count: number, object: Words): number {
  const attribute = glossary.attribute('agent', object);
  const effect = effects.find(
    ({ target, operator }) => operator === '+=' && (target.attribute === attribute || object.length === 0),
  );
  if (!effect || effect.reads.length > 0) return count;
  const scope = new Scope({} as Scope['now']).suppose(effect.target.attribute.index + 1);
  return Math.ceil(count / (effect.evaluate(scope) || 1));
}

/** A phrase taken apart. */
interface Request {
  verb: Word;
  /** Empty where it refers back, as "one" does. */
  object: Words;
  refersBack: boolean;
  count?: number;
  repeats: number;
  seconds?: number;
  place?: Place;
  /** Words that stand where a place would, and are none. */
  stray?: Words;
  purpose?: Words;
  /** The services whose whole name it is. */
  named: Service[];
}

function requestIn(glossary: Glossary, phrase: Words): Request {
  const lasting = timeEnding(phrase, 'for');
  let words = lasting?.rest ?? phrase;
  let repeats = 1;
  const [number, last] = [numberOf(words.at(-2)), words.at(-1)];
  if (words.length > 1 && is(last, 'once|twice')) [repeats, words] = [is(last, 'once') ? 1 : 2, words.slice(0, -1)];
  else if (words.length > 2 && is(last, 'time') && number !== undefined)
    [repeats, words] = [number, words.slice(0, -2)];
  const named = glossary.services.filter(({ name }) => glossary.keyOf(name) === keyOf(words));
  const plain = {
    verb: words[0],
    object: words.slice(1),
    refersBack: false,
    repeats,
    seconds: lasting?.seconds,
    named,
  };
  if (named.length > 0) return plain;

  const [main, purpose] = around(words, 'to|for|so|because', 2) ?? [words];
  let object = main.slice(1);
  let place: Place | undefined;
  for (let i = 0; i < object.length - 1 && !place; i++) {
    const where = skip(object.slice(i + 1), 'nearest|closest|any');
    // "By phone" is at the phone booth.
    place = is(object[i], LOCATING) ? glossary.place(where, is(object[i], 'by|with')) : undefined;
    if (place) object = object.slice(0, i);
  }
  const count = numberOf(object[0]);
  const refersBack = object.length === 1 && (count !== undefined || is(object[0], 'it|some|them|another'));
  if (count !== undefined || refersBack) object = object.slice(1);
  if (is(object.at(-1), '1')) object = object.slice(0, -1);
  return { ...plain, object, refersBack, count, place, purpose, stray: around(object, LOCATING, 1)?.[1] };
}

const offeredAt = (glossary: Glossary, place: Place | undefined): Service[] =>
  place ? [...new Set(stationsAt(glossary.world, place).map(({ service }) => service))] : glossary.services;

type Reading = [verb: Word, object: Words, place: Place | undefined];

/** The likeliest first. The object may itself be the place, as in "reads the timetable", and so may the verb, as in "phones". */
function readingsOf(
  glossary: Glossary,
  { verb, object, refersBack, place }: Request,
  hints: Hints,
  near?: Place,
): Reading[] {
  const readings: Reading[] = [];
  const nouns = refersBack ? hints.nouns : [object];
  const there = place ?? near;
  if (there) for (const noun of refersBack ? [...nouns, []] : nouns) readings.push([verb, noun, there]);
  if (place) return readings;
  for (const noun of nouns) {
    readings.push([verb, noun, undefined]);
    const itself = glossary.place(without(noun, `${PARTICLES}|nearest|closest`), !is(verb, USING));
    if (itself) readings.push([verb, [], itself]);
  }
  const isBare = !refersBack && without(object, PARTICLES).length === 0;
  // Standing up is no use of a stand.
  const tool = isBare && !is(verb, 'stand') && glossary.place([verb]);
  return tool ? [...readings, [{ ...verb, stem: 'use' }, [], tool]] : readings;
}

function doubtOf(glossary: Glossary, { verb, object, place, stray }: Request): Doubt {
  const known = glossary.services.flatMap(({ name }) => glossary.keyOf(name).split(' '));
  const knowsVerb = glossary.meanings(verb.stem).some((stem) => known.includes(stem)) || is(verb, 'use');
  if (stray?.length && knowsVerb) return unknownPlace(glossary, stray, 'likely');
  if (is(verb, 'use') && object.length > 0 && !glossary.place(object)) return unknownPlace(glossary, object, 'likely');
  const names = [...new Set(offeredAt(glossary, place).map(({ name }) => name))];
  const [strange, another] = [verb, ...object].filter(({ stem }) => !known.includes(stem));
  const written = names.flatMap((name) => name.toLowerCase().split(' '));
  if (is(object[0], 'to') && nearestName(verb.lower, ['goes', 'walks']))
    return doubtAboutName(verb, unknownName('verb', verb.text, ['goes', 'walks']));
  const nearest =
    strange?.lower.length > 3 && !another ? nearestName(strange.lower.replace(/s$/, ''), written) : undefined;
  const isSlip = nearest ? knowsVerb || object.length > 0 : place && knowsVerb;
  const choices = names.length > 0 && names.length <= 12 ? `; expected one of: ${names.join(', ')}` : '';
  const typed = [verb, ...object].map(({ lower }) => lower).join(' ');
  return {
    word: nearest ? strange : verb,
    nearest,
    message: `nothing ${place ? 'there' : 'here'} offers "${typed}"${hint(nearest) || choices}`,
    weight: isSlip ? 'slip' : knowsVerb ? 'likely' : undefined,
  };
}

/** `near` is the place that the sentence has just gone to. A phrase that `mayBeFact` is never taken loosely. */
export function useOf(glossary: Glossary, phrase: Words, hints: Hints, near?: Place, mayBeFact = false): Goal | Doubt {
  const request = requestIn(glossary, phrase);
  const { verb, named, count, repeats, seconds, purpose, stray, place } = request;
  const goalOf = (found: Service[], object: Words, where: Place | undefined, isLoose: boolean): Goal | Doubt => {
    const names = [...new Set(found.map(({ name }) => name))];
    if (!areAlike(found)) return doubt(verb, `"${quote(phrase)}" could be "${names.join('" or "')}"`, 'slip');
    if (isLoose || (purpose && !is(purpose[0], 'wait')))
      hints.warn(verb, `"${quote(phrase)}" is taken as "${names[0]}"`);
    if (object.length > 0) hints.nouns.unshift(object);
    const times = repeats * timesFor(glossary, found[0], count ?? 1, object);
    if (!Number.isInteger(times) || times < 1) return doubt(verb, 'expected a whole number of times, from 1', 'slip');
    return {
      type: 'use',
      name: names[0],
      services: [...new Set(found.map(({ key }) => key))],
      place: where,
      times,
      seconds,
    };
  };

  if (stray?.length) return doubtOf(glossary, request);
  for (const [action, object, where] of readingsOf(glossary, request, hints, near)) {
    const services = offeredAt(glossary, where);
    const fits = services.map((service) =>
      named.includes(service) ? 100 : fit(glossary, service, action, object, !!where),
    );
    const best = Math.max(0, ...fits);
    if (best > 0)
      return goalOf(
        services.filter((_, i) => fits[i] === best),
        object,
        where,
        best % 2 === 1,
      );
  }
  // "Drinks water" will do for a service that is only called "drink".
  const doubted = doubtOf(glossary, request);
  const bare = offeredAt(glossary, place).filter(
    ({ name, leaves }) => !leaves && glossary.keyOf(name).replace(/^(make|take|have) /, '') === verb.stem,
  );
  const isPlain = !mayBeFact && !request.refersBack && !doubted.nearest && !is(request.object[0], LOCATING);
  return bare.length > 0 && isPlain ? goalOf(bare, request.object, place, true) : doubted;
}

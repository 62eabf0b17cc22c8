// How things are: "has no ticket", "is at the counter", "the door is open", and any other phrase, as a fact.
import { NEEDS } from '../engine/agents/needs.ts';
import type { Call, Comparison, Syntax } from '../engine/core/expression/syntax.ts';
import type { Attribute } from '../engine/core/expression/vocabulary.ts';
import { nameKey, unknownName } from '../engine/core/input/names.ts';
import { entitiesAt, type Place } from '../engine/decision/place.ts';
import { call, compare, named, namesIn, type Threshold } from '../engine/direction/condition.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { World } from '../engine/world/world.ts';
import type { Glossary } from './glossary.ts';
import { fault } from './sentences.ts';
import { after, around, is, isJust, keyOf, numberOf, quote, skip, timeAt, without, type Words } from './words.ts';

export const MODALS = 'need to|have to|want to|would like to|wish to|ought to|must|should|need|want';
export const NEGATIONS = 'not|no|neither|without|lack';

const COMPARATORS: [Comparison, string][] = [
  ['>=', '>=|≥|at least|no less than|no fewer than|or more|greater than or equal to|reach'],
  ['<=', '<=|≤|at most|no more than|or less|or fewer|less than or equal to'],
  ['!=', '!=|≠'],
  [
    '>',
    '>|more than|greater than|higher than|larger than|bigger than|longer than|later than|above|over|exceed|after|past|more|older',
  ],
  [
    '<',
    '<|less than|fewer than|lower than|smaller than|shorter than|earlier than|below|under|before|less|fewer|younger',
  ],
  ['==', '==|=|exactly|equal to|equal'],
];

/** A need counts as felt above this. */
export const FELT = 0.5;

/** A predicate without what makes no difference to it. */
export interface Predicate {
  words: Words;
  isNegated: boolean;
  isModal: boolean;
  /** Whether it began with a form of "be". */
  isState: boolean;
  /** The same for all the ways of saying one fact. */
  key: string;
}

export function predicateOf(typed: Words): Predicate {
  let isNegated = false;
  const kept = typed.filter((word, i) => {
    const next = typed[i + 1];
    const isNegation = is(word, NEGATIONS)
      ? !is(typed[i + 2], 'than')
      : is(word, 'stop') && /ing$/.test(next?.lower ?? '');
    const isAuxiliary =
      (is(word, 'do') && is(next, 'not')) ||
      (is(word, 'start|begin') && (is(next, 'to') || /ing$/.test(next?.lower ?? ''))) ||
      (is(word, 'to') && is(typed[i - 1], 'start|begin')) ||
      (is(word, 'have') &&
        !next?.article &&
        /(ed|been|ght|aten|aken|^left|^gone|^lost|^come|^sat|^paid)$/.test(next?.lower ?? ''));
    if (isNegation) isNegated = !isNegated;
    return (
      !isNegation && !isAuxiliary && !(word.lower === 'got' && typed.slice(0, i).some((other) => is(other, 'have')))
    );
  });
  const rest = after(kept, MODALS);
  const isBecoming =
    is(kept[0], 'become|feel') || (is(kept[0], 'get') && /(y|ed)$/.test(kept[1]?.lower ?? '') && !kept[1].article);
  const words = rest ?? (isBecoming ? kept.slice(1) : skip(kept, "be|'s"));
  const lacks = typed.some((word) => is(word, 'lack|without'));
  const plain = without(words, "be|'s|any|very");
  const core = keyOf(skip(plain, 'have|with'));
  const owns = !rest && (lacks || is(words[0], 'have|with'));
  return {
    words,
    isNegated,
    isModal: !!rest,
    isState: !rest && words.length < kept.length,
    key: `${rest ? 'must ' : owns ? 'have ' : ''}${core}`,
  };
}

/** The comparison that the words begin with, and the words after it. */
export function comparatorAt(words: Words): [Comparison, Words] | undefined {
  for (const [operator, phrases] of COMPARATORS) {
    const rest = after(words, phrases);
    if (rest) return [operator, rest];
  }
  return undefined;
}

interface Measure {
  operator?: Comparison;
  value: number;
  isClock?: boolean;
  /** What is measured. */
  rest: Words;
}

/** Takes a comparator and a number out of a clause, in whatever order they stand. */
function measureIn(words: Words): Measure | undefined {
  let operator: Comparison | undefined;
  let [rest, from] = [words, 0];
  for (let i = 0; i < words.length && !operator; i++) {
    const [found, tail] = comparatorAt(words.slice(i)) ?? [];
    // "Older" names what it compares.
    const implied = is(words[i], 'older|younger') ? [{ ...words[i], lower: 'age', stem: 'age' }] : [];
    if (tail)
      [operator, rest, from] = [found, [...words.slice(0, i), ...implied, ...tail], is(words[i], 'or') ? i - 1 : i];
  }
  const at = operator
    ? rest.findIndex((word, i) => i >= from && /^-?[\d.]/.test(word.stem))
    : rest.findLastIndex((word) => /^-?[\d.]/.test(word.stem));
  if (at < 0) return undefined;
  const time = timeAt(rest.slice(at));
  const isShare = is(rest[at + 1], '%|percent');
  const value = isShare ? numberOf(rest[at])! / 100 : (time?.seconds ?? numberOf(rest[at])!);
  return {
    operator,
    value,
    isClock: time?.isClock,
    rest: [...rest.slice(0, at), ...(!isShare && time ? time.rest : rest.slice(at + (isShare ? 2 : 1)))],
  };
}

const GLUE = "be|have|got|'s|of|than|with|any|there|it|number|in|at|leave|stock|year|old";

function need(glossary: Glossary, [word, more]: Words): Attribute | undefined {
  const isLike = ({ name }: Attribute): boolean => NEEDS.includes(name) && name.startsWith(word.lower.slice(0, 4));
  return word && !more && /...(y|ed)$/.test(word.lower) ? glossary.attributes('agent').find(isLike) : undefined;
}

/** An attribute with a number, with a label, or alone. `signalOf` says how to read it. */
function attributeState(
  glossary: Glossary,
  holder: Attribute['holder'],
  words: Words,
  signalOf: (attribute: Attribute) => Syntax,
): Threshold | undefined {
  const called = (some: Words): Attribute | undefined =>
    glossary.attribute(holder, some) ?? glossary.attribute(holder, without(some, GLUE));
  const alone = called(words);
  if (alone) return compare(signalOf(alone), '>', NEEDS.includes(alone.name) ? FELT : 0);
  const measure = measureIn(words);
  const measured = measure && called(measure.rest);
  if (measured) {
    if (measured.types.join() === 'string') fault(words[0], `"${measured.name}" holds labels, not numbers`);
    // Whoever has three hotdogs has two.
    return compare(
      signalOf(measured),
      measure.operator ?? (is(words[0], 'have|with') && measure.value > 0 ? '>=' : '=='),
      measure.value,
    );
  }
  if (measure?.operator && words.some((word) => is(word, '<|>|<=|>=|=|==|!=|≤|≥|than|least|most|above|below'))) {
    const name = without(measure.rest, GLUE);
    const known = glossary.attributes(holder).map((attribute) => attribute.name);
    fault(name[0] ?? words[0], unknownName('attribute', name.map(({ text }) => text).join(' '), known));
  }
  const vague = words.find((word) => is(word, 'than|enough'));
  if (vague && !measure && words.some((word) => called([word])))
    fault(vague, 'expected a number to compare with, as in "more than 5"');
  const [left, right] = around(words, 'be|==|=|!=', 1) ?? [];
  const attribute = left && called(left);
  if (!attribute || !right?.length) return undefined;
  const operator = is(words[left.length], '!=') ? '!=' : '==';
  const value = isJust(right, 'true|yes') ? 1 : isJust(right, 'false|no') ? 0 : glossary.label(right);
  const labels = glossary.world.vocabulary.labels;
  if (value === undefined && attribute.types.includes('string'))
    fault(right[0], unknownName('label', quote(right), labels));
  return value === undefined ? undefined : compare(signalOf(attribute), operator, value);
}

/** What a predicate says of a person's attributes, its negation apart. */
export function personalState(glossary: Glossary, { words }: Predicate): Threshold | undefined {
  const felt = need(glossary, without(words, 'be|very'));
  if (felt) return compare(named(felt.name), '>', FELT);
  return attributeState(glossary, 'agent', words, ({ name }) => named(name));
}

/** That a door is `open` says nothing of a shop, of which it is then a fact like any other. */
function mayHold(world: World, place: Place, attribute: string): boolean {
  const holds = ({ nature }: Entity): boolean => nature.attributes.has(nameKey(attribute));
  return entitiesAt(world, place).some(holds) || ![...world.entities.values()].some(holds);
}

/** What a clause says of the alarm, the time, the population, a queue or a thing's attributes, its negation apart. */
export function worldState(glossary: Glossary, { words }: Predicate): Threshold | undefined {
  const core = without(words, "be|there|it|'s");
  const alarm = named('alarm');
  if (core.some((word) => is(word, 'alarm')) && core.length < 5) {
    const rest = without(core, 'alarm|fire|have');
    if (rest.length === 0 || isJust(rest, 'sound|ring|go off|go|on|raise|start|set off|trigger|active'))
      return compare(alarm);
    if (isJust(rest, 'stop|off|end|over|silence|silent|cancel|clear')) return compare(alarm, '==');
  }
  if (isJust(core, 'all clear|sound all clear')) return compare(alarm, '==');

  const hasQueue = core.some((word) => is(word, 'queue'));
  const empty = hasQueue && is(core.at(-1), 'empty') && glossary.place(without(core, `${GLUE}|queue|for|empty`));
  if (empty) return compare(call('queue', empty), '==');

  const measure = measureIn(words);
  const what = measure && without(measure.rest, GLUE);
  if (measure && what) {
    const { operator, value, isClock } = measure;
    if (isJust(what, 'time|clock') || (what.length === 0 && is(words[0], 'it')))
      return compare(named(isClock ? 'clock' : 'time'), !operator || operator === '==' ? '>=' : operator, value);
    if (isJust(what, 'population|person present|person'))
      return compare(named('population'), operator ?? (value > 0 ? '>=' : '=='), value);
    const queued = hasQueue && glossary.place(without(what, 'queue|for|person|length|long'));
    if (queued) return compare(call('queue', queued), operator ?? (value > 0 ? '>=' : '=='), value);
  }

  // "The cups of the bar" is "the bar's cups".
  const [owned, owner] = around(words, 'of|at|in', 1) ?? [];
  const ordered = is(words[0], 'open|close|lock|unlock') ? [...words.slice(1), words[0]] : words;
  for (const [clause, before] of [[ordered, []], ...(owner ? [[owner, owned!]] : [])]) {
    for (let length = Math.min(clause.length - 1, 6); length > 0; length--) {
      const place = glossary.place(clause.slice(0, length));
      if (!place) continue;
      const rest = [...before, ...clause.slice(length)];
      const signalOf = ({ name }: Attribute): Syntax => call('most', [name, ...place]);
      const opposite = without(rest, `${GLUE}|run|out`).map((word) => {
        const lower = is(word, 'close') ? 'open' : word.lower.replace(/^un/, '');
        return glossary.read(lower)[0] ?? word;
      });
      const reversed = glossary.attribute('entity', opposite);
      const state =
        attributeState(glossary, 'entity', rest, signalOf) ?? (reversed && compare(signalOf(reversed), '=='));
      if (state && mayHold(glossary.world, place, namesIn(state.left as Call)[0])) return state;
    }
  }
  return undefined;
}

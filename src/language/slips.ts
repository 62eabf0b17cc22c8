// Any phrase can be a fact. These are the phrases that no other sentence knows of, and that were surely meant otherwise.
import { suggestion, unknownName } from '../engine/core/input/names.ts';
import { GOING, WAITING } from './actions.ts';
import type { Clause, Clauses } from './clauses.ts';
import type { Glossary } from './glossary.ts';
import { fault } from './sentences.ts';
import { personalState, predicateOf } from './states.ts';
import { subjectAt } from './subjects.ts';
import { after, is, quote, type Words } from './words.ts';

const VAGUE = 'most|many|few|several|some|couple|lot|majority|rest|other|remaining|of';
const PACE = 'hurry|slow|speed up|sprint';
/** Verbs of moving people about, and of changing things. */
const MOVING = `${GOING}|${WAITING}|${PACE}|follow|avoid|keep|turn|spread|split|scatter|disperse|line up|queue|form|patrol|wander|board|get on|get off|flee|resume|continue|carry on|back|to`;
const CHANGING =
  'set|give|open|close|lock|unlock|block|sound|start|stop|cancel|undo|help|get|let|make|bring|pause|evacuate';

const spelling = (name: Words): string => name.map(({ text }) => text).join(' ');

export function nobodyCalled(name: Words, { glossary }: Clauses): never {
  fault(name[0], unknownName('name', spelling(name), glossary.crowds));
}

/** `some` is how people were picked out of `all`. */
export function tooVague(some: Words, all: string): never {
  const forms = `"3 of ${all}" or, in an order, "half of", "30% of" or "the other half of"`;
  fault(some[0], `it is not clear how many "${quote(some)}" are: say ${forms}`);
}

/** A clause about the world may be one about people who are vaguely counted, or whose name is misspelt. */
export function checkSubject({ typed }: Clause, clauses: Clauses, isConclusion: boolean): void {
  const { glossary, discourse } = clauses;
  const start = typed.findIndex((word) => !is(word, VAGUE));
  const isVague = start > 0 || (start === 0 && typed[0].article?.toLowerCase() === 'some');
  const [subject, rest] = (isVague && clauses.probe(() => subjectAt(typed.slice(start), clauses))) || [];
  if (subject && rest) tooVague(typed.slice(0, typed.length - rest.length), subject.who.name);

  for (const length of [1, 2, 3].filter((each) => each < typed.length)) {
    const name = typed.slice(0, length);
    const predicate = predicateOf(typed.slice(length));
    const isGroup = is(name[0], 'group');
    if (glossary.place(name) || is(name[0], 'it|there') || predicate.words.length === 0) continue;
    if (isGroup && length === 1) continue;
    const acts = after(predicate.words, `${GOING}|${WAITING}`) || clauses.isOrder(predicate.words);
    const isOfPeople = (): boolean =>
      !!(predicate.isModal || acts || personalState(glossary, predicate)) ||
      discourse.isTested(predicate.key, { name: '' }) ||
      discourse.isStated(predicate.key, true);
    const isName = !name[0].article && length === (isGroup ? 2 : 1) && predicate.words.length > 1;
    if (suggestion(spelling(name), glossary.crowds) ? isOfPeople() : isConclusion && acts && isName)
      nobodyCalled(name, clauses);
  }
}

/** "Help arrives" and "rush hour is over" tell of something, though they begin as an order might. */
const tells = (words: Words): boolean =>
  !!words[0].article ||
  /(s|ed)$/.test(words[0].lower) ||
  words.some((word) => is(word, 'be|have')) ||
  (words.every(({ article }) => !article) && /([^s]s|[^e]ed)$/.test(words.at(-1)!.lower));

/** The orders that come nearest to what was said. */
function advice({ subject, typed }: Clause, { places, services }: Glossary): string {
  const who = subject?.who.name ?? 'everyone';
  const has = (choices: string): boolean => typed.some((word) => is(word, choices));
  if (has('set|give|hurry|slow|speed|faster|slower')) return `set an attribute as in "the speed of ${who} is 2"`;
  if (has('alarm')) return 'say "sound the alarm" or "stop the alarm", which hold everywhere';
  if (!subject && has('open|close|lock|unlock|block')) return 'say "open" or "close", and name a door or an exit';
  const [place = '1, 1'] = places;
  const service = services.find(({ leaves }) => !leaves)?.name ?? 'perform wave';
  return `say "${who} must go to ${place}", or "${service}", "wait 10 s", "follow person 1", "stop" or "leave"`;
}

/** Refuses what is put as an order that the language lacks. */
export function checkOrder(clause: Clause, clauses: Clauses): void {
  const { subject, predicate, typed, words } = clause;
  const { isNegated, isState, key } = predicate;
  if (!subject && is(words[0], 'where|what|who|how'))
    fault(words[0], 'the only questions are "rules", and "why" with the name of a rule');
  if (isNegated && clauses.discourse.isStated(key, !!subject)) return;
  const isOrder = subject
    ? !isState && (after(predicate.words, MOVING) || (isNegated && clauses.isOrder(predicate.words)))
    : !tells(words) && after(words, `${MOVING}|${CHANGING}`);
  const cause = isNegated ? 'forbids something, which no order can' : 'is no order';
  if (isOrder)
    fault(typed[0], `"${quote(typed)}" ${cause}, and no rule tests it as a fact: ${advice(clause, clauses.glossary)}`);
}

// The "if" of a rule: clauses joined by and, or and not.
import type { Comparison, Syntax } from '../engine/core/expression/syntax.ts';
import {
  allOf,
  call,
  clausesOf,
  compare,
  countOf,
  factCall,
  isThreshold,
  joined,
  named,
  not,
} from '../engine/direction/condition.ts';
import { isDoubt } from './actions.ts';
import { clauseLength } from './clause-length.ts';
import type { Clause, Clauses, Condition } from './clauses.ts';
import { endOf, fault } from './sentences.ts';
import { unknownPlace } from './services.ts';
import { checkSubject } from './slips.ts';
import { personalState, predicateOf, worldState } from './states.ts';
import { subjectAt, type Subject } from './subjects.ts';
import { after, around, is, isJust, quote, skip, type Words } from './words.ts';

/** A condition, before it is known whom the rule is tried for. */
type Draft = { subject?: Subject; test: Syntax } | { type: 'and' | 'or' | 'not'; parts: Draft[] };

const BEING_AT =
  'stand|wait|arrive|come|get|go|walk|reach|enter|visit|at|in|inside|into|on|near|by|next to|close to|to';

/** The meaning that the world gives to what is said of a person, if it gives one. */
function builtIn({ predicate }: Clause, clauses: Clauses): Syntax | string[] | undefined {
  const { glossary } = clauses;
  const { words, isState, isModal } = predicate;
  if (isModal || words.length === 0) return undefined;
  const outside = after(words, 'outside of|outside|out of|away from');
  const where = outside ?? skip(words, BEING_AT);
  const place = where.length < words.length && glossary.place(where);
  if (place) return compare(call('near', (clauses.place = place)), outside ? '==' : '>');
  const state = personalState(glossary, predicate) ?? (isState && glossary.sort(skip(words, 'in|member of|1 of')));
  if (state) return state;
  if (isJust(words, 'here|present|arrive|enter|come in')) return allOf();
  if (isJust(words, 'hear alarm')) return compare(named('alarm'));
  const goals = is(words[0], 'have|with') ? [] : clauses.tryOrder(skip(words, 'finish'));
  const use = isDoubt(goals) ? undefined : goals.at(-1);
  if (use?.type === 'use' && use.times > 1)
    return (
      personalState(glossary, predicateOf(words.slice(1))) ??
      fault(words[0], 'services are not counted: compare an attribute instead')
    );
  if (use?.type === 'use')
    return isState && /ing$/.test(words[0].lower) ? compare(call('using', use.services)) : use.services;
  const isUnstated = !clauses.discourse.isDraft && !clauses.discourse.isStated(predicate.key, true);
  if (isUnstated && isState && where.length < words.length && clauses.people(where))
    fault(where[0], 'a condition says where someone is by a place, and not by other people');
  const doubt = where.length > 0 && where.length < words.length && unknownPlace(glossary, where);
  if (doubt && doubt.weight && isUnstated) fault(doubt.word, doubt.message);
  return undefined;
}

/** "There are 3 people in the hall" is "3 people are in the hall". */
function subjectFirst(words: Words, clauses: Clauses): Words {
  const rest = after(words, 'there be') ?? [];
  const [who, where] = around(rest.slice(0, clauseLength(rest)), 'in|inside|at|on|near', 1) ?? [];
  const [subject, more] = (who && clauses.glossary.place(where!) && clauses.probe(() => subjectAt(who, clauses))) || [];
  if (!who || more?.length !== 0) return words;
  const first = subject!.quantity === 'each' ? { ...who[0], article: 'some' } : who[0];
  return [first, ...who.slice(1), words[1], ...rest.slice(who.length)];
}

function draftOf(clause: Clause, clauses: Clauses): Draft {
  const { glossary, discourse } = clauses;
  const { predicate, typed, words } = clause;
  const { key, isNegated } = predicate;
  let { subject } = clause;
  const fact = { key, of: subject && { crowds: subject.who.crowds, id: subject.who.id } };
  const isStated = discourse.isStated(key, !!subject);
  if (subject?.portion?.share || subject?.portion?.isLast)
    fault(typed[0], 'a condition counts people: give a number, as in "at least 5 of them"');
  let meant: Syntax | string[] | undefined;
  if (!subject) meant = worldState(glossary, predicateOf(words));
  else if (subject.who.crowds && subject.quantity !== 'any' && isJust(predicate.words, 'leave|go'))
    [meant, subject] = [compare(call('left', subject.who.crowds)), undefined];
  else meant = builtIn(clause, clauses);
  if (meant && !Array.isArray(meant) && isThreshold(meant) && meant.left.type === 'name' && meant.left.name === 'clock')
    clauses.moment({ seconds: 0, isClock: true, rest: [] }, typed);
  if (!meant && !isStated) {
    if (!subject && !discourse.isDraft) checkSubject(clause, clauses, false);
    clauses.warn(
      typed[0],
      `nothing here states "${quote(typed)}", so it is ${isNegated} until an event does${clauses.hintFor(predicate)}`,
    );
  }
  clauses.mention(predicate);
  if (!isNegated) clauses.asked.add(key);
  const test: Syntax = Array.isArray(meant)
    ? factCall({ ...fact, services: meant })
    : !meant
      ? factCall(fact)
      : isStated && subject
        ? joined('or', [meant, factCall(fact)])
        : meant;
  return { subject, test: { ...(isNegated ? not(test) : test), text: quote(typed) } };
}

/** Clauses about one subject are about one person: "someone is late and has no ticket". */
function merged(type: 'and' | 'or', drafts: Draft[]): Draft {
  const parts: Draft[] = [];
  for (const draft of drafts) {
    const same =
      'test' in draft && draft.subject && parts.find((part) => 'test' in part && part.subject === draft.subject);
    if (same && 'test' in same) same.test = joined(type, [same.test, draft.test]);
    else parts.push(draft);
  }
  return parts.length === 1 ? parts[0] : { type, parts };
}

/** Turns what is said of one person into a test of how many there are of whom it is true. */
function quantified({ who, quantity }: Subject, test: Syntax): Syntax {
  const count = (part: Syntax, operator?: Comparison, value?: number): Syntax =>
    compare(countOf(who, allOf(who.only, part)), operator, value);
  const text = textsOf(test).join(test.type === 'binary' && test.operator === 'or' ? ' or ' : ' and ');
  if (typeof quantity !== 'string') return { ...count(test, ...quantity), text };
  return { ...(quantity === 'any' ? count(test) : allOf(count(test), count(not(test), '=='))), text };
}

const textsOf = (test: Syntax): string[] => (test.text ? [test.text] : clausesOf(test).flatMap(textsOf));

export function conditionOf(all: Words, clauses: Clauses): Condition {
  const subjects: Subject[] = [];
  let words = all;
  const take = (phrases: string): boolean => {
    const rest = after(words, phrases);
    words = rest ?? words;
    return !!rest;
  };

  function unary(): Draft {
    while (take('if|either|only'));
    if (words.length === 0) fault(endOf(all), 'expected a condition here');
    if (
      is(words[0], 'not') &&
      (is(words[1], '(|it|there') ||
        clauses.glossary.crowdAt(words.slice(1)) ||
        !clauses.topic ||
        words[1]?.article?.toLowerCase() === 'the')
    ) {
      take('not');
      return { type: 'not', parts: [unary()] };
    }
    if (take('(')) {
      const inner = any();
      return take(')') ? inner : fault(words[0] ?? endOf(all), 'expected ")" here');
    }
    const clause = clauses.next(subjectFirst(words, clauses));
    const drafts = [draftOf(clause, clauses)];
    if (clause.subject) subjects.push(clause.subject);
    words = clause.rest;
    // "Has no ticket or cash" and "is neither late nor lost" deny both.
    while (clause.predicate.isNegated && is(words[0], 'or|nor') && words.length > 1 && !is(words[1], '(|no|not')) {
      const next = clauses.probe(() => clauses.next(words.slice(1)));
      if (!next.isElliptic && !is(words[0], 'nor')) break;
      drafts.push(draftOf({ ...next, predicate: { ...next.predicate, isNegated: true } }, clauses));
      words = next.rest;
    }
    return merged('and', drafts);
  }

  /** A comma means what the next "and" or "or" of its list does. */
  const listsChoices = (): boolean =>
    (around(words, 'or')?.[0].length ?? Infinity) < (around(words, 'and')?.[0].length ?? Infinity);

  function every(): Draft {
    const parts = [unary()];
    for (;;) {
      if (take(', unless|unless|nor')) parts.push({ type: 'not', parts: [any()] });
      else if (take(', and|, but|and|but|while') || (!listsChoices() && take(','))) parts.push(unary());
      else return merged('and', parts);
    }
  }

  function any(): Draft {
    const parts = [every()];
    while (take(', or|or|,')) parts.push(every());
    return merged('or', parts);
  }

  const draft = any();
  if (words.length > 0) fault(words[0], `expected "and", "or" or "then", not "${words[0].text}"`);
  return {
    subjects,
    test(isBound) {
      const settle = (each: Draft): Syntax => {
        if (!('test' in each))
          return each.type === 'not' ? not(settle(each.parts[0])) : joined(each.type, each.parts.map(settle));
        return each.subject && !isBound(each.subject) ? quantified(each.subject, each.test) : each.test;
      };
      return settle(draft);
    },
  };
}

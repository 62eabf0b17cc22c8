// One sentence as a rule, an event or an order: its times, its priority, and where its condition ends.
import { allOf, factCall, not } from '../engine/direction/condition.ts';
import type { Reading } from '../engine/direction/language.ts';
import { UNMATCHED, type Statement } from '../engine/direction/statement.ts';
import type { Clauses, Condition } from './clauses.ts';
import { conclusionsOf, sameSubject, type Conclusion } from './conclusions.ts';
import { conditionOf } from './conditions.ts';
import { checkBrackets, endOf, fault, type Sentence } from './sentences.ts';
import { MODALS } from './states.ts';
import { PRONOUNS, subjectAt, type Subject } from './subjects.ts';
import { after, around, depthChange, is, numberOf, quote, skip, timeAt, timeEnding, type Words } from './words.ts';

type Times = Pick<Statement, 'at' | 'every' | 'until'>;

const LEVELS: [string, number][] = [
  ['top|highest|urgent', 100],
  ['high', 10],
  ['normal|medium', 0],
  ['low', -10],
  ['lowest', -100],
];

/** Takes "priority 5", "(with high priority)" or "urgently" out of the words. */
function takePriority(words: Words): [number | undefined, Words] {
  const at = words.findIndex((word) => is(word, 'priority') || word.lower === 'urgently');
  if (at < 0) return [undefined, words];
  const levelOf = (i: number): number | undefined => LEVELS.find(([names]) => is(words[i], names))?.[1];
  const next = words.length - skip(words.slice(at + 1), ':|=|of').length;
  const isBefore = levelOf(at - 1) !== undefined;
  const isAdverb = words[at].lower === 'urgently';
  const priority = isAdverb ? 100 : isBefore ? levelOf(at - 1) : (numberOf(words[next]) ?? levelOf(next));
  if (priority === undefined) return [undefined, words];
  let [from, to] = [isBefore ? at - 1 : at, isAdverb || isBefore ? at + 1 : next + 1];
  if (is(words[from - 1], 'with|at')) from--;
  if (is(words[from - 1], '(') && is(words[to], ')')) [from, to] = [from - 1, to + 1];
  if (is(words[from - 1], ',')) from--;
  return [priority, skip([...words.slice(0, from), ...words.slice(to)], ':|,')];
}

function takeTimes(typed: Words, clauses: Clauses, now: number): [Times, Words, again: number[]] {
  const times: Times = {};
  const again: number[] = [];
  let words = typed;
  const KEYS: [keyof Times, string][] = [
    ['every', 'every|each'],
    ['at', 'at time|at second|at t =|starting at|starting from|at|from'],
    ['until', 'until|up to|to'],
  ];
  for (let length = Infinity; words.length < length;) {
    length = words.length;
    for (const [key, phrases] of KEYS) {
      const start = after(words, phrases);
      const delay = key === 'at' && timeAt(after(words, 'after|in') ?? []);
      // At the end, "until" and "from" are the sentence's only if it repeats.
      const isOwn = key !== 'until' || times.every !== undefined;
      const time =
        times[key] === undefined &&
        (delay || timeAt(start ?? []) || (isOwn && timeEnding(words, key === 'until' ? 'until' : phrases)));
      if (start && key === 'at' && !time && times.at === undefined && !is(start[0], 'least|most'))
        fault(start[0] ?? words[0], 'expected a time, such as 15, 2 min or 08:30');
      if (!time || (start && is(time.rest[0], 'of'))) continue;
      if (key === 'every' && (time.isClock || time.seconds < 0.1))
        fault(words[0], 'expected a period of at least 0.1 s');
      times[key] = delay ? now + time.seconds : clauses.moment(time, start ?? words.slice(-1));
      words = time.rest;
      // "At 10, 20 and 30", though not "at 10, 2 tourists leave".
      for (
        let more;
        start && key === 'at' && is(words[0], ',|and|at') && (more = timeAt(skip(words, ',|and|at')));
        words = more.rest
      ) {
        if (!words.slice(0, 2).some((word) => is(word, 'and|at')) && !is(more.rest[0], ',|and')) break;
        again.push(clauses.moment(more, words));
      }
      words = skip(words, ',|:|and');
      if (is(words.at(-1), ',')) words = words.slice(0, -1);
    }
  }
  if (times.every) times.at ??= now + times.every;
  if (times.until !== undefined && !times.every) fault(typed[0], '"until" needs "every"');
  if (times.until! < times.at!) fault(typed[0], 'it ends before its first time');
  return [times, words, again];
}

/** Where the condition after "if" ends. Without a "then", a comma or a new subject shows it. */
function split(words: Words, clauses: Clauses): [condition: Words, conclusion: Words] {
  const then = around(words, 'then')?.[0].length ?? words.length;
  const marks: number[] = [];
  const subjects: number[] = [];
  for (let i = 1, depth = depthChange(words[0]); i < then; depth += depthChange(words[i++])) {
    if (depth > 0 || is(words[i], 'and|or|but|unless|nor|while')) continue;
    if (is(words[i - 1], ',|:|)') && !is(words[i], ',|:') && numberOf(words[i]) === undefined) marks.push(i);
    const rest = words.slice(i);
    const isSubject = after(rest, `${PRONOUNS}|everyone|anyone|all`) || clauses.glossary.crowdAt(rest);
    if (i > 1 && isSubject && !is(words[i - 1], 'and|or|but|unless|not|of|to|be|in|near|all|than|group|,'))
      subjects.push(i);
  }
  const isOrder = (i: number): boolean =>
    clauses.probe(() => {
      clauses.topic = { who: { name: '' }, quantity: 'each' };
      // The condition is not yet read, so "one" may stand for any word of it.
      clauses.nouns.unshift(...words.slice(0, i).map((word) => [word]));
      const rest = subjectAt(words.slice(i), clauses)?.[1] ?? words.slice(i);
      const action = then < words.length ? rest : skip(rest, MODALS);
      return action.length > 0 && !is(action[0], 'have') && clauses.isOrder(action);
    });
  // The "then" of "and then" joins two conclusions, so the condition has ended before it.
  const joined = then < words.length && is(words[then - 1], 'and') ? marks[0] : undefined;
  const end =
    marks.find(isOrder) ??
    subjects.find(isOrder) ??
    joined ??
    (then < words.length ? then : (marks.at(-1) ?? subjects[0]));
  if (end === undefined) fault(endOf(words), 'expected "then", and what is to happen');
  return [words.slice(0, is(words[end - 1], ',|:') ? end - 1 : end), words.slice(end)];
}

/** A rule is tried for each person whom both its condition and its conclusions speak of. */
function bind(condition: Condition | undefined, conclusions: Conclusion[], isStanding: boolean): Subject | undefined {
  const isBindable = ({ quantity }: Subject): boolean => quantity === 'each' || quantity === 'any';
  const told = conclusions.flatMap(({ subject }) => subject ?? []);
  const shared = condition?.subjects.find(
    (subject) => isBindable(subject) && told.some((other) => isBindable(other) && refersTo(other, subject)),
  );
  const [first] = told;
  const isAlone =
    first &&
    !first.portion &&
    conclusions.every(({ subject, text }) => !text || (subject && sameSubject(subject, first)));
  return shared ?? (isStanding && (isAlone || first?.who.only) && !first.portion ? first : undefined);
}

/** After "if Laura is late and Bob is lost", "they" is both. */
function together(subjects: Subject[] = []): Subject | undefined {
  const crowds = [...new Set(subjects.flatMap(({ who }) => who.crowds ?? []))];
  const isOnePerson = ({ who, quantity }: Subject): boolean =>
    quantity === 'each' && !who.only && !/(s|\d)$/i.test(who.name);
  return crowds.length > 1 && subjects.every(isOnePerson)
    ? { who: { name: 'they', crowds }, quantity: 'all' }
    : undefined;
}

const refersTo = (later: Subject, earlier: Subject): boolean =>
  sameSubject({ ...later, portion: undefined }, { ...earlier, portion: undefined });

/** A sentence with "otherwise" is two rules. `now` is the time from which "in 10 s" and "every minute" count. */
export function statementsOf({ label, words: typed }: Sentence, clauses: Clauses, now: number): Reading[] {
  checkBrackets(typed);
  const [labelled, title] = takePriority(label);
  const [priority = labelled ?? 0, plain] = takePriority(typed);
  const [times, words, again] = takeTimes(plain, clauses, now);
  if (words.length === 0) fault(endOf(typed), 'expected what is to happen');
  // In "Laura: go to the counter", the label says who.
  const [addressee, leftover] = clauses.glossary.crowdAt(title) ? subjectAt(title, clauses)! : [];
  if (leftover?.length === 0) clauses.topic = addressee;

  const fallback = after(words, 'by default|default');
  const opening = after(words, 'if|unless|as soon as|once|after|every time|each time|while');
  const later = around(words, 'after', 2);
  const trailing =
    opening || fallback
      ? undefined
      : (around(words, 'if|unless|as soon as', 2) ??
        (later && !timeAt(later[1]) && !is(later[1][0], 'that') ? later : undefined));
  if (opening && (opening.length === 0 || is(opening[0], 'then')))
    fault(opening[0] ?? endOf(typed), 'expected a condition here');
  const [asked, said] = opening
    ? split(opening, clauses)
    : trailing
      ? [trailing[1], trailing[0]]
      : [undefined, fallback ?? words];
  if (trailing && trailing === later && times.at !== undefined)
    fault(words[said.length], 'with a time, say things in the order in which they happen, joined by "then"');
  const isReversed = is(opening ? words[0] : words[said.length], 'unless');
  if (trailing) clauses.topic = subjectAt(said, clauses)?.[0] ?? clauses.topic;
  let condition =
    asked && conditionOf(asked.length > 0 ? asked : fault(endOf(typed), 'expected a condition here'), clauses);
  if (fallback) {
    clauses.topic = { who: { name: 'they' }, quantity: 'any' };
    const test = { ...factCall({ key: UNMATCHED, of: {} }), text: 'no other rule matched' };
    condition = { subjects: [clauses.topic], test: () => test };
  }

  const topic = (is(skip(said, 'then|(')[0], 'they|both') && together(condition?.subjects)) || clauses.topic;
  const branches = around(said, 'else') ?? [said];
  if (branches.length > 1 && !asked) fault(said[branches[0].length], '"otherwise" needs an "if" before it');
  const readings = branches.map((branch, i): Reading => {
    clauses.topic = topic;
    const isRule = !!condition || said.some((word) => is(word, 'who|anyone'));
    const conclusions = conclusionsOf(
      branch.length > 0 ? branch : fault(endOf(typed), 'expected an order or a fact here'),
      clauses,
      !isRule,
    );
    const [{ subject: first }] = conclusions;
    const isGeneral =
      !!first && !first.portion && (!!first.who.only || (first.quantity === 'any' && !first.who.crowds));
    const isStanding = times.at === undefined && (!!condition || isGeneral);
    const each = bind(condition, conclusions, isStanding);
    const isBound = (subject: Subject): boolean =>
      !!each &&
      (subject === each || (refersTo(subject, each) && (subject.quantity === 'each' || subject.quantity === 'any')));
    const isOwn =
      !!each && !!condition?.subjects.some(isBound) && (each.quantity === 'each' || each.quantity === 'any');
    const asIs = condition?.test((subject) => isOwn && isBound(subject));
    const test = asIs && isReversed !== i > 0 ? { ...not(asIs), text: `not (${quote(asked!)})` } : asIs;
    return {
      kind: isStanding ? 'rule' : times.at === undefined ? 'order' : 'event',
      name: leftover?.length === 0 ? '' : quote(title),
      text: quote(typed),
      priority,
      ...times,
      test: test || isStanding ? allOf(each?.who.only, test) : undefined,
      each: each && { ...each.who, only: undefined },
      actions: conclusions.map(({ subject, ...action }) => ({
        ...action,
        who: subject && { ...subject.who, portion: subject.portion },
        isBound: !!subject && !!each && (isOwn ? isBound(subject) : sameSubject(subject, each)),
      })),
    };
  });
  return [...readings, ...again.flatMap((at) => readings.map((reading) => ({ ...reading, at })))];
}

// The "then" of a rule, and the whole of an event: orders, facts and changes, one after another.
import type { Call, Reference } from '../engine/core/expression/syntax.ts';
import { isGiven } from '../engine/core/expression/words.ts';
import type { Goal } from '../engine/decision/goal.ts';
import { constantOf, type Threshold } from '../engine/direction/condition.ts';
import type { Action } from '../engine/direction/statement.ts';
import { goalsOf, isDoubt, streamlined, wish } from './actions.ts';
import { clauseLength } from './clause-length.ts';
import type { Clause, Clauses } from './clauses.ts';
import { endOf, fault } from './sentences.ts';
import { checkOrder, checkSubject, nobodyCalled, tooVague } from './slips.ts';
import { FELT, personalState, predicateOf, worldState } from './states.ts';
import { subjectAt, type Subject } from './subjects.ts';
import { vehicleChange } from './vehicles.ts';
import { after, around, implied, is, isJust, keyOf, quote, skip, timeAt, timeEnding, type Words } from './words.ts';

export type Conclusion = Action & { subject?: Subject };

const amountOf = (state: Threshold): number => Number(constantOf(state)) || 1;

function wishFor(state: Threshold): Goal {
  const [{ name }, label] = [state.left as Reference, constantOf(state)];
  if (typeof label !== 'string') return wish(name, amountOf(state));
  return { type: 'want', name: label, want: `\`${name}\` ${state.operator} '${label.replace(/['"‘’“”]/g, '')}'` };
}

/** The change that makes a state hold, or stop holding. */
function change(state: Threshold, { predicate, typed }: Clause): Action['set'] {
  const { left: signal, operator } = state;
  const value = constantOf(state);
  const isPlain =
    operator === '>' &&
    (value === 0 || value === FELT) &&
    !predicate.words.some((word) => is(word, '>|than|above|over'));
  const isSettable =
    signal.type === 'name' ? !isGiven(signal) || signal.name === 'alarm' : (signal as Call).name === 'most';
  if (!isSettable) fault(typed[0], `"${quote(typed)}" can be a condition, but cannot be made so`);
  if (isPlain || (operator === '==' && value === 0)) return { signal, value: Number(isPlain !== predicate.isNegated) };
  if (predicate.isNegated || (operator !== '==' && operator !== '>='))
    fault(typed[0], `"${quote(typed)}" needs an exact value`);
  return { signal, value };
}

/** `isEvent` is false in a rule, where a phrase that looks like an order and is none is more surely a mistake. */
function personal(clause: Clause, clauses: Clauses, isEvent: boolean, before: Goal[] | undefined): Partial<Action> {
  const { glossary, discourse } = clauses;
  const { predicate, subject, typed } = clause;
  const { words, key, isModal, isNegated, isState } = predicate;
  if (isJust(words, 'stop|halt')) return { command: 'stop' };
  if (isJust(words, 'release|free') && isState) return { command: 'release' };
  const fact = { key, value: !isNegated, isWish: isModal && !clause.words.some((word) => is(word, 'must|should')) };
  // To conclude what the condition has just asked for is to have it done.
  const isTested = !clauses.asked.has(key) && discourse.isTested(key, subject!.who);
  if (words.length === 0) fault(endOf(typed), 'expected more here');
  if (isJust(words, 'freeze') && !isTested && !isNegated && !isState) return { command: 'stop' };

  // What follows "until" is a condition of its own.
  const [main] = around(words, 'until') ?? [words];
  const gained = after(words, 'gain|receive|find|earn|be give|give|lose|spend|drop');
  const isAttribute =
    isState ||
    is(words[0], 'have|be') ||
    main.some((word) => is(word, 'be|=')) ||
    clause.words.some((word) => is(word, 'lack')) ||
    (isModal && !!words[0].article);
  const state = gained
    ? personalState(glossary, predicateOf(gained))
    : isAttribute || (isModal && main === words)
      ? personalState(glossary, predicate)
      : undefined;
  if (state && !isModal) {
    if (!gained) return { set: change(state, clause) };
    const sign = is(words[0], 'lose|spend|drop') ? -1 : 1;
    return {
      set:
        state.operator === '>' && sign < 0
          ? { signal: state.left, value: 0 }
          : { signal: state.left, value: sign * amountOf(state), isMore: true },
    };
  }

  const owned = !isModal && !isTested && after(words, 'get|gain|receive|find|lose|drop');
  const having = owned && { key: `have ${keyOf(owned)}`, value: !is(words[0], 'lose|drop') };
  if (having && !isNegated && discourse.isTested(having.key, subject!.who)) return { fact: having };

  const isPhrase = isNegated || (isState && words[0].lower !== 'going');
  const last = before?.at(-1);
  const near = last?.type === 'go' ? last.place : undefined;
  let goals = isPhrase || (isModal && isTested) ? undefined : goalsOf(words, clauses, near, isTested);
  if (isModal && goals && isDoubt(goals) && goals.weight !== 'slip') {
    // "Wants a hotdog" is to get one.
    const thing = goalsOf([implied(words[0], 'get'), ...words], clauses, near);
    if (!isDoubt(thing)) goals = thing;
    else if (state && state.operator !== '<' && state.operator !== '<=') goals = [wishFor(state)];
  }
  if (goals && !isDoubt(goals)) {
    // "Has a drink" orders one only where a service is called so.
    const isOwning =
      !isModal &&
      is(words[0], 'have') &&
      (isTested || !goals.some((goal) => 'name' in goal && /^have /i.test(goal.name)));
    if (!isOwning) return { goals, fact: isModal && !clauses.asked.has(key) ? fact : undefined };
    goals = undefined;
  }
  clauses.mention(predicate);
  if (isTested || discourse.isDraft) return { fact };
  const isMistake =
    goals?.weight === 'slip' ||
    (goals?.weight === 'likely' && !fact.isWish && (!isEvent || (!isModal && is(words[0], 'go'))));
  if (goals && isMistake) fault(goals.word, goals.message);
  if (!fact.isWish && !clauses.asked.has(key)) checkOrder(clause, clauses);
  if (!isNegated) clauses.untested(clause, isEvent, goals?.message);
  else if (isModal && !discourse.isStated(key, true))
    clauses.warn(typed[0], `"${quote(typed)}" denies a fact that no rule tests, and forbids nothing`);
  return { fact: { ...fact, doubt: goals?.weight && !fact.isWish ? goals.message : undefined } };
}

function worldly(clause: Clause, clauses: Clauses, isEvent: boolean): Partial<Action> {
  const { predicate, words } = clause;
  const set = vehicleChange(clauses.glossary, words);
  if (set) return { set };
  const state = worldState(clauses.glossary, predicateOf(words));
  if (state) return { set: change(state, clause) };
  const isTested = clauses.discourse.isTested(predicate.key, undefined);
  if (!isTested && !clauses.discourse.isDraft) {
    if (!words[0].article && clauses.isOrder(skip(words, 'must')))
      fault(words[0], `it is not clear who is to "${quote(words)}": begin with a name, or with "everyone"`);
    checkSubject(clause, clauses, true);
    if (!clauses.asked.has(predicate.key)) checkOrder(clause, clauses);
  }
  if (!isTested && !predicate.isNegated) clauses.untested(clause, isEvent);
  return { fact: { key: predicate.key, value: !predicate.isNegated } };
}

/** "Take over Laura", "release group 1", "send them to the counter" and "tell Bob to wait". */
function command(words: Words, clauses: Clauses, isFirst: boolean): { action?: Conclusion; rest: Words } | undefined {
  // After "Laura waits and", these would be what she does.
  const isImperative = isFirst && /^(move|bring|have|make|get|order|evacuate)$/.test(words[0].lower);
  const whom = isImperative ? words.slice(1) : after(words, 'take over|take control of|release|stop|send|tell|ask|let');
  const [subject, rest] = (whom && subjectAt(whom, clauses)) || [];
  if (!subject || !rest) {
    const isCommand = whom?.length && is(words[0], 'release|take') && clauses.glossary.crowds.length > 0;
    return isCommand ? nobodyCalled(whom.slice(0, 2), clauses) : undefined;
  }
  clauses.topic = subject;
  if (is(words[0], 'send|move|bring')) return { rest: [implied(words[0], 'go'), ...rest] };
  if (is(words[0], 'evacuate')) return { rest: [implied(words[0], 'exit'), ...rest] };
  if (is(words[0], 'let') && isJust(rest, 'go'))
    return { action: { text: quote(words), subject, command: 'release' }, rest: [] };
  // "Get them to the counter" keeps its "to", and "get them to wait" does not.
  if (isImperative || is(words[0], 'tell|ask|let'))
    return {
      rest: clauses.glossary.place(skip(rest, 'to')) && !clauses.isOrder(skip(rest, 'to')) ? rest : skip(rest, 'to'),
    };
  const text = quote(words.slice(0, words.length - rest.length));
  return {
    action: { text, subject, command: is(words[0], 'take') ? 'take over' : is(words[0], 'stop') ? 'stop' : 'release' },
    rest,
  };
}

/** "After 10 s, ...", or a change of the world that ends with "in 10 s". Gives the seconds, and the other words. */
function takeDelay(words: Words, { glossary }: Clauses): [seconds: number | undefined, Words] {
  const before = timeAt(after(words, 'after|in') ?? []);
  if (before?.rest.length) return [before.seconds, skip(before.rest, ',')];
  const length = clauseLength(words);
  const behind = timeEnding(words.slice(0, length), 'in|after');
  const isLater =
    behind && !behind.isClock && /^\D/.test(words[length - 1].stem) && worldState(glossary, predicateOf(behind.rest));
  return isLater ? [behind.seconds, [...behind.rest, ...words.slice(length)]] : [undefined, words];
}

export function conclusionsOf(all: Words, clauses: Clauses, isEvent: boolean): Conclusion[] {
  const actions: Conclusion[] = [];
  let delay: Goal[] = [];
  clauses.last = [];
  for (let words = all; ;) {
    const start = skip(words, 'and|but|then|before|after that|afterwards|finally|next|first|,|;|(|)|:');
    const isLater = words
      .slice(0, words.length - start.length)
      .some((word) => is(word, 'then|before|after|afterwards|finally|next|;'));
    if (start.length === 0) break;
    if (is(start[0], 'or|nor|while|unless'))
      fault(start[0], `"${start[0].text}" belongs in a condition: say what is to be done`);
    const [seconds, rest] = takeDelay(start, clauses);
    if (seconds !== undefined) delay = [{ type: 'wait', seconds }];
    words = rest.length > 0 ? rest : fault(endOf(all), 'expected an order or a fact here');
    const special = command(words, clauses, actions.length === 0);
    if (special?.rest.length === 0 && !special.action) fault(endOf(words), 'expected what they are to do');
    if (special && !special.action) words = special.rest;
    const clause = special?.action ? undefined : clauses.next(words);
    words = clause?.rest ?? special!.rest;
    // "Go and buy a ticket".
    if (clause && isJust(clause.predicate.words, 'go|come') && is(words[0], 'and')) continue;
    if (clause && typeof clause.subject?.quantity === 'object' && !clause.subject.portion)
      fault(clause.typed[0], 'an order or a fact has to be about someone, and no order can forbid something');
    if (clause?.subject?.portion && /^some \w+s$/i.test(clause.subject.who.name) && clause.typed[0].article)
      tooVague(clause.typed.slice(0, 1), `the ${clause.typed[0].text}`);

    const last = actions.at(-1);
    const subject = clause ? clause.subject : special!.action!.subject;
    const isSame = !!subject && !!last?.subject && sameSubject(subject, last.subject);
    const action: Conclusion = special?.action ?? {
      text: (special ? `${subject?.who.name}: ` : '') + quote(clause!.typed),
      subject,
      ...(subject
        ? personal(clause!, clauses, isEvent, isSame ? last.goals : undefined)
        : worldly(clause!, clauses, isEvent)),
    };
    if (delay.length > 0) actions.push({ text: '', goals: delay, waits: true });
    if (isSame && last.goals && action.goals && delay.length === 0) {
      Object.assign(last, {
        text: `${last.text}; ${action.text}`,
        goals: [...last.goals, ...action.goals],
        fact: undefined,
      });
    } else actions.push({ ...action, waits: isLater || delay.length > 0 || isSame || !action.goals });
    delay = [];
  }
  if (actions.length === 0) fault(endOf(all), 'expected an order or a fact here');
  for (const action of actions) action.goals &&= streamlined(action.goals, clauses.glossary);
  return actions;
}

export const sameSubject = (a: Subject, b: Subject): boolean =>
  a.who === b.who ||
  (a.who.id === b.who.id &&
    String(a.who.crowds) === String(b.who.crowds) &&
    JSON.stringify(a.who.only) === JSON.stringify(b.who.only) &&
    JSON.stringify(a.portion) === JSON.stringify(b.portion));

// Whom a clause is about: "Laura", "group 1", "person 12", "all children", "anyone who has no ticket".
import type { Comparison, Syntax } from '../engine/core/expression/syntax.ts';
import type { Portion, Who } from '../engine/decision/goal.ts';
import { allOf, call, compare, factCall, not } from '../engine/direction/condition.ts';
import { GOING, WAITING } from './actions.ts';
import type { Glossary } from './glossary.ts';
import { endOf, fault } from './sentences.ts';
import { GETTING } from './services.ts';
import { comparatorAt, MODALS, NEGATIONS } from './states.ts';
import { after, depthChange, is, keyOf, numberOf, quote, skip, type Words } from './words.ts';

export interface Subject {
  who: Who;
  /** A plain name is `each` where the rule goes on to speak of the same people, and otherwise all of them. */
  quantity: 'each' | 'any' | 'all' | [Comparison, number];
  /** In an order: which of them it is for. */
  portion?: Portion;
}

export interface Scene {
  glossary: Glossary;
  /** What a pronoun stands for. */
  topic?: Subject;
  /** Reads what follows "who". */
  relative(words: Words, subject: Subject): Syntax;
  isOrder(words: Words): boolean;
  /** Whether some sentence says this of people, as "is a passenger". */
  isStated(words: Words): boolean;
}

export const PRONOUNS = 'he|she|they|him|her|them|you|that person|this person|those people|these people|both';
const ADJECTIVE = /...(y|ed)$|^(late|lost)$/;
const BINDING = `and|or|but|to|be|have|do|must|want|need|(|at|in|on|of|than|for|near|${NEGATIONS}`;

/** Where a relative clause ends and the verb of its subject begins. */
function mainVerbAt(words: Words, scene: Scene, from: number): number {
  let fallback = words.length - 1;
  for (let i = 1, depth = depthChange(words[0]); i < words.length; depth += depthChange(words[i++])) {
    const rest = words.slice(i);
    if (i < from || depth > 0 || words[i].article || is(words[i - 1], BINDING)) continue;
    if (is(words[i], ',|:|then') && !is(words[i + 1], 'and|or')) return i;
    if (after(rest, `be|do|${MODALS}|have|${GOING}|${WAITING}|${GETTING}|follow|face`) || scene.isOrder(rest)) return i;
    if (/[^s]s$/.test(words[i].lower)) fallback = Math.min(fallback, i);
  }
  return fallback;
}

function head(words: Words, scene: Scene, isCounted: boolean): [Who, Words, Subject['quantity']?] | undefined {
  const { glossary } = scene;
  const upTo = (rest: Words): string => quote(words.slice(0, words.length - rest.length));
  const id = is(words[0], 'person') ? numberOf(words[1]) : undefined;
  const [crowd, tail] = glossary.crowdAt(words) ?? [];
  if (id !== undefined && !(tail && tail.length < words.length - 1))
    return [{ name: upTo(words.slice(2)), id }, words.slice(2)];
  if (tail) {
    const rest = skip(tail, 'group|crowd|member|person');
    const [other, end] = (is(rest[0], 'and|or|nor|,') && head(skip(rest, ',|and|or|nor'), scene, false)) || [];
    if (!other?.crowds || other.only) return [{ name: upTo(rest), crowds: [crowd!] }, rest];
    const isEither = words.slice(0, words.length - end!.length).some((word) => is(word, 'or'));
    return [{ name: upTo(end!), crowds: [crowd!, ...other.crowds] }, end!, isEither ? 'any' : 'all'];
  }
  const general = after(words, 'anyone|someone|everyone|nobody|person|those|member');
  if (general) {
    const [some, rest = skip(general, 'else')] = head(after(general, 'of|in|from|among') ?? [], scene, true) ?? [];
    const quantity = is(words[0], 'everyone')
      ? 'all'
      : is(words[0], 'nobody')
        ? (['==', 0] as [Comparison, number])
        : 'any';
    return [{ ...some, name: upTo(rest) }, rest, quantity];
  }
  for (let length = Math.min(words.length - 1, 3); length > 0; length--) {
    const noun = words.slice(0, length);
    const isGeneric = isCounted || /^an?$/i.test(words[0].article ?? '') || /(s|en)$/.test(noun.at(-1)!.lower);
    const isInvented = /[^s]s$/.test(noun.at(-1)!.lower) && scene.isStated(noun) && !is(words[length], 'be');
    const only: Syntax | false | undefined =
      isGeneric &&
      (glossary.sort(noun) ?? (isInvented && { ...factCall({ key: keyOf(noun), of: {} }), text: quote(noun) }));
    if (only) return [{ name: quote(noun), only }, words.slice(length)];
  }
  return undefined;
}

const FRACTIONS = new Map(Object.entries({ half: 2, third: 3, quarter: 4, fifth: 5, tenth: 10 }));

/** "Half of", "two thirds of", "30% of", "the other half of" and "the last 3". */
function portionAt(typed: Words): [Portion, rest: Words] | undefined {
  const words = skip(typed, 'last|other|remaining');
  const isLast = words.length < typed.length;
  const number = numberOf(words[0]);
  const [unit, ...rest] = words.slice(number === undefined ? 0 : 1);
  const parts = number !== undefined && is(unit, '%|percent') ? 100 : FRACTIONS.get(unit?.stem);
  if (parts) return [{ share: (number ?? 1) / parts, isLast }, skip(rest, 'of')];
  return isLast && number !== undefined ? [{ count: number, isLast }, skip(words.slice(1), 'of')] : undefined;
}

export function subjectAt(typed: Words, scene: Scene): [Subject, rest: Words] | undefined {
  const [portion, whole = []] = (!scene.glossary.crowdAt(typed) && portionAt(typed)) || [];
  const [all, rest] = plainSubjectAt(whole, scene) ?? [];
  if (!portion || !all || !rest) return plainSubjectAt(typed, scene);
  const name = quote(typed.slice(0, typed.length - rest.length));
  if (portion.share! > 1 || (portion.share ?? portion.count!) <= 0)
    fault(typed[0], `"${name}" is no part of them: expected one such as "half of" or "30% of"`);
  return [{ who: { ...all.who, name }, quantity: 'all', portion }, rest];
}

function plainSubjectAt(typed: Words, scene: Scene): [Subject, rest: Words] | undefined {
  if (typed.length === 0) return undefined;
  const narrowed = (subject: Subject, by: Words | Syntax, rest: Words): [Subject, Words] => {
    const only = allOf(subject.who.only, 'type' in by ? by : scene.relative(by, subject));
    const name = quote(typed.slice(0, typed.length - rest.length));
    return [
      { ...subject, who: { ...subject.who, name, only }, portion: count === undefined ? undefined : { count } },
      skip(rest, ',|:|then'),
    ];
  };
  const [operator, counted = typed] = comparatorAt(typed) ?? [];
  const count = scene.glossary.crowdAt(counted) ? undefined : numberOf(counted[0]);
  const marked =
    count === undefined ? after(typed, 'all|both|each|every|any|either|neither|none|no') : counted.slice(1);
  const plain = marked ? skip(marked, 'of|1 of') : typed;
  const words = after(plain, PRONOUNS) ? plain : skip(plain, 'that|this|these|those');
  const pronoun = after(words, PRONOUNS);
  if (pronoun && !scene.topic) fault(words[0], `it is not clear who "${words[0].text}" is`);
  const found: ReturnType<typeof head> = pronoun ? [scene.topic!.who, pronoun] : head(words, scene, !!marked);
  // "Hungry tourists" are tourists who are hungry.
  const described = !found && ADJECTIVE.test(words[0]?.lower ?? '') && head(words.slice(1), scene, false);
  if (described && !described[0].only)
    return narrowed({ who: described[0], quantity: 'each' }, words.slice(0, 1), described[1]);
  if (!found) return is(typed[0], 'both') && scene.topic ? [scene.topic, marked!] : undefined;
  if (pronoun && !marked) return [scene.topic!, skip(pronoun, 'all|both|each')];

  const isOne = !marked && (/^(an?|some)$/i.test(words[0].article ?? '') || is(words[0], 'someone'));
  const subject: Subject = {
    who: found[0],
    quantity: found[2] ?? (isOne ? 'any' : 'each'),
    portion: count !== undefined || isOne ? { count: count ?? 1 } : undefined,
  };
  if (count !== undefined) subject.quantity = count === 1 && !operator ? 'any' : [operator ?? '>=', count];
  else if (marked)
    subject.quantity = is(typed[0], 'neither|none|no') ? ['==', 0] : is(typed[0], 'any|either') ? 'any' : 'all';

  const rest = skip(found[1], 'all|both|each');
  const [excepted, others] = head(after(rest, 'except for|except|but') ?? [], scene, false) ?? [];
  if (excepted?.crowds && !excepted.only)
    return narrowed(subject, not(compare(call('member', excepted.crowds))), others!);
  if (
    found[2] &&
    !subject.who.crowds &&
    ADJECTIVE.test(rest[0]?.lower ?? '') &&
    rest.length > 1 &&
    !scene.isOrder(rest) &&
    scene.isOrder(skip(rest.slice(1), MODALS))
  )
    return narrowed(subject, rest.slice(0, 1), rest.slice(1));
  const introduced =
    after(skip(rest, ','), 'who|that|whose|which') ?? (words[0].lower === 'whoever' ? rest : undefined);
  const clause =
    introduced ??
    (is(rest[0], 'with|without|at|in|on|near|inside') && numberOf(rest[1]) === undefined && rest.length > 2
      ? rest
      : undefined);
  if (!clause) return [subject, rest];
  const end =
    clause.length > 1
      ? mainVerbAt(clause, scene, skip(rest, ',')[0].lower === 'whose' ? 2 : 1)
      : fault(endOf(typed), 'expected what they are like, and then what they do');
  if (!introduced && end === clause.length - 1 && !scene.isOrder(clause.slice(end)) && !is(clause[0], 'with|without'))
    return [subject, rest];
  return narrowed(subject, clause.slice(0, end), clause.slice(end));
}

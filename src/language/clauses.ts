// What conditions and conclusions share while one sentence is read.
import type { Syntax } from '../engine/core/expression/syntax.ts';
import { secondsAt, type Calendar } from '../engine/core/input/fields.ts';
import { problemAt, type Problem } from '../engine/core/input/input-error.ts';
import { suggestion } from '../engine/core/input/names.ts';
import type { Goal, Who } from '../engine/decision/goal.ts';
import type { Place } from '../engine/decision/place.ts';
import type { Position } from '../engine/direction/language.ts';
import { goalsOf, isDoubt, type Context } from './actions.ts';
import { clauseLength } from './clause-length.ts';
import type { Glossary } from './glossary.ts';
import { fault } from './sentences.ts';
import type { Doubt } from './services.ts';
import { MODALS, NEGATIONS, predicateOf, worldState, type Predicate } from './states.ts';
import { subjectAt, type Scene, type Subject } from './subjects.ts';
import { after, is, keyOf, numberOf, quote, skip, type Time, type Words } from './words.ts';

/** What the other sentences, of this text and those before it, say and ask. */
export interface Discourse {
  /** Whether a rule other than the one being read tests a fact. */
  isTested(key: string, of: Who | undefined): boolean;
  isStated(key: string, isPersonal: boolean): boolean;
  /** Suggests a fact that is spelt much like this one. */
  hint(text: string): string;
  /** Whether the text is only being checked, and will not run. */
  isChecking: boolean;
  /** In the first reading the other sentences are not yet known, so a phrase gets the benefit of the doubt. */
  isDraft: boolean;
}

/** Readings of parts of one sentence that may be tried. Ordinary ones take a dozen. */
const MOST_PROBES = 500;

export interface Clause {
  /** None for a clause about the world. */
  subject?: Subject;
  predicate: Predicate;
  /** The predicate as typed, and the whole clause. */
  words: Words;
  typed: Words;
  /** Whether it took its verb from the clause before. */
  isElliptic: boolean;
  rest: Words;
}

export interface Condition {
  subjects: Subject[];
  test(isBound: (subject: Subject) => boolean): Syntax;
}

export class Clauses implements Context, Scene {
  topic: Subject | undefined;
  /** Whoever was spoken of before the topic. */
  private earlier: Subject | undefined;
  nouns: Words[] = [];
  place: Place | undefined;
  readonly warnings: Problem[] = [];
  /** Each predicate as it was typed. */
  readonly phrases: string[] = [];
  /** The predicate of the last clause, whose verb the next may leave out. */
  last: Words = [];
  /** The keys of the facts that its condition asks for. */
  readonly asked = new Set<string>();
  private probes = 0;

  constructor(
    readonly glossary: Glossary,
    readonly discourse: Discourse,
    readonly calendar: Calendar,
    private readonly start: Position,
    /** A clause may hold a condition, which is made of clauses. */
    private readonly conditionOf: (words: Words, clauses: Clauses) => Condition,
  ) {}

  warn({ line, column }: Position, message: string): void {
    this.warnings.push(problemAt({ line, column }, message));
  }

  condition(words: Words): Syntax {
    const { topic } = this;
    const test = this.conditionOf(words, this).test((subject) => subject.who === topic?.who);
    this.topic = topic;
    return test;
  }

  relative(words: Words, subject: Subject): Syntax {
    [this.topic, this.last] = [subject, []];
    return this.condition(words);
  }

  people(words: Words): Who | undefined {
    const [subject, rest] = this.probe(() => subjectAt(words, this)) ?? [];
    if (rest?.length !== 0) return undefined;
    if (subject !== this.topic) return subject!.who;
    // Nobody goes to themselves, so a pronoun stands for those who were named before.
    return this.earlier?.quantity === 'each' && !this.earlier.who.only ? this.earlier.who : undefined;
  }

  moment({ seconds, isClock }: Time, [word]: Words): number {
    if (isClock && this.calendar.starts === undefined)
      fault(word, 'a clock time needs the scenario to say when it starts, as in starts: "08:00"');
    return secondsAt(isClock ? { clock: seconds } : seconds, this.calendar, []);
  }

  isStated(words: Words): boolean {
    return this.discourse.isStated(keyOf(words), true);
  }

  isOrder(words: Words): boolean {
    return words.length > 0 && !isDoubt(this.tryOrder(words));
  }

  tryOrder(words: Words): Goal[] | Doubt {
    const phrase = words.slice(0, Math.max(clauseLength(words), 1));
    return phrase.length === 0 ? [] : this.probe(() => goalsOf(phrase, this, undefined, true));
  }

  /** Reads a subject, or takes over the last, and a predicate. */
  next(typed: Words): Clause {
    const { glossary, topic } = this;
    let [subject, tail = typed] = subjectAt(typed, this) ?? [];
    // "The cash of Laura" is "Laura's cash".
    const of = subject ? -1 : typed.slice(0, 4).findIndex((word) => is(word, 'of'));
    const owner = of > 0 && glossary.attribute('agent', typed.slice(0, of)) && subjectAt(typed.slice(of + 1), this);
    if (owner) [subject, tail] = [owner[0], [...typed.slice(0, of), ...owner[1]]];
    tail = subject ? skip(tail, ',|:|then|first') : tail;
    const length = clauseLength(tail);
    const rest = tail.slice(length);
    let words = tail.slice(0, length);
    if (length === 0)
      fault(
        tail[0] ?? typed.at(-1)!,
        subject ? `expected what "${subject.who.name}" is or does` : 'expected a clause here',
      );
    const isInherited = !subject && topic !== undefined && this.lacksSubject(words);
    const isElliptic = isInherited && this.lacksVerb(words);
    if (isElliptic) words = [...this.verbOf(this.last), ...words];
    if (isInherited) subject = topic;
    if (subject && topic && subject.who.name !== topic.who.name) this.earlier = topic;
    this.topic = subject ?? topic;
    this.last = words;
    let predicate = predicateOf(subject ? words : skip(words, 'it|there'));
    const [noun] = this.nouns;
    if (
      noun &&
      predicate.words.at(-1)?.lower === 'one' &&
      (predicate.isModal || is(predicate.words[0], 'have')) &&
      predicate.words.length < 3
    )
      predicate = predicateOf([...words.slice(0, -1), ...noun]);
    this.phrases.push(quote(predicate.words));
    return { subject, predicate, words, typed: typed.slice(0, typed.length - rest.length), isElliptic, rest };
  }

  /** Notes what a clause speaks of, for a later "one". */
  mention({ words, isModal, isState }: Predicate): void {
    const object = words.filter(
      (word) => numberOf(word) === undefined && !is(word, 'any|more|less|fewer|than|at|least|most|<|>'),
    );
    const isBare = words.length === 1 || !!words[0]?.article;
    const noun = isBare && (isModal || !isState) ? object : object.slice(1);
    if (noun.length > 0) this.nouns.unshift(noun);
  }

  /** Suggests a fact or an attribute that is spelt much like a predicate. */
  hintFor({ words }: Predicate): string {
    const attributes = words.some((word) => is(word, 'have'))
      ? [...this.glossary.attributes('agent'), ...this.glossary.attributes('entity')]
      : [];
    return (
      this.discourse.hint(quote(words)) ||
      suggestion(
        words.at(-1)?.text ?? '',
        attributes.map(({ name }) => name),
      )
    );
  }

  /** An event is warned of when it happens, by which time there may be a rule for it. */
  untested({ typed, predicate }: Clause, isEvent: boolean, doubt?: string): void {
    if (isEvent && !this.discourse.isChecking) return;
    const hint = this.hintFor(predicate);
    this.warn(typed[0], `no rule tests "${quote(typed)}"${hint || (doubt ? `, and ${doubt}` : '')}`);
  }

  /** Tries a reading, and leaves no trace of it. */
  probe<T>(read: () => T): T {
    const { topic, earlier, last, nouns, warnings } = this;
    const { length } = warnings;
    if (++this.probes > MOST_PROBES) fault(this.start, 'this sentence is too tangled: make several of it');
    this.nouns = [...nouns];
    try {
      return read();
    } finally {
      Object.assign(this, { topic, earlier, last, nouns });
      warnings.length = length;
    }
  }

  /** After "Laura is late and", "has no ticket" is about her, and "the train has left" is not. */
  private lacksSubject(words: Words): boolean {
    const [first] = words;
    if (/^(his|her|their)$/i.test(first.article ?? '') || after(words, `be|have|do|${MODALS}|${NEGATIONS}|with`))
      return true;
    const predicate = predicateOf(words);
    const { discourse, glossary } = this;
    if (is(first, 'it|there') || worldState(glossary, predicate)) return false;
    if (discourse.isStated(predicate.key, false) || discourse.isTested(predicate.key, undefined)) return false;
    if (this.isOrder(words) || words.some((_, i) => i > 0 && i < 3 && glossary.attribute('agent', words.slice(0, i))))
      return true;
    if (words.length > 1 && suggestion(first.text, glossary.crowds)) return false;
    return !words
      .slice(1)
      .some(
        (word) => is(word, 'be|have|must') || (first.article?.toLowerCase() === 'the' && /(s|ed)$/.test(word.lower)),
      );
  }

  private lacksVerb(words: Words): boolean {
    const [first] = words;
    if (this.last.length < 2 || words.some((word) => is(word, 'be|have|<|>|<=|>=|=|=='))) return false;
    if (first.article || is(first, 'no|to|at') || numberOf(first) !== undefined) return true;
    if (this.isOrder(words) || after(words, `do|not|${MODALS}`)) return false;
    const whole = [...this.verbOf(this.last), ...words];
    return (
      (words.length === 1 && !/s$/.test(first.lower)) ||
      this.isOrder(skip(whole, MODALS)) ||
      !!this.glossary.attribute('agent', words)
    );
  }

  /** The words of a predicate up to its object. */
  private verbOf(words: Words): Words {
    const rest = skip(words, `do|not|${MODALS}`);
    const verb = rest.length === 1 || rest[0]?.article ? rest : skip(rest.slice(1), 'to');
    return words.slice(0, words.length - verb.length).filter((word) => !is(word, 'not|do'));
  }
}

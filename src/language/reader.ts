// A whole text. It is read twice, because whether a phrase is a fact or a slip depends on the other sentences.
// No parser generator is used. Where a name ends depends on the names in the world, any phrase may be a fact, and a verb is
// whatever a service is called, so the words have no classes that a fixed grammar could be written over.
import type { Calendar } from '../engine/core/input/fields.ts';
import { InputError, refuse, type Problem } from '../engine/core/input/input-error.ts';
import { suggestion } from '../engine/core/input/names.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import { overlap, type Whom } from '../engine/direction/condition.ts';
import type { Background, Command, Reading, Text } from '../engine/direction/language.ts';
import { factsTestedBy, statedBy, statedKey } from '../engine/direction/statement.ts';
import { Clauses, type Discourse } from './clauses.ts';
import { conditionOf } from './conditions.ts';
import type { Glossary } from './glossary.ts';
import { sentencesOf, type Sentence } from './sentences.ts';
import { statementsOf } from './statements.ts';
import { after, isJust, labelKey, quote, skip, type Words } from './words.ts';

const MOST_PROBLEMS = 20;
/** Suggesting a fact compares it with every other, so a text gets only so many comparisons. */
const MOST_COMPARED = 100_000;

/** "Withdraw rule A" may mean the label "A" or "rule A". */
const labelsIn = (words: Words): string[] => [
  ...new Set([words, after(words, 'rule|event|order') ?? words].map((some) => labelKey(quote(some)))),
];

function commandIn({ label, words }: Sentence, hasLabel: (key: string) => boolean): Command | undefined {
  const command = (verb: Command['verb'], object: Words = []): Command => ({
    kind: 'command',
    verb,
    object: {
      text: quote(object),
      at: object[0] ?? words[0],
      labels: labelsIn(object),
      isEverything: object.length > 0 && skip(object, 'all|everything|rules').length === 0,
    },
    text: quote(words),
  });
  if (label.length > 0) return undefined;
  if (isJust(words, 'sign off|sign on')) return command(after(words, 'sign on') ? 'sign on' : 'sign off');
  if (words.at(-1)!.lower === 'rules' && skip(words.slice(0, -1), 'list|show').length === 0) return command('rules');
  const [asked, withdrawn] = [after(words, 'why|explain|trace'), after(words, 'withdraw|remove|forget|delete|cancel')];
  if (asked)
    return command(
      'why',
      skip(asked, 'do').filter((word) => !isJust([word], 'fire|not')),
    );
  return withdrawn &&
    (words[0].lower === 'withdraw' || labelsIn(withdrawn).some(hasLabel) || after(withdrawn, 'rule|event|order'))
    ? command('withdraw', withdrawn)
    : undefined;
}

/** Throws an `InputError` with the line and column of each fault. */
export function readText(text: string, glossary: Glossary, calendar: Calendar, background: Background): Text {
  const { now, isChecking } = background;
  const sentences = sentencesOf(text, glossary);
  const tested = new Map<string, { of: Whom | undefined; sentence: Sentence }[]>();
  const [stated, phrases] = [new Set<string>(), new Set<string>()];

  let compared = 0;
  const hint = (phrase: string): string =>
    (compared += phrases.size) > MOST_COMPARED ? '' : suggestion(phrase, phrases);

  const read = (sentence: Sentence, isDraft: boolean): [Reading[], Clauses] => {
    const discourse: Discourse = {
      isTested: (key, of) =>
        background.isTested(key, of) ||
        !!tested.get(key)?.some((test) => test.sentence !== sentence && overlap(test.of, of)),
      isStated: (key, isPersonal) => stated.has(statedKey(key, isPersonal)) || background.isStated(key, isPersonal),
      hint: isDraft ? () => '' : hint,
      isChecking,
      isDraft,
    };
    const clauses = new Clauses(glossary, discourse, calendar, sentence.words[0], conditionOf);
    return [statementsOf(sentence, clauses, now), clauses];
  };
  const problems: Problem[] = [];
  const attempt = <T>(action: () => T): T | undefined => {
    if (background.hasTime?.() === false) refuse([], 'this text takes too long to read at once: say it in parts');
    try {
      return action();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
      return undefined;
    }
  };

  const commands = sentences.map((sentence) => commandIn(sentence, background.hasLabel));
  const drafts = sentences.map((sentence, i) =>
    commands[i] || sentences.length === 1 ? undefined : attempt(() => read(sentence, true)),
  );
  drafts.forEach(([readings = [], clauses] = [] as never, i) => {
    for (const { key, of } of readings.flatMap(factsTestedBy)) addTo(tested, key, { of, sentence: sentences[i] });
    for (const key of readings.flatMap(statedBy)) stated.add(key);
    for (const phrase of clauses?.phrases ?? []) phrases.add(phrase);
  });

  problems.length = 0;
  const result: Text = { sentences: [], warnings: [], phrases };
  for (const [i, sentence] of sentences.entries()) {
    const command = commands[i];
    const [meanings, clauses] = command ? [[command]] : (attempt(() => read(sentence, false)) ?? [[]]);
    result.sentences.push({ at: sentence.label[0] ?? sentence.words[0], meanings });
    for (const phrase of clauses?.phrases ?? []) phrases.add(phrase);
    result.warnings.push(...(clauses?.warnings ?? []));
    if (problems.length >= MOST_PROBLEMS) break;
  }
  if (problems.length > 0) throw new InputError(problems);
  return result;
}

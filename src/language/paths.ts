// The path of a scripted group: a line for each point, place or action, which may begin with its time.
import type { Calendar } from '../engine/core/input/fields.ts';
import type { Goal } from '../engine/decision/goal.ts';
import { goalsOf, isDoubt, streamlined } from './actions.ts';
import { clauseLength } from './clause-length.ts';
import { Clauses } from './clauses.ts';
import { conditionOf } from './conditions.ts';
import type { Glossary } from './glossary.ts';
import { fault, linesOf } from './sentences.ts';
import { unknownPlace } from './services.ts';
import { after, numberOf, skip, timeAt } from './words.ts';

export function pathOf(text: string, glossary: Glossary, calendar: Calendar): Goal[] {
  const discourse = { isTested: () => false, isStated: () => true, hint: () => '', isChecking: false, isDraft: false };
  const goals: Goal[] = [];
  for (const line of linesOf(text, glossary.read)) {
    const clauses = new Clauses(glossary, discourse, calendar, line[0], conditionOf);
    clauses.topic = { who: { name: '' }, quantity: 'each' };
    for (let words = line; (words = skip(words, 'and|then|,|;|:|.')).length > 0;) {
      const time = timeAt(after(words, 'at') ?? []);
      if (time) {
        goals.push({ type: 'wait', time: clauses.moment(time, words) });
        words = time.rest;
        continue;
      }
      const phrase = words.slice(0, Math.max(clauseLength(words), 1)).filter(({ stem }) => stem !== '.');
      const last = goals.at(-1);
      const isPlace = glossary.place(phrase) || numberOf(skip(phrase, '(')[0]) !== undefined;
      const found = goalsOf(
        isPlace ? [...glossary.read('go'), ...phrase] : phrase,
        clauses,
        last?.type === 'go' ? last.place : undefined,
      );
      if (isDoubt(found)) {
        const { word, message } = found.weight ? found : unknownPlace(glossary, phrase);
        fault(word, message);
      }
      goals.push(...found);
      words = words.slice(phrase.length);
    }
  }
  return goals.length > 0
    ? streamlined(goals, glossary)
    : fault({ line: 1, column: 1 }, 'a path needs a point, a place or an action');
}

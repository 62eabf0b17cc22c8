// The senses that a person has settled.
import { nameKey } from '../../engine/core/input/names.ts';
import { wordsOfName } from './asset-name.ts';
import type { NameEntry } from './senses.ts';

/** A synset's name, or null for none, under each `questionOf`. */
export type Answers = Map<string, string | null>;

/** The same for `Bar_01` and `SM_Bar_02`, so that one answer settles both. */
export function questionOf({ name, keywords }: NameEntry): string {
  const words = wordsOfName(name).filter(({ text }, i) => i === 0 || text.length > 1);
  const thing = words.map(({ text }) => text).join(' ') || nameKey(name);
  return keywords ? `${thing} : ${nameKey(keywords)}` : thing;
}

export function withAnswers<Entry extends NameEntry>(entries: readonly Entry[], answers: Answers): Entry[] {
  return entries.map((entry) => {
    const synset = answers.size > 0 && entry.synset === undefined ? answers.get(questionOf(entry)) : undefined;
    return synset === undefined ? entry : { ...entry, synset };
  });
}

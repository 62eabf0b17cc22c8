// The engine has no WordNet, so the other words for a world's places and services reach its rules as data.
import { fieldKey, isRecord } from '../../engine/core/input/fields.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import type { PartOfSpeech, Synset, WordNet } from '../../lexicon/words/wordnet.ts';
import type { Inferences } from './inference.ts';

/** Only so many of a word's senses count, the commonest first, or every verb would mean every other. */
const SENSES = 2;
/** Kinds above a thing's own that also name it, as "seat" names a bench. */
const LEVELS = 2;
const THINGS = ['noun.artifact', 'noun.location', 'noun.food'];
const MOST_WORDS = 2000;

interface Terms {
  verbs: Set<string>;
  nouns: Set<string>;
  places: Set<string>;
}

const plain = (name: unknown): string => nameKey(String(name).replace(/[\d_]+/g, ' '));

function gather(data: unknown, terms: Terms): void {
  if (Array.isArray(data)) return data.forEach((item) => gather(item, terms));
  for (const [written, value] of isRecord(data) ? Object.entries(data) : []) {
    const key = fieldKey(written);
    const names = (isRecord(value) ? Object.keys(value) : [value].flat()).map(plain);
    if (key === 'name' || key === 'kinds' || key === 'areas') for (const name of names) terms.places.add(name);
    for (const [verb, ...rest] of key === 'services' || key === 'actions' ? names.map((name) => name.split(' ')) : []) {
      // To make a call is to call.
      terms.verbs.add(/^(make|take|have)$/.test(verb) ? (rest.at(-1) ?? verb) : verb);
      if (rest.length > 0) terms.nouns.add(rest.at(-1)!);
    }
    if (!['walkable', 'obstacles', 'shape', 'at'].includes(key)) gather(value, terms);
  }
}

/** For each of a world's words that has any, the others. */
export function synonymsFor(
  wordnet: WordNet,
  world: unknown,
  inferred: Inferences['inferred'],
): Record<string, string[]> {
  const terms: Terms = { verbs: new Set(), nouns: new Set(), places: new Set() };
  gather(world, terms);
  const found = new Map<string, Set<string>>();
  const add = (word: string, synsets: readonly Synset[]): void => {
    const others = synsets.flatMap((synset) =>
      synset.words.filter((other) => wordnet.synsets(other, synset.pos).slice(0, SENSES).includes(synset)),
    );
    const fresh = others.map(plain).filter((other) => other !== word && other.length > 2);
    if (fresh.length > 0) found.set(word, new Set([...(found.get(word) ?? []), ...fresh]));
  };
  const senses = (word: string, pos: PartOfSpeech): Synset[] => (word ? wordnet.synsets(word, pos) : []);
  const thing = (word: string): Synset[] =>
    senses(word, 'n')
      .filter(({ file }) => THINGS.includes(file))
      .slice(0, 1);
  const some = (words: Set<string>): string[] => [...words].slice(0, MOST_WORDS);
  const picked = new Map(
    inferred.flatMap(({ name, synset }) => (synset ? [[plain(name), wordnet.synset(synset)!]] : [])),
  );

  for (const verb of some(terms.verbs)) add(verb, senses(verb, 'v').slice(0, SENSES));
  for (const noun of some(terms.nouns)) add(noun, thing(noun));
  for (const place of some(terms.places)) {
    const sense = picked.get(place);
    // What is above a sense is known only where the lexicon has picked that sense.
    add(place, sense ? wordnet.ancestry(sense).slice(0, LEVELS + 1) : thing(place));
  }
  return Object.fromEntries([...found].map(([word, others]) => [word, [...others]]));
}

// From words as people write them to WordNet's lemmas.
import { distance } from 'fastest-levenshtein';
import pluralize from 'pluralize';
import { suggestion } from '../../engine/core/input/names.ts';
import { addTo, remembering } from '../../engine/core/numeric/maps.ts';
import type { PartOfSpeech, Synset, WordNet } from './wordnet.ts';

const BEARINGS = /^(?:(?:north|south)?(?:east|west)?|cent(?:er|re)|front|rear)$/;

const JOINTS = `_-.'/`;
export const squashed = (lemma: string): string => lemma.replace(/[^a-z\d]/g, '');
const skeletonOf = (word: string): string => word[0] + word.slice(1).replace(/[aeiou]/g, '');

/** How `lemma` stands in one of its synsets. */
export const placeIn = (synset: Synset, lemma: string): number =>
  synset.words.findIndex((word) => word.toLowerCase() === lemma);

export class Spelling {
  constructor(private readonly wordnet: WordNet) {}

  private readonly wordsFrom = remembering((letter: string) =>
    this.wordnet.lemmasFrom(letter).filter((lemma) => /^[a-z]+$/.test(lemma)),
  );

  /** The nouns that start so, by their letters alone. */
  private readonly shelf = remembering((prefix: string) => {
    const lemmas = new Map<string, string[]>();
    for (const lemma of this.wordnet.lemmasFrom(prefix)) addTo(lemmas, squashed(lemma), lemma);
    return lemmas;
  });

  /** Where nouns with these first four letters may stand, as a joint may come between any two. */
  private readonly shelves = remembering((start: string) => {
    const broken = [1, 2, 3].flatMap((cut) => [...JOINTS].map((joint) => start.slice(0, cut) + joint));
    return [...new Set([start, ...broken])].map(this.shelf).filter(({ size }) => size > 0);
  });

  /** Whatever their spaces, hyphens, stops and apostrophes: `wc` finds `w.c.`, and `soccerball` finds `soccer_ball`. */
  nouns(text: string): string[] {
    const key = squashed(text);
    if (key.length < 2 || !/^[ -~]+$/.test(text)) return [];
    return [...new Set(this.shelves(key.slice(0, 4)).flatMap((shelf) => shelf.get(key) ?? []))];
  }

  /** What the word might be the plural of. */
  readonly singulars = remembering((word: string): string[] => {
    const forms = [pluralize.singular(word), word.replace(/(?<=[^s]{2})s$|(?<=..[^s])s$/, '')];
    return [...new Set(forms)].filter((form) => form !== word);
  });

  nounsOrSingulars(word: string): string[] {
    return [word, ...this.singulars(word)].flatMap((form) => this.nouns(form));
  }

  /** How often a lemma was met as this part of speech, plus one; 0 if it is not one. */
  frequency(lemma: string, pos: PartOfSpeech, counts: (synset: Synset) => boolean = () => true): number {
    const synsets = this.wordnet.synsets(lemma, pos).filter(counts);
    return synsets.reduce(
      (sum, synset) => sum + synset.senses[placeIn(synset, lemma)].count,
      Math.min(synsets.length, 1),
    );
  }

  /** Words such as "tall", "open" and "left", which are nouns too but mostly are not. */
  readonly describes = remembering((word: string): boolean => {
    if (BEARINGS.test(word)) return true;
    const asModifier = this.frequency(word, 'a') + this.frequency(word, 'r');
    return asModifier > 0 && asModifier >= this.frequency(word, 'n');
  });

  isWord(word: string): boolean {
    const verbs = [word, ...['', 'e'].map((end) => word.replace(/(?:ed|ing)$/, end))];
    return (
      this.nounsOrSingulars(word).length > 0 ||
      this.describes(word) ||
      verbs.some((verb) => this.wordnet.synsets(verb, 'v').length > 0)
    );
  }

  private isFamiliar(word: string): boolean {
    const isPlain = (synset: Synset): boolean =>
      synset.words.includes(word) || synset.words.includes(word.slice(0, -1));
    const lemmas = [word, ...this.singulars(word)];
    return (
      lemmas.some((lemma) => this.frequency(lemma, 'n', isPlain) + this.frequency(lemma, 'a') > 1) || this.isThing(word)
    );
  }

  private isThing(word: string): boolean {
    return [word, ...this.singulars(word)].some((lemma) =>
      this.wordnet.synsets(lemma).some(({ file, words }) => /artifact|food/.test(file) && words.includes(lemma)),
    );
  }

  /** Words written as one: `wallshelf`, `shelfbig`, `shelfwithwheels`. */
  unglued(word: string): string[] | undefined {
    const pairs = Array.from({ length: Math.max(word.length - 5, 0) }, (_, i) => [
      word.slice(0, i + 3),
      word.slice(i + 3),
    ]);
    const [, thing, extra] = /^(.{3,})with(.{3,})$/.exec(word) ?? [];
    return (
      pairs.find(([first, second]) => this.isThing(second) && this.isFamiliar(first)) ??
      pairs.find(
        ([first, second]) =>
          first.length > 3 && this.describes(second) && this.isFamiliar(second) && this.isThing(first),
      ) ??
      (thing && this.isThing(thing) ? [thing, 'with', extra] : undefined)
    );
  }

  private readonly skeletonsFrom = remembering((letter: string) => {
    const words = new Map<string, string[]>();
    for (const word of this.wordsFrom(letter)) addTo(words, skeletonOf(word), word);
    return words;
  });

  /** The commonest made thing that the word is short for, by lost vowels (`tbl`) or a lost ending (`refrig`). */
  expanded(word: string): string | undefined {
    if (!/^[a-z]{3,}$/.test(word)) return undefined;
    const lemmas =
      skeletonOf(word) === word
        ? (this.skeletonsFrom(word[0]).get(word) ?? [])
        : this.wordnet.lemmasFrom(word).filter((lemma) => word.length > 3 && /^[a-z]+$/.test(lemma));
    const use = (lemma: string): number => this.frequency(lemma, 'n', ({ file }) => file === 'noun.artifact');
    return lemmas.filter((lemma) => use(lemma) > 0).sort((a, b) => use(b) - use(a))[0];
  }

  /** `; did you mean "x"?`, or nothing. */
  hint(word: string): string {
    const near = this.wordsFrom(word[0]).filter(
      (lemma) => Math.abs(lemma.length - word.length) < 2 && distance(word, lemma) <= 2,
    );
    return suggestion(
      word,
      near.filter((lemma) => this.isThing(lemma)),
    );
  }
}

// What keywords, a name's other words and the rest of the list say for a sense.
import { stemmer } from 'stemmer';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { withoutAccents, wordSet } from './asset-name.ts';
import { isConcrete } from './concrete.ts';
import type { Evidence } from './evidence.ts';
import type { Synset, WordNet } from './wordnet.ts';

const EMPTY_WORDS = wordSet(
  'a an the of or and in on at to for from by with as is are be that which it its used usually especially type kind',
);

/** Where a word may be found around a sense, the nearest first. */
const RINGS = ['in the sense', 'above the sense', 'in a linked name', 'in a linked gloss'] as const;
type Ring = (typeof RINGS)[number];

/** Classes this near the root say nothing of what a list is about. */
const LEAST_DEPTH = 7;

const isAnimal = ({ file }: Synset): boolean => file === 'noun.animal';
const wordsOf = (text: string): string[] =>
  withoutAccents(text)
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

export class Context {
  constructor(private readonly wordnet: WordNet) {}

  private readonly stem = remembering(stemmer);

  stems(text: string): string[] {
    return [
      ...new Set(
        wordsOf(text)
          .filter((word) => !EMPTY_WORDS.has(word))
          .map(this.stem),
      ),
    ];
  }

  private readonly named = remembering((synset: Synset) => this.stems(synset.words.join(' ')));
  private readonly glossed = remembering((synset: Synset) => this.stems(synset.gloss));

  private readonly isConcrete = remembering((synset: Synset) => isConcrete(synset, this.wordnet));

  /** The nearest ring of words around the sense that has the stem. Only a keyword is looked for in abstractions. */
  private ringOf(synset: Synset, stem: string, isKeyword: boolean): Ring | undefined {
    const isRead = (other: Synset): boolean => isKeyword || this.isConcrete(other);
    const names = (other: Synset): boolean => this.named(other).includes(stem);
    const glosses = (other: Synset): boolean => isRead(other) && this.glossed(other).includes(stem);
    if (names(synset) || glosses(synset)) return 'in the sense';
    if (this.wordnet.ancestry(synset).some(names) || this.stem(synset.file.slice(5)) === stem) return 'above the sense';
    if (!isRead(synset)) return undefined;
    const { linked, kinds, examples } = this.surroundings(synset);
    if (linked.some(names) || kinds.some(names) || (isKeyword && examples.includes(stem))) return 'in a linked name';
    return linked.some(glosses) ? 'in a linked gloss' : undefined;
  }

  private readonly surroundings = remembering((synset: Synset) => ({
    linked: this.wordnet.related(synset, 'hypernym', 'partOf', 'part', 'topic', 'substanceOf', 'memberOf'),
    kinds: this.wordnet.related(synset, 'hyponym'),
    examples: this.stems(synset.examples.join(' ')),
  }));

  /** The nearest ring that has any of the stems. */
  nearest(synset: Synset, stems: readonly string[]): Ring | undefined {
    const rings = stems.map((stem) => this.ringOf(synset, stem, false));
    return RINGS.find((ring) => rings.includes(ring));
  }

  /** How many keywords each ring has, and how many the definition has to the letter. */
  keywords(text: string): (synset: Synset) => Evidence {
    const [stems, words] = [this.stems(text), new Set(wordsOf(text))];
    return (synset) => {
      if (words.size === 0) return {};
      const rings = stems.map((stem) => this.ringOf(synset, stem, true));
      return {
        ...Object.fromEntries(RINGS.map((ring) => [`keyword ${ring}`, rings.filter((each) => each === ring).length])),
        'keyword to the letter': new Set(wordsOf(synset.gloss).filter((word) => words.has(word))).size,
      };
    };
  }

  private readonly classes = remembering((synset: Synset) => {
    return this.wordnet
      .ancestry(synset)
      .filter((above) => this.wordnet.ancestry(above).length >= LEAST_DEPTH)
      .slice(1, 5);
  });

  /**
   * Given a first choice for each distinct noun of a list, says how well a sense of one noun suits the others: by being
   * of their kind, and by being named in its gloss; a mouse among desks is no animal. In a long list, more is needed for as much.
   */
  company(chosen: ReadonlyMap<string, Synset>): (synset: Synset, lemma: string) => Evidence {
    const [members, nouns] = [new Map<Synset, number>(), new Set<string>()];
    for (const [lemma, synset] of chosen) {
      for (const above of this.classes(synset)) members.set(above, (members.get(above) ?? 0) + 1);
      for (const stem of this.stems(lemma)) nouns.add(stem);
    }
    const animals = [...chosen.values()].filter(isAnimal).length;
    const enough = Math.max(1, Math.sqrt(chosen.size) / 2);
    const saturated = (evidence: number): number => evidence / (evidence + enough);
    return (synset, lemma) => {
      const [first, own] = [chosen.get(lemma), this.stems(lemma)];
      const others = (above: Synset): number =>
        (members.get(above) ?? 0) - (first && this.classes(first).includes(above) ? 1 : 0);
      const kin = this.classes(synset).reduce((most, above, i) => Math.max(most, others(above) / (1 + i / 2)), 0);
      const glossed = this.isConcrete(synset) ? this.glossed(synset) : [];
      const mentions = glossed.filter((stem) => nouns.has(stem) && !own.includes(stem)).length;
      const otherAnimals = animals - (first && isAnimal(first) ? 1 : 0);
      const habitat = isAnimal(synset)
        ? saturated(otherAnimals) - saturated(Math.max(chosen.size - 1 - otherAnimals, 0))
        : 0;
      return {
        'kin in the list': saturated(kin),
        'gloss names the list': saturated(mentions),
        'among animals': habitat,
      };
    };
  }
}

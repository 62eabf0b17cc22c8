// What keywords, a name's other words and the rest of the list say for a sense. Scores are log odds.
import { stemmer } from 'stemmer';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { withoutAccents, wordSet } from './asset-name.ts';
import type { Synset, WordNet } from './wordnet.ts';

const EMPTY_WORDS = wordSet(
  'a an the of or and in on at to for from by with as is are be that which it its used usually especially type kind',
);

/** How much a word says for a sense, by where it is found. */
const NEARNESS = { own: 1, above: 0.8, linked: 0.4, linkedGloss: 0.2, toTheLetter: 0.15 };
const LIST_ODDS = { kin: 2.4, mention: 2, amongAnimals: 2.6 };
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

  /** The nearest ring of words around the sense that has the stem. */
  private nearness(synset: Synset, stem: string): number {
    const { wordnet } = this;
    const names = (other: Synset): boolean => this.named(other).includes(stem);
    const glosses = (other: Synset): boolean => this.glossed(other).includes(stem);
    if (names(synset) || glosses(synset)) return NEARNESS.own;
    if (wordnet.ancestry(synset).some(names) || this.stem(synset.file.slice(5)) === stem) return NEARNESS.above;
    const { linked, kinds, examples } = this.surroundings(synset);
    if (linked.some(names) || kinds.some(names) || examples.includes(stem)) return NEARNESS.linked;
    return linked.some(glosses) ? NEARNESS.linkedGloss : 0;
  }

  private readonly surroundings = remembering((synset: Synset) => ({
    linked: this.wordnet.related(synset, 'hypernym', 'partOf', 'part', 'topic', 'substanceOf', 'memberOf'),
    kinds: this.wordnet.related(synset, 'hyponym'),
    examples: this.stems(synset.examples.join(' ')),
  }));

  /** About how many of the stems belong to the sense. */
  overlap(synset: Synset, stems: readonly string[]): number {
    return stems.reduce((sum, stem) => sum + this.nearness(synset, stem), 0);
  }

  /** As `overlap`, with a little more for each keyword that the definition has to the letter. */
  keywords(text: string): (synset: Synset) => number {
    const [stems, words] = [this.stems(text), new Set(wordsOf(text))];
    return (synset) => {
      const quoted = words.size > 0 ? new Set(wordsOf(synset.gloss).filter((word) => words.has(word))).size : 0;
      return this.overlap(synset, stems) + NEARNESS.toTheLetter * quoted;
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
  company(chosen: ReadonlyMap<string, Synset>): (synset: Synset, lemma: string) => number {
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
      const mentions = this.glossed(synset).filter((stem) => nouns.has(stem) && !own.includes(stem)).length;
      const otherAnimals = animals - (first && isAnimal(first) ? 1 : 0);
      const habitat = isAnimal(synset)
        ? saturated(otherAnimals) - saturated(Math.max(chosen.size - 1 - otherAnimals, 0))
        : 0;
      return (
        LIST_ODDS.kin * saturated(kin) + LIST_ODDS.mention * saturated(mentions) + LIST_ODDS.amongAnimals * habitat
      );
    };
  }
}

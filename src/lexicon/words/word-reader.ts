// What each word of a name is on its own, and what was meant by one that is glued or clipped.
import { remembering } from '../../engine/core/numeric/maps.ts';
import { log } from '../../engine/core/numeric/portable-math.ts';
import type { NameWord } from './asset-name.ts';
import { isMade, rewordedWord } from './compounds.ts';
import { isNoThing, MISFILED } from './concrete.ts';
import { logOdds, type Evidence, type Weights } from './evidence.ts';
import { likelihood } from './likelihood.ts';
import { isCategory, isFinish, type ClassedWord } from './modifiers.ts';
import { placeIn, type Spelling } from './spelling.ts';
import { usualSense } from './vocabulary.ts';
import { isWithin, lemmaOf, type Synset, type WordNet } from './wordnet.ts';

export type Word = NameWord & { isGuessed?: boolean };

/** A noun of WordNet that some words may stand for. */
export interface Found {
  lemma: string;
  evidence: Evidence;
  /** Which of the lemma's senses they allow, if not all. */
  allows?: (synset: Synset) => boolean;
}

const THING_FILES = /artifact|food|animal|plant|object|location/;

/** Within a longer name, a word is even likelier to mean something that is made or eaten. */
export const asGoods = ({ file }: Synset): Evidence => ({ 'goods in a longer name': /artifact|food/.test(file) });

export const isAcronym = (synset: Synset, lemma: string): boolean =>
  isMade(synset) && synset.words.includes(lemma.toUpperCase());

export class WordReader {
  constructor(
    private readonly wordnet: WordNet,
    private readonly spelling: Spelling,
    private readonly weights: Weights,
  ) {}

  readonly classed = remembering((text: string): ClassedWord => {
    const noun = this.nounOf(text);
    const senses = this.wordnet.synsets(text).map(this.wordnet.ancestry);
    const classes = noun ? this.wordnet.ancestry(noun) : [];
    const isPlural = this.spelling.singulars(text).some((form) => this.spelling.nouns(form).length > 0);
    const modifies = log(1 + this.wordnet.lemmasFrom(`${text}_`).length);
    const usual = this.usual([text]).length > 0;
    const lemma = noun && (usual || placeIn(noun, text) < 0 ? lemmaOf(noun.words[0]) : text);
    const evidence = noun ? { ...likelihood(noun, lemma!, this.wordnet), usual } : {};
    return {
      text,
      odds: logOdds(evidence, this.weights.sense),
      classes,
      commonest: senses[0] ?? [],
      isFinish: senses.slice(0, 2).some(isFinish),
      isPlural,
      modifies,
    };
  });

  /** The vocabulary's sense for these words, or else for their singular. */
  usual(texts: string[]): Found[] {
    const last = texts[texts.length - 1];
    for (const form of [last, ...this.spelling.singulars(last)]) {
      const words = [...texts.slice(0, -1), form].join('_');
      const sense = this.wordnet.synset(usualSense(words) ?? '');
      if (!sense) continue;
      const lemma = lemmaOf(sense.words[0]);
      return [{ lemma, evidence: { usual: true, plural: form !== last }, allows: (synset) => synset === sense }];
    }
    return [];
  }

  /** A compound that ends in a made thing but is none: WordNet's kitchen cabinet is a circle of advisers. */
  isIdiom(lemma: string): boolean {
    const [head, before] = lemma.split('_').reverse();
    const isAbstract = (synset: Synset): boolean => isNoThing(synset, this.wordnet);
    return (
      before !== undefined &&
      this.wordnet.synsets(lemma).every(isAbstract) &&
      this.wordnet.synsets(head).slice(0, 2).some(isMade)
    );
  }

  /** "Well" and "light" mostly describe in a text, but not in a place. */
  describes(word: string): boolean {
    return this.spelling.describes(word) && !usualSense(word);
  }

  isWord(word: string): boolean {
    return this.spelling.isWord(word) || this.usual([word]).length > 0;
  }

  /** What the word most likely means as a common noun, unless it mostly describes. */
  private readonly nounOf = remembering((word: string): Synset | undefined => {
    const [usual] = this.usual([word]);
    if (usual) return this.wordnet.synsets(usual.lemma).find(usual.allows!);
    if (word.length < 2 || this.describes(word)) return undefined;
    const senses = this.spelling.nounsOrSingulars(word).flatMap((lemma) => {
      const common = this.wordnet
        .synsets(lemma)
        .filter(
          (synset) => (synset.words[placeIn(synset, lemma)] === lemma && word.length > 2) || isAcronym(synset, lemma),
        );
      return common.map((synset) => ({
        synset,
        odds: logOdds({ ...likelihood(synset, lemma, this.wordnet), ...asGoods(synset) }, this.weights.sense),
      }));
    });
    return senses.sort((a, b) => b.odds - a.odds)[0]?.synset;
  });

  /** A run of capitals may keep its last one: `TVstand` is no T and Vstand. */
  private recut(words: NameWord[], name: string): NameWord[] {
    const isKnown = (text: string): boolean => this.isWord(text) || this.spelling.unglued(text) !== undefined;
    const recut = [...words];
    for (let i = 1; i < recut.length; i++) {
      const [before, word] = [recut[i - 1], recut[i]];
      const [capitals, rest] = [before.text + word.text[0], word.text.slice(1)];
      if (!name.includes(capitals.toUpperCase() + rest) || rest.length < 2 || this.isWord(word.text) || !isKnown(rest))
        continue;
      recut[i - 1] = { ...before, text: capitals };
      recut[i] = { ...word, text: rest };
    }
    return recut;
  }

  /** Splits glued words and spells out short ones, but leaves a brand name that follows a known word. */
  mended(written: NameWord[], name: string): Word[] {
    const [{ spelling }, words] = [this, this.recut(written, name)];
    return words.flatMap((word, i): Word[] => {
      if (word.isTag || word.isAside || this.usual([word.text]).length > 0) return [word];
      const [before, after] = [words[i - 1]?.text ?? '', words[i + 1]?.text ?? ''];
      const joins = [before + word.text, word.text + after].some(
        (joined) => joined !== word.text && spelling.nounsOrSingulars(joined).length + this.usual([joined]).length > 0,
      );
      if (joins || rewordedWord(word.text, this.wordnet, spelling).length > 0) return [word];
      const clipped = before && word.text.length > 3 && !this.nounOf(word.text) && !spelling.describes(word.text);
      const [completed] = clipped ? this.wordnet.lemmasFrom(`${before}_${word.text}`) : [];
      if (completed) return [{ ...word, text: completed.split('_')[1], isGuessed: true }];
      if (spelling.isWord(word.text)) return [word];
      const isNamed = words.some(({ text, isTag }) => !isTag && !isCategory(text) && this.nounOf(text));
      const parts = spelling.unglued(word.text);
      if (parts && (!isNamed || parts[1].length > 3))
        return parts.map((text, i) => ({
          ...word,
          text,
          isGuessed: true,
          isJoined: word.isJoined || i > 0,
          isAside: parts[1] === 'with' && i > 0,
        }));
      const text = !isNamed || !/[aeiouy]/.test(word.text) ? spelling.expanded(word.text) : undefined;
      return [text ? { ...word, text, isGuessed: true } : word];
    });
  }

  isThing(word: string): boolean {
    const { classes } = this.classed(word);
    return THING_FILES.test(classes[0]?.file ?? '') || isWithin(classes, MISFILED);
  }
}

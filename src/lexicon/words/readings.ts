// The ways in which a name can be read as a noun of WordNet. Scores are log odds, to be added to those of the senses.
import { remembering } from '../../engine/core/numeric/maps.ts';
import { isProse as isProseName, withoutAccents, wordsOfName, type NameWord } from './asset-name.ts';
import { isMade, newerWord, rewordedPair, rewordedWord } from './compounds.ts';
import { likelihood } from './likelihood.ts';
import { isFinish, isPremises, qualifies, type ClassedWord } from './modifiers.ts';
import { placeIn, type Spelling } from './spelling.ts';
import { isWithin, lemmaOf, type Synset, type WordNet } from './wordnet.ts';

export interface Reading {
  lemma: string;
  /** The words of the name that it accounts for, as `words.slice(start, end)`. */
  start: number;
  end: number;
  score: number;
  /** How far to believe it even if it has no rival, from 0 to 1. */
  trust: number;
  /** Which of the lemma's senses it allows, if not all. */
  allows?: (synset: Synset) => boolean;
}

const LONGEST_COMPOUND = 5;
const MOST_WORDS = 24;
const ODDS = {
  furtherWord: 9,
  asPlural: -0.7,
  respaced: -1,
  rebuilt: -6,
  /** Two nouns the other way round, as assets are named: "Bottle_Water". */
  reversed: -3,
  reworded: 0.3,
  newer: 3,
  /** English compounds end in their head, so a thing that follows counts against a reading. */
  thingAfter: -6,
  /** Asset names also end in materials, sizes and brands: "Bench_Wood". */
  qualityAfter: -1,
  /** It takes a word from a compound before it: the paper hanger in "toilet paper hanger". */
  tears: -10,
  aside: -9,
  tag: -6,
  /** Capitals that WordNet knows for a thing: "ATM_Wall". */
  acronym: -2,
  describing: -4,
  /** Within a longer name, a word is even likelier to mean something that is made or eaten. */
  asGoods: 1,
};
const TRUST = { guess: 0.55, unknownAfter: 0.8, rebuilt: 0.85, aside: 0.8 };

const THING_FILES = /artifact|food|animal|plant|object|location/;
/** Things, though WordNet files them under communication. */
const NOTICES = ['sign.n.02', 'publication.n.01', 'menu.n.01', 'ticket.n.01'];
const isMadeOrPlant = (synset: Synset): boolean => isMade(synset) || synset.file === 'noun.plant';
const isAcronym = (synset: Synset, lemma: string): boolean =>
  isMade(synset) && synset.words.includes(lemma.toUpperCase());

type Word = NameWord & { isGuessed?: boolean };

export class NameReader {
  constructor(
    private readonly wordnet: WordNet,
    private readonly spelling: Spelling,
  ) {}

  read(name: string): { words: NameWord[]; readings: Reading[] } {
    const written = wordsOfName(name).slice(0, MOST_WORDS);
    const whole = lemmaOf(withoutAccents(name));
    const isLemma = /\D/.test(whole) && this.wordnet.synsets(whole).length > 0;
    // A name that WordNet has as it stands is not taken apart: "B-52", "model T", "hot dog".
    const words = isLemma ? written : this.mended(written);
    const spans = words.flatMap((_, start) =>
      words.slice(start, start + LONGEST_COMPOUND).map((_, i) => [start, start + i + 1]),
    );
    const isProse = isProseName(name);
    const readings = spans
      .filter(([start, end]) => !isLemma || end - start === words.length)
      .flatMap(([start, end]) => this.readingsOf(words, start, end, isProse));
    if (isLemma && !readings.some(({ lemma }) => lemma === whole)) {
      readings.push({ lemma: whole, start: 0, end: words.length, score: ODDS.furtherWord * words.length, trust: 1 });
    }
    return { words, readings };
  }

  readonly classed = remembering((text: string): ClassedWord => {
    const noun = this.nounOf(this.newerOf(text) ?? text);
    const senses = this.wordnet.synsets(text).map(this.wordnet.ancestry);
    const classes = noun ? this.wordnet.ancestry(noun) : [];
    return { text, classes, commonest: senses[0] ?? [], isFinish: senses.slice(0, 2).some(isFinish) };
  });

  private newerOf(word: string): string | undefined {
    return [word, ...this.spelling.singulars(word)].map(newerWord).find(Boolean);
  }

  /** What the word most likely means as a common noun, unless it mostly describes. */
  private readonly nounOf = remembering((word: string): Synset | undefined => {
    if (word.length < 2 || this.spelling.describes(word)) return undefined;
    const senses = this.spelling.nounsOrSingulars(word).flatMap((lemma) => {
      const common = this.wordnet
        .synsets(lemma)
        .filter(
          (synset) => (synset.words[placeIn(synset, lemma)] === lemma && word.length > 2) || isAcronym(synset, lemma),
        );
      return common.map((synset) => ({
        synset,
        odds: likelihood(synset, lemma, this.wordnet) + (/artifact|food/.test(synset.file) ? ODDS.asGoods : 0),
      }));
    });
    return senses.sort((a, b) => b.odds - a.odds)[0]?.synset;
  });

  /** Splits glued words and spells out short ones, but leaves a brand name that follows a known word. */
  private mended(words: NameWord[]): Word[] {
    const { spelling } = this;
    return words.flatMap((word, i): Word[] => {
      if (word.isTag || word.isAside) return [word];
      const [before, after] = [words[i - 1]?.text ?? '', words[i + 1]?.text ?? ''];
      const joins = [before + word.text, word.text + after].some(
        (joined) => joined !== word.text && spelling.nounsOrSingulars(joined).length > 0,
      );
      if (joins || rewordedWord(word.text, this.wordnet, spelling).length > 0) return [word];
      const clipped = before && word.text.length > 3 && !this.nounOf(word.text) && !spelling.describes(word.text);
      const [completed] = clipped ? this.wordnet.lemmasFrom(`${before}_${word.text}`) : [];
      if (completed) return [{ ...word, text: completed.split('_')[1], isGuessed: true }];
      if (spelling.isWord(word.text)) return [word];
      const isNamed = words.some(({ text, isTag }) => !isTag && this.nounOf(text));
      const parts = spelling.unglued(word.text);
      if (parts && (!isNamed || parts[1].length > 3)) return parts.map((text) => ({ ...word, text, isGuessed: true }));
      const text = !isNamed || !/[aeiouy]/.test(word.text) ? spelling.expanded(word.text) : undefined;
      return [text ? { ...word, text, isGuessed: true } : word];
    });
  }

  private isThing(word: string): boolean {
    const { classes } = this.classed(word);
    return THING_FILES.test(classes[0]?.file ?? '') || isWithin(classes, NOTICES);
  }

  /** A word of a compound goes with it: "Bench_Cast_Iron". */
  private qualifies(words: Word[], i: number, isProse: boolean): boolean {
    if (i === 0) return false;
    const texts = words.map(({ text }) => text);
    const pairAt = (start: number): ClassedWord => this.classed(`${texts[start]}_${texts[start + 1]}`);
    const start = [i - 1, i].find((start) => start + 1 < texts.length && pairAt(start).classes[0]);
    const word = start === undefined ? this.classed(texts[i]) : pairAt(start);
    return qualifies(word, texts.slice(0, start ?? i).map(this.classed), isProse);
  }

  /** What the span's place in the name says for it, whatever its lemma. */
  private standing(
    words: Word[],
    start: number,
    end: number,
    isProse: boolean,
  ): Pick<Reading, 'score' | 'trust'> | undefined {
    const [first, last] = [words[start], words[end - 1]];
    const after = words
      .map((word, i) => ({ ...word, i }))
      .filter(({ isTag, isAside, i }) => i >= end && !isTag && isAside === last.isAside);
    const isUnknown = ({ text, isTag }: Word): boolean => !isTag && !this.spelling.isWord(text);
    const [unknownBefore, unknownAfter] = [words.slice(0, start).some(isUnknown), after.some(isUnknown)];
    const describes = first === last && words.length > 1 && this.spelling.describes(last.text);
    const isThing =
      first !== last ||
      words.length === 1 ||
      (describes ? this.wordnet.synsets(last.text).slice(0, 1).some(isMade) : this.isThing(last.text));
    if (describes && !isThing && (unknownBefore || unknownAfter)) return undefined;
    // An unknown word beside a thing in an asset's name is a brand; otherwise it may be the thing itself.
    const mayMiss = unknownAfter ? isProse || !isThing : unknownBefore && (first.isAside || !isThing);
    const nouns = after.filter(({ text, i }) => this.classed(text).classes[0] && !this.qualifies(words, i, isProse));
    // What follows a place in prose is often its own name: "Hotel Victory".
    const isHeaded = nouns.some(({ text }) => this.isThing(text) || (isProse && !isPremises(this.classed(last.text))));
    const tears = start > 0 && first !== last && this.spelling.nouns(words[start - 1].text + first.text).length > 0;
    const isVariety = this.qualifies(words, start, isProse);
    const isAside = first.isAside || isVariety;
    const score =
      (isHeaded ? ODDS.thingAfter : isVariety ? 0 : ODDS.furtherWord * (end - start - 1)) +
      (!isHeaded && nouns.length > 0 ? ODDS.qualityAfter : 0) +
      (tears ? ODDS.tears : 0) +
      (isAside ? ODDS.aside : 0) +
      (describes ? ODDS.describing : 0);
    const isGuessed = words.slice(start, end).some((word) => word.isGuessed);
    return {
      score,
      trust:
        (isGuessed || mayMiss ? TRUST.guess : 1) *
        (unknownAfter ? TRUST.unknownAfter : 1) *
        (isAside ? TRUST.aside : 1),
    };
  }

  private readingsOf(words: Word[], start: number, end: number, isProse: boolean): Reading[] {
    const { wordnet, spelling } = this;
    const span = words.slice(start, end);
    const texts = span.map(({ text }) => text);
    if (texts.at(-1)!.length === 1) return [];
    const isTag = span.every((word) => word.isTag) && words.some((word) => !word.isTag);
    const found: { lemma: string; odds: number; allows?: Reading['allows'] }[] = this.lemmasOf(texts);
    const asTag = wordnet.synsets(texts[0]).some((synset) => isAcronym(synset, texts[0])) ? ODDS.acronym : ODDS.tag;
    if (isTag) found.forEach((each) => Object.assign(each, { odds: each.odds + asTag, allows: isMade }));
    else if (span.length === 1) {
      const odds = this.newerOf(texts[0]) ? ODDS.newer : ODDS.reworded;
      found.push(...rewordedWord(texts[0], wordnet, spelling).map((each) => ({ ...each, odds })));
    } else if (span.length === 2 && found.length === 0 && !span[0].isTag) {
      const reversed = isProse ? [] : this.lemmasOf(texts.toReversed()).filter(({ lemma }) => lemma.includes('_'));
      const odds = this.classed(texts[1]).classes[0] ? ODDS.reversed : ODDS.rebuilt;
      found.push(
        ...reversed.map(({ lemma }) => ({ lemma, odds, allows: isMadeOrPlant })),
        ...rewordedPair(texts[0], texts[1], wordnet, spelling).map((each) => ({ ...each, odds: ODDS.rebuilt })),
      );
    }
    const standing = found.length > 0 ? this.standing(words, start, end, isProse) : undefined;
    if (!standing) return [];
    return found.map(({ lemma, odds, allows }) => {
      const trust = standing.trust * (allows ? TRUST.rebuilt : 1);
      return { lemma, start, end, allows, trust, score: standing.score + odds };
    });
  }

  private lemmasOf(texts: string[]): { lemma: string; odds: number }[] {
    const last = texts[texts.length - 1];
    const singulars = texts.length === 1 && newerWord(last) ? [] : this.spelling.singulars(last);
    return [last, ...singulars].flatMap((form) => {
      const spaced = [...texts.slice(0, -1), form].join('_');
      const lemmas = this.spelling.nouns(spaced);
      return lemmas.map((lemma) => ({
        lemma,
        odds: (form === last ? 0 : ODDS.asPlural) + (lemma !== spaced && lemmas.includes(spaced) ? ODDS.respaced : 0),
      }));
    });
  }
}

// The ways in which a name can be read as a noun of WordNet.
import { remembering } from '../../engine/core/numeric/maps.ts';
import { log } from '../../engine/core/numeric/portable-math.ts';
import { isProse as isProseName, withoutAccents, wordsOfName, type NameWord } from './asset-name.ts';
import { isMade, rewordedPair, rewordedWord } from './compounds.ts';
import { isNoThing, MISFILED } from './concrete.ts';
import { logOdds, type Evidence, type Weights } from './evidence.ts';
import { likelihood } from './likelihood.ts';
import { isCategory, isFinish, isPremises, qualifies, rivalry, type ClassedWord } from './modifiers.ts';
import { placeIn, type Spelling } from './spelling.ts';
import { usualSense } from './vocabulary.ts';
import { isWithin, lemmaOf, type Synset, type WordNet } from './wordnet.ts';

export interface Reading {
  lemma: string;
  /** The words of the name that it accounts for, as `words.slice(start, end)`. */
  start: number;
  end: number;
  /** What speaks for it against the name's other readings. */
  evidence: Evidence;
  /** What speaks against it even if it has no rival. */
  doubts: Evidence;
  /** Whether a word was guessed, or an unknown one may be the thing itself. */
  isGuess: boolean;
  /** Which of the lemma's senses it allows, if not all. */
  allows?: (synset: Synset) => boolean;
}

type Found = Pick<Reading, 'lemma' | 'evidence' | 'allows'>;

const LONGEST_COMPOUND = 5;
const MOST_WORDS = 24;

const THING_FILES = /artifact|food|animal|plant|object|location/;
/** As "stall-bench": a file's name, though it has no underscore or capital. */
const KEBAB_CASE = /^[a-z\d]+(?:-[a-z\d]+)+$/;

/** Within a longer name, a word is even likelier to mean something that is made or eaten. */
export const asGoods = ({ file }: Synset): Evidence => ({ 'goods in a longer name': /artifact|food/.test(file) });

const isMadeOrPlant = (synset: Synset): boolean => isMade(synset) || synset.file === 'noun.plant';
const isAcronym = (synset: Synset, lemma: string): boolean =>
  isMade(synset) && synset.words.includes(lemma.toUpperCase());

type Word = NameWord & { isGuessed?: boolean };

export class NameReader {
  constructor(
    private readonly wordnet: WordNet,
    private readonly spelling: Spelling,
    private readonly weights: Weights,
  ) {}

  /** With `hasKeywords`, any sense of WordNet may be meant. Otherwise it is a thing in a place. */
  read(name: string, hasKeywords: boolean): { words: NameWord[]; readings: Reading[] } {
    const written = wordsOfName(name).slice(0, MOST_WORDS);
    const whole = lemmaOf(withoutAccents(name));
    const isLemma = /\D/.test(whole) && this.wordnet.synsets(whole).length > 0 && (hasKeywords || !this.isIdiom(whole));
    // A name that WordNet has as it stands is not taken apart: "B-52", "model T", "hot dog".
    const words = isLemma ? written : this.mended(written);
    const spans = words.flatMap((_, start) =>
      words.slice(start, start + LONGEST_COMPOUND).map((_, i) => [start, start + i + 1]),
    );
    const isProse = isProseName(name) && !KEBAB_CASE.test(name);
    const readings = spans
      .filter(([start, end]) => !isLemma || end - start === words.length)
      .flatMap(([start, end]) => this.readingsOf(words, start, end, isProse))
      .filter(({ lemma, allows }) => hasKeywords || allows || !this.isIdiom(lemma));
    if (isLemma && !readings.some(({ lemma }) => lemma === whole)) {
      const evidence = { 'further words': words.length, 'whole name': true };
      readings.push({ lemma: whole, start: 0, end: words.length, evidence, doubts: {}, isGuess: false });
    }
    const isInside = (inner: Reading): boolean =>
      readings.some(({ start, end, evidence }) => {
        const isLonger = start <= inner.start && end >= inner.end && end - start > inner.end - inner.start;
        return isLonger && !evidence.variety && !evidence.reversed && !evidence['in like words'];
      });
    // A word's usual sense tells nothing where it is part of a compound: a river bed.
    const marked = (each: Reading): Reading => ({
      ...each,
      evidence: { ...each.evidence, usual: false, 'inside a compound': true },
    });
    return { words, readings: readings.map((each) => (isInside(each) ? marked(each) : each)) };
  }

  readonly classed = remembering((text: string): ClassedWord => {
    const noun = this.nounOf(text);
    const senses = this.wordnet.synsets(text).map(this.wordnet.ancestry);
    const classes = noun ? this.wordnet.ancestry(noun) : [];
    const isPlural = this.spelling.singulars(text).some((form) => this.spelling.nouns(form).length > 0);
    const modifies = log(1 + this.wordnet.lemmasFrom(`${text}_`).length);
    return {
      text,
      classes,
      commonest: senses[0] ?? [],
      isFinish: senses.slice(0, 2).some(isFinish),
      isPlural,
      modifies,
    };
  });

  /** The vocabulary's sense for these words, or else for their singular. */
  private usual(texts: string[]): Found[] {
    const last = texts[texts.length - 1];
    for (const form of [last, ...this.spelling.singulars(last)]) {
      const words = [...texts.slice(0, -1), form].join('_');
      const sense = this.wordnet.synset(usualSense(words) ?? '');
      if (!sense) continue;
      const lemma = placeIn(sense, words) < 0 ? lemmaOf(sense.words[0]) : words;
      return [{ lemma, evidence: { usual: true, plural: form !== last }, allows: (synset) => synset === sense }];
    }
    return [];
  }

  /** A compound that ends in a made thing but is none: WordNet's kitchen cabinet is a circle of advisers. */
  private isIdiom(lemma: string): boolean {
    const [head, before] = lemma.split('_').reverse();
    const isAbstract = (synset: Synset): boolean => isNoThing(synset, this.wordnet);
    return (
      before !== undefined &&
      this.wordnet.synsets(lemma).every(isAbstract) &&
      this.wordnet.synsets(head).slice(0, 2).some(isMade)
    );
  }

  /** "Well" and "light" mostly describe in a text, but not in a place. */
  private describes(word: string): boolean {
    return this.spelling.describes(word) && !usualSense(word);
  }

  private isWord(word: string): boolean {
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

  /** Splits glued words and spells out short ones, but leaves a brand name that follows a known word. */
  private mended(words: NameWord[]): Word[] {
    const { spelling } = this;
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
        return parts.map((text, i) => ({ ...word, text, isGuessed: true, isJoined: word.isJoined || i > 0 }));
      const text = !isNamed || !/[aeiouy]/.test(word.text) ? spelling.expanded(word.text) : undefined;
      return [text ? { ...word, text, isGuessed: true } : word];
    });
  }

  private isThing(word: string): boolean {
    const { classes } = this.classed(word);
    return THING_FILES.test(classes[0]?.file ?? '') || isWithin(classes, MISFILED);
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
  ): Pick<Reading, 'evidence' | 'doubts' | 'isGuess'> | undefined {
    const [first, last] = [words[start], words[end - 1]];
    const after = words
      .map((word, i) => ({ ...word, i }))
      .filter(({ isTag, isAside, i }) => i >= end && !isTag && isAside === last.isAside);
    const isUnknown = ({ text, isTag }: Word): boolean => !isTag && !this.isWord(text);
    const [unknownBefore, unknownAfter] = [words.slice(0, start).some(isUnknown), after.some(isUnknown)];
    const describes = first === last && words.length > 1 && this.describes(last.text);
    const isThing =
      first !== last ||
      words.length === 1 ||
      (describes ? this.wordnet.synsets(last.text).slice(0, 1).some(isMade) : this.isThing(last.text));
    if (describes && !isThing && (unknownBefore || unknownAfter)) return undefined;
    // An unknown word beside a thing in an asset's name is a brand; otherwise it may be the thing itself.
    const mayMiss = unknownAfter ? isProse || !isThing : unknownBefore && (first.isAside || !isThing);
    const nouns = after.filter(({ text, i }) => this.classed(text).classes[0] && !this.qualifies(words, i, isProse));
    // What follows a place in prose is often its own name: "Hotel Victory".
    const head = nouns.findLast(({ text }) => this.isThing(text) || (isProse && !isPremises(this.classed(last.text))));
    const isHeaded = head !== undefined;
    const tears = start > 0 && first !== last && this.spelling.nouns(words[start - 1].text + first.text).length > 0;
    const isVariety = this.qualifies(words, start, isProse);
    const isGuessed = words.slice(start, end).some((word) => word.isGuessed);
    const isPrefix = first === last && isCategory(last.text) && words.slice(end).some(({ isTag }) => !isTag);
    const thingBefore = words
      .slice(0, start)
      .some(({ text, isTag }) => !isTag && !isCategory(text) && this.isThing(text));
    const evidence = {
      'further words': isHeaded || isVariety ? 0 : end - start - 1,
      'whole name': words.every(({ isTag }, i) => isTag || (i >= start && i < end)),
      // English compounds end in their head. Asset names mostly do, but also end in sizes and brands.
      [isProse ? 'thing after, in prose' : head?.isJoined ? 'thing after, joined' : 'thing after']: isHeaded,
      ...(head && !isProse && rivalry(this.classed(last.text), this.classed(head.text))),
      'quality after': !isHeaded && nouns.length > 0,
      // It takes a word from a compound before it: the paper hanger in "toilet paper hanger".
      'tears a compound': tears,
      aside: first.isAside,
      variety: isVariety,
      category: isPrefix,
      describing: describes,
    };
    const doubts = {
      guessed: isGuessed,
      'unknown word may be the thing': mayMiss,
      'unknown word after': unknownAfter,
      'aside, variety or category': first.isAside || isVariety || isPrefix,
      'noun after': nouns.length > 0,
      'thing before': thingBefore,
      'whole name': evidence['whole name'],
    };
    return { evidence, doubts, isGuess: isGuessed || mayMiss };
  }

  private readingsOf(words: Word[], start: number, end: number, isProse: boolean): Reading[] {
    const span = words.slice(start, end);
    if (span.at(-1)!.text.length === 1) return [];
    const isTag = span.every((word) => word.isTag) && words.some((word) => !word.isTag);
    const found = isTag ? this.asTag(span) : this.nounsOf(span, isProse);
    const standing = found.length > 0 ? this.standing(words, start, end, isProse) : undefined;
    if (!standing) return [];
    return found.map(({ lemma, evidence, allows }) => {
      const origin: Evidence = evidence.usual ? { usual: true } : { rebuilt: allows !== undefined };
      const doubts = { ...standing.doubts, ...origin };
      return { ...standing, lemma, start, end, allows, doubts, evidence: { ...standing.evidence, ...evidence } };
    });
  }

  /** Capitals at the start are a studio's prefix, unless WordNet knows them for a thing: "ATM_Wall". */
  private asTag(span: Word[]): Found[] {
    const texts = span.map(({ text }) => text);
    const isKnown = this.wordnet.synsets(texts[0]).some((synset) => isAcronym(synset, texts[0]));
    return [...this.usual(texts), ...this.lemmasOf(texts)].map(({ lemma, evidence, allows = isMade }) => {
      return { lemma, allows, evidence: { ...evidence, [isKnown || evidence.usual ? 'acronym' : 'prefix']: true } };
    });
  }

  private nounsOf(span: Word[], isProse: boolean): Found[] {
    const { wordnet, spelling } = this;
    const texts = span.map(({ text }) => text);
    // A lone letter is no part of the next word: "Wall_A_Gate" holds no agate.
    const isWhole = ({ lemma }: Found): boolean => texts[0].length > 1 || !/^[a-z]+$/.test(lemma);
    const found = [...this.usual(texts), ...this.lemmasOf(texts).filter(isWhole)];
    const marked =
      (feature: string) =>
      (each: Omit<Found, 'evidence'>): Found => ({ ...each, evidence: { [feature]: true } });
    if (span.length === 1)
      return [...found, ...rewordedWord(texts[0], wordnet, spelling).map(marked('named for its people'))];
    if (span.length > 2 || found.length > 0 || span[0].isTag) return found;
    // Assets are also named the other way round: "Bottle_Water".
    const turned = texts.toReversed();
    const compounds = this.lemmasOf(turned).filter(({ lemma }) => lemma.includes('_'));
    const reversed = isProse
      ? []
      : [...this.usual(turned), ...compounds.map((each) => ({ ...each, allows: isMadeOrPlant }))];
    return [
      ...reversed.map(marked(this.classed(texts[1]).classes[0] ? 'reversed nouns' : 'reversed')),
      ...rewordedPair(texts[0], texts[1], wordnet, spelling).map(marked('in like words')),
    ];
  }

  private lemmasOf(texts: string[]): Found[] {
    const last = texts[texts.length - 1];
    // A word of the vocabulary is no mere plural: "Toilets" is a place, and not one bowl.
    const singulars = texts.length === 1 && usualSense(last) ? [] : this.spelling.singulars(last);
    return [last, ...singulars].flatMap((form) => {
      const spaced = [...texts.slice(0, -1), form].join('_');
      const lemmas = this.spelling.nouns(spaced);
      return lemmas.map((lemma) => ({
        lemma,
        evidence: { plural: form !== last, respaced: lemma !== spaced && lemmas.includes(spaced) },
      }));
    });
  }
}

// The ways in which a name can be read as a noun of WordNet.
import { isProse as isProseName, withoutAccents, wordsOfName, type NameWord } from './asset-name.ts';
import { isMade, rewordedPair, rewordedWord } from './compounds.ts';
import type { Evidence } from './evidence.ts';
import { isCategory, isPremises, qualifies, rivalry, type ClassedWord } from './modifiers.ts';
import type { Spelling } from './spelling.ts';
import { usualSense } from './vocabulary.ts';
import { isAcronym, type Found, type Word, type WordReader } from './word-reader.ts';
import { lemmaOf, type Synset, type WordNet } from './wordnet.ts';

export interface Reading extends Found {
  /** The words of the name that it accounts for, as `words.slice(start, end)`. */
  start: number;
  end: number;
  /** What speaks against it even if it has no rival. */
  doubts: Evidence;
  /** Whether a word was guessed, or an unknown one may be the thing itself. */
  isGuess: boolean;
}

const LONGEST_COMPOUND = 5;
const MOST_WORDS = 24;

/** As "stall-bench": a file's name, though it has no underscore or capital. */
const KEBAB_CASE = /^[a-z\d]+(?:-[a-z\d]+)+$/;

const isMadeOrPlant = (synset: Synset): boolean => isMade(synset) || synset.file === 'noun.plant';
export class NameReader {
  constructor(
    private readonly wordnet: WordNet,
    private readonly spelling: Spelling,
    private readonly reader: WordReader,
  ) {}

  /** With `hasKeywords`, any sense of WordNet may be meant. Otherwise it is a thing in a place. */
  read(name: string, hasKeywords: boolean): { words: NameWord[]; readings: Reading[] } {
    const written = wordsOfName(name).slice(0, MOST_WORDS);
    const whole = lemmaOf(withoutAccents(name));
    const isLemma =
      /\D/.test(whole) && this.wordnet.synsets(whole).length > 0 && (hasKeywords || !this.reader.isIdiom(whole));
    // A name that WordNet has as it stands is not taken apart: "B-52", "model T", "hot dog".
    const words = isLemma ? written : this.reader.mended(written, name);
    const spans = words.flatMap((_, start) =>
      words.slice(start, start + LONGEST_COMPOUND).map((_, i) => [start, start + i + 1]),
    );
    const isProse = isProseName(name) && !KEBAB_CASE.test(name);
    const readings = spans
      .filter(([start, end]) => !isLemma || end - start === words.length)
      .flatMap(([start, end]) => this.readingsOf(words, start, end, isProse))
      .filter(({ lemma, allows }) => hasKeywords || allows || !this.reader.isIdiom(lemma));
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

  /** A word of a compound goes with it: "Bench_Cast_Iron". */
  private qualifies(words: Word[], i: number, isProse: boolean): boolean {
    if (i === 0) return false;
    const texts = words.map(({ text }) => text);
    const pairAt = (start: number): ClassedWord => this.reader.classed(`${texts[start]}_${texts[start + 1]}`);
    const start = [i - 1, i].find((start) => start + 1 < texts.length && pairAt(start).classes[0]);
    const word = start === undefined ? this.reader.classed(texts[i]) : pairAt(start);
    return qualifies(word, texts.slice(0, start ?? i).map(this.reader.classed), isProse);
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
    const isUnknown = ({ text, isTag }: Word): boolean => !isTag && !this.reader.isWord(text);
    const [unknownBefore, unknownAfter] = [words.slice(0, start).some(isUnknown), after.some(isUnknown)];
    const describes = first === last && words.length > 1 && this.reader.describes(last.text);
    const isThing =
      first !== last ||
      words.length === 1 ||
      (describes ? this.wordnet.synsets(last.text).slice(0, 1).some(isMade) : this.reader.isThing(last.text));
    if (describes && !isThing && (unknownBefore || unknownAfter)) return undefined;
    // An unknown word beside a thing in an asset's name is a brand; otherwise it may be the thing itself.
    const mayMiss = unknownAfter ? isProse || !isThing : unknownBefore && (first.isAside || !isThing);
    const nouns = after.filter(
      ({ text, i }) => this.reader.classed(text).classes[0] && !this.qualifies(words, i, isProse),
    );
    // What follows a place in prose is often its own name: "Hotel Victory".
    const head = nouns.findLast(
      ({ text }) => this.reader.isThing(text) || (isProse && !isPremises(this.reader.classed(last.text))),
    );
    const isHeaded = head !== undefined;
    const tears = start > 0 && first !== last && this.spelling.nouns(words[start - 1].text + first.text).length > 0;
    const isVariety = this.qualifies(words, start, isProse);
    const isGuessed = words.slice(start, end).some((word) => word.isGuessed);
    const isPrefix = first === last && isCategory(last.text) && words.slice(end).some(({ isTag }) => !isTag);
    const thingBefore = words
      .slice(0, start)
      .some(({ text, isTag }) => !isTag && !isCategory(text) && this.reader.isThing(text));
    const evidence = {
      'further words': isHeaded || isVariety ? 0 : end - start - 1,
      'whole name': words.every(({ isTag }, i) => isTag || (i >= start && i < end)),
      // English compounds end in their head. Asset names mostly do, but also end in sizes and brands.
      [isProse ? 'thing after, in prose' : head?.isJoined ? 'thing after, joined' : 'thing after']: isHeaded,
      ...(head && !isProse && rivalry(this.reader.classed(last.text), this.reader.classed(head.text))),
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
    return [...this.reader.usual(texts), ...this.lemmasOf(texts)].map(({ lemma, evidence, allows = isMade }) => {
      return { lemma, allows, evidence: { ...evidence, [isKnown || evidence.usual ? 'acronym' : 'prefix']: true } };
    });
  }

  private nounsOf(span: Word[], isProse: boolean): Found[] {
    const { wordnet, spelling } = this;
    const texts = span.map(({ text }) => text);
    // A lone letter is no part of the next word: "Wall_A_Gate" holds no agate.
    const isWhole = ({ lemma }: Found): boolean => texts[0].length > 1 || !/^[a-z]+$/.test(lemma);
    const found = [...this.reader.usual(texts), ...this.lemmasOf(texts).filter(isWhole)];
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
      : [...this.reader.usual(turned), ...compounds.map((each) => ({ ...each, allows: isMadeOrPlant }))];
    return [
      ...reversed.map(marked(this.reader.classed(texts[1]).classes[0] ? 'reversed nouns' : 'reversed')),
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

// Picks the WordNet sense of each name in a list.
import { refuse } from '../../engine/core/input/input-error.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { exp } from '../../engine/core/numeric/portable-math.ts';
import { Context } from './context.ts';
import { isNoThing, likelihood } from './likelihood.ts';
import { isWares, leaning } from './modifiers.ts';
import { NameReader, type Reading } from './readings.ts';
import { Spelling } from './spelling.ts';
import type { Synset, WordNet } from './wordnet.ts';

export interface NameEntry {
  name: string;
  /** Any words that tell which sense is meant. */
  keywords?: string;
  /** Settles the sense, as `bench.n.01`; null says that none fits. */
  synset?: string | null;
}

export interface PickedSense {
  name: string;
  /** Null if the name is unknown. */
  synset: Synset | null;
  /** From 0 to 1. */
  confidence: number;
  /** Whether a person should look at it. */
  doubtful: boolean;
  alternatives: { synset: Synset; confidence: number }[];
  /** The name's words, without prefixes and numbers. */
  words: string[];
  /** Those of `words` that the synset does not account for: "ticket" in a ticket machine. */
  otherWords: string[];
  /** For an unknown name, `; did you mean "x"?` or nothing. */
  hint: string;
}

interface Candidate {
  synset: Synset;
  reading: Reading;
  /** Log odds. */
  score: number;
}

const ODDS = { keyword: 14, otherNoun: 3.5, otherWord: 1.5 };
/** As stems. */
const SELLING = ['sale', 'sold', 'sell', 'serv'];
/** Turns scores into shares about as large as the chance of being right. */
const SHARPNESS = 1;
/** A thing in a place is seldom an act, an idea or a person, so that sense needs a keyword to be believed. */
const TRUST_IN_NO_THING = 0.55;
const DOUBTFUL_BELOW = 0.6;
const MOST_ALTERNATIVES = 4;

const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;
const outside = <T>(words: T[], { start, end }: Reading): T[] => words.filter((_, i) => i < start || i >= end);

interface Tools {
  wordnet: WordNet;
  reader: NameReader;
  context: Context;
}

/** The senses that a name may have on its own, the best first. */
function weigh({ name, keywords = '' }: NameEntry, tools: Tools): { words: string[]; candidates: Candidate[] } {
  const { wordnet, reader, context } = tools;
  const { words: parts, readings } = reader.read(name);
  const words = parts.map(({ text }) => text);
  const said = context.keywords(keywords);
  const sensesOf = ({ lemma, allows }: Reading): Synset[] => wordnet.synsets(lemma).filter(allows ?? (() => true));
  const [only, rival] = readings.flatMap((reading) =>
    sensesOf(reading).map((synset) => ({ synset, reading, score: 0 })),
  );
  if (!rival) return { words, candidates: only ? [only] : [] };
  const best = new Map<Synset, Candidate>();
  for (const reading of readings) {
    const synsets = sensesOf(reading);
    const others = outside(parts, reading).flatMap(({ text, isTag }) => (isTag ? [] : reader.classed(text)));
    const stemsOf = (some: typeof others): string[] =>
      context.stems(
        some
          .flatMap(({ text, classes }) => [text, ...(classes[0]?.words ?? []).filter((word) => !word.includes('_'))])
          .join(' '),
      );
    const pairs = others.slice(1).map(({ text }, i) => reader.classed(`${others[i].text}_${text}`));
    const sells = [...others, ...pairs].some(isWares);
    const nouns = [...stemsOf(others.filter(({ classes }) => classes[0])), ...(sells ? SELLING : [])];
    const rest = stemsOf(others.filter(({ classes }) => !classes[0]));
    const fits = synsets.map(
      (synset) =>
        ODDS.otherNoun * Math.min(context.overlap(synset, nouns), 1) +
        ODDS.otherWord * Math.min(context.overlap(synset, rest), 1),
    );
    const leanings = synsets.map((synset) => leaning(wordnet.ancestry(synset), others));
    synsets.forEach((synset, i) => {
      // The name's other words choose among a reading's senses, and not between readings.
      const fit = fits[i] - Math.max(...fits) / 2 + leanings[i] - Math.max(0, ...leanings);
      const score = reading.score + likelihood(synset, reading.lemma, wordnet) + ODDS.keyword * said(synset) + fit;
      if (score > (best.get(synset)?.score ?? -Infinity)) best.set(synset, { synset, reading, score });
    });
  }
  return { words, candidates: [...best.values()].sort(byScore) };
}

function verdict({ name, keywords }: NameEntry, words: string[], ranked: Candidate[]): PickedSense {
  const [{ synset, reading, score: top }] = ranked;
  const weights = ranked.map(({ score }) => exp(SHARPNESS * (score - top)));
  const total = weights.reduce((sum, weight) => sum + weight);
  const trust = reading.trust * (isNoThing(synset) && !keywords ? TRUST_IN_NO_THING : 1);
  const [{ confidence }, ...alternatives] = ranked.slice(0, 1 + MOST_ALTERNATIVES).map(({ synset }, i) => {
    return { synset, confidence: Math.round((100 * trust * weights[i]) / total) / 100 };
  });
  const doubtful = confidence < DOUBTFUL_BELOW;
  return { name, synset, confidence, doubtful, alternatives, words, otherWords: outside(words, reading), hint: '' };
}

/** One result for each entry, in order. The entries are each other's context, so pass a whole place at once. */
export function pickSenses(entries: readonly NameEntry[], wordnet: WordNet): PickedSense[] {
  const [spelling, context] = [new Spelling(wordnet), new Context(wordnet)];
  const tools = { wordnet, context, reader: new NameReader(wordnet, spelling) };
  const hint = remembering((word: string | undefined) => (word ? spelling.hint(word) : ''));
  const weighed = entries.map((entry, i) => {
    const settled = typeof entry.synset === 'string' ? wordnet.synset(entry.synset) : entry.synset;
    if (entry.synset && !settled) refuse([i, 'synset'], `the lexicon has no synset "${entry.synset}"`);
    return { name: entry.name, settled, ...weigh(entry, tools) };
  });
  const firstChoices = new Map<string, Synset>();
  for (const {
    settled,
    candidates: [first],
  } of weighed) {
    if (first && settled !== null) firstChoices.set(first.reading.lemma, settled ?? first.synset);
  }
  const suits = context.company(firstChoices);
  return weighed.map(({ name, settled, words, candidates }, i) => {
    const bare = { name, synset: null, alternatives: [], words, otherWords: words, hint: '' };
    if (settled !== undefined) {
      const reading = candidates.find(({ synset }) => synset === settled)?.reading;
      return {
        ...bare,
        synset: settled,
        confidence: 1,
        doubtful: false,
        otherWords: reading ? outside(words, reading) : words,
      };
    }
    if (candidates.length === 0)
      return { ...bare, confidence: 0, doubtful: true, hint: hint(words.findLast((word) => word.length > 2)) };
    const ranked = candidates.map((each) => ({ ...each, score: each.score + suits(each.synset, each.reading.lemma) }));
    return verdict(entries[i], words, ranked.sort(byScore));
  });
}

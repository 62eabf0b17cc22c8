// Picks the WordNet sense of each name in a list.
import { refuse } from '../../engine/core/input/input-error.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { exp } from '../../engine/core/numeric/portable-math.ts';
import { isNoThing } from './concrete.ts';
import { Context } from './context.ts';
import { logOdds, type Evidence, type Weights } from './evidence.ts';
import { likelihood } from './likelihood.ts';
import { isWares, leanings } from './modifiers.ts';
import { NameReader, type Reading } from './readings.ts';
import { Spelling } from './spelling.ts';
import { WEIGHTS } from './weights.ts';
import { asGoods, WordReader } from './word-reader.ts';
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
  /** The chance that it is the right one, from 0 to 1. */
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
  evidence: Evidence;
  /** Log odds. */
  score: number;
}

interface Ranking {
  words: string[];
  /** The sense that the entry gives, if it gives one. */
  settled: Synset | null | undefined;
  /** The best first. */
  candidates: Candidate[];
}

/** As stems. */
const SELLING = ['sale', 'sold', 'sell', 'serv'];
const DOUBTFUL_BELOW = 0.6;
const MOST_ALTERNATIVES = 4;

const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;
const outside = <T>(words: T[], { start, end }: Reading): T[] => words.filter((_, i) => i < start || i >= end);

interface Tools {
  wordnet: WordNet;
  names: NameReader;
  reader: WordReader;
  context: Context;
  weights: Weights;
}

/** The senses that a name may have on its own, the best first. */
function weigh({ name, keywords = '' }: NameEntry, tools: Tools): { words: string[]; candidates: Candidate[] } {
  const { wordnet, names, reader, context, weights } = tools;
  const { words: parts, readings } = names.read(name, keywords !== '');
  const words = parts.map(({ text }) => text);
  const said = context.keywords(keywords);
  const sensesOf = ({ lemma, allows }: Reading): Synset[] => wordnet.synsets(lemma).filter(allows ?? (() => true));
  const [only, rival] = readings.flatMap((reading) =>
    sensesOf(reading).map((synset) => ({ synset, reading, evidence: {}, score: 0 })),
  );
  if (!rival) return { words, candidates: only ? [only] : [] };
  const best = new Map<Synset, Candidate>();
  for (const reading of readings) {
    const others = outside(parts, reading).flatMap(({ text, isTag }) => (isTag ? [] : reader.classed(text)));
    const stemsOf = (some: typeof others): string[] =>
      context.stems(
        some
          .flatMap(({ text, classes }) => [text, ...(classes[0]?.words ?? []).filter((word) => !word.includes('_'))])
          .join(' '),
      );
    const pairs = others.slice(1).map(({ text }, i) => reader.classed(`${others[i].text}_${text}`));
    const sells = !reading.doubts['noun after'] && [...others, ...pairs].some(isWares);
    const nouns = [...stemsOf(others.filter(({ classes }) => classes[0])), ...(sells ? SELLING : [])];
    const rest = stemsOf(others.filter(({ classes }) => !classes[0]));
    const rings = new Map(sensesOf(reading).map((synset) => [synset, context.nearest(synset, nouns)]));
    // The name's other words choose among a reading's senses, more than between readings.
    const isAnyNear = [...rings.values()].some(Boolean);
    for (const [synset, ring] of rings) {
      const evidence = {
        ...reading.evidence,
        ...likelihood(synset, reading.lemma, wordnet),
        ...(others.length > 0 && asGoods(synset)),
        ...leanings(wordnet.ancestry(synset), others),
        ...(ring && { [`other noun ${ring}`]: true }),
        'other noun near some sense': isAnyNear,
        'other word near the sense': context.nearest(synset, rest) !== undefined,
        ...said(synset),
      };
      const score = logOdds(evidence, weights.sense);
      if (score > (best.get(synset)?.score ?? -Infinity)) best.set(synset, { synset, reading, evidence, score });
    }
  }
  return { words, candidates: [...best.values()].sort(byScore) };
}

/** The senses that each entry may have, with the entries as each other's context. */
export function rankSenses(entries: readonly NameEntry[], wordnet: WordNet, weights: Weights): Ranking[] {
  const [context, spelling] = [new Context(wordnet), new Spelling(wordnet)];
  const reader = new WordReader(wordnet, spelling, weights);
  const tools = { wordnet, context, weights, reader, names: new NameReader(wordnet, spelling, reader) };
  const weighed = entries.map((entry, i) => {
    const settled = typeof entry.synset === 'string' ? wordnet.synset(entry.synset) : entry.synset;
    if (entry.synset && !settled) refuse([i, 'synset'], `the lexicon has no synset "${entry.synset}"`);
    return { settled, ...weigh(entry, tools) };
  });
  const firstChoices = new Map<string, Synset>();
  for (const { settled, candidates } of weighed) {
    const [first] = candidates;
    if (first && settled !== null) firstChoices.set(first.reading.lemma, settled ?? first.synset);
  }
  const suits = context.company(firstChoices);
  const inCompany = ({ synset, reading, evidence, score }: Candidate): Candidate => {
    const company = suits(synset, reading.lemma);
    return { synset, reading, evidence: { ...evidence, ...company }, score: score + logOdds(company, weights.sense) };
  };
  return weighed.map((each) => ({ ...each, candidates: each.candidates.map(inCompany).sort(byScore) }));
}

/** What tells whether the right sense is among a name's candidates at all, given the best of them. */
export const doubtsOf = ({ synset, reading }: Candidate, { keywords }: NameEntry, wordnet: WordNet): Evidence => ({
  ...reading.doubts,
  always: true,
  keywords: Boolean(keywords),
  // A thing in a place is seldom an act, an idea or a person.
  'no thing': !keywords && isNoThing(synset, wordnet),
});

function verdict(entry: NameEntry, { words, candidates }: Ranking, wordnet: WordNet): PickedSense {
  const [{ synset, reading, score: top }] = candidates;
  const shares = candidates.map(({ score }) => exp(score - top));
  const total = shares.reduce((sum, share) => sum + share);
  const doubts = doubtsOf(candidates[0], entry, wordnet);
  const trust = 1 / (1 + exp(-logOdds(doubts, WEIGHTS.trust)));
  const [{ confidence }, ...alternatives] = candidates.slice(0, 1 + MOST_ALTERNATIVES).map(({ synset }, i) => {
    return { synset, confidence: Math.round((100 * trust * shares[i]) / total) / 100 };
  });
  const doubtful = confidence < DOUBTFUL_BELOW || reading.isGuess || Boolean(doubts['no thing']);
  const otherWords = outside(words, reading);
  return { name: entry.name, synset, confidence, doubtful, alternatives, words, otherWords, hint: '' };
}

/** One result for each entry, in order. The entries are each other's context, so pass a whole place at once. */
export function pickSenses(entries: readonly NameEntry[], wordnet: WordNet): PickedSense[] {
  const spelling = new Spelling(wordnet);
  const hint = remembering((word: string | undefined) => (word ? spelling.hint(word) : ''));
  return rankSenses(entries, wordnet, WEIGHTS).map((ranking, i) => {
    const { settled, words, candidates } = ranking;
    const bare = { name: entries[i].name, synset: null, alternatives: [], words, otherWords: words, hint: '' };
    if (settled !== undefined) {
      const reading = candidates.find(({ synset }) => synset === settled)?.reading;
      const otherWords = reading ? outside(words, reading) : words;
      return { ...bare, synset: settled, confidence: 1, doubtful: false, otherWords };
    }
    if (candidates.length > 0) return verdict(entries[i], ranking, wordnet);
    return { ...bare, confidence: 0, doubtful: true, hint: hint(words.findLast((word) => word.length > 2)) };
  });
}

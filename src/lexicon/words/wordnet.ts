// WordNet 3.0 as the rest of the lexicon sees it, whether it is the whole of it or the compact part.

export type PartOfSpeech = 'n' | 'v' | 'a' | 'r';

/** Each is named for what the target is to the source: a bench's `hypernym` is seat, and a car's `part` is a wheel. */
export type Relation =
  | 'hypernym'
  | 'hyponym'
  | 'instanceOf'
  | 'instance'
  | 'part'
  | 'partOf'
  | 'substance'
  | 'substanceOf'
  | 'member'
  | 'memberOf'
  | 'derivation'
  | 'topic'
  | 'region'
  | 'usage'
  | 'attribute'
  | 'entailment'
  | 'cause'
  | 'verbGroup'
  | 'similar'
  | 'pertainsTo';

export interface Pointer {
  relation: Relation;
  /** The target's id. */
  target: string;
  /** Places in the two synsets' `words`, or -1 where the pointer joins whole synsets. */
  from: number;
  to: number;
}

/** One word in one meaning. */
export interface Sense {
  /** In lower case, with underscores for spaces. */
  lemma: string;
  /** As `bench%1:06:00::`. The compact lexicon has it only where `count` is over 0. */
  key: string;
  /** Its rank among the lemma's meanings, from 1. */
  number: number;
  /** How often it was met in WordNet's tagged texts. */
  count: number;
}

/** One meaning. A WordNet gives the same object each time, so synsets compare with `===`. */
export interface Synset {
  /** As `n02828884`. */
  readonly id: string;
  /** As `bench.n.01`. */
  readonly name: string;
  readonly pos: PartOfSpeech;
  /** As WordNet writes them, such as `park_bench` and `ATM`. */
  readonly words: readonly string[];
  /** One for each of `words`. */
  readonly senses: readonly Sense[];
  /** The definition, without the examples. In the compact lexicon, it is empty for most abstractions. */
  readonly gloss: string;
  readonly examples: readonly string[];
  /** The lexicographer file, such as `noun.artifact` or `verb.contact`. */
  readonly file: string;
  readonly pointers: readonly Pointer[];
}

/** A synset and all above it, the nearest first. */
export type Ancestry = readonly Synset[];

export interface WordNet {
  /** A lemma's meanings, the commonest first. Letter case does not matter, and a space stands for an underscore. */
  synsets(lemma: string, pos?: PartOfSpeech): Synset[];
  /** By name or by id. */
  synset(name: string): Synset | undefined;
  /** The closing `::` may be left off, as VerbNet does. */
  bySenseKey(key: string): Synset | undefined;
  related(synset: Synset, ...relations: Relation[]): Synset[];
  /** Hypernyms, or the classes of an instance. */
  parents(synset: Synset): Synset[];
  ancestry(synset: Synset): Ancestry;
  /** The lemmas that start so, in alphabetical order. */
  lemmasFrom(prefix: string, pos?: PartOfSpeech): string[];
}

export const lemmaOf = (words: string): string => words.trim().toLowerCase().replace(/\s+/g, '_');

export const spaced = (lemma: string): string => lemma.toLowerCase().replaceAll('_', ' ');

export const isWithin = (ancestry: Ancestry, classes: readonly string[] = []): boolean =>
  ancestry.some(({ name }) => classes.includes(name));

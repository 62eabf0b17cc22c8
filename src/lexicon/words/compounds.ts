// WordNet's own words for things that people call otherwise.
import type { Spelling } from './spelling.ts';
import { lemmaOf, type Synset, type WordNet } from './wordnet.ts';

export interface Rewording {
  lemma: string;
  /** Which of the lemma's senses can be meant. */
  allows: (synset: Synset) => boolean;
}

/** Heads that mean the same in a compound, though WordNet keeps them apart. */
const LIKE_HEADS = [
  ['machine', 'maker'],
  ['bin', 'can', 'basket'],
  ['shop', 'store'],
  ['light', 'lamp'],
  ['trolley', 'cart'],
  ['box', 'booth'],
];

export const isMade = ({ file }: Synset): boolean => file === 'noun.artifact';
const made = (lemma: string): Rewording => ({ lemma, allows: isMade });

/** A sign names a place by its people: "Butcher" for the butcher's shop, and "Ladies" for the ladies' room. */
export function rewordedWord(word: string, wordnet: WordNet, spelling: Spelling): Rewording[] {
  const forms = [word, ...spelling.singulars(word)];
  const isPeople = forms.some((form) => wordnet.synsets(form)[0]?.file === 'noun.person');
  const ends = isPeople ? ['shop', 'sshop', ...(forms.length > 1 ? ['room', 'sroom'] : [])] : [];
  return ends.flatMap((end) => spelling.nouns(word + end)).map(made);
}

/** A desk is a table, so a desk lamp is a table lamp. */
export function rewordedPair(modifier: string, head: string, wordnet: WordNet, spelling: Spelling): Rewording[] {
  const heads = [head, ...spelling.singulars(head)];
  const headSenses = heads.flatMap((lemma) => wordnet.synsets(lemma));
  const isKindOfHead = (synset: Synset): boolean =>
    isMade(synset) && wordnet.ancestry(synset).some((above) => headSenses.includes(above));
  const [meant] = spelling.describes(modifier) ? [] : wordnet.synsets(modifier);
  const modifiers = meant ? [meant, ...wordnet.parents(meant)].flatMap(({ words }) => words.map(lemmaOf)) : [];
  const likeHeads = LIKE_HEADS.find((group) => heads.some((lemma) => group.includes(lemma))) ?? [];
  const synonyms = headSenses
    .filter((synset) => isMade(synset) && heads.includes(synset.words[0]))
    .flatMap(({ words }) => words.map(lemmaOf));
  const compounds = (firsts: string[], seconds: string[]): string[] =>
    firsts.flatMap((first) => seconds.flatMap((second) => spelling.nouns(first + second)));
  const kinds = [...compounds(modifiers, heads), ...compounds([modifier], synonyms)];
  return [...compounds([modifier], likeHeads).map(made), ...kinds.map((lemma) => ({ lemma, allows: isKindOfHead }))];
}

// The senses that can stand in a place. The compact lexicon has only the words, counts and hypernyms of the others,
// so nothing more of those may bear on a name without keywords: the two lexicons must pick alike.
import { isWithin, type Synset, type WordNet } from './wordnet.ts';

const WHOLE_FILES = /^noun\.(?:artifact|food|Tops)$/;
/** Of these, only what is common or has a plain one-word name: the robin, and not the yellow-shafted flicker. */
const PLAIN_FILES = /^noun\.(?:animal|plant|object|location|substance|body)$/;

/** Things that WordNet files under abstractions. */
export const MISFILED = [
  ...['sign.n.02', 'document.n.01', 'publication.n.01', 'menu.n.01', 'letter.n.01', 'note.n.01', 'calendar.n.03'],
  ...['ticket.n.01', 'medium_of_exchange.n.01', 'credit_card.n.01', 'campfire.n.01', 'bonfire.n.01', 'stack.n.01'],
];

export function isConcrete(synset: Synset, wordnet: WordNet): boolean {
  if (synset.pointers.some(({ relation }) => relation === 'instanceOf')) return false;
  if (WHOLE_FILES.test(synset.file)) return true;
  if (!PLAIN_FILES.test(synset.file)) return isWithin(wordnet.ancestry(synset), [...MISFILED, 'visual_signal.n.01']);
  return synset.words.some((word) => /^[a-z]+$/.test(word)) || synset.senses.some(({ count }) => count > 0);
}

/** An act, an idea, a person or a proper name, and not just a rare plant or substance. */
export const isNoThing = (synset: Synset, wordnet: WordNet): boolean =>
  !isConcrete(synset, wordnet) && !/animal|plant|substance|body/.test(synset.file);

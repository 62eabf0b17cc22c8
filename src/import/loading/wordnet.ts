import { loadCompactWordNet } from '../../lexicon/words/compact-wordnet.ts';
import { WORDNET_FOLDER, wordNetOf } from '../../lexicon/words/wordnet-files.ts';
import type { WordNet } from '../../lexicon/words/wordnet.ts';
import type { Files } from './files.ts';

const opened = new WeakMap<Files, WordNet>();

/** The whole of WordNet where it is installed, and otherwise the compact one. */
export async function wordNetIn(files: Files): Promise<WordNet> {
  if (!files.installed) return loadCompactWordNet();
  const wordnet = opened.get(files) ?? wordNetOf((name) => files.installed!(WORDNET_FOLDER + name));
  opened.set(files, wordnet);
  return wordnet;
}

// The whole of WordNet 3.0, from the data that is installed with Throngway. Node only.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { brotliDecompressSync } from 'node:zlib';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { WORDNET_FOLDER, wordNetOf, type WordNetFiles } from './wordnet-files.ts';
import type { WordNet } from './wordnet.ts';

/** `name` is that of the package which the file came from, and its path there. */
export const installedText = remembering((name: string): string =>
  brotliDecompressSync(readFileSync(createRequire(import.meta.url).resolve(`#data/${name}`))).toString(),
);

export const installedFiles: WordNetFiles = (name) => installedText(WORDNET_FOLDER + name);

let shared: WordNet | undefined;

export const installedWordNet = (): WordNet => (shared ??= wordNetOf(installedFiles));

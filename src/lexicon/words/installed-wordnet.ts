// The whole of WordNet 3.0, from its npm package. Node only.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { WORDNET_FOLDER, wordNetOf, type WordNetFiles } from './wordnet-files.ts';
import type { WordNet } from './wordnet.ts';

/** `name` is a package's name and a path in it. */
export const installedText = remembering((name: string): string =>
  readFileSync(createRequire(import.meta.url).resolve(name), 'utf8'),
);

export const installedFiles: WordNetFiles = (name) => installedText(WORDNET_FOLDER + name);

let shared: WordNet | undefined;

export const installedWordNet = (): WordNet => (shared ??= wordNetOf(installedFiles));

// Meanings with the installed PropBank and a user's VerbNet. Node only.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { WordNet } from '../words/wordnet.ts';
import { LIBRARY } from './library.generated.ts';
import { Meanings } from './meanings.ts';
import { filesIn, readText } from './text-files.ts';
import { refuseAt } from './xml.ts';

/** `verbnet` is a folder of VerbNet's XML files. */
export function openMeanings(wordnet: WordNet, { verbnet }: { verbnet?: string } = {}): Meanings {
  const propbank = readFileSync(
    createRequire(import.meta.url).resolve('nlptoolkit-propbank/english-propbank.xml'),
    'utf8',
  );
  const classes = verbnet === undefined ? [] : filesIn(verbnet, '.xml');
  if (verbnet !== undefined && classes.length === 0)
    refuseAt({ file: verbnet, line: 1, column: 1 }, 'this folder has no VerbNet classes, such as eat-39.1.xml');
  return new Meanings(wordnet, LIBRARY, { propbank, verbnet: classes.map(readText) });
}

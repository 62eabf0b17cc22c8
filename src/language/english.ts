import type { Language } from '../engine/direction/language.ts';
import { complete } from './completion.ts';
import { Glossary } from './glossary.ts';
import { pathOf } from './paths.ts';
import { readText } from './reader.ts';
import { labelKey } from './words.ts';

export const english: Language = {
  labelKey,
  readerFor({ world, crowds, synonyms, bodies, starts, day }) {
    const glossary = new Glossary(world, crowds, synonyms, bodies);
    return {
      read: (text, background) => readText(text, glossary, { starts, day }, background),
      readPath: (text) => pathOf(text, glossary, { starts, day }),
      complete: (text, said) => complete(text, glossary, said),
    };
  },
};

// `throngway/lexicon`: from names to senses and kinds. It runs in browsers and in Node.
export { inferKinds, pickSenses } from './lexicon/compact.ts';
export type { NameSense } from './lexicon/name-sense.ts';
export type { NameEntry } from './lexicon/words/senses.ts';

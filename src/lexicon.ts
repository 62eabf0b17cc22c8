// `throngway/lexicon`: from names to senses, a hierarchy and modules. It runs in browsers and in Node.
export { readModule, writeModule } from './lexicon/meaning/mod-form.ts';
export type { SemanticModule } from './lexicon/meaning/module.ts';
export { inferKinds, type InferredKinds } from './lexicon/meaning/world-data.ts';
export { loadCompactWordNet } from './lexicon/words/compact-wordnet.ts';
export { hierarchyOf, type HierarchyNode } from './lexicon/words/hierarchy.ts';
export { pickSenses, type NameEntry, type PickedSense } from './lexicon/words/senses.ts';
export type { Synset, WordNet } from './lexicon/words/wordnet.ts';

import type { Synset, WordNet } from './wordnet.ts';

export interface NameEntry {
  name: string;
  keywords?: string;
}

export interface PickedSense {
  name: string;
  synset: Synset | null;
  /** From 0 to 1. */
  confidence: number;
  runnersUp: { synset: Synset; confidence: number }[];
}

export function pickSenses(entries: readonly NameEntry[], wordnet: WordNet): PickedSense[] {
  return entries.map(({ name }) => {
    const spaced = name
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .replace(/([a-z])([A-Z])/g, '$1 $2');
    const words = spaced.toLowerCase().match(/[a-z]{2,}/g) ?? [];
    const all = words.flatMap((_, i) => wordnet.synsets(words.slice(i).join('_')));
    const synset = all.find(({ file }) => file === 'noun.artifact' || file === 'noun.food') ?? all[0] ?? null;
    return { name, synset, confidence: synset ? 1 / all.length : 0, runnersUp: [] };
  });
}

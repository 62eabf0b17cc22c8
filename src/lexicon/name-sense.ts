import type { SemanticModule } from './meaning/module.ts';
import type { PickedSense } from './words/senses.ts';

/** What a name means. */
export interface NameSense {
  name: string;
  /** In WordNet 3.0, as `bench.n.01`. Null if the name is unknown. */
  synset: string | null;
  /** Its definition. */
  gloss: string | null;
  /** From 0 to 1. */
  confidence: number;
  /** Whether a person should look at it. */
  doubtful: boolean;
  /** The next likeliest senses. */
  alternatives: { synset: string; gloss: string; confidence: number }[];
  /** Words that describe it. */
  properties: string[];
  /** Verbs that can be done with it. */
  actions: string[];
}

export const senseOfName = (pick: PickedSense, module: SemanticModule | undefined): NameSense => ({
  name: pick.name,
  synset: pick.synset?.name ?? null,
  gloss: pick.synset?.gloss ?? null,
  confidence: pick.confidence,
  doubtful: pick.doubtful,
  alternatives: pick.alternatives.map(({ synset, confidence }) => {
    return { synset: synset.name, gloss: synset.gloss, confidence };
  }),
  properties: module?.properties ?? [],
  actions: module?.actions ?? [],
});

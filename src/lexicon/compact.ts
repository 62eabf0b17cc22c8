// The lexicon for a program that has no files. It knows the compact WordNet alone, which is fetched on first need.
import { isRecord } from '../engine/core/input/fields.ts';
import { refuse } from '../engine/core/input/input-error.ts';
import type { WorldInput } from '../engine/world/schema.ts';
import { KindMaker } from './meaning/inferred-kinds.ts';
import { Meanings } from './meaning/meanings.ts';
import { ModuleSet } from './meaning/module-set.ts';
import { Resolver, type Lexicon } from './meaning/resolver.ts';
import { WorldDraft } from './meaning/world-draft.ts';
import { senseOfName, type NameSense } from './name-sense.ts';
import { loadCompactWordNet } from './words/compact-wordnet.ts';
import { pickSenses as pickAmong, type NameEntry } from './words/senses.ts';

export const compactKindMaker = async (): Promise<KindMaker> =>
  new KindMaker(new Meanings(await loadCompactWordNet()), new ModuleSet([]));

/**
 * Gives a copy of a world in which each thing that had only a name has a kind, and which holds the library's modules
 * that it names. The world's own kinds and modules win. A name that is unknown is left with no kind.
 */
export async function inferKinds(world: WorldInput): Promise<WorldInput> {
  const copy = structuredClone(world);
  if (!isRecord(copy)) refuse(['world'], 'expected keys and values');
  const open = async (): Promise<Lexicon> => ({ maker: await compactKindMaker(), objects: [], answers: new Map() });
  await new Resolver(new WorldDraft(copy), open).resolve();
  return copy;
}

/** One result for each name, in order. The names are each other's context, so give those of a whole place at once. */
export async function pickSenses(names: readonly (string | NameEntry)[]): Promise<NameSense[]> {
  const meanings = new Meanings(await loadCompactWordNet());
  const entries = names.map((name) => (typeof name === 'string' ? { name } : name));
  return pickAmong(entries, meanings.wordnet).map((pick) =>
    senseOfName(pick, pick.synset ? meanings.moduleOf(pick.synset.name) : undefined),
  );
}

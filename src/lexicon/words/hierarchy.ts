// Trims WordNet's graph of hypernyms to a tree over the things of one place.
import { addTo } from '../../engine/core/numeric/maps.ts';
import type { Synset, WordNet } from './wordnet.ts';

export interface HierarchyNode {
  synset: string;
  /** Null for the root. */
  parent: string | null;
}

/**
 * Keeps the given synsets, the root and the classes at which branches part. Of several hypernyms, a synset keeps one
 * that was given, or else the one with the most given synsets under it. Each node comes just before its descendants.
 */
export function hierarchyOf(synsets: readonly Synset[], wordnet: WordNet): HierarchyNode[] {
  const given = new Set(synsets);
  const under = new Map<Synset, number>();
  for (const synset of given) {
    for (const above of wordnet.ancestry(synset)) under.set(above, (under.get(above) ?? 0) + 1);
  }
  const claim = (parent: Synset): number =>
    under.get(parent)! + given.size * wordnet.ancestry(parent).filter((above) => given.has(above)).length;

  const children = new Map<Synset | undefined, Synset[]>();
  const reached = new Set(given);
  for (const synset of reached) {
    const parent = wordnet
      .parents(synset)
      .sort((a, b) => claim(b) - claim(a))
      .at(0);
    addTo(children, parent, synset);
    if (parent) reached.add(parent);
  }

  const keptFrom = (synset: Synset): Synset =>
    !given.has(synset) && children.get(synset)!.length === 1 ? keptFrom(children.get(synset)![0]) : synset;
  const branch = (synset: Synset, parent: string | null): HierarchyNode[] => [
    { synset: synset.name, parent },
    ...(children.get(synset) ?? [])
      .map(keptFrom)
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((child) => branch(child, synset.name)),
  ];
  return (children.get(undefined) ?? []).flatMap((root) => branch(root, null));
}

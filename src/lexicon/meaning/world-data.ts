// Names to kinds in one call, for a program that has no files.
import type { WorldInput } from '../../world/schema.ts';
import type { NameEntry } from '../words/senses.ts';
import type { WordNet } from '../words/wordnet.ts';
import { KindMaker, type Inference } from './inferred-kinds.ts';
import { LIBRARY } from './library.generated.ts';
import type { WorldModule } from './library.ts';
import { Meanings } from './meanings.ts';
import { ModuleSet } from './module-set.ts';

export interface InferredKinds extends Required<Pick<WorldInput, 'kinds' | 'modules'>> {
  /** One for each entry, in order. Give its `kind`, unless that is null, to the objects of that name. */
  inferred: Omit<Inference, 'definition'>[];
}

/** The kinds for a place's names, and the library modules that they use, to spread into a world. */
export function inferKinds(entries: readonly NameEntry[], wordnet: WordNet): InferredKinds {
  const maker = new KindMaker(new Meanings(wordnet, LIBRARY), new ModuleSet([], []), new Map());
  const [kinds, modules] = [new Map<string, WorldModule>(), new Map<string, WorldModule>()];
  const inferred = maker.infer(entries).map(({ definition, ...inference }) => {
    if (definition) kinds.set(inference.kind!, definition);
    return inference;
  });
  const used = new Set([...kinds.values()].flatMap((kind) => kind.modules ?? []));
  for (const name of used) {
    modules.set(name, LIBRARY.services[name]);
    for (const other of LIBRARY.services[name].modules ?? []) used.add(other);
  }
  return structuredClone({ inferred, kinds: Object.fromEntries(kinds), modules: Object.fromEntries(modules) });
}

/** What the lexicon knows of one sense, or a free-standing set of qualities such as `Dry`. */
export interface SemanticModule {
  /** As `bench_01`. */
  name: string;
  /** As `bench.n.01`. A free-standing module has none. */
  synset?: string;
  /** The module above it in the hierarchy. */
  parent?: string;
  /** Both include what it inherits. */
  properties: string[];
  actions: string[];
  /** The modules that it mixes in. */
  modules: string[];
}

/** `bench.n.01` gives `bench_01`, which is also a file name on any system. */
export const moduleName = (synset: string): string => synset.replace(/\.n\.(\d+)$/, '_$1').replace(/[/:]/g, '-');

/** The synset that a name such as `bench_01` or `bench.n.01` stands for, if it has that form. */
export function synsetNamed(name: string): string | undefined {
  const [, lemma, number] = /^(.+?)(?:_|\.n\.)(\d\d)$/.exec(name.trim().toLowerCase()) ?? [];
  return lemma && `${lemma.replaceAll(' ', '_')}.n.${number}`;
}

export const distinct = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** The engine's kinds that a name alone can call for, by name key. */
export const BUILT_IN_KINDS: ReadonlyMap<string, string> = new Map(['exit', 'door'].map((name) => [name, name]));

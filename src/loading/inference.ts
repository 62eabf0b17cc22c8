// Gives a kind to each object that has only a name, and brings in the modules that a world names but lacks.
// WordNet is loaded only if a name needs it.
import type { Problem } from '../input/input-error.ts';
import { addTo, nameKey } from '../input/names.ts';
import type { Inference, KindMaker } from '../lexicon/meaning/inferred-kinds.ts';
import { LIBRARY } from '../lexicon/meaning/library.generated.ts';
import { BUILT_IN_KINDS, moduleName, synsetNamed } from '../lexicon/meaning/module.ts';
import { remembering } from '../lexicon/words/remembering.ts';
import type { LexiconSource } from './lexicon-source.ts';
import { positionOf, refuseAt } from './source.ts';
import { entryOf, type Tree } from './tree.ts';
import { textOf, WorldDraft, type Thing } from './world-draft.ts';

export interface Inferences {
  /** One for each name. Names that differ only in their numbers count as one. */
  inferred: (Omit<Inference, 'definition' | 'hint'> & { count: number })[];
  /** One for each unknown name. */
  warnings: Problem[];
  /** Whether a warning is about something that the user did not write, or repeats one of those above. */
  isNoise(warning: Problem): boolean;
}

type Lexicon = LexiconSource & { maker: KindMaker };

/** The kind by which an area, or an object with services of its own, asks to be read by its name. */
const BY_NAME = 'auto';
const SYNSET = /\.n\.\d\d$/i;

const unnumbered = (name: string): string => name.replace(/\d+/g, '0');

class Resolver {
  readonly inferred: Inferences['inferred'] = [];
  readonly warnings: Problem[] = [];
  readonly unknown = new Set<string>();
  private readonly own: Map<string, string>;
  private readonly source: Tree | undefined;
  private opened: Lexicon | undefined;
  private readonly keyOf = remembering(nameKey);

  constructor(private readonly draft: WorldDraft) {
    this.own = new Map(draft.names.kinds);
    this.source = draft.take('lexicon');
  }

  async resolve(): Promise<void> {
    const { things, mentions } = this.draft;
    if (this.source) await this.lexicon();
    const asks = ({ kind, isArea, isDefined }: Thing): boolean =>
      (kind?.content ?? null) === null
        ? !isArea && !isDefined
        : this.keyOf(textOf(kind)) === BY_NAME && !this.own.has(BY_NAME);
    const [unread, named] = [[] as Thing[], [] as Tree[]];
    for (const thing of things) {
      if (asks(thing) && textOf(thing.name)) unread.push(thing);
      else if (thing.kind) named.push(thing.kind);
    }
    for (const mention of [...named, ...mentions.kinds])
      if (this.lacksKind(textOf(mention))) await this.bringKind(mention);
    await this.inferKinds(unread);
    // The list grows as the modules that are brought in name others.
    for (const mention of mentions.modules) this.bringModule(mention);
  }

  private async lexicon(): Promise<Lexicon> {
    if (this.opened) return this.opened;
    const { openLexicon, KindMaker } = await import('./lexicon-source.ts');
    const source = await openLexicon(this.source);
    return (this.opened = { ...source, maker: new KindMaker(source.meanings, source.modules, this.own) });
  }

  /** The database's objects, by name key and without their numbers. */
  private readonly storedByName = remembering(({ objects }: Lexicon) => {
    const keys = [(name: string) => nameKey(unnumbered(name)), nameKey];
    return new Map(keys.flatMap((keyOf) => objects.map((object) => [keyOf(object.name), object] as const)));
  });

  private stored(name: string): Lexicon['objects'][number] | undefined {
    const objects = this.opened && this.storedByName(this.opened);
    return objects?.size ? (objects.get(nameKey(name)) ?? objects.get(nameKey(unnumbered(name)))) : undefined;
  }

  private lacksKind(name: string): boolean {
    const key = this.keyOf(name);
    if (this.draft.names.kinds.has(key) || BUILT_IN_KINDS.has(key)) return false;
    return SYNSET.test(name) || (this.opened?.modules.has(name) ?? false) || Boolean(this.stored(name)?.synset);
  }

  /** A kind may be a synset, a module of the folder or the database, or the name of one of the database's objects. */
  private async bringKind(mention: Tree): Promise<void> {
    const { meanings, modules, maker } = await this.lexicon();
    const name = textOf(mention);
    const sense = modules.has(name)
      ? modules.get(name)!.synset
      : SYNSET.test(name)
        ? synsetNamed(name)
        : this.stored(name)?.synset;
    const synset = sense ? meanings.wordnet.synset(sense) : undefined;
    const isOwn = modules.has(name) && (!synset || nameKey(moduleName(synset.name)) !== nameKey(name));
    const module = isOwn ? modules.get(name) : synset && maker.moduleOf(synset);
    if (!module) refuseAt(mention, `WordNet 3.0 has no synset "${name}"`);
    const { definition, services } = maker.define(module);
    this.draft.define('kinds', name, definition, mention);
    this.inferred.push({
      name,
      kind: name,
      synset: synset?.name ?? null,
      gloss: synset?.gloss,
      alternatives: [],
      services,
      count: 1,
    });
  }

  private async inferKinds(things: Thing[]): Promise<void> {
    const groups = new Map<string, Thing[]>();
    const numbered = new Set(
      [...this.own.keys(), ...(this.opened?.objects.map(({ name }) => nameKey(name)) ?? [])].filter((key) =>
        /\d/.test(key),
      ),
    );
    for (const thing of things) {
      const name = textOf(thing.name);
      addTo(groups, numbered.size > 0 && numbered.has(nameKey(name)) ? `=${name}` : unnumbered(name), thing);
    }
    const rest = [...groups.values()].filter((group) => {
      const name = textOf(group[0].name);
      const kind = this.own.get(nameKey(name)) ?? BUILT_IN_KINDS.get(nameKey(name));
      if (kind) this.apply({ name, kind, synset: null, alternatives: [], services: [] }, group);
      return !kind;
    });
    if (rest.length === 0) return;
    const { maker, meanings } = await this.lexicon();
    const entries = rest.map(([first]) => {
      const name = textOf(first.name);
      const synset = this.stored(name)?.synset;
      return { name, synset: synset && meanings.wordnet.synset(synset) ? synset : undefined };
    });
    const { readAnswers, withAnswers } = await import('./lexicon-source.ts');
    const answers = readAnswers(rest[0][0].name!.source.file);
    maker.infer(withAnswers(entries, answers)).forEach((inference, i) => this.apply(inference, rest[i]));
  }

  private apply({ definition, hint, ...inference }: Inference, things: Thing[]): void {
    const { name, kind } = inference;
    const place = things[0].name!;
    if (kind !== null && definition) this.draft.define('kinds', kind, definition, place);
    // People walk through a door, so a bare point cannot be one.
    const fitting = kind === 'door' ? things.filter(({ hasShape }) => hasShape) : things;
    for (const thing of things) this.draft.setKind(thing, kind !== 'door' || thing.hasShape ? kind : null);
    if (fitting.length > 0) this.inferred.push({ ...inference, count: fitting.length });
    if (kind !== null) return;
    this.unknown.add(unnumbered(name));
    const message = `the name "${name}" is unknown, so it offers nothing${hint || ': give it a kind or a plainer name'}`;
    this.warnings.push({ message, path: [], ...positionOf(place) });
  }

  /** A module that is found nowhere is left for the engine to refuse. */
  private bringModule(mention: Tree): void {
    const key = this.keyOf(textOf(mention));
    if (this.draft.names.modules.has(key)) return;
    const authored = this.opened?.modules.get(key);
    if (authored) {
      const { definition } = this.opened!.maker.define(authored);
      const modules = definition.modules?.filter((other) => nameKey(other) !== key);
      this.draft.define('modules', authored.name, { ...definition, modules }, mention);
    } else if (Object.hasOwn(LIBRARY.services, key)) this.draft.define('modules', key, LIBRARY.services[key], mention);
  }
}

/** Changes the tree of a scenario, or of a world under `world`, so that the engine can take it as it is. */
export async function resolveNames(tree: Tree): Promise<Inferences> {
  const world = entryOf(tree, 'world');
  if (!(world?.content instanceof Map)) return { inferred: [], warnings: [], isNoise: () => false };
  const draft = new WorldDraft(world, entryOf(tree, 'events'));
  const resolver = new Resolver(draft);
  await resolver.resolve();
  const { inferred, warnings, unknown } = resolver;
  const isNoise = ({ path: [, part, name], message }: Problem): boolean => {
    // That nobody has cash is worth knowing, since it is why nobody buys.
    if (part === 'modules') return draft.added.modules.has(String(name)) && !message.includes('"cash"');
    return unknown.has(unnumbered(/^"(.*)" has no kind and offers nothing$/.exec(message)?.[1] ?? ''));
  };
  return { inferred, warnings, isNoise };
}

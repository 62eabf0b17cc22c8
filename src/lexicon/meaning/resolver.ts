// Gives a kind to each thing that has only a name, and brings in the kinds and modules that a world names but lacks.
import { refuse, type Path } from '../../engine/core/input/input-error.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { addTo, remembering } from '../../engine/core/numeric/maps.ts';
import { withAnswers, type Answers } from '../words/answers.ts';
import type { Inference, KindMaker } from './inferred-kinds.ts';
import { LIBRARY } from './library.generated.ts';
import { BUILT_IN_KINDS, moduleName, synsetNamed } from './module.ts';
import type { Surroundings } from './surroundings.ts';
import type { Mention, Thing, WorldDraft } from './world-draft.ts';

export interface Lexicon {
  maker: KindMaker;
  /** The names that a database has, with their senses. */
  objects: readonly { name: string; synset: string | null }[];
  answers: Answers;
}

interface Group {
  inference: Inference;
  things: Thing[];
}

/** The kind by which an area, or an object with services of its own, asks to be read by its name. */
const BY_NAME = 'auto';
const SYNSET = /\.n\.\d\d$/i;

export const unnumbered = (name: string): string => name.replace(/\d+/g, '0');

/** Things of one name part ways where their places make them different kinds. */
function byCase({ placed, ...usual }: Inference, things: Thing[], surroundings: Surroundings): Group[] {
  if (!placed) return [{ inference: usual, things }];
  const groups = new Map<string | null, Group>();
  for (const thing of things) {
    const setting = surroundings.of(thing);
    const inference = (setting && placed(setting)) ?? usual;
    if (!groups.has(inference.kind))
      groups.set(inference.kind, { inference: { ...inference, name: thing.name!.value }, things: [] });
    groups.get(inference.kind)!.things.push(thing);
  }
  return [...groups.values()];
}

export class Resolver {
  /** One for each name and kind. Names that differ only in their numbers count as one. */
  readonly inferred: (Omit<Inference, 'definition' | 'hint' | 'placed'> & { count: number })[] = [];
  readonly unknown: { name: string; hint?: string; path: Path }[] = [];
  private readonly own: ReadonlyMap<string, string>;
  private opened: Lexicon | undefined;
  /** The senses of the database's objects, by name key with and without their numbers. */
  private stored = new Map<string, string | null>();
  private readonly keyOf = remembering(nameKey);

  /** `open` loads WordNet, so it is called only if a name needs it. */
  constructor(
    private readonly draft: WorldDraft,
    private readonly open: () => Promise<Lexicon>,
  ) {
    this.own = new Map(draft.names.kinds);
  }

  async lexicon(): Promise<Lexicon> {
    if (this.opened) return this.opened;
    const { objects } = (this.opened = await this.open());
    const keys = [(name: string) => nameKey(unnumbered(name)), nameKey];
    this.stored = new Map(keys.flatMap((keyOf) => objects.map(({ name, synset }) => [keyOf(name), synset] as const)));
    return this.opened;
  }

  async resolve(): Promise<void> {
    const { things, mentions } = this.draft;
    const asks = ({ kind, isArea, isDefined }: Thing): boolean =>
      kind ? this.keyOf(kind.value) === BY_NAME && !this.own.has(BY_NAME) : !isArea && !isDefined;
    const [unread, named] = [[] as Thing[], [] as Mention[]];
    for (const thing of things) {
      if (asks(thing) && thing.name?.value) unread.push(thing);
      else if (thing.kind) named.push(thing.kind);
    }
    for (const mention of [...named, ...mentions.kinds])
      if (this.lacksKind(mention.value)) await this.bringKind(mention);
    await this.inferKinds(unread);
    // The list grows as the modules that are brought in name others.
    for (const mention of mentions.modules) this.bringModule(mention);
  }

  private storedSense(name: string): string | undefined {
    if (this.stored.size === 0) return undefined;
    return this.stored.get(nameKey(this.stored.has(nameKey(name)) ? name : unnumbered(name))) ?? undefined;
  }

  private lacksKind(name: string): boolean {
    const key = this.keyOf(name);
    if (this.draft.names.kinds.has(key) || BUILT_IN_KINDS.has(key)) return false;
    return SYNSET.test(name) || Boolean(this.opened?.maker.authored.has(name)) || Boolean(this.storedSense(name));
  }

  /** A kind may be a synset, a module of the folder or the database, or the name of one of the database's objects. */
  private async bringKind({ value: name, path }: Mention): Promise<void> {
    const { maker } = await this.lexicon();
    const authored = maker.authored.get(name);
    const sense = authored ? authored.synset : SYNSET.test(name) ? synsetNamed(name) : this.storedSense(name);
    const synset = sense ? maker.wordnet.synset(sense) : undefined;
    const isOwn = authored && (!synset || nameKey(moduleName(synset.name)) !== nameKey(name));
    const module = isOwn ? authored : synset && maker.moduleOf(synset);
    if (!module) refuse(path, `WordNet 3.0 has no synset "${name}"`);
    const { definition, modules } = maker.define(module);
    this.draft.define('kinds', name, definition, path);
    const meaning = { synset: synset?.name ?? null, gloss: synset?.gloss, alternatives: [] };
    this.inferred.push({ name, kind: name, ...meaning, modules, count: 1 });
  }

  /** Things go together if their names differ only in numbers, unless a kind or a stored name has those very numbers. */
  private grouped(things: Thing[]): Thing[][] {
    const known = [...this.own.keys(), ...(this.opened?.objects.map(({ name }) => nameKey(name)) ?? [])];
    const numbered = new Set(known.filter((key) => /\d/.test(key)));
    const groups = new Map<string, Thing[]>();
    for (const thing of things) {
      const name = thing.name!.value;
      addTo(groups, numbered.size > 0 && numbered.has(nameKey(name)) ? `=${name}` : unnumbered(name), thing);
    }
    return [...groups.values()];
  }

  private async inferKinds(things: Thing[]): Promise<void> {
    const rest: Thing[][] = [];
    for (const group of this.grouped(things)) {
      const name = group[0].name!.value;
      const kind = this.own.get(nameKey(name)) ?? BUILT_IN_KINDS.get(nameKey(name));
      if (kind) this.apply({ name, kind, synset: null, alternatives: [], modules: [] }, group);
      else rest.push(group);
    }
    if (rest.length === 0) return;
    const { maker, answers } = await this.lexicon();
    const entries = rest.map(([first]) => {
      const synset = this.storedSense(first.name!.value);
      return { name: first.name!.value, synset: synset && maker.wordnet.synset(synset) ? synset : undefined };
    });
    const inferences = maker.infer(withAnswers(entries, answers), this.own);
    const senses = inferences.map(({ synset }, i) => {
      return { ancestry: synset ? maker.wordnet.ancestry(maker.wordnet.synset(synset)!) : [], things: rest[i] };
    });
    // It brings the geometry with it, which a page that only picks senses need not fetch.
    const { Surroundings } = await import('./surroundings.ts');
    const surroundings = new Surroundings(this.draft.things, senses);
    const groups = inferences.flatMap((inference, i) => byCase(inference, rest[i], surroundings));
    for (const { inference, things } of groups) this.apply(inference, things);
  }

  private apply({ definition, hint, ...inference }: Inference, things: Thing[]): void {
    const { name, kind } = inference;
    const { path } = things[0].name!;
    if (kind === null) this.unknown.push({ name, hint, path });
    else if (definition) this.draft.define('kinds', kind, definition, path);
    // People walk through a door, so a bare point cannot be one.
    const fits = ({ hasShape }: Thing): boolean => kind !== 'door' || hasShape;
    for (const thing of things) this.draft.setKind(thing, fits(thing) ? kind : null);
    const count = things.filter(fits).length;
    if (count > 0) this.inferred.push({ ...inference, count });
  }

  /** A module that is found nowhere is left for the engine to refuse. */
  private bringModule({ value: name, path }: Mention): void {
    const key = this.keyOf(name);
    if (this.draft.names.modules.has(key)) return;
    const authored = this.opened?.maker.authored.get(key);
    if (authored) {
      const { definition } = this.opened!.maker.define(authored);
      const modules = definition.modules?.filter((other) => nameKey(other) !== key);
      this.draft.define('modules', authored.name, { ...definition, modules }, path);
    } else if (Object.hasOwn(LIBRARY.services, key)) this.draft.define('modules', key, LIBRARY.services[key], path);
  }
}

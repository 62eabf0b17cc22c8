// From the names of a place's objects to kinds, as plain world data.
import pluralize from 'pluralize';
import { nameKey } from '../../input/names.ts';
import { pickSenses, type NameEntry, type PickedSense } from '../words/senses.ts';
import type { Synset } from '../words/wordnet.ts';
import type { AttachedService } from './attachments.ts';
import type { WorldModule } from './library.ts';
import type { Meanings } from './meanings.ts';
import type { ModuleSet } from './module-set.ts';
import { BUILT_IN_KINDS, distinct, moduleName, type SemanticModule } from './module.ts';

export interface Inference {
  name: string;
  /** Null if the name is unknown. */
  kind: string | null;
  synset: string | null;
  gloss?: string;
  confidence?: number;
  /** The other senses that it may well have. */
  alternatives: string[];
  services: AttachedService[];
  /** What the kind is, unless the world has it already. */
  definition?: WorldModule;
  /** For an unknown name, `; did you mean "x"?` or nothing. */
  hint?: string;
}

const spaced = (lemma: string): string => lemma.toLowerCase().replaceAll('_', ' ');
const namesOf = (services: AttachedService[]): string[] => services.map(({ module }) => module);

export class KindMaker {
  /** `taken` are the world's own kinds, by name key. */
  constructor(
    private readonly meanings: Meanings,
    private readonly authored: ModuleSet,
    private readonly taken: ReadonlyMap<string, string>,
  ) {}

  /** The names are each other's context. */
  infer(entries: readonly NameEntry[]): Inference[] {
    return pickSenses(entries, this.meanings.wordnet).map((pick, i) =>
      this.inferOne(pick, entries[i].synset !== undefined),
    );
  }

  /** A module as a world's kind or module, which mixes in the service modules that its actions call for. */
  define(module: SemanticModule): { definition: WorldModule; services: AttachedService[] } {
    const { properties, actions, synset } = module;
    const known = synset !== undefined && this.meanings.wordnet.synset(synset) !== undefined;
    const mixed = module.modules.map((name) => ({ module: name, because: `${module.name} mixes it in` }));
    const inferred = this.meanings.servicesOf({ synset: known ? synset : undefined, actions });
    const services = [...inferred.filter((service) => !module.modules.includes(service.module)), ...mixed];
    return { definition: { properties, actions, modules: distinct(namesOf(services)) }, services };
  }

  /** A sense's module as the author has it, with the edits made above it. */
  moduleOf(synset: Synset): SemanticModule {
    const [name, ...above] = this.meanings.wordnet.ancestry(synset).map((each) => moduleName(each.name));
    return this.authored.get(name, above) ?? this.authored.apply(this.meanings.moduleOf(synset.name), above);
  }

  private generatedServices({ name }: Synset): string[] {
    return namesOf(this.meanings.servicesOf(this.meanings.moduleOf(name)));
  }

  /** In a place for people, a slide is a plaything and no pane of glass: of its senses, one that the library names wins. */
  private senseInPlace({
    synset,
    runnersUp,
    words,
    otherWords,
  }: PickedSense): { synset: Synset; confidence: number } | undefined {
    if (!synset || this.generatedServices(synset).length > 0) return undefined;
    const read = words.filter((word) => !otherWords.includes(word)).join(' ');
    return runnersUp.find(
      ({ synset: other }) =>
        this.meanings.attachments.lists(other) && [read, pluralize.singular(read)].includes(spaced(other.words[0])),
    );
  }

  /** The kind that the name ends with, if the thing is one: a park bench is a bench, and a bench press is not. */
  private kindAmong(kinds: ReadonlyMap<string, string>, words: string[], synset: Synset | null): string | undefined {
    const endings = words.map((_, i) => words.slice(i).join(' '));
    const classes = synset ? this.meanings.wordnet.ancestry(synset).flatMap((above) => above.words.map(spaced)) : [];
    const own = synset ? [moduleName(synset.name), spaced(synset.words[0])] : [];
    const names = [
      ...endings.filter((ending, i) => i === 0 || ending.includes(' ') || classes.includes(ending)),
      ...own,
    ];
    return names.map((name) => kinds.get(nameKey(name))).find(Boolean);
  }

  private inferOne(pick: PickedSense, isSettled: boolean): Inference {
    const { name, words, otherWords } = pick;
    const { synset, confidence } = (!isSettled && this.senseInPlace(pick)) || pick;
    const rivals = pick.doubtful ? [pick.synset, ...pick.runnersUp.map((other) => other.synset)] : [];
    const alternatives = rivals.flatMap((other) => (other && other !== synset ? other.name : [])).slice(0, 2);
    const sense = { name, synset: synset?.name ?? null, gloss: synset?.gloss, confidence, alternatives };
    const bare = { name, synset: null, alternatives: [], services: [] };
    const own = this.kindAmong(this.taken, words, synset);
    if (own) return { ...bare, kind: own };

    const module = synset && this.moduleOf(synset);
    const made = module && this.define(module);
    const services = made ? namesOf(made.services) : [];
    const isEdited = synset !== null && services.join() !== this.generatedServices(synset).join();
    const named =
      !isEdited &&
      (otherWords.length > 0 || services.length === 0) &&
      this.meanings.attachments.byName(words, otherWords);
    if (named) {
      const { phrase, ...service } = named;
      const kind = this.taken.get(phrase) ?? BUILT_IN_KINDS.get(phrase);
      if (kind) return { ...bare, kind };
      const definition = { properties: phrase.split(' '), modules: [service.module] };
      return { ...bare, kind: phrase, services: [service], definition };
    }
    const builtIn = this.kindAmong(BUILT_IN_KINDS, words, synset);
    if (builtIn) return { ...bare, kind: builtIn };
    return module ? { ...sense, kind: module.name, ...made! } : { ...bare, kind: null, hint: pick.hint };
  }
}

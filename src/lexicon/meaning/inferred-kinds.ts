// From the names of a place's objects to kinds, as plain world data.
import pluralize from 'pluralize';
import { nameKey } from '../../engine/core/input/names.ts';
import { pickSenses, type NameEntry, type PickedSense } from '../words/senses.ts';
import { isWithin, spaced, type Synset, type WordNet } from '../words/wordnet.ts';
import type { AttachedModule } from './attachments.ts';
import { Cases, type MetCase } from './cases.ts';
import type { WorldModule } from './library.ts';
import type { Meanings } from './meanings.ts';
import type { ModuleSet } from './module-set.ts';
import { BUILT_IN_KINDS, distinct, moduleName, type SemanticModule } from './module.ts';
import type { Setting } from './surroundings.ts';

export interface Inference {
  name: string;
  /** Null if the name is unknown. */
  kind: string | null;
  synset: string | null;
  gloss?: string;
  confidence?: number;
  /** The other senses that it may well have. */
  alternatives: string[];
  /** The service modules that it gets, and why. */
  modules: AttachedModule[];
  /** What the kind is, unless the world has it already. */
  definition?: WorldModule;
  /** For an unknown name, `; did you mean "x"?` or nothing. */
  hint?: string;
  /** Where what it offers depends on its place, gives the inference for a thing in another case. */
  placed?: (setting: Setting) => Inference | undefined;
}

type Kinds = ReadonlyMap<string, string>;

/** These only point to what their name's other words say: "Sign_Exit" is no way out. */
const POINTERS = ['sign.n.02', 'signboard.n.01', 'source_of_illumination.n.01'];

const namesOf = (services: AttachedModule[]): string[] => services.map(({ module }) => module);

/** The thing keeps its sense's properties, and offers only what the case gives. */
function inCase(sense: Omit<Inference, 'kind' | 'modules'>, module: SemanticModule, met: MetCase): Inference {
  const { kind = 'idle', modules, because } = met;
  return {
    ...sense,
    kind: `${kind} ${module.name}`,
    modules: modules.map((name) => ({ module: name, because })),
    definition: { properties: module.properties, ...(modules.length > 0 && { modules }) },
  };
}

export class KindMaker {
  constructor(
    private readonly meanings: Meanings,
    readonly authored: ModuleSet,
  ) {}

  get wordnet(): WordNet {
    return this.meanings.wordnet;
  }

  /** The names are each other's context. `taken` are the world's own kinds, by name key. */
  infer(entries: readonly NameEntry[], taken: Kinds = new Map()): Inference[] {
    return pickSenses(entries, this.wordnet).map((pick) => this.inferOne(pick, taken));
  }

  /** A module as a world's kind or module, which mixes in the service modules that its actions call for. */
  define(module: SemanticModule): { definition: WorldModule; modules: AttachedModule[] } {
    const { properties, actions, synset } = module;
    const sense = synset === undefined ? undefined : this.wordnet.synset(synset);
    const above = sense ? this.wordnet.ancestry(sense).map(({ name }) => moduleName(name)) : [];
    const added = this.authored.addedActions([module.name, ...above]);
    const mixed = module.modules.map((name) => ({ module: name, because: `${module.name} mixes it in` }));
    const inferred = this.meanings.servicesOf({ synset: sense && synset, actions }, added);
    const services = [...inferred.filter((service) => !module.modules.includes(service.module)), ...mixed];
    return { definition: { properties, actions, modules: distinct(namesOf(services)) }, modules: services };
  }

  /** A sense's module as the author has it, with the edits made above it. */
  moduleOf(synset: Synset): SemanticModule {
    const [name, ...above] = this.wordnet.ancestry(synset).map((each) => moduleName(each.name));
    return this.authored.get(name, above) ?? this.authored.apply(this.meanings.moduleOf(synset.name), above);
  }

  private generatedServices({ name }: Synset): string[] {
    return namesOf(this.meanings.servicesOf(this.meanings.moduleOf(name)));
  }

  /** The kind that the name ends with, if the thing is one: a park bench is a bench, and a bench press is not. */
  private kindAmong(kinds: Kinds, words: string[], synset: Synset | null): string | undefined {
    const endings = words.map((_, i) => words.slice(i).join(' '));
    const classes = synset ? this.wordnet.ancestry(synset).flatMap((above) => above.words.map(spaced)) : [];
    const own = synset ? [moduleName(synset.name), spaced(synset.words[0])] : [];
    const names = [
      ...endings.filter((ending, i) => i === 0 || ending.includes(' ') || classes.includes(ending)),
      ...own,
    ];
    return names.map((name) => kinds.get(nameKey(name))).find(Boolean);
  }

  private inferOne(pick: PickedSense, taken: Kinds): Inference {
    const { name, words, otherWords, synset, confidence } = pick;
    const alternatives = pick.doubtful ? pick.alternatives.slice(0, 2).map((other) => other.synset.name) : [];
    const sense = { name, synset: synset?.name ?? null, gloss: synset?.gloss, confidence, alternatives };
    const bare = { name, synset: null, alternatives: [], modules: [] };
    const own = this.kindAmong(taken, words, synset);
    if (own) return { ...bare, kind: own };

    const module = synset && this.moduleOf(synset);
    const made = module && this.define(module);
    const services = made ? namesOf(made.modules) : [];
    const isEdited = synset !== null && services.join() !== this.generatedServices(synset).join();
    const { attachments } = this.meanings;
    const ancestry = synset ? this.wordnet.ancestry(synset) : [];
    const offersNothing = services.length === 0 || attachments.isIdle(ancestry, words);
    const saysMore = (otherWords.length > 0 || offersNothing) && !isWithin(ancestry, POINTERS);
    const named = !isEdited && saysMore && attachments.byName(words, otherWords);
    const rest = words.filter((word) => !named || !named.phrase.split(' ').includes(pluralize.singular(word)));
    const isIdle = !isEdited && attachments.isIdle(ancestry, rest);
    if (module && isIdle && (named || services.length > 0)) return inCase(sense, module, { modules: [], because: '' });
    if (named) {
      const { phrase, modules } = named;
      const kind = taken.get(phrase) ?? BUILT_IN_KINDS.get(phrase);
      if (kind) return { ...bare, kind };
      return {
        ...bare,
        kind: phrase,
        modules,
        definition: { properties: phrase.split(' '), modules: namesOf(modules) },
      };
    }
    const builtIn = this.kindAmong(BUILT_IN_KINDS, words, synset);
    if (builtIn) return { ...bare, kind: builtIn };
    if (!module) return { ...bare, kind: null, hint: pick.hint };
    const usual = { ...sense, kind: module.name, ...made! };
    const cases = new Cases(ancestry);
    if (isEdited || isIdle || cases.isEmpty) return usual;
    const meeting = (met: MetCase | undefined): Inference | undefined =>
      met && (met.modules.join() === services.join() ? usual : inCase(sense, module, met));
    return meeting(cases.named(otherWords)) ?? { ...usual, placed: (setting) => meeting(cases.placed(setting)) };
  }
}

// The properties, actions and services of a sense, each inherited down the hierarchy.
import { remembering } from '../../engine/core/numeric/maps.ts';
import { isWithin, spaced, type Ancestry, type Synset, type WordNet } from '../words/wordnet.ts';
import { Attachments, type AttachedModule } from './attachments.ts';
import { Rule } from './class-rule.ts';
import { GlossReader } from './gloss.ts';
import { LIBRARY } from './library.generated.ts';
import { distinct, moduleName, type SemanticModule } from './module.ts';
import { PropBank } from './propbank.ts';
import { VerbNet, type TextFile } from './verbnet.ts';

interface Corpora {
  /** The text of `english-propbank.xml`. */
  propbank?: string;
  verbnet?: readonly TextFile[];
}

interface Meaning {
  properties: string[];
  actions: string[];
  /** Why it has each of the actions. */
  reasons: Map<string, string>;
  /** Those for which it is only a means or a source, as a fork and a salmon are for eating. They bring no service. */
  indirect: string[];
}

type Evidence = [verb: string, because: string];

/** Only the glosses and derivations of these tell of a use. */
const USEFUL = new Set(['noun.artifact', 'noun.food', 'noun.substance']);

const plainName = ({ words }: Synset): string => spaced(words[0]);

export class Meanings {
  readonly attachments: Attachments;
  private readonly reader: GlossReader;
  private readonly rules: Map<string, Rule>;
  private readonly general: Set<string>;
  private readonly propbank: PropBank;
  private readonly verbnet: VerbNet;

  constructor(
    readonly wordnet: WordNet,
    { propbank = '', verbnet = [] }: Corpora = {},
  ) {
    this.attachments = new Attachments(wordnet);
    this.reader = new GlossReader(wordnet);
    this.rules = new Map(Object.entries(LIBRARY.actions).map(([verb, spec]) => [verb, new Rule(spec)]));
    this.general = new Set(LIBRARY.general);
    this.propbank = new PropBank(propbank, wordnet, this.reader);
    this.verbnet = new VerbNet(verbnet, wordnet, this.reader);
  }

  moduleOf(synset: string, parent?: string | null): SemanticModule {
    const { properties, actions } = this.meaningOf(synset);
    return {
      name: moduleName(synset),
      synset,
      ...(parent && { parent: moduleName(parent) }),
      properties: [...properties],
      actions: [...actions],
      modules: [],
    };
  }

  /** The service modules for a module as it stands, so that an author's edits count. `added` are the author's actions. */
  servicesOf(
    { synset, actions }: Pick<SemanticModule, 'synset' | 'actions'>,
    added: readonly string[] = [],
  ): AttachedModule[] {
    const { attachments } = this;
    const ancestry = synset === undefined ? [] : this.ancestryOf(synset);
    const byClass = attachments
      .byClass(ancestry)
      .filter(({ module }) => attachments.actionsOf(module).every((action) => actions.includes(action)));
    const served = byClass.flatMap(({ module }) => attachments.actionsOf(module));
    const byAction = actions.flatMap((action) => {
      if (synset && this.meaningOf(synset).indirect.includes(action) && !added.includes(action)) return [];
      const reason = synset && this.meaningOf(synset).reasons.get(action);
      const module = !served.includes(action) && attachments.byAction(action, ancestry, !reason);
      return module ? [{ module, because: reason ?? `its module has the action "${action}"` }] : [];
    });
    return [...byAction, ...byClass];
  }

  private ancestryOf(name: string): Ancestry {
    const synset = this.wordnet.synset(name);
    if (!synset) throw new RangeError(`WordNet has no synset "${name}"`);
    const ancestry = this.wordnet.ancestry(synset);
    const severed = ancestry.flatMap((above) => LIBRARY.severed[above.name] ?? []);
    return ancestry.filter((above) => !severed.includes(above.name));
  }

  private readonly meaningOf = remembering((name: string): Meaning => {
    const ancestry = this.ancestryOf(name);
    const telling = ancestry.filter((synset) => !this.general.has(synset.name));
    const reasons = new Map<string, string>();
    const add = (verb: string, because?: string): void => {
      if (because && !reasons.has(verb)) reasons.set(verb, because);
    };
    for (const [verb, rule] of this.rules) add(verb, rule.reasonFor(ancestry));
    const abilities = [...reasons.keys()].flatMap((verb) => LIBRARY.actions[verb].property ?? []);
    for (const { module, because } of this.attachments.byClass(ancestry))
      for (const verb of this.attachments.actionsOf(module)) add(verb, because);
    for (const [verb, because] of telling.flatMap((synset) => this.evidenceAt(synset)))
      if (!this.rules.has(verb) || isWithin(ancestry, LIBRARY.actions[verb].evidence)) add(verb, because);
    const indirect = [...this.rules.keys()].filter((verb) => !reasons.has(verb) && this.isMeansTo(verb, ancestry));
    const actions = [...reasons.keys(), ...indirect];
    const properties = distinct([
      ...this.reader.descriptors(ancestry[0]),
      ...telling.flatMap((synset) => this.propertiesAt(synset)),
      ...abilities,
    ]);
    return { properties, actions, reasons, indirect };
  });

  private isMeansTo(verb: string, ancestry: Ancestry): boolean {
    const { with: means, yields } = LIBRARY.actions[verb];
    const gives = (food: Synset): boolean => this.rules.get(verb)!.reasonFor(this.wordnet.ancestry(food)) !== undefined;
    return isWithin(ancestry, means) || (Boolean(yields) && this.foodsFrom(ancestry[0]).some(gives));
  }

  /** The foods that are part of a plant or an animal, or bear its name. */
  private foodsFrom(synset: Synset): Synset[] {
    if (!/animal|plant/.test(synset.file)) return [];
    const near = [...this.wordnet.related(synset, 'part', 'substance'), ...this.wordnet.synsets(synset.words[0])];
    return near.filter(({ file }) => file === 'noun.food');
  }

  /** What a sense hands down: its name, its opening adjectives, and what it is made of. */
  private readonly propertiesAt = remembering((synset: Synset): string[] => [
    plainName(synset),
    ...this.reader.adjectives(synset),
    ...this.wordnet.related(synset, 'substance').map(plainName),
  ]);

  private readonly evidenceAt = remembering((synset: Synset): Evidence[] => {
    if (!USEFUL.has(synset.file)) return [];
    const derived = this.reader.derivedVerbs(synset);
    const sources: [string, string[]][] = [
      ['the gloss of', this.reader.purposes(synset)],
      ["WordNet's links from", derived.map(({ verb }) => verb)],
      ["PropBank's roles for", this.propbank.verbsFor(synset)],
      [
        "VerbNet's classes for",
        [...derived.flatMap(({ sense }) => this.verbnet.familiesOf(sense)), ...this.verbnet.verbsFor(synset)],
      ],
    ];
    return sources.flatMap(([source, verbs]) =>
      verbs.map((verb): Evidence => [verb, `"${verb}" is in ${source} ${synset.name}`]),
    );
  });
}

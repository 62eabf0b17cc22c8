// Which of the library's service modules a thing gets.
import pluralize from 'pluralize';
import type { Synset, WordNet } from '../words/wordnet.ts';
import { Rule, type Ancestry } from './class-rule.ts';
import type { Attachment, Library } from './library.ts';

export interface AttachedService {
  module: string;
  because: string;
}

/** The senses of a word such as "burger" that are tried for what an outlet sells. */
const SENSES_TRIED = 3;

export class Attachments {
  private readonly all: (Attachment & { module: string; rule: Rule })[];

  constructor(
    private readonly library: Library,
    private readonly wordnet: WordNet,
  ) {
    this.all = Object.entries(library.attachments).map(([module, spec]) => ({ ...spec, module, rule: new Rule(spec) }));
  }

  actionsOf(module: string): string[] {
    return this.library.services[module].actions ?? [];
  }

  /** Whether some module names this very sense. */
  lists(synset: Synset): boolean {
    return this.all.some(({ rule }) => rule.lists(synset));
  }

  byClass(ancestry: Ancestry): AttachedService[] {
    return this.all.flatMap(({ module, rule }) => {
      const because = rule.reasonFor(ancestry);
      return because ? [{ module, because }] : [];
    });
  }

  /** An action that the author added is served whatever the thing is, by the first module that is for it alone. */
  byAction(action: string, ancestry: Ancestry, isAdded: boolean): string | undefined {
    const fits = ({ module, rule, action: served }: (typeof this.all)[number]): boolean =>
      isAdded ? this.actionsOf(module).join() === action : served === action && !rule.excludes(ancestry);
    return this.all.find(fits)?.module;
  }

  /** For the plain words of a name that WordNet lacks as a whole. */
  byName(words: readonly string[]): AttachedService[] {
    const singular = words.map((word) => pluralize.singular(word));
    const matched = this.all.flatMap(({ module, names }) => {
      const found = names && [words, singular].map((form) => new RegExp(names).exec(form.join(' '))).find(Boolean);
      return found ? [{ module, because: `its name says "${found[0]}"` }] : [];
    });
    if (matched.length > 0) return matched;
    const head = singular.findLastIndex((word) => this.library.outlets.includes(word));
    if (head < 1 || singular.slice(head + 1).some((word) => this.isThing(word))) return [];
    const before = singular.slice(0, head);
    const [sold] = [before.slice(-2).join(' '), ...before.toReversed()].flatMap((goods) => {
      const module = this.sellerOf(goods);
      return module ? [{ module, because: `its name says that it offers ${goods}` }] : [];
    });
    return sold ? [sold] : [];
  }

  private isThing(word: string): boolean {
    return (
      word.length > 2 &&
      this.wordnet
        .synsets(word)
        .slice(0, 2)
        .some(({ file }) => file === 'noun.artifact')
    );
  }

  private sellerOf(goods: string): string | undefined {
    const senses = this.wordnet.synsets(goods).slice(0, SENSES_TRIED);
    const classes = senses.flatMap((sense) => this.wordnet.ancestry(sense));
    return classes.flatMap(({ name }) => this.all.filter(({ sells }) => sells?.includes(name)))[0]?.module;
  }
}

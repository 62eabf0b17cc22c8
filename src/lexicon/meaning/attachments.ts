// Which of the library's service modules a thing gets.
import pluralize from 'pluralize';
import type { Ancestry, Synset, WordNet } from '../words/wordnet.ts';
import { Rule } from './class-rule.ts';
import { LIBRARY } from './library.generated.ts';
import type { Attachment } from './library.ts';

export interface AttachedModule {
  module: string;
  because: string;
}

interface NamedModule extends AttachedModule {
  /** The words of the name that decided it. */
  phrase: string;
}

/** The senses of a word such as "burger" that are tried for what an outlet sells. */
const SENSES_TRIED = 3;

export class Attachments {
  private readonly all: (Attachment & { module: string; rule: Rule })[];

  constructor(private readonly wordnet: WordNet) {
    this.all = Object.entries(LIBRARY.attachments).map(([module, spec]) => ({ ...spec, module, rule: new Rule(spec) }));
  }

  actionsOf(module: string): string[] {
    return LIBRARY.services[module].actions ?? [];
  }

  /** Whether some module names this very sense. */
  lists(synset: Synset): boolean {
    return this.all.some(({ rule }) => rule.lists(synset));
  }

  byClass(ancestry: Ancestry): AttachedModule[] {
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

  /** For a name that WordNet lacks as a whole. `unread` are the words that its sense does not account for. */
  byName(words: readonly string[], unread: readonly string[]): NamedModule | undefined {
    const singular = words.map((word) => pluralize.singular(word));
    for (const { module, names } of this.all) {
      const found = names && [singular, words].map((form) => new RegExp(names).exec(form.join(' '))).find(Boolean);
      if (found) return { module, phrase: found[0].trim(), because: `its name says "${found[0].trim()}"` };
    }
    const head = singular.findLastIndex((word) => LIBRARY.outlets.includes(word));
    if (head < 1 || singular.slice(head + 1).some((word) => this.isThing(word))) return undefined;
    for (let last = head - 1; last >= 0; last--) {
      if (!unread.includes(words[last]) && !unread.includes(words[head])) continue;
      for (const goods of [singular.slice(Math.max(last - 1, 0), last + 1).join(' '), singular[last]]) {
        const module = this.sellerOf(goods);
        if (module)
          return { module, phrase: `${goods} ${singular[head]}`, because: `it is an outlet named for ${goods}` };
      }
    }
    return undefined;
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

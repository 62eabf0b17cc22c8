// Which of the library's service modules a thing gets.
import pluralize from 'pluralize';
import { usualSense } from '../words/vocabulary.ts';
import type { Ancestry, Synset, WordNet } from '../words/wordnet.ts';
import { isFor } from './cases.ts';
import { Rule } from './class-rule.ts';
import { LIBRARY } from './library.generated.ts';
import type { Attachment } from './library.ts';

export interface AttachedModule {
  module: string;
  because: string;
}

interface NamedModules {
  /** The words of the name that decided it. */
  phrase: string;
  modules: AttachedModule[];
}

/** The senses of a word such as "burger" that are tried, beside its usual one. */
const SENSES_TRIED = 2;

export class Attachments {
  private readonly all: (Attachment & { module: string; rule: Rule })[];

  constructor(private readonly wordnet: WordNet) {
    this.all = Object.entries(LIBRARY.attachments).map(([module, spec]) => ({ ...spec, module, rule: new Rule(spec) }));
  }

  actionsOf(module: string): string[] {
    return LIBRARY.services[module].actions ?? [];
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

  /** Whether the name says that the thing is not there for people to use: a dog bed, a broken bench. */
  isIdle(ancestry: Ancestry, words: readonly string[]): boolean {
    const plain = words.join(' ');
    return LIBRARY.idle.some((rule) => rule.names && isFor(rule, ancestry) && new RegExp(rule.names).test(plain));
  }

  /** For a name that WordNet lacks as a whole. `unread` are the words that its sense does not account for. */
  byName(words: readonly string[], unread: readonly string[]): NamedModules | undefined {
    const singular = words.map((word) => pluralize.singular(word));
    const found = this.all.flatMap(({ module, names }) => {
      const match = names && [singular, words].map((form) => new RegExp(names).exec(form.join(' '))).find(Boolean);
      return match ? [{ module, phrase: match[0].trim() }] : [];
    });
    if (found.length > 0) {
      const [{ phrase }] = found;
      const same = found.filter((each) => each.phrase === phrase);
      return { phrase, modules: same.map(({ module }) => ({ module, because: `its name says "${phrase}"` })) };
    }
    const head = singular.findLastIndex((word) => LIBRARY.outlets.includes(word));
    const isOtherThing = (word: string): boolean => this.isThing(word) && !this.sellerOf(word);
    if (head < 0 || singular.slice(head + 1).some(isOtherThing)) return undefined;
    // The goods are the nearest word before the outlet, or follow it, as in "Stall_Fruit".
    const places = [...singular.keys()];
    for (const last of [...places.slice(0, head).reverse(), ...places.slice(head + 1)]) {
      if (!unread.includes(words[last]) && !unread.includes(words[head])) continue;
      for (const goods of [singular.slice(Math.max(last - 1, 0), last + 1).join(' '), singular[last]]) {
        const module = this.sellerOf(goods);
        const because = `it is an outlet named for ${goods}`;
        if (module) return { phrase: `${goods} ${singular[head]}`, modules: [{ module, because }] };
      }
    }
    return undefined;
  }

  private likelySenses(word: string): Synset[] {
    const usual = this.wordnet.synset(usualSense(word) ?? '');
    // A lone letter is no vitamin.
    return word.length > 2 ? [...(usual ? [usual] : []), ...this.wordnet.synsets(word).slice(0, SENSES_TRIED)] : [];
  }

  private isThing(word: string): boolean {
    return this.likelySenses(word).some(({ file }) => file === 'noun.artifact');
  }

  private sellerOf(goods: string): string | undefined {
    const sellers = this.likelySenses(goods)
      .map(this.wordnet.ancestry)
      .flatMap((ancestry) =>
        ancestry.flatMap(({ name }) =>
          this.all.filter(({ sells, rule }) => sells?.includes(name) && !rule.excludes(ancestry)),
        ),
      );
    return sellers[0]?.module;
  }
}

// What a thing offers where its sense alone does not tell: a counter in a café, in a shop or in a kitchen.
import { isWithin, type Ancestry } from '../words/wordnet.ts';
import { LIBRARY } from './library.generated.ts';
import type { Case } from './library.ts';
import type { Setting } from './surroundings.ts';

export interface MetCase {
  /** None if the thing offers nothing there. */
  kind?: string;
  modules: string[];
  because: string;
}

type Rule = Case & { says?: RegExp; modules: string[] };

/** Metres. */
const BESIDE = 1;

const attached = Object.entries(LIBRARY.attachments).flatMap(([module, { cases = [] }]) =>
  cases.map((each) => ({ module, each, text: JSON.stringify(each) })),
);

/** The same case may stand under several modules. */
const RULES: Rule[] = [...attached.map(({ each }) => each), ...LIBRARY.idle.filter(({ names }) => !names)].map(
  (each) => ({
    ...each,
    says: each.in === undefined ? undefined : new RegExp(`\\b(?:${each.in})s?\\b`),
    modules: attached.flatMap(({ module, text }) => (text === JSON.stringify(each) ? module : [])),
  }),
);

const met = ({ kind, modules }: Rule, because: string): MetCase => ({ kind, modules, because });

export const isFor = ({ is, within }: Case, ancestry: Ancestry): boolean =>
  isWithin(ancestry.slice(0, 1), is) || isWithin(ancestry, within);

/** The library's cases for one sense. */
export class Cases {
  private readonly rules: Rule[];

  constructor(ancestry: Ancestry) {
    this.rules = RULES.filter((rule) => isFor(rule, ancestry));
  }

  get isEmpty(): boolean {
    return this.rules.length === 0;
  }

  /** By the other words of its name. */
  named(words: readonly string[]): MetCase | undefined {
    return this.said(words.join(' '), 'its name says');
  }

  /** By its room, or else its size, or else the nearest neighbour that tells. */
  placed({ room, size, nearest }: Setting): MetCase | undefined {
    const byRoom = this.said(room, 'its room is called');
    if (byRoom) return byRoom;
    for (const rule of size ? this.rules : []) {
      if (size!.width >= (rule.wider ?? Infinity)) return met(rule, `it is at least ${rule.wider} m wide`);
      if (size!.area < (rule.smaller ?? 0)) return met(rule, `it covers under ${rule.smaller} m²`);
    }
    const found = this.rules.flatMap((rule) => {
      const other = rule.near && nearest(rule.near, rule.reach ?? BESIDE);
      return other && !(rule.apart && nearest(rule.apart, BESIDE)) ? [{ rule, ...other }] : [];
    });
    const [first] = found.sort((a, b) => a.gap - b.gap);
    return first && met(first.rule, `it is near ${first.name}`);
  }

  /** The words that end last decide, and then the longest: a coffee shop is no shop, and a shop's kitchen is a kitchen. */
  private said(text: string, source: string): MetCase | undefined {
    const found = this.rules.flatMap((rule) => {
      const match = rule.says?.exec(text);
      return match ? [{ rule, words: match[0], end: match.index + match[0].length }] : [];
    });
    const [first] = found.sort((a, b) => b.end - a.end || b.words.length - a.words.length);
    return first && met(first.rule, `${source} "${first.words}"`);
  }
}

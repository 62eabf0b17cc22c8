// Whether a rule holds for a sense, and why.
import { isWithin, type Ancestry, type Synset } from '../words/wordnet.ts';
import type { ClassRule } from './library.ts';

export class Rule {
  private readonly verdicts: Map<string, boolean>;
  private readonly glosses: { within: string[]; says: RegExp }[];
  private readonly unless: RegExp | undefined;

  constructor({ classes = [], except = [], glosses = [], unless }: ClassRule) {
    this.verdicts = new Map([...classes, ...except].map((name) => [name, classes.includes(name)]));
    this.glosses = glosses.map(({ within, says }) => ({ within, says: new RegExp(says, 'i') }));
    this.unless = unless === undefined ? undefined : new RegExp(unless, 'i');
  }

  private lists(synset: Synset): boolean {
    return this.verdicts.get(synset.name) === true;
  }

  /** Whether the nearest class that the rule names is an exception. */
  excludes(ancestry: Ancestry): boolean {
    const nearest = ancestry.find(({ name }) => this.verdicts.has(name));
    return nearest !== undefined && !this.lists(nearest);
  }

  /** The nearest class or gloss that speaks for it or against it decides. A gloss counts only at or below `within`. */
  reasonFor(ancestry: Ancestry): string | undefined {
    for (const [step, synset] of ancestry.entries()) {
      const verdict = this.verdicts.get(synset.name);
      if (verdict !== undefined) return verdict ? `it is ${step > 0 ? 'a kind of ' : ''}${synset.name}` : undefined;
      if (this.unless?.test(synset.gloss)) return undefined;
      for (const { within, says } of this.glosses) {
        const words = says.exec(synset.gloss)?.[0].trim();
        if (words && isWithin(ancestry.slice(step), within)) return `the gloss of ${synset.name} says "${words}"`;
      }
    }
    return undefined;
  }
}

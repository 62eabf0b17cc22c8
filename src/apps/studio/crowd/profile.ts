// A crowd's profile as one tree, whichever file or built-in profile each branch comes from.
import { BUILT_IN_PROFILES, LIMITS, nameKey, readQuantity } from '../../../format.ts';
import { isRecord, spelling, valueAt } from '../text/data.ts';
import { edit, type Part } from '../text/part.ts';

export const builtIn = ({ text }: Part): unknown => valueAt(BUILT_IN_PROFILES, nameKey(text));

/** The profiles that one extends, the most general first. */
function ancestorsOf(profile: Part, depth = 0): unknown[] {
  const base = profile.at('extends');
  if (!base.exists || depth > LIMITS.nesting) return [];
  return builtIn(base) ? [builtIn(base)] : [...ancestorsOf(base.follow(), depth + 1), base.follow().value];
}

/** A profile, a demographic or the default one: what has traits, drift and ambitions. */
export class Character {
  constructor(
    readonly part: Part,
    private readonly ancestors: unknown[] = [],
  ) {}

  /** The first change to a built-in profile makes one that extends it. */
  static ofCrowd(crowd: Part): Character {
    const written = crowd.at('profile');
    const part = builtIn(written) ? written.assuming({ extends: written.value }) : written.follow();
    return new Character(part, ancestorsOf(part));
  }

  /** Inherited ones too. The first change to one of those copies it here. */
  entries(key: string): Part[] {
    const inherited = Object.assign(
      {},
      ...this.ancestors.map((data) => valueAt(data, spelling(data, key))).filter(isRecord),
    );
    const own = this.part.at(key);
    const names = new Set([
      ...Object.keys(inherited).map((name) => spelling(own.value, name)),
      ...own.entries.map(({ name }) => name),
    ]);
    return [...names]
      .map((name) => (own.at(name).exists ? own.at(name) : own.at(name).assuming(inherited[name])))
      .filter(({ value }) => key === 'traits' || value !== false);
  }

  entry(key: string, name: string): Part {
    const wanted = this.part.at(key, name);
    return this.entries(key).find((part) => part.key === wanted.key) ?? wanted;
  }

  inherits(key: string, name: string): boolean {
    return this.ancestors.some((data) => valueAt(valueAt(data, spelling(data, key)), name) !== undefined);
  }
}

export const shareIn = ({ text }: Part): number => readQuantity(text)?.value ?? 0;

const written = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

/** The others make room in proportion. They take up what it leaves too, if all must add up to the whole. */
export function setShare(chosen: Part, others: Part[], share: number, fillsWhole: boolean): void {
  const taken = others.reduce((sum, other) => sum + shareIn(other), 0);
  edit(() => {
    chosen.set(written(fillsWhole && others.length === 0 ? 1 : share));
    if (!fillsWhole && share + taken <= 1) return;
    for (const other of others)
      other.set(written((1 - share) * (taken > 0 ? shareIn(other) / taken : 1 / others.length)));
  }, chosen.key);
}

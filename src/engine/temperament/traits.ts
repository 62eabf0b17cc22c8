// The attributes that this room gives a meaning to. One becomes a column only when something mentions it.
import type { Population } from '../agents/population.ts';
import { SCALES } from '../agents/scores.ts';
import { isLabel, type Attribute, type Preset, type Value } from '../core/expression/vocabulary.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { sentence } from '../core/input/causes.ts';
import type { Distribution } from '../core/random/distribution.ts';
import { PEN_PRESETS, power } from './parameters.ts';

/** Each type's private, public and anxiety levels. */
export const TYPES: Readonly<Record<string, number[]>> = {
  default: [0, 0, 0],
  private: [1, 0, 0],
  public: [0, 1, 0],
  anxious: [0, 0, 1],
};

/** Seconds before moving in drills (Lovreglio and others 2019). */
export const DRILLS: Readonly<Record<string, Distribution>> = {
  office: { family: 'weibull', a: 139.3, b: 1.195 },
  library: { family: 'weibull', a: 84.4, b: 1.798 },
  'lecture hall': { family: 'weibull', a: 28.9, b: 1.127 },
};

export const isClass = (label: string): boolean => /^[hml]{3}$/.test(label);

function among(what: string, known: object, value: Value): string | undefined {
  const labels = [...Object.keys(known), 'none'];
  return labels.includes(nameKey(String(value))) ? undefined : sentence(unknownName(what, String(value), labels));
}

const level = { least: -3, most: 3, usual: 0 };
const factor = { least: -1, most: 1, usual: 0 };

export const TRAITS = {
  temperament: {
    usual: 'none',
    fault: (value) =>
      isClass(nameKey(String(value))) ? undefined : among('temperament', { ...TYPES, HML: 0, ...PEN_PRESETS }, value),
  },
  privateSelfConsciousness: level,
  publicSelfConsciousness: level,
  socialAnxiety: level,
  openness: factor,
  conscientiousness: factor,
  extraversion: factor,
  agreeableness: factor,
  neuroticism: factor,
  escapeProbability: { least: 0, most: 1, usual: 0.4 },
  affectingNeighbours: { least: 0, most: 10, usual: 3 },
  escapeDelay: {
    least: 0,
    usual: 'none',
    fault: (value) => (typeof value === 'number' ? undefined : among('delay', DRILLS, value)),
  },
  escaping: { usual: false },
  usesStairs: { usual: true },
  inRefuge: { usual: false },
  assistant: { usual: false },
  /** The id of whom an assistant helps. Of that person: when they are ready to go, and whether they are under way. */
  helping: { usual: 0 },
  helpedFrom: { usual: 0 },
  assisted: { usual: false },
  dose: { usual: 0 },
  incapacitated: { usual: false },
  /** The extinction of the thickest smoke that they have noticed. */
  smokeSeen: { usual: 0 },
  stressSensitivity: { least: 0, most: 10, usual: 0 },
  stress: { usual: 0 },
  crowdTolerance: { least: 0, most: 50, usual: 4 },
} satisfies Record<string, Preset>;

export type TraitName = keyof typeof TRAITS;

/** Reads people's traits, with the usual value for one that nothing mentions. */
export class Traits {
  private columns: Partial<Record<TraitName, Attribute>> = {};
  private width = 0;
  private readonly keys = new Map<number, string>();

  constructor(private readonly population: Population) {}

  column(name: TraitName): Attribute | undefined {
    const { vocabulary } = this.population;
    if (this.width !== vocabulary.attributes.agent.length) {
      this.width = vocabulary.attributes.agent.length;
      this.columns = Object.fromEntries(Object.keys(TRAITS).map((key) => [key, vocabulary.find('agent', key)]));
    }
    return this.columns[name];
  }

  /** NaN where the usual value is a label. */
  number(slot: number, name: TraitName): number {
    const attribute = this.column(name);
    return attribute ? this.population.valueOf(slot, attribute) : Number(TRAITS[name].usual);
  }

  set(slot: number, name: TraitName, value: number): void {
    const { population } = this;
    const attribute = this.column(name) ?? population.vocabulary.attribute('agent', name);
    population.widen();
    population.setValue(slot, attribute, value);
  }

  /** As a name key. It is empty where the value is a number. */
  label(slot: number, name: 'temperament' | 'escapeDelay'): string {
    const attribute = this.column(name);
    if (!attribute) return 'none';
    const value = this.population.valueOf(slot, attribute);
    if (!isLabel(value)) return '';
    if (!this.keys.has(value))
      this.keys.set(value, nameKey(String(this.population.vocabulary.decode(attribute, value))));
    return this.keys.get(value)!;
  }

  /** On each of `SCALES`: what the type or the class gives, and the person's own score on top. */
  levels(slot: number): number[] {
    const label = this.label(slot, 'temperament');
    const given = isClass(label) ? [...label].map((letter) => 1 - 'hml'.indexOf(letter)) : TYPES[label];
    return SCALES.map((scale, i) => (given?.[i] ?? 0) + this.number(slot, scale));
  }

  /** How far someone goes by others, as a factor on `affectingNeighbours` and `conformity`. */
  deference(slot: number, [inward, outward, anxiety]: readonly number[]): number {
    const leadership = (this.number(slot, 'extraversion') - this.number(slot, 'neuroticism')) / 2;
    return power(2 / 3, inward) * power(4 / 3, outward + anxiety) * (1 - leadership);
  }
}

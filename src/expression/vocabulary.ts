// Attribute names and labels, numbered so that every value is one 64-bit float.
import { nameKey } from '../input/names.ts';

/** What an attribute holds: a number, true or false, or a label such as `child`. */
export type Value = number | boolean | string;

export type Holder = 'agent' | 'entity';

export interface Attribute {
  holder: Holder;
  /** As first written. */
  name: string;
  /** Its place among its holder's values. */
  index: number;
  /** The types of value that are ever given to it. None, if it is only read. */
  types: ('number' | 'boolean' | 'string')[];
  /** Changes are held within these bounds. */
  least: number;
  most: number;
}

export interface SavedVocabulary {
  attributes: Attribute[];
  labels: string[];
}

/** Labels are numbered from here, far above any quantity and still exact. */
const FIRST_LABEL = 1e15;

export const isLabel = (value: number): boolean => value >= FIRST_LABEL;

export class Vocabulary {
  readonly attributes: Record<Holder, Attribute[]> = { agent: [], entity: [] };
  readonly labels: string[] = [];
  private readonly byName: Record<Holder, Map<string, Attribute>> = { agent: new Map(), entity: new Map() };
  private readonly labelValues = new Map<string, number>();

  constructor(saved?: SavedVocabulary) {
    for (const attribute of saved?.attributes ?? [])
      Object.assign(this.attribute(attribute.holder, attribute.name), attribute);
    for (const label of saved?.labels ?? []) this.encode(label);
  }

  find(holder: Holder, name: string): Attribute | undefined {
    return this.byName[holder].get(nameKey(name));
  }

  /** Finds an attribute, or adds it. */
  attribute(holder: Holder, name: string): Attribute {
    const known = this.find(holder, name);
    if (known) return known;
    const index = this.attributes[holder].length;
    const attribute: Attribute = {
      holder,
      name: name.trim(),
      index,
      types: [],
      least: -FIRST_LABEL / 2,
      most: FIRST_LABEL / 2,
    };
    this.attributes[holder].push(attribute);
    this.byName[holder].set(nameKey(name), attribute);
    return attribute;
  }

  /** Notes that an attribute may be given this value. */
  declare(holder: Holder, name: string, example: Value): Attribute {
    const attribute = this.attribute(holder, name);
    const type = typeof example as Attribute['types'][number];
    if (!attribute.types.includes(type)) attribute.types.push(type);
    this.encode(example);
    return attribute;
  }

  hasLabel(name: string): boolean {
    return this.labelValues.has(nameKey(name));
  }

  encode(value: Value): number {
    if (typeof value !== 'string') return Number(value);
    const code = this.labelValues.get(nameKey(value)) ?? FIRST_LABEL + this.labels.push(value.trim()) - 1;
    this.labelValues.set(nameKey(value), code);
    return code;
  }

  decode({ types }: Attribute, value: number): Value {
    if (isLabel(value)) return this.labels[value - FIRST_LABEL];
    return types.length > 0 && !types.includes('number') && (value === 0 || value === 1) ? value === 1 : value;
  }

  save(): SavedVocabulary {
    return { attributes: [...this.attributes.agent, ...this.attributes.entity], labels: this.labels };
  }
}

/** A value as the attribute may hold it. */
export function bounded({ least, most }: Attribute, value: number): number {
  if (value >= least && value <= most) return value;
  if (isLabel(value) && value < 2 * FIRST_LABEL && Number.isInteger(value)) return value;
  return value < least ? least : value > most ? most : 0;
}

// Attribute names and labels, numbered so that every value is one 64-bit float.
import { refuse, type Path } from '../input/input-error.ts';
import { entryNamed, nameKey } from '../input/names.ts';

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
  /** What those who are not given it start with, if not 0. */
  usual?: number;
}

/** What is known of an agent's attribute before anything mentions it. */
export interface Preset extends Partial<Pick<Attribute, 'least' | 'most'>> {
  usual: Value;
  /** Why a value will not do. */
  fault?(value: Value): string | undefined;
}

/** Attributes and labels, in the order of their numbers. */
export interface SavedVocabulary {
  agent: Pick<Attribute, 'name' | 'types'>[];
  entity: Pick<Attribute, 'name' | 'types'>[];
  labels: string[];
}

/** Labels are numbered from here, far above any quantity and still exact. */
const FIRST_LABEL = 1e15;

export const isLabel = (value: number): boolean => value >= FIRST_LABEL;

const UNBOUNDED = FIRST_LABEL / 2;

/** An attribute with an upper bound is a quantity, and holds no labels. */
export const isBounded = ({ most }: Attribute): boolean => most < UNBOUNDED;

export class Vocabulary {
  readonly attributes: Record<Holder, Attribute[]> = { agent: [], entity: [] };
  readonly labels: string[] = [];
  private readonly byName: Record<Holder, Map<string, Attribute>> = { agent: new Map(), entity: new Map() };
  private readonly labelValues = new Map<string, number>();

  constructor(
    private readonly presets: Record<string, Preset>,
    saved?: SavedVocabulary,
  ) {
    for (const label of saved?.labels ?? []) this.encode(label);
    for (const holder of ['agent', 'entity'] as const)
      for (const { name, types } of saved?.[holder] ?? []) this.attribute(holder, name).types = types;
  }

  find(holder: Holder, name: string): Attribute | undefined {
    // A name that is its own key is found without working the key out.
    return this.byName[holder].get(name) ?? this.byName[holder].get(nameKey(name));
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
      least: -UNBOUNDED,
      most: UNBOUNDED,
    };
    this.attributes[holder].push(attribute);
    this.byName[holder].set(nameKey(name), attribute);
    const preset = holder === 'agent' && entryNamed(this.presets, name)?.[1];
    if (!preset) return attribute;
    const { least = attribute.least, most = attribute.most, usual } = preset;
    return Object.assign(this.declare(holder, name, usual), { least, most, usual: this.encode(usual) });
  }

  /** Refuses a value that an agent's attribute cannot hold, even when brought within its bounds. */
  check(name: string, value: Value, path: Path): void {
    const fault = entryNamed(this.presets, name)?.[1].fault?.(value);
    if (fault) refuse(path, fault);
    const attribute = this.attribute('agent', name);
    if (typeof value === 'string' && isBounded(attribute)) refuse(path, outOfBounds(attribute, value));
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
    const saved = (holder: Holder): SavedVocabulary[Holder] =>
      this.attributes[holder].map(({ name, types }) => ({ name, types }));
    return { agent: saved('agent'), entity: saved('entity'), labels: this.labels };
  }
}

export const outOfBounds = ({ name, least, most }: Attribute, value: Value): string =>
  `${name} must be a number from ${least} to ${most}, not ${value}`;

/** A value as the attribute may hold it. */
export function bounded({ least, most }: Attribute, value: number): number {
  if (value >= least && value <= most) return value;
  if (most === UNBOUNDED && isLabel(value) && value < 2 * FIRST_LABEL && Number.isInteger(value)) return value;
  return value < least ? least : value > most ? most : 0;
}

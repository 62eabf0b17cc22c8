// Attributes by name, for programs.
import type { Agent, Population } from '../agents/population.ts';
import { attributes as schema } from '../core/expression/schema.ts';
import type { Attribute, Value, Vocabulary } from '../core/expression/vocabulary.ts';
import { isMembership } from '../core/expression/words.ts';
import type { Path } from '../core/input/input-error.ts';
import { parse } from '../core/input/parse.ts';
import type { Entity } from '../world/entity.ts';

export function attributeOf(population: Population, { slot }: Agent, name: string): Value {
  const attribute = population.vocabulary.find('agent', name);
  return attribute ? population.vocabulary.decode(attribute, population.valueOf(slot, attribute)) : 0;
}

export function attributesOfAgent(population: Population, { slot }: Agent): Record<string, Value> {
  const { vocabulary } = population;
  const given = vocabulary.attributes.agent.filter(({ types, name }) => types.length > 0 && !isMembership(name));
  return Object.fromEntries(
    given.map((attribute) => [attribute.name, vocabulary.decode(attribute, population.valueOf(slot, attribute))]),
  );
}

export function attributesOfEntity(vocabulary: Vocabulary, { values, nature }: Entity): Record<string, Value> {
  const isHeld = ({ index, name }: Attribute): boolean =>
    Boolean(values[index]) || nature.attributes.has(name.toLowerCase());
  const held = vocabulary.attributes.entity.filter(isHeld);
  return Object.fromEntries(
    held.map((attribute) => [attribute.name, vocabulary.decode(attribute, values[attribute.index] ?? 0)]),
  );
}

/** Refuses any that a person cannot have. */
export function checkAttributes(vocabulary: Vocabulary, attributes: unknown, path: Path = []): [string, Value][] {
  const given = Object.entries(parse(schema, attributes, path));
  for (const [name, value] of given) vocabulary.check(name, value, [...path, name]);
  return given;
}

export function setAttributes(population: Population, { slot }: Agent, attributes: Record<string, Value>): void {
  const { vocabulary } = population;
  for (const [name, value] of checkAttributes(vocabulary, attributes)) {
    const attribute = vocabulary.declare('agent', name, value);
    population.widen();
    population.setValue(slot, attribute, vocabulary.encode(value));
  }
}

export function setEntityAttributes(
  vocabulary: Vocabulary,
  { values }: Entity,
  attributes: Record<string, Value>,
): void {
  for (const [name, value] of Object.entries(parse(schema, attributes)))
    values[vocabulary.declare('entity', name, value).index] = vocabulary.encode(value);
}

// The values that people come in with: refusing those that will not do, and drawing them.
import { isBounded, outOfBounds, type Attribute, type Value, type Vocabulary } from '../core/expression/vocabulary.ts';
import { GIVEN_NAMES } from '../core/expression/words.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import { draw, drawShare } from '../core/random/distribution.ts';
import type { Random } from '../core/random/random.ts';
import type { Trait } from './schema.ts';

/** Those that are written out. A distribution has none. */
export const valuesOf = (trait: Trait): Value[] =>
  typeof trait !== 'object' ? [trait] : 'values' in trait ? trait.values : [];

export function declareTrait(vocabulary: Vocabulary, name: string, trait: Trait, path: Path): Attribute {
  if (GIVEN_NAMES.includes(nameKey(name)))
    refuse(path, `"${name}" is given by the simulation; call the trait something else`);
  const attribute = vocabulary.attribute('agent', name);
  const values = valuesOf(trait);
  for (const value of values) {
    if (isBounded(attribute) && (Number(value) < attribute.least || Number(value) > attribute.most))
      refuse(path, outOfBounds(attribute, value));
  }
  for (const value of values.length > 0 ? values : [0]) {
    vocabulary.check(name, value, path);
    vocabulary.declare('agent', name, value);
  }
  return attribute;
}

export function drawTrait(trait: Trait, random: Random, least?: number, most?: number): Value {
  if (typeof trait !== 'object') return trait;
  if (!('values' in trait)) return draw(trait, random, least, most);
  const total = trait.shares.reduce((sum, share) => sum + share);
  return trait.values.at(drawShare(trait.shares, total, random))!;
}

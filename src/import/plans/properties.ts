// What the custom properties of a Tiled object, or the extras of a glTF node, say of a thing.
import { isRecord } from '../../engine/core/input/fields.ts';
import { cos, sin } from '../../engine/core/numeric/portable-math.ts';
import type { Thing } from './drawing.ts';

export type Properties = Record<string, unknown>;

const TURNS = ['east right', 'north up', 'west left', 'south down'];
const SOLID = /^(ge_?|is_?)?(solid|collid(es?|able|er)|collision|block(s|ed|ing)?|obstacle|impassable|wall)$/i;
const OPEN = /^(is_?)?(walkable|passable)$/i;
const [KIND, FACING, NAME] = [/^(kind|type|class|category)$/i, /^(facing|direction)$/i, /^(name|label)$/i];

const valueUnder = (properties: Properties, key: RegExp): unknown =>
  Object.entries(properties).find(([written]) => key.test(written))?.[1];

const textUnder = (properties: Properties, key: RegExp): string => {
  const value = valueUnder(properties, key);
  return typeof value === 'string' ? value.trim() : '';
};

export const propertiesIn = (value: unknown): Properties => (isRecord(value) ? value : {});
export const nameIn = (properties: Properties): string => textUnder(properties, NAME);
export const kindIn = (properties: Properties): string => textUnder(properties, KIND);

/** Undefined if they do not say. */
export function solidIn(properties: Properties): boolean | undefined {
  const [solid, open] = [SOLID, OPEN].map((key) => valueUnder(properties, key));
  const isTrue = (value: unknown): boolean => !/^(false|no|0)$/i.test(String(value).trim());
  return solid !== undefined ? isTrue(solid) : open !== undefined ? !isTrue(open) : undefined;
}

export function facingIn(properties: Properties): Thing['facing'] {
  const written = String(valueUnder(properties, FACING) ?? '').toLowerCase();
  const turns = TURNS.findIndex((words) => words.split(' ').includes(written));
  const radians = ((turns >= 0 ? 90 * turns : parseFloat(written)) * Math.PI) / 180;
  return Number.isFinite(radians) ? { x: cos(radians), y: sin(radians) } : undefined;
}

/** The other numbers and truths, such as a price. Text is left out, since a label would change what words mean. */
export function attributesIn(properties: Properties): Thing['attributes'] {
  const kept = Object.entries(properties).filter(
    ([key, value]) =>
      /^[a-z]\w*$/i.test(key) &&
      ![SOLID, OPEN, KIND, FACING, NAME].some((known) => known.test(key)) &&
      (typeof value === 'boolean' || Number.isFinite(value)),
  );
  return kept.length > 0 ? (Object.fromEntries(kept) as Thing['attributes']) : undefined;
}

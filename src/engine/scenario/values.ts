// Single values of a scenario, read as the engine reads them. Each function gives nothing for a value that is at fault.
import type { Point } from '../core/geometry/region.ts';
import { point, shape, type Shape } from '../core/geometry/shape.ts';
import { amount } from '../core/input/fields.ts';
import { distributionOf, draw, typical } from '../core/random/distribution.ts';
import { Random } from '../core/random/random.ts';
import { PEN_PRESETS } from '../temperament/parameters.ts';
import { TRAITS, TYPES, type TraitName } from '../temperament/traits.ts';
import { placement } from '../world/schema.ts';

export const readPoint = (value: unknown): Point | undefined => point.safeParse(value).data;

export const readShape = (value: unknown): Shape | undefined => shape.safeParse(value).data;

/** As a vector of length 1. */
export const readDirection = (value: unknown): Point | undefined => placement.facing.safeParse(value).data;

export interface ReadDistribution {
  /** About its mean. */
  typical: number;
  /** So many draws, which are the same at every call. */
  sample(count: number): number[];
}

export function readDistribution(value: unknown): ReadDistribution | undefined {
  const source = distributionOf(amount('number')).safeParse(value).data;
  if (!source) return undefined;
  function sample(count: number): number[] {
    const random = new Random(1, 0);
    return Array.from({ length: count }, () => draw(source!, random));
  }
  return { typical: typical(source), sample };
}

/** The labels that the trait `temperament` takes, other than classes such as `HML`. */
export const TEMPERAMENTS: readonly string[] = [...Object.keys(TYPES), ...Object.keys(PEN_PRESETS)];

/** Of a built-in trait of temperament that is a number between two bounds. */
export function traitRange(name: string): { least: number; most: number; usual: number } | undefined {
  const trait = Object.hasOwn(TRAITS, name) ? TRAITS[name as TraitName] : {};
  return 'most' in trait ? (trait as ReturnType<typeof traitRange>) : undefined;
}

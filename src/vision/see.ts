// Shape perception for programs.
import { expressions } from '../engine/core/expression/schema.ts';
import { fields, named, orElse } from '../engine/core/input/fields.ts';
import { refuse } from '../engine/core/input/input-error.ts';
import { parse } from '../engine/core/input/parse.ts';
import { look, type LookInput } from './look-schema.ts';
import { lookOf } from './look.ts';
import { recognise, thingOf, type Known, type Thing } from './recognition.ts';
import { linesOf, type Line, type Pixel } from './shapes/lines.ts';
import { compileRelations } from './shapes/own-relations.ts';
import { perceive } from './shapes/perceive.ts';
import { pixelsOf, type Picture } from './shapes/pixels.ts';
import type { Relation } from './shapes/relations.ts';
import type { Shape } from './shapes/shape.ts';

export interface SeeOptions {
  /** By the name of a kind, what it looks like. */
  looks?: Record<string, LookInput>;
  /** By the name of a relation, the conditions for it, such as `touch and from.color == to.color`. */
  relations?: Record<string, string | readonly string[]>;
}

/** What a picture shows. */
export interface Perception {
  shapes: Shape[];
  relations: Relation[];
  things: Thing[];
  /** Where three regions meet, and the straight lines that the boundaries of the shapes are made of. */
  junctions: Pixel[];
  lines: Line[];
}

export const MOST_PIXELS = 50_000_000;

export const ownRelations = named(expressions);

/** Prepares once for many pictures. */
export function observer(
  repertoire: readonly Known[],
  written: Record<string, string[]>,
): (picture: Picture) => Perception {
  const relate = compileRelations(written);
  return (picture) => {
    const { width, height, data } = picture;
    if (![width, height].every((side) => Number.isInteger(side) && side > 0) || data?.length !== 4 * width * height)
      refuse([], 'expected a picture with a width, a height and four bytes of data for each pixel');
    if (width * height > MOST_PIXELS) refuse([], `a picture may have at most ${MOST_PIXELS} pixels`);
    const percept = perceive(pixelsOf(picture));
    const { shapes, relations, boundaries } = percept;
    return {
      shapes,
      relations: [...relations, ...relate(shapes, relations)],
      things: recognise(percept, repertoire).flat().map(thingOf),
      ...linesOf(boundaries, width),
    };
  };
}

/** Finds the shapes in a picture, how they lie to each other, and the things that they make. */
export function see(picture: Picture, options: SeeOptions = {}): Perception {
  const given = parse(fields({ looks: orElse(named(look), {}), relations: orElse(ownRelations, {}) }), options);
  const repertoire = Object.entries(given.looks).map(([kind, spec]) => ({ kind, look: lookOf(spec) }));
  return observer(repertoire, given.relations)(picture);
}

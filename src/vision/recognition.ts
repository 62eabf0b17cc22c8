// Finds looks among the shapes of a picture, at any scale and with some of their parts hidden.
import { distance, type Point } from '../engine/core/geometry/region.ts';
import type { Look, Part } from './look.ts';
import { outlineOfPose } from './shapes/figures.ts';
import { pixelOf, rounded, type Pixel } from './shapes/lines.ts';
import type { Percept } from './shapes/perceive.ts';
import { FRAME, labelAt } from './shapes/regions.ts';
import { hourOf, pointOf } from './shapes/relations.ts';
import type { Shape } from './shapes/shape.ts';

export interface Known {
  kind: string;
  look: Look;
}

/** Something that has been recognised. */
export interface Thing {
  kind: string;
  /** Its middle and its longer side, hidden parts included, in pixels. */
  center: Pixel;
  size: number;
  /** The ids of the shapes that are its parts. */
  shapes: number[];
}

export interface Match<K extends Known = Known> extends Point {
  known: K;
  /** Pixels a metre. */
  scale: number;
  /** The shape of each part, if it shows. */
  shapes: (Shape | undefined)[];
  /** How many parts show, with half for one that is too hidden to tell its type. */
  support: number;
}

/** A part may be so many times larger or smaller than the look has it, and this share of its own size out of place. */
const PROPORTION = 1.5;
const ASTRAY = 0.6;
/** The shares of a part that must be covered for it to be missing, and to seem of another type. */
const COVERED = { missing: 0.5, misshapen: 0.15 };

const placeOf = ({ x, y, scale }: Match, point: Point): Point => ({ x: x + scale * point.x, y: y + scale * point.y });

/** The share of a part's place that shows neither the thing itself nor what it stands against. */
function coverOf(match: Match, part: Part, { regions, findings }: Percept): number {
  const own = match.shapes.flatMap((shape) => (shape ? findings[shape.id - 1] : []));
  const plain = new Set(own.flatMap(({ labels }) => labels));
  for (const { rings, reading } of own) {
    const screens = reading?.trace.map(({ hiddenBy }) => hiddenBy);
    for (const { beside } of screens ? rings.flat() : []) if (!screens!.includes(beside)) plain.add(beside);
  }
  const samples = outlineOfPose(part).flatMap(({ x, y }) =>
    [0.3, 0.8].map((out) => placeOf(match, { x: part.x + out * (x - part.x), y: part.y + out * (y - part.y) })),
  );
  const labels = samples.map((point) => labelAt(regions, point));
  return labels.filter((label) => label === FRAME || !plain.has(label)).length / labels.length;
}

/** With the scale and the place that one shape gives, as one of the parts. */
function matchFrom<K extends Known>(known: K, anchor: number, first: Shape, percept: Percept): Match<K> | undefined {
  const { parts } = known.look;
  const extentOf = ({ id }: Shape): number => percept.extents[id - 1];
  const scale = extentOf(first) / parts[anchor].extent;
  const shapes = parts.map((_, i) => (i === anchor ? first : undefined));
  const [x, y] = [first.center[0] - scale * parts[anchor].x, first.center[1] - scale * parts[anchor].y];
  const match = { x, y, known, scale, shapes, support: 0 };
  parts.forEach((part, i) => {
    const [place, extent] = [placeOf(match, part), scale * part.extent];
    const off = (shape: Shape): number => distance(pointOf(shape.center), place);
    shapes[i] ??= percept.shapes
      .filter((shape) => shape.color === part.color && off(shape) < ASTRAY * (extent + 0.3 * off(first)))
      .filter((shape) => !shapes.includes(shape) && extentOf(shape) < PROPORTION * extent)
      .sort((a, b) => Number(b.type === part.type) - Number(a.type === part.type) || off(a) - off(b))[0];
  });
  const isPlain = parts.map(
    ({ type, extent }, i) => shapes[i]?.type === type && extentOf(shapes[i]) > (scale * extent) / PROPORTION,
  );
  match.support = shapes.reduce((sum, shape, i) => sum + (isPlain[i] ? 1 : shape ? 0.5 : 0), 0);
  const isRight = (part: Part, i: number): boolean => {
    if (!isPlain[i]) return coverOf(match, part, percept) >= COVERED[shapes[i] ? 'misshapen' : 'missing'];
    const seen = isPlain[part.of] && part.hour > 0 ? hourOf(shapes[part.of]!, shapes[i]!) : 0;
    return seen === 0 || Math.abs(((seen - part.hour + 18) % 12) - 6) <= 1;
  };
  return match.support > parts.length / 2 && parts.every(isRight) ? match : undefined;
}

/**
 * A shape is part of the thing that explains most. Kinds that look the same are given together, but where only what is
 * hidden would tell them apart, none is.
 */
export function recognise<K extends Known>(percept: Percept, repertoire: readonly K[]): Match<K>[][] {
  let open = repertoire
    .flatMap((known) =>
      known.look.parts.flatMap(({ type, color }, anchor) =>
        percept.shapes.flatMap((shape) =>
          shape.type === type && shape.color === color ? (matchFrom(known, anchor, shape, percept) ?? []) : [],
        ),
      ),
    )
    .sort((a, b) => b.support - a.support || a.shapes.length - b.shapes.length);
  const matches: Match<K>[][] = [];
  while (open.length > 0) {
    const [best] = open;
    const overlaps = ({ shapes }: Match): boolean => shapes.some((shape) => shape && best.shapes.includes(shape));
    const rivals = open.filter((match) => overlaps(match) && match.support === best.support);
    const isAlike = ({ known }: Match): boolean => known.look.signature === best.known.look.signature;
    if (rivals.every(isAlike) || best.support === best.shapes.length)
      matches.push(
        rivals.filter((match, i) => isAlike(match) && rivals.findIndex(({ known }) => known === match.known) === i),
      );
    open = open.filter((match) => !overlaps(match));
  }
  return matches;
}

export const thingOf = (match: Match): Thing => ({
  kind: match.known.kind,
  center: pixelOf(match),
  size: rounded(match.scale * match.known.look.size),
  shapes: match.shapes.flatMap((shape) => shape?.id ?? []),
});

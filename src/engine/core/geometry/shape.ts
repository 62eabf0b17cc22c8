// Shapes as users write them, and the regions that they stand for.
import * as z from 'zod/mini';
import { amount, complain, either, fields, hasKey, isRecord, name, optional, readAs } from '../input/fields.ts';
import { InputError } from '../input/input-error.ts';
import { LIMITS } from '../input/limits.ts';
import { clamp, cos, sin } from '../numeric/portable-math.ts';
import { boxBetween, BoxIndex } from './box-index.ts';
import { enclosedBy, subtract, unite } from './clipping.ts';
import { boundsOf, edgesOf, side, translate, type Point, type Region, type Ring, type Segment } from './region.ts';
import { readWkt, type Geometry } from './wkt.ts';

/** Polygons in the world's own coordinates, each an outline followed by its holes, in any winding. */
export type Shape = readonly (readonly Ring[])[];

const coordinate = amount('length', -1e9, 1e9);
const size = amount('length', 0, LIMITS.extent);

export const point = readAs(
  z.readonly(
    z.tuple([coordinate, coordinate], {
      error: (issue) => (issue.code === 'invalid_type' ? undefined : 'expected [x, y]'),
    }),
  ),
  ([x, y]): Point => ({ x, y }),
);

/** A list of points. One may stand without the outer brackets. */
export const points = either(
  (written) => Array.isArray(written) && Array.isArray(written[0]),
  z.readonly(z.array(point)),
  readAs(point, (only): readonly Point[] => [only]),
);

/** Enough sides to stay within 2 cm of the true circle. */
export function circle({ x, y }: Point, radius: number): Ring {
  const sides = 4 * clamp(Math.ceil(4 * Math.sqrt(radius)), 2, 64);
  return Array.from({ length: sides }, (_, i) => ({
    x: x + radius * cos((2 * Math.PI * i) / sides),
    y: y + radius * sin((2 * Math.PI * i) / sides),
  }));
}

const figure = readAs(
  fields({
    rect: optional(z.readonly(z.tuple([coordinate, coordinate, size, size], 'expected [x, y, width, height]'))),
    circle: optional(z.readonly(z.tuple([coordinate, coordinate, size], 'expected [x, y, radius]'))),
  }),
  (given, context): Shape => {
    if (given.circle && !given.rect) return [[circle({ x: given.circle[0], y: given.circle[1] }, given.circle[2])]];
    if (!given.rect || given.circle) return complain(context, 'give either rect or circle');
    const [x, y, width, height] = given.rect;
    const [right, top] = [x + width, y + height];
    return [[[{ x, y }, { x: right, y }, { x: right, y: top }, { x, y: top }]]]; // prettier-ignore
  },
);

function polygonsIn({ type, coordinates, geometries = [] }: Geometry): number[][][][] {
  if (type === 'MultiPolygon') return coordinates as number[][][][];
  return type === 'Polygon' ? [coordinates as number[][][]] : geometries.flatMap(polygonsIn);
}

export const isWktPath = (value: unknown): boolean => typeof value === 'string' && /\.wkt\s*$/i.test(value);

const wkt = readAs(z.string(), (text, context): Shape => {
  if (isWktPath(text)) return complain(context, `"${text}" names a file: read the scenario with loadScenario`);
  try {
    const shape = polygonsIn(readWkt(text)).filter((rings) => rings.length > 0);
    if (shape.length === 0) return complain(context, 'the WKT holds no polygon');
    return shape.map((rings) => rings.map((ring) => ring.map(([x, y]) => ({ x, y }))));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ message, line, column }] = error.problems;
    return complain(context, `${message} (line ${line}, column ${column} of the WKT)`);
  }
});

const outline = readAs(
  z.readonly(z.array(point).check(z.minLength(2, 'an outline needs at least three points, and a wall two'))),
  (ring): Shape => [[ring]],
);

/** Points out of order can cross a million times, and the pieces would take many minutes to work out. */
const MOST_CROSSINGS = 1000;

function isTangled(ring: Ring): boolean {
  if (ring.length * ring.length < 2 * MOST_CROSSINGS) return false;
  const edges = new BoxIndex(edgesOf([ring]), ([a, b]) => boxBetween(a, b));
  const straddles = ([a, b]: Segment, [c, d]: Segment): boolean => side(a, b, c) * side(a, b, d) < 0;
  let found = 0;
  // Each crossing is found from both of its edges.
  return edges.items.some((edge) => {
    found += edges
      .touching(boxBetween(...edge))
      .filter((other) => straddles(edge, other) && straddles(other, edge)).length;
    return found > 2 * MOST_CROSSINGS;
  });
}

export const shape = readAs(z.union([outline, figure, wkt]), (polygons, context): Shape => {
  const rings = polygons.flat();
  const { minX, minY, maxX, maxY } = boundsOf(rings);
  if (rings.reduce((count, ring) => count + ring.length, 0) > LIMITS.vertices) {
    return complain(context, `a shape may have at most ${LIMITS.vertices} points`);
  }
  const fits = Math.max(maxX - minX, maxY - minY) <= LIMITS.extent;
  if (!fits) return complain(context, `a shape may be at most ${LIMITS.extent} m across; is it in metres?`);
  if (!rings.some(isTangled)) return polygons;
  return complain(context, `an outline may cross itself at most ${MOST_CROSSINGS} times; are its points in order?`);
}).check(z.meta({ id: 'shape', description: 'Points, {rect}, {circle}, WKT text or the path of a .wkt file' }));

const isName = (value: unknown): boolean =>
  typeof value === 'number' ||
  (typeof value === 'string' &&
    !isWktPath(value) &&
    !/^\s*(srid=|(multi)?polygon\b|geometrycollection\b)/i.test(value));

/** A shape, or the name of something that has one. */
export const nameOrShape = either(isName, name, shape);

/** Whether a value is a shape by itself, and not keys of which one gives the shape. */
export const isBareShape = (value: unknown): boolean => !isRecord(value) || hasKey('rect', 'circle')(value);

/** The region of a shape, measured from `origin`. */
export function regionOf(polygons: Shape, origin: Point): Region {
  const parts = polygons.map((rings) => {
    const [outer, ...holes] = translate(rings, -origin.x, -origin.y).map((ring) => enclosedBy([ring]));
    return subtract(outer, holes);
  });
  return parts.length === 1 ? parts[0] : unite(parts);
}

// Well-known text as GeoJSON geometry. Heights and measures are dropped.
// It is parsed here so that a fault has its place and nesting has a limit, and so that the engine's bundle stays small.
import { InputError } from '../input/input-error.ts';
import { LIMITS } from '../input/limits.ts';

export interface Geometry {
  type: string;
  coordinates?: unknown[];
  geometries?: Geometry[];
}

/** In the order of how deep their lists of positions nest. */
const TYPES = [['Point', 'LineString', 'MultiPoint'], ['Polygon', 'MultiLineString'], ['MultiPolygon']];

/** Throws an `InputError` with the line and column of a fault. */
export function readWkt(text: string, mostPoints: number = LIMITS.vertices): Geometry {
  let [at, points] = [0, 0];

  function take(token: RegExp): string | undefined {
    token.lastIndex = at;
    const [whole, word] = token.exec(text) ?? [];
    at += whole?.length ?? 0;
    return word;
  }

  function fail(message: string): never {
    const lines = text.slice(0, text.length - text.slice(at).trimStart().length).split('\n');
    throw new InputError([{ message, path: [], line: lines.length, column: lines.at(-1)!.length + 1 }]);
  }

  const lacks = (what: string): never => fail(`expected a WKT polygon, with ${what} here`);
  const number = (): string | undefined => take(/\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)(?=[\s,)]|$)/iy);

  function position(): number[] {
    if (++points > mostPoints) fail(`there are over ${mostPoints} points`);
    const isBracketed = take(/\s*(\()/y);
    const pair = [number() ?? lacks('x'), number() ?? lacks('y')].map(Number);
    if (number()) number();
    return !isBracketed || take(/\s*(\))/y) ? pair : lacks('")"');
  }

  function list<T>(item: () => T): T[] {
    const items: T[] = [];
    if (take(/\s*(empty)/iy)) return items;
    if (!take(/\s*(\()/y)) lacks('"("');
    do items.push(item());
    while (take(/\s*(,)/y));
    return take(/\s*(\))/y) ? items : lacks('"," or ")"');
  }

  const nested = (depth: number): unknown[] => list(depth === 0 ? position : () => nested(depth - 1));

  function geometry(depth: number): Geometry {
    const word = take(/\s*((?:multi)?(?:point|linestring|polygon)|geometrycollection)(?:\s*(?:zm|z|m))?/iy);
    const type = TYPES.flat().find((each) => each.toLowerCase() === (word ?? lacks('"POLYGON"')).toLowerCase());
    if (depth > LIMITS.nesting) fail(`this nests more than ${LIMITS.nesting} deep`);
    if (!type) return { type: 'GeometryCollection', geometries: list(() => geometry(depth + 1)) };
    const coordinates = nested(TYPES.findIndex((types) => types.includes(type)));
    return { type, coordinates: type === 'Point' ? coordinates.flat() : coordinates };
  }

  take(/\s*(srid=\d+;)/iy);
  const whole = geometry(0);
  return text.slice(at).trim() === '' ? whole : lacks('the end');
}

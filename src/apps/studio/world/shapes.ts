// Shapes as the text has them, and as the tools write them back.
import { isWktPath, readPoint, readShape } from '../../../format.ts';
import { boundsOf, centreOf, distance, type Point, type Ring, type Shape } from '../../../geometry.ts';
import { textOf } from '../files/workspace.ts';
import type { Part } from '../text/part.ts';

export type Reshape = (point: Point) => Point;

export const millimetres = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;

export const writtenPoint = ({ x, y }: Point): [number, number] => [millimetres(x), millimetres(y)];

export const pointOf = ({ value }: Part): Point | undefined => readPoint(value);

/** Nearly all of a plan's shapes are the same after an edit. */
const known = new Map<string, Shape | undefined>();
const MOST_KNOWN = 20_000;

export function shapeOf(part: Part): Shape | undefined {
  const written = isWktPath(part.value) ? textOf(part.namedFile) : part.value;
  const key = JSON.stringify(written);
  if (known.size > MOST_KNOWN) known.clear();
  if (!known.has(key)) known.set(key, readShape(written));
  return known.get(key);
}

export const rectangle = (a: Point, b: Point): Ring => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

export const isUpright = (ring: Ring): boolean =>
  ring.length === 4 &&
  ring.every((a, i) => [a.x - ring.at(i - 1)!.x, a.y - ring.at(i - 1)!.y].some((gap) => Math.abs(gap) < 5e-4));

/** In the plainest form that holds it. */
export function writtenShape(shape: Shape): unknown {
  const rings = shape.flat();
  if (rings.length === 1 && isUpright(rings[0])) {
    const { minX, minY, maxX, maxY } = boundsOf(rings);
    return { rect: [minX, minY, maxX - minX, maxY - minY].map(millimetres) };
  }
  if (rings.length === 1) return rings[0].map(writtenPoint);
  const closed = (ring: Ring): Ring => (distance(ring[0], ring.at(-1)!) > 0 ? [...ring, ring[0]] : ring);
  const listed = <T>(items: readonly T[], text: (item: T) => string): string => `(${items.map(text).join(', ')})`;
  return `MULTIPOLYGON ${listed(shape, (polygon) => listed(polygon, (ring) => listed(closed(ring), (at) => writtenPoint(at).join(' '))))}`;
}

export function circleOf(part: Part): { centre: Point; rim: Point } | undefined {
  const shape = part.at('circle').exists ? shapeOf(part) : undefined;
  if (!shape) return undefined;
  const box = boundsOf(shape.flat());
  const centre = centreOf(box);
  return { centre, rim: { x: box.maxX, y: centre.y } };
}

/** The value of a shape with its points moved. A circle stays one. */
export function reshaped(part: Part, move: Reshape): unknown {
  const circle = circleOf(part);
  if (!circle) return writtenShape(shapeOf(part)!.map((polygon) => polygon.map((ring) => ring.map(move))));
  const [centre, rim] = [move(circle.centre), move(circle.rim)];
  return { circle: [...writtenPoint(centre), Math.max(0.05, millimetres(distance(centre, rim)))] };
}

export function turnAbout(centre: Point, degrees: number): Reshape {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
  return ({ x, y }) => ({
    x: centre.x + (x - centre.x) * cos - (y - centre.y) * sin,
    y: centre.y + (x - centre.x) * sin + (y - centre.y) * cos,
  });
}

const COMPASS = ['east', 'north', 'west', 'south'];

export function writtenDirection({ x, y }: Point): string | number {
  const degrees = (Math.round((Math.atan2(y, x) * 180) / Math.PI) + 360) % 360;
  return COMPASS[degrees / 90] ?? degrees;
}

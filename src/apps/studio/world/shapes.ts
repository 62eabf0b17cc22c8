// Shapes as the text has them, and as the tools write them back.
import { isWktPath, readPoint, readShape } from '../../../format.ts';
import { readQuantity } from '../../../format.ts';
import { changed } from '../text/data.ts';
import { areaOf, boundsOf, centreOf, distance, type Point, type Ring, type Shape } from '../../../geometry.ts';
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

/** A number that has not changed stays as it is written, and one that moves by whole millimetres keeps its finer digits. */
function movedNumber(part: Part, metres: number): unknown {
  const old = readQuantity(part.text)?.value ?? NaN;
  const change = millimetres(metres - old);
  if (!(Math.abs(metres - old - change) < 1e-6)) return millimetres(metres);
  return change === 0 ? part.value : Number((old + change).toFixed(9));
}

const movedNumbers = (list: Part, metres: number[]): unknown[] => metres.map((one, i) => movedNumber(list.at(i), one));

export const movedPoint = (part: Part, { x, y }: Point): unknown => movedNumbers(part, [x, y]);

function withFigure(part: Part, form: 'rect' | 'circle', metres: number[]): unknown {
  const figure = part.at(form);
  return changed(part.value, [figure.name], () => movedNumbers(figure, metres));
}

function withRect(part: Part, ring: Ring): unknown {
  const { minX, minY, maxX, maxY } = boundsOf([ring]);
  return withFigure(part, 'rect', [minX, minY, maxX - minX, maxY - minY]);
}

/** The value of a shape with its points moved, in the form that it has if that can hold it. */
export function reshaped(part: Part, move: Reshape): unknown {
  const circle = circleOf(part);
  if (circle) {
    const [centre, rim] = [move(circle.centre), move(circle.rim)];
    return withFigure(part, 'circle', [centre.x, centre.y, Math.max(0.05, distance(centre, rim))]);
  }
  if (Array.isArray(part.value)) return part.rows.map((row) => movedPoint(row, move(pointOf(row)!)));
  const shape = shapeOf(part)!.map((polygon) => polygon.map((ring) => ring.map(move)));
  return part.at('rect').exists && isUpright(shape[0][0]) ? withRect(part, shape[0][0]) : writtenShape(shape);
}

/** The value of a shape that is to cover other ground. An outline keeps its first point, its direction and the points that stay. */
export function redrawn(part: Part, shape: Shape): unknown {
  const [ring, ...others] = shape.flat();
  if (others.length === 0 && part.at('rect').exists && isUpright(ring)) return withRect(part, ring);
  if (others.length > 0 || !Array.isArray(part.value)) return writtenShape(shape);
  const [rows, keyOf] = [part.rows, (point: Point): string => writtenPoint(point).join()];
  const old = rows.map((row) => pointOf(row)!);
  const points = areaOf([old]) * areaOf([ring]) < 0 ? ring.toReversed() : ring;
  const places = new Map(points.map((point, i) => [keyOf(point), i]));
  const first = places.get(old.map(keyOf).find((key) => places.has(key))!) ?? 0;
  const written = new Map(old.map((point, i) => [keyOf(point), rows[i].value]));
  return [...points.slice(first), ...points.slice(0, first)].map(
    (point) => written.get(keyOf(point)) ?? writtenPoint(point),
  );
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

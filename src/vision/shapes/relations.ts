// How shapes lie to each other: the paper's connections and directions.
import { contains, distance, type Point } from '../../engine/core/geometry/region.ts';
import { atan2 } from '../../engine/core/numeric/portable-math.ts';
import { contactsOf } from './boundaries.ts';
import type { Finding } from './inference.ts';
import type { Pixel } from './lines.ts';
import type { Shape } from './shape.ts';

/** How the shape `to` lies to the shape `from`. */
export interface Relation {
  from: number;
  to: number;
  /** `in`, `in touch`, `out touch`, `behind`, `touch` (it hides `from`), or the name of one of your own `relations`. */
  connection: string;
  /** `center`, or `direct1` to `direct12` as on a clock face. */
  direction: string;
}

/** The centre reaches this share of the larger shape's width. */
const CENTRE = 0.08;
/** A shorter shared line is a speck. */
const LEAST_CONTACT = 2;

export const pointOf = ([x, y]: Pixel): Point => ({ x, y });

/** From 1 to 12, or 0 for the centre. */
export function hourOf(from: Pick<Shape, 'center' | 'size'>, to: Pick<Shape, 'center' | 'size'>): number {
  const [a, b] = [pointOf(from.center), pointOf(to.center)];
  if (distance(a, b) <= CENTRE * Math.max(...from.size, ...to.size)) return 0;
  return (Math.round((6 * atan2(b.x - a.x, a.y - b.y)) / Math.PI) + 12) % 12 || 12;
}

export const directionOf = (from: Shape, to: Shape): string =>
  hourOf(from, to) ? `direct${hourOf(from, to)}` : 'center';

/** The findings and their shapes are in the same order. */
export function relationsOf(findings: readonly Finding[], shapes: readonly Shape[]): Relation[] {
  const contacts = findings.map(({ rings }) => contactsOf(rings.flat()));
  const outlines = shapes.map(({ outline }) => [outline.map(pointOf)]);
  const holds = (a: number, [x, y]: Pixel): boolean => contains(outlines[a], x, y);
  const isParted = (a: number, b: number): boolean => findings[a].labels === findings[b].labels;
  const borders = (a: number, b: number): boolean =>
    isParted(a, b)
      ? contacts[a].has(findings[a].labels[0]) &&
        findings[a].rings[0].some((point) => findings[b].rings[0].includes(point))
      : findings[b].labels.reduce((sum, label) => sum + (contacts[a].get(label) ?? 0), 0) >= LEAST_CONTACT;
  const hiddenBy = (a: number, b: number): number =>
    shapes[a].inferred && !isParted(a, b)
      ? findings[a].reading!.trace.filter((point) => findings[b].labels.includes(point.hiddenBy!)).length
      : 0;
  const connectionOf = (a: number, b: number): string | undefined => {
    const isIn = holds(a, shapes[b].center) && (!holds(b, shapes[a].center) || a < b);
    if (hiddenBy(a, b) > hiddenBy(b, a)) return borders(a, b) ? 'touch' : undefined;
    if (!borders(a, b) || !borders(b, a)) return isIn && a < b ? 'in' : undefined;
    return hiddenBy(b, a) > hiddenBy(a, b) ? 'behind' : isIn ? 'in touch' : 'out touch';
  };
  const isNear = (a: Shape, b: Shape): boolean =>
    distance(pointOf(a.center), pointOf(b.center)) < Math.max(...a.size) + Math.max(...b.size);
  return shapes.flatMap((from, a) =>
    shapes.flatMap((to, b) => {
      const connection = a !== b && isNear(from, to) && connectionOf(a, b);
      return connection ? { from: from.id, to: to.id, connection, direction: directionOf(from, to) } : [];
    }),
  );
}

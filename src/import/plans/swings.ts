// Doors, as architects draw them: the quarter circle that the leaf sweeps.
import { Outline } from '../../engine/core/geometry/outline.ts';
import {
  along,
  directionTo,
  distance,
  leftOf,
  side,
  type Point,
  type Region,
} from '../../engine/core/geometry/region.ts';
import { Atlas } from './atlas.ts';
import { best, dot, median, midpoint, type Line } from './shapes.ts';

export interface Swing {
  hinge: Point;
  ends: [Point, Point];
  radius: number;
}

/** Undefined unless the curve is close to a quarter of a circle. */
function swingOf(curve: Line): Swing | undefined {
  if (curve.length < 5) return undefined;
  const [a, b] = [curve[0], curve.at(-1)!];
  const chord = distance(a, b);
  const away = -Math.sign(side(a, b, curve[curve.length >> 1]));
  const hinge = along(midpoint(a, b), leftOf(directionTo(a, b)), (away * chord) / 2);
  const radius = chord / Math.SQRT2;
  const fits = chord > 0 && curve.every((point) => Math.abs(distance(point, hinge) - radius) < 0.04 * radius);
  return fits ? { hinge, ends: [a, b], radius } : undefined;
}

/** The quarter circles in a line, between its sharp corners. */
export function swingsIn(line: Line): Swing[] {
  const points = line.filter((point, i) => i === 0 || distance(point, line[i - 1]) > 0);
  const curves: Point[][] = [[]];
  points.forEach((point, i) => {
    curves.at(-1)!.push(point);
    const isCorner =
      i > 0 && points[i + 1] && dot(directionTo(points[i - 1], point), directionTo(point, points[i + 1])) < 0.85;
    if (isCorner) curves.push([point]);
  });
  return curves.flatMap((curve) => swingOf(curve) ?? []);
}

/** The usual width of a plan's doors. The small quarter circles of rounded corners are left out. */
export function doorWidth(swings: readonly Swing[], extent: number): number | undefined {
  const radii = swings.map(({ radius }) => radius).filter((radius) => radius > extent / 400 && radius < extent / 4);
  const alike = (radius: number): number[] => radii.filter((other) => other <= radius && other > 0.7 * radius);
  const commonest = best(radii.slice(0, 500), (radius) => alike(radius).length * radius * radius);
  return commonest && alike(commonest).length >= 2 ? median(alike(commonest)) : undefined;
}

/** For a swing in metres. */
export const isDoorSized = ({ radius }: Swing): boolean => radius > 0.5 && radius < 1.5;

/** The middle of each door when it is shut: its free end then meets a wall, as its hinge does. */
export function doorsOf(swings: readonly Swing[], walls: Region): Point[] {
  const [outline, solid] = [new Outline(walls), new Atlas(walls)];
  const offWall = (point: Point): number => outline.nearest(point, 1)?.metres ?? 1;
  return swings
    .filter((swing) => isDoorSized(swing) && offWall(swing.hinge) < 0.3)
    .map(({ hinge, ends }) => {
      const beyond = (end: Point): Point => along(end, directionTo(hinge, end), 0.1);
      // A door that is open may lie along a wall, but meets none.
      const isAlongside = (end: Point): boolean =>
        offWall(end) > 0.02 &&
        Math.abs(offWall(midpoint(hinge, end)) - offWall(beyond(end))) < 0.01 &&
        !solid.contains(end);
      return midpoint(
        hinge,
        best(ends, (end) => (isAlongside(end) ? -0.9 : -offWall(beyond(end))))!,
      );
    });
}

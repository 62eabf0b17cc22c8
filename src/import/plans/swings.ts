// Doors, as architects draw them: the arc that the leaf sweeps.
import { boxBetween, BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { Outline } from '../../engine/core/geometry/outline.ts';
import {
  along,
  directionTo,
  boundsOf,
  boxAround,
  distanceToSegment,
  distance,
  edgesOf,
  leftOf,
  side,
  type Point,
  type Region,
} from '../../engine/core/geometry/region.ts';
import { Atlas } from './atlas.ts';
import { best, dot, extentOf, median, midpoint, type Line } from './shapes.ts';

export interface Swing {
  hinge: Point;
  ends: [Point, Point];
  radius: number;
  /** The line that it is drawn in. */
  line: Line;
}

/** Undefined unless the curve is a part of a circle, of up to about a quarter. */
function swingOf(curve: Line, line: Line): Swing | undefined {
  if (curve.length < 3) return undefined;
  const [a, top, b] = [curve[0], curve[curve.length >> 1], curve.at(-1)!];
  const radius = (distance(a, top) * distance(top, b) * distance(a, b)) / (2 * Math.abs(side(a, b, top)));
  const half = distance(a, b) / 2;
  if (!(half > 0.08 * radius && half < 0.78 * radius)) return undefined;
  const away = -Math.sign(side(a, b, top)) * Math.sqrt(radius * radius - half * half);
  const hinge = along(midpoint(a, b), leftOf(directionTo(a, b)), away);
  const fits = curve.every((point) => Math.abs(distance(point, hinge) - radius) < 0.04 * radius);
  const isSmooth = curve.slice(1).every((point, i) => distance(point, curve[i]) < Math.min(0.45 * radius, 1.3 * half));
  return fits && isSmooth ? { hinge, ends: [a, b], radius, line } : undefined;
}

/** The arcs in a line, between its sharp corners. */
function arcsIn(line: Line): Swing[] {
  const points = line.filter((point, i) => i === 0 || distance(point, line[i - 1]) > 0);
  const curves: Point[][] = [[]];
  points.forEach((point, i) => {
    curves.at(-1)!.push(point);
    const isCorner =
      i > 0 && points[i + 1] && dot(directionTo(points[i - 1], point), directionTo(point, points[i + 1])) < 0.85;
    if (isCorner) curves.push([point]);
  });
  return curves.flatMap((curve) => swingOf(curve, line) ?? []);
}

const isQuarter = ({ ends, radius }: Swing): boolean => distance(...ends) > 1.3 * radius;

/** Quarter circles, and the shorter arcs of doors that stand ajar. Those are often freehand, so the leaf gives the hinge. */
export function swingsAmong(lines: readonly Line[]): Swing[] {
  const arcs = lines.flatMap(arcsIn);
  const sides = arcs.every(isQuarter) ? [] : lines.flatMap((line) => edgesOf([line]).slice(0, -1));
  const index = new BoxIndex(sides, (edge) => boxBetween(...edge));
  const ajar = ({ ends, line }: Swing): Swing[] => {
    const chord = distance(...ends);
    return [ends, ends.toReversed()].flatMap(([tip, shut]) =>
      index.touching(boxAround(tip, 0.35 * chord)).flatMap(([a, b]): Swing[] => {
        const [near, hinge] = distance(a, tip) < distance(b, tip) ? [a, b] : [b, a];
        const radius = distance(hinge, tip);
        const fits = distance(near, tip) < 0.35 * chord && Math.abs(distance(hinge, shut) - radius) < 0.5 * chord;
        return fits && chord > 0.15 * radius && chord < 1.3 * radius ? [{ hinge, ends, radius, line }] : [];
      }),
    );
  };
  return arcs.flatMap((swing) => (isQuarter(swing) ? swing : ajar(swing).slice(0, 1)));
}

/** The lines, in metres, but for the leaves that stand open in the swings. */
export function withoutLeaves(lines: readonly Line[], swings: readonly Swing[]): Line[] {
  const hinges = new BoxIndex(swings, ({ hinge }) => boxAround(hinge, 0.1));
  const isLeafOf = (line: Line, { hinge, ends }: Swing): boolean =>
    ends.some((end) => line.every((point) => distanceToSegment(hinge, end, point) < 0.07));
  return lines.filter((line) => {
    const box = boundsOf([line]);
    return extentOf(box) < 0.35 || !hinges.touching(box).some((swing) => isLeafOf(line, swing));
  });
}

/** The usual width of a plan's doors. The small quarter circles of rounded corners are left out. */
export function doorWidth(swings: readonly Swing[], extent: number): number | undefined {
  const radii = swings.map(({ radius }) => radius).filter((radius) => radius > extent / 400 && radius < extent / 3);
  const alike = (radius: number): number[] => radii.filter((other) => other <= radius && other > 0.7 * radius);
  const commonest = best(radii.slice(0, 500), (radius) => alike(radius).length * radius * radius);
  return commonest && alike(commonest).length >= 2 ? median(alike(commonest)) : undefined;
}

/** For a swing in metres. */
export const isDoorSized = ({ radius }: Swing): boolean => radius > 0.5 && radius < 1.9;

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

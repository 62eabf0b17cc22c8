// The gaps in a plan's walls, and what is drawn in each. Nothing here depends on the scale, which they help to find.
import { Outline } from '../../engine/core/geometry/outline.ts';
import {
  along,
  boundsOf,
  boxAround,
  directionTo,
  distance,
  leftOf,
  nearestOnSegment,
  side,
} from '../../engine/core/geometry/region.ts';
import type { Point, Region, Segment } from '../../engine/core/geometry/region.ts';
import { arc, best, dot, extentOf, median, midpoint, type Line } from './shapes.ts';

const MOST_CORNERS = 3000;

export interface Opening {
  gap: Segment;
  /** Of the gap, or of one leaf of a double door. */
  width: number;
  shows: 'swing' | 'pane' | 'nothing';
}

/** From each corner that juts out to the nearest wall that faces it. */
function gapsIn(walls: Region, narrowest: number, widest: number): Segment[] {
  const free = new Outline(walls.map((ring) => ring.toReversed()));
  const corners = walls.flatMap((ring) =>
    ring.flatMap((at, i) => {
      const [before, after] = [ring.at(i - 1)!, ring[(i + 1) % ring.length]];
      const [into, onwards] = [directionTo(before, at), directionTo(at, after)];
      const far = distance(before, at) > distance(at, after) ? before : after;
      const corner = { at, into, onwards, wall: directionTo(far, at), length: distance(far, at) };
      return side(before, at, after) > 0 && dot(into, onwards) < 0.8 ? corner : [];
    }),
  );
  const stride = Math.ceil(corners.length / MOST_CORNERS);
  return corners.flatMap(({ at, into, onwards, wall, length }, i): Segment[] => {
    if (i % stride > 0) return [];
    const facing = (reach: number): Point | undefined => {
      const points = free.edges.touching(boxAround(at, reach)).map((edge) => nearestOnSegment(...edge, at));
      return best(points, (point) => {
        const [ahead, metres] = [directionTo(at, point), distance(at, point)];
        const faces = metres > 1e-6 && metres < reach && dot(ahead, into) > -0.2 && dot(ahead, onwards) < 0.2;
        return faces ? -metres : -Infinity;
      });
    };
    const nearest = facing(widest / 27) ?? facing(widest / 9) ?? facing(widest / 3) ?? facing(widest);
    // The tip of a leaf that stands ajar may be nearer than the far side of its doorway.
    const isInLine = !nearest || Math.abs(dot(directionTo(at, nearest), wall)) > 0.95;
    const reach = nearest ? 2.5 * distance(at, nearest) : 0;
    const run = isInLine || length < 0.2 * reach ? reach : free.run(along(at, wall, 1e-3), wall, reach);
    if (run < reach && run > narrowest) return [[at, along(at, wall, run)]];
    return nearest && distance(at, nearest) > narrowest ? [[at, nearest]] : [];
  });
}

/** `drawn` is all that the plan shows, with its finest lines. */
export function openingsIn(walls: Region, drawn: readonly Line[]): Opening[] {
  const extent = extentOf(boundsOf(walls));
  const ink = new Outline(drawn.map((line) => [...line, ...line.slice(1, -1).reverse()]));
  const isInked = (points: Line, within: number, share: number): boolean =>
    points.filter((point) => ink.nearest(point, within)).length >= share * points.length;
  const sweeps = (hinge: Point, towards: Point, radius: number): boolean => {
    const shut = along({ x: 0, y: 0 }, directionTo(hinge, towards), radius);
    const turned = (share: number, turn: number): Line =>
      arc(hinge, along({ x: 0, y: 0 }, shut, share), along({ x: 0, y: 0 }, leftOf(shut), share * turn), 0.25, 1.1);
    // Hatching and tiles would fit any curve.
    return [1, -1].some(
      (turn) =>
        [0.92, 1].some((share) => isInked(turned(share, turn), 0.05 * radius, 0.9)) &&
        !isInked(turned(0.7, turn), 0.05 * radius, 0.6),
    );
  };
  return gapsIn(walls, extent / 250, extent / 4).map((gap) => {
    const [a, b] = gap;
    const width = distance(a, b);
    if (sweeps(a, b, width) || sweeps(b, a, width)) return { gap, width, shows: 'swing' };
    if (sweeps(a, b, width / 2) && sweeps(b, a, width / 2)) return { gap, width: width / 2, shows: 'swing' };
    const across = [0.25, 0.4, 0.6, 0.75].map((share) => along(a, directionTo(a, b), share * width));
    return { gap, width, shows: isInked(across, 0.08 * width, 1) ? 'pane' : 'nothing' };
  });
}

/**
 * The width that most doorways share, of those that are `likely`. Each is seen from up to four corners, and a swing is
 * worth several bare gaps.
 */
export function usualDoorway(openings: readonly Opening[], likely: (width: number) => number): number | undefined {
  const votes = { swing: 4, nothing: 1, pane: 0 };
  const doorways = openings.filter(({ shows }) => votes[shows] > 0);
  const alike = (width: number): Opening[] =>
    doorways.filter((other) => other.width >= width && other.width < 1.3 * width);
  const support = (width: number): number => alike(width).reduce((total, { shows }) => total + votes[shows], 0);
  const widths = doorways.slice(0, 500).map(({ width }) => width);
  const commonest = best(
    widths.filter((width) => support(width) >= 7 && likely(width) > 0.05),
    (width) => support(width) * likely(width),
  );
  return commonest && median(alike(commonest).map(({ width }) => width));
}

/** The middles of the doors whose swings are drawn, for walls in metres. */
export const doorsAmong = (openings: readonly Opening[]): Point[] =>
  openings.flatMap(({ gap, width, shows }) =>
    shows === 'swing' && width > 0.5 && width < 1.5 ? midpoint(...gap) : [],
  );

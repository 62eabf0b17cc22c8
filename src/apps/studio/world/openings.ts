// Where a door or an exit would go in the nearest wall.
import {
  along,
  clamp,
  directionTo,
  distance,
  distanceToBox,
  distanceToSegment,
  edgesOf,
  leftOf,
  nearestOnSegment,
  strip,
  type Point,
  type Region,
} from '../../../geometry.ts';
import { covers, type Thing } from '../../../render.ts';
import { onGrid } from './snapping.ts';

/** Metres. */
const [REACH, THICKEST, EXIT_DEPTH] = [0.7, 1.2, 0.5];
/** Metres by which a cut reaches past a wall. */
export const OVERCUT = 0.02;

interface Opening {
  /** Through the wall, if there is floor behind it. */
  doorway?: Region;
  /** The doorway and a little more, so that no sliver of wall is left. */
  gap?: Region;
  /** The floor just before the wall. */
  threshold: Region;
}

const fabricNear = (things: Thing[], at: Point): Thing[] =>
  things.filter(({ role, box }) => (role === 'floor' || role === 'wall') && distanceToBox(at, box) < REACH + THICKEST);

type Openness = (point: Point) => boolean;

/** Tells whether there is floor and no wall at points near this one. */
export function opennessAmong(things: Thing[], at: Point): Openness {
  const near = fabricNear(things, at);
  const has = (role: Thing['role'], point: Point): boolean =>
    near.some((thing) => thing.role === role && covers(thing, point));
  return (point) => has('floor', point) && !has('wall', point);
}

/** Metres to the floor beyond, to the centimetre. Nothing if that is too far for a door. */
export function depthOfWall(isOpen: Openness, from: Point, direction: Point): number | undefined {
  for (let depth = 0; depth < THICKEST; depth += 0.01) if (isOpen(along(from, direction, depth + 0.005))) return depth;
  return undefined;
}

/** Of the nearest wall to a point, if one is near and the point is not in a door. */
export function openingAt(things: Thing[], at: Point, width: number): Opening | undefined {
  if (things.some(({ role, box }) => role === 'door' && distanceToBox(at, box) < 0.1)) return undefined;
  const isOpen = opennessAmong(things, at);
  const faces = fabricNear(things, at)
    .flatMap(({ region }) => edgesOf(region))
    .filter(([a, b]) => distance(a, b) >= 0.6 && distanceToSegment(a, b, at) < REACH)
    .sort((one, other) => distanceToSegment(...one, at) - distanceToSegment(...other, at));
  for (const [a, b] of faces) {
    const [ahead, length] = [directionTo(a, b), distance(a, b)];
    const span = Math.min(width, length);
    const foot = along(a, ahead, clamp(distance(a, nearestOnSegment(a, b, onGrid(at))), span / 2, length - span / 2));
    const sides = [leftOf(ahead), leftOf(directionTo(b, a))].filter((side) => !isOpen(along(foot, side, 0.01)));
    if (sides.length !== 1) continue;
    const through = (from: number, to: number): Region =>
      strip(along(foot, sides[0], from), along(foot, sides[0], to), span);
    const depth = depthOfWall(isOpen, foot, sides[0]);
    const threshold = through(-EXIT_DEPTH, 0);
    return depth ? { threshold, doorway: through(0, depth), gap: through(-OVERCUT, depth + OVERCUT) } : { threshold };
  }
  return undefined;
}

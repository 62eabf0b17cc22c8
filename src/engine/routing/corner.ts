// The points that shortest routes bend at, and how a walker passes one.
import type { Jut } from '../core/geometry/offset.ts';
import { along, directionTo, distance, type Point } from '../core/geometry/region.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import type { NavmeshTile } from '../surface/navmesh-tile.ts';
import { spotAt, spotKey, type Spot } from '../surface/spot.ts';
import type { Link } from './terrain.ts';

/** A corner that routes bend round, or the end of a link. */
export interface Corner extends Located {
  id: number;
  /** Unit vectors along the two walls that meet here. The end of a link has none. */
  walls: [Point, Point] | undefined;
  /** Whether it is a loose obstacle's. */
  isLoose: boolean;
  /** The links that end here. */
  arrivals: Link[];
  /** These are found when first needed. */
  aim: Point | undefined;
  bend: Bend | null | undefined;
  /** By the corner at their other end: the stretches that routes take from here. */
  onward: Map<Corner, Stretch> | undefined;
}

/** A place that passes so many people a second, so many metres along a stretch or a route. */
export interface Narrow {
  id: number;
  flow: number;
  metres: number;
}

/** A straight walk, or a ride. What it goes into and through is found when first needed. */
export interface Stretch {
  from: Located;
  to: Spot;
  /** Metres on the plan. */
  length: number;
  link: Link | undefined;
  zones: readonly number[] | undefined;
  narrows: readonly Narrow[] | undefined;
}

/** A corner with open ground round it, unlike the jamb of a door. */
export interface Bend {
  /** It stays the same when the routes are rebuilt, and is never 0. */
  key: number;
  corner: Point;
  walls: [Point, Point];
  /** Straight away from the corner, and the metres of ground in that direction. */
  outwards: Point;
  room: number;
}

/** Metres off its walls at which a corner sees and is seen like any other point, and less for where that is too far. */
export const STANDOFFS = [0.003, 0.0003];

/** Metres of elbow room at a corner, the most that fits. */
const COMFORTS = [0.25, 0.15, 0.08, 0.03];

/** Radians. Corners sit a hair off the walls, so a line that grazes one may seem to cut it. */
const GRAZE = 0.03;

export const outwardsOf = ([a, b]: [Point, Point]): Point =>
  directionTo({ x: a.x + b.x, y: a.y + b.y }, { x: 0, y: 0 });

export const newCorner = ({ x, y, z, triangle }: Located, id: number, walls?: [Point, Point]): Corner => ({
  x,
  y,
  z,
  triangle,
  id,
  walls,
  isLoose: false,
  arrivals: [],
  aim: undefined,
  bend: undefined,
  onward: undefined,
});

/** Where a corner lies, if that is in the tile. */
export function cornerIn(navmesh: Navmesh, { mesh, first }: NavmeshTile, jut: Jut): Located | undefined {
  for (const metres of STANDOFFS) {
    const point = along(jut, outwardsOf(jut.walls), metres);
    const triangle = mesh.triangleAt(point.x, point.y);
    if (triangle >= 0) return navmesh.locatedIn(first + triangle, point);
  }
  return undefined;
}

/** An order that depends on where corners are, and not on when they were made. It settles ties between routes. */
export function precedes(a: Corner, b: Corner): boolean {
  const [p, q] = [a.walls?.[0], b.walls?.[0]];
  return (a.x - b.x || a.y - b.y || a.z - b.z || (p?.x ?? 2) - (q?.x ?? 2) || (p?.y ?? 2) - (q?.y ?? 2)) < 0;
}

/** Whether a line so many metres long clears a corner, given its cross products with the corner's two walls. */
export const clears = (first: number, second: number, metres: number): boolean =>
  first * second >= 0 || Math.min(Math.abs(first), Math.abs(second)) < GRAZE * metres + 0.007;

/** Whether the line from a corner to a point so many metres away passes the corner without heading into its walls. */
export function isTangent({ x, y, walls }: Corner, to: Point, metres: number): boolean {
  if (!walls) return true;
  const dx = to.x - x;
  const dy = to.y - y;
  return clears(dx * walls[0].y - dy * walls[0].x, dx * walls[1].y - dy * walls[1].x, metres);
}

/** Where to steer for: a little wide of the corner, so that nobody scrapes it. */
export function aimAt(navmesh: Navmesh, corner: Corner): Point {
  return (corner.aim ??= roomyAim(navmesh, corner));
}

function roomyAim(navmesh: Navmesh, corner: Corner): Point {
  const { walls } = corner;
  const isRoomy = (aim: Point): boolean =>
    navmesh.follow(corner, aim) >= 0 && !navmesh.nearestWall(spotAt(aim, corner.z), 0.9 * distance(corner, aim));
  const aim = walls && COMFORTS.map((metres) => along(corner, outwardsOf(walls), metres)).find(isRoomy);
  return aim ?? { x: corner.x, y: corner.y };
}

export function bendAt(navmesh: Navmesh, corner: Corner): Bend | null {
  if (corner.bend !== undefined || !corner.walls || corner.isLoose) return corner.bend ?? null;
  const outwards = outwardsOf(corner.walls);
  const room = navmesh.run(corner, outwards, 50);
  const probe = Math.min(0.38 * room, 6);
  const isOpen = room > 2 && !navmesh.nearestWall(spotAt(along(corner, outwards, probe), corner.z), 0.95 * probe);
  return (corner.bend = isOpen ? { key: spotKey(corner), corner, walls: corner.walls, outwards, room } : null);
}

export const newStretch = (from: Located, to: Spot, link?: Link): Stretch => ({
  from,
  to,
  length: distance(from, to),
  link,
  zones: undefined,
  narrows: undefined,
});

/** The ride between two corners if there is one, and otherwise the walk. */
export function stretchBetween(from: Corner, to: Corner, landings: ReadonlyMap<Spot, Corner>): Stretch {
  return from.onward?.get(to) ?? newStretchBetween(from, to, landings);
}

function newStretchBetween(from: Corner, to: Corner, landings: ReadonlyMap<Spot, Corner>): Stretch {
  const stretch = newStretch(
    from,
    to,
    to.arrivals.find((link) => landings.get(link.from) === from),
  );
  // A loose corner is soon gone.
  if (!to.isLoose) (from.onward ??= new Map()).set(to, stretch);
  return stretch;
}

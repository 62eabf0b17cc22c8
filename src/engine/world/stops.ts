// A stop is an object whose sites are the doors of the vehicles that call there, each with the service of boarding.
import { along, directionTo, distance, edgesOf, leftOf, pointsAlong, type Point } from '../core/geometry/region.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { spotAt, type Spot } from '../surface/spot.ts';
import type { Entity } from './entity.ts';
import type { Ground } from './ground.ts';
import type { EntitySpec, ServiceSpec } from './schema.ts';
import type { Site } from './site.ts';
import { directionAt, placeAt, RECESS, type Place } from './place.ts';
import type { StopSpec } from './stop-schema.ts';

/** How many at a time make for one open door. */
const STEPPING_UP = 6;
/** Metres between the doors that a platform is given, and the most of them. */
const DOORS = { apart: 10, most: 24 };

export interface Stop {
  spec: StopSpec;
  entity: Entity;
  doors: Entity[];
  platform: Entity | undefined;
}

/** Along the longer of the two sides where the ground ends. With no such side, there is one in the middle. */
function doorsAlong({ surface, origin }: Site, { region, at }: Entity): Point[] {
  const isGround = (point: Point): boolean => surface.nearest(spotAt(point, at.z), 0.05) !== undefined;
  const edge = edgesOf(region.slice(0, 1)).flatMap(([a, b]) => {
    const inwards = leftOf(directionTo(a, b));
    return pointsAlong([[a, b]], 1, Math.min(distance(a, b), 1) / 2)
      .filter((point) => !isGround(along(point, inwards, -0.6)) && isGround(along(point, inwards, 1.2)))
      .map((point) => ({ point: along(point, inwards, 0.05), inwards }));
  });
  const facing = ({ inwards }: (typeof edge)[number]): typeof edge =>
    edge.filter((other) => other.inwards.x * inwards.x + other.inwards.y * inwards.y > 0.7);
  const sides = edge.filter((_, i) => i % 5 === 0).map(facing);
  const side = sides.reduce((longest, other) => (other.length > longest.length ? other : longest), []);
  const count = clamp(Math.round(side.length / DOORS.apart), Math.min(side.length, 2), DOORS.most);
  const doors = Array.from({ length: count }, (_, i) => side[Math.floor(((i + 0.5) * side.length) / count)].point);
  return (count > 0 ? doors : [at]).map(({ x, y }) => ({ x: x + origin.x, y: y + origin.y }));
}

export function platformOf(
  { name, platform, doors }: StopSpec,
  things: readonly Entity[],
  path: Path,
): Entity | undefined {
  const key = nameKey(platform ?? name);
  const named = things.find(({ spec }) => [spec.name, spec.id ?? ''].some((word) => nameKey(word) === key));
  if (named || (doors && platform === undefined)) return named;
  const cause = unknownName(
    'platform',
    platform ?? name,
    things.map(({ spec }) => spec.name),
  );
  return refuse([...path, platform === undefined ? 'name' : 'platform'], cause);
}

export function objectFor(site: Site, stop: StopSpec, platform: Entity | undefined, path: Path): EntitySpec {
  const { name, requires } = stop;
  const level = platform && (stop.floor ?? stop.elevation) === undefined ? site.levelOf(platform.at) : stop;
  const doors = stop.doors ?? doorsAlong(site, platform!);
  doors.forEach((door, i) => {
    const spot = site.spotOn(site.point(door, [...path, 'doors', i]), level, path);
    if (!site.surface.nearest(spot, RECESS)) refuse([...path, 'doors', i], 'this door is not at the edge of any floor');
  });
  const at = doors[doors.length >> 1];
  const label = `'${name.replaceAll("'", '’')}'`;
  const board: ServiceSpec = {
    requires: ['self.served', 'not boardsAt or boardsAt == self.stop', 'gotOffAt != self.stop'],
    effects: ['boarded = true', 'gone = true'],
    slots: STEPPING_UP,
    boards: true,
  };
  const attributes = { served: true, stop: label.slice(1, -1) };
  const sites = doors.map(({ x, y }, i) => [
    `door ${i + 1}`,
    { at: { x: x - at.x, y: y - at.y }, attributes, services: { board } },
  ]);
  return {
    ...{ type: 'object', name, id: name, at, floor: level.floor, elevation: level.elevation },
    requires,
    properties: ['stop'],
    attributes: { delay: 0, cancelled: false, movedTo: name },
    sites: Object.fromEntries(sites),
  };
}

/** Where someone stands in a door, facing the vehicle: the way in which there is least floor. */
export function thresholdOf(ground: Ground, { at }: Entity): Place | undefined {
  const space = ground.spaceFor();
  const eye = space.locate(at, RECESS);
  if (!eye) return undefined;
  const inwards = { x: 0, y: 0 };
  for (let i = 0; i < 24; i++) {
    const direction = directionAt(i / 24);
    Object.assign(inwards, along(inwards, direction, space.run(eye, direction, 2)));
  }
  const hasEdge = distance(inwards, { x: 0, y: 0 }) > 1;
  return placeAt(eye, hasEdge ? directionTo(inwards, { x: 0, y: 0 }) : { x: 0, y: 1 });
}

/** Metres: from the edge and from the middle of a door that people keep, between them, and the most along the edge. */
const WAITING = { edge: 0.9, lane: 1.1, apart: 0.7, along: 6, deep: 12 };

/** Where people wait: back from the edge and beside the door, leaving a lane for those who get off. The nearest come first. */
export function besideDoor(ground: Ground, { goal, facing }: Place, others: readonly Entity[]): Spot[] {
  const space = ground.spaceFor();
  const eye = space.locate(goal, RECESS)!;
  const spots: Spot[] = [];
  for (let back = WAITING.edge; back < WAITING.deep; back += WAITING.apart)
    for (let aside = WAITING.lane; aside < WAITING.along; aside += WAITING.apart)
      for (const side of [aside, -aside]) {
        const spot = space.reach(eye, along(along(eye, facing!, -back), leftOf(facing!), side));
        const isOwn = spot && others.every(({ at }) => distance(at, spot) >= distance(goal, spot));
        const isSafe = isOwn && space.run(spot, { x: -facing!.x, y: -facing!.y }, 1) > 0.3;
        if (isSafe && !ground.isOnStairs(spot) && !ground.crossesBarrier(eye, spot)) spots.push(spot);
      }
  return spots.sort((a, b) => distance(a, goal) - distance(b, goal));
}

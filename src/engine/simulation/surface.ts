// Questions about the ground, for programs. Asking changes nothing.
import * as z from 'zod/mini';
import { along, directionTo, distance, type Point } from '../core/geometry/region.ts';
import { bendsOf } from '../core/geometry/simplify.ts';
import { parse } from '../core/input/parse.ts';
import type { Permissions } from '../locomotion/permissions.ts';
import { goalAt } from '../routing/goal.ts';
import type { Stretch } from '../routing/corner.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import { nearestFree } from '../surface/nearest.ts';
import { spotAt, type Spot } from '../surface/spot.ts';
import type { Level, Site } from '../world/site.ts';
import type { World } from '../world/world.ts';
import type { Position, Position3 } from './api.ts';

/** Both are for a body of the usual size, and take a point with no z to be on the floor written first. */
export interface SurfaceQueries {
  /** The nearest point at which someone could stand. */
  nearest(point: Position3 | Position): Position3;
  /**
   * The quickest way between the points that are nearest to two, with a point wherever it turns or its slope changes.
   * It keeps out of shut doors, and a ride is one straight stretch. There is none if the one cannot be got to from the other.
   */
  path(from: Position3 | Position, to: Position3 | Position): Position3[] | undefined;
}

const finite = z.number('expected [x, y, z]');
const given = z.tuple([finite, finite, z.optional(finite)], 'expected [x, y, z]');

/** Metres between the heights that are read along a path, and by which it may miss them. */
const SAMPLE = 0.1;
const TOLERANCE = 0.02;

function nearestTo({ site, ground }: World, point: unknown, key: string): Spot {
  const [x, y, height] = parse(given, point, [key]);
  const spot = spotAt(site.local({ x, y }), height ?? site.floors[0].elevation);
  return nearestFree(ground.spaceFor(), spot) ?? spot;
}

/** The points of a stretch after its first. */
function drape(navmesh: Navmesh, { from, to, link }: Stretch): Spot[] {
  const [length, direction] = [distance(from, to), directionTo(from, to)];
  if (link || navmesh.surface.staysLevel(from, to)) return [to];
  const profile: Point[] = [{ x: 0, y: from.z }];
  for (let [metres, at] = [SAMPLE, from as Located | undefined]; at && metres < length; metres += SAMPLE) {
    at = navmesh.reach(at, along(from, direction, metres));
    if (at) profile.push({ x: metres, y: at.z });
  }
  const bends = bendsOf([...profile, { x: length, y: to.z }], TOLERANCE).slice(1, -1);
  return [...bends.map((i) => spotAt(along(from, direction, profile[i].x), profile[i].y)), to];
}

export function surfaceOf(world: World, permissions: Permissions): SurfaceQueries {
  const { origin } = world.site;
  const position = ({ x, y, z }: Spot): Position3 => [x + origin.x, y + origin.y, z];
  return {
    nearest: (point) => position(nearestTo(world, point, 'point')),
    path(from, to) {
      const [start, end] = [nearestTo(world, from, 'from'), nearestTo(world, to, 'to')];
      const { router } = world.ground;
      const route = router.route(start, goalAt(end), permissions.throughOpenDoors(), { isExact: true });
      return route && [start, ...route.stretches.flatMap((stretch) => drape(router.navmesh, stretch))].map(position);
    },
  };
}

/** Where a placed body stands. Its floor may be a flight of stairs, and on uneven ground it stays near where it `was`. */
export function footingAt(site: Site, at: Point, { floor, elevation }: Level, was: Spot | undefined): Spot {
  const point = site.local(at);
  const flight = site.flights.find(({ name }) => name === floor);
  const height =
    elevation ?? (flight ? (flight.from.z + flight.to.z) / 2 : site.uneven && floor === undefined ? was?.z : undefined);
  if (height === undefined) return site.spotOn(point, { floor }, []);
  const spot = spotAt(point, height);
  return spotAt(point, site.surface.nearest(spot, 1, ({ layer }) => !flight || layer.isStairs)?.z ?? height);
}

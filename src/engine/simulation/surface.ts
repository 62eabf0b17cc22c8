// Questions about the ground, for programs. Asking changes nothing.
import * as z from 'zod/mini';
import { SpawnArea } from '../agents/spawn-area.ts';
import { along, boxAround, directionTo, distance, type Point } from '../core/geometry/region.ts';
import { circle } from '../core/geometry/shape.ts';
import { bendsOf } from '../core/geometry/simplify.ts';
import { amount } from '../core/input/fields.ts';
import { LIMITS } from '../core/input/limits.ts';
import { parse } from '../core/input/parse.ts';
import type { Random } from '../core/random/random.ts';
import type { Permissions } from '../locomotion/permissions.ts';
import type { Access } from '../routing/access.ts';
import { goalAt } from '../routing/goal.ts';
import type { Stretch } from '../routing/corner.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import { nearestFree } from '../surface/nearest.ts';
import { spotAt, type Spot } from '../surface/spot.ts';
import type { Level, Site } from '../world/site.ts';
import type { World } from '../world/world.ts';
import type { Position, Position3 } from './api.ts';

/** All are for a body of the usual size, and take a point with no z to be on the floor written first. */
export interface SurfaceQueries {
  /** The nearest point at which someone could stand. */
  nearest(point: Position3 | Position): Position3;
  /**
   * The points of the quickest way, or `undefined` if there is none. It joins the standing places nearest to the two,
   * with a point wherever it turns or its slope changes. It keeps out of shut doors, and a ride is one straight
   * stretch.
   */
  path(from: Position3 | Position, to: Position3 | Position): Position3[] | undefined;
  /** The height of the ground that is at a point, or nearest its z where there are several. There is none beside the ground. */
  height(point: Position3 | Position): number | undefined;
  /** How far a straight walk gets from the point that is nearest to `from`, and whether a wall, a solid thing or a shut door ends it. */
  ray(from: Position3 | Position, to: Position3 | Position): { at: Position3; hit: boolean };
  /**
   * A point that can be reached, `within` so many metres on the plan (20 unless said). Without `random`, it draws from
   * a seeded stream of its own.
   */
  randomPoint(from: Position3 | Position, options?: { within?: number; random?: () => number }): Position3;
  /** The narrow places under 5 m wide at which a crowd may jam, such as doorways, each as a line from wall to wall. */
  bottlenecks(): [Position3, Position3][];
}

const finite = z.number('expected [x, y, z]');
const given = z.tuple([finite, finite, z.optional(finite)], 'expected [x, y, z]');

/** Metres between the heights that are read along a path, and by which it may miss them. */
const SAMPLE = 0.1;
const TOLERANCE = 0.02;

/** Metres short of what it meets at which a ray ends, so that its end is still on the ground. */
const SHORT_OF = 0.005;
/** Points that are drawn before the circle is halved, for someone who is shut into a small part of it. */
const DRAWS = 16;

function spotOf({ site }: World, point: unknown, key: string): Spot {
  const [x, y, height] = parse(given, point, [key]);
  return spotAt(site.local({ x, y }), height ?? site.floors[0].elevation);
}

function nearestTo(world: World, point: unknown, key: string): Spot {
  const spot = spotOf(world, point, key);
  return nearestFree(world.ground.spaceFor(), spot) ?? spot;
}

/** The end of a straight walk, which is short of `to` if something is in the way. */
function rayEnd({ ground }: World, from: Spot, to: Point, { barriers }: Access): Spot {
  const space = ground.spaceFor();
  const eye = space.locate(from, 0.1);
  if (!eye) return from;
  const reach = (point: Point): Located | undefined => {
    const end = space.reach(eye, point);
    return end && !(barriers.size > 0 && ground.router.graph.zones.isBarred(eye, end, barriers)) ? end : undefined;
  };
  const [whole, direction] = [reach(to), directionTo(eye, to)];
  if (whole) return whole;
  let [clear, blocked] = [0, distance(eye, to)];
  while (blocked - clear > SHORT_OF) {
    const middle = (clear + blocked) / 2;
    if (reach(along(eye, direction, middle))) clear = middle;
    else blocked = middle;
  }
  return reach(along(eye, direction, Math.max(clear - SHORT_OF, 0))) ?? eye;
}

function randomSpot({ ground }: World, from: Spot, within: number, access: Access, next: () => number): Spot {
  const space = ground.spaceFor();
  for (let radius = within; radius >= 0.1; radius /= 2) {
    const [region, box] = [[circle(from, radius)], boxAround(from, radius)];
    const area = new SpawnArea({ region, box, low: -LIMITS.height, high: LIMITS.height }, space.navmesh);
    for (let draw = 0; draw < DRAWS && area.area > 0; draw++) {
      const spot = area.draw({ next });
      if (space.isFree(spot) && ground.router.metres(from, goalAt(spot), access) < Infinity) return spot;
    }
  }
  return from;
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

export function surfaceOf(world: World, permissions: Permissions, own: Random): SurfaceQueries {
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
    bottlenecks: () =>
      world.ground.navigator.bottlenecks.all.map(({ ends: [a, b], middle: { z } }) => [
        position(spotAt(a, z)),
        position(spotAt(b, z)),
      ]),
    height: (point) => world.site.surface.nearest(spotOf(world, point, 'point'), 0)?.z,
    ray(from, to) {
      const aim = spotOf(world, to, 'to');
      const end = rayEnd(world, nearestTo(world, from, 'from'), aim, permissions.throughOpenDoors());
      return { at: position(end), hit: distance(end, aim) > 1e-6 };
    },
    randomPoint(from, { within = 20, random = () => own.next() } = {}) {
      const radius = parse(amount('length', 0, 2 * LIMITS.extent), within, ['within']);
      return position(
        randomSpot(world, nearestTo(world, from, 'from'), radius, permissions.throughOpenDoors(), random),
      );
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

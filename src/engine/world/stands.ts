// Where people stand to use an entity. Places follow from the geometry alone, so they are never saved.
import { inflate } from '../core/geometry/clipping.ts';
import {
  along,
  boxAround,
  contains,
  directionTo,
  distance,
  edgesOf,
  leftOf,
  type Point,
} from '../core/geometry/region.ts';
import { circle } from '../core/geometry/shape.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import { islandsOf } from '../surface/islands.ts';
import type { Located } from '../surface/navmesh.ts';
import { spotAt, type Spot } from '../surface/spot.ts';
import { isUsedInside, type Entity, type Station } from './entity.ts';
import type { Ground } from './ground.ts';
import type { Site } from './site.ts';

export interface Place {
  goal: Goal;
  /** Which way someone looks while there. */
  facing: Point | undefined;
}

/** Metres between the centres of people who stand side by side, and from a centre to the thing in use. */
export const SPACING = 0.6;
const ARM = 0.35;
/** About as many as stand in the first two rings round a point. */
const INNER_PLACES = 24;

/** Metres that a point may lie inside a wall, as a cash machine does, and still be used from the floor. */
export const RECESS = 1.5;

export const placeAt = (at: Spot, facing?: Point): Place => ({ goal: goalAt(at), facing });

export const directionAt = (turns: number): Point => ({ x: cos(2 * Math.PI * turns), y: sin(2 * Math.PI * turns) });

/** Up to `count` places in widening rings, all in plain view of the middle. */
export function gather(
  ground: Ground,
  middle: Spot,
  count: number,
  firstRing: number,
  suits: (at: Spot) => boolean,
): Place[] {
  const space = ground.spaceFor();
  const eye = space.locate(middle, RECESS);
  const places: Place[] = [];
  for (let radius = firstRing, misses = 0; eye && places.length < count && misses < 4; radius += 1.25 * SPACING) {
    const before = places.length;
    const around = Math.max(Math.floor((2 * Math.PI * radius) / SPACING), 1);
    for (let i = 0; i < around && places.length < count; i++) {
      const at = space.reach(eye, along(eye, directionAt(i / around), radius));
      if (!at || ground.isOnStairs(at) || ground.crossesBarrier(eye, at) || !suits(at)) continue;
      places.push(placeAt(at, distance(at, middle) > 0.01 ? directionTo(at, middle) : undefined));
    }
    misses = places.length > before ? 0 : misses + 1;
  }
  return places;
}

/** How many of a station's places may be taken. The rings round a point fill from the middle, as people come for it. */
export function openPlaces({ entity, service, claims }: Station, count: number): number {
  return entity.region.length > 0 || service.stands ? count : Math.min(count, Math.max(INNER_PLACES, 2 * claims));
}

function aroundPoint(ground: Ground, { at, spec }: Entity, count: number): Place[] {
  const middle = spec.facing ? spotAt(along(at, spec.facing, SPACING), at.z) : at;
  const firstRing = count === 1 ? 0 : Math.min(Math.max(count, 3), 8) * (SPACING / 6.2);
  const inFront = (point: Point): boolean =>
    !spec.facing || (point.x - at.x) * spec.facing.x + (point.y - at.y) * spec.facing.y > 0.2;
  const places = [inFront, () => true]
    .map((suits) => gather(ground, middle, count, firstRing, suits))
    .find((found) => found.length > 0);
  const found = places ?? gather(ground, middle, 1, 0, () => true);
  return found.map(({ goal }) => ({ goal, facing: distance(goal, at) > 0.05 ? directionTo(goal, at) : undefined }));
}

/** Of points in several unconnected parts of the floor, those in the largest: not the gap behind a counter. */
function inLargestPart<T extends { at: Located }>(ground: Ground, candidates: T[]): T[] {
  const islands = islandsOf(ground.spaceFor().navmesh);
  const areaOf = ({ at }: T): number => islands.areas[islands.of[at.triangle]];
  const largest = candidates.reduce((most, candidate) => Math.max(most, areaOf(candidate)), 0);
  return candidates.filter((candidate) => areaOf(candidate) === largest);
}

/** Takes candidates in order, skipping each that crowds one already taken. */
function spaced<T extends { at: Point }>(candidates: readonly T[], count: number): T[] {
  const taken: T[] = [];
  for (const candidate of candidates) {
    if (taken.length === count) break;
    if (taken.every(({ at }) => distance(at, candidate.at) > 0.9 * SPACING)) taken.push(candidate);
  }
  return taken;
}

/** A door is used from whichever side one is on. */
export const isTwoSided = ({ admits }: Entity): boolean => admits.length > 0;

function besideShape(site: Site, ground: Ground, entity: Entity, count: number, reach: number): Place[] {
  const { region, spec } = entity;
  const [{ surface }, space] = [site, ground.spaceFor()];
  const candidates = edgesOf(region).flatMap(([a, b]) => {
    const length = distance(a, b);
    const forwards = directionTo(a, b);
    const inwards = leftOf(forwards);
    const outwards = { x: -inwards.x, y: -inwards.y };
    const fit = Math.max(Math.floor(length / SPACING + 1e-6), 1);
    const wanted = Math.min(fit, Math.max(count, 1));
    // The places of a side that has room for all are spread along it. Closer ones stand by in case those are blocked.
    const shares = [wanted, fit].flatMap((n) =>
      Array.from({ length: n }, (_, i) => ({ share: (i + 0.5) / n, spare: n !== wanted })),
    );
    return shares.flatMap(({ share, spare }) => {
      const edge = along(a, forwards, share * length);
      const within = surface.spotOn(entity, along(edge, inwards, 0.02));
      const at = space.locate(spotAt(along(edge, outwards, reach), within.z));
      if (!at || ground.isOnStairs(at) || surface.run(within, outwards, reach + 0.02) < reach) return [];
      const room = space.run(at, outwards, 4);
      const front = spec.facing ? 100 * (outwards.x * spec.facing.x + outwards.y * spec.facing.y) : 0;
      const barred = ground.crossesBarrier(at, within) && entity.admits.length === 0;
      return [{ at, inwards, merit: front + room + Math.min(length, 3) - (spare ? 0.5 : 0) - (barred ? 500 : 0) }];
    });
  });
  const best = inLargestPart(ground, candidates).sort((a, b) => b.merit - a.merit);
  const isAlike = ({ inwards }: { inwards: Point }): boolean =>
    inwards.x * best[0].inwards.x + inwards.y * best[0].inwards.y > 0;
  const sides = isTwoSided(entity) ? [best.filter(isAlike), best.filter((candidate) => !isAlike(candidate))] : [best];
  return sides.flatMap((side) => spaced(side, count)).map(({ at, inwards }) => placeAt(at, inwards));
}

function insideShape({ surface }: Site, ground: Ground, entity: Entity, count: number): Place[] {
  const { region, box, at: middle, spec } = entity;
  const space = ground.spaceFor();
  const shrunk = inflate(region, -0.25);
  const inner = shrunk.length > 0 ? shrunk : region;
  const [width, height] = [box.maxX - box.minX, box.maxY - box.minY];
  // A few people spread out over a large area, and many fill it.
  const step = Math.min(
    Math.max(Math.sqrt((width * height) / (3 * count)), SPACING),
    Math.max(width, height) / 8 + SPACING,
  );
  const offsets = (extent: number): number[] => {
    const half = Math.floor(extent / 2 / step);
    return Array.from({ length: 2 * half + 1 }, (_, i) => (i - half) * step);
  };
  const candidates = offsets(width).flatMap((dx) =>
    offsets(height).flatMap((dy) => {
      const at = space.locate(surface.spotOn(entity, { x: middle.x + dx, y: middle.y + dy }));
      return at && !ground.isOnStairs(at) && contains(inner, at.x, at.y) ? [{ at }] : [];
    }),
  );
  const nearest = inLargestPart(ground, candidates).sort((a, b) => distance(a.at, middle) - distance(b.at, middle));
  return nearest.slice(0, count).map(({ at }) => placeAt(at, spec.facing));
}

/** Metres between neighbours in a circle of people who talk, and the least from its middle to each. */
const CIRCLE = { apart: 0.8, radius: 0.55 };

/** The places of those who join a person, on a circle that lies the way that person faces. The first is opposite. */
export function circleWith(ground: Ground, { at, spec }: Entity, slots: number): Place[] {
  const count = Math.min(slots, MOST_PLACES);
  const space = ground.spaceFor();
  const ahead = spec.facing!;
  const radius = Math.max(((count + 1) * CIRCLE.apart) / (2 * Math.PI), CIRCLE.radius);
  const [eye, middle] = [space.locate(at, RECESS), along(at, ahead, radius)];
  const turns = Array.from({ length: count }, (_, i) => (i % 2 ? -1 : 1) * (Math.ceil(i / 2) / (count + 1)));
  const places = turns.flatMap((turn) => {
    const { x, y } = directionAt(turn);
    const spot = eye && space.reach(eye, along(along(middle, ahead, radius * x), leftOf(ahead), radius * y));
    return spot && !ground.crossesBarrier(eye, spot) ? placeAt(spot, directionTo(spot, middle)) : [];
  });
  const isApart = (spot: Spot): boolean => places.every(({ goal }) => distance(goal, spot) > SPACING);
  return [...places, ...gather(ground, at, count - places.length, CIRCLE.apart, isApart)];
}

export function placesFor(site: Site, ground: Ground, station: Station, count: number): Place[] {
  const { entity } = station;
  if (entity.region.length === 0) return aroundPoint(ground, entity, count);
  const inside = isUsedInside(station) ? insideShape(site, ground, entity, count) : [];
  if (inside.length > 0) return inside;
  for (const reach of [ARM, 0.17, 0.8, RECESS]) {
    const beside = besideShape(site, ground, entity, count, reach);
    if (beside.length > 0) return beside;
  }
  return [];
}

/** A slot that lies on something solid is used from in front of it, or else from the nearest floor. Whoever stands faces the thing. */
function placeForSlot(ground: Ground, { entity, service }: Station, slot: Spot, ahead: Point): Place[] {
  const space = ground.spaceFor();
  let at: Spot | undefined;
  for (let metres = 0; !at && metres < 1; metres += 0.1) at = space.locate(spotAt(along(slot, ahead, metres), slot.z));
  at ??= space.locate(slot, RECESS);
  if (!at) return [];
  return [placeAt(at, service.posture > 0 || distance(at, entity.at) < 0.05 ? ahead : directionTo(at, entity.at))];
}

/** More users than this share places. */
const MOST_PLACES = 400;

/** A place for each slot, as far as there is room, and none if the entity cannot be got at. */
export function standsOf(site: Site, ground: Ground, station: Station): Place[] {
  const { entity, service } = station;
  if (service.stands) {
    const ahead = entity.spec.facing ?? { x: 1, y: 0 };
    const spots = service.stands.map(({ x, y }) =>
      spotAt(along(along(entity.at, ahead, x), leftOf(ahead), y), entity.at.z),
    );
    return spots.flatMap((spot) =>
      service.isFitted ? placeForSlot(ground, station, spot, ahead) : placeAt(spot, entity.spec.facing),
    );
  }
  // The services of one entity get different places while there are enough.
  const slotsOf = ({ service: { offered, stands, where, slots } }: Station): number =>
    offered && !stands && (where !== 'behind' || service.where === where) ? Math.min(slots, MOST_PLACES) : 0;
  const sharing = entity.stations.filter((other) => isUsedInside(other) === isUsedInside(station));
  const total = (some: Station[]): number => some.reduce((sum, other) => sum + slotsOf(other), 0);
  const all = placesFor(site, ground, station, Math.max(total(sharing), 1));
  if (isTwoSided(entity) && !isUsedInside(station)) return all;
  const first = total(sharing.filter(({ index }) => index < station.index));
  return Array.from(
    { length: Math.min(Math.max(slotsOf(station), 1), all.length) },
    (_, i) => all[(first + i) % all.length],
  );
}

/** Stepping into it is using it. One at a point is a metre across. */
export function entranceOf({ id, at, region, box, low, high }: Entity): Goal {
  const shape = region.length > 0 ? { region, box } : { region: [circle(at, 0.5)], box: boxAround(at, 0.5) };
  const name = `into ${id} ${JSON.stringify(region)} ${at.x} ${at.y} ${at.z}`;
  return { ...goalAt(at), area: { ...shape, low, high }, name };
}

// Finds places for the users of a thing from its shape alone: round a point, beside a solid, or inside an area.
import { inflate } from '../core/geometry/clipping.ts';
import { along, contains, directionTo, distance, edgesOf, leftOf, type Point } from '../core/geometry/region.ts';
import { islandsOf } from '../surface/islands.ts';
import type { Located } from '../surface/navmesh.ts';
import { spotAt } from '../surface/spot.ts';
import { isTwoSided, isUsedInside, type Entity, type Station } from './entity.ts';
import type { Ground } from './ground.ts';
import { gather, placeAt, RECESS, SPACING, type Place } from './place.ts';
import type { Site } from './site.ts';

/** Metres from the centre of a body to the thing that it uses. */
const ARM = 0.35;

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

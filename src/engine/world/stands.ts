// Where the users of a station stand, one place for each slot.
import { along, boxAround, directionTo, distance, leftOf, type Point } from '../core/geometry/region.ts';
import { circle } from '../core/geometry/shape.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import { spotAt, type Spot } from '../surface/spot.ts';
import { placesFor } from './around.ts';
import { isTwoSided, isUsedInside, type Entity, type Station } from './entity.ts';
import type { Ground } from './ground.ts';
import { MOST_PLACES, placeAt, RECESS, type Place } from './place.ts';
import type { Site } from './site.ts';

/** About as many as stand in the first two rings round a point. */
const INNER_PLACES = 24;

/** How many of a station's places may be taken. The rings round a point fill from the middle, as people come for it. */
export function openPlaces({ entity, service, claims }: Station, count: number): number {
  return entity.region.length > 0 || service.stands ? count : Math.min(count, Math.max(INNER_PLACES, 2 * claims));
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

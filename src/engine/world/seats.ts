// Where people sit: on a seat and facing its table, or at a table on the seats round it.
import { directionTo, distance, distanceToBox, type Point } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { covers } from '../surface/spot.ts';
import type { Directory } from './directory.ts';
import type { Entity, Station } from './entity.ts';
import type { Ground } from './ground.ts';
import { POSTURES } from './schema.ts';
import type { Site } from './site.ts';
import { placeAt, SPACING, type Place } from './place.ts';
import { placesFor } from './around.ts';
import { standsOf } from './stands.ts';
import type { Vicinity } from './vicinity.ts';

/** Metres from a table's edge within which a seat belongs to it. */
const AT_TABLE = 1.2;

const isTable = ({ nature, spec }: Entity): boolean => spec.type !== 'area' && nature.properties.has('table');

const isSeat = (entity: Entity): boolean =>
  entity.spec.type !== 'area' && !isTable(entity) && entity.nature.properties.has('seat');

function towards(from: Point, { box }: Entity): Point | undefined {
  const edge = { x: clamp(from.x, box.minX, box.maxX), y: clamp(from.y, box.minY, box.maxY) };
  return distance(from, edge) > 0.01 ? directionTo(from, edge) : undefined;
}

/** A body cannot be on a solid seat, and stands beside it. */
function onSeat(site: Site, ground: Ground, station: Station, seat: Entity): Place[] {
  const middle = !seat.solid && ground.spaceFor().locate(seat.at, SPACING);
  return middle ? [placeAt(middle)] : placesFor(site, ground, { ...station, entity: seat }, 1);
}

/** The way that it is drawn to face, or else to its table. */
function facingOn(vicinity: Vicinity, seat: Entity, from: Point): Point | undefined {
  const table = vicinity.around(seat.at, AT_TABLE).find(isTable);
  return seat.spec.facing ?? (table && towards(from, table));
}

/** Nothing, unless the service is used sitting down: on a seat, at a table, or in a room that has seats. */
export function seatsOf(site: Site, ground: Ground, { vicinity }: Directory, station: Station): Place[] | undefined {
  const { entity, service } = station;
  const isRoom = entity.spec.type === 'area';
  if (POSTURES[service.posture] !== 'sitting' || service.stands || !(isRoom || isSeat(entity) || isTable(entity)))
    return undefined;
  if (isSeat(entity)) {
    const places = service.slots === 1 ? onSeat(site, ground, station, entity) : standsOf(site, ground, station);
    return places.map(({ goal, facing }) => ({
      goal,
      facing: facingOn(vicinity, entity, goal) ?? (facing && { x: -facing.x, y: -facing.y }),
    }));
  }
  const seats = vicinity
    .around(entity.at, AT_TABLE + distance(entity.at, { x: entity.box.minX, y: entity.box.minY }))
    .filter(
      (seat) => isSeat(seat) && (isRoom ? covers(entity, seat.at) : distanceToBox(seat.at, entity.box) < AT_TABLE),
    )
    .flatMap((seat) =>
      onSeat(site, ground, station, seat).map(({ goal }) => ({
        goal,
        facing: isRoom ? facingOn(vicinity, seat, goal) : towards(goal, entity),
      })),
    );
  const others = standsOf(site, ground, station).filter(({ goal }) =>
    seats.every((seat) => distance(seat.goal, goal) > SPACING),
  );
  return [...seats, ...others].slice(0, service.slots);
}

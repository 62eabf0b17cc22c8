// Where people sit: on a seat and facing its table, or at a table on the seats round it.
import { directionTo, distance, distanceToBox, type Point } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import type { Directory } from './directory.ts';
import type { Entity, Station } from './entity.ts';
import type { Ground } from './ground.ts';
import type { Site } from './site.ts';
import { placeAt, placesFor, SPACING, standsOf, type Place } from './stands.ts';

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
function onSeat(site: Site, ground: Ground, station: Station, seat: Entity, count: number): Place[] {
  const middle = count === 1 && !seat.solid && ground.spaceFor().locate(seat.at, SPACING);
  return middle ? [placeAt(middle)] : placesFor(site, ground, { ...station, entity: seat }, count);
}

/** Nothing, unless the service is used sitting down at a seat or a table. */
export function seatsOf(site: Site, ground: Ground, { vicinity }: Directory, station: Station): Place[] | undefined {
  const { entity, service } = station;
  if (service.posture === 0 || service.stands || !(isSeat(entity) || isTable(entity))) return undefined;
  const reach = AT_TABLE + distance(entity.at, { x: entity.box.minX, y: entity.box.minY });
  const near = vicinity.around(entity.at, reach);
  if (isSeat(entity)) {
    const table = near.find((other) => isTable(other) && distanceToBox(entity.at, other.box) < AT_TABLE);
    const places = service.slots === 1 ? onSeat(site, ground, station, entity, 1) : standsOf(site, ground, station);
    return places.map(({ goal, facing }) => ({
      goal,
      facing: entity.spec.facing ?? (table && towards(goal, table)) ?? (facing && { x: -facing.x, y: -facing.y }),
    }));
  }
  const seats = near
    .filter((other) => isSeat(other) && distanceToBox(other.at, entity.box) < AT_TABLE)
    .flatMap((seat) => onSeat(site, ground, station, seat, 1))
    .map(({ goal }) => ({ goal, facing: towards(goal, entity) }));
  const others = standsOf(site, ground, station).filter(({ goal }) =>
    seats.every((seat) => distance(seat.goal, goal) > SPACING),
  );
  return [...seats, ...others].slice(0, service.slots);
}

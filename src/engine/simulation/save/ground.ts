// A save knows only positions with height. These turn the engine's places into those, and find them again.
import { contains, distance } from '../../core/geometry/region.ts';
import { clamp } from '../../core/numeric/portable-math.ts';
import type { Spot } from '../../routing/terrain.ts';
import type { Flight, Site } from '../../world/site.ts';
import type { Position3 } from './schema.ts';

/** Metres by which a saved height may differ from that of the stairs underfoot. */
const TREAD = 0.05;

/** How far along a flight a point is, as a share. */
const shareOf = ({ from, direction, length }: Flight, { x, y }: Omit<Spot, 'deck'>): number =>
  ((x - from.x) * direction.x + (y - from.y) * direction.y) / length;

export function heightAt({ floors, flights }: Site, spot: Spot): number {
  const flight: Flight | undefined = flights[spot.deck - floors.length];
  if (!flight) return floors[spot.deck].elevation;
  const [low, high] = [flight.from, flight.to].map(({ deck }) => floors[deck].elevation);
  return low + (high - low) * clamp(shareOf(flight, spot), 0, 1);
}

export const positionOf = (site: Site, spot: Spot, z = heightAt(site, spot)): Position3 => [
  spot.x + site.origin.x,
  spot.y + site.origin.y,
  z,
];

/** On the stairs that are there, or else on the floor nearest in height. Of floors that are level, one that is there. */
export function spotAt(site: Site, [east, north, z]: Position3): Spot {
  const point = site.local({ x: east, y: north });
  const flight = site.flights.find((one) => {
    const { from, direction, length, width, deck } = one;
    const share = shareOf(one, point);
    const middle = { x: from.x + share * length * direction.x, y: from.y + share * length * direction.y };
    const isOver = share > 0 && share < 1 && distance(point, middle) <= width / 2;
    return isOver && Math.abs(heightAt(site, { ...point, deck }) - z) < TREAD;
  });
  if (flight) return { ...point, deck: flight.deck };
  const apart = site.floors.map(({ elevation }) => Math.abs(elevation - z));
  const level = [...apart.keys()].filter((deck) => apart[deck] === Math.min(...apart));
  const deck = level.length > 1 ? level.find((floor) => contains(site.decks[floor], point.x, point.y)) : undefined;
  return { ...point, deck: deck ?? level[0] };
}

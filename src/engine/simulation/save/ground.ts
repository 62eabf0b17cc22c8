// A save has positions in the world's own coordinates, and the ground under them may have been edited since.
import type { Population } from '../../agents/population.ts';
import { contains } from '../../core/geometry/region.ts';
import { nearestFree } from '../../surface/nearest.ts';
import { heightFrom, type Spot } from '../../surface/spot.ts';
import { shapeOf } from '../../world/flight.ts';
import type { Site } from '../../world/site.ts';
import type { World } from '../../world/world.ts';
import type { Position3 } from '../api.ts';

/** Metres. Someone who is pressed less far into a wall than this works free of it unaided. */
const PRESSED = 0.1;

export const positionOf = ({ origin }: Site, { x, y, z }: Spot): Position3 => [x + origin.x, y + origin.y, z];

export const spotAt = (site: Site, [x, y, z]: Position3): Spot => ({ ...site.local({ x, y }), z });

/** Those who were on an escalator step off it, and anyone else who is off the ground goes to the nearest. */
export function putOnGround(population: Population, { site, ground }: World): void {
  const { agents, bodies } = population;
  const belts = site.escalators.map((flight, index) => ({
    region: shapeOf(flight),
    low: Math.min(flight.from.z, flight.to.z),
    high: Math.max(flight.from.z, flight.to.z),
    end: site.links.find((link) => link.by === 'escalator' && link.index === index)!.to,
  }));
  for (const { slot } of agents) {
    const [spot, space] = [population.spotOf(slot), ground.spaceFor(bodies.radius[slot])];
    const underfoot = space.locate(spot, PRESSED);
    const belt = belts.find((one) => heightFrom(one, spot.z) < 0.01 && contains(one.region, spot.x, spot.y));
    const { x, y, z } = underfoot ? { ...spot, z: underfoot.z } : (nearestFree(space, belt?.end ?? spot) ?? spot);
    bodies.position.set([x, y, Math.abs(z - spot.z) < PRESSED ? spot.z : z], 3 * slot);
  }
}

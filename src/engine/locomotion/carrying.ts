// Taking someone off the ground for a ride, and putting them back.
import type { Deps } from './deps.ts';

/** Metres from where a ride ends within which a rider is set down. */
const STEPPING_OFF = 5;

export function pickUp({ population: { bodies } }: Deps<'population'>, slot: number): void {
  bodies.carried[slot] = 1;
  bodies.velocity.fill(0, 2 * slot, 2 * slot + 2);
}

export function setDown(
  { world, population, steering }: Deps<'world' | 'population' | 'steering'>,
  slot: number,
): void {
  const { bodies } = population;
  const here = population.spotOf(slot);
  const { x, y, z } = world.ground.spaceFor(bodies.radius[slot]).locate(here, STEPPING_OFF) ?? here;
  bodies.position.set([x, y, z], 3 * slot);
  bodies.carried[slot] = 0;
  steering.reroute(slot);
}

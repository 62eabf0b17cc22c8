// Taking someone off the ground for a ride, and putting them back.
import type { Stage } from '../agents/stage.ts';

/** Metres from where a ride ends within which a rider is set down. */
const STEPPING_OFF = 5;

export function pickUp({ population: { bodies } }: Stage, slot: number): void {
  bodies.carried[slot] = 1;
  bodies.velocity.fill(0, 2 * slot, 2 * slot + 2);
}

export function setDown({ world, population: { bodies, steering } }: Stage, slot: number): void {
  const here = steering.spotOf(slot);
  const { x, y, z } = world.ground.spaceFor(bodies.radius[slot]).locate(here, STEPPING_OFF) ?? here;
  bodies.position.set([x, y, z], 3 * slot);
  bodies.carried[slot] = 0;
  steering.reroute(slot);
}

// What smoke adds to a route, for those who have met some.
import { nameKey } from '../core/input/names.ts';
import type { Route } from '../routing/router.ts';
import { paceIn } from '../world/smoke.ts';
import type { Deps } from './deps.ts';

/** An extinction, in 1/m, at which signs are seen from no more than 10 m. People notice it, and engineers allow no more. */
export const NOTICED = 0.3;
/** Seconds of detour that people take to spare themselves a metre of smoke, for each 1/m of it, and at the most. */
const AVERSION = { each: 2, most: 6 };
/** Metres between the points of a route that are looked at. */
const SAMPLED = 2;

const SMOKE_SEEN = nameKey('smokeSeen');

export function hasMetSmoke({ world, population }: Deps<'world' | 'population'>, slot: number): boolean {
  const seen = world.smoke.isAnywhere && world.vocabulary.find('agent', SMOKE_SEEN);
  return seen ? population.valueOf(slot, seen) >= NOTICED : false;
}

/** The seconds that smoke costs on a route, for being slow and for being feared, and the metres to where it is thickest. */
export function smokeOn(
  { world }: Deps<'world'>,
  { stretches }: Route,
  speed: number,
): { seconds: number; at: number } {
  let [seconds, at, thickest, walked] = [0, 0, 0, 0];
  for (const { from, to, length } of stretches) {
    world.smoke.along(from, to, SAMPLED, (extinction, metres, share) => {
      if (extinction < NOTICED) return;
      seconds += metres * ((1 / paceIn(extinction) - 1) / speed + Math.min(AVERSION.each * extinction, AVERSION.most));
      if (extinction > thickest) [thickest, at] = [extinction, walked + share * length];
    });
    walked += length;
  }
  return { seconds, at };
}

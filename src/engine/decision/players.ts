// The errands of people whom a program moves. Nothing walks them to a place, so what they do is read from where they are.
import type { Agent } from '../agents/population.ts';
import { distance, distanceToBox } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { isLevelWith } from '../surface/spot.ts';
import { isWalkIn } from '../world/entity.ts';
import { SPACING } from '../world/place.ts';
import type { Deps } from './deps.ts';
import type { Errand } from './errand.ts';
import type { Errands } from './errands.ts';

type Needs = Deps<'population' | 'now'> & { errands: Errands };

/** Metres from their place within which they can be served, and beyond which they have left it. */
const REACH = 1.5;
const LEFT = 2.6;
/** Metres round a thing and its queue within which they keep their turn. */
const AROUND = 4;
/** Metres a second below which they stand. */
const STANDING = 0.3;
/** Seconds for which a person waits for them to come, and that they have to settle on a seat. */
const AWAITED = 20;
const SETTLING = 1.5;

function hasLeft({ population, now, errands }: Needs, agent: Agent, errand: Errand, isMoving: boolean): boolean {
  const { phase, station, since } = errand;
  const here = population.spotOf(agent.slot);
  if (phase === 'going') return station.service.isPersonal && now.time - since > AWAITED;
  const fromThing = distanceToBox(here, station.entity.box);
  if (isWalkIn(station)) return fromThing > LEFT;
  const place = errands.placeOf(errand);
  const fromPlace = isLevelWith(here, place) ? distance(here, place) : Infinity;
  if (phase !== 'using') return fromPlace > LEFT && fromThing > AROUND + SPACING * station.entity.queue.length;
  return fromPlace > LEFT || (isMoving && station.service.posture > 0 && now.time - since > SETTLING);
}

/** Starts the service of someone who has stopped at their place, and breaks off that of someone who walks away. */
export function watchPlayer(deps: Needs, agent: Agent): void {
  const { population, errands } = deps;
  const errand = errands.all.of(agent);
  if (!errand) return;
  const { velocity } = population.bodies;
  const isMoving = hypot(velocity[2 * agent.slot], velocity[2 * agent.slot + 1]) > STANDING;
  if (hasLeft(deps, agent, errand, isMoving)) errands.cancel(agent, 'failed');
  else if (errand.phase === 'approaching' && !isMoving) {
    if (distance(population.spotOf(agent.slot), errands.placeOf(errand)) < REACH) errands.arrive(agent);
  }
}

import type { Agent } from '../agents/population.ts';
import { along, directionTo, distance, distanceToBox } from '../core/geometry/region.ts';
import { goalAt } from '../routing/goal.ts';
import type { Located } from '../surface/navmesh.ts';
import { covers, spotAt, type Footprint, type Spot } from '../surface/spot.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';
import type { Deps } from './deps.ts';

/** Metres around something in use, and around a doorway, that idle people leave free. */
const KEEP_CLEAR = 2;
const DOORWAY = 1.2;
const TRIES = 12;
const GOOD_ENOUGH = 0.1;

/** Where people keep coming in. */
export type Entrances = readonly Footprint[];

/** 0 where someone standing is in nobody's way. */
function hindrance({ world }: Deps<'world'>, spot: Located, entrances: Entrances): number {
  const { places, ground } = world;
  const things = places
    .usedNear(spot, KEEP_CLEAR)
    .reduce((most, { box }) => Math.max(most, KEEP_CLEAR - distanceToBox(spot, box)), 0);
  const inEntrance = entrances.some((entrance) => covers(entrance, spot));
  return (
    things +
    Number(ground.navigator.bottlenecks.isInDoorway(spot, DOORWAY)) +
    Number(inEntrance) +
    2 * Number(ground.isOnStairs(spot))
  );
}

/** A step beyond the nearest end of any flight. */
function offTheStairs({ world }: Deps<'world'>, here: Spot): Spot {
  const ends = world.site.flights.flatMap(({ from, via, to }) => [
    spotAt(along(from, directionTo(via[0] ?? to, from), 0.5), from.z),
    spotAt(along(to, directionTo(via.at(-1) ?? from, to), 0.5), to.z),
  ]);
  const away = (end: Spot): number => distance(end, here) + 2 * Math.abs(end.z - here.z);
  return ends.reduce((a, b) => (away(b) < away(a) ? b : a));
}

/** For someone who is in the way, a better spot a few steps off: by a wall if there is one. */
export function spotAside(
  deps: Deps<'world' | 'population' | 'random'>,
  { slot }: Agent,
  entrances: Entrances,
  farthest: number,
): Spot | undefined {
  const { world, population, random } = deps;
  const space = world.ground.spaceFor();
  const here = space.locate(population.spotOf(slot), 0.6);
  const present = here ? hindrance(deps, here, entrances) : 0;
  if (!here || present < 2 * GOOD_ENOUGH + 0.01) return undefined;
  const eye = world.ground.isOnStairs(here) ? space.locate(offTheStairs(deps, here), 0.6) : here;
  let best: Spot | undefined;
  let least = present - GOOD_ENOUGH;
  for (let i = 0; eye && i < TRIES && least > GOOD_ENOUGH; i++) {
    const angle = random.between(0, 2 * Math.PI);
    const direction = { x: cos(angle), y: sin(angle) };
    const wanted = random.between(2, farthest);
    const free = space.run(eye, direction, wanted + 0.3) - 0.3;
    const spot = free > 0.5 && space.reach(eye, along(eye, direction, free));
    if (!spot) continue;
    const cost = hindrance(deps, spot, entrances) + (free < wanted - 0.01 ? 0 : 0.05);
    if (cost < least && !world.ground.crossesBarrier(eye, spot)) [best, least] = [spot, cost];
  }
  return best && spotAt(best, best.z);
}

/** Moves someone who has nothing to do out of the way. */
export function standAside(
  deps: Deps<'world' | 'population' | 'steering' | 'random'>,
  agent: Agent,
  entrances: Entrances,
  farthest = 6,
): void {
  const spot = spotAside(deps, agent, entrances, farthest);
  if (spot) deps.steering.walk(agent.slot, goalAt(spot), 0.6);
}

import type { Agent } from '../agents/population.ts';
import { along, contains, distanceToBox, type Region } from '../core/geometry/region.ts';
import { goalAt, type Spot } from '../routing/terrain.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';
import type { Deps } from './deps.ts';

/** Metres around something in use, and around a doorway, that idle people leave free. */
const KEEP_CLEAR = 2;
const DOORWAY = 1.2;
const TRIES = 12;
const GOOD_ENOUGH = 0.1;

/** Where people keep coming in. */
export type Entrances = readonly { deck: number; region: Region }[];

/** 0 where someone standing is in nobody's way. */
function hindrance({ world }: Deps<'world'>, spot: Spot, entrances: Entrances): number {
  const { places, ground, site } = world;
  const things = places
    .usedNear(spot, KEEP_CLEAR)
    .reduce((most, { box }) => Math.max(most, KEEP_CLEAR - distanceToBox(spot, box)), 0);
  const inEntrance = entrances.some(({ deck, region }) => deck === spot.deck && contains(region, spot.x, spot.y));
  return (
    things +
    Number(ground.isInDoorway(spot, DOORWAY)) +
    Number(inEntrance) +
    2 * Number(spot.deck >= site.floors.length)
  );
}

/** Sends someone who has nothing to do, and is in the way, a few steps off: by a wall if there is one. */
export function standAside(
  deps: Deps<'world' | 'population' | 'random'>,
  { slot }: Agent,
  entrances: Entrances,
  farthest = 6,
): void {
  const { world, population, random } = deps;
  const here = population.steering.spotOf(slot);
  const present = hindrance(deps, here, entrances);
  if (present < 2 * GOOD_ENOUGH + 0.01) return;
  const flight = world.site.flights.find(({ deck }) => deck === here.deck);
  const from = flight ? { ...along(flight.to, flight.direction, 0.5), deck: flight.to.deck } : here;
  const mesh = world.ground.meshOf(from.deck);
  const eye = mesh.locate(from, 0.6);
  let best: Spot | undefined;
  let least = present - GOOD_ENOUGH;
  for (let i = 0; eye && i < TRIES && least > GOOD_ENOUGH; i++) {
    const angle = random.between(0, 2 * Math.PI);
    const direction = { x: cos(angle), y: sin(angle) };
    const wanted = random.between(2, farthest);
    const free = mesh.outline.run(eye, direction, wanted + 0.3) - 0.3;
    const spot = { ...along(eye, direction, free), deck: from.deck };
    const cost = hindrance(deps, spot, entrances) + (free < wanted - 0.01 ? 0 : 0.05);
    if (free > 0.5 && cost < least && !world.ground.crossesBarrier(from.deck, eye, spot)) [best, least] = [spot, cost];
  }
  if (best) population.steering.walk(slot, goalAt(best), 0.6);
}

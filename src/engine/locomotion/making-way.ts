// What happens to people when an obstacle is put among them.
import type { Population } from '../agents/population.ts';
import { grown } from '../core/geometry/region.ts';
import type { Located } from '../surface/navmesh.ts';
import { isBody } from '../surface/obstacles.ts';
import { heightFrom, SAME_LEVEL } from '../surface/spot.ts';
import type { Ground } from '../world/ground.ts';
import type { Deps } from './deps.ts';

/** Metres from an obstacle within which a walker looks at its route at once. The rest do so in good time anyway. */
const NEAR = 3;
/** Metres. Someone who is pressed less far into an obstacle than this works free of it unaided. */
const PRESSED = 0.1;
const FARTHEST = 200;

/** Moves someone out of the solids, to the nearest spot that no wall and no barrier parts them from. */
function pushAside(population: Population, ground: Ground, slot: number): void {
  const { bodies } = population;
  const here = population.spotOf(slot);
  const space = ground.spaceFor(bodies.radius[slot]);
  if (space.isFree(here) || space.locate(here, PRESSED)) return;
  const isOpen = (from: Located, to: Located): boolean => !ground.crossesBarrier(from, to);
  const free = space.locate(here, 2, isOpen) ?? space.locate(here, FARTHEST, isOpen);
  if (free) bodies.position.set([free.x, free.y, free.z], 3 * slot);
}

/** For the obstacles that have just come or moved. Call it before they settle. */
export function makeWay({
  world: { ground },
  population,
  steering,
  now,
}: Deps<'world' | 'population' | 'steering' | 'now'>): void {
  const { position, carried } = population.bodies;
  for (const obstacle of ground.obstacles.loose) {
    if (obstacle.since < now.step - 1) continue;
    const { minX, minY, maxX, maxY } = grown(obstacle.box, NEAR);
    for (let slot = 0, { length } = population.agents; slot < length; slot++) {
      const x = position[3 * slot];
      const y = position[3 * slot + 1];
      if (x < minX || x > maxX || y < minY || y > maxY) continue;
      if (carried[slot] || heightFrom(obstacle, position[3 * slot + 2]) >= SAME_LEVEL) continue;
      if (!isBody(obstacle)) pushAside(population, ground, slot);
      steering.review(slot);
    }
  }
}

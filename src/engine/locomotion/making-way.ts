// What happens to people when an obstacle is put among them.
import type { Population } from '../agents/population.ts';
import { grown } from '../core/geometry/region.ts';
import type { Located } from '../surface/navmesh.ts';
import { isBody, type Obstacle } from '../surface/obstacles.ts';
import { heightFrom, SAME_LEVEL } from '../surface/spot.ts';
import type { Ground } from '../world/ground.ts';

/** Metres from an obstacle within which a walker looks at its route at once. The rest do so in good time anyway. */
const NEAR = 3;
/** Metres. Someone who is pressed less far into an obstacle than this works free of it unaided. */
const PRESSED = 0.1;
const FARTHEST = 200;

/** Moves someone out of the solids, to the nearest spot that no wall and no barrier parts them from. */
function pushAside({ bodies, steering }: Population, ground: Ground, slot: number): void {
  const here = steering.spotOf(slot);
  const space = ground.spaceFor(bodies.radius[slot]);
  if (space.isFree(here) || space.locate(here, PRESSED)) return;
  const isOpen = (from: Located, to: Located): boolean => !ground.crossesBarrier(from, to);
  const free = space.locate(here, 2, isOpen) ?? space.locate(here, FARTHEST, isOpen);
  if (free) bodies.position.set([free.x, free.y, free.z], 3 * slot);
}

/** Call it with obstacles that have come or moved, before they settle. */
export function makeWayFor(obstacles: readonly Obstacle[], population: Population, ground: Ground): void {
  const { position, carried } = population.bodies;
  for (const obstacle of obstacles) {
    const { minX, minY, maxX, maxY } = grown(obstacle.box, NEAR);
    for (let slot = 0, { length } = population.agents; slot < length; slot++) {
      const x = position[3 * slot];
      const y = position[3 * slot + 1];
      if (x < minX || x > maxX || y < minY || y > maxY) continue;
      if (carried[slot] || heightFrom(obstacle, position[3 * slot + 2]) >= SAME_LEVEL) continue;
      if (!isBody(obstacle)) pushAside(population, ground, slot);
      population.steering.review(slot);
    }
  }
}

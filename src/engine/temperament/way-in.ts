import type { Spawn } from '../agents/spawn.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { isExit, type Entity } from '../world/entity.ts';
import type { World } from '../world/world.ts';

/** Metres. */
const BESIDE = 8;

/** The exit that a spawn lies beside, with all of its area. People who start all over a room came in by none. */
export function wayIn({ places }: World, spawn: Spawn): Entity | undefined {
  const { middle, box } = spawn;
  const corners = [box.minX, box.maxX].flatMap((x) => [box.minY, box.maxY].map((y) => ({ x, y })));
  return places
    .usedNear(middle, BESIDE)
    .filter((entity) => entity.stations.some(isExit) && corners.every((at) => distanceToBox(at, entity.box) < BESIDE))
    .sort((a, b) => distanceToBox(middle, a.box) - distanceToBox(middle, b.box) || a.id - b.id)[0];
}

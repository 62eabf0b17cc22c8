import { distance, distanceToBox, nearestOnSegment } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import type { FreeSpace } from './free-space.ts';
import type { Located } from './navmesh.ts';
import type { NavmeshTile } from './navmesh-tile.ts';
import { heightFrom, spotAt, type Spot } from './spot.ts';
import { heightAt } from './tiles.ts';

/** Metres that a spot may have to go to get out of a loose obstacle. */
const WIDEST_OBSTACLE = 200;

const apart = (a: Spot, b: Spot): number => hypot(distance(a, b), a.z - b.z);

/** The spot of a tile that is nearest on the plan. */
function nearestOn({ tile, mesh, borders }: NavmeshTile, spot: Spot): Spot {
  const points =
    mesh.triangleAt(spot.x, spot.y) >= 0 ? [spot] : borders.items.map(({ ends }) => nearestOnSegment(...ends, spot));
  const point = points.reduce((a, b) => (distance(b, spot) < distance(a, spot) ? b : a));
  return spotAt(point, heightAt(tile, point));
}

/** The free spot that is nearest to one anywhere in space, however far that is. */
export function nearestFree(space: FreeSpace, spot: Spot): Located | undefined {
  const tiles = space.navmesh.tiles
    .filter(({ mesh }) => mesh.size > 0)
    .map((part) => ({ part, least: hypot(distanceToBox(spot, part.tile.box), heightFrom(part.tile, spot.z)) }))
    .sort((a, b) => a.least - b.least);
  let best: Located | undefined;
  for (const { part, least } of tiles) {
    if (best && apart(best, spot) <= least) break;
    const near = nearestOn(part, spot);
    // A point on the very edge is taken from a hair inside it.
    const beyond =
      near.x === spot.x && near.y === spot.y
        ? near
        : { ...near, x: near.x + 1e-6 * (spot.x - near.x), y: near.y + 1e-6 * (spot.y - near.y) };
    const found = space.locate(beyond, 0.1) ?? space.locate(beyond, WIDEST_OBSTACLE);
    if (found && (!best || apart(found, spot) < apart(best, spot))) best = found;
  }
  return best;
}

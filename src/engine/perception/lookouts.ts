// The places that someone who is looking for something goes to. All of a floor is in view from one near by.
import { BoxIndex } from '../core/geometry/box-index.ts';
import { islandsOf } from '../surface/islands.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import { boxAround, distance, type Point } from '../core/geometry/region.ts';
import { isLevelWith, type Spot } from '../surface/spot.ts';
import { listIn } from '../core/numeric/maps.ts';

/** Its id is its place among them all. */
export interface Lookout extends Spot {
  id: number;
}

/** Metres between lookouts in the open, and the least from a wall. */
const SPACING = 6;
const CLEARANCE = 0.3;
/** Square metres. A smaller part of a floor is a gap between walls, and no room. */
const SMALLEST_ROOM = 1;

/** Points spread over a triangle, about `SPACING / 2` apart along its longest side. */
function samplesOf([a, b, c]: Point[], area: number): Point[] {
  const longest = Math.max(distance(a, b), distance(b, c), distance(c, a));
  const count = Math.ceil(Math.max((4 * area) / (SPACING * SPACING), longest / SPACING));
  return Array.from({ length: count }, (_, i) => {
    const [depth, across] = [Math.sqrt((i + 0.45) / count), (0.5 + i * 0.618034) % 1];
    const [toB, toC] = [depth * across, depth * (1 - across)];
    return { x: a.x + toB * (b.x - a.x) + toC * (c.x - a.x), y: a.y + toB * (b.y - a.y) + toC * (c.y - a.y) };
  });
}

/** Takes the navmesh that light crosses. Nobody looks out from stairs. */
export function findLookouts(navmesh: Navmesh): BoxIndex<Lookout> {
  const islands = islandsOf(navmesh);
  const samples = navmesh.tiles.flatMap(({ tile, mesh, first }) =>
    Array.from({ length: tile.layer.isStairs ? 0 : mesh.size }, (_, i) => i)
      .filter((i) => islands.areas[islands.of[first + i]] >= SMALLEST_ROOM)
      .flatMap((i) => samplesOf(mesh.cornersOf(i), mesh.areaOf(i)).map((point) => navmesh.locatedIn(first + i, point)))
      .map((spot) => ({ spot, room: navmesh.nearestWall(spot, 1.5)?.metres ?? 1.5 })),
  );
  const cells = new Map<string, Located[]>();
  const cellOf = ({ x, y }: Point, east = 0, north = 0): Located[] =>
    listIn(cells, `${Math.floor(x / SPACING) + east} ${Math.floor(y / SPACING) + north}`);
  const isBeside = (a: Located, b: Located): boolean =>
    distance(a, b) < SPACING && (navmesh.surface.grade > 0 || isLevelWith(a, b)) && navmesh.sees(a, b);
  const lookouts = samples
    .filter(({ room }) => room > CLEARANCE)
    .sort((a, b) => b.room - a.room)
    .filter(({ spot }) => {
      const near = [-1, 0, 1].flatMap((east) => [-1, 0, 1].flatMap((north) => cellOf(spot, east, north)));
      return !near.some((other) => isBeside(spot, other)) && cellOf(spot).push(spot);
    })
    .map(({ spot: { x, y, z } }, id) => ({ x, y, z, id }));
  return new BoxIndex(lookouts, (lookout) => boxAround(lookout, 0));
}

// The places that someone who is looking for something goes to. All of a floor is in view from one near by.
import type { Mesh } from '../core/geometry/mesh.ts';
import { distance, type Point } from '../core/geometry/region.ts';
import type { Spot } from '../routing/terrain.ts';
import { listIn } from '../core/numeric/maps.ts';

/** Its id is its place among those of all floors. */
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

function lookoutsOn(mesh: Mesh): Point[] {
  const roominess = (point: Point): number => mesh.outline.nearest(point, 1.5)?.metres ?? 1.5;
  const samples = Array.from({ length: mesh.size }, (_, triangle) =>
    mesh.partAreas[mesh.parts[triangle]] < SMALLEST_ROOM
      ? []
      : samplesOf(mesh.cornersOf(triangle), mesh.areaOf(triangle)).map((point) => ({
          ...point,
          triangle,
          room: roominess(point),
        })),
  ).flat();
  const cells = new Map<string, Point[]>();
  const cellOf = ({ x, y }: Point, east = 0, north = 0): Point[] =>
    listIn(cells, `${Math.floor(x / SPACING) + east} ${Math.floor(y / SPACING) + north}`);
  return samples
    .filter(({ room }) => room > CLEARANCE)
    .sort((a, b) => b.room - a.room)
    .filter((sample) => {
      const near = [-1, 0, 1].flatMap((east) => [-1, 0, 1].flatMap((north) => cellOf(sample, east, north)));
      if (near.some((other) => distance(other, sample) < SPACING && mesh.sees(sample, other))) return false;
      return cellOf(sample).push(sample);
    });
}

/** Takes the mesh of each floor. */
export const findLookouts = (meshes: readonly Mesh[]): Lookout[] =>
  meshes
    .flatMap((mesh, deck) => lookoutsOn(mesh).map(({ x, y }) => ({ x, y, deck })))
    .map(({ x, y, deck }, id) => ({ x, y, deck, id }));

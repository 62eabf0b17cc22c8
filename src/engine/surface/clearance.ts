// The part of a tile that keeps a clearance from every wall and obstacle, which is where a body's centre can be.
import { subtract } from '../core/geometry/clipping.ts';
import { edgesRound, strokeOf, type Edge, type Jut } from '../core/geometry/offset.ts';
import { areaOf, boxesTouch, distance, edgesOf, grown, type Region, type Ring } from '../core/geometry/region.ts';
import { boxBetween } from '../core/geometry/box-index.ts';
import { spotAlong } from './seams.ts';
import { SAME_LEVEL, type Footprint } from './spot.ts';
import type { Surface, Wall } from './surface.ts';
import { heightAt, type Tile } from './tiles.ts';

/** Metres from a tile within which a wall or an obstacle takes from it. A corner reaches farthest. */
export const reachOf = (clearance: number): number => 1.5 * clearance + 0.01;

/** Metres of a wall that are tried at a time, to see whether it stands on sloping ground or passes over it. */
const SAMPLE = 0.4;
/** Metres. Rounding leaves strips thinner than this behind walls. */
const SLIVER = 0.0012;

/** The edges round the outside of a shape, with the open ground on their left. */
export const edgesAbout = (region: Region): Edge[][] => region.map((ring) => edgesRound(ring.toReversed()));

/** The parts of a wall that stand on a tile's ground or beside it. */
function partsOn(tile: Tile, wall: Wall, reach: number): Edge[] {
  const { a, b, direction } = wall;
  if (!tile.faces && a.z === b.z) return Math.abs(a.z - tile.low) < SAME_LEVEL ? [wall] : [];
  const [length, near] = [distance(a, b), grown(tile.box, reach)];
  const count = Math.ceil(length / SAMPLE);
  const at = (i: number): Wall['a'] => (i === 0 ? a : i === count ? b : spotAlong(a, b, (i * length) / count));
  const parts: Edge[] = [];
  for (let i = 0, first = 0; i <= count; i++) {
    const middle = at(i + 0.5);
    const isNear = i < count && boxesTouch(boxBetween(at(i), at(i + 1)), near);
    if (isNear && Math.abs(heightAt(tile, middle, reach + SAMPLE) - middle.z) < SAME_LEVEL) continue;
    if (i > first) parts.push({ a: at(first), b: at(i), direction, onward: i === count ? wall.onward : direction });
    first = i + 1;
  }
  return parts;
}

/** The walls that matter to a tile, in runs that follow on from each other. */
function runsOn(surface: Surface, tile: Tile, reach: number): Edge[][] {
  const runs: Edge[][] = [];
  for (const wall of surface.walls.touching(grown(tile.box, reach)).sort((a, b) => a.id - b.id)) {
    if (Math.min(wall.a.z, wall.b.z) > tile.high + SAME_LEVEL) continue;
    if (Math.max(wall.a.z, wall.b.z) < tile.low - SAME_LEVEL) continue;
    for (const part of partsOn(tile, wall, reach)) {
      if (runs.at(-1)?.at(-1)!.b === part.a) runs.at(-1)!.push(part);
      else runs.push([part]);
    }
  }
  return runs;
}

const isSliver = (ring: Ring): boolean =>
  2 * Math.abs(areaOf([ring])) < SLIVER * edgesOf([ring]).reduce((metres, edge) => metres + distance(...edge), 0);

/** `juts` has every corner that juts into the region, among others that lie outside it. */
export function clearPart(
  surface: Surface,
  tile: Tile,
  obstacles: readonly Footprint[],
  clearance: number,
): { region: Region; juts: Jut[] } {
  const juts: Jut[] = [];
  const runs = [...runsOn(surface, tile, reachOf(clearance)), ...obstacles.flatMap(({ region }) => edgesAbout(region))];
  const strokes = runs.map((edges) => strokeOf(edges, clearance, juts));
  const region = subtract(tile.region, [strokes, ...obstacles.map(({ region }) => region)]);
  return { region: region.filter((ring) => !isSliver(ring)), juts };
}

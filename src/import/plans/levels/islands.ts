// The stretches of ground within which a body can get about, and which of them belong to the place.
import { best } from '../shapes.ts';
import type { Links } from './links.ts';
import { NONE } from './spots.ts';
import type { Face } from './triangles.ts';

export interface Island {
  spots: number[];
  area: number;
  /** Its mean width, in metres. */
  width: number;
  /** Shares of its area: with a ceiling, under the back of a face, on the back of one, and over other ground. */
  indoors: number;
  lidded: number;
  upturned: number;
  raised: number;
  /** Shares of its rim: at walls, and at the backs of walls. */
  walled: number;
  walledWithin: number;
  /** How many faces it lies on or ends at. A sea or the bottom of a sky has very few. */
  faces: number;
}

/** Metres: a little less than half of the narrowest body, and how far an island reaches from where that fits. */
const [ROOM, FRINGE] = [0.17, 0.7];
/** Metres: what is higher is no ceiling, but a sky. */
const HIGHEST_CEILING = 12;
/** Square metres: the least that is a place of its own, unless the level says so, and the least that is worth a word. */
export const [SMALLEST_PLACE, SMALLEST_TOLD_OF] = [10, 4];

/** Square metres: ground that has more for each of its faces is bare, and the rest of it counts for little. */
const AREA_A_FACE = 30;

function describe(members: number[], { spots, to, stops }: Links): Island {
  const island = {
    spots: members,
    area: 0,
    indoors: 0,
    lidded: 0,
    upturned: 0,
    raised: 0,
    walled: 0,
    walledWithin: 0,
    faces: 0,
  };
  const faces = new Set<Face>();
  let [rim, last] = [0, undefined as Face | undefined];
  for (const spot of members) {
    const [column, ceiling] = [spots.column[spot], spots.ceiling[spot]];
    const area = spots.grid.areaOf(column);
    island.area += area;
    if (Math.abs(ceiling) < HIGHEST_CEILING) island.indoors += area;
    if (ceiling < 0) island.lidded += area;
    if (spots.face[spot].upwardness < 0) island.upturned += area;
    let below = spots.first[column];
    while (below !== NONE && !(spots.z[below] < spots.z[spot] && spots.z[below] > spots.z[spot] - HIGHEST_CEILING))
      below = spots.next[below];
    if (below !== NONE) island.raised += area;
    if (spots.face[spot] !== last) faces.add((last = spots.face[spot]));
    for (let side = 4 * spot; side < 4 * spot + 4; side++) {
      if (to[side] !== NONE) continue;
      const { type, face } = stops.get(side)!;
      const length = spots.grid.spacing(column, (side + 1) & 1);
      rim += length;
      faces.add(face);
      if (type !== 'drop') island.walled += length;
      if (type === 'back of a wall') island.walledWithin += length;
    }
  }
  for (const key of ['indoors', 'lidded', 'upturned', 'raised'] as const) island[key] /= island.area;
  for (const key of ['walled', 'walledWithin'] as const) island[key] /= rim || 1;
  return { ...island, width: (2 * island.area) / rim, faces: faces.size };
}

/** Ledges and the tops of walls, which are too narrow for a body, belong to no island. */
export function islandsOf(links: Links, room = ROOM): Island[] {
  const { count, grid, column } = links.spots;
  const isRoomy = Uint8Array.from({ length: count }, (_, spot) => Number(links.hasRoom(spot, room)));
  const islandOf = new Int32Array(count).fill(NONE);
  const members: number[][] = [];
  for (let first = 0; first < count; first++) {
    if (!isRoomy[first] || islandOf[first] !== NONE) continue;
    const island = (islandOf[first] = members.length);
    members.push(
      links.spread([first], (spot) => isRoomy[spot] > 0 && islandOf[spot] === NONE && (islandOf[spot] = island) >= 0),
    );
  }
  const out = new Float32Array(count);
  links.spread(members.flat(), (spot, from, direction) => {
    if (islandOf[spot] !== NONE || out[from] > FRINGE) return false;
    out[spot] = out[from] + grid.spacing(column[from], direction);
    members[(islandOf[spot] = islandOf[from])].push(spot);
    return true;
  });
  return members.map((spots) => describe(spots, links));
}

const isInSolid = ({ lidded, walledWithin }: Island): boolean => lidded > 0.8 && walledWithin > 0.5;
/** A wall may reach into the ceiling, or be wound inside out. */
const isInWall = ({ walled, walledWithin, width }: Island): boolean =>
  walledWithin > 0.8 || (walled > 0.95 && width < 1);
const isBackdrop = ({ area, faces }: Island): boolean => area > 5 * AREA_A_FACE * faces;
const isRoof = ({ indoors, raised, walled }: Island): boolean => raised > 0.5 && indoors < 0.3 && walled < 0.25;

/**
 * Keeps the likeliest island, which comes first, and those that are rooms, nearly as large, or `meant` by the level's
 * author. What is left out is roofs, the tops of things and the like, without the insides of solids.
 */
export function sortOut(islands: Island[], isMeant: (island: Island) => boolean): Record<'kept' | 'leftOut', Island[]> {
  const open = islands.filter((island) => !isInSolid(island));
  const meant = new Set(open.filter(isMeant));
  const merit = (island: Island): number =>
    (Math.min(island.area, AREA_A_FACE * island.faces) + 0.01 * island.area) *
    Math.sqrt(island.faces) *
    (isRoof(island) ? 0.1 : 1 - 0.6 * Math.max(island.raised - island.indoors, 0)) *
    (meant.has(island) ? 4 : 1);
  const main = best(open.length > 0 ? open : islands, merit);
  if (!main) return { kept: [], leftOut: [] };
  const isKept = (island: Island): boolean =>
    meant.has(island) ||
    (island.area >= SMALLEST_PLACE &&
      !(isBackdrop(island) && !isBackdrop(main) && island.area > 3 * main.area) &&
      (island.indoors > 0.5
        ? island.walled > 0.25 || island.area > 0.25 * main.area
        : merit(island) > 0.2 * merit(main) && !isRoof(island)));
  const others = open.filter((island) => island !== main && (meant.has(island) || !isInWall(island)));
  return {
    kept: [main, ...others.filter(isKept)],
    leftOut: others.filter(
      (island) => !isKept(island) && island.area >= SMALLEST_TOLD_OF && !(isRoof(island) && island.upturned > 0.5),
    ),
  };
}

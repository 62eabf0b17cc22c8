// Doors for the rooms that a plan leaves sealed.
import { boxBetween, BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { along, boxAround, crossing, directionTo, distance, leftOf } from '../../engine/core/geometry/region.ts';
import { nearestOnSegment, strip, type Point, type Region, type Segment } from '../../engine/core/geometry/region.ts';
import { clamp } from '../../engine/core/numeric/portable-math.ts';
import { Atlas } from './atlas.ts';
import type { Level } from './drawing.ts';
import { CLEARANCE, Groups, Parts, type Part } from './parts.ts';
import { best, midpoint } from './shapes.ts';

/** Metres, and square metres. */
const THICKEST_WALL = 0.7;
const SMALLEST_ROOM = 0.7;
const STEP = 0.2;
const DOOR_REACH = 0.8;
/** Square metres: a sealed space of such a size is likelier a room than a shaft or a courtyard. */
const ROOM_SIZES = [3.5, 80];

/** A straight stretch of wall with another part behind it, as pairs of points that face each other across it. */
interface PartyWall {
  parts: [Part, Part];
  pairs: [Point, Point][];
}

function partyWalls({ edges }: Parts): PartyWall[] {
  const walls: PartyWall[] = [];
  for (const { edge, part } of edges.items) {
    if (part.area < SMALLEST_ROOM) continue;
    const ahead = directionTo(...edge);
    const outwards = leftOf({ x: -ahead.x, y: -ahead.y });
    let wall: PartyWall | undefined;
    for (let metres = STEP / 2; metres < distance(...edge); metres += STEP) {
      const here = along(edge[0], ahead, metres);
      const [from, to] = [along(here, outwards, 0.01), along(here, outwards, THICKEST_WALL + 2 * CLEARANCE)];
      const hits = edges
        .touching(boxBetween(from, to))
        .map((other) => ({ behind: other.part, share: crossing(from, to, ...other.edge) }));
      const hit = best(
        hits.filter(({ share }) => share >= 0),
        ({ share }) => -share,
      );
      if (!hit || hit.behind === part || hit.behind.area < SMALLEST_ROOM) wall = undefined;
      else {
        if (wall?.parts[1] !== hit.behind) walls.push((wall = { parts: [part, hit.behind], pairs: [] }));
        wall.pairs.push([here, along(from, outwards, hit.share * distance(from, to))]);
      }
    }
  }
  return walls.filter(({ pairs }) => pairs.length >= 2);
}

/**
 * Doorways that join up a floor. A door goes where one is drawn, or else into the longest wall that a room shares
 * with a passage, or with its best-connected neighbour. With `used`, only rooms that hold one of those points,
 * have a door drawn or are of a room's size are opened, unless most of the floor would stay sealed.
 */
export function missingDoorways(
  floor: Region,
  { doors, shutDoors = [], passages = [] }: Level,
  used?: readonly Point[],
): Region[] {
  const parts = new Parts(floor);
  if (parts.all.length < 2) return [];
  const isShut = (pair: Segment): boolean => shutDoors.some((door) => distance(door, midpoint(...pair)) < 0.5);
  const walls = partyWalls(parts).filter(({ pairs }) => !pairs.some(isShut));
  const neighbours = new Map(parts.all.map((part) => [part, new Set<Part>()]));
  for (const wall of walls) neighbours.get(wall.parts[0])!.add(wall.parts[1]);

  const largest = best(parts.all, ({ area }) => area)!;
  const isMostlySealed = largest.area < 0.5 * parts.all.reduce((total, { area }) => total + area, 0);
  const inUse =
    used && !isMostlySealed && new Set([largest, ...[...used, ...doors].map((at) => parts.nearest(at, 0.5)?.part)]);
  const [drawnDoors, passage] = [new BoxIndex(doors, (door) => boxAround(door, 0)), new Atlas(passages)];
  const options = walls.map(({ parts: sides, pairs }) => {
    const drawn = best(pairs, (pair) => {
      const [door] = drawnDoors.nearest(midpoint(...pair), 1, 0.35);
      return door ? -distance(door, midpoint(...pair)) : -Infinity;
    });
    const hub = Math.max(...sides.map((part) => neighbours.get(part)!.size + Math.sqrt(part.area) / 4));
    const isPassage = pairs[pairs.length >> 1].some((point) => passage.contains(point));
    const length = STEP * pairs.length;
    const merit = (drawn ? 1e6 : 0) + (length >= 0.8 ? 1e5 : 0) + (isPassage ? 1e4 : 0) + hub + length / 1000;
    const width = drawn ? 0.85 : clamp(length / 3, 0.8, 2);
    return { sides, drawn, merit, doorway: strip(...(drawn ?? pairs[pairs.length >> 1]), width) };
  });
  const isWanted = (part: Part): boolean =>
    inUse ? inUse.has(part) || (part.area > ROOM_SIZES[0] && part.area < ROOM_SIZES[1]) : part.area > 2;
  const groups = new Groups<Part>();
  const isSure = ({ sides, drawn }: (typeof options)[number]): boolean => Boolean(drawn) || sides.every(isWanted);
  const tree = options
    .filter((option) => isSure(option) || (used && option.sides.some(isWanted)))
    .sort((a, b) => Number(isSure(b)) - Number(isSure(a)) || b.merit - a.merit)
    .filter(({ sides }) => groups.join(...sides));
  // A space that is not wanted for itself is opened only as the way to another.
  const ways = new Map<Part, number>();
  for (const part of tree.flatMap(({ sides }) => sides)) ways.set(part, (ways.get(part) ?? 0) + 1);
  return tree
    .filter((option) => isSure(option) || option.sides.every((part) => isWanted(part) || ways.get(part)! > 1))
    .map(({ doorway }) => doorway);
}

/** Doorways at the marks of doors that lie between two parts of a floor, whatever the shape of the wall there. */
export function drawnDoorways(floor: Region, doors: readonly Point[]): Region[] {
  if (doors.length === 0) return [];
  const { edges } = new Parts(floor);
  return doors.flatMap((door) => {
    const near = edges
      .touching(boxAround(door, DOOR_REACH))
      .map(({ edge, part }) => ({ part, at: nearestOnSegment(...edge, door) }))
      .filter(({ at, part }) => distance(at, door) < DOOR_REACH && part.area > SMALLEST_ROOM / 3)
      .sort((a, b) => distance(a.at, door) - distance(b.at, door));
    const other = near.find(({ part }) => part !== near[0].part);
    if (!other) return [];
    const own = near[0].part.atlas.contains(door) ? door : near[0].at;
    // A door in an open gap may have a cupboard beside it.
    const isAcross = own !== door || distance(near[0].at, door) < 0.1 || other.part.area > ROOM_SIZES[0];
    return isAcross ? [strip(along(own, directionTo(other.at, own), 0.1), other.at, 0.85)] : [];
  });
}

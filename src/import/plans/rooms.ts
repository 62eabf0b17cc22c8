// The spaces that a floor falls into when its doorways are shut.
import { inflate, intersect, subtract, unite } from '../../engine/core/geometry/clipping.ts';
import { Outline } from '../../engine/core/geometry/outline.ts';
import {
  along,
  areaOf,
  boundsOf,
  boxAround,
  directionTo,
  distance,
  nearestOnSegment,
  strip,
  type Point,
  type Region,
  type Segment,
} from '../../engine/core/geometry/region.ts';
import { Atlas } from './atlas.ts';
import type { Level, Thing } from './drawing.ts';
import { Parts } from './parts.ts';
import { best, middleOf, piecesOf, rectangle, simplified, withoutHoles, withoutSlivers } from './shapes.ts';

/** Metres: a gap of up to twice this parts two rooms. */
export const HALF_DOORWAY = 0.58;
/** The same within a space of over `HALL` square metres, as shops and halls have wider doors. */
export const HALF_GATEWAY = 1.05;
/** The same among passages and cubicles, which are themselves no wider than a wide doorway. */
const HALF_HATCH = 0.44;
const HALL = 200;
/** Square metres. */
const [SMALLEST_ROOM, DOORWAY] = [1.2, 3.2];

/** The spaces that gaps of twice `half` part, if they are anywhere wider than that by twice `spare`. */
function spacesIn(floor: Region, half: number, spare = 0): Region[] {
  const atlas = new Atlas(floor);
  return new Parts(floor, half).all.flatMap(({ core, area }) => {
    const space = (area > 1 || inflate(core, -spare).length > 0) && atlas.sharedWith(inflate(core, half));
    return space && space.length > 0 ? [best(piecesOf(space), areaOf)!] : [];
  });
}

/** With a thin wall across the gap of each door. */
export function withDoorsShut(floor: Region, doors: readonly Point[]): Region {
  const walls = new Outline(floor);
  const leaves = doors.flatMap((door) => {
    // A door lies halfway between its jambs.
    const gaps = walls.edges.touching(boxAround(door, HALF_GATEWAY)).flatMap((edge): Segment[] => {
      const jamb = nearestOnSegment(...edge, door);
      const [half, across] = [distance(jamb, door), directionTo(jamb, door)];
      const reach = walls.run(door, across, half + 0.2);
      const fits = half > 0.2 && half < HALF_GATEWAY && Math.abs(reach - half) < 0.19;
      return fits ? [[along(jamb, across, -0.02), along(door, across, reach + 0.02)]] : [];
    });
    return gaps.length > 0 ? [strip(...best(gaps, (gap) => -distance(...gap))!, 0.04)] : [];
  });
  return subtract(floor, leaves);
}

export function roomsIn(floor: Region): Region[] {
  const wide = spacesIn(floor, HALF_DOORWAY, 0.15).flatMap((room) => {
    const within = areaOf(room) > HALL ? spacesIn(room, HALF_GATEWAY) : [];
    return within.length > 1 ? within.filter((each) => areaOf(each) > 3 * SMALLEST_ROOM) : [room];
  });
  const rest = subtract(floor, wide);
  const narrow = spacesIn(rest, HALF_HATCH);
  const cubicles = piecesOf(withoutSlivers(subtract(rest, narrow), 0.7));
  // A doorway in a thick wall, or a niche, lies open to a room.
  const open = new Atlas(wide.flat());
  const isRoom = (space: Region): boolean =>
    areaOf(space) > DOORWAY || areaOf(open.sharedWith(inflate(space, 0.02))) < 0.02 * 0.95;
  return [...wide, ...[...narrow, ...cubicles].filter(isRoom)].filter((room) => areaOf(room) > SMALLEST_ROOM);
}

/** Shares a space out among places in it, by straight cuts halfway across the widest gap between them. */
export function sharedAmong(space: Region, places: readonly Point[]): Map<Point, Region> {
  if (places.length < 2) return new Map([[places[0], best(piecesOf(space), areaOf) ?? []]]);
  const cuts = (['x', 'y'] as const).flatMap((axis) => {
    const sorted = places.toSorted((a, b) => a[axis] - b[axis]);
    return sorted.slice(1).map((place, i) => ({ axis, sorted, i, gap: place[axis] - sorted[i][axis] }));
  });
  const { axis, sorted, i, gap } = best(cuts, (cut) => cut.gap)!;
  const side = [rectangle({ ...boundsOf(space), [axis === 'x' ? 'maxX' : 'maxY']: sorted[i][axis] + gap / 2 })];
  return new Map([
    ...sharedAmong(intersect(space, side), sorted.slice(0, i + 1)),
    ...sharedAmong(subtract(space, [side]), sorted.slice(i + 1)),
  ]);
}

/** Its outline alone, unless it runs round something large. */
export const roomShape = (room: Region): Region =>
  simplified(areaOf(room) < 0.8 * areaOf(withoutHoles(room)) ? room : withoutHoles(room), 0.04);

/** Areas for the rooms that nothing names. A floor that is all one space has none. */
export function unnamedRooms(level: Level, floor: Region, things: readonly Thing[]): Thing[] {
  const named = things.flatMap((thing) => (thing.level === level && thing.role === 'area' ? [thing.region!] : []));
  const [taken, rooms] = [new Atlas(unite(named)), roomsIn(withDoorsShut(floor, level.doors))];
  return (rooms.length > 1 ? rooms : [])
    .filter((room) => areaOf(taken.sharedWith(room)) < 0.4 * areaOf(room))
    .map((room) => ({ name: '', role: 'area', level, region: roomShape(room), at: middleOf(room), isBuiltIn: true }));
}

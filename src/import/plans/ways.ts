// Where people come in and go out.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { inflate } from '../../engine/core/geometry/clipping.ts';
import { Outline } from '../../engine/core/geometry/outline.ts';
import {
  along,
  areaOf,
  boundsOf,
  boxAround,
  contains,
  directionTo,
  distance,
  edgesOf,
  side,
  type Point,
  type Segment,
} from '../../engine/core/geometry/region.ts';
import { refuse } from '../../engine/core/input/input-error.ts';
import { unknownName } from '../../engine/core/input/names.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import { Atlas } from './atlas.ts';
import { counted, listed, type Brief } from './brief.ts';
import { isCalled, isWay, type Level, type Thing } from './drawing.ts';
import { stepInside } from './enclosure.ts';
import { CLEARANCE, type Part } from './parts.ts';
import type { Reach } from './reach.ts';
import { best, convexHull, middleOf, midpoint, piecesOf, rectangle } from './shapes.ts';
import type { Use } from './uses.ts';

/** Metres that a way in may lie off the floor. */
const FARTHEST = 3;
/** Square metres: a smaller place has no wide doors. */
const SMALL_BUILDING = 150;

/** How likely a room is to have a door to the street, beside one of unknown use. Others are less so. */
const WELCOME: Partial<Record<Use, number>> = {
  lobby: 3,
  corridor: 1.5,
  garden: 1,
  bedroom: 0.1,
  bathroom: 0.05,
  toilet: 0.05,
  storage: 0.1,
  lift: 0.05,
};

interface Way extends Thing {
  part: Part;
}

/** Puts a way on the floor, with a shape that reaches through no wall. */
function onFloor(thing: Thing, reach: Reach): Way | undefined {
  const { walkable, parts } = reach.of(thing.level);
  const drawn = thing.region && best(piecesOf(walkable.sharedWith(thing.region)), areaOf);
  // People need room to appear, whereas any exit can be stepped into.
  const isRoomy = drawn && (thing.role === 'exit' || inflate(drawn, -CLEARANCE).length > 0);
  const inDrawn = drawn && isRoomy && parts.nearest(middleOf(drawn), 0.3);
  if (drawn && inDrawn) return { ...thing, ...inDrawn, region: thing.role === 'start' ? drawn : thing.region };
  const near = parts.nearest(thing.at, FARTHEST);
  if (!near) return undefined;
  const around = piecesOf(walkable.sharedWith([rectangle(boxAround(near.at, 0.8))]));
  return { ...thing, ...near, region: around.find((piece) => contains(piece, near.at.x, near.at.y)) };
}

/** Stretches of a part's outer wall that could hold a door. The end of a passage is likelier than the side of a room. */
function likelyDoors({ core: [ring], area }: Part): { gap: Segment; at: Point; merit: number }[] {
  const hull = new Outline([convexHull(ring)]);
  const within = new Atlas([ring]);
  return edgesOf([ring]).map(([a, b], i) => {
    const [before, after] = [ring.at(i - 1)!, ring[(i + 2) % ring.length]];
    const [at, ahead, length] = [midpoint(a, b), directionTo(a, b), distance(a, b) + 2 * CLEARANCE];
    const turnsIn = (p: Point, q: Point, r: Point): boolean => side(p, q, r) > 0.7 * distance(p, q) * distance(q, r);
    const isEnd = length < 6 && turnsIn(before, a, b) && turnsIn(a, b, after);
    const isPassage = Math.min(distance(before, a), distance(b, after)) > length;
    const merit =
      (length < 0.9 ? 0.1 : length < 1.4 ? 0.6 : !isEnd ? 1 : isPassage ? 2.5 : 1.5) * (hull.nearest(at, 3) ? 1 : 0.5);
    const [onWall, half] = [
      along(at, { x: ahead.y, y: -ahead.x }, CLEARANCE),
      Math.min(length, area < SMALL_BUILDING ? 1.2 : 3) / 2,
    ];
    const isInner = within.contains(along(onWall, { x: ahead.y, y: -ahead.x }, 1));
    return { gap: [along(onWall, ahead, -half), along(onWall, ahead, half)], at, merit: isInner ? 0.2 * merit : merit };
  });
}

/** Ways in the outer wall of a part, each far from the others. */
function chooseWays(
  { level, part }: Pick<Way, 'level' | 'part'>,
  others: Point[],
  count: number,
  role: Thing['role'],
  things: readonly Thing[],
): Thing[] {
  const { sheet, elevation } = level;
  const rooms = new BoxIndex(
    things.filter((thing) => thing.use && thing.level === level),
    ({ region, at }) => boundsOf(region ?? [[at]]),
  );
  const welcome = (at: Point): number =>
    rooms
      .touching(boxAround(at, 0))
      .filter(({ region = [] }) => contains(region, at.x, at.y))
      .reduce((merit, { use }) => merit * (WELCOME[use!] ?? 0.4), 1);
  const seams = new BoxIndex(sheet?.seams ?? [], (point) => boxAround(point, 0));
  // On uneven ground, a seam is no wall, and the ground floor is likelier than a landing or a gallery.
  const fitness = (at: Point): number =>
    !sheet ? 1 : seams.nearest(at, 1, 1.5).length > 0 ? 0.01 : Math.abs(sheet.heightAt(at) - elevation) > 1 ? 0.3 : 1;
  const doors = likelyDoors(part).map((door) => ({ ...door, merit: door.merit * fitness(door.at) * welcome(door.at) }));
  const taken = others.length > 0 ? [...others] : [middleOf(part.core)];
  return Array.from({ length: count }, (_, i) => {
    const { gap, at } = best(
      doors,
      (door) => door.merit * Math.min(...taken.map((other) => distance(other, door.at))),
    )!;
    if (i === 0 && others.length === 0) taken.pop();
    taken.push(at);
    return { name: '', role, level, at, region: stepInside(gap) };
  });
}

function toldWays(key: 'entrances' | 'exits', reach: Reach, brief: Brief): Way[] {
  const { origin, told } = brief;
  return (told[key] ?? []).map(([x, y, floor], i) => {
    const at = { x: x - origin.x, y: y - origin.y };
    const floorOf = (level: Level): string => level.sheet?.floorAt(at) ?? level.name;
    // The ground of one storey may lie on any sheet of a navmesh.
    const levels = reach.levels.filter((level, k) =>
      floor === undefined ? k === 0 || level.sheet : isCalled({ name: floorOf(level) }, floor),
    );
    if (levels.length === 0) refuse([key, i, 2], unknownName('floor', floor!, [...new Set(reach.levels.map(floorOf))]));
    const role = key === 'exits' ? 'exit' : told.exits ? 'start' : 'entrance';
    const way = best(
      levels.flatMap((level) => onFloor({ name: '', role, level, at }, reach) ?? []),
      (each) => Number(floorOf(each.level) === 'ground') - distance(each.at, at),
    );
    return way ?? refuse([key, i], `(${x}, ${y}) is more than ${FARTHEST} m from the floor`);
  });
}

/** `visitors` come in at whatever is called so. */
export const ENTRANCE = /\b(entrance|entry)/i;

function nameOf({ name, role }: Thing): string {
  if (role === 'exit') return name || 'exit';
  return ENTRANCE.test(name) ? name : name ? `entrance (${name})` : 'entrance';
}

const placesOf = (ways: Thing[], brief: Brief): string =>
  listed(
    ways.map(({ at }) => brief.placeOf(at)),
    4,
  );

/** The plan's own ways, but for those that the user's replace and those that lead nowhere. */
function foundWays(things: readonly Thing[], reach: Reach, brief: Brief): Way[] {
  const { entrances, exits } = brief.told;
  const shown = things.filter((thing) => isWay(thing) && !thing.isLabel);
  const drawn = things.filter(isWay).flatMap((thing): Thing[] => {
    if (thing.isLabel && shown.some(({ at, level }) => level === thing.level && distance(at, thing.at) < 4)) return [];
    if (thing.role !== 'entrance') return (thing.role === 'exit' ? exits : entrances) ? [] : [thing];
    return entrances ? [] : [exits ? { ...thing, role: 'start' } : thing];
  });
  const main = reach.mainPart().part;
  const least = Math.min(0.2 * reach.areaAround(main), 300);
  const found = drawn
    .flatMap((thing) => onFloor(thing, reach) ?? [])
    .filter(
      ({ part, isLabel, isCertain }) =>
        isCertain ?? (isLabel ? reach.joins(part, main) : reach.areaAround(part) >= least),
    );
  const lost = drawn.length - found.length;
  if (lost > 0) brief.note('ignored', `${counted(lost, 'way')} in or out, off the floor or in a closed corner`);
  if (found.length > 0)
    brief.note('assumed', `the plan shows ${counted(found.length, 'way')} in or out, at ${placesOf(found, brief)}`);
  return found;
}

/** People come in by a garage only if there is no other way. */
function sparingGarages(ways: Way[], things: readonly Thing[]): Way[] {
  const garages = things.filter(({ use, region }) => use === 'garage' && region);
  const isInGarage = ({ name, level, at }: Way): boolean =>
    !name && garages.some((garage) => garage.level === level && contains(inflate(garage.region!, 0.5), at.x, at.y));
  if (ways.every((way) => way.role !== 'entrance' || isInGarage(way))) return ways;
  return ways.map((way) => (way.role === 'entrance' && isInGarage(way) ? { ...way, role: 'exit' } : way));
}

/** As many as it takes for people to come in, cross and leave, where the ways `here` are all that they can reach. */
function missingWays(here: Way[], things: readonly Thing[], reach: Reach, brief: Brief): Way[] {
  const hasExit = here.some(({ role }) => role !== 'start');
  if (hasExit && (here.length > 1 || here[0].role === 'entrance')) return [];
  const { level, part } = here[0] ?? reach.mainPart();
  const role = here.length === 0 ? 'entrance' : hasExit ? 'start' : 'exit';
  const others = here.map(({ at }) => at);
  const count = (here.length > 0 ? 1 : 2) + (part.area > 1000 ? 1 : 0);
  const chosen = chooseWays({ level, part }, others, count, role, things).flatMap(
    (thing) => onFloor(thing, reach) ?? [],
  );
  const [what, many] = [role === 'exit' ? 'exit' : 'entrance', count > 1 ? `${count} were` : 'one was'];
  brief.note('assumed', `the plan shows no ${what}, so ${many} put at ${placesOf(chosen, brief)}`);
  for (const { at } of chosen) brief.doubts.push({ level: level.sheet?.floorAt(at) ?? level.name, at });
  return chosen;
}

/** The user's ways, or else the plan's, and those that are still missing. */
export function waysOf(things: readonly Thing[], reach: Reach, brief: Brief, hasOwnExit: boolean): Way[] {
  const found = sparingGarages(foundWays(things, reach, brief), things);
  const ways = [...toldWays('entrances', reach, brief), ...toldWays('exits', reach, brief), ...found];
  const joined = new Map<Part, Way[]>();
  for (const way of ways) addTo(joined, reach.groupOf(way.part), way);
  const groups = hasOwnExit ? [] : ways.length > 0 ? [...joined.values()] : [[]];
  return [...ways, ...groups.flatMap((here) => missingWays(here, things, reach, brief))].map((way) => ({
    ...way,
    name: nameOf(way),
  }));
}

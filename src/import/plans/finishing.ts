// The steps from any reader's drawing to a place that people can use.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { enclosedBy, inflate, intersect, subtract, unite } from '../../engine/core/geometry/clipping.ts';
import { Outline } from '../../engine/core/geometry/outline.ts';
import {
  along,
  areaOf,
  boundsOf,
  boxAround,
  contains,
  grown,
  strip,
  type Region,
} from '../../engine/core/geometry/region.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { addTo, remembering } from '../../engine/core/numeric/maps.ts';
import { counted, listed, rounded, type Brief } from './brief.ts';
import { drawnDoorways, missingDoorways } from './doors.ts';
import { chosenLevels, isWay, type Drawing, type Level, type Lift, type Stairs, type Thing } from './drawing.ts';
import { endsOf, footprintOf, soundFlights, withRoomToTurn } from './flights.ts';
import type { withKinds } from './meanings.ts';
import { CLEARANCE, Parts } from './parts.ts';
import type { PlanFile } from './plan-file.ts';
import { Reach, type CutOff } from './reach.ts';
import { tidyName } from './roles.ts';
import { withUses } from './room-uses.ts';
import { unnamedRooms } from './rooms.ts';
import { refuseStray } from './scale.ts';
import { best, cornersIn, middleOf, piecesOf, withoutSlivers } from './shapes.ts';
import { missingFlight, missingStairwells, withLandings } from './stairs.ts';
import { waysOf } from './ways.ts';
import type { FinishedPlan } from './world-data.ts';

/** Metres that a thing may lie off the floor and still be used from it. */
const RECESS = 1.5;
/** Square metres: a smaller hole is a crack between two pieces of floor. */
const SMALLEST_HOLE = 1e-4;
const MOST_ADDED_FLIGHTS = 20;

/** A level's floor in one piece of geometry, without the scraps on which nobody could stand. */
function repaired({ floor, walls, doorways }: Level, hasCracks: boolean, file: PlanFile): Region {
  const rough = subtract(unite(floor), walls);
  if (cornersIn(rough) > LIMITS.vertices)
    file.refuse(`the floor has over ${LIMITS.vertices} corners: leave out the layers that hold detail`);
  const open = hasCracks ? intersect(rough, withoutSlivers(rough, 0.2)) : rough;
  return piecesOf(doorways.length > 0 ? unite([open, ...doorways]) : open)
    .filter((piece) => areaOf(piece) > 100 || inflate(piece, -CLEARANCE).length > 0)
    .flatMap((piece) => piece.filter((ring) => Math.abs(areaOf([ring])) > SMALLEST_HOLE));
}

function floorsOf(
  drawing: Drawing,
  levels: Level[],
  stairs: Stairs[],
  file: PlanFile,
  brief: Brief,
): { floors: Map<Level, Region>; asDrawn: Map<Level, Region> } {
  const asDrawn = new Map<Level, Region>();
  for (const flight of stairs)
    for (const { level, at, outwards } of endsOf(flight))
      level.doorways.push(strip(at, along(at, outwards, 0.8), flight.width));
  let added = 0;
  const floors = levels.map((level): [Level, Region] => {
    const shut = repaired(level, drawing.opens !== undefined, file);
    asDrawn.set(level, shut);
    const floor = drawing.opens === 'used' ? unite([shut, ...drawnDoorways(shut, level.doors)]) : shut;
    if (!drawing.opens || drawing.opens === 'none' || brief.told.asDrawn) return [level, floor];
    const used = drawing.things.filter((thing) => thing.level === level).map(({ at }) => at);
    const openings = stairs.filter(({ from, to }) => from.level === level || to.level === level).map(footprintOf);
    const doorways = missingDoorways(subtract(floor, openings), level, drawing.opens === 'used' ? used : undefined);
    added += doorways.length;
    for (const doorway of doorways) brief.doubts.push({ level: level.name, at: middleOf(doorway) });
    return [level, unite([floor, ...doorways])];
  });
  if (added > 0) brief.note('assumed', `${counted(added, 'room')} had no way in, so each was given a door`);
  const drawn = levels.reduce((total, { doors }) => total + doors.length, 0);
  if (drawing.opens === 'used' && drawn > 2 && added > Math.max(7, drawn))
    brief.note('warning', 'more doors were added than the plan draws, so it may be misread: check --scale and --walls');
  return { floors: new Map(floors.filter(([, floor]) => floor.length > 0)), asDrawn };
}

/** The things that someone on the floor could use, with sound shapes and names. */
function onFloors(things: Thing[], floors: Map<Level, Region>, brief: Brief): Thing[] {
  const parts = new Map([...floors].map(([level, floor]) => [level, new Parts(floor)]));
  const doorsOn = remembering(({ doors }: Level) => new BoxIndex(doors, (door) => boxAround(door, 0)));
  const off: string[] = [];
  const kept = things.flatMap((given): Thing[] => {
    const floor = parts.get(given.level);
    if (brief.roleOf(given.name, ...(given.meanings ?? [])) === 'ignored') return [];
    if (!floor && !brief.told.floors) off.push(given.name);
    if (!floor) return [];
    const region = given.region && enclosedBy(given.region);
    const thing = { ...given, name: tidyName(given.name), region };
    if (!region || areaOf(region) < 0.01) Object.assign(thing, { region: undefined, solid: false });
    if (isWay(thing)) return [thing];
    // Nothing stands in a doorway, so it is a sign or hangs overhead.
    if (
      thing.solid &&
      doorsOn(given.level)
        .touching(grown(boundsOf(region!), 0.3))
        .some((door) => contains(inflate(region!, 0.3), door.x, door.y))
    )
      thing.solid = false;
    if (thing.role === 'area' && !thing.region) thing.role = 'object';
    if ([thing.at, ...(thing.region?.flat() ?? [])].some((point) => floor.nearest(point, RECESS)))
      return [{ ...thing, name: thing.name || (thing.role === 'area' ? '' : 'object') }];
    if (!thing.isBuiltIn) off.push(thing.name);
    return [];
  });
  brief.list('ignored', 'what lies off the floor', off);
  return kept;
}

/** Moves each lift to where someone can stand on all its floors. */
function liftsOn(lifts: Lift[], floors: Map<Level, Region>): Lift[] {
  const parts = new Map(lifts.length > 0 ? [...floors].map(([level, floor]) => [level, new Parts(floor, 0.4)]) : []);
  return lifts.flatMap(({ name, at: drawn, levels }) => {
    const at = levels.reduce((point, level) => parts.get(level)?.nearest(point, 2)?.at ?? point, drawn);
    const stops = levels.filter((level) => parts.get(level)?.nearest(at, 0.5));
    return stops.length > 1 ? { name, at, levels: stops } : [];
  });
}

/** Takes what is cut off on one floor. */
function noteCutOff(cutOff: CutOff[], things: Thing[], brief: Brief, several: boolean): void {
  const pieces = cutOff.flatMap(({ region }) => piecesOf(region));
  const held = cutOff.flatMap(({ level, region }) => {
    const parts = new Parts(region);
    return things.filter((thing) => thing.level === level && parts.nearest(thing.at, 0.2)).map(({ name }) => name);
  });
  const where = `${pieces.length > 1 ? `in ${pieces.length} parts, the largest ` : ''}at ${brief.placeOf(middleOf(best(pieces, areaOf)!))}`;
  const holding = held.length > 0 ? `, with ${listed(held, 5)}` : '';
  brief.note(
    'cut off',
    `${rounded(areaOf(pieces.flat()))} m²${several ? ` of ${cutOff[0].floor}` : ''} ${where}${holding}`,
  );
}

/** What is cut off stays in the world, so that a designer's own doors and stairs can join it up. */
export async function finish(
  drawing: Drawing,
  file: PlanFile,
  brief: Brief,
  hasOwnExit: boolean,
  giveKinds: typeof withKinds,
): Promise<FinishedPlan & { cutOff: CutOff[] }> {
  const { navmesh } = drawing;
  const levels = navmesh ? drawing.levels : chosenLevels(drawing.levels, file, brief);
  const drawn = (drawing.stairs ?? []).filter(
    ({ from, to }) => levels.includes(from.level) && levels.includes(to.level),
  );
  for (const { from, via = [], to } of drawn) refuseStray('a flight of stairs', [[from.at, ...via, to.at]], file);
  const flights = drawn.flatMap((flight) => withRoomToTurn(flight) ?? []);
  const { floors, asDrawn } = floorsOf(drawing, levels, flights, file, brief);
  const outlineOf = remembering((level: Level) => new Outline(floors.get(level)!));
  const mayMend = drawing.opens && !brief.told.asDrawn;
  const standing = flights.filter(({ from, to }) => floors.has(from.level) && floors.has(to.level));
  let stairs = soundFlights(mayMend ? withLandings(standing, outlineOf) : standing, floors, brief);
  const lifts = liftsOn(drawing.lifts ?? [], floors);
  const placed = onFloors(drawing.things, floors, brief);
  for (const { name, at, region = [] } of placed) refuseStray(`"${name}"`, [[at], ...region], file);
  const rooms = navmesh || drawing.hasAllRooms ? [] : [...asDrawn].flatMap((each) => unnamedRooms(...each, placed));
  const { things, kinds } = await giveKinds(withUses([...placed.filter((thing) => !isWay(thing)), ...rooms]), brief);

  let reach = new Reach(floors, things, stairs, lifts, navmesh?.joins);
  if (reach.allParts().length === 0)
    file.refuse('the plan has no floor with room for a person: are its scale and its layers right?');
  const addWells = (isShown: boolean): void => {
    const wells = mayMend && drawing.opens !== 'none' ? missingStairwells(reach, things, isShown, brief) : [];
    lifts.push(...wells);
    if (wells.length > 0) reach = new Reach(floors, things, stairs, lifts);
  };
  if (drawing.opens === 'used') addWells(true);
  for (let added = 0; mayMend && added < MOST_ADDED_FLIGHTS; added++) {
    const flight = missingFlight(reach, brief);
    if (!flight) break;
    const before = stairs.length;
    stairs = soundFlights([...stairs, flight], floors, brief);
    reach = new Reach(floors, things, stairs, lifts);
    if (stairs.length <= before) break;
  }
  addWells(false);
  const ways = waysOf([...placed.filter(isWay), ...things], reach, brief, hasOwnExit);
  const starts = ways.filter(({ role }) => role !== 'exit');
  const cutOff = reach.cutOffFrom(
    (starts.length > 0 ? starts : ways.length > 0 ? ways : [reach.mainPart()]).map(({ part }) => part),
  );
  const byFloor = new Map<string, typeof cutOff>();
  for (const part of cutOff) addTo(byFloor, part.floor, part);
  for (const parts of byFloor.values()) noteCutOff(parts, things, brief, (navmesh?.storeys.length ?? floors.size) > 1);
  const lost = areaOf(cutOff.flatMap(({ region }) => region)) / areaOf([...floors.values()].flat());
  if (mayMend && lost > 0.4)
    brief.note(
      'warning',
      `${Math.round(100 * lost)}% of the floor cannot be reached: check --walls, --floors and --entrance`,
    );
  return { floors, things: [...ways, ...things], kinds, stairs, lifts, navmesh, origin: brief.origin, cutOff };
}

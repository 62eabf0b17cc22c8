// Fits a plan's flights by the engine's own rules, so that the engine refuses none that an import writes.
import { along, contains, directionTo, distance, type Point, type Region } from '../../engine/core/geometry/region.ts';
import { InputError } from '../../engine/core/input/input-error.ts';
import { spotAt } from '../../engine/surface/spot.ts';
import { buildSurface } from '../../engine/world/architecture.ts';
import { shapeOf, stepsOf, type Flight } from '../../engine/world/flight.ts';
import { withHeadroom, type Floor } from '../../engine/world/floors.ts';
import { openFloor, setApart } from '../../engine/world/stairwells.ts';
import type { Brief } from './brief.ts';
import type { Landing, Level, Stairs } from './drawing.ts';

/** Metres: the narrowest that a flight is made for the sake of a turn, and the shortest flight. */
export const [NARROWEST, SHORTEST] = [0.7, 1.01];

const millimetres = (metres: number): number => Math.round(1000 * metres) / 1000;
const onGrid = ({ x, y }: Point): Point => ({ x: millimetres(x), y: millimetres(y) });

function flightOf({ name = '', from, via = [], to, width, escalator }: Stairs, levels: Level[] = [], i = 0): Flight {
  return {
    name,
    path: [i],
    from: spotAt(onGrid(from.at), from.level.elevation),
    to: spotAt(onGrid(to.at), to.level.elevation),
    floors: [levels.indexOf(from.level), levels.indexOf(to.level)],
    via: via.map(onGrid),
    width: millimetres(width),
    belt: Number(escalator === true),
  };
}

/** Each end of a flight, with the direction in which one steps off it there. */
export const endsOf = ({ from, via = [], to }: Stairs): (Landing & { outwards: Point })[] => [
  { ...from, outwards: directionTo(via[0] ?? to.at, from.at) },
  { ...to, outwards: directionTo(via.at(-1) ?? from.at, to.at) },
];

/** What it takes from the floors that it joins, with its balustrades. */
export const footprintOf = (stairs: Stairs): Region => shapeOf(flightOf(stairs), 0.1);

/** Narrows a flight until its turns have room, or else leaves out turns. Undefined if it is too short to be a flight. */
export function withRoomToTurn(stairs: Stairs): Stairs | undefined {
  const { from, via = [], to } = stairs;
  if (via.length === 0) return distance(from.at, to.at) > SHORTEST ? stairs : undefined;
  for (let { width } = stairs; width >= Math.min(NARROWEST, stairs.width); width -= 0.1)
    if (stepsOf(flightOf({ ...stairs, width }))) return { ...stairs, width };
  const legs = [...via, to.at].map((point, i) => distance(via[i - 1] ?? from.at, point));
  const shortest = legs.indexOf(Math.min(...legs));
  return withRoomToTurn({ ...stairs, via: via.toSpliced(Math.min(shortest, via.length - 1), 1) });
}

const floorsIn = (floors: Map<Level, Region>): Floor[] =>
  Array.from(floors, ([{ name, elevation }, walkable]) => ({ name, elevation, walkable }));

/** The floors with the openings for their stairs. */
export function openFloors(floors: Map<Level, Region>, stairs: readonly Stairs[]): Map<Level, Region> {
  if (floors.size < 2 || [...floors.keys()].some(({ sheet }) => sheet)) return floors;
  const [levels, all] = [[...floors.keys()], floorsIn(floors)];
  const flights = stairs.map((each, i) => flightOf(each, levels, i));
  return new Map(all.map((floor, i) => [levels[i], openFloor(withHeadroom(floor, all), i, floor.elevation, flights)]));
}

/** The index of a flight that the engine would refuse, or else all of them as it would set them apart. */
function tryOut(stairs: readonly Stairs[], floors: Map<Level, Region>): number | Stairs[] {
  const flights = stairs.map((each, i) => flightOf(each, [...floors.keys()], i));
  try {
    setApart(flights, []);
    buildSurface(floorsIn(floors), flights, undefined);
  } catch (error) {
    if (error instanceof InputError && error.problems[0].code === 'bad-stairs')
      return Number(error.problems[0].path[0]);
    throw error;
  }
  const fitted = flights.map(({ from, to, width }, i) => ({
    ...stairs[i],
    from: { ...stairs[i].from, at: onGrid(from) },
    to: { ...stairs[i].to, at: onGrid(to) },
    width,
  }));
  const open = fitted.some(({ escalator }) => escalator) ? openFloors(floors, fitted) : floors;
  const isOff = ({ level, at, outwards }: ReturnType<typeof endsOf>[number]): boolean => {
    const { x, y } = along(at, outwards, 0.3);
    return !contains(open.get(level)!, x, y);
  };
  const stranded = fitted.findIndex((each) => each.escalator && endsOf(each).some(isOff));
  return stranded < 0 ? fitted : stranded;
}

/** Without the flights that run into others or meet no floor. */
export function soundFlights(given: readonly Stairs[], floors: Map<Level, Region>, brief: Brief): Stairs[] {
  const [stairs, lost] = [[...given], [] as Stairs[]];
  for (;;) {
    const outcome = stairs.length > 0 ? tryOut(stairs, floors) : [];
    if (typeof outcome === 'number') lost.push(...stairs.splice(outcome, 1));
    else {
      const places = lost.map(({ from }) => `${brief.placeOf(from.at)} on ${from.level.name}`);
      brief.list('ignored', 'flights that run into another or meet no floor', places);
      return outcome;
    }
  }
}

// The stairs, escalators and lifts between the levels of an OpenStreetMap building.
import { inflate, intersect } from '../../../engine/core/geometry/clipping.ts';
import { Outline } from '../../../engine/core/geometry/outline.ts';
import {
  areaOf,
  boundsOf,
  boxesTouch,
  centreOf,
  contains,
  distance,
  type Point,
} from '../../../engine/core/geometry/region.ts';
import { bendsOf } from '../../../engine/core/geometry/simplify.ts';
import { counted, type Brief } from '../brief.ts';
import type { Level, Lift, Stairs } from '../drawing.ts';
import { middleOf, piecesOf, type Line } from '../shapes.ts';
import { flightsIn } from '../stairwells.ts';
import type { Feature } from './geojson-features.ts';
import { conveyingOf, isClosedOff, isLift, isStairwell, levelsOf, widthOf, type Tags } from './osm-tags.ts';

/** Metres: the usual width of a flight, the least bend that is a turn, and the longest landing that is not mapped. */
const [FLIGHT, TURN, LANDING] = [2, 0.3, 4];

/** A way of steps, and the numbers of the levels that its tags name, which may be half levels with no floor. */
interface Steps {
  tags: Tags;
  line: Line;
  numbers: number[];
  levels: Level[];
}

const runsDown = ({ incline = '' }: Tags): boolean => incline === 'down' || parseFloat(incline) < 0;
const nameOf = ({ name, ref }: Tags): string | undefined => name ?? ref;

/** One flight of the two, if they are parts of one: they meet end to end between the same levels, or on a half level. */
function joined(a: Steps, b: Steps): Steps | undefined {
  const numbers = [...new Set([...a.numbers, ...b.numbers])];
  const levels = [...new Set([...a.levels, ...b.levels])].sort((p, q) => p.elevation - q.elevation);
  const isSplit = a.levels.length === 2 && a.numbers.join() === b.numbers.join();
  const isHalved = a.levels.length === 1 && b.levels.length === 1 && levels.length === 2 && numbers.length === 3;
  if (!(isSplit || isHalved) || a.tags.conveying !== b.tags.conveying) return undefined;
  for (const line of [b.line, b.line.toReversed()]) {
    const within = isHalved ? LANDING : 0.1;
    if (distance(a.line.at(-1)!, line[0]) < within) return { ...a, numbers, levels, line: [...a.line, ...line] };
    if (distance(line.at(-1)!, a.line[0]) < within) return { ...a, numbers, levels, line: [...line, ...a.line] };
  }
  return undefined;
}

function wholeFlights(ways: Steps[]): Steps[] {
  const whole: Steps[] = [];
  for (let steps of ways) {
    for (let i = 0; i < whole.length; i++) {
      const both = joined(whole[i], steps);
      if (!both) continue;
      whole.splice(i, 1);
      [steps, i] = [both, -1];
    }
    whole.push(steps);
  }
  return whole;
}

function flightsOf({ tags, line, levels }: Steps): Stairs[] {
  const points = bendsOf(line, TURN).map((i) => line[i]);
  const isOn = ({ floor }: Level, { x, y }: Point): number => Number(floor.some((region) => contains(region, x, y)));
  const fit = (ends: Line): number => isOn(levels[0], ends[0]) + isOn(levels.at(-1)!, ends.at(-1)!);
  // Without an incline, the floors at its two ends may tell which way it rises.
  const isDown = tags.incline === undefined ? fit(points.toReversed()) > fit(points) : runsDown(tags);
  const escalator = conveyingOf(tags) !== undefined;
  const isCarriedDown = escalator && isDown !== (conveyingOf(tags) === 'backward');
  const way = isDown === isCarriedDown ? points : points.toReversed();
  return levels.slice(1).map((upper, i) => {
    const [start, end] = isCarriedDown ? [upper, levels[i]] : [levels[i], upper];
    return {
      name: nameOf(tags),
      from: { level: start, at: way[0] },
      via: escalator ? [] : way.slice(1, -1),
      to: { level: end, at: way.at(-1)! },
      escalator,
      width: widthOf(tags, tags.conveying ? 1 : FLIGHT),
    };
  });
}

/** IMDF maps a stairwell or a lift once on each level. Those that lie over each other are one shaft. */
function shaftsAmong(features: Feature[]): Feature[] {
  const rooms = features.filter(({ levels, region }) => levels.length === 1 && region.length > 0);
  const shafts: Feature[] = [];
  for (const room of rooms.sort((a, b) => a.levels[0].elevation - b.levels[0].elevation)) {
    const shaft = shafts.find(
      ({ levels, region }) =>
        !levels.includes(room.levels[0]) &&
        boxesTouch(boundsOf(region), boundsOf(room.region)) &&
        areaOf(intersect(region, room.region)) > 0.6 * areaOf(region),
    );
    if (!shaft) shafts.push({ ...room, tags: { ...room.tags, name: undefined, ref: undefined } });
    else
      Object.assign(shaft, { levels: [...shaft.levels, ...room.levels], region: intersect(shaft.region, room.region) });
  }
  return shafts.filter(({ levels }) => levels.length > 1);
}

export function linksOf(features: Feature[], brief: Brief): { stairs: Stairs[]; lifts: Lift[] } {
  const open = features.filter(({ tags }) => !isClosedOff(tags));
  const joining = [
    ...open.filter(({ levels }) => levels.length > 1),
    ...[isStairwell, isLift].flatMap((is) => shaftsAmong(open.filter(({ tags }) => is(tags)))),
  ];
  const lifts: Lift[] = [];
  const middle = ({ points, region, lines }: Feature): Point | undefined =>
    points[0] ?? (region.length > 0 ? middleOf(region) : lines[0]?.[0]);
  const addLift = (at: Point | undefined, levels: Level[], name?: string, apart = 3): boolean =>
    at !== undefined && !lifts.some((lift) => distance(lift.at, at) < apart) && lifts.push({ name, at, levels }) > 0;
  const [nodes, shafts] = [true, false].map((is) =>
    joining.filter(({ tags, points }) => isLift(tags) && points.length > 0 === is),
  );
  // A lift may be mapped both as a node and as its shaft.
  const bare = shafts.filter(({ region }) =>
    nodes.every(({ points: [{ x, y }] }) => !contains(inflate(region, 0.5), x, y)),
  );
  for (const lift of [...nodes, ...bare]) addLift(middle(lift), lift.levels, nameOf(lift.tags), 1);

  const ways = open
    .filter(({ part, lines, tags }) => part === 'steps' && lines[0]?.length > 1 && levelsOf(tags).length > 1)
    .map(({ tags, lines: [line], levels }) => ({ tags, line, levels, numbers: levelsOf(tags) }));
  const stairs = wholeFlights(ways).flatMap((steps) => (steps.levels.length > 1 ? flightsOf(steps) : []));

  const doors = features.filter(({ part }) => part === 'door');
  let cramped = 0;
  for (const { region, levels, tags } of joining.filter((each) => isStairwell(each.tags) && each.region.length > 0)) {
    const [around, walls] = [inflate(region, 0.5), new Outline(region)];
    const isWithin = ({ at }: Stairs['from']): boolean => contains(around, at.x, at.y);
    const lacking = levels.slice(1).flatMap((upper, i) => {
      const isMapped = stairs.some(
        ({ from, to }) =>
          [from, to].some(isWithin) &&
          [from, to].some(({ level }) => level === upper) &&
          [from, to].some(({ level }) => level.elevation < upper.elevation),
      );
      return isMapped ? [] : [[levels[i], upper] as const];
    });
    const own = doors.filter((door) => door.levels.some((level) => levels.includes(level)));
    const mapped = own.flatMap(({ points, lines }) => [...points, ...lines.map((line) => centreOf(boundsOf([line])))]);
    const drawn = mapped.filter((point) => walls.nearest(point, 0.5));
    // With no door mapped, one will be put where the stairwell meets a passage.
    const open = features.filter((each) => each.part === 'open' && each.levels.includes(levels[0]));
    const passage =
      drawn.length > 0
        ? []
        : intersect(
            around,
            open.flatMap((each) => each.region),
          );
    const flights = flightsIn(region, lacking, [...drawn, ...piecesOf(passage).slice(0, 1).map(middleOf)]);
    stairs.push(...flights.map((flight) => ({ ...flight, name: nameOf(tags) })));
    if (flights.length < lacking.length && addLift(middleOf(region), levels)) cramped++;
  }
  if (cramped > 0) brief.note('assumed', `${counted(cramped, 'stairwell')} with no room for a flight work as lifts`);
  return { stairs, lifts };
}

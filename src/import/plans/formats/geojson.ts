// GeoJSON with OpenStreetMap's indoor tagging. Polygons with no such tags are floor, unless their names say otherwise.
import { inflate, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { Outline } from '../../../engine/core/geometry/outline.ts';
import {
  along,
  areaOf,
  boundsOf,
  contains,
  directionTo,
  distance,
  strip,
  type Point,
  type Region,
} from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { clamp } from '../../../engine/core/numeric/portable-math.ts';
import { Atlas } from '../atlas.ts';
import { counted, type Brief } from '../brief.ts';
import type { Drawing, Level, Lift, Stairs, Thing } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import { roleOfName, wayOf as wayOfRole } from '../roles.ts';
import { refuseStray } from '../scale.ts';
import { best, closed, middleOf, piecesOf, stroke, withoutGaps, withoutSlivers } from '../shapes.ts';
import { flightIn } from '../stairs.ts';
import { featuresIn, type Feature } from './geojson-features.ts';
import { isClosedOff, isLift, isStairwell, meaningsOf, wayOf, type Part, type Tags } from './osm-tags.ts';

/** Metres. */
const WALL = 0.15;
const [DOOR, PATH, FLIGHT] = [1.2, 2.5, 2];

const widthOf = ({ width }: Tags, usual: number): number => clamp(parseFloat(width ?? '') || usual, 0.8, 20);

/** The parts of a building's outline that are not mapped, where rooms or entrances need them as a passage. */
function unmappedPassages(here: Feature[], open: Atlas, mapped: Region): Region[] {
  const reaches = (a: Region, b: Atlas): boolean => areaOf(b.sharedWith(inflate(a, 0.5))) > 0.4;
  const outlines = here.filter(({ part }) => part === 'outline');
  if (outlines.length === 0) return [];
  const shut = here.filter(({ part, region }) => part === 'room' && !reaches(region, open));
  const landlocked = new Atlas(unite(shut.map(({ region }) => region)));
  const rest = withoutSlivers(subtract(unite(outlines.map(({ region }) => region)), [mapped]), 2);
  return piecesOf(rest).filter((piece) => reaches(piece, landlocked));
}

function build(level: Level, here: Feature[], brief: Brief): void {
  const regionsOf = (wanted: Part): Feature[] => here.filter(({ part }) => part === wanted);
  const areas = unite(regionsOf('open').map(({ region }) => region));
  const rooms = regionsOf('room');
  const paths = [
    ...regionsOf('path'),
    ...regionsOf('open'),
    ...regionsOf('steps').filter(({ levels }) => levels.length === 1),
  ]
    .filter(({ levels, part }) => levels.length === 1 || part === 'open')
    .map(({ region, lines, tags }) => unite([region, stroke(lines, widthOf(tags, PATH))]));
  const open = unite([areas, ...paths]);
  const mapped = unite([open, ...rooms.map(({ region }) => region)]);
  const passages = unmappedPassages(here, new Atlas(open), mapped);
  if (passages.length > 0) brief.note('assumed', `on ${level.name}, the unmapped space between the rooms is open`);
  const floor = unite([mapped, ...passages]);
  level.passages = subtract(
    floor,
    rooms.map(({ region }) => region),
  );
  level.floor = [floor, withoutGaps(floor, 0.2)];
  const walled = [
    ...rooms.flatMap(({ region }) => region.map(closed)),
    ...regionsOf('wall').flatMap(({ lines }) => lines),
  ];
  const blocks = here.filter(
    ({ part, tags }) => part === 'wall' || ((part === 'room' || part === 'open') && isClosedOff(tags)),
  );
  level.walls = [stroke(walled, WALL), ...blocks.map(({ region }) => region)];

  const [walls, solid] = [new Outline(walled), new Atlas(blocks.flatMap(({ region }) => region))];
  for (const { tags, points } of here.filter(({ part, tags: own }) => part === 'door' || wayOf(own))) {
    for (const near of points.flatMap((point) => walls.nearest(point, 0.5) ?? [])) {
      const [ahead, half] = [directionTo(...near.edge), widthOf(tags, DOOR) / 2];
      const doorway = strip(along(near.point, ahead, -half), along(near.point, ahead, half), 0.7);
      level.doorways.push(subtract(doorway, [solid.near(boundsOf(doorway))]));
    }
  }
}

function flightsOf({ tags, lines: [line], levels }: Feature): Stairs[] {
  const [low, high] =
    tags.incline === 'down' || parseFloat(tags.incline ?? '') < 0 ? [line.at(-1)!, line[0]] : [line[0], line.at(-1)!];
  const isForward = (low === line[0]) !== (tags.conveying === 'backward');
  const escalator = tags.conveying === 'forward' || tags.conveying === 'backward';
  return levels.slice(1).map((upper, i) => {
    const ends = [{ level: levels[i], at: low }, { level: upper, at: high }]; // prettier-ignore
    const [from, to] = escalator && !isForward ? ends.reverse() : ends;
    return { from, to, escalator, width: widthOf(tags, tags.conveying ? 1 : FLIGHT) };
  });
}

function linksOf(features: Feature[], brief: Brief): { stairs: Stairs[]; lifts: Lift[] } {
  const [stairs, lifts] = [[] as Stairs[], [] as Lift[]];
  const joining = features.filter(({ levels, tags }) => levels.length > 1 && !isClosedOff(tags));
  const middle = ({ points, region, lines }: Feature): Point | undefined =>
    points[0] ?? (region.length > 0 ? middleOf(region) : lines[0]?.[0]);
  const addLift = (at: Point | undefined, levels: Level[]): boolean =>
    at !== undefined && !lifts.some((lift) => distance(lift.at, at) < 3) && lifts.push({ at, levels }) > 0;
  for (const feature of joining.filter(({ tags }) => isLift(tags))) addLift(middle(feature), feature.levels);
  for (const feature of joining)
    if (feature.part === 'steps' && feature.lines.length > 0) stairs.push(...flightsOf(feature));
  let cramped = 0;
  for (const { region, levels } of joining.filter(({ tags, region: own }) => isStairwell(tags) && own.length > 0)) {
    const around = inflate(region, 0.5);
    if (stairs.some(({ from }) => contains(around, from.at.x, from.at.y))) continue;
    const flights = levels.slice(1).flatMap((upper, i) => flightIn(region, levels[i], upper) ?? []);
    stairs.push(...flights);
    if (flights.length === 0 && addLift(middleOf(region), levels)) cramped++;
  }
  if (cramped > 0)
    brief.note('assumed', `${counted(cramped, 'stairwell')} with no room for a straight flight work as lifts`);
  return { stairs, lifts };
}

function thingsOf({ tags, part, levels, region, points }: Feature): Thing[] {
  const [meanings, name] = [meaningsOf(tags), tags.name ?? tags.brand];
  const called = tags.kind ?? tags.type ?? (tags.indoor || meanings.length > 0 ? undefined : name);
  const way = wayOf(tags) ?? (part === 'room' ? undefined : wayOfRole(roleOfName(called ?? '')));
  const isNamed = name !== undefined && (part === 'room' || !part);
  if (isClosedOff(tags) || part === 'outline' || part === 'wall' || !(meanings.length > 0 || way || isNamed)) return [];
  return levels.flatMap((level): Thing[] => {
    const thing = {
      name: name ?? (way ? '' : (tags.amenity?.replaceAll('_', ' ') ?? meanings[0])),
      level,
      ...(meanings.length > 0 ? { meanings } : { isLabel: true }),
    };
    const piece = best(piecesOf(region), areaOf);
    if (piece) {
      const area: Thing = { ...thing, role: way ?? 'area', at: middleOf(piece), region: piece };
      // People come and go by train.
      return meanings[0] === 'platform'
        ? [area, { name: thing.name, role: 'entrance', level, at: area.at, isLabel: true }]
        : [area];
    }
    return points.map((at) => ({ ...thing, role: way ?? 'object', at }));
  });
}

export function read(file: PlanFile, brief: Brief): Drawing {
  const { features, levels } = featuresIn(file, brief);
  for (const { part, lines } of features)
    if (part === 'steps' && lines.length > 0) refuseStray('a flight of stairs', lines, file);
  const byLevel = new Map<Level, Feature[]>();
  for (const feature of features) for (const level of feature.levels) addTo(byLevel, level, feature);
  for (const [level, here] of byLevel) build(level, here, brief);
  const things = features.map(thingsOf);
  const unused = features.filter(({ part, tags }, i) => !part && !isLift(tags) && things[i].length === 0).length;
  if (unused > 0) brief.note('ignored', `${counted(unused, 'feature')} with no tag that is read`);
  return { levels, things: things.flat(), ...linksOf(features, brief), opens: 'all' };
}

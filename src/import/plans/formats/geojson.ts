// GeoJSON with OpenStreetMap's indoor tagging. Polygons with no such tags are floor, unless their names say otherwise.
import { inflate, intersect, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { Outline } from '../../../engine/core/geometry/outline.ts';
import {
  along,
  areaOf,
  boundsOf,
  centreOf,
  directionTo,
  strip,
  type Region,
} from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { Atlas } from '../atlas.ts';
import { counted, type Brief } from '../brief.ts';
import { isWay, type Drawing, type Level, type Thing } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import { roleOfName, wayOf as wayOfRole } from '../roles.ts';
import { refuseStray } from '../scale.ts';
import { best, closed, middleOf, piecesOf, stroke, withoutGaps, withoutHoles, withoutSlivers } from '../shapes.ts';
import { featuresIn, type Feature } from './geojson-features.ts';
import { linksOf } from './osm-stairs.ts';
import { isClosedOff, isLift, isStairwell, levelsOf, meaningsOf, wayOf, widthOf, type Part } from './osm-tags.ts';

/** Metres. */
const WALL = 0.15;
const [DOOR, PATH] = [1.2, 2.5];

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
  // A map that draws its walls and no passages leaves all the rest of its outline to be walked on.
  const isOpenPlan = regionsOf('wall').length > 0 && !here.some(({ part }) => part === 'open' || part === 'path');
  const areas = unite(regionsOf(isOpenPlan ? 'outline' : 'open').map(({ region }) => region));
  level.original = here.flatMap(({ region, lines }) => [...region.map(closed), ...lines]);
  const rooms = regionsOf('room');
  const paths = [
    ...regionsOf('path'),
    ...regionsOf('open'),
    ...regionsOf('steps').filter(({ tags }) => levelsOf(tags).length <= 1),
  ]
    .filter(
      ({ levels, part, tags }) => part === 'open' || (!isClosedOff(tags) && (levels.length === 1 || tags.repeat_on)),
    )
    .map(({ region, lines, tags }) => unite([region, stroke(lines, widthOf(tags, PATH), 'square')]));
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

  for (const { region, lines, tags } of regionsOf('door'))
    if (!isClosedOff(tags))
      level.doorways.push(intersect(unite([inflate(region, WALL), stroke(lines, 0.7)]), level.floor[1]));

  const [walls, solid] = [new Outline(walled), new Atlas(blocks.flatMap(({ region }) => region))];
  for (const { tags, points } of here.filter(({ part, tags: own }) => part === 'door' || wayOf(own))) {
    if (isClosedOff(tags)) {
      (level.shutDoors ??= []).push(...points);
      continue;
    }
    for (const near of points.flatMap((point) => walls.nearest(point, 0.5) ?? [])) {
      const [ahead, half] = [directionTo(...near.edge), widthOf(tags, DOOR) / 2];
      const doorway = strip(along(near.point, ahead, -half), along(near.point, ahead, half), 0.7);
      level.doorways.push(subtract(doorway, [solid.near(boundsOf(doorway))]));
    }
  }
}

function thingsOf({ tags, part, levels, region, points }: Feature): Thing[] {
  const [meanings, name] = [meaningsOf(tags), tags.name ?? tags.brand];
  const called = tags.kind ?? tags.type ?? (tags.indoor || meanings.length > 0 ? undefined : name);
  const way = wayOf(tags) ?? (part === 'room' ? undefined : wayOfRole(roleOfName(called ?? '')));
  // The name of a stairwell or a lift shaft goes to its stairs or its lift.
  const isLink = levels.length > 1 && (isStairwell(tags) || isLift(tags));
  const isNamed = (part === 'room' || (name !== undefined && !part)) && !isLink;
  if (isClosedOff(tags) || part === 'outline' || part === 'wall' || !(meanings.length > 0 || way || isNamed)) return [];
  const use: Thing['use'] = isStairwell(tags) ? 'stairwell' : isLift(tags) ? 'lift' : tags.shop ? 'shop' : undefined;
  return levels.flatMap((level): Thing[] => {
    const thing = {
      name: name ?? (way ? '' : (tags.amenity?.replaceAll('_', ' ') ?? meanings[0] ?? tags.ref ?? use ?? 'room')),
      level,
      ...(meanings.length > 0 ? { meanings } : name ? { isLabel: true } : { isBuiltIn: true }),
      use,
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

/** The doors in the outer wall of the ground floor. */
function outerDoors(level: Level, here: Feature[]): Thing[] {
  const outline = new Outline(withoutHoles(level.floor[1]));
  return here
    .filter(({ part, tags }) => part === 'door' && !isClosedOff(tags))
    .map(({ points, lines, region }) => centreOf(boundsOf([points, ...lines, ...region])))
    .flatMap((at): Thing[] => (outline.nearest(at, 0.6) ? [{ name: '', role: 'entrance', level, at }] : []));
}

export async function read(file: PlanFile, brief: Brief): Promise<Drawing> {
  const { features, levels } = await featuresIn(file, brief);
  for (const { part, lines } of features)
    if (part === 'steps' && lines.length > 0) refuseStray('a flight of stairs', lines, file);
  const byLevel = new Map<Level, Feature[]>();
  for (const feature of features) for (const level of feature.levels) addTo(byLevel, level, feature);
  for (const [level, here] of byLevel) build(level, here, brief);
  const things = features.map(thingsOf);
  const unused = features.filter(({ part, tags }, i) => !part && !isLift(tags) && things[i].length === 0).length;
  if (unused > 0) brief.note('ignored', `${counted(unused, 'feature')} with no tag that is read`);
  const hasAllRooms = features.some(({ part }) => part === 'room' || part === 'path');
  const ground = byLevel.get(levels[0]);
  if (ground && !things.flat().some(isWay)) things.push(outerDoors(levels[0], ground));
  return { levels, things: things.flat(), ...linksOf(features, brief), opens: 'all', hasAllRooms };
}

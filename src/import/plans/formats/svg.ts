// SVG plans, which have no real scale, and whose walls are told by their paint.
import { inflate, intersect, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, centreOf, type Region } from '../../../engine/core/geometry/region.ts';
import { Atlas } from '../atlas.ts';
import type { Brief } from '../brief.ts';
import { isWay, newLevel, type Drawing } from '../drawing.ts';
import { enclose, hullOf, insideOf } from '../enclosure.ts';
import type { PlanFile } from '../plan-file.ts';
import { bestReading, type Reading } from '../readings.ts';
import { roleOfName, wayOf, type Role } from '../roles.ts';
import { frameFor, type Frame } from '../scale.ts';
import { extentOf, stroke } from '../shapes.ts';
import { inStoreys, storeyCalled, type Storey } from '../storeys.ts';
import { doorsOf, isDoorSized } from '../swings.ts';
import { plainDoors, swingsOf, usualDoor, withoutDoors } from './svg-doors.ts';
import { pictureOf, type Group, type Mark, type Picture } from './svg-marks.ts';
import { repaintings } from './svg-readings.ts';
import { thingsIn, withLabels } from './svg-things.ts';
import { fillOf, isDark, onWhite, revolvingDoors, wallsOf, wallThickness } from './svg-walls.ts';

/** Lines that surround less than this share of a shape that is called a floor are things on it, and no building. */
const FURNITURE = 0.1;

function frameOf({ labels, bottom, paper }: Picture, marks: Mark[], file: PlanFile, brief: Brief): Frame {
  const inked = marks.filter(({ fill, stroke: pen }) => isDark(fill) || isDark(pen));
  const floors = marks.filter(({ groups }) => roleOf(groups, brief) === 'floor');
  const box = boundsOf((inked.length > 0 ? [...inked, ...floors] : marks).flatMap(({ lines }) => lines));
  const ratio = Number(labels.map(({ text }) => /(?:^|\D)1\s?:\s?(\d+0|25|75)\b/.exec(text)?.[1]).find(Boolean));
  const declared =
    paper && ratio
      ? { metres: Number((paper * ratio).toPrecision(6)), because: `as it is drawn at 1:${ratio}` }
      : undefined;
  const doors = marks.filter(({ groups }) => roleOf(groups, brief) === 'door');
  const [door, wall] = [usualDoor(marks, doors, extentOf(box)), wallThickness(inked, extentOf(box))];
  return frameFor({ box, unit: 'unit', declared, door, wall, bottom }, file, brief);
}

function roleOf(groups: Group[], brief: Brief): Role | undefined {
  const told = groups.map(({ names }) => brief.roleOf(...names)).findLast(Boolean);
  const named = groups.flatMap(({ names, isDevice }, i) =>
    // A group that is called a floor holds a whole storey.
    (isDevice ? [] : names.map(roleOfName)).filter((role) => role !== 'floor' || i === groups.length - 1),
  );
  return told ?? named.findLast((role) => role && !wayOf(role) && role !== 'stairs');
}

/** For a picture whose walls surround nothing: what is coloured in, or else all the ground that it covers. */
function openFloor(marks: Mark[], walls: Region): Region {
  const coloured = unite(marks.filter(({ fill }) => fill).map(fillOf));
  return areaOf(coloured) > 2 * areaOf(walls) ? coloured : inflate(hullOf(marks.flatMap(({ lines }) => lines)), 1);
}

/** One storey, or all that the picture shows. */
function levelOf(shown: Mark[], texts: Picture['labels'], frame: Frame, brief: Brief): Storey {
  const marks = shown.map((mark) => ({ ...mark, lines: mark.lines.map(frame.line), width: mark.width * frame.scale }));
  const roles = new Map<Mark, Role | undefined>(marks.map((mark) => [mark, roleOf(mark.groups, brief)]));
  const on = (role: Role | undefined): Mark[] => marks.filter((mark) => roles.get(mark) === role);

  const level = newLevel({ floor: on('floor').map(fillOf), original: marks.flatMap(({ lines }) => lines) });
  const { things, rooms, others } = thingsIn(on(undefined), level);
  const drawn = marks.filter((mark) => !others.has(mark));
  const swings = swingsOf(drawn).filter(isDoorSized);
  const ways = [...on('entrance'), ...on('exit')].flatMap(({ lines }) => lines);
  ways.push(...things.filter(isWay).flatMap(({ region, at }) => region ?? [[at]]));
  const { walls, detail } = wallsOf(withoutDoors(drawn, swings), roles, { rooms, ways }, brief);
  const sliding = plainDoors(on('door')).map((own) => own.flatMap(({ lines }) => lines));
  level.walls = [walls];
  level.doors = [...doorsOf(swings, walls), ...sliding.map((lines) => centreOf(boundsOf(lines)))];
  level.labels = texts
    .filter((label) => !label.groups.some(({ isDevice }) => isDevice))
    .map((label) => ({ ...label, at: frame.point(label.at), height: label.height * frame.scale }));
  if (level.floor.length === 0 || !brief.told.walkable) {
    // A garage door or a sliding one shuts a gap that is too wide to be bridged.
    const panes = unite([detail, stroke(sliding.flat(), 0.07, 'square')]);
    const inside = walls.length > 0 ? insideOf(unite([walls, intersect(panes, hullOf(walls))])) : undefined;
    const named = unite(level.floor);
    level.isFloorNamed =
      extentOf(boundsOf(named)) > 0.5 * extentOf(boundsOf(level.original!)) &&
      areaOf(inside ?? []) < FURNITURE * areaOf(named);
    level.isOpenAir = level.isFloorNamed || !inside;
    if (!level.isOpenAir) things.push(...enclose({ level, panes, revolving: revolvingDoors(drawn) }, brief));
    else if (!level.isFloorNamed) level.floor = [openFloor(marks, walls)];
  }

  const floor = new Atlas(level.floor.flat());
  const outside = new Set(things.filter((thing) => !isWay(thing) && floor.sharedWith(thing.region!).length === 0));
  const names = [...outside].map(({ name }) => name);
  brief.list('ignored', 'named shapes outside the building', names);
  const [inside, nameless] = [things.filter((thing) => !outside.has(thing)), drawn.filter((mark) => !rooms.has(mark))];
  return { level, things: withLabels(inside, level.labels, nameless, level) };
}

/** The storey of the outermost group that is named for one. A word such as `main` may also wrap all the storeys. */
function storeyOf({ groups }: { groups: Group[] }): number | undefined {
  const names = groups.slice(0, -1).flatMap((group) => group.names);
  return [...names, ...names.map((name) => name.replace(/^(main|ground|upper|lower|first|second)$/i, '$1 floor'))]
    .map(storeyCalled)
    .find((number) => number !== undefined);
}

function drawingOf(picture: Picture, marks: Mark[], file: PlanFile, brief: Brief): Drawing {
  const frame = frameOf(picture, marks, file, brief);
  const on = <T extends { groups: Group[] }>(number: number | undefined, all: T[]): T[] =>
    all.filter((each) => number === undefined || storeyOf(each) === number);
  const read = (number?: number): Storey => levelOf(on(number, marks), on(number, picture.labels), frame, brief);
  return inStoreys(marks.map(storeyOf), read, brief);
}

function* readingsOf(picture: Picture, file: PlanFile): Generator<Reading> {
  for (const [walls, marks] of repaintings(picture.marks)) {
    const read = (brief: Brief): Drawing => {
      brief.note(
        'assumed',
        `the walls are ${brief.told.walls ? 'only what you named' : `${walls}, and what is called a wall`}`,
      );
      return drawingOf(picture, marks, file, brief);
    };
    yield { walls, read };
  }
}

export function read(file: PlanFile, brief: Brief): Drawing {
  const picture = pictureOf(file, brief);
  const isShown = ({ groups }: { groups: Group[] }): boolean => roleOf(groups, brief) !== 'ignored';
  const [marks, labels] = [onWhite(picture.marks, brief).filter(isShown), picture.labels.filter(isShown)];
  const remedy = 'name its walls with --walls or its floor with --walkable, or give its --scale';
  const drawing = bestReading(readingsOf({ ...picture, marks, labels }, file), remedy, file, brief);
  const { scale = 1 } = brief.pinned;
  const covered = areaOf(drawing.levels.flatMap(({ floor, isOpenAir }) => (isOpenAir ? [] : unite(floor))));
  if (covered < 0.25 * picture.backdrop * scale * scale && !brief.told.walls && !brief.told.walkable)
    file.refuse(
      'the plan in this SVG seems to be an embedded picture: import that as a PNG, or name the shapes with --walls or --walkable',
    );
  return drawing;
}

// SVG plans, which have no real scale, and whose walls are told by their paint.
import { inflate, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, centreOf, type Region } from '../../../engine/core/geometry/region.ts';
import { Atlas } from '../atlas.ts';
import type { Brief } from '../brief.ts';
import { isWay, newLevel, type Drawing } from '../drawing.ts';
import { enclose, hullOf, insideOf } from '../enclosure.ts';
import type { PlanFile } from '../plan-file.ts';
import { roleOfName, wayOf, type Role } from '../roles.ts';
import { frameFor, type Frame } from '../scale.ts';
import { extentOf } from '../shapes.ts';
import { doorsOf, doorWidth } from '../swings.ts';
import { pictureOf, type Group, type Mark, type Picture } from './svg-marks.ts';
import { thingsIn, withLabels } from './svg-things.ts';
import { fillOf, isDark, onWhite, revolvingDoors, swingsOf, wallsOf, wallThickness } from './svg-walls.ts';

function frameOf({ labels, bottom, paper }: Picture, marks: Mark[], file: PlanFile, brief: Brief): Frame {
  const inked = marks.filter(({ fill, stroke: pen }) => isDark(fill) || isDark(pen));
  const box = boundsOf((inked.length > 0 ? inked : marks).flatMap(({ lines }) => lines));
  const ratio = Number(labels.map(({ text }) => /(?:^|\D)1\s?:\s?(\d+0|25|75)\b/.exec(text)?.[1]).find(Boolean));
  const declared =
    paper && ratio
      ? { metres: Number((paper * ratio).toPrecision(6)), because: `as it is drawn at 1:${ratio}` }
      : undefined;
  const [door, wall] = [doorWidth(swingsOf(marks), extentOf(box)), wallThickness(inked, extentOf(box))];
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

export function read(file: PlanFile, brief: Brief): Drawing {
  const picture = pictureOf(file, brief);
  const isShown = ({ groups }: { groups: Group[] }): boolean => roleOf(groups, brief) !== 'ignored';
  const shown = onWhite(picture.marks, brief).filter(isShown);
  const frame = frameOf(picture, shown, file, brief);
  const marks = shown.map((mark) => ({ ...mark, lines: mark.lines.map(frame.line), width: mark.width * frame.scale }));
  const roles = new Map<Mark, Role | undefined>(marks.map((mark) => [mark, roleOf(mark.groups, brief)]));
  const on = (role: Role | undefined): Mark[] => marks.filter((mark) => roles.get(mark) === role);

  const level = newLevel({ floor: on('floor').map(fillOf) });
  const { things, rooms, others } = thingsIn(on(undefined), level);
  const drawn = marks.filter((mark) => !others.has(mark));
  const { walls, detail } = wallsOf(drawn, roles, rooms, brief);
  const sliding = on('door').filter((mark) => swingsOf([mark]).length === 0);
  level.walls = [walls];
  level.doors = [...doorsOf(swingsOf(drawn), walls), ...sliding.map(({ lines }) => centreOf(boundsOf(lines)))];
  brief.note(
    'assumed',
    brief.told.walls ? 'only what you named is wall' : 'what is dark, or is called a wall, is wall',
  );
  if (level.floor.length === 0 || !brief.told.walkable) {
    if (walls.length === 0 || !insideOf(walls)) level.floor = [openFloor(marks, walls)];
    else things.push(...enclose({ level, panes: detail, revolving: revolvingDoors(drawn) }, brief));
  }

  const floor = new Atlas(level.floor.flat());
  const outside = new Set(things.filter((thing) => !isWay(thing) && floor.sharedWith(thing.region!).length === 0));
  const names = [...outside].map(({ name }) => name);
  brief.list('ignored', 'named shapes outside the building', names);
  const labels = picture.labels
    .filter((label) => isShown(label) && !label.groups.some(({ isDevice }) => isDevice))
    .map((label) => ({ ...label, at: frame.point(label.at), height: label.height * frame.scale }));
  const [inside, nameless] = [things.filter((thing) => !outside.has(thing)), drawn.filter((mark) => !rooms.has(mark))];
  return { levels: [level], things: withLabels(inside, labels, nameless, level), opens: 'used' };
}

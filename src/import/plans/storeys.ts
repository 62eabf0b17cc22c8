// Several storeys in one drawing: in groups that are named for them, or side by side on the sheet.
import { intersect, unite } from '../../engine/core/geometry/clipping.ts';
import {
  areaOf,
  boundsOf,
  boxAround,
  boxesTouch,
  distanceToBox,
  grown,
  translate,
} from '../../engine/core/geometry/region.ts';
import type { Box, Point, Region } from '../../engine/core/geometry/region.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { withoutAccents } from '../../lexicon/words/asset-name.ts';
import { counted, type Brief } from './brief.ts';
import { isWay, type Drawing, type Level, type Thing } from './drawing.ts';
import { best, extentOf, middleOf, piecesOf, rectangle, withoutHoles } from './shapes.ts';
import { flightsDrawn } from './treads.ts';
import { useOfRoom } from './uses.ts';

/** Metres. */
const STOREY = 3;

const FLOOR = '(?:floor|level|storey|story|etage|niveau|stock|og|obergeschoss|piso|planta|nivel)';
const ORDINALS = [
  'first|premier|primer[ao]?|erster',
  'second|deuxieme|segund[ao]|zweiter',
  'third|troisieme|tercer[ao]?',
];
const NAMED: [RegExp, number][] = [
  [/\b(basement|kellergeschoss|untergeschoss|ug|sous sol|sotano)\b/, -1],
  [/\b((ground|main|lower) (floor|level)|downstairs|erdgeschoss|eg|rez de chaussee|rdc|planta baja)\b/, 0],
  ...ORDINALS.map((words, i): [RegExp, number] => [new RegExp(`\\b(${words}) ${FLOOR}|${FLOOR} (${words})\\b`), i + 1]),
  [/\b(upper (floor|level)|upstairs|obergeschoss|og|planta alta)\b|^etage$/, 1],
  [/\b(attic|dachgeschoss|dg|combles|atico)\b/, 9],
];
const NUMBERED = new RegExp(`\\b${FLOOR} ?(-?\\d\\d?)\\b|^(-?\\d\\d?) ?(?:st|nd|rd|th|er|e)? ?${FLOOR}\\b`);

/** The number of the storey that a name such as `first_floor` or `2. OG` stands for. */
export function storeyCalled(name: string): number | undefined {
  const words = withoutAccents(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
    .toLowerCase()
    .replace(/([_.\s]|(?<! )-)+/g, ' ')
    .trim();
  const [, after, before = after] = NUMBERED.exec(words) ?? [];
  return before ? Number(before) : NAMED.find(([pattern]) => pattern.test(words))?.[1];
}

export interface Storey {
  level: Level;
  things: Thing[];
}

const outlineOf = ({ floor }: Level): Region => withoutHoles(unite(floor));

/** What lies within a box, moved by so much. */
function partOf({ level, things }: Storey, box: Box, by: Point): Storey {
  const holds = (point: Point): boolean => boxesTouch(box, boxAround(point, 0));
  const moved = (point: Point): Point => ({ x: point.x + by.x, y: point.y + by.y });
  const cut = (regions: Region[]): Region[] =>
    regions.map((region) => translate(intersect([rectangle(box)], region), by.x, by.y));
  const part: Level = {
    ...level,
    floor: cut(level.floor),
    walls: cut(level.walls),
    doorways: cut(level.doorways),
    doors: level.doors.filter(holds).map(moved),
    original: level.original?.filter(([first]) => holds(first)).map((line) => line.map(moved)),
    labels: level.labels?.filter(({ at }) => holds(at)).map((label) => ({ ...label, at: moved(label.at) })),
  };
  const placed = things.filter(({ at }) => holds(at));
  return {
    level: part,
    things: placed.map((thing) => ({
      ...thing,
      level: part,
      at: moved(thing.at),
      region: thing.region && translate(thing.region, by.x, by.y),
    })),
  };
}

/** The move that brings one corner of an outline onto the same corner of another, so that they share most. */
function moveOnto(outline: Region, ground: Region): Point {
  const [from, to] = [rectangle(boundsOf(outline)), rectangle(boundsOf(ground))];
  const moves = [{ x: 0, y: 0 }, ...from.map(({ x, y }, i) => ({ x: to[i].x - x, y: to[i].y - y }))];
  const shared = ({ x, y }: Point): number => areaOf(intersect(translate(outline, x, y), ground));
  return shared(moves[0]) > 0.5 * Math.min(areaOf(outline), areaOf(ground)) ? moves[0] : best(moves, shared)!;
}

/** Puts storeys, given by number, over each other. A door upstairs leads to a balcony, and is no way out. */
function stacked(numbered: (Storey & { number: number })[], brief: Brief): Drawing {
  const rising = numbered.toSorted((a, b) => a.number - b.number);
  const ground = rising.find(({ number }) => number >= 0) ?? rising.at(-1)!;
  const storeys = [ground, ...rising.filter((each) => each !== ground)].map((storey) => {
    const [outline, number] = [outlineOf(storey.level), rising.indexOf(storey) - rising.indexOf(ground)];
    const things = storey.things.filter((thing) => storey === ground || !isWay(thing) || thing.name);
    const level = { ...storey.level, name: `level ${number}`, elevation: STOREY * number };
    return partOf({ level, things }, grown(boundsOf(outline), 1), moveOnto(outline, outlineOf(ground.level)));
  });
  brief.note('assumed', `the plan shows ${storeys.length} storeys, ${STOREY} m apart; give --floors to keep only some`);
  return { levels: storeys.map(({ level }) => level), things: storeys.flatMap(({ things }) => things), opens: 'used' };
}

/** The number of each view that has a storey's title to itself. Empty if two claim one storey. */
function titledAmong(views: Box[], { labels = [] }: Level): Map<Box, number> {
  const numbers = new Map<Box, number>();
  for (const { text, at } of labels.toSorted((a, b) => a.height - b.height)) {
    const [number, view] = [storeyCalled(text), best(views, (box) => -distanceToBox(at, box))!];
    if (number !== undefined && distanceToBox(at, view) < 0.4 * extentOf(view)) numbers.set(view, number);
  }
  const isSound = new Set(numbers.values()).size === numbers.size && numbers.size >= alikeAmong(views).length;
  return isSound ? numbers : new Map();
}

/** The most views in one row or column that have a length in common, from the left or from the bottom. */
function alikeAmong(views: Box[]): Box[] {
  const areClose = (a: number, b: number): boolean => Math.abs(a / b - 1) < 0.1;
  const areAlike = (a: Box, b: Box): boolean =>
    areClose(a.maxX - a.minX, b.maxX - b.minX) || areClose(a.maxY - a.minY, b.maxY - b.minY);
  const runs = views.flatMap((a) => {
    const alike = views.filter((b) => areAlike(a, b));
    return [
      alike.filter((b) => b.minY < a.maxY && b.maxY > a.minY).sort((b, c) => b.minX - c.minX),
      alike.filter((b) => b.minX < a.maxX && b.maxX > a.minX).sort((b, c) => b.minY - c.minY),
    ];
  });
  return best(runs, ({ length }) => length)!;
}

/** Elevations and roofs show no doors' swings and no rooms' names. That tells them only from a view that has several. */
function plansAmong(views: Box[], { doors, labels = [] }: Level): Box[] {
  const signs = [...doors, ...labels.flatMap(({ text, at }) => (useOfRoom(text) ? at : []))];
  const counts = views.map((box) => signs.filter((at) => distanceToBox(at, box) === 0).length);
  return Math.max(...counts) > 3 ? views.filter((_, i) => counts[i] > 0) : views;
}

/** From the ground up. Views that differ in size are storeys if each shows stairs, and then the largest is the lowest. */
function storeysAmong(views: Box[], { original = [], labels = [] }: Level): Box[] {
  const alike = alikeAmong(views);
  if (alike.length === views.length) return alike;
  const named = labels.filter(({ text }) => useOfRoom(text) === 'stairwell' || /^(up|down|dn)$/i.test(text));
  const stairs = [...flightsDrawn(original).map(middleOf), ...named.map(({ at }) => at)];
  const climbed = views.filter((box) => stairs.some((at) => distanceToBox(at, box) === 0));
  return climbed.length > alike.length
    ? climbed.sort((a, b) => areaOf([rectangle(b)]) - areaOf([rectangle(a)]))
    : alike;
}

/** Buildings that stand apart on one sheet are its storeys if their titles say so, or if they are alike in size. */
export function withStoreysStacked(drawing: Drawing, brief: Brief): Drawing {
  const [level] = drawing.levels;
  if (drawing.levels.length > 1 || level.isOpenAir || brief.told.asDrawn) return drawing;
  const views = piecesOf(outlineOf(level)).map(boundsOf);
  const isTangled = (a: Box): boolean => views.some((b) => a !== b && boxesTouch(a, b));
  if (views.length < 2 || views.length > LIMITS.floors || views.some(isTangled)) return drawing;
  const titled = titledAmong(views, level);
  const plans = plansAmong(views, level);
  const numbered = titled.size > 1 ? titled : new Map(storeysAmong(plans, level).map((box, i) => [box, i]));
  if (numbered.size < Math.max(2, plans.length / 2) && plans.length > 1) return drawing;
  const whole = { level, things: drawing.things };
  const storeys = [...numbered].map(([box, number]) => ({ ...partOf(whole, grown(box, 0.1), { x: 0, y: 0 }), number }));
  if (storeys.length > 1)
    brief.note('assumed', 'the buildings on the sheet are the storeys of one; give --as-drawn if they are not');
  if (storeys.length < views.length)
    brief.note(
      'ignored',
      `${counted(views.length - storeys.length, 'other drawing')} on the sheet; give --as-drawn to keep all`,
    );
  return storeys.length > 1
    ? stacked(storeys, brief)
    : { ...drawing, levels: [storeys[0].level], things: storeys[0].things };
}

/** `numbers` are the storeys that the drawing's parts are named for. Without one, `read` gives the whole sheet. */
export function inStoreys(numbers: (number | undefined)[], read: (number?: number) => Storey, brief: Brief): Drawing {
  const named = [...new Set(numbers)].filter((number) => number !== undefined).slice(0, LIMITS.floors);
  const storeys = (named.length > 1 ? named : [])
    .map((number) => ({ number, ...read(number) }))
    .filter(({ level }) => !level.isOpenAir);
  if (storeys.length > 1) return stacked(storeys, brief);
  const { level, things } = read();
  return withStoreysStacked({ levels: [level], things, opens: 'used' }, brief);
}

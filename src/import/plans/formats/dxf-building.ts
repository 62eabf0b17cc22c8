// An architect's DXF drawing, in which the walls are loose lines among much else.
import { boxBetween, BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { enclosedBy, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import {
  boundsOf,
  boxAround,
  directionTo,
  distance,
  distanceToSegment,
  edgesOf,
  type Region,
  type Segment,
} from '../../../engine/core/geometry/region.ts';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import type { Brief } from '../brief.ts';
import { newLevel, type Drawing, type Level, type Thing } from '../drawing.ts';
import { enclose } from '../enclosure.ts';
import { thingsLabelled, type Label } from '../labels.ts';
import type { PlanFile } from '../plan-file.ts';
import { bestReading, type Reading } from '../readings.ts';
import { isNameless, roleOfName, wordsOf, type Role } from '../roles.ts';
import { frameFor, type Evidence, type Frame } from '../scale.ts';
import {
  convexHull,
  dot,
  extentOf,
  isClosed,
  median,
  middleOf,
  midpoint,
  perimeterOf,
  stroke,
  withoutGaps,
  type Line,
} from '../shapes.ts';
import { withoutFrame } from '../sheet.ts';
import { withStoreysStacked } from '../storeys.ts';
import { doorsOf, doorWidth, isDoorSized, swingsAmong, withoutLeaves, type Swing } from '../swings.ts';
import { blocksIn, thingOf } from './dxf-blocks.ts';
import type { Mark } from './dxf-marks.ts';
import { ringsOf, waysIn } from './dxf-outlines.ts';

/** Layers for what lies under the floor, overhead or only on paper. */
const NOT_IN_THE_WAY =
  /(?<![a-z])(stem|iden)|foot(er|ing|print)|fo?und|fndn|header|head\b|above|ovhd|demo|joist|truss|beam|slab|clng|note|te?xt|title|ttlb|border|elevation|section|ansicht|schnitt|landscap/i;
const FURNITURE = /furn|m[oö]e?bel|mobili|mueble|einricht|arred|мебел|家具|case|fixt|equip|eqpm/i;

/** Metres. */
const THICKEST_CAVITY = 0.45;
const LARGEST_FURNITURE = 4;
const LARGEST_DOOR = 3;
const PEN = 0.02;
/** How many layers are tried as walls. */
const MOST_LAYERS = 4;

/** A mark with its part in the plan, if that is known. */
type Played = Mark & { role?: Role };

const linesOf = (marks: Mark[]): Line[] => marks.flatMap(({ lines }) => lines);
const sizeOf = (lines: Line[]): number => extentOf(boundsOf(lines));
const withRole = (marks: Played[], ...roles: (Role | undefined)[]): Played[] =>
  marks.filter(({ role }) => roles.includes(role));

function withRoles(marks: Mark[], brief: Brief): Played[] {
  const roleNamed = remembering((name: string) => {
    const role = roleOfName(name);
    if (role === 'door' && wordsOf(name).map(roleOfName).includes('window')) return 'opening';
    return NOT_IN_THE_WAY.test(name) && role !== 'door' ? 'ignored' : role;
  });
  return marks.map((mark) => {
    const blocks = mark.inserts.map(({ name }) => name);
    const own = blocks.map(roleNamed).findLast((role) => role === 'door' || role === 'window') ?? roleNamed(mark.layer);
    // A layer that is called a floor holds finishes, or a whole storey.
    const isOverruled = own === 'floor' || (own === 'wall' && brief.told.walls);
    return { ...mark, role: brief.roleOf(mark.layer, ...blocks) ?? (isOverruled ? undefined : own) };
  });
}

/** The usual distance from a long line to the next that runs beside it. */
function wallThickness(lines: Line[]): number | undefined {
  const extent = extentOf(boundsOf(lines));
  const sides = lines.flatMap((line) => edgesOf([line]).slice(0, -1)).filter((side) => distance(...side) > extent / 40);
  const index = new BoxIndex<Segment>(sides, (side) => boxBetween(...side));
  const gaps = sides.slice(0, 500).flatMap((side) => {
    const [at, ahead] = [midpoint(...side), directionTo(...side)];
    const beside = index
      .touching(boxAround(at, extent / 15))
      .filter((other) => Math.abs(dot(ahead, directionTo(...other))) > 0.999);
    const least = Math.min(
      ...beside.map((other) => distanceToSegment(...other, at)).filter((gap) => gap > extent * 1e-5),
    );
    return least < extent / 15 ? least : [];
  });
  return gaps.length > 0.5 * Math.min(sides.length, 500) ? median(gaps) : undefined;
}

/** The marks that may hold a door's swing: those of the door layers, if they hold any. */
function swingingIn(marks: Played[]): Played[] {
  const doors = withRole(marks, 'door', 'opening');
  return swingsAmong(linesOf(doors)).length > 0
    ? doors
    : withRole(marks, 'wall', 'door', 'opening', undefined).filter(({ layer }) => !FURNITURE.test(layer));
}

/** Lines with the cavities between them filled. Hatching counts only on a layer of walls. */
function inkOf(walls: Played[], swings: Swing[], frame: Frame): Region {
  const inMetres = (marks: Mark[]): Line[] => linesOf(marks).map(frame.line);
  const drawn = walls.filter(({ type, role, width }) => (role || type !== 'HATCH') && width * frame.scale < PEN);
  const filled = walls.filter(({ type, role }) => role && ['HATCH', 'SOLID', 'TRACE'].includes(type));
  const ink = unite([
    stroke(withoutLeaves(inMetres(drawn), swings), PEN, 'square'),
    ...filled.map((mark) => enclosedBy(inMetres([mark]), 'even-odd')),
    ...walls.filter(({ width }) => width > 0).map((mark) => stroke(inMetres([mark]), mark.width * frame.scale)),
  ]);
  return unite([ink, withoutGaps(ink, THICKEST_CAVITY)]);
}

/** Small closed outlines are in the way if their layer is for furniture, and else may be what it is called. */
function furnish(level: Level, marks: Played[], frame: Frame): Thing[] {
  return withRole(marks, undefined).flatMap(({ layer, lines: written }) => {
    const lines = written.map(frame.line);
    if (!isClosed(lines[0]) || sizeOf(lines) > LARGEST_FURNITURE) return [];
    if (FURNITURE.test(layer)) level.walls.push(enclosedBy(lines));
    return FURNITURE.test(layer) || isNameless(layer)
      ? []
      : { ...thingOf({ name: layer, layer }, lines, level), isLabel: true };
  });
}

interface Sheet {
  marks: Played[];
  labels: Label[];
  declared: Evidence['declared'];
}

function drawingOf(
  { marks, labels, declared }: Sheet,
  isWall: (mark: Played) => boolean,
  file: PlanFile,
  brief: Brief,
): Drawing {
  const hasWalls = marks.some(({ role }) => role === 'wall');
  const structure = linesOf(marks.filter((mark) => isWall(mark) || mark.role === 'floor'));
  if (structure.length === 0) file.refuse('the drawing has no lines that could be walls: name their layer');
  const [box, swinging] = [boundsOf(structure), swingingIn(marks)];
  const drawnSwings = swingsAmong(linesOf(swinging));
  const door = doorWidth(drawnSwings, extentOf(box));
  const frame = frameFor({ box, unit: 'unit', declared, door, wall: wallThickness(structure) }, file, brief);
  const inMetres = (some: Mark[]): Line[] => linesOf(some).map(frame.line);

  const swings = drawnSwings
    .filter(({ line }) => sizeOf([line]) * frame.scale < LARGEST_DOOR)
    .map(({ hinge, ends: [a, b], radius, line }): Swing => ({
      hinge: frame.point(hinge),
      ends: [frame.point(a), frame.point(b)],
      radius: radius * frame.scale,
      line,
    }))
    .filter(isDoorSized);
  const swept = new Set(swings.map(({ line }) => line));
  const arcs = swinging.filter(({ lines }) => lines.some((line) => swept.has(line)));
  const blocks = blocksIn(
    withRole(marks, 'wall', 'exit', 'entrance', undefined),
    (mark: Played) => mark.role === 'wall',
    frame.scale,
  );
  const taken = new Set([...arcs, ...[...blocks.values()].flat()]);
  const loose = marks.filter((mark) => !taken.has(mark));
  const walls = loose.filter((mark) => isWall(mark) || mark.role === 'window');
  const ink = inkOf(walls, swings, frame);
  const level = newLevel({
    floor: ringsOf(withRole(marks, 'floor'), frame),
    walls: [hasWalls ? ink : withoutFrame(ink, brief)],
    original: inMetres(marks),
    labels: labels.map((label) => ({ ...label, at: frame.point(label.at), height: label.height * frame.scale })),
  });
  const sliding = [...blocksIn(withRole(marks, 'door'), () => false, frame.scale).values()].filter(
    (own) => !own.some((mark) => taken.has(mark)),
  );
  level.doors = [
    ...doorsOf(swings, level.walls[0]),
    ...sliding.map((own) => middleOf([convexHull(inMetres(own).flat())])),
  ];
  const panes = stroke(withoutLeaves(inMetres(withRole(loose, 'opening')), swings), PEN, 'square');
  // With no layer for windows, they may be on any.
  const strays = hasWalls && withRole(marks, 'window', 'opening').length === 0 ? withRole(loose, undefined) : [];
  const others = withoutLeaves(inMetres(strays), swings);
  const gaps = level.floor.length > 0 ? [] : enclose({ level, panes, others }, brief);

  const unused = withRole(loose, 'ignored', 'stairs', undefined).filter((mark) => !isWall(mark));
  const things = [
    ...gaps,
    ...thingsLabelled(level.labels!, level, subtract(unite(level.floor), level.walls)),
    ...[...blocks].map(([insert, own]) => thingOf(insert, inMetres(own), level)),
    ...(['entrance', 'exit', 'start'] as const).flatMap((role) => waysIn(withRole(loose, role), role, level, frame)),
    ...furnish(level, unused, frame),
  ];
  const layersOf = (some: Mark[]): string[] => some.map(({ layer }) => layer);
  brief.list('assumed', 'the walls are on these layers', layersOf(walls));
  brief.list('ignored', 'loose lines on these layers', layersOf(unused));
  return withStoreysStacked({ levels: [level], things, opens: 'used' }, brief);
}

/** The layers that are called walls, or else all that have no other part. Then the longest others, each in turn. */
function* readingsOf(sheet: Sheet, file: PlanFile): Generator<Reading> {
  const isLoose = ({ role, layer }: Played): boolean => !role && !FURNITURE.test(layer);
  const taking = (walls: string, isWall: (mark: Played) => boolean): Reading => ({
    walls,
    read: (brief) => drawingOf(sheet, (mark) => mark.role === 'wall' || isWall(mark), file, brief),
  });
  const hasWalls = sheet.marks.some(({ role }) => role === 'wall');
  yield hasWalls
    ? { ...taking('on the layers that are called so', () => false), isDeclared: true }
    : taking('on all layers', isLoose);
  const lengths = new Map<string, number>();
  for (const { layer, lines } of sheet.marks.filter((mark) => isLoose(mark) && mark.type !== 'HATCH'))
    lengths.set(layer, (lengths.get(layer) ?? 0) + perimeterOf(lines));
  const longest = [...lengths.keys()].sort((a, b) => lengths.get(b)! - lengths.get(a)!).slice(0, MOST_LAYERS);
  for (const layer of hasWalls || longest.length > 1 ? longest : [])
    yield taking(`on the layer ${layer}`, (mark) => isLoose(mark) && mark.layer === layer);
}

export function readBuilding(
  written: Mark[],
  labels: Label[],
  declared: Evidence['declared'],
  file: PlanFile,
  brief: Brief,
): Drawing {
  const readings = readingsOf({ marks: withRoles(written, brief), labels, declared }, file);
  return bestReading(readings, 'name the layers of its walls with --walls, or give its --scale', file, brief);
}

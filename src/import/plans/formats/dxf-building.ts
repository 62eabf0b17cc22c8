// An architect's DXF drawing, in which the walls are loose lines among much else.
import { enclosedBy, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, type Region } from '../../../engine/core/geometry/region.ts';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import type { Brief } from '../brief.ts';
import { newLevel, type Drawing, type Label, type Level, type Thing } from '../drawing.ts';
import { enclose } from '../enclosure.ts';
import { thingsLabelled } from '../labels.ts';
import { agreed } from '../measures.ts';
import type { PlanFile } from '../plan-file.ts';
import { bestReading, type Reading } from '../readings.ts';
import { isNameless } from '../roles.ts';
import { frameFor, type Evidence, type Frame } from '../scale.ts';
import { convexHull, extentOf, isClosed, middleOf, perimeterOf, stroke, withoutGaps, type Line } from '../shapes.ts';
import { withoutFrame } from '../sheet.ts';
import { inStoreys, storeyCalled, type Storey } from '../storeys.ts';
import { doorsOf, doorWidth, isDoorSized, swingsAmong, withoutLeaves, type Swing } from '../swings.ts';
import { blocksIn, thingOf } from './dxf-blocks.ts';
import {
  FURNITURE,
  linesOf,
  sizeOf,
  swingingIn,
  wallThickness,
  withRole,
  withRoles,
  type Played,
} from './dxf-layers.ts';
import type { Mark } from './dxf-marks.ts';
import { ringsOf, waysIn } from './dxf-outlines.ts';
import { outlinedRooms, roomsByLayer } from './dxf-rooms.ts';

/** Metres. */
const THICKEST_CAVITY = 0.45;
const THICKEST_WALL = 1;
const LARGEST_FURNITURE = 4;
const LARGEST_DOOR = 3;
const PEN = 0.02;
/** How many layers are tried as walls. */
const MOST_LAYERS = 4;

function isBand(lines: Line[]): boolean {
  const region = enclosedBy(lines, 'even-odd');
  const thickness = (2 * areaOf(region)) / perimeterOf(region);
  return thickness < THICKEST_WALL && perimeterOf(region) > 14 * thickness;
}

/** Lines with the cavities between them filled. Hatching counts on a layer of walls, or where it is long and thin. */
function inkOf(walls: Played[], swings: Swing[], frame: Frame): Region {
  const inMetres = (marks: Mark[]): Line[] => linesOf(marks).map(frame.line);
  const drawn = walls.filter(({ type, role, width }) => (role || type !== 'HATCH') && width * frame.scale < PEN);
  const filled = walls.filter(
    (mark) => ['HATCH', 'SOLID', 'TRACE'].includes(mark.type) && (mark.role !== undefined || isBand(inMetres([mark]))),
  );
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
  labels: (Label & { layer: string })[];
  declared: Evidence['declared'];
}

/** One storey, or all that the sheet shows. */
function levelOf({ marks, labels }: Sheet, isWall: (mark: Played) => boolean, frame: Frame, brief: Brief): Storey {
  const hasWalls = marks.some(({ role }) => role === 'wall');
  const swinging = swingingIn(marks);
  const inMetres = (some: Mark[]): Line[] => linesOf(some).map(frame.line);

  const swings = swingsAmong(linesOf(swinging))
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
    walls: [hasWalls ? ink : withoutFrame(ink, brief, inMetres(withRole(marks, 'exit', 'entrance')))],
    original: inMetres(marks),
    labels: labels.map((label) => ({ ...label, at: frame.point(label.at), height: label.height * frame.scale })),
  });
  const sliding = [...blocksIn(withRole(marks, 'door'), () => false, frame.scale).values()].filter(
    (own) => !own.some((mark) => taken.has(mark)),
  );
  // Where no door has a swing or a block, each line on a layer of doors is one.
  const plain = swings.length + sliding.length > 0 ? [] : withRole(loose, 'door').map((mark) => [mark]);
  const isDoorLong = (own: Played[]): boolean => sizeOf(inMetres(own)) > 0.5 && sizeOf(inMetres(own)) < LARGEST_DOOR;
  level.doors = [
    ...doorsOf(swings, level.walls[0]),
    ...[...sliding, ...plain.filter(isDoorLong)].map((own) => middleOf([convexHull(inMetres(own).flat())])),
  ];
  const panes = stroke(withoutLeaves(inMetres(withRole(loose, 'opening')), swings), PEN, 'square');
  // With no layer for windows, they may be on any.
  const strays = hasWalls && withRole(marks, 'window', 'opening').length === 0 ? withRole(loose, undefined) : [];
  const others = withoutLeaves(inMetres(strays), swings);
  const outlining = outlinedRooms(
    loose.filter((mark) => !isWall(mark)),
    frame,
  );
  const rooms = [...outlining.values()];
  const gaps = level.floor.length > 0 ? [] : enclose({ level, panes, others, rooms }, brief);

  const unused = withRole(loose, 'ignored', 'stairs', undefined).filter(
    (mark) => !isWall(mark) && !outlining.has(mark),
  );
  const floor = subtract(unite(level.floor), level.walls);
  const named = thingsLabelled(
    level.labels!,
    level,
    floor,
    rooms.filter((room) => areaOf(room) < 0.8 * areaOf(floor)),
  );
  const things = [
    ...gaps,
    ...named,
    ...roomsByLayer(outlining, named, level),
    ...[...blocks].map(([insert, own]) => thingOf(insert, inMetres(own), level)),
    ...(['entrance', 'exit', 'start'] as const).flatMap((role) =>
      waysIn(
        withRole(loose, role).filter((mark) => !outlining.has(mark)),
        role,
        level,
        frame,
      ),
    ),
    ...furnish(level, unused, frame),
  ];
  const layersOf = (some: Mark[]): string[] => some.map(({ layer }) => layer);
  brief.list('assumed', 'the walls are on these layers', layersOf(walls));
  brief.list('ignored', 'loose lines on these layers', layersOf(unused));
  return { level, things };
}

function drawingOf(sheet: Sheet, isWall: (mark: Played) => boolean, file: PlanFile, brief: Brief): Drawing {
  const { marks, labels, declared } = sheet;
  const structure = linesOf(marks.filter((mark) => isWall(mark) || mark.role === 'floor'));
  if (structure.length === 0) file.refuse('the drawing has no lines that could be walls: name their layer');
  const box = boundsOf(structure);
  const marked = withRole(marks, 'door').flatMap(({ lines, inserts }) => (inserts.length > 0 ? [] : sizeOf(lines)));
  const door =
    doorWidth(swingsAmong(linesOf(swingingIn(marks))), extentOf(box)) ??
    (marked.length > 4 ? agreed(marked, 0.25) : undefined);
  const frame = frameFor({ box, unit: 'unit', declared, door, wall: wallThickness(structure) }, file, brief);
  const storeyOf = remembering(storeyCalled);
  return inStoreys(
    marks.filter(isWall).map(({ layer }) => storeyOf(layer)),
    (number) => {
      // A layer that names no storey may hold the doors or the texts of any.
      const isHere = ({ layer }: { layer: string }): boolean =>
        number === undefined || (storeyOf(layer) ?? number) === number;
      return levelOf({ ...sheet, marks: marks.filter(isHere), labels: labels.filter(isHere) }, isWall, frame, brief);
    },
    brief,
  );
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
  labels: (Label & { layer: string })[],
  declared: Evidence['declared'],
  file: PlanFile,
  brief: Brief,
): Drawing {
  const readings = readingsOf({ marks: withRoles(written, brief), labels, declared }, file);
  return bestReading(readings, 'name the layers of its walls with --walls, or give its --scale', file, brief);
}

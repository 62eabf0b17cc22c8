// The floor of a plan that shows only walls, and the ways in through them.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { inflate, intersect, subtract, unite } from '../../engine/core/geometry/clipping.ts';
import { Outline } from '../../engine/core/geometry/outline.ts';
import {
  along,
  areaOf,
  boundsOf,
  contains,
  directionTo,
  distance,
  distanceToSegment,
  edgesOf,
  leftOf,
  strip,
} from '../../engine/core/geometry/region.ts';
import type { Point, Region, Ring, Segment } from '../../engine/core/geometry/region.ts';
import { Atlas } from './atlas.ts';
import { counted, type Brief } from './brief.ts';
import type { Level, Thing } from './drawing.ts';
import { legendsIn } from './legends.ts';
import {
  closed,
  convexHull,
  dot,
  extentOf,
  holesOf,
  midpoint,
  piecesOf,
  rectangle,
  simplified,
  stroke,
  withoutHoles,
  withoutSlivers,
  type Line,
} from './shapes.ts';

/** The widths of the gaps in an outer wall that are bridged, in turn, in search of an inside. */
const GAPS = [1.3, 2.6, 5.2, 10];
const WIDEST_PASSAGE = 6;
const NARROWEST_WAY = 0.6;
const BAND = 0.3;
/** More gaps than this without a door are mostly windows, whatever they are drawn with. */
const MOST_BARE_GAPS = 4;
/** A gap as wide as this, with a door as near behind it, is the open side of a porch. */
const PORCH = 2.2;

export const hullOf = (region: Region): Region => unite([[convexHull(region.flat())]]);

/** The drawings on a sheet, which bands of blank paper part from each other. */
function viewsOf(region: Region, depth = 3): Region[] {
  for (const [min, max] of depth > 0
    ? ([
        ['minY', 'maxY'],
        ['minX', 'maxX'],
      ] as const)
    : []) {
    const rings = region.map((ring) => ({ ring, box: boundsOf([ring]) })).sort((a, b) => a.box[min] - b.box[min]);
    const views: Ring[][] = [];
    let end = -Infinity;
    for (const { ring, box } of rings) {
      if (box[min] > end + BAND) views.push([]);
      views.at(-1)!.push(ring);
      end = Math.max(end, box[max]);
    }
    if (views.length > 1) return views.flatMap((view) => viewsOf(view, depth - 1));
  }
  return [region];
}

/** Whether a slot between parts of a building is far longer than its mouth is wide. */
function isPassage(slot: Region, inside: Region, gap: number): boolean {
  if (gap > WIDEST_PASSAGE || areaOf(slot) < 3 * gap * gap) return false;
  const rim = subtract(slot, [inflate(slot, -0.1)]);
  return areaOf(subtract(rim, [inflate(inside, 0.3)])) < 0.08 * areaOf(rim);
}

/** All that walls surround, themselves included, without the legends and frames apart. Undefined if they surround little. */
export function insideOf(walls: Region): Region | undefined {
  const outlines = simplified(withoutHoles(walls), 0.01);
  const widths = GAPS.filter((gap, i) => i === 0 || gap < extentOf(boundsOf(walls)) / 2);
  let inside: Region = [];
  for (const gap of widths) {
    const grown = inflate(outlines, gap / 2);
    const bridged = inflate(withoutHoles(grown), -gap / 2);
    const added = piecesOf(subtract(bridged, [inflate(inside, 0.02)]));
    // A wider bridge counts only where it shuts in a space, and not where it merely spans a recess.
    const spaces = new Atlas(holesOf(grown));
    const gains = added.filter((piece) => spaces.sharedWith(piece).length > 0 || isPassage(piece, inside, gap)).flat();
    inside = gap === GAPS[0] ? bridged : withoutHoles(unite([inside, intersect(inflate(gains, 0.05), bridged)]));
  }
  const pieces = piecesOf(unite([inside, outlines]));
  const largest = pieces.reduce((most, piece) => Math.max(most, areaOf(piece)), 0);
  const kept = pieces.filter((piece) => areaOf(piece) > 0.2 * largest).flat();
  const room = areaOf(subtract(kept, [walls]));
  const rim = subtract(kept, [inflate(kept, -0.04)]);
  const isWalled = areaOf(intersect(rim, inflate(outlines, 0.03))) > 0.45 * areaOf(rim);
  return isWalled && room > 0.15 * areaOf(hullOf(kept)) && room > 0.05 * areaOf(hullOf(walls)) ? kept : undefined;
}

/** Views that stand close on a sheet are not bridged into one building. */
function insideOfSheet(walls: Region): Region | undefined {
  const boxArea = (view: Region): number => areaOf([rectangle(boundsOf(view))]);
  const views = viewsOf(walls);
  const largest = views.reduce((most, view) => Math.max(most, boxArea(view)), 0);
  const insides = views.length > 1 ? views.filter((view) => boxArea(view) > 0.2 * largest).map(insideOf) : [];
  const found = insides.flatMap((inside) => inside ?? []);
  const isApart = areaOf(found) > 0.4 * largest && insides.filter(Boolean).length >= insides.length / 2;
  return isApart ? found : insideOf(walls);
}

/** The stretches where the floor reaches the outline of the inside, with the floor on their left. */
function gapsIn(inside: Region, walls: Region): Segment[] {
  const outline = new Outline(inside);
  const isOpen = ([a, b]: Segment): boolean =>
    distance(a, b) > 0.1 && [a, b, midpoint(a, b)].every((point) => outline.nearest(point, 0.02));
  const floor = simplified(withoutSlivers(subtract(inside, [inflate(walls, 0.015)]), 0.2), 0.01);
  const gaps: Segment[] = [];
  for (const ring of floor) {
    const edges = edgesOf([ring]);
    const first = Math.max(
      edges.findIndex((edge) => !isOpen(edge)),
      0,
    );
    // The bridge over a gap in a curved wall has a kink.
    for (const edge of [...edges.slice(first), ...edges.slice(0, first)].filter(isOpen)) {
      const last = gaps.at(-1);
      const runsOn = last && distance(last[1], edge[0]) < 0.15 && dot(directionTo(...last), directionTo(...edge)) > 0.9;
      gaps.push(runsOn ? [gaps.pop()![0], edge[1]] : edge);
    }
  }
  return gaps.filter((gap) => distance(...gap) >= NARROWEST_WAY);
}

interface Shell {
  level: Level;
  /** The floor, if the walls surround nothing. */
  page?: Region;
  /** Thin lines. A gap that they run across is a window, unless it has a door. */
  panes?: Region;
  /** Lines that count as panes within a gap, and as nothing elsewhere. */
  others?: Line[];
  /** What is a door only if it lies on the outer wall. */
  revolving?: Point[];
  /** The outlines of rooms, which are inside whatever gaps their walls have. */
  rooms?: Region[];
}

/** Gives a level the floor that its walls surround, and returns an entrance for each gap or door in the outer wall. */
export function enclose(
  { level, page, panes = [], others = [], revolving = [], rooms = [] }: Shell,
  brief: Brief,
): Thing[] {
  const doors = [...level.doors, ...revolving];
  const drawn = [unite(level.walls), rooms.length > 0 ? unite([panes, stroke(rooms.flat().map(closed), 0.02)]) : panes];
  const boxes = level.labels?.length ? legendsIn(unite(drawn), level) : [];
  // A block of shops is such a box too, but stands within the building.
  const building = new Atlas((boxes.length > 0 && insideOf(subtract(unite(drawn), boxes))) || []);
  const legends = boxes.filter((box) => areaOf(building.sharedWith(box)) < 0.9 * areaOf(box));
  if (legends.length > 0) brief.note('ignored', `${counted(legends.length, 'box', 'boxes')} of text`);
  const [walls, thin] = drawn.map((ink) => (legends.length > 0 ? subtract(ink, legends) : ink));
  const inside = insideOfSheet(unite([walls, intersect(thin, hullOf(walls))]));
  level.walls = [walls];
  level.floor = [inside ?? page ?? inflate(hullOf(walls), 2)];
  if (!inside) {
    level.isOpenAir = true;
    brief.note('assumed', 'the walls surround no room, so all the ground between them is floor');
    return [];
  }
  const apart = piecesOf(subtract(walls, [inflate(inside, 0.05)])).length;
  if (apart > 0) brief.note('ignored', `${counted(apart, 'shape')} outside the building`);

  const hasDoor = ([a, b]: Segment): boolean =>
    doors.some(
      (door) =>
        distanceToSegment(a, b, door) < 0.4 ||
        (distance(a, b) > PORCH && contains(strip(a, b, 2 * PORCH), door.x, door.y)),
    );
  const thinLines = new Atlas(thin);
  const open = gapsIn(inside, walls);
  const bare = open.filter((gap) => !hasDoor(gap));
  const hasWindows = bare.length > MOST_BARE_GAPS;
  const strays = new BoxIndex(hasWindows ? (level.original ?? others) : others, (line) => boundsOf([line]));
  const isWindow = ([a, b]: Segment): boolean => {
    const depth = hasWindows ? 0.8 : 0.4;
    const around = strip(a, b, 2 * depth);
    const lines = [
      ...thinLines.sharedWith(around),
      ...intersect(stroke(strays.touching(boundsOf(around)), 0.02, 'square'), around),
    ];
    return areaOf(intersect(strip(a, b, 0.02), inflate(unite([lines]), depth - 0.1))) > 0.8 * 0.02 * distance(a, b);
  };
  // Where doors are drawn, a row of like gaps with none is a row of windows.
  const isOneOfMany = (gap: Segment): boolean =>
    level.doors.length > 2 &&
    bare.filter((other) => Math.abs(distance(...other) / distance(...gap) - 1) < 0.2).length > MOST_BARE_GAPS;
  const gaps: Segment[] = [];
  for (const gap of open) {
    if (hasDoor(gap) || !(isOneOfMany(gap) || isWindow(gap))) gaps.push(gap);
    else level.walls.push(strip(...gap, 0.3));
  }
  const outline = new Outline(inside);
  for (const door of doors) {
    const near = outline.nearest(door, 0.45);
    if (!near || gaps.some(([a, b]) => distance(door, midpoint(a, b)) < distance(a, b) / 2 + 0.6)) continue;
    const ahead = directionTo(...near.edge);
    const gap: Segment = [along(near.point, ahead, -0.42), along(near.point, ahead, 0.42)];
    gaps.push(gap);
    level.doorways.push(stepInside(gap));
  }
  return gaps.map((gap) => ({ name: '', role: 'entrance', level, at: midpoint(...gap), region: stepInside(gap) }));
}

/** The floor just to the left of a stretch of outline. */
export function stepInside([a, b]: Segment, depth = 0.7): Region {
  const middle = midpoint(a, b);
  return strip(middle, along(middle, leftOf(directionTo(a, b)), depth), distance(a, b));
}

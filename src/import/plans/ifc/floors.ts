// One storey of an IFC model: its floor, its walls, its doors and its rooms.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { inflate, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { along, areaOf, boundsOf, contains, leftOf, strip } from '../../../engine/core/geometry/region.ts';
import type { Point, Region } from '../../../engine/core/geometry/region.ts';
import { Atlas } from '../atlas.ts';
import type { Level, Thing } from '../drawing.ts';
import { insideOf } from '../enclosure.ts';
import { best, middleOf, oblongAlong, oblongAround, piecesOf, withoutGaps, withoutHoles } from '../shapes.ts';
import type { Oblong } from '../shapes.ts';
import { useOfRoom } from '../uses.ts';
import type { Element } from './elements.ts';
import type { Model } from './model.ts';
import { between, eavesOf, footprintOf, sectionOf, topsOf } from './solids.ts';
import { levelAt, SAME_FLOOR } from './storeys.ts';

/** Metres above the floor at which walls are cut. */
const [KNEE, HEAD] = [0.43, 1.53];
/** Metres from the middle of a door to the floor on either side. */
const DEEPEST_REVEAL = 0.9;

export interface Storey {
  level: Level;
  /** The floor between its walls, with every door shut. */
  indoors: Region;
  rooms: Thing[];
  /** Just inside each door in the outer wall. */
  outerDoors: Thing[];
}

/** Its `direction` is along the wall, and its `length` is the width to walk through. */
function gapOf({ hull, opening = [], width }: Element): Oblong {
  const leaf = oblongAround(hull);
  // A door may be drawn ajar or with its swing, and an opening may be far deeper than its wall.
  const { direction } = opening.length > 2 ? oblongAround(opening) : leaf;
  const ways = [direction, leftOf(direction)].map((way) => oblongAlong(opening.length > 2 ? opening : hull, way));
  const isShut = leaf.width < 0.6 * leaf.length || opening.length < 3;
  const gap = isShut ? leaf : best(ways, ({ length }) => -Math.abs(length - (width ?? leaf.length)))!;
  const stated = width && width > 0.6 * gap.length ? width : Infinity;
  return { ...gap, length: Math.min(gap.length, stated), width: Math.min(gap.width, 0.4) };
}

const shutDoor = ({ middle, direction, length, width }: Oblong): Region =>
  strip(
    along(middle, direction, -length / 2 - 0.15),
    along(middle, direction, length / 2 + 0.15),
    Math.max(width, 0.1),
  );

/** Without those that are out of doors, and those that only gather others, as a flat or a gross area does. */
function roomsAmong(spaces: Element[], level: Level): Thing[] {
  const rooms = spaces.flatMap((space): Thing[] => {
    const region = footprintOf(space);
    const isOutside = /EXTERNAL|GFA/.test(space.type) || useOfRoom(space.name) === 'balcony';
    if (isOutside || areaOf(region) < 0.3 || space.high - space.low < 1) return [];
    return [{ name: space.name || 'room', role: 'area', level, region, at: middleOf(region) }];
  });
  const index = new BoxIndex(rooms, ({ region }) => boundsOf(region!));
  return rooms.filter(({ region }) => {
    const held = index.touching(boundsOf(region!)).filter(({ at }) => contains(region!, at.x, at.y));
    const areas = held.map((room) => areaOf(room.region!)).filter((area) => area < areaOf(region!) - 0.01);
    return areas.length < 2 || areas.reduce((a, b) => a + b) < 0.6 * areaOf(region!);
  });
}

function wallsAt(z: number, elements: Element[], model: Model): Region {
  const cuts = elements.flatMap((element) => {
    const { part, low, high, hull } = element;
    if (low > z + HEAD || high < z + KNEE) return [];
    if (part === 'wall') return [KNEE, HEAD].map((height) => sectionOf(element, z + height, model));
    return part === 'pane' ? [[hull]] : part === 'roof' ? [eavesOf(element, z + KNEE, z + HEAD)] : [];
  });
  return withoutGaps(unite(cuts), 0.06);
}

export function storeyOf(level: Level, levels: Level[], elements: Element[], model: Model): Storey {
  const z = level.elevation;
  const standing = (wanted: string): Element[] =>
    elements.filter(({ part, low }) => part === wanted && levelAt(levels, low) === level);
  const rooms = roomsAmong(standing('space'), level);
  const gaps = standing('door')
    .filter(({ low, high }) => high - low > 1.4)
    .map(gapOf);
  const walls = unite([wallsAt(z, elements, model), ...gaps.map(shutDoor)]);

  const [low, high] = [z - SAME_FLOOR, z + SAME_FLOOR];
  const ground = elements.filter((each) => /slab|ramp|stairs/.test(each.part) && each.high > low && each.low < high);
  // Steps are floor where they stay within the storey.
  const flat = ground.filter((each) => each.part === 'slab' || (each.low > low - 0.4 && each.high < high + 0.4));
  const slabs = unite(flat.map((each) => between(topsOf(each, 0.9), low, high)));
  const spaces = unite(rooms.map(({ region }) => region!));
  const shell = withoutHoles(withoutGaps(unite([walls, spaces]), 0.5));
  // A room's space may reach over a void, so it is floor only where the slabs are not modelled.
  const hasSlabs = areaOf(subtract(spaces, [slabs])) < 0.5 * areaOf(spaces) && level !== levels[0];
  const modelled = withoutGaps(unite([slabs, hasSlabs ? [] : withoutGaps(spaces, 0.5)]), 0.1);
  // A sketch may have walls and doors alone.
  const floor = modelled.length === 0 && gaps.length > 0 ? (insideOf(walls) ?? []) : modelled;

  const isEnclosed = areaOf(subtract(shell, [walls])) > 0.3 * areaOf(floor) || rooms.length > 0;
  const inside = new Atlas(isEnclosed ? shell : (walls.length > 0 && insideOf(walls)) || floor);
  const [inRooms, doors] = [new Atlas(spaces), new Atlas(unite(gaps.map((gap) => inflate(shutDoor(gap), 0.1))))];
  const indoors = piecesOf(subtract(floor, [walls])).flatMap((piece) => {
    const within = inside.sharedWith(piece);
    // A flat roof within its parapet has neither rooms nor doors.
    const isUsed = rooms.length === 0 || areaOf(inRooms.sharedWith(piece)) > 0.3 || doors.sharedWith(piece).length > 0;
    return isUsed && areaOf(within) > 0.3 ? (areaOf(within) > 0.7 * areaOf(piece) ? piece : within) : [];
  });
  level.floor = [indoors];

  const [open, outerDoors] = [new Atlas(indoors), [] as Thing[]];
  for (const { middle, direction, length } of gaps) {
    const sides = [1, -1].map((sign): Point | undefined => {
      for (let metres = 0.05; metres < DEEPEST_REVEAL; metres += 0.05) {
        const point = along(middle, leftOf(direction), sign * metres);
        if (open.contains(point)) return point;
      }
      return undefined;
    });
    const beyond = (sign: number, metres: number): Point =>
      along(sides[(1 - sign) / 2] ?? middle, leftOf(direction), sign * metres);
    const inwards = sides[0] ? 1 : -1;
    if (!sides[0] && !sides[1]) continue;
    if (sides[0] && sides[1]) level.doorways.push(strip(beyond(1, 0.05), beyond(-1, 0.05), length));
    else if (!inside.contains(beyond(-inwards, DEEPEST_REVEAL))) {
      const region = strip(beyond(inwards, -0.05), beyond(inwards, 0.7), length);
      outerDoors.push({ name: '', role: 'entrance', level, region, at: beyond(inwards, 0.35), isCertain: true });
    }
  }
  return { level, indoors, rooms, outerDoors };
}

// The rooms of a plan, each with a name and a use.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { inflate, subtract, unite } from '../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, boxAround, contains, type Region } from '../../engine/core/geometry/region.ts';
import { Atlas } from './atlas.ts';
import type { Level, Thing } from './drawing.ts';
import { Parts } from './parts.ts';
import { best, middleOf, perimeterOf, piecesOf, simplified, withoutHoles, withoutSlivers } from './shapes.ts';
import { useByContents, useOfRoom } from './uses.ts';

/** Metres: a gap of up to twice this parts two rooms. */
export const HALF_DOORWAY = 0.58;
/** The same within a space of over `HALL` square metres, as shops and halls have wider doors. */
export const HALF_GATEWAY = 1.05;
const HALL = 200;
/** Square metres. */
const SMALLEST_ROOM = 1.2;

/** The spaces that a floor falls into when its doorways are shut. */
export function roomsIn(floor: Region, half = HALF_DOORWAY): Region[] {
  const atlas = new Atlas(floor);
  const wide = new Parts(floor, half).all.flatMap(({ core, area }) => {
    if (area < 0.1) return [];
    const room = best(piecesOf(atlas.sharedWith(inflate(core, half))), areaOf);
    if (!room) return [];
    const within = half === HALF_DOORWAY && areaOf(room) > HALL ? roomsIn(room, HALF_GATEWAY) : [];
    return within.length > 1 ? within.filter((each) => areaOf(each) > 3 * SMALLEST_ROOM) : [room];
  });
  // Passages and cubicles are no wider than a doorway.
  const narrow = piecesOf(withoutSlivers(subtract(floor, wide), 0.7));
  return [...wide, ...narrow].filter((room) => areaOf(room) > SMALLEST_ROOM);
}

function isCorridor(room: Region): boolean {
  const [width, length] = [(2 * areaOf(room)) / perimeterOf(room), perimeterOf(room) / 2];
  const widest = length > 40 && length > 15 * width ? 3.5 : 2.3;
  return length > Math.max(5, 5 * width) && areaOf(inflate(room, -widest / 2)) < 0.01 * areaOf(room);
}

/** Areas for the rooms that nothing names. A floor that is all one space has none. */
export function unnamedRooms(level: Level, floor: Region, things: readonly Thing[]): Thing[] {
  const named = things.flatMap((thing) => (thing.level === level && thing.role === 'area' ? [thing.region!] : []));
  const [taken, rooms] = [new Atlas(unite(named)), roomsIn(floor)];
  return (rooms.length > 1 ? rooms : [])
    .filter((room) => areaOf(taken.sharedWith(room)) < 0.4 * areaOf(room))
    .map((room) => {
      const isRing = areaOf(room) < 0.85 * areaOf(withoutHoles(room));
      const region = simplified(isRing ? room : withoutHoles(room), 0.04);
      return { name: '', role: 'area', level, region, at: middleOf(room), isBuiltIn: true };
    });
}

/** Gives each area its use: the reader's, or else by its tags, its name, the things in it or its shape. */
export function withUses(things: readonly Thing[]): Thing[] {
  const objects = new BoxIndex(
    things.filter((thing) => thing.role === 'object'),
    ({ at }) => boxAround(at, 0),
  );
  return things.map((thing) => {
    const { name, meanings = [], region, level } = thing;
    if (thing.role !== 'area' || thing.use) return thing;
    const held = objects
      .touching(boundsOf(region!))
      .filter((object) => object.level === level && contains(region!, object.at.x, object.at.y));
    const use =
      useOfRoom(...meanings, name) ??
      useByContents(held.map((each) => each.meanings?.[0] ?? each.name)) ??
      useOfRoom(...held.flatMap((each) => (each.isLabel ? each.name : []))) ??
      (!name && isCorridor(region!) ? 'corridor' : undefined);
    return { ...thing, name: name || (use ?? 'room'), use };
  });
}

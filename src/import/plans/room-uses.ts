// What each room of a plan is for.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { inflate } from '../../engine/core/geometry/clipping.ts';
import { Outline } from '../../engine/core/geometry/outline.ts';
import { areaOf, boundsOf, boxAround, contains, grown, type Region } from '../../engine/core/geometry/region.ts';
import { addTo, remembering } from '../../engine/core/numeric/maps.ts';
import type { Thing } from './drawing.ts';
import { best, perimeterOf, withoutSlivers } from './shapes.ts';
import { useByContents, useOfRoom } from './uses.ts';

/** Metres: what stands against a wall, or on a desk that blocks the way, lies just outside a room's floor. */
const RECESS = 1.3;

function isCorridor(room: Region): boolean {
  // The sides of the rectangle that has the same area and perimeter. Niches add nothing.
  const body = withoutSlivers(room, 0.7);
  const [area, mean] = [areaOf(body), perimeterOf(body) / 4];
  const length = mean + Math.sqrt(Math.max(0, mean * mean - area));
  const width = area / length;
  const widest = length > 30 && length > 10 * width ? 4.2 : 2.3;
  return length > Math.max(4, 3.3 * width) && areaOf(inflate(room, -widest / 2)) < 0.03 * areaOf(room);
}

/** A thing is in each room that holds it, or else in the nearest. */
function contentsOf(things: readonly Thing[]): Map<Thing, Thing[]> {
  const areas = things.filter(({ role }) => role === 'area');
  const rooms = new BoxIndex(areas, ({ region }) => grown(boundsOf(region!), RECESS));
  const [contents, wallsOf] = [new Map<Thing, Thing[]>(), remembering((room: Thing) => new Outline(room.region!))];
  for (const thing of things.filter(({ role }) => role === 'object')) {
    const near = rooms.touching(boxAround(thing.at, 0)).filter(({ level }) => level === thing.level);
    const around = near.filter(({ region }) => contains(region!, thing.at.x, thing.at.y));
    const nearest = (): Thing | undefined =>
      best(near, (room) => -(wallsOf(room).nearest(thing.at, RECESS)?.metres ?? Infinity));
    for (const room of around.length > 0 ? around : [nearest() ?? []].flat()) addTo(contents, room, thing);
  }
  return contents;
}

/** Gives each area its use: the reader's, or else by its tags, its name, the things in it or its shape. */
export function withUses(things: readonly Thing[]): Thing[] {
  const contents = contentsOf(things);
  return things.map((thing) => {
    const { name, meanings = [], region } = thing;
    if (thing.role !== 'area' || thing.use) return thing;
    const held = (contents.get(thing) ?? []).map((each) => each.meanings?.[0] ?? each.name);
    const isPassage = (): boolean => !name && isCorridor(region!);
    const use = useOfRoom(...meanings, name) ?? useByContents(held, isPassage);
    return { ...thing, name: name || (use ?? 'room'), use };
  });
}

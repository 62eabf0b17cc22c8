// The rooms and things that an SVG picture names.
import { subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { Atlas } from '../atlas.ts';
import type { Label, Level, Thing } from '../drawing.ts';
import { thingsLabelled } from '../labels.ts';
import { roleOfName, wayOf } from '../roles.ts';
import { convexHull, extentOf, isClosed, middleOf, simplified } from '../shapes.ts';
import { fittingCalled, useOfRoom } from '../uses.ts';
import type { Group, Mark } from './svg-marks.ts';
import { fillOf } from './svg-walls.ts';

/** Metres, and square metres. */
const LARGEST_THING = 4;
const SMALLEST_ROOM = 6;
const ROOM = /room|kitchen|hall|office|garage|shop|store|area|toilets|lobby|corridor/i;

/** The shapes and small groups that have a name, and the members of a group with a plural one, such as `Benches`. */
function namedIn(marks: Mark[], whole: number): Map<Group, { name: string; isLabel: boolean; marks: Mark[] }> {
  const members = new Map<Group, Mark[]>();
  for (const mark of marks) for (const group of mark.groups) addTo(members, group, mark);
  const single = new Set<Group>();
  for (const [group, own] of members) {
    const extent = extentOf(boundsOf(own.flatMap(({ lines }) => lines)));
    const isOne = own.length === 1 || group.isDevice || (extent < LARGEST_THING && !/[^s]s$/i.test(group.name));
    if (isOne && extent < 0.9 * whole) single.add(group);
  }
  const named: ReturnType<typeof namedIn> = new Map();
  for (const { groups } of marks) {
    const own = groups.find((group) => group.name && single.has(group));
    const member = own ?? groups.find((group, i) => single.has(group) && /[^s]s$/i.test(groups[i - 1]?.name ?? ''));
    const name = own?.name ?? (member && groups[groups.indexOf(member) - 1].name);
    if (member && name) named.set(member, { name, isLabel: !own, marks: members.get(member)! });
  }
  return named;
}

function thingOf({ isDevice }: Group, name: string, marks: Mark[], level: Level): Thing | undefined {
  const outline = marks.length === 1 && isClosed(marks[0].lines[0]) ? fillOf(marks[0]) : undefined;
  const hull = [convexHull(marks.flatMap(({ lines }) => lines.flat()))];
  const region = simplified(outline ?? hull, 0.02);
  const thing = { name, level, region, at: middleOf(outline?.length ? outline : hull) };
  // A sensor that watches the entrance covers the whole hall.
  const way = isDevice && areaOf(hull) > SMALLEST_ROOM ? undefined : wayOf(roleOfName(name));
  if (way) return { ...thing, role: way };
  if (outline && areaOf(outline) > (ROOM.test(name) || (useOfRoom(name) && !fittingCalled(name)) ? 1 : SMALLEST_ROOM))
    return { ...thing, role: 'area' };
  return isDevice ? undefined : { ...thing, role: 'object', solid: true };
}

/** The named things, with the marks that draw rooms and those that draw anything else. */
export function thingsIn(marks: Mark[], level: Level): { things: Thing[]; rooms: Set<Mark>; others: Set<Mark> } {
  const found = { things: [] as Thing[], rooms: new Set<Mark>(), others: new Set<Mark>() };
  for (const [group, { name, isLabel, marks: own }] of namedIn(marks, extentOf(boundsOf(level.original!)))) {
    const thing = thingOf(group, name, own, level);
    // The members of a group called "rooms" are left for their labels to name.
    if (thing && !(isLabel && thing.role === 'area' && ROOM.test(name))) found.things.push({ ...thing, isLabel });
    for (const mark of own) found[thing?.role === 'area' ? 'rooms' : 'others'].add(mark);
  }
  return found;
}

/** Adds what the labels name. A label may name one of the nameless `marks`, and says more than a room's id. */
export function withLabels(things: Thing[], labels: Label[], marks: Mark[], level: Level): Thing[] {
  const floor = subtract(unite(level.floor), level.walls);
  const shows = ({ stroke: pen, fill }: Mark): boolean => pen !== undefined || (fill?.lightness ?? 1) < 0.98;
  const outlines = marks.filter((mark) => isClosed(mark.lines[0]) && shows(mark)).map(fillOf);
  const most = 0.5 * areaOf(floor);
  const inside = new Atlas(level.floor.flat());
  const fitting = outlines.filter(
    (outline) =>
      areaOf(outline) > 1 && areaOf(outline) < most && areaOf(inside.sharedWith(outline)) > 0.3 * areaOf(outline),
  );
  const rooms = things.flatMap(({ role, region }) => (role === 'area' ? [region!] : []));
  const labelled = thingsLabelled(labels, level, floor, [...rooms, ...fitting]);
  const renamed = new Set(labelled.map(({ region }) => region));
  return [...things.filter(({ region }) => !renamed.has(region)), ...labelled];
}

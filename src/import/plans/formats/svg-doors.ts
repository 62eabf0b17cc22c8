// The doors in an SVG picture: the arcs that they sweep, and the shapes that are called so.
import { boundsOf } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { agreed } from '../measures.ts';
import { roleOfName } from '../roles.ts';
import { extentOf, oblongAround } from '../shapes.ts';
import { doorWidth, swingsAmong, withoutLeaves, type Swing } from '../swings.ts';
import type { Group, Mark } from './svg-marks.ts';
import { isDark } from './svg-walls.ts';

const isAlone = ({ line, radius }: Swing): boolean => extentOf(boundsOf([line])) < 2.2 * radius;

/** A curve in the edge of a larger patch of paint, such as a wall that was traced, is no swing. */
export function swingsOf(marks: Mark[]): Swing[] {
  const painted = new Set(marks.flatMap(({ lines, fill, stroke }) => (fill && (!stroke || isDark(fill)) ? lines : [])));
  return swingsAmong(marks.flatMap(({ lines }) => lines)).filter((swing) => !painted.has(swing.line) || isAlone(swing));
}

/** The marks of each door that has no swing. Each member of a group of doors is one, whatever it is drawn with. */
export function plainDoors(marks: Mark[]): Mark[][] {
  const doors = new Map<Group, Mark[]>();
  for (const mark of marks) {
    const { groups } = mark;
    const named = groups.findLastIndex(({ names }) => names.some((name) => roleOfName(name) === 'door'));
    addTo(doors, groups[named + 1] ?? groups[named], mark);
  }
  return [...doors.values()].filter((own) => swingsOf(own).length === 0);
}

/** By the swings of the marks that are called `doors`, or else their length, or else any arcs. */
export function usualDoor(marks: Mark[], doors: Mark[], extent: number): number | undefined {
  const lengths = plainDoors(doors)
    .map((own) => oblongAround(own.flatMap(({ lines }) => lines.flat())).length)
    .filter((length) => length < extent / 8);
  const marked = lengths.length > 2 ? agreed(lengths, 0.25) : undefined;
  return doorWidth(swingsOf(doors), extent) ?? marked ?? doorWidth(swingsOf(marks), extent);
}

/** Without the marks that draw only a door's swing or its leaf, which would shut its room. A pale patch stays. */
export function withoutDoors(marks: Mark[], swings: Swing[]): Mark[] {
  const [swept, all] = [new Set(swings.filter(isAlone).map(({ line }) => line)), marks.flatMap(({ lines }) => lines)];
  const kept = new Set(withoutLeaves(all, swings).filter((line) => !swept.has(line)));
  return marks.filter(({ lines, fill }) => (fill?.hides && !isDark(fill)) || lines.some((line) => kept.has(line)));
}

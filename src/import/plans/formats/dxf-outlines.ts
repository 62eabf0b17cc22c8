// The closed shapes among a DXF file's lines.
import { enclosedBy } from '../../../engine/core/geometry/clipping.ts';
import { distance, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import type { Level, Thing } from '../drawing.ts';
import type { Frame } from '../scale.ts';
import { isClosed, middleOf, type Line } from '../shapes.ts';
import type { Mark } from './dxf-marks.ts';

/** Closed lines and polylines as they are, and loose lines joined end to end, if they all but close. */
export function ringsOf(marks: Mark[], { line: inMetres }: Frame): Region[] {
  const [rings, ends] = [[] as Line[], new Map<string, Line[]>()];
  const keyOf = ({ x, y }: Point): string => `${Math.round(200 * x)} ${Math.round(200 * y)}`;
  for (const { type, lines } of marks) {
    for (const line of lines.map(inMetres)) {
      if (isClosed(line) || (type.endsWith('POLYLINE') && line.length > 2)) rings.push(line);
      else for (const end of [line[0], line.at(-1)!]) addTo(ends, keyOf(end), line);
    }
  }
  const loose = new Set([...ends.values()].flat());
  const isFree = (end: Point): boolean => ends.get(keyOf(end))!.length === 1;
  // A chain that stays open is followed from one of its ends.
  for (const first of [...[...loose].filter((line) => isFree(line[0]) || isFree(line.at(-1)!)), ...loose]) {
    if (!loose.has(first)) continue;
    const ring: Point[] = [];
    for (
      let line: Line | undefined = first;
      line;
      line = ends.get(keyOf(ring.at(-1)!))?.find((other) => loose.has(other))
    ) {
      loose.delete(line);
      const isForward = ring.length === 0 ? !isFree(line.at(-1)!) : keyOf(line[0]) === keyOf(ring.at(-1)!);
      for (const point of isForward ? line : line.toReversed()) ring.push(point);
    }
    const length = ring.reduce((total, point, i) => total + distance(point, ring[i - 1] ?? point), 0);
    if (distance(ring[0], ring.at(-1)!) < Math.max(0.01, 0.2 * length)) rings.push(ring);
  }
  return rings.map((ring) => enclosedBy([ring])).filter((region) => region.length > 0);
}

export const waysIn = (marks: Mark[], role: Thing['role'], level: Level, frame: Frame): Thing[] =>
  ringsOf(marks, frame).map((region) => ({ name: '', role, level, at: middleOf(region), region }));

// The things that a DXF file's blocks stand for.
import { boundsOf } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import type { Level, Thing } from '../drawing.ts';
import { roleOfName, wayOf } from '../roles.ts';
import { convexHull, extentOf, middleOf, simplified, type Line } from '../shapes.ts';
import type { Insert, Mark } from './dxf-marks.ts';

/** Metres. A block that is any larger holds a part of the building, and is no thing. */
const LARGEST_THING = 8;

/** The trade's short names for blocks. A bath under a metre long is a basin. */
const FIXTURES: [RegExp, string][] = [
  [/toilet|(^|[^a-z])wc([^a-z]|$)|water.?closet/i, 'toilet bowl'],
  [/bath(?!room)|tub(?!e)/i, 'bathtub'],
  [/c(oo)?k.?top|(^|[^a-z])(hob|range)/i, 'stove'],
  [/fridge|refrig|ref\d/i, 'refrigerator'],
  [/(dbl|sng)kit|kit\w*.?sink/i, 'kitchen sink'],
  [/(^|[^a-z])lav([^a-z]|$)|lavabo/i, 'washbasin'],
];

/** The blocks that are things, such as a bath, with their marks. */
export function blocksIn(marks: Mark[], isStructure: (mark: Mark) => boolean, scale: number): Map<Insert, Mark[]> {
  const [all, things] = [new Map<Insert, Mark[]>(), new Map<Insert, Mark[]>()];
  for (const mark of marks) for (const insert of mark.inserts) addTo(all, insert, mark);
  const fits = (own: Mark[]): boolean =>
    extentOf(boundsOf(own.flatMap(({ lines }) => lines))) * scale < LARGEST_THING && !own.some(isStructure);
  const small = new Set([...all].flatMap(([insert, own]) => (fits(own) ? insert : [])));
  for (const mark of marks) {
    const insert = mark.inserts.find((each) => small.has(each));
    if (insert) addTo(things, insert, mark);
  }
  return things;
}

export function thingOf({ name, layer }: Insert, lines: Line[], level: Level): Thing {
  const hull = [convexHull(lines.flat())];
  const region = simplified(hull, 0.03);
  const fixture = FIXTURES.find(([names]) => names.test(name))?.[1];
  const meaning = fixture === 'bathtub' && extentOf(boundsOf(region)) < 1 ? 'washbasin' : fixture;
  const own = /^(\*|A\$C)/.test(name) ? layer : name;
  const role = wayOf(roleOfName(own)) ?? 'object';
  const thing = { name: own, level, at: middleOf(hull), region };
  return role === 'object'
    ? { ...thing, role, solid: true, meanings: meaning ? [meaning] : undefined }
    : { ...thing, role };
}

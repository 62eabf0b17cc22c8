// What the texts on a plan say of its scale: the sizes of its rooms, and the lengths beside its lines.
import { boxBetween, BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { subtract, unite } from '../../engine/core/geometry/clipping.ts';
import {
  areaOf,
  boxAround,
  contains,
  distance,
  distanceToSegment,
  edgesOf,
} from '../../engine/core/geometry/region.ts';
import type { Drawing, Level } from './drawing.ts';
import { agreed, type Measure } from './measures.ts';
import { FOOT, INCH } from './overrides.ts';
import { roomsIn } from './rooms.ts';
import { best, median, midpoint } from './shapes.ts';

const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const FEET = String.raw`${NUMBER} ?(?:['’′]|ft)\s*-?\s*(\d*)["”″]?`;
/** Square metres. */
const LARGEST_WINDOW = 4;
const METRIC = { mm: 0.001, cm: 0.01, m: 1 };

const numbersIn = (text: string, pattern: string): number[] | undefined =>
  new RegExp(pattern, 'i')
    .exec(text.slice(0, 200).trim())
    ?.slice(1)
    .map((digits) => Number(digits.replace(',', '.')));

/** Square metres, from texts such as `13,5 m²`, `3.2 x 4 m` and `10'1" x 11'`. */
function areaStated(text: string): number | undefined {
  const metric = numbersIn(text, `${NUMBER} ?(?:m[²2]|㎡|qm|sq\\.? ?m)`) ?? numbersIn(text, `^mq ?=? ?${NUMBER}`);
  const imperial = numbersIn(text, `${NUMBER} ?(?:sq\\.? ?ft|ft[²2]|sf\\b)`);
  if (metric || imperial) return metric?.[0] ?? imperial![0] * FOOT * FOOT;
  const feet = numbersIn(text, `${FEET} ?[x×] ?${FEET}`);
  const sides = feet
    ? [0, 2].map((i) => feet[i] * FOOT + feet[i + 1] * INCH)
    : numbersIn(text, `${NUMBER} ?m? ?[x×] ?${NUMBER} ?m\\b`);
  // Doors and windows have their sizes written in the same way.
  return sides && sides[0] * sides[1] > LARGEST_WINDOW ? sides[0] * sides[1] : undefined;
}

/** Metres, from a text that is a length and nothing else. */
function lengthStated(text: string, bareUnit: number): number | undefined {
  const feet = numbersIn(text, `^${FEET}$`);
  if (feet) return feet[0] * FOOT + feet[1] * INCH;
  const units = [...Object.entries(METRIC), ['', bareUnit] as const];
  return units.map(([unit, metres]) => (numbersIn(text, `^${NUMBER} ?${unit}$`)?.[0] ?? 0) * metres).find(Boolean);
}

function byAreas({ floor, walls, labels = [] }: Level): number[] {
  const stated = labels.flatMap(({ text, remark = '', at }) => {
    const area = areaStated(remark) ?? areaStated(text);
    return area ? { at, area } : [];
  });
  const rooms = stated.length > 0 ? roomsIn(subtract(unite(floor), walls)) : [];
  return stated.flatMap(({ at, area }) => {
    const room = rooms.find((each) => contains(each, at.x, at.y));
    return room ? Math.sqrt(area / areaOf(room)) : [];
  });
}

/** Each length with the line at whose middle it is written. Bare numbers are in the unit that gives them a room's size. */
function dimensionsOn({ original = [], labels = [] }: Level): { metres: number; factor: number }[] {
  const usual = median(labels.flatMap(({ text }) => numbersIn(text, `^${NUMBER}$`) ?? [])) ?? 0;
  const bareUnit = usual < 30 ? METRIC.m : usual < 1000 ? METRIC.cm : METRIC.mm;
  const lengths = labels.flatMap((label) => {
    // A small whole number counts the rooms or the steps.
    const metres = /^\d\d?$/.test(label.text) ? undefined : lengthStated(label.text, bareUnit);
    return metres ? { ...label, metres } : [];
  });
  const sides = lengths.length > 0 ? original.flatMap((line) => edgesOf([line]).slice(0, -1)) : [];
  const index = new BoxIndex(sides, (side) => boxBetween(...side));
  return lengths.flatMap(({ at, height, metres }) => {
    const beside = index
      .touching(boxAround(at, 2.5 * height))
      .filter((side) => distance(midpoint(...side), at) < 0.2 * distance(...side) + height)
      .filter((side) => distance(...side) > 2 * height);
    const side = best(beside, (each) => -distanceToSegment(...each, at));
    return side ? { metres, factor: metres / distance(...side) } : [];
  });
}

/** The numbers of rooms of one size agree too, so the lengths must differ. */
function byDimensions(levels: Level[]): number | undefined {
  const dimensions = levels.flatMap(dimensionsOn);
  const factor = agreed(dimensions.map((each) => each.factor), 0.06); // prettier-ignore
  const lengths = dimensions.filter((each) => Math.abs(each.factor / factor! - 1) < 0.06).map(({ metres }) => metres);
  return lengths.some((metres) => metres > 1.3 * lengths[0] || 1.3 * metres < lengths[0]) ? factor : undefined;
}

/** Rooms are told apart by their doorways, so their sizes need a scale that is roughly right. */
export function statedMeasure({ levels }: Drawing): Measure | undefined {
  const dimensioned = byDimensions(levels);
  if (dimensioned) return { factor: dimensioned, because: 'by the lengths that are written on it', isStated: true };
  const factor = agreed(levels.flatMap(byAreas));
  return factor ? { factor, because: 'by the sizes that are written in its rooms', isStated: true } : undefined;
}

// What a plan that has been read says of its own scale: by the sizes written in it, its furniture or its doorways.
import { subtract, unite } from '../../engine/core/geometry/clipping.ts';
import { areaOf, contains } from '../../engine/core/geometry/region.ts';
import { exp, log } from '../../engine/core/numeric/portable-math.ts';
import type { Brief } from './brief.ts';
import type { Drawing, Level } from './drawing.ts';
import { openingsIn, usualDoorway } from './openings.ts';
import { FOOT, INCH } from './overrides.ts';
import { roomsIn } from './rooms.ts';
import { median, oblongAround, perimeterOf } from './shapes.ts';
import { fittingCalled } from './uses.ts';

/** What the scale must be multiplied by. */
export interface Measure {
  factor: number;
  because: string;
}

/** Metres. */
const LENGTHS: Record<string, number> = { bed: 2.05, bathtub: 1.7, car: 4.5, sofa: 2.1, 'toilet bowl': 0.7 };
const DOORWAY = 0.85;
/** From wall to wall, as four times a floor's area over its perimeter. */
const SPAN = { least: 1.8, usual: 2.9, most: 15 };

const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const FEET = String.raw`(\d+)['’′]\s*-?\s*(\d*)["”″]?`;

/** Square metres, from texts such as `13,5 m²`, `3.2 x 4 m` and `10'1" x 11'`. */
function areaStated(text: string): number | undefined {
  const numbers = (pattern: string): number[] | undefined =>
    new RegExp(pattern, 'i')
      .exec(text.slice(0, 200))
      ?.slice(1)
      .map((digits) => Number(digits.replace(',', '.')));
  const [metric, imperial] = [numbers(`${NUMBER} ?(?:m[²2]|qm|sq\\.? ?m)`), numbers(`${NUMBER} ?(?:sq\\.? ?ft|sf\\b)`)];
  if (metric || imperial) return metric?.[0] ?? imperial![0] * FOOT * FOOT;
  const [feet, metres] = [numbers(`${FEET} ?[x×] ?${FEET}`), numbers(`${NUMBER} ?m? ?[x×] ?${NUMBER} ?m\\b`)];
  if (feet) return (feet[0] * FOOT + feet[1] * INCH) * (feet[2] * FOOT + feet[3] * INCH);
  return metres && metres[0] * metres[1];
}

/** The middle one, if at least two, and half of all, agree with it. */
function agreed(factors: number[]): number | undefined {
  const middle = median(factors)!;
  const agreeing = factors.filter((factor) => Math.abs(factor / middle - 1) < 0.15).length;
  return agreeing >= Math.max(2, factors.length / 2) ? middle : undefined;
}

function byStatedSizes({ floor, walls, labels = [] }: Level): number[] {
  const stated = labels.flatMap(({ text, at }) => (areaStated(text) ? { at, area: areaStated(text)! } : []));
  const rooms = stated.length > 0 ? roomsIn(subtract(unite(floor), walls)) : [];
  return stated.flatMap(({ at, area }) => {
    const room = rooms.find((each) => contains(each, at.x, at.y));
    return room ? Math.sqrt(area / areaOf(room)) : [];
  });
}

/** Rooms are told apart by their doorways, so this needs a scale that is roughly right. */
export function statedMeasure({ levels }: Drawing): Measure | undefined {
  const factor = agreed(levels.flatMap(byStatedSizes));
  return factor ? { factor, because: 'by the sizes that are written in its rooms' } : undefined;
}

export function drawnMeasure({ levels, things }: Drawing, scaleFrom: Brief['scaleFrom']): Measure | undefined {
  if (scaleFrom === 'doors') return undefined;
  const furnished = agreed(
    things.flatMap(({ name, role, region }) => {
      const length = role === 'object' && region?.length ? LENGTHS[fittingCalled(name) ?? ''] : undefined;
      return length ? length / oblongAround(region!.flat()).length : [];
    }),
  );
  if (furnished) return { factor: furnished, because: 'by the size of its furniture' };
  const floors = levels.flatMap(({ floor, walls }) => subtract(unite(floor), walls));
  const span = (4 * areaOf(floors)) / perimeterOf(floors);
  const likely = (width: number): number => {
    const misfit = levels[0].isOpenAir ? 0 : log((span * DOORWAY) / width / SPAN.usual);
    return exp(-(misfit < 0 ? 5 : 1.2) * misfit * misfit);
  };
  const openings = levels.flatMap(({ walls, original = [] }) => openingsIn(walls[0] ?? [], original));
  const doorway = usualDoorway(openings, likely);
  if (doorway) return { factor: DOORWAY / doorway, because: 'by the width of its doorways' };
  const isOdd = !levels[0].isOpenAir && (span < SPAN.least || span > SPAN.most);
  return isOdd && scaleFrom === 'guess'
    ? { factor: SPAN.usual / span, because: 'by the size of its rooms' }
    : undefined;
}

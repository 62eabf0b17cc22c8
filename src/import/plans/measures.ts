// What a plan that has been read shows of its own scale: by its furniture, its doorways or its rooms.
import { subtract, unite } from '../../engine/core/geometry/clipping.ts';
import { areaOf } from '../../engine/core/geometry/region.ts';
import { exp, log } from '../../engine/core/numeric/portable-math.ts';
import type { Brief } from './brief.ts';
import type { Drawing, Thing } from './drawing.ts';
import { openingsIn, usualDoorway } from './openings.ts';
import { median, oblongAround, perimeterOf } from './shapes.ts';
import { fittingCalled, useOfRoom, type Use } from './uses.ts';

/** What the scale must be multiplied by. */
export interface Measure {
  factor: number;
  because: string;
  /** The plan's author wrote it down. */
  isStated?: boolean;
  /** Nothing of a known size was measured. */
  isGuess?: boolean;
}

/** Metres. */
const LENGTHS: Record<string, number> = { bed: 2.05, bathtub: 1.7, car: 4.5, sofa: 2.1, 'toilet bowl': 0.7 };
const DOORWAY = 0.85;
/** Square metres, in a home. */
const AREAS: Partial<Record<Use, number>> = {
  bedroom: 14,
  bathroom: 6,
  kitchen: 13,
  'living room': 25,
  'dining room': 14,
};
/** From wall to wall, as four times a floor's area over its perimeter. */
const SPAN = { least: 1.8, usual: 2.9, most: 15, mostInHome: 6.5 };
/** A floor that holds so many squares of its span has a handful of rooms. One with fewer is a hall. */
const HOME = [3, 14];

/** The middle one, if at least two, and half of all, agree with it. */
export function agreed(factors: number[], within = 0.15): number | undefined {
  const middle = median(factors)!;
  const agreeing = factors.filter((factor) => Math.abs(factor / middle - 1) < within).length;
  return agreeing >= Math.max(2, factors.length / 2) ? middle : undefined;
}

const byFurniture = (things: Thing[]): number[] =>
  things.flatMap(({ name, region }) => {
    const length = region?.length ? LENGTHS[fittingCalled(name) ?? ''] : undefined;
    return length ? length / oblongAround(region!.flat()).length : [];
  });

function byNamedRooms(things: Thing[]): number | undefined {
  const factors = things.flatMap(({ name, role, region }) => {
    const usual = role === 'area' && region?.length ? AREAS[useOfRoom(name)!] : undefined;
    return usual ? Math.sqrt(usual / areaOf(region!)) : [];
  });
  return agreed(factors, 0.45);
}

function spanOf({ levels }: Drawing): number {
  const floors = levels.flatMap(({ floor, walls }) => subtract(unite(floor), walls));
  return (4 * areaOf(floors)) / perimeterOf(floors);
}

/** Whether the arcs that gave the scale were doors: they hang on walls, and the rooms then have a likely size. */
export function bearsOutItsDoors(drawing: Drawing): boolean {
  const span = spanOf(drawing);
  return drawing.levels.some(({ doors }) => doors.length > 0) && span > 0.6 * SPAN.least && span < 2 * SPAN.most;
}

export function drawnMeasure(drawing: Drawing, scaleFrom: Brief['scaleFrom']): Measure | undefined {
  if (scaleFrom === 'doors') return undefined;
  const { levels, things } = drawing;
  // A floor with no walls has nothing else to be measured by, so one piece will do, even if it has the size of a room.
  const furnished =
    levels[0].isFloorNamed && scaleFrom === 'guess'
      ? median(byFurniture(things.filter(({ name }) => !/room|park|shop/i.test(name))))
      : agreed(byFurniture(things.filter(({ role }) => role === 'object')));
  if (furnished) return { factor: furnished, because: 'by the size of its furniture' };
  const [span, named] = [spanOf(drawing), byNamedRooms(things)];
  const likely = (width: number): number => {
    const factor = DOORWAY / width;
    const [misfit, misnamed] = [
      levels[0].isOpenAir ? 0 : log((span * factor) / SPAN.usual),
      log(factor / (named ?? factor)),
    ];
    return exp(-(misfit < 0 ? 5 : 1.2) * misfit * misfit - (misnamed < 0 ? 8 : 3) * misnamed * misnamed);
  };
  const openings = levels.flatMap(({ walls, original = [] }) => openingsIn(walls[0] ?? [], original));
  const doorway = usualDoorway(openings, likely);
  if (doorway) return { factor: DOORWAY / doorway, because: 'by the width of its doorways' };
  if (named) return { factor: named, because: 'by the usual sizes of the rooms that it names' };
  const floorArea = areaOf(levels.flatMap(({ floor }) => unite(floor))) / levels.length;
  const spans = floorArea / (span * span);
  const most = spans > HOME[0] && spans < HOME[1] ? SPAN.mostInHome : SPAN.most;
  const isOdd = !levels[0].isOpenAir && (span < SPAN.least || span > most);
  const usual = spans > HOME[0] ? SPAN.usual : SPAN.mostInHome;
  return isOdd && scaleFrom === 'guess'
    ? { factor: usual / span, because: 'by the size of its rooms', isGuess: true }
    : undefined;
}

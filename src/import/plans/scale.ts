// How long a drawing's unit is, and whether that makes physical sense.
import { boundsOf, centreOf, type Box, type Point, type Region } from '../../engine/core/geometry/region.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { log } from '../../engine/core/numeric/portable-math.ts';
import { rounded, type Brief } from './brief.ts';
import { FOOT, INCH } from './overrides.ts';
import type { PlanFile } from './plan-file.ts';
import { best, extentOf, type Line } from './shapes.ts';

/** All in the drawing's own units. */
export interface Evidence {
  box: Box;
  /** What the unit is called. */
  unit: string;
  /** Metres in a unit, by the file's own word or the format's custom. Without it, the unit may be any length. */
  declared?: { metres: number; because: string };
  door?: number;
  wall?: number;
  /** Of the walls. */
  height?: number;
  /** If y runs down, its value at the bottom of the page. */
  bottom?: number;
}

export interface Frame {
  /** Metres in a unit. */
  scale: number;
  point(point: Point): Point;
  line(line: Line): Line;
  region(region: Region): Region;
}

/** Metres. */
const USUAL = { door: 0.85, wall: 0.2, height: 4, extent: 40 };
export const TALLEST = 150;
const SENSIBLE = { door: [0.5, 1.5], extent: [3, 3000] };

const UNITS = new Map(Object.entries({ m: 1, mm: 0.001, cm: 0.01, inch: INCH, ft: FOOT }).map(([a, b]) => [b, a]));

const lengthOf = (metres: number): string => (UNITS.has(metres) ? `1 ${UNITS.get(metres)}` : `${rounded(metres)} m`);
const misfit = (a: number, b: number): number => Math.abs(log(a / b));

/** The common unit that differs from a length by less than about that share. */
export const unitNear = (metres: number, share: number): number | undefined =>
  best(UNITS.keys(), (unit) => (misfit(unit, metres) < share ? -misfit(unit, metres) : -Infinity));

/** What is absurd at that scale, if anything. */
function absurdity({ box, door, height = 0 }: Evidence, scale: number): string | undefined {
  const isOff = (units: number, [least, most]: number[]): boolean => units * scale < least || units * scale > most;
  if (isOff(extentOf(box), SENSIBLE.extent)) return `the plan is ${rounded(extentOf(box) * scale)} m across`;
  if (height * scale > TALLEST) return `its walls are ${rounded(height * scale)} m high`;
  return door && isOff(door, SENSIBLE.door) ? `its doors are ${rounded(door * scale)} m wide` : undefined;
}

function guess(evidence: Evidence): { scale: number; because: string } {
  const { box, door, wall, height, declared } = evidence;
  const [measured, usual, what] = door
    ? [door, USUAL.door, 'its doors # wide']
    : wall && wall < extentOf(box) / 30 && !absurdity(evidence, USUAL.wall / wall)
      ? [wall, USUAL.wall, 'its walls # thick']
      : height
        ? [height, USUAL.height, 'its walls # high']
        : [extentOf(box), USUAL.extent, 'the plan # across'];
  const exact = usual / measured;
  // Size alone cannot tell inches from centimetres, and drawings with no unit are seldom made in either.
  const units = declared && (door || wall) ? [...UNITS.keys()] : [1, 0.001, 0.01];
  const unit = best(units, (metres) => -misfit(metres, exact))!;
  const scale = misfit(unit, exact) < (declared ? (door ? 1 : Infinity) : 0.3) ? unit : Number(exact.toPrecision(2));
  return { scale, because: `which makes ${what.replace('#', `${rounded(measured * scale)} m`)}` };
}

function settle(evidence: Evidence, brief: Brief): number {
  const { box, unit, declared } = evidence;
  const { scale: given, width } = brief.told;
  const told = given ?? (width && width / (box.maxX - box.minX));
  brief.scaleFrom = told
    ? 'user'
    : brief.measured && !brief.measured.isGuess
      ? 'measure'
      : evidence.door
        ? 'doors'
        : 'guess';
  if (told) return told;
  if (brief.measured) {
    const { scale: exact, because } = brief.measured;
    const scale =
      (unit === 'unit' && !brief.measured.isGuess && unitNear(exact, declared ? 0.3 : 0.1)) ||
      Number(exact.toPrecision(3));
    brief.note('assumed', `a ${unit} is ${lengthOf(scale)}, ${because}; give the scale if it is not`);
    return scale;
  }
  const absurd = declared && absurdity(evidence, declared.metres);
  const guessed = guess(evidence);
  // A cell or a tile is never a millimetre, however large the map.
  if (declared && (!absurd || unit !== 'unit' || absurdity(evidence, guessed.scale))) {
    brief.note('assumed', `a ${unit} is ${lengthOf(declared.metres)}, ${declared.because}`);
    brief.scaleFrom = 'file';
    return declared.metres;
  }
  if (absurd)
    brief.note('warning', `a ${unit} cannot be ${lengthOf(declared.metres)}, ${declared.because}: then ${absurd}`);
  brief.note('assumed', `a ${unit} is ${lengthOf(guessed.scale)}, ${guessed.because}; give the scale if it is not`);
  return guessed.scale;
}

/** Settles the scale, and gives the way from the drawing's units to metres. */
export function frameFor(given: Evidence, file: PlanFile, brief: Brief): Frame {
  // A scale that was measured has settled what the doors are.
  const evidence = brief.trustsDoors && !brief.measured ? given : { ...given, door: undefined };
  const { box, unit, bottom } = evidence;
  if (!(extentOf(box) > 0 && extentOf(box) < Infinity)) file.refuse('nothing with any size is drawn in this plan');
  const scale = settle(evidence, brief);
  const absurd = absurdity(evidence, scale);
  const complaint = `if a ${unit} is ${lengthOf(scale)}, ${absurd}`;
  if (!(extentOf(box) * scale <= LIMITS.extent))
    file.refuse(`${complaint}, and the most is ${LIMITS.extent} m: give its scale`);
  if (absurd) brief.note('warning', `${complaint}: is that the scale?`);
  brief.pinned.scale = scale;

  const metres = ({ x, y }: Point): Point => ({ x: x * scale, y: (bottom === undefined ? y : bottom - y) * scale });
  const middle = metres(centreOf(box));
  const origin = (brief.origin = { x: 100 * Math.trunc(middle.x / 100), y: 100 * Math.trunc(middle.y / 100) });
  const point = (written: Point): Point => {
    const { x, y } = metres(written);
    return { x: x - origin.x, y: y - origin.y };
  };
  return { scale, point, line: (line) => line.map(point), region: (region) => region.map((ring) => ring.map(point)) };
}

/** The scale is settled by the floor, which says nothing of a corner of something else that lies far away. */
export function refuseStray(what: string, points: Region, file: PlanFile): void {
  if (!(extentOf(boundsOf(points)) <= LIMITS.extent))
    file.refuse(`${what} is more than ${LIMITS.extent} m across: one of its points must be wrong`);
}

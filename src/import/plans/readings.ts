// Where a plan does not say what is wall or how large it is, its readings are tried and judged as buildings.
import { subtract, unite } from '../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf } from '../../engine/core/geometry/region.ts';
import { InputError } from '../../engine/core/input/input-error.ts';
import { rounded, type Brief } from './brief.ts';
import { drawnDoorways } from './doors.ts';
import type { Drawing, Level } from './drawing.ts';
import { drawnMeasure, statedMeasure } from './measures.ts';
import { Parts, type Part } from './parts.ts';
import type { PlanFile } from './plan-file.ts';
import { HALF_DOORWAY, HALF_GATEWAY } from './rooms.ts';
import { unitNear } from './scale.ts';
import { cornersIn, extentOf, perimeterOf } from './shapes.ts';

export interface Reading {
  /** What it takes for the walls. */
  walls: string;
  /** The plan itself calls them walls, so others are tried only if these make a poor building. */
  isDeclared?: boolean;
  read(brief: Brief): Drawing;
}

interface Verdict {
  /** From 0 to 1, for a building with nothing odd about it. */
  score: number;
  /** What is oddest. */
  fault: string;
  area: number;
  isEnclosed: boolean;
}

type Tried = Verdict & { reading: Reading; drawing: Drawing; brief: Brief };

/** Scores: no other reading is tried after a good one, and a poor one is warned of. */
const [GOOD, LIKELY, POOR] = [0.85, 0.6, 0.45];
/** Points drawn, over all readings, after which one that is not poor will do. */
const MOST_WORK = 60_000;
/** Metres across: a house, which is tried where a guessed scale gives a far larger place that is no good. */
const HOUSE = 20;
/** Square metres. */
const [SMALLEST_ROOM, SMALLEST_SEALED, LARGEST_ROOM, SMALLEST_BUILDING] = [2, 6, 200, 12];

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Large rooms count against it unless the user gave the scale. */
function judge(level: Level, isToScale: boolean): Verdict {
  const inside = unite(level.floor);
  const floor = subtract(inside, level.walls);
  const area = areaOf(floor);
  const sizeOf = (part: Part, margin: number): number =>
    part.area + margin * perimeterOf(part.core) + 4 * margin * margin;
  const rooms = new Parts(floor, HALF_DOORWAY).all
    .flatMap((part) => {
      const whole = sizeOf(part, HALF_DOORWAY);
      const shops = whole > LARGEST_ROOM ? new Parts(part.core, HALF_GATEWAY - HALF_DOORWAY).all : [];
      const sizes = shops.map((shop) => sizeOf(shop, HALF_GATEWAY));
      return sizes.length > 1 ? [...sizes, Math.min(whole - sum(sizes), LARGEST_ROOM)] : whole;
    })
    .filter((size) => size >= SMALLEST_ROOM);
  const parts = new Parts(unite([floor, ...drawnDoorways(floor, level.doors)])).all.map((part) => sizeOf(part, 0.2));
  const largest = parts.reduce((most, size) => Math.max(most, size), 0);
  const joined = largest / (sum(parts) || 1);
  // Many plans draw no doors, and a room that lacks one is still a room.
  const sealed = sum(parts.filter((size) => size > SMALLEST_SEALED && size < largest)) / (sum(parts) || 1);
  const usual = sum(rooms.filter((size) => size <= LARGEST_ROOM)) / (sum(rooms) || 1);
  const isEnclosed = !level.isOpenAir;
  const tests: [number, string][] = [
    [isEnclosed ? 1 : 0.25, 'its walls surround no room'],
    [0.2 + 0.8 * (joined + 0.65 * sealed), `only ${Math.round(100 * joined)}% of its floor hangs together`],
    [Math.min(1, sum(rooms) / (0.65 * areaOf(inside) || 1)), 'little of it has the room that a room has'],
    [isToScale ? 1 : 0.65 + 0.35 * usual, `its rooms are over ${LARGEST_ROOM} m²`],
    [Math.min(1, 0.7 + 0.1 * rooms.length), 'it has hardly any rooms'],
    [Math.min(1, area / SMALLEST_BUILDING), `it has only ${rounded(area)} m²`],
  ];
  const score = tests.reduce((product, [share]) => product * share, 1);
  return { score, fault: tests.sort(([a], [b]) => a - b)[0][1], area, isEnclosed };
}

function attempt(reading: Reading, brief: Brief): Tried {
  const drawing = reading.read(brief);
  const verdicts = drawing.levels
    .map((level) => judge(level, brief.scaleFrom === 'user'))
    .sort((a, b) => a.score - b.score);
  const area = sum(verdicts.map((verdict) => verdict.area));
  return { ...verdicts[verdicts.length >> 1], area, reading, drawing, brief };
}

function unlessRefused<T>(work: () => T, refusals: InputError[] = []): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return void refusals.push(error);
  }
}

/** Reads again at the scale that a reading measures, unless the file's own unit does about as well. */
function remeasured(first: Tried, measureOf: typeof drawnMeasure, brief: Brief): Tried {
  const { scaleFrom, pinned } = first.brief;
  if (scaleFrom === 'user' || (scaleFrom === 'file' && first.score >= LIKELY)) return first;
  const measure = measureOf(first.drawing, scaleFrom);
  if (!measure || Math.abs(measure.factor - 1) < (scaleFrom === 'file' ? 0.5 : 0.05)) return first;
  const scale = pinned.scale! * measure.factor;
  if (scaleFrom === 'file' && !unitNear(scale, 0.3)) return first;
  const second = unlessRefused(() => attempt(first.reading, brief.trial({ scale, because: measure.because })));
  return second && second.score > (scaleFrom === 'file' ? 1.25 : 0.7) * first.score ? second : first;
}

function atItsScale(reading: Reading, brief: Brief, start?: Brief['measured']): Tried {
  const first = attempt(reading, brief.trial(start));
  return remeasured(remeasured(first, drawnMeasure, brief), statedMeasure, brief);
}

/** A scale that is guessed from fine lines is so large that they all pass for walls, and nothing can be measured. */
function asHouse(first: Tried, brief: Brief): Tried | undefined {
  const { scaleFrom, pinned } = first.brief;
  const extent = extentOf(boundsOf(first.drawing.levels.flatMap(({ floor }) => floor.flat())));
  if (first.score >= GOOD || extent < 2.5 * HOUSE || (scaleFrom !== 'guess' && scaleFrom !== 'measure'))
    return undefined;
  const start = { scale: (pinned.scale! * HOUSE) / extent, because: `which makes it about ${HOUSE} m across` };
  const second = unlessRefused(() => atItsScale(first.reading, brief, start));
  return second?.brief.measured === start ? undefined : second;
}

/** The likeliest readings come first. `remedy` names the flags that would settle a doubt. */
export function bestReading(readings: Iterable<Reading>, remedy: string, file: PlanFile, brief: Brief): Drawing {
  const [tried, refusals] = [[] as Tried[], [] as InputError[]];
  let work = 0;
  for (const reading of readings) {
    const result = unlessRefused(() => atItsScale(reading, brief), refusals);
    const results = [result ?? [], (result && tried.length === 0 && asHouse(result, brief)) || []].flat();
    tried.push(...results);
    work += sum(results.flatMap(({ drawing }) => drawing.levels.map(({ original = [] }) => cornersIn(original))));
    const isSettled = results.some(({ score }) => score >= (reading.isDeclared ? LIKELY : GOOD));
    if (
      brief.told.walls ||
      isSettled ||
      (work > MOST_WORK && tried.some(({ score }) => score > POOR)) ||
      work > 10 * MOST_WORK
    )
      break;
  }
  if (tried.length === 0) throw refusals[0];
  // A reading that takes in more of the page has lost less of the building.
  const cover = (each: Tried): number => each.area / (each.brief.pinned.scale! * each.brief.pinned.scale!);
  const most = Math.max(...tried.filter(({ isEnclosed }) => isEnclosed).map(cover), 1e-9);
  const merits = new Map(
    tried.map((each, i) => [
      each,
      each.score *
        (i === 0 ? 1 : tried[0].reading.isDeclared ? 0.7 : 0.87) *
        Math.sqrt(Math.min(1, (1.6 * cover(each)) / most)),
    ]),
  );
  const [chosen, next] = tried.toSorted((a, b) => merits.get(b)! - merits.get(a)!);
  brief.adopt(chosen.brief);
  if (chosen.score < POOR) {
    const complaint = `this does not read as a building, since ${chosen.fault}: ${remedy}`;
    if (!chosen.isEnclosed && chosen.brief.scaleFrom === 'guess' && !brief.told.walls && !brief.told.walkable)
      file.refuse(complaint);
    brief.note('warning', complaint);
  } else if (next && merits.get(next)! > 0.9 * merits.get(chosen)! && Math.abs(next.area / chosen.area - 1) > 0.3)
    brief.note(
      'warning',
      `the walls might also be ${next.reading.walls}, which gives ${rounded(next.area)} m² and not ${rounded(chosen.area)}: ${remedy}`,
    );
  return chosen.drawing;
}

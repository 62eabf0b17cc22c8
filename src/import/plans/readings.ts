// Where a plan does not say what is wall or how large it is, its readings are tried and judged as buildings.
import { boundsOf } from '../../engine/core/geometry/region.ts';
import { InputError } from '../../engine/core/input/input-error.ts';
import { rounded, type Brief } from './brief.ts';
import type { Drawing } from './drawing.ts';
import { bearsOutItsDoors, drawnMeasure } from './measures.ts';
import type { PlanFile } from './plan-file.ts';
import { unitNear } from './scale.ts';
import { cornersIn, extentOf } from './shapes.ts';
import { statedMeasure } from './stated-sizes.ts';
import { judge, sum, type Verdict } from './verdict.ts';

export interface Reading {
  /** What it takes for the walls. */
  walls: string;
  /** The plan itself calls them walls, so others are tried only if these make a poor building. */
  isDeclared?: boolean;
  read(brief: Brief): Drawing;
}

type Tried = Verdict & { reading: Reading; drawing: Drawing; brief: Brief };

/** Scores: no other reading is tried after a good one, and a poor one is warned of. */
const [GOOD, LIKELY, POOR] = [0.85, 0.6, 0.45];
/** Points drawn, over all readings, after which one that is not poor will do. */
const MOST_WORK = 60_000;
/** Metres across. */
const [HOUSE, BLOCK] = [20, 80];

function attempt(reading: Reading, brief: Brief): Tried {
  const drawing = reading.read(brief);
  const verdicts = drawing.levels
    .map((level) => judge(level, brief.scaleFrom === 'user'))
    .sort((a, b) => a.score - b.score);
  const area = sum(verdicts.map((verdict) => verdict.area));
  const score = sum(verdicts.map((verdict) => verdict.score * verdict.area)) / (area || 1);
  return { ...verdicts[(verdicts.length - 1) >> 1], score, area, reading, drawing, brief };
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
  const isDeclared = scaleFrom === 'file';
  if (scaleFrom === 'user' || (isDeclared && first.score >= (measureOf === statedMeasure ? GOOD : LIKELY)))
    return first;
  const measure = measureOf(first.drawing, scaleFrom);
  if (!measure || Math.abs(measure.factor - 1) < (isDeclared ? 0.5 : 0.05)) return first;
  const scale = pinned.scale! * measure.factor;
  if (isDeclared && !unitNear(scale, 0.3)) return first;
  const second = unlessRefused(() => attempt(first.reading, brief.trial({ ...measure, scale })));
  return second && second.score > (isDeclared && !measure.isStated ? 1.25 : 0.7) * first.score ? second : first;
}

function atItsScale(reading: Reading, brief: Brief, start?: Brief['measured']): Tried {
  const guessed = attempt(reading, brief.trial(start));
  const isMisled = guessed.brief.scaleFrom === 'doors' && !bearsOutItsDoors(guessed.drawing);
  const first = (isMisled && unlessRefused(() => attempt(reading, brief.trial(undefined, false)))) || guessed;
  const second = remeasured(first, drawnMeasure, brief);
  // What was measured at a scale far from the true one had the wrong lines for walls.
  const change = second.brief.pinned.scale! / first.brief.pinned.scale!;
  const third = change > 2 || change < 0.5 ? remeasured(second, drawnMeasure, brief) : second;
  return remeasured(third, statedMeasure, brief);
}

/**
 * At a scale that is far too large, fine lines all pass for walls. At one far too small, the walls run together.
 * Nothing can be measured then, so the plan is read again at the usual sizes of buildings.
 */
function atUsualSizes(first: Tried, brief: Brief): Tried[] {
  const { scaleFrom, pinned } = first.brief;
  const extent = extentOf(boundsOf(first.drawing.levels.flatMap(({ original = [] }) => original)));
  const isGuessed = scaleFrom === 'guess' || scaleFrom === 'measure';
  const isTooLarge = isGuessed && first.score < GOOD && extent > 2.5 * HOUSE;
  const isTooSmall = scaleFrom !== 'user' && first.score < POOR && extent < HOUSE;
  return (isTooLarge ? [HOUSE] : isTooSmall ? [HOUSE, BLOCK] : []).flatMap((size) => {
    const start = { scale: (pinned.scale! * size) / extent, because: `which makes it ${size} m across`, isGuess: true };
    const second = unlessRefused(() => atItsScale(first.reading, brief, start));
    const isBetterGuess = scaleFrom === 'guess' && second && second.score > 1.15 * first.score;
    return second && (second.brief.measured !== start || isBetterGuess) ? second : [];
  });
}

/** Walls of the usual thickness are a fair guess only if they make a place of a home's size. */
const isFarFetched = ({ brief, area }: Tried): boolean =>
  brief.scaleFrom === 'guess' && (brief.measured !== undefined || area > HOUSE * HOUSE);

/** The likeliest readings come first. `remedy` names the flags that would settle a doubt. */
export function bestReading(readings: Iterable<Reading>, remedy: string, file: PlanFile, brief: Brief): Drawing {
  const [tried, refusals] = [[] as Tried[], [] as InputError[]];
  let work = 0;
  for (const reading of readings) {
    const result = unlessRefused(() => atItsScale(reading, brief), refusals);
    const results = result ? [result, ...(tried.length === 0 ? atUsualSizes(result, brief) : [])] : [];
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
        (isFarFetched(each) ? 0.8 : 1) *
        (i === 0 ? 1 : tried[0].reading.isDeclared ? 0.7 : 0.87) *
        Math.sqrt(Math.min(1, (1.6 * cover(each)) / most)),
    ]),
  );
  const [chosen, next] = tried.toSorted((a, b) => merits.get(b)! - merits.get(a)!);
  brief.adopt(chosen.brief);
  if (chosen.drawing.levels.every(({ isFloorNamed }) => isFloorNamed)) return chosen.drawing;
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

// Stairs where a plan gives none, and room to step off those that it gives.
import { inflate } from '../../engine/core/geometry/clipping.ts';
import type { Outline } from '../../engine/core/geometry/outline.ts';
import { along, areaOf, distance, type Point } from '../../engine/core/geometry/region.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { Atlas } from './atlas.ts';
import type { Brief } from './brief.ts';
import type { Level, Lift, Stairs, Thing } from './drawing.ts';
import { endsOf } from './flights.ts';
import { Parts } from './parts.ts';
import type { Reach } from './reach.ts';
import { best, middleOf, oblongAround, piecesOf } from './shapes.ts';
import { flightsDrawn } from './treads.ts';

/** Metres of floor before each end of a flight. */
const LANDING = 1.1;
/** Square metres: a smaller part is not worth a flight. */
const SMALLEST_STOREY = 30;

/** Metres from drawn stairs at which people may be taken up. */
const NEAR_STAIRS = 2.5;
/** Metres before a flight in which two streams can pass. */
const PASSING = 1.8;

/**
 * Maps draw a straight flight through its landings. One that ends against a wall is cut back there, by up to a quarter.
 * Flights that are stacked are cut alike, or one would end in the opening for the next.
 */
export function withLandings(flights: readonly Stairs[], outlineOf: (level: Level) => Outline): Stairs[] {
  const isStraight = ({ from, via = [], to }: Stairs): boolean => via.length === 0 && distance(from.at, to.at) > 4;
  const [cuts, keyOf] = [new Map<string, number>(), ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`];
  for (const flight of flights.filter(isStraight)) {
    for (const { level, at, outwards } of endsOf(flight)) {
      const lacking = PASSING - outlineOf(level).run(at, outwards, PASSING);
      cuts.set(
        keyOf(at),
        Math.max(cuts.get(keyOf(at)) ?? 0, Math.min(lacking, distance(flight.from.at, flight.to.at) / 4)),
      );
    }
  }
  return flights.map((flight) => {
    if (!isStraight(flight)) return flight;
    const most = distance(flight.from.at, flight.to.at) / 4;
    const [from, to] = endsOf(flight).map(({ level, at, outwards }) => ({
      level,
      at: along(at, outwards, -Math.min(cuts.get(keyOf(at))!, most)),
    }));
    return { ...flight, from, to };
  });
}

/** A flight to the largest part that cannot be reached, from the nearest level over or under it that has room. */
export function missingFlight(reach: Reach, brief: Brief): Stairs | undefined {
  const main = reach.mainPart().part;
  const apart = reach.allParts().filter(({ part }) => part.area > SMALLEST_STOREY && !reach.joins(part, main));
  const reachedOn = remembering(
    (level: Level) =>
      new Atlas(reach.of(level).parts.all.flatMap((part) => (reach.joins(part, main) ? part.core : []))),
  );
  for (const { level, part } of apart.sort((a, b) => b.part.area - a.part.area)) {
    const rise = ({ elevation }: Level): number => Math.abs(elevation - level.elevation);
    for (const other of reach.levels
      .filter((each) => each !== level)
      .sort((a, b) => rise(a) - rise(b))
      .slice(0, 2)) {
      const shared = reachedOn(other).sharedWith(part.core);
      for (const half of [4, 2.5, 1.2]) {
        const room = best(piecesOf(inflate(shared, -half - LANDING)), areaOf);
        if (!room) continue;
        const [at, { direction }] = [middleOf(room), oblongAround(shared.flat())];
        brief.note(
          'assumed',
          `the plan shows no way to ${level.name} at ${brief.placeOf(at)}, so stairs from ${other.name} were put there`,
        );
        brief.doubts.push({ level: level.name, at });
        return {
          from: { level: other, at: along(at, direction, -half) },
          to: { level, at: along(at, direction, half) },
          width: 0.75 * half + 0.2,
        };
      }
    }
  }
  return undefined;
}

/** The places where a level shows stairs: its rooms for them, and rows of treads. */
const stairsShownOn = (level: Level, things: readonly Thing[]): Point[] => [
  ...things.flatMap((thing) => (thing.level === level && thing.use === 'stairwell' ? thing.at : [])),
  ...flightsDrawn(level.original ?? []).map(middleOf),
];

/**
 * Stairwells that work as lifts, for storeys that nothing joins. With `isShown`, only where the plan shows stairs, by
 * preference on both storeys. Otherwise at a lift, or near the middle.
 */
export function missingStairwells(reach: Reach, things: readonly Thing[], isShown: boolean, brief: Brief): Lift[] {
  const levels = reach.levels.toSorted((a, b) => a.elevation - b.elevation);
  const mains = levels.map((level) => best(reach.of(level).parts.all, (part) => reach.areaAround(part) + part.area));
  const shownOn = remembering((level: Level) => stairsShownOn(level, things));
  return levels.slice(1).flatMap((level, i) => {
    const [below, above] = [mains[i], mains[i + 1]];
    if (!below || !above || reach.joins(below, above)) return [];
    const shared = new Parts(below.atlas.sharedWith(above.core), isShown ? 0.2 : 0.45);
    const [lower, upper] = isShown ? [shownOn(levels[i]), shownOn(level)] : [[], []];
    const matched = lower.filter((place) => upper.some((other) => distance(place, other) < NEAR_STAIRS));
    const wanted = things.find(({ use }) => use === 'lift')?.at ?? middleOf(below.core);
    const at = isShown
      ? [...matched, ...lower, ...upper].map((place) => shared.nearest(place, NEAR_STAIRS)?.at).find(Boolean)
      : best(
          shared.all.map(({ core }) => middleOf(core)),
          (place) => -distance(place, wanted),
        );
    if (!at) return [];
    const where = `${level.name} at ${brief.placeOf(at)}`;
    brief.note(
      'assumed',
      isShown
        ? `the stairs that are drawn to ${where} work as a lift`
        : `there is no room for a flight to ${where}, so its stairs work as a lift`,
    );
    brief.doubts.push({ level: level.name, at });
    return { name: `stairs to ${level.name}`, at, levels: [levels[i], level] };
  });
}

// Stairs where a plan gives only a stairwell, or nothing at all, and room to step off those that it gives.
import { inflate } from '../../engine/core/geometry/clipping.ts';
import type { Outline } from '../../engine/core/geometry/outline.ts';
import { along, areaOf, directionTo, distance, leftOf, type Region } from '../../engine/core/geometry/region.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { Atlas } from './atlas.ts';
import type { Brief } from './brief.ts';
import type { Level, Stairs } from './drawing.ts';
import type { Reach } from './reach.ts';
import { best, middleOf, oblongAround, piecesOf } from './shapes.ts';

/** Metres of floor before each end of a flight. */
const LANDING = 1.1;
/** Square metres: a smaller part is not worth a flight. */
const SMALLEST_STOREY = 30;

/** Metres before a flight in which two streams can pass. */
const PASSING = 1.8;

/** Maps draw a flight through its landings. One that ends against a wall is cut back there, by up to a quarter. */
export function withLandings(flight: Stairs, outlineOf: (level: Level) => Outline): Stairs {
  const [from, to] = [flight.from, flight.to].map(({ level, at }, i) => {
    const other = (i === 0 ? flight.to : flight.from).at;
    const onwards = directionTo(other, at);
    const lacking = PASSING - outlineOf(level).run(at, onwards, PASSING);
    return { level, at: along(at, onwards, -Math.min(lacking, distance(at, other) / 4)) };
  });
  return distance(from.at, to.at) > 2 ? { ...flight, from, to } : flight;
}

/** A flight along one side of a stairwell, which leaves the way round it. Undefined if there is no room for one. */
export function flightIn(well: Region, lower: Level, upper: Level): Stairs | undefined {
  const { middle, direction, length, width } = oblongAround(well.flat());
  if (length < 2 * LANDING + 1.5 || width < 2.2 || areaOf(well) < 0.8 * length * width) return undefined;
  const flight = Math.min(0.4 * width, 3);
  const [centre, half] = [
    along(middle, leftOf(direction), (width - flight) / 2 - 0.2),
    Math.min(length / 2 - LANDING, 4),
  ];
  return {
    from: { level: lower, at: along(centre, direction, -half) },
    to: { level: upper, at: along(centre, direction, half) },
    width: flight,
  };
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

// The rides that lifts and escalators give, as routes see them.
import { along, directionTo, distance, type Point } from '../core/geometry/region.ts';
import type { Link } from '../routing/terrain.ts';
import { spotAt, type Spot } from '../surface/spot.ts';
import type { Flight } from './flight.ts';
import { HUMAN } from './kinds.ts';

export interface Lift {
  name: string;
  at: Point;
  /** Those that it stops at, lowest first, and where it does. */
  floors: number[];
  landings: Spot[];
  capacity: number;
  speed: number;
  stop: number;
  evacuation: boolean;
}

/** Metres from the end of an escalator at which people step on and off, and between riders in one file: two treads. */
export const COMB = 0.3;
export const RIDER_SPACING = 0.8;

export const filesOn = ({ width }: Flight): number => Math.max(Math.round(width / 0.6), 1);

/** What carries people along a flight: nothing, an escalator, or one belt each way. */
export function beltsOf(flight: Flight): Flight[] {
  const { name, from, to, floors, belt, isCrossed } = flight;
  if (!isCrossed) return belt > 0 ? [flight] : [];
  return [flight, { ...flight, name: `${name}, back`, from: to, to: from, floors: [floors[1], floors[0]] }];
}

export function linksOf(escalators: readonly Flight[], lifts: readonly Lift[]): Link[] {
  let id = 0;
  const belts = escalators.map((flight, index): Link => {
    const { from, to, belt } = flight;
    const direction = directionTo(from, to);
    return {
      id: --id,
      from: spotAt(along(from, direction, -COMB), from.z),
      to: spotAt(along(to, direction, COMB), to.z),
      metres: (distance(from, to) + 2 * COMB) * Math.max(HUMAN.speed / belt, 1),
      flow: (filesOn(flight) * belt) / RIDER_SPACING,
      by: 'escalator',
      index,
    };
  });
  const cars = lifts.flatMap(({ landings, capacity, speed, stop, evacuation }, index) => {
    const secondsBetween = (a: Spot, b: Spot): number => Math.abs(a.z - b.z) / speed;
    const usualWait = secondsBetween(landings[0], landings.at(-1)!) / 2 + stop;
    return landings.flatMap((from) => {
      id--;
      return landings
        .filter((to) => to !== from)
        .map((to): Link => {
          const ride = stop + secondsBetween(from, to);
          return {
            id,
            from,
            to,
            metres: HUMAN.speed * (usualWait + ride),
            flow: capacity / (2 * ride),
            by: 'lift',
            isUnsafe: !evacuation,
            index,
          };
        });
    });
  });
  return [...belts, ...cars];
}

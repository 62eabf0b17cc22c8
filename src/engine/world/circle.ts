// Where people stand to talk with someone.
import { along, directionTo, distance, leftOf } from '../core/geometry/region.ts';
import type { Spot } from '../surface/spot.ts';
import type { Entity } from './entity.ts';
import type { Ground } from './ground.ts';
import { directionAt, gather, MOST_PLACES, placeAt, RECESS, SPACING, type Place } from './place.ts';

/** Metres between neighbours in a circle of people who talk, and the least from its middle to each. */
const CIRCLE = { apart: 0.8, radius: 0.55 };

/** The places of those who join a person, on a circle that lies the way that person faces. The first is opposite. */
export function circleWith(ground: Ground, { at, spec }: Entity, slots: number): Place[] {
  const count = Math.min(slots, MOST_PLACES);
  const space = ground.spaceFor();
  const ahead = spec.facing!;
  const radius = Math.max(((count + 1) * CIRCLE.apart) / (2 * Math.PI), CIRCLE.radius);
  const [eye, middle] = [space.locate(at, RECESS), along(at, ahead, radius)];
  const turns = Array.from({ length: count }, (_, i) => (i % 2 ? -1 : 1) * (Math.ceil(i / 2) / (count + 1)));
  const places = turns.flatMap((turn) => {
    const { x, y } = directionAt(turn);
    const spot = eye && space.reach(eye, along(along(middle, ahead, radius * x), leftOf(ahead), radius * y));
    return spot && !ground.crossesBarrier(eye, spot) ? placeAt(spot, directionTo(spot, middle)) : [];
  });
  const isApart = (spot: Spot): boolean => places.every(({ goal }) => distance(goal, spot) > SPACING);
  return [...places, ...gather(ground, at, count - places.length, CIRCLE.apart, isApart)];
}

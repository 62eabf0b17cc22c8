// Where staff stand: across the counter from each customer or, with no room there, beside them.
import { along, contains, directionTo, distance, leftOf, type Point } from '../core/geometry/region.ts';
import { islandsOf } from '../surface/islands.ts';
import type { Located } from '../surface/navmesh.ts';
import { spotAt } from '../surface/spot.ts';
import { isUsedInside, type Station } from './entity.ts';
import type { Ground } from './ground.ts';
import type { Site } from './site.ts';
import { directionAt, placeAt, RECESS, SPACING, type Place } from './place.ts';

/** Metres between a customer and the one who serves them: the usual, and the most across a counter. */
const APART = 0.95;
export const ACROSS = 2.6;
/** Metres from a counter's edge to the one behind it. */
const ELBOW = 0.3;
/** In turns from the way that the customer faces. */
const SIDES = [0, 0.125, -0.125, 0.25, -0.25, 0.375, -0.375, 0.5];

/** Past the far edge of a solid thing, unless a wall is in between or there is no way round. */
function across({ surface }: Site, ground: Ground, { entity }: Station, from: Located, ahead: Point): Located[] {
  const space = ground.spaceFor();
  const { of: island } = islandsOf(space.navmesh);
  for (let metres = APART; metres <= ACROSS; metres += 0.1) {
    const [edge, point] = [metres - ELBOW, metres].map((far) => along(from, ahead, far));
    const post = !contains(entity.region, edge.x, edge.y) && space.locate(spotAt(point, from.z));
    if (post)
      return island[post.triangle] === island[from.triangle] && surface.run(from, ahead, metres) >= metres
        ? [post]
        : [];
  }
  return [];
}

/** One for each of `stands`, clear of all the places that customers have at the entity. */
export function postsFor(
  site: Site,
  ground: Ground,
  station: Station,
  stands: readonly Place[],
  customers: readonly Place[],
): Place[] {
  const space = ground.spaceFor();
  const isCounter = station.entity.solid && !isUsedInside(station);
  return stands.map(({ goal, facing: ahead = { x: 1, y: 0 } }) => {
    const from = space.locate(goal, RECESS);
    if (!from) return placeAt(goal);
    const beside = SIDES.flatMap((turn) => {
      const { x, y } = directionAt(turn);
      return space.reach(from, along(along(from, ahead, APART * x), leftOf(ahead), APART * y)) ?? [];
    });
    const spots = [...(isCounter ? across(site, ground, station, from, ahead) : []), ...beside];
    const post =
      spots.find((spot) => customers.every((other) => distance(other.goal, spot) > 0.9 * SPACING)) ?? spots[0];
    return post ? placeAt(post, directionTo(post, from)) : placeAt(goal);
  });
}

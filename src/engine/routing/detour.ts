// A short way round an obstacle that is on the move. Nothing of it is remembered, since it is out of date in a step.
import { along, boxAround, directionTo, distance } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import type { Stretch } from './corner.ts';
import type { CornerGraph } from './corner-graph.ts';
import { Fields } from './fields.ts';
import { goalAt, type Goal } from './goal.ts';
import { legOf, stretchesOf, type Leg, type Way } from './way.ts';

/** Metres along a route within which a moving obstacle is gone round. Farther off, it will have moved by then. */
const HORIZON = 12;
/** Metres past such an obstacle at which the route is taken up again. */
const REJOIN = 2;

/** Metres along some stretches to where they are first blocked, if that is within the horizon and before any ride. */
function blockedAt(stretches: readonly Stretch[], space: FreeSpace, goal: Goal): number | undefined {
  let walked = 0;
  for (const { from, to, link } of stretches) {
    if (link || walked > HORIZON) break;
    const metres = walked + distance(from, to) * space.entry(from, to, goal.area ? undefined : goal);
    if (metres <= HORIZON) return metres;
    walked += distance(from, to);
  }
  return undefined;
}

/** Where some stretches have got to after so many metres, or where they end or a ride begins if that is sooner. */
function rejoinAt(graph: CornerGraph, stretches: readonly Stretch[], metres: number, goal: Goal): [Goal, number] {
  let walked = 0;
  for (const { from, to, link } of stretches) {
    if (link) return [goalAt(from), walked];
    if (walked + distance(from, to) > metres)
      return [goalAt(graph.navmesh.reach(from, along(from, directionTo(from, to), metres - walked)) ?? to), metres];
    walked += distance(from, to);
  }
  return [goal, walked];
}

/** The first leg of the detour, if a moving obstacle blocks the way near by and can be got round. */
export function legOfDetour(graph: CornerGraph, way: Way, goal: Goal, space: FreeSpace): Leg | undefined {
  const near = space.outlines.touching(boxAround(way.eye, HORIZON)).filter(({ obstacle }) => obstacle.isMoving);
  const stretches = near.length > 0 ? stretchesOf(graph, way) : [];
  const blocked = blockedAt(stretches, space, goal);
  if (blocked === undefined) return undefined;
  const widest = Math.max(...near.map(({ box }) => hypot(box.maxX - box.minX, box.maxY - box.minY)));
  const [rejoin, skipped] = rejoinAt(graph, stretches, blocked + widest + REJOIN, goal);
  const round = new Fields(graph).way(way.eye, { ...rejoin }, way.costs.among(space, rejoin), {
    isExact: true,
    most: skipped + 2 * widest + REJOIN,
  });
  const leg = round && legOf(graph, round);
  return (
    leg && {
      ...leg,
      metres: way.metres + leg.metres - skipped,
      isLast: leg.isLast && rejoin === goal,
      corner: undefined,
    }
  );
}

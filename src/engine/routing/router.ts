import { along, boxAround, directionTo, distance, type Point } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { watchFreeSpace, type FreeSpace } from '../surface/free-space.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import type { Spot } from '../surface/spot.ts';
import type { Access } from './access.ts';
import type { Bottlenecks } from './bottlenecks.ts';
import { CornerGraph, SNAP } from './corner-graph.ts';
import { Costs } from './costs.ts';
import { Fields } from './fields.ts';
import { goalAt, type Goal } from './goal.ts';
import type { Terrain } from './terrain.ts';
import { isBarred, legOf, stretchesOf, zonesEntered, type Leg, type Stretch, type Way } from './way.ts';

export interface Route {
  goal: Goal;
  metres: number;
  stretches: Stretch[];
}

/** Metres along a route within which a moving obstacle is gone round. Farther off, it will have moved by then. */
const HORIZON = 12;
/** Metres past such an obstacle at which the route is taken up again. */
const REJOIN = 2;

/**
 * Shortest routes for bodies of one size. A route is first found as if every barrier were open and nothing loose stood
 * about, which all walkers share and few changes touch. Only one that is then in fact blocked is searched for again.
 */
export class Router {
  readonly graph: CornerGraph;
  /** Among all the loose obstacles, and among those that have stopped. */
  readonly space: () => FreeSpace;
  private readonly stillSpace: () => FreeSpace;
  private readonly fields: Fields;

  constructor(
    terrain: Terrain,
    readonly navmesh: Navmesh,
    private readonly bottlenecks: Bottlenecks,
  ) {
    this.graph = new CornerGraph(terrain, navmesh);
    this.fields = new Fields(this.graph);
    this.space = watchFreeSpace(navmesh, () => true);
    this.stillSpace = watchFreeSpace(navmesh, ({ isMoving }) => !isMoving);
  }

  /** Catches up with the changes to its terrain. */
  update(): this {
    const changed = this.graph.update();
    if (changed) this.fields.forgetNear(changed);
    return this;
  }

  /** Infinite if there is no way. */
  metres(from: Spot, goal: Goal, access: Access): number {
    return this.way(from, goal, access, this.stillSpace())?.metres ?? Infinity;
  }

  /** It goes round obstacles that are on the move only if it is to be `exact` for this moment. */
  route(from: Spot, goal: Goal, access: Access, exact = false): Route | undefined {
    const way = this.way(from, goal, access, exact ? this.space() : this.stillSpace());
    return way && { goal, metres: way.metres, stretches: stretchesOf(this.graph, way) };
  }

  leg(from: Spot, goal: Goal, access: Access): Leg | undefined {
    const still = this.stillSpace();
    const way = this.way(from, goal, access, still);
    if (!way) return undefined;
    const isAllStill = still.obstacles.length === this.navmesh.obstacles.loose.length;
    return (isAllStill ? undefined : this.legPastMoving(way, goal)) ?? legOf(this.graph, way);
  }

  /** Whether nothing stands in the way of a straight walk. */
  isClear(from: Spot, to: Point, access: Access): boolean {
    const eye = this.navmesh.locate(from, SNAP);
    const end = eye && this.space().reach(eye, to);
    return end !== undefined && this.costsOf(access).extra(eye!, end) < Infinity;
  }

  /** The zones that a route goes into, each with the beginning of its stretch and the metres to that. */
  zonesOn({ stretches }: Route): { id: number; from: Spot; metres: number }[] {
    let metres = 0;
    return stretches.flatMap((stretch) => {
      const zones = zonesEntered(this.graph, stretch).map((id) => ({ id, from: stretch.from, metres }));
      metres += distance(stretch.from, stretch.to);
      return zones;
    });
  }

  /** Some spots at which a walk to the goal can end. */
  endsOf(goal: Goal): Spot[] {
    const { spot, edges } = this.fields.destinationOf(goal);
    return spot ? [spot] : edges.map(([point]) => this.navmesh.surface.spotOn(goal.area!, point));
  }

  /** The way among the walls and the settled obstacles alone. */
  settledRoute(from: Spot, goal: Goal, access: Access): Route | undefined {
    const eye = this.navmesh.locate(from, SNAP);
    const way = eye && this.wayThroughDoors(eye, goal, access);
    return way && { goal, metres: way.metres, stretches: stretchesOf(this.graph, way) };
  }

  private costsOf(access: Access, space?: FreeSpace, goal?: Goal): Costs {
    return new Costs(this.graph, this.bottlenecks, access, space, goal?.area ? undefined : goal);
  }

  private way(from: Spot, goal: Goal, access: Access, space: FreeSpace): Way | undefined {
    const eye = space.locate(from, SNAP) ?? this.navmesh.locate(from, SNAP);
    const way = eye && this.wayThroughDoors(eye, goal, access);
    if (!way || space.obstacles.length === 0) return way;
    const spared = goal.area ? undefined : goal;
    const isBlocked = ({ from, to, link }: Stretch): boolean => !link && space.entry(from, to, spared) < Infinity;
    if (!stretchesOf(this.graph, way).some(isBlocked)) return way;
    return this.fields.way(eye, goal, this.costsOf(access, space, goal));
  }

  private wayThroughDoors(eye: Located, goal: Goal, access: Access): Way | undefined {
    const costs = this.costsOf(access);
    if (access.open && !this.fields.has(goal, costs)) {
      const way = this.fields.way(eye, goal, this.costsOf(access.open));
      if (!way || !isBarred(this.graph, way, costs)) return way;
    }
    return this.fields.way(eye, goal, costs);
  }

  /** The leg of a short way round a moving obstacle that blocks a way near by, if there is both. */
  private legPastMoving(way: Way, goal: Goal): Leg | undefined {
    const space = this.space();
    const near = space.outlines.touching(boxAround(way.eye, HORIZON)).filter(({ obstacle }) => obstacle.isMoving);
    if (near.length === 0) return undefined;
    const widest = Math.max(...near.map(({ box }) => hypot(box.maxX - box.minX, box.maxY - box.minY)));
    const spared = goal.area ? undefined : goal;
    let [walked, rejoinAt] = [0, Infinity];
    let rejoin: Goal | undefined = goal;
    for (const { from, to, link } of stretchesOf(this.graph, way)) {
      const length = distance(from, to);
      const blockedAt = link || rejoinAt < Infinity ? Infinity : walked + length * space.entry(from, to, spared);
      if (blockedAt <= HORIZON) rejoinAt = blockedAt + widest + REJOIN;
      if (link || walked + length > Math.max(rejoinAt < Infinity ? rejoinAt : HORIZON, 0)) {
        const metres = link ? 0 : rejoinAt - walked;
        const spot =
          rejoinAt < Infinity ? this.navmesh.reach(from, along(from, directionTo(from, to), metres)) : undefined;
        rejoin = spot && goalAt(spot);
        walked += metres;
        break;
      }
      walked += length;
    }
    if (!rejoin || rejoinAt === Infinity) return undefined;
    const costs = this.costsOf(way.costs.access, space, rejoin);
    const round = new Fields(this.graph).way(way.eye, { ...rejoin }, costs, walked + 2 * widest + REJOIN);
    const leg = round && legOf(this.graph, round);
    return leg && { ...leg, metres: way.metres + leg.metres - walked, isLast: leg.isLast && rejoin === goal };
  }
}

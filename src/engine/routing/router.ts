import { centreOf, distance, type Point } from '../core/geometry/region.ts';
import { watchFreeSpace, type FreeSpace } from '../surface/free-space.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import type { Spot } from '../surface/spot.ts';
import type { Access } from './access.ts';
import type { Bottlenecks } from './bottlenecks.ts';
import type { Narrow, Stretch } from './corner.ts';
import { CornerGraph, SNAP } from './corner-graph.ts';
import { Costs } from './costs.ts';
import { legOfDetour } from './detour.ts';
import { Fields, type Asking, type Held } from './fields.ts';
import type { Goal } from './goal.ts';
import type { Terrain } from './terrain.ts';
import { legOf, stretchesOf, zonesEntered, type Leg, type Way } from './way.ts';

export interface Route {
  goal: Goal;
  metres: number;
  stretches: Stretch[];
}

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
  /** By access. The bottlenecks that they avoid follow from the settled obstacles, at this version. */
  private costs: (Costs | undefined)[] = [];
  private settled = -1;
  /** The last spot that a way was asked from, if it was free, and the space that it was located in. */
  private eye: Located | undefined;
  private eyeSpace: FreeSpace | undefined;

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
    const { version } = this.navmesh.obstacles.settled;
    if (version !== this.settled) [this.costs, this.settled] = [[], version];
    return this;
  }

  /** Infinite if there is no way, and perhaps if there is none shorter than `most`. */
  metres(from: Spot, goal: Goal, access: Access, most = Infinity): number {
    return this.way(from, goal, access, this.stillSpace(), { most })?.metres ?? Infinity;
  }

  /** One that is exact also goes round what is on the move. It has the stretches that begin `within` so many metres. */
  route(from: Spot, goal: Goal, access: Access, asking?: Asking, within?: number): Route | undefined {
    const way = this.way(from, goal, access, asking?.isExact ? this.space() : this.stillSpace(), asking);
    return way && { goal, metres: way.metres, stretches: stretchesOf(this.graph, way, within) };
  }

  leg(from: Spot, goal: Goal, access: Access, held?: Held): Leg | undefined {
    const still = this.stillSpace();
    const way = this.way(from, goal, access, still, { held });
    if (!way) return undefined;
    const isAllStill = still.obstacles.length === this.navmesh.obstacles.loose.length;
    return (isAllStill ? undefined : legOfDetour(this.graph, way, goal, this.space())) ?? legOf(this.graph, way);
  }

  /** Whether any stretch could have a narrow place. */
  get hasNarrows(): boolean {
    return this.bottlenecks.areAny || this.graph.zones.capFlow || this.graph.landings.size > 0;
  }

  /** The bottlenecks, capped zones and ride on a stretch. */
  narrowsOn(stretch: Stretch): readonly Narrow[] {
    return (stretch.narrows ??= this.findNarrows(stretch));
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
      metres += stretch.length;
      return zones;
    });
  }

  /** Some spots at which a walk to the goal can end. */
  endsOf(goal: Goal): Spot[] {
    const { spot, edges } = this.fields.destinationOf(goal);
    return spot ? [spot] : edges.map(([point]) => this.navmesh.surface.spotOn(goal.area!, point));
  }

  /** The way among the walls and the settled obstacles alone. */
  settledRoute(from: Spot, goal: Goal, access: Access, most = Infinity): Route | undefined {
    const eye = this.navmesh.locate(from, SNAP);
    const way = eye && this.wayThroughDoors(eye, goal, access, { most });
    return way && { goal, metres: way.metres, stretches: stretchesOf(this.graph, way) };
  }

  private findNarrows(stretch: Stretch): Narrow[] {
    const { from, to, link } = stretch;
    const { zones, terrain } = this.graph;
    const narrows: Narrow[] = link ? [{ id: link.id, flow: link.flow, metres: 0 }] : [];
    for (const { id, flow, middle } of link ? [] : this.bottlenecks.crossedBy(this.navmesh, from, to))
      narrows.push({ id, flow, metres: distance(from, middle) });
    for (const id of zones.capFlow ? zonesEntered(this.graph, stretch) : []) {
      const { flow, box } = terrain.zones.all.get(id)!;
      if (flow !== undefined) narrows.push({ id, flow, metres: distance(from, centreOf(box)) });
    }
    return narrows.length > 1 ? narrows.sort((a, b) => a.metres - b.metres) : narrows;
  }

  private costsOf(access: Access): Costs {
    return (this.costs[access.id] ??= new Costs(this.graph, this.bottlenecks, access));
  }

  private way(from: Spot, goal: Goal, access: Access, space: FreeSpace, asking?: Asking): Way | undefined {
    const eye = this.eyeAt(from, space);
    const way = eye && this.wayThroughDoors(eye, goal, access, asking);
    return !way || space.obstacles.length === 0 ? way : this.wayRoundLoose(way, goal, access, space, asking?.most);
  }

  /** Someone who chooses asks for several ways from one spot. */
  private eyeAt(from: Spot, space: FreeSpace): Located | undefined {
    const { eye } = this;
    if (eye && this.eyeSpace === space && eye.x === from.x && eye.y === from.y && eye.z === from.z) return eye;
    const found = space.locate(from, SNAP);
    this.eye = found?.x === from.x && found.y === from.y && found.z === from.z ? found : undefined;
    this.eyeSpace = space;
    return found ?? this.navmesh.locate(from, SNAP);
  }

  private wayRoundLoose(way: Way, goal: Goal, access: Access, space: FreeSpace, most?: number): Way | undefined {
    const spared = goal.area ? undefined : goal;
    const isBlocked = ({ from, to, link }: Stretch): boolean => !link && space.entry(from, to, spared) < Infinity;
    if (!stretchesOf(this.graph, way).some(isBlocked)) return way;
    return this.fields.way(way.eye, goal, this.costsOf(access).among(space, goal), { most });
  }

  private isBarred(way: Way, costs: Costs): boolean {
    return stretchesOf(this.graph, way).some((stretch) => costs.bars(zonesEntered(this.graph, stretch)));
  }

  private wayThroughDoors(eye: Located, goal: Goal, access: Access, asking?: Asking): Way | undefined {
    const costs = this.costsOf(access);
    if (access.open) {
      const way = this.fields.way(eye, goal, this.costsOf(access.open), asking);
      if (!way || !this.isBarred(way, costs)) return way;
    }
    return this.fields.way(eye, goal, costs, asking);
  }
}

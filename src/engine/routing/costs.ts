// What a walk or a ride costs one kind of walker, over and above its length.
import { shareOn, type Face } from '../surface/faces.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import type { Layer } from '../surface/layers.ts';
import type { Located } from '../surface/navmesh.ts';
import type { Spot } from '../surface/spot.ts';
import { isFlight, LIFTS, STEPS, type Access } from './access.ts';
import { crosses, type Bottleneck, type Bottlenecks } from './bottlenecks.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Goal } from './goal.ts';
import type { Link } from './terrain.ts';

/** Metres that a lift seems longer to those who avoid lifts. */
const LAST_RESORT = 5000;

const NONE: readonly Bottleneck[] = [];

export class Costs {
  /** Whether nothing is forbidden to this walker that is not forbidden to all. */
  readonly isPlain: boolean;
  private readonly avoided: readonly Bottleneck[];
  private readonly barsFlights: boolean;

  constructor(
    private readonly graph: CornerGraph,
    private readonly bottlenecks: Bottlenecks,
    readonly access: Access,
    readonly space?: FreeSpace,
    private readonly spared?: Spot,
  ) {
    this.avoided = access.avoided.length > 0 ? access.avoided.flatMap((id) => bottlenecks.withId(id) ?? []) : NONE;
    this.barsFlights = graph.terrain.surface.hasStairs && access.avoided.some((id) => id === STEPS || isFlight(id));
    this.isPlain = access.barriers.size === 0 && this.avoided.length === 0 && !this.barsFlights && !space;
  }

  /** The obstacles of a free space are in the way too, but for any that stands on a goal which is a spot. */
  among(space: FreeSpace, goal: Goal): Costs {
    return new Costs(this.graph, this.bottlenecks, this.access, space, goal.area ? undefined : goal);
  }

  /** Metres that are added to a straight walk: infinity if it is forbidden. */
  extra(from: Located, to: Spot): number {
    return this.forAnyone(from, to) + (this.isPlain ? 0 : this.forOwn(from, to));
  }

  /** The part of that which stairs, slow zones and one-way zones add. */
  forAnyone(from: Located, to: Spot): number {
    const { zones } = this.graph;
    const { surface } = this.graph.terrain;
    const climb = surface.hasStairs && !surface.staysLevel(from, to) ? this.climb(from, to) : 0;
    return climb + (zones.concernAll ? zones.passage(from, to).extra : 0);
  }

  /** The rest, which is nothing or infinity. */
  forOwn(from: Located, to: Spot): number {
    const { graph, avoided } = this;
    for (let i = 0; i < avoided.length; i++) if (crosses(graph.navmesh, from, to, avoided[i])) return Infinity;
    if (this.access.barriers.size > 0 && graph.zones.isBarred(from, to, this.access.barriers)) return Infinity;
    if (this.barsFlights && this.entersBarredFlight(from, to)) return Infinity;
    return this.space && this.space.entry(from, to, this.spared) < Infinity ? Infinity : 0;
  }

  /** The whole of a ride, which ends at a landing. */
  ride({ id, by, metres, isUnsafe }: Link, landing: Spot): number {
    const { avoided } = this.access;
    if (by !== 'lift' && avoided.includes(STEPS)) return Infinity;
    if (avoided.includes(id) || (this.access.barriers.size > 0 && this.bars(this.graph.zones.barriersAt(landing))))
      return Infinity;
    return metres + (isUnsafe && avoided.includes(LIFTS) ? LAST_RESORT : 0);
  }

  bars(zones: readonly number[]): boolean {
    for (let i = 0; i < zones.length; i++) if (this.access.barriers.has(zones[i])) return true;
    return false;
  }

  /** Whoever is on a flight already may leave it by either end. */
  private entersBarredFlight(from: Located, to: Spot): boolean {
    const { navmesh, terrain } = this.graph;
    if (terrain.surface.staysLevel(from, to)) return false;
    const tiles: number[] = [];
    navmesh.follow(from, to, tiles);
    const own = navmesh.tileHolding(from.triangle).tile.layer.flight;
    const { avoided } = this.access;
    for (const id of tiles) {
      const { flight } = terrain.surface.tiles.all[id].layer;
      if (!flight || flight === own) continue;
      if (!flight.isRamp && avoided.includes(STEPS)) return true;
      if (avoided.includes(from.z < flight.middle ? flight.up : flight.down)) return true;
    }
    return false;
  }

  /** The metres that stairs add, for being slower than level ground. */
  private climb(from: Located, to: Spot): number {
    const { navmesh, terrain } = this.graph;
    const tiles: number[] = [];
    navmesh.follow(from, to, tiles);
    let metres = 0;
    const flights: Layer[] = [];
    for (const id of tiles) {
      const { layer } = terrain.surface.tiles.all[id];
      if (!layer.isStairs || flights.includes(layer)) continue;
      flights.push(layer);
      for (const face of layer.height as Face[]) {
        const uphill = (to.x - from.x) * face.uphill.x + (to.y - from.y) * face.uphill.y;
        metres += shareOn(face, from, to) * Math.abs(uphill) * (1 / terrain.paces[uphill > 0 ? 'up' : 'down'] - 1);
      }
    }
    return metres;
  }
}

// What a walk or a ride costs one kind of walker, over and above its length.
import { shareOn, type Face } from '../surface/faces.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import type { Located } from '../surface/navmesh.ts';
import type { Spot } from '../surface/spot.ts';
import { LIFTS, type Access } from './access.ts';
import { crosses, type Bottlenecks } from './bottlenecks.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Goal } from './goal.ts';
import type { Link } from './terrain.ts';
import type { Passage } from './zones.ts';

/** Metres that a lift seems longer to those who avoid lifts. */
const LAST_RESORT = 5000;

export class Costs {
  constructor(
    private readonly graph: CornerGraph,
    private readonly bottlenecks: Bottlenecks,
    readonly access: Access,
    readonly space?: FreeSpace,
    private readonly spared?: Spot,
  ) {}

  /** The obstacles of a free space are in the way too, but for any that stands on a goal which is a spot. */
  among(space: FreeSpace, goal: Goal): Costs {
    return new Costs(this.graph, this.bottlenecks, this.access, space, goal.area ? undefined : goal);
  }

  get heedsZones(): boolean {
    return this.graph.zones.concernAll || this.access.barriers.size > 0;
  }

  /** Metres that are added to a straight walk: infinity if it is forbidden. Its `passage` may be known already. */
  extra(from: Located, to: Spot, passage?: Passage): number {
    const { graph, access } = this;
    let metres = this.climb(from, to);
    if (this.heedsZones) {
      const { extra, entered } = passage ?? graph.zones.passage(from, to);
      metres += this.bars(entered) ? Infinity : extra;
    }
    for (let i = 0; i < access.avoided.length; i++) {
      const bottleneck = this.bottlenecks.withId(access.avoided[i]);
      if (bottleneck && crosses(graph.navmesh, from, to, bottleneck)) return Infinity;
    }
    return this.space && this.space.entry(from, to, this.spared) < Infinity ? Infinity : metres;
  }

  /** The whole of a ride, which ends at a landing. */
  ride({ id, by, metres }: Link, landing: Spot): number {
    const { avoided } = this.access;
    if (avoided.includes(id) || (this.heedsZones && this.bars(this.graph.zones.barriersAt(landing)))) return Infinity;
    return metres + (by === 'lift' && avoided.includes(LIFTS) ? LAST_RESORT : 0);
  }

  bars(zones: readonly number[]): boolean {
    for (let i = 0; i < zones.length; i++) if (this.access.barriers.has(zones[i])) return true;
    return false;
  }

  /** The metres that stairs add, for being slower than level ground. */
  private climb(from: Located, to: Spot): number {
    const { navmesh, terrain } = this.graph;
    if (!terrain.surface.hasStairs || terrain.surface.staysLevel(from, to)) return 0;
    const tiles = new Set<number>();
    navmesh.follow(from, to, tiles);
    let metres = 0;
    for (const layer of new Set(Array.from(tiles, (id) => terrain.surface.tiles.all[id].layer))) {
      for (const face of layer.isStairs ? (layer.height as Face[]) : []) {
        const uphill = (to.x - from.x) * face.uphill.x + (to.y - from.y) * face.uphill.y;
        metres += shareOn(face, from, to) * Math.abs(uphill) * (1 / terrain.paces[uphill > 0 ? 'up' : 'down'] - 1);
      }
    }
    return metres;
  }
}

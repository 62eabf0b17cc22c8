// Finds the way from a spot to a goal through the goal's field.
import type { Box } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import type { Located } from '../surface/navmesh.ts';
import type { Corner } from './corner.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import type { Destination, Finish } from './destination.ts';
import { HOME, type Field } from './field.ts';
import { FieldCache, type Known } from './field-cache.ts';
import { skipAhead, sweepCorners, tryCorner, tryNearest, tryView } from './first-corner.ts';
import type { Goal } from './goal.ts';
import { NEAR, type Hub } from './hubs.ts';
import { Views } from './views.ts';
import type { Way } from './way.ts';

/** The corner that a walker is bound for. While it is trusted and in view, no other is looked for. */
export interface Held {
  corner: Corner;
  /** At least the metres from there to the goal. */
  beyond: number;
  isTrusted: boolean;
}

export interface Asking {
  isExact?: boolean;
  /** Metres past which a way is of no use. */
  most?: number | undefined;
  held?: Held | undefined;
}

const wayBy = (eye: Located, costs: Costs, finish?: Finish, destination?: Destination, field?: Field): Way => ({
  eye,
  costs,
  metres: finish ? finish.metres : Infinity,
  finish,
  destination,
  field,
  entry: HOME,
  onward: undefined,
});

/** Makes a way to a hub go on to the goal. */
function pastHub(way: Way | undefined, { onward }: Hub): Way | undefined {
  if (!way) return undefined;
  way.metres += onward.length;
  way.onward = onward;
  return way;
}

export class Fields {
  private readonly cache: FieldCache;
  private readonly views: Views;

  constructor(private readonly graph: CornerGraph) {
    this.cache = new FieldCache(graph);
    this.views = new Views(graph);
  }

  destinationOf(goal: Goal): Destination {
    return this.cache.recall(goal).destination;
  }

  /** Drops what may be out of date, since the tiles in these boxes have changed. */
  forgetNear(boxes: readonly Box[]): void {
    this.views.forget();
    this.cache.forgetNear(boxes);
  }

  /** The cheapest way or, unless it is to be exact, one that is a few metres longer at most. */
  way(eye: Located, goal: Goal, costs: Costs, asking?: Asking): Way | undefined {
    const held = asking?.held;
    const followed = held?.isTrusted && this.follow(eye, goal, costs, held);
    if (followed) return followed;
    // Most walks end at a spot in plain view, and need nothing remembered.
    const isInView = !goal.area && this.graph.navmesh.sees(eye, goal);
    const apart = hypot(goal.x - eye.x, goal.y - eye.y);
    if (isInView && costs.extra(eye, goal) === 0)
      return wayBy(eye, costs, { x: goal.x, y: goal.y, z: goal.z, metres: apart });

    const known = this.cache.recall(goal);
    const most = asking?.most ?? Infinity;
    if (asking?.isExact || costs.space) return this.search(eye, known, costs, isInView, most, false);
    const way = goal.area
      ? this.search(eye, known, costs, false, most)
      : this.toSpot(eye, known, costs, isInView, most);
    // A view may miss the corner that a walker is bound for, and could then send it to and fro.
    const kept = way && held && !held.isTrusted ? this.follow(eye, goal, costs, held) : undefined;
    return kept && kept.metres < way!.metres ? kept : way;
  }

  /** Whoever has once come near stays so, since the test is by the spot's own field. */
  private toSpot(eye: Located, known: Known, costs: Costs, isInView: boolean, most: number): Way | undefined {
    const near = this.search(eye, known, costs, isInView, isInView ? most : Math.min(most, NEAR));
    if (near || isInView || most <= NEAR) return near;
    const hub = this.hubOf(known, costs);
    if (!hub) return this.search(eye, known, costs, false, most);
    const isHubInView = this.graph.navmesh.sees(eye, hub.goal);
    return pastHub(this.search(eye, this.cache.recall(hub.goal), costs, isHubInView, most - hub.onward.length), hub);
  }

  /** One that this walker may go to and from. */
  private hubOf(known: Known, costs: Costs): Hub | undefined {
    const hub = this.cache.hubOf(known);
    if (!hub || (costs.isPlain && !this.graph.zones.concernAll)) return hub ?? undefined;
    const [from, to] = [hub.onward.from, known.destination.spot!];
    return costs.extra(from, to) + costs.extra(to, from) < Infinity ? hub : undefined;
  }

  /** One that `isGuided` takes the corners seen from nearby in place of those that the eye sees. */
  private search(
    eye: Located,
    known: Known,
    costs: Costs,
    isInView: boolean,
    most: number,
    isGuided = true,
  ): Way | undefined {
    const { graph } = this;
    const { destination } = known;
    if (!destination.exists) return undefined;
    const beeline = destination.beeline(eye);
    if (beeline >= most && !isInView) return undefined;
    const finish = isInView || !destination.isExact ? destination.finishFrom(eye, costs) : undefined;
    if (finish && finish.metres <= beeline) return wayBy(eye, costs, finish);

    if (beeline >= most) return undefined;
    const likely = Math.min(1.25 * beeline + 4, most);
    for (let reach = likely; ;) {
      const field = this.cache.fieldOf(known, costs, reach);
      const way = wayBy(eye, costs, finish, destination, field);
      if (reach === likely && tryNearest(graph, way, reach)) return way.metres < most ? way : undefined;
      const view = isGuided ? this.views.near(eye) : undefined;
      const guided = view && wayBy(eye, costs, finish, destination, field);
      const sure = Math.min(field.reach, most);
      isGuided = !!guided && tryView(graph, guided, view, sure) === 'tried' && Math.min(guided.metres, sure) < Infinity;
      if (guided && isGuided && guided.metres > sure && sure === most) return undefined;
      if (guided && isGuided && guided.metres <= sure) {
        if (guided.entry !== HOME) skipAhead(graph, guided);
        return guided;
      }
      if (!isGuided) sweepCorners(graph, way);
      if (!isGuided && (way.metres <= field.reach || field.reach >= most)) return way.metres < most ? way : undefined;
      reach = Math.min(2 * field.reach, most);
    }
  }

  /** The way by the corner that a walker holds, if that is in view. */
  private follow(eye: Located, goal: Goal, costs: Costs, { corner, beyond }: Held): Way | undefined {
    const own = this.cache.recall(goal);
    const hub = beyond > NEAR ? this.hubOf(own, costs) : undefined;
    const known = hub ? this.cache.recall(hub.goal) : own;
    const field = this.cache.fieldOf(known, costs, beyond);
    const entry = field.entryOf(corner.id);
    if (entry < 0 || field.metres[entry] > beyond) return undefined;
    const way = wayBy(eye, costs, undefined, known.destination, field);
    tryCorner(this.graph, way, entry);
    if (way.entry === HOME) return undefined;
    const finish = field.next[way.entry] === HOME ? known.destination.finishFrom(eye, costs) : undefined;
    const best = finish && finish.metres <= way.metres ? wayBy(eye, costs, finish) : way;
    return hub ? pastHub(best, hub) : best;
  }
}

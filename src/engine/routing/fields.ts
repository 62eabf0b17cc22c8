// The fields that a router remembers, and the search through them. What is remembered never changes an answer.
import { distanceToBox, type Box } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import type { Located } from '../surface/navmesh.ts';
import { WIDEST } from './bottlenecks.ts';
import type { Corner } from './corner.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import { Destination, type Finish } from './destination.ts';
import { HOME, type Field } from './field.ts';
import { skipAhead, sweepCorners, tryCorner, tryNearest, tryView } from './first-corner.ts';
import { goalKey, type Goal } from './goal.ts';
import { growField } from './search.ts';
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
  most?: number;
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
});

interface Known {
  /** Its keeper, until it is dropped. */
  keeper: Fields | undefined;
  destination: Destination;
  /** By access: those that ignore loose obstacles, and those that go round the obstacles of one free space. */
  fields: (Field | undefined)[];
  detours: { space: FreeSpace; fields: (Field | undefined)[] } | undefined;
}

/** Remembered routes are dropped past this many entries, of 12 to 20 bytes each, and so many more for each corner. */
const MOST_REMEMBERED = { anyhow: 4_000_000, aCorner: 400 };
const ENTRIES_A_GOAL = 60;

export class Fields {
  private readonly known = new Map<string, Known>();
  private remembered = 0;

  private readonly views: Views;

  constructor(private readonly graph: CornerGraph) {
    this.views = new Views(graph);
  }

  destinationOf(goal: Goal): Destination {
    return this.recall(goal).destination;
  }

  /** Drops what may be out of date, since the tiles in these boxes have changed. */
  forgetNear(boxes: readonly Box[]): void {
    this.views.forget();
    for (const [key, known] of this.known) {
      const { destination, fields } = known;
      const nearest = boxes.reduce((least, box) => Math.min(least, distanceToBox(destination.centre, box)), Infinity);
      // The bottlenecks that a field avoids depend on what lies around them.
      const metres = nearest - destination.radius - WIDEST;
      known.detours = undefined;
      fields.forEach((field, i) => field && field.reach >= metres && (fields[i] = undefined));
      if (metres <= 0 || !destination.exists) this.drop(key);
    }
  }

  /** The cheapest way or, unless it is to be exact, one that is at most a few metres longer. */
  way(eye: Located, goal: Goal, costs: Costs, { isExact, most = Infinity, held }: Asking = {}): Way | undefined {
    const { graph } = this;
    const followed = held?.isTrusted && this.follow(eye, goal, costs, held);
    if (followed) return followed;
    // Most walks end at a spot in plain view, and need nothing remembered.
    const isInView = !goal.area && graph.navmesh.sees(eye, goal);
    const apart = hypot(goal.x - eye.x, goal.y - eye.y);
    if (isInView && costs.extra(eye, goal) === 0)
      return wayBy(eye, costs, { x: goal.x, y: goal.y, z: goal.z, metres: apart });

    const known = this.recall(goal);
    const { destination } = known;
    if (!destination.exists) return undefined;
    const finish = isInView || !destination.isExact ? destination.finishFrom(eye, costs) : undefined;
    const beeline = destination.isExact ? apart : destination.beeline(eye);
    if (finish && finish.metres <= beeline) return wayBy(eye, costs, finish);

    if (beeline >= most) return undefined;
    const likely = Math.min(1.25 * beeline + 4, most);
    let isGuided = !isExact && !costs.space;
    for (let reach = likely; ;) {
      const field = this.fieldOf(known, costs, reach);
      const way = wayBy(eye, costs, finish, destination, field);
      if (reach === likely && tryNearest(graph, way, reach)) return way.metres < most ? way : undefined;
      const view = isGuided ? this.views.near(eye) : undefined;
      const guided = view && wayBy(eye, costs, finish, destination, field);
      const sure = Math.min(field.reach, most);
      isGuided = !!guided && tryView(graph, guided, view, sure) === 'tried' && Math.min(guided.metres, sure) < Infinity;
      if (guided && isGuided && guided.metres > sure && sure === most) return undefined;
      if (guided && isGuided && guided.metres <= sure) {
        if (guided.entry !== HOME) skipAhead(graph, guided);
        // A view may miss the corner that a walker is bound for, and could then send it to and fro.
        const kept = held && !held.isTrusted ? this.follow(eye, goal, costs, held) : undefined;
        return kept && kept.metres < guided.metres ? kept : guided;
      }
      if (!isGuided) sweepCorners(graph, way);
      if (!isGuided && (way.metres <= field.reach || field.reach >= most)) return way.metres < most ? way : undefined;
      reach = Math.min(2 * field.reach, most);
    }
  }

  /** The way by the corner that a walker holds, if that is in view. */
  private follow(eye: Located, goal: Goal, costs: Costs, { corner, beyond }: Held): Way | undefined {
    const known = this.recall(goal);
    const field = this.fieldOf(known, costs, beyond);
    const entry = field.entryOf(corner.id);
    if (entry < 0 || field.metres[entry] > beyond) return undefined;
    const way = wayBy(eye, costs, undefined, known.destination, field);
    tryCorner(this.graph, way, entry);
    if (way.entry === HOME) return undefined;
    const finish = field.next[way.entry] === HOME ? known.destination.finishFrom(eye, costs) : undefined;
    return finish && finish.metres <= way.metres ? wayBy(eye, costs, finish) : way;
  }

  private fieldOf(known: Known, costs: Costs, reach: number): Field {
    const { space, access } = costs;
    if (space && known.detours?.space !== space) known.detours = { space, fields: [] };
    const { fields } = space ? known.detours! : known;
    const old = fields[access.id];
    if (old && old.reach >= reach) return old;
    const field = (fields[access.id] = growField(
      this.graph,
      known.destination,
      costs,
      Math.max(reach, 2 * (old?.reach ?? 8)),
    ));
    this.remembered += field.size - (old?.size ?? -ENTRIES_A_GOAL);
    return field;
  }

  private recall(goal: Goal): Known {
    const memo = goal.memo as Known | undefined;
    if (memo?.keeper === this) return memo;
    if (this.remembered > MOST_REMEMBERED.anyhow + MOST_REMEMBERED.aCorner * this.graph.corners.length) {
      for (const key of this.known.keys()) this.drop(key);
      this.remembered = 0;
    }
    const key = goalKey(goal);
    let known = this.known.get(key);
    if (!known) {
      const destination = new Destination(this.graph.navmesh, goal);
      this.known.set(key, (known = { keeper: this, destination, fields: [undefined], detours: undefined }));
      this.remembered += ENTRIES_A_GOAL;
    }
    return (goal.memo = known);
  }

  /** A goal may still refer to it, so it lets go of its fields. */
  private drop(key: string): void {
    Object.assign(this.known.get(key)!, { keeper: undefined, fields: [], detours: undefined });
    this.known.delete(key);
  }
}

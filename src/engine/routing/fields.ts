// The fields that a router remembers, and the search through them. What is remembered never changes an answer.
import { distanceToBox, type Box } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import type { Located } from '../surface/navmesh.ts';
import { WIDEST } from './bottlenecks.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import { Destination } from './destination.ts';
import { Field, HOME } from './field.ts';
import { sweepCorners, tryCorners } from './first-corner.ts';
import { goalKey, type Goal } from './goal.ts';
import type { Way } from './way.ts';

interface Known {
  /** Its keeper, until it is dropped. */
  keeper: Fields | undefined;
  destination: Destination;
  /** By access: those that ignore loose obstacles, and those that go round the obstacles of one free space. */
  fields: (Field | undefined)[];
  detours: { space: FreeSpace; fields: (Field | undefined)[] } | undefined;
}

/** Remembered routes are dropped past this many entries, of about 30 bytes each, and so many more for each corner. */
const MOST_REMEMBERED = { anyhow: 4_000_000, aCorner: 400 };
const ENTRIES_A_GOAL = 20;

export class Fields {
  private readonly known = new Map<string, Known>();
  private remembered = 0;

  constructor(private readonly graph: CornerGraph) {}

  destinationOf(goal: Goal): Destination {
    return this.recall(goal).destination;
  }

  /** Drops what may be out of date, since the tiles in these boxes have changed. */
  forgetNear(boxes: readonly Box[]): void {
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

  /** The cheapest way, unless it is longer than `most` metres. */
  way(eye: Located, goal: Goal, costs: Costs, most = Infinity): Way | undefined {
    const { graph } = this;
    // Most walks end at a spot in plain view, and need nothing remembered.
    const isInView = !goal.area && graph.navmesh.sees(eye, goal);
    const apart = hypot(goal.x - eye.x, goal.y - eye.y);
    if (isInView && costs.extra(eye, goal) === 0) {
      const finish = { x: goal.x, y: goal.y, z: goal.z, metres: apart };
      return { eye, costs, metres: apart, finish, destination: undefined, field: undefined, entry: HOME };
    }

    const known = this.recall(goal);
    const { destination } = known;
    if (!destination.exists) return undefined;
    const { space, access } = costs;
    if (space && known.detours?.space !== space) known.detours = { space, fields: [] };
    const { fields } = space ? known.detours! : known;
    const finish = isInView || !destination.isExact ? destination.finishFrom(eye, costs) : undefined;
    const beeline = destination.isExact ? apart : destination.beeline(eye);
    let field = fields[access.id];
    const straight = (): Way => ({
      eye,
      costs,
      metres: finish?.metres ?? Infinity,
      finish,
      destination,
      field,
      entry: HOME,
    });
    if (finish && finish.metres <= beeline) return straight();

    const likely = 1.25 * beeline + 4;
    for (let reach = likely; ; reach = 2 * field.reach) {
      if (!field || field.reach < reach) {
        this.remembered -= field?.size ?? 0;
        fields[access.id] = field = new Field(graph, destination, costs, Math.max(reach, 2 * (field?.reach ?? 8)));
        this.remembered += field.size + ENTRIES_A_GOAL / 2;
      }
      const way = straight();
      if (reach !== likely || !tryCorners(graph, way, reach)) sweepCorners(graph, way);
      if (way.metres <= field.reach || field.reach >= most) return way.metres < most ? way : undefined;
    }
  }

  /** Whether a field is at hand, so that asking for a way will probably cost no search. */
  has(goal: Goal, { access }: Costs): boolean {
    const memo = goal.memo as Known | undefined;
    return memo?.keeper === this && memo.fields[access.id] !== undefined;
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

// The fields that a router remembers. What is remembered never changes an answer.
import { distanceToBox, type Box } from '../core/geometry/region.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import { WIDEST } from './bottlenecks.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import { Destination } from './destination.ts';
import type { Field } from './field.ts';
import { goalKey, type Goal } from './goal.ts';
import { hubFor, NEAR, type Hub } from './hubs.ts';
import { FieldSearch } from './search.ts';

/** What is remembered of one goal. */
export interface Known {
  /** Its keeper, until it is dropped. */
  keeper: FieldCache | undefined;
  destination: Destination;
  /** By access: those that ignore loose obstacles, and those that go round the obstacles of one free space. */
  fields: (Field | undefined)[];
  detours: { space: FreeSpace; fields: (Field | undefined)[] } | undefined;
  /** Null if it has none. */
  hub: Hub | null | undefined;
  /** How many fields had been grown when it was last asked about. */
  askedAt: number;
}

/** Past this many entries, of 12 to 16 bytes each, and so many more for each corner, the longest unused are dropped. */
const MOST_REMEMBERED = { anyhow: 4_000_000, aCorner: 400 };
const ENTRIES_A_GOAL = 60;

const entriesOf = ({ fields, detours }: Known): number =>
  [...fields, ...(detours?.fields ?? [])].reduce(
    (sum, field) => sum + (field ? field.size + ENTRIES_A_GOAL : 0),
    ENTRIES_A_GOAL,
  );

export class FieldCache {
  private readonly known = new Map<string, Known>();
  private readonly search: FieldSearch;
  /** At least the entries that are held. */
  private remembered = 0;
  private grown = 0;

  constructor(private readonly graph: CornerGraph) {
    this.search = new FieldSearch(graph);
  }

  recall(goal: Goal): Known {
    const memo = goal.memo as Known | undefined;
    const known = memo?.keeper === this ? memo : (goal.memo = this.lookUp(goal));
    known.askedAt = this.grown;
    return known;
  }

  hubOf(known: Known): Hub | null {
    const { spot } = known.destination;
    return known.hub === undefined ? (known.hub = (spot && hubFor(this.graph, spot)) ?? null) : known.hub;
  }

  /** One that reaches at least so many metres. */
  fieldOf(known: Known, costs: Costs, reach: number): Field {
    const { space, access } = costs;
    if (space && known.detours?.space !== space) known.detours = { space, fields: [] };
    const { fields } = space ? known.detours! : known;
    const old = fields[access.id];
    if (old && old.reach >= reach) return old;
    // A spot that has a hub is asked about from nearby alone.
    const doubled = Math.min(2 * (old?.reach ?? 8), reach <= NEAR ? NEAR : Infinity);
    const field = this.search.grow(known.destination, costs, Math.max(reach, doubled));
    this.remembered += field.size - (old?.size ?? -ENTRIES_A_GOAL);
    known.askedAt = ++this.grown;
    if (this.remembered > this.room) this.trim();
    return (fields[access.id] = field);
  }

  /** Drops what may be out of date, since the tiles in these boxes have changed. */
  forgetNear(boxes: readonly Box[]): void {
    for (const [key, known] of this.known) {
      const { destination, fields } = known;
      const nearest = boxes.reduce((least, box) => Math.min(least, distanceToBox(destination.centre, box)), Infinity);
      // The bottlenecks that a field avoids depend on what lies around them.
      const metres = nearest - destination.radius - WIDEST;
      known.detours = known.hub = undefined;
      fields.forEach((field, i) => field && field.reach >= metres && (fields[i] = undefined));
      if (metres <= 0 || !destination.exists) this.drop(key);
    }
  }

  private get room(): number {
    return MOST_REMEMBERED.anyhow + MOST_REMEMBERED.aCorner * this.graph.corners.length;
  }

  private lookUp(goal: Goal): Known {
    const key = goalKey(goal);
    let known = this.known.get(key);
    if (known) return known;
    if ((this.remembered += ENTRIES_A_GOAL) > this.room) this.trim();
    const destination = new Destination(this.graph.navmesh, goal);
    known = { keeper: this, destination, fields: [undefined], detours: undefined, hub: undefined, askedAt: 0 };
    this.known.set(key, known);
    return known;
  }

  /** Keeps the most recently used that fit in two thirds of the room. */
  private trim(): void {
    let entries = (this.remembered = 0);
    for (const [key, known] of [...this.known].sort(([, a], [, b]) => b.askedAt - a.askedAt)) {
      if ((entries += entriesOf(known)) > (2 / 3) * this.room) this.drop(key);
      else this.remembered = entries;
    }
  }

  /** A goal may still refer to it, so it lets go of its fields. */
  private drop(key: string): void {
    Object.assign(this.known.get(key)!, { keeper: undefined, fields: [], detours: undefined });
    this.known.delete(key);
  }
}

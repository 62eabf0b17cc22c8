import { distance, type Point } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { CornerGraph, type Bend, type Corner } from './corner-graph.ts';
import { Destination, SNAP } from './destination.ts';
import { Field, HOME } from './field.ts';
import { sweepCorners, tryCorners, type Way } from './first-corner.ts';
import { goalKey, type Access, type Goal, type Link, type Spot, type Terrain } from './terrain.ts';

/** The first straight stretch of a route. */
export interface Leg extends Point {
  /** Of the whole route. Slow zones, stairs and lifts count as the walk that would take as long. */
  metres: number;
  /** Whether the stretch ends at the goal. */
  isLast: boolean;
  /** The bend that it ends at, if it does. */
  bend: Bend | null;
  /** The lift to take at its end. */
  lift?: Link;
}

/** A whole route. Neighbouring spots on different decks are the ends of a link. */
export interface Route {
  metres: number;
  spots: Spot[];
}

interface Known {
  /** The map that it is in. */
  home: Map<string, Known>;
  destination: Destination;
  /** By access. */
  fields: (Field | undefined)[];
}

/** Remembered routes are dropped past this many entries, of about 30 bytes each, and so many more for each corner. */
const MOST_REMEMBERED = { anyhow: 4_000_000, aCorner: 400 };
const ENTRIES_A_GOAL = 20;

/** Metres from a corner's aim at which the corner counts as passed. */
const PASSED = 0.3;

/** Shortest routes for bodies of one size. An answer never depends on what was asked before. */
export class Router {
  readonly graph: CornerGraph;
  private known = new Map<string, Known>();
  private remembered = 0;

  constructor(terrain: Terrain, clearance: number) {
    this.graph = new CornerGraph(terrain, clearance);
  }

  /** Infinite if there is no way. */
  metres(from: Spot, goal: Goal, access: Access): number {
    return this.way(from, goal, access)?.metres ?? Infinity;
  }

  /** Whether nothing stands in the way of a straight walk. */
  isClear(from: Spot, to: Point, access: Access): boolean {
    const { mesh, zones } = this.graph.decks[from.deck];
    const eye = mesh.locate(from, SNAP);
    return eye !== undefined && mesh.sees(eye, to) && zones.toll(eye, to, access) < Infinity;
  }

  leg(from: Spot, goal: Goal, access: Access): Leg | undefined {
    const way = this.way(from, goal, access);
    if (!way) return undefined;
    const { metres, field } = way;
    const { corners, terrain } = this.graph;
    let { entry, finish } = way;
    while (entry !== HOME && field) {
      const corner = corners[field.cornerAt(entry)];
      const aim = this.graph.aimAt(corner);
      entry = field.after(entry);
      const arrivals = entry !== HOME && terrain.links.length > 0 ? corners[field.cornerAt(entry)].arrivals : undefined;
      const link = arrivals?.find((arrival) => arrival.from === corner)?.link;
      if (link || distance(from, aim) > PASSED) {
        return {
          x: aim.x,
          y: aim.y,
          metres,
          isLast: false,
          bend: this.graph.bendAt(corner),
          lift: link?.lift === undefined ? undefined : link,
        };
      }
      if (entry === HOME) finish = this.recall(goal).destination.finishFrom(corner, access);
    }
    return finish && { x: finish.x, y: finish.y, metres, isLast: true, bend: null, lift: undefined };
  }

  route(from: Spot, goal: Goal, access: Access): Route | undefined {
    const way = this.way(from, goal, access);
    if (!way) return undefined;
    const corners: Corner[] = [];
    for (let { entry } = way; entry !== HOME && way.field; entry = way.field.after(entry))
      corners.push(this.graph.corners[way.field.cornerAt(entry)]);
    const last = corners.at(-1);
    const end = (last ? this.recall(goal).destination.finishFrom(last, access) : way.finish) ?? goal;
    const spots = [from, ...corners, { ...end, deck: goal.deck }].map(({ x, y, deck }) => ({ x, y, deck }));
    return { metres: way.metres, spots };
  }

  /** The zones that a route goes into, in stretches that begin within so many metres, each with that beginning. */
  zonesOn({ spots }: Route, within = Infinity): { id: number; from: Spot; metres: number }[] {
    const zones = [];
    let metres = 0;
    for (let i = 1; i < spots.length && metres <= within; i++) {
      const [from, to] = [spots[i - 1], spots[i]];
      const there = this.graph.decks[to.deck].zones;
      const entered = from.deck === to.deck ? there.passage(from, to).entered : there.barriersAt(to);
      for (const id of entered) zones.push({ id, from, metres });
      metres += distance(from, to);
    }
    return zones;
  }

  /** Some spots at which a walk to the goal can end. */
  endsOf(goal: Goal): Spot[] {
    return this.recall(goal).destination.edges.map(([{ x, y }]) => ({ x, y, deck: goal.deck }));
  }

  private recall(goal: Goal): Known {
    const memo = goal.memo as Known | undefined;
    if (memo?.home === this.known) return memo;
    if (this.remembered > MOST_REMEMBERED.anyhow + MOST_REMEMBERED.aCorner * this.graph.corners.length) {
      this.known = new Map();
      this.remembered = 0;
    }
    const key = goalKey(goal);
    let known = this.known.get(key);
    if (!known) {
      known = { home: this.known, destination: new Destination(this.graph, goal), fields: [undefined] };
      this.known.set(key, known);
      this.remembered += ENTRIES_A_GOAL;
    }
    return (goal.memo = known);
  }

  private way(from: Spot, goal: Goal, access: Access): Way | undefined {
    const { graph } = this;
    const ground = graph.decks[from.deck];
    const eye = ground?.mesh.locate(from, SNAP);
    if (!eye) return undefined;
    // Most walks end at a point in plain view, and need nothing remembered.
    const isInView = !goal.region && from.deck === goal.deck && ground.mesh.sees(eye, goal);
    const apart = hypot(goal.x - eye.x, goal.y - eye.y);
    if (isInView && ground.zones.toll(eye, goal, access) === 0)
      return { metres: apart, finish: { x: goal.x, y: goal.y, metres: apart }, field: undefined, entry: HOME };

    const { destination, fields } = this.recall(goal);
    if (!destination.exists) return undefined;
    const mayFinish = from.deck === goal.deck && (isInView || !destination.isExact);
    const finish = mayFinish ? destination.finishFrom(eye, access) : undefined;
    const beeline = destination.isExact ? apart : destination.beeline(eye);
    let field = fields[access.id];
    if (finish && finish.metres <= beeline) return { metres: finish.metres, finish, field, entry: HOME };

    const likely = 1.25 * beeline + 4;
    for (let reach = likely; ; reach = 2 * field.reach) {
      if (!field || field.reach < reach) {
        this.remembered -= field?.size ?? 0;
        field = new Field(graph, destination, access, Math.max(reach, 2 * (field?.reach ?? 8)));
        fields[access.id] = field;
        this.remembered += field.size + ENTRIES_A_GOAL / 2;
      }
      const way: Way = { metres: finish?.metres ?? Infinity, finish, field, entry: HOME };
      if (reach === likely && !ground.zones.concern(access) && tryCorners(graph, eye, from.deck, way, reach))
        return way;
      sweepCorners(graph, eye, from.deck, way, destination, access);
      if (way.metres <= field.reach) return way.metres < Infinity ? way : undefined;
    }
  }
}

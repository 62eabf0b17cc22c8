import type { Located } from '../geometry/mesh.ts';
import { distance, type Point } from '../geometry/region.ts';
import { sweep } from '../geometry/sweep.ts';
import { clamp, hypot } from '../numeric/portable-math.ts';
import { CornerGraph, type Bend, type Corner } from './corner-graph.ts';
import { Destination, SNAP, type Finish } from './destination.ts';
import { Field, HOME } from './field.ts';
import type { Access, Goal, Link, Spot, Terrain } from './terrain.ts';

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

interface Way {
  metres: number;
  finish?: Finish;
  corner?: Corner;
  field?: Field;
}

interface Known {
  /** The map that it is in. */
  home: Map<string, Known>;
  destination: Destination;
  /** By access. */
  fields: (Field | undefined)[];
}

/** Remembered routes are dropped past this many entries, which take about 16 bytes each. */
const MOST_REMEMBERED = 6_000_000;
const ENTRIES_A_GOAL = 60;

/** Metres from a corner's aim at which the corner counts as passed. */
const PASSED = 0.3;

/** The length of the shortest way from the eye to a target by any point of an edge. */
function detour(eye: Point, target: Point, ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const eyeOff = Math.abs(dx * (eye.y - ay) - dy * (eye.x - ax));
  const targetOff = Math.abs(dx * (target.y - ay) - dy * (target.x - ax));
  const eyeAlong = dx * (eye.x - ax) + dy * (eye.y - ay);
  const targetAlong = dx * (target.x - ax) + dy * (target.y - ay);
  const blend = eyeOff / (eyeOff + targetOff || 1);
  const share = clamp((eyeAlong + blend * (targetAlong - eyeAlong)) / (dx * dx + dy * dy), 0, 1);
  const x = ax + share * dx;
  const y = ay + share * dy;
  return hypot(x - eye.x, y - eye.y) + hypot(x - target.x, y - target.y);
}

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
    let { corner, finish } = way;
    while (corner && field) {
      const aim = this.graph.aimAt(corner);
      const next = this.after(corner, field);
      const link = next?.arrivals.find((arrival) => arrival.from === corner)?.link;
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
      if (!next) finish = this.recall(goal).destination.finishFrom(corner, access);
      corner = next;
    }
    return finish && { x: finish.x, y: finish.y, metres, isLast: true, bend: null, lift: undefined };
  }

  route(from: Spot, goal: Goal, access: Access): Route | undefined {
    const way = this.way(from, goal, access);
    if (!way) return undefined;
    const corners: Corner[] = [];
    for (let corner = way.corner; corner && way.field; corner = this.after(corner, way.field)) corners.push(corner);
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
      if (from.deck === to.deck) {
        for (const id of this.graph.decks[from.deck].zones.passage(from, to).entered) zones.push({ id, from, metres });
      }
      metres += distance(from, to);
    }
    return zones;
  }

  /** Some spots at which a walk to the goal can end. */
  endsOf(goal: Goal): Spot[] {
    return this.recall(goal).destination.edges.map(([{ x, y }]) => ({ x, y, deck: goal.deck }));
  }

  private after(corner: Corner, field: Field): Corner | undefined {
    const next = field.next[field.entryOf(corner.id)];
    return next === HOME ? undefined : this.graph.corners[next];
  }

  private recall(goal: Goal): Known {
    const memo = goal.memo as Known | undefined;
    if (memo?.home === this.known) return memo;
    if (this.remembered > MOST_REMEMBERED) {
      this.known = new Map();
      this.remembered = 0;
    }
    let known = this.known.get(goal.key);
    if (!known) {
      known = { home: this.known, destination: new Destination(this.graph, goal), fields: [] };
      this.known.set(goal.key, known);
      this.remembered += ENTRIES_A_GOAL;
    }
    return (goal.memo = known);
  }

  private way(from: Spot, goal: Goal, access: Access): Way | undefined {
    const ground = this.graph.decks[from.deck];
    const eye = ground?.mesh.locate(from, SNAP);
    if (!eye) return undefined;
    // Most walks end at a point in plain view, and need nothing remembered.
    if (
      !goal.region &&
      from.deck === goal.deck &&
      ground.mesh.sees(eye, goal) &&
      ground.zones.toll(eye, goal, access) === 0
    ) {
      const metres = hypot(goal.x - eye.x, goal.y - eye.y);
      return { metres, finish: { x: goal.x, y: goal.y, metres }, corner: undefined, field: undefined };
    }
    const { destination, fields } = this.recall(goal);
    if (!destination.exists) return undefined;
    const finish = from.deck === goal.deck ? destination.finishFrom(eye, access) : undefined;
    const beeline = destination.beeline(eye);
    if (finish && finish.metres <= beeline)
      return { metres: finish.metres, finish, corner: undefined, field: undefined };

    let field = fields[access.id];
    for (let reach = 1.25 * beeline + 4; ; reach = 2 * field.reach) {
      if (!field || field.reach < reach) {
        this.remembered -= field?.size ?? 0;
        field = new Field(this.graph, destination, access, Math.max(reach, 2 * (field?.reach ?? 8)));
        fields[access.id] = field;
        this.remembered += field.size + ENTRIES_A_GOAL / 2;
      }
      const way = this.throughCorners(eye, from.deck, destination, access, field, finish);
      if (way.metres <= field.reach) return way.metres < Infinity ? way : undefined;
    }
  }

  private throughCorners(
    eye: Located,
    deck: number,
    to: Destination,
    access: Access,
    field: Field,
    finish?: Finish,
  ): Way {
    const { mesh, zones, byTriangle } = this.graph.decks[deck];
    const way: Way = { metres: finish?.metres ?? Infinity, finish, corner: undefined, field };
    sweep(mesh, eye, {
      items: byTriangle,
      towards: to.centre,
      looksThrough: (ax, ay, bx, by) =>
        detour(eye, to.centre, ax, ay, bx, by) - to.radius <= Math.min(way.metres, field.reach) + 1e-6,
      see(corner) {
        const entry = field.entryOf(corner.id);
        if (entry < 0) return;
        const untolled = hypot(corner.x - eye.x, corner.y - eye.y) + field.metres[entry] + 1e-6;
        if (untolled > way.metres) return;
        const metres = untolled + zones.toll(eye, corner, access);
        if (metres < way.metres || (metres === way.metres && way.corner && corner.id < way.corner.id)) {
          way.metres = metres;
          way.corner = corner;
        }
      },
    });
    return way;
  }
}

// Turns each walker's goal into a preferred velocity.
import { contains, type Point } from '../core/geometry/region.ts';
import { STEPS_PER_SECOND, type Bodies } from '../avoidance/motion-engine.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { reorder, type SavedTable } from '../core/numeric/table.ts';
import type { SavedLanes } from './lanes.ts';
import type { Held } from '../routing/fields.ts';
import type { Router } from '../routing/router.ts';
import type { Navigator } from '../routing/navigator.ts';
import { Accesses } from '../routing/access.ts';
import { goalAt, goalKey, type Goal } from '../routing/goal.ts';
import type { Spot } from '../surface/spot.ts';
import { headForWaypoints } from './heading.ts';
import { turnBodies } from './turning.ts';
import { createWalks, HOLDING, NO_CORNER, PAUSED, SETTLED, STILL, WALKING } from './walks.ts';
import { Wayfinding, type RideCaller } from './wayfinding.ts';

const UNSAVED = ['arrived', 'cornerId'] as const;

export interface SteeringListener extends RideCaller {
  /** There is no way from where the walker now is. It has stopped. */
  lost(slot: number): void;
}

export interface SavedSteering {
  walks: SavedTable;
  goals: Omit<Goal, 'memo'>[];
  /** For each walker, an index into `goals`, or -1. */
  goalOf: number[];
  /** The zones that each access bars. */
  accesses: (readonly number[])[];
  lanes: SavedLanes;
}

export class Steering {
  private readonly table = createWalks();
  readonly walks = this.table.columns;
  readonly accesses = new Accesses();
  readonly goals: (Goal | undefined)[] = [];
  private readonly wayfinding: Wayfinding;
  /** Room for the rows of those who are astir, and those rows in this step. */
  private rows = new Int32Array();
  private astir: Int32Array = this.rows;
  private pending = new Int32Array();

  constructor(private readonly bodies: Bodies) {
    this.wayfinding = new Wayfinding(this.walks, bodies);
  }

  add(slot: number): void {
    this.table.clearRow(slot);
    this.goals[slot] = undefined;
  }

  /** The last walker takes over the slot. */
  remove(slot: number): void {
    const last = this.goals.length - 1;
    this.table.copyRow(last, slot);
    this.goals[slot] = this.goals[last];
    this.goals.pop();
  }

  reorder(order: Int32Array): void {
    this.table.reorder(order);
    reorder(this.goals, order);
  }

  walk(slot: number, goal: Goal, alert = 0, restFacing?: Point): void {
    const { walks } = this;
    this.goals[slot] = goal;
    walks.mode[slot] = WALKING;
    walks.review[slot] = walks.stalled[slot] = walks.arrived[slot] = walks.narrowUntil[slot] = 0;
    walks.beyond[slot] = Infinity;
    walks.corner[3 * slot] = NO_CORNER;
    walks.alert[slot] = alert;
    walks.lane[2 * slot] = walks.lane[2 * slot + 1] = walks.bend[slot] = walks.isAtWall[slot] = 0;
    walks.restFacing[2 * slot] = restFacing?.x ?? 0;
    walks.restFacing[2 * slot + 1] = restFacing?.y ?? 0;
  }

  stop(slot: number): void {
    this.goals[slot] = undefined;
    this.walks.mode[slot] = STILL;
    this.walks.arrived[slot] = 0;
  }

  /** Has someone stand on a spot and turn. Returns whether they now face that way. */
  face(slot: number, here: Spot, { x, y }: Point): boolean {
    const { walks } = this;
    this.walk(slot, goalAt(here), 0, { x, y });
    walks.mode[slot] = HOLDING;
    walks.waypoint.set([here.x, here.y], 2 * slot);
    const hasTurned = walks.facing[2 * slot] * x + walks.facing[2 * slot + 1] * y > 0.99;
    if (hasTurned) walks.facing.set([x, y], 2 * slot);
    return hasTurned;
  }

  giveWay(slot: number, { x, y }: Point, steps: number): void {
    this.walks.stalled[slot] = -steps;
    this.walks.anchor.set([x, y], 2 * slot);
  }

  /** Makes the walker look at its route again in the next step. */
  reroute(slot: number): void {
    if (this.goals[slot]) this.walks.mode[slot] = WALKING;
    this.walks.corner[3 * slot] = NO_CORNER;
    this.walks.narrowUntil[slot] = this.walks.isAtWall[slot] = 0;
    this.walks.review[slot] = this.walks.bend[slot] = this.walks.lane[2 * slot] = this.walks.lane[2 * slot + 1] = 0;
  }

  /** Makes the walker look at its route again in the next step, if it is on its way. */
  review(slot: number): void {
    if (this.isWalking(slot)) this.reroute(slot);
  }

  isWalking(slot: number): boolean {
    return this.walks.mode[slot] >= WALKING;
  }

  /** Whether it is trying to move, even if only back to the place that it holds. */
  isStraining(slot: number): boolean {
    const { preferred } = this.bodies;
    return preferred[2 * slot] !== 0 || preferred[2 * slot + 1] !== 0;
  }

  /** Whether a walker has made next to no headway in the last second. */
  isHeldUp(slot: number): boolean {
    return this.walks.stalled[slot] > STEPS_PER_SECOND;
  }

  /** The corner that a walker is bound for. */
  heldBy(slot: number, router: Router, isTrusted: boolean): Held | undefined {
    return this.wayfinding.heldBy(slot, router, isTrusted);
  }

  waitsForRide(slot: number): boolean {
    return this.walks.mode[slot] === PAUSED;
  }

  /** Metres still to go, as of the last look at the route. */
  remaining(slot: number): number {
    const { waypoint, beyond } = this.walks;
    const { position } = this.bodies;
    return (
      beyond[slot] + hypot(waypoint[2 * slot] - position[3 * slot], waypoint[2 * slot + 1] - position[3 * slot + 1])
    );
  }

  /** Sets every preferred velocity. The listener must not add or remove walkers. */
  steer(step: number, navigator: Navigator, listener: SteeringListener): void {
    const { walks, bodies } = this;
    this.wayfinding.lanes.tick(step);
    const astir = this.findAstir();
    const { mode, review } = walks;
    for (let i = 0; i < astir.length; i++) {
      const slot = astir[i];
      if (review[slot] <= step && mode[slot] >= WALKING && !bodies.carried[slot])
        this.lookAhead(slot, step, navigator, listener);
    }
    bodies.preferred.fill(0, 0, 2 * this.goals.length);
    const count = headForWaypoints(walks, bodies, astir, this.pending);
    for (const slot of this.pending.subarray(0, count)) {
      if (mode[slot] === HOLDING) this.reroute(slot);
      else if (this.isInside(slot)) this.enter(slot);
    }
  }

  /** Call it after `steer`, and before anyone is given a new goal. */
  turn(): void {
    turnBodies(this.walks, this.bodies, this.astir);
  }

  /** Reports those whom steering found within their `alert` of the goal, or on it. */
  reportArrivals(report: (slot: number) => void): void {
    const { arrived } = this.walks;
    for (let slot = arrived.indexOf(1); slot >= 0; slot = arrived.indexOf(1, slot + 1)) {
      arrived[slot] = 0;
      report(slot);
    }
  }

  save(): SavedSteering {
    const goals = this.goals.filter((goal) => goal !== undefined);
    const distinct = new Map([...new Set(goals)].map((goal) => [goalKey(goal), goal]));
    const numbers = new Map([...distinct.keys()].map((key, i) => [key, i]));
    return {
      walks: this.table.save(this.goals.length, UNSAVED),
      goals: Array.from(distinct.values(), ({ x, y, z, area, name, exit }) => ({ x, y, z, area, name, exit })),
      goalOf: this.goals.map((goal) => (goal ? numbers.get(goalKey(goal))! : -1)),
      accesses: this.accesses.lists,
      lanes: this.wayfinding.lanes.save(),
    };
  }

  restore({ walks, goals, goalOf, accesses, lanes }: SavedSteering): void {
    this.wayfinding.lanes.restore(lanes);
    this.table.restore(walks, goalOf.length, UNSAVED);
    const restored = goals.map((goal) => Object.assign(goalAt(goal), goal));
    for (const index of goalOf) this.goals.push(restored[index]);
    for (const barred of accesses) this.accesses.barring(barred);
  }

  /** Those who walk, hold a place or have been pushed from it. A branch here could not be predicted. */
  private findAstir(): Int32Array {
    const { mode } = this.walks;
    const { velocity } = this.bodies;
    if (this.rows.length < mode.length)
      [this.rows, this.pending] = [new Int32Array(mode.length), new Int32Array(mode.length)];
    const { rows } = this;
    let count = 0;
    for (let slot = 0; slot < this.goals.length; slot++) {
      const moves = +(Math.abs(velocity[2 * slot]) + Math.abs(velocity[2 * slot + 1]) > 0);
      rows[count] = slot;
      count += +(mode[slot] + moves > SETTLED);
    }
    return (this.astir = rows.subarray(0, count));
  }

  private isInside(slot: number): boolean {
    const { waypoint } = this.walks;
    const [x, y] = [this.bodies.position[3 * slot], this.bodies.position[3 * slot + 1]];
    const isAtEdge = hypot(waypoint[2 * slot] - x, waypoint[2 * slot + 1] - y) < 0.04;
    return isAtEdge || contains(this.goals[slot]?.area?.region ?? [], x, y);
  }

  /** Someone who passes through a place does not falter in the step before the next goal is given. */
  private enter(slot: number): void {
    const { preferred, velocity } = this.bodies;
    for (let i = 2 * slot; i < 2 * slot + 2; i++) preferred[i] = velocity[i];
    this.walks.mode[slot] = HOLDING;
    this.walks.arrived[slot] = 1;
  }

  private lookAhead(slot: number, step: number, navigator: Navigator, listener: SteeringListener): void {
    const router = navigator.routerFor(this.bodies.radius[slot]);
    const access = this.accesses.all[this.walks.access[slot]];
    const { position } = this.bodies;
    const here = { x: position[3 * slot], y: position[3 * slot + 1], z: position[3 * slot + 2] };
    if (this.wayfinding.lookAhead(slot, step, here, this.goals[slot]!, router, access, listener)) return;
    this.stop(slot);
    listener.lost(slot);
  }
}

// Turns each walker's goal into a preferred velocity. Routes are looked up now and then, never every step.
import { contains, type Point } from '../geometry/region.ts';
import { STEP, type Bodies } from '../motion/motion-engine.ts';
import { clamp, hypot } from '../numeric/portable-math.ts';
import { Table, type SavedTable } from '../numeric/table.ts';
import type { Navigator } from './navigator.ts';
import { Accesses, type Goal, type Link, type Spot } from './terrain.ts';

interface Walks {
  mode: Uint8Array;
  /** x and y of the end of the present stretch. */
  waypoint: Float32Array;
  /** Metres from there to the goal. */
  beyond: Float32Array;
  /** Metres from the goal at which to report arriving, or 0. */
  alert: Float32Array;
  /** The step at which to look at the route again. */
  review: Int32Array;
  /** Among `accesses`: what bars the walker, and what it chooses to avoid. */
  access: Int32Array;
  /** Steps for which it has tried to walk and not moved. While negative, it is stepping back. */
  stalled: Int32Array;
  /** A unit vector, or zero before the first move. */
  facing: Float32Array;
  /** Where to look once there, as a unit vector, or zero. */
  restFacing: Float32Array;
}

const [STILL, WALKING, FINISHING, ENTERING, HOLDING, PAUSED] = [0, 1, 2, 3, 4, 5];

/** Metres. Whoever holds a place lets itself be moved this far before it steps back. */
const ON_THE_SPOT = 0.15;
const SWEPT_AWAY = 1.5;
const MOST_STEPS_UNREVIEWED = 12;

/** Someone slower than so many m/s for one to two times so many steps gives way, for so many steps. */
const STALLED = 0.02;
const STUBBORN = 40;
const GIVING_WAY = 8;

export interface SteeringListener {
  /** The walker is within its `alert` of the goal, or on it. */
  arrived(slot: number): void;
  /** There is no way from where the walker now is. It has stopped. */
  lost(slot: number): void;
  /** The walker's route goes on by this lift, so many metres away. Returns whether it is to wait where it is. */
  approachesLift(slot: number, link: Link, metres: number): boolean;
}

export interface SavedSteering {
  walks: SavedTable;
  goals: Goal[];
  /** For each walker, an index into `goals`, or -1. */
  bound: number[];
  accesses: (readonly number[])[];
}

export class Steering {
  readonly table = new Table<Walks>({
    mode: [Uint8Array, 1],
    waypoint: [Float32Array, 2],
    beyond: [Float32Array, 1],
    alert: [Float32Array, 1],
    review: [Int32Array, 1],
    access: [Int32Array, 1],
    stalled: [Int32Array, 1],
    facing: [Float32Array, 2],
    restFacing: [Float32Array, 2],
  });
  readonly walks = this.table.columns;
  readonly accesses = new Accesses();
  readonly goals: (Goal | undefined)[] = [];

  constructor(private readonly bodies: Bodies) {}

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

  spotOf(slot: number): Spot {
    const { position, deck } = this.bodies;
    return { x: position[3 * slot], y: position[3 * slot + 1], deck: deck[slot] };
  }

  walk(slot: number, goal: Goal, alert = 0, restFacing?: Point): void {
    const { walks } = this;
    this.goals[slot] = goal;
    walks.mode[slot] = WALKING;
    walks.review[slot] = 0;
    walks.beyond[slot] = Infinity;
    walks.alert[slot] = alert;
    walks.restFacing[2 * slot] = restFacing?.x ?? 0;
    walks.restFacing[2 * slot + 1] = restFacing?.y ?? 0;
  }

  stop(slot: number): void {
    this.goals[slot] = undefined;
    this.walks.mode[slot] = STILL;
  }

  /** Makes the walker look at its route again in the next step. */
  reroute(slot: number): void {
    if (this.goals[slot]) this.walks.mode[slot] = WALKING;
    this.walks.review[slot] = 0;
  }

  isWalking(slot: number): boolean {
    return this.walks.mode[slot] !== STILL && this.walks.mode[slot] !== HOLDING;
  }

  waitsForLift(slot: number): boolean {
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

  /** Sets every preferred velocity. The listener may give new goals, but must not add or remove walkers. */
  steer(step: number, navigator: Navigator, listener: SteeringListener): void {
    const { mode, waypoint, beyond, alert, review } = this.walks;
    const { position, velocity, preferred, speed, deck } = this.bodies;
    for (let slot = 0; slot < this.goals.length; slot++) {
      preferred[2 * slot] = preferred[2 * slot + 1] = 0;
      if (mode[slot] === STILL || deck[slot] < 0) continue;
      if (mode[slot] !== HOLDING && review[slot] <= step && !this.lookAhead(slot, step, navigator, listener)) continue;
      if (mode[slot] === PAUSED) continue;
      const dx = waypoint[2 * slot] - position[3 * slot];
      const dy = waypoint[2 * slot + 1] - position[3 * slot + 1];
      const metres = Math.sqrt(dx * dx + dy * dy);
      let pace = speed[slot];

      if (mode[slot] === HOLDING) {
        if (metres > SWEPT_AWAY) this.reroute(slot);
        if (metres <= ON_THE_SPOT) continue;
        pace = Math.min(pace, 0.6, 2 * metres - ON_THE_SPOT);
      } else if (mode[slot] !== WALKING && this.hasArrived(slot, metres)) {
        // Someone who passes through a place does not falter in the step before the next goal is given.
        if (mode[slot] === ENTERING) preferred.set(velocity.subarray(2 * slot, 2 * slot + 2), 2 * slot);
        mode[slot] = HOLDING;
        listener.arrived(slot);
        continue;
      } else if (metres + beyond[slot] < alert[slot]) {
        alert[slot] = 0;
        listener.arrived(slot);
      } else if (mode[slot] === FINISHING) pace = Math.min(pace, 0.3 + 2 * metres);

      const scale = Math.min(pace / metres, 1 / STEP) || 0;
      preferred[2 * slot] = dx * scale;
      preferred[2 * slot + 1] = dy * scale;
      if (mode[slot] !== HOLDING) this.breakDeadlock(slot);
    }
  }

  /** Turns each body a little towards where it is going or, at rest, towards what it is using. */
  turn(): void {
    const { facing, restFacing, mode } = this.walks;
    const { velocity, preferred } = this.bodies;
    for (let slot = 0; slot < this.goals.length; slot++) {
      const x = 2 * slot;
      const y = x + 1;
      const resting = mode[slot] === HOLDING;
      const pullX = resting ? restFacing[x] : velocity[x] + 0.3 * preferred[x];
      const pullY = resting ? restFacing[y] : velocity[y] + 0.3 * preferred[y];
      if (pullX * pullX + pullY * pullY < 0.01) continue;
      // The slight sideways part lets a body turn right round.
      const turnedX = facing[x] + 0.4 * pullX - (facing[x] * pullX + facing[y] * pullY < 0 ? 0.1 * facing[y] : 0);
      const turnedY = facing[y] + 0.4 * pullY + (facing[x] * pullX + facing[y] * pullY < 0 ? 0.1 * facing[x] : 0);
      const scale = 1 / (Math.sqrt(turnedX * turnedX + turnedY * turnedY) || 1);
      facing[x] = turnedX * scale;
      facing[y] = turnedY * scale;
    }
  }

  save(): SavedSteering {
    const goals = [...new Set(this.goals)].filter((goal) => goal !== undefined);
    const distinct = [...new Map(goals.map((goal) => [goal.key, goal])).values()];
    const numbers = new Map(distinct.map((goal, i) => [goal.key, i]));
    return {
      walks: this.table.save(this.goals.length),
      goals: distinct.map((goal) => ({ ...goal, memo: undefined })),
      bound: this.goals.map((goal) => (goal ? numbers.get(goal.key)! : -1)),
      accesses: this.accesses.all.map((access) => access.barred),
    };
  }

  restore({ walks, goals, bound, accesses }: SavedSteering): void {
    this.table.restore(walks, bound.length);
    for (const index of bound) this.goals.push(goals[index]);
    for (const barred of accesses) this.accesses.barring(barred);
  }

  /** Of those who block each other exactly, one gives way first, by stepping back and aside. */
  private breakDeadlock(slot: number): void {
    const { stalled } = this.walks;
    const { velocity, preferred } = this.bodies;
    const x = 2 * slot;
    const y = x + 1;
    if (stalled[slot] < 0) {
      [preferred[x], preferred[y]] = [0.4 * (preferred[y] - preferred[x]), -0.4 * (preferred[x] + preferred[y])];
      stalled[slot]++;
    } else if (velocity[x] * velocity[x] + velocity[y] * velocity[y] > STALLED * STALLED) stalled[slot] = 0;
    else if (++stalled[slot] > STUBBORN + ((17 * slot) % STUBBORN)) stalled[slot] = -GIVING_WAY;
  }

  private hasArrived(slot: number, metres: number): boolean {
    if (this.walks.mode[slot] === FINISHING) return metres < 0.1;
    if (metres > 1) return false;
    const { position } = this.bodies;
    return metres < 0.04 || contains(this.goals[slot]?.region ?? [], position[3 * slot], position[3 * slot + 1]);
  }

  /** Finds the next stretch, and returns whether the walker is to follow it. */
  private lookAhead(slot: number, step: number, navigator: Navigator, listener: SteeringListener): boolean {
    const { walks, bodies } = this;
    const from = this.spotOf(slot);
    const goal = this.goals[slot]!;
    const leg = navigator.routerFor(bodies.radius[slot]).leg(from, goal, this.accesses.all[walks.access[slot]]);
    if (!leg) {
      this.stop(slot);
      listener.lost(slot);
      return false;
    }
    const metres = hypot(leg.x - from.x, leg.y - from.y);
    const waits = leg.lift !== undefined && listener.approachesLift(slot, leg.lift, metres);
    walks.mode[slot] = waits ? PAUSED : !leg.isLast ? WALKING : goal.region ? ENTERING : FINISHING;
    walks.waypoint[2 * slot] = leg.x;
    walks.waypoint[2 * slot + 1] = leg.y;
    walks.beyond[slot] = leg.isLast ? 0 : Math.max(leg.metres - metres, 0);
    // Look again by halfway, so that the looks come closer together towards a corner.
    const stepsAway = metres / (bodies.speed[slot] * STEP + 1e-6);
    walks.review[slot] = step + clamp(Math.floor(stepsAway / 2), leg.isLast ? 6 : 2, MOST_STEPS_UNREVIEWED);
    return true;
  }
}

// Turns each walker's goal into a preferred velocity. Routes are looked up now and then, never every step.
import { contains, distance, leftOf, type Point } from '../geometry/region.ts';
import { STEP, STEPS_PER_SECOND, type Bodies } from '../motion/motion-engine.ts';
import { clamp, hypot } from '../numeric/portable-math.ts';
import { Table, type SavedTable } from '../numeric/table.ts';
import { bendKey, Berths, COUNTING_STEPS, type SavedBerths } from './berths.ts';
import type { Navigator } from './navigator.ts';
import type { Leg, Router } from './router.ts';
import { Accesses, type Access, type Goal, type Link, type Spot } from './terrain.ts';

interface Walks {
  mode: Uint8Array;
  /** x and y of the end of the present stretch. */
  waypoint: Float32Array;
  /** Metres from there to the goal. */
  beyond: Float32Array;
  /** While it keeps to a lane round a bend: the unit vector across the line from that corner to the waypoint. */
  lane: Float32Array;
  /** The key of the bend that it heads straight for, or 0. */
  bend: Float64Array;
  /** Metres from the goal at which to report arriving, or 0. */
  alert: Float32Array;
  /** The step at which to look at the route again. */
  review: Int32Array;
  /** Among `accesses`: what bars the walker, and what it chooses to avoid. */
  access: Int32Array;
  /** Steps for which it has walked without getting away from `anchor`. While negative, it gives way in that direction. */
  stalled: Int32Array;
  anchor: Float32Array;
  /** A unit vector, or zero before the first move. */
  facing: Float32Array;
  /** Where to look once there, as a unit vector, or zero. */
  restFacing: Float32Array;
}

// The modes of a walker. One who is `SETTLED` holds its place and has turned, and is left alone until it is pushed.
const STILL = 0;
const SETTLED = 1;
const HOLDING = 2;
const WALKING = 3;
const FINISHING = 4;
const ENTERING = 5;
const PAUSED = 6;

/** Metres. Whoever holds a place lets itself be moved this far before it steps back. */
const ON_THE_SPOT = 0.15;
const SWEPT_AWAY = 1.5;
/** Steps. In open space a route is looked at less often than near doors and exits, where people get pushed aside. */
const UNREVIEWED = { open: COUNTING_STEPS, tight: COUNTING_STEPS / 2 };

/** Metres that count as headway, and the share of their speed at which people give way. */
const HEADWAY = 0.4;
const BACKING = 0.6;

/** How long a walker who is so many steps from the end of its stretch goes without looking at its route. */
function stepsUnreviewed({ isLast, bend }: Leg, goal: Goal, keepsLane: boolean, away: number): number {
  if (isLast && !keepsLane) return goal.region ? clamp(Math.floor(away / 2), 6, UNREVIEWED.tight) : UNREVIEWED.open;
  // Near a door it looks again by halfway, so that it goes through as soon as it can see through.
  return bend ? clamp(Math.floor(away) - 2, 2, UNREVIEWED.open) : clamp(Math.floor(away / 2), 2, UNREVIEWED.tight);
}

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
  berths: SavedBerths;
}

export class Steering {
  readonly table = new Table<Walks>({
    mode: [Uint8Array, 1],
    waypoint: [Float32Array, 2],
    beyond: [Float32Array, 1],
    lane: [Float32Array, 2],
    bend: [Float64Array, 1],
    alert: [Float32Array, 1],
    review: [Int32Array, 1],
    access: [Int32Array, 1],
    stalled: [Int32Array, 1],
    anchor: [Float32Array, 2],
    facing: [Float32Array, 2],
    restFacing: [Float32Array, 2],
  });
  readonly walks = this.table.columns;
  readonly accesses = new Accesses();
  readonly goals: (Goal | undefined)[] = [];

  private readonly berths = new Berths();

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
    walks.review[slot] = walks.stalled[slot] = 0;
    walks.beyond[slot] = Infinity;
    walks.alert[slot] = alert;
    walks.lane[2 * slot] = walks.lane[2 * slot + 1] = walks.bend[slot] = 0;
    walks.restFacing[2 * slot] = restFacing?.x ?? 0;
    walks.restFacing[2 * slot + 1] = restFacing?.y ?? 0;
  }

  stop(slot: number): void {
    this.goals[slot] = undefined;
    this.walks.mode[slot] = STILL;
  }

  giveWay(slot: number, { x, y }: Point, steps: number): void {
    this.walks.stalled[slot] = -steps;
    this.walks.anchor.set([x, y], 2 * slot);
  }

  /** Makes the walker look at its route again in the next step. */
  reroute(slot: number): void {
    if (this.goals[slot]) this.walks.mode[slot] = WALKING;
    this.walks.review[slot] = this.walks.bend[slot] = this.walks.lane[2 * slot] = this.walks.lane[2 * slot + 1] = 0;
  }

  isWalking(slot: number): boolean {
    return this.walks.mode[slot] >= WALKING;
  }

  /** Whether a walker has made next to no headway in the last second. */
  isHeldUp(slot: number): boolean {
    return this.walks.stalled[slot] > STEPS_PER_SECOND;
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
    this.berths.tick(step);
    for (let slot = 0; slot < this.goals.length; slot++) {
      preferred[2 * slot] = preferred[2 * slot + 1] = 0;
      if (mode[slot] === SETTLED && (velocity[2 * slot] !== 0 || velocity[2 * slot + 1] !== 0)) mode[slot] = HOLDING;
      if (mode[slot] <= SETTLED || deck[slot] < 0) continue;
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
      if (mode[slot] !== HOLDING) this.watchHeadway(slot);
    }
  }

  /** Turns each body a little towards where it is going or, at rest, towards what it is using. */
  turn(): void {
    const { facing, restFacing, mode } = this.walks;
    const { velocity, preferred } = this.bodies;
    for (let slot = 0; slot < this.goals.length; slot++) {
      if (mode[slot] <= SETTLED) continue;
      const x = 2 * slot;
      const y = x + 1;
      const resting = mode[slot] === HOLDING;
      const pullX = resting ? restFacing[x] : velocity[x] + 0.3 * preferred[x];
      const pullY = resting ? restFacing[y] : velocity[y] + 0.3 * preferred[y];
      const hasTurned =
        pullX * pullX + pullY * pullY < 0.01 || (resting && facing[x] * pullX + facing[y] * pullY > 0.999);
      if (resting && hasTurned && preferred[x] === 0 && preferred[y] === 0 && velocity[x] === 0 && velocity[y] === 0)
        mode[slot] = SETTLED;
      if (hasTurned) continue;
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
      berths: this.berths.save(),
    };
  }

  restore({ walks, goals, bound, accesses, berths }: SavedSteering): void {
    this.berths.restore(berths);
    this.table.restore(walks, bound.length);
    for (const index of bound) this.goals.push(goals[index]);
    for (const barred of accesses) this.accesses.barring(barred);
  }

  /** Counts the steps since the walker last made headway, or has it go on giving way. */
  private watchHeadway(slot: number): void {
    const { stalled, anchor } = this.walks;
    const { position, preferred, speed } = this.bodies;
    if (stalled[slot] < 0) {
      preferred[2 * slot] = BACKING * speed[slot] * anchor[2 * slot];
      preferred[2 * slot + 1] = BACKING * speed[slot] * anchor[2 * slot + 1];
    } else if (stalled[slot] === 0) {
      anchor[2 * slot] = position[3 * slot];
      anchor[2 * slot + 1] = position[3 * slot + 1];
    }
    const dx = position[3 * slot] - anchor[2 * slot];
    const dy = position[3 * slot + 1] - anchor[2 * slot + 1];
    stalled[slot] = stalled[slot] > 0 && dx * dx + dy * dy > HEADWAY * HEADWAY ? 0 : stalled[slot] + 1;
  }

  private hasArrived(slot: number, metres: number): boolean {
    if (this.walks.mode[slot] === FINISHING) return metres < 0.1;
    if (metres > 1) return false;
    const { position } = this.bodies;
    return metres < 0.04 || contains(this.goals[slot]?.region ?? [], position[3 * slot], position[3 * slot + 1]);
  }

  /** Whether a walker can go straight on to its goal, or to a quiet bend that is still far off. Checking is cheap. */
  private isOnCourse(slot: number, from: Spot, router: Router, access: Access): boolean {
    const { mode, waypoint, bend } = this.walks;
    const to = { x: waypoint[2 * slot], y: waypoint[2 * slot + 1] };
    if (mode[slot] === FINISHING) return router.isClear(from, to, access);
    const isFar = distance(from, to) > (UNREVIEWED.open + 2) * STEP * this.bodies.speed[slot];
    if (bend[slot] === 0 || !isFar || this.berths.isBusy(bend[slot]) || !router.isClear(from, to, access)) return false;
    this.berths.count(bend[slot], distance(from, to), UNREVIEWED.open);
    return true;
  }

  /** Finds the next stretch, and returns whether the walker is to follow it. */
  private lookAhead(slot: number, step: number, navigator: Navigator, listener: SteeringListener): boolean {
    const { walks, bodies } = this;
    const from = this.spotOf(slot);
    const goal = this.goals[slot]!;
    const router = navigator.routerFor(bodies.radius[slot]);
    const access = this.accesses.all[walks.access[slot]];
    if (this.isOnCourse(slot, from, router, access)) {
      walks.review[slot] = step + UNREVIEWED.open;
      return true;
    }
    const leg = router.leg(from, goal, access);
    if (!leg) {
      this.stop(slot);
      listener.lost(slot);
      return false;
    }
    const x = 2 * slot;
    const y = x + 1;
    const held = { x: walks.waypoint[x], y: walks.waypoint[y] };
    // Past the corner the route turns at once, but the lane goes on to the middle of the bend.
    const laneLeft = (held.x - from.x) * walks.lane[x] + (held.y - from.y) * walks.lane[y];
    const keepsLane = laneLeft > 0.5 && leg.metres > 1.5 * laneLeft && router.isClear(from, held, access);
    const metres = keepsLane ? laneLeft : distance(from, leg);
    const steps = stepsUnreviewed(leg, goal, keepsLane, metres / (bodies.speed[slot] * STEP + 1e-6));
    walks.review[slot] = step + steps;
    const lane = leg.bend && this.berths.laneRound(leg.bend, from, steps);
    if (keepsLane && !lane) return true;

    const waits = leg.lift !== undefined && listener.approachesLift(slot, leg.lift, metres);
    const takesLane = lane && router.isClear(from, lane, access);
    const waypoint = takesLane ? lane : leg;
    const across = takesLane ? leftOf(leg.bend!.outwards) : { x: 0, y: 0 };
    const sign = Math.sign((waypoint.x - from.x) * across.x + (waypoint.y - from.y) * across.y);
    walks.mode[slot] = waits ? PAUSED : !leg.isLast ? WALKING : goal.region ? ENTERING : FINISHING;
    walks.waypoint[x] = waypoint.x;
    walks.waypoint[y] = waypoint.y;
    walks.bend[slot] = leg.bend && !takesLane ? bendKey(leg.bend, from.deck) : 0;
    walks.lane[x] = sign * across.x;
    walks.lane[y] = sign * across.y;
    walks.beyond[slot] = leg.isLast ? 0 : Math.max(leg.metres - distance(from, waypoint), 0);
    return true;
  }
}

// Expected time on a route: the walk, and the wait behind those who are already held up at a narrow place.
import type { Agent } from '../agents/population.ts';
import { routerOf, type Deps } from './deps.ts';
import { distance } from '../core/geometry/region.ts';
import type { Route, Router } from '../routing/router.ts';
import type { Access } from '../routing/access.ts';
import { isSameGoal, type Goal } from '../routing/goal.ts';
import type { Spot } from '../surface/spot.ts';
import type { Narrow } from '../routing/corner.ts';
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import type { Permissions } from './permissions.ts';
import { hasMetSmoke, smokeOn } from './smoky-ways.ts';

/** By zone: how many people are held up at each whole number of metres before it. */
type Tally = Map<number, number[]>;

export interface SavedCongestion {
  /** The last whole tally, and the one under way. */
  counted: [zone: number, heldUp: number[]][];
  counting: [zone: number, heldUp: number[]][];
  switched: [agent: number, time: number][];
}

/** The way that avoids some narrow places: its seconds of walking and in all, and its worst jam or 0. */
interface Option {
  shunned: number[];
  walk: number;
  seconds: number;
  jam: number;
}

/** Metres before a narrow place within which a slow walker counts as held up by it. */
const BACKLOG = 50;
/** Someone is slow below this share of their own speed. */
const SLOW = 0.6;
/** Fewer people than this are no jam. */
const FEWEST = 6;
/** The share of those bound for a jam who count as ahead of someone who changes to it. */
const LATECOMER = 0.9;
/** Metres from the middle of a bottleneck within which someone is as good as in it. */
const CARRIED_IN = 1.5;

/**
 * A change of way must save this many seconds and this share of the time. Only some of those who could gain take
 * it at once, and then keep to it for a while, so that the crowd does not swing back and forth.
 */
const LEAST_SAVING = 4;
const LEAST_SHARE = 0.15;
const CHANCE = { leaving: 0.15, onErrand: 0.3 };
const COMMITMENT = 25;

/** Steps for which a walker goes by the narrow place that it found ahead, until it is within so many metres of that. */
const REMEMBERED = 50;
const AT_NARROW = 0.5;

/** People differ in how many more seconds a longer way must save before they leave the one they know. */
const STUBBORN = { least: 15, most: 60 };

/** A way round that is fewer seconds longer than this is plain to see, and meets less stubbornness in proportion. */
const FAR_ROUND = 30;
/** The chance that someone who has met smoke looks for another way at one of their turns. */
const ALARMED = 0.7;

/** Visits the bottlenecks, capped doors, rides and exit of a route in order, each with the metres to it. */
function forEachNarrow(
  router: Router,
  { stretches, goal }: Route,
  visit: (narrow: Omit<Narrow, 'metres'>, metres: number) => void,
): void {
  let walked = 0;
  for (const stretch of stretches) {
    for (const narrow of router.narrowsOn(stretch)) visit(narrow, walked + narrow.metres);
    walked += stretch.length;
  }
  if (goal.exit) visit(goal.exit, walked);
}

/** Of the narrow places within the backlog, the first unless a later one is clearly tighter. */
function tightestOn(router: Router, route: Route): Narrow | undefined {
  let tightest: Narrow | undefined;
  forEachNarrow(router, route, ({ id, flow }, metres) => {
    if (metres <= BACKLOG && (!tightest || flow < 0.9 * tightest.flow)) tightest = { id, flow, metres };
  });
  return tightest;
}

export class Congestion {
  private counted: Tally = new Map();
  private counting: Tally = new Map();
  /** By agent: when it last changed its way. */
  private readonly switched = new Map<number, number>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'random'>,
    private readonly permissions: Permissions,
  ) {}

  /** Call it once a second, in which time every walker has been through `note`. */
  closeCount(): void {
    const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
    this.counted = new Map([...this.counting].filter(([, counts]) => sum(counts) >= FEWEST));
    this.counting = new Map();
    for (const [agent, time] of this.switched) if (this.deps.now.time - time > COMMITMENT) this.switched.delete(agent);
  }

  /** Counts a walker who is held up, or who has just left one jam for another way. */
  note(slot: number): void {
    const { population, steering, now } = this.deps;
    const { carried, velocity, speed } = population.bodies;
    const { narrow, pastNarrow, narrowUntil } = steering.walks;
    const isClearAhead = narrow[slot] === 0 && narrowUntil[slot] > now.step && this.permissions.shunned.size === 0;
    if (isClearAhead || !steering.isWalking(slot) || carried[slot]) return;
    const id = population.columns.id[slot];
    if (hypot(velocity[2 * slot], velocity[2 * slot + 1]) >= SLOW * speed[slot] && !this.switched.has(id)) return;
    if (steering.isHeldUp(slot) && this.isCarriedIn(slot)) this.permissions.shun(population.agents[slot], []);
    let metres = steering.remaining(slot) - pastNarrow[slot];
    if (narrowUntil[slot] <= now.step || (narrow[slot] !== 0 && !(metres > AT_NARROW && metres <= BACKLOG))) {
      const router = routerOf(this.deps, slot);
      const route = router.hasNarrows || steering.goals[slot]!.exit ? this.routeOf(slot, BACKLOG) : undefined;
      const tightest = route && tightestOn(router, route);
      metres = tightest?.metres ?? 0;
      narrow[slot] = tightest?.id ?? 0;
      pastNarrow[slot] = steering.remaining(slot) - metres;
      narrowUntil[slot] = now.step + REMEMBERED;
    }
    if (narrow[slot] === 0) return;
    let counts = this.counting.get(narrow[slot]);
    if (!counts) this.counting.set(narrow[slot], (counts = new Array<number>(BACKLOG + 1).fill(0)));
    counts[Math.floor(metres)]++;
  }

  /** Seconds that a walker has still to go at the given speed. A jam on the way counts only if it `heedsJams`. */
  secondsLeft(slot: number, speed: number, heedsJams: boolean): number {
    const metres = this.deps.steering.remaining(slot);
    if (!heedsJams && metres < Infinity) return metres / speed;
    const route = this.routeOf(slot);
    return route ? route.metres / speed + this.worstOn(slot, route, speed, true).wait : Infinity;
  }

  /** Seconds to a goal at the given speed, waits included. Infinite if there is no way, and perhaps past `most`. */
  seconds(slot: number, from: Spot, goal: Goal, access: Access, speed: number, most = Infinity): number {
    const router = routerOf(this.deps, slot);
    if (this.counted.size === 0 && !hasMetSmoke(this.deps, slot))
      return router.metres(from, goal, access, most * speed) / speed;
    const route = router.route(from, goal, access, { most: most * speed });
    const isOwn = isSameGoal(this.deps.steering.goals[slot], goal);
    return route ? route.metres / speed + this.worstOn(slot, route, speed, isOwn).wait : Infinity;
  }

  /** Whether this is a moment at which a walker who has a jam ahead, or is going round one, looks for a quicker way. */
  ponders({ id, slot }: Agent, speed: number, isLeaving: boolean): boolean {
    const usual = isLeaving ? CHANCE.leaving : CHANCE.onErrand;
    const [goesRound, isWary] = [this.permissions.shunned.has(id), hasMetSmoke(this.deps, slot)];
    if (!(goesRound || isWary || this.counted.size > 0) || this.switched.has(id)) return false;
    const chance = this.deps.random.next();
    if (chance >= (isWary ? ALARMED : usual)) return false;
    if (goesRound && chance < usual) return true;
    const route = this.routeOf(slot);
    if (!route) return false;
    return chance < usual
      ? this.worstOn(slot, route, speed, true).wait > 0
      : smokeOn(this.deps, route, speed).seconds > 0;
  }

  /** The cost under which another choice is worth changing to. `detour` is 1 for a change of way, and 0 for one of queue. */
  worthChangingBelow(seconds: number, { id, slot }: Agent, detour: number): number {
    const rank = (Math.imul(id, 0x9e3779b1) >>> 0) / 0x1_0000_0000;
    const stubbornness = hasMetSmoke(this.deps, slot) ? 0 : STUBBORN.least + rank * (STUBBORN.most - STUBBORN.least);
    return Math.min(seconds - LEAST_SAVING - detour * stubbornness, (1 - LEAST_SHARE) * seconds);
  }

  commit({ id }: Agent): void {
    this.switched.set(id, this.deps.now.time);
  }

  /** Sends a walker round the worst jam on its route, or back to the short way, if that is clearly quicker. */
  reconsider(agent: Agent, speed: number): void {
    const { population, steering } = this.deps;
    const { slot } = agent;
    const router = routerOf(this.deps, slot);
    const { barred } = steering.accesses.all[steering.walks.access[slot]];
    const avoided = this.permissions.shunned.get(agent.id) ?? [];
    const weigh = (shunned: number[], most = Infinity): Option => {
      const access = steering.accesses.barring([...barred.filter((id) => !avoided.includes(id)), ...shunned]);
      const route =
        shunned === avoided
          ? this.routeOf(slot)
          : router.route(population.spotOf(slot), steering.goals[slot]!, access, { most });
      const { wait, id } = route ? this.worstOn(slot, route, speed, shunned === avoided) : { wait: Infinity, id: 0 };
      const walk = (route?.metres ?? 0) / speed;
      return { shunned, walk, seconds: walk + wait, jam: id };
    };
    const present = weigh(avoided);
    const options = [avoided.length > 0 ? weigh([]) : present];
    // Each jam that is avoided makes the walk longer still.
    const longest = this.worthChangingBelow(present.seconds, agent, 0);
    for (let [last] = options; options.length < 4 && last.jam !== 0 && last.walk < longest;)
      options.push((last = weigh([...last.shunned, last.jam], longest * speed)));
    const best = options.reduce((a, b) => (b.seconds < a.seconds ? b : a));
    const detour = best.shunned.length > 0 ? clamp((best.walk - options[0].walk) / FAR_ROUND, 0, 1) : 0;
    if (best.seconds >= this.worthChangingBelow(present.seconds, agent, detour)) return;
    this.permissions.shun(agent, best.shunned);
    this.commit(agent);
  }

  save(): SavedCongestion {
    return { counted: [...this.counted], counting: [...this.counting], switched: [...this.switched] };
  }

  restore({ counted, counting, switched }: SavedCongestion): void {
    this.counted = new Map(counted);
    this.counting = new Map(counting);
    for (const [agent, time] of switched) this.switched.set(agent, time);
  }

  /** Someone whom the crowd has carried into the very place that they meant to avoid goes through it. */
  private isCarriedIn(slot: number): boolean {
    const { world, population } = this.deps;
    return !!this.permissions.shunned.get(population.columns.id[slot])?.some((zone) => {
      const bottleneck = world.ground.navigator.bottlenecks.withId(zone);
      return bottleneck !== undefined && distance(bottleneck.middle, population.spotOf(slot)) < CARRIED_IN;
    });
  }

  /** The route that a walker is on. */
  private routeOf(slot: number, within?: number): Route | undefined {
    const { population, steering } = this.deps;
    const [router, goal] = [routerOf(this.deps, slot), steering.goals[slot]];
    const access = steering.accesses.all[steering.walks.access[slot]];
    const held = steering.heldBy(slot, router, true);
    return goal && router.route(population.spotOf(slot), goal, access, { held }, within);
  }

  /**
   * Jams on one route drain at the same time, so the wait is that of the worst. On a way that is not yet one's
   * own, most of those already bound for a jam count as ahead, wherever they are. Smoke counts as a wait too,
   * and is gone round by avoiding the narrow place that is nearest to the thickest of it.
   */
  private worstOn(slot: number, route: Route, speed: number, isOwn: boolean): { wait: number; id: number } {
    const router = routerOf(this.deps, slot);
    let worst = { wait: 0, id: 0 };
    forEachNarrow(router, route, ({ id, flow }, metres) => {
      const counts = this.counted.get(id);
      if (!counts) return;
      let ahead = 0;
      for (let at = 0; at < counts.length; at++) ahead += counts[at] * clamp(metres - at, isOwn ? 0 : LATECOMER, 1);
      const wait = ahead / flow - metres / speed;
      if (wait > worst.wait) worst = { wait, id };
    });
    const smoke = hasMetSmoke(this.deps, slot) ? smokeOn(this.deps, route, speed) : undefined;
    if (!smoke?.seconds) return worst;
    let nearest = { id: 0, metres: Infinity };
    forEachNarrow(router, route, ({ id }, metres) => {
      if (id < 0 && Math.abs(metres - smoke.at) < nearest.metres) nearest = { id, metres: Math.abs(metres - smoke.at) };
    });
    return { wait: worst.wait + smoke.seconds, id: smoke.seconds > worst.wait ? nearest.id : worst.id };
  }
}

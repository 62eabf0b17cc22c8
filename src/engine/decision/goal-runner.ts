// For each type of goal that someone can be told: when it has been reached, and what to plan for until then.
import type { Agent } from '../agents/population.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import type { Syntax } from '../core/expression/syntax.ts';
import { directionTo, distance } from '../core/geometry/region.ts';
import type { Spot } from '../surface/spot.ts';
import type { Deps } from './deps.ts';
import type { Outcome } from './errand.ts';
import type { Errands } from './errands.ts';
import type { Executor } from './executor.ts';
import { CLOSING, hasMoved, hasToClose, isBeside, paceBehind } from './following.ts';
import { AT_HAND, type GoalOf, type Task, type Who } from './goal.ts';
import { avoidedAt, goalOf, type Mind, type Progress } from './mind.ts';
import type { NoPlan, Plan } from './plan.ts';
import type { Planner } from './planner.ts';
import { compileWant, fixTargets, isMet, type Want } from './want.ts';

/** True once a goal is reached, the reason if it has failed, and nothing while it lasts. */
export type Result = true | string | undefined;

/** Answers what goals ask about other people and about facts. */
export interface Observer {
  holds(condition: Syntax, agent: Agent): boolean;
  /** Where the first of some people is, other than the one who asks. */
  locate(who: Who, asker: Agent): Spot | undefined;
}

/** A goal fails after so many plans that came to nothing. */
const MOST_ATTEMPTS = 7;
const BROKEN_OFF = 'it was broken off, or the other person is busy';
/** Metres for each second of being held up. */
const PATIENCE = 0.15;
/** Seconds between looks at someone who is followed or faced, and metres that someone who is gone to may move unheeded. */
const GLANCE = 0.3;
const WALKED_ON = 1;

/** Metres by which so many people spread out round the spot that all of them go to. */
const spreadOf = (people = 1): number => 0.25 * Math.sqrt(people - 1);

export class GoalRunner {
  /** By person: when their wait ends. */
  timers = new Map<number, number>();
  private readonly wants = new WeakMap<GoalOf<'want'>, Want>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'report'>,
    private readonly errands: Errands,
    private readonly planner: Planner,
    private readonly executor: Executor,
    private readonly observer: Observer,
  ) {}

  /** The ids of those whose wait is over. */
  takeDue(): number[] {
    const due: number[] = [];
    for (const [id, time] of this.timers) if (this.hasCome(time) && this.timers.delete(id)) due.push(id);
    return due;
  }

  /** Takes the goal on top of the stack a thought further. */
  run(agent: Agent, mind: Mind, outcome: Outcome | undefined): Result {
    const { population, now, report } = this.deps;
    const [intention, next] = mind.stack;
    const [goal, { task }] = [goalOf(intention), intention];
    const progress = (intention.progress ??= { uses: 0, attempts: 0, stalls: 0 });
    if (mind.phase === 'idle') this.takeUp(agent, mind, progress);
    this.setPace(agent, goal.pace ?? 1);
    const avoids = avoidedAt(mind, now.time);
    const pursue = (plan: () => Plan | NoPlan): Result =>
      this.executor.carryOn(agent, mind) ? undefined : this.attempt(agent, mind, progress, plan());
    switch (goal.type) {
      case 'pursue':
      case 'stand':
        return undefined;
      case 'repeat':
        return true;
      case 'wait':
        if (goal.until) return this.observer.holds(goal.until, agent) || undefined;
        return this.isOver(agent, progress, goal.time ?? now.time + (goal.seconds ?? 0)) || undefined;
      case 'perform':
        if (progress.endsAt === undefined) report('perform', agent, undefined, { detail: goal.name });
        return this.isOver(agent, progress, now.time + goal.seconds) || undefined;
      case 'want': {
        const want = this.wantOf(goal);
        fixTargets(want, progress, population.scopeOf(agent));
        if (this.errands.all.of(agent)?.phase !== 'using' && isMet(want, progress, population.scopeOf(agent)))
          return true;
        return pursue(() => this.planner.toSatisfy(agent, want, progress, avoids));
      }
      case 'use':
        if (this.hasUsed(agent, progress, goal)) return true;
        if ((goal.thing ?? 0) < 0 || population.isPlaced(agent))
          return pursue(() => (progress.attempts > 0 ? { reason: BROKEN_OFF } : this.planner.toUseAtOnce(agent, goal)));
        return pursue(() => this.planner.toUse(agent, goal, Math.max(goal.times - progress.uses, 1), avoids));
      case 'go':
        return this.go(agent, mind, progress, goal, task, outcome);
      case 'face':
        return this.face(agent, progress, goal);
      case 'follow':
        if (goal.seconds === undefined && next?.task.source === 'order') return true;
        if (goal.seconds !== undefined && this.isOver(agent, progress, now.time + goal.seconds)) return true;
        if (mind.plan.length > 0 && this.executor.carryOn(agent, mind)) return undefined;
        return this.follow(agent, mind, progress, goal, task, outcome);
    }
  }

  /** A multiple of the person's own speed. It takes the place of their group's. */
  setPace({ slot }: Agent, pace: number): void {
    const { population } = this.deps;
    if (population.columns.pace[slot] === Math.fround(pace)) return;
    population.columns.pace[slot] = pace;
    population.embody(slot);
  }

  /** For the first time, or again after an interruption. */
  private takeUp(agent: Agent, mind: Mind, progress: Progress): void {
    this.errands.cancel(agent);
    mind.phase = 'steps';
    mind.avoids = mind.stall = undefined;
    progress.attempts = 0;
    progress.seenAt = undefined;
  }

  private attempt(agent: Agent, mind: Mind, progress: Progress, plan: Plan | NoPlan): Result {
    if ('reason' in plan) return plan.reason;
    if (++progress.attempts > MOST_ATTEMPTS) return 'it came to nothing again and again';
    this.executor.begin(agent, mind, plan);
    return undefined;
  }

  private wantOf(goal: GoalOf<'want'>): Want {
    if (!this.wants.has(goal)) {
      this.wants.set(goal, compileWant(this.deps.world.compiler, goal));
      this.deps.population.widen();
    }
    return this.wants.get(goal)!;
  }

  private hasCome(time: number): boolean {
    return time <= this.deps.now.time + 1e-6;
  }

  /** The time that is given first is the one that counts. */
  private isOver({ id }: Agent, progress: Progress, endsAt: number): boolean {
    if (this.hasCome((progress.endsAt ??= endsAt))) return true;
    this.timers.set(id, progress.endsAt);
    return false;
  }

  private hasUsed(agent: Agent, progress: Progress, { services, seconds, times }: GoalOf<'use'>): boolean {
    const errand = this.errands.all.of(agent);
    if (seconds === undefined) return !errand && progress.uses >= times;
    const isUsing = !!errand?.running && services.includes(errand.station.service.key);
    return (isUsing || progress.endsAt !== undefined) && this.isOver(agent, progress, (errand?.since ?? 0) + seconds);
  }

  /**
   * The last of a crowd cannot get as near as the first, and the longer it is held up the less near will do. Farther
   * off than any crowd here could reach, it has not arrived.
   */
  private arrival({ slot }: Agent, mind: Mind, progress: Progress, outcome: Outcome | undefined): Result {
    const { now, steering } = this.deps;
    if (outcome) return outcome === 'done' || undefined;
    if (!steering.isHeldUp(slot)) return undefined;
    const slack = Math.min(PATIENCE * progress.stalls++, 2 * spreadOf(now.population));
    if (steering.remaining(slot) < AT_HAND + slack) return true;
    return mind.stall?.isReported ? 'it is stuck on the way' : undefined;
  }

  /** Someone who has walked on is gone after. */
  private go(
    agent: Agent,
    mind: Mind,
    progress: Progress,
    goal: GoalOf<'go'>,
    { party }: Task,
    outcome?: Outcome,
  ): Result {
    const there = goal.who && this.observer.locate(goal.who, agent);
    if (there && mind.phase === 'walk' && hasMoved(progress, there, WALKED_ON)) {
      if (isBeside(this.deps, agent, there, AT_HAND)) return true;
      [mind.phase, progress.attempts] = ['steps', 0];
    }
    const arrival = mind.phase === 'walk' ? this.arrival(agent, mind, progress, outcome) : undefined;
    if (arrival || this.executor.carryOn(agent, mind)) return arrival;
    progress.seenAt = there && { x: there.x, y: there.y };
    const plan = this.planner.toReach(agent, goal, there, spreadOf(party), avoidedAt(mind, this.deps.now.time));
    return this.attempt(agent, mind, progress, plan);
  }

  /** It is done when there is nobody left to follow. */
  private follow(
    agent: Agent,
    mind: Mind,
    progress: Progress,
    goal: GoalOf<'follow'>,
    { party = 1 }: Task,
    outcome?: Outcome,
  ): Result {
    const { world, population, steering, now } = this.deps;
    const there = this.observer.locate(goal.who, agent);
    if (!there) return progress.hasSeenLeader || `"${goal.name}" is not here`;
    progress.hasSeenLeader = true;
    const [gap, spread] = [goal.within ?? AT_HAND, spreadOf(party)];
    if (party === 1) this.wakeIn(agent, progress, GLANCE);
    this.setPace(agent, (goal.pace ?? 1) * paceBehind(distance(population.spotOf(agent.slot), there), gap));
    const isRiding = !world.ground.spaceFor().navmesh.locate(there, 1);
    const state = { gap: gap + spread, isWalking: steering.isWalking(agent.slot), hasArrived: outcome === 'done' };
    if (isRiding || !hasToClose(this.deps, agent, progress, there, state)) return undefined;
    if (mind.phase === 'walk') progress.attempts = 0;
    progress.seenAt = { x: there.x, y: there.y };
    const plan = this.planner.toReach(agent, goal, there, spread, avoidedAt(mind, now.time));
    if ('walk' in plan && plan.walk) plan.walk.within = CLOSING * gap + spread;
    return this.attempt(agent, mind, progress, plan);
  }

  private face(agent: Agent, progress: Progress, { name, at, who, seconds }: GoalOf<'face'>): Result {
    const { world, population, steering, now } = this.deps;
    const here = population.spotOf(agent.slot);
    const there = at ? world.site.local({ x: at[0], y: at[1] }) : this.observer.locate(who!, agent);
    if (!there) return `"${name}" is not here`;
    const hasTurned = distance(here, there) < 0.01 || steering.face(agent.slot, here, directionTo(here, there));
    if (seconds === undefined ? hasTurned : this.isOver(agent, progress, now.time + seconds)) return true;
    this.wakeIn(agent, progress, hasTurned ? GLANCE : STEP);
    return undefined;
  }

  /** Sooner than its next turn, and no later than the end of its goal. */
  private wakeIn({ id }: Agent, { endsAt = Infinity }: Progress, seconds: number): void {
    this.timers.set(id, Math.min(this.deps.now.time + seconds, endsAt));
  }
}

// Sees one task through, a thought at a time. An order comes with directions, so even a stranger finds the way.
import type { Agent } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import { distance } from '../core/geometry/region.ts';
import { Choices } from '../decision/choice.ts';
import type { Outcome } from '../decision/errand.ts';
import type { Errands } from '../decision/errands.ts';
import { Following } from '../decision/following.ts';
import type { Course } from '../decision/mind.ts';
import type { Travel } from '../locomotion/travel.ts';
import { taskIn, type Job, type Progress } from './job.ts';
import type { TaskOf, Test } from './meaning.ts';
import { AT_HAND, type Situation } from './situation.ts';
import { Ways, type Way } from './ways.ts';

/** True once a task is done, the reason if it has failed, and nothing while it lasts. */
export type Result = true | string | undefined;

/** A task fails after so many attempts that came to nothing. */
const MOST_SETBACKS = 5;
/** Metres for each second of being held up. */
const PATIENCE = 0.15;

/** Metres by which a party spreads out round the spot that all of it goes to. */
const spreadOf = ({ party }: Job): number => 0.25 * Math.sqrt(party - 1);

export class Tasks {
  /** By person: when their wait ends. */
  timers = new Map<number, number>();
  private readonly stage: Stage;
  private readonly ways: Ways;
  private readonly following: Following;
  /** For those who wait until something holds: its counts of people, which are taken once a step. */
  private counted = { step: -1, counts: new Map<Test, number>() };

  constructor(
    stage: Stage,
    travel: Travel,
    private readonly errands: Errands,
    private readonly situation: Situation,
  ) {
    this.stage = { ...stage, knowledge: undefined };
    const choices = new Choices(this.stage, travel);
    this.ways = new Ways(this.stage, travel, choices, situation);
    this.following = new Following(this.stage, travel, errands, choices);
  }

  /** Gives the ids of those whose wait is over. */
  update(): number[] {
    const over: number[] = [];
    for (const [id, time] of this.timers) if (this.hasCome(time) && this.timers.delete(id)) over.push(id);
    this.counted.step = -1;
    return over;
  }

  /** `isAwaited` says that another order is waiting its turn. */
  carryOn(agent: Agent, course: Course, job: Job, outcome: Outcome | undefined, isAwaited: boolean): Result {
    const { progress } = job;
    const task = taskIn(job);
    switch (task.type) {
      case 'repeat':
        return true;
      case 'wait':
        return this.wait(agent, progress, task);
      case 'play':
        if (progress.endsAt === undefined) this.stage.report('perform', agent, undefined, { detail: task.name });
        return this.isOver(agent, progress, this.stage.now.time + task.seconds) || undefined;
      case 'want':
        if (this.has(agent, progress, task)) return true;
        break;
      case 'use':
        if (this.hasUsed(agent, progress, task)) return true;
        break;
      case 'follow':
        if (task.seconds === undefined ? isAwaited : this.isOver(agent, progress, this.stage.now.time + task.seconds))
          return true;
        if (progress.phase !== 'preparing') return this.follow(agent, course, job, task);
    }
    return this.goOn(agent, course, job, outcome);
  }

  private hasCome(time: number): boolean {
    return time <= this.stage.now.time + 1e-6;
  }

  /** The time that is given first is the one that counts. */
  private isOver({ id }: Agent, progress: Progress, endsAt: number): boolean {
    if (this.hasCome((progress.endsAt ??= endsAt))) return true;
    this.timers.set(id, progress.endsAt);
    return false;
  }

  private wait(agent: Agent, progress: Progress, { until, time, seconds = 0 }: TaskOf<'wait'>): Result {
    const { now } = this.stage;
    if (!until) return this.isOver(agent, progress, time ?? now.time + seconds) || undefined;
    if (this.counted.step !== now.step) this.counted = { step: now.step, counts: new Map() };
    return this.situation.holds(until, agent, this.counted.counts) || undefined;
  }

  private has(agent: Agent, progress: Progress, { attribute, amount, isMore }: TaskOf<'want'>): boolean {
    const value = this.situation.read(['attribute', attribute], agent);
    return !this.errands.all.of(agent) && value >= (progress.target ??= amount + (isMore ? value : 0));
  }

  private hasUsed(agent: Agent, progress: Progress, { seconds, times }: TaskOf<'use'>): boolean {
    const errand = this.errands.all.of(agent);
    if (seconds === undefined) return !errand && progress.uses >= times;
    const hasBegun = progress.endsAt !== undefined || (!!errand?.running && progress.phase === 'using');
    return hasBegun && this.isOver(agent, progress, (errand?.since ?? 0) + seconds);
  }

  /** It is done when there is nobody left to follow. */
  private follow(agent: Agent, course: Course, job: Job, { name, who }: TaskOf<'follow'>): Result {
    const { steering } = this.stage.population;
    const leader = this.situation.firstOf(who, agent);
    if (!leader) return job.progress.phase ? true : `"${name}" is not here`;
    const [here, there] = [steering.spotOf(agent.slot), steering.spotOf(leader.slot)];
    const isInLift = there.deck < 0;
    const isBeside = there.deck === here.deck && distance(here, there) < AT_HAND + spreadOf(job);
    job.progress.phase = 'walking';
    return isInLift || isBeside ? undefined : this.setOut(agent, course, job);
  }

  /** Keeps a walk or an errand going, and sets out again after one that has not been enough. */
  private goOn(agent: Agent, course: Course, job: Job, outcome: Outcome | undefined): Result {
    const { steering } = this.stage.population;
    const { progress } = job;
    const errand = this.errands.all.of(agent);
    if (progress.phase === 'walking' && outcome !== 'failed') {
      // The last of a crowd cannot get as near as the first, and the longer it is held up the less near will do.
      const isNear =
        steering.isHeldUp(agent.slot) && steering.remaining(agent.slot) < AT_HAND + PATIENCE * progress.stalls++;
      if (outcome || isNear) return true;
      if (steering.isWalking(agent.slot)) return undefined;
    } else if (errand) {
      if (errand.phase === 'using' || this.following.keepOn(agent, course, errand)) return undefined;
    } else if (progress.phase === 'preparing' && outcome === 'done') {
      if (--course.plan[0].times === 0) course.plan.shift();
      if (course.plan.length > 0 && this.following.resume(agent, course)) return undefined;
    }
    if (outcome === 'gave up' && progress.phase) progress.avoids = course.plan[0].station[0];
    const isSetback = progress.phase && (outcome !== 'done' || progress.phase === 'preparing');
    if (isSetback && ++progress.setbacks > MOST_SETBACKS + progress.uses) return 'it came to nothing again and again';
    return this.setOut(agent, course, job);
  }

  private setOut(agent: Agent, course: Course, job: Job): Result {
    const way = this.wayFor(agent, job);
    if ('reason' in way) return way.reason;
    if ('goal' in way) {
      this.errands.cancel(agent);
      this.stage.population.steering.walk(agent.slot, way.goal, way.within + spreadOf(job));
      job.progress.phase = 'walking';
    } else {
      course.plan = way.steps;
      this.following.setOut(agent, course);
      job.progress.phase = way.prepares ? 'preparing' : 'using';
    }
    return undefined;
  }

  private wayFor(agent: Agent, job: Job): Way {
    const { avoids, target } = job.progress;
    const task = taskIn(job) as TaskOf<'go' | 'follow' | 'use' | 'want'>;
    if (task.type === 'use') return this.ways.toUse(agent, task, avoids);
    return task.type === 'want' ? this.ways.toHave(agent, task, target!, avoids) : this.ways.toGo(agent, task);
  }
}

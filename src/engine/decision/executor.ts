// Carries out the plan for the goal on top of a person's stack, whoever has put it there.
import type { Agent } from '../agents/population.ts';
import type { Deps } from './deps.ts';
import type { Outcome } from './errand.ts';
import type { Errands } from './errands.ts';
import type { Explorer } from './explorer.ts';
import type { Groups } from './groups.ts';
import { currentOf, EMPTY, goalOf, withoutOwn, type Intention, type Mind } from './mind.ts';
import type { PlanMonitor } from './plan-monitor.ts';
import type { Plan } from './plan.ts';
import { isNeedless } from './serving.ts';
import { watchForStall } from './stall.ts';

/** Seconds that someone stays away from a queue they gave up on. */
const SULK = 120;

export class Executor {
  constructor(
    private readonly deps: Deps<'population' | 'steering' | 'now' | 'report'>,
    private readonly errands: Errands,
    private readonly monitor: PlanMonitor,
    private readonly groups: Groups,
    private readonly explorer: Explorer | undefined,
  ) {}

  /** Puts a task of the person's own choosing on top, in place of their last. */
  adopt(agent: Agent, mind: Mind, own: readonly [Intention]): void {
    this.drop(agent, mind);
    mind.stack = mind.stack.length === 0 ? own : [...own, ...mind.stack];
    mind.phase = 'steps';
  }

  /** Ends what is under way. A task that the person has chosen is given up, and any other stays to be taken up again. */
  drop(agent: Agent, mind: Mind): void {
    if (mind.phase === 'idle' && !this.errands.all.of(agent)) return;
    this.errands.cancel(agent);
    mind.stack = withoutOwn(mind.stack);
    mind.phase = 'idle';
    mind.plan = EMPTY;
    mind.isUnderWay = false;
    mind.pull = mind.looksAt = 0;
  }

  /** Returns false if the person has to wait for their group, and has nowhere to go meanwhile. */
  begin(agent: Agent, mind: Mind, { steps, walk }: Plan): boolean {
    mind.plan = steps.slice();
    mind.isUnderWay = false;
    mind.phase = walk ? 'walk' : 'steps';
    if (!walk) return this.inTurn(agent, mind, () => this.monitor.setOut(agent, mind));
    this.errands.cancel(agent);
    this.deps.steering.walk(agent.slot, walk.to, walk.within);
    return true;
  }

  /** Keeps the plan going, and returns false once it is over or has become pointless. */
  carryOn(agent: Agent, mind: Mind): boolean {
    const errand = this.errands.all.of(agent);
    if (errand?.phase === 'using') return true;
    if (errand) {
      const goal = goalOf(mind.stack[0]);
      const isAskedFor = goal.type === 'use' && goal.services.includes(errand.station.service.key);
      return (isAskedFor || !isNeedless(this.deps, agent, errand.station)) && this.monitor.keepOn(agent, mind, errand);
    }
    if (mind.phase === 'walk') return this.deps.steering.isWalking(agent.slot);
    if (mind.phase === 'explore') return this.explorer!.goesOn(agent);
    return mind.plan.length > 0 && this.inTurn(agent, mind, () => this.monitor.resume(agent, mind));
  }

  /** Notes what has happened since the person's last turn. */
  takeIn(agent: Agent, mind: Mind, outcome: Outcome | undefined): void {
    watchForStall(this.deps, agent, mind, this.errands.all.of(agent), outcome);
    if (!outcome || !mind.isUnderWay) return;
    const [step] = mind.plan;
    mind.isUnderWay = false;
    if (outcome === 'gave up') mind.avoids = { entity: step.station[0], until: this.deps.now.time + SULK };
    if (outcome !== 'done') mind.plan = EMPTY;
    // The next of several uses is at the same place.
    else if (this.countUse(mind) > 0) step.pinned = true;
    else mind.plan = mind.plan.length > 1 ? mind.plan.slice(1) : EMPTY;
  }

  /** Whether someone who has just been served uses the service again before the next in the queue. */
  staysOn(mind: Mind): boolean {
    return mind.plan[0]?.times > 1 && this.countUse(mind) > 0;
  }

  /** Returns how many are left of the plan's first step. */
  private countUse(mind: Mind): number {
    const current = currentOf(mind);
    if (current >= 0) mind.pursuits[current].begun = true;
    return --mind.plan[0].times;
  }

  /** A group pursues its ambitions together, while each member obeys alone. */
  private inTurn(agent: Agent, mind: Mind, setOut: () => boolean): boolean {
    return agent.group && currentOf(mind) >= 0 ? this.groups.takeTurn(agent, mind, setOut) : setOut();
  }
}

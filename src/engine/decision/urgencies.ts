// Which ambition comes first, by urgency, determination and deadlines.
import type { Agent } from '../agents/population.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { Deps } from './deps.ts';
import type { Executor } from './executor.ts';
import { avoidedAt, currentOf, escapeOf, type Mind } from './mind.ts';
import type { Plan } from './plan.ts';
import type { Planner } from './planner.ts';
import {
  ambitionOf,
  fulfil,
  isPressing,
  planOrSetAside,
  schedule,
  standingOf,
  urgencyOf,
  type Pursuit,
} from './pursuit.ts';

export class Urgencies {
  /** For the agent that was weighed last: each pursuit's urgency, or minus infinity if it is not eligible. */
  private readonly scores: number[] = [];

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'ambitions' | 'now' | 'report'>,
    private readonly planner: Planner,
    private readonly executor: Executor,
  ) {}

  /** Scores the ambitions, and ends those that have been met or missed. */
  weigh(agent: Agent, mind: Mind): void {
    const { world, population, now } = this.deps;
    const escape = escapeOf(mind);
    let current = currentOf(mind);
    let scope = population.scopeOf(agent);
    for (let i = 0; i < mind.pursuits.length; i++) {
      const pursuit = mind.pursuits[i];
      const ambition = ambitionOf(this.deps, pursuit);
      let standing = standingOf(ambition, pursuit, scope, world.version);
      // Someone who has crossed into the place walks on, to leave room for the next.
      if (standing === 'met' && i === current && mind.phase === 'walk') standing = 'eligible';
      if (standing === 'met' && (pursuit.begun || pursuit.targets)) {
        fulfil(ambition, pursuit, now.time);
        if (i === current) this.executor.drop(agent, mind);
        current = currentOf(mind);
        scope = population.scopeOf(agent);
        standing = standingOf(ambition, pursuit, scope, world.version);
      }
      if (now.time > ambition.by && standing !== 'over') {
        if (standing === 'eligible' || standing === 'set aside')
          this.deps.report('missed', agent, undefined, { ambition: ambition.name });
        [standing, pursuit.restsUntil] = ['over', NEVER];
      }
      if (escape >= 0 && i !== escape) standing = 'dormant';
      if (standing === 'eligible' && ambition.by !== NEVER && i !== current) this.reckon(agent, mind, pursuit);
      this.scores[i] = standing === 'eligible' ? urgencyOf(ambition, pursuit, scope) : -Infinity;
    }
    if (current < 0) return;
    if (this.scores[current] === -Infinity) this.executor.drop(agent, mind);
    else this.scores[current] += population.valueOf(agent.slot, population.known.determination) + mind.pull;
  }

  /** The index of a pursuit, or -1 if none is eligible. */
  mostUrgent(mind: Mind): number {
    const { scores } = this;
    const current = currentOf(mind);
    let best = current >= 0 && scores[current] > -Infinity ? current : -1;
    for (let i = 0; i < mind.pursuits.length; i++) if (scores[i] > (best < 0 ? -Infinity : scores[best])) best = i;
    return best;
  }

  ruleOut(index: number): void {
    this.scores[index] = -Infinity;
  }

  /** Whether an ambition would come before the one in hand with so much more urgency. One pull is not outdone by another. */
  wouldLead(mind: Mind, index: number, pull: number): boolean {
    const current = currentOf(mind);
    return index !== current && mind.pull === 0 && this.scores[index] + pull > this.scores[current];
  }

  /** Notes when an ambition with a deadline has to be started on, by its plan. */
  schedule(agent: Agent, pursuit: Pursuit, plan: Plan): void {
    const ambition = ambitionOf(this.deps, pursuit);
    if (ambition.by !== NEVER)
      schedule(ambition, pursuit, this.planner.secondsFor(agent, ambition, plan), this.deps.now.time);
  }

  /** Besides an escape, only a deadline takes someone away from a service. */
  isCalledAway(agent: Agent, mind: Mind): boolean {
    const { world, population, now } = this.deps;
    const current = currentOf(mind);
    if (escapeOf(mind) >= 0 || (current >= 0 && isPressing(mind.pursuits[current], now.time))) return false;
    for (const pursuit of mind.pursuits) {
      const ambition = ambitionOf(this.deps, pursuit);
      if (ambition.by === NEVER || pursuit === mind.pursuits[current]) continue;
      if (standingOf(ambition, pursuit, population.scopeOf(agent), world.version) !== 'eligible') continue;
      this.reckon(agent, mind, pursuit);
      if (isPressing(pursuit, now.time) && now.time <= ambition.by) return true;
    }
    return false;
  }

  /** Works out when an ambition with a deadline has to be started on, more often as that time nears. */
  private reckon(agent: Agent, mind: Mind, pursuit: Pursuit): void {
    const { time } = this.deps.now;
    if (time < (pursuit.timing?.reckonAt ?? 0) || isPressing(pursuit, time)) return;
    const found = this.planner.toServe(agent, ambitionOf(this.deps, pursuit), pursuit, avoidedAt(mind, time));
    const plan = planOrSetAside(this.deps, agent, pursuit, found);
    if (plan) this.schedule(agent, pursuit, plan);
  }
}

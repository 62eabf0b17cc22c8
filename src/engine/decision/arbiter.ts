// The cycle of a semantic agent: skip when busy, find the eligible ambitions, take the most urgent, plan on a change.
import type { Agent } from '../agents/population.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { remembering } from '../core/numeric/maps.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { PASSING } from '../world/catalogue.ts';
import type { Station } from '../world/entity.ts';
import { isLevelWith } from '../surface/spot.ts';
import type { Deps } from './deps.ts';
import { stationAt } from './errand.ts';
import type { Errands } from './errands.ts';
import type { Executor } from './executor.ts';
import { CLOSE_ENOUGH, type Explorer } from './explorer.ts';
import type { Groups } from './groups.ts';
import { avoidedAt, currentOf, escapeOf, intentionFor, type Intention, type Mind } from './mind.ts';
import type { Plan } from './plan.ts';
import type { Planner } from './planner.ts';
import { ambitionOf, planOrSetAside, reportUnreachable, wantsOut, type Pursuit } from './pursuit.ts';
import { takeRefuge } from './refuges.ts';
import { standAside, type Entrances } from './standing-aside.ts';
import { Urgencies } from './urgencies.ts';
import { fixTargets, placeWanted } from './want.ts';

/** Seconds between an idle agent's looks at whether it is in the way. */
const IDLE_LOOK = 15;
/** Seconds between the turns of someone in the middle of an errand, who has less to decide. */
const REST = { busy: 2, queuing: 4 };

const toPursue = remembering((pursuit: number): [Intention] => [
  intentionFor({ source: 'ambition', goals: [{ type: 'pursue', pursuit }] }),
]);

export class Arbiter {
  private readonly urgencies: Urgencies;

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'ambitions' | 'now' | 'random' | 'report'>,
    private readonly errands: Errands,
    private readonly planner: Planner,
    private readonly executor: Executor,
    private readonly groups: Groups,
    private readonly explorer: Explorer | undefined,
    private readonly entrances: Entrances,
  ) {
    this.urgencies = new Urgencies(deps, planner, executor);
  }

  think(agent: Agent, mind: Mind): void {
    const { executor, urgencies } = this;
    const { steering } = this.deps;
    this.explorer?.heed(mind);
    if (mind.phase === 'walk' && (!steering.isWalking(agent.slot) || steering.isHeldUp(agent.slot)))
      mind.phase = 'steps';
    if (agent.group) this.groups.keepPace(agent);
    const errand = this.errands.all.of(agent);
    if (agent.group && errand?.phase === 'going' && this.groups.leavesTooSoon(agent, errand.station))
      executor.drop(agent, mind);
    if (errand?.phase === 'using' && !urgencies.isCalledAway(agent, mind)) return;
    urgencies.weigh(agent, mind);

    for (let next = urgencies.mostUrgent(mind); next >= 0; next = urgencies.mostUrgent(mind)) {
      if ((next === currentOf(mind) && executor.carryOn(agent, mind)) || this.takeUp(agent, mind, next, 0))
        return this.glanceAround(agent, mind);
      urgencies.ruleOut(next);
    }
    this.idle(agent, mind);
  }

  /** Whole seconds for which an agent that has just had its turn has nothing to decide. */
  restsFor(agent: Agent): number {
    const errand = this.errands.all.of(agent);
    if (!errand || agent.group) return 1;
    if (errand.phase !== 'queuing') return REST.busy;
    const { population, now } = this.deps;
    const patience = population.valueOf(agent.slot, population.known.patience);
    return clamp(Math.ceil(errand.since + patience - now.time), 1, REST.queuing);
  }

  /** The ambition in hand is kept unless this one has a plan. With a `pull`, that has to begin with something in view. */
  private takeUp(agent: Agent, mind: Mind, index: number, pull: number): boolean {
    const { deps, executor } = this;
    const { world, population, now } = deps;
    const pursuit = mind.pursuits[index];
    const ambition = ambitionOf(deps, pursuit);
    if (index === currentOf(mind)) executor.drop(agent, mind);
    const isPlace = placeWanted(ambition, population.scopeOf(agent)) !== undefined;
    if (isPlace && pull > 0) return false;
    const found = this.planner.toSatisfy(agent, ambition, pursuit, avoidedAt(mind, now.time));
    const plan = planOrSetAside(deps, agent, pursuit, found);
    if (pull === 0 && !(isPlace && plan) && this.explore(agent, mind, index, plan)) return true;
    if (!plan && pull === 0 && (isPlace || wantsOut(deps, pursuit))) reportUnreachable(deps, agent, pursuit);
    if (!plan || (!plan.walk && plan.steps.length === 0)) return false;
    if (pull > 0 && !this.isInView(agent, stationAt(world, plan.steps[0].station)!, 2 * PASSING)) return false;
    fixTargets(ambition, pursuit, population.scopeOf(agent));
    if (!isPlace) this.urgencies.schedule(agent, pursuit, plan);
    pursuit.begun ||= !!plan.walk;
    executor.adopt(agent, mind, toPursue(index));
    mind.pull = pull;
    return executor.begin(agent, mind, plan);
  }

  /** Someone who does not know everything may go looking, or go where a stale belief leads. A group goes together. */
  private explore(agent: Agent, mind: Mind, index: number, plan: Plan | undefined): boolean {
    const to = this.explorer?.goalFor(agent, mind, mind.pursuits[index], plan);
    if (!to) return false;
    this.executor.adopt(agent, mind, toPursue(index));
    mind.phase = 'explore';
    if (to !== 'stay' && !this.groups.accompany(agent)) this.deps.steering.walk(agent.slot, to, CLOSE_ENOUGH);
    return true;
  }

  /** Something near that serves a lesser ambition adds the agent's distractibility to that ambition's urgency. */
  private glanceAround(agent: Agent, mind: Mind): void {
    const { population } = this.deps;
    const pull = population.valueOf(agent.slot, population.known.distractibility);
    if (pull <= 0 || this.errands.all.of(agent)?.phase !== 'going') return;
    for (let i = 0; i < mind.pursuits.length; i++)
      if (
        this.urgencies.wouldLead(mind, i, pull) &&
        this.isTempted(agent, mind.pursuits[i]) &&
        this.takeUp(agent, mind, i, pull)
      )
        return;
  }

  /** A long queue tempts nobody. */
  private isTempted(agent: Agent, pursuit: Pursuit): boolean {
    const here = this.deps.population.spotOf(agent.slot);
    for (const attribute of ambitionOf(this.deps, pursuit).wanted) {
      for (const offer of this.deps.world.catalogue.changing(attribute)) {
        if (offer.service.leaves) continue;
        for (const { entity } of offer.passedAt(here)) {
          const isPassed = isLevelWith(entity.at, here) && distanceToBox(here, entity.box) < PASSING;
          if (isPassed && entity.queue.length <= offer.service.slots) return true;
        }
      }
    }
    return false;
  }

  private isInView({ slot }: Agent, { entity }: Station, metres: number): boolean {
    return distanceToBox(this.deps.population.spotOf(slot), entity.box) < metres;
  }

  private idle(agent: Agent, mind: Mind): void {
    const { now } = this.deps;
    this.executor.drop(agent, mind);
    if (mind.pursuits[escapeOf(mind)]?.setAside && takeRefuge(this.deps, this.planner, agent)) return;
    if (this.groups.accompany(agent) || now.time < mind.looksAt) return;
    mind.looksAt = now.time + IDLE_LOOK;
    this.deps.steering.stop(agent.slot);
    standAside(this.deps, agent, this.entrances);
  }
}

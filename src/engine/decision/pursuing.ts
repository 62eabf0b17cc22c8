// Acting on one ambition: by a plan, by walking into a place, or by going to look for something that serves.
import type { Agent } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { Travel } from '../locomotion/travel.ts';
import { Choices } from './choice.ts';
import type { Companies } from './companies.ts';
import { stationAt, type Errand, type Outcome } from './errand.ts';
import type { Errands } from './errands.ts';
import { CLOSE_ENOUGH, type Exploring } from './exploring.ts';
import { Following } from './following.ts';
import { avoidedAt, type Mind } from './mind.ts';
import { Planner, type Plan } from './planner.ts';
import { ambitionOf, needsFor, putAside, schedule, type Pursuit } from './pursuit.ts';
import { isNeedless } from './serving.ts';
import { Visits } from './visits.ts';

/** Metres within which something passed on the way can distract. */
export const GLANCE = 4;
/** Seconds that someone stays away from a queue they gave up on. */
const SULK = 120;

export class Pursuing {
  private readonly choices: Choices;
  private readonly planner: Planner;
  private readonly following: Following;
  private readonly visits: Visits;

  constructor(
    private readonly stage: Stage,
    travel: Travel,
    private readonly errands: Errands,
    private readonly companies: Companies,
    private readonly exploring: Exploring | undefined,
  ) {
    this.choices = new Choices(stage, travel);
    this.planner = new Planner(stage, travel, this.choices);
    this.following = new Following(stage, travel, errands, this.choices);
    this.visits = new Visits(stage, travel);
  }

  /** With a `pull`, only a plan that begins with something in view will do. */
  takeUp(agent: Agent, mind: Mind, index: number, pull: number): boolean {
    const { world, population } = this.stage;
    const pursuit = mind.pursuits[index];
    if (index === mind.current) this.drop(agent, mind);
    const place = this.visits.placeWanted(agent, ambitionOf(this.stage, pursuit));
    if (place !== undefined) return pull === 0 && this.visit(agent, mind, index, place);
    const plan = this.planFor(agent, mind, pursuit);
    if (pull === 0 && this.explore(agent, mind, index, plan)) return true;
    if (!plan || plan.steps.length === 0) return false;
    const first = stationAt(world, plan.steps[0].station)!;
    if (pull > 0 && distanceToBox(population.steering.spotOf(agent.slot), first.entity.box) > 2 * GLANCE) return false;
    const { changes } = ambitionOf(this.stage, pursuit);
    if (changes.length > 0) pursuit.targets ??= changes.map(({ evaluate }) => evaluate(population.scopeOf(agent)));
    this.schedule(agent, pursuit, plan);
    return this.follow(agent, mind, index, plan, pull);
  }

  /** Notes when an ambition with a deadline has to be started on, by its plan and the walk to a place that it wants. */
  schedule(agent: Agent, pursuit: Pursuit, { seconds }: Plan): void {
    const ambition = ambitionOf(this.stage, pursuit);
    if (ambition.by === NEVER) return;
    const walk = this.visits.metresFor(agent, ambition) / this.choices.speedOf(agent);
    schedule(ambition, pursuit, seconds + walk, this.stage.now.time);
  }

  /** Carries on with the ambition in hand, and returns whether that is still possible. */
  goOn(agent: Agent, mind: Mind, errand: Errand | undefined): boolean {
    if (errand && errand.phase !== 'using' && isNeedless(this.stage, agent, errand.station)) return false;
    if (errand) return this.following.keepOn(agent, mind, errand);
    if (mind.isVisiting) return true;
    if (mind.isExploring) return this.exploring!.goesOn(agent);
    return mind.plan.length > 0 && this.companies.takeTurn(agent, mind, () => this.following.resume(agent, mind));
  }

  /** Notes how a step of the plan has ended. */
  takeIn(mind: Mind, outcome: Outcome): void {
    const [step] = mind.plan;
    if (!step || !mind.isUnderWay) return;
    mind.isUnderWay = false;
    if (outcome === 'gave up') mind.avoids = { entity: step.station[0], until: this.stage.now.time + SULK };
    if (outcome !== 'done') mind.plan = [];
    else {
      mind.pursuits[mind.current].begun = true;
      // The next of several uses is at the same place.
      if (--step.times === 0) mind.plan.shift();
      else step.pinned = true;
    }
  }

  drop(agent: Agent, mind: Mind): void {
    if (mind.current < 0) return;
    this.errands.cancel(agent);
    mind.current = -1;
    mind.plan = [];
    mind.isUnderWay = mind.isVisiting = mind.isExploring = false;
    mind.pull = mind.looksAt = 0;
  }

  /** Sets the ambition aside if there is no plan for it. */
  planFor(agent: Agent, mind: Mind, pursuit: Pursuit): Plan | undefined {
    const { world, population, now } = this.stage;
    const ambition = ambitionOf(this.stage, pursuit);
    const needs = needsFor(ambition, pursuit, population.scopeOf(agent));
    const result = this.planner.plan(agent, needs, avoidedAt(mind, now.time));
    if ('steps' in result) {
      pursuit.setAside = undefined;
      return result;
    }
    const setAside = putAside(pursuit, result.reason, now.time, world.version);
    if (result.unreachable && !setAside.reported)
      this.stage.report('unreachable', agent, result.unreachable, { ambition: ambition.name });
    setAside.reported ||= result.unreachable !== undefined;
    return undefined;
  }

  private follow(agent: Agent, mind: Mind, index: number, { steps }: Plan, pull: number): boolean {
    this.drop(agent, mind);
    mind.current = index;
    mind.plan = steps.slice();
    mind.pull = pull;
    return this.companies.takeTurn(agent, mind, () => {
      this.following.setOut(agent, mind);
      return true;
    });
  }

  private visit(agent: Agent, mind: Mind, index: number, place: string): boolean {
    const { world, population, now } = this.stage;
    const pursuit = mind.pursuits[index];
    const goal = this.visits.spotIn(agent, place);
    if (!goal) {
      const beyond = this.visits.spotIn(agent, place, true);
      const plan = beyond && this.planner.prepare(agent, beyond, [], avoidedAt(mind, now.time));
      if (plan && 'steps' in plan && plan.steps.length > 0) return this.follow(agent, mind, index, plan, 0);
      if (this.explore(agent, mind, index, undefined)) return true;
      const setAside = putAside(pursuit, `there is no way into "${place}"`, now.time, world.version);
      if (!setAside.reported)
        this.stage.report('unreachable', agent, undefined, { ambition: ambitionOf(this.stage, pursuit).name });
      setAside.reported = true;
      return false;
    }
    this.drop(agent, mind);
    Object.assign(mind, { current: index, isVisiting: true });
    Object.assign(pursuit, { begun: true, setAside: undefined });
    population.steering.walk(agent.slot, goal, 0.5);
    return true;
  }

  /** Someone who does not know everything may go looking, or go where a stale belief leads. A group goes together. */
  private explore(agent: Agent, mind: Mind, index: number, plan: Plan | undefined): boolean {
    const goal = this.exploring?.goalFor(agent, mind, mind.pursuits[index], plan);
    if (!goal) return false;
    this.drop(agent, mind);
    Object.assign(mind, { current: index, isExploring: true });
    if (goal !== 'stay' && !this.companies.accompany(agent))
      this.stage.population.steering.walk(agent.slot, goal, CLOSE_ENOUGH);
    return true;
  }
}

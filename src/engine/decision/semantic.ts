// The cycle of a semantic agent: skip when busy, find the eligible ambitions, take the most urgent, plan on a change.
import type { Ambition } from '../agents/ambition.ts';
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import { clamp, NEVER } from '../core/numeric/portable-math.ts';
import type { Sight } from '../perception/sight.ts';
import type { Travel } from '../locomotion/travel.ts';
import type { Station } from '../world/entity.ts';
import { Companies } from './companies.ts';
import type { Control } from './control.ts';
import type { Outcome } from './errand.ts';
import type { Errands } from './errands.ts';
import { Exploring } from './exploring.ts';
import { mindWith, type Mind } from './mind.ts';
import { Pursuing } from './pursuing.ts';
import { ambitionOf, pursuitOf, type Pursuit } from './pursuit.ts';
import { standAside, type Entrances } from './standing-aside.ts';
import { Urgencies } from './urgencies.ts';

/** By row. */
export type SavedMinds = (Mind | null)[];

/** Seconds between an idle agent's looks at whether it is in the way. */
const IDLE_LOOK = 15;
/** Seconds between the turns of someone in the middle of an errand, who has less to decide. */
const REST = { busy: 2, queuing: 4 };

export class SemanticControl implements Control {
  readonly minds: PerAgent<Mind>;
  private readonly companies: Companies;
  private readonly exploring: Exploring | undefined;
  private readonly pursuing: Pursuing;
  private readonly urgencies: Urgencies;

  constructor(
    private readonly stage: Stage,
    travel: Travel,
    private readonly errands: Errands,
    private readonly entrances: Entrances,
    sight: Sight | undefined,
  ) {
    this.minds = new PerAgent(stage.population);
    this.exploring = sight && new Exploring(stage, sight);
    this.companies = new Companies(stage, errands, this.minds);
    this.pursuing = new Pursuing(stage, travel, errands, this.companies, this.exploring);
    this.urgencies = new Urgencies(stage, errands, this.pursuing);
  }

  enter(agent: Agent): void {
    this.minds.set(agent, mindWith(this.stage.population.personas[agent.persona].ambitions));
    this.companies.enter(agent);
  }

  leave(agent: Agent): void {
    this.companies.leave(agent);
  }

  served(agent: Agent, { service }: Station): void {
    for (const [name, spec] of Object.entries(service.gives)) {
      const path = [...service.paths.gives!, name];
      this.hand(this.minds.of(agent)!, this.stage.ambitions.enrol({ name, spec, path, handed: true }));
    }
  }

  /** Whatever the agent was doing ends, a service included. */
  escape(agent: Agent, ambition: Ambition | undefined): void {
    const mind = this.minds.of(agent)!;
    this.pursuing.drop(agent, mind);
    const held = this.stage.population.personas[agent.persona].ambitions;
    const before: Pursuit | undefined = mind.pursuits[mind.sole];
    if (before && !held.includes(before.ambition)) before.restsUntil = NEVER;
    mind.sole = ambition ? this.hand(mind, ambition) : -1;
  }

  interrupt(agent: Agent): void {
    this.pursuing.drop(agent, this.minds.of(agent)!);
    this.stage.population.columns.pace[agent.slot] = 1;
    this.stage.population.embody(agent.slot);
  }

  /** That of the ambition in hand. */
  deadlineOf(agent: Agent): number {
    const mind = this.minds.of(agent);
    return mind && mind.current >= 0 ? ambitionOf(this.stage, mind.pursuits[mind.current]).by : NEVER;
  }

  staysOn(agent: Agent): boolean {
    const mind = this.minds.of(agent)!;
    const [step] = mind.plan;
    if (!step || step.times === 1) return false;
    step.times--;
    mind.pursuits[mind.current].begun = true;
    return true;
  }

  think(agent: Agent, outcome: Outcome | undefined): void {
    const mind = this.minds.of(agent)!;
    const { pursuing, urgencies } = this;
    const { steering } = this.stage.population;
    if (outcome) pursuing.takeIn(mind, outcome);
    this.exploring?.heed(mind);
    mind.isVisiting &&= steering.isWalking(agent.slot) && !steering.isHeldUp(agent.slot);
    if (agent.group) this.companies.keepPace(agent);
    let errand = this.errands.all.of(agent);
    if (agent.group && errand?.phase === 'going' && this.companies.leavesTooSoon(agent, errand.station)) {
      pursuing.drop(agent, mind);
      errand = undefined;
    }
    if (errand?.phase === 'using' && !urgencies.isCalledAway(agent, mind)) return;
    urgencies.weigh(agent, mind);

    for (let next = urgencies.mostUrgent(mind); next >= 0; next = urgencies.mostUrgent(mind)) {
      if ((next === mind.current && pursuing.goOn(agent, mind, errand)) || pursuing.takeUp(agent, mind, next, 0))
        return urgencies.glanceAround(agent, mind);
      urgencies.ruleOut(next);
    }
    this.idle(agent, mind);
  }

  restsFor(agent: Agent): number {
    const errand = this.errands.all.of(agent);
    if (!errand || agent.group) return 1;
    if (errand.phase !== 'queuing') return REST.busy;
    const { population, now } = this.stage;
    const patience = population.valueOf(agent.slot, population.known.patience);
    return clamp(Math.ceil(errand.since + patience - now.time), 1, REST.queuing);
  }

  save(): SavedMinds {
    return this.minds.save();
  }

  restore(saved: SavedMinds): void {
    this.minds.restore(saved);
    for (const [agent] of this.minds.entries().sort(([a], [b]) => a.id - b.id)) this.companies.enter(agent);
  }

  /** Returns the index of its pursuit. An ambition handed over again starts afresh. */
  private hand({ pursuits }: Mind, { index }: Ambition): number {
    const held = pursuits.findIndex(({ ambition }) => ambition === index);
    const place = held < 0 ? pursuits.length : held;
    pursuits[place] = pursuitOf(index);
    return place;
  }

  private idle(agent: Agent, mind: Mind): void {
    const { population, now } = this.stage;
    this.pursuing.drop(agent, mind);
    if (this.companies.accompany(agent) || now.time < mind.looksAt) return;
    mind.looksAt = now.time + IDLE_LOOK;
    population.steering.stop(agent.slot);
    standAside(this.stage, agent, this.entrances);
  }
}

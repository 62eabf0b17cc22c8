// Who has been alerted, by an alarm, a hazard or others who flee, and when each decides to escape.
import type { Ambition, Ambitions } from '../agents/ambition.ts';
import type { Crowd } from '../agents/crowd.ts';
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import type { Spawn } from '../agents/spawn.ts';
import type { Deps } from '../locomotion/deps.ts';
import { allHold } from '../core/expression/compiler.ts';
import { distance, distanceToBox } from '../core/geometry/region.ts';
import type { Path } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import { STEP, STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import { draw } from '../core/random/distribution.ts';
import type { Entity } from '../world/entity.ts';
import { HUMAN } from '../world/kinds.ts';
import type { Alarms } from './alarms.ts';
import { power } from './parameters.ts';
import { nearestPointOf } from './stressors.ts';
import type { Surroundings } from './surroundings.ts';
import { DRILLS, type Traits } from './traits.ts';
import { CUES, drawThreshold, rateIn } from './unease.ts';
import { wayIn } from './way-in.ts';

/** `staying`: alerted, with an `escapeProbability` of 0. `safe`: has met its own `escape`, as at an assembly point. */
export type AlarmResponse = 'unaware' | 'staying' | 'hesitating' | 'fleeing' | 'safe' | 'incapacitated';

interface Alert {
  /** The strongest that the person has had, and 0 again once they are safe. */
  cue: number;
  /** What is left before they flee, of their threshold or of their delay, and how much of it goes each second. */
  left: number;
  rate: number;
  /** Whether they go by an `escapeDelay`, and not by the others. */
  hasDelay: boolean;
  /** How many decide together. */
  party: number;
  flees: boolean;
}

interface Evacuation {
  /** Seconds since the start. */
  began: number;
  /** Of those alerted: how many are not yet safe, and when the last one left or got to safety. */
  remaining: number;
  lastLeft: number;
  /** Whether the all-clear has been given. */
  isOver: boolean;
}

export interface SavedEmergency {
  /** By row, once there has been an alarm or a hazard. */
  alerts: (Alert | null)[] | undefined;
  evacuation: Evacuation | undefined;
}

/** Metres within which neighbours and hazards are seen, and within which a hazard leaves no doubt. */
const SIGHT = 15;
const TOO_CLOSE = 1;
/** The extinction, in 1/m, of smoke that alerts as a hazard does. */
const THICK = 1;
/** Factors on the rate of unease, for each level of private, public and anxiety, and for a neuroticism of 1. */
const READINESS = [1.25, 0.8, 0.92];
const PANIC = 1.3;
const LARGEST_GROUP = 100;

/** For those whose profile has no `escape` of its own. */
export const enrolEscape = (ambitions: Ambitions, path: Path): Ambition =>
  ambitions.enrol({ name: 'escape', spec: { want: ['gone'], urgency: '1', when: [] }, path, handed: false });

export class Emergency {
  private alerts: PerAgent<Alert> | undefined;
  private evacuation: Evacuation | undefined;
  private hazards: Entity[] = [];
  private escape: Ambition | undefined;
  /** By persona. */
  private readonly ownEscapes = new Map<number, Ambition | undefined>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'ambitions' | 'now' | 'random' | 'report'>,
    private readonly crowds: readonly Crowd[],
    private readonly traits: Traits,
    private readonly surroundings: Surroundings,
    private readonly alarms: Alarms,
    /** Tells people's minds that they flee with that ambition, or with none that they flee no more. */
    private readonly tell: (changes: [Agent, Ambition | undefined][]) => void,
  ) {}

  /** Nothing, until there has been an alarm or a hazard. */
  get summary(): { alarmAt?: number; evacuationTime?: number | null; allClear?: true } {
    if (!this.evacuation) return {};
    const { began, remaining, lastLeft, isOver } = this.evacuation;
    const evacuationTime = remaining > 0 ? null : Math.round((lastLeft - began) * 10) / 10;
    return { alarmAt: began, evacuationTime, ...(isOver && { allClear: true }) };
  }

  get isUnderWay(): boolean {
    return this.deps.now.alarm === true || this.evacuation?.isOver === false;
  }

  /** Undefined unless an evacuation is under way. */
  responseOf(agent: Agent): AlarmResponse | undefined {
    if (!this.evacuation || this.evacuation.isOver) return undefined;
    const { flees = false, cue = 0 } = this.alerts?.of(agent) ?? {};
    if (this.traits.number(agent.slot, 'incapacitated')) return 'incapacitated';
    if (flees) return cue > 0 ? 'fleeing' : 'safe';
    if (cue === 0) return 'unaware';
    return this.traits.number(agent.slot, 'escapeProbability') === 0 ? 'staying' : 'hesitating';
  }

  /** Whether an alarm keeps people from coming in there. A single burst comes all the same. */
  shuts({ spec, middle }: Spawn): boolean {
    return this.deps.now.alarm === true && (spec.rate ?? spec.every) !== undefined && this.alarms.cueAt(middle) > 0;
  }

  update(leavers: ReadonlySet<Agent>, isSmokeNoticed: boolean): void {
    const { world, population, now } = this.deps;
    const { news } = this.alarms;
    if (news.allClear) this.calm();
    const isNews = news.sounded;
    news.sounded = news.allClear = false;
    const active = world.ground.zoning.hazards.length > 0 ? world.vocabulary.attribute('entity', 'active').index : -1;
    this.hazards = world.ground.zoning.hazards.filter(({ values }) => values[active]);
    if (!this.evacuation || this.evacuation.isOver) {
      if (!now.alarm && this.hazards.length === 0 && !isSmokeNoticed) return;
      this.evacuation = { began: now.time, remaining: 0, lastLeft: now.time, isOver: false };
    }
    const { bySlot } = (this.alerts ??= new PerAgent(population));
    const { id: ids } = population.columns;
    const deciding: Agent[] = [];
    const mayHaveFallen = this.traits.column('incapacitated') !== undefined;
    for (let slot = 0; slot < population.agents.length; slot++) {
      const agent = population.agents[slot];
      if (leavers.size > 0 && leavers.has(agent)) continue;
      if (mayHaveFallen && this.traits.number(slot, 'incapacitated')) {
        if (!bySlot[slot]?.cue) this.alertWith(bySlot[slot] ?? this.firstAlert(agent), CUES.hazard);
        continue;
      }
      const isTurn = (now.step + (ids[slot] >> 4)) % STEPS_PER_SECOND === 0;
      if (bySlot[slot]?.flees) {
        if (isTurn && this.isSafe(agent)) this.leave(agent);
        continue;
      }
      if (isNews || !bySlot[slot] || isTurn) this.look(agent);
      const alert = bySlot[slot]!;
      if (alert.rate > 0 && alert.left <= 1e-9) deciding.push(agent);
      alert.left -= alert.rate * STEP;
    }
    const fleeing = new Set(
      deciding
        .flatMap((agent) => this.partyOf(agent))
        .filter((agent) => !leavers.has(agent) && !this.traits.number(agent.slot, 'incapacitated')),
    );
    this.tell([...fleeing].map((agent) => [agent, this.flee(agent)]));
  }

  /** Someone who has been alerted hesitates no longer. */
  urge(agent: Agent): void {
    Object.assign(this.alerts?.of(agent) ?? {}, { left: 0, rate: 1 });
  }

  /** Counts someone as evacuated, once. */
  leave(agent: Agent): void {
    const alert = this.alerts?.of(agent);
    if (!alert?.cue) return;
    alert.cue = 0;
    this.evacuation!.remaining--;
    this.evacuation!.lastLeft = this.deps.now.time;
  }

  save(): SavedEmergency {
    return { alerts: this.alerts?.save(), evacuation: this.evacuation };
  }

  restore({ alerts, evacuation }: SavedEmergency): void {
    if (alerts) (this.alerts = new PerAgent<Alert>(this.deps.population)).restore(alerts);
    this.evacuation = evacuation;
  }

  /** Goes on with an evacuation from a save. How fast each grows uneasy is worked out at their next look. */
  resume(evacuation: Evacuation, alerted: (Omit<Alert, 'rate' | 'party'> & { agent: Agent })[]): void {
    this.alerts = new PerAgent(this.deps.population);
    for (const { agent, ...alert } of alerted)
      this.alerts.set(agent, { ...alert, rate: 0, party: this.partyOf(agent).length });
    const remaining = evacuation.isOver ? evacuation.remaining : alerted.filter(({ cue }) => cue > 0).length;
    this.evacuation = { ...evacuation, remaining };
  }

  /** The ambition that someone flees with. */
  escapeOf(agent: Agent): Ambition {
    return this.ownEscape(agent) ?? (this.escape ??= enrolEscape(this.deps.ambitions, []));
  }

  /** Works out the rate at which someone grows uneasy until their next look. */
  private look(agent: Agent): void {
    const { traits } = this;
    const { slot } = agent;
    const alert = this.alerts!.of(agent) ?? this.firstAlert(agent);
    const hazard = this.metresToHazard(slot);
    this.alertWith(alert, hazard < SIGHT ? CUES.hazard : this.alarms.cueAt(this.deps.population.spotOf(slot)));
    const probability = traits.number(slot, 'escapeProbability');
    const smoke = traits.number(slot, 'smokeSeen');
    if (smoke > 0) this.alertWith(alert, smoke >= THICK ? CUES.hazard : CUES.clear);
    const isEngulfed =
      smoke > 0 && this.deps.world.smoke.valueAt(this.deps.population.spotOf(slot), 'extinction') >= THICK;
    if (hazard < TOO_CLOSE || isEngulfed) alert.left = 0;
    if (probability === 0 || alert.hasDelay) {
      alert.rate = Number(probability > 0 && alert.cue > 0);
      return;
    }
    const levels = traits.levels(slot);
    const affecting = Math.min(
      Math.round(traits.number(slot, 'affectingNeighbours') * traits.deference(slot, levels)),
      10,
    );
    const neighbours = this.surroundings.nearest(slot, affecting, SIGHT);
    const fleeing = neighbours.filter((other) => this.alerts!.bySlot[other]?.flees).length;
    const readiness = levels.reduce(
      (product, level, scale) => product * power(READINESS[scale], level),
      power(PANIC, traits.number(slot, 'neuroticism')),
    );
    const rate = rateIn({ cue: alert.cue, probability, affecting, fleeing, staying: neighbours.length - fleeing });
    // A group goes when its first member does, and this makes that as late as any one of them would have gone.
    alert.rate = (readiness * rate) / Math.sqrt(alert.party);
  }

  private firstAlert(agent: Agent): Alert {
    const { random } = this.deps;
    const label = this.traits.label(agent.slot, 'escapeDelay');
    const delay = label === '' ? this.traits.number(agent.slot, 'escapeDelay') : DRILLS[label];
    const hasDelay = delay !== undefined;
    const left = hasDelay ? draw(delay, random) : drawThreshold(random);
    const alert = { cue: 0, left, rate: 0, hasDelay, party: this.partyOf(agent).length, flees: false };
    this.alerts!.set(agent, alert);
    return alert;
  }

  private alertWith(alert: Alert, cue: number): void {
    if (cue > 0 && alert.cue === 0) this.evacuation!.remaining++;
    alert.cue = Math.max(alert.cue, cue);
  }

  /** Of the nearest that can be seen. */
  private metresToHazard(slot: number): number {
    let least = Infinity;
    for (const hazard of this.hazards) {
      const spot = this.deps.population.spotOf(slot);
      if (distanceToBox(spot, hazard.box) > SIGHT) continue;
      const point = nearestPointOf(hazard, spot);
      if ([point, hazard.at].some(this.surroundings.sightOf(slot))) least = Math.min(least, distance(point, spot));
    }
    return least;
  }

  /** The members of a group have consecutive ids. */
  private partyOf(agent: Agent): Agent[] {
    const { group } = agent;
    const party = group ? [] : [agent];
    for (let id = group; group && id < group + LARGEST_GROUP; id++) {
      const other = this.deps.population.byId.get(id);
      if (other && other.group !== group) break;
      if (other) party.push(other);
    }
    return party;
  }

  /** Returns the ambition to flee with. */
  private flee(agent: Agent): Ambition {
    const { world, population } = this.deps;
    const alert = this.alerts!.of(agent)!;
    this.alertWith(alert, CUES.clear);
    alert.flees = true;
    this.traits.set(agent.slot, 'escaping', 1);
    const { familiarExit } = population.known;
    const isStranger = population.valueOf(agent.slot, familiarExit) === world.vocabulary.encode(HUMAN.familiarExit);
    const spawn = this.crowds[agent.crowd].spawns.at(agent.spawn);
    const entrance = isStranger && spawn && wayIn(world, spawn);
    if (entrance) population.setValue(agent.slot, world.vocabulary.declare('agent', 'familiarExit', 0), entrance.id);
    this.deps.report('escape', agent);
    return this.escapeOf(agent);
  }

  private ownEscape({ persona }: Agent): Ambition | undefined {
    const { population, ambitions } = this.deps;
    if (!this.ownEscapes.has(persona)) {
      const held = population.personas[persona].ambitions.map((index) => ambitions.all[index]);
      this.ownEscapes.set(
        persona,
        held.find(({ name }) => nameKey(name) === 'escape'),
      );
    }
    return this.ownEscapes.get(persona);
  }

  /** Whether someone has what their own `escape` wants, as at an assembly point. */
  private isSafe(agent: Agent): boolean {
    const own = this.ownEscape(agent);
    return own?.changes.length === 0 && allHold(own.conditions, this.deps.population.scopeOf(agent));
  }

  private calm(): void {
    const fleeing = (this.alerts?.entries() ?? []).filter(([, { flees }]) => flees);
    for (const [{ slot }] of fleeing) this.traits.set(slot, 'escaping', 0);
    for (const trait of ['smokeSeen', 'inRefuge'] as const)
      for (const { slot } of this.traits.column(trait) ? this.deps.population.agents : [])
        this.traits.set(slot, trait, 0);
    this.alerts?.bySlot.fill(undefined);
    if (this.evacuation) this.evacuation.isOver = true;
    this.tell(fleeing.map(([agent]) => [agent, undefined]));
  }
}

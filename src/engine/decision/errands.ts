// Carries out what any agent engine decides: go to a station, queue, wait for it to open, and use it.
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import { allHold } from '../core/expression/compiler.ts';
import { STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import { distance } from '../core/geometry/region.ts';
import { isSameGoal, type Goal } from '../routing/goal.ts';
import { addTo } from '../core/numeric/maps.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { draw } from '../core/random/distribution.ts';
import { isEnclosure, isExit, isWalkIn, type Entity, type Station } from '../world/entity.ts';
import { SPACING } from '../world/place.ts';
import type { Deps } from './deps.ts';
import { restoredErrand, savedErrand, stationAt, type Errand, type Outcome, type SavedErrand } from './errand.ts';
import { Queues } from './queues.ts';
import { landEffects, mayStart, releaseStock, scopeAt, setStockAside, shortened, takeTurnAtExit } from './serving.ts';

export interface SavedErrands {
  /** By row. */
  errands: (SavedErrand | null)[];
  outcomes: [agent: number, Outcome][];
  /** These two also give the order in which people are seen to, which the errands do not. */
  timers: [step: number, agents: number[]][];
  watching: number[];
}

/** Finds the second person of the services that need one. */
export interface Partners {
  /** Whether the person whose station it is will wait for the agent. */
  receives(agent: Agent, station: Station): boolean;
  /** The id of the one who now serves the agent, or 0 while nobody can. */
  engage(agent: Agent, station: Station): number;
  /** The service that someone was engaged for is over. */
  release(partner: number): void;
}

export interface ErrandListener {
  finished(agent: Agent, station: Station): void;
  /** Whether the agent, who has just been served, is to be served again without giving up its place. */
  staysOn(agent: Agent): boolean;
  /** The service has taken its user out of the world. */
  left(agent: Agent, station: Station, waited: number): void;
}

/** Metres from a station's places, or from the end of its queue, at which someone has come to it. */
const NEAR = 2.5;

/** Someone who cannot get to their place for so many seconds uses the service from within so many metres. */
const JOSTLED = 5;
const STRETCH = 1.2;
/** Metres from their place within which the next is served at once: from a line, and from a loose crowd. */
const STEP_UP = { line: 2.5, crowd: 4 };

/** Passing through one is the event `leave` alone. */
const isWayOut = (station: Station): boolean => isExit(station) || station.service.boards;

export class Errands {
  readonly all: PerAgent<Errand>;
  /** What has ended since each agent last thought. */
  readonly outcomes = new Map<number, Outcome>();
  /** By step: the agents whose service may end then. */
  private timers = new Map<number, number[]>();
  /** The agents that wait for a condition. */
  private watching = new Set<number>();
  private readonly queues: Queues;

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'random' | 'report'>,
    private readonly listener: ErrandListener,
    private readonly partners: Partners,
  ) {
    this.all = new PerAgent(deps.population);
    this.queues = new Queues(deps, this.all);
  }

  /** Sends an agent to a station in place of what it was doing. The claim counts from now, so others choose elsewhere. */
  begin(agent: Agent, station: Station): void {
    this.cancel(agent);
    if (station.service.isPersonal && !this.partners.receives(agent, station)) return this.end(agent, 'failed');
    const errand: Errand = {
      station,
      phase: 'going',
      place: -1,
      since: this.deps.now.time,
      waited: 0,
      ends: -1,
      running: undefined,
      with: 0,
      reactions: undefined,
    };
    this.all.set(agent, errand);
    station.claims++;
    this.direct(agent, errand);
  }

  /** Goes on with an errand from a save, and finds its place again. With no slot left for it, it queues. */
  resume(agent: Agent, errand: Errand): void {
    const { station, phase, since, running, ends } = errand;
    this.all.set(agent, errand);
    station.claims++;
    if (phase !== 'going' && !isWalkIn(station)) this.queues.join(agent, errand, station);
    else if (!running) errand.phase = 'going';
    errand.since = since;
    if (errand.phase === 'going') return this.direct(agent, errand);
    if (errand.phase === 'queuing') Object.assign(errand, { running: undefined, with: 0 });
    if (errand.phase === 'queuing' || phase === 'queuing' || phase === 'approaching') return;
    errand.phase = phase;
    if (running) setStockAside(this.deps, agent, running);
    if (running && ends >= 0) addTo(this.timers, ends, agent.id);
    else this.watching.add(agent.id);
  }

  /** Ends an errand early, releasing its slot, its place in the queue and its stock. */
  cancel(agent: Agent, outcome?: Outcome): void {
    const errand = this.all.of(agent);
    const running = errand?.running;
    if (running) {
      releaseStock(this.deps, agent, running);
      this.deps.report('interrupt', agent, running, { with: errand.with });
    } else if (errand?.phase === 'queuing' || errand?.phase === 'waiting') {
      this.deps.report('renege', agent, errand.station, {
        waited: errand.waited + this.deps.now.time - errand.since,
      });
    }
    this.end(agent, outcome);
  }

  /** Fails every errand at an entity that is about to go or to move. */
  evict(entity: Entity): void {
    const ids = this.concerning((other) => other === entity).map(([{ id }]) => id);
    // The queue goes from its end first, so that nobody is moved up or given a slot in vain.
    for (const id of new Set([...entity.queue.toReversed(), ...ids]))
      this.cancel(this.deps.population.byId.get(id)!, 'failed');
  }

  /** Sends those whose places have moved to the new ones. Call it when the world has been rearranged. */
  redirect(): void {
    const { world } = this.deps;
    const { places } = world;
    const doubtful = this.concerning((entity) => !places.knows(entity));
    const stranded = doubtful
      .map(([, { station }]) => station)
      .filter((station) => places.standsAt(station).length === 0);
    for (const { entity } of new Set(stranded)) this.evict(entity);
    for (const [agent, errand] of doubtful) {
      const goal = this.deps.steering.goals[agent.slot];
      if (!goal || this.all.of(agent) !== errand) continue;
      const wanted = errand.phase === 'going' ? places.standsAt(errand.station) : [this.queues.placeOf(errand)];
      if (!wanted.some((place) => isSameGoal(place.goal, goal))) this.direct(agent, errand);
    }
  }

  /** The agent has come within the distance that its phase asks for, or to the end of a plain walk. */
  arrive(agent: Agent): void {
    const errand = this.all.of(agent);
    if (!errand) return this.end(agent, 'done');
    const { station } = errand;
    if (errand.phase === 'going' && !isWalkIn(station)) this.queues.join(agent, errand, station);
    else if (errand.phase === 'going' || (errand.phase === 'approaching' && !station.service.boards)) {
      errand.phase = 'waiting';
      errand.since = this.deps.now.time;
      this.watching.add(agent.id);
      this.watch(agent, errand);
    }
  }

  /** In the queue, or at the station. It must have come near. */
  placeOf(errand: Errand): Goal {
    return this.queues.placeOf(errand).goal;
  }

  /** These three are for someone who waits at a vehicle's door: they make for it, go back to wait, or pass through. */
  stepUp(agent: Agent): void {
    this.queues.promote(agent);
  }

  standBack(agent: Agent): void {
    const errand = this.all.of(agent)!;
    this.queues.leave(agent, errand, errand.station);
    this.queues.join(agent, errand, errand.station);
  }

  board(agent: Agent): void {
    this.watch(agent, Object.assign(this.all.of(agent)!, { phase: 'waiting' as const }));
  }

  /** Ends the services whose time is up, and starts or ends those whose condition has come true. */
  update(): void {
    const { population, now } = this.deps;
    for (const id of this.timers.get(now.step) ?? []) {
      const agent = population.byId.get(id);
      const errand = agent && this.all.of(agent);
      if (errand?.ends === now.step && errand.running) this.finish(agent!, errand);
    }
    this.timers.delete(now.step);
    for (const id of [...this.watching]) {
      const slot = this.watching.has(id) ? population.slotOf(id) : -1;
      if (slot >= 0) this.watch(population.agents[slot], this.all.bySlot[slot]!);
    }
  }

  /** What is enough to look at now and then: patience, the end of a queue that has grown, and being jostled. */
  review(agent: Agent): void {
    const errand = this.all.of(agent);
    if (!errand) return;
    const { population, now } = this.deps;
    const seconds = now.time - errand.since;
    if (errand.phase === 'going') this.deps.steering.walks.alert[agent.slot] = this.nearness(errand.station);
    else if (errand.phase === 'using') {
      // Someone whose place is taken, as where slots outnumber places, would circle it for ever.
      if (seconds > JOSTLED && this.deps.steering.isStraining(agent.slot)) this.deps.steering.stop(agent.slot);
    } else if (errand.phase === 'approaching') {
      if (seconds > JOSTLED && this.deps.steering.remaining(agent.slot) < STRETCH + 0.1 * (seconds - JOSTLED))
        this.arrive(agent);
    } else if (seconds > population.valueOf(agent.slot, population.known.patience)) {
      // Patience is for queues. Waiting for a train is part of the plan.
      const { station } = errand;
      if (station.service.opens.length === 0 && !isWayOut(station)) this.cancel(agent, 'gave up');
    }
  }

  save(): SavedErrands {
    return {
      errands: this.all.save().map((errand) => errand && savedErrand(errand)),
      outcomes: [...this.outcomes],
      timers: [...this.timers],
      watching: [...this.watching],
    };
  }

  restore({ errands, outcomes, timers, watching }: SavedErrands): void {
    this.all.restore(errands.map((errand) => errand && restoredErrand(this.deps.world, errand)));
    for (const [id, outcome] of outcomes) this.outcomes.set(id, outcome);
    this.timers = new Map(timers);
    this.watching = new Set(watching);
  }

  /** The errands at some entities, by row. */
  private concerning(isMeant: (entity: Entity) => boolean): [Agent, Errand][] {
    const { population } = this.deps;
    const found: [Agent, Errand][] = [];
    this.all.bySlot.forEach((errand, slot) => {
      if (errand && (isMeant(errand.station.entity) || (errand.running && isMeant(errand.running.entity))))
        found.push([population.agents[slot], errand]);
    });
    return found;
  }

  private nearness(station: Station): number {
    if (isWalkIn(station)) return 0;
    const { queue, box } = station.entity;
    const { length } = queue;
    // People learn that an area is full before they are in it.
    if (isEnclosure(station.entity) && station.claims > station.service.slots)
      return NEAR + SPACING * length + hypot(box.maxX - box.minX, box.maxY - box.minY);
    if (length === 0) return NEAR;
    const line = this.deps.world.places.lineAt(station.entity);
    if (line.hasLine) return NEAR + SPACING * length;
    // A crowd that walls hem in reaches farther.
    return Math.max(NEAR + SPACING * Math.sqrt(length), line.metresTo(length, station.entity.at));
  }

  private direct(agent: Agent, errand: Errand): void {
    const { world, population } = this.deps;
    const { station } = errand;
    if (errand.phase === 'going') {
      const goal = world.places.approach(station, population.spotOf(agent.slot));
      if (goal) this.deps.steering.walk(agent.slot, goal, this.nearness(station));
      else this.end(agent, 'failed');
    } else if (!isWalkIn(station)) this.queues.sendToPlace(agent, errand, station);
  }

  private watch(agent: Agent, errand: Errand): void {
    const { deps } = this;
    const station = errand.running ?? errand.station;
    const { opens, until = [] } = station.service;
    if (!allHold(errand.running ? until : opens, scopeAt(deps, agent, station))) return;
    if (!errand.running && isExit(station) && !takeTurnAtExit(deps, station)) return;
    if (!errand.running && (station.service.provider ?? station.service.isPersonal)) {
      errand.with = this.partners.engage(agent, station);
      if (!errand.with) return;
    }
    this.watching.delete(agent.id);
    if (errand.running) return this.finish(agent, errand);
    if (!mayStart(deps, agent, station)) return this.end(agent, 'failed');
    errand.waited += deps.now.time - errand.since;
    errand.phase = 'using';
    errand.reactions = undefined;
    const tally = this.tallyOf(station);
    tally.waited += errand.waited;
    tally.longestWait = Math.max(tally.longestWait, errand.waited);
    this.run(agent, errand, station, errand.waited);
  }

  /** The uses of a service that people offer are counted together. */
  private tallyOf(station: Station): Station {
    return station.service.isPersonal ? this.deps.world.catalogue.offerOf(station).stations[0] : station;
  }

  private part(errand: Errand): void {
    if (errand.with) this.partners.release(errand.with);
    errand.with = 0;
  }

  private run(agent: Agent, errand: Errand, station: Station, waited: number): void {
    const { deps } = this;
    const { takes, until } = station.service;
    errand.running = station;
    this.tallyOf(station).uses++;
    if (!isWayOut(station)) deps.report('start', agent, station, { waited, with: errand.with });
    const steps = Math.round(STEPS_PER_SECOND * shortened(draw(takes, deps.random, 0), deps.now));
    if (steps === 0) return this.finish(agent, errand);
    setStockAside(deps, agent, station);
    errand.ends = until ? -1 : deps.now.step + steps;
    if (until) this.watching.add(agent.id);
    else addTo(this.timers, errand.ends, agent.id);
  }

  private finish(agent: Agent, errand: Errand): void {
    const { deps } = this;
    const { population } = deps;
    const station = errand.running!;
    errand.running = undefined;
    landEffects(deps, agent, station);
    if (!isWayOut(station)) deps.report('finish', agent, station, { with: errand.with });
    this.part(errand);
    this.listener.finished(agent, station);

    const reaction = this.nextReaction(agent, errand, station);
    if (reaction) return this.run(agent, errand, reaction, 0);
    const own = errand.station;
    const isGone = population.valueOf(agent.slot, population.known.gone) !== 0;
    if (!isGone && own.entity.queue.length > 0 && this.listener.staysOn(agent)) {
      Object.assign(errand, { phase: 'waiting', since: deps.now.time, waited: 0 });
      this.watching.add(agent.id);
      return;
    }
    this.end(agent, 'done');
    if (!isGone) return;
    own.left++;
    this.listener.left(agent, own, errand.waited);
  }

  /** Notes what a service that has finished sets off, and gives the next of all that were set off that can start. */
  private nextReaction(agent: Agent, errand: Errand, finished: Station): Station | undefined {
    const { world } = this.deps;
    if (finished.service.reactions.length === 0 && !errand.reactions) return undefined;
    const reactions = (errand.reactions ??= { pending: [], fired: [errand.station.key] });
    const isNew = (station: Station): boolean => !reactions.fired.some((key) => stationAt(world, key) === station);
    const triggered = world
      .triggeredBy(finished)
      .filter(isNew)
      .map(({ key }) => key);
    reactions.fired.push(...triggered);
    reactions.pending.unshift(...triggered);
    while (reactions.pending.length > 0) {
      const reaction = stationAt(world, reactions.pending.shift()!);
      if (reaction && mayStart(this.deps, agent, reaction)) return reaction;
    }
    return undefined;
  }

  private end(agent: Agent, outcome?: Outcome): void {
    const errand = this.all.of(agent);
    this.deps.steering.stop(agent.slot);
    if (outcome) this.outcomes.set(agent.id, outcome);
    if (!errand) return;
    const { station } = errand;
    station.claims--;
    this.part(errand);
    const next = this.queues.leave(agent, errand, station);
    this.all.set(agent, undefined);
    this.watching.delete(agent.id);
    // The next steps up as the last one finishes, and the step is part of the service.
    if (!next) return;
    const metres = distance(this.deps.population.spotOf(next.slot), this.queues.placeOf(this.all.of(next)!).goal);
    if (metres >= STEP_UP[this.deps.world.places.lineAt(station.entity).hasLine ? 'line' : 'crowd']) return;
    this.all.of(next)!.phase = 'waiting';
    this.watching.add(next.id);
  }
}

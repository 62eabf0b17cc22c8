// Watches over a plan under way: each step's station is chosen when its turn comes, and changed for a clearly better one.
import type { Agent } from '../agents/population.ts';
import { routerOf } from '../locomotion/deps.ts';
import { allHold } from '../core/expression/compiler.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { isExit, type Station } from '../world/entity.ts';
import type { Deps } from './deps.ts';
import type { Choice, Choices, Chooser, Rival } from './choice.ts';
import { stationAt, type Errand } from './errand.ts';
import type { Errands } from './errands.ts';
import { avoidedAt, type Mind } from './mind.ts';
import { openTo, passesFilters } from './search.ts';
import { mayStart, scopeAt } from './serving.ts';

/** Seconds between looks at the other queues. */
const LOOK_AROUND = 10;
/** Metres within which someone who is held up takes another exit. */
const AT_HAND = 1.8;
/** They do so from up to so many metres if it is within this share of the way to their own. */
const MUCH_NEARER = { metres: 8, share: 0.45 };
const EXITS_TRIED = 4;

export class PlanMonitor {
  constructor(
    private readonly deps: Deps<
      'world' | 'population' | 'steering' | 'now' | 'knowledge' | 'permissions' | 'congestion' | 'offering'
    >,
    private readonly errands: Errands,
    private readonly choices: Choices,
  ) {}

  /** Sets out for the station that the plan's first step names. */
  setOut(agent: Agent, mind: Mind): true {
    this.deps.permissions.shun(agent, []);
    mind.isUnderWay = true;
    this.errands.begin(agent, stationAt(this.deps.world, mind.plan[0].station)!);
    mind.looksAt = this.deps.now.time + LOOK_AROUND;
    return true;
  }

  /** Starts the next step of a plan made earlier. Returns false if it cannot be done any more. */
  resume(agent: Agent, mind: Mind): boolean {
    const [step] = mind.plan;
    const planned = step && stationAt(this.deps.world, step.station);
    if (!planned) return false;
    const station = step.pinned ? planned : this.bestAlike(agent, mind, planned)?.station;
    if (!station || !mayStart(this.deps, agent, station)) return false;
    return this.turnTo(agent, mind, station);
  }

  /** Looks after an errand that has not yet started. Returns false if it has become pointless. */
  keepOn(agent: Agent, mind: Mind, errand: Errand): boolean {
    const { deps } = this;
    const { station } = errand;
    if (!allHold(station.service.requires, scopeAt(deps, agent, station))) return false;
    const isTimeToLook = deps.now.time >= mind.looksAt || mind.version !== deps.world.version;
    if (isTimeToLook) {
      mind.looksAt = deps.now.time + LOOK_AROUND;
      mind.version = deps.world.version;
      if (mind.plan.length > 1 && !this.canFinish(agent, mind)) return false;
    }
    const isGoing = errand.phase === 'going';
    if (isGoing && isExit(station) && this.takeExitAtHand(agent, mind, station)) return true;
    // Those who leave watch for a better way at every turn, and those on an errand only when they look around.
    const isLeaving = isExit(station) || station.service.boards;
    const ponders =
      isGoing && (isLeaving || isTimeToLook) && deps.congestion.ponders(agent, this.choices.speedOf(agent), isLeaving);
    const waits =
      (errand.phase === 'waiting' && !isExit(station)) ||
      errand.phase === 'queuing' ||
      (isGoing && station.entity.queue.length > 0);
    if (!ponders && !(waits && isTimeToLook) && !(isGoing && deps.knowledge?.hasJustFound(station))) return true;
    if (this.switchStation(agent, mind, errand, ponders)) deps.congestion.commit(agent);
    else if (ponders) deps.congestion.reconsider(agent, this.choices.speedOf(agent));
    return true;
  }

  /** Makes a station that of the plan's first step, and sets out for it. */
  private turnTo(agent: Agent, mind: Mind, station: Station): true {
    mind.plan[0].station = station.key;
    return this.setOut(agent, mind);
  }

  private chooserOf(agent: Agent, mind: Mind): Chooser {
    const { population, now } = this.deps;
    return {
      agent,
      from: population.spotOf(agent.slot),
      scope: population.scopeOf(agent),
      avoids: avoidedAt(mind, now.time),
    };
  }

  /** Whether the later steps are still to be had, so that nobody queues for cash for a coffee that has sold out. */
  private canFinish(agent: Agent, { plan }: Mind): boolean {
    const { world, population } = this.deps;
    const scope = population.scopeOf(agent);
    return plan.slice(1).every(({ station: key, pinned }) => {
      const station = stationAt(world, key);
      if (!station || pinned || station.service.filters.length === 0) return station !== undefined;
      return world.catalogue
        .alike(station)
        .some((offer) => openTo(this.deps, offer, agent).some((other) => passesFilters(other, scope)));
    });
  }

  private bestAlike(agent: Agent, mind: Mind, station: Station, rival?: Rival): Choice | undefined {
    const chooser = this.chooserOf(agent, mind);
    const offers = this.deps.world.catalogue.alike(station).filter(({ service, stations }) => {
      chooser.scope.self = stations[0].entity;
      return service.requires.every(
        (condition) => service.filters.includes(condition) || condition.gap(chooser.scope) === 0,
      );
    });
    return this.choices.among(offers, chooser, rival);
  }

  /** Someone whom the crowd has carried to another way out does not fight back to their own. */
  private takeExitAtHand(agent: Agent, mind: Mind, own: Station): boolean {
    const { deps, choices } = this;
    const { world, steering } = deps;
    if (!steering.isHeldUp(agent.slot) || steering.remaining(agent.slot) < 2 * AT_HAND || mind.plan[0].pinned)
      return false;
    const reach = clamp(MUCH_NEARER.share * steering.remaining(agent.slot), AT_HAND, MUCH_NEARER.metres);
    const from = deps.population.spotOf(agent.slot);
    const isAtHand = (station: Station): boolean => {
      if (station === own || !isExit(station) || distanceToBox(from, station.entity.box) > reach) return false;
      const scope = scopeAt(deps, agent, station);
      if (!allHold(station.service.opens, scope) || !mayStart(deps, agent, station)) return false;
      const goal = world.places.approach(station, from)!;
      const metres = routerOf(deps, agent.slot).metres(from, goal, this.deps.permissions.accessIn(scope));
      if (metres < AT_HAND) return true;
      const reluctance =
        choices.reluctance(agent, station, station.claims) - choices.reluctance(agent, own, own.claims);
      const isKnown = deps.knowledge?.knows(agent, station.entity) ?? true;
      return isKnown && metres + Math.max(reluctance, 0) * choices.speedOf(agent) < reach;
    };
    const other = world.catalogue
      .alike(own)
      .flatMap((offer) => offer.nearest(from, EXITS_TRIED))
      .find(isAtHand);
    return other !== undefined && this.turnTo(agent, mind, other);
  }

  private switchStation(agent: Agent, mind: Mind, errand: Errand, heedsJams: boolean): boolean {
    const { station } = errand;
    const [step] = mind.plan;
    if (step.pinned) return false;
    const chooser = this.chooserOf(agent, mind);
    const { queue } = station.entity;
    const ahead =
      errand.phase === 'waiting' ? 0 : (station.service.boards ? 0 : station.service.slots) + queue.indexOf(agent.id);
    const own =
      errand.phase === 'going'
        ? this.choices.ofOwn(station, chooser, heedsJams)
        : this.choices.cost(station, chooser.scope, 0, ahead);
    const seconds =
      own === Infinity
        ? Infinity
        : this.deps.congestion.worthChangingBelow(
            own,
            agent,
            Number(isExit(station) && station.entity.id === step.firstChoice),
          );
    const other =
      seconds > station.service.typicalSeconds && this.bestAlike(agent, mind, station, { station, seconds });
    if (!other) return false;
    return this.turnTo(agent, mind, other.station);
  }
}

// Following a plan: each step's station is chosen when its turn comes, and changed for a clearly better one.
import type { Agent } from '../agents/population.ts';
import { routerOf, type Stage } from '../agents/stage.ts';
import { allHold } from '../core/expression/compiler.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { worthChangingBelow } from '../locomotion/jams.ts';
import type { Travel } from '../locomotion/travel.ts';
import { isExit, type Station } from '../world/entity.ts';
import type { Choice, Choices, Chooser, Rival } from './choice.ts';
import { stationAt, type Errand } from './errand.ts';
import type { Errands } from './errands.ts';
import { avoidedAt, type Course } from './mind.ts';
import { openTo, passesFilters } from './search.ts';
import { mayStart, scopeAt } from './serving.ts';

/** Seconds between looks at the other queues. */
const LOOK_AROUND = 10;
/** Metres within which someone who is held up takes another exit. */
const AT_HAND = 1.8;
/** They do so from up to so many metres if it is within this share of the way to their own. */
const MUCH_NEARER = { metres: 8, share: 0.45 };
const EXITS_TRIED = 4;

export class Following {
  constructor(
    private readonly stage: Stage,
    private readonly travel: Travel,
    private readonly errands: Errands,
    private readonly choices: Choices,
  ) {}

  /** Sets out for the station that the plan's first step names. */
  setOut(agent: Agent, course: Course): void {
    this.travel.passes.shun(agent, []);
    course.isUnderWay = true;
    this.errands.begin(agent, stationAt(this.stage.world, course.plan[0].station)!);
    course.looksAt = this.stage.now.time + LOOK_AROUND;
  }

  /** Starts the next step of a plan made earlier. Returns false if it cannot be done any more. */
  resume(agent: Agent, course: Course): boolean {
    const [step] = course.plan;
    const planned = step && stationAt(this.stage.world, step.station);
    if (!planned) return false;
    const station = step.pinned ? planned : this.bestAlike(agent, course, planned)?.station;
    if (!station || !mayStart(this.stage, agent, station)) return false;
    return this.turnTo(agent, course, station);
  }

  /** Looks after an errand that has not yet started. Returns false if it has become pointless. */
  keepOn(agent: Agent, course: Course, errand: Errand): boolean {
    const { stage, travel } = this;
    const { station } = errand;
    if (!allHold(station.service.requires, scopeAt(stage, agent, station))) return false;
    const isTimeToLook = stage.now.time >= course.looksAt || course.version !== stage.world.version;
    if (isTimeToLook) [course.looksAt, course.version] = [stage.now.time + LOOK_AROUND, stage.world.version];
    if (isTimeToLook && !this.canFinish(agent, course)) return false;
    const isGoing = errand.phase === 'going';
    if (isGoing && isExit(station) && this.takeExitAtHand(agent, course, station)) return true;
    const ponders = isGoing && travel.jams.ponders(agent);
    const waits =
      (errand.phase === 'waiting' && !isExit(station)) ||
      errand.phase === 'queuing' ||
      (isGoing && station.entity.queue.length > 0);
    if (!ponders && !(waits && isTimeToLook) && !(isGoing && stage.knowledge?.hasJustFound(station))) return true;
    if (this.switchStation(agent, course, errand, station)) travel.jams.commit(agent);
    else if (ponders) travel.jams.reconsider(agent, this.choices.speedOf(agent));
    return true;
  }

  /** Makes a station that of the plan's first step, and sets out for it. */
  private turnTo(agent: Agent, course: Course, station: Station): true {
    course.plan[0].station = station.key;
    this.setOut(agent, course);
    return true;
  }

  private chooserOf(agent: Agent, course: Course): Chooser {
    const { population, now } = this.stage;
    return {
      agent,
      from: population.steering.spotOf(agent.slot),
      scope: population.scopeOf(agent),
      avoids: avoidedAt(course, now.time),
    };
  }

  /** Whether the later steps are still to be had, so that nobody queues for cash for a coffee that has sold out. */
  private canFinish(agent: Agent, { plan }: Course): boolean {
    if (plan.length < 2) return true;
    const { world, population } = this.stage;
    const scope = population.scopeOf(agent);
    return plan.slice(1).every(({ station: key, pinned }) => {
      const station = stationAt(world, key);
      if (!station || pinned || station.service.filters.length === 0) return station !== undefined;
      return world.catalogue
        .alike(station)
        .some((offer) => openTo(this.stage, offer, agent).some((other) => passesFilters(other, scope)));
    });
  }

  private bestAlike(agent: Agent, course: Course, station: Station, rival?: Rival): Choice | undefined {
    const chooser = this.chooserOf(agent, course);
    const offers = this.stage.world.catalogue.alike(station).filter(({ service, stations }) => {
      chooser.scope.self = stations[0].entity;
      return service.requires.every(
        (condition) => service.filters.includes(condition) || condition.gap(chooser.scope) === 0,
      );
    });
    return this.choices.among(offers, chooser, rival);
  }

  /** Someone whom the crowd has carried to another way out does not fight back to their own. */
  private takeExitAtHand(agent: Agent, course: Course, own: Station): boolean {
    const { stage, choices } = this;
    const { world } = stage;
    const { steering } = stage.population;
    if (!steering.isHeldUp(agent.slot) || steering.remaining(agent.slot) < 2 * AT_HAND || course.plan[0].pinned)
      return false;
    const reach = clamp(MUCH_NEARER.share * steering.remaining(agent.slot), AT_HAND, MUCH_NEARER.metres);
    const from = steering.spotOf(agent.slot);
    const isAtHand = (station: Station): boolean => {
      if (station === own || !isExit(station) || distanceToBox(from, station.entity.box) > reach) return false;
      const scope = scopeAt(stage, agent, station);
      if (!allHold(station.service.opens, scope) || !mayStart(stage, agent, station)) return false;
      const goal = world.places.approach(station, from)!;
      const metres = routerOf(stage, agent.slot).metres(from, goal, this.travel.passes.accessIn(scope));
      if (metres < AT_HAND) return true;
      const reluctance =
        choices.reluctance(agent, station, station.claims) - choices.reluctance(agent, own, own.claims);
      const isKnown = stage.knowledge?.knows(agent, station.entity) ?? true;
      return isKnown && metres + Math.max(reluctance, 0) * choices.speedOf(agent) < reach;
    };
    const other = world.catalogue
      .alike(own)
      .flatMap((offer) => offer.nearest(from, EXITS_TRIED))
      .find(isAtHand);
    return other !== undefined && this.turnTo(agent, course, other);
  }

  private switchStation(agent: Agent, course: Course, errand: Errand, station: Station): boolean {
    const [step] = course.plan;
    if (step.pinned) return false;
    const chooser = this.chooserOf(agent, course);
    const { queue } = station.entity;
    const ahead = errand.phase === 'waiting' ? 0 : station.service.slots + queue.indexOf(agent.id);
    const own =
      errand.phase === 'going'
        ? this.choices.at(station, chooser, station.claims - 1)?.seconds
        : this.choices.cost(station, chooser.scope, 0, ahead);
    const seconds =
      own === undefined
        ? Infinity
        : worthChangingBelow(own, agent, isExit(station) && station.entity.id === step.firstChoice);
    const other =
      seconds > station.service.typicalSeconds && this.bestAlike(agent, course, station, { station, seconds });
    if (!other) return false;
    return this.turnTo(agent, course, other.station);
  }
}

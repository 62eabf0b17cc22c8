// Picks among stations by the seconds until the service would be over, with a little whim.
import type { Agent } from '../agents/population.ts';
import { allHold } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import type { Spot } from '../surface/spot.ts';
import { ROUGHLY, type Offer } from '../world/catalogue.ts';
import { isExit, isWalkIn, type Station } from '../world/entity.ts';
import { HUMAN } from '../world/kinds.ts';
import type { Deps } from './deps.ts';
import { openTo, passesFilters } from './search.ts';

export interface Choice {
  station: Station;
  goal: Goal;
  seconds: number;
}

export type Rival = Pick<Choice, 'station' | 'seconds'>;

/** Who chooses, from where, and in what state, which may be a supposed one. */
export interface Chooser {
  agent: Agent;
  from: Spot;
  scope: Scope;
  /** An entity that it will not go to, or 0. */
  avoids: number;
}

/** The least seconds that one user holds a slot for. */
const SHORTEST = 1;
/** At a stop: the share of a walk that counts although there is time for it, and the seconds for each at the same door. */
const BOARDING = { walk: 0.4, each: 2 };
/** Seconds that a service is expected to stay shut. */
const SHUT = 300;
/** Seconds of walking that people take on to have company at a social service. */
const ALONE = 15;
/** Up to so many seconds and this share of the walk are added at random, so that equal things are used about evenly. */
const WHIM = { seconds: 8, share: 0.25 };
/** Metres from a seat within which someone is on it, and has no whim to change to another. */
const SEATED = 0.45;
/** A way out is chosen more soberly. */
const EXIT_WHIM = { seconds: 0.5, share: 0.05 };
/** So many others bound for an exit halve the reluctance to take it. */
const A_FEW = 3;
/** Someone who has a station already weighs no more than so many others of an offer against it, exits apart. */
const RIVALS_WEIGHED = 3;
/** Metres by which a standing place may be nearer than its entity. */
const PLACES_REACH = 2;

/** A station that has yet to be routed to, with the least that it could cost, whim included. */
interface Candidate {
  station: Station;
  whim: number;
  bound: number;
}

export class Choices {
  constructor(
    private readonly deps: Deps<
      'world' | 'population' | 'random' | 'knowledge' | 'permissions' | 'congestion' | 'offering'
    >,
  ) {}

  speedOf({ slot }: Agent): number {
    const { population } = this.deps;
    return Math.max(population.valueOf(slot, population.known.speed), 0.1);
  }

  /** The best station of some offers, if any can be reached. With a `rival`, only another that beats its cost. */
  among(offers: readonly Offer[], chooser: Chooser, rival?: Rival): Choice | undefined {
    let best: Choice | undefined;
    for (const offer of offers) best = this.bestOf(offer, chooser, (best ?? rival)?.seconds ?? Infinity, rival) ?? best;
    return best;
  }

  /** The best that costs under `least`. Routes are dear, so the stations are routed to in the order of their bounds. */
  bestOf(offer: Offer, chooser: Chooser, least: number, rival?: Rival): Choice | undefined {
    const { agent, from } = chooser;
    const { typicalSeconds } = offer.service;
    const speed = this.speedOf(agent);
    const open = openTo(this.deps, offer, agent);
    const isSorted = open === offer.stations;
    let stations = isSorted ? offer.roughlyNearest(from, 8) : open;
    // The lowest bound is last.
    const pending: Candidate[] = [];
    let best: Choice | undefined;
    let routes = rival && !offer.service.leaves ? RIVALS_WEIGHED : Infinity;
    for (let tried = 0; routes-- > 0;) {
      for (; tried < open.length; tried++) {
        if (tried === stations.length) stations = offer.roughlyNearest(from, 2 * tried);
        const station = stations[tried];
        const beeline = Math.max(distanceToBox(from, station.entity.box) - PLACES_REACH, 0) / speed;
        const lowest = pending.length > 0 ? Math.min(pending[pending.length - 1].bound, least) : least;
        if (isSorted && beeline - (2 * ROUGHLY) / speed + typicalSeconds >= lowest) break;
        const candidate =
          beeline + typicalSeconds < least && station !== rival?.station && this.candidate(station, chooser, beeline);
        if (!candidate || candidate.bound >= least) continue;
        let place = pending.push(candidate) - 1;
        for (; place > 0 && pending[place - 1].bound <= candidate.bound; place--) pending[place] = pending[place - 1];
        pending[place] = candidate;
      }
      const next = pending.pop();
      if (!next || next.bound >= least) return best;
      const choice = this.at(next.station, chooser, next.station.claims, least - next.whim - typicalSeconds);
      if (!choice || choice.seconds + next.whim >= least) continue;
      least = choice.seconds += next.whim;
      best = choice;
    }
    return best;
  }

  /** The cost of the station that someone is on the way to, which is infinite if there is no way. */
  ofOwn(station: Station, { agent, scope }: Chooser, heedsJams: boolean): number {
    const walk = this.deps.congestion.secondsLeft(agent.slot, this.speedOf(agent), heedsJams);
    const reluctance = isExit(station) ? this.reluctance(agent, station, station.claims - 1) : 0;
    return this.cost(station, scope, walk, station.claims - 1) + reluctance;
  }

  /** The cost of one station with so many people ahead, if it can be reached. A walk of over `most` seconds is of no use. */
  at(station: Station, { agent, from, scope }: Chooser, ahead = station.claims, most = Infinity): Choice | undefined {
    const goal = station.service.isPersonal
      ? goalAt(station.entity.at)
      : this.deps.world.places.approach(station, from);
    if (!goal) return undefined;
    const walk = this.deps.congestion.seconds(
      agent.slot,
      from,
      goal,
      this.deps.permissions.accessIn(scope),
      this.speedOf(agent),
      most,
    );
    if (walk === Infinity) return undefined;
    const reluctance = isExit(station) ? this.reluctance(agent, station, ahead) : 0;
    return { station, goal, seconds: this.cost(station, scope, walk, ahead) + reluctance };
  }

  /** Seconds from now until someone with so many ahead of them and so long a walk is served. */
  cost({ service, entity, readyAt }: Station, scope: Scope, walk: number, ahead: number): number {
    if (service.boards) return Math.max(walk, readyAt - scope.now.time) + BOARDING.walk * walk + BOARDING.each * ahead;
    const turn = Math.max(service.typicalSeconds, SHORTEST) / service.slots;
    const wait = Math.max(ahead - service.slots + 1, 0) * turn;
    // Those already in the queue are served during the walk. Those still on their way are not.
    const served = Math.min(wait, entity.queue.length * turn, walk);
    scope.self = entity;
    const isShut = !allHold(service.opens, scope) || (service.provider && scope.now.time < readyAt);
    const loneliness = service.social && ahead === 0 ? ALONE : 0;
    return walk + wait - served + (isShut ? SHUT : 0) + loneliness + service.typicalSeconds;
  }

  /** Seconds that an exit seems farther for being one that few others take, or not the familiar one. */
  reluctance({ slot }: Agent, { entity }: Station, others: number): number {
    const { population, world } = this.deps;
    const { conformity, familiarity, familiarExit } = population.known;
    // A name, or the handle of the exit that someone who flees came in by.
    const familiar = world.vocabulary.decode(familiarExit, population.valueOf(slot, familiarExit));
    const isKnown = familiar === entity.id || world.directory.named(String(familiar)).includes(entity);
    const isStrange = familiar !== HUMAN.familiarExit && !isKnown;
    return (
      (population.valueOf(slot, conformity) * A_FEW) / (others + A_FEW) +
      (isStrange ? population.valueOf(slot, familiarity) : 0)
    );
  }

  private candidate(station: Station, { from, scope, avoids }: Chooser, beeline: number): Candidate | undefined {
    if (station.entity.id === avoids || !passesFilters(station, scope)) return undefined;
    const { seconds, share } = isWalkIn(station) ? EXIT_WHIM : WHIM;
    const isSeated = station.service.posture > 0 && distanceToBox(from, station.entity.box) < SEATED;
    const whim = isSeated ? 0 : this.deps.random.next() * (seconds + share * beeline);
    return { station, whim, bound: this.cost(station, scope, beeline, station.claims) + whim };
  }
}

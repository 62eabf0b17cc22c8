// Those who are out of the world for a while, and come back as the same people.
import type { Crowd } from '../agents/crowd.ts';
import type { Newcomer } from '../agents/intake.ts';
import type { Agent } from '../agents/population.ts';
import { Occupancy } from '../agents/spawn-area.ts';
import { allHold } from '../core/expression/compiler.ts';
import { Scope } from '../core/expression/scope.ts';
import { bounded } from '../core/expression/vocabulary.ts';
import { boxAround, distanceToBox } from '../core/geometry/region.ts';
import { LIMITS } from '../core/input/limits.ts';
import { remembering } from '../core/numeric/maps.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { Deps } from '../decision/deps.ts';
import type { Pursuit } from '../decision/pursuit.ts';
import type { Spot } from '../surface/spot.ts';
import type { Station } from '../world/entity.ts';

/** Plain data. */
export interface Absentee extends Newcomer, Pick<Agent, 'crowd' | 'spawn' | 'owns'> {
  /** 0 for someone who has yet to come for the first time. */
  id: number;
  /** When they left, and the time up to which their values have drifted. */
  since: number;
  drifted: number;
  /** Where they left, or where their spawn would have put them, and the id of the way out there or 0. */
  at: Spot;
  exit: number;
  pursuits: Pursuit[] | undefined;
}

export interface Arrival {
  agent: Agent;
  absentee: Absentee;
  by: Station | undefined;
}

/** The most who come in by one door in a second, and the metres round its threshold within which they do. */
const ABREAST = 4;
const SPREAD = 1;
/** So many of the nearest ways out are tried as a way in. */
const TRIED = 8;
const SHUT_OUT = -1;

export class Absences {
  all: Absentee[] = [];

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'random'>,
    private readonly crowds: readonly Crowd[],
  ) {}

  /** Takes on a newcomer who is not yet due, by their profile's `returns`, and says whether it has. */
  keepsOut({ index, profile }: Crowd, newcomer: Newcomer, spawn: number, at: Spot): boolean {
    if (!profile.returns) return false;
    const times = { since: -NEVER, drifted: NEVER };
    const absentee = { ...newcomer, ...times, id: 0, crowd: index, spawn, owns: [], at, exit: 0, pursuits: undefined };
    return !allHold(profile.returns.when, this.scopeOf(absentee)) && this.all.push(absentee) > 0;
  }

  /** Someone is going out by a station, and will be back. */
  seeOff(agent: Agent, { entity }: Station, pursuits: Pursuit[]): void {
    const { population, now } = this.deps;
    const { id, slot, crowd, spawn, owns, persona } = agent;
    population.drift(agent);
    const own = { persona: population.personas[persona], values: [...population.valuesOf(slot)], pursuits };
    for (const name of ['gone', 'escaping']) {
      const attribute = population.vocabulary.find('agent', name);
      if (attribute) own.values[attribute.index] = 0;
    }
    const [since, at] = [now.time, population.spotOf(slot)];
    this.all.push({ ...own, id, crowd, spawn, owns, since, drifted: since, at, exit: entity.id });
    agent.owns = [];
  }

  /** Lets in those whose time has come and who have room. Call it once a second. */
  letIn(): Arrival[] {
    const { world, population, now, random } = this.deps;
    const doorAt = remembering<number, { tries: number; occupancy?: Occupancy }>(() => ({ tries: 0 }));
    const arrivals: Arrival[] = [];
    this.all = this.all.filter((absentee) => {
      const { profile, spec, present } = this.crowds[absentee.crowd];
      const isDue = now.time > absentee.since && allHold(profile.returns?.when ?? [], this.scopeOf(absentee));
      if (!isDue || present >= (spec.socket.cap ?? Infinity) || now.population >= LIMITS.agents) return true;
      const by = this.wayIn(absentee);
      const door = doorAt(absentee.exit);
      if ((absentee.exit && !by) || door.tries++ >= ABREAST) return true;
      const { at, values, persona, crowd, id } = absentee;
      const radius = values[population.known.radius.index];
      const space = world.ground.spaceFor(radius);
      const threshold = space.locate(at, 10);
      const [x, y] = [at.x, at.y].map((middle) => middle + (door.tries > 1 ? random.between(-SPREAD, SPREAD) : 0));
      const spot = threshold && (space.reach(threshold, { x, y }) ?? threshold);
      door.occupancy ??= new Occupancy(by?.entity ?? { region: [], box: boxAround(at, SPREAD), low: at.z, high: at.z });
      door.occupancy.catchUp(population.bodies, population.agents.length);
      if (!spot || door.occupancy.roomAt(spot, radius) < radius) return true;
      const scope = this.scopeOf(absentee);
      for (const effect of id ? (profile.returns?.effects ?? []) : []) effect.apply(scope);
      const agent = population.add(crowd, persona, values, spot, id || undefined);
      arrivals.push({ agent: Object.assign(agent, { spawn: absentee.spawn, owns: absentee.owns }), absentee, by });
      return false;
    });
    return arrivals;
  }

  /** Brings the values up to now. `stay` is the time for which they have been away. */
  private scopeOf(absentee: Absentee): Scope {
    const { world, now } = this.deps;
    const { id, values, persona, since, drifted } = absentee;
    const attributes = world.vocabulary.attributes.agent;
    while (values.length < attributes.length) values.push(attributes[values.length].usual ?? 0);
    for (const [index, rate] of now.time > drifted ? persona.drift : [])
      values[index] = bounded(attributes[index], values[index] + rate * (now.time - drifted) * (now.rate ?? 1));
    absentee.drifted = Math.max(now.time, drifted);
    return Object.assign(new Scope(now), { values, me: id, entered: since, z: Infinity });
  }

  /** The way that they left by while it is open, and otherwise the nearest that is. It becomes theirs. */
  private wayIn(absentee: Absentee): Station | undefined {
    const { world, population, steering } = this.deps;
    const scope = this.scopeOf(absentee);
    const isOpen = ({ service, entity }: Station): boolean =>
      service.leaves && allHold([...service.filters, ...service.opens], Object.assign(scope, { self: entity }));
    const own = world.entities.get(absentee.exit)?.stations.find(isOpen);
    if (own) return own;
    const { at } = absentee;
    const all = world.catalogue.changing(population.known.gone).flatMap(({ stations }) => stations);
    const nearest = all
      .filter(isOpen)
      .sort((a, b) => distanceToBox(at, a.entity.box) - distanceToBox(at, b.entity.box));
    const ways = nearest.slice(0, TRIED).flatMap((station) => {
      const goal = world.places.approach(station, at);
      const route = goal && world.ground.router.route(at, goal, steering.accesses.barring([]));
      return route ? { station, route } : [];
    });
    const [best] = ways.sort((a, b) => a.route.metres - b.route.metres);
    // With every way shut they wait, and with none at all they come in where they are.
    absentee.exit = best?.station.entity.id ?? (nearest.length < all.length ? SHUT_OUT : 0);
    const { x, y, z } = best?.route.stretches.at(-1)?.to ?? at;
    absentee.at = { x, y, z };
    return best?.station;
  }
}

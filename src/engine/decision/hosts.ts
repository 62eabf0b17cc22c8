// People as things that offer services. One who is chosen stops, out of the way, and waits for those who come.
import type { Crowd } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import { boxAround, directionTo, distance, type Point } from '../core/geometry/region.ts';
import { goalAt } from '../routing/goal.ts';
import type { Spot } from '../surface/spot.ts';
import type { Surroundings } from '../temperament/surroundings.ts';
import { newStation, stateOf, type Entity, type Station, type StationState } from '../world/entity.ts';
import { NOTHING } from '../world/kinds.ts';
import type { Service } from '../world/service.ts';
import type { Deps } from './deps.ts';
import type { Errands } from './errands.ts';
import { isFree } from './freedom.ts';
import type { Minds } from './minds.ts';
import { passesFilters } from './search.ts';
import type { Staff } from './staff.ts';
import { spotAside, type Entrances } from './standing-aside.ts';

/** Of so many of the nearest people in sight, at most so many are chosen among. */
const NOTICED = 16;
const CONSIDERED = 3;
/** Metres that a host steps aside at most, and from that spot within which they have got there. */
const ASIDE = 3;
const THERE = 0.8;
/** Metres from where they were met at which someone whom a program moves has walked off. */
const WALKED_OFF = 1.5;
/** What stands for everyone in the catalogue is near nothing. */
const NOWHERE = { x: 1e7, y: 1e7, z: 0 };

export interface SavedHosts {
  meetings: { host: number; at: Spot; facing: Point; pending: Entity['pending']; stations: StationState[] }[];
  tallies: StationState[];
}

function place(entity: Entity, at: Spot): Entity {
  return Object.assign(entity, { at, box: boxAround(at, 0), low: at.z, high: at.z });
}

function entityFor(id: number, services: readonly Service[]): Entity {
  const entity = place(
    {
      id,
      spec: { type: 'object', name: 'people' },
      nature: NOTHING,
      solid: false,
      ...{ floor: 0, container: 0, owner: 0 },
      ...{ path: [], region: [], values: [], pending: [], admits: [], stations: [], queue: [], queuePlaces: [] },
    } as Omit<Entity, 'at' | 'box' | 'low' | 'high'> as Entity,
    NOWHERE,
  );
  entity.stations = services.map((service, index) => newStation(entity, service, index));
  return entity;
}

const inUse = ({ stations }: Entity): Station | undefined => stations.find(({ claims }) => claims > 0);

export class Hosts {
  /** Its stations make the offers that plans are drawn up over, and count the uses. */
  readonly everyone: Entity;
  /** By the person's id, made when first asked for. */
  private readonly entities = new Map<number, Entity>();
  /** Those that somebody has set out for. */
  private readonly meetings = new Map<number, Entity>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'ambitions' | 'random'>,
    private readonly people: { crowds: readonly Crowd[]; entrances: Entrances; surroundings: Surroundings },
    private readonly errands: Errands,
    private readonly minds: Minds,
    private readonly staff: Staff,
  ) {
    this.everyone = entityFor(0, [...new Set(people.crowds.flatMap(({ services }) => services))]);
    for (const station of this.everyone.stations) deps.world.catalogue.file(station);
    deps.world.personWith = (id) => this.entityOf(id);
  }

  /** The station at which a host is expecting or serving someone. */
  meetingOf({ id }: Agent): Station | undefined {
    const entity = this.meetings.size > 0 ? this.meetings.get(id) : undefined;
    return entity && inUse(entity);
  }

  near(agent: Agent, service: Service): Station[] {
    const { population } = this.deps;
    const found: Station[] = [];
    for (const slot of this.people.surroundings.nearest(agent.slot, NOTICED, service.within)) {
      const host = population.agents[slot];
      const index = this.people.crowds[host.crowd].services.indexOf(service);
      if (index < 0 || !this.mayHost(host, service)) continue;
      const station = this.entityOf(host.id)!.stations[index];
      if (passesFilters(station, population.scopeOf(agent)) && found.push(station) === CONSIDERED) break;
    }
    // Whoever asks may be holding the scope, which everyone shares.
    population.scopeOf(agent);
    return found;
  }

  receives(guest: Agent, { entity, service }: Station): boolean {
    const { population } = this.deps;
    const host = population.byId.get(-entity.id);
    if (!host || host === guest || this.meetingOf(guest) || !this.mayHost(host, service)) return false;
    if (inUse(entity)) return true;
    const staysPut = this.errands.all.of(host)?.phase === 'using' || population.isPlaced(host);
    const at =
      (staysPut || population.isPlaced(guest) ? undefined : spotAside(this.deps, host, this.people.entrances, ASIDE)) ??
      population.spotOf(host.slot);
    this.meet(host, at, guest);
    if (!staysPut) this.wait(host);
    return true;
  }

  /** Makes a spot the place where a host is met, turned to the first guest. */
  meet(host: Agent, at: Spot, guest: Agent): void {
    const there = this.deps.population.spotOf(guest.slot);
    this.settle(host.id, at, distance(at, there) > 0.01 ? directionTo(at, there) : { x: 1, y: 0 });
  }

  /** The host's id once they are at the spot, and otherwise 0. */
  engage({ entity }: Station): number {
    const { population, steering } = this.deps;
    const { id, slot } = population.byId.get(-entity.id)!;
    return distance(population.spotOf(slot), entity.at) < THERE || !steering.isWalking(slot) ? id : 0;
  }

  /** Call it once a second. */
  update(): void {
    const { world, population } = this.deps;
    for (const [id, entity] of this.meetings) {
      const host = population.byId.get(id)!;
      const isPlaced = population.isPlaced(host);
      const isGone = isPlaced
        ? distance(population.spotOf(host.slot), entity.at) > WALKED_OFF
        : !this.minds.isAtLiberty(host);
      if (isGone || this.staff.dutyOf(host)) this.errands.evict(entity);
      if (inUse(entity)) {
        if (!isPlaced && !this.errands.all.of(host)) this.wait(host);
        continue;
      }
      this.meetings.delete(id);
      world.places.forget(entity);
    }
  }

  dismiss({ id }: Agent): void {
    const entity = this.entities.get(id);
    if (!entity) return;
    if (inUse(entity)) this.errands.evict(entity);
    this.deps.world.places.forget(entity);
    this.meetings.delete(id);
    this.entities.delete(id);
  }

  save(): SavedHosts {
    const meetings = Array.from(this.meetings, ([host, { at, spec, pending, stations }]) => ({
      host,
      at,
      facing: spec.facing!,
      pending,
      stations: stations.map(stateOf),
    }));
    return { meetings, tallies: this.everyone.stations.map(stateOf) };
  }

  restore({ meetings, tallies }: SavedHosts): void {
    this.everyone.stations.forEach((station, i) => Object.assign(station, tallies[i]));
    for (const { host, at, facing, pending, stations } of meetings) {
      const entity = Object.assign(this.settle(host, at, facing), { pending });
      entity.stations.forEach((station, i) => Object.assign(station, stations[i]));
    }
  }

  private settle(id: number, at: Spot, facing: Point): Entity {
    const entity = place(this.entityOf(id)!, at);
    entity.spec.facing = facing;
    this.deps.world.places.forget(entity);
    this.meetings.set(id, entity);
    return entity;
  }

  /** It is where the person is, unless they are waiting for someone. */
  private entityOf(id: number): Entity | undefined {
    const { population } = this.deps;
    const agent = population.byId.get(id);
    if (!agent) return undefined;
    let entity = this.entities.get(id);
    if (!entity) {
      entity = entityFor(-id, this.people.crowds[agent.crowd].services);
      Object.defineProperty(entity, 'values', { get: () => population.valuesOf(agent.slot) });
      this.entities.set(id, entity);
    }
    return inUse(entity) ? entity : place(entity, population.spotOf(agent.slot));
  }

  private mayHost(host: Agent, service: Service): boolean {
    const meeting = this.meetingOf(host);
    if (meeting) return meeting.service === service && meeting.claims < service.slots;
    const errand = this.errands.all.of(host);
    if (this.deps.population.isPlaced(host))
      return !errand || (errand.phase === 'using' && errand.station.service.social && !errand.with);
    const isPassing = errand?.phase === 'going' && !errand.station.service.isPersonal && !host.group;
    if (errand?.phase === 'using' && errand.station.service.social && !errand.with)
      return this.minds.isAtLiberty(host) && !this.staff.dutyOf(host);
    const served = service.effects.map(({ target }) => target.attribute);
    return (!errand || isPassing) && !this.staff.dutyOf(host) && isFree(this.deps, this.minds, host, served);
  }

  /** Holds a host to the spot, turned to those who have come. */
  private wait(host: Agent): void {
    const { world, steering } = this.deps;
    const entity = this.meetings.get(host.id)!;
    const station = inUse(entity);
    const taken = (station && world.places.standsAt(station).filter((_, i) => station.users[i])) ?? [];
    const mean = (axis: 'x' | 'y'): number => taken.reduce((sum, { goal }) => sum + goal[axis], 0) / taken.length;
    const middle = { x: mean('x'), y: mean('y') };
    const facing = distance(middle, entity.at) > 0.1 ? directionTo(entity.at, middle) : entity.spec.facing!;
    const [x, y] = steering.walks.restFacing.subarray(2 * host.slot, 2 * host.slot + 2);
    const goal = steering.goals[host.slot];
    if (station && goal?.x === entity.at.x && goal.y === entity.at.y && x * facing.x + y * facing.y > 0.99) return;
    if (!station) this.minds.pause(host);
    steering.walk(host.slot, goalAt(entity.at), 0, facing);
  }
}

// The providers of services: who is called to a counter, where they stand, and whom they serve.
import type { Agent } from '../agents/population.ts';
import { allHold } from '../core/expression/compiler.ts';
import { distance, distanceToBox } from '../core/geometry/region.ts';
import { addTo, remembering } from '../core/numeric/maps.ts';
import { routerOf } from '../locomotion/deps.ts';
import { isSameGoal } from '../routing/goal.ts';
import { isLevelWith } from '../surface/spot.ts';
import { isWalkIn, type Entity, type Station } from '../world/entity.ts';
import { ACROSS } from '../world/posts.ts';
import type { Service } from '../world/service.ts';
import type { Place } from '../world/place.ts';
import type { Deps } from './deps.ts';
import type { Errands } from './errands.ts';
import { isFree } from './freedom.ts';
import { AT_HAND } from './goal.ts';
import type { Minds } from './minds.ts';
import { scopeAt } from './serving.ts';

/** Seconds that staff stay at a post with no customer, and for which a counter that nobody came to counts as shut. */
const LINGER = 30;
const DESERTED = 60;
/** Metres from their post within which staff can serve. */
const AT_POST = 0.8;
/** So many of the nearest who could serve are asked whether they have a way there. */
const ASKED = 8;

/** Someone's being at an entity, or on their way to it, in order to serve. */
interface Duty {
  entity: number;
  until: number;
  /** Whom they are serving, or 0. */
  customer: number;
}

export type SavedStaff = [agent: number, Duty][];

export class Staff {
  private duties = new Map<number, Duty>();
  /** The ids of those on duty, by entity. */
  private atEntity = new Map<number, number[]>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'ambitions' | 'now' | 'permissions'>,
    private readonly errands: Errands,
    private readonly minds: Minds,
  ) {}

  dutyOf({ id }: Agent): Readonly<Duty> | undefined {
    return this.duties.size > 0 ? this.duties.get(id) : undefined;
  }

  /** The nearest of those on duty who can serve the customer now, or 0. */
  engage(customer: Agent, station: Station): number {
    const { population } = this.deps;
    // A player is not put on their place, and stands only near it.
    const errand = population.isPlaced(customer) && this.errands.all.of(customer);
    const here = errand && !isWalkIn(station) ? this.errands.placeOf(errand) : population.spotOf(customer.slot);
    const away = ({ slot }: Agent): number => distance(population.spotOf(slot), here);
    const [provider] = this.onDutyAt(station.entity)
      .filter(
        (agent) => agent !== customer && !this.dutyOf(agent)!.customer && this.canServe(agent, station, away(agent)),
      )
      .sort((a, b) => away(a) - away(b));
    if (provider) this.serve(provider, station.entity, customer);
    return provider?.id ?? 0;
  }

  serve({ id }: Agent, entity: Entity, customer?: Agent): void {
    if (!this.duties.has(id)) addTo(this.atEntity, entity.id, id);
    this.duties.set(id, { entity: entity.id, until: this.deps.now.time + LINGER, customer: customer?.id ?? 0 });
  }

  release(provider: number): void {
    const duty = this.duties.get(provider);
    if (duty) duty.customer = 0;
  }

  /** Ends someone's duty, and with it the service that they are giving. */
  dismiss({ id }: Agent): void {
    const duty = this.duties.get(id);
    if (!duty) return;
    if (duty.customer) this.errands.cancel(this.deps.population.byId.get(duty.customer)!, 'failed');
    this.duties.delete(id);
    this.atEntity.set(
      duty.entity,
      this.atEntity.get(duty.entity)!.filter((other) => other !== id),
    );
  }

  /** Call it once a second. */
  update(leavers: ReadonlySet<Agent>): void {
    const { world, population } = this.deps;
    for (const [id, duty] of this.duties) this.review(population.byId.get(id)!, duty);
    // What a service asks of its provider alone is asked of everyone once, however many counters have it.
    const eligible = remembering(({ provider }: Service) => {
      const personal = provider!.filter(({ reads }) => reads.every(({ of }) => of !== 'self'));
      return population.agents.filter((agent) => allHold(personal, population.scopeOf(agent)) && !leavers.has(agent));
    });
    for (const station of world.catalogue.staffed) if (station.claims > 0) this.call(station, eligible);
  }

  save(): SavedStaff {
    return [...this.duties];
  }

  restore(saved: SavedStaff): void {
    this.duties = new Map(saved);
    for (const [id, { entity }] of saved) addTo(this.atEntity, entity, id);
  }

  private onDutyAt({ id }: Entity): Agent[] {
    return (this.atEntity.get(id) ?? []).map((agent) => this.deps.population.byId.get(agent)!);
  }

  private qualifies(agent: Agent, station: Station): boolean {
    const { provider } = station.service;
    return !!provider && allHold(provider, scopeAt(this.deps, agent, station));
  }

  /** Those who go by orders or an engine are never called. They serve if they have been put there. */
  private hasBeenPutAt(agent: Agent, entity: Entity): boolean {
    const here = this.deps.population.spotOf(agent.slot);
    return (
      this.minds.isDirected(agent) &&
      !this.deps.steering.isWalking(agent.slot) &&
      isLevelWith(entity.at, here) &&
      distanceToBox(here, entity.box) < AT_HAND
    );
  }

  private postOf({ slot }: Agent, stations: readonly Station[]): Place | undefined {
    const { world, steering } = this.deps;
    const posts = stations.flatMap((station) => world.places.postsAt(station));
    return posts.find(({ goal }) => isSameGoal(goal, steering.goals[slot]));
  }

  private canServe(agent: Agent, station: Station, metres: number): boolean {
    if (!this.qualifies(agent, station)) return false;
    if (this.hasBeenPutAt(agent, station.entity)) return true;
    const post = this.postOf(agent, staffedAt(station.entity));
    return (
      !!post &&
      metres < ACROSS + AT_POST / 2 &&
      distance(post.goal, this.deps.population.spotOf(agent.slot)) < AT_POST &&
      isFree(this.deps, this.minds, agent)
    );
  }

  private review(agent: Agent, duty: Duty): void {
    const { world, now } = this.deps;
    const entity = world.entities.get(duty.entity);
    if (!entity) return this.dismiss(agent);
    const isAtLiberty = this.minds.isAtLiberty(agent);
    if (!isAtLiberty && !this.hasBeenPutAt(agent, entity)) return this.dismiss(agent);
    if (duty.customer) return;
    const stations = entity.stations.filter((station) => this.qualifies(agent, station));
    if (stations.some(({ claims }) => claims > 0)) duty.until = now.time + LINGER;
    if (stations.length === 0 || now.time > duty.until || (isAtLiberty && !isFree(this.deps, this.minds, agent)))
      this.dismiss(agent);
    else if (isAtLiberty) this.sendToPost(agent, stations);
  }

  /** To the post opposite a customer who has nobody, unless the one in hand will do. */
  private sendToPost(agent: Agent, stations: readonly Station[]): void {
    const { world, steering } = this.deps;
    const { places } = world;
    const unserved = stations.flatMap((station) =>
      station.users.flatMap((id, place) => {
        const [errand, posts] = [this.errands.all.ofId(id), places.postsAt(station)];
        const stand = places.standsAt(station)[place % posts.length];
        return errand && !errand.running ? { since: errand.since, stand, post: posts[place % posts.length] } : [];
      }),
    );
    const own = this.postOf(agent, staffedAt(stations[0].entity));
    if (own && (unserved.length === 0 || unserved.some(({ stand }) => distance(stand.goal, own.goal) <= ACROSS)))
      return;
    const others = this.onDutyAt(stations[0].entity).filter((other) => other !== agent);
    const wanted = unserved.sort((a, b) => a.since - b.since).map(({ post }) => post);
    const post = [...wanted, ...(own ? [] : stations.flatMap((station) => places.postsAt(station)))].find(({ goal }) =>
      others.every(({ slot }) => !isSameGoal(steering.goals[slot], goal)),
    );
    if (!post) return own ? undefined : this.dismiss(agent);
    this.minds.pause(agent);
    steering.walk(agent.slot, post.goal, 0, post.facing);
  }

  /** Puts the nearest who are free on duty, until there is one for each customer who can be served at once. */
  private call(station: Station, eligible: (service: Service) => Agent[]): void {
    const { world, population, now, permissions } = this.deps;
    const { entity } = station;
    const onDuty = this.onDutyAt(entity).filter((agent) => this.qualifies(agent, station));
    const wanted = staffedAt(entity).reduce((sum, { claims, service }) => sum + Math.min(claims, service.slots), 0);
    const [post] = world.places.postsAt(station);
    const away = ({ slot }: Agent): number => distanceToBox(population.spotOf(slot), entity.box);
    const candidates = (onDuty.length < wanted && post ? eligible(station.service) : [])
      .filter((agent) => !this.duties.has(agent.id) && this.qualifies(agent, station))
      .filter((agent) => this.hasBeenPutAt(agent, entity) || isFree(this.deps, this.minds, agent))
      .filter((agent) => this.errands.all.of(agent)?.station !== station)
      .sort((a, b) => away(a) - away(b) || a.id - b.id);
    for (const agent of candidates.slice(0, ASKED)) {
      if (onDuty.length >= wanted) break;
      const access = permissions.accessIn(population.scopeOf(agent));
      const metres = routerOf(this.deps, agent.slot).metres(population.spotOf(agent.slot), post.goal, access);
      if (metres === Infinity && !this.hasBeenPutAt(agent, entity)) continue;
      this.serve(agent, entity);
      this.review(agent, this.duties.get(agent.id)!);
      onDuty.push(agent);
    }
    station.readyAt = onDuty.length > 0 ? 0 : now.time + DESERTED;
  }
}

const staffedAt = ({ stations }: Entity): Station[] => stations.filter(({ service }) => service.provider);

// Slots and the queues for them: first come, first served.
import type { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { routerOf } from '../locomotion/deps.ts';
import { isTwoSided, type Entity, type Station } from '../world/entity.ts';
import { openPlaces } from '../world/stands.ts';
import { type Place } from '../world/place.ts';
import type { Deps } from './deps.ts';
import type { Errand } from './errand.ts';

/** Metres from its place at which someone can begin to use a service. */
const IN_REACH = 0.35;

const GAPS_TRIED = 6;
/** Seconds before their turn at which people in a loose crowd move up. */
const MOVING_UP = 4;

/** How many an entity serves in that time. */
function servedSoon({ stations }: Entity): number {
  let flow = 0;
  for (const { service } of stations) if (!service.boards) flow += service.slots / Math.max(service.typicalSeconds, 1);
  return Math.ceil(MOVING_UP * flow);
}

export class Queues {
  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'report'>,
    private readonly errands: PerAgent<Errand>,
  ) {}

  /** Gives someone who has come near a slot if one is free, and the last place in the queue if not. */
  join(agent: Agent, errand: Errand, station: Station): void {
    const { queue } = station.entity;
    errand.since = this.deps.now.time;
    if (!station.service.boards && this.takeSlot(agent, errand, station)) return;
    errand.phase = 'queuing';
    const inLine = this.deps.world.places.lineAt(station.entity).inLine(queue.length + 1);
    errand.place = inLine > queue.length ? queue.length : this.nearestGap(agent, station.entity, inLine);
    queue.push(agent.id);
    station.entity.queuePlaces.push(errand.place);
    this.deps.report('queue', agent, station);
    this.sendToPlace(agent, errand, station);
  }

  /** Frees whatever slot or place in the queue the errand holds. Returns the next in line, if they have got the slot. */
  leave(agent: Agent, errand: Errand, station: Station): Agent | undefined {
    const { entity, users, service } = station;
    if (errand.phase === 'queuing') return void this.dequeue(entity, agent.id);
    if (users[errand.place] !== agent.id) return undefined;
    users[errand.place] = 0;
    const next = service.boards ? undefined : this.nextFor(station, errand.place);
    if (next) this.promote(next);
    return next;
  }

  /** Gives someone in the queue a slot that is free. */
  promote(agent: Agent): void {
    const errand = this.errands.of(agent)!;
    errand.waited += this.deps.now.time - errand.since;
    this.takeSlot(agent, errand, errand.station);
    this.dequeue(errand.station.entity, agent.id);
  }

  /** In the queue, or at the station. */
  placeOf({ station, phase, place }: Errand): Place {
    const { places } = this.deps.world;
    const stands = places.standsAt(station);
    return phase === 'queuing'
      ? places.lineAt(station.entity).place(place)
      : stands[Math.max(place, 0) % stands.length];
  }

  sendToPlace({ slot }: Agent, errand: Errand, station: Station): void {
    const { population } = this.deps;
    const queues = errand.phase === 'queuing';
    const { goal, facing } = this.placeOf(errand);
    // The queue for a door lies on one side of it. Those on the other wait where they are.
    const access = this.deps.steering.accesses.all[this.deps.steering.walks.access[slot]];
    const isCutOff =
      queues &&
      isTwoSided(station.entity) &&
      routerOf(this.deps, slot).metres(population.spotOf(slot), goal, access) === Infinity;
    if (isCutOff) this.deps.steering.stop(slot);
    else this.deps.steering.walk(slot, goal, errand.phase === 'approaching' ? IN_REACH : 0, facing);
  }

  private takeSlot(agent: Agent, errand: Errand, station: Station): boolean {
    const { users, service } = station;
    if (users.reduce((count, user) => count + Number(user !== 0), 0) >= service.slots) return false;
    const stands = this.deps.world.places.listAt(station);
    const here = this.deps.population.spotOf(agent.slot);
    let best = -1;
    let least = Infinity;
    for (let place = 0, open = openPlaces(station, stands.goals.length); place < open; place++) {
      const metres = users[place] ? Infinity : stands.metresTo(place, here);
      if (metres < least) [best, least] = [place, metres];
    }
    // Slots beyond the room for them share places.
    if (best < 0) best = users.includes(0) ? users.indexOf(0) : users.length;
    while (users.length <= best) users.push(0);
    users[best] = agent.id;
    errand.phase = 'approaching';
    errand.place = best;
    errand.since = this.deps.now.time;
    this.sendToPlace(agent, errand, station);
    return true;
  }

  /** The first in line or, in a loose crowd, the nearest to the place of those whose turn has all but come. */
  private nextFor(station: Station, place: number): Agent | undefined {
    const { world, population } = this.deps;
    const { entity } = station;
    if (entity.queue.length === 0) return undefined;
    const most = world.places.lineAt(entity).hasLine ? 1 : servedSoon(entity);
    const stands = world.places.listAt(station);
    const { x, y } = stands.goals[place % stands.goals.length] ?? entity.at;
    const { position } = population.bodies;
    let [best, least, seen] = [-1, Infinity, 0];
    for (const id of entity.queue) {
      const slot = population.slotOf(id);
      if (entity.stations.length > 1 && this.errands.bySlot[slot]!.station !== station) continue;
      const metres = hypot(x - position[3 * slot], y - position[3 * slot + 1]) + seen / most;
      if (best < 0 || metres < least) [best, least] = [slot, metres];
      if (++seen === most) break;
    }
    return best < 0 ? undefined : population.agents[best];
  }

  /** In a loose crowd, the nearest of the first few free places from `first` on. */
  private nearestGap({ slot }: Agent, entity: Entity, first: number): number {
    const taken = new Array<boolean>(entity.queue.length + GAPS_TRIED).fill(false);
    for (const place of entity.queuePlaces) if (place < taken.length) taken[place] = true;
    const line = this.deps.world.places.lineAt(entity);
    const here = this.deps.population.spotOf(slot);
    let best = 0;
    let least = Infinity;
    for (let place = first, free = 0; free < GAPS_TRIED; place++) {
      if (taken[place]) continue;
      const metres = line.metresTo(place, here) + free++ / 10;
      if (metres < least) best = place;
      least = Math.min(least, metres);
    }
    return best;
  }

  private dequeue(entity: Entity, id: number): void {
    const { world, population } = this.deps;
    const from = entity.queue.indexOf(id);
    entity.queue.splice(from, 1);
    const [vacated] = entity.queuePlaces.splice(from, 1);
    const inLine = world.places.lineAt(entity).inLine(entity.queue.length);
    // In a loose crowd, whoever will be served in a few seconds moves up to the place that has come free.
    const soon = servedSoon(entity) - 1;
    if (inLine === 0 && from <= soon && entity.queuePlaces[soon] > vacated) {
      const errand = this.errands.ofId(entity.queue[soon])!;
      errand.place = entity.queuePlaces[soon] = vacated;
      this.sendToPlace(population.byId.get(entity.queue[soon])!, errand, errand.station);
    }
    for (let place = from; place < inLine; place++) {
      const errand = this.errands.ofId(entity.queue[place])!;
      errand.place = entity.queuePlaces[place] = place;
      this.sendToPlace(population.byId.get(entity.queue[place])!, errand, errand.station);
    }
  }
}

// Getting off and on, door by door.
import type { Crowd } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import { Occupancy } from '../agents/spawn-area.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import { along, distance, leftOf } from '../core/geometry/region.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey } from '../core/input/names.ts';
import type { Deps } from '../decision/deps.ts';
import type { Errands } from '../decision/errands.ts';
import type { Entity } from '../world/entity.ts';
import type { Stop } from '../world/stops.ts';
import type { Passengers } from './passengers.ts';
import type { Vehicle } from './vehicles.ts';

/** Metres from a door within which one steps aboard, that someone who gets off needs, and between two who do so abreast. */
const STEP_UP = 0.9;
const ROOM = 0.2;
const ABREAST = 0.35;

export class Doors {
  /** By door: when the next person may pass. */
  freeAt = new Map<number, number>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'now'>,
    private readonly crowds: readonly Crowd[],
    private readonly errands: Errands,
    private readonly passengers: Passengers,
  ) {}

  /** Returns those who have stepped onto the platform. Whoever the crowd has no room for stays aboard. */
  letOff(vehicle: Vehicle, stop: Stop): Agent[] {
    const { world, population, now } = this.deps;
    const off: Agent[] = [];
    const doors = stop.doors.filter((door) => this.isFree(door));
    for (let i = 0; i < doors.length && vehicle.aboard.length > 0; i++) {
      const door = doors[(i + vehicle.off) % doors.length];
      const [threshold] = world.places.standsAt(door.stations[0]);
      const occupancy = new Occupancy(door);
      occupancy.catchUp(population.bodies, population.agents.length);
      const beside = (side: number): typeof door.at | undefined =>
        world.ground
          .spaceFor()
          .locate({ ...threshold.goal, ...along(threshold.goal, leftOf(threshold.facing!), side * ABREAST) });
      const spot = threshold && [0, 1, -1].map(beside).find((at) => at && occupancy.roomAt(at, ROOM) >= ROOM);
      if (!spot) continue;
      const party = vehicle.aboard.reduce((most, other) => (other.count > most.count ? other : most));
      const crowd = this.crowds.find(({ spec }) => nameKey(spec.name) === nameKey(party.crowd));
      const hasRoom =
        crowd?.intakes[party.spawn] &&
        crowd.present < (crowd.spec.socket.cap ?? Infinity) &&
        now.population < LIMITS.agents;
      if (!hasRoom || --party.count === 0) vehicle.aboard = vehicle.aboard.filter((other) => other !== party);
      if (!hasRoom) continue;
      const agent = crowd.bringIn(party.spawn, spot, now);
      population.setValue(agent.slot, this.passengers.attributes.gotOffAt, this.passengers.labelOf(stop));
      this.pass(door, stop);
      off.push(agent);
    }
    return off;
  }

  /** `vehicles` are those that take people on now. Those who wait step up as there is room, and board at the door's rate. */
  letOn(vehicles: readonly Vehicle[], stop: Stop): void {
    const { population } = this.deps;
    const { capacity = Infinity } = stop.spec;
    const vehicleFor = ({ slot }: Agent): Vehicle | undefined =>
      vehicles.find(
        ({ on, departs }) =>
          on < capacity && departs >= population.valueOf(slot, this.passengers.attributes.departs) - 1e-6,
      );
    for (const door of stop.doors) {
      const [station] = door.stations;
      if (station.claims === 0) continue;
      const stepping = station.users.flatMap((id) => population.byId.get(id) ?? []);
      const away = ({ slot }: Agent): number => distance(population.spotOf(slot), door.at);
      const [first] = stepping.filter(vehicleFor).sort((a, b) => away(a) - away(b));
      if (first && away(first) < STEP_UP + this.setBack(door) && this.isFree(door)) {
        vehicleFor(first)!.on++;
        this.pass(door, stop);
        this.errands.board(first);
      }
      for (const agent of stepping) if (this.errands.all.of(agent) && !vehicleFor(agent)) this.errands.standBack(agent);
      const room = vehicles.some(({ on }) => on < capacity)
        ? station.service.slots - station.users.filter(Boolean).length
        : 0;
      const waiting = room > 0 ? door.queue.map((id) => population.byId.get(id)!).filter(vehicleFor) : [];
      for (const agent of waiting.sort((a, b) => away(a) - away(b)).slice(0, room)) this.errands.stepUp(agent);
    }
  }

  /** How many are at a stop, and would have taken a vehicle. */
  waitingFor({ departs }: Vehicle, { doors }: Stop): number {
    const { population } = this.deps;
    const people = doors
      .flatMap(({ queue, stations }) => [...queue, ...stations[0].users])
      .flatMap((id) => population.byId.get(id) ?? []);
    return people.filter(({ slot }) => population.valueOf(slot, this.passengers.attributes.departs) <= departs + 1e-6)
      .length;
  }

  /** Metres from a door to the floor. */
  private setBack(door: Entity): number {
    const [threshold] = this.deps.world.places.standsAt(door.stations[0]);
    return threshold ? distance(threshold.goal, door.at) : 0;
  }

  private isFree({ id }: Entity): boolean {
    return (this.freeAt.get(id) ?? 0) <= this.deps.now.time + 1e-6;
  }

  private pass({ id }: Entity, { spec }: Stop): void {
    this.freeAt.set(id, Math.max(this.freeAt.get(id) ?? 0, this.deps.now.time - STEP) + 1 / spec.flow);
  }
}

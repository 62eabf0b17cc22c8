// Vehicles arrive, let people off and on, and depart.
import type { Crowd } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import { contains } from '../core/geometry/region.ts';
import { nameKey } from '../core/input/names.ts';
import { remembering } from '../core/numeric/maps.ts';
import type { Deps } from '../decision/deps.ts';
import type { Errands } from '../decision/errands.ts';
import { isLevelWith } from '../surface/spot.ts';
import type { Stop } from '../world/stops.ts';
import { Doors } from './doors.ts';
import { Passengers, type SavedPassengers } from './passengers.ts';
import { regionOf } from './platforms.ts';
import type { Schedule } from './schedule.ts';
import { Vehicles, type SavedVehicles } from './vehicles.ts';

/** It goes by names and handles, so checkpoints and saves hold the same. */
export interface SavedTransit extends SavedVehicles, SavedPassengers {
  doors: [handle: number, freeAt: number][];
}

export interface Change {
  delay?: number;
  cancel?: boolean;
  moveTo?: Stop;
}

/** Seconds past its time that a vehicle waits for people to get off. */
const LONGEST_HOLD = 300;

export class Transit {
  readonly vehicles: Vehicles;
  readonly passengers: Passengers;
  private readonly doors: Doors;
  /** Of a stop: `delay`, `cancelled` and `movedTo`. */
  private readonly attributes: Attribute[];
  private readonly platformOf = remembering(regionOf);

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'now' | 'report'>,
    { crowds, schedules }: { crowds: readonly Crowd[]; schedules: ReadonlyMap<string, Schedule> },
    private readonly errands: Errands,
  ) {
    const announce = ({ entity }: Stop, detail: string): void =>
      deps.report('announce', undefined, { entity }, { detail });
    this.attributes = ['delay', 'cancelled', 'movedTo'].map((name) => deps.world.vocabulary.attribute('entity', name));
    this.vehicles = new Vehicles(deps.world.stops, schedules, announce);
    this.passengers = new Passengers(deps, crowds, this.vehicles);
    this.doors = new Doors(deps, crowds, errands, this.passengers);
  }

  /** Acts on the next vehicle at a stop, and returns whether there is one. */
  change(stop: Stop, { delay, cancel, moveTo }: Change): boolean {
    const { vehicles } = this;
    vehicles.keepAhead(this.deps.now.time);
    const vehicle = cancel
      ? vehicles.cancel(stop)
      : moveTo
        ? vehicles.divert(stop, moveTo)
        : vehicles.delay(stop, delay!);
    if (vehicle && !cancel) this.passengers.follow(vehicle, stop, vehicle.departs - (moveTo ? 0 : delay!));
    this.deps.world.version++;
    return vehicle !== undefined;
  }

  /** Call it in every step, before the spawns. Returns those who have got off. `isShut` tells where an alarm sounds. */
  arrive(isShut: (stop: Stop) => boolean): Agent[] {
    const { vehicles } = this;
    const { now, report } = this.deps;
    const off: Agent[] = [];
    for (const stop of this.stops) this.takeChanges(stop);
    vehicles.keepAhead(now.time);
    if (now.step === 0) this.review();
    this.passengers.update();
    for (const vehicle of vehicles.current) {
      const stop = vehicles.stops.get(vehicle.stop)!;
      if (vehicle.state === 'due' && vehicle.arrives <= now.time + 1e-6) {
        Object.assign(vehicle, { state: 'in', arrives: now.time, aboard: this.passengers.aboard(vehicle) });
        report('arrive', undefined, stop, { detail: vehicle.line });
      }
      if (vehicle.aboard.length === 0) continue;
      if (isShut(stop) || !this.stops.includes(stop) || now.time > vehicle.departs + LONGEST_HOLD) vehicle.aboard = [];
      for (const agent of this.doors.letOff(vehicle, stop)) {
        vehicle.off++;
        vehicle.clearing.push(agent.id);
        off.push(agent);
      }
    }
    return off;
  }

  /** Of someone who has just got off. */
  stopOf({ id }: Agent): Stop {
    return this.vehicles.stops.get(this.vehicles.current.find(({ clearing }) => clearing.includes(id))!.stop)!;
  }

  /** Call it in every step, with the errands. */
  depart(): void {
    const { vehicles, doors } = this;
    const { now, report } = this.deps;
    for (const vehicle of vehicles.current) {
      if (vehicle.state !== 'in' || vehicle.departs > now.time + 1e-6 || vehicle.aboard.length > 0) continue;
      const stop = vehicles.stops.get(vehicle.stop)!;
      const leftBehind = vehicle.boarding ? doors.waitingFor(vehicle, stop) : 0;
      Object.assign(vehicle, { state: 'gone', departs: now.time, leftBehind });
      report('depart', undefined, stop, { detail: vehicle.line });
    }
    for (const stop of this.stops) {
      const present = vehicles.at(stop, 'in');
      const isClear = present.every(({ aboard }) => aboard.length === 0);
      doors.letOn(isClear ? present.filter(({ boarding }) => boarding) : [], stop);
    }
  }

  /** Call it once a second: notes who has cleared a platform, and tells the doors when their next vehicle comes. */
  review(): void {
    const { world, population, now } = this.deps;
    for (const vehicle of this.vehicles.current) {
      if (vehicle.clearing.length === 0) continue;
      const stop = this.vehicles.stops.get(vehicle.stop)!;
      vehicle.clearing = vehicle.clearing.filter((id) => {
        const agent = population.byId.get(id);
        if (!agent || this.errands.all.of(agent)?.station.entity.container === stop.entity.id) return false;
        const spot = population.spotOf(agent.slot);
        return isLevelWith(spot, stop.entity.at) && contains(this.platformOf(stop), spot.x, spot.y);
      });
      if (vehicle.clearing.length + vehicle.aboard.length === 0) vehicle.cleared = now.time;
    }
    this.vehicles.tidy();
    const { index } = world.vocabulary.attribute('entity', 'served');
    for (const stop of this.stops) {
      const { capacity = Infinity } = stop.spec;
      const next = this.vehicles.at(stop, 'in', 'due').find(({ boarding, on }) => boarding && on < capacity);
      for (const door of stop.doors) {
        door.stations[0].readyAt = next?.arrives ?? 0;
        if (door.values[index] === Number(!!next)) continue;
        door.values[index] = Number(!!next);
        world.version++;
      }
    }
  }

  save(): SavedTransit {
    return { ...this.vehicles.save(), ...this.passengers.save(), doors: [...this.doors.freeAt] };
  }

  /** Without a save, every timetable goes on from now. */
  restore(saved: SavedTransit = { all: [], reached: [], spawns: [], doors: [] }): void {
    this.vehicles.restore(saved, this.deps.now.time);
    this.passengers.restore(saved);
    this.doors.freeAt = new Map(saved.doors);
  }

  /** Those that have not been removed. */
  private get stops(): Stop[] {
    const { stops, entities } = this.deps.world;
    return stops.filter(({ entity }) => entities.has(entity.id));
  }

  /** Events and orders set a stop's attributes, which act once and go back to what they were. */
  private takeChanges(stop: Stop): void {
    const { vocabulary } = this.deps.world;
    const { values } = stop.entity;
    const [delay, cancelled, movedTo] = this.attributes.map(({ index }) => index);
    const own = vocabulary.encode(stop.spec.name);
    if (!values[delay] && !values[cancelled] && values[movedTo] === own) return;
    const moveTo = this.vehicles.stops.get(nameKey(String(vocabulary.decode(this.attributes[2], values[movedTo]))));
    if (values[delay] > 0) this.change(stop, { delay: values[delay] });
    if (moveTo && moveTo !== stop) this.change(stop, { moveTo });
    if (values[cancelled]) this.change(stop, { cancel: true });
    [values[delay], values[cancelled], values[movedTo]] = [0, 0, own];
  }
}

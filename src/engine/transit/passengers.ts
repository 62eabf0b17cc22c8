// The spawns that a timetable drives: those who get off a vehicle, and those who come ahead of one.
import type { Crowd } from '../agents/crowd.ts';
import type { Intake } from '../agents/intake.ts';
import type { Agent } from '../agents/population.ts';
import { Scope } from '../core/expression/scope.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import { refuse } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { draw } from '../core/random/distribution.ts';
import type { Deps } from '../decision/deps.ts';
import type { Stop } from '../world/stops.ts';
import type { Vehicle, Vehicles } from './vehicles.ts';

/** Seconds ahead of a departure at which its passengers are drawn. Nobody comes sooner. */
const HORIZON = 4 * 3600;

/** Someone who will come for a departure. */
export interface Booking {
  comes: number;
  stop: string;
  departs: number;
}

export interface SavedPassengers {
  /** For each spawn: the departure up to which it has drawn, those who are to come, and those at the door. */
  spawns: { crowd: string; spawn: number; until: number; coming: Booking[]; due: Booking[] }[];
}

interface Feed extends Pick<SavedPassengers['spawns'][number], 'until' | 'coming' | 'due'> {
  crowd: Crowd;
  intake: Intake;
  stop: string;
  /** The number of the next call to draw for. */
  next: number;
}

export class Passengers {
  /** The label of the stop that someone is bound for, the time of their departure, and the stop that they came to. */
  readonly attributes: Record<'boardsAt' | 'departs' | 'gotOffAt', Attribute>;
  private readonly feeds: Feed[];

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'now'>,
    crowds: readonly Crowd[],
    private readonly vehicles: Vehicles,
  ) {
    const { vocabulary } = deps.world;
    const [boardsAt, departs, gotOffAt] = ['boardsAt', 'departs', 'gotOffAt'].map((name) =>
      vocabulary.attribute('agent', name),
    );
    this.attributes = { boardsAt, departs, gotOffAt };
    this.feeds = crowds.flatMap((crowd) =>
      crowd.intakes.flatMap((intake) => {
        const name = intake.spec.stop ?? intake.spec.catches;
        return name === undefined
          ? []
          : { crowd, intake, stop: nameKey(name), next: 0, until: -1, coming: [], due: [] };
      }),
    );
  }

  /** Whether anyone may yet come. */
  get areExpected(): boolean {
    const { current, schedules } = this.vehicles;
    return this.feeds.some(({ intake, stop, next, coming }) => {
      if (intake.spec.catches !== undefined)
        return coming.length > 0 || (schedules.get(stop)!(next)?.departs ?? Infinity) <= intake.timetable.until;
      // The first vehicles are drawn up in the first step.
      if (this.deps.now.step === 0) return true;
      return current.some(
        ({ home, state, aboard, arrives }) =>
          home === stop && (state === 'due' ? arrives <= intake.timetable.until : aboard.length > 0),
      );
    });
  }

  labelOf({ doors: [{ values }] }: Stop): number {
    return values[this.deps.world.vocabulary.attribute('entity', 'stop').index];
  }

  /** Who is to get off a vehicle that has just come. */
  aboard({ home, alighting }: Vehicle): Vehicle['aboard'] {
    const scope = new Scope(this.deps.now);
    return this.feeds.flatMap(({ crowd, intake, stop }) => {
      const isFor = alighting && stop === home && intake.spec.stop !== undefined && intake.spec.count! > 0;
      const spawn = crowd.intakes.indexOf(intake);
      return isFor && crowd.isOpenAt(intake, scope, scope.now.time)
        ? { crowd: crowd.spec.name, spawn, count: intake.spec.count! }
        : [];
    });
  }

  /** Draws the passengers of departures that have come into view, and sends those who are due to their spawn. */
  update(): void {
    const { now } = this.deps;
    for (const feed of this.feeds) {
      const { crowd, intake, stop } = feed;
      const { catches, count = 0, ahead } = intake.spec;
      if (catches === undefined) continue;
      for (
        let call;
        (call = this.vehicles.schedules.get(stop)!(feed.next)) && call.arrives <= now.time + HORIZON;
        feed.next++
      ) {
        const { departs, boarding } = call;
        if (!boarding || departs <= feed.until) continue;
        for (let i = 0; i < count; i++)
          feed.coming.push({ comes: departs - draw(ahead, crowd.random.when, 0, HORIZON), stop, departs });
        feed.coming.sort((a, b) => b.comes - a.comes);
      }
      while (feed.coming.length > 0 && feed.coming.at(-1)!.comes <= now.time) {
        const booking = feed.coming.pop()!;
        if (!crowd.isOpenAt(intake, new Scope(now), booking.departs) || now.alarm) continue;
        feed.due.push(booking);
        intake.waiting++;
      }
    }
  }

  /** Tells someone who has come in where they are bound. A party all take the first one's vehicle. */
  book(agent: Agent, crowd: Crowd): void {
    const { population } = this.deps;
    const feed = this.feeds.find(({ intake }) => intake.spec === crowd.spawns[agent.spawn]?.spec);
    const booking = feed?.due.shift();
    if (!booking) return;
    const { boardsAt, departs } = this.attributes;
    const leader = agent.group !== agent.id && population.byId.get(agent.group);
    const own = [this.labelOf(this.vehicles.stops.get(booking.stop)!), booking.departs];
    [boardsAt, departs].forEach((attribute, i) =>
      population.setValue(agent.slot, attribute, leader ? population.valueOf(leader.slot, attribute) : own[i]),
    );
  }

  /** Those who meant to take a vehicle that was at a stop and a time follow it to where and when it now is. */
  follow(vehicle: Vehicle, stop: Stop, departed: number): void {
    const { population } = this.deps;
    const { boardsAt, departs } = this.attributes;
    const [was, label] = [this.labelOf(stop), this.labelOf(this.vehicles.stops.get(vehicle.stop)!)];
    for (const { slot } of population.agents) {
      const time = population.valueOf(slot, departs);
      if (population.valueOf(slot, boardsAt) !== was || time > departed + 1e-6) continue;
      population.setValue(slot, boardsAt, label);
      if (time > departed - 1e-6) population.setValue(slot, departs, vehicle.departs);
    }
    for (const booking of this.feeds.flatMap(({ coming, due }) => [...coming, ...due]))
      if (this.vehicles.stops.get(booking.stop) === stop && booking.departs === departed)
        Object.assign(booking, { stop: vehicle.stop, departs: vehicle.departs });
  }

  save(): SavedPassengers {
    const spawns = this.feeds.map(({ crowd, intake, stop, next, until, coming, due }) => ({
      ...{ crowd: crowd.spec.name, spawn: crowd.intakes.indexOf(intake), coming, due },
      until: Math.max(
        until,
        ...Array.from(
          { length: Math.min(next, 50) },
          (_, i) => this.vehicles.schedules.get(stop)!(next - 1 - i)!.departs,
        ),
      ),
    }));
    return { spawns };
  }

  restore({ spawns }: SavedPassengers): void {
    const isKnown = ({ stop }: Booking): boolean => this.vehicles.stops.has(stop);
    for (const feed of this.feeds) {
      const { crowd, intake } = feed;
      const saved = spawns.find(
        (one) => nameKey(one.crowd) === nameKey(crowd.spec.name) && crowd.intakes[one.spawn] === intake,
      );
      const { until = this.deps.now.time, coming = [], due = [] } = saved ?? {};
      Object.assign(feed, { until, coming: coming.filter(isKnown), due: due.filter(isKnown) });
    }
  }
}

/** Refuses a spawn whose stop the world lacks. */
export function checkStopsOf(crowds: readonly Crowd[], stops: readonly Stop[]): void {
  const names = stops.map(({ spec }) => spec.name);
  for (const { spec, path } of crowds)
    spec.socket.spawn.forEach((spawn, i) => {
      for (const key of ['stop', 'catches'] as const) {
        const name = spawn[key];
        if (name !== undefined && !names.map(nameKey).includes(nameKey(name)))
          refuse([...path, 'socket', 'spawn', i, key], unknownName('stop', name, names));
      }
    });
}

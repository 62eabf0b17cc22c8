// The vehicles that are due at each stop, are there or have been, and what is done to their times.
import type { Report } from '../agents/happenings.ts';
import { InputError, problemAt } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import type { Stop } from '../world/stops.ts';
import type { Call, Schedule } from './schedule.ts';

/** Plain data, which names stops by their name keys. Its `arrives` and `departs` are what happened, once they have. */
export interface Vehicle extends Call {
  /** The stop whose timetable has it, and the one that it calls at. */
  home: string;
  stop: string;
  scheduled: number;
  state: 'due' | 'in' | 'gone' | 'cancelled';
  /** Those who are still to get off: so many of a crowd's spawn. */
  aboard: { crowd: string; spawn: number; count: number }[];
  off: number;
  on: number;
  leftBehind: number;
  /** Those who have got off and are still on the platform, and the time at which the last of the others had left it. */
  clearing: number[];
  cleared: number | null;
}

export interface SavedVehicles {
  all: Vehicle[];
  /** By stop: the scheduled arrival of the last call that has been made a vehicle, and how many share that time. */
  reached: [stop: string, arrives: number, count: number][];
}

export const keyOf = ({ spec }: Stop): string => nameKey(spec.name);

export class Vehicles {
  all: Vehicle[] = [];
  /** Those that are due or in, or whose passengers have yet to clear the platform. */
  current: Vehicle[] = [];
  readonly stops: ReadonlyMap<string, Stop>;
  /** By stop, the number of the next call. */
  private readonly next = new Map<string, number>();

  constructor(
    stops: readonly Stop[],
    readonly schedules: ReadonlyMap<string, Schedule>,
    private readonly announce: (...told: [Stop, string]) => ReturnType<Report>,
  ) {
    this.stops = new Map(stops.map((stop) => [keyOf(stop), stop]));
  }

  /** Sees to it that each stop has its next call as a vehicle, and all those that are due by now. */
  keepAhead(time: number): void {
    for (const [home, schedule] of this.schedules) {
      const isAhead = (vehicle: Vehicle): boolean =>
        vehicle.home === home && vehicle.stop === home && vehicle.state === 'due' && vehicle.boarding;
      for (let call; (call = schedule(this.next.get(home) ?? 0));) {
        if (
          call.arrives > time + 1e-6 &&
          this.current.some((vehicle) => isAhead(vehicle) && vehicle.arrives <= call!.arrives)
        )
          break;
        const figures = { off: 0, on: 0, leftBehind: 0, clearing: [], cleared: null };
        const vehicle: Vehicle = {
          ...call,
          ...figures,
          home,
          stop: home,
          scheduled: call.departs,
          state: 'due',
          aboard: [],
        };
        this.all.push(vehicle);
        this.current.push(vehicle);
        this.next.set(home, (this.next.get(home) ?? 0) + 1);
      }
    }
  }

  /** Those that are in a state, the first to depart first. */
  at(stop: Stop, ...states: Vehicle['state'][]): Vehicle[] {
    const key = keyOf(stop);
    return this.current
      .filter((vehicle) => vehicle.stop === key && states.includes(vehicle.state))
      .sort((a, b) => a.departs - b.departs);
  }

  named(name: string): Stop {
    const stop = this.stops.get(nameKey(name));
    if (stop) return stop;
    throw new InputError([
      problemAt(
        [],
        unknownName(
          'stop',
          name,
          Array.from(this.stops.values(), ({ spec }) => spec.name),
        ),
      ),
    ]);
  }

  /** These three act on the next vehicle, and return it. One that is in can be held, and no more. */
  delay(stop: Stop, seconds: number): Vehicle | undefined {
    const [vehicle] = this.at(stop, 'due', 'in');
    if (!vehicle) return undefined;
    vehicle.departs += seconds;
    if (vehicle.state === 'due') vehicle.arrives += seconds;
    this.announce(stop, `delayed by ${seconds} s`);
    return vehicle;
  }

  cancel(stop: Stop): Vehicle | undefined {
    const [vehicle] = this.at(stop, 'due');
    if (!vehicle) return undefined;
    vehicle.state = 'cancelled';
    this.announce(stop, 'cancelled');
    return vehicle;
  }

  divert(stop: Stop, to: Stop): Vehicle | undefined {
    const [vehicle] = this.at(stop, 'due');
    if (!vehicle) return undefined;
    vehicle.stop = keyOf(to);
    this.announce(stop, `moved to ${to.spec.name}`);
    return vehicle;
  }

  /** Forgets, for the purpose of running, those that are done with. */
  tidy(): void {
    this.current = this.current.filter(
      ({ state, clearing }) => state === 'due' || state === 'in' || clearing.length > 0,
    );
  }

  save(): SavedVehicles {
    const reached = Array.from(this.next, ([stop, next]): SavedVehicles['reached'][number] => {
      const schedule = this.schedules.get(stop)!;
      const { arrives } = schedule(next - 1)!;
      let count = 1;
      while (count < next && schedule(next - 1 - count)!.arrives === arrives) count++;
      return [stop, arrives, count];
    });
    return { all: this.all, reached };
  }

  /** A timetable that has been edited goes on from where the saved one had got to, and a new one from now. */
  restore({ all, reached }: SavedVehicles, time: number): void {
    this.all = this.current = all.filter(({ stop, home }) => this.stops.has(stop) && this.stops.has(home));
    this.tidy();
    for (const [stop, schedule] of this.schedules) {
      const [, last, tied] = reached.find(([key]) => key === stop) ?? [stop, time, 0];
      let [next, ties] = [0, tied];
      for (let call; (call = schedule(next)) && (call.arrives < last || (call.arrives === last && ties-- > 0));) next++;
      if (next > 0) this.next.set(stop, next);
    }
  }
}

// Who waits at each gate, and for how long. It keeps every wait, so any moment that the run has reached can be asked about.
import { distance, distanceToBox, type Point } from '../../../geometry.ts';
import { Activity, type Simulation } from '../../../index.ts';
import { middleOf, type Thing } from '../../../render.ts';
import { Gates, keyOf } from './gates.ts';

/** Metres a second below which a walker is held up. Over the second figure for two looks running, they no longer are. */
const [SLOW, FREE] = [0.35, 0.65];
/** Metres from a gate at which someone may be through it by the next look. */
const CLOSE = 2;
/** Each person's route is looked at again after so many looks. */
const RECHECK = 5;
/** For each so many people, there is one more second between looks. */
const LARGE_CROWD = 1500;
const MOST_WAITS = 100_000;

interface Wait {
  id: number;
  gate: Thing;
  floor: number;
  from: number;
  to?: number;
}

/** A walker at one look, with their speed since the look before, if they were seen then. */
interface Sighting extends Point {
  speed: number;
}

/** A gate's queue on one floor, with the seconds for which its first has waited. */
export interface Backlog {
  at: Point;
  length: number;
  wait: number;
}

/** At one gate, or at the flights of one staircase. Times are in seconds. */
export interface Waits {
  handle?: number;
  name: string;
  /** Where the queue is. */
  at: Point;
  floor: number;
  /** The ids of those who wait now, and for how long the first of them has. */
  waiting: number[];
  wait: number;

  /** Of those whose wait is over. */
  people: number;
  mean: number | null;
  longest: number | null;
}

const lasts = ({ from, to = Infinity }: Wait, time: number): boolean => from <= time && to > time;

export class HoldUps {
  private waits: Wait[] = [];
  private open = new Map<number, Wait>();
  private seen = new Map<number, Sighting>();
  private last = 0;
  private looks = 0;
  private known!: { of: Simulation; version: number; gates: Gates };

  /** A time that it has already passed is ignored. */
  observe(simulation: Simulation): void {
    const { time, view, layoutVersion } = simulation;
    if (time < this.last + Math.ceil(view.count / LARGE_CROWD || 1) - 1e-6) return;
    if (this.known?.of !== simulation || this.known.version !== layoutVersion)
      this.known = { of: simulation, version: layoutVersion, gates: new Gates(simulation) };
    const [seen, open] = [new Map<number, Sighting>(), new Map<number, Wait>()];
    this.looks++;
    for (let row = 0; row < view.count; row++) {
      const [id, floor, activity] = [view.ids[row], view.floors[row], view.activity[row]];
      if (activity !== Activity.walking && activity !== Activity.queuing) continue;
      const at = { x: view.positions[3 * row] + view.origin[0], y: view.positions[3 * row + 1] + view.origin[1] };
      if (this.known.gates.isOnFlight(at, view.positions[3 * row + 2], floor)) continue;
      const earlier = this.seen.get(id);
      const sighting = { ...at, speed: earlier ? distance(earlier, at) / (time - this.last) : NaN };
      const gate = this.gateOf(id, sighting, floor, activity === Activity.queuing);
      const before = this.open.get(id);
      seen.set(id, sighting);
      if (gate && before && keyOf(gate) === keyOf(before.gate)) open.set(id, before);
      else if (gate) open.set(id, this.waits[this.waits.push({ id, gate, floor, from: time }) - 1]);
    }
    for (const [id, wait] of this.open) if (open.get(id) !== wait) wait.to = time;
    if (this.waits.length > MOST_WAITS + open.size)
      this.waits = this.waits.filter(({ to }, i) => to === undefined || i > MOST_WAITS / 2);
    Object.assign(this, { seen, open, last: time });
  }

  forgetAfter(time: number): void {
    if (time >= this.last) return;
    this.waits = this.waits.filter(({ from }) => from <= time);
    this.open = new Map(this.waits.filter((wait) => lasts(wait, time)).map((wait) => [wait.id, wait]));
    for (const wait of this.open.values()) delete wait.to;
    this.seen.clear();
    this.last = time;
  }

  backlogs(time: number, floor: number): Backlog[] {
    const here = this.waits.filter((wait) => wait.floor === floor && lasts(wait, time));
    return Array.from(Map.groupBy(here, ({ gate }) => keyOf(gate)).values(), (own) => ({
      at: middleOf(own[0].gate),
      length: own.length,
      wait: time - own[0].from,
    }));
  }

  until(time: number): Waits[] {
    const begun = this.waits.filter(({ from }) => from <= time);
    const all = Array.from(Map.groupBy(begun, ({ gate }) => keyOf(gate)).values(), (own): Waits => {
      const waiting = own.filter((wait) => lasts(wait, time));
      const { gate, floor } = waiting[0] ?? own[0];
      const over = own.filter((wait) => !lasts(wait, time)).map(({ from, to }) => to! - from);
      return {
        handle: gate.handle,
        name: gate.name,
        at: middleOf(gate),
        waiting: waiting.map(({ id }) => id),
        wait: time - (waiting[0]?.from ?? time),
        floor,
        people: over.length,
        mean: over.length > 0 ? over.reduce((sum, seconds) => sum + seconds) / over.length : null,
        longest: over.length > 0 ? over.reduce((most, seconds) => Math.max(most, seconds)) : null,
      };
    });
    return all.sort((a, b) => b.waiting.length - a.waiting.length || b.people - a.people);
  }

  /** A wait begins when someone is held up on their way to a gate, and lasts until they are through it or walk freely. */
  private gateOf(id: number, at: Sighting, floor: number, isQueuing: boolean): Thing | undefined {
    const [gate, before] = [this.open.get(id)?.gate, this.seen.get(id)];
    const isHeldUp = isQueuing || at.speed < SLOW;
    if (!isHeldUp && (!gate || (before && Math.min(at.speed, before.speed) > FREE))) return undefined;
    const isDue = (id + this.looks) % RECHECK === 0;
    if (gate && !isDue && distanceToBox(at, gate.box) > CLOSE) return gate;
    const ahead = this.known.gates.aheadOf(id, at, floor, isQueuing);
    return isHeldUp || (ahead && keyOf(ahead) === keyOf(gate!)) ? ahead : undefined;
  }
}

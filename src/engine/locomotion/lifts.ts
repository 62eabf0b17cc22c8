// Lifts answer calls in the order of the floors that they pass, and turn round when nothing lies ahead.
import type { Deps } from './deps.ts';
import { along, directionTo, distance, type Point } from '../core/geometry/region.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import type { Link } from '../routing/terrain.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { pickUp, setDown } from './carrying.ts';
import type { Surface } from '../surface/surface.ts';
import type { Lift } from '../world/links.ts';

interface Trip {
  agent: number;
  from: number;
  to: number;
}

export interface Car {
  height: number;
  /** The floor that it stands at, or -1 between floors. */
  floor: number;
  /** 1 for up and -1 for down. */
  heading: number;
  /** When its doors shut. */
  leavesAt: number;
  /** `seen` is when the caller last still meant to ride. */
  calls: (Trip & { seen: number })[];
  riders: (Trip & { place: number })[];
}

/** Metres between riders. */
const ELBOW = 0.45;

/** Seconds after which a caller who has not renewed the call has gone elsewhere. */
const FORGOTTEN = 1.5;

export const carWidth = ({ capacity }: Pick<Lift, 'capacity'>): number => ELBOW * Math.ceil(Math.sqrt(capacity)) + 0.3;

/** Where a wall runs through the car on any floor, riders keep to the lift's side of it. */
function placeIn({ at, capacity, landings }: Lift, place: number, surface: Surface): Point {
  const across = Math.ceil(Math.sqrt(capacity));
  const offset = (i: number): number => ELBOW * (i - (across - 1) / 2);
  const wanted = { x: at.x + offset(place % across), y: at.y + offset(Math.floor(place / across)) };
  const direction = directionTo(at, wanted);
  const room = landings.reduce(
    (most, landing) => surface.run(landing, direction, most),
    distance(at, wanted) + ELBOW / 2,
  );
  return room < distance(at, wanted) + ELBOW / 2 ? along(at, direction, Math.max(room - ELBOW / 2, 0)) : wanted;
}

const heightOf = ({ floors, landings }: Lift, floor: number): number => landings[floors.indexOf(floor)].z;

const headingOf = (lift: Lift, { from, to }: Trip): number => (heightOf(lift, to) < heightOf(lift, from) ? -1 : 1);

export class Lifts {
  cars: Car[];
  /** By lift and place. */
  private readonly places: Point[][];

  constructor(private readonly deps: Deps<'world' | 'population' | 'steering' | 'now'>) {
    this.places = deps.world.site.lifts.map(() => []);
    this.cars = deps.world.site.lifts.map(({ floors: [floor], landings }) => ({
      height: landings[0].z,
      floor,
      heading: 1,
      leavesAt: 0,
      calls: [],
      riders: [],
    }));
  }

  /** Takes the call of someone so many metres from a lift, and returns whether they are near enough to wait. */
  call(agent: number, link: Link, metres: number): boolean {
    const [{ calls }, lift] = [this.cars[link.index], this.deps.world.site.lifts[link.index]];
    const [from, to] = [link.from, link.to].map((landing) => lift.floors[lift.landings.indexOf(landing)]);
    const own = calls.find((call) => call.agent === agent);
    const crowd = calls.filter((call) => call.from === from).length;
    // Everyone stays clear of the car, and later callers stand farther back.
    const clear = 0.75 * carWidth(lift) + 0.6;
    if (metres > clear + 0.3 * Math.sqrt(crowd) + (own ? 1 : 0)) return false;
    const call = { agent, from, to, seen: this.deps.now.time };
    if (own) Object.assign(own, call);
    else calls.push(call);
    return true;
  }

  update(): void {
    const { world, population, now } = this.deps;
    world.site.lifts.forEach((lift, i) => {
      const car = this.cars[i];
      car.calls = car.calls.filter(({ agent, seen }) => population.byId.has(agent) && now.time - seen < FORGOTTEN);
      car.riders = car.riders.filter(({ agent }) => population.byId.has(agent));
      if (now.time < car.leavesAt) this.exchange(lift, car);
      else this.travel(lift, car);
      for (const { agent, place } of car.riders) {
        const { slot } = population.byId.get(agent)!;
        const here = population.spotOf(slot);
        const there = (this.places[i][place] ??= placeIn(lift, place, world.site.surface));
        const { x, y } = along(here, directionTo(here, there), Math.min(distance(here, there), 1.2 * STEP));
        population.bodies.position.set([x, y, car.height], 3 * slot);
      }
    });
  }

  /** The next floor to stop at in the present direction, which may be the one that the car is at. */
  private nextStop(lift: Lift, car: Car): number | undefined {
    const ahead = (floor: number): number => (heightOf(lift, floor) - car.height) * car.heading;
    const calls = car.riders.length < lift.capacity ? car.calls.filter(({ from }) => ahead(from) >= 0) : [];
    const onTheWay = [
      ...car.riders.map(({ to }) => to),
      ...calls.filter((call) => headingOf(lift, call) === car.heading).map(({ from }) => from),
    ];
    const nearestFirst = (floors: number[]): number[] => floors.sort((a, b) => ahead(a) - ahead(b));
    return (
      nearestFirst(onTheWay).at(0) ??
      nearestFirst(calls.map(({ from }) => from).filter((floor) => ahead(floor) > 0)).at(-1)
    );
  }

  private travel(lift: Lift, car: Car): void {
    let stop = this.nextStop(lift, car);
    if (stop === undefined) {
      car.heading = -car.heading;
      stop = this.nextStop(lift, car);
    }
    if (stop === undefined) return;
    const target = heightOf(lift, stop);
    car.height = clamp(target, car.height - lift.speed * STEP, car.height + lift.speed * STEP);
    car.floor = car.height === target ? stop : -1;
    if (car.floor >= 0) car.leavesAt = this.deps.now.time + lift.stop;
  }

  /** Riders step out in the first half of a stop, and callers step in during the second. */
  private exchange(lift: Lift, car: Car): void {
    const { population, now } = this.deps;
    const { byId } = population;
    const share = 1 - (car.leavesAt - now.time) / lift.stop;
    if (share < 0.2) return;
    for (const { agent } of car.riders.filter(({ to }) => to === car.floor)) {
      const { slot } = byId.get(agent)!;
      setDown(this.deps, slot);
    }
    car.riders = car.riders.filter(({ to }) => to !== car.floor);
    if (share < 0.5) return;
    if (this.nextStop(lift, car) === undefined) car.heading = -car.heading;
    for (const call of car.calls.filter((trip) => trip.from === car.floor && headingOf(lift, trip) === car.heading)) {
      if (car.riders.length === lift.capacity) break;
      const { slot } = byId.get(call.agent)!;
      let place = 0;
      while (car.riders.some((rider) => rider.place === place)) place++;
      car.riders.push({ agent: call.agent, from: call.from, to: call.to, place });
      for (const other of this.cars) other.calls = other.calls.filter(({ agent }) => agent !== call.agent);
      pickUp(this.deps, slot);
    }
  }
}

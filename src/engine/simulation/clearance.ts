// When each floor, stair and exit was clear.
import type { Agent } from '../agents/population.ts';
import { BoxIndex } from '../core/geometry/box-index.ts';
import { boundsOf, boxAround, contains, type Region } from '../core/geometry/region.ts';
import { rounded } from '../measure/results.ts';
import type { Heights, Spot } from '../surface/spot.ts';
import type { Station } from '../world/entity.ts';
import { shapeOf } from '../world/flight.ts';
import type { Summary } from './api.ts';
import type { Setting } from './setting.ts';

/** By name, in seconds from the start: when someone was last there, or last left by it. */
export interface SavedClearance {
  floors: [name: string, last: number][];
  /** `counted` are those among its `people` who are still present. */
  stairs: [name: string, { people: number; last: number; counted: number[] }][];
  exits: [name: string, { people: number; last: number }][];
}

/** Steps between two looks at where everyone is. */
const STEPS = 5;
/** Whoever is seen past this share of a flight's height from both its ends has used it. */
const UNDER_WAY = 0.3;
/** Metres of height within which someone is on a floor. */
const FLUSH = 0.005;

interface Staircase {
  people: number;
  last: number;
  counted: Set<number>;
}

export class Clearance {
  private readonly floors: number[];
  private readonly stairs = new Map<string, Staircase>();
  private exits = new Map<string, { people: number; last: number }>();
  private readonly flights: BoxIndex<Heights & { region: Region; staircase: Staircase }>;
  /** The floors that are the only ones at their heights. */
  private readonly byHeight = new Map<number, number>();

  constructor(private readonly deps: Pick<Setting, 'world' | 'population' | 'now'>) {
    const { site } = deps.world;
    this.floors = site.floors.map(() => 0);
    site.floors.forEach(({ elevation }, floor) => {
      if (site.floors.every((other, i) => i === floor || other.elevation !== elevation))
        this.byHeight.set(Math.fround(elevation), floor);
    });
    const flights = site.flights.map((flight) => {
      const staircase = this.stairs.get(flight.name) ?? { people: 0, last: 0, counted: new Set<number>() };
      this.stairs.set(flight.name, staircase);
      const heights = [flight.from.z, flight.to.z];
      return { region: shapeOf(flight, 0.1), low: Math.min(...heights), high: Math.max(...heights), staircase };
    });
    this.flights = new BoxIndex(flights, ({ region }) => boundsOf(region));
  }

  update(): void {
    const { population, now } = this.deps;
    if (now.step % STEPS !== 0 || this.floors.length === 1) return;
    const { position, carried } = population.bodies;
    for (let slot = 0; slot < population.agents.length; slot++) {
      const floor = carried[slot] ? undefined : this.byHeight.get(position[3 * slot + 2]);
      if (floor === undefined) this.note(population.agents[slot]);
      else this.floors[floor] = now.time;
    }
  }

  leave(agent: Agent, station: Station | undefined): void {
    const { world, now } = this.deps;
    this.note(agent);
    for (const { counted } of this.stairs.values()) counted.delete(agent.id);
    if (!station || station.entity.id <= 0) return;
    const { name } = ((station.service.boards && world.entities.get(station.entity.container)) || station.entity).spec;
    this.exits.set(name, { people: (this.exits.get(name)?.people ?? 0) + 1, last: now.time });
  }

  /** A place is not clear while anyone is there. One that nobody has been to is clear from 0. */
  summary(): Pick<Summary, 'floors' | 'stairs' | 'exits'> {
    const { world, population } = this.deps;
    const occupied = new Set(
      population.agents.map((agent) => this.whereIs(agent)).map((at) => (typeof at === 'object' ? at.staircase : at)),
    );
    const cleared = (place: number | Staircase, last: number): number | null =>
      occupied.has(place) ? null : rounded(last);
    const entries = {
      floors: world.site.floors.map(({ name }, floor) => [name, { cleared: cleared(floor, this.floors[floor]) }]),
      stairs: Array.from(this.stairs, ([name, one]) => [name, { people: one.people, cleared: cleared(one, one.last) }]),
      exits: Array.from(this.exits, ([name, { people, last }]) => [name, { people, cleared: rounded(last) }]),
    };
    const [floors, stairs, exits] = Object.values(entries).map((some) => Object.fromEntries(some));
    return { floors, stairs, exits };
  }

  save(): SavedClearance {
    return {
      floors: this.deps.world.site.floors.map(({ name }, floor) => [name, this.floors[floor]]),
      stairs: Array.from(this.stairs, ([name, one]) => [name, { ...one, counted: [...one.counted] }]),
      exits: structuredClone([...this.exits]),
    };
  }

  /** What the scenario no longer has is dropped. */
  restore({ floors, stairs, exits }: SavedClearance): void {
    const lasts = new Map(floors);
    this.deps.world.site.floors.forEach(({ name }, floor) => (this.floors[floor] = lasts.get(name) ?? 0));
    for (const [name, one] of stairs)
      Object.assign(this.stairs.get(name) ?? {}, one, { counted: new Set(one.counted) });
    this.exits = new Map(exits);
  }

  private note(agent: Agent): void {
    const { population, now } = this.deps;
    const place = this.whereIs(agent);
    if (typeof place === 'number') this.floors[place] = now.time;
    if (typeof place !== 'object') return;
    const { staircase, low, high } = place;
    const share = (population.spotOf(agent.slot).z - low) / (high - low);
    staircase.last = now.time;
    if (share < UNDER_WAY || share > 1 - UNDER_WAY || staircase.counted.has(agent.id)) return;
    staircase.counted.add(agent.id);
    staircase.people++;
  }

  /** A flight, the index of a floor, or nothing for someone in a lift. */
  private whereIs({ slot }: Agent): (Heights & { staircase: Staircase }) | number | undefined {
    const { world, population } = this.deps;
    const spot: Spot = population.spotOf(slot);
    const flight = this.flights
      .touching(boxAround(spot, 0))
      .find(
        ({ region, low, high }) => spot.z > low + FLUSH && spot.z < high - FLUSH && contains(region, spot.x, spot.y),
      );
    return flight ?? (population.bodies.carried[slot] ? undefined : world.site.floorAt(spot));
  }
}

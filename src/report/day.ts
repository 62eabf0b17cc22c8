// A day in a place: how many are in each kind of room by the hour, and what some of its people do.
import { DAY } from '../engine/core/input/quantity.ts';
import type { Layout, SimulationEvent, View } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import { Rooms } from './rooms.ts';
import { noteSpells, OUT, type Spell } from './spells.ts';

const HOUR = 3600;
/** Seconds: a shorter run is no day, and people are counted this often. */
const SHORTEST = 3 * HOUR;
const COUNT_EVERY = 60;
/** The most people who are followed, in all and of one crowd, and the most that is noted of each. */
const FOLLOWED = { all: 16, ofACrowd: 8, spells: 300 };
const ELSEWHERE = 'elsewhere';

export interface SavedDay {
  /** By the hour of the day: how often people were counted, and how many in all in each room. */
  counts: number[];
  rooms: Map<string, number[]>;
  people: Map<number, { crowd: string; spells: Spell[] }>;
}

export interface Day {
  /** The mean number present in each hour of the day that the run covers. The busiest room comes first. */
  rooms: { name: string; hours: { hour: number; people: number }[] }[];
  people: { id: number; crowd: string; spells: Required<Spell>[] }[];
}

export class DayRecorder {
  private readonly rooms: Rooms;

  private constructor(
    private readonly simulation: Simulation,
    layout: Layout,
    readonly state: SavedDay,
  ) {
    this.rooms = new Rooms(layout);
    simulation.on('*', (event) => this.add(event));
  }

  /** Only a run of some hours that has a clock is a day. */
  static open(simulation: Simulation, layout: Layout, saved?: SavedDay): DayRecorder | undefined {
    if (simulation.clock === undefined || simulation.day !== 24 * HOUR || (!saved && simulation.duration < SHORTEST))
      return undefined;
    return new DayRecorder(
      simulation,
      layout,
      saved ?? { counts: Array(24).fill(0), rooms: new Map(), people: new Map() },
    );
  }

  /** Call it at least after the first step of each second. */
  observe(time: number, view: View): void {
    if (Math.round(10 * time) % (10 * COUNT_EVERY) !== 1) return;
    const { counts, rooms } = this.state;
    const hour = Math.floor(this.simulation.clock! / HOUR);
    counts[hour]++;
    for (let row = 0; row < view.count; row++) {
      // Rooms whose names differ only by a number count together.
      const name = this.rooms.around(view, row)?.name.replace(/(?<=\D)[\s_-]+\d+$/, '') ?? ELSEWHERE;
      if (!rooms.has(name)) rooms.set(name, Array(24).fill(0));
      rooms.get(name)![hour]++;
    }
  }

  finish(): Day | undefined {
    const { counts, rooms, people } = this.state;
    const end = Math.min(this.simulation.time, DAY);
    const total = (sums: number[]): number => sums.reduce((sum, more) => sum + more);
    if (this.simulation.time < SHORTEST || rooms.size === 0) return undefined;
    return {
      rooms: [...rooms]
        .sort(([, a], [, b]) => total(b) - total(a))
        .map(([name, sums]) => ({
          name,
          hours: sums.flatMap((sum, hour) => (counts[hour] > 0 ? { hour, people: sum / counts[hour] } : [])),
        })),
      people: Array.from(people, ([id, { crowd, spells }]) => ({
        id,
        crowd,
        spells: spells.map((spell) => ({ where: '', ...spell, to: spell.to ?? end })),
      })),
    };
  }

  private add(event: SimulationEvent): void {
    const { type, time, agent, returning } = event;
    const { people } = this.state;
    if (time > DAY) return;
    if (type === 'enter' && !returning && people.size < FOLLOWED.all) this.follow(agent, time);
    noteSpells(event, (id) => people.get(id)?.spells, FOLLOWED.spells);
  }

  private follow(id: number, time: number): void {
    const { people } = this.state;
    const { crowd } = this.simulation.describe(id);
    if ([...people.values()].filter((person) => person.crowd === crowd).length < FOLLOWED.ofACrowd)
      people.set(id, { crowd, spells: time > 1 ? [{ from: 0, what: OUT }] : [] });
  }
}

// A day in a place: how many are in each kind of room by the hour, and what some of its people do.
import { BoxIndex } from '../engine/core/geometry/box-index.ts';
import { areaOf, boundsOf, boxAround, contains, type Region } from '../engine/core/geometry/region.ts';
import { DAY } from '../engine/core/input/quantity.ts';
import type { Layout, SimulationEvent, View } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';

const HOUR = 3600;
/** Seconds: a shorter run is no day, and people are counted this often. */
const SHORTEST = 3 * HOUR;
const COUNT_EVERY = 60;
/** The most people who are followed, in all and of one crowd, and the most that is noted of each. */
const FOLLOWED = { all: 16, ofACrowd: 8, spells: 300 };
/** Seconds between two uses of one thing that make one spell. */
const PAUSE = 60;

export const [OUT, ELSEWHERE] = ['out', 'elsewhere'];

/** A stretch of one person's day. One that is still going on has no end. */
export interface Spell {
  from: number;
  to?: number;
  what: string;
  where?: string;
}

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

interface Room {
  name: string;
  floor: number;
  region: Region;
  size: number;
}

/** Rooms whose names differ only by a number count together. */
function roomsOf({ objects }: Layout): BoxIndex<Room> {
  const rooms = objects.flatMap(({ type, name, floor, shape }) => {
    const region = shape.map((ring) => ring.map(([x, y]) => ({ x, y })));
    return type === 'area' ? { name: name.replace(/(?<=\D)[\s_-]+\d+$/, ''), floor, region, size: areaOf(region) } : [];
  });
  return new BoxIndex(
    rooms.filter(({ size }) => size > 2),
    ({ region }) => boundsOf(region),
  );
}

export class DayRecorder {
  private readonly rooms: BoxIndex<Room>;

  private constructor(
    private readonly simulation: Simulation,
    layout: Layout,
    readonly state: SavedDay,
  ) {
    this.rooms = roomsOf(layout);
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
  observe(time: number, { count, positions, floors, origin }: View): void {
    if (Math.round(10 * time) % (10 * COUNT_EVERY) !== 1) return;
    const { counts, rooms } = this.state;
    const hour = Math.floor(this.simulation.clock! / HOUR);
    counts[hour]++;
    for (let row = 0; row < count; row++) {
      const [x, y] = [positions[3 * row] + origin[0], positions[3 * row + 1] + origin[1]];
      const around = this.rooms.touching(boxAround({ x, y }, 0));
      const holding = around.filter(({ floor, region }) => floor === floors[row] && contains(region, x, y));
      const name = holding.sort((a, b) => a.size - b.size)[0]?.name ?? ELSEWHERE;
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

  private add({ type, time, agent, service, object, with: other, returning }: SimulationEvent): void {
    const { people } = this.state;
    if (time > DAY) return;
    if (type === 'enter' && !returning && people.size < FOLLOWED.all) this.follow(agent, time);
    const spells = people.get(agent)?.spells;
    const hosted = object === undefined && other !== undefined ? people.get(other)?.spells : undefined;
    for (const list of [spells, hosted]) {
      if (type === 'start') begin(list, { from: time, what: service!, where: object });
      else if (type === 'finish' || type === 'interrupt') close(list, service!, time);
    }
    if (type === 'leave') begin(spells, { from: time, what: OUT });
    else if (type === 'enter') close(spells, OUT, time);
  }

  private follow(id: number, time: number): void {
    const { people } = this.state;
    const { crowd } = this.simulation.describe(id);
    if ([...people.values()].filter((person) => person.crowd === crowd).length < FOLLOWED.ofACrowd)
      people.set(id, { crowd, spells: time > 1 ? [{ from: 0, what: OUT }] : [] });
  }
}

function begin(spells: Spell[] | undefined, spell: Spell): void {
  const last = spells?.at(-1);
  const goesOn =
    last?.what === spell.what && last.where === spell.where && spell.from - (last.to ?? spell.from) < PAUSE;
  if (goesOn) delete last.to;
  else if (spells && spells.length < FOLLOWED.spells) spells.push(spell);
}

function close(spells: Spell[] | undefined, what: string, time: number): void {
  const open = spells?.findLast((spell) => spell.what === what);
  if (open) open.to ??= time;
}

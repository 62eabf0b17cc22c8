// When people of each type started and left, and how many remained.
import { listIn } from '../engine/core/numeric/maps.ts';
import type { Summary } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';

/** The first, the lower quartile, the median, the upper quartile and the last, in seconds from the alarm. */
export type Spread = number[];

export interface Evacuation {
  /** By temperament, or by crowd for those who have none; the earliest to start first. */
  types: { name: string; people: number; started: Spread; left: Spread | undefined }[];
  /** Seconds from the alarm, and how many were present from then on. */
  remaining: [time: number, people: number][];
}

export interface SavedEvacuation {
  /** By agent. */
  fled: Map<number, { type: string; started: number; left?: number }>;
  /** By time: how many more came in than left. */
  changes: Map<number, number>;
}

const MOST_POINTS = 400;

function spreadOf(times: readonly number[]): Spread {
  const sorted = times.toSorted((a, b) => a - b);
  return [0, 0.25, 0.5, 0.75, 1].map((share) => {
    const at = share * (sorted.length - 1);
    return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
  });
}

/** It keeps nothing until an alarm sounds or someone flees. */
export class EvacuationRecorder {
  constructor(
    simulation: Simulation,
    readonly state: SavedEvacuation = { fled: new Map(), changes: new Map() },
  ) {
    const { fled, changes } = state;
    const count = (time: number, change: number): void => {
      if (simulation.alarm || fled.size + changes.size > 0) changes.set(time, (changes.get(time) ?? 0) + change);
    };
    simulation.on('enter', ({ time }) => count(time, 1));
    simulation.on('escape', ({ agent, time }) => {
      const { crowd, attributes } = simulation.describe(agent);
      const { temperament = 'none' } = attributes;
      fled.set(agent, { type: temperament === 'none' ? crowd : String(temperament), started: time });
    });
    simulation.on('leave', ({ agent, time }) => {
      count(time, -1);
      const person = fled.get(agent);
      // After an all-clear, leaving is no escape.
      if (person && simulation.describe(agent).attributes.escaping) person.left = time;
    });
  }

  finish({ alarmAt, evacuationTime, time, present }: Omit<Summary, 'services'>): Evacuation | undefined {
    if (alarmAt === undefined) return undefined;
    const byType = new Map<string, { started: number; left?: number }[]>();
    for (const person of this.state.fled.values())
      if (person.started >= alarmAt) listIn(byType, person.type).push(person);
    const types = [...byType].map(([name, people]) => {
      const left = people.flatMap((person) => (person.left === undefined ? [] : person.left - alarmAt));
      const started = spreadOf(people.map((person) => person.started - alarmAt));
      return { name, people: people.length, started, left: left.length > 0 ? spreadOf(left) : undefined };
    });

    const end = evacuationTime ?? time - alarmAt;
    const changes = [...this.state.changes].filter(([at]) => at >= alarmAt);
    let people = changes.reduce((count, [, change]) => count - change, present);
    const points = new Map([[0, people]]);
    const grain = Math.max(end, 1) / MOST_POINTS;
    for (const [at, change] of changes) {
      if (at - alarmAt > end + 0.05) break;
      points.set(Math.min(grain * Math.ceil((at - alarmAt) / grain), end), (people += change));
    }
    points.set(end, people);
    return { types: types.sort((a, b) => a.started[2] - b.started[2]), remaining: [...points] };
  }
}

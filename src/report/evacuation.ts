// When people of each type started and left, and how many remained.
import { listIn } from '../engine/core/numeric/maps.ts';
import type { AgentDescription, Summary } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';

/** The first, the lower quartile, the median, the upper quartile and the last, in seconds from the alarm. One that has
 * not been reached, since too many are still inside, is null. */
export type Spread = (number | null)[];

export interface Evacuation {
  /** By temperament, or by crowd for those who have none; the earliest to start first. */
  types: { name: string; fled: number; notOut: number; started: Spread; left: Spread }[];
  /** Seconds from the alarm, and how many were present from then on. */
  remaining: [time: number, people: number][];
}

export interface SavedEvacuation {
  /** By agent. */
  fled: Map<number, { type: string; started: number; left?: number }>;
  /** By time: how many more came in than left. */
  changes: Map<number, number>;
}

interface Alerted {
  started?: number;
  left?: number;
  isInside: boolean;
}

const MOST_POINTS = 400;

const typeOf = ({ crowd, attributes: { temperament = 'none' } }: AgentDescription): string =>
  temperament === 'none' ? crowd : String(temperament);

function spreadOf(times: readonly number[], people: number): Spread {
  const sorted = times.toSorted((a, b) => a - b);
  return [0, 0.25, 0.5, 0.75, 1].map((share) => {
    const at = share * (people - 1);
    if (people === 0 || Math.ceil(at) >= sorted.length) return null;
    return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
  });
}

/** It keeps nothing until an alarm sounds or someone flees. */
export class EvacuationRecorder {
  constructor(
    private readonly simulation: Simulation,
    readonly state: SavedEvacuation = { fled: new Map(), changes: new Map() },
  ) {
    const { fled, changes } = state;
    const count = (time: number, change: number): void => {
      if (simulation.alarm || fled.size + changes.size > 0) changes.set(time, (changes.get(time) ?? 0) + change);
    };
    simulation.on('enter', ({ time }) => count(time, 1));
    simulation.on('escape', ({ agent, time }) => {
      fled.set(agent, { type: typeOf(simulation.describe(agent)), started: time });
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
    const types = [...this.alerted(alarmAt)].map(([name, people]) => {
      const timesOf = (stage: 'started' | 'left'): number[] =>
        people.flatMap((person) => (person[stage] === undefined ? [] : person[stage] - alarmAt));
      const [started, left] = [timesOf('started'), timesOf('left')];
      const notOut = people.filter(({ isInside }) => isInside).length;
      return {
        name,
        fled: started.length,
        notOut,
        started: spreadOf(started, people.length),
        left: spreadOf(left, left.length + notOut),
      };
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
    return { types: types.sort((a, b) => (a.started[2] ?? time) - (b.started[2] ?? time)), remaining: [...points] };
  }

  /** By type: those who have fled since the alarm, and those who have heard it and stayed. */
  private alerted(alarmAt: number): Map<string, Alerted[]> {
    const { simulation, state } = this;
    const responses = new Map([...simulation.view.ids.toSorted()].map((id) => [id, simulation.explain(id).alarm]));
    const byType = new Map<string, Alerted[]>();
    for (const [id, { type, started, left }] of state.fled)
      if (started >= alarmAt)
        listIn(byType, type).push({ started, left, isInside: left === undefined && responses.get(id) !== 'safe' });
    for (const [id, response] of responses)
      if (response === 'hesitating' || response === 'staying')
        listIn(byType, typeOf(simulation.describe(id))).push({ isInside: true });
    return byType;
  }
}

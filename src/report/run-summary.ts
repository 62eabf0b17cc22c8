// summary.json: the simulation's summary, and what only its events can tell.
import { ratio } from '../engine/measure/results.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import type { SimulationEvent, Summary } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import type { Tenability } from './safety.ts';
import type { StillInside } from './still-inside.ts';

type ServiceUse = Summary['services'][number] & { longestQueue: number };

export interface RunSummary extends Omit<Summary, 'services'> {
  format: 1;
  /** Only if the run was stopped before its end. */
  stopped?: true;
  /** Seconds until the last person had left, or null if anyone is still present. */
  timeToEmpty: number | null;
  /** Seconds that people waited for a service to start, or null if none did start. */
  meanWait: number | null;
  /** How many there were of each type of event. */
  events: Partial<Record<SimulationEvent['type'], number>>;
  services: ServiceUse[];
  /** If an alarm has left anyone who is neither out nor safe. */
  stillInside?: StillInside;
  /** If there has been smoke. */
  tenability?: Tenability;
}

/** The upper ends of the classes in which waits are counted, in seconds. */
export const WAIT_CLASSES = [1, 5, 15, 30, 60, 120, 300, 600, 1800, Infinity];

export interface SavedTally {
  /** How many waits for a service fell in each of `WAIT_CLASSES`. */
  waits: number[];
  counts: RunSummary['events'];
  /** By handle. */
  longestQueues: Map<number, number>;
  waited: number;
  lastLeft: number | null;
}

export class EventTally {
  constructor(
    private readonly simulation: Simulation,
    readonly state: SavedTally = {
      waits: WAIT_CLASSES.map(() => 0),
      counts: {},
      longestQueues: new Map(),
      waited: 0,
      lastLeft: null,
    },
  ) {
    simulation.on('*', (event) => this.add(event));
  }

  private add({ type, time, handle, waited = 0 }: SimulationEvent): void {
    const { state } = this;
    state.counts[type] = (state.counts[type] ?? 0) + 1;
    if (type === 'leave') state.lastLeft = time;
    else if (type === 'start') {
      let wait = 0;
      while (waited >= WAIT_CLASSES[wait]) wait++;
      state.waits[wait]++;
      state.waited += waited;
    } else if (type === 'queue' && handle !== undefined) {
      const length = Math.max(1, this.simulation.queueLength(handle));
      if (length > (state.longestQueues.get(handle) ?? 0)) state.longestQueues.set(handle, length);
    }
  }

  summarise(): RunSummary {
    const { services, ...summary } = this.simulation.summary();
    const { counts, longestQueues, waited, lastLeft } = this.state;
    return {
      format: 1,
      ...(!this.simulation.finished && { stopped: true }),
      ...summary,
      timeToEmpty: summary.present === 0 ? lastLeft : null,
      meanWait: ratio(waited, counts.start ?? 0),
      events: { ...counts },
      services: services.map((use) => ({ ...use, longestQueue: longestQueues.get(use.handle) ?? 0 })),
    };
  }
}

export interface ServiceTotal extends Omit<ServiceUse, 'object' | 'handle' | 'left'> {
  /** The objects that offer it, the most used first. */
  providers: ServiceUse[];
}

/** The service of the kind `exit`. Its uses are shown apart, since they would dwarf the others. */
const LEAVING = 'leave';

/** Every exit, and whatever else has taken people out of the world, the most used first. */
export function exitTotals({ services, left }: Pick<Summary, 'services' | 'left'>): [name: string, people: number][] {
  const byHandle = new Map<number, [string, number]>();
  for (const use of services)
    if (use.left > 0 || use.service === LEAVING)
      byHandle.set(use.handle, [use.object, (byHandle.get(use.handle)?.[1] ?? 0) + use.left]);
  const exits = [...byHandle.values()].sort((a, b) => b[1] - a[1]);
  const removed = exits.reduce((rest, [, people]) => rest - people, left);
  return removed > 0 ? [...exits, ['other ways', removed]] : exits;
}

/** Each service other than leaving, over all the objects that offer it, the most used first. */
export function serviceTotals(services: readonly ServiceUse[]): ServiceTotal[] {
  const byName = new Map<string, ServiceUse[]>();
  for (const use of services) if (use.service !== LEAVING) addTo(byName, use.service, use);
  const totals = [...byName].map(([service, providers]) => {
    const uses = providers.reduce((sum, use) => sum + use.uses, 0);
    const waited = providers.reduce((sum, use) => sum + use.uses * (use.meanWait ?? 0), 0);
    return {
      service,
      uses,
      meanWait: uses > 0 ? waited / uses : null,
      longestWait: uses > 0 ? providers.reduce((most, use) => Math.max(most, use.longestWait ?? 0), 0) : null,
      longestQueue: providers.reduce((most, use) => Math.max(most, use.longestQueue), 0),
      providers: providers.sort((a, b) => b.uses - a.uses),
    };
  });
  return totals.sort((a, b) => b.uses - a.uses);
}

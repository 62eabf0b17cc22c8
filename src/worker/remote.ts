// A simulation in a worker, as the page sees it.
import { wrap } from 'comlink';
import { InputError } from '../engine/core/input/input-error.ts';
import type { Direction } from '../engine/direction/api.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import type { RestoreOptions, SimulationOptions } from '../engine/simulation/create.ts';
import { Listeners } from '../engine/simulation/listeners.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import type { Snapshot } from '../engine/simulation/snapshot.ts';
import type { SurfaceQueries } from '../engine/simulation/surface.ts';
import type { Host, Outcome, WorkerFrame } from './host.ts';

// prettier-ignore
const METHODS = [
  'step', 'skipTo', 'describe', 'explain', 'cones', 'sightOf', 'sees', 'routeOf', 'queues', 'uses', 'shutDoors', 'addAgent',
  'moveAgent', 'command', 'changeAgent', 'removeAgent', 'setAlarm', 'changeVehicle', 'layout', 'describeObject', 'slots', 'find',
  'queueLength', 'addObject', 'moveObject', 'changeObject', 'attachModule', 'detachModule', 'removeObject', 'placeBody',
  'removeBody', 'crossings', 'finishLink', 'smokeAt', 'summary', 'save',
] as const satisfies (keyof Simulation)[];

const QUERIES = [
  'nearest',
  'path',
  'height',
  'ray',
  'randomPoint',
  'bottlenecks',
] as const satisfies (keyof SurfaceQueries)[];

type Promised<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...parameters: infer Parameters) => infer Result
    ? (...parameters: Parameters) => Promise<Result>
    : never;
};

/** What a `Simulation` has as data is here as of the last frame, and its methods return promises. Calls are carried out in order. */
export interface WorkerSimulation
  extends
    Promised<Pick<Simulation, (typeof METHODS)[number]>>,
    Pick<Simulation, 'view' | 'time' | 'clock' | 'finished' | 'restored' | 'on' | 'dispose'> {
  readonly surface: Promised<SurfaceQueries>;
  readonly direction: Promised<Pick<Direction, 'say' | 'complete'>>;
  /** It need not be waited for. While the worker is busy the seconds are kept for it, up to one. */
  advance(seconds: number): Promise<void>;
  /** The listener is given the present frame at once, and then one whenever time has passed. */
  onFrame(listener: (frame: WorkerFrame) => void): () => void;
}

async function open(how: 'create' | 'restore', parameters: unknown[]): Promise<WorkerSimulation> {
  const worker = new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' });
  const host = wrap<Host>(worker);
  const [listeners, watchers, waiting] = [
    new Listeners(),
    new Set<(frame: WorkerFrame) => void>(),
    new Set<(error: Error) => void>(),
  ];
  let frame: WorkerFrame;
  let ending: Error | undefined;
  let [owed, advancing] = [0, undefined as Promise<void> | undefined];

  function end(error: Error): void {
    ending ??= error;
    worker.terminate();
    for (const reject of waiting) reject(ending);
  }
  worker.addEventListener('error', ({ message }) =>
    end(new Error(`The worker has failed: ${message ?? 'worker-thread.js could not be loaded'}`)),
  );

  async function ask(send: () => Promise<Outcome>): Promise<unknown> {
    if (ending) throw ending;
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      waiting.add(reject);
      void send()
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
    const isLater = outcome.frame && outcome.frame.time !== frame?.time;
    frame = outcome.frame ?? frame;
    if (isLater) for (const watcher of watchers) watcher(frame);
    for (const event of outcome.events) listeners.tell(event);
    if (outcome.problems) throw new InputError([...outcome.problems]);
    return outcome.result;
  }

  const calls = <Methods>(names: readonly string[], part?: 'surface' | 'direction'): Methods =>
    Object.fromEntries(
      names.map((name) => [name, (...given: unknown[]) => ask(() => host.call(part, name, given))]),
    ) as Methods;

  async function catchUp(): Promise<void> {
    while (owed > 0 && !ending) {
      const seconds = owed;
      owed = 0;
      await ask(() => host.call(undefined, 'advance', [seconds]));
    }
  }

  const restored = await ask(() => host.open(how, parameters)).catch((error: Error) => {
    end(error);
    throw error;
  });
  const disposal = new Error('This simulation has been disposed of.');
  return {
    ...calls<Pick<WorkerSimulation, (typeof METHODS)[number]>>(METHODS),
    surface: calls(QUERIES, 'surface'),
    direction: calls(['say', 'complete'], 'direction'),
    restored: restored as Simulation['restored'],
    get view() {
      return frame;
    },
    get time() {
      return frame.time;
    },
    get clock() {
      return frame.clock;
    },
    get finished() {
      return frame.finished;
    },
    advance(seconds) {
      if (!Number.isFinite(seconds) || seconds < 0)
        throw new RangeError(`advance takes the seconds that have passed, not ${seconds}.`);
      if (ending) throw ending;
      owed += seconds;
      return (advancing ??= catchUp()
        .catch((error: Error) => (error === disposal ? undefined : Promise.reject(error)))
        .finally(() => (advancing = undefined)));
    },
    on: (type, listener) => listeners.add(type, listener),
    onFrame(listener) {
      watchers.add(listener);
      listener(frame);
      return () => void watchers.delete(listener);
    },
    dispose: () => end(disposal),
  };
}

/** As `createSimulation`, on a thread of its own. Engines of your own cannot go with it. */
export const createSimulationInWorker = (
  scenario: Scenario,
  options: Pick<SimulationOptions, 'threads'> = {},
): Promise<WorkerSimulation> => open('create', [scenario, options]);

/** As `restoreSimulation`, on a thread of its own. */
export const restoreSimulationInWorker = (
  snapshot: Snapshot,
  options: Pick<RestoreOptions, 'threads' | 'scenario' | 'events'> = {},
): Promise<WorkerSimulation> => open('restore', [snapshot, options]);

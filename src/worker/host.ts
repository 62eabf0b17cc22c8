// What runs in the worker: one simulation, and an account of what each call has done to it.
import { InputError, type Problem } from '../engine/core/input/input-error.ts';
import type { ObjectDescription, SimulationEvent, View } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import type { ServiceUse } from '../engine/simulation/under-way.ts';

/** A view that is the receiver's own. */
export interface WorkerFrame extends View {
  time: number;
  clock: number | undefined;
  finished: boolean;
  uses: ServiceUse[];
  /** The things in use. */
  objects: ObjectDescription[];
}

export interface Outcome {
  result?: unknown;
  /** Those of an `InputError`, which would lose them on the way. */
  problems?: readonly Problem[];
  events: SimulationEvent[];
  /** If anyone has moved, come or gone. */
  frame?: WorkerFrame;
}

function frameOf(simulation: Simulation): WorkerFrame {
  const { view, time, clock, finished } = simulation;
  const uses = simulation.uses();
  // A column is part of a much larger buffer, all of which would be sent.
  const columns = Object.entries(view).map(([key, value]) => [
    key,
    ArrayBuffer.isView(value) ? (value as Uint8Array).slice() : value,
  ]);
  const objects = [...new Set(uses.map(({ handle }) => handle))].flatMap((handle) =>
    handle ? simulation.describeObject(handle) : [],
  );
  return { ...(Object.fromEntries(columns) as View), time, clock, finished, uses, objects };
}

const MOVING = ['moveAgent', 'finishLink'];

type Methods = Record<string, (...parameters: unknown[]) => unknown>;

export class Host {
  private simulation!: Simulation;
  private readonly events: SimulationEvent[] = [];

  constructor(private readonly makers: Record<'create' | 'restore', (...parameters: never[]) => Promise<Simulation>>) {}

  /** Its result is the simulation's `restored`. */
  async open(how: 'create' | 'restore', parameters: unknown[]): Promise<Outcome> {
    try {
      this.simulation = await this.makers[how](...(parameters as never[]));
    } catch (error) {
      return this.refusal(error);
    }
    this.simulation.on('*', (event) => this.events.push(event));
    return { result: this.simulation.restored, events: [], frame: frameOf(this.simulation) };
  }

  /** Calls a method of the simulation, or of one of its parts. */
  call(part: 'surface' | 'direction' | undefined, method: string, parameters: unknown[]): Outcome {
    const { simulation } = this;
    const { time } = simulation;
    try {
      const result = ((part ? simulation[part] : simulation) as unknown as Methods)[method](...parameters);
      const isChanged = simulation.time !== time || this.events.length > 0 || MOVING.includes(method);
      return { result, events: this.events.splice(0), frame: isChanged ? frameOf(simulation) : undefined };
    } catch (error) {
      return this.refusal(error);
    }
  }

  private refusal(error: unknown): Outcome {
    if (!(error instanceof InputError)) throw error;
    return { problems: error.problems, events: this.events.splice(0) };
  }
}

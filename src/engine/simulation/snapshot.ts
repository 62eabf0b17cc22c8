// The whole state of a simulation as plain data that JSON can carry.
import type { SavedCrowd } from '../agents/crowd.ts';
import type { SavedPopulation } from '../agents/population.ts';
import type { SavedDirection } from '../direction/director.ts';
import { isRecord } from '../core/input/fields.ts';
import { laterFormat, refuse } from '../core/input/input-error.ts';
import type { MeasurerState } from '../measure/measurer.ts';
import type { SavedErrands } from '../decision/errands.ts';
import type { SavedMinds } from '../decision/semantic.ts';
import type { Scenario } from '../scenario/schema.ts';
import type { SavedMemories } from '../perception/memory.ts';
import type { SavedTemperament } from '../temperament/temperament.ts';
import type { SavedTravel } from '../locomotion/travel.ts';
import { CustomControl, type SavedNotes } from './agent-engine.ts';
import type { Loop } from './loop.ts';
import type { SavedSetting } from './setting.ts';

const FORMAT = 1;

/** Made by `Simulation.save`. What `state` holds is not for programs to read. */
export interface Snapshot {
  format: number;
  scenario: Scenario;
  state: unknown;
}

export interface State extends SavedSetting {
  step: number;
  /** Seconds that `advance` has been given and has not yet used. */
  spare: number;
  totals: Loop['totals'];
  random: number[];
  crowds: SavedCrowd[];
  population: SavedPopulation;
  travel: SavedTravel;
  sight: SavedMemories | undefined;
  errands: SavedErrands;
  temperament: SavedTemperament;
  minds: SavedMinds;
  /** By crowd, what a user's engine remembers. */
  engines: (SavedNotes | null)[];
  direction: SavedDirection | undefined;
  measurer: MeasurerState | undefined;
}

/** For records by the million, this is several times as quick as `structuredClone`, which copies the rest. */
function copyOf<T>(data: T): T {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(copyOf) as T;
  if (Object.getPrototypeOf(data) !== Object.prototype) return structuredClone(data);
  const copy = { ...data };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy;
}

export function snapshotOf(scenario: Scenario, loop: Loop, rest: Pick<State, 'spare' | 'measurer'>): Snapshot {
  const { world, ambitions, now, timeline, crowds, population } = loop.setting;
  const state: State = {
    ...rest,
    vocabulary: world.vocabulary.save(),
    world: world.save(),
    ambitions: ambitions.written,
    step: now.step,
    totals: loop.totals,
    random: loop.stage.random.save(),
    timeline: timeline.state,
    crowds: crowds.map((crowd) => crowd.save()),
    population: population.save(),
    travel: loop.travel.save(),
    sight: loop.sight?.save(),
    errands: loop.errands.save(),
    temperament: loop.temperament.save(),
    minds: loop.semantic.save(),
    engines: loop.controls.map((control) => (control instanceof CustomControl ? control.save() : null)),
    direction: loop.director?.save(),
  };
  return { format: FORMAT, scenario, state: copyOf(state) };
}

/** Refuses anything else, and leaves out whatever has been stored beside the snapshot. */
export function asSnapshot(data: unknown): Snapshot {
  if (!isRecord(data) || !isRecord(data.state) || typeof data.format !== 'number')
    refuse([], 'this is not a snapshot of a simulation');
  if (data.format !== FORMAT) refuse(['format'], laterFormat(FORMAT));
  return { format: FORMAT, scenario: data.scenario as Scenario, state: data.state };
}

/** A copy, so that one snapshot can be restored many times. */
export const stateIn = (snapshot: Snapshot): State => copyOf(asSnapshot(snapshot).state) as State;

/** The loop must have been compiled with the same state. */
export function resume(loop: Loop, state: State): void {
  const { timeline, crowds, population } = loop.setting;
  loop.setClock(state.step);
  loop.totals = state.totals;
  loop.stage.random.restore(state.random);
  // The events that a fork adds have no state yet.
  Object.assign(timeline.state, state.timeline);
  crowds.forEach((crowd, i) => crowd.restore(state.crowds[i]));
  population.restore(state.population);
  loop.travel.restore(state.travel);
  loop.sight?.restore(state.sight!);
  loop.errands.restore(state.errands);
  loop.temperament.restore(state.temperament);
  loop.semantic.restore(state.minds);
  loop.controls.forEach((control, i) => {
    const notes = state.engines[i];
    if (control instanceof CustomControl !== (notes !== null))
      refuse(['crowds', i, 'control'], 'give a restored simulation the same agent engines as the one that was saved');
    if (control instanceof CustomControl) control.restore(notes!);
  });
  if (state.direction) loop.direct().restore(state.direction);
}

// The whole state of a simulation as plain data that JSON can carry.
import type { SavedCrowd } from '../agents/crowd.ts';
import type { SavedPopulation } from '../agents/population.ts';
import type { SavedDirection } from '../direction/director.ts';
import { fieldKey, isRecord } from '../core/input/fields.ts';
import { refuse } from '../core/input/input-error.ts';
import { laterFormat } from '../core/input/causes.ts';
import { parse } from '../core/input/parse.ts';
import type { MeasurerState } from '../measure/measurer.ts';
import type { SavedErrands } from '../decision/errands.ts';
import type { SavedMinds } from '../decision/minds.ts';
import { scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';
import type { SavedMemories } from '../perception/memory.ts';
import type { SavedTemperament } from '../temperament/temperament.ts';
import type { SavedTravel } from '../locomotion/travel.ts';
import type { SavedNotes } from './agent-engine.ts';
import { checksumOf } from './checksum.ts';
import type { Loop } from './loop.ts';
import { migrateFormat1 } from './migration/format-1.ts';
import type { SavedSetting } from './setting.ts';

const FORMAT = 2;

/** Made by `Simulation.save`. What `state` holds is not for programs to read. */
export interface Snapshot {
  format: number;
  scenario: Scenario;
  state: unknown;
  /** Of the scenario and of each part of the state. Format 1 has none. */
  checksums?: Record<string, number>;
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

/** These may be given differently to a run that goes on. */
const FREE_KEYS = ['name', 'duration', 'seed'];

const scenarioChecksum = (scenario: Scenario): number =>
  checksumOf(Object.fromEntries(Object.entries(scenario).filter(([key]) => !FREE_KEYS.includes(fieldKey(key)))));

/** What a user's engines remember is theirs, and JSON may not carry it unchanged. */
const stateChecksums = (state: object): Record<string, number> =>
  Object.fromEntries(
    Object.entries(state)
      .filter(([part, content]) => part !== 'engines' && content !== undefined)
      .map(([part, content]) => [part, checksumOf(content)]),
  );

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
    minds: loop.minds.save(),
    engines: loop.controls.map((control) => control?.save() ?? null),
    direction: loop.director?.save(),
  };
  const checksums = { scenario: scenarioChecksum(scenario), ...stateChecksums(state) };
  return { format: FORMAT, scenario, state: copyOf(state), checksums };
}

/** Refuses anything else, and leaves out whatever has been stored beside the snapshot. */
export function asSnapshot(data: unknown): Snapshot {
  if (isRecord(data) && Number(data.format) > FORMAT) refuse(['format'], laterFormat(FORMAT));
  if (!isRecord(data) || !isRecord(data.state) || !isRecord(data.scenario) || !(Number(data.format) >= 1))
    refuse([], 'this is not a snapshot of a simulation');
  const { format, scenario, state, checksums } = data as unknown as Snapshot;
  return { format, scenario, state, ...(checksums && { checksums }) };
}

function verify({ scenario, state, checksums = {} }: Snapshot): void {
  const found = stateChecksums(state as object);
  for (const part of new Set([...Object.keys(found), ...Object.keys(checksums)])) {
    if (part === 'scenario' || found[part] === checksums[part]) continue;
    const how = part in found ? `"${part}" does not match its checksum` : `it lacks "${part}"`;
    refuse(['state', part], { code: 'damaged-snapshot', data: { how } });
  }
  if (checksums.scenario !== scenarioChecksum(scenario)) refuse(['scenario'], { code: 'changed-scenario', data: {} });
}

/** A copy in today's form, so that one snapshot can be restored many times. */
export function stateIn(given: Snapshot): State {
  const snapshot = asSnapshot(given);
  const state = copyOf(snapshot.state) as State;
  if (snapshot.format > 1) verify(snapshot);
  else migrateFormat1(state, parse(scenarioSchema, snapshot.scenario));
  return state;
}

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
  loop.minds.restore(state.minds);
  loop.controls.forEach((control, i) => {
    const notes = state.engines[i];
    if (!!control !== (notes !== null))
      refuse(['crowds', i, 'control'], 'give a restored simulation the same agent engines as the one that was saved');
    control?.restore(notes!);
  });
  if (state.direction) loop.direct().restore(state.direction);
}

// A snapshot holds a scenario and two accounts of the state: a checkpoint, from which the engine that made it goes on
// to the same bytes, and a save, which any later engine opens, in an edited scenario too.
import { laterFormat } from '../core/input/causes.ts';
import { fieldKey, isRecord } from '../core/input/fields.ts';
import { refuse } from '../core/input/input-error.ts';
import { parse } from '../core/input/parse.ts';
import { TableMismatch } from '../core/numeric/table.ts';
import { scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';
import { checkpointOf, type Checkpoint } from './checkpoint.ts';
import { checksumOf } from './checksum.ts';
import type { Resources } from './resources.ts';
import { migrateFormat1 } from './migration/format-1.ts';
import { saveOf, type Outer } from './save/save.ts';
import type { Save } from './save/schema.ts';

const FORMAT = 2;

/** The build sets it to a hash of the engine's source. */
declare const ENGINE_HASH: string | undefined;

const ENGINE = typeof ENGINE_HASH === 'string' ? ENGINE_HASH : 'unbuilt';

/** Made by `Simulation.save`. */
export interface Snapshot {
  format: number;
  scenario: Scenario;
  /** Format 1 has none. */
  save?: Save;
  /** The checkpoint, which is not for programs to read and may be left out, and the engine that it is for. */
  state?: unknown;
  engine?: string;
  /** Of the scenario, and of each part of the save and the state. Format 1 has none. */
  checksums?: Record<string, number>;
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

/** These may be given differently to a run that goes on exactly. */
const FREE_KEYS = ['name', 'duration', 'seed'];

export const scenarioChecksum = (scenario: Scenario): number =>
  checksumOf(Object.fromEntries(Object.entries(scenario ?? {}).filter(([key]) => !FREE_KEYS.includes(fieldKey(key)))));

/** What a user's engines remember is theirs, and JSON may not carry it unchanged. */
const UNCHECKED = ['engines', 'memories'];

const checksumsOf = (key: 'save' | 'state', parts: object): Record<string, number> =>
  Object.fromEntries(
    Object.entries(parts)
      .filter(([part, content]) => !UNCHECKED.includes(part) && content !== undefined)
      .map(([part, content]) => [`${key}.${part}`, checksumOf(content)]),
  );

export function snapshotOf(scenario: Scenario, resources: Resources, outer: Outer): Snapshot {
  const [save, state] = [saveOf(resources, outer), copyOf(checkpointOf(resources, outer))];
  const checksums = {
    scenario: scenarioChecksum(scenario),
    ...checksumsOf('save', save),
    ...checksumsOf('state', state),
  };
  return { format: FORMAT, scenario, save, state, engine: ENGINE, checksums };
}

/** Refuses anything else, and leaves out whatever has been stored beside the snapshot. */
export function asSnapshot(data: unknown): Snapshot {
  if (isRecord(data) && Number(data.format) > FORMAT) refuse(['format'], laterFormat(FORMAT));
  if (!isRecord(data) || !isRecord(data.scenario) || !isRecord(data.save ?? data.state) || !(Number(data.format) >= 1))
    refuse([], 'this is not a snapshot of a simulation');
  const { format, scenario, save, state, engine, checksums } = data as unknown as Snapshot;
  return { format, scenario, ...(format > 1 && { save, engine, checksums }), state };
}

/** A copy, so that one snapshot can be restored many times. */
function verified<T>({ checksums = {}, ...snapshot }: Snapshot, key: 'save' | 'state'): T {
  const found = checksumsOf(key, snapshot[key] ?? {});
  for (const name of new Set([`${key}.totals`, ...Object.keys(found), ...Object.keys(checksums)])) {
    if (!name.startsWith(key) || (name in found && found[name] === checksums[name])) continue;
    const [, part] = name.split('.');
    const how = name in found ? `"${part}" does not match its checksum` : `it lacks "${part}"`;
    refuse([key, part], { code: 'damaged-snapshot', data: { how } });
  }
  return copyOf(snapshot[key]) as T;
}

/** Undefined unless this engine made it, in this scenario. */
export function checkpointIn(snapshot: Snapshot, scenario: Scenario): Checkpoint | undefined {
  const { state, engine, checksums } = snapshot;
  const fits = state && engine === ENGINE && checksums?.scenario === scenarioChecksum(scenario);
  return fits ? verified(snapshot, 'state') : undefined;
}

export function saveIn(snapshot: Snapshot): Save {
  if (snapshot.format > 1) return verified(snapshot, 'save');
  const spec = parse(scenarioSchema, snapshot.scenario);
  try {
    return migrateFormat1(copyOf(snapshot.state as object), spec);
  } catch (error) {
    // Format 1 has no checksums, so damage deep inside it shows only when it trips the migration.
    if (![TypeError, DOMException, TableMismatch].some((type) => error instanceof type)) throw error;
    const how = error instanceof TableMismatch ? error.message : 'its parts do not fit each other or its scenario';
    return refuse(['state'], { code: 'damaged-snapshot', data: { how } });
  }
}

// What a run starts from: a scenario, a snapshot with further events, or its own last checkpoint.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, problemAt, type Problem } from '../engine/core/input/input-error.ts';
import { disk } from '../import/loading/disk.ts';
import { loadEvents } from '../import/loading/events-file.ts';
import { loadFile, peopleIn, type LoadedFile } from '../import/loading/load.ts';
import { directable, readOrderLog } from '../import/loading/order-log.ts';
import { withScale } from '../import/loading/plan-world.ts';
import { isSnapshotFile } from '../import/loading/snapshot-file.ts';
import { titleOf } from '../import/loading/title.ts';
import { locateAll, locating } from '../import/loading/tree.ts';
import { overridden } from '../engine/scenario/overrides.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import type { SimulationOptions } from '../engine/simulation/create.ts';
import { createSimulation, restoreSimulation } from '../simulate.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import {
  DEFINING_FLAGS,
  isSameRun,
  readCheckpoint,
  savedRunIn,
  SNAPSHOT,
  type SavedRun,
  type Settings,
} from './checkpoint.ts';
import { peopleOptionsOf, type PeopleFlags } from './people-flags.ts';
import { UsageError } from './usage-error.ts';
import type { OutputFolder } from './output-folder.ts';

export interface StartOptions extends Partial<Settings>, PeopleFlags {
  out: string;
  events?: string;
  set?: string[];
  scale?: string;
  resume?: boolean;
  replay?: string;
  /** Told what a person at a terminal should know, in a sentence. */
  onNotice?(message: string): void;
}

const USUAL: Settings = { fps: 10, sqlite: false };

/** What was named on the command line. */
interface Input extends Pick<SavedRun, 'title' | 'inputHash'> {
  /** Unless it is a snapshot. */
  loaded?: LoadedFile;
  /** Who was chosen for a bare world, and why. */
  reasons?: string[];
  /** What suits it, where flags say nothing. */
  usual?(duration?: number): Partial<Settings>;
  /** Gives a fault in the scenario its place in a file. */
  locating<T>(action: () => Promise<T>): Promise<T>;
  begin(settings: Settings, options: SimulationOptions): Promise<Simulation>;
  recording?: SavedRun['recording'];
}

export interface Start extends Omit<Input, 'begin'>, Partial<Pick<SavedRun, 'marks'>> {
  settings: Settings;
  simulation: Simulation;
  /** The checkpoint from which it is resumed. */
  checkpoint?: string;
}

const hashOf = (...parts: (string | Buffer)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');

/** Those that are given. */
const settingsIn = ({ fps, sqlite, seed, duration }: StartOptions): Partial<Settings> =>
  Object.fromEntries(Object.entries({ fps, sqlite, seed, duration }).filter(([, value]) => value !== undefined));

const flagged = (scenario: Scenario, { seed, duration }: Settings): Scenario =>
  overridden(scenario, { seed, duration });

/** Seconds past which the people whom a plan was given are tracked once a second, which keeps the file small. */
const LONG_RUN = 7200;

async function scenarioInput(file: string, { events, set, scale, replay, ...flags }: StartOptions): Promise<Input> {
  if (events ?? set) throw new UsageError('--events and --set fork a snapshot: a scenario has "events" of its own');
  const loaded = await loadFile(disk, file, withScale(scale));
  const people = await peopleOptionsOf(flags);
  const { scenario: own, reasons } = await (replay === undefined
    ? locating(loaded.tree, () => peopleIn(loaded, people))
    : directable(loaded, people));
  const scenario = replay === undefined ? own : overridden(own, readOrderLog(replay));
  return {
    title: titleOf(file, loaded.tree),
    inputHash: hashOf(JSON.stringify(scenario)),
    loaded,
    reasons,
    usual: (duration = Number(scenario.duration)) => (reasons.length > 0 && duration > LONG_RUN ? { fps: 1 } : {}),
    locating: (action) => locating(loaded.tree, action),
    begin: (settings, options) => createSimulation(flagged(scenario, settings), options),
  };
}

async function snapshotInput(
  file: string,
  { events: eventsFile, set, seed, scale, replay, starts, crowd }: StartOptions,
): Promise<Input> {
  if (replay !== undefined) throw new UsageError('a log is replayed from the start, so --replay needs the scenario');
  if ((starts ?? crowd) !== undefined)
    throw new UsageError('a snapshot holds its own people and clock, so it takes no --crowd or --starts');
  if ((seed ?? scale) !== undefined)
    throw new UsageError('a snapshot holds its own world and random numbers, so it takes no --scale or --seed');
  const { snapshot, run } = await readCheckpoint(file);
  const loaded = eventsFile === undefined ? undefined : await loadEvents(eventsFile);
  const events = [...(loaded?.events ?? []), ...(set ? [{ set }] : [])];
  const blame = (problem: Problem): Problem =>
    set && problem.path[1] === events.length - 1 ? problemAt(['--set'], problem) : problem;
  return {
    title: run?.title ?? titleOf(file),
    inputHash: hashOf(readFileSync(file), JSON.stringify(events)),
    recording: run?.recording,
    locating: (action) =>
      action().catch((error) => {
        if (!(error instanceof InputError)) throw error;
        const problems = error.problems.map(blame);
        throw new InputError(loaded && problems[0].path[0] === 'events' ? locateAll(loaded.tree, problems) : problems);
      }),
    begin: (settings, options) =>
      restoreSimulation({ ...snapshot, scenario: flagged(snapshot.scenario, settings) }, { ...options, events }),
  };
}

function resumedSettings(earlier: Settings, flags: Partial<Settings>): Settings {
  for (const flag of DEFINING_FLAGS) {
    if (flags[flag] === undefined || flags[flag] === earlier[flag]) continue;
    const was = typeof earlier[flag] === 'number' ? `--${flag} ${earlier[flag]}` : `no --${flag}`;
    throw new UsageError(`the run to be resumed had ${was}: give the same, or start afresh without --resume`);
  }
  return { ...earlier, ...flags };
}

async function resumed(
  checkpoint: string,
  input: Input | undefined,
  options: StartOptions,
  engine: SimulationOptions,
): Promise<Start> {
  const { snapshot, run } = await readCheckpoint(checkpoint);
  if (!run)
    throw new UsageError(
      `"${checkpoint}" was not written by run, so it has no output to go on with: choose another --out`,
    );
  if (input && input.inputHash !== run.inputHash)
    throw new UsageError(
      `the run to be resumed was of another scenario, or its files have changed since: start afresh without --resume, or give "${checkpoint}" as the file`,
    );
  const settings = resumedSettings(run.settings, settingsIn(options));
  const simulation = await restoreSimulation({ ...snapshot, scenario: flagged(snapshot.scenario, settings) }, engine);
  return { locating: (action) => action(), ...input, ...run, settings, simulation, checkpoint };
}

/** The first of the snapshots that passes the first test that any of them passes. */
async function bestOf(snapshots: string[], ...tests: ((run: SavedRun) => boolean)[]): Promise<string | undefined> {
  if (snapshots.length < 2) return snapshots[0];
  for (const test of tests)
    for (const snapshot of snapshots) {
      const run = await savedRunIn(snapshot);
      if (run && test(run)) return snapshot;
    }
  return snapshots[0];
}

export async function startRun(
  file: string,
  folder: OutputFolder,
  options: StartOptions,
  engine: SimulationOptions,
): Promise<Start> {
  const snapshots = folder.snapshots();
  if ([join(options.out, SNAPSHOT), ...snapshots].some((own) => resolve(own) === resolve(file))) {
    if (options.events ?? options.set)
      throw new UsageError('a fork would replace the results that its snapshot belongs to: choose another --out');
    const named = await savedRunIn(file);
    // A killed run may have got further than the snapshot that it went on from.
    const newest =
      named || !existsSync(file) ? await bestOf(snapshots, (run) => !named || isSameRun(run, named)) : file;
    return resumed(newest ?? file, undefined, options, engine);
  }
  const input = await (isSnapshotFile(file) ? snapshotInput : scenarioInput)(file, options);
  const asFlagged = (run: SavedRun): boolean =>
    isSameRun(run, { ...input, settings: { ...run.settings, ...settingsIn(options) } });
  const checkpoint = options.resume && (await bestOf(snapshots, asFlagged, (run) => run.inputHash === input.inputHash));
  if (checkpoint) return resumed(checkpoint, input, options, engine);
  if (options.resume)
    options.onNotice?.(`There is no checkpoint in "${options.out}", so the run starts from its beginning.`);
  const settings = { ...USUAL, ...input.usual?.(options.duration), ...settingsIn(options) };
  return { ...input, settings, simulation: await input.locating(() => input.begin(settings, engine)) };
}

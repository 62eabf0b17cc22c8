// A snapshot with all that `run` needs to take up its output again.
import { writeWhole } from '../disk/write-whole.ts';
import { laterFormat } from '../engine/core/input/causes.ts';
import { pack } from '../import/loading/snapshot-bytes.ts';
import { readSnapshotFile } from '../import/loading/snapshot-file.ts';
import { refuseAt, startOf } from '../import/loading/source.ts';
import type { SavedRecording } from '../report/recorder.ts';
import type { Marks, TrackOptions } from '../report/run-files.ts';
import type { Snapshot } from '../engine/simulation/snapshot.ts';

export const SNAPSHOT = 'run.snapshot';

/** Of `SavedRun` and all that is in it. A change to any of them needs a new one, and a migration. */
const FORMAT = 1;

/** The flags that decide what a run writes. */
export interface Settings extends TrackOptions {
  seed?: number;
  duration?: number;
}

export interface SavedRun {
  title: string;
  /** Of what the run was started from. */
  inputHash: string;
  settings: Settings;
  /** Simulated seconds. The first release did not write it. */
  time?: number;
  marks: Marks;
  recording: SavedRecording;
}

export async function writeCheckpoint(path: string, snapshot: Snapshot, run: SavedRun): Promise<void> {
  writeWhole(path, await pack({ ...snapshot, run: { format: FORMAT, ...run } }));
}

/** A snapshot that a program wrote has no `run`. */
export async function readCheckpoint(path: string): Promise<{ snapshot: Snapshot; run?: SavedRun }> {
  const read = await readSnapshotFile<SavedRun & { format: number }>(path);
  if (read.run && read.run.format !== FORMAT) refuseAt(startOf(path), laterFormat(FORMAT));
  return read;
}

type RunIdentity = Pick<SavedRun, 'inputHash' | 'settings'>;

/** The flags that make one run of a scenario differ from another. The duration changes nothing that is done. */
export const DEFINING_FLAGS = ['fps', 'sqlite', 'seed'] as const;

export const isSameRun = (one: RunIdentity, other: RunIdentity): boolean =>
  one.inputHash === other.inputHash && DEFINING_FLAGS.every((flag) => one.settings[flag] === other.settings[flag]);

/** Undefined if the file cannot be read, or was not written by `run`. */
export const savedRunIn = (path: string): Promise<SavedRun | undefined> =>
  readCheckpoint(path).then(
    ({ run }) => run,
    () => undefined,
  );

/** Seconds of real time between checkpoints, so that they take about a twentieth of it at most. */
export const usualInterval = (people: number): number => Math.max(10, people / 1000);

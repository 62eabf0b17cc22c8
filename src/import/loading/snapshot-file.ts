import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { InputError } from '../../engine/core/input/input-error.ts';
import { asSnapshot, type Snapshot } from '../../engine/simulation/snapshot.ts';
import { disk } from './disk.ts';
import { isSnapshot, MOST_SNAPSHOT_BYTES, SIGNATURE, unpack } from './snapshot-bytes.ts';
import { requireFile } from './source.ts';

/** By its name, so that a damaged one is still refused as a snapshot, or else by its first bytes. */
export function isSnapshotFile(file: string): boolean {
  if (/\.snapshot$/i.test(file)) return true;
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const start = new Uint8Array(SIGNATURE.length);
  const descriptor = openSync(file, 'r');
  readSync(descriptor, start);
  closeSync(descriptor);
  return isSnapshot(start);
}

/** `run` is what the command stored beside the snapshot, if it was the command that wrote the file. */
export async function readSnapshotFile<Run>(file: string): Promise<{ snapshot: Snapshot; run?: Run }> {
  requireFile(disk, file, MOST_SNAPSHOT_BYTES);
  try {
    const data = await unpack(readFileSync(file));
    return { snapshot: asSnapshot(data), run: (data as { run?: Run }).run };
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems.map((problem) => ({ ...problem, file }))) : error;
  }
}

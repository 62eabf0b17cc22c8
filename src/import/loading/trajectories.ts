import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { disk } from './disk.ts';
import { readPedPyText } from './pedpy-text.ts';
import { RECORDING_LIMITS, type RecordedFile } from './recorded-file.ts';
import { refuseAt, requireFile, startOf } from './source.ts';

const SQLITE = 'SQLite format 3';

export async function readTrajectories(file: string): Promise<RecordedFile> {
  requireFile(disk, file, RECORDING_LIMITS.bytes);
  const isSqlite = (await text(createReadStream(file, { end: SQLITE.length - 1 }))) === SQLITE;
  const read = isSqlite ? (await import('./jupedsim-sqlite.ts')).readJuPedSim(file) : await readPedPyText(file);
  return read.recording.count > 0 ? read : refuseAt(startOf(file), 'found no rows of id, frame, x and y');
}

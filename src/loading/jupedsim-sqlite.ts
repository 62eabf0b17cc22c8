// Reads the trajectories in any version of JuPedSim's SQLite format.
import Database from 'libsql';
import { InputError } from '../input/input-error.ts';
import { Recording } from '../measure/recording.ts';
import { RECORDING_LIMITS, TOO_MANY_ROWS, type RecordedFile } from './recorded-file.ts';
import { refuseAt, startOf } from './source.ts';

function readTables(database: Database.Database, file: string): RecordedFile {
  const rowsOf = (query: string): Iterable<unknown[]> => database.prepare(query).raw().iterate() as Iterable<unknown[]>;
  const column = (query: string): unknown[] => [...rowsOf(query)].map(([value]) => value);
  if (Number(column('SELECT count(*) FROM trajectory_data')[0]) > RECORDING_LIMITS.rows)
    refuseAt(startOf(file), TOO_MANY_ROWS);
  const recording = new Recording();
  for (const row of rowsOf('SELECT id, frame, pos_x, pos_y FROM trajectory_data')) {
    if (!row.every(Number.isFinite))
      refuseAt(startOf(file), `row ${recording.count + 1} of trajectory_data is not all numbers`);
    const [id, frame, x, y] = row as number[];
    recording.add(id, frame, x, y, 0);
  }
  const tables = column('SELECT name FROM sqlite_master');
  const fps = tables.includes('metadata') ? Number(column("SELECT value FROM metadata WHERE key = 'fps'")[0]) : NaN;
  const plans = tables.includes('geometry') ? column('SELECT wkt FROM geometry LIMIT 2') : [];
  // A walkable area that changes in the course of the recording is left unknown.
  return { recording, unit: 1, fps: fps > 0 ? fps : undefined, wkt: plans.length === 1 ? String(plans[0]) : undefined };
}

export function readJuPedSim(file: string): RecordedFile {
  const database = new Database(file);
  try {
    database.exec('PRAGMA query_only = ON');
    return readTables(database, file);
  } catch (error) {
    if (error instanceof InputError) throw error;
    return refuseAt(startOf(file), `this is not a JuPedSim recording: ${(error as Error).message}`);
  } finally {
    database.close();
  }
}

// Reads the trajectories in any version of JuPedSim's SQLite format.
import Database from 'libsql';
import { InputError } from '../../engine/core/input/input-error.ts';
import { Recording } from '../../engine/measure/recording.ts';
import {
  expectedIn,
  faultIn,
  isFrameRate,
  RECORDING_LIMITS,
  TOO_MANY_ROWS,
  type RecordedFile,
} from './recorded-file.ts';
import { refuseAt, startOf } from './source.ts';

/** The library ends the process on a text that is not UTF-8, so texts are fetched as bytes or not at all. */
const numberIn = (column: string): string => `iif(typeof(${column}) = 'text', NULL, ${column})`;

function readTables(database: Database.Database, file: string): RecordedFile {
  const rowsOf = (query: string): Iterable<unknown[]> => database.prepare(query).raw().iterate() as Iterable<unknown[]>;
  const texts = (column: string, from: string): string[] =>
    [...rowsOf(`SELECT CAST(${column} AS BLOB) FROM ${from}`)].map(([bytes]) => String(bytes));
  // A view could be a query that never ends.
  const tables = texts('name', "sqlite_master WHERE type = 'table' AND rootpage > 0");
  if (!tables.includes('trajectory_data')) throw new Error('it has no table trajectory_data');
  if (Number(texts('count(*)', 'trajectory_data')[0]) > RECORDING_LIMITS.rows) refuseAt(startOf(file), TOO_MANY_ROWS);
  const recording = new Recording();
  // `pos_z` is our own addition, for worlds of several floors.
  const heights = texts('name', "pragma_table_info('trajectory_data') WHERE name = 'pos_z'");
  const columns = ['id', 'frame', 'pos_x', 'pos_y', ...heights].map(numberIn);
  for (const row of rowsOf(`SELECT ${columns.join()} FROM trajectory_data`)) {
    const fault = faultIn(row);
    if (fault >= 0) refuseAt(startOf(file), `row ${recording.count + 1} of trajectory_data: ${expectedIn(fault)}`);
    const [id, frame, x, y, z] = row as number[];
    recording.add(id, frame, x, y, typeof z === 'number' ? z : NaN);
  }
  const fps = Number(tables.includes('metadata') && texts('value', "metadata WHERE key = 'fps'")[0]);
  const plans = tables.includes('geometry') ? texts('wkt', 'geometry LIMIT 2') : [];
  // A walkable area that changes in the course of the recording is left unknown.
  return {
    recording,
    unit: 1,
    fps: isFrameRate(fps) ? fps : undefined,
    wkt: plans.length === 1 ? plans[0] : undefined,
  };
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

import type { Recording } from '../../engine/measure/recording.ts';

export const RECORDING_LIMITS = { bytes: 4_000_000_000, rows: 50_000_000, lineLength: 100_000, coordinate: 1e12 };

/** A rate that is further from real use than this is taken for no rate at all. */
export const isFrameRate = (fps: number): boolean => fps >= 1e-6 && fps <= 1e6;

export const COLUMNS = ['id', 'frame', 'x', 'y'];

/** The first of `COLUMNS` in which a row has no fit value, or -1. */
export const faultIn = (row: readonly unknown[]): number =>
  COLUMNS.findIndex((_, i) =>
    i < 2
      ? !Number.isSafeInteger(row[i])
      : !(typeof row[i] === 'number' && Math.abs(row[i]) <= RECORDING_LIMITS.coordinate),
  );

export const expectedIn = (column: number): string =>
  `expected a ${column < 2 ? 'whole ' : ''}number for ${COLUMNS[column]}`;

export const TOO_MANY_ROWS = `too many rows: the most is ${RECORDING_LIMITS.rows}`;

/** A file of trajectories, with as much as it says about itself. */
export interface RecordedFile {
  recording: Recording;
  fps?: number;
  /** Metres in the unit of its coordinates. */
  unit?: number;
  /** The walkable area. */
  wkt?: string;
}

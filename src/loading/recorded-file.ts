import type { Recording } from '../measure/recording.ts';

export const RECORDING_LIMITS = { bytes: 4_000_000_000, rows: 50_000_000, lineLength: 100_000 };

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

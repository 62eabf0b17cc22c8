// Lines and areas in a file of recorded trajectories.
import type { Played } from '../engine/measure/recording.ts';
import type { Measurements } from '../engine/measure/results.ts';
import { isFrameRate, type RecordedFile } from '../import/loading/recorded-file.ts';
import { refuseAt, startOf } from '../import/loading/source.ts';
import { readTrajectories } from '../import/loading/trajectories.ts';
import { locating } from '../import/loading/tree.ts';
import { INSTANT } from '../engine/measure/frame.ts';
import { measureRecording } from '../engine/measure/recorded-measures.ts';
import { UsageError } from './usage-error.ts';
import { setUpMeasurer, type MeasureFlags } from './measure-setup.ts';

/** The flags of `throngway measure`, with `unit` in metres and times in seconds. */
export interface MeasureOptions extends MeasureFlags {
  fps?: number;
  unit?: number;
  from?: number;
  until?: number;
  frames?: [first: number, last: number];
  onNotice?(message: string): void;
}

export type MeasuredFile = { fps: number } & Played & Measurements;

/** A flag wins over the file, with a warning. Neither the rate nor the unit is ever guessed. */
function scalesOf(file: string, stated: RecordedFile, flags: MeasureOptions): { fps: number; unit: number } {
  const [fps, unit] = (['fps', 'unit'] as const).map((key) => {
    const [flag, own] = [flags[key], stated[key]];
    if (flag && own && flag !== own)
      flags.onNotice?.(`warning: --${key} differs from what ${file} says, and is used instead`);
    return flags[key] ?? stated[key];
  });
  if (fps && unit) return { fps, unit };
  const missing = [!fps && 'its frame rate (give --fps N)', !unit && 'its unit (give --unit m, cm or mm)'];
  return refuseAt(startOf(file), `the file does not state ${missing.filter(Boolean).join(' or ')}`);
}

export async function measureFile(file: string, options: MeasureOptions): Promise<MeasuredFile> {
  const { from = -Infinity, until = Infinity, frames = [-Infinity, Infinity] } = options;
  if (options.fps !== undefined && !isFrameRate(options.fps)) throw new UsageError('--fps must be above 0');
  if (!options.line && !options.area && !options.measures)
    throw new UsageError('say what to measure, with --line, --area or --measures');
  const recorded = await readTrajectories(file);
  const { fps, unit } = scalesOf(file, recorded, options);
  const { measurer, plan } = await setUpMeasurer(options, recorded.wkt);
  const [first, last] = [Math.max(frames[0], from * fps - INSTANT), Math.min(frames[1], until * fps + INSTANT)];
  const measured = await locating({ ...startOf(file), content: null }, () =>
    measureRecording(recorded.recording, measurer, { fps, unit, first, last, plan }),
  );
  if (!measured) throw new UsageError(`${file} has no frame in the range that --from, --until or --frames gives`);
  return { fps, ...measured };
}

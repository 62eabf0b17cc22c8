import { isFrameRate, type RecordedFile } from '../../import/loading/recorded-file.ts';
import { refuseAt, startOf } from '../../import/loading/source.ts';
import { readTrajectories } from '../../import/loading/trajectories.ts';
import { locating } from '../../import/loading/tree.ts';
import { INSTANT } from '../../engine/measure/frame.ts';
import { measureRecording } from '../../engine/measure/recorded-measures.ts';
import { counted, lengthOfTime } from '../../report/wording.ts';
import { UsageError } from './flags.ts';
import { setUpMeasurer, type MeasureFlags } from './measure-setup.ts';
import { describeMeasures, printable } from './terminal.ts';

interface MeasureOptions extends MeasureFlags {
  fps?: number;
  unit?: number;
  from?: number;
  until?: number;
  frames?: [first: number, last: number];
  json?: boolean;
}

/** A flag wins over the file, with a warning. Neither the rate nor the unit is ever guessed. */
function scalesOf(file: string, stated: RecordedFile, flags: MeasureOptions): { fps: number; unit: number } {
  const [fps, unit] = (['fps', 'unit'] as const).map((key) => {
    const [flag, own] = [flags[key], stated[key]];
    if (flag && own && flag !== own)
      console.error(`warning: --${key} differs from what ${file} says, and is used instead`);
    return flags[key] ?? stated[key];
  });
  if (fps && unit) return { fps, unit };
  const missing = [!fps && 'its frame rate (give --fps N)', !unit && 'its unit (give --unit m, cm or mm)'];
  return refuseAt(startOf(file), `the file does not state ${missing.filter(Boolean).join(' or ')}`);
}

export async function measure(file: string, options: MeasureOptions): Promise<void> {
  const { from = -Infinity, until = Infinity, frames = [-Infinity, Infinity] } = options;
  if (options.fps !== undefined && !isFrameRate(options.fps)) throw new UsageError('--fps must be above 0');
  if (!options.line && !options.area && !options.measures)
    throw new UsageError('say what to measure, with --line, --area or --measures');
  const recorded = await readTrajectories(file);
  const { fps, unit } = scalesOf(file, recorded, options);
  const { measurer, elevations } = await setUpMeasurer(options, recorded.wkt);
  const [first, last] = [Math.max(frames[0], from * fps - INSTANT), Math.min(frames[1], until * fps + INSTANT)];
  const measured = await locating({ ...startOf(file), content: null }, () =>
    measureRecording(recorded.recording, measurer, { fps, unit, first, last, elevations }),
  );
  if (!measured) throw new UsageError(`${file} has no frame in the range that --from, --until or --frames gives`);

  if (options.json) return console.log(JSON.stringify({ format: 1, fps, ...measured }, null, 2));
  const { agents, firstFrame, lastFrame, lines, areas } = measured;
  const extent = `frames ${firstFrame} to ${lastFrame} at ${fps} a second (${lengthOfTime((lastFrame - firstFrame) / fps)})`;
  const estimates = Object.entries(lines).flatMap(([name, { estimated }]) =>
    estimated === undefined
      ? []
      : `\nThe frames are far apart, so "${printable(name)}" is an estimate: ${counted(estimated, 'of its crossings is', 'of its crossings are')} in no frame.`,
  );
  console.log(
    [
      `${file}: ${counted(agents, 'person', 'people')}, ${extent}`,
      ...describeMeasures({ lines, areas }),
      ...estimates,
    ].join('\n'),
  );
}

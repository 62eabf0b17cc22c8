// Measures a recording, with the care that a run does not need: its frames may be sparse, and its floors unknown.
import { refuse } from '../core/input/input-error.ts';
import { INSTANT } from './frame.ts';
import type { Measurer } from './measurer.ts';
import { Overlaps } from './overlaps.ts';
import type { Playback, Played, Recording } from './recording.ts';
import type { Measurements } from './results.ts';
import { SPARSE, UnseenCrossings } from './unseen-crossings.ts';

/** Undefined if no frame lies in the range. Throws an `InputError` if people's floors matter and cannot be told. */
export function measureRecording(
  recording: Recording,
  measurer: Measurer,
  playback: Playback,
): (Played & Measurements) | undefined {
  const { fps, first, plan } = playback;
  const hasLevels = plan.floors.length > 1 || measurer.isUneven;
  if (hasLevels && !recording.hasHeights)
    refuse(
      [],
      "the scenario has several floors or heights, and this file has no z to tell them by: measure the run's trajectories.txt",
    );
  const overlaps = !hasLevels && recording.hasHeights ? new Overlaps(measurer.results()) : undefined;
  const { firstFrame, stride } = recording.frames;
  const interval = stride / fps;
  // A run has no frame 0, so those in its first frame have come since it began.
  const since = first <= firstFrame && firstFrame === stride ? 0 : (Math.max(first, firstFrame) + stride - 1) / fps;
  const lines = interval > SPARSE ? measurer.lines : [];
  const unseen = lines.map(([, line]) => new UnseenCrossings(line, interval, since + INSTANT));
  for (const [, line] of lines) line.carriesOn = false;

  const played = recording.play(playback, (time, frame) => {
    measurer.observe(time, frame);
    overlaps?.observe(frame);
    for (const each of unseen) each.observe(time, frame);
  });
  const [shared] = overlaps?.names ?? [];
  if (shared !== undefined)
    refuse([], `people pass "${shared}" on several floors: give the scenario with --measures, which tells them apart`);

  const estimates = unseen.map((each) => each.crossings());
  lines.forEach(([, line], i) => estimates[i].forEach((crossing) => line.count(crossing)));
  const results = measurer.results();
  lines.forEach(([name], i) => (results.lines[name].estimated = estimates[i].length));
  return played && { ...played, ...results };
}

// A run into an output folder.
import { writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Recorder, type ReportedRun } from '../report/recorder.ts';
import { growingFiles, RunFiles } from '../report/run-files.ts';
import type { RunSummary } from '../report/run-summary.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import { doubtsIn, type Doubts } from './check.ts';
import { isSameRun, savedRunIn, SNAPSHOT, usualInterval, writeCheckpoint } from './checkpoint.ts';
import { UsageError } from './usage-error.ts';
import { OutputFolder, PAGE, PICTURE, SUMMARY, type Placed } from './output-folder.ts';
import { startRun, type Start, type StartOptions } from './run-start.ts';
import { stepToEnd } from './stepping.ts';
import { usualThreads } from './threads.ts';

/** The flags of `throngway run`, with times in seconds. */
export interface RunOptions extends StartOptions {
  until?: number;
  checkpoint?: number;
  threads?: number;
  force?: boolean;
  /** Stops the run as Ctrl-C does. */
  signal?: AbortSignal;
  /** Called before the first step. `doubts` checks the file, and gives nothing for a snapshot. */
  onStart?(simulation: Simulation, doubts: () => Promise<Doubts | undefined>): void | Promise<void>;
  /** Called about ten times a second, and once more after the last step. */
  onProgress?(simulation: Simulation, isOver: boolean): void;
  /** @internal As that of a simulation, with `output` after each step and `checkpoints` between steps. */
  afterPhase?(phase: string): void;
}

export interface RunResult extends Placed {
  title: string;
  summary: RunSummary;
  /** The paths of the page and, if the run was stopped, of its snapshot. */
  report: string;
  snapshot?: string;
}

async function writeReport(run: ReportedRun, folder: OutputFolder): Promise<void> {
  writeFileSync(folder.pathOf(SUMMARY), `${JSON.stringify(run.summary, null, 2)}\n`);
  // The drawing libraries are slow to load, and a fault in the input should not wait for them.
  const picture = (await import('../report/heat-map.ts')).drawHeatMap(run);
  const { reportPage } = await import('../report/page.ts');
  writeFileSync(folder.pathOf(PAGE), await reportPage(run));
  writeFileSync(folder.pathOf(PICTURE), await picture);
}

/** A run that has got as far as a stopped one with the same input and flags has all its results. */
async function supersedes(start: Start, folder: string): Promise<boolean> {
  const { simulation, checkpoint, settings } = start;
  if (checkpoint !== undefined && resolve(dirname(checkpoint)) === resolve(folder)) return true;
  const stopped = await savedRunIn(join(folder, SNAPSHOT));
  if (!stopped || !isSameRun(stopped, start)) return false;
  const hasEndedAlike = simulation.finished && settings.duration === stopped.settings.duration;
  return hasEndedAlike || simulation.time >= (stopped.time ?? Infinity);
}

async function record(
  start: Start,
  folder: OutputFolder,
  options: RunOptions,
): Promise<Placed & { summary: RunSummary }> {
  const { simulation, title, inputHash, settings, marks } = start;
  const { signal, onProgress, afterPhase } = options;
  const written = [PAGE, PICTURE, SUMMARY, ...growingFiles(settings)];
  await folder.open([...written, SNAPSHOT]);
  if (marks) {
    const lengths = Object.fromEntries(growingFiles(settings).map((name) => [name, marks.lengths[name]]));
    await folder.takeUp(dirname(start.checkpoint!), lengths);
  }
  const files = await RunFiles.open(simulation, (name) => folder.pathOf(name), settings, marks);
  const recorder = new Recorder(simulation, start.recording);

  let savedAt = performance.now();
  const save = async (): Promise<void> => {
    const snapshot = simulation.save();
    const run = {
      title,
      inputHash,
      settings,
      time: simulation.time,
      marks: files.secure(),
      recording: recorder.save(),
    };
    await writeCheckpoint(folder.pathOf(SNAPSHOT), snapshot, run);
    folder.isResumable = true;
    savedAt = performance.now();
  };
  await options.onStart?.(simulation, async () => start.loaded && doubtsIn(start.loaded, start.reasons));
  await stepToEnd(simulation, {
    until: options.until,
    signal,
    afterStep() {
      files.observe();
      recorder.observe();
      afterPhase?.('output');
    },
    async atPause() {
      onProgress?.(simulation, false);
      const interval = options.checkpoint ?? usualInterval(simulation.view.count);
      if (interval > 0 && performance.now() - savedAt > 1000 * interval) await save();
      afterPhase?.('checkpoints');
    },
  }).finally(() => onProgress?.(simulation, true));
  const hasSnapshot = !simulation.finished || options.until !== undefined;
  if (hasSnapshot) await save();
  files.close();

  const run = recorder.report(title);
  await writeReport(run, folder);
  const placed = await folder.commit({
    written: hasSnapshot ? [...written, SNAPSHOT] : written,
    wasInterrupted: !!signal?.aborted && !simulation.finished,
    supersedes: (stopped) => supersedes(start, stopped),
  });
  return { ...placed, summary: run.summary };
}

export async function runFile(file: string, options: RunOptions): Promise<RunResult> {
  const { threads = usualThreads(), force = false, afterPhase, onNotice } = options;
  if (options.sqlite && options.fps === 0) throw new UsageError('--sqlite writes trajectories, so --fps cannot be 0');
  const folder = new OutputFolder('run', options.out, force);
  const start = await startRun(file, folder, options, { threads, afterPhase });
  try {
    const recorded = await start.locating(() => record(start, folder, options));
    const snapshot = recorded.summary.stopped && join(recorded.folder, SNAPSHOT);
    return { ...recorded, title: start.title, report: join(recorded.folder, PAGE), snapshot };
  } catch (error) {
    if (folder.isResumable && !(error instanceof UsageError))
      onNotice?.('The last checkpoint is kept: add --resume to go on from it.');
    throw error;
  } finally {
    folder.close();
    start.simulation.dispose();
  }
}

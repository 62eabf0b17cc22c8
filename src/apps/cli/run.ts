import { writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Recorder, type ReportedRun } from '../../report/recorder.ts';
import { growingFiles, RunFiles } from '../../report/run-files.ts';
import type { RunSummary } from '../../report/run-summary.ts';
import { lengthOfTime } from '../../report/wording.ts';
import { isSameRun, savedRunIn, SNAPSHOT, usualInterval, writeCheckpoint } from './checkpoint.ts';
import { describeDoubts } from './findings.ts';
import { UsageError } from './flags.ts';
import { describeSetAside, OutputFolder, PAGE, PICTURE, SUMMARY, type Placed } from './output-folder.ts';
import { stepToEnd } from './progress.ts';
import { startRun, type Start, type StartOptions } from './run-start.ts';
import { stopSignal } from './stop-signal.ts';
import { describeRun, describeWarning } from './terminal.ts';
import { usualThreads } from './threads.ts';
import { Timings } from './timings.ts';

interface RunOptions extends StartOptions {
  until?: number;
  checkpoint?: number;
  threads?: number;
  profile?: boolean;
  force?: boolean;
  json?: boolean;
}

async function writeReport(run: ReportedRun, folder: OutputFolder): Promise<void> {
  writeFileSync(folder.pathOf(SUMMARY), `${JSON.stringify(run.summary, null, 2)}\n`);
  // The drawing libraries are slow to load, and a fault in the input should not wait for them.
  const picture = (await import('../../report/heat-map.ts')).drawHeatMap(run);
  const { reportPage } = await import('../../report/page.ts');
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
  stop: AbortSignal,
  timings?: Timings,
): Promise<Placed & { summary: RunSummary }> {
  const { simulation, title, inputHash, settings, marks } = start;
  const written = [PAGE, PICTURE, SUMMARY, ...growingFiles(settings)];
  await folder.open([...written, SNAPSHOT]);
  if (marks) {
    const lengths = Object.fromEntries(growingFiles(settings).map((name) => [name, marks.lengths[name]]));
    await folder.takeUp(dirname(start.checkpoint!), lengths);
  }
  if (start.loaded && !options.json) for (const line of await describeDoubts(start.loaded)) console.log(line);
  if (simulation.restored?.isExact === false && !options.json) {
    console.log(
      'Another version of Throngway made this snapshot, so the run goes on from its save, and not step for step.',
    );
    for (const problem of simulation.restored.problems) console.log(describeWarning(problem));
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
  timings?.begin();
  await stepToEnd(simulation, {
    until: options.until,
    stop,
    afterStep() {
      files.observe();
      recorder.observe();
      timings?.afterStep();
    },
    async atPause() {
      const interval = options.checkpoint ?? usualInterval(simulation.view.count);
      if (interval > 0 && performance.now() - savedAt > 1000 * interval) await save();
      timings?.afterPhase('checkpoints');
    },
  });
  const hasSnapshot = !simulation.finished || options.until !== undefined;
  if (hasSnapshot) await save();
  files.close();

  const run = recorder.report(title);
  await writeReport(run, folder);
  const placed = await folder.commit({
    written: hasSnapshot ? [...written, SNAPSHOT] : written,
    wasInterrupted: stop.aborted && !simulation.finished,
    supersedes: (stopped) => supersedes(start, stopped),
  });
  return { ...placed, summary: run.summary };
}

export async function run(file: string, options: RunOptions): Promise<void> {
  if (options.sqlite && options.fps === 0) throw new UsageError('--sqlite writes trajectories, so --fps cannot be 0');
  const folder = new OutputFolder('run', options.out, options.force ?? false);
  const timings = options.profile ? new Timings() : undefined;
  const threads = options.threads ?? usualThreads();
  const start = await startRun(file, folder, options, { threads, afterPhase: timings?.afterPhase });
  const stop = stopSignal();
  const { summary, ...placed } = await start
    .locating(() => record(start, folder, options, stop, timings))
    .catch((error) => {
      if (folder.isResumable && !(error instanceof UsageError))
        console.error('The last checkpoint is kept: add --resume to go on from it.');
      throw error;
    })
    .finally(() => {
      folder.close();
      start.simulation.dispose();
    });
  const snapshot = summary.stopped ? [`Snapshot: ${join(placed.folder, SNAPSHOT)}`] : [];
  const lines = [...describeRun(start.title, summary), '', `Report: ${join(placed.folder, PAGE)}`, ...snapshot];
  console.log(options.json ? JSON.stringify(summary, null, 2) : lines.join('\n'));
  if (placed.setAside) console[options.json ? 'error' : 'log'](describeSetAside(placed.setAside));
  if (timings) console.error(timings.describe().join('\n'));
  if (!summary.stopped || !stop.aborted) return;
  const beside = placed.folder === options.out ? '' : `, and is in "${placed.folder}" beside the earlier results`;
  throw new Error(`the run was stopped after ${lengthOfTime(summary.time)}${beside}: add --resume to go on with it`);
}

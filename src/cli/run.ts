import { writeFileSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { fieldKey } from '../input/fields.ts';
import { describeProblem } from '../input/input-error.ts';
import { loadFile, scenarioIn } from '../loading/load.ts';
import { entryOf, locating, type Tree } from '../loading/tree.ts';
import { FrameSampler, type TrajectoryWriter } from '../report/frames.ts';
import { PedPyWriter } from '../report/pedpy-text.ts';
import { Recorder } from '../report/recorder.ts';
import { EventTally, type RunSummary } from '../report/run-summary.ts';
import { AgentTable, EventTable } from '../report/tables.ts';
import type { Scenario } from '../scenario/schema.ts';
import { createSimulation } from '../simulation/create.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { UsageError } from './flags.ts';
import { OutputFolder } from './output-folder.ts';
import { stepToEnd } from './progress.ts';
import { describeRun } from './terminal.ts';

interface RunOptions {
  out: string;
  fps: number;
  seed?: number;
  duration?: number;
  threads?: number;
  sqlite?: boolean;
  force?: boolean;
  json?: boolean;
}

const [TEXT, SQLITE] = ['trajectories.txt', 'trajectories.sqlite'];

function filesOf({ fps, sqlite }: RunOptions): { written: string[]; unwritten: string[] } {
  const tracks = [...(fps > 0 ? [TEXT] : []), ...(sqlite ? [SQLITE] : [])];
  return {
    written: ['report.html', 'heatmap.png', 'summary.json', 'agents.csv', 'events.csv', ...tracks],
    unwritten: [TEXT, SQLITE].filter((name) => !tracks.includes(name)),
  };
}

function overridden(scenario: Scenario, { seed, duration }: RunOptions): Scenario {
  const flags = Object.entries({ seed, duration }).filter(([, value]) => value !== undefined);
  const kept = Object.entries(scenario).filter(([key]) => !flags.some(([flag]) => flag === fieldKey(key)));
  return Object.fromEntries([...kept, ...flags]) as Scenario;
}

/** The scenario's name, or else its file's, or its folder's if the file has the usual one. */
function titleOf(file: string, tree: Tree): string {
  const { name } = parse(file);
  const fallback = ['scenario', 'world'].includes(name) ? basename(dirname(resolve(file))) : name;
  return String(entryOf(tree, 'name')?.content ?? fallback);
}

async function trajectoryWriters(
  simulation: Simulation,
  folder: OutputFolder,
  { fps, sqlite }: RunOptions,
): Promise<TrajectoryWriter[]> {
  const writers: TrajectoryWriter[] = fps > 0 ? [new PedPyWriter(folder.pathOf(TEXT), fps)] : [];
  if (!sqlite) return writers;
  const { JuPedSimWriter } = await import('../report/jupedsim-sqlite.ts');
  return [...writers, new JuPedSimWriter(folder.pathOf(SQLITE), fps, simulation.layout())];
}

/** Aborts on Ctrl-C and the like, so that the run can tidy up. A second signal ends the process at once. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => controller.abort(new Error('the run was stopped, and nothing was written')));
  }
  return controller.signal;
}

async function record(
  simulation: Simulation,
  title: string,
  folder: OutputFolder,
  options: RunOptions,
  stop: AbortSignal,
): Promise<RunSummary> {
  const [events, agents] = [new EventTable(folder.pathOf('events.csv')), new AgentTable(folder.pathOf('agents.csv'))];
  const writers = await trajectoryWriters(simulation, folder, options);
  const frames = options.fps > 0 ? new FrameSampler(options.fps, writers) : undefined;
  const tally = new EventTally((handle) => simulation.queueLength(handle));
  const recorder = new Recorder(simulation);
  simulation.on('*', (event) => {
    events.add(event);
    tally.add(event);
    if (event.type === 'enter') agents.add(event.time, simulation.describe(event.agent));
  });
  const afterStep = (): void => {
    frames?.observe(simulation.time, simulation.view);
    recorder.observe();
  };
  await stepToEnd(simulation, afterStep, stop);
  for (const file of [events, agents, ...writers]) file.close();

  const summary = tally.summarise(simulation.summary());
  const run = { title, summary, waits: tally.waits, ...recorder.finish(summary.measures) };
  writeFileSync(folder.pathOf('summary.json'), `${JSON.stringify(summary, null, 2)}\n`);
  // The drawing libraries are slow to load, and a fault in the input should not wait for them.
  const picture = (await import('../report/heat-map.ts')).drawHeatMap(run);
  const { reportPage } = await import('../report/page.ts');
  writeFileSync(folder.pathOf('report.html'), reportPage(run));
  writeFileSync(folder.pathOf('heatmap.png'), await picture);
  return summary;
}

export async function run(file: string, options: RunOptions): Promise<void> {
  if (options.sqlite && options.fps === 0) throw new UsageError('--sqlite writes trajectories, so --fps cannot be 0');
  const loaded = await loadFile(file);
  const title = titleOf(file, loaded.tree);
  const folder = new OutputFolder(options.out, filesOf(options), options.force ?? false);
  const summary = await locating(loaded.tree, async () => {
    const simulation = await createSimulation(overridden(scenarioIn(loaded), options), { threads: options.threads });
    const stop = stopSignal();
    try {
      await folder.open();
      const recorded = await record(simulation, title, folder, options, stop);
      await folder.commit();
      return recorded;
    } finally {
      folder.close();
      await simulation.dispose();
    }
  });
  const warnings = loaded.inferences.warnings.map((warning) =>
    describeProblem({ ...warning, message: `warning: ${warning.message}` }),
  );
  const lines = [...warnings, ...describeRun(title, summary), '', `Report: ${join(options.out, 'report.html')}`];
  console.log(options.json ? JSON.stringify(summary, null, 2) : lines.join('\n'));
}

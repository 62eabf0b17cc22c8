// A file as a simulation that is directed from outside, as a served one is.
import { overridden } from '../engine/scenario/overrides.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import { disk } from '../import/loading/disk.ts';
import { loadFile } from '../import/loading/load.ts';
import { directable } from '../import/loading/order-log.ts';
import { withScale } from '../import/loading/plan-world.ts';
import { titleOf } from '../import/loading/title.ts';
import { locating } from '../import/loading/tree.ts';
import { EventTally, type RunSummary } from '../report/run-summary.ts';
import { stillInside } from '../report/still-inside.ts';
import { createSimulation } from '../simulate.ts';
import { doubtsIn, type Doubts } from './check.ts';
import { peopleOptionsOf, type PeopleFlags } from './people-flags.ts';
import { usualThreads } from './threads.ts';

export interface OpenOptions extends PeopleFlags {
  seed?: number;
  duration?: number;
  scale?: string;
  threads?: number;
}

export interface OpenedFile {
  title: string;
  /** It is yours to step, and to dispose of. */
  simulation: Simulation;
  doubts: Doubts;
  /** What `summary.json` would hold now. */
  summary(): RunSummary;
}

export async function openFile(
  file: string,
  { seed, duration, scale, threads = usualThreads(), ...flags }: OpenOptions = {},
): Promise<OpenedFile> {
  const loaded = await loadFile(disk, file, withScale(scale));
  const populated = await directable(loaded, await peopleOptionsOf(flags));
  const scenario = overridden(populated.scenario, { seed, duration });
  const doubts = await doubtsIn(loaded, populated.reasons);
  const simulation = await locating(loaded.tree, () => createSimulation(scenario, { threads }));
  const tally = new EventTally(simulation);
  const summary = (): RunSummary => ({ ...tally.summarise(), stillInside: stillInside(simulation) });
  return { title: titleOf(file, loaded.tree), simulation, doubts, summary };
}

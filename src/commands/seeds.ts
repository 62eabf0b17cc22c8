// One scenario over many seeds, into an output folder.
import { basename } from 'node:path';
import { LIMITS } from '../engine/core/input/limits.ts';
import { overridden } from '../engine/scenario/overrides.ts';
import type { Percentiles } from '../experiments/api.ts';
import { jobsOf } from '../experiments/job.ts';
import { percentilesOf } from '../experiments/percentiles.ts';
import { disk } from '../import/loading/disk.ts';
import { loadFile, scenarioIn } from '../import/loading/load.ts';
import { withScale } from '../import/loading/plan-world.ts';
import { isSnapshotFile } from '../import/loading/snapshot-file.ts';
import { titleOf } from '../import/loading/title.ts';
import { locating } from '../import/loading/tree.ts';
import { checkScenario } from '../simulate.ts';
import { peopleOptionsOf, type PeopleFlags } from './people-flags.ts';
import { sweepInto, type SweepFileOptions, type SweepFileResult } from './sweep.ts';
import { UsageError } from './usage-error.ts';

export interface SeedsOptions extends Omit<SweepFileOptions, 'redis'>, PeopleFlags {
  /** How many. They begin with `seed`, or with 1. */
  seeds: number;
  seed?: number;
  duration?: number;
  scale?: string;
}

export type SeedsResult = SweepFileResult<{ percentiles: Percentiles }>;

export async function runSeeds(file: string, options: SeedsOptions): Promise<SeedsResult> {
  const { seeds: count, seed = 1, duration, scale } = options;
  if (isSnapshotFile(file)) throw new UsageError('a snapshot holds its own random numbers, so it takes no --seeds');
  if (!Number.isInteger(count) || count < 1 || count > LIMITS.runs)
    throw new UsageError(`--seeds is from 1 to ${LIMITS.runs}`);
  const loaded = await loadFile(disk, file, withScale(scale));
  const people = await peopleOptionsOf(options);
  const { tree } = loaded;
  const scenario = await locating(tree, () => overridden(scenarioIn(loaded, people), { duration }));
  await locating(tree, () => checkScenario(scenario));
  const seeds = Array.from({ length: count }, (_, i) => seed + i);
  const plan = {
    title: titleOf(file, tree),
    scenarioName: basename(file),
    seeds,
    variants: [{ values: {}, load: async () => ({ scenario, tree }) }],
    work: [jobsOf(scenario, seeds)],
    first: { variant: 1, scenario },
  };
  return sweepInto(plan, options, async (results) => {
    const percentiles = percentilesOf(results.runs);
    const { seedsPage } = await import('../experiments/seeds-page.ts');
    return { more: { percentiles }, page: await seedsPage(results, plan, percentiles) };
  });
}

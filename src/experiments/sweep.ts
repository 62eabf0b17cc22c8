// Runs seeds times variants.
import { availableParallelism } from 'node:os';
import { requirePackagesFor } from '../disk/optional-packages.ts';
import { whole } from '../engine/core/input/fields.ts';
import { describeProblem, InputError, type Problem } from '../engine/core/input/input-error.ts';
import { LIMITS } from '../engine/core/input/limits.ts';
import { parse } from '../engine/core/input/parse.ts';
import { locate, locating } from '../import/loading/tree.ts';
import { counted } from '../report/wording.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import { checkScenario } from '../simulate.ts';
import type { SweepOptions, SweepResults, SweepRun, WorkOptions } from './api.ts';
import { BUILD } from './build.ts';
import { compare } from './comparison.ts';
import { jobsOf, type Job, type Outcome } from './job.ts';
import { Journal } from './journal.ts';
import { onThreads } from './pool.ts';
import { readSweep, type Sweep, type Variant } from './sweep-file.ts';

export const threadsIn = ({ threads = availableParallelism() }: WorkOptions, least: number): number =>
  parse(whole(least, LIMITS.runsAtOnce), threads, ['threads']);

export interface Plan extends Sweep {
  /** For each variant a job for each seed, or why it has none. */
  work: (Job[] | InputError)[];
  /** The first variant that is sound, counted from 1, with its scenario. */
  first: { variant: number; scenario: Scenario };
}

/** A fault that every variant has is the sweep's own, and is thrown. Once one is sound, the others are left to their runs. */
export async function planSweep(file: string): Promise<Plan> {
  const sweep = await readSweep(file);
  const work: Plan['work'] = [];
  let first: Plan['first'] | undefined;
  for (const variant of sweep.variants) {
    try {
      const { scenario, tree } = await variant.load();
      if (!first) await locating(tree, () => checkScenario(scenario));
      first ??= { variant: work.length + 1, scenario };
      work.push(jobsOf(scenario, sweep.seeds));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      work.push(error);
    }
  }
  if (!first) throw work[0];
  return { ...sweep, work, first };
}

const wordsFor = (problems: readonly Problem[]): string => [...new Set(problems.map(describeProblem))].join('; ');

/** A variant's runs. The faults that they met are given their places in its files. */
async function runsOf(number: number, variant: Variant, outcomes: [seed: number, Outcome][]): Promise<SweepRun[]> {
  const isPlaceless = ({ path, file }: Problem): boolean => path.length > 0 && file === undefined;
  const needsTree = outcomes.some(([, outcome]) => 'problems' in outcome && outcome.problems.some(isPlaceless));
  // The files may have changed since, and the runs are worth more than a line number.
  const loaded = needsTree ? await variant.load().catch(() => undefined) : undefined;
  return outcomes.map(([seed, outcome]) => {
    if ('figures' in outcome) return { variant: number, seed, figures: outcome.figures };
    const problems = outcome.problems.map((one) => (loaded && isPlaceless(one) ? locate(loaded.tree, one) : one));
    return { variant: number, seed, figures: {}, error: wordsFor(problems) };
  });
}

function describeOutdated({ outdated }: Journal): string {
  const [runs, others] = [counted(outdated.size, 'run'), [...new Set(outdated.values())].join(' and ')];
  return `This is Throngway ${BUILD}. So that no results are mixed, it repeats ${runs} that ${others} had finished.`;
}

export async function carryOut({ title, seeds, variants, work }: Plan, options: SweepOptions): Promise<SweepResults> {
  const { redis, signal = new AbortController().signal, onProgress, onNotice = () => {} } = options;
  const threads = threadsIn(options, redis === undefined ? 1 : 0);
  if (redis !== undefined) requirePackagesFor('Redis');
  // Variants that come to the same scenario share their runs.
  const jobs = new Map(work.flatMap((some) => (Array.isArray(some) ? some : [])).map((job) => [job.id, job]));
  const journal = options.journal === undefined ? undefined : new Journal(options.journal, new Set(jobs.keys()));
  if (journal?.outdated.size) onNotice(describeOutdated(journal));
  const outcomes = new Map<string, Outcome>([...(journal?.kept ?? [])].map(([id, figures]) => [id, { figures }]));
  const progress = { done: outcomes.size, failed: 0, total: jobs.size };
  onProgress?.({ ...progress });

  const toDo = [...jobs.values()].filter(({ id }) => !outcomes.has(id));
  const runner =
    redis === undefined ? onThreads(threads) : (await import('./redis-queue.ts')).onRedis(redis, threads, onNotice);
  const ended = ({ id }: Job, outcome: Outcome): void => {
    if ('figures' in outcome) journal?.add(id, outcome.figures);
    outcomes.set(id, outcome);
    progress['figures' in outcome ? 'done' : 'failed']++;
    onProgress?.({ ...progress });
  };
  if (toDo.length > 0) await runner(toDo, ended, signal);

  const runs: SweepRun[][] = [];
  for (const [i, some] of work.entries()) {
    const found = seeds.flatMap((seed, k): [number, Outcome][] => {
      const outcome = Array.isArray(some) ? outcomes.get(some[k].id) : some;
      return outcome ? [[seed, outcome]] : [];
    });
    runs.push(await runsOf(i + 1, variants[i], found));
  }
  const values = variants.map((variant) => variant.values);
  return { title, seeds, runs: runs.flat(), variants: compare(values, runs) };
}

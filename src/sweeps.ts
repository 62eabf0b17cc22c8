// `throngway/sweeps`: many runs, on this machine's cores or over Redis. For Node.
import type { SweepOptions, SweepResults } from './experiments/api.ts';
import { carryOut, planSweep } from './experiments/sweep.ts';

export { labelOf, leadingFigure, nameOf, tableOf } from './experiments/labels.ts';
export { workOnSweeps } from './experiments/worker.ts';
export type { SweepOptions, SweepResults, SweepRun, SweepVariant, WorkOptions } from './experiments/api.ts';

/** Runs a sweep file. Throws an `InputError` if no variant of it can run; otherwise a run that fails has its `error`. */
export const runSweep = async (file: string, options: SweepOptions = {}): Promise<SweepResults> =>
  carryOut(await planSweep(file), options);
export { percentileTable } from './experiments/percentiles.ts';
export type { Percentile, Percentiles } from './experiments/api.ts';

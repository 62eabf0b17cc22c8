import { availableParallelism } from 'node:os';

/** For one simulation. Minds run on one thread, so more than four gain little. */
export const usualThreads = (): number => Math.min(availableParallelism(), 4);

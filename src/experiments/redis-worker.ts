// Takes jobs from the queue and runs them on this machine's cores.
import { WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Job, Outcome } from './job.ts';
import { Pool } from './pool.ts';
import { denied, isDenial, QUEUE, unlessAborted } from './redis-link.ts';

/**
 * Milliseconds. A run goes back to the queue once its worker has been silent for `lockDuration`. Runs are on other
 * threads, so however long one takes, its lock is renewed.
 */
const TIMING = { lockDuration: 6000, lockRenewTime: 2000, stalledInterval: 1500, runRetryDelay: 500, drainDelay: 2 };
const FAREWELL = 2000;

/** A run that has lost this many workers is taken to be what kills them, and fails. */
const MOST_WORKERS_LOST = 10;

/** Works until the signal comes, or rejects once Redis refuses the work. Either way it hands back the runs that it has not finished. */
export async function workOn(
  connection: Redis,
  threads: number,
  signal: AbortSignal,
  onRun?: (job: Job, outcome: Outcome | undefined) => void,
): Promise<void> {
  const pool = new Pool(threads);
  const handingBack: Promise<unknown>[] = [];
  const worker = new Worker<Job, Outcome>(
    QUEUE,
    async (job, token) => {
      onRun?.(job.data, undefined);
      const outcome = await pool.run(job.data);
      if (!outcome) {
        handingBack.push(job.moveToWait(token));
        throw new WaitingError();
      }
      onRun?.(job.data, outcome);
      return outcome;
    },
    { connection, concurrency: threads, maxStalledCount: MOST_WORKERS_LOST, ...TIMING },
  );
  const refusal = new Promise<Error>((resolve) => {
    // Any other error is a lost connection or a lost lock, and either way the run is done again.
    const heed = (error: Error): void => {
      if (!isDenial(error)) return;
      // It would ask again at once, and so often that nothing else could run.
      void worker.pause(true);
      resolve(error);
    };
    worker.on('error', heed);
    connection.on('error', heed);
    worker.waitUntilReady().catch(resolve);
  });
  const fault = await unlessAborted(refusal, signal);
  void worker.pause(true);
  await pool.close();
  await unlessAborted(Promise.allSettled(handingBack), AbortSignal.timeout(FAREWELL));
  await unlessAborted(worker.close(true), AbortSignal.timeout(FAREWELL));
  if (fault) throw denied(connection, fault);
}

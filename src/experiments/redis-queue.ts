// Shares jobs out through BullMQ. Redis is trusted to remember nothing: the queue is compared again and again with
// what is still to do, so a job that has been lost is added anew, and one that ends twice counts once.
import { setTimeout } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { BUILD } from './build.ts';
import { failure, type Job, type Outcome } from './job.ts';
import type { Runner } from './pool.ts';
import { connect, denied, isDenial, QUEUE, unlessAborted } from './redis-link.ts';
import { workOn } from './redis-worker.ts';

/** Milliseconds: between two looks at the queue, and before it is said that no worker comes. */
const [BETWEEN_LOOKS, UNSERVED] = [200, 5000];
/** So much of one sweep is in Redis at once. The rest follows as runs end. */
const [MOST_JOBS, MOST_BYTES] = [2000, 64_000_000];
/** Seconds for which Redis keeps a result that nobody has fetched. */
const KEPT = { age: 7 * 86_400 };

type Jobs = Queue<Job, Outcome>;

async function collect(queue: Jobs, pending: Map<string, Job>, ended: Parameters<Runner>[1]): Promise<void> {
  const ids = (await queue.getRanges(['completed', 'failed'], 0, -1)).filter((id) => pending.has(id));
  const removals = [];
  for (const queued of await Promise.all(ids.map((id) => queue.getJob(id)))) {
    const job = queued?.finishedOn ? pending.get(queued.id!) : undefined;
    if (!job) continue;
    pending.delete(job.id);
    ended(job, queued!.returnvalue ?? failure(queued!.failedReason));
    removals.push(job.id);
  }
  await Promise.all(removals.map((id) => queue.remove(id)));
}

async function topUp(queue: Jobs, pending: Map<string, Job>): Promise<void> {
  const queued = new Set(await queue.getRanges(['waiting', 'active', 'completed', 'failed'], 0, -1));
  const missing = [];
  let [count, bytes] = [0, 0];
  for (const job of pending.values()) {
    if (count++ >= MOST_JOBS || bytes >= MOST_BYTES) break;
    bytes += job.scenario.length;
    if (!queued.has(job.id)) missing.push(job);
  }
  const opts = { removeOnComplete: KEPT, removeOnFail: KEPT };
  await queue.addBulk(missing.map((data) => ({ name: 'run', data, opts: { ...opts, jobId: data.id } })));
}

/** This machine works on the queue as well, unless `threads` is 0. */
export const onRedis =
  (url: string, threads: number, notice: (message: string) => void): Runner =>
  async (jobs, ended, signal) => {
    const connection = await connect(url, notice);
    const queue: Jobs = new Queue(QUEUE, { connection, streams: { events: { maxLen: 100 } } });
    queue.on('error', () => {});
    const finished = new AbortController();
    const refused = new AbortController();
    const stopped = AbortSignal.any([signal, refused.signal]);
    connection.on('error', (error) => isDenial(error) && refused.abort(denied(connection, error)));
    const working = threads > 0 && workOn(connection, threads, finished.signal).catch((error) => refused.abort(error));
    const pending = new Map(jobs.map((job) => [job.id, job]));
    let doubtAt = threads > 0 ? Infinity : performance.now() + UNSERVED;
    const look = async (): Promise<void> => {
      try {
        await collect(queue, pending, ended);
        await topUp(queue, pending);
        if (performance.now() > doubtAt && pending.size === jobs.length && (await queue.getActiveCount()) === 0) {
          notice(`No worker has taken a run yet. Only those of Throngway ${BUILD} can.`);
          doubtAt = Infinity;
        }
      } catch (error) {
        if (isDenial(error)) throw denied(connection, error);
        // Redis may go away in the middle of a call. Any other fault would never pass.
        if (connection.status === 'ready') throw error;
      }
      if (pending.size > 0) await setTimeout(BETWEEN_LOOKS);
    };
    try {
      while (pending.size > 0 && !stopped.aborted) await unlessAborted(look(), stopped);
      refused.signal.throwIfAborted();
    } finally {
      pending.clear();
      finished.abort();
      await working;
      connection.disconnect();
    }
  };

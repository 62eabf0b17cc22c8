// Runs jobs on this machine's cores.
import { Piscina } from 'piscina';
import { RUN_THREAD } from './build.ts';
import { failure, type Job, type Outcome } from './job.ts';

export class Pool {
  private readonly piscina: Piscina<Job, Outcome>;
  private isClosed = false;

  constructor(readonly threads: number) {
    const filename = new URL(RUN_THREAD, import.meta.url).href;
    this.piscina = new Piscina({ filename, minThreads: 0, maxThreads: threads, idleTimeout: 60_000 });
    // A thread that dies fails the job that it had, and one that dies between jobs is replaced.
    this.piscina.on('error', () => {});
  }

  /** A run that throws, or whose thread runs out of memory, is a failure. One that `close` cuts short has no outcome. */
  async run(job: Job): Promise<Outcome | undefined> {
    if (this.isClosed) return undefined;
    return this.piscina.run(job).catch((error: Error) => (this.isClosed ? undefined : failure(error.message)));
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.piscina.destroy();
  }
}

/** What does a sweep's jobs. It calls `ended` once for each, and resolves when all have ended or the signal comes. */
export type Runner = (
  jobs: readonly Job[],
  ended: (job: Job, outcome: Outcome) => void,
  signal: AbortSignal,
) => Promise<void>;

export const onThreads =
  (threads: number): Runner =>
  async (jobs, ended, signal) => {
    const pool = new Pool(threads);
    const close = (): Promise<void> => pool.close();
    const waiting = jobs.values();
    const work = async (): Promise<void> => {
      for (const job of waiting) {
        const outcome = signal.aborted ? undefined : await pool.run(job);
        if (!outcome) return;
        ended(job, outcome);
      }
    };
    signal.addEventListener('abort', close);
    try {
      await Promise.all(Array.from({ length: threads }, work));
    } finally {
      signal.removeEventListener('abort', close);
      await close();
    }
  };

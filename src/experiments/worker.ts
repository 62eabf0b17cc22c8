import { requirePackagesFor } from '../disk/optional-packages.ts';
import type { WorkOptions } from './api.ts';
import { BUILD } from './build.ts';
import { threadsIn } from './sweep.ts';

/** Does the runs of any sweep that is on a Redis, until the signal comes. */
export async function workOnSweeps(redis: string, options: WorkOptions = {}): Promise<void> {
  const { signal = new AbortController().signal, onNotice = () => {} } = options;
  const threads = threadsIn(options, 1);
  requirePackagesFor('Redis');
  const [{ connect }, { workOn }] = await Promise.all([import('./redis-link.ts'), import('./redis-worker.ts')]);
  const connection = await connect(redis, onNotice);
  onNotice(`Taking runs of Throngway ${BUILD}, ${threads} at a time.`);
  await workOn(connection, threads, signal, ({ id }, outcome) =>
    onNotice(`Run ${id} ${outcome ? ('figures' in outcome ? 'is done' : 'failed') : 'has begun'}.`),
  ).finally(() => connection.disconnect());
}

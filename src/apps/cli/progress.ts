import type { SingleBar } from 'cli-progress';

/** None, unless standard error is a terminal. Its updates take a `status`. */
export async function progressBar(total: number, done = 0): Promise<SingleBar | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const bar = new (await import('cli-progress')).default.SingleBar({
    format: '{bar} {percentage}%  {status}',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(total, done, { status: '' });
  return bar;
}

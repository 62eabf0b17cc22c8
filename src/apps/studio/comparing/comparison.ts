// Runs two scenarios over the same seeds, each in a worker of its own.
import { proxy } from 'comlink';
import type { Layout } from '../../../index.ts';
import type { Trial } from '../engine/trial.ts';
import { titleOf } from '../files/catalogue.ts';
import { EngineLink } from '../run/engine.ts';

export interface Variant {
  path: string;
  layout?: Layout;
  summaries: Trial['summary'][];
  /** Summed over its runs. */
  presence?: Trial['presence'];
  /** How many runs are done, with the share of the one under way. */
  progress: number;
}

/** `tell` is given both variants whenever one has got further. Returns a function that stops it. */
export function compare(
  paths: string[],
  seeds: number,
  tell: (variants: Variant[]) => void,
  fail: (message: string) => void,
): () => void {
  const links = paths.map(() => new EngineLink());
  let variants = paths.map((path): Variant => ({ path, summaries: [], progress: 0 }));
  const stop = (): void => links.forEach((link) => link.close());
  const update = (i: number, change: Partial<Variant>): void =>
    tell((variants = variants.with(i, { ...variants[i], ...change })));
  async function runAll(link: EngineLink, i: number): Promise<void> {
    const { errors, world } = await link.load(paths[i]);
    if (errors.length > 0) throw new Error(`${titleOf(paths[i])} does not run: ${errors[0].message}`);
    update(i, { layout: world!.layout });
    for (let seed = 1; seed <= seeds; seed++) {
      // It comes by a channel of its own, and so may arrive after the run's result.
      const onShare = (share: number): void =>
        update(i, { progress: Math.max(variants[i].progress, seed - 1 + share) });
      const { summary, presence } = await link.engine.trial(seed, proxy(onShare));
      variants[i].presence?.floors.forEach((sums, floor) =>
        sums.forEach((sum, k) => (presence.floors[floor][k] += sum)),
      );
      update(i, { summaries: [...variants[i].summaries, summary], presence, progress: seed });
    }
  }
  tell(variants);
  Promise.all(links.map(runAll))
    .catch((error: Error) => fail(error.message))
    .finally(stop);
  return stop;
}

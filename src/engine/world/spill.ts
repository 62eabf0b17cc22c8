// Where a queue goes when it has outgrown its room: through the doorways, to wherever the walk back is shortest.
import { Accesses } from '../routing/access.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import type { Ground } from './ground.ts';

/** Metres between those who wait, which leaves room to pass, and the longest walk back. */
const APART = 0.9;
export const FARTHEST = 64;

const [UNBARRED] = new Accesses().all;

/** Up to `count` places with no barrier between them and `source`. Asking for more only adds to the end. */
export function spill(ground: Ground, source: Goal, count: number, suits: (at: Goal) => boolean): Goal[] {
  const space = ground.spaceFor();
  for (let reach = FARTHEST / 16; ; reach *= 2) {
    const found: { at: Goal; metres: number }[] = [];
    const steps = Math.floor(reach / APART);
    for (let row = -steps; row <= steps; row++) {
      for (let column = -steps; column <= steps; column++) {
        const at = space.locate({ x: source.x + APART * column, y: source.y + APART * row, z: source.z });
        const route = at && !ground.isOnStairs(at) && suits(at) && ground.router.settledRoute(at, source, UNBARRED);
        if (!route || route.metres > reach) continue;
        const isOpen = route.stretches.every(({ from, to, link }) => !link && !ground.crossesBarrier(from, to));
        if (isOpen) found.push({ at: goalAt(at), metres: route.metres });
      }
    }
    if (found.length < count && reach < FARTHEST) continue;
    return found
      .sort((a, b) => a.metres - b.metres)
      .slice(0, count)
      .map(({ at }) => at);
  }
}

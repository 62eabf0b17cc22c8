// Where a queue goes when it has outgrown its room: through the doorways, to wherever the walk back is shortest.
import { goalAt, type Goal } from '../routing/terrain.ts';
import type { Ground } from './ground.ts';

/** Metres between those who wait, which leaves room to pass, and the longest walk back. */
const APART = 0.9;
const FARTHEST = 64;

const UNBARRED = { id: 0, barred: [] };

/** Up to `count` places with no barrier between them and `source`. Asking for more only adds to the end. */
export function spill(ground: Ground, source: Goal, count: number, suits: (at: Goal) => boolean): Goal[] {
  const { deck } = source;
  const mesh = ground.meshOf(deck);
  for (let reach = FARTHEST / 16; ; reach *= 2) {
    const found: { at: Goal; metres: number }[] = [];
    const steps = Math.floor(reach / APART);
    for (let row = -steps; row <= steps; row++) {
      for (let column = -steps; column <= steps; column++) {
        const at = goalAt({ x: source.x + APART * column, y: source.y + APART * row, deck });
        const route = mesh.locate(at) && suits(at) && ground.router.route(at, source, UNBARRED);
        if (!route || route.metres > reach) continue;
        const isOpen = route.spots.every(
          (spot, i, spots) => spot.deck === deck && (i === 0 || !ground.crossesBarrier(deck, spots[i - 1], spot)),
        );
        if (isOpen) found.push({ at, metres: route.metres });
      }
    }
    if (found.length < count && reach < FARTHEST) continue;
    return found
      .sort((a, b) => a.metres - b.metres)
      .slice(0, count)
      .map(({ at }) => at);
  }
}

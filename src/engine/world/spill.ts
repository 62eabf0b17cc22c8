// Where a queue goes when it has outgrown its room: through the doorways, to wherever the walk back is shortest.
import { hypot } from '../core/numeric/portable-math.ts';
import { Accesses } from '../routing/access.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import type { Spot } from '../surface/spot.ts';
import type { Ground } from './ground.ts';

/** Metres between those who wait, which leaves room to pass, and the longest walk back. */
const APART = 0.9;
export const FARTHEST = 64;

const [UNBARRED] = new Accesses().all;

/** Metres farther that it looks each time it runs out of places. */
const WIDENING = 2;

/** Places with no barrier between them and a source, nearest first. They are found as they are asked for. */
export class Spill {
  private readonly places: Goal[] = [];
  /** Those within `reach` as the crow flies, but not on foot. */
  private farther: { at: Goal; metres: number }[] = [];
  private reach = 0;

  constructor(
    private readonly ground: Ground,
    private readonly source: Goal,
    private readonly suits: (at: Spot) => boolean,
  ) {}

  /** The first `count`, or all if there are fewer. */
  take(count: number): Goal[] {
    while (this.places.length < count && this.reach < FARTHEST) this.widen();
    return this.places.slice(0, count);
  }

  private widen(): void {
    const [inner, outer] = [this.reach, (this.reach += WIDENING)];
    const steps = Math.floor(outer / APART);
    for (let row = -steps; row <= steps; row++) {
      for (let column = -steps; column <= steps; column++) {
        const beeline = APART * hypot(column, row);
        if (beeline >= inner && beeline < outer) this.consider(APART * column, APART * row);
      }
    }
    const reached = this.farther.filter(({ metres }) => metres < outer).sort((a, b) => a.metres - b.metres);
    this.farther = this.farther.filter(({ metres }) => metres >= outer);
    for (const { at } of reached) this.places.push(at);
  }

  private consider(east: number, north: number): void {
    const { ground, source } = this;
    const at = ground.spaceFor().locate({ x: source.x + east, y: source.y + north, z: source.z });
    if (!at || ground.isOnStairs(at) || !this.suits(at)) return;
    const route = ground.router.settledRoute(at, source, UNBARRED, FARTHEST);
    if (route?.stretches.every(({ from, to, link }) => !link && !ground.crossesBarrier(from, to)))
      this.farther.push({ at: goalAt(at), metres: route.metres });
  }
}

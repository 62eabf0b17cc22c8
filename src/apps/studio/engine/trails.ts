// The recent paths of an even share of the people.
import type { People } from '../../../render.ts';
import type { Frame } from './frame.ts';

/** Seconds. */
const [GAP, KEPT] = [0.5, 120];
const MOST_FOLLOWED = 250;

/** Those whose ids are multiples of this are about `most` at most, and stay the same people as the crowd changes. */
export const strideFor = (count: number, most: number): number => 2 ** Math.max(0, Math.ceil(Math.log2(count / most)));

interface Trail {
  age: number;
  floor: number;
  /** Time, x and y in turn. */
  points: number[];
}

export class Trails {
  private readonly open = new Map<number, Trail>();
  private all: Trail[] = [];
  private last = -Infinity;

  observe(time: number, view: People, ageOf: (id: number) => number): void {
    if (time < this.last + GAP - 1e-6) return;
    const { count, ids, positions, floors } = view;
    const stride = strideFor(count, MOST_FOLLOWED);
    const before = new Map(this.open);
    this.open.clear();
    for (let row = 0; row < count; row++) {
      if (ids[row] % stride !== 0) continue;
      let trail = before.get(ids[row]);
      if (trail?.floor !== floors[row])
        this.all.push((trail = { age: ageOf(ids[row]), floor: floors[row], points: [] }));
      this.open.set(ids[row], trail);
      trail.points.push(time, positions[3 * row], positions[3 * row + 1]);
    }
    for (const { points } of this.all) while (points[0] < time - KEPT) points.splice(0, 3);
    this.all = this.all.filter(({ points }) => points.length > 0).slice(-4 * MOST_FOLLOWED);
    this.last = time;
  }

  on(floor: number): Frame['traces'] {
    return this.all
      .filter((trail) => trail.floor === floor)
      .map(({ age, points }) => ({ age, points: new Float32Array(points.filter((_, i) => i % 3 > 0)) }));
  }
}

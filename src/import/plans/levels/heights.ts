// The height of the ground as it is walked: a run of steps is a ramp, and a plane stays as it is.
import type { Links } from './links.ts';
import { NONE } from './spots.ts';

/** Metres to each side over which a height is evened out, which is about one tread. */
const WINDOW = 0.35;
/** Metres: a corner keeps its true height if evening would move it less, so that floors stay level up to their ramps. */
const KEPT = 0.04;

export class Heights {
  /** By spot. */
  readonly even: Float64Array;

  constructor(
    private readonly links: Links,
    ground: readonly number[],
  ) {
    this.even = Float64Array.from(links.spots.z);
    for (const axis of [0, 1]) {
      const before = this.even.slice();
      for (const spot of ground) this.even[spot] = this.fitted(spot, axis, before);
    }
  }

  /** The height at a spot of the straight line that best fits those near it along one axis. */
  private fitted(spot: number, axis: number, z: Float64Array): number {
    const { to, spots } = this.links;
    const ticks = spots.grid.ticks[axis ? 'y' : 'x'];
    const tick = axis ? Math.floor(spots.column[spot] / spots.grid.width) : spots.column[spot] % spots.grid.width;
    let n = 1, t = 0, tt = 0, rise = 0, tRise = 0; // prettier-ignore
    for (let sign = 1; sign >= -1; sign -= 2) {
      const direction = axis + 1 - sign;
      for (let at = to[4 * spot + direction], i = tick + sign; at !== NONE; at = to[4 * at + direction], i += sign) {
        const metres = ticks[i] - ticks[tick];
        if (Math.abs(metres) > WINDOW) break;
        n++;
        t += metres;
        tt += metres * metres;
        rise += z[at] - z[spot];
        tRise += metres * (z[at] - z[spot]);
      }
    }
    return n < 3 ? z[spot] : z[spot] + (rise * tt - t * tRise) / (n * tt - t * t);
  }

  /** For a corner of the mesh. */
  at(spot: number): number {
    const z = this.links.spots.z[spot];
    return Math.abs(this.even[spot] - z) < KEPT ? z : this.even[spot];
  }
}

// One quantity of a fire model, on a grid at head height, over time.
import type { Box, Point } from '../core/geometry/region.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { fromBase64 } from '../core/numeric/base64.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { firstAtLeast } from '../core/numeric/sorted.ts';
import type { SliceSpec } from './smoke-schema.ts';

export const TOP_LEVEL = 65_535;

/** The index of a value among rising ones, with a fraction between two of them, and held within them. */
function placeAmong(all: Float64Array, value: number): number {
  const above = clamp(firstAtLeast(all, value), 1, all.length - 1);
  return all.length < 2 ? 0 : above - clamp((all[above] - value) / (all[above] - all[above - 1]), 0, 1);
}

export class Slice {
  readonly quantity: SliceSpec['quantity'];
  readonly box: Box;
  private readonly x: Float64Array;
  private readonly y: Float64Array;
  private readonly times: Float64Array;
  private readonly levels: Uint16Array;
  private readonly range: readonly number[];

  /** It is measured from `origin`, and its time 0 is `from` seconds into the run. */
  constructor({ quantity, bounds, x, y, times, range, levels }: SliceSpec, origin: Point, from: number, path: Path) {
    this.quantity = quantity;
    this.range = range;
    this.box = {
      minX: bounds[0] - origin.x,
      minY: bounds[1] - origin.y,
      maxX: bounds[2] - origin.x,
      maxY: bounds[3] - origin.y,
    };
    this.x = Float64Array.from(x, (value) => value - origin.x);
    this.y = Float64Array.from(y, (value) => value - origin.y);
    this.times = Float64Array.from(times, (value) => value + from);
    const isText = levels.length % 4 === 0 && !/[^A-Za-z0-9+/=]/.test(levels);
    const bytes = isText ? fromBase64(levels) : undefined;
    if (bytes?.length !== 2 * x.length * y.length * times.length)
      refuse([...path, 'levels'], 'these are not two bytes in base 64 for each time, y and x');
    this.levels = new Uint16Array(bytes.buffer);
  }

  /** Before its first frame it is as in that one, and likewise after its last. */
  valueAt({ x, y }: Point, time: number): number {
    const [column, row, frame] = [placeAmong(this.x, x), placeAmong(this.y, y), placeAmong(this.times, time)];
    let share = 0;
    for (let corner = 0; corner < 8; corner++) {
      const i = Math.floor(column) + (corner & 1);
      const j = Math.floor(row) + ((corner >> 1) & 1);
      const k = Math.floor(frame) + (corner >> 2);
      const weight = (1 - Math.abs(i - column)) * (1 - Math.abs(j - row)) * (1 - Math.abs(k - frame));
      const level = weight > 0 ? this.levels[(k * this.y.length + j) * this.x.length + i] / TOP_LEVEL : 0;
      share += weight * level * level;
    }
    return this.range[0] + share * (this.range[1] - this.range[0]);
  }
}

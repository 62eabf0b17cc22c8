import { firstAtLeast } from '../core/numeric/sorted.ts';
import type { Corner, Stretch } from './corner.ts';

/** Follows the entry of a corner from which the destination is in plain view. */
export const HOME = -1;

/** Metres that each bend costs, so that a row of corners in line is passed in one stretch. */
export const BEND = 1e-6;

/** A field keeps so many of its nearest corners in order. */
export const FEW = 64;

/** What a search has found, by the ids of corners. It came to the first `count` of `settled`, nearest first. */
export interface Distances {
  settled: Int32Array;
  count: number;
  metres: Float64Array;
  next: Int32Array;
}

/**
 * The way to one destination from every corner within `reach` metres of it, shared by all who go there.
 * What it says of a corner does not depend on the reach, so a field can be dropped or regrown at any time.
 */
export class Field {
  /** By entry: the metres to go, which are infinite for an entry with no corner, and the next entry or `HOME`. */
  readonly metres: Float64Array;
  readonly next: Int32Array;
  /** The entries of its nearest corners, in order, and one more if it has more. */
  readonly nearest: number[];
  /** The last stretch from each entry that has been asked about. */
  finishes: Map<number, Stretch> | undefined = undefined;
  /** By entry, rising. A field that has much of the graph does without, and a corner's entry is its id. */
  private readonly ids: Int32Array | undefined;

  /** `reach` is infinite once no corner is left out. The ids of the `loose` corners follow those of the `corners`. */
  constructor(
    readonly reach: number,
    private readonly corners: readonly Corner[],
    readonly loose: readonly Corner[],
    { settled, count, metres, next }: Distances,
  ) {
    const all = corners.length + loose.length;
    this.ids = 8 * count < all ? settled.slice(0, count).sort() : undefined;
    this.metres = new Float64Array(this.ids ? count : all).fill(Infinity);
    this.next = new Int32Array(this.metres.length);
    for (let i = 0; i < count; i++) {
      const id = settled[i];
      const entry = this.placeOf(id);
      this.metres[entry] = metres[id];
      this.next[entry] = next[id] === HOME ? HOME : this.placeOf(next[id]);
    }
    this.nearest = new Array<number>(Math.min(count, FEW + 1));
    for (let i = 0; i < this.nearest.length; i++) this.nearest[i] = this.placeOf(settled[i]);
  }

  get size(): number {
    return this.metres.length;
  }

  idAt(entry: number): number {
    return this.ids ? this.ids[entry] : entry;
  }

  cornerAt(entry: number): Corner {
    const id = this.idAt(entry);
    return id < this.corners.length ? this.corners[id] : this.loose[id - this.corners.length];
  }

  /** The number of a corner's entry, or -1. */
  entryOf(id: number): number {
    const entry = this.placeOf(id);
    return (this.ids ? this.ids[entry] === id : this.metres[entry] < Infinity) ? entry : -1;
  }

  private placeOf(id: number): number {
    return this.ids ? firstAtLeast(this.ids, id) : id;
  }
}

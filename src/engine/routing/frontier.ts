import FlatQueue from 'flatqueue';

/** What one search over a graph's corners has found so far. Searches take turns with it, and each clears it. */
export class Frontier {
  /** By corner: the least metres offered, the corner that they lead on by, and its entry once it is settled or -1. */
  metres = new Float64Array();
  next = new Int32Array();
  entry = new Int32Array();
  private readonly open = new FlatQueue<number>();
  private readonly touched: number[] = [];

  /** Call it before a search. */
  reserve(corners: number): void {
    if (corners <= this.metres.length) return;
    this.metres = new Float64Array(corners + 64).fill(Infinity);
    this.next = new Int32Array(corners + 64);
    this.entry = new Int32Array(corners + 64).fill(-1);
  }

  take(id: number, metres: number, next: number): void {
    if (this.metres[id] === Infinity) this.touched.push(id);
    this.metres[id] = metres;
    this.next[id] = next;
    this.open.push(id, metres);
  }

  /** The nearest corner that is not yet settled. */
  nearest(): number | undefined {
    let id = this.open.pop();
    while (id !== undefined && this.entry[id] >= 0) id = this.open.pop();
    return id;
  }

  clear(): void {
    for (const id of this.touched) {
      this.metres[id] = Infinity;
      this.entry[id] = -1;
    }
    this.touched.length = 0;
  }
}

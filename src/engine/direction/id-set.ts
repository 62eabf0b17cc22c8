/** Bits to a word, which then stays a small integer. */
const WORD = 30;

/** A set of people's ids, at about a byte each, since every rule may keep some for everyone. */
export class IdSet {
  size = 0;
  private readonly words = new Map<number, number>();

  constructor(ids: Iterable<number> = []) {
    for (const id of ids) this.add(id);
  }

  has(id: number): boolean {
    return this.size > 0 && ((this.words.get(Math.floor(id / WORD)) ?? 0) & (1 << (id % WORD))) !== 0;
  }

  add(id: number): void {
    if (!this.has(id)) this.flip(id, 1);
  }

  /** Returns whether it was there. */
  delete(id: number): boolean {
    const had = this.has(id);
    if (had) this.flip(id, -1);
    return had;
  }

  clear(): void {
    this.words.clear();
    this.size = 0;
  }

  /** From the least. */
  toArray(): number[] {
    const ids: number[] = [];
    for (const [index, bits] of [...this.words].sort(([a], [b]) => a - b))
      for (let bit = 0; bit < WORD; bit++) if (bits & (1 << bit)) ids.push(index * WORD + bit);
    return ids;
  }

  private flip(id: number, change: number): void {
    const index = Math.floor(id / WORD);
    const bits = (this.words.get(index) ?? 0) ^ (1 << (id % WORD));
    if (bits === 0) this.words.delete(index);
    else this.words.set(index, bits);
    this.size += change;
  }
}

/** What a walker keeps out of. Walkers with the same access share their routes. */
export interface Access {
  id: number;
  /** Rising. Positive ids are barriers, and negative ones are the bottlenecks, flights and links that it avoids. */
  barred: readonly number[];
  barriers: ReadonlySet<number>;
  avoided: readonly number[];
  /** The same with every barrier open, if it has any. */
  open: Access | undefined;
}

/** Among what an access bars, this makes lifts the last resort. No link and no bottleneck has the id. */
export const LIFTS = -0x4000_0000;
/** Likewise, this bars all stairs, and every ride but a lift. */
export const STEPS = LIFTS - 1;

/** The ids by which an access bars going up and going down the flight of this index. */
export const waysOf = (index: number): { up: number; down: number } => ({
  up: LIFTS / 2 - 2 * index,
  down: LIFTS / 2 - 2 * index - 1,
});

export const isFlight = (id: number): boolean => id <= LIFTS / 2 && id > LIFTS;

/** Gives each distinct access a number. Access 0 bars nothing. */
export class Accesses {
  readonly all: Access[] = [];
  /** What each of them bars. */
  readonly lists: (readonly number[])[] = [];
  private readonly byKey = new Map<string, Access>();

  constructor() {
    this.barring([]);
  }

  barring(ids: readonly number[]): Access {
    if (ids.length === 0 && this.all.length > 0) return this.all[0];
    const barred = ids.toSorted((a, b) => a - b);
    const key = barred.join();
    let access = this.byKey.get(key);
    if (!access) {
      const [barriers, avoided] = [new Set(barred.filter((id) => id > 0)), barred.filter((id) => id < 0)];
      const open = barriers.size > 0 ? this.barring(avoided) : undefined;
      access = { id: this.all.length, barred, barriers, avoided, open };
      this.all.push(access);
      this.lists.push(barred);
      this.byKey.set(key, access);
    }
    return access;
  }
}

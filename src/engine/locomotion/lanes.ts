// A shortest route hugs every corner. A crowd cannot, so each of its people keeps to a lane round a busy bend.
import { BoxIndex } from '../core/geometry/box-index.ts';
import { along, boxAround, distance, type Point } from '../core/geometry/region.ts';
import type { Bend } from '../routing/corner.ts';
import { isLevelWith, spotOfKey, type Spot } from '../surface/spot.ts';

/** The walkers at each bend, in the last whole count and in the one under way. */
export type SavedLanes = Record<'counted' | 'counting', [bend: number, walkers: number][]>;

/** Walkers within so many metres of a bend count towards it, and fewer than so many need no lanes. */
const APPROACH = 30;
const FEWEST = 12.8;
/** So many of them take a metre of its width: where they have it to themselves, and where they meet another stream. */
const PEOPLE_A_METRE = { alone: 9, meeting: 24 };
/** Metres between two bends whose streams meet, as at a junction or at the mouth of a corridor. */
const FACING = { least: 1.5, most: 6 };
/** Metres. A bend has use for no more room than this. */
const WIDEST = 30;

/** Steps over which walkers are counted. Each looks at its route at least this often. */
export const COUNTING_STEPS = 24;

const across = (direction: Point, point: Point): number => direction.x * point.y - direction.y * point.x;

export class Lanes {
  /** The bends that have a walker or more. */
  private counted = new Map<number, number>();
  private counting = new Map<number, number>();
  /** Those of them that are busy, each with the metres of width that its walkers need. */
  private busy = new Map<number, number>();

  /** Call it every step. */
  tick(step: number): void {
    if (step % COUNTING_STEPS !== 0) return;
    this.take([...this.counting]);
    this.counting.clear();
  }

  /** Counts a walker so many metres from a bend, who will next look at its route in so many steps. */
  count(key: number, metres: number, steps: number): void {
    if (metres <= APPROACH) this.counting.set(key, (this.counting.get(key) ?? 0) + steps / COUNTING_STEPS);
  }

  isBusy(key: number): boolean {
    return this.busy.has(key);
  }

  /**
   * Counts a walker, and returns where its lane passes the bend: as far from the
   * corner as it now is from the wall, less in proportion if the crowd needs only part of the room.
   */
  laneRound(bend: Bend, from: Point, steps: number): Point | undefined {
    const { key, corner, outwards, walls, room } = bend;
    const metres = distance(from, corner);
    this.count(key, metres, steps);
    const needed = metres <= APPROACH && this.busy.get(key);
    if (!needed) return undefined;

    const offset = { x: from.x - corner.x, y: from.y - corner.y };
    const hand = across(outwards, offset);
    const wall = across(outwards, walls[0]) * hand > 0 ? walls[0] : across(outwards, walls[1]) * hand > 0 && walls[1];
    if (!wall) return undefined;
    const usable = Math.min(room, WIDEST);
    const slant = across(wall, outwards);
    const berth = Math.min(across(wall, offset) / slant, usable) * Math.min(needed / Math.abs(slant) / usable, 1);
    return berth > 0.4 ? along(corner, outwards, berth) : undefined;
  }

  save(): SavedLanes {
    return { counted: [...this.counted], counting: [...this.counting] };
  }

  restore({ counted, counting }: SavedLanes): void {
    this.take(counted);
    this.counting = new Map(counting);
  }

  private take(counts: SavedLanes['counted']): void {
    this.counted = new Map(counts.filter(([, walkers]) => walkers >= 1));
    const busy = counts.filter(([, walkers]) => walkers >= FEWEST);
    const walked = new BoxIndex(busy.length > 0 ? Array.from(this.counted.keys(), spotOfKey) : [], (spot) =>
      boxAround(spot, 0),
    );
    const facesAnother = (one: Spot): boolean =>
      walked
        .touching(boxAround(one, FACING.most))
        .some(
          (other) =>
            isLevelWith(one, other) && distance(one, other) > FACING.least && distance(one, other) < FACING.most,
        );
    this.busy = new Map(
      busy.map(([key, walkers]) => [key, walkers / PEOPLE_A_METRE[facesAnother(spotOfKey(key)) ? 'meeting' : 'alone']]),
    );
  }
}

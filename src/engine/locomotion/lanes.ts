// A shortest route hugs every corner. A crowd cannot, so each of its people keeps to a lane round a busy bend.
import { along, distance, type Point } from '../core/geometry/region.ts';
import type { Bend } from '../routing/corner.ts';

/** The walkers at each bend, in the last whole count and in the one under way. */
export type SavedLanes = Record<'counted' | 'counting', [bend: number, walkers: number][]>;

/** Walkers within so many metres of a bend count towards it. So many of them need a metre of its width. */
const APPROACH = 30;
const PEOPLE_A_METRE = 16;
/** Metres. A narrower stream needs no lanes, and a bend has use for no more room than the widest. */
const NARROWEST = 0.8;
const WIDEST = 30;

/** Steps over which walkers are counted. Each looks at its route at least this often. */
export const COUNTING_STEPS = 24;

const busyAmong = (counts: SavedLanes['counted']): Map<number, number> =>
  new Map(counts.filter(([, walkers]) => walkers >= NARROWEST * PEOPLE_A_METRE));

export class Lanes {
  /** The busy bends alone. */
  private counted = new Map<number, number>();
  private counting = new Map<number, number>();

  /** Call it every step. */
  tick(step: number): void {
    if (step % COUNTING_STEPS !== 0) return;
    this.counted = busyAmong([...this.counting]);
    this.counting.clear();
  }

  /** Counts a walker so many metres from a bend, who will next look at its route in so many steps. */
  count(key: number, metres: number, steps: number): void {
    if (metres <= APPROACH) this.counting.set(key, (this.counting.get(key) ?? 0) + steps / COUNTING_STEPS);
  }

  isBusy(key: number): boolean {
    return this.counted.has(key);
  }

  /**
   * Counts a walker, and returns where its lane passes the bend: as far from the
   * corner as it now is from the wall, less in proportion if the crowd needs only part of the room.
   */
  laneRound(bend: Bend, from: Point, steps: number): Point | undefined {
    const { key, corner, outwards, walls, room } = bend;
    const metres = distance(from, corner);
    this.count(key, metres, steps);
    if (metres > APPROACH || !this.isBusy(key)) return undefined;
    const needed = this.counted.get(key)! / PEOPLE_A_METRE;

    const across = (direction: Point, point: Point): number => direction.x * point.y - direction.y * point.x;
    const offset = { x: from.x - corner.x, y: from.y - corner.y };
    const wall = walls.find((candidate) => across(outwards, candidate) * across(outwards, offset) > 0);
    if (!wall) return undefined;
    const usable = 0.9 * Math.min(room, WIDEST);
    const slant = across(wall, outwards);
    const berth = Math.min(across(wall, offset) / slant, usable) * Math.min(needed / Math.abs(slant) / usable, 1);
    return berth > 0.4 ? along(corner, outwards, berth) : undefined;
  }

  save(): SavedLanes {
    return { counted: [...this.counted], counting: [...this.counting] };
  }

  restore({ counted, counting }: SavedLanes): void {
    [this.counted, this.counting] = [busyAmong(counted), new Map(counting)];
  }
}

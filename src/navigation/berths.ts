// A shortest route hugs every corner. A crowd cannot, so each of its people keeps to a lane round a busy bend.
import { along, distance, type Point } from '../geometry/region.ts';
import type { Bend } from './corner-graph.ts';
import type { Spot } from './terrain.ts';

export type SavedBerths = [number, number][][];

/** Walkers within so many metres of a bend count towards it. So many of them need a metre of its width. */
const APPROACH = 30;
const PEOPLE_A_METRE = 16;
/** Metres. A narrower stream needs no lanes, and a bend has use for no more room than the widest. */
const NARROWEST = 0.8;
const WIDEST = 30;

/** Steps over which walkers are counted. Each looks at its route at least this often. */
export const COUNTING_STEPS = 24;

export class Berths {
  private counted = new Map<number, number>();
  private counting = new Map<number, number>();

  /** Call it every step. */
  tick(step: number): void {
    if (step % COUNTING_STEPS !== 0) return;
    [this.counted, this.counting] = [this.counting, this.counted];
    this.counting.clear();
  }

  /**
   * Counts a walker who will next look in so many steps, and returns where its lane passes the bend: as far from the
   * corner as it now is from the wall, less in proportion if the crowd needs only part of the room.
   */
  laneRound(bend: Bend, from: Spot, steps: number): Point | undefined {
    const { corner, outwards, walls, room } = bend;
    if (distance(from, corner) > APPROACH) return undefined;
    const key = (from.deck * 200_000 + Math.round(5 * corner.x)) * 200_000 + Math.round(5 * corner.y);
    this.counting.set(key, (this.counting.get(key) ?? 0) + steps / COUNTING_STEPS);
    const needed = (this.counted.get(key) ?? 0) / PEOPLE_A_METRE;
    if (needed < NARROWEST) return undefined;

    const across = (direction: Point, point: Point): number => direction.x * point.y - direction.y * point.x;
    const offset = { x: from.x - corner.x, y: from.y - corner.y };
    const wall = walls.find((candidate) => across(outwards, candidate) * across(outwards, offset) > 0);
    if (!wall) return undefined;
    const usable = 0.9 * Math.min(room, WIDEST);
    const slant = across(wall, outwards);
    const berth = Math.min(across(wall, offset) / slant, usable) * Math.min(needed / Math.abs(slant) / usable, 1);
    return berth > 0.4 ? along(corner, outwards, berth) : undefined;
  }

  save(): SavedBerths {
    return [[...this.counted], [...this.counting]];
  }

  restore([counted, counting]: SavedBerths): void {
    [this.counted, this.counting] = [new Map(counted), new Map(counting)];
  }
}

// A shortest route hugs every corner. A crowd cannot, so each of its people keeps to a lane round a busy bend.
import { BoxIndex } from '../core/geometry/box-index.ts';
import { along, boxAround, distance, type Point } from '../core/geometry/region.ts';
import type { Bend } from '../routing/corner.ts';
import { isLevelWith, spotKey, spotOfKey, type Spot } from '../surface/spot.ts';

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

export class Lanes {
  /** The bends that have a walker or more. */
  private counted = new Map<number, number>();
  private counting = new Map<number, number>();
  /** Those of them that face another. */
  private meeting = new Set<number>();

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
    return (this.counted.get(key) ?? 0) >= FEWEST;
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
    const needed = this.counted.get(key)! / PEOPLE_A_METRE[this.meeting.has(key) ? 'meeting' : 'alone'];

    const across = (direction: Point, point: Point): number => direction.x * point.y - direction.y * point.x;
    const offset = { x: from.x - corner.x, y: from.y - corner.y };
    const wall = walls.find((candidate) => across(outwards, candidate) * across(outwards, offset) > 0);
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
    const walked = new BoxIndex(Array.from(this.counted.keys(), spotOfKey), (spot) => boxAround(spot, 0));
    const faces = (a: Spot, b: Spot): boolean =>
      isLevelWith(a, b) && distance(a, b) > FACING.least && distance(a, b) < FACING.most;
    const meeting = walked.items.filter((one) =>
      walked.some(boxAround(one, FACING.most), (other) => faces(one, other)),
    );
    this.meeting = new Set(meeting.map(spotKey));
  }
}

// Which neighbouring spots one can walk between, and exactly where the ground ends between the others.
import { along, directionTo, distanceToSegment, edgesOf, type Point } from '../../../engine/core/geometry/region.ts';
import { best, dot } from '../shapes.ts';
import { DIRECTIONS, type Cut } from './grid.ts';
import { BEVEL, NONE, SLACK, type Spots } from './spots.ts';
import { isGentle, normalOf, type Face } from './triangles.ts';

/** The end of the ground, as seen from a spot in one direction. */
export interface Stop {
  /** Metres from the spot. */
  reach: number;
  /** What is in the way, or the last face underfoot before a drop. */
  face: Face;
  type: 'wall' | 'back of a wall' | 'drop';
  /** The direction in which the wall or the brink runs. */
  runs: Point;
}

/** Metres by which the triangles of one mesh may fail to meet. */
const HAIRLINE = 0.02;

/** A straight walk along a line of the grid. Places on it are metres from its start. */
class Walk {
  cuts: readonly Cut[] = [];
  start = 0;
  direction = 0;
  length = 0;
  z = 0;
  slope = 0;
  /** The face that decided the last answer. */
  face: Face | undefined;
  /** Set by `clip`. */
  private near = 0;
  private far = 0;

  constructor(private readonly spots: Spots) {}

  /** Finds the part of a cut that lies between two heights over the walk, if there is any. */
  private clip({ from, to, zFrom, zTo }: Cut, low: number, high: number): boolean {
    const sign = this.direction < 2 ? 1 : -1;
    const a = sign * (from - this.start);
    const b = sign * (to - this.start);
    const overA = zFrom - this.z - this.slope * a;
    const overB = zTo - this.z - this.slope * b;
    if ((overA < low && overB < low) || (overA > high && overB > high)) return false;
    const first = overA < low ? (low - overA) / (overB - overA) : overA > high ? (high - overA) / (overB - overA) : 0;
    const last = overB < low ? (low - overA) / (overB - overA) : overB > high ? (high - overA) / (overB - overA) : 1;
    this.near = Math.max(Math.min(a + first * (b - a), a + last * (b - a)), 0);
    this.far = Math.min(Math.max(a + first * (b - a), a + last * (b - a)), this.length);
    return this.near <= this.far;
  }

  seesBackOf({ corners }: Face): boolean {
    return dot(normalOf(corners), DIRECTIONS[this.direction]) > 0;
  }

  /** How far it goes before something is in the way, or Infinity. */
  clearFor(): number {
    const { step, headroom } = this.spots.gait;
    let reach = Infinity;
    for (const cut of this.cuts) {
      const low = cut.face.use === 'wall' ? -SLACK : step + 2 * SLACK;
      if (!this.clip(cut, low, headroom - 2 * SLACK) || this.near > reach + 1e-4) continue;
      // Of two blocks that touch, the one that the walk is inside of tells more.
      if (this.near < reach - 1e-4 || (cut.face.piece !== this.face!.piece && this.seesBackOf(cut.face)))
        this.face = cut.face;
      reach = Math.min(reach, this.near);
    }
    return reach;
  }

  /** How far there is something underfoot. A steep face counts only within so many metres of the walk's height. */
  carriedFor(steepWithin: number): number {
    const { gait } = this.spots;
    let reach = 0;
    for (let before = -1; reach > before && reach < this.length;) {
      before = reach;
      for (const cut of this.cuts) {
        const within = isGentle(cut.face, gait) ? gait.step + SLACK : cut.face.use ? -1 : steepWithin;
        if (within < 0 || !this.clip(cut, -within, within) || this.far <= reach) continue;
        // An upright face carries nobody.
        if (this.near > reach + Math.max(gait.crack, HAIRLINE) || this.far - this.near < 1e-6) continue;
        reach = this.far;
        this.face = cut.face;
      }
    }
    return reach;
  }
}

/** The direction of a face's edge, if the point is on one, and otherwise that of its contour lines. */
function runOf({ corners, upwardness }: Face, at: Point, otherwise: Point): Point {
  const edge = best(edgesOf([corners]), ([a, b]) => -distanceToSegment(a, b, at))!;
  if (Math.abs(upwardness) > 0.02 && distanceToSegment(...edge, at) < 1e-4) return directionTo(...edge);
  const { x, y } = normalOf(corners);
  return Math.abs(upwardness) > 0.9999 || (x === 0 && y === 0)
    ? otherwise
    : directionTo({ x: 0, y: 0 }, { x: -y, y: x });
}

/** A side is a spot's number times four, plus a direction. Each side has either a link or a stop. */
export class Links {
  readonly to: Int32Array;
  readonly stops = new Map<number, Stop>();

  constructor(readonly spots: Spots) {
    const { grid, first, next } = spots;
    this.to = new Int32Array(4 * spots.count).fill(NONE);
    const walk = new Walk(spots);
    for (const ahead of [0, 1]) {
      grid.eachStretch(ahead ? 'y' : 'x', (column, cuts, start, end) => {
        walk.cuts = cuts;
        walk.length = end - start;
        walk.start = start;
        walk.direction = ahead;
        for (let spot = first[column]; spot !== NONE; spot = next[spot])
          if (!this.link(spot, ahead, walk)) this.stop(spot, ahead, walk);
        walk.start = end;
        walk.direction = ahead + 2;
        for (let spot = first[column + grid.strides[ahead]]; spot !== NONE; spot = next[spot])
          if (this.to[4 * spot + ahead + 2] === NONE) this.stop(spot, ahead + 2, walk);
      });
    }
  }

  private link(spot: number, direction: number, walk: Walk): boolean {
    const { spots } = this;
    const { step } = spots.gait;
    const [z, column] = [spots.z[spot], spots.column[spot] + spots.grid.strides[direction]];
    let other = spots.at(column, z, step);
    if (other === NONE) other = spots.at(column, z + spots.slope(spot, direction) * walk.length, step);
    if (other === NONE || this.to[4 * other + direction + 2] !== NONE) return false;
    walk.z = z;
    walk.slope = (spots.z[other] - z) / walk.length;
    if (walk.clearFor() < Infinity) return false;
    const isCarried = walk.carriedFor(step) >= walk.length - Math.max(spots.gait.crack, HAIRLINE) - SLACK;
    if (!isCarried && !(spots.fillers.has(spot) && spots.fillers.has(other))) return false;
    this.join(4 * spot + direction, other);
    return true;
  }

  join(side: number, other: number): void {
    const back = 4 * other + ((side + 2) & 3);
    this.to[side] = other;
    this.to[back] = side >> 2;
    this.stops.delete(side);
    this.stops.delete(back);
  }

  private stop(spot: number, direction: number, walk: Walk): void {
    const { spots } = this;
    walk.z = spots.z[spot];
    walk.slope = spots.slope(spot, direction);
    walk.face = spots.face[spot];
    const [carried, brink] = [walk.carriedFor(BEVEL), walk.face];
    const [clear, wall] = [walk.clearFor(), walk.face];
    const isWall = clear <= carried + SLACK || (clear < Infinity && spots.fillers.has(spot));
    const [reach, face] = isWall ? [clear, wall] : [carried, brink];
    const ahead = DIRECTIONS[direction];
    const at = along(spots.grid.pointOf(spots.column[spot]), ahead, reach);
    const type = !isWall ? 'drop' : walk.seesBackOf(face) ? 'back of a wall' : 'wall';
    this.stops.set(4 * spot + direction, { reach, face, type, runs: runOf(face, at, DIRECTIONS[(direction + 1) % 4]) });
  }

  /** Whether the ground goes on for so many metres from a spot, in all four directions. */
  hasRoom(spot: number, metres: number): boolean {
    const { grid, column } = this.spots;
    for (let direction = 0; direction < 4; direction++) {
      for (let at = spot, run = 0; run < metres; at = this.to[4 * at + direction]) {
        if (this.to[4 * at + direction] !== NONE) run += grid.spacing(column[at], direction);
        else if ((run += this.stops.get(4 * at + direction)!.reach) < metres) return false;
      }
    }
    return true;
  }

  /** Goes outwards from some spots, a link at a time. `takes` says whether a spot is added to them, and so gone on from. */
  spread(from: number[], takes: (spot: number, from: number, direction: number) => boolean): number[] {
    for (const spot of from) {
      for (let direction = 0; direction < 4; direction++) {
        const other = this.to[4 * spot + direction];
        if (other !== NONE && takes(other, spot, direction)) from.push(other);
      }
    }
    return from;
  }
}

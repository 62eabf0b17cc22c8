// The spots on which one can stand: in each column of the grid, the gentle faces that have headroom.
import { Grid } from './grid.ts';
import { gradientOf, isGentle, type Face, type Gait } from './triangles.ts';

export const NONE = -1;
/** Metres by which a height may miss a limit, since files hold few digits. */
export const SLACK = 0.005;
/** Metres: a steep face so near the height of the ground beside it is that ground's bevel. */
export const BEVEL = 0.15;
/** Metres: the widest groove or ridge of steep faces that is stepped across. */
const GROOVE = 0.55;

/** Spots are numbered, and each array has an entry for each. Two in one column are at least the headroom apart. */
export class Spots {
  readonly grid: Grid;
  readonly column: number[] = [];
  readonly z: number[] = [];
  /** What it lies on or, if it fills a crack, beside. */
  readonly face: Face[] = [];
  /** Metres up to the next face. They are negative if that faces up too, as the lid of a solid does from within. */
  readonly ceiling: number[] = [];
  /** Those that fill cracks and grooves. */
  readonly fillers = new Set<number>();
  /** The spots of a column, as a linked list. */
  readonly first: Int32Array;
  readonly next: number[] = [];

  /** Every face in each column, lowest first. A column's end is where the next one starts. */
  private readonly hits = { z: [] as number[], face: [] as Face[] };
  private readonly hitsEnd: Int32Array;

  constructor(
    faces: readonly Face[],
    readonly gait: Gait,
  ) {
    const grid = (this.grid = new Grid(faces));
    this.first = new Int32Array(grid.size).fill(NONE);
    this.hitsEnd = new Int32Array(grid.size);
    const { z: heights, face: hit } = this.hits;
    grid.eachStretch('x', (column, cuts, x) => {
      const start = heights.length;
      for (const { from, to, zFrom, zTo, face } of cuts) {
        if (from > x || to <= x) continue;
        const z = zFrom + ((x - from) / (to - from)) * (zTo - zFrom);
        let i = heights.length;
        for (; i > start && heights[i - 1] > z; i--) [heights[i], hit[i]] = [heights[i - 1], hit[i - 1]];
        [heights[i], hit[i]] = [z, face];
      }
      this.hitsEnd[column] = this.hitsEnd[column + 1] = heights.length;
      this.findIn(column, start, heights.length);
    });
    // Where two grooves cross, there is ground on both sides only once one of them is filled.
    for (const direction of gait.crack > 0 ? [0, 2, 1, 3, 0] : [])
      for (let spot = 0, { count } = this; spot < count; spot++) this.fillFrom(spot, direction);
  }

  get count(): number {
    return this.z.length;
  }

  /** The spot in a column that is within so many metres of a height. */
  at(column: number, z: number, within: number): number {
    let spot = this.first[column] ?? NONE;
    while (spot !== NONE && Math.abs(this.z[spot] - z) > within + SLACK) spot = this.next[spot];
    return spot;
  }

  in(column: number): number[] {
    const spots: number[] = [];
    for (let spot = this.first[column]; spot !== NONE; spot = this.next[spot]) spots.push(spot);
    return spots;
  }

  /** The rise of the ground for each metre in a direction. */
  slope(spot: number, direction: number): number {
    const { corners, upwardness } = this.face[spot];
    if (Math.abs(upwardness) > 0.99999 || this.fillers.has(spot)) return 0;
    return gradientOf(corners)[direction % 2 ? 'y' : 'x'] * (direction < 2 ? 1 : -1);
  }

  private add(column: number, z: number, face: Face, ceiling: number): void {
    this.next.push(this.first[column]);
    this.first[column] = this.count;
    this.column.push(column);
    this.z.push(z);
    this.face.push(face);
    this.ceiling.push(ceiling);
  }

  private findIn(column: number, start: number, end: number): void {
    const { z, face } = this.hits;
    let lastTread = Infinity;
    for (let i = end - 1; i >= start; i--) {
      // Faces are often wound the wrong way: the highest may be a top, and the lowest a floor if it is not a solid's bottom.
      const facesUp = face[i].upwardness > 0 || face[i].use === 'ground' || (face[i].isTwoSided && i === end - 1) || (i === start && !(i + 1 < end && face[i + 1].upwardness > 0)); // prettier-ignore
      if (!facesUp || !isGentle(face[i], this.gait)) continue;
      const ceiling = this.ceilingOver(column, z[i]);
      if (lastTread - z[i] > this.gait.step + SLACK && ceiling !== 0) this.add(column, z[i], face[i], ceiling);
      lastTread = z[i];
    }
  }

  /** As in `ceiling`, and 0 where there is no headroom. */
  private ceilingOver(column: number, ground: number): number {
    const { z, face } = this.hits;
    const { step, headroom } = this.gait;
    const end = this.hitsEnd[column];
    for (let i = this.hitsEnd[column - 1] ?? 0; i < end; i++) {
      const above = z[i] - ground;
      if (above <= (face[i].use === 'wall' ? -SLACK : step + SLACK)) continue;
      if (above < headroom - SLACK) return 0;
      // The top of one block may lie against the bottom of the next.
      const isLid =
        face[i].upwardness > 0 ||
        (i + 1 < end && z[i + 1] - z[i] < SLACK && face[i + 1].upwardness > 0 && face[i + 1].piece !== face[i].piece);
      return isLid ? -above : above;
    }
    return Infinity;
  }

  private hasFaceNear(column: number, height: number, within: number): boolean {
    const { z, face } = this.hits;
    for (let i = this.hitsEnd[column - 1] ?? 0; i < this.hitsEnd[column]; i++)
      if (Math.abs(z[i] - height) <= within && !face[i].use) return true;
    return false;
  }

  /** Carries the ground on from a spot, across a crack or a groove, or else to the end of its bevel. */
  private fillFrom(spot: number, direction: number): void {
    const { grid, gait } = this;
    const [z, stride] = [this.z[spot], grid.strides[direction]];
    let column = this.column[spot] + stride;
    if (this.at(column, z, gait.step) !== NONE) return;
    const gap: number[] = [];
    let [metres, beyond] = [grid.spacing(this.column[spot], direction), NONE];
    while (beyond === NONE && (metres < GROOVE || gap.length === 0) && this.ceilingOver(column, z) !== 0) {
      if (this.at(column, z + gait.headroom / 2, gait.headroom / 2) !== NONE) break;
      gap.push(column);
      metres += grid.spacing(column, direction);
      beyond = this.at((column += stride), z, gait.step);
    }
    // Whether a crack is narrow enough is found when its spots are linked.
    const isCrack = gap.length === 1;
    const isBridged = beyond !== NONE && (isCrack || gap.every((each) => this.hasFaceNear(each, z, gait.step)));
    for (const each of gap) {
      if (!isBridged && !this.hasFaceNear(each, z, BEVEL)) break;
      // What lies under the crack between two planks has no more headroom than what lies under the planks.
      const [below, ceiling] = [this.at(each, z, gait.headroom - 2 * SLACK), this.ceilingOver(each, z)];
      this.fillers.add(below === NONE ? this.count : below);
      if (below === NONE) this.add(each, z, this.face[spot], ceiling);
      else [this.z[below], this.face[below], this.ceiling[below]] = [z, this.face[spot], ceiling];
    }
  }
}

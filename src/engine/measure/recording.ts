// Recorded trajectories, and their playing to a measurer.
import { refuse } from '../core/input/input-error.ts';
import { boundsOf, distanceToBox } from '../core/geometry/region.ts';
import { isUnderfoot } from '../surface/spot.ts';
import { regionFrom, WALKING, type Frame, type Plan } from './frame.ts';
import { floorFinder } from './levels.ts';

const [ID, FRAME, X, Y, Z, WIDTH] = [0, 1, 2, 3, 4, 5];

export interface Playback {
  fps: number;
  /** Metres in the file's unit. */
  unit: number;
  /** The first and the last frame to play. */
  first: number;
  last: number;
  plan: Plan;
}

export interface Played {
  agents: number;
  firstFrame: number;
  lastFrame: number;
}

/** Metres a second, and metres from an exit at a point within which someone is in it. */
const [BRISK, AT_EXIT] = [2, 0.6];

/** A file ends with the last frame that has anyone. If all of those are within a frame's walk of an exit, they then left. */
function areLeaving({ count, positions }: Frame, { objects }: Plan, metres: number): boolean {
  const exits = objects
    .filter(({ exit }) => exit)
    .map(({ shape, at, elevation }) => ({
      box: boundsOf(shape.length > 0 ? regionFrom(shape) : [[{ x: at[0], y: at[1] }]]),
      low: elevation,
      high: elevation,
    }));
  return Array.from({ length: count }).every((_, row) => {
    const [x, y, z] = [0, 1, 2].map((axis) => positions[3 * row + axis]);
    return exits.some(
      (exit) => distanceToBox({ x, y }, exit.box) <= metres + AT_EXIT && (Number.isNaN(z) || isUnderfoot(exit, z)),
    );
  });
}

/** Rows of id, frame, x, y and z, in any order. */
export class Recording {
  count = 0;
  /** Whether every row has a z. One that has none is added with NaN. */
  hasHeights = true;
  private cells = new Float64Array(1024 * WIDTH);

  add(id: number, frame: number, x: number, y: number, z: number): void {
    if (this.count * WIDTH === this.cells.length) {
      const grown = new Float64Array(2 * this.cells.length);
      grown.set(this.cells);
      this.cells = grown;
    }
    if (Number.isNaN(z)) this.hasHeights = false;
    this.cells.set([id, frame, x, y, z], WIDTH * this.count++);
  }

  /** A file may hold only every nth frame: `stride` is the least difference between two. */
  get frames(): { firstFrame: number; stride: number } {
    const numbers = new Set<number>();
    for (let at = 0; at < this.count * WIDTH; at += WIDTH) numbers.add(this.cells[at + FRAME]);
    const all = [...numbers].sort((a, b) => a - b);
    const stride = all.slice(1).reduce((least, frame, i) => Math.min(least, frame - all[i]), Infinity);
    return { firstFrame: all[0], stride: all.length > 1 ? stride : 1 };
  }

  /** Where the rows of each frame start in `cells`. */
  private rowsByFrame(): Map<number, number[]> {
    const frames = new Map<number, number[]>();
    for (let at = 0; at < this.count * WIDTH; at += WIDTH) {
      const rows = frames.get(this.cells[at + FRAME]);
      if (rows) rows.push(at);
      else frames.set(this.cells[at + FRAME], [at]);
    }
    return frames;
  }

  private frameOf(rows: number[], unit: number, floorAt: (x: number, y: number, z: number) => number): Frame {
    const { cells } = this;
    const [ids, positions, floors] = [[], [], []] as number[][];
    for (const at of rows) {
      const z = unit * cells[at + Z];
      ids.push(cells[at + ID]);
      positions.push(unit * cells[at + X], unit * cells[at + Y], z);
      floors.push(floorAt(unit * cells[at + X], unit * cells[at + Y], z));
    }
    if (new Set(ids).size < ids.length) {
      const twice = ids.sort((a, b) => a - b).find((id, i) => id === ids[i + 1]);
      refuse([], `person ${twice} has two rows in frame ${cells[rows[0] + FRAME]}`);
    }
    return { count: rows.length, ids, positions, floors, activity: ids.map(() => WALKING), origin: [0, 0, 0] };
  }

  /** Gives undefined if no frame lies in the range. Throws an `InputError` if a frame has someone twice. */
  play(playback: Playback, observe: (time: number, frame: Frame) => void): Played | undefined {
    const { fps, first, last, unit, plan } = playback;
    const floorAt = floorFinder(plan);
    const frames = this.rowsByFrame();
    const all = [...frames.keys()].sort((a, b) => a - b);
    // A gap wider than the stride is a time when nobody was there.
    const { stride } = this.frames;
    const numbers = all.filter((frame) => frame >= first && frame <= last);
    const nobody = this.frameOf([], unit, floorAt);
    const people = new Set<number>();
    numbers.forEach((number, i) => {
      const missing = i === 0 ? 1 : (number - numbers[i - 1]) / stride - 1;
      if (missing >= 2) observe((numbers[i - 1] + stride) / fps, nobody);
      if (missing >= 1) observe((number - stride) / fps, nobody);
      const frame = this.frameOf(frames.get(number)!, unit, floorAt);
      for (let row = 0; row < frame.count; row++) people.add(frame.ids[row]);
      observe(number / fps, frame);
      if (number === all.at(-1) && areLeaving(frame, plan, (BRISK * stride) / fps))
        observe((number + stride) / fps, nobody);
    });
    return numbers.length > 0 ? { agents: people.size, firstFrame: numbers[0], lastFrame: numbers.at(-1)! } : undefined;
  }
}

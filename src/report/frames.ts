// Frames at any rate from a simulation's fixed steps.
import { INSTANT } from '../engine/measure/frame.ts';
import { STEP } from '../engine/avoidance/motion-engine.ts';
import type { View } from '../engine/simulation/api.ts';

export type Poses = Pick<View, 'count' | 'ids' | 'positions' | 'headings' | 'origin'>;

export interface TrajectoryWriter {
  write(frame: number, poses: Poses): void;
  /** Makes what has been written safe from a crash, and gives the fewest bytes that the file has from now on. */
  secure(): number;
  close(): void;
}

const copyOf = ({ count, ids, positions, headings, origin }: Poses): Poses => ({
  count,
  ids: ids.slice(0, count),
  positions: positions.slice(0, 3 * count),
  headings: headings.slice(0, count),
  origin,
});

/** The people who are in both steps, `share` of the way from one to the other. */
function between(before: Poses, after: Poses, share: number): Poses {
  const moved = new Map<number, number>();
  for (let row = 0; row < before.count; row++) {
    if (row >= after.count || before.ids[row] !== after.ids[row]) moved.set(before.ids[row], row);
  }
  const poses = { ...copyOf(after), count: 0 };
  for (let row = 0; row < after.count; row++) {
    const earlier = before.ids[row] === after.ids[row] ? row : moved.get(after.ids[row]);
    if (earlier === undefined) continue;
    for (let axis = 0; axis < 3; axis++) {
      const start = before.positions[3 * earlier + axis];
      poses.positions[3 * poses.count + axis] = start + share * (after.positions[3 * row + axis] - start);
    }
    poses.headings[poses.count] = share < 0.5 ? before.headings[earlier] : after.headings[row];
    poses.ids[poses.count++] = after.ids[row];
  }
  return poses;
}

/** Frame n shows the time n / fps. Nobody is present at time 0, so the first is frame 1 or later. */
export class FrameSampler {
  /** The next to be written. */
  frame: number;
  private before?: Poses;

  /** The frames up to `time`, when people stand as in `view`, are taken as done. */
  constructor(
    private readonly fps: number,
    private readonly writers: ReadonlyMap<string, TrajectoryWriter>,
    time: number,
    view: Poses,
  ) {
    this.frame = Math.max(1, Math.floor(time * fps));
    while (this.frame / fps <= time + INSTANT) this.frame++;
    this.observe(time, view);
  }

  /** Call it after every step. */
  observe(time: number, view: Poses): void {
    for (; this.frame / this.fps <= time + INSTANT; this.frame++) {
      const early = time - this.frame / this.fps;
      const poses = early < INSTANT ? view : this.before && between(this.before, view, 1 - early / STEP);
      if (poses) for (const writer of this.writers.values()) writer.write(this.frame, poses);
    }
    this.before = this.frame / this.fps < time + STEP - INSTANT ? copyOf(view) : undefined;
  }
}

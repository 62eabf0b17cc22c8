import { INSTANT } from '../measure/frame.ts';
import type { View } from '../simulation/api.ts';
import { Sample } from './sample.ts';
import type { Extent } from './scene.ts';

const MOST_PEOPLE = 4000;
const MOST_ROWS = 320_000;
const MOST_FRAMES = 8000;

/** Frames of rows, one after another. */
export interface Replay {
  times: number[];
  /** The number of rows in each frame. */
  counts: number[];
  /** How many were present, which is more than the rows if only a share is shown. */
  present: number[];
  /** Metres in one unit of x and y. */
  unit: number;
  /** Columns: ids in 32 bits; x and y in turn, in 16; then in 16, floor × 256 + age × 16 + activity. */
  bytes: Uint8Array;
}

interface Snapshot {
  time: number;
  present: number;
  ids: Uint32Array;
  places: Uint16Array;
  states: Uint16Array;
}

/** Keeps fewer people as the crowd grows and fewer frames as time runs on, so that its size is bounded. */
export class ReplayRecorder {
  private readonly sample = new Sample();
  private snapshots: Snapshot[] = [];
  private readonly unit: number;
  private rows = 0;
  /** The fewest seconds between two frames. */
  private interval = 0;
  private ages = new Map<number, number>();

  constructor(
    private readonly extent: Extent,
    private readonly ageOf: (id: number) => number,
  ) {
    this.unit = Math.max(0.01, extent.width / 0xffff, extent.height / 0xffff);
  }

  observe(time: number, view: View): void {
    if (time + INSTANT < (this.snapshots.at(-1)?.time ?? 0) + this.interval) return;
    this.add(time, view);
    while (this.rows > MOST_ROWS || this.snapshots.length > MOST_FRAMES) {
      this.snapshots = this.snapshots.filter((_, i) => i % 2 === 0);
      this.rows = this.snapshots.reduce((sum, { ids }) => sum + ids.length, 0);
      const [before, last] = this.snapshots.slice(-2);
      this.interval = last.time - before.time;
    }
  }

  private add(time: number, { count, ids, positions, floors, activity, origin }: View): void {
    const { sample, unit, extent } = this;
    if (count * sample.share > MOST_PEOPLE) sample.shrink((0.9 * MOST_PEOPLE) / (count * sample.share));
    const rows: number[] = [];
    for (let row = 0; row < count; row++) if (sample.has(ids[row])) rows.push(row);
    const snapshot = {
      time,
      present: count,
      ids: new Uint32Array(rows.length),
      places: new Uint16Array(2 * rows.length),
      states: new Uint16Array(rows.length),
    };
    if (this.ages.size > 4 * MOST_PEOPLE) this.ages.clear();
    const [dx, dy] = [origin[0] - extent.x, origin[1] - extent.y];
    rows.forEach((row, i) => {
      let age = this.ages.get(ids[row]);
      if (age === undefined) this.ages.set(ids[row], (age = this.ageOf(ids[row])));
      snapshot.ids[i] = ids[row];
      snapshot.places[2 * i] = Math.max(0, Math.round((positions[3 * row] + dx) / unit));
      snapshot.places[2 * i + 1] = Math.max(0, Math.round((positions[3 * row + 1] + dy) / unit));
      snapshot.states[i] = (floors[row] << 8) | (age << 4) | activity[row];
    });
    this.snapshots.push(snapshot);
    this.rows += rows.length;
  }

  finish(time: number, view: View): Replay {
    if (this.snapshots.at(-1)?.time !== time) this.add(time, view);
    const { snapshots, unit } = this;
    const columns = (['ids', 'places', 'states'] as const).flatMap((column) =>
      snapshots.map((snapshot) => new Uint8Array(snapshot[column].buffer)),
    );
    return {
      times: snapshots.map((snapshot) => Math.round(snapshot.time * 10) / 10),
      counts: snapshots.map(({ ids }) => ids.length),
      present: snapshots.map(({ present }) => present),
      unit,
      bytes: Buffer.concat(columns),
    };
  }
}

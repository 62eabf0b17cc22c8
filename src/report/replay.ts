import { INSTANT } from '../engine/measure/frame.ts';
import type { View } from '../engine/simulation/api.ts';
import { Sample } from './sample.ts';
import type { Extent } from './scene.ts';

const MOST_PEOPLE = 4000;
const MOST_ROWS = 320_000;
const MOST_FRAMES = 8000;
/** With the frame that fills it. */
const ROOM = MOST_ROWS + 2 * MOST_PEOPLE;

const COLUMNS = ['ids', 'places', 'states'] as const;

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

export interface SavedReplay {
  /** Of its `Sample`. */
  limit: number;
  unit: number;
  frames: Frame[];
  /** The rows of all the frames. */
  ids: Uint32Array;
  places: Uint16Array;
  states: Uint16Array;
  interval: number;
  ages: Map<number, number>;
}

type Frame = [time: number, present: number, rows: number];

/** Keeps fewer people as the crowd grows and fewer frames as time runs on, in memory that it takes once. */
export class ReplayRecorder {
  private readonly sample: Sample;
  private readonly unit: number;
  private readonly ids = new Uint32Array(ROOM);
  private readonly places = new Uint16Array(2 * ROOM);
  private readonly states = new Uint16Array(ROOM);
  private rows = 0;
  private frames: Frame[] = [];
  /** The fewest seconds between two frames. */
  private interval = 0;
  /** Of those in the last frame. */
  private ages = new Map<number, number>();

  constructor(
    private readonly extent: Extent,
    private readonly ageOf: (id: number) => number,
    saved?: SavedReplay,
  ) {
    this.unit = saved?.unit ?? Math.max(0.01, extent.width / 0xffff, extent.height / 0xffff);
    this.sample = new Sample(saved?.limit);
    if (!saved) return;
    for (const column of COLUMNS) this[column].set(saved[column]);
    this.rows = saved.ids.length;
    this.frames = [...saved.frames];
    this.interval = saved.interval;
    this.ages = saved.ages;
  }

  save(): SavedReplay {
    const { sample, unit, frames, rows, interval, ages } = this;
    const [ids, places, states] = [this.ids.slice(0, rows), this.places.slice(0, 2 * rows), this.states.slice(0, rows)];
    return { limit: sample.limit, unit, frames, ids, places, states, interval, ages };
  }

  observe(time: number, view: View): void {
    if (time + INSTANT < (this.frames.at(-1)?.[0] ?? 0) + this.interval) return;
    this.add(time, view);
    while (this.rows > MOST_ROWS || this.frames.length > MOST_FRAMES) this.dropEveryOther();
  }

  private dropEveryOther(): void {
    let from = (this.rows = 0);
    this.frames = this.frames.filter(([, , rows], i) => {
      const [start, end] = [from, (from += rows)];
      if (i % 2 === 1) return false;
      this.ids.copyWithin(this.rows, start, end);
      this.places.copyWithin(2 * this.rows, 2 * start, 2 * end);
      this.states.copyWithin(this.rows, start, end);
      this.rows += rows;
      return true;
    });
    const [[before], [last]] = this.frames.slice(-2);
    this.interval = last - before;
  }

  private add(time: number, { count, ids, positions, floors, activity, origin }: View): void {
    const { sample, unit, extent } = this;
    if (count * sample.share > MOST_PEOPLE) sample.shrink((0.9 * MOST_PEOPLE) / (count * sample.share));
    const [dx, dy] = [origin[0] - extent.x, origin[1] - extent.y];
    const ages = new Map<number, number>();
    for (let row = 0; row < count && this.rows < ROOM; row++) {
      if (!sample.has(ids[row])) continue;
      const age = this.ages.get(ids[row]) ?? this.ageOf(ids[row]);
      const at = this.rows++;
      ages.set(ids[row], age);
      this.ids[at] = ids[row];
      this.places[2 * at] = Math.max(0, Math.round((positions[3 * row] + dx) / unit));
      this.places[2 * at + 1] = Math.max(0, Math.round((positions[3 * row + 1] + dy) / unit));
      this.states[at] = (floors[row] << 8) | (age << 4) | activity[row];
    }
    this.ages = ages;
    this.frames.push([time, count, ages.size]);
  }

  finish(time: number, view: View): Replay {
    // More may be recorded afterwards, so the last moment is added to a copy.
    const ended = new ReplayRecorder(this.extent, this.ageOf, this.save());
    if (ended.frames.at(-1)?.[0] !== time) ended.add(time, view);
    const saved = ended.save();
    const bytes = new Uint8Array(COLUMNS.reduce((length, column) => length + saved[column].byteLength, 0));
    let at = 0;
    for (const column of COLUMNS) {
      bytes.set(new Uint8Array(saved[column].buffer), at);
      at += saved[column].byteLength;
    }
    return {
      times: saved.frames.map(([moment]) => Math.round(moment * 10) / 10),
      counts: saved.frames.map(([, , rows]) => rows),
      present: saved.frames.map(([, present]) => present),
      unit: this.unit,
      bytes,
    };
  }
}

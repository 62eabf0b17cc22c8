import {
  boundsOf,
  crossing,
  distance,
  distanceToSegment,
  side,
  type Box,
  type Point,
} from '../core/geometry/region.ts';
import { isOn, type Frame, type Level, type Selection } from './frame.ts';
import { ratio, rounded, type LineMeasurement } from './results.ts';

/** Metres. Someone who steps back before getting this far from the line has swayed, not crossed. */
const SWAY = 0.3;
/** Metres a second that nobody exceeds; it bounds who must be watched. */
const FASTEST = 10;
const MOST_TIMES = 2048;
const HISTORY_POINTS = 100;

export interface Crossing {
  time: number;
  toLeft: boolean;
}

interface Passer extends Point {
  /** The last step. */
  dx: number;
  dy: number;
  seen: number;
  unsettled: Crossing | null;
}

interface Tally {
  count: number;
  toLeft: number;
  first: number;
  last: number;
  /** The time of every `stride`th crossing. */
  times: number[];
  stride: number;
}

export interface LineState {
  tally: Tally;
  near: [number, Passer][];
}

function add(tally: Tally, { time, toLeft }: Crossing): void {
  tally.first = tally.count === 0 ? time : Math.min(tally.first, time);
  tally.last = tally.count === 0 ? time : Math.max(tally.last, time);
  if (toLeft) tally.toLeft++;
  if (tally.count++ % tally.stride === 0) tally.times.push(time);
  if (tally.times.length < MOST_TIMES) return;
  tally.times = tally.times.filter((_, i) => i % 2 === 0);
  tally.stride *= 2;
}

/** Counts the people who cross a segment. */
export class CountingLine {
  /** Whether someone who vanishes is taken to have walked on a little. */
  carriesOn = true;
  private tally: Tally = { count: 0, toLeft: 0, first: 0, last: 0, times: [], stride: 1 };
  private near = new Map<number, Passer>();
  private readonly box: Box;

  constructor(
    readonly from: Point,
    readonly to: Point,
    readonly level: Level,
    saved?: LineState,
  ) {
    this.box = boundsOf([[from, to]]);
    if (!saved) return;
    this.tally = saved.tally;
    this.near = new Map(saved.near);
  }

  /** `elapsed` is the time since the frame before, or 0 for the first. */
  observe(time: number, elapsed: number, frame: Frame, counts?: Selection): void {
    const { count, ids, positions, origin } = frame;
    const reach = elapsed > 0 ? SWAY + FASTEST * elapsed : Infinity;
    const [left, right] = [this.box.minX - reach - origin[0], this.box.maxX + reach - origin[0]];
    const [bottom, top] = [this.box.minY - reach - origin[1], this.box.maxY + reach - origin[1]];
    for (let row = 0; row < count; row++) {
      const x = positions[3 * row];
      const y = positions[3 * row + 1];
      if (x < left || x > right || y < bottom || y > top || !isOn(this.level, frame, row)) continue;
      if (counts && !counts(row)) {
        this.near.delete(ids[row]);
        continue;
      }
      const here = { x: x + origin[0], y: y + origin[1] };
      const passer = this.near.get(ids[row]);
      if (passer) this.move(passer, here, time);
      else this.near.set(ids[row], { ...here, dx: 0, dy: 0, seen: time, unsettled: null });
    }
    for (const [id, passer] of this.near) {
      if (passer.seen === time) continue;
      // The step into an exit is in no frame, so a line along its edge would count nobody without this one.
      if (this.carriesOn) this.move(passer, { x: passer.x + 1.5 * passer.dx, y: passer.y + 1.5 * passer.dy }, time);
      if (passer.unsettled) add(this.tally, passer.unsettled);
      this.near.delete(id);
    }
  }

  /** Adds a crossing that no frame shows. */
  count(crossing: Crossing): void {
    add(this.tally, crossing);
  }

  private move(passer: Passer, here: Point, time: number): void {
    const share = crossing(passer, here, this.from, this.to);
    if (share >= 0) {
      const toLeft = side(this.from, this.to, here) > 0;
      passer.unsettled = passer.unsettled ? null : { time: passer.seen + share * (time - passer.seen), toLeft };
    }
    if (passer.unsettled && distanceToSegment(this.from, this.to, here) > SWAY) {
      add(this.tally, passer.unsettled);
      passer.unsettled = null;
    }
    passer.dx = here.x - passer.x;
    passer.dy = here.y - passer.y;
    passer.x = here.x;
    passer.y = here.y;
    passer.seen = time;
  }

  results(): LineMeasurement {
    const tally = structuredClone(this.tally);
    for (const { unsettled } of this.near.values()) if (unsettled) add(tally, unsettled);
    const { count, toLeft, first, last, stride } = tally;
    const times = tally.times.sort((a, b) => a - b);
    const width = distance(this.from, this.to);
    const [early, late] = [Math.floor(0.1 * times.length), Math.floor(0.9 * times.length)];
    const skip = Math.ceil(times.length / HISTORY_POINTS);
    const curve = times.flatMap((time, i) =>
      i % skip === 0 && i * stride + 1 < count ? [[time, i * stride + 1]] : [],
    );
    if (count > 0) curve.push([last, count]);
    return {
      from: [this.from.x, this.from.y],
      to: [this.to.x, this.to.y],
      floor: this.level.floor,
      width: rounded(width),
      count,
      toLeft,
      toRight: count - toLeft,
      first: count > 0 ? rounded(first) : null,
      last: count > 0 ? rounded(last) : null,
      flow: ratio(count - 1, last - first),
      flowPerMetre: ratio(count - 1, (last - first) * width),
      steadyFlow: count >= 10 ? ratio((late - early) * stride, times[late] - times[early]) : null,
      history: { time: curve.map(([time]) => rounded(time)), count: curve.map(([, total]) => total) },
    };
  }

  save(): LineState {
    return { tally: this.tally, near: [...this.near] };
  }
}

// When frames lie far apart, people cross a line unseen: after their last frame, before their first, or round a jamb
// that the straight chord between two frames cuts through. Where everyone else was seen tells which of them did.
import { distance, type Point } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import type { Crossing } from './counting-line.ts';
import { isOn, type Frame, type Level } from './frame.ts';

/** Seconds between frames above which a recording is sparse. */
export const SPARSE = 0.25;

/** Metres a second: of someone who walks freely, and of someone whose heading means nothing, as in a jam. */
const [BRISK, JOSTLED] = [1.8, 0.5];
/** Metres. A place at which nobody was seen within this distance is a wall, if the line itself was busy. */
const CLEAR = 0.15;
/** The fewest sightings, in a place as large on the line, that make it busy. */
const BUSY = 2;

/** x runs along the line from its first point, and y to its left. */
interface Sighting extends Point {
  time: number;
}

/** A track's end, or its start with time run backwards. `step` is the last that was seen. */
interface End extends Sighting {
  step: Point;
}

export class UnseenCrossings {
  private readonly width: number;
  private readonly reach: number;
  private tracks = new Map<number, Sighting & { step?: Point }>();
  private readonly ends: End[] = [];
  private readonly starts: End[] = [];
  /** Chords that cross beside the line: where, and how long they are. */
  private readonly misses: (Crossing & { x: number; length: number })[] = [];
  /** How many were seen close to the line or to its extension, in each stretch of `CLEAR`. */
  private readonly sightings = new Map<number, number>();
  /** The least distance at which anyone was seen from the line. */
  private nearest = Infinity;

  /** People in a frame up to the time `since` may have been there for long. */
  constructor(
    private readonly line: { from: Point; to: Point; level: Level },
    private readonly interval: number,
    private readonly since: number,
  ) {
    this.width = distance(line.from, line.to);
    this.reach = BRISK * interval;
  }

  observe(time: number, frame: Frame): void {
    const { count, ids, positions } = frame;
    const { from, to, level } = this.line;
    const [cos, sin] = [(to.x - from.x) / this.width, (to.y - from.y) / this.width];
    const tracks: typeof this.tracks = new Map();
    for (let row = 0; row < count; row++) {
      if (!isOn(level, frame, row)) continue;
      const [east, north] = [positions[3 * row] - from.x, positions[3 * row + 1] - from.y];
      const here = { x: east * cos + north * sin, y: north * cos - east * sin, time };
      const before = this.tracks.get(ids[row]);
      this.tracks.delete(ids[row]);
      tracks.set(ids[row], { ...here, step: before && { x: here.x - before.x, y: here.y - before.y } });
      this.see(here);
      if (before) this.follow(before, here);
    }
    for (const last of this.tracks.values())
      if (this.gapTo(last) < this.reach) this.ends.push({ ...last, step: last.step ?? { x: 0, y: 0 } });
    this.tracks = tracks;
  }

  crossings(): Crossing[] {
    const cut = this.misses.filter(({ x, length }) => this.leadsOver(x, length / 2));
    return [...cut, ...this.beyond(this.ends, 1), ...this.beyond(this.starts, -1)];
  }

  private gapTo(point: Point): number {
    return distance(point, { x: clamp(point.x, 0, this.width), y: 0 });
  }

  private see(here: Point): void {
    this.nearest = Math.min(this.nearest, this.gapTo(here));
    const stretch = Math.floor(here.x / CLEAR);
    if (Math.abs(here.y) < CLEAR) this.sightings.set(stretch, (this.sightings.get(stretch) ?? 0) + 1);
  }

  private follow(before: Sighting & { step?: Point }, here: Sighting): void {
    if (!before.step && before.time > this.since && this.gapTo(before) < this.reach)
      this.starts.push({ ...before, step: { x: before.x - here.x, y: before.y - here.y } });
    if (before.y > 0 === here.y > 0) return;
    const share = before.y / (before.y - here.y);
    const [x, length] = [before.x + share * (here.x - before.x), distance(before, here)];
    if (x < 0 || x > this.width)
      this.misses.push({ x, length, time: before.time + share * this.interval, toLeft: here.y > 0 });
  }

  /** Whether a way over the line's extension at `x` leads over the line, since a wall runs from its end to there. */
  private leadsOver(x: number, detour: number): boolean {
    if (x >= 0 && x <= this.width) return true;
    const seenBetween = (low: number, high: number): number => {
      let seen = 0;
      for (let stretch = Math.ceil(low / CLEAR); (stretch + 1) * CLEAR <= high; stretch++)
        seen += this.sightings.get(stretch) ?? 0;
      return seen;
    };
    const gap = this.gapTo({ x, y: 0 });
    if (gap > detour) return false;
    const far = Math.max(gap, 3 * CLEAR) + CLEAR;
    const beside = x < 0 ? seenBetween(-far, 0) : seenBetween(this.width, this.width + far);
    return beside === 0 && (seenBetween(0, this.width) * 3 * CLEAR) / this.width >= BUSY;
  }

  /** The crossings after these ends of tracks, or with a `sense` of -1 before these starts. */
  private beyond(ends: End[], sense: 1 | -1): Crossing[] {
    // If tracks stopped short of the line, as at an exit before it, nobody would have been seen close to it.
    if (this.nearest > Math.max(CLEAR, (3 * this.reach) / ends.length)) return [];
    const drift = ends.reduce((sum, { step }) => sum + step.y, 0);
    return ends.flatMap(({ x, y, time, step }) => {
      const length = distance(step, { x: 0, y: 0 });
      const isJostled = length < JOSTLED * this.interval;
      // Someone who stood at first has not come from anywhere.
      if (isJostled && sense < 0) return [];
      const heading = isJostled ? { x: 0, y: Math.sign(drift) } : { x: step.x / length, y: step.y / length };
      if (heading.y * y >= 0) return [];
      const metres = -y / heading.y;
      const reach = sense < 0 ? length : Math.max(this.reach, length);
      const aim = metres <= reach ? x + metres * heading.x : Math.abs(heading.y) < 0.5 && sense > 0 ? x : undefined;
      if (aim === undefined || !this.leadsOver(aim, reach)) return [];
      return { time: time + sense * Math.min(metres / reach, 1) * this.interval, toLeft: sense * heading.y > 0 };
    });
  }
}

import type { View } from '../engine/simulation/api.ts';
import { Sample } from './sample.ts';
import { centimetres, type Extent, type Trace } from './scene.ts';

const MOST_PEOPLE = 700;
const FEWEST_PEOPLE = 12;
const MOST_POINTS = 40_000;
/** Metres: a shorter move adds no point, nor does a smaller bend. */
const LEAST_MOVE = 0.2;
const LEAST_BEND = 0.015;

/** Whether the last point lies on the way from the one before it to (x, y). */
function goesStraight(points: number[], x: number, y: number): boolean {
  if (points.length < 4) return false;
  const [ax, ay, bx, by] = points.slice(-4);
  const onward = (bx - ax) * (x - bx) + (by - ay) * (y - by) > 0;
  return onward && Math.abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) < LEAST_BEND * Math.hypot(x - ax, y - ay);
}

export interface SavedTraces {
  limit: number;
  paths: Map<number, Trace[]>;
  points: number;
}

/** The whole paths of as many people as a picture can show. */
export class TraceRecorder {
  private readonly sample: Sample;
  /** Each person's traces, one for each stay on a floor. */
  private readonly paths: Map<number, Trace[]>;
  private points: number;

  constructor(
    private readonly extent: Extent,
    private readonly ageOf: (id: number) => number,
    saved?: SavedTraces,
  ) {
    this.sample = new Sample(saved?.limit);
    this.paths = saved?.paths ?? new Map();
    this.points = saved?.points ?? 0;
  }

  save(): SavedTraces {
    return { limit: this.sample.limit, paths: this.paths, points: this.points };
  }

  observe({ count, ids, positions, floors, origin }: View): void {
    if (count * this.sample.share > 1.5 * MOST_PEOPLE) this.thin(MOST_PEOPLE / (count * this.sample.share));
    if (this.points > MOST_POINTS) return;
    const [dx, dy] = [origin[0] - this.extent.x, origin[1] - this.extent.y];
    for (let row = 0; row < count; row++) {
      if (this.sample.has(ids[row]))
        this.extend(ids[row], floors[row], positions[3 * row] + dx, positions[3 * row + 1] + dy);
    }
    while (this.paths.size > MOST_PEOPLE || (this.points > MOST_POINTS && this.paths.size > FEWEST_PEOPLE))
      this.thin(0.8);
  }

  /** Carries a path on to where its walker left the world. */
  end(id: number, whereLeft: () => readonly number[]): void {
    const last = this.paths.get(id)?.at(-1);
    if (!last || this.points > MOST_POINTS) return;
    const [x, y] = whereLeft();
    this.extend(id, last.floor, x - this.extent.x, y - this.extent.y);
  }

  private extend(id: number, floor: number, x: number, y: number): void {
    const path = this.paths.get(id) ?? [];
    if (path.length === 0) this.paths.set(id, path);
    if (path.at(-1)?.floor !== floor) path.push({ age: path[0]?.age ?? this.ageOf(id), floor, points: [] });
    const { points } = path[path.length - 1];
    const last = points.length - 2;
    if (last >= 0 && Math.abs(x - points[last]) + Math.abs(y - points[last + 1]) < LEAST_MOVE) return;
    if (goesStraight(points, x, y)) points.length = last;
    else this.points++;
    points.push(centimetres(x), centimetres(y));
  }

  private thin(factor: number): void {
    this.sample.shrink(factor);
    for (const [id, path] of this.paths) {
      if (this.sample.has(id)) continue;
      for (const { points } of path) this.points -= points.length / 2;
      this.paths.delete(id);
    }
  }

  finish(): { traces: Trace[]; people?: number } {
    return { traces: [...this.paths.values()].flat(), people: this.sample.share < 1 ? this.paths.size : undefined };
  }
}

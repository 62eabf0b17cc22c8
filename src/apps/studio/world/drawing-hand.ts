// Gathers points for a tool, from the pointer or from the arrow keys and Enter.
import { along, boundsOf, distance, type Point, type Region } from '../../../geometry.ts';
import type { Pen, Thing } from '../../../render.ts';
import { useCamera } from '../plan/camera.ts';
import { ARROWS, REACH, type Drag, type Hand, type Pointer } from '../plan/hand.ts';
import { notify } from '../shell/view.ts';
import { lengthOf } from './flights.ts';
import { gridStep, onGrid, snapped, straightened } from './snapping.ts';
import { hasSize, type Tool } from './tool.ts';

const metres = (length: number): number => Number(length.toFixed(2));

/** Where the last hand was, so that the keys go on from there with the next tool. */
let cursor: Point | undefined;

export class DrawingHand implements Hand {
  private points: Point[] = [];
  /** What is waiting for its name. */
  private drawn: Region | undefined;

  constructor(
    private readonly tool: Pick<Tool, 'clicks' | 'region' | 'miss'>,
    private readonly things: () => Thing[],
    private readonly make: (region: Region, points: Point[]) => void | Promise<void>,
  ) {}

  drag(from: Pointer): Drag {
    const isFresh = this.points.length === 0;
    if (isFresh) this.points = [this.aim(from)];
    return {
      move: (to) => void this.aim(to),
      drop: (at) => (isFresh ? this.finish([...this.points, this.aim(at)]) : this.click(at)),
    };
  }

  click(at: Pointer): void {
    this.place(this.aim(at));
  }

  hover(at: Pointer): string {
    this.aim(at);
    return 'crosshair';
  }

  press({ key, shiftKey }: KeyboardEvent): boolean {
    const arrow = ARROWS[key];
    if (key === 'Escape' && this.points.length > 0) this.points = [];
    else if (arrow) cursor = onGrid(along(cursor ?? useCamera.getState(), arrow, gridStep() * (shiftKey ? 10 : 1)));
    else if (key === 'Enter') this.place((cursor ??= onGrid(useCamera.getState())));
    else return false;
    return true;
  }

  paint(pen: Pen): void {
    const { accent, card } = pen.colours;
    if (this.drawn) pen.outline(this.drawn).fill(`${accent}33`).stroke(accent, 1.5);
    if (!cursor || this.drawn) return;
    const region = this.tool.region([...this.points, cursor], this.things());
    pen.outline(region).fill(`${accent}33`).stroke(accent, 1.5);
    pen
      .dots([...this.points, cursor], 3.5)
      .fill(card)
      .stroke(accent, 1.5);
    if (this.points.length === 0) return;
    const { minX, minY, maxX, maxY } = boundsOf(region);
    const isLine = ['chain', 'two', 'path'].includes(this.tool.clicks) || region.length === 0;
    const size = isLine
      ? metres(lengthOf([...this.points, cursor]))
      : `${metres(maxX - minX)} × ${metres(maxY - minY)}`;
    const { x, y } = pen.pixelOf(cursor);
    pen.badge(`${size} m`, { x, y: y + 24 }, accent);
  }

  private aim(at: Pointer): Point {
    const [point, last] = [snapped(at, this.things()), this.points.at(-1)];
    return (cursor = at.shiftKey && last ? straightened(last, point) : point);
  }

  private place(point: Point): void {
    const { points, tool } = this;
    const isAt = (other?: Point): boolean =>
      other !== undefined && distance(other, point) * useCamera.getState().scale < REACH;
    if (tool.clicks === 'one') this.finish([point]);
    else if (isAt(points[0]) || isAt(points.at(-1))) this.finish(points);
    else if (tool.clicks === 'outline' || tool.clicks === 'path' || points.length === 0)
      this.points = [...points, point];
    else {
      this.finish([...points, point]);
      if (tool.clicks === 'chain') this.points = [point];
    }
  }

  private finish(points: Point[]): void {
    const region = this.tool.region(points, this.things());
    this.points = [];
    if (!hasSize(region)) return void (this.tool.miss && notify(this.tool.miss));
    this.drawn = region;
    void Promise.resolve(this.make(region, points)).finally(() => (this.drawn = undefined));
  }
}

// The crowd from above: figures while they are few, and plain dots written straight into pixels when they are many.
import type { Point } from '../engine/core/geometry/region.ts';
import type { View } from '../engine/simulation/api.ts';
import type { Pen } from './pen.ts';

const MOST_FIGURES = 1200;
/** Metres, across the shoulders, through the chest, and of a round body: half of each. */
const [SHOULDERS, CHEST, ROUND] = [0.28, 0.17, 0.2];
/** Pixels of half the shoulders, from which a figure has a head. */
const DETAILED = 4.5;

/** A simulation's view is one. Without headings people are round, and with `ages` children are smaller. */
export type People = Pick<View, 'count' | 'ids' | 'positions' | 'floors' | 'origin'> & {
  headings?: View['headings'];
  ages?: Uint8Array;
};

export interface Colouring {
  /** For each row, an index into `colours`. */
  groups: Uint8Array;
  /** A group without one is hidden. */
  colours: readonly (string | undefined)[];
}

const positionOf = ({ positions, origin }: People, row: number): Point => ({
  x: positions[3 * row] + origin[0],
  y: positions[3 * row + 1] + origin[1],
});

/** The id of whoever is nearest to a point, within `reach` metres or a body's width. */
export function personAt(frame: People, floor: number, at: Point, reach: number): number | undefined {
  let [nearest, least] = [undefined as number | undefined, Math.max(reach, 0.35)];
  for (let row = 0; row < frame.count; row++) {
    const { x, y } = positionOf(frame, row);
    const metres = Math.hypot(x - at.x, y - at.y);
    if (frame.floors[row] === floor && metres < least) [nearest, least] = [frame.ids[row], metres];
  }
  return nearest;
}

/** People at `frame`, or a `share` of the way there from where they were at `from`. */
export interface Moment {
  frame: People;
  from?: People;
  share?: number;
}

/** For browsers. It keeps its buffers from one frame to the next. */
export class PeoplePainter {
  private matched: { frame?: People; from?: People; rows: Int32Array } = { rows: new Int32Array() };
  /** For each person in view: the row, x and y in pixels, and the heading. */
  private spots = new Float32Array();
  private image: ImageData | undefined;
  private readonly sheet = document.createElement('canvas');

  /** Gives the pixel of the `chosen` person. */
  paint(pen: Pen, moment: Moment, floor: number, colouring: Colouring, chosen?: number): Point | undefined {
    const count = this.locate(pen, moment, floor);
    if (count > MOST_FIGURES) this.dots(pen, count, colouring);
    else this.figures(pen, count, moment.frame, colouring);
    for (let i = 0; chosen && i < 4 * count; i += 4)
      if (moment.frame.ids[this.spots[i]] === chosen) return { x: this.spots[i + 1], y: this.spots[i + 2] };
    return undefined;
  }

  /** For each row, the same person's row in the earlier frame, or -1. */
  private earlierRows(frame: People, from: People): Int32Array {
    if (this.matched.frame !== frame || this.matched.from !== from) {
      const moved = new Map<number, number>();
      for (let row = 0; row < from.count; row++) if (from.ids[row] !== frame.ids[row]) moved.set(from.ids[row], row);
      const rows = Int32Array.from(frame.ids, (id, row) => (from.ids[row] === id ? row : (moved.get(id) ?? -1)));
      this.matched = { frame, from, rows };
    }
    return this.matched.rows;
  }

  private locate(pen: Pen, { frame, from, share = 1 }: Moment, floor: number): number {
    const { scale, width, height } = pen.camera;
    const origin = pen.pixelOf({ x: frame.origin[0], y: frame.origin[1] });
    const earlier = from && share < 1 ? this.earlierRows(frame, from) : undefined;
    if (this.spots.length < 4 * frame.count) this.spots = new Float32Array(8 * frame.count);
    const { spots } = this;
    let count = 0;
    for (let row = 0; row < frame.count; row++) {
      if (frame.floors[row] !== floor) continue;
      let x = frame.positions[3 * row];
      let y = frame.positions[3 * row + 1];
      let heading = frame.headings?.[row] ?? 0;
      const before = earlier ? earlier[row] : -1;
      if (before >= 0) {
        x += (1 - share) * (from!.positions[3 * before] - x);
        y += (1 - share) * (from!.positions[3 * before + 1] - y);
        const turn = (from!.headings?.[before] ?? 0) - heading;
        heading += (1 - share) * (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI)));
      }
      x = origin.x + scale * x;
      y = origin.y - scale * y;
      if (x < -scale || y < -scale || x > width + scale || y > height + scale) continue;
      spots[4 * count] = row;
      spots[4 * count + 1] = x;
      spots[4 * count + 2] = y;
      spots[4 * count++ + 3] = heading;
    }
    return count;
  }

  private figures(
    { context, camera, colours }: Pen,
    count: number,
    { ages, headings }: People,
    colouring: Colouring,
  ): void {
    const isDetailed = headings !== undefined && SHOULDERS * camera.scale >= DETAILED;
    const size = Math.max(count > 300 || camera.scale < 4 ? 2 : 3.4, (isDetailed ? SHOULDERS : ROUND) * camera.scale);

    for (let i = 0; i < 4 * count; i += 4) {
      const [row, x, y, heading] = this.spots.subarray(i, i + 4);
      const across = size * (ages?.[row] === 0 ? 0.8 : 1);
      const colour = colouring.colours[colouring.groups[row]];
      if (!colour) continue;
      context.fillStyle = colour;
      context.beginPath();
      context.ellipse(x, y, isDetailed ? (across * CHEST) / SHOULDERS : across, across, -heading, 0, 2 * Math.PI);
      context.fill();
      if (!isDetailed) continue;
      context.beginPath();
      context.arc(
        x + 0.3 * across * Math.cos(heading),
        y - 0.3 * across * Math.sin(heading),
        0.46 * across,
        0,
        2 * Math.PI,
      );
      context.fill();
      context.fillStyle = `${colours.ink}88`;
      context.fill();
    }
  }

  private dots({ context, camera }: Pen, count: number, { groups, colours }: Colouring): void {
    const { width, height } = context.canvas;
    if (this.image?.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.sheet, { width, height });
    }
    const pixels = new Uint32Array(this.image.data.buffer).fill(0);
    const inks = colours.map((colour) =>
      colour ? parseInt(`ff${colour.slice(5, 7)}${colour.slice(3, 5)}${colour.slice(1, 3)}`, 16) : 0,
    );
    const radius = Math.max(0.8, ROUND * camera.scale) * devicePixelRatio;
    const reach = Math.floor(radius);
    const disc: number[] = [];
    for (let dy = -reach; dy <= reach; dy++)
      for (let dx = -reach; dx <= reach; dx++) if (Math.hypot(dx, dy) <= radius + 0.2) disc.push(dy * width + dx);
    if (reach === 0) disc.push(1, width, width + 1);
    const { spots } = this;
    const ratio = devicePixelRatio;
    for (let i = 0; i < 4 * count; i += 4) {
      const x = Math.round(spots[i + 1] * ratio);
      const y = Math.round(spots[i + 2] * ratio);
      if (x < reach || y < reach || x >= width - reach - 1 || y >= height - reach - 1) continue;
      const ink = inks[groups[spots[i]]];
      for (let k = 0; ink !== 0 && k < disc.length; k++) pixels[y * width + x + disc[k]] = ink;
    }
    this.sheet.getContext('2d')!.putImageData(this.image, 0, 0);
    context.drawImage(this.sheet, 0, 0, width / ratio, height / ratio);
  }
}

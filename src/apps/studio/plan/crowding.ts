// The level of service at this moment, on squares of the floor and on each flight.
import type { Layout } from '../../../index.ts';
import type { Pen } from '../../../render.ts';
import { Crowding, LEVEL_COLOURS } from '../../../report.ts';
import type { Frame } from '../engine/frame.ts';

const known = new WeakMap<Layout, Crowding>();

export function paintCrowding(pen: Pen, frame: Frame, layout: Layout, floor: number): void {
  if (!known.has(layout)) known.set(layout, new Crowding(layout));
  known
    .get(layout)!
    .on(floor, frame)
    .forEach(({ squares, flights }, level) => {
      for (const region of [squares, ...flights]) pen.outline(region).fill(`${LEVEL_COLOURS[level]}a8`);
    });
}

// A grid of levels, as a wash of colour.
import type { Point } from '../engine/core/geometry/region.ts';
import type { Pen } from './pen.ts';

export interface HeatMap {
  /** The lower left one. */
  corner: Point;
  /** Metres along a cell's side. */
  cell: number;
  columns: number;
  /** From 0 to 255, row by row from the bottom. */
  levels: Uint8Array | Uint8ClampedArray;
}

/** For browsers. The lowest levels fade out, and the floor shows a little through the rest. */
export function paintHeat(pen: Pen, { corner, cell, columns, levels }: HeatMap): void {
  const { context, camera, colours } = pen;
  const stops = colours.heat.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  const image = new ImageData(columns, levels.length / columns);
  levels.forEach((level, i) => {
    if (level === 0) return;
    const along = (level / 256) * (stops.length - 1);
    const [low, high] = [stops[Math.floor(along)], stops[Math.floor(along) + 1]];
    for (let k = 0; k < 3; k++) image.data[4 * i + k] = low[k] + (along % 1) * (high[k] - low[k]);
    image.data[4 * i + 3] = Math.min(230, 300 * (along - 0.15));
  });
  const sheet = new OffscreenCanvas(image.width, image.height);
  sheet.getContext('2d')!.putImageData(image, 0, 0);
  const { x, y } = pen.pixelOf(corner);
  context.save();
  context.transform(camera.scale * cell, 0, 0, -camera.scale * cell, x, y);
  context.imageSmoothingQuality = 'high';
  context.drawImage(sheet, 0, 0);
  context.restore();
}

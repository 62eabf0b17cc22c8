// People to the square metre at this moment, as a wash of colour.
import type { Frame } from '../engine/frame.ts';
import { viewBox } from './camera.ts';
import type { Pen } from './pen.ts';

/** People per m² at the end of the ramp, which runs on a square-root scale. */
export const DENSEST = 4;
/** Metres: the deviation of the bell that each person is spread over. */
const SPREAD = 0.8;
const MOST_COLUMNS = 260;

/** Blurs along the rows and writes them as columns, so that twice is a blur in both directions. */
function blurAndTurn(cells: Float32Array, columns: number, rows: number, deviation: number): Float32Array {
  const reach = Math.ceil(2.5 * deviation);
  const bell = Array.from({ length: 2 * reach + 1 }, (_, i) => Math.exp(-0.5 * ((i - reach) / deviation) ** 2));
  const total = bell.reduce((sum, weight) => sum + weight);
  const turned = new Float32Array(cells.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const people = cells[row * columns + column] / total;
      if (people === 0) continue;
      for (let to = Math.max(0, column - reach); to <= Math.min(columns - 1, column + reach); to++)
        turned[to * rows + row] += people * bell[to - column + reach];
    }
  }
  return turned;
}

export function paintDensity(pen: Pen, { count, positions, floors, origin }: Frame, floor: number): void {
  const view = viewBox(pen.camera);
  const cell = Math.max(0.2, (view.maxX - view.minX) / MOST_COLUMNS);
  const [left, top] = [view.minX - 3 * SPREAD, view.maxY + 3 * SPREAD];
  const [columns, rows] = [view.maxX - view.minX, view.maxY - view.minY].map((size) =>
    Math.ceil((size + 6 * SPREAD) / cell),
  );
  const cells = new Float32Array(columns * rows);
  for (let i = 0; i < count; i++) {
    const column = Math.floor((positions[3 * i] + origin[0] - left) / cell);
    const row = Math.floor((top - positions[3 * i + 1] - origin[1]) / cell);
    if (floors[i] === floor && column >= 0 && column < columns && row >= 0 && row < rows)
      cells[row * columns + column]++;
  }
  const blurred = blurAndTurn(blurAndTurn(cells, columns, rows, SPREAD / cell), rows, columns, SPREAD / cell);

  const stops = pen.colours.heat.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  const image = new ImageData(columns, rows);
  blurred.forEach((people, i) => {
    if (people === 0) return;
    const along = Math.min(0.999, Math.sqrt(people / (cell * cell) / DENSEST)) * (stops.length - 1);
    const [low, high] = [stops[Math.floor(along)], stops[Math.floor(along) + 1]];
    for (let k = 0; k < 3; k++) image.data[4 * i + k] = low[k] + (along % 1) * (high[k] - low[k]);
    image.data[4 * i + 3] = Math.min(215, 220 * (along - 0.35));
  });
  const sheet = new OffscreenCanvas(columns, rows);
  sheet.getContext('2d')!.putImageData(image, 0, 0);
  const { x, y } = pen.pixelOf({ x: left, y: top });
  pen.context.drawImage(sheet, x, y, columns * cell * pen.camera.scale, rows * cell * pen.camera.scale);
}

// People to the square metre at this moment, as a wash of colour.
import { paintHeat, viewBox, type Pen } from '../../../render.ts';
import type { Frame } from '../engine/frame.ts';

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
  const [left, bottom] = [view.minX - 3 * SPREAD, view.minY - 3 * SPREAD];
  const [columns, rows] = [view.maxX - view.minX, view.maxY - view.minY].map((size) =>
    Math.ceil((size + 6 * SPREAD) / cell),
  );
  const cells = new Float32Array(columns * rows);
  for (let i = 0; i < count; i++) {
    const column = Math.floor((positions[3 * i] + origin[0] - left) / cell);
    const row = Math.floor((positions[3 * i + 1] + origin[1] - bottom) / cell);
    if (floors[i] === floor && column >= 0 && column < columns && row >= 0 && row < rows)
      cells[row * columns + column]++;
  }
  const blurred = blurAndTurn(blurAndTurn(cells, columns, rows, SPREAD / cell), rows, columns, SPREAD / cell);
  const levels = new Uint8ClampedArray(blurred.map((people) => 255 * Math.sqrt(people / (cell * cell) / DENSEST)));
  paintHeat(pen, { corner: { x: left, y: bottom }, cell, columns, levels });
}

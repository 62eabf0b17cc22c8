// Names for the heights at which a level has most to stand on.
import { newLevel, type Level } from '../drawing.ts';
import { best } from '../shapes.ts';
import type { Spots } from './spots.ts';

/** The least height of a storey, in metres, and its least floor, in square metres and as a share of all the ground. */
const [STOREY, SMALLEST_FLOOR, SMALLEST_SHARE] = [2, 8, 0.02];

/** The one nearest to a height of 0 is the ground, and comes first. */
export function storeysOf(ground: readonly number[], { grid, column, z, face }: Spots): Level[] {
  const areas = new Map<number, number>();
  let [total, lowest] = [0, Infinity];
  for (const spot of ground) {
    const [area, height] = [grid.areaOf(column[spot]), Math.round(z[spot] * 1000) / 1000 + 0];
    [total, lowest] = [total + area, Math.min(lowest, height)];
    if (Math.abs(face[spot].upwardness) > 0.99999) areas.set(height, (areas.get(height) ?? 0) + area);
  }
  const heights: number[] = [];
  for (const [height, area] of [...areas].sort((a, b) => b[1] - a[1])) {
    if (area < Math.max(heights.length > 0 ? SMALLEST_FLOOR : 0, SMALLEST_SHARE * total)) break;
    if (heights.every((other) => Math.abs(other - height) >= STOREY - 0.01)) heights.push(height);
  }
  if (heights.length === 0) heights.push(lowest);
  heights.sort((a, b) => a - b);
  const first = heights.indexOf(best(heights, (height) => -Math.abs(height))!);
  const storeys = heights.map((elevation, i) =>
    newLevel({ name: i === first ? 'ground' : `level ${i - first}`, elevation }),
  );
  return [storeys[first], ...storeys.toSpliced(first, 1)];
}

export const storeyAt = (storeys: readonly Level[], z: number): Level =>
  best(storeys, ({ elevation }) => -Math.abs(elevation - z))!;

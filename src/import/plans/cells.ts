// From a grid of cells to their outlines.
import type { Point, Region } from '../../engine/core/geometry/region.ts';
import { MOST_POINTS, type PlanFile } from './plan-file.ts';

/** The most cells in a grid, a tile map's layer or an image. */
export const MOST_CELLS = 50_000_000;

const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]]; // prettier-ignore

/**
 * The outlines of the cells that are set, counted in cells from the top left corner, with y down.
 * They wind as a region's do once y is turned up.
 */
export function outlineOfCells(
  width: number,
  height: number,
  isSet: (x: number, y: number) => boolean,
  file: PlanFile,
): Region {
  const at = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height && isSet(x, y);
  // For each corner, a bit for each of the steps along which an edge leaves it.
  const leaving = new Uint8Array((width + 1) * (height + 1));
  const corner = (x: number, y: number): number => y * (width + 1) + x;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!isSet(x, y)) continue;
      if (!at(x, y + 1)) leaving[corner(x, y + 1)] |= 1;
      if (!at(x - 1, y)) leaving[corner(x, y)] |= 2;
      if (!at(x, y - 1)) leaving[corner(x + 1, y)] |= 4;
      if (!at(x + 1, y)) leaving[corner(x + 1, y + 1)] |= 8;
    }
  }
  const rings: Point[][] = [];
  let points = 0;
  for (let start = 0; start < leaving.length; start++) {
    if (leaving[start] === 0) continue;
    const ring: Point[] = [];
    let [x, y, heading] = [start % (width + 1), Math.floor(start / (width + 1)), 0];
    do {
      // Where two cells meet only at a corner, the outline turns to keep them apart.
      const turn = [3, 0, 1, 2].find((by) => leaving[corner(x, y)] & (1 << ((heading + by) % 4)))!;
      heading = (heading + turn) % 4;
      if (turn !== 0 || ring.length === 0) {
        if (++points > MOST_POINTS)
          file.refuse(`its outlines have over ${MOST_POINTS} corners: is it noisy or dithered?`);
        ring.push({ x, y });
      }
      leaving[corner(x, y)] ^= 1 << heading;
      x += STEPS[heading][0];
      y += STEPS[heading][1];
    } while (corner(x, y) !== start);
    rings.push(ring);
  }
  return rings;
}

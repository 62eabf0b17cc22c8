// The paper's primitive units: junctions, and the straight lines that boundaries are made of.
import { distanceToSegment, type Point } from '../../core/geometry/region.ts';
import type { Boundary } from './boundaries.ts';

export type Pixel = [x: number, y: number];

export interface Line {
  from: Pixel;
  to: Pixel;
  /** The paper's draw value: 1 on the outside of a shape, and 2 between two shapes. */
  uses: number;
}

export const rounded = (value: number): number => Math.round(100 * value) / 100 + 0;
export const pixelOf = ({ x, y }: Point): Pixel => [rounded(x), rounded(y)];

/** The indices of the points at which a chain bends by more than `within`, and of its ends (Douglas and Peucker). */
export function cornersOf(points: readonly Point[], within: number): number[] {
  const corners = [0];
  const ahead = [points.length - 1];
  while (ahead.length > 0) {
    const [from, to] = [corners.at(-1)!, ahead.at(-1)!];
    let [farthest, most] = [from, within];
    for (let i = from + 1; i < to; i++) {
      const off = distanceToSegment(points[from], points[to], points[i]);
      if (off > most) [farthest, most] = [i, off];
    }
    if (farthest === from) corners.push(ahead.pop()!);
    else ahead.push(farthest);
  }
  return corners;
}

/** Takes the boundaries of the regions that belong to shapes, by label, and the width of the picture. */
export function linesOf(
  boundaries: ReadonlyMap<number, Boundary>,
  width: number,
): { junctions: Pixel[]; lines: Line[] } {
  const junctions = new Map<number, Point>();
  const lines: Line[] = [];
  for (const { label, points, changes } of boundaries.values()) {
    const ends = changes.map((i) => {
      const { corner } = points[i];
      junctions.set(corner, { x: corner % (width + 1), y: Math.floor(corner / (width + 1)) });
      return junctions.get(corner)!;
    });
    const twice = [...points, ...points];
    (changes.length > 0 ? changes : [0]).forEach((from, k) => {
      const other = boundaries.get(points[from].beside);
      if (other && other.label < label && other.contacts.has(label)) return;
      const stretch = twice.slice(from, changes[k + 1] ?? (changes[0] ?? 0) + points.length);
      const chain = ends.length > 0 ? [ends[k], ...stretch, ends[(k + 1) % ends.length]] : [...stretch, points[0]];
      const corners = cornersOf(chain, 1).map((i) => pixelOf(chain[i]));
      corners.slice(1).forEach((to, i) => lines.push({ from: corners[i], to, uses: other ? 2 : 1 }));
    });
  }
  return { junctions: [...junctions.values()].map(pixelOf), lines };
}

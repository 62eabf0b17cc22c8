// The paper's primitive units: junctions, and the straight lines that boundaries are made of.
import type { Point } from '../../engine/core/geometry/region.ts';
import { bendsOf } from '../../engine/core/geometry/simplify.ts';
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
      const corners = bendsOf(chain, 1).map((i) => pixelOf(chain[i]));
      corners.slice(1).forEach((to, i) => lines.push({ from: corners[i], to, uses: other ? 2 : 1 }));
    });
  }
  return { junctions: [...junctions.values()].map(pixelOf), lines };
}

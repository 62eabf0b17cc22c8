// What is left of lines and fills within a clipping outline. All are in a drawing's own units, of whatever size.
import { applyToPoint, compose, inverse, scale, translate } from 'transformation-matrix';
import { enclosedBy, intersect } from '../../../engine/core/geometry/clipping.ts';
import { boundsOf, contains, crossing, distanceToSegment, edgesOf } from '../../../engine/core/geometry/region.ts';
import type { Point, Region } from '../../../engine/core/geometry/region.ts';
import { closed, extentOf, midpoint, type Line } from '../shapes.ts';

/** The pieces of a line that lie in the outline or within `margin` of it. A line that is all there is itself. */
export function croppedLine(line: Line, outline: Region, margin = 0): Line[] {
  const [edges, reach] = [edgesOf(outline), margin + 1e-6 * extentOf(boundsOf(outline))];
  const shows = (point: Point): boolean =>
    contains(outline, point.x, point.y) || edges.some((edge) => distanceToSegment(...edge, point) <= reach);
  const pieces: Point[][] = [];
  let [isDrawing, isWhole] = [false, true];
  line.slice(1).forEach((to, i) => {
    const from = line[i];
    const shares = edges.map((edge) => crossing(from, to, ...edge)).filter((share) => share > 0 && share < 1);
    const cuts = shares
      .sort((a, b) => a - b)
      .map((share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }));
    [...cuts, to].forEach((end, k) => {
      const start = cuts[k - 1] ?? from;
      const isShown = shows(midpoint(start, end));
      if (isShown && isDrawing) pieces.at(-1)!.push(end);
      else if (isShown) pieces.push([start, end]);
      [isDrawing, isWhole] = [isShown, isWhole && isShown];
    });
  });
  return isWhole ? [line] : pieces;
}

/** Clipping works in millimetres, so this makes the regions a kilometre across while they are combined. */
export function combined(regions: Region[], combine: (regions: Region[]) => Region): Line[] {
  const box = boundsOf(regions.flat());
  if (!(extentOf(box) > 0 && extentOf(box) < Infinity)) return [];
  const matrix = compose(scale(1000 / extentOf(box)), translate(-box.minX, -box.minY));
  const back = inverse(matrix);
  const grown = regions.map((region) => region.map((ring) => ring.map((point) => applyToPoint(matrix, point))));
  return combine(grown).map((ring) => closed(ring.map((point) => applyToPoint(back, point))));
}

export const croppedFill = (rings: Region, outline: Region, isEvenOdd: boolean): Line[] =>
  combined([rings, outline], ([own, clip]) =>
    intersect(enclosedBy(own, isEvenOdd ? 'even-odd' : 'non-zero'), enclosedBy(clip, 'even-odd')),
  );

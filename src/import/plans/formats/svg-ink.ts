// What an SVG mark's paint covers: with the caps and dashes of its pen, and within what clips it.
import { enclosedBy, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { along, directionTo, distance, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import { stroke, type Line } from '../shapes.ts';
import { combined, croppedFill, croppedLine } from './cropping.ts';
import type { Paint } from './svg-style.ts';

export interface Ink {
  lines: Line[];
  fill?: Paint;
  stroke?: Paint;
  width: number;
  /** A round cap reaches as far as a square one. */
  cap: 'butt' | 'square';
  /** The lengths that are drawn and left out in turn, and how far into them a line starts, in widths of the pen. */
  dashes?: { pattern: number[]; offset: number };
  isEvenOdd: boolean;
}

/** Metres. A line with no wider gaps counts as whole. */
const NARROWEST_GAP = 0.3;

function dashesOf(line: Line, pattern: number[], offset: number): Line[] {
  const period = pattern.reduce((a, b) => a + b);
  let [turn, left] = [0, pattern[0] - (((offset % period) + period) % period)];
  while (left < 0) left += pattern[++turn % pattern.length];
  const pieces: Point[][] = turn % 2 ? [] : [[line[0]]];
  line.slice(1).forEach((to, i) => {
    const length = distance(line[i], to);
    for (; left < length; left += pattern[++turn % pattern.length]) {
      const point = along(line[i], directionTo(line[i], to), left);
      if (turn % 2) pieces.push([point]);
      else pieces.at(-1)!.push(point);
    }
    left -= length;
    if (turn % 2 === 0) pieces.at(-1)!.push(to);
  });
  return pieces;
}

/** What the pen of a mark in metres covers, if it is made so wide. */
export function penned({ lines, width: own, cap, dashes }: Ink, width = own): Region {
  const pattern = dashes?.pattern.map((length) => length * own) ?? [];
  const isBroken = pattern.some((length, i) => i % 2 === 1 && length > NARROWEST_GAP);
  return stroke(isBroken ? lines.flatMap((line) => dashesOf(line, pattern, dashes!.offset * own)) : lines, width, cap);
}

/** What the shapes of a clip path let through, or the pale ones of a mask that no dark one covers. */
export const windowOf = (shapes: Ink[], isMask: boolean): Region =>
  combined(
    shapes.map(({ lines }) => lines),
    (regions) =>
      regions.reduce((open: Region, rings, i) => {
        const { fill, isEvenOdd } = shapes[i];
        const region = enclosedBy(rings, isEvenOdd ? 'even-odd' : 'non-zero');
        if (isMask && !fill) return open;
        return isMask && fill!.lightness < 0.1 ? subtract(open, [region]) : unite([open, region]);
      }, []),
  );

/** A shape that is cut has no line along the cut, so its fill and its line become two marks. */
export function cropped<T extends Ink>(mark: T, window: Region): T[] {
  if (window.length === 0) return [];
  const lines = mark.lines.flatMap((line) => croppedLine(line, window, mark.stroke ? mark.width / 2 : 0));
  const isWhole = lines.length === mark.lines.length && lines.every((line, i) => line === mark.lines[i]);
  if (isWhole && (!mark.fill || window.length === 1)) return [mark];
  const filled = mark.fill || !mark.stroke ? croppedFill(mark.lines, window, mark.isEvenOdd) : [];
  return [
    { ...mark, lines: filled, stroke: undefined },
    { ...mark, lines: mark.stroke ? lines : [], fill: undefined },
  ].filter((part) => part.lines.length > 0);
}

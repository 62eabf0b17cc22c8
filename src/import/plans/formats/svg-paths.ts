// The lines of an SVG shape, in its own coordinates.
import { SVGPathData } from 'svg-pathdata';
import type { Point } from '../../../engine/core/geometry/region.ts';
import type { XmlElement } from '../../../text/xml.ts';
import { arc, closed, rectangle, type Line } from '../shapes.ts';

const PIXELS: Record<string, number> = {
  mm: 96 / 25.4,
  cm: 96 / 2.54,
  in: 96,
  pt: 4 / 3,
  pc: 16,
  em: 16,
  rem: 16,
  ex: 8,
  q: 96 / 101.6,
};

/** In user units. `whole` is what 100% stands for. */
export function lengthOf(text = '', whole = 0): number {
  const unit = /[a-z%]*$/.exec(text.trim().slice(-4).toLowerCase())![0];
  return (parseFloat(text) || 0) * (unit === '%' ? whole / 100 : (PIXELS[unit] ?? 1));
}

/** What 100% stands for in a length that has no direction. */
export const diagonalOf = ({ x, y }: Point): number => Math.sqrt((x * x + y * y) / 2);

const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/gi;

export const numbersIn = (text = ''): number[] => (text.match(NUMBER) ?? []).map(Number);

/** Tells a vast path before it is parsed. No command takes more than two numbers for each point that it draws. */
export function leastPointsIn(path = ''): number {
  let numbers = 0;
  while (NUMBER.test(path)) numbers++;
  return numbers / 2;
}

const PIECES = 8;

function cubic(from: Point, { x1, y1, x2, y2, x, y }: Record<'x1' | 'y1' | 'x2' | 'y2' | 'x' | 'y', number>): Point[] {
  return Array.from({ length: PIECES }, (_, i) => {
    const [t, s] = [(i + 1) / PIECES, 1 - (i + 1) / PIECES];
    const blend = (a: number, b: number, c: number, d: number): number =>
      s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
    return { x: blend(from.x, x1, x2, x), y: blend(from.y, y1, y2, y) };
  });
}

function pathLines(data: string): Line[] {
  const lines: Point[][] = [];
  for (const command of new SVGPathData(data).toAbs().normalizeST().qtToC().aToC().normalizeHVZ(false).commands) {
    const line = lines.at(-1) ?? [];
    if (command.type === SVGPathData.MOVE_TO) lines.push([{ x: command.x, y: command.y }]);
    else if (line.length === 0) throw new SyntaxError('a path starts with a move');
    else if (command.type === SVGPathData.CURVE_TO) line.push(...cubic(line.at(-1)!, command));
    else if (command.type === SVGPathData.LINE_TO) line.push({ x: command.x, y: command.y });
    else {
      line.push(line[0]);
      lines.push([line[0]]);
    }
  }
  return lines.filter((line) => line.length > 1);
}

/** Undefined for an element that is no shape. Throws if its path cannot be read. */
export function linesOf({ name, attributes }: XmlElement, page: Point): Line[] | undefined {
  const [across, down] = [page.x, page.y].map((whole) => (key: string) => lengthOf(attributes[key], whole));
  const one = (line: Line): Line[] => (line.length > 1 ? [line] : []);
  const radii = (x: number, y: number): number[] => [attributes.rx ? x : y, attributes.ry ? y : x];
  switch (name) {
    case 'path':
      return pathLines(attributes.d === 'none' ? '' : (attributes.d ?? ''));
    case 'line':
      return one(['1', '2'].map((end) => ({ x: across(`x${end}`), y: down(`y${end}`) })));
    case 'rect': {
      const [minX, minY, width, height] = [across('x'), down('y'), across('width'), down('height')];
      if (!(width > 0 && height > 0)) return [];
      const [rx, ry] = radii(across('rx'), down('ry'));
      const [x, y] = [Math.min(rx, width / 2), Math.min(ry, height / 2)];
      if (!(x > 0 && y > 0)) return one(closed(rectangle({ minX, minY, maxX: minX + width, maxY: minY + height })));
      const middles = rectangle({ minX: minX + x, minY: minY + y, maxX: minX + width - x, maxY: minY + height - y });
      const quarter = Math.PI / 2;
      return one(closed(middles.flatMap((at, i) => arc(at, { x, y: 0 }, { x: 0, y }, (i + 2) * quarter, quarter))));
    }
    case 'circle':
    case 'ellipse': {
      const radius = lengthOf(attributes.r, diagonalOf(page));
      const [x, y] = name === 'circle' ? [radius, radius] : radii(across('rx'), down('ry'));
      return x > 0 && y > 0 ? one(arc({ x: across('cx'), y: down('cy') }, { x, y: 0 }, { x: 0, y })) : [];
    }
    case 'polygon':
    case 'polyline': {
      const points = numbersIn(attributes.points).flatMap((y, i, all) => (i % 2 ? { x: all[i - 1], y } : []));
      return one(name === 'polygon' ? closed(points) : points);
    }
    default:
      return undefined;
  }
}

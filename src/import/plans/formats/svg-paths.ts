// The lines of an SVG shape, in its own coordinates.
import { SVGPathData } from 'svg-pathdata';
import type { Point } from '../../../engine/core/geometry/region.ts';
import type { XmlElement } from '../../../text/xml.ts';
import { arc, closed, rectangle, type Line } from '../shapes.ts';

const PIXELS: Record<string, number> = { mm: 96 / 25.4, cm: 96 / 2.54, in: 96, pt: 4 / 3, pc: 16, em: 16 };

/** In user units. `whole` is what 100% stands for. */
export function lengthOf(text = '', whole = 0): number {
  const unit = /[a-z%]*$/.exec(text.trim().slice(-4))![0];
  return (parseFloat(text) || 0) * (unit === '%' ? whole / 100 : (PIXELS[unit] ?? 1));
}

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
  switch (name) {
    case 'path':
      return pathLines(attributes.d === 'none' ? '' : (attributes.d ?? ''));
    case 'line':
      return one(['1', '2'].map((end) => ({ x: across(`x${end}`), y: down(`y${end}`) })));
    case 'rect': {
      const [minX, minY] = [across('x'), down('y')];
      return one(closed(rectangle({ minX, minY, maxX: minX + across('width'), maxY: minY + down('height') })));
    }
    case 'circle':
    case 'ellipse':
      return one(
        arc(
          { x: across('cx'), y: down('cy') },
          { x: across('r') || across('rx'), y: 0 },
          { x: 0, y: across('r') || down('ry') },
        ),
      );
    case 'polygon':
    case 'polyline': {
      const points = numbersIn(attributes.points).flatMap((y, i, all) => (i % 2 ? { x: all[i - 1], y } : []));
      return one(name === 'polygon' ? closed(points) : points);
    }
    default:
      return undefined;
  }
}

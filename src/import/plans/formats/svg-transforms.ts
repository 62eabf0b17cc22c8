// How an SVG element is placed: by its transform, and by the viewports that it lies in. The parser of transformation-matrix
// knows only the attribute's form, and not the units, shares and functions that CSS adds.
import { compose, identity, rotate, scale, skew, translate, type Matrix } from 'transformation-matrix';
import type { Box, Point } from '../../../engine/core/geometry/region.ts';
import { lengthOf, numbersIn } from './svg-paths.ts';
import type { Style } from './svg-sheets.ts';

const FUNCTION = /([a-z][a-z3]{0,20})\s*\(([^()]*)\)/gi;
const QUANTITY = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[a-z%]*/gi;
const RADIANS: Record<string, number> = { rad: 1, grad: Math.PI / 200, turn: 2 * Math.PI };

const angleOf = (text = '0'): number => parseFloat(text) * (RADIANS[/[a-z]*$/.exec(text)![0]] ?? Math.PI / 180);
const factorOf = (text: string): number => lengthOf(text, 1);

function matrixOf(name: string, values: string[], size: Point): Matrix {
  const [first, second] = values;
  if (first === undefined) throw new SyntaxError(name);
  switch (name.replace('3d', '')) {
    case 'matrix': {
      const numbers = values.map(Number);
      const [a, b, c, d, e, f] = numbers.length === 16 ? [0, 1, 4, 5, 12, 13].map((i) => numbers[i]) : numbers;
      if (!Number.isFinite(a + b + c + d + e + f)) throw new SyntaxError(name);
      return { a, b, c, d, e, f };
    }
    case 'translate':
    case 'translatex':
      return translate(lengthOf(first, size.x), lengthOf(second, size.y));
    case 'translatey':
      return translate(0, lengthOf(first, size.y));
    case 'translatez':
      return identity();
    case 'scale':
      return scale(factorOf(first), factorOf(second ?? first));
    case 'scalex':
      return scale(factorOf(first), 1);
    case 'scaley':
      return scale(1, factorOf(first));
    case 'rotate':
    case 'rotatez':
      return rotate(angleOf(first), lengthOf(second), lengthOf(values[2]));
    case 'skew':
    case 'skewx':
      return skew(angleOf(first), angleOf(second));
    case 'skewy':
      return skew(0, angleOf(first));
    default:
      throw new SyntaxError(name);
  }
}

const SIDES: Record<string, string> = { left: '0%', top: '0%', center: '50%', right: '100%', bottom: '100%' };

/** From the attribute or from CSS. Shares are of the `box`. Throws if the transform cannot be read. */
export function transformOf(style: Style, box: Box): Matrix {
  const written = (style.transform ?? 'none').toLowerCase();
  if (written === 'none') return identity();
  if (/[^\s,]/.test(written.replace(FUNCTION, ''))) throw new SyntaxError(written);
  const size = { x: box.maxX - box.minX, y: box.maxY - box.minY };
  const words = style['transform-origin']?.toLowerCase().split(/\s+/) ?? ['0', '0'];
  const [first, second = 'center'] = words;
  const [across, down] = /top|bottom/.test(first) || /left|right/.test(second) ? [second, first] : [first, second];
  const [x, y] = [
    box.minX + lengthOf(SIDES[across] ?? across, size.x),
    box.minY + lengthOf(SIDES[down] ?? down, size.y),
  ];
  return [...written.matchAll(FUNCTION)]
    .map(([, name, values]) => matrixOf(name, values.match(QUANTITY) ?? [], size))
    .concat(translate(-x, -y))
    .reduce((outer, inner) => compose(outer, inner), translate(x, y));
}

/** From the box that a picture shows to a viewport of that size, with the size that shares within it are of. */
export function viewportOf(attributes: Record<string, string>, size: Point): { matrix: Matrix; page: Point } {
  const [left, top, width, height] = numbersIn(attributes.viewbox);
  if (!(width > 0 && height > 0)) return { matrix: identity(), page: size };
  const aspect = attributes.preserveaspectratio?.toLowerCase() ?? '';
  const fit = (aspect.includes('slice') ? Math.max : Math.min)(size.x / width, size.y / height);
  const [wide, tall] = aspect.includes('none') ? [size.x / width, size.y / height] : [fit, fit];
  const share = (axis: string): number => (aspect.includes(`${axis}min`) ? 0 : aspect.includes(`${axis}max`) ? 1 : 0.5);
  const matrix = compose(
    translate(share('x') * (size.x - wide * width), share('y') * (size.y - tall * height)),
    scale(wide, tall),
    translate(-left, -top),
  );
  return { matrix, page: { x: width, y: height } };
}

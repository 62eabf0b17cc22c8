// A shape as programs see it.
import { boundsOf, type Point } from '../../engine/core/geometry/region.ts';
import type { Color, ShapeType } from '../look-schema.ts';
import { outlineOfPose, type Pose } from './figures.ts';
import { momentsOf } from './guesses.ts';
import type { Finding } from './inference.ts';
import type { OutlinePoint } from './judging.ts';
import { bendsOf } from '../../engine/core/geometry/simplify.ts';
import { pixelOf, rounded, type Pixel } from './lines.ts';
import { blue, green, red } from './pixels.ts';

/** In pixels from the top left. All but the colour is of the whole shape, hidden parts included. */
export interface Shape {
  /** From 1, the largest first. */
  id: number;
  type: ShapeType | 'irregular';
  /** Its centre of area. */
  center: Pixel;
  color: Color;
  rgb: [red: number, green: number, blue: number];
  /** Its width and height when upright. */
  size: [width: number, height: number];
  /** Degrees clockwise from upright, the fewest that will do. */
  rotation: number;
  /** Whether a part of it is hidden, and has been completed. */
  inferred: boolean;
  outline: Pixel[];
  /** The stretches of its outline that do not show. */
  virtualLines: Pixel[][];
}

/** The hues, in degrees, at which the names end. */
const HUES: [number, Color][] = [[15, 'red'], [44, 'orange'], [75, 'yellow'], [160, 'green'], [195, 'cyan'], [256, 'blue'], [285, 'purple'], [338, 'magenta']]; // prettier-ignore

export function colorName(color: number): Color {
  const [r, g, b] = [red(color), green(color), blue(color)];
  const [most, range] = [Math.max(r, g, b), Math.max(r, g, b) - Math.min(r, g, b)];
  if (range < 24 + 0.06 * most) return most < 50 ? 'black' : most < 215 ? 'gray' : 'white';
  const sixths = most === r ? (g - b) / range + 6 : most === g ? (b - r) / range + 2 : (r - g) / range + 4;
  const name = HUES.find(([end]) => (60 * sixths) % 360 < end)?.[1] ?? 'red';
  return name === 'orange' && most < 180 ? 'brown' : name;
}

/** A rectangle or an ellipse that is this nearly as high as wide is a square or a circle. */
const EVEN = 0.94;

function measure({ figure, sizes, rotation }: Pose): Pick<Shape, 'type' | 'size' | 'rotation'> {
  const { minX, minY, maxX, maxY } = boundsOf([figure.outline(sizes)]);
  let { type, symmetry } = figure;
  let [width, height, degrees] = [maxX - minX, maxY - minY, (rotation * 180) / Math.PI];
  if (symmetry === 2 && height > width) [width, height, degrees] = [height, width, degrees + 90];
  if (symmetry === 2 && height > EVEN * width) [type, symmetry] = type === 'ellipse' ? ['circle', 0] : ['square', 4];
  const turn = 360 / symmetry;
  const least = symmetry === 0 ? 0 : degrees - turn * Math.round(degrees / turn);
  return { type, size: [rounded(width), rounded(height)], rotation: rounded(least) };
}

/** Each runs from the last point that shows to the next that does. */
function hiddenStretches(trace: readonly OutlinePoint[]): Point[][] {
  const start = Math.max(
    trace.findIndex(({ hiddenBy }) => hiddenBy === undefined),
    0,
  );
  const stretches: Point[][] = [];
  [...trace.slice(start), ...trace.slice(0, start + 1)].forEach((point, i, round) => {
    const wasHidden = i > 0 && round[i - 1].hiddenBy !== undefined;
    if (i === 0 || (!wasHidden && point.hiddenBy === undefined)) return;
    if (!wasHidden || i === 1) stretches.push([round[i - 1]]);
    stretches.at(-1)!.push(point);
  });
  return stretches;
}

const simplified = (points: readonly Point[], within: number): Pixel[] =>
  bendsOf(points, within).map((i) => pixelOf(points[i]));

export function shapeOf({ rings, reading }: Finding, id: number, color: number): Shape {
  const colored = { color: colorName(color), rgb: [red(color), green(color), blue(color)] as Shape['rgb'] };
  if (!reading) {
    const { minX, minY, maxX, maxY } = boundsOf(rings);
    return {
      id,
      type: 'irregular',
      center: pixelOf(momentsOf(rings)),
      ...colored,
      size: [rounded(maxX - minX), rounded(maxY - minY)],
      rotation: 0,
      inferred: false,
      outline: simplified([...rings[0], rings[0][0]], 1).slice(0, -1),
      virtualLines: [],
    };
  }
  const { pose, trace, isWhole } = reading;
  const { type, size, rotation } = measure(pose);
  const virtualLines = isWhole ? [] : hiddenStretches(trace).map((stretch) => simplified(stretch, 0.2));
  const outline = outlineOfPose(pose).map(pixelOf);
  return {
    id,
    type,
    center: pixelOf(pose),
    ...colored,
    size,
    rotation,
    inferred: virtualLines.length > 0,
    outline,
    virtualLines,
  };
}

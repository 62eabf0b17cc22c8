// From an FDS case to the slices that people breathe and look through, thinned until they fit in memory.
import { LIMITS } from '../../engine/core/input/limits.ts';
import { toBase64 } from '../../engine/core/numeric/base64.ts';
import type { SliceSpec } from '../../engine/world/smoke-schema.ts';
import { TOP_LEVEL } from '../../engine/world/smoke-slice.ts';
import type { SliceEntry } from './case.ts';
import type { SliceFile } from './slice-file.ts';

/** How the names of FDS begin, which may be cut off at 30 letters, and the factors to our units. */
const QUANTITIES: [RegExp, SliceSpec['quantity'], number][] = [
  [/^(SOOT )?EXTINCTION COEFFICIENT/i, 'extinction', 1],
  [/^(SOOT )?OPTICAL DENSITY/i, 'extinction', Math.LN10],
  [/^CARBON MONOXIDE VOLUME FRAC/i, 'co', 1e6],
  [/^CARBON DIOXIDE VOLUME FRAC/i, 'co2', 100],
  [/^OXYGEN VOLUME FRAC/i, 'o2', 100],
];

export const isOfUse = ({ quantity }: SliceEntry): boolean => QUANTITIES.some(([name]) => name.test(quantity));

/** Metres above a floor: the head, and the highest slice that can be that floor's. */
const [HEAD, CEILING] = [2, 4.5];
/** Metres by which the slices of one floor may differ in height, as they do from mesh to mesh. */
const SAME_HEIGHT = 0.35;

/** Ever coarser: the seconds between frames, and the metres between values. */
// prettier-ignore
const GRAINS = [[0, 0], [1, 0], [2, 0], [2, 0.25], [2, 0.5], [5, 0.5], [5, 1], [10, 1], [20, 1], [30, 2], [60, 2], [120, 4], [600, 8]];

export interface Opened {
  entry: SliceEntry;
  file: SliceFile;
}

interface Layer extends Pick<SliceSpec, 'quantity' | 'floor'> {
  file: SliceFile;
  factor: number;
  /** Among the file's heights, and the metres by which that misses the head. */
  height: number;
  miss: number;
}

function layersOver(opened: readonly Opened[], floor: string | undefined, elevation: number, ceiling: number): Layer[] {
  const layers = opened.flatMap(({ entry, file }): Layer[] => {
    const [, quantity, factor] = QUANTITIES.find(([name]) => name.test(entry.quantity))!;
    const misses = file.axes[2].map((z) => (z > elevation && z < ceiling ? Math.abs(z - elevation - HEAD) : Infinity));
    const miss = Math.min(...misses);
    return miss < Infinity ? [{ file, quantity, factor, floor, height: misses.indexOf(miss), miss }] : [];
  });
  const overlap = ({ file: a }: Layer, { file: b }: Layer): boolean =>
    [0, 1].every((axis) => a.spans[axis][0] < b.spans[axis][1] - 1e-3 && b.spans[axis][0] < a.spans[axis][1] - 1e-3);
  const isWithin = ({ file: a }: Layer, { file: b }: Layer): boolean =>
    [0, 1].every((axis) => a.spans[axis][0] > b.spans[axis][0] - 1e-3 && a.spans[axis][1] < b.spans[axis][1] + 1e-3);
  const kept: Layer[] = [];
  for (const layer of layers.sort((a, b) => a.miss - b.miss)) {
    const isOutdone = (other: Layer): boolean =>
      other.quantity === layer.quantity &&
      (isWithin(layer, other) || (overlap(layer, other) && layer.miss > other.miss + SAME_HEIGHT));
    if (!kept.some(isOutdone)) kept.push(layer);
  }
  return kept;
}

/** How many columns, rows and frames of a file go into one. */
function stridesOf({ file }: Layer, [seconds, metres]: number[]): number[] {
  const { axes, spans, frames } = file;
  const interval = (file.timeOf(frames - 1) - file.timeOf(0)) / (frames - 1);
  const steps = [0, 1].map((axis) => metres / ((spans[axis][1] - spans[axis][0]) / axes[axis].length));
  return [...steps, seconds / interval].map((stride) => Math.max(Math.round(stride) || 1, 1));
}

const meansOf = (values: readonly number[], stride: number): number[] =>
  Array.from({ length: Math.ceil(values.length / stride) }, (_, i) => {
    const some = values.slice(i * stride, (i + 1) * stride);
    return some.reduce((sum, value) => sum + value) / some.length;
  });

/** Every so many frames and the last. A run that was restarted repeats times, of which the later count. */
function framesOf(file: SliceFile, stride: number): [frame: number, time: number][] {
  const kept: [number, number][] = [];
  for (let frame = 0; frame < file.frames + stride - 1; frame += stride) {
    const at = Math.min(frame, file.frames - 1);
    const time = file.timeOf(at);
    while (kept.length > 0 && kept.at(-1)![1] >= time) kept.pop();
    if (Number.isFinite(time)) kept.push([at, time]);
  }
  return kept;
}

function sliceOf({ file, quantity, factor, floor, height }: Layer, strides: number[], origin: number[]): SliceSpec {
  const [x, y] = [0, 1].map((axis) => meansOf(file.axes[axis], strides[axis]).map((value) => value + origin[axis]));
  const frames = framesOf(file, strides[2]);
  const values = new Float32Array(frames.length * y.length * x.length);
  const [columns, rows] = file.axes.map(({ length }) => length);
  const sizeOf = (index: number, axis: number, count: number): number =>
    Math.min(strides[axis], count - index * strides[axis]);
  frames.forEach(([frame], k) => {
    const valueAt = file.layer(frame, height);
    for (let row = 0; row < rows; row++)
      for (let column = 0, j = Math.floor(row / strides[1]); column < columns; column++) {
        const [i, value] = [Math.floor(column / strides[0]), valueAt(column, row)];
        if (value > 0 && value < Infinity)
          values[(k * y.length + j) * x.length + i] += (factor * value) / (sizeOf(i, 0, columns) * sizeOf(j, 1, rows));
      }
  });
  const least = values.reduce((low, value) => Math.min(low, value));
  const most = values.reduce((high, value) => Math.max(high, value));
  const levels = new Uint16Array(values.length);
  values.forEach((value, i) => (levels[i] = Math.round(TOP_LEVEL * Math.sqrt((value - least) / (most - least) || 0))));
  const [[minX, maxX], [minY, maxY]] = [0, 1].map((axis) => file.spans[axis].map((value) => value + origin[axis]));
  const times = frames.map(([, time]) => time);
  return {
    quantity,
    floor,
    bounds: [minX, minY, maxX, maxY],
    x,
    y,
    times,
    range: [least, most],
    levels: toBase64(levels),
  };
}

/** For each floor and quantity, those nearest to 2 m above it. Undefined if they would not fit however they were thinned. */
export function slicesOver(
  floors: readonly { name: string | undefined; elevation: number }[],
  opened: readonly Opened[],
  origin: number[],
): SliceSpec[] | undefined {
  const layers = floors.flatMap(({ name, elevation }) => {
    const above = floors.map((other) => other.elevation).filter((other) => other > elevation + HEAD);
    const [own, ceiling] = [elevation, Math.min(elevation + CEILING, ...above)].map((z) => z - (origin[2] ?? 0));
    return layersOver(opened, name, own, ceiling);
  });
  const valuesIn = (layer: Layer, grain: number[]): number => {
    const counts = [layer.file.axes[0].length, layer.file.axes[1].length, layer.file.frames];
    return stridesOf(layer, grain).reduce((all, stride, i) => all * Math.ceil(counts[i] / stride), 1);
  };
  const grain = GRAINS.find(
    (each) => layers.reduce((all, layer) => all + valuesIn(layer, each), 0) <= LIMITS.smokeValues,
  );
  return grain && layers.map((layer) => sliceOf(layer, stridesOf(layer, grain), origin));
}

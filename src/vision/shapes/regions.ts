// Divides a picture into regions of one colour: flat cores first, and then the soft pixels between them.
import type { Point } from '../../engine/core/geometry/region.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { findCores, NONE, Unions } from './cores.ts';
import { findFringes } from './fringes.ts';
import {
  blue,
  colorOf,
  difference,
  green,
  mix,
  noiseIn,
  red,
  shareIn,
  smooth,
  type Pixels,
  type Regions,
} from './pixels.ts';

/** Pixels that a search for the colours around a small thing reaches. */
const AROUND = 4;
/** The cost, as a difference of colour, of each step that a region takes away from its core. */
const STEP = 16;
/** Where more than this share of a picture is not flat, that is all one ground of static. */
const [STATIC, GREY] = [0.8, 0x808080];

/** A colour with so many regions on the frame is that of stripes or tiles. */
export const PATTERN = 6;

/** A pixel that differs so much from the regions on both sides belongs to a line between them. */
export const LINE = 60;

/** What lies beyond the edge of the picture. */
export const FRAME = -1;

export const labelAt = ({ width, height, labels }: Regions, { x, y }: Point): number =>
  x >= 0 && y >= 0 && x < width && y < height ? labels[Math.floor(y) * width + Math.floor(x)] : FRAME;

function meansOf({ colors }: Pixels, labels: Int32Array, count: number): number[] {
  const sums = new Float64Array(4 * count);
  for (let i = 0, run; i < labels.length; i += run) {
    for (run = 1; i + run < labels.length && colors[i + run] === colors[i] && labels[i + run] === labels[i];) run++;
    const at = 4 * labels[i];
    if (at < 0) continue;
    sums[at] += run * red(colors[i]);
    sums[at + 1] += run * green(colors[i]);
    sums[at + 2] += run * blue(colors[i]);
    sums[at + 3] += run;
  }
  return Array.from({ length: count }, (_, label) => {
    const [r, g, b, pixels] = sums.subarray(4 * label, 4 * label + 4);
    return colorOf(r / pixels, g / pixels, b / pixels);
  });
}

/** Calls `visit` with each of a pixel's four neighbours that is in the picture. */
function eachNeighbour({ width, colors }: Pixels, i: number, visit: (neighbour: number) => void): void {
  if (i % width > 0) visit(i - 1);
  if ((i + 1) % width > 0) visit(i + 1);
  if (i >= width) visit(i - width);
  if (i + width < colors.length) visit(i + width);
}

/** How far a pixel is from any blend of two of the regions around it. */
function noveltyOf({ width, height, colors, labels, tones }: Regions, i: number): number {
  const [x, y] = [i % width, Math.floor(i / width)];
  const around = new Map<number, number>();
  for (let row = Math.max(y - AROUND, 0); row <= Math.min(y + AROUND, height - 1); row++) {
    for (let k = row * width + Math.max(x - AROUND, 0); k <= row * width + Math.min(x + AROUND, width - 1); k++)
      if (labels[k] !== NONE) around.set(labels[k], tones[k]);
  }
  let least = 255;
  for (const a of around.values())
    for (const b of around.values())
      if (a <= b) least = Math.min(least, difference(colors[i], mix(a, b, shareIn(colors[i], a, b))));
  return least;
}

/** Things too small or too thin to have a core are found by their colour, which no blur could have made. */
function seedSmallThings(regions: Regions, loose: readonly number[]): void {
  const { width, colors, labels, tones, means, alike, noise } = regions;
  const least = noise > 0 ? 50 + alike : 30;
  const isDeep = (i: number): boolean => [i - 1, i + 1, i - width, i + width].every((k) => labels[k] === NONE);
  const candidates = loose
    .filter(isDeep)
    .map((i) => ({ i, novelty: noveltyOf(regions, i) }))
    .filter(({ novelty }) => novelty > least);
  for (const { i } of candidates.sort((a, b) => b.novelty - a.novelty)) {
    if (labels[i] !== NONE || noveltyOf(regions, i) <= least) continue;
    const members = [i];
    labels[i] = means.length;
    for (const member of members) {
      eachNeighbour(regions, member, (k) => {
        if (labels[k] !== NONE || difference(colors[k], colors[i]) > least - 15) return;
        labels[k] = means.length;
        members.push(k);
      });
    }
    const mean = members.reduce((sum, k, n) => mix(sum, colors[k], 1 / (n + 1)), 0);
    for (const k of members) tones[k] = mean;
    means.push(mean);
  }
}

/** Gives each loose pixel to the neighbouring region that it is most like, the surest first. */
function flood(regions: Regions, loose: readonly number[], strokes?: Set<number>): void {
  const { colors, labels, tones } = regions;
  /** By cost: triples of a pixel, the neighbour that offers to take it, and its steps from a core. */
  const offers = Array.from({ length: 128 }, (): number[] => []);
  let cheapest = 0;
  const offer = (to: number, from: number, steps: number): void => {
    // An outline is like neither side, and is parted along its middle.
    const unlike = Math.min(difference(colors[to], tones[from]), strokes?.has(to) ? LINE : 255);
    const cost = Math.min((unlike + STEP * steps) >> 2, offers.length - 1);
    offers[cost].push(steps, from, to);
    cheapest = Math.min(cheapest, cost);
  };
  for (const i of loose) if (labels[i] === NONE) eachNeighbour(regions, i, (k) => labels[k] !== NONE && offer(i, k, 0));
  while (cheapest < offers.length) {
    const queue = offers[cheapest];
    if (queue.length === 0) cheapest++;
    else {
      const i = queue.pop()!;
      const from = queue.pop()!;
      const steps = queue.pop()!;
      if (labels[i] !== NONE) continue;
      labels[i] = labels[from];
      tones[i] = tones[from];
      eachNeighbour(regions, i, (k) => labels[k] === NONE && offer(k, i, steps + 1));
    }
  }
}

/** Noise or a line can break one region's core in two. But a line that closes on the background is a shape's outline. */
function joinAlike(regions: Regions, loose: readonly number[]): void {
  const { width, height, colors, labels, tones, means, alike, noise } = regions;
  const unions = new Unions();
  means.forEach(() => unions.add());
  const framed = new Set<number>();
  const isFramed = (i: number): boolean => {
    if (framed.size === 0) {
      for (let x = 0; x < width; x++) framed.add(labels[x]).add(labels[(height - 1) * width + x]);
      for (let y = 0; y < height; y++) framed.add(labels[y * width]).add(labels[(y + 1) * width - 1]);
    }
    return framed.has(labels[i]);
  };
  const isLine = (i: number): boolean => difference(colors[i], tones[i]) > LINE + noise;
  const isRuled = remembering(
    (own: number) => [...framed].filter((label) => difference(means[label], means[own]) <= alike).length >= PATTERN,
  );
  let joins = 0;
  for (const i of loose) {
    eachNeighbour(regions, i, (k) => {
      if (labels[k] === labels[i] || difference(tones[i], tones[k]) > alike) return;
      if ((isLine(i) || isLine(k)) && isFramed(i) !== isFramed(k) && !isRuled(labels[i])) return;
      unions.join(labels[i], labels[k]);
      joins++;
    });
  }
  if (joins > 0) for (let i = 0; i < labels.length; i++) labels[i] = unions.rootOf(labels[i]);
}

/** A thin line that runs out from a region is no part of it, however like it in colour. */
function trimSpurs({ width, labels, tones }: Regions, loose: readonly number[]): void {
  for (const start of loose) {
    for (let i = start, isSpur = true; isSpur;) {
      const from = i;
      const label = labels[i];
      const step =
        labels[i + 1] === label ? 1 : labels[i - 1] === label ? -1 : labels[i + width] === label ? width : -width;
      const across = Math.abs(step) === 1 ? width : 1;
      const other = labels[i + across];
      isSpur =
        other !== undefined &&
        other !== label &&
        labels[i - step] === other &&
        [-across, step + across, step - across].every((way) => labels[from + way] === other);
      if (isSpur) [labels[i], tones[i], i] = [other, tones[i + across], i + step];
    }
  }
}

function shareOut(regions: Regions, loose: readonly number[], strokes?: Set<number>): void {
  flood(regions, loose, strokes);
  joinAlike(regions, loose);
  trimSpurs(regions, loose);
}

/** Returns whether there were any. */
function dissolveFringes(regions: Regions): boolean {
  const { labels } = regions;
  const fringes = findFringes(regions);
  if (!fringes.some(Boolean) || labels.every((label) => fringes[label])) return false;
  const loose: number[] = [];
  for (let i = 0; i < labels.length; i++) if (fringes[labels[i]]) loose.push(i);
  const strokes = new Set(loose.filter((i) => fringes[labels[i]] === 'stroke'));
  for (const i of loose) labels[i] = NONE;
  shareOut(regions, loose, strokes);
  return true;
}

export function findRegions(original: Pixels, isStatic = false): Regions {
  const noise = noiseIn(original);
  let pixels = original;
  if (noise > 0) pixels = smooth(smooth(pixels, 1, 16 + 2.2 * noise), 1, 14 + 1.2 * noise);
  if (noise > 12) pixels = smooth(pixels, 2, 10 + 0.8 * noise);
  const step = noise > 0 ? 7 + 0.2 * noise : 5;
  const alike = noise > 0 ? 14 + 0.4 * noise : 6;
  const { labels, count } = findCores(pixels, step, isStatic ? 40 : noise > 0 ? 6 : 2);
  const means = meansOf(pixels, labels, count);
  const tones = new Int32Array(labels.length);
  const loose: number[] = [];
  for (let i = 0; i < labels.length; i++) {
    const color = pixels.colors[i];
    if (labels[i] === NONE) loose.push(i);
    else
      tones[i] =
        color === means[labels[i]] || difference(color, means[labels[i]]) > 2 * alike ? color : means[labels[i]];
  }
  const regions = { ...pixels, labels, means, tones, noise, alike };
  if (loose.length > STATIC * labels.length) {
    // Static has small flat spots by chance.
    if (!isStatic) return findRegions(original, true);
    for (const i of loose) [labels[i], tones[i]] = [means.length, GREY];
    means.push(GREY);
    return { ...regions, colors: original.colors };
  }
  seedSmallThings(regions, loose);
  shareOut(regions, loose);
  for (let round = 0; round < 2 && dissolveFringes(regions); round++);
  return { ...regions, colors: original.colors };
}

// Colours as numbers, and how much of a picture is noise.

/** Rows from the top, four bytes a pixel, as in a canvas's `ImageData`. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

/** One colour a pixel, as 0xrrggbb. */
export interface Pixels {
  width: number;
  height: number;
  colors: Int32Array;
}

export interface Regions extends Pixels {
  /** The region of each pixel. Some numbers may be unused. */
  labels: Int32Array;
  /** The colour of each region. */
  means: number[];
  /** What each pixel would be without blur and noise: its region's colour or, in a gradient, that of its part of it. */
  tones: Int32Array;
  noise: number;
  /** Colours that differ by no more than this count as one. */
  alike: number;
}

export const red = (color: number): number => color >> 16;
export const green = (color: number): number => (color >> 8) & 255;
export const blue = (color: number): number => color & 255;
export const colorOf = (r: number, g: number, b: number): number => ((r + 0.5) << 16) | ((g + 0.5) << 8) | (b + 0.5);

/** In the channel that differs most, from 0 to 255. */
export const difference = (a: number, b: number): number =>
  Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));

/** So much of `b` over `a`. */
export const mix = (a: number, b: number, share: number): number =>
  colorOf(
    red(a) + share * (red(b) - red(a)),
    green(a) + share * (green(b) - green(a)),
    blue(a) + share * (blue(b) - blue(a)),
  );

/** The share of `b` in the mix of `a` and `b` that is most like a colour. Brightness counts most, as JPEG keeps it best. */
export function shareIn(color: number, a: number, b: number): number {
  const r = red(b) - red(a);
  const g = green(b) - green(a);
  const bl = blue(b) - blue(a);
  const brightness = 20 * (0.3 * r + 0.59 * g + 0.11 * bl);
  const wr = r + 0.3 * brightness;
  const wg = g + 0.59 * brightness;
  const wb = bl + 0.11 * brightness;
  const along = wr * (red(color) - red(a)) + wg * (green(color) - green(a)) + wb * (blue(color) - blue(a));
  return Math.min(Math.max(along / (wr * r + wg * g + wb * bl || 1), 0), 1);
}

/** What shows through a transparent picture. Drawings seldom use it. */
const BACKING = 0xb4c3aa;

export function pixelsOf({ width, height, data }: Picture): Pixels {
  const colors = new Int32Array(width * height);
  for (let i = 0; i < colors.length; i++) {
    const color = (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2];
    colors[i] = data[4 * i + 3] === 255 ? color : mix(BACKING, color, data[4 * i + 3] / 255);
  }
  return { width, height, colors };
}

export function pictureOf({ width, height, colors }: Pixels): Picture & { data: Uint8ClampedArray<ArrayBuffer> } {
  const data = new Uint8ClampedArray(4 * colors.length);
  const view = new DataView(data.buffer);
  colors.forEach((color, i) => view.setUint32(4 * i, (color << 8) | 255));
  return { width, height, data };
}

/** A larger spike is a thin line, and a larger step is an edge. */
const LARGEST_NOISE = 80;

/**
 * How far noisy pixels stand out from both of their neighbours, or 0 in a clean picture. An edge, however soft, makes
 * no such spikes, while grain and the ripples of JPEG make many.
 */
export function noiseIn({ width, height, colors }: Pixels): number {
  const spikes = new Int32Array(LARGEST_NOISE);
  let [steps, edges] = [0, 0];
  for (let y = 0; y < height; y += 1 + (height >> 7)) {
    for (let i = y * width + 1; i < (y + 1) * width - 1; i++) {
      if (colors[i] === colors[i - 1]) continue;
      let spike = 0;
      for (let shift = 0; shift < 24; shift += 8) {
        const here = (colors[i] >> shift) & 255;
        const up = here - ((colors[i - 1] >> shift) & 255);
        const down = here - ((colors[i + 1] >> shift) & 255);
        if (up * down > 0) spike = Math.max(spike, Math.min(Math.abs(up), Math.abs(down)));
      }
      // What goes on above and below is a line.
      const isLine = spike > 10 && colors[i] === colors[i - width] && colors[i] === colors[i + width];
      if (spike > 0 && spike < LARGEST_NOISE && !isLine) spikes[spike]++;
      const step = difference(colors[i], colors[i - 1]);
      if (step > 10) steps++;
      if (step > LARGEST_NOISE) edges++;
    }
  }
  const total = (below: number): number => spikes.subarray(0, below).reduce((sum, count) => sum + count, 0);
  if (total(25) <= 0.3 * edges || total(LARGEST_NOISE) <= 0.15 * steps) return 0;
  let level = 1;
  while (total(level + 1) < 0.85 * total(LARGEST_NOISE)) level++;
  return level;
}

/** Each pixel becomes the mean of those within `reach` that differ from it by no more than `within`, which spares edges. */
export function smooth({ width, height, colors }: Pixels, reach: number, within: number): Pixels {
  const smoothed = new Int32Array(colors.length);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      let [r, g, b, count] = [0, 0, 0, 0];
      for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, height - 1); row++) {
        for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, width - 1); column++) {
          const other = colors[row * width + column];
          if (other !== colors[i] && difference(other, colors[i]) > within) continue;
          r += red(other);
          g += green(other);
          b += blue(other);
          count++;
        }
      }
      smoothed[i] = colorOf(r / count, g / count, b / count);
    }
  }
  return { width, height, colors: smoothed };
}

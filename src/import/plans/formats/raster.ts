// Measuring and cleaning the marks in a picture. A mask is a raster of 0 and 1.

export interface Raster {
  width: number;
  height: number;
  data: Uint8Array;
}

export function maskOf(raster: Raster, isSet: (value: number, index: number) => boolean): Raster {
  const data = new Uint8Array(raster.data.length);
  for (let i = 0; i < data.length; i++) if (isSet(raster.data[i], i)) data[i] = 1;
  return { ...raster, data };
}

export function countOf({ data }: Raster): number {
  let count = 0;
  for (let i = 0; i < data.length; i++) count += data[i];
  return count;
}

/** Whether what reaches the edge of the picture goes on beyond it, as the paper does. */
type Edge = 'ends' | 'endless';

type OnRun = (start: number, length: number, stride: number) => void;

/** Visits each run of set pixels along the rows, or else down the columns. */
function eachRun({ width, height, data }: Raster, isDown: boolean, edge: Edge, visit: OnRun): void {
  const [lines, length, next, stride] = isDown ? [width, height, 1, width] : [height, width, width, 1];
  for (let line = 0; line < lines; line++) {
    for (let i = 0, run = 0, at = line * next; i <= length; i++, at += stride) {
      if (i < length && data[at]) run++;
      else if (run > 0) {
        if (edge === 'ends' || (i < length && run < i)) visit(at - run * stride, run, stride);
        run = 0;
      }
    }
  }
}

/** Only the marks that a square of so many pixels fits into, near enough: runs that are shorter go, each way in turn. */
export function withoutThinnerThan(mask: Raster, pixels: number, edge: Edge = 'ends'): Raster {
  const kept = { ...mask, data: mask.data.slice() };
  for (const isDown of pixels > 1 ? [false, true, false] : [])
    eachRun(kept, isDown, edge, (start, length, stride) => {
      if (length < pixels) for (let i = 0; i < length; i++) kept.data[start + i * stride] = 0;
    });
  return kept;
}

export const inverseOf = (mask: Raster): Raster => maskOf(mask, (value) => value === 0);

/** For each thickness up to `most`, the length of the marks that are so thick and at least thrice as long. */
export function lengthsByThickness(mask: Raster, most: number, edge: Edge = 'ends'): number[] {
  const across = new Uint16Array(mask.data.length).fill(65_535);
  eachRun(mask, false, edge, (start, length) => across.fill(Math.min(length, 65_535), start, start + length));
  const [lengths, stubs] = [0, 0].map(() => Array.from({ length: most + 1 }, () => 0));
  eachRun(mask, true, 'ends', (start, length, stride) => {
    const isEndless = edge === 'endless' && (start < stride || start + length * stride >= across.length);
    const down = isEndless ? Infinity : length;
    for (let i = 0; i < length; i++) {
      const other = across[start + i * stride];
      const thickness = Math.min(down, other);
      if (thickness <= most) (down + other >= 4 * thickness ? lengths : stubs)[thickness] += 1 / thickness;
    }
  });
  // A slanting wall is as long as it is thick along every row and column.
  return lengths.map((length, thickness) => length + 0.3 * stubs[thickness]);
}

/** Without the marks under so many pixels across that touch nothing and are no solid block: letters, arrows and dirt. */
export function withoutLettering(mask: Raster, pixels: number): Raster {
  const { width, height } = mask;
  const [left, data, found] = [mask.data.slice(), mask.data.slice(), new Int32Array(countOf(mask))];
  for (let start = left.indexOf(1); start >= 0; start = left.indexOf(1, start)) {
    let [count, minX, maxX, minY, maxY] = [1, width, 0, height, 0];
    [found[0], left[start]] = [start, 0];
    for (let i = 0; i < count; i++) {
      const x = found[i] % width;
      const y = (found[i] - x) / width;
      minX = Math.min(minX, x);
      maxX = Math.max(maxX, x);
      minY = Math.min(minY, y);
      maxY = Math.max(maxY, y);
      for (let row = Math.max(y - 1, 0); row <= y + 1 && row < height; row++) {
        for (let column = Math.max(x - 1, 0); column <= x + 1 && column < width; column++) {
          if (left[row * width + column]) left[(found[count++] = row * width + column)] = 0;
        }
      }
    }
    const [wide, tall] = [maxX - minX + 1, maxY - minY + 1];
    const isBlock = count > 0.75 * wide * tall && Math.min(wide, tall) > Math.max(2, 0.3 * Math.max(wide, tall));
    if (Math.max(wide, tall) < pixels && !isBlock) for (let i = 0; i < count; i++) data[found[i]] = 0;
  }
  return { width, height, data };
}

/** A picture with one pixel for so many each way. Each leans to the darkest that it stands for, so no line is lost. */
export function reduced(tones: Raster, by: number): Raster {
  if (by === 1) return tones;
  const [width, height] = [Math.ceil(tones.width / by), Math.ceil(tones.height / by)];
  const data = new Uint8Array(width * height);
  for (let i = 0; i < data.length; i++) {
    const [left, top] = [(i % width) * by, Math.floor(i / width) * by];
    let [darkest, total, count] = [255, 0, 0];
    for (let y = top; y < top + by && y < tones.height; y++) {
      for (let x = left; x < left + by && x < tones.width; x++, count++) {
        darkest = Math.min(darkest, tones.data[y * tones.width + x]);
        total += tones.data[y * tones.width + x];
      }
    }
    data[i] = (darkest + total / count) / 2;
  }
  return { width, height, data };
}

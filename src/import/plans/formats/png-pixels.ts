// The pixels of a PNG file.
import { decode, hasPngSignature, type DecodedPng } from 'fast-png';
import { Unzlib } from 'fflate';
import { MOST_CELLS } from '../cells.ts';
import type { PlanFile } from '../plan-file.ts';
import type { Raster } from './raster.ts';

/** Bytes to unpack at a time, each of which may give a thousand. */
const SIP = 1 << 14;

const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
/** Bytes, from the start of the file to the end of its header chunk. */
const HEADER = 33;
const DAMAGED = 'the PNG is damaged or of a kind that is not read';

/** The chunks after the header that bear on the pixels. Others, such as a colour profile, could unpack without end. */
function* chunksOf(bytes: Uint8Array, view: DataView): Generator<{ type: string; chunk: Uint8Array }> {
  for (let at = HEADER; at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (['PLTE', 'tRNS', 'IDAT', 'IEND'].includes(type))
      yield { type, chunk: bytes.subarray(at, at + 12 + view.getUint32(at)) };
  }
}

/** The decoder unpacks whatever there is and pads what is missing, so it is given only data of the right size. */
function checked(file: PlanFile, view: DataView, width: number, height: number): Uint8Array {
  const { bytes } = file;
  const least = (width * height * bytes[24] * (CHANNELS[bytes[25]] ?? 1)) / 8;
  // Each row of each pass has a byte for its filter, and may end within another.
  const most = least + 4 * height + 14;
  let [size, end] = [0, HEADER];
  const stream = new Unzlib(({ length }) => void (size += length));
  const unpack = (data: Uint8Array, isLast = false): void => {
    file.decoding(DAMAGED, () => stream.push(data, isLast));
    if (size > most) file.refuse(`${DAMAGED} (it holds more data than its size allows)`);
  };
  const kept = new Uint8Array(bytes);
  for (const { type, chunk } of chunksOf(bytes, view)) {
    kept.set(chunk, end);
    end += chunk.length;
    const data = chunk.subarray(8, type === 'IDAT' ? -4 : 8);
    for (let from = 0; from < data.length; from += SIP) unpack(data.subarray(from, from + SIP));
  }
  unpack(new Uint8Array(), true);
  if (size < least) file.refuse(`${DAMAGED} (it is cut short)`);
  return kept.subarray(0, end);
}

function decoded(file: PlanFile): DecodedPng {
  const { bytes } = file;
  if (!hasPngSignature(bytes) || new TextDecoder().decode(bytes.subarray(12, 16)) !== 'IHDR' || bytes.length < HEADER)
    file.refuse('this is not a PNG picture');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  if (width * height === 0) file.refuse('the picture has no pixels');
  if (width * height > MOST_CELLS) file.refuse(`a picture may have at most ${MOST_CELLS} pixels`);
  if (bytes[24] > 16) file.refuse(`${DAMAGED} (it has ${bytes[24]} bits a colour)`);
  // The decoder takes each pixel of an interlaced picture for a whole byte.
  if (bytes[24] < 8 && bytes[28] === 1)
    file.refuse('an interlaced PNG of 16 colours or fewer is not read: save it without interlacing');
  const pixels = checked(file, view, width, height);
  return file.decoding(DAMAGED, () => decode(pixels));
}

function lightnessOf({ width, height, data, depth, channels, palette, transparency }: DecodedPng): Uint8Array {
  const most = (1 << depth) - 1;
  const perRow = Math.ceil((width * depth) / 8);
  const sample = (x: number, y: number, channel: number): number =>
    depth >= 8
      ? data[(y * width + x) * channels + channel]
      : (data[y * perRow + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most;
  const onWhite = (red: number, green: number, blue: number, alpha: number, full: number): number =>
    Math.round(255 - (255 * (full - 0.3 * red - 0.59 * green - 0.11 * blue) * alpha) / (full * full));
  const indexed = palette?.map(([red, green, blue, alpha = 255]) => onWhite(red, green, blue, alpha, 255));
  const [green, blue] = channels >= 3 ? [1, 2] : [0, 0];
  const isClear = (x: number, y: number): boolean =>
    transparency !== undefined && transparency.every((value, channel) => sample(x, y, channel) === value);
  const lightness = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const first = sample(x, y, 0);
      const alpha = channels % 2 === 0 ? sample(x, y, channels - 1) : most;
      const tone =
        indexed && channels === 1
          ? indexed[first]
          : onWhite(first, sample(x, y, green), sample(x, y, blue), alpha, most);
      lightness[y * width + x] = isClear(x, y) ? 255 : tone;
    }
  }
  return lightness;
}

/** Each pixel's lightness when laid on white, from 0 to 255. */
export function tonesOf(file: PlanFile): Raster {
  const image = decoded(file);
  return { width: image.width, height: image.height, data: lightnessOf(image) };
}

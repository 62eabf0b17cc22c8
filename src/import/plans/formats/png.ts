// A picture in which what is dark blocks the way.
import { decode, hasPngSignature, type DecodedPng } from 'fast-png';
import { Unzlib } from 'fflate';
import { intersect, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, type Region } from '../../../engine/core/geometry/region.ts';
import { counted, type Brief } from '../brief.ts';
import { MOST_CELLS, outlineOfCells } from '../cells.ts';
import { newLevel, type Drawing } from '../drawing.ts';
import { enclose, insideOf } from '../enclosure.ts';
import type { PlanFile } from '../plan-file.ts';
import { frameFor } from '../scale.ts';
import { rectangle, simplified, withoutSlivers } from '../shapes.ts';
import { withoutFrame } from '../sheet.ts';

/** Square metres: a smaller mark is dirt, or a dot of the lettering. */
const SPECK = 0.01;
/** Metres. */
const HAIRLINE = 0.04;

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
  const pixels = checked(file, view, width, height);
  return file.decoding(DAMAGED, () => decode(pixels));
}

/** A 1 for each pixel that is dark when laid on white. */
function darkPixels({ width, height, data, depth, channels, palette, transparency }: DecodedPng): Uint8Array {
  const most = (1 << depth) - 1;
  const perRow = Math.ceil((width * depth) / 8);
  const sample = (x: number, y: number, channel: number): number =>
    depth >= 8
      ? data[(y * width + x) * channels + channel]
      : (data[y * perRow + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most;
  const isDark = (red: number, green: number, blue: number, alpha: number, full: number): boolean =>
    (full - 0.3 * red - 0.59 * green - 0.11 * blue) * alpha > 0.45 * full * full;
  const darkIndex = palette?.map(([red, green, blue, alpha = 255]) => isDark(red, green, blue, alpha, 255));
  const [green, blue] = channels >= 3 ? [1, 2] : [0, 0];
  const isClear = (x: number, y: number): boolean =>
    transparency !== undefined && transparency.every((value, channel) => sample(x, y, channel) === value);
  const dark = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const first = sample(x, y, 0);
      const alpha = channels % 2 === 0 ? sample(x, y, channels - 1) : most;
      const isSet =
        darkIndex && channels === 1
          ? darkIndex[first]
          : isDark(first, sample(x, y, green), sample(x, y, blue), alpha, most);
      dark[y * width + x] = Number(isSet && !isClear(x, y));
    }
  }
  return dark;
}

/** The length of the dark runs across a row that together cover most, up to a thirtieth of the picture. */
function wallThickness(dark: Uint8Array, width: number): number | undefined {
  const covered = new Float64Array(Math.ceil(width / 30) + 1);
  let run = 0;
  for (let i = 0; i < dark.length; i++) {
    if (run > 0 && (!dark[i] || i % width === 0)) [covered[run], run] = [covered[run] + run, 0];
    run += dark[i];
  }
  return covered.indexOf(covered.reduce((most, length) => Math.max(most, length))) || undefined;
}

/** Fine lines are door swings, furniture and lettering, if the walls are far bolder and make a building without them. */
function withoutHairlines(ink: Region, wall: number, brief: Brief): Region {
  if (wall < 3 * HAIRLINE) return ink;
  const bold = intersect(ink, withoutSlivers(ink, HAIRLINE));
  const [boldInside, allInside] = [bold, ink].map((each) => areaOf((each.length > 0 && insideOf(each)) || []));
  if (boldInside <= 0.7 * allInside || areaOf(bold) > 0.99 * areaOf(ink)) return ink;
  brief.note('ignored', `lines under ${HAIRLINE} m wide, as door swings, furniture and lettering`);
  return bold;
}

export function read(file: PlanFile, brief: Brief): Drawing {
  const image = decoded(file);
  const { width, height } = image;
  const dark = darkPixels(image);
  const box = { minX: 0, minY: 0, maxX: width, maxY: height };
  const wall = wallThickness(dark, width);
  const frame = frameFor({ box, unit: 'pixel', wall, bottom: height }, file, brief);
  const traced = frame.region(outlineOfCells(width, height, (x, y) => dark[y * width + x] === 1, file));
  const marks = traced.filter((ring) => Math.abs(areaOf([ring])) >= SPECK);
  if (marks.length < traced.length) brief.note('ignored', counted(traced.length - marks.length, 'speck'));
  brief.note('assumed', 'dark pixels are walls');
  // Straightening the steps of a slanting wall must not thin a wall away.
  const tolerance = Math.min(1.01 * frame.scale, 0.08);
  const walls = [simplified(marks, tolerance), ...((wall ?? 0) < 3 ? [marks] : [])];
  const ink = withoutFrame(unite(walls), brief);
  const bold = withoutHairlines(ink, (wall ?? 0) * frame.scale, brief);
  const level = newLevel({ walls: [bold] });
  const page = [rectangle(boundsOf([frame.line(rectangle(box))]))];
  if (marks.length === 0) return { levels: [{ ...level, floor: [page] }], things: [] };
  return { levels: [level], things: enclose({ level, page, panes: bold === ink ? [] : ink }, brief), opens: 'used' };
}

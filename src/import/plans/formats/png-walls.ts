// Which pixels of a picture may be its walls: bold lines, pairs of lines with a hollow between them, or pale ones.
import { best } from '../shapes.ts';
import { countOf, inverseOf, lengthsByThickness, maskOf, withoutLettering, withoutThinnerThan } from './raster.ts';
import type { Raster } from './raster.ts';

export interface Walls {
  called: string;
  mask: Raster;
  /** In pixels. */
  thickness: number;
}

/** Lightnesses, out of 255. */
export const DARK = 140;
const BLACK = 35;
const CONTRAST = 30;

const sizeOf = ({ width, height }: Raster): number => Math.max(width, height);
const commonest = (amounts: number[]): number => best(amounts.keys(), (i) => amounts[i])!;

export function commonestTone(tones: Iterable<number>): { tone: number; share: number } {
  const counts = Array.from({ length: 256 }, () => 0);
  for (const tone of tones) counts[tone]++;
  const tone = commonest(counts);
  return { tone, share: counts[tone] / counts.reduce((total, count) => total + count) };
}

/** What is dark, and the pale lines, which are darker than what lies on both sides of them. */
export function linesIn(tones: Raster): Raster {
  const { width, data } = tones;
  const standsOut = (i: number, step: number): boolean => Math.min(data[i - step], data[i + step]) > data[i] + CONTRAST;
  // A dark floor is no line.
  const floors = withoutThinnerThan(
    maskOf(tones, (tone) => tone < DARK && tone >= BLACK),
    sizeOf(tones) / 20,
  ).data;
  const lines = maskOf(tones, (tone, i) => (tone < DARK && !floors[i]) || standsOut(i, 3) || standsOut(i, 3 * width));
  const kept = withoutLettering(lines, sizeOf(tones) / 25);
  // A pixel bolder, so that no line is lost when its outline is straightened.
  return maskOf(kept, (isSet, i) => Boolean(isSet || (i % width > 0 && kept.data[i - 1]) || kept.data[i - width]));
}

function* wallsIn(marks: Raster, shade: string, by: number): Generator<Walls> {
  const ink = withoutLettering(marks, sizeOf(marks) / 25);
  const most = Math.ceil(sizeOf(ink) / 20);
  const lengths = lengthsByThickness(ink, most);
  const longest = Math.max(...lengths);
  const finest = lengths.findIndex((length, i) => length > 0.15 * longest && !(lengths[i + 1] > length));
  const [pen, inked] = [Math.max(1, finest), countOf(ink)];
  const from = (least: number): Walls => ({
    called: least > 1 ? `the ${shade} lines of ${by * least} pixels or more` : `all the ${shade} lines`,
    mask: withoutThinnerThan(ink, least),
    thickness: commonest(lengths.map((length, pixels) => (pixels >= least ? length * pixels : 0))) || pen,
  });
  const bold = from(Math.floor(1.4 * pen + 1.7));
  const hasBold = countOf(bold.mask) > 0.25 * inked && bold.thickness > pen;
  if (hasBold) yield bold;

  const hollows = lengthsByThickness(inverseOf(ink), most, 'endless').map((length, pixels) =>
    pixels > 1 ? length : 0,
  );
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const hollow = commonest(hollows.map((length, pixels) => length * pixels));
  const near = hollows.slice(Math.floor(0.8 * hollow), Math.ceil(1.2 * hollow) + 1);
  if (hollow > pen && near.reduce((sum, length) => sum + length, 0) > 0.12 * total) {
    const filled = inverseOf(withoutThinnerThan(inverseOf(ink), Math.ceil(1.3 * hollow) + 1, 'endless'));
    const mask = withoutThinnerThan(filled, 2 * pen + 1);
    yield { called: `the pairs of ${shade} lines`, mask, thickness: hollow + 2 * pen };
  }
  yield from(Math.ceil(0.7 * pen) - Number(pen < 4));
  if (hasBold && bold.thickness > 4 * pen + 4) yield from(Math.ceil(0.4 * bold.thickness));
}

/** Walls that are hatched between two lines: the long bands that are left once the small gaps are filled. */
function hatchedIn(marks: Raster): Walls {
  const size = sizeOf(marks);
  const ink = withoutLettering(marks, size / 25);
  const filled = inverseOf(withoutThinnerThan(inverseOf(ink), Math.ceil(size / 90), 'endless'));
  const mask = withoutLettering(withoutThinnerThan(filled, Math.ceil(size / 200)), size / 8);
  const lengths = lengthsByThickness(mask, Math.ceil(size / 20));
  return { called: 'the hatched bands', mask, thickness: commonest(lengths) || 1 };
}

/** The likeliest first. The picture was reduced `by` so much. */
export function* possibleWalls(tones: Raster, by: number): Generator<Walls> {
  const dark = maskOf(tones, (tone) => tone < DARK);
  // In a plan that is rendered in colour, much is dark, but only the walls are black.
  const black = maskOf(tones, (tone) => tone < BLACK);
  const [blacks, darks] = [countOf(black), countOf(dark)];
  if (darks > 0.15 * dark.data.length && blacks < 0.6 * darks && blacks > 0.1 * darks)
    yield* wallsIn(black, 'black', by);
  yield* wallsIn(dark, 'dark', by);
  const paper = commonestTone(tones.data).tone;
  const pale = maskOf(tones, (tone) => tone < Math.max(DARK, paper - CONTRAST));
  if (countOf(pale) > 1.5 * darks) yield* wallsIn(pale, 'dark or pale', by);
  yield hatchedIn(pale);
}

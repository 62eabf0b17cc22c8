// The shapes and things in files of pictures.
import { readFileSync } from 'node:fs';
import { join, parse as parsePath } from 'node:path';
import { createCanvas, loadImage, type Image } from '@napi-rs/canvas';
import { imageDimensionsFromData } from 'image-dimensions';
import { fields, format } from '../engine/core/input/fields.ts';
import { parse } from '../engine/core/input/parse.ts';
import { disk } from '../import/loading/disk.ts';
import { loadFile } from '../import/loading/load.ts';
import { readTree } from '../import/loading/references.ts';
import { refuseAt, requireFile, startOf } from '../import/loading/source.ts';
import { entryOf, locating, plainData } from '../import/loading/tree.ts';
import { lookOf } from '../vision/look.ts';
import type { Known } from '../vision/recognition.ts';
import { MOST_PIXELS, observer, ownRelations, type Perception } from '../vision/see.ts';
import { Kinds } from '../engine/world/kinds.ts';
import { world as worldSchema } from '../engine/world/schema.ts';
import { UsageError } from './usage-error.ts';
import { writeFresh } from './resolved-file.ts';
import { annotate } from './see-drawing.ts';

export interface SeeFilesOptions {
  looks?: string;
  relations?: string;
  draw?: string;
  force?: boolean;
}

export type SeenFile = { file: string; width: number; height: number } & Perception;

const MOST_BYTES = 200_000_000;

const relationsFile = fields({ format, relations: ownRelations });

/** The decoder would read the top of such a picture without a word. A JPEG's scan is followed by an end mark. */
function isCutShort(bytes: Buffer): boolean {
  if (bytes.toString('latin1', 0, 4) === '\x89PNG') return !bytes.includes('IEND');
  const scan = bytes[0] === 0xff ? bytes.indexOf('ffda', 0, 'hex') : -1;
  return scan >= 0 && !bytes.includes('ffd9', scan, 'hex');
}

async function readImage(file: string): Promise<Image> {
  requireFile(disk, file, MOST_BYTES);
  const bytes = readFileSync(file);
  if (isCutShort(bytes)) refuseAt(startOf(file), 'the picture is cut short: its end is missing');
  const requireRoomFor = ({ width, height }: { width: number; height: number }): void => {
    if (width * height > MOST_PIXELS)
      refuseAt(startOf(file), `the picture is too large: the most is ${MOST_PIXELS / 1e6} million pixels`);
  };
  const claimed = imageDimensionsFromData(bytes);
  if (claimed) requireRoomFor(claimed);
  const image = await loadImage(bytes).catch(() =>
    refuseAt(startOf(file), 'this is not a PNG or JPEG picture, or it is damaged'),
  );
  requireRoomFor(image);
  return image;
}

/** Of a world's kinds, and of those of its objects that have a look of their own. */
async function readLooks(file: string): Promise<Known[]> {
  const { tree } = await loadFile(disk, file);
  const repertoire = await locating(tree, () => {
    const world = parse(worldSchema, plainData(entryOf(tree, 'world') ?? { ...tree, content: null }), ['world']);
    const kinds = new Kinds(world);
    const looks = new Map([
      ...kinds.names.map((name) => [name, kinds.kind(name, ['world', 'kinds', name]).look] as const),
      ...world.objects.flatMap(({ name, look }) => (look ? [[name, look] as const] : [])),
    ]);
    return [...looks].flatMap(([kind, spec]) => (spec ? { kind, look: lookOf(spec) } : []));
  });
  return repertoire.length > 0 ? repertoire : refuseAt(tree, 'no kind or object here has a look');
}

async function observerFor({ looks, relations }: SeeFilesOptions): Promise<ReturnType<typeof observer>> {
  const repertoire = looks === undefined ? [] : await readLooks(looks);
  if (relations === undefined) return observer(repertoire, {});
  const tree = readTree(disk, relations);
  return locating(tree, () => observer(repertoire, parse(relationsFile, plainData(tree)).relations));
}

/** One picture may be drawn to a file. Otherwise each has its own name in a folder. */
function drawingsOf(files: readonly string[], draw: string): string[] {
  const isFile = /\.(png|jpe?g)$/i.test(draw);
  if (isFile && (files.length > 1 || !/png$/i.test(draw)))
    throw new UsageError('--draw needs a .png file for one picture, or a folder');
  const paths = isFile ? [draw] : files.map((file) => join(draw, `${parsePath(file).name}.seen.png`));
  const twice = paths.find((path, i) => paths.indexOf(path) < i);
  if (twice) throw new UsageError(`two of the pictures would both be drawn to "${twice}"`);
  return paths;
}

export async function seeFiles(files: string[], options: SeeFilesOptions = {}): Promise<SeenFile[]> {
  const observe = await observerFor(options);
  const drawings = options.draw === undefined ? [] : drawingsOf(files, options.draw);
  const entries = [];
  for (const [i, file] of files.entries()) {
    const image = await readImage(file);
    const { width, height } = image;
    const context = createCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    const perception = observe(context.getImageData(0, 0, width, height));
    if (drawings[i]) writeFresh(annotate(image, perception), files, drawings[i], options.force, '--draw');
    entries.push({ file, width, height, ...perception });
  }
  return entries;
}

// A picture of a plan, or a robot's occupancy map.
import { unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, type Box, type Region } from '../../../engine/core/geometry/region.ts';
import type { Brief } from '../brief.ts';
import { outlineOfCells } from '../cells.ts';
import { newLevel, type Drawing } from '../drawing.ts';
import { enclose } from '../enclosure.ts';
import { doorsAmong, openingsIn } from '../openings.ts';
import type { PlanFile } from '../plan-file.ts';
import { bestReading, type Reading } from '../readings.ts';
import { frameFor, type Evidence, type Frame } from '../scale.ts';
import { best, closed, piecesOf, rectangle, simplified, withoutSlivers } from '../shapes.ts';
import { withoutFrame } from '../sheet.ts';
import { withStoreysStacked } from '../storeys.ts';
import { tonesOf } from './png-pixels.ts';
import { commonestTone, DARK, linesIn, possibleWalls, type Walls } from './png-walls.ts';
import { countOf, maskOf, reduced, withoutThinnerThan, type Raster } from './raster.ts';

/** Square metres: a smaller mark is dirt, or a dot of the lettering. */
const SPECK = 0.01;
/** A drawing with twice as many across is reduced, unless a pixel would then be over so many metres. */
const [ENOUGH_PIXELS, COARSEST] = [1500, 0.02];
/** The least lightness of free space in an occupancy map. */
const FREE = 240;

const pageOf = ({ width, height }: Raster): Box => ({ minX: 0, minY: 0, maxX: width, maxY: height });

const traced = ({ width, height, data }: Raster, file: PlanFile): Region =>
  outlineOfCells(width, height, (x, y) => data[y * width + x] === 1, file);

/** Straightening the steps of a slanting line must not thin it away. */
function inMetres(outlines: Region, frame: Frame, step: number, isThin: boolean): Region {
  const marks = frame.region(outlines).filter((ring) => Math.abs(areaOf([ring])) >= SPECK);
  return unite([simplified(marks, Math.min(1.01 * step * frame.scale, 0.08)), isThin ? marks : []]);
}

const enlarged = (region: Region, by: number): Region =>
  region.map((ring) => ring.map(({ x, y }) => ({ x: by * x, y: by * y })));

/** A pixel of the walls' mask stands for `by` of the picture's own, in which the `lines` and the `box` are given. */
function asDrawing({ called, mask, thickness }: Walls, lines: Region, box: Box, by: number, file: PlanFile): Reading {
  const outlines = enlarged(traced(mask, file), by);
  const read = (brief: Brief): Drawing => {
    const frame = frameFor({ box, unit: 'pixel', wall: by * thickness, bottom: box.maxY }, file, brief);
    const walls = withoutFrame(inMetres(outlines, frame, by, thickness < 3), brief);
    const original = frame.region(lines).map(closed);
    const level = newLevel({ walls: [walls], original, doors: doorsAmong(openingsIn(walls, original)) });
    const page = [rectangle(boundsOf([frame.line(rectangle(box))]))];
    brief.note('assumed', `the walls are ${called}`);
    if (walls.length === 0) return { levels: [{ ...level, floor: [page], isOpenAir: true }], things: [] };
    const things = enclose({ level, page, panes: frame.region(lines) }, brief);
    return withStoreysStacked({ levels: [level], things, opens: 'used' }, brief);
  };
  return { walls: called, read };
}

function asOccupancyMap(free: Raster, declared: Evidence['declared'], file: PlanFile): Reading {
  const outlines = traced(free, file);
  const read = (brief: Brief): Drawing => {
    const frame = frameFor({ box: pageOf(free), unit: 'pixel', declared, bottom: free.height }, file, brief);
    // Beams that went through a window leave thin rays and islands of free space.
    const pieces = piecesOf(withoutSlivers(inMetres(outlines, frame, 1, false), 0.3));
    const least = 0.02 * areaOf(best(pieces, areaOf) ?? []);
    const floor = pieces.filter((piece) => areaOf(piece) > least);
    brief.note('assumed', 'this is an occupancy map, in which only what is white is floor');
    return { levels: [newLevel({ floor, original: frame.region(outlines).map(closed) })], things: [], opens: 'used' };
  };
  return { walls: 'all that is not white', read };
}

/** A map's YAML file, as ROS writes it, gives the size of a pixel. */
async function resolutionOf(file: PlanFile): Promise<NonNullable<Evidence['declared']>> {
  const yaml = await file.beside(file.name.replace(/^.*[/\\]/, '').replace(/\.png\s*$/i, '.yaml'));
  const metres = Number(/^resolution:\s*([\d.e-]+)/m.exec(yaml?.text() ?? '')?.[1]);
  return metres > 0
    ? { metres, because: 'as its YAML file says' }
    : { metres: 0.05, because: 'as is usual in such maps' };
}

export async function read(file: PlanFile, brief: Brief): Promise<Drawing> {
  const given = tonesOf(file);
  const { width, height, data } = given;
  const rim = data.filter((_, i) => i < width || i >= width * (height - 1) || (i + 1) % width < 2);
  const { tone: page, share } = commonestTone(rim);
  const hasPage =
    page < FREE - 20 && share > 0.4 && countOf(maskOf(given, (tone) => tone === page)) > 0.12 * data.length;
  const free = maskOf(given, (tone) => tone >= FREE);
  const isMap = hasPage && countOf(withoutThinnerThan(free, Math.max(width, height) / 40)) > 0.6 * countOf(free);
  const isOnDark = hasPage ? page < DARK : countOf(maskOf(given, (tone) => tone < DARK)) > 0.75 * data.length;
  const tones = isOnDark && !isMap ? { ...given, data: data.map((tone) => 255 - tone) } : given;
  const declared = isMap ? await resolutionOf(file) : undefined;

  function* readings(): Generator<Reading> {
    if (isMap) return yield asOccupancyMap(free, declared, file);
    const { scale = (brief.told.width ?? 0) / width } = brief.told;
    const by = Math.max(1, Math.floor(Math.min(Math.max(width, height) / ENOUGH_PIXELS, COARSEST / scale)));
    const small = reduced(tones, by);
    const lines = enlarged(simplified(traced(linesIn(small), file), 0.9), by).map((ring) => ring.toReversed());
    for (const walls of possibleWalls(small, by)) yield asDrawing(walls, lines, pageOf(tones), by, file);
  }
  return bestReading(readings(), 'give its --scale or --width, or paint out what is no wall', file, brief);
}

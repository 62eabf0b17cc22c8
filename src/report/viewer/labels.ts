// The names on a plan, each where it covers nothing else.
import { contains } from '../../engine/core/geometry/region.ts';
import { regionFrom } from '../../engine/measure/frame.ts';
import { FONT } from '../palette.ts';
import type { Feature } from '../scene.ts';
import { shortened } from '../wording.ts';
import { overlap, THINGS, type Box, type Painter } from './painter.ts';

const MOST_LABELS = 160;
const LONGEST_NAME = 30;
/** Pixels. */
const LINE_HEIGHT = 14;

/** Where a label may stand, the best place first. */
function placesFor(painter: Painter, feature: Feature, width: number): Box[] {
  const [left, top, right, bottom] = painter.boxOf(feature);
  const [x, y, across, down] = [(left + right) / 2, (top + bottom) / 2, width / 2 + 3, LINE_HEIGHT / 2 + 2];
  const around = ([u, v]: number[]): Box => [u - width / 2, v - LINE_HEIGHT / 2, u + width / 2, v + LINE_HEIGHT / 2];
  const beside = [[x, top - down], [x, bottom + down], [right + across, y], [left - across, y]]; // prettier-ignore
  const fits = feature.role !== 'line' && right - left > width + 2 && bottom - top > LINE_HEIGHT;
  if (!fits) return beside.map(around);
  if (!feature.role.endsWith('area')) return [[x, y], ...beside].map(around);

  // The corners and the sides of a slanting area's bounds lie far outside it.
  const region = regionFrom(feature.shape.map((ring) => ring.map((point) => painter.pixelOf(point))));
  const columns = right - left > 2 * width ? [left + across + 3, right - across - 3] : [x];
  const corners = [top + down + 2, bottom - down - 2].flatMap((row) => columns.map((column) => [column, row]));
  const isUpright = contains(region, left + 2, top + 2);
  return [...corners.filter(([u, v]) => contains(region, u, v)), [x, y], ...(isUpright ? beside : [])].map(around);
}

function write({ context, palette }: Painter, text: string, [left, top, right, bottom]: Box, colour: string): void {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  context.lineWidth = 4;
  context.strokeStyle = `${palette.floor}e6`;
  context.strokeText(text, x, y);
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

export function drawLabels(painter: Painter): void {
  const { context, camera, palette } = painter;
  const things = painter.withRole(...THINGS);
  const landmarks = painter.withRole('line', 'exit', 'shut exit', 'hazard', 'stairs', 'measuring area', 'area');
  // Too many names hide the plan; they appear on zooming in.
  const areMany = things.length > MOST_LABELS;
  const furniture = areMany || things.length > 20 * camera.scale ? [] : painter.withRole('solid', 'open');
  const taken: [Feature | null, Box][] = areMany ? [] : things.map((thing) => [thing, painter.boxOf(thing)]);
  const isInSight = ([left, top, right, bottom]: Box): boolean =>
    left >= 0 && top >= 0 && right <= camera.width && bottom <= camera.height;

  for (const feature of [...furniture, ...landmarks.slice(0, MOST_LABELS)]) {
    const { name, role } = feature;
    const isMeasure = role === 'line' || role === 'measuring area';
    context.font = `${role === 'area' ? 'italic ' : ''}${isMeasure ? 600 : 500} 12px ${FONT}`;
    const text = shortened(name, LONGEST_NAME) + (role === 'shut exit' ? ' (shut)' : '');
    const place = placesFor(painter, feature, context.measureText(text).width).find(
      (box) => isInSight(box) && !taken.some(([owner, other]) => owner !== feature && overlap(box, other)),
    );
    if (!place) continue;
    taken.push([null, place]);
    write(painter, text, place, isMeasure ? palette.measure : role === 'area' ? palette.muted : palette.ink);
  }
}

// What is painted dark is wall, unless its name says otherwise, and what is painted pale over it is a gap.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { enclosedBy, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, centreOf, distance, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import { counted, type Brief } from '../brief.ts';
import { insideOf } from '../enclosure.ts';
import type { Role } from '../roles.ts';
import { extentOf, perimeterOf, rectangle, withoutGaps, withoutSlivers } from '../shapes.ts';
import { withoutFrame } from '../sheet.ts';
import { penned } from './svg-ink.ts';
import type { Mark } from './svg-marks.ts';
import type { Paint } from './svg-style.ts';

/** Metres. */
const THINNEST_WALL = 0.07;

export const isDark = (paint: Paint | undefined): boolean => paint !== undefined && paint.lightness < 0.56;
export const fillOf = ({ lines, isEvenOdd }: Mark): Region => enclosedBy(lines, isEvenOdd ? 'even-odd' : 'non-zero');

/** The thickness at which half of the ink is laid, leaving out solid blocks. */
export function wallThickness(marks: Mark[], extent: number): number | undefined {
  const strokes = marks.flatMap(({ lines, fill, stroke: pen, width }) => {
    const length = perimeterOf(lines) / 2;
    const filled = isDark(fill) && length > 0 ? Math.abs(areaOf(lines)) / length : 0;
    const thickness = filled + (isDark(pen) ? width : 0);
    return thickness > 0 && thickness < extent / 25 ? { thickness, ink: thickness * length } : [];
  });
  let left = strokes.reduce((total, { ink }) => total + ink, 0) / 2;
  return strokes.sort((a, b) => a.thickness - b.thickness).find(({ ink }) => (left -= ink) <= 0)?.thickness;
}

/** A picture on a dark page, as it would be on a white one. Dark that shows between pale rooms is no page, but wall. */
export function onWhite(marks: Mark[], brief: Brief): Mark[] {
  const [page, ...rest] = marks;
  const area = areaOf([rectangle(boundsOf(marks.flatMap(({ lines }) => lines)))]);
  const covered = (some: Mark[]): number =>
    some.reduce((total, { lines }) => total + Math.abs(areaOf(lines)), 0) / area;
  const [fills, pens] = (['fill', 'stroke'] as const).map((key) =>
    rest.filter((mark) => mark[key] && !isDark(mark[key])),
  );
  if (!isDark(page.fill) || covered([page]) < 0.95 || covered(fills) > 0.3 || fills.length + pens.length === 0)
    return marks;
  brief.note('assumed', 'the page is dark, so pale paint counts as dark, and dark as pale');
  const turned = (paint?: Paint): Paint | undefined => paint && { ...paint, lightness: 1 - paint.lightness };
  return rest.map((mark) => ({ ...mark, fill: turned(mark.fill), stroke: turned(mark.stroke) }));
}

/** The ink that is left showing. `pen` gives the width at which a mark's line counts, if it does. */
function inkOf(marks: Mark[], isWall: (mark: Mark) => boolean, pen: (mark: Mark) => number): Region {
  const painted = marks.map((mark, order) => ({ mark, order, box: boundsOf(mark.lines) }));
  const pale = (paint?: Paint): boolean => paint !== undefined && paint.hides && !isDark(paint);
  const covers = painted.flatMap(({ mark, order }) => {
    const filled = pale(mark.fill) && !isWall(mark) ? fillOf(mark) : [];
    const isWhite = pale(mark.stroke) && mark.stroke!.lightness > 0.95 && mark.width >= THINNEST_WALL;
    const region = isWhite ? unite([filled, penned(mark)]) : filled;
    return region.length > 0 ? { order, region } : [];
  });
  const index = new BoxIndex(covers, ({ region }) => boundsOf(region));
  return unite(
    painted.map(({ mark, order }) => {
      const ink = unite([isWall(mark) ? fillOf(mark) : [], pen(mark) > 0 ? penned(mark, pen(mark)) : []]);
      const later = ink.length > 0 ? index.touching(boundsOf(ink)).filter((cover) => cover.order > order) : [];
      return subtract(
        ink,
        later.map(({ region }) => region),
      );
    }),
  );
}

/** Thin lines are furniture, doors and hatching, if the rest makes a building without them. */
export function wallsOf(
  marks: Mark[],
  roles: Map<Mark, Role | undefined>,
  { rooms, ways }: { rooms: Set<Mark>; ways: Region },
  brief: Brief,
): { walls: Region; detail: Region } {
  const isNamedWall = (mark: Mark): boolean => roles.get(mark) === 'wall' || roles.get(mark) === 'window';
  const isBlock = (mark: Mark): boolean => {
    // A layer of walls may hold each room as a tinted shape with a line round it.
    const isRoom =
      !brief.told.walls && !isDark(mark.fill) && Math.abs(areaOf(mark.lines)) > 0.4 * perimeterOf(mark.lines);
    if (isNamedWall(mark)) return mark.fill !== undefined && (!mark.stroke || (mark.fill.lightness < 0.95 && !isRoom));
    if (!isDark(mark.fill) || rooms.has(mark) || roles.get(mark) || brief.told.walls) return false;
    return mark.fill!.isGrey || Math.abs(areaOf(mark.lines)) < 0.3 * perimeterOf(mark.lines);
  };
  const penOf = (least: number) => (mark: Mark) => {
    const counts = isDark(mark.stroke) && mark.width >= least && !roles.get(mark) && !brief.told.walls;
    return counts || (isNamedWall(mark) && (mark.stroke || !mark.fill)) ? Math.max(mark.width, THINNEST_WALL) : 0;
  };
  const [bold, all] = [THINNEST_WALL, 0]
    .map((least) => inkOf(marks, isBlock, penOf(least)))
    .map((ink) => (marks.some(isNamedWall) ? ink : withoutFrame(ink, brief, ways)));
  const [boldInside, allInside] = [bold, all].map((ink) => areaOf((ink.length > 0 && insideOf(ink)) || []));
  if (boldInside <= 0.7 * allInside) return { walls: unite([all, withoutGaps(all, 0.35)]), detail: [] };
  const thin = marks.filter((mark) => penOf(0)(mark) > penOf(THINNEST_WALL)(mark)).length;
  if (thin > 0) brief.note('ignored', `${counted(thin, 'thin line')}, as furniture and door leaves`);
  // A patch that is painted over a wall for a door seldom covers it exactly.
  const whole = withoutSlivers(bold, 0.05);
  return { walls: unite([whole, withoutGaps(whole, 0.35)]), detail: all };
}

/** The middles of the circles that are large enough. Only one that lies on the outer wall is taken for a door. */
export function revolvingDoors(marks: Mark[]): Point[] {
  return marks
    .flatMap(({ lines }) => lines)
    .flatMap((line) => {
      const [middle, radius] = [centreOf(boundsOf([line])), extentOf(boundsOf([line])) / 2];
      const isRound =
        line.length > 16 && line.every((point) => Math.abs(distance(point, middle) - radius) < 0.05 * radius);
      return isRound && radius > 0.9 && radius < 3.2 ? middle : [];
    });
}

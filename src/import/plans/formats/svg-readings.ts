// The ways in which an SVG picture's paint may stand for its walls. Each repaints it so that the walls are dark.
import { areaOf, boundsOf } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { extentOf, isClosed, perimeterOf } from '../shapes.ts';
import type { Mark } from './svg-marks.ts';
import type { Paint } from './svg-style.ts';
import { isDark } from './svg-walls.ts';

const BLACK: Paint = { lightness: 0, isGrey: true, hides: true };
const FAINT: Paint = { lightness: 0.8, isGrey: true, hides: false };
const MOST_PAINTS = 3;

const faded = (paint?: Paint): Paint | undefined => (isDark(paint) ? FAINT : paint);

/** The likeliest first, each with what it takes for the walls. */
export function* repaintings(marks: Mark[]): Generator<[string, Mark[]]> {
  yield ['what is dark', marks];
  const extent = extentOf(boundsOf(marks.flatMap(({ lines }) => lines)));
  const isSlender = ({ lines }: Mark): boolean => Math.abs(areaOf(lines)) < (perimeterOf(lines) * extent) / 60;

  const paints = new Map<string, Mark[]>();
  const toneOf = ({ lightness, isGrey }: Paint): string =>
    `${Math.round(100 * lightness)}% light${isGrey ? '' : ' in colour'}`;
  for (const mark of marks) {
    if (mark.stroke) addTo(paints, `the lines that are ${toneOf(mark.stroke)}`, mark);
    if (mark.fill && isSlender(mark)) addTo(paints, `the thin shapes that are ${toneOf(mark.fill)}`, mark);
  }
  const longest = [...paints]
    .map(([called, own]) => ({ called, own: new Set(own), length: perimeterOf(own.flatMap(({ lines }) => lines)) }))
    .filter(({ length }) => length > 3 * extent)
    .sort((a, b) => b.length - a.length)
    // White is for furniture and windows, unless little else is drawn.
    .filter(({ called }, i) => i === 0 || !called.includes('100%'));
  for (const { called, own } of longest.slice(0, MOST_PAINTS)) {
    const walls = called.startsWith('the lines') ? { stroke: BLACK } : { fill: BLACK };
    const repainted = (mark: Mark): Mark => ({
      ...mark,
      fill: faded(mark.fill),
      stroke: faded(mark.stroke),
      ...(own.has(mark) && walls),
    });
    yield [called, marks.map(repainted)];
  }

  // A picture that is coloured by the page that shows it is all black by itself.
  const isPage = ({ fill, lines }: Mark): boolean =>
    (fill?.lightness ?? 0) > 0.98 && extentOf(boundsOf(lines)) > 0.8 * extent;
  const outlined = (mark: Mark): Mark =>
    (mark.lines.some(isClosed) && mark.fill && isSlender(mark)) || (!mark.stroke && isPage(mark))
      ? mark
      : { ...mark, fill: mark.fill && FAINT, stroke: BLACK, width: mark.stroke ? mark.width : extent / 200 };
  const isOutlined = (mark: Mark): boolean => mark.stroke !== undefined || isDark(mark.fill);
  if (marks.some(isOutlined)) yield ['the outlines of all shapes', marks.map(outlined)];
}

// The sheet that a plan is printed on.
import { areaOf, boundsOf, distanceToSegment, edgesOf, type Region } from '../../engine/core/geometry/region.ts';
import type { Brief } from './brief.ts';
import { insideOf } from './enclosure.ts';
import { best, extentOf, perimeterOf, piecesOf, rectangle, type Line } from './shapes.ts';

const thicknessOf = (piece: Region): number => (2 * areaOf(piece)) / perimeterOf(piece);

/** Metres from a wall within which a way in or out lies on it. */
const ON_THE_WALL = 0.5;

/**
 * Without the frame: an unbroken, upright rectangle round a building, in a finer line than that building's walls.
 * One with any of the `ways` in or out on it is the outer wall.
 */
export function withoutFrame(ink: Region, brief: Brief, ways: readonly Line[] = []): Region {
  const [pieces, extent] = [piecesOf(ink), extentOf(boundsOf(ink))];
  const frames = pieces.filter(
    (piece) =>
      extentOf(boundsOf(piece)) > 0.85 * extent &&
      thicknessOf(piece) < extent / 300 &&
      areaOf([piece[0]]) > 0.99 * areaOf([rectangle(boundsOf(piece))]) &&
      !ways.flat().some((point) => edgesOf(piece).some(([a, b]) => distanceToSegment(a, b, point) < ON_THE_WALL)),
  );
  const rest = pieces.filter((piece) => !frames.includes(piece));
  const building = best(rest, areaOf);
  if (frames.length === 0 || !building || frames.some((frame) => thicknessOf(frame) > 0.75 * thicknessOf(building)))
    return ink;
  if (areaOf(insideOf(rest.flat()) ?? []) < 0.1 * areaOf([frames[0][0]])) return ink;
  brief.note('ignored', 'the frame round the drawing');
  return rest.flat();
}

// The boxes of text that stand beside a plan: its key, its title block, the rules on an escape plan.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { areaOf, boundsOf, boxAround, distanceToBox, grown } from '../../engine/core/geometry/region.ts';
import type { Region } from '../../engine/core/geometry/region.ts';
import type { Level } from './drawing.ts';
import { piecesOf, rectangle } from './shapes.ts';
import { useOfRoom } from './uses.ts';

const FEWEST_TEXTS = 3;
/** As a share of the sheet. A larger box is the building. */
const LARGEST = 0.25;

/** Each upright, unbroken box that touches no wall, has no door and holds texts that are no rooms' names. */
export function legendsIn(ink: Region, { labels = [], doors }: Level): Region[] {
  const texts = new BoxIndex(labels, ({ at }) => boxAround(at, 0));
  const sheet = areaOf([rectangle(boundsOf(ink))]);
  return piecesOf(ink).flatMap((piece) => {
    const [box, area] = [boundsOf(piece), areaOf([piece[0]])];
    if (piece.length === 1 || area < 0.97 * areaOf([rectangle(box)]) || area > LARGEST * sheet) return [];
    const held = texts.touching(box).filter(({ text }) => /\p{L}{3}/u.test(text));
    const names = held.filter(({ text }) => text.length < 20 && useOfRoom(text));
    const hasDoor = doors.some((door) => distanceToBox(door, box) < 0.3 && distanceToBox(door, grown(box, -0.3)) > 0);
    return held.length >= FEWEST_TEXTS && names.length < 0.2 * held.length && !hasDoor
      ? [[rectangle(grown(box, 0.01))]]
      : [];
  });
}

// The rooms that a DXF file outlines, on a layer for rooms or on one that is named for their use.
import { areaOf, contains, type Region } from '../../../engine/core/geometry/region.ts';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import type { Level, Thing } from '../drawing.ts';
import type { Frame } from '../scale.ts';
import { isClosed, middleOf } from '../shapes.ts';
import { useOfRoom } from '../uses.ts';
import { FURNITURE, type Played } from './dxf-layers.ts';
import { ringsOf } from './dxf-outlines.ts';

const SPACES =
  /(?<![a-z])(rooms?|spaces?|area|raum|r(ä|ae)ume|pi[eè]ces?|locaux|espacios?|recintos?)(?![a-z])|^floor$/i;
/** Square metres: a smaller outline on the layer `Kitchen` is its worktop. */
const SMALLEST = { onSpaces: 1, onUse: 4 };

export function outlinedRooms(marks: Played[], frame: Frame): Map<Played, Region> {
  const smallestOn = remembering((layer: string) =>
    FURNITURE.test(layer)
      ? Infinity
      : SPACES.test(layer)
        ? SMALLEST.onSpaces
        : useOfRoom(layer)
          ? SMALLEST.onUse
          : Infinity,
  );
  return new Map(
    marks.flatMap((mark): [Played, Region][] => {
      const isOutline = smallestOn(mark.layer) < Infinity && mark.type !== 'HATCH' && isClosed(mark.lines[0]);
      const isWay = mark.role !== undefined && mark.role !== 'ignored' && !SPACES.test(mark.layer);
      const [region] = isOutline && !isWay ? ringsOf([mark], frame) : [];
      return region && areaOf(region) > smallestOn(mark.layer) ? [[mark, region]] : [];
    }),
  );
}

/** The outlines that no text has named, if their layer tells their use. */
export const roomsByLayer = (outlines: Map<Played, Region>, named: Thing[], level: Level): Thing[] =>
  [...outlines].flatMap(([{ layer }, region]): Thing[] => {
    const [use, isNamed] = [
      useOfRoom(layer),
      named.some(({ role, at }) => role === 'area' && contains(region, at.x, at.y)),
    ];
    return use && !isNamed ? [{ name: use, role: 'area', level, region, at: middleOf(region), isLabel: true }] : [];
  });

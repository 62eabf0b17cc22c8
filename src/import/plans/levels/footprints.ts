// The floor that a thing's triangles take up.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { enclosedBy, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, boxAround, contains, distance, type Region } from '../../../engine/core/geometry/region.ts';
import { Atlas } from '../atlas.ts';
import { best, holesOf, middleOf, stroke, withoutGaps, withoutHoles } from '../shapes.ts';
import { heightOf, planArea, upwardness, type Triangle, type Vertex } from './triangles.ts';

/** Metres over the ground between which a thing is in the way. */
const [KNEE, HEAD] = [0.3, 1.8];

const anticlockwise = (ring: readonly Vertex[]): readonly Vertex[] => (areaOf([ring]) < 0 ? ring.toReversed() : ring);

/** United by halves, which keeps the many edges that cancel out of the larger unions. */
function shadowOf(rings: readonly (readonly Vertex[])[]): Region {
  if (rings.length <= 200) return enclosedBy(rings.map(anticlockwise));
  return unite([shadowOf(rings.slice(0, rings.length >> 1)), shadowOf(rings.slice(rings.length >> 1))]);
}

/** The part of a polygon above a height, or below it if `sign` is -1. */
function cutAt(ring: readonly Vertex[], height: number, sign: number): Vertex[] {
  return ring.flatMap((a, i) => {
    const b = ring[(i + 1) % ring.length];
    const [keepsA, keepsB] = [a, b].map(({ z }) => sign * (z - height) >= 0);
    const share = (height - a.z) / (b.z - a.z);
    const cut = { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y), z: height };
    return [...(keepsA ? [a] : []), ...(keepsA !== keepsB ? [cut] : [])];
  });
}

/**
 * The ground that a mesh takes from someone who stands at a height. What its sides surround is solid if the
 * next face above is a top.
 */
export function footprintOf(triangles: readonly Triangle[], ground: number): Region {
  const slices = triangles
    .map((triangle) => cutAt(cutAt(triangle, ground + KNEE, 1), ground + HEAD, -1))
    .filter((slice) => slice.length > 2);
  const [flat, upright] = [true, false].map((is) => slices.filter((slice) => Math.abs(areaOf([slice])) > 1e-5 === is));
  const edges = upright.map((slice) => {
    const end = best(slice, (point) => distance(point, slice[0]))!;
    return [end, best(slice, (point) => distance(point, end))!];
  });
  const strokes = Array.from({ length: Math.ceil(edges.length / 200) }, (_, i) =>
    stroke(edges.slice(200 * i, 200 * (i + 1)), 0.02, 'square'),
  );
  const outline = unite([shadowOf(flat), ...strokes]);
  const overhead = triangles.filter((triangle) => heightOf(triangle) > ground + HEAD && planArea(triangle) > 1e-6);
  const [lids, atlas] = [new BoxIndex(overhead, (lid) => boundsOf([lid])), new Atlas(outline)];
  const isSolid = (hollow: Region): boolean => {
    const { x, y } = middleOf(subtract(hollow, [atlas.near(boundsOf(hollow))]));
    const lid = best(
      lids.touching(boxAround({ x, y }, 1e-3)).filter((triangle) => contains([triangle], x + 1e-4, y + 2e-4)),
      // A wall's top may touch the underside of a ceiling.
      (triangle) => 0.01 * upwardness(triangle) - heightOf(triangle),
    );
    return lid !== undefined && upwardness(lid) > 0;
  };
  const hollows = holesOf(outline).map((ring) => [ring]);
  return unite([outline, ...hollows.filter((hollow) => areaOf(hollow) < 0.1 || isSolid(hollow))]);
}

/** A thing's footprint without the gaps between its parts. */
export const tidied = (footprint: Region): Region => withoutHoles(unite([footprint, withoutGaps(footprint, 0.4)]));

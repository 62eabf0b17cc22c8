// A wall of no thickness would vanish on the millimetre grid, so it is found beforehand and given some.
import { boxBetween, BoxIndex } from './box-index.ts';
import { along, areaOf, directionTo, edgesOf, grown, sharedStretch, side, strip } from './region.ts';
import type { Region, Ring, Segment } from './region.ts';

/** Metres: the widest gap that rounding can close, and the thickness that such a wall gets. */
const THIN = 0.0015;
const THICKNESS = 0.006;
/** Square metres. Two polygons that are nearer than this lie edge to edge, with no wall between. */
const TOUCHING = 1e-5;

/** Strips along the lines where a ring runs back along itself, or where two polygons leave only a crack between them. */
export function thinWallsOf(polygons: readonly (readonly Ring[])[]): Region[] {
  const sides = polygons.flatMap((rings, polygon) =>
    rings.flatMap((ring, i) => {
      const turned = areaOf([ring]) < 0 === (i === 0) ? ring.toReversed() : ring;
      return edgesOf([turned]).map((edge) => ({ edge, ring, polygon }));
    }),
  );
  const index = new BoxIndex(sides, ({ edge }) => grown(boxBetween(...edge), THIN));
  const isApart = ([a, b]: Segment, [c, d]: Segment): boolean => Math.max(side(a, b, c), side(a, b, d)) < -TOUCHING;
  return sides.flatMap(({ edge, ring, polygon }) =>
    index.touching(boxBetween(...edge)).flatMap((other) => {
      const mayBound = other.ring === ring || (other.polygon !== polygon && isApart(edge, other.edge));
      const stretch = mayBound && sharedStretch(edge, other.edge, THIN);
      if (!stretch || stretch[1] - stretch[0] < 2 * THICKNESS) return [];
      const [from, to] = [stretch[0] - THIN, stretch[1] + THIN].map((metres) =>
        along(edge[0], directionTo(...edge), metres),
      );
      return [strip(from, to, THICKNESS)];
    }),
  );
}

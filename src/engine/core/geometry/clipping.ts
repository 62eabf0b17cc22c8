// Boolean operations and offsets. Clipper works on integers, so every result lies on a millimetre grid.
// The package's own entry would bring a triangulator and much else into the browser bundle, so its version is pinned.
import { ClipType, FillRule, InternalClipper, type Path64, type Paths64, type Point64 } from 'clipper2-ts/dist/Core.js';
import { Clipper64 } from 'clipper2-ts/dist/Engine.js';
import { offsetRing } from './offset.ts';
import { areaOf, boundsOf, boxesTouch, type Region, type Ring } from './region.ts';

export const PER_METRE = 1000;

/** A level spike of no width can send Clipper round for ever, and an empty ring makes it throw. */
const toGrid = (region: Region): Paths64 =>
  region
    .map((ring) => cornersOf(ring.map(({ x, y }) => ({ x: Math.round(x * PER_METRE), y: Math.round(y * PER_METRE) }))))
    .filter((path) => path.length >= 3);

/** Leaves out every point that lies in line with its neighbours, including those that leaving out another puts in line. */
function cornersOf(path: Path64): Path64 {
  const corners: Path64 = [];
  let first = 0;
  const endsInLineWith = (point: Point64): boolean =>
    corners.length - first > 1 && InternalClipper.isCollinear(corners.at(-2)!, corners.at(-1)!, point);
  for (const point of path) {
    while (endsInLineWith(point)) corners.pop();
    corners.push(point);
  }
  // What is left in line lies where the ring closes.
  while (corners.length - first > 2) {
    if (InternalClipper.isCollinear(corners.at(-1)!, corners[first], corners[first + 1])) first++;
    else if (endsInLineWith(corners[first])) corners.pop();
    else break;
  }
  return corners.slice(first);
}

const fromGrid = (paths: Paths64): Region =>
  paths
    .map(cornersOf)
    .filter((path) => path.length >= 3)
    .map((path) => path.map(({ x, y }) => ({ x: x / PER_METRE + 0, y: y / PER_METRE + 0 })));

function combine(
  operation: ClipType,
  subject: readonly Ring[],
  clip: readonly Ring[],
  rule = FillRule.NonZero,
): Region {
  const [clipper, result] = [new Clipper64(), [] as Paths64];
  // Its mending of edges that rounding has made cross by a hair can drop whole loops. Triangulation repairs those.
  Object.assign(clipper, { fixSelfIntersects: () => undefined });
  clipper.addSubject(toGrid(subject));
  clipper.addClip(toGrid(clip));
  clipper.execute(operation, rule, result);
  return fromGrid(result);
}

/** The region that rings enclose, however they wind, touch or cross. */
export const enclosedBy = (rings: readonly Ring[], rule: 'non-zero' | 'even-odd' = 'non-zero'): Region =>
  combine(ClipType.Union, rings, [], rule === 'even-odd' ? FillRule.EvenOdd : FillRule.NonZero);

export const unite = (regions: readonly Region[]): Region => enclosedBy(regions.flat());

export const subtract = (region: Region, cuts: readonly Region[]): Region =>
  cuts.length === 0 ? region : combine(ClipType.Difference, region, cuts.flat());

/** `large` may be a whole floor: those of its rings that lie clear of `region` cost next to nothing. */
export function intersect(region: Region, large: Region): Region {
  const box = boundsOf(region);
  const near = large.filter((ring) => boxesTouch(boundsOf([ring]), box));
  return combine(ClipType.Intersection, region, near);
}

/** Moves every edge outwards by so many metres, or inwards if they are negative. Sharp corners are cut square. */
export function inflate(region: Region, metres: number): Region {
  const rings = fromGrid(toGrid(region));
  // An offset runs to the left of its edges, where a region has its inside unless it winds the other way.
  const isTurned = metres > 0 !== areaOf(rings) < 0;
  const moved = rings.map((ring) => offsetRing(isTurned ? ring.toReversed() : ring, Math.abs(metres)));
  return combine(ClipType.Union, moved, [], metres > 0 ? FillRule.Negative : FillRule.Positive);
}

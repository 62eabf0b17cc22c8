// The Voronoi density, as PedPy has it: each person is spread evenly over the walkable ground
// that is nearer to them than to anyone else.
import { intersect } from '../core/geometry/clipping.ts';
import { areaOf, boundsOf, contains, distance, distanceToBox, ringAround } from '../core/geometry/region.ts';
import type { Point, Region, Ring } from '../core/geometry/region.ts';

/** The part of a convex ring that is nearer to one point than to another. */
function nearerPart(ring: Ring, own: Point, other: Point): Ring {
  const lead = ({ x, y }: Point): number =>
    (x - (own.x + other.x) / 2) * (other.x - own.x) + (y - (own.y + other.y) / 2) * (other.y - own.y);
  return ring.flatMap((a, i) => {
    const b = ring[(i + 1) % ring.length];
    const [before, after] = [lead(a), lead(b)];
    const share = before / (before - after);
    const cut = before > 0 === after > 0 ? [] : [{ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) }];
    return before > 0 ? cut : [a, ...cut];
  });
}

function cellOf(own: Point, people: readonly Point[], whole: Ring): Ring {
  let cell = whole;
  const others = people.map((other) => ({ other, metres: distance(own, other) })).sort((a, b) => a.metres - b.metres);
  for (const { other, metres } of others) {
    if (cell.every((corner) => 2 * distance(corner, own) < metres)) break;
    if (metres > 0) cell = nearerPart(cell, own, other);
  }
  return cell;
}

/** Where a wall cuts a cell in pieces, the person has only the one that they stand in. */
function pieceHolding(cell: Region, { x, y }: Point): Region {
  const outlines = cell.filter((ring) => areaOf([ring]) > 0);
  const own = outlines.length > 1 ? outlines.find((ring) => contains([ring], x, y)) : undefined;
  return own ? [own, ...cell.filter((ring) => areaOf([ring]) < 0 && contains([own], ring[0].x, ring[0].y))] : cell;
}

/** How many of the people on some ground are in a region of it, each by the share of their cell that lies there. */
export function peopleByCells(people: readonly Point[], ground: Region, region: Region): number {
  const [whole, box] = [ringAround(boundsOf(ground)), boundsOf(region)];
  const corners = ringAround(box);
  // No point of the region is farther than this from its nearest person.
  const reach = people.reduce(
    (least, one) => Math.min(least, Math.max(...corners.map((at) => distance(at, one)))),
    Infinity,
  );
  return people
    .filter((one) => distanceToBox(one, box) <= reach)
    .reduce((sum, one) => {
      const convex = cellOf(one, people, whole);
      if (convex.length < 3 || intersect([convex], region).length === 0) return sum;
      const cell = pieceHolding(intersect([convex], ground), one);
      return sum + (areaOf(intersect(cell, region)) / areaOf(cell) || 0);
    }, 0);
}

// Where two pieces of ground lie edge to edge. Each was rounded to the millimetre by itself, so they meet only nearly.
import { boxBetween, BoxIndex } from '../core/geometry/box-index.ts';
import { distance, grown, sharedStretch } from '../core/geometry/region.ts';
import type { Spot } from './spot.ts';

/** Metres on the plan, and of height, by which the two sides of a seam may differ. */
export const SEAM = { gap: 0.004, step: 0.6 };

/** The spot so many metres on the plan from one towards another. */
export function spotAlong(a: Spot, b: Spot, metres: number): Spot {
  const share = metres / (distance(a, b) || 1);
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y), z: a.z + share * (b.z - a.z) };
}

/** A corner of an outline, and the edge that starts there. */
interface Corner {
  at: Spot;
  next: Corner;
}

function cornersOf(outline: readonly Spot[]): Corner[] {
  const corners = outline.map((at) => ({ at }) as Corner);
  corners.forEach((corner, i) => (corner.next = corners[(i + 1) % corners.length]));
  return corners;
}

function outlinesThrough(corners: readonly Corner[]): Spot[][] {
  const left = new Set(corners);
  const outlines: Spot[][] = [];
  for (const first of left) {
    const spots: Spot[] = [];
    for (let corner = first; left.delete(corner); corner = corner.next)
      if (spots.length === 0 || distance(spots.at(-1)!, corner.at) > SEAM.gap / 2) spots.push(corner.at);
    while (spots.length > 1 && distance(spots[0], spots.at(-1)!) <= SEAM.gap / 2) spots.pop();
    if (spots.length > 2) outlines.push(spots);
  }
  return outlines;
}

/**
 * Opens outlines into each other wherever one of the `mouths`, which are edges of theirs given by their first corner,
 * lies along another edge. Also returns the metres that were opened of each mouth.
 */
export function weld(
  outlines: readonly (readonly Spot[])[],
  mouths: readonly Spot[],
): { outlines: Spot[][]; opened: number[] } {
  const corners = outlines.flatMap(cornersOf);
  const ends = new Map(corners.map((corner) => [corner, corner.next.at]));
  const index = new BoxIndex(mouths.length > 0 ? [...corners] : [], ({ at, next }) => boxBetween(at, next.at));
  /** Gives a stretch of what was one edge an edge of its own, and returns the corner that starts it. */
  const isolate = (first: Corner, [from, to]: [number, number]): Corner => {
    const end = ends.get(first)!;
    let before = first;
    while (before.next.at !== end && distance(first.at, before.next.at) < (from + to) / 2) before = before.next;
    const last = { at: spotAlong(first.at, end, to), next: before.next };
    corners.push((before.next = { at: spotAlong(first.at, end, from), next: last }), last);
    return before.next;
  };

  const opened = mouths.map(() => 0);
  const pairs: [Corner, Corner][] = [];
  mouths.forEach((start, i) => {
    const mouth = index.touching(boxBetween(start, start)).find(({ at }) => at === start)!;
    const own = [start, ends.get(mouth)!] as const;
    for (const other of index.touching(grown(boxBetween(...own), SEAM.gap))) {
      const theirs = [other.at, ends.get(other)!] as const;
      const [here, there] = [sharedStretch(own, theirs, SEAM.gap), sharedStretch(theirs, own, SEAM.gap)];
      if (!here || !there || Math.abs(spotAlong(...theirs, there[0]).z - start.z) > SEAM.step) continue;
      opened[i] += here[1] - here[0];
      // Two mouths that meet find each other, and are joined once.
      if (mouths.indexOf(other.at) < i) pairs.push([isolate(mouth, here), isolate(other, there)]);
    }
  });
  // Two edges that run against each other vanish when each is led to the other's end.
  for (const [a, b] of pairs) [a.next, b.next] = [b.next, a.next];
  return { outlines: outlinesThrough(corners), opened };
}

// Shapes of one colour that touch make one region, with a notch on either side of where they meet.
import { distance, side } from '../../engine/core/geometry/region.ts';
import type { EdgePoint } from './boundaries.ts';
import type { Patch } from './judging.ts';

const MOST_NOTCHES = 8;
const MOST_DIVISIONS = 12;
const SHORTEST_PART = 12;
/** The least sine of the bend at a notch. */
const BEND = 0.45;

/** Indices, the sharpest first. */
function notchesOf(ring: readonly EdgePoint[]): number[] {
  const reach = Math.max(Math.round(ring.length / 50), 3);
  const bends = ring.map((point, i) => {
    const [before, after] = [ring.at(i - reach)!, ring[(i + reach) % ring.length]];
    const sine = -side(before, point, after) / (distance(before, point) * distance(point, after) || 1);
    const isSharp = distance(before, after) < 0.7 * (distance(before, point) + distance(point, after));
    return isSharp && sine > 0 ? 2 - sine : sine;
  });
  const isSharpest = (bend: number, i: number): boolean =>
    bend > BEND &&
    Array.from({ length: 2 * reach + 1 }, (_, k) => bends.at((i + k - reach) % ring.length)!).every(
      (other, k) => other < bend || (other === bend && k >= reach),
    );
  return [...bends.keys()]
    .filter((i) => isSharpest(bends[i], i))
    .sort((a, b) => bends[b] - bends[a])
    .slice(0, MOST_NOTCHES);
}

/** Ways to cut a patch in two from notch to notch, the shortest cut first. Each part has the cut beside itself. */
export function divisionsOf({ labels, rings }: Patch): [Patch, Patch][] {
  const [ring] = rings;
  if (rings.length > 1 || ring.length < 2 * SHORTEST_PART) return [];
  const notches = notchesOf(ring);
  const closed = (arc: EdgePoint[]): Patch => {
    const [from, to] = [arc.at(-1)!, arc[0]];
    const steps = Math.ceil(distance(from, to));
    const cut = Array.from({ length: Math.max(steps - 1, 0) }, (_, k) => ({
      ...from,
      x: from.x + ((k + 1) * (to.x - from.x)) / steps,
      y: from.y + ((k + 1) * (to.y - from.y)) / steps,
      beside: labels[0],
    }));
    return { labels, rings: [[...arc, ...cut]] };
  };
  const isApart = ([a, b]: number[]): boolean => b - a >= SHORTEST_PART && ring.length - b + a >= SHORTEST_PART;
  const byLength = ([a, b]: number[], [c, d]: number[]): number =>
    distance(ring[a], ring[b]) - distance(ring[c], ring[d]);
  // Where the other notch is hidden, the cut runs to the nearest point of what hides it.
  const toScreens = notches.slice(0, 2).flatMap((notch) =>
    [...ring.keys()]
      .filter((i) => ring[i].beside !== ring[notch].beside)
      .map((i) => [Math.min(i, notch), Math.max(i, notch)])
      .filter(isApart)
      .sort(byLength)
      .slice(0, 1),
  );
  return [
    ...notches
      .flatMap((a) => notches.map((b) => [a, b]))
      .filter(isApart)
      .sort(byLength)
      .slice(0, MOST_DIVISIONS),
    ...toScreens,
  ].map(([a, b]) => [closed(ring.slice(a, b + 1)), closed([...ring.slice(b), ...ring.slice(0, a + 1)])]);
}

// Stairs, as a plan draws them: a row of like lines, one tread apart.
import { boxBetween, BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { boxAround, directionTo, distance, edgesOf } from '../../engine/core/geometry/region.ts';
import type { Region, Segment } from '../../engine/core/geometry/region.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import { Groups } from './parts.ts';
import { convexHull, dot, midpoint, oblongAround, type Line } from './shapes.ts';

/** Metres. */
const [GOING, WIDTH] = [
  [0.17, 0.38],
  [0.6, 3],
];
const FEWEST_TREADS = 5;

/** The outline of each flight among lines in metres. */
export function flightsDrawn(lines: readonly Line[]): Region[] {
  const sides = lines
    .flatMap((line) => edgesOf([line]).slice(0, -1))
    .filter((side) => distance(...side) > WIDTH[0] && distance(...side) < WIDTH[1]);
  const [index, groups] = [new BoxIndex(sides, (side) => boxBetween(...side)), new Groups<Segment>()];
  for (const side of sides) {
    const [at, ahead] = [midpoint(...side), directionTo(...side)];
    for (const other of index.touching(boxAround(at, GOING[1]))) {
      const next = midpoint(...other);
      const isAlike = Math.abs(distance(...other) / distance(...side) - 1) < 0.1;
      const isBeside =
        Math.abs(dot(ahead, directionTo(...other))) > 0.995 && Math.abs(dot(ahead, directionTo(at, next))) < 0.3;
      if (isAlike && isBeside && distance(at, next) > GOING[0] && distance(at, next) < GOING[1])
        groups.join(side, other);
    }
  }
  const rows = new Map<Segment, Segment[]>();
  for (const side of sides) addTo(rows, groups.of(side), side);
  return [...rows.values()]
    .filter((row) => row.length >= FEWEST_TREADS && oblongAround(row.map((side) => midpoint(...side))).length > 1)
    .map((row) => [convexHull(row.flat())]);
}

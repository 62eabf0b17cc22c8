// Games are built larger than life. A step that is too tall to take just anywhere is taken where it is plainly the way on.
import { SMALLEST_PLACE } from './islands.ts';
import type { Links } from './links.ts';
import { NONE, SLACK } from './spots.ts';

/** As multiples of the usual step: the tallest riser of a flight, and the tallest step from one place to another. */
const TALLEST = { riser: 2, threshold: 1.5 };
/** A flight has at least so many risers of one height, and treads of at most so many metres. */
const [FEWEST_RISERS, DEEPEST_TREAD] = [3, 1.1];

interface Riser {
  side: number;
  top: number;
  rise: number;
}

/** For each spot, the square metres that are linked to it. */
function linkedAreas(links: Links): Float32Array {
  const { count, grid, column } = links.spots;
  const areas = new Float32Array(count);
  for (let first = 0; first < count; first++) {
    if (areas[first] > 0) continue;
    areas[first] = 1;
    const linked = links.spread([first], (spot) => areas[spot] === 0 && (areas[spot] = 1) > 0);
    const area = linked.reduce((total, spot) => total + grid.areaOf(column[spot]), 0);
    for (const spot of linked) areas[spot] = area;
  }
  return areas;
}

function risersIn({ spots, stops }: Links): Map<number, Riser> {
  const { grid, column, z, gait } = spots;
  const risers = new Map<number, Riser>();
  for (const [side, { reach }] of stops) {
    const [spot, direction] = [side >> 2, side & 3];
    const half = ((TALLEST.riser - 1) * gait.step) / 2;
    const top = spots.at(column[spot] + grid.strides[direction], z[spot] + gait.step + half, half);
    const brink = top === NONE ? undefined : stops.get(4 * top + ((direction + 2) & 3));
    if (brink?.type === 'drop' && reach + brink.reach > grid.spacing(column[spot], direction) - gait.crack)
      risers.set(side, { side, top, rise: z[top] - z[spot] });
  }
  return risers;
}

export function linkTallSteps(links: Links): void {
  const { spots, to } = links;
  const risers = risersIn(links);
  if (risers.size === 0) return;
  const areas = linkedAreas(links);
  const nextUp = ({ side, top }: Riser): Riser | undefined => {
    const direction = side & 3;
    let spot = top;
    for (let tread = 0; tread < DEEPEST_TREAD && to[4 * spot + direction] !== NONE; spot = to[4 * spot + direction])
      tread += spots.grid.spacing(spots.column[spot], direction);
    return risers.get(4 * spot + direction);
  };
  const taken = new Set<Riser>();
  for (const first of risers.values()) {
    const run = [first];
    for (let next; run.length < FEWEST_RISERS && (next = nextUp(run.at(-1)!));) run.push(next);
    const isFlight = run.length === FEWEST_RISERS && run.every(({ rise }) => Math.abs(rise - first.rise) < 0.1 * rise);
    const climb = run.slice(0, run.findIndex(({ top }) => areas[top] >= SMALLEST_PLACE) + 1);
    const isThreshold =
      areas[first.side >> 2] >= SMALLEST_PLACE &&
      climb.every(({ rise }) => rise <= TALLEST.threshold * spots.gait.step + SLACK);
    for (const riser of isFlight ? run : isThreshold ? climb : []) taken.add(riser);
  }
  for (const { side, top } of taken) links.join(side, top);
}

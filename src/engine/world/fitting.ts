// Fits the flights into the ground. Maps give flights that cross and block each other, and the rest of such a world is of use.
import { intersect } from '../core/geometry/clipping.ts';
import { along, directionTo, strip } from '../core/geometry/region.ts';
import { problemAt, type Problem } from '../core/input/input-error.ts';
import type { Polygons } from '../surface/layers.ts';
import { heightFrom, isUnderfoot, SAME_LEVEL, spotAt, type Spot } from '../surface/spot.ts';
import type { Surface } from '../surface/surface.ts';
import { buildSurface, refuseEnd } from './architecture.ts';
import type { Flight } from './flight.ts';
import type { Floor } from './floors.ts';
import { COMB } from './links.ts';
import { refuseClash, setApart } from './stairwells.ts';

/** Metres a second on the plan: the usual walker's, upstairs. */
const CLIMBING = 0.5;
/** Metres beyond an end within which its floor must be drawn, or else the flight is a mistake. */
const IN_REACH = 1.1;

/** The end of a flight, and the point so many metres beyond it. */
function stepOff({ from, via, to }: Flight, end: number, metres: number): [Spot, Spot] {
  const [at, inner] = end ? [to, via.at(-1) ?? from] : [from, via[0] ?? to];
  return [at, spotAt(along(at, directionTo(inner, at), metres), at.z)];
}

function hasLanding(surface: Surface, flight: Flight, end: number): boolean {
  const [, landing] = stepOff(flight, end, COMB);
  const ground = surface.nearest(landing, COMB, (tile) => heightFrom(tile, landing.z) < SAME_LEVEL);
  return ground !== undefined && isUnderfoot({ low: ground.z, high: ground.z }, landing.z);
}

export function fitFlights(
  floors: readonly Floor[],
  written: readonly Flight[],
  uneven: Polygons | undefined,
  warnings: Problem[],
): { flights: Flight[]; surface: Surface } {
  const [flights, changes] = [written.map((flight) => ({ ...flight })), [] as Problem[]];
  setApart(flights, changes, (a, b) => {
    if (a.via.length + b.via.length > 0) refuseClash(a, b);
    Object.assign(b, { belt: CLIMBING, isCrossed: true });
    changes.push(problemAt(b.path, { code: 'crossed-stairs', data: { name: b.name, other: a.name } }));
  });
  const shut = new Map<Flight, number>();
  const surface = buildSurface(floors, flights, uneven, (flight, end) => shut.set(flight, end));
  for (const flight of flights.filter(({ belt }) => belt > 0))
    for (const end of [0, 1]) if (!hasLanding(surface, flight, end)) shut.set(flight, end);
  if (shut.size === 0) {
    warnings.push(...changes);
    return { flights, surface };
  }
  const kept = written.filter((flight, i) => {
    if (!shut.has(flights[i])) return true;
    const isDrawn = (end: number): boolean =>
      intersect(floors[flight.floors[end]].walkable, strip(...stepOff(flight, end, IN_REACH), flight.width)).length > 0;
    const end = shut.get(flights[i])!;
    for (const each of [end, 1 - end]) if (!isDrawn(each)) refuseEnd(floors, flight, each);
    const data = { name: flight.name, floor: floors[flight.floors[end]].name };
    warnings.push(problemAt([...flight.path, end ? 'to' : 'from'], { code: 'blocked-stairs', data }));
    return false;
  });
  return fitFlights(floors, kept, uneven, warnings);
}

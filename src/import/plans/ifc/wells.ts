// Stairs for a model that has none between two storeys, as those made for energy or cost often do.
import { inflate, intersect } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, contains } from '../../../engine/core/geometry/region.ts';
import type { Brief } from '../brief.ts';
import type { Stairs } from '../drawing.ts';
import { middleOf } from '../shapes.ts';
import { flightsIn } from '../stairwells.ts';
import { useOfRoom } from '../uses.ts';
import type { Storey } from './floors.ts';

/** The uses of the rooms that might be a stairwell, likeliest first. */
const LIKELY = ['stairwell', undefined, 'corridor', 'lobby'];

/** A flight in the likeliest room that has its like above it. */
export function flightInWell(lower: Storey, upper: Storey, brief: Brief): Stairs[] {
  const doors = [lower, upper].flatMap(({ level, outerDoors }) => [
    ...level.doorways.map(middleOf),
    ...outerDoors.map(({ at }) => at),
  ]);
  const wells = lower.rooms.flatMap(({ name, at, region }) => {
    const [rank, above] = [
      LIKELY.indexOf(useOfRoom(name)),
      upper.rooms.find((room) => contains(room.region!, at.x, at.y)),
    ];
    // A room of unknown use is a stairwell only if it keeps its name from storey to storey.
    if (rank < 0 || !above || (!LIKELY[rank] && above.name !== name)) return [];
    const well = intersect(region!, above.region!);
    if (areaOf(well) < 0.8 * areaOf(region!)) return [];
    const around = inflate(well, 0.5);
    const own = doors.filter(({ x, y }) => contains(around, x, y));
    return { name, well, own, rank };
  });
  for (const { name, well, own } of wells.sort((a, b) => a.rank - b.rank)) {
    const flights = flightsIn(well, [[lower.level, upper.level]], own);
    if (flights.length === 0) continue;
    brief.note('assumed', `no stairs lead up to ${upper.level.name}, so some were put in the room "${name}"`);
    return flights;
  }
  return [];
}

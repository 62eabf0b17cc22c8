// Flights for a stairwell of which a plan gives only the outline.
import { subtract } from '../../engine/core/geometry/clipping.ts';
import { along, areaOf, leftOf, strip, type Point, type Region } from '../../engine/core/geometry/region.ts';
import { clamp } from '../../engine/core/numeric/portable-math.ts';
import type { Level, Stairs } from './drawing.ts';
import { dot, oblongAround, type Oblong } from './shapes.ts';

/** Metres: from a flight to a wall or to the flight beside it, the narrowest and widest flight, and the shortest run. */
const [GAP, NARROWEST, WIDEST, SHORTEST] = [0.1, 0.7, 3, 0.6];

/** The largest rectangle within a stairwell that has the proportions of the one round it. */
function roomIn(well: Region): Oblong | undefined {
  const around = oblongAround(well.flat());
  for (let share = 1; share > 0.6; share -= 0.04) {
    const room = { ...around, length: share * around.length, width: share * around.width };
    const [a, b] = [-0.5, 0.5].map((end) => along(room.middle, room.direction, end * room.length));
    if (areaOf(subtract(strip(a, b, room.width), [well])) < 0.06 * room.length * room.width) return room;
  }
  return undefined;
}

/** Points by metres from the middle of a room: along it, and to its left. */
const pointIn = ({ middle, direction }: Oblong, ahead: number, left: number): Point =>
  along(along(middle, direction, ahead), leftOf(direction), left);

type Course = { line: Point[]; width: number };

/** Two runs side by side, with the floor's landing at the near end and a half landing at the far one. */
function dogleg(room: Oblong): Course | undefined {
  const width = Math.min((room.width - 4 * GAP) / 2, WIDEST, room.length / 3.5);
  const [near, far] = [clamp(width + 0.2, 1.1, 2.4) - room.length / 2, room.length / 2 - GAP - width / 2];
  if (width < NARROWEST || far - width / 2 - near < SHORTEST) return undefined;
  const left = room.width / 2 - GAP - width / 2;
  const corners = [[near, -left], [far, -left], [far, left], [near, left]]; // prettier-ignore
  return { line: corners.map(([ahead, aside]) => pointIn(room, ahead, aside)), width };
}

/** One run along a side, which leaves the way round it. */
function straight(room: Oblong, side: number): Course | undefined {
  const width = Math.min(0.4 * room.width, WIDEST);
  const half = Math.min(room.length / 2 - clamp(width, 1.1, 2), 4);
  if (half < 0.75 || room.width < 2.2) return undefined;
  return { line: [-half, half].map((ahead) => pointIn(room, ahead, side * ((room.width - width) / 2 - 0.2))), width };
}

/** A flight for each pair of levels, or none if there is no room. Its shape leaves the doors clear, if any shape does. */
export function flightsIn(
  well: Region,
  storeys: readonly (readonly [Level, Level])[],
  doors: readonly Point[],
): Stairs[] {
  const found = roomIn(well);
  if (!found) return [];
  const offsetsAlong = (direction: Point): number[] =>
    doors.map((door) => dot(door, direction) - dot(found.middle, direction));
  const leaning = (direction: Point): number => offsetsAlong(direction).reduce((sum, metres) => sum + metres, 0);
  const room =
    leaning(found.direction) > 0 ? { ...found, direction: { x: -found.direction.x, y: -found.direction.y } } : found;
  const hasFarDoor = offsetsAlong(room.direction).some((metres) => metres > 0);
  const courses = [dogleg(room), straight(room, leaning(leftOf(room.direction)) > 0 ? -1 : 1)];
  const course = (hasFarDoor || room.length > 12 ? courses.reverse() : courses).find(Boolean);
  if (!course) return [];
  const { line, width } = course;
  return storeys.map(([lower, upper]) => ({
    from: { level: lower, at: line[0] },
    via: line.slice(1, -1),
    to: { level: upper, at: line.at(-1)! },
    width,
  }));
}

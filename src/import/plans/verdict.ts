// How much one level of a reading is like a building.
import { subtract, unite } from '../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, contains, distanceToBox, type Region } from '../../engine/core/geometry/region.ts';
import { rounded } from './brief.ts';
import { drawnDoorways } from './doors.ts';
import type { Level } from './drawing.ts';
import { Parts, type Part } from './parts.ts';
import { HALF_DOORWAY, HALF_GATEWAY } from './rooms.ts';
import { extentOf, median, perimeterOf } from './shapes.ts';
import { useOfRoom, type Use } from './uses.ts';

export interface Verdict {
  /** From 0 to 1, for a building with nothing odd about it. */
  score: number;
  /** What is oddest. */
  fault: string;
  area: number;
  isEnclosed: boolean;
}

/** Square metres. */
const [SMALLEST_ROOM, SMALLEST_SEALED, LARGEST_ROOM, SMALLEST_BUILDING] = [2, 6, 200, 12];
const INDOORS: (Use | undefined)[] = [
  'bedroom',
  'bathroom',
  'toilet',
  'kitchen',
  'living room',
  'dining room',
  'office',
  'corridor',
  'classroom',
];

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The share of the walls' outline that is in small pieces. Walls run on, whereas lettering and furniture do not. */
function scrapsIn(walls: Region): number {
  const most = extentOf(boundsOf(walls)) / 10;
  const scraps = walls.filter((ring) => areaOf([ring]) > 0 && extentOf(boundsOf([ring])) < Math.min(most, 2.5));
  return perimeterOf(scraps) / (perimeterOf(walls) || 1);
}

/** Large rooms count against it unless the user gave the scale. */
export function judge(level: Level, isToScale: boolean): Verdict {
  const inside = unite(level.floor);
  const floor = subtract(inside, level.walls);
  const area = areaOf(floor);
  const sizeOf = (part: Part, margin: number): number =>
    part.area + margin * perimeterOf(part.core) + 4 * margin * margin;
  const rooms = new Parts(floor, HALF_DOORWAY).all
    .flatMap((part) => {
      const whole = sizeOf(part, HALF_DOORWAY);
      const shops = whole > LARGEST_ROOM ? new Parts(part.core, HALF_GATEWAY - HALF_DOORWAY).all : [];
      const sizes = shops.map((shop) => sizeOf(shop, HALF_GATEWAY));
      return sizes.length > 1 ? [...sizes, Math.min(whole - sum(sizes), LARGEST_ROOM)] : whole;
    })
    .filter((size) => size >= SMALLEST_ROOM);
  const parts = new Parts(unite([floor, ...drawnDoorways(floor, level.doors)])).all.map((part) => sizeOf(part, 0.2));
  const largest = parts.reduce((most, size) => Math.max(most, size), 0);
  const joined = largest / (sum(parts) || 1);
  // Many plans draw no doors, and a room that lacks one is still a room.
  const sealed = sum(parts.filter((size) => size > SMALLEST_SEALED && size < largest)) / (sum(parts) || 1);
  const usual = sum(rooms.filter((size) => size <= LARGEST_ROOM)) / (sum(rooms) || 1);
  const cells = parts.filter((size) => size < largest);
  const middle = median(cells)!;
  const isGrid = joined < 0.1 && cells.filter((size) => Math.abs(size / middle - 1) < 0.02).length > 30;
  const isEnclosed = !level.isOpenAir;
  // Names that stand beside a plan are its key, or the buttons of a dashboard.
  const box = boundsOf(inside);
  const names = (level.labels ?? []).filter(
    ({ text, at }) => text.length < 30 && distanceToBox(at, box) === 0 && INDOORS.includes(useOfRoom(text)),
  );
  const held = names.length > 1 ? names.filter(({ at }) => contains(inside, at.x, at.y)).length / names.length : 1;
  const tests: [number, string][] = [
    [isEnclosed ? 1 : 0.25, 'its walls surround no room'],
    [0.2 + 0.8 * (joined + 0.65 * sealed), `only ${Math.round(100 * joined)}% of its floor hangs together`],
    [Math.min(1, sum(rooms) / (0.65 * areaOf(inside) || 1)), 'little of it has the room that a room has'],
    [isToScale ? 1 : 0.65 + 0.35 * usual, `its rooms are over ${LARGEST_ROOM} m²`],
    [Math.min(1, 0.55 + 0.5 * held), 'the names of its rooms lie outside it'],
    [Math.min(1, 1.35 - scrapsIn(level.walls[0] ?? [])), 'its walls are mostly scraps'],
    [isGrid ? 0.1 : 1, 'its walls are a grid'],
    [Math.min(1, 0.7 + 0.1 * rooms.length), 'it has hardly any rooms'],
    [Math.min(1, area / SMALLEST_BUILDING), `it has only ${rounded(area)} m²`],
  ];
  const score = tests.reduce((product, [share]) => product * share, 1);
  return { score, fault: tests.sort(([a], [b]) => a - b)[0][1], area, isEnclosed };
}

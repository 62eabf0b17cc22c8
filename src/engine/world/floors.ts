// The floors of a world. In a world of uneven ground they only name heights.
import { intersect, subtract } from '../core/geometry/clipping.ts';
import { areaOf, boundsOf, boxesTouch, type Region } from '../core/geometry/region.ts';
import { problemAt, refuse, type Path, type Problem } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey } from '../core/input/names.ts';
import { HEADROOM } from '../surface/spot.ts';
import type { Frame } from './frame.ts';
import type { WorldSpec } from './schema.ts';

export interface Floor {
  name: string;
  elevation: number;
  /** Empty for one that only names a height. */
  walkable: Region;
}

export type WrittenFloor = WorldSpec['floors'][string] & { name: string; path: Path };

/** Metres from a floor to one that had to be raised over it. */
const STOREY = 3;

/** A `walkable` at the top of the world is the floor `ground`, and comes first. So is a navmesh that has no floors. */
export function floorsIn({ floors, walkable, navmesh, obstacles }: WorldSpec): WrittenFloor[] {
  const written = Object.entries(floors).map(([name, floor]) => ({ name, ...floor, path: ['world', 'floors', name] }));
  if (walkable) {
    if (written.some(({ name }) => nameKey(name) === 'ground'))
      refuse(['world', 'walkable'], 'this is the floor "ground", which floors has too');
    written.unshift({ name: 'ground', elevation: 0, walkable, obstacles, path: ['world'] });
  } else if (navmesh && written.length === 0) {
    const elevation = navmesh.vertices.reduce((least, [, , z]) => Math.min(least, z), Infinity);
    written.push({ name: 'ground', elevation, walkable, obstacles: [], path: ['world'] });
  }
  const missing = { code: 'missing-key', data: { key: 'walkable' } } as const;
  if (!navmesh && !walkable && (written.length === 0 || obstacles.length > 0)) refuse(['world', 'walkable'], missing);
  for (const { walkable, path } of written) if (!walkable && !navmesh) refuse([...path, 'walkable'], missing);
  if (written.length > LIMITS.floors) refuse(['world', 'floors'], `a world may have at most ${LIMITS.floors} floors`);
  return written;
}

function floorOf({ name, elevation, walkable, obstacles, path }: WrittenFloor, frame: Frame): Floor {
  if (!walkable) return { name, elevation, walkable: [] };
  const region = subtract(
    frame.region(walkable, [...path, 'walkable'], 'ground'),
    obstacles.map(({ shape }, i) => frame.region(shape, [...path, 'obstacles', i], 'wall')),
  );
  if (region.length === 0) refuse([...path, 'obstacles'], 'the obstacles leave no floor');
  return { name, elevation, walkable: region };
}

/** Whether one floor would take the place of another: it lies over much of it, or over any of it at the same height. */
function displaces(upper: Floor, lower: Floor): boolean {
  const rise = upper.elevation - lower.elevation;
  if (rise >= HEADROOM || rise <= -HEADROOM || !boxesTouch(boundsOf(upper.walkable), boundsOf(lower.walkable)))
    return false;
  return areaOf(intersect(upper.walkable, lower.walkable)) > (rise < 0.01 ? 1 : areaOf(lower.walkable) / 2);
}

/** A floor that would take the place of another is a storey whose height was not given, and is raised. */
export function stackFloors(written: readonly WrittenFloor[], frame: Frame, warnings: Problem[]): Floor[] {
  const floors = written.map((floor) => floorOf(floor, frame));
  const placed: Floor[] = [];
  for (const floor of floors.toSorted((a, b) => a.elevation - b.elevation)) {
    let over: string | undefined;
    for (const lower of placed.sort((a, b) => a.elevation - b.elevation))
      if (displaces(floor, lower)) [floor.elevation, over] = [lower.elevation + STOREY, lower.name];
    const { name, elevation } = floor;
    if (over !== undefined)
      warnings.push(
        problemAt(written[floors.indexOf(floor)].path, { code: 'raised-floor', data: { name, over, elevation } }),
      );
    placed.push(floor);
  }
  return floors;
}

/** What is left of a floor beside those that lie too low over it, such as a half landing. */
export function withHeadroom(floor: Floor, floors: readonly Floor[]): Region {
  const above = floors.filter(({ elevation }) => elevation > floor.elevation && elevation < floor.elevation + HEADROOM);
  return subtract(
    floor.walkable,
    above.map(({ walkable }) => walkable),
  );
}

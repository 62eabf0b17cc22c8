// The storeys of an IFC model that people use, at the heights of their floors.
import { areaOf } from '../../../engine/core/geometry/region.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { nameKey } from '../../../engine/core/input/names.ts';
import { newLevel, type Level } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import { best, median } from '../shapes.ts';
import type { Building, Element } from './elements.ts';

/** Metres: floor that lies within this of a storey's is part of it. */
export const SAME_FLOOR = 0.75;

/** Where what stands at that height belongs. */
export const levelAt = (levels: readonly Level[], z: number): Level | undefined =>
  best(levels, ({ elevation }) =>
    Math.abs(elevation - z) <= SAME_FLOOR + 0.15 ? -Math.abs(elevation - z) : -Infinity,
  );

/** Lowest first. A storey's stated height is often that of its structure, or wrong, so its doors and rooms count first. */
export function levelsOf({ elements, storeys }: Building, file: PlanFile): Level[] {
  const lowsOf = (some: Element[], wanted: string): number[] =>
    some.flatMap(({ part, low }) => (part === wanted ? low : []));
  const slabs = elements.filter(({ part }) => part === 'slab');
  const found = (storeys.length > 0 ? storeys : [{ id: undefined, name: 'ground', elevation: 0 }]).map((storey) => {
    const own = elements.filter((element) => element.storey === storey.id);
    const [doors, spaces] = [lowsOf(own, 'door'), lowsOf(own, 'space')];
    const slab = best(slabs, ({ high, hull }) =>
      Math.abs(high - storey.elevation) < 0.5 ? areaOf([hull]) : -Infinity,
    );
    const lows = doors.length >= 3 || spaces.length === 0 ? doors : spaces;
    const isStated = lows.some((low) => Math.abs(low - storey.elevation) < 0.02);
    const elevation = isStated ? storey.elevation : (median(lows) ?? slab?.high ?? storey.elevation);
    return { name: storey.name, elevation, weight: doors.length + spaces.length + Number(slab !== undefined) / 2 };
  });
  if (found.length > 10 * LIMITS.floors) file.refuse(`a plan may have at most ${LIMITS.floors} floors`);
  const levels: Level[] = [];
  for (const { name, elevation, weight } of found.sort((a, b) => b.weight - a.weight)) {
    // Levels that only mark a ceiling or a footing lie close to one that is walked on.
    const apart = weight < 1 ? 2 : SAME_FLOOR;
    if (levels.some((level) => Math.abs(level.elevation - elevation) < apart)) continue;
    const namesakes = levels.filter((level) => nameKey(level.name).startsWith(nameKey(name)));
    const isTaken = namesakes.some((level) => nameKey(level.name) === nameKey(name));
    levels.push(newLevel({ name: isTaken ? `${name} ${namesakes.length + 1}` : name, elevation }));
  }
  return levels.sort((a, b) => a.elevation - b.elevation);
}

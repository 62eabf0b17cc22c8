// From the spots of a level's ground to its floor or its navmesh.
import { enclosedBy } from '../../../engine/core/geometry/clipping.ts';
import { distance, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import { newLevel, type Landing, type Level, type Navmesh } from '../drawing.ts';
import { best } from '../shapes.ts';
import { Heights } from './heights.ts';
import type { Links } from './links.ts';
import { outlinesOf } from './outlines.ts';
import { polygonsOf } from './polygons.ts';
import { sheetsOf } from './sheets.ts';
import { NONE } from './spots.ts';
import { storeyAt } from './storeys.ts';
import { Tracer } from './tracing.ts';

export interface Surface {
  /** One if the ground is flat, and otherwise one for each sheet of the navmesh. */
  levels: Level[];
  levelOf(spot: number): Level;
  navmesh?: Navmesh;
}

/** Metres: ground that strays no more from one height is flat, and this share of it may stray twice as far. */
const [FLAT, DIMPLES] = [0.1, 0.005];
/** Links by which the floor of each sheet reaches into its neighbours, so that a body has room on the seam. */
const OVERLAP = 6;

/** Gives the label 0 to some spots. A list for all the spots is the quicker only if they are many. */
function labelling(some: readonly number[], { spots }: Links): (spot: number) => number {
  if (some.length < spots.count / 100) {
    const isIn = new Set(some);
    return (spot) => (isIn.has(spot) ? 0 : NONE);
  }
  const labels = new Int8Array(spots.count).fill(NONE);
  for (const spot of some) labels[spot] = 0;
  return (spot) => labels[spot];
}

/** What some spots cover, seen from above. */
export function regionOf(spots: readonly number[], links: Links): Region {
  const tracer = new Tracer(links, labelling(spots, links), () => 0);
  return enclosedBy(outlinesOf([tracer.trace(spots)])[0]);
}

/** A sheet's spots, and the ground beyond its seams. */
function withOverlap(sheet: readonly number[], labels: Int32Array, links: Links): number[] {
  const { spots } = links;
  const [label, added] = [labels[sheet[0]], new Map<number, number>()];
  return links.spread([...sheet], (spot, from) => {
    if (labels[spot] === label || labels[spot] === NONE) return false;
    const depth = (added.get(from) ?? 0) + 1;
    const isFree = spots.in(spots.column[spot]).every((other) => labels[other] !== label && !added.has(other));
    return depth <= OVERLAP && isFree && added.set(spot, depth).size > 0;
  });
}

/** `ground` starts with the island that matters most. */
export function surfaceOf(ground: readonly number[], storeys: Level[], links: Links): Surface {
  const { grid, column, count } = links.spots;
  const heights = new Heights(links, ground);
  const strayOf = (spot: number): number => Math.abs(heights.even[spot] - storeys[0].elevation);
  const astray = ground.filter((spot) => strayOf(spot) > FLAT);
  if (astray.length <= DIMPLES * ground.length && astray.every((spot) => strayOf(spot) <= 2 * FLAT)) {
    const level = { ...storeys[0], floor: [regionOf(ground, links)] };
    return { levels: [level], levelOf: () => level };
  }

  const sheets = sheetsOf(ground, links);
  const labels = new Int32Array(count).fill(NONE);
  sheets.forEach((sheet, label) => sheet.forEach((spot) => (labels[spot] = label)));
  const tracer = new Tracer(links, (spot) => labels[spot], (spot) => heights.at(spot)); // prettier-ignore
  const outlines = outlinesOf(sheets.map((sheet) => tracer.trace(sheet)));
  const polygons = outlines.flatMap((outline, label) =>
    polygonsOf(outline, (spot) => labels[spot] === label, links, heights),
  );

  const joins: [Landing, Landing][] = [];
  const levels = sheets.map((sheet) => {
    const spots = withOverlap(sheet, labels, links);
    const labelOf = labelling(spots, links);
    const heightAt = (point: Point): number => {
      const near = (reach: number): number[] =>
        grid.around(point, reach).flatMap((each) => links.spots.in(each).filter((spot) => labelOf(spot) === 0));
      const found = [0, 2].reduce((some, reach) => (some.length > 0 ? some : near(reach)), [] as number[]);
      return heights.at(
        best(found.length > 0 ? found : spots, (spot) => -distance(point, grid.pointOf(column[spot])))!,
      );
    };
    const { name, elevation } = storeyAt(storeys, heights.at(sheet[sheet.length >> 1]));
    const floorAt = (point: Point): string => storeyAt(storeys, heightAt(point)).name;
    return newLevel({ name, elevation, floor: [regionOf(spots, links)], sheet: { heightAt, floorAt, seams: [] } });
  });
  for (const spot of ground) {
    for (let side = 4 * spot; side < 4 * spot + 4; side++) {
      const other = links.to[side];
      if (other === NONE || labels[other] === NONE || labels[other] === labels[spot]) continue;
      const [at, level] = [grid.pointOf(column[spot]), levels[labels[spot]]];
      level.sheet!.seams.push(at);
      if (labels[other] > labels[spot])
        joins.push([
          { level, at },
          { level: levels[labels[other]], at },
        ]);
    }
  }
  return { levels, levelOf: (spot) => levels[labels[spot]], navmesh: { polygons, storeys, joins } };
}

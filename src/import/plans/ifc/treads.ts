// Flights of stairs and ramps, found by following their treads up from one storey to the next.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { inflate, intersect } from '../../../engine/core/geometry/clipping.ts';
import { along, areaOf, boundsOf, directionTo, distance } from '../../../engine/core/geometry/region.ts';
import type { Point, Region } from '../../../engine/core/geometry/region.ts';
import { bendsOf } from '../../../engine/core/geometry/simplify.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import type { Level, Stairs } from '../drawing.ts';
import { NARROWEST } from '../flights.ts';
import { heightOf, type Triangle } from '../levels/triangles.ts';
import { median, midpoint, oblongAlong, oblongAround, piecesOf, withoutGaps, withoutSlivers } from '../shapes.ts';
import type { Element } from './elements.ts';
import { between, coveredBy, topsOf } from './solids.ts';

/** Metres: the highest step, which allows for a tread that is not modelled, and the rise of each slice of a ramp. */
const [RISE, SLICE] = [0.45, 0.15];
/** Metres by which a flight may stop short of a storey's height, and the least bend that is a turn. */
const [SHORT, TURN] = [0.8, 0.15];

interface Tread {
  z: number;
  region: Region;
  /** With the gap that there may be to the next. */
  reach: Region;
  middle: Point;
  area: number;
}

function treadsIn(elements: Element[], low: number, high: number): Tread[] {
  const [flat, slices] = [[] as Triangle[], [] as [number, Region][]];
  for (const element of elements.filter((each) => each.high > low && each.low < high)) {
    if (element.part === 'ramp') {
      const tops = topsOf(element, 0.8);
      for (let z = low; z < high; z += SLICE) slices.push([z + SLICE / 2, between(tops, z, z + SLICE)]);
    } else if (
      element.part === 'stairs' ||
      (element.part === 'slab' && element.high < high - 0.4 && element.high > low + 0.3)
    )
      for (const top of topsOf(element, 0.99)) if (heightOf(top) > low && heightOf(top) < high) flat.push(top);
  }
  // A tread and its finish, or a landing and the top of its flight, are one.
  const heights = new Map<number, Triangle[]>();
  let first = -Infinity;
  for (const top of flat.sort((a, b) => heightOf(a) - heightOf(b))) {
    if (heightOf(top) > first + 0.085) first = heightOf(top);
    addTo(heights, first, top);
  }
  for (const [z, tops] of heights) slices.push([z, withoutSlivers(withoutGaps(coveredBy(tops), 0.02), 0.1)]);
  return slices
    .flatMap(([z, whole]) => piecesOf(whole).map((region) => ({ z, region, area: areaOf(region) })))
    .filter(({ area }) => area > 0.06)
    .map((tread) => ({ ...tread, reach: inflate(tread.region, 0.08), middle: oblongAround(tread.region[0]).middle }))
    .sort((a, b) => a.z - b.z);
}

/** The runs of treads that get from the one height to the other. */
function climbsIn(treads: Tread[], low: number, high: number): Tread[][] {
  const index = new BoxIndex(treads, ({ reach }) => boundsOf(reach));
  const [climbs, trodden] = [[] as Tread[][], new Set<Tread>()];
  const climbFrom = (tread: Tread): Tread[] | undefined => {
    if (trodden.has(tread)) return undefined;
    trodden.add(tread);
    const nexts = index
      .touching(boundsOf(tread.reach))
      .filter(({ z, reach }) => z > tread.z && z < tread.z + RISE && areaOf(intersect(reach, tread.reach)) > 0.02)
      .sort((a, b) => a.z - b.z);
    for (const next of nexts) {
      const rest = climbFrom(next);
      if (rest) return [tread, ...rest];
    }
    return tread.z > high - SHORT ? [tread] : undefined;
  };
  for (const tread of treads.filter(({ z }) => z < low + SHORT)) {
    const climb = climbFrom(tread);
    if (climb && climb.length > 3) climbs.push(climb);
  }
  return climbs;
}

function flightOf(climb: Tread[], lower: Level, upper: Level): Stairs {
  const usual = median(climb.map(({ area }) => area))!;
  const isLanding = (tread?: Tread): boolean => tread === undefined || tread.area > 2.2 * usual;
  // A landing at either end is part of its floor.
  const [start, end] = [climb.findIndex((each) => !isLanding(each)), climb.findLastIndex((each) => !isLanding(each))];
  if (isLanding(climb.at(-1))) upper.doorways.push(climb.at(-1)!.region);
  const treads = climb.slice(start, end + 1);
  const runs = treads.map((tread, i) => {
    const [before, after] = [treads[i - 1], treads[i + 1]].map((each) => (isLanding(each) ? tread : each).middle);
    return oblongAlong(tread.region[0], directionTo(before, after));
  });
  const width = median(runs.flatMap((run, i) => (isLanding(treads[i]) ? [] : run.width)))!;
  const past = (i: number, sign: number, metres: number): Point =>
    along(treads[i].middle, runs[i].direction, sign * (runs[i].length / 2 + metres));
  const points = treads.flatMap((tread, i) => {
    if (!isLanding(tread)) return [tread.middle];
    if (isLanding(treads[i - 1]) || isLanding(treads[i + 1])) return [tread.middle];
    const [onto, off] = [past(i - 1, 1, width / 2), past(i + 1, -1, width / 2)];
    const ahead = runs[i - 1].direction;
    const lead = (off.x - onto.x) * ahead.x + (off.y - onto.y) * ahead.y;
    // The runs may leave a landing at different places, and yet it is crossed squarely.
    const isBack = ahead.x * runs[i + 1].direction.x + ahead.y * runs[i + 1].direction.y < -0.9;
    if (isBack) return lead > 0 ? [along(onto, ahead, lead), off] : [onto, along(off, ahead, -lead)];
    return distance(onto, off) < width / 2 ? [midpoint(onto, off)] : [onto, off];
  });
  const line = [past(0, -1, 0), ...points, past(treads.length - 1, 1, 0)];
  const [from, ...via] = bendsOf(line, TURN).map((i) => line[i]);
  const to = via.pop()!;
  return { from: { level: lower, at: from }, via, to: { level: upper, at: to }, width: Math.max(width, NARROWEST) };
}

/** `levels` are lowest first. */
export function flightsOf(elements: Element[], levels: Level[]): Stairs[] {
  const flights: Stairs[] = [];
  const joining = elements.filter(({ part }) => part === 'stairs' || part === 'ramp' || part === 'slab');
  for (const [i, lower] of levels.entries()) {
    const upper = levels.at(i + 1);
    if (!upper) break;
    const treads = treadsIn(joining, lower.elevation + 0.06, upper.elevation + 0.06);
    for (const climb of climbsIn(treads, lower.elevation, upper.elevation)) flights.push(flightOf(climb, lower, upper));
  }
  return flights;
}

// Builds the surface from a world's floors, stairs and uneven ground.
import { areaOf, side, type Point } from '../core/geometry/region.ts';
import { refuse } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import { waysOf } from '../routing/access.ts';
import { layersOf, type Layer, type Polygons } from '../surface/layers.ts';
import { weld } from '../surface/seams.ts';
import { spotAt, type Spot } from '../surface/spot.ts';
import { Surface } from '../surface/surface.ts';
import type { Flight } from './flight.ts';
import { withHeadroom, type Floor } from './floors.ts';
import type { Frame } from './frame.ts';
import type { WorldSpec } from './schema.ts';
import { openFloor, refuseFlight, stepsOrRefusal } from './stairwells.ts';

/** The slopes at which uneven ground begins to slow people, and at which it slows them as stairs do. */
const SLOPES = { easy: 0.1, stairs: 0.5 };
/** Metres of its width that the end of a flight must open onto. */
const LEAST_MOUTH = 0.3;

/** Checks a navmesh, and turns its polygons anticlockwise. */
export function polygonsOf(navmesh: NonNullable<WorldSpec['navmesh']>, frame: Frame): Polygons {
  const vertices = navmesh.vertices.map(([x, y, z], i): Spot => {
    if (Math.abs(z) > LIMITS.height)
      refuse(['world', 'navmesh', 'vertices', i], `ground may lie at most ${LIMITS.height} m up or down`);
    const local = frame.local({ x, y });
    return { x: Math.round(1000 * local.x) / 1000, y: Math.round(1000 * local.y) / 1000, z };
  });
  const areas = navmesh.polygons.map((polygon, i) => {
    const path = ['world', 'navmesh', 'polygons', i];
    const ring = polygon.map(
      (vertex) =>
        vertices[vertex] ?? refuse(path, `the vertices are numbered 0 to ${vertices.length - 1}, not ${vertex}`),
    );
    if (new Set(polygon).size < polygon.length) refuse(path, 'this polygon has a vertex twice');
    const area = areaOf([ring]);
    const isHollow = (corner: Point, k: number): boolean =>
      Math.sign(area) * side(ring.at(k - 1)!, corner, ring[(k + 1) % ring.length]) < -0.05 * Math.sqrt(Math.abs(area));
    if (ring.some(isHollow)) refuse(path, 'this polygon is not convex');
    return area;
  });
  // One that stands upright winds as most do.
  const usual = Math.sign(areas.reduce((sum, area) => sum + area, 0));
  const polygons = navmesh.polygons.map((polygon, i) =>
    (Math.abs(areas[i]) > 1e-7 ? areas[i] : usual) < 0 ? polygon.toReversed() : polygon,
  );
  return { vertices, polygons };
}

/** The way up a slope without steps, as long as the share of stairs' slowness that it has. */
function uphillOn(slope: Point): Point {
  const steepness = hypot(slope.x, slope.y);
  const scale = clamp((steepness - SLOPES.easy) / (SLOPES.stairs - SLOPES.easy), 0, 1) / (steepness || 1);
  return { x: slope.x * scale, y: slope.y * scale };
}

function unevenGround(polygons: Polygons): ReturnType<typeof layersOf> {
  const ground = layersOf(polygons, false, (_, slope) => uphillOn(slope));
  return ground.layers.length > 0 ? ground : refuse(['world', 'navmesh'], 'this navmesh has no area');
}

export const refuseEnd = (floors: readonly Floor[], flight: Flight, end: number): never =>
  refuseFlight(flight, end ? 'to' : 'from', `does not meet the floor "${floors[flight.floors[end]].name}" here`);

/** `onShut` is told of each end of stairs that opens onto nothing. */
export function buildSurface(
  floors: readonly Floor[],
  flights: readonly Flight[],
  uneven: Polygons | undefined,
  onShut = (flight: Flight, end: number): void => refuseEnd(floors, flight, end),
): Surface {
  const layers: Layer[] = [];
  const outlines: Spot[][] = [];
  floors.forEach((floor, i) => {
    const region = floor.walkable.length > 0 ? openFloor(withHeadroom(floor, floors), i, floor.elevation, flights) : [];
    if (region.length > 0) layers.push({ region, height: floor.elevation, isStairs: false });
    for (const ring of region) outlines.push(ring.map((point) => spotAt(point, floor.elevation)));
  });
  const stairs = flights.filter(({ belt }) => belt === 0).map((flight) => ({ flight, steps: stepsOrRefusal(flight) }));
  const parts = stairs.map(({ flight, steps }) => {
    const sign = Math.sign(flight.to.z - flight.from.z);
    const part = layersOf(steps, true, (polygon, slope) =>
      flight.isRamp ? uphillOn(slope) : { x: sign * steps.onward[polygon].x, y: sign * steps.onward[polygon].y },
    );
    const ways = {
      ...waysOf(flights.indexOf(flight)),
      middle: (flight.from.z + flight.to.z) / 2,
      isRamp: flight.isRamp,
    };
    for (const layer of part.layers) layer.flight = ways;
    return part;
  });
  if (uneven) parts.unshift(unevenGround(uneven));
  const welded = weld(
    [...outlines, ...parts.flatMap((part) => part.outlines)],
    stairs.flatMap(({ steps }) => steps.mouths),
  );
  welded.opened.forEach((metres, mouth) => {
    if (metres < LEAST_MOUTH) onShut(stairs[mouth >> 1].flight, mouth & 1);
  });
  return new Surface([...layers, ...parts.flatMap((part) => part.layers)], welded.outlines);
}

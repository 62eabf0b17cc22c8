// The geometries of GeoJSON and WKT, and the way from longitude and latitude to metres.
import * as z from 'zod/mini';
import { centreOf, type Box, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import type { Geometry } from '../../../engine/core/geometry/wkt.ts';
import { complain } from '../../../engine/core/input/fields.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { cos, sin } from '../../../engine/core/numeric/portable-math.ts';
import { rounded, type Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';
import { frameFor, type Evidence, type Frame } from '../scale.ts';
import { extentOf, type Line } from '../shapes.ts';

export interface GeometryParts {
  points: Point[];
  lines: Line[];
  /** Each an outline and its holes, in any winding. */
  polygons: Region[];
}

/** How many lists deep a geometry's positions lie. */
const DEPTHS = new Map(Object.entries({ Point: 0, LineString: 1, Polygon: 2 }));

/** The first thing that stands where a position, or a list of them, should. An empty geometry is allowed. */
function misfitIn(value: unknown, depth: number, mayBeEmpty: number): { path: number[]; value: unknown } | undefined {
  if (!Array.isArray(value)) return { path: [], value };
  if (value.length === 0 && depth === mayBeEmpty) return undefined;
  if (depth === 0) return Number.isFinite(value[0]) && Number.isFinite(value[1]) ? undefined : { path: [], value };
  for (const [i, item] of value.entries()) {
    const misfit = misfitIn(item, depth - 1, mayBeEmpty);
    if (misfit) return { ...misfit, path: [i, ...misfit.path] };
  }
  return undefined;
}

/** Checks the positions of a geometry in GeoJSON. They are too many to give each a schema. */
export const hasPositions = z.check<{ type?: string; coordinates?: unknown }>((context) => {
  const { type = '', coordinates = [] } = context.value;
  const depth = DEPTHS.get(type.replace(/^Multi/, ''));
  const misfit = depth !== undefined && misfitIn(coordinates, depth + Number(type.startsWith('Multi')), depth);
  if (misfit)
    complain(context, `${JSON.stringify(misfit.value).slice(0, 40)} is no position`, ['coordinates', ...misfit.path]);
});

const pointOf = (position: unknown): Point => ({ x: (position as number[])[0], y: (position as number[])[1] });
const lineOf = (positions: unknown): Line => (positions as unknown[]).map(pointOf);

export function partsOf(
  geometry: Geometry | null | undefined,
  parts: GeometryParts = { points: [], lines: [], polygons: [] },
): GeometryParts {
  const { type = '', coordinates = [], geometries = [] } = geometry ?? {};
  for (const member of geometries) partsOf(member, parts);
  const depth = DEPTHS.get(type.replace(/^Multi/, ''));
  if (depth === undefined) return parts;
  for (const one of (type.startsWith('Multi') ? coordinates : [coordinates]) as unknown[][]) {
    if (one.length === 0) continue;
    if (depth === 0) parts.points.push(pointOf(one));
    else if (depth === 1) parts.lines.push(lineOf(one));
    else parts.polygons.push(one.map(lineOf));
  }
  return parts;
}

/** WGS 84: the radius of the equator in metres, and the square of the eccentricity. */
const EQUATOR = 6_378_137;
const SQUARED_ECCENTRICITY = 0.00669437999014;
const RADIANS = Math.PI / 180;

/** Metres east and north of a point near the plan, if it spans less than so many degrees; else the units are lengths. */
export function frameOnEarth(
  box: Box,
  file: PlanFile,
  brief: Brief,
  mostDegrees: number,
  declared?: Evidence['declared'],
): Frame {
  const { x, y } = centreOf(box);
  const isDegrees = Math.abs(x) <= 180 && Math.abs(y) <= 90 && extentOf(box) < mostDegrees && extentOf(box) > 0;
  if (!isDegrees || declared || brief.told.scale || brief.told.width)
    return frameFor({ box, unit: 'unit', declared: declared ?? { metres: 1, because: 'as is usual' } }, file, brief);
  const [east, north] = (brief.pinned.origin = brief.told.origin ?? [Number(x.toFixed(3)), Number(y.toFixed(3))]);
  const flattening = 1 - SQUARED_ECCENTRICITY * sin(north * RADIANS) * sin(north * RADIANS);
  const across = (RADIANS * EQUATOR) / Math.sqrt(flattening);
  const [perEast, perNorth] = [across * cos(north * RADIANS), (across * (1 - SQUARED_ECCENTRICITY)) / flattening];
  const point = (at: Point): Point => ({ x: (at.x - east) * perEast, y: (at.y - north) * perNorth });
  const extent = Math.max((box.maxX - box.minX) * perEast, (box.maxY - box.minY) * perNorth);
  if (extent > LIMITS.extent)
    file.refuse(`the plan is ${rounded(extent)} m across, and the most is ${LIMITS.extent} m`);
  brief.note('assumed', `x and y are metres east and north of longitude ${east}, latitude ${north}`);
  return {
    scale: perNorth,
    point,
    line: (line) => line.map(point),
    region: (rings) => rings.map((ring) => ring.map(point)),
  };
}

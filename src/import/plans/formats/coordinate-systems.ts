// The coordinate system that a GeoJSON or WKT file declares by its EPSG code.
import { boundsOf, centreOf, distance, type Point } from '../../../engine/core/geometry/region.ts';
import type { Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';
import type { Evidence } from '../scale.ts';
import type { GeometryParts } from './geometries.ts';

/** Other names for the Mercator projection of web maps. */
const WEB_MERCATOR = /^(900913|3785|102100|102113)$/;
/** The share by which a system's lengths may be off and its coordinates still be kept, as UTM's are. */
const DISTORTION = 0.003;

/** From a GeoJSON `crs`, as a name such as `urn:ogc:def:crs:EPSG::2263` or as a code. */
export function codeIn(crs: unknown): string | undefined {
  const written = JSON.stringify(crs ?? '');
  return /CRS:?(84|83|27)/i.test(written) ? undefined : /(\d{4,6})(?:\/\w*\/?)?(?:"|\s*[,}])/.exec(written)?.[1];
}

/**
 * Gives the length of the system's unit, if its lengths are true at the plan's place. Otherwise the points are turned
 * into longitude and latitude.
 */
export async function unitOfSystem(
  code: string | undefined,
  shapes: GeometryParts[],
  file: PlanFile,
  brief: Brief,
): Promise<Evidence['declared']> {
  if (!code || code === '0' || code === '4326' || brief.told.scale || brief.told.width) return undefined;
  const [{ default: proj4 }, { SYSTEMS }] = await Promise.all([import('proj4'), import('./epsg.ts')]);
  const definition = new RegExp(`^${WEB_MERCATOR.test(code) ? 3857 : code} (.*)`, 'm').exec(SYSTEMS)?.[1];
  if (!definition) return void brief.note('warning', `EPSG:${code} is not known: give the scale if it is not 1 m`);
  const all = shapes.flatMap(({ points, lines, polygons }) => [...points, ...lines.flat(), ...polygons.flat(2)]);
  if (definition.includes('+proj=longlat') || all.length === 0) return undefined;

  const complaint = `its coordinates do not fit EPSG:${code}, which it declares`;
  const system = file.decoding(complaint, () => proj4(definition, 'WGS84'));
  const inDegrees = ({ x, y }: Point): Point => {
    const [east, north] = file.decoding(complaint, () => system.forward([x, y]));
    return Number.isFinite(east + north) ? { x: east, y: north } : file.refuse(complaint);
  };
  const centre = centreOf(boundsOf([all]));
  const origin = inDegrees(centre);
  const local = proj4(`+proj=aeqd +lon_0=${origin.x} +lat_0=${origin.y} +ellps=WGS84`);
  const metres = (new proj4.Proj(definition) as { to_meter?: number }).to_meter ?? 1;
  const isTrue = [
    { ...centre, x: centre.x + 100 },
    { ...centre, y: centre.y + 100 },
  ].every(
    (point) =>
      Math.abs(distance(local.forward(inDegrees(point)), local.forward(origin)) / (100 * metres) - 1) < DISTORTION,
  );
  if (isTrue && !definition.includes('+proj=merc')) return { metres, because: `as in EPSG:${code}` };
  for (const point of all) Object.assign(point, inDegrees(point));
  return undefined;
}

// A GeoJSON file's features, in metres and on their levels.
import * as z from 'zod/mini';
import { boundsOf, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import { regionOf } from '../../../engine/core/geometry/shape.ts';
import type { Geometry } from '../../../engine/core/geometry/wkt.ts';
import { isRecord } from '../../../engine/core/input/fields.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import type { Brief } from '../brief.ts';
import { newLevel, type Level } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import { roleOfName } from '../roles.ts';
import { isClosed, type Line } from '../shapes.ts';
import { useOfRoom } from '../uses.ts';
import { codeIn, unitOfSystem } from './coordinate-systems.ts';
import { tagsOfAll } from './geojson-tags.ts';
import { frameOnEarth, hasPositions, partsOf, type GeometryParts } from './geometries.ts';
import { levelsOf, partOf, type Part, type Tags } from './osm-tags.ts';

/** Metres. */
const STOREY = 4;

export interface Feature {
  tags: Tags;
  part?: Part;
  /** Lowest first. */
  levels: Level[];
  region: Region;
  lines: Line[];
  points: Point[];
}

interface Written extends Geometry {
  features?: Written[];
  geometry?: Geometry | null;
  properties?: Record<string, unknown> | null;
  crs?: unknown;
}

const FORM: z.ZodMiniType = z
  .object({
    type: z.optional(z.string()),
    coordinates: z.optional(z.unknown()),
    features: z.nullish(z.array(z.lazy(() => FORM))),
    geometry: z.nullish(z.lazy(() => FORM)),
    geometries: z.optional(z.array(z.nullable(z.lazy(() => FORM)))),
  })
  .check(hasPositions);

function collectionIn(file: PlanFile): Written {
  const whole = file.json(z.unknown()) as Written;
  if (!isRecord(whole) || !whole.type) file.refuse('expected GeoJSON, with a "type" such as "FeatureCollection"');
  file.require(FORM, whole, file.text());
  return whole;
}

/** IMDF keeps each type of feature in a file of its own, and its units are the plan. */
async function restOfImdf(file: PlanFile, brief: Brief): Promise<Written[]> {
  if (!/(^|[/\\])unit\.geojson$/.test(file.name)) return [];
  const names = ['level.geojson', 'opening.geojson', 'amenity.geojson'];
  const files = await Promise.all(names.map((name) => file.beside(name)));
  brief.list(
    'assumed',
    'these files beside it are part of the plan',
    names.filter((_, i) => files[i]),
  );
  return files.flatMap((other) => (other && collectionIn(other).features) ?? []);
}

const isPassage = (name: string): boolean => ['corridor', 'lobby', 'stairwell'].includes(useOfRoom(name) ?? '');

/** For a file with no indoor tags. Where several polygons have the names of rooms, all that have names are rooms. */
function plainPart(
  { name, type, kind, layer, door }: Tags,
  { polygons, lines }: GeometryParts,
  hasRooms: boolean,
): Part | undefined {
  if (door !== undefined && polygons.length === 0) return 'door';
  const role = [kind, type, layer, name].map((word) => roleOfName(word ?? '')).find(Boolean);
  if (role === 'wall' || role === 'door') return role;
  if (polygons.length > 0 && [kind, type, layer].some((word) => /^rooms?$/i.test(word ?? ''))) return 'room';
  if (hasRooms && /^structure$/i.test(name ?? '')) return 'wall';
  if (hasRooms && polygons.length > 0 && name && !role && !isPassage(name)) return 'room';
  return polygons.length > 0 ? 'open' : lines.length > 0 && role !== 'ignored' ? 'wall' : undefined;
}

export async function featuresIn(file: PlanFile, brief: Brief): Promise<{ features: Feature[]; levels: Level[] }> {
  const whole = collectionIn(file);
  const written = [...(whole.features ?? [whole]), ...(await restOfImdf(file, brief))];
  const shapes = written.map((each) => partsOf(each.type === 'Feature' || each.geometry ? each.geometry : each));
  const all = tagsOfAll(
    written,
    shapes.map(({ polygons }) => polygons.length > 0),
  ).map((tags, i) => ({
    tags,
    parts: shapes[i],
  }));
  const unit = await unitOfSystem(
    codeIn(whole.crs),
    all.map(({ parts }) => parts),
    file,
    brief,
  );
  const isTagged = all.some(({ tags }) => !tags.feature_type && ['room', 'open', 'path'].includes(partOf(tags) ?? ''));
  const named = all.filter(
    ({ tags: { name = '' }, parts }) => parts.polygons.length > 0 && useOfRoom(name) && !isPassage(name),
  );
  const hasRooms = named.length > 2;
  const wanted = all.flatMap(({ tags, parts }) => {
    const pairs = Object.entries(tags).map(([key, value]) => `${key}=${value}`);
    const told = brief.roleOf(tags.name ?? '', ...pairs);
    const part =
      told === 'floor'
        ? 'open'
        : (told ?? (isTagged || tags.feature_type ? partOf(tags) : plainPart(tags, parts, hasRooms)));
    return part === 'ignored' ? [] : { tags, parts, part };
  });
  const floors = wanted.filter(({ part }) => part === 'room' || part === 'open' || part === 'path');
  const outlines = floors.flatMap(({ parts }) => [...parts.polygons.flat(), ...parts.lines]);
  if (outlines.length === 0) file.refuse('the GeoJSON has no rooms, corridors, paths or other polygons to walk on');
  const frame = frameOnEarth(boundsOf(outlines), file, brief, 1, unit);

  const numbers = [...new Set(floors.flatMap(({ tags }) => (levelsOf(tags).length > 0 ? levelsOf(tags) : 0)))];
  if (numbers.length > LIMITS.floors) file.refuse(`a plan may have at most ${LIMITS.floors} floors`);
  numbers.sort((a, b) => Math.abs(a) - Math.abs(b) || b - a);
  const levels = new Map(
    numbers.map((number) => [number, newLevel({ name: `level ${number}`, elevation: STOREY * number })]),
  );
  if (levels.size > 1)
    brief.note('assumed', `levels are ${STOREY} m apart, and what has no level is on level ${numbers[0]}`);
  const features = wanted.map(({ tags, part, parts: { points, lines, polygons } }): Feature => {
    // An area that was exported as a line is still an area.
    const isArea = (line: Line): boolean =>
      part === 'room' || part === 'outline' || (isClosed(line) && (part === 'open' || tags.area === 'yes'));
    const rings = [...polygons, ...lines.filter(isArea).map((line) => [line])].map(frame.region);
    const own = levelsOf(tags);
    return {
      tags,
      part,
      levels: (own.length > 0 ? own : numbers.slice(0, 1)).flatMap((number) => levels.get(number) ?? []),
      region: rings.length > 0 ? regionOf(rings, { x: 0, y: 0 }) : [],
      lines: lines.filter((line) => !isArea(line)).map(frame.line),
      points: points.map(frame.point),
    };
  });
  return { features, levels: [...levels.values()] };
}

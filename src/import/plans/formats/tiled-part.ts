// The form of a Tiled map's parts.
import * as z from 'zod/mini';
import type { Point } from '../../../engine/core/geometry/region.ts';
import type { Properties } from '../properties.ts';

/** Any part of a map, under the keys of Tiled's JSON. */
export interface Part {
  name?: string;
  type?: string;
  class?: string;
  id?: number;
  gid?: number;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  rotation?: number;
  opacity?: number;
  offsetx?: number;
  offsety?: number;
  visible?: boolean | number;
  properties?: { name: string; value: unknown }[] | Properties;
  ellipse?: boolean;
  polygon?: Point[];
  polyline?: Point[];
  text?: unknown;
  template?: string;
  object?: Part;
  objects?: Part[];
  objectgroup?: Part;
  layers?: Part[];
  chunks?: Part[];
  data?: number[] | string;
  encoding?: string;
  compression?: string;
  source?: string;
  image?: string;
  imagewidth?: number;
  imageheight?: number;
  firstgid?: number;
  objectalignment?: string;
  tileoffset?: Part;
  tilerendersize?: string;
  tiles?: Part[] | Record<string, Part>;
  tileproperties?: Record<string, Properties>;
  tileset?: Part;
  tilesets?: Part[];
  tilewidth?: number;
  tileheight?: number;
  orientation?: string;
  infinite?: boolean | number;
  hexsidelength?: number;
  staggeraxis?: string;
  staggerindex?: string;
}

const each = (keys: string, form: z.ZodMiniType): Record<string, z.ZodMiniType> =>
  Object.fromEntries(keys.split(' ').map((key) => [key, z.optional(form)]));

const part = z.lazy(() => PART);
const byId = (entry: z.ZodMiniType): z.ZodMiniType => z.record(z.string(), entry);

/** Holds the types of the keys that are read. The tiles of a layer are checked as they are unpacked. */
export const PART: z.ZodMiniType = z.object({
  ...each('name type class template source image objectalignment orientation', z.string()),
  ...each('id gid firstgid x y width height rotation opacity offsetx offsety', z.number()),
  ...each('imagewidth imageheight tilewidth tileheight hexsidelength', z.number()),
  ...each('polygon polyline', z.array(z.object({ x: z.number(), y: z.number() }))),
  ...each('object objectgroup tileset tileoffset', part),
  ...each('objects layers chunks tilesets', z.array(part)),
  data: z.optional(z.custom((data) => typeof data === 'string' || Array.isArray(data), 'expected a list or text')),
  properties: z.nullish(z.union([z.array(z.object({})), z.object({})])),
  tiles: z.optional(z.union([z.array(part), byId(part)])),
  tileproperties: z.optional(byId(z.object({}))),
});

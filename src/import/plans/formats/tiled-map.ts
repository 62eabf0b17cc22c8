// A Tiled map, read into one form from TMX or JSON, with its tilesets and templates.
import { basename, dirname, join } from 'pathe';
import type { Point } from '../../../engine/core/geometry/region.ts';
import { readXml, type XmlElement } from '../../../text/xml.ts';
import type { Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';
import type { Properties } from '../properties.ts';
import { PART, type Part } from './tiled-part.ts';

const TEXTS = new Set(['name', 'type', 'class', 'source', 'template', 'version']);
const LAYERS = new Set(['layer', 'objectgroup', 'group']);

function propertyOf({ attributes: { name, type, value }, text }: XmlElement): { name: string; value: unknown } {
  return {
    name,
    value: type === 'bool' ? value === 'true' : type === 'int' || type === 'float' ? Number(value) : (value ?? text),
  };
}

const tilesIn = ({ text, children }: XmlElement, data: XmlElement): Part['data'] =>
  data.attributes.encoding ? text : children.map(({ attributes }) => Number(attributes.gid ?? 0));

function fromXml(element: XmlElement): Part {
  const all = (name: string): XmlElement[] => element.children.filter((child) => child.name === name);
  const first = <T>(name: string, read: (child: XmlElement) => T): T | undefined => all(name).slice(0, 1).map(read)[0];
  const points = ({ attributes }: XmlElement): Point[] =>
    (attributes.points ?? '')
      .trim()
      .split(/\s+/)
      .map((pair) => ({ x: Number(pair.split(',')[0]), y: Number(pair.split(',')[1]) }));
  const own = Object.entries(element.attributes).map(([key, value]) => [
    key,
    TEXTS.has(key) || Number.isNaN(Number(value)) ? value : Number(value),
  ]);
  const [data] = all('data');
  const chunks = data?.children.filter(({ name }) => name === 'chunk');
  const parts: Part = {
    properties: first('properties', ({ children }) => children.map(propertyOf)),
    ellipse: first('ellipse', () => true),
    text: first('text', () => true),
    polygon: first('polygon', points),
    polyline: first('polyline', points),
    image: first('image', ({ attributes }) => attributes.source),
    imagewidth: first('image', fromXml)?.width,
    imageheight: first('image', fromXml)?.height,
    tileoffset: first('tileoffset', fromXml),
    encoding: data?.attributes.encoding,
    compression: data?.attributes.compression,
    chunks: chunks?.length ? chunks.map((chunk) => ({ ...fromXml(chunk), data: tilesIn(chunk, data) })) : undefined,
    data: data && !chunks.length ? tilesIn(data, data) : undefined,
    ...(element.name === 'tile' && { objectgroup: first('objectgroup', fromXml) }),
    ...(element.name === 'template' && { object: first('object', fromXml), tileset: first('tileset', fromXml) }),
    ...(element.name === 'tileset' && { tiles: all('tile').map(fromXml) }),
    ...(element.name === 'objectgroup' && { objects: all('object').map(fromXml) }),
    ...(element.name === 'map' && { tilesets: all('tileset').map(fromXml) }),
    ...(['map', 'group'].includes(element.name) && {
      layers: element.children.filter(({ name }) => LAYERS.has(name)).map(fromXml),
    }),
  };
  return Object.fromEntries([...own, ...Object.entries(parts).filter(([, value]) => value !== undefined)]);
}

function partIn(file: PlanFile): Part {
  const text = file.text().trimStart();
  if (!text.startsWith('<')) return file.json(PART) as Part;
  const part = fromXml(readXml(text, file.name).children[0]);
  file.require(PART, part);
  return part;
}

export const propertiesOf = (...parts: (Part | undefined)[]): Properties =>
  Object.fromEntries(
    parts.flatMap((part) => {
      const written = part?.properties ?? [];
      return Array.isArray(written) ? written.map(({ name, value }) => [name, value]) : Object.entries(written);
    }),
  );

export const withoutFlips = (id: number): number => id & 0x0fffffff;

export interface TiledMap extends Part {
  /** The tile's own data, if it has any, and its tileset. */
  tile(id: number): { tile?: Part; tileset?: Part };
}

export async function readMap(file: PlanFile, brief: Brief): Promise<TiledMap> {
  const map = partIn(file);
  if (!map.layers || !(map.tilewidth! > 0 && map.tileheight! > 0))
    file.refuse('expected a Tiled map, with its layers and the size of its tiles');
  const [opened, missing] = [new Map<string, Part>(), [] as string[]];
  const open = async (path: string): Promise<Part> => {
    if (!opened.has(path)) {
      const other = await file.beside(path);
      if (!other) missing.push(path);
      opened.set(path, other ? partIn(other) : {});
    }
    return opened.get(path)!;
  };
  const [tilesets, tiles] = [[] as Part[], new Map<number, Part>()];
  const add = async (written: Part): Promise<Part> => {
    const tileset = { ...written, ...(written.source ? await open(written.source) : {}) };
    tilesets.push(tileset);
    const { firstgid = 1, tiles: own = [], tileproperties = {} } = tileset;
    for (const [key, tile] of Object.entries(own)) tiles.set(firstgid + (tile.id ?? Number(key)), tile);
    for (const [key, properties] of Object.entries(tileproperties))
      tiles.set(firstgid + Number(key), { ...tiles.get(firstgid + Number(key)), properties });
    return tileset;
  };
  for (const written of map.tilesets ?? []) await add(written);
  const objectsIn = ({ layers = [], objects = [] }: Part): Part[] => [...objects, ...layers.flatMap(objectsIn)];
  for (const object of objectsIn(map).filter(({ template }) => template)) {
    const { object: base = {}, tileset: from } = await open(object.template!);
    const source = from?.source && join(dirname(object.template!), from.source);
    // A template's tileset need not be among the map's, and then gets ids beyond any that a map uses.
    const tileset =
      source &&
      (tilesets.find((each) => each.source && basename(each.source) === basename(source)) ??
        (await add({ source, firstgid: 0x8000000 + 0x20000 * tilesets.length })));
    const gid = base.gid && tileset ? base.gid - (from?.firstgid ?? 1) + (tileset.firstgid ?? 1) : undefined;
    Object.assign(object, { ...base, gid, ...object, properties: propertiesOf(base, object) });
  }
  brief.list(
    'warning',
    'these files are not beside the map, so what they say of collisions and names is missing',
    missing,
  );
  return {
    ...map,
    tile: (id) => ({ tile: tiles.get(id), tileset: tilesets.findLast(({ firstgid = 1 }) => firstgid <= id) }),
  };
}

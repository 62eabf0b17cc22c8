// A Tiled map's layers, out of their groups, each with its part in the plan and its tiles.
import { decompressSync } from 'fflate';
import { decompress as decompressZstd } from 'fzstd';
import type { Point } from '../../../engine/core/geometry/region.ts';
import { fromBase64 } from '../../../engine/core/numeric/base64.ts';
import type { Brief } from '../brief.ts';
import { MOST_CELLS } from '../cells.ts';
import type { PlanFile } from '../plan-file.ts';
import { solidIn, type Properties } from '../properties.ts';
import { isCollision, roleOfName, type Role } from '../roles.ts';
import { propertiesOf, type TiledMap } from './tiled-map.ts';
import type { Part } from './tiled-part.ts';

export interface Layer {
  part: Part;
  name: string;
  /** A `wall` blocks the way with all that is on it. */
  role?: Role;
  properties: Properties;
  /** It is not hidden, and nor is any group that it lies in. */
  isShown: boolean;
  /** In pixels of the screen. */
  offset: Point;
  /** Those that hold a tile. An id has the bits that flip it. */
  cells: (Point & { id: number })[];
}

/** Cells that hold a tile, in all the layers. */
const MOST_TILES = 10_000_000;

function unpacked(text: string, { name, compression }: Part, count: number, file: PlanFile): Uint32Array {
  // A buffer of the right size keeps a small file from unpacking into a vast one.
  const out = new Uint8Array(4 * count);
  const bytes = file.decoding(`the tiles of the layer "${name}" are damaged, and cannot be unpacked`, () => {
    const packed = fromBase64(text.replace(/\s/g, ''));
    if (!compression) return packed;
    return compression === 'zstd' ? decompressZstd(packed, out) : decompressSync(packed, { out });
  });
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

function idsOf({ data = [], width = 0, height = 0 }: Part, layer: Part, file: PlanFile): number[] | Uint32Array {
  const [{ name, encoding, compression }, count] = [layer, width * height];
  let ids: number[] | Uint32Array;
  if (typeof data !== 'string') ids = data;
  else if (encoding === 'csv')
    ids = data
      .split(/[\s,]+/, count + 2)
      .filter(Boolean)
      .map(Number);
  else if (compression && !['zlib', 'gzip', 'zstd'].includes(compression))
    file.refuse(`the layer "${name}" has the unknown compression "${compression}"`);
  else ids = unpacked(data, layer, Math.max(count, 0), file);
  if (Array.isArray(ids) && !ids.every(Number.isInteger))
    file.refuse(`the layer "${name}" has a tile that is not a whole number`);
  if (ids.length === count) return ids;
  return file.refuse(
    `the layer "${name}" has too ${ids.length < count ? 'few' : 'many'} tiles for ${width} × ${height}`,
  );
}

const chunksOf = ({ part, role }: Layer): Part[] =>
  role === 'ignored' ? [] : (part.chunks ?? (part.data?.length ? [{ ...part, x: 0, y: 0 }] : []));

/** The tiles are counted before any is kept, so that a refusal takes little memory. */
function fill(layers: Layer[], file: PlanFile): void {
  const sizes = layers.flatMap(chunksOf).map(({ width = 0, height = 0 }) => Math.abs(width * height));
  if (!(sizes.reduce((a, b) => a + b, 0) <= MOST_CELLS)) file.refuse(`the layers have over ${MOST_CELLS} cells`);
  const chunks = layers.flatMap((layer) =>
    chunksOf(layer).map((chunk) => ({ layer, chunk, ids: idsOf(chunk, layer.part, file) })),
  );
  let tiles = 0;
  for (const { ids } of chunks) for (const id of ids) if (id !== 0) tiles++;
  if (tiles > MOST_TILES) file.refuse(`the layers have over ${MOST_TILES} tiles`);
  for (const { layer, chunk, ids } of chunks) {
    const { x = 0, y = 0, width = 1 } = chunk;
    for (let i = 0; i < ids.length; i++)
      if (ids[i] !== 0) layer.cells.push({ x: x + (i % width), y: y + Math.floor(i / width), id: ids[i] });
  }
}

export function layersOf(map: TiledMap, file: PlanFile, brief: Brief): Layer[] {
  const flatten = (part: Part, above: Part[]): Part[][] =>
    part.layers?.flatMap((inner) => flatten(inner, [...above, part])) ?? [[...above, part]];
  const chains = map.layers!.flatMap((part) => flatten(part, []));
  const collides = (chain: Part[]): boolean =>
    solidIn(propertiesOf(...chain)) ?? chain.some(({ name = '' }) => isCollision(name));
  const hasCollisionTiles = chains.some((chain) => collides(chain) && !chain.at(-1)!.objects);
  const layers = chains.map((chain): Layer => {
    const [names, properties] = [chain.map(({ name = '' }) => name.trim()), propertiesOf(...chain)];
    const named = roleOfName(names.at(-1)!) ?? names.map(roleOfName).find((role) => role === 'wall');
    // Beside a collision layer, a layer of walls is only their picture.
    const isPicture = named === 'wall' && (hasCollisionTiles || brief.told.walls || solidIn(properties) === false);
    const role =
      brief.roleOf(...names) ??
      (collides(chain) && !brief.told.walls ? 'wall' : isPicture || named === 'floor' ? undefined : named);
    const [x, y] = (['offsetx', 'offsety'] as const).map((key) =>
      chain.reduce((total, each) => total + (each[key] ?? 0), 0),
    );
    const isShown = chain.every(({ visible = true }) => visible);
    return { part: chain.at(-1)!, name: names.at(-1)!, role, properties, isShown, offset: { x, y }, cells: [] };
  });
  fill(layers, file);
  return layers;
}

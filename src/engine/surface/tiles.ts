// The ground cut along a grid. A tile is the part of one layer in one cell, and is what a change rebuilds.
import { intersect } from '../core/geometry/clipping.ts';
import { boundsOf, boxesTouch, grown, ringAround, type Box, type Point, type Region } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { Faces, heightOn, heightsIn } from './faces.ts';
import type { Layer } from './layers.ts';
import { SEAM } from './seams.ts';
import { areLevel, type Footprint } from './spot.ts';

export interface Tile extends Footprint {
  id: number;
  layer: Layer;
  /** A floor has none. */
  faces: Faces | undefined;
  /** Those that may lie edge to edge with it. */
  neighbours: Tile[];
}

/** Metres across a cell, unless the ground is so large that it would be more cells across than the most. */
const CELL = 32;
const MOST_ACROSS = 48;

/** The height of a tile's ground at a point, or at its nearest within so many metres. Not a number if there is none. */
export function heightAt({ faces, low }: Tile, point: Point, within = 1): number {
  if (!faces) return low;
  const face = faces.nearest(point, within);
  return face ? heightOn(face, point.x, point.y) : NaN;
}

/** Whether a shape stands on a tile's ground, or within so many metres of it. */
export function standsOn(tile: Tile, footprint: Footprint, metres: number): boolean {
  const box = grown(footprint.box, metres);
  if (!boxesTouch(box, tile.box) || !areLevel(tile, footprint)) return false;
  const faces = tile.faces ? [...tile.faces.near(box)] : undefined;
  return faces?.some((face) => boxesTouch(face.box, box) && areLevel(heightsIn(face, box), footprint)) ?? true;
}

/** Where the cells begin and end along one axis, in whole millimetres. */
function bordersOf(least: number, most: number): number[] {
  const count = clamp(Math.ceil((most - least) / CELL), 1, MOST_ACROSS);
  // The odd start keeps borders off the round figures that walls are drawn at.
  const [start, width] = [least - 0.137, Math.ceil((1000 * (most - least + 0.2)) / count) / 1000];
  return Array.from({ length: count + 1 }, (_, i) => Math.round(1000 * (start + i * width)) / 1000);
}

function cellAlong(borders: readonly number[], value: number): number {
  const cell = Math.floor((value - borders[0]) / (borders[1] - borders[0]));
  return clamp(cell, 0, borders.length - 2) | 0;
}

export class Tiles {
  readonly all: Tile[] = [];
  readonly bounds: Box;
  private readonly xs: number[];
  private readonly ys: number[];
  private readonly cells: Tile[][];

  constructor(layers: readonly Layer[]) {
    this.bounds = boundsOf(layers.flatMap(({ region }) => region));
    this.xs = bordersOf(this.bounds.minX, this.bounds.maxX);
    this.ys = bordersOf(this.bounds.minY, this.bounds.maxY);
    this.cells = Array.from({ length: (this.xs.length - 1) * (this.ys.length - 1) }, () => []);
    for (const layer of layers) this.cut(layer, layer.region, layer.height);
    for (const tile of this.all)
      tile.neighbours = this.touching(grown(tile.box, 2 * SEAM.gap)).filter(
        (near) => near !== tile && areLevel(near, tile),
      );
  }

  /** Those of every layer in the cell that holds a point. */
  at(x: number, y: number): readonly Tile[] {
    return this.cells[cellAlong(this.ys, y) * (this.xs.length - 1) + cellAlong(this.xs, x)];
  }

  /** At any height, in an order that depends on the tiles alone. */
  touching(box: Box): Tile[] {
    const { xs, ys } = this;
    const found: Tile[] = [];
    for (let row = cellAlong(ys, box.minY); row <= cellAlong(ys, box.maxY); row++) {
      for (let column = cellAlong(xs, box.minX); column <= cellAlong(xs, box.maxX); column++)
        for (const tile of this.cells[row * (xs.length - 1) + column]) if (boxesTouch(tile.box, box)) found.push(tile);
    }
    return found;
  }

  /** Those that a shape stands on, or within so many metres of. */
  under(footprint: Footprint, metres = 0): Tile[] {
    return this.touching(grown(footprint.box, metres)).filter((tile) => standsOn(tile, footprint, metres));
  }

  /** Halves a region until each piece lies in one cell, so that a large floor is not clipped once for every cell. */
  private cut(layer: Layer, region: Region, height: Layer['height']): void {
    if (region.length === 0) return;
    const box = boundsOf(region);
    const inner = grown(box, -0.0001);
    const [left, right] = [cellAlong(this.xs, inner.minX), cellAlong(this.xs, inner.maxX)];
    const [bottom, top] = [cellAlong(this.ys, inner.minY), cellAlong(this.ys, inner.maxY)];
    const faces =
      typeof height === 'number' ? undefined : height.filter((face) => boxesTouch(face.box, grown(box, 0.01)));
    if (left < right || bottom < top) {
      const [x, y] = [this.xs[(left + right + 1) >> 1], this.ys[(bottom + top + 1) >> 1]];
      const halves = right - left > top - bottom ? [{ maxX: x }, { minX: x }] : [{ maxY: y }, { minY: y }];
      for (const half of halves)
        this.cut(layer, intersect([ringAround({ ...grown(box, 1), ...half })], region), faces ?? height);
      return;
    }
    const heights = faces?.map((face) => heightsIn(face, box)) ?? [{ low: height as number, high: height as number }];
    const low = heights.reduce((least, one) => Math.min(least, one.low), Infinity);
    const high = heights.reduce((most, one) => Math.max(most, one.high), -Infinity);
    const id = this.all.length;
    this.all.push({ id, region, box, low, high, layer, faces: faces && new Faces(faces, box), neighbours: [] });
    this.cells[bottom * (this.xs.length - 1) + left].push(this.all[id]);
  }
}

/** Metres from a tile within which a thing can matter to it: the widest body's radius, at a corner. */
const AROUND = 3.1;

/** Things that lie on the ground, listed for each tile in the order of their ids. */
export class TileContents<T extends Footprint & { id: number }> {
  readonly all = new Map<number, T>();
  /** Rises with every change. */
  version = 0;
  private readonly lists: T[][];

  constructor(private readonly tiles: Tiles) {
    this.lists = tiles.all.map(() => []);
  }

  /** Those within so many metres of a tile. */
  on(tile: Tile, metres: number): T[] {
    return this.lists[tile.id].filter((thing) => standsOn(tile, thing, metres));
  }

  add(thing: T): void {
    this.all.set(thing.id, thing);
    this.version++;
    for (const list of this.listsOf(thing)) list.splice(list.findLastIndex(({ id }) => id < thing.id) + 1, 0, thing);
  }

  remove(id: number): void {
    const thing = this.all.get(id);
    if (!thing) return;
    this.all.delete(id);
    this.version++;
    for (const list of this.listsOf(thing)) list.splice(list.indexOf(thing), 1);
  }

  private listsOf(thing: T): T[][] {
    return this.tiles.under(thing, AROUND).map(({ id }) => this.lists[id]);
  }
}

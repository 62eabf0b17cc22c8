// Where a Tiled map's cells and objects lie on the ground, counted in tiles with y down.
import { applyToPoint, compose, rotateDEG, translate } from 'transformation-matrix';
import { boundsOf, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import { MOST_CELLS, outlineOfCells } from '../cells.ts';
import type { PlanFile } from '../plan-file.ts';
import { arc, closed, rectangle, type Line } from '../shapes.ts';
import { withoutFlips, type TiledMap } from './tiled-map.ts';
import type { Part } from './tiled-part.ts';

const [ACROSS, DOWN, DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];

/** A shape's line in pixels. A point is a line of one point. */
export function lineOf(
  { x = 0, y = 0, width = 0, height = 0, rotation = 0, ellipse, polygon, polyline }: Part,
  anchor = { x: 0, y: 0 },
): Line {
  const [minX, minY] = [-anchor.x * width, -anchor.y * height];
  const box = closed(rectangle({ minX, minY, maxX: minX + width, maxY: minY + height }));
  const oval = (): Line => arc({ x: width / 2, y: height / 2 }, { x: width / 2, y: 0 }, { x: 0, y: height / 2 });
  const line =
    polyline ?? (polygon && closed(polygon)) ?? (width * height === 0 ? box.slice(0, 1) : ellipse ? oval() : box);
  const matrix = compose(translate(x, y), rotateDEG(rotation));
  return line.map((point) => applyToPoint(matrix, point));
}

/** Which point of its picture a tile object's x and y give, as shares from the top left. */
export function anchorOf(map: TiledMap, { gid }: Part): Point {
  if (!gid) return { x: 0, y: 0 };
  const written = map.tile(withoutFlips(gid)).tileset?.objectalignment ?? 'unspecified';
  const words = written !== 'unspecified' ? written : map.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  return {
    x: /left/.test(words) ? 0 : /right/.test(words) ? 1 : 0.5,
    y: /top/.test(words) ? 0 : /bottom/.test(words) ? 1 : 0.5,
  };
}

/** The shapes drawn on a tile in the collision editor, as shares of its picture, flipped as its id says and moved as its tileset does. */
export function collidersOf(map: TiledMap, id: number): { lines: Line[]; size: Point } {
  const { tile, tileset } = map.tile(withoutFlips(id));
  const { imagewidth, imageheight, width = imagewidth, height = imageheight } = tile ?? {};
  const size = {
    x: width ?? tileset?.tilewidth ?? map.tilewidth!,
    y: height ?? tileset?.tileheight ?? map.tileheight!,
  };
  const turned = id & DIAGONAL ? { x: size.y, y: size.x } : size;
  const drawn = tileset?.tilerendersize === 'grid' ? { x: map.tilewidth!, y: map.tileheight! } : turned;
  const { x: right = 0, y: down = 0 } = tileset?.tileoffset ?? {};
  const flipped = (point: Point): Point => {
    const [x, y] = id & DIAGONAL ? [point.y / size.y, point.x / size.x] : [point.x / size.x, point.y / size.y];
    return { x: (id & ACROSS ? 1 - x : x) + right / drawn.x, y: (id & DOWN ? 1 - y : y) + down / drawn.y };
  };
  return {
    size: drawn,
    lines: (tile?.objectgroup?.objects ?? [])
      .map((shape) => lineOf(shape).map(flipped))
      .filter((line) => line.length > 1),
  };
}

export class Grid {
  readonly isSquare: boolean;
  /** Pixels in a tile's length, across and down. An isometric map is laid flat. */
  private readonly pixels: Point;

  constructor(
    private readonly map: TiledMap,
    private readonly file: PlanFile,
  ) {
    const { orientation = 'orthogonal', tilewidth = 1, tileheight = 1 } = map;
    this.isSquare = orientation !== 'staggered' && orientation !== 'hexagonal';
    this.pixels = {
      isometric: { x: tileheight, y: tileheight },
      staggered: { x: tilewidth / Math.SQRT2, y: tileheight / Math.SQRT2 },
      hexagonal: { x: tilewidth, y: tilewidth },
    }[orientation] ?? { x: tilewidth, y: tileheight };
  }

  /** An isometric map's objects are placed along its own axes, whereas a layer's `offset` is on the screen. */
  fromPixels(line: Line, offset: Point): Line {
    const { orientation, tilewidth = 1, tileheight = 1 } = this.map;
    const across = (offset.x * tileheight) / tilewidth;
    const shift = orientation === 'isometric' ? { x: offset.y + across, y: offset.y - across } : offset;
    return line.map(({ x, y }) => ({ x: (x + shift.x) / this.pixels.x, y: (y + shift.y) / this.pixels.y }));
  }

  /** A staggered map's diamonds are hexagons with two sides of no length. */
  private hexagon(cell: Point): Line {
    const { tilewidth = 1, tileheight = 1, hexsidelength = 0, staggeraxis, staggerindex, orientation } = this.map;
    const turned = ({ x, y }: Point): Point => (staggeraxis === 'x' ? { x: y, y: x } : { x, y });
    const [{ x: column, y: row }, { x: wide, y: tall }] = [turned(cell), turned({ x: tilewidth, y: tileheight })];
    const slope = (tall - (orientation === 'hexagonal' ? hexsidelength : 0)) / 2;
    const [left, top] = [
      wide * (column + ((row & 1) === (staggerindex === 'even' ? 0 : 1) ? 0.5 : 0)),
      row * (tall - slope),
    ];
    const corners = [[0.5, 0], [0, slope], [0, tall - slope], [0.5, tall], [1, tall - slope], [1, slope]]; // prettier-ignore
    const ring = corners.map(([share, down]) => turned({ x: left + share * wide, y: top + down }));
    return this.fromPixels(staggeraxis === 'x' ? ring.reverse() : ring, { x: 0, y: 0 });
  }

  /** The outlines of some cells, which wind as a region's do once y is turned up. */
  outline(cells: readonly Point[]): Region {
    if (!this.isSquare || cells.length === 0) return cells.map((cell) => this.hexagon(cell));
    const { minX, minY, maxX, maxY } = boundsOf([cells]);
    const [width, height] = [maxX - minX + 1, maxY - minY + 1];
    if (width * height > MOST_CELLS) this.file.refuse(`the map spans over ${MOST_CELLS} tiles`);
    // A few cells that lie far apart are not worth a grid.
    if (width * height > 1000 * cells.length)
      return cells.map(({ x, y }) => rectangle({ minX: x, minY: y, maxX: x + 1, maxY: y + 1 }).toReversed());
    const set = new Uint8Array(width * height);
    for (const { x, y } of cells) set[(y - minY) * width + x - minX] = 1;
    const rings = outlineOfCells(width, height, (x, y) => set[y * width + x] === 1, this.file);
    return rings.map((ring) => ring.map(({ x, y }) => ({ x: x + minX, y: y + minY })));
  }
}

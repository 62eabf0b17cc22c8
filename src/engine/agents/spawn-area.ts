// Finding room for someone to come in.
import { inflate, intersect } from '../core/geometry/clipping.ts';
import { Mesh } from '../core/geometry/mesh.ts';
import { along, distance } from '../core/geometry/region.ts';
import type { Bodies } from '../avoidance/motion-engine.ts';
import { addTo } from '../core/numeric/maps.ts';
import { Lottery } from '../core/random/lottery.ts';
import type { Random } from '../core/random/random.ts';
import type { Layer } from '../surface/layers.ts';
import type { Navmesh } from '../surface/navmesh.ts';
import {
  heightFrom,
  isLevelWith,
  isUnderfoot,
  SAME_LEVEL,
  spotAt,
  type Footprint,
  type Spot,
} from '../surface/spot.ts';
import { heightAt, type Tile } from '../surface/tiles.ts';

/** A shape on the ground and, if it is given, on that layer of it alone. */
export interface Area extends Footprint {
  layer?: Layer;
}

/** Draws spots evenly from the part of an area where a body's centre can be, stairs apart. */
export class SpawnArea {
  readonly version: number;
  private readonly pieces: { tile: Tile; mesh: Mesh; triangle: number }[];
  private readonly lottery: Lottery;

  constructor(area: Area, navmesh: Navmesh) {
    this.version = navmesh.version;
    const tiles = navmesh.surface.tiles
      .under(area)
      .filter(({ layer }) => !layer.isStairs && layer === (area.layer ?? layer));
    this.pieces = tiles.flatMap((tile) => {
      const mesh = new Mesh(inflate(intersect(navmesh.tiles[tile.id].mesh.region, area.region), -0.002));
      return Array.from({ length: mesh.size }, (_, triangle) => ({ tile, mesh, triangle })).filter(({ triangle }) =>
        isUnderfoot(area, heightAt(tile, mesh.middleOf(triangle))),
      );
    });
    this.lottery = new Lottery(this.pieces.map(({ mesh, triangle }) => mesh.areaOf(triangle)));
  }

  get area(): number {
    return this.lottery.total;
  }

  /** A spot in each of its triangles. */
  get samples(): Spot[] {
    return this.pieces.map(({ tile, mesh, triangle }) => {
      const middle = mesh.middleOf(triangle);
      return spotAt(middle, heightAt(tile, middle));
    });
  }

  draw(random: Pick<Random, 'next'>): Spot {
    const { tile, mesh, triangle } = this.pieces[this.lottery.draw(random)];
    const [a, b, c] = mesh.cornersOf(triangle);
    const [s, t] = [random.next(), random.next()];
    const [u, v] = s + t > 1 ? [1 - s, 1 - t] : [s, t];
    const point = along(along(a, { x: b.x - a.x, y: b.y - a.y }, u), { x: c.x - a.x, y: c.y - a.y }, v);
    return spotAt(point, heightAt(tile, point));
  }
}

/** Metres round an area within which a body can be in the way of someone who comes in. */
const AROUND = 4;

/** Who stands in and around one area during one step's spawns. */
export class Occupancy {
  private readonly cells = new Map<number, (Spot & { radius: number })[]>();
  private widest = 0;
  /** How many rows it has taken in. */
  private rows = 0;

  constructor(private readonly area: Footprint) {}

  /** Takes in those of the first `count` bodies that it has not yet. */
  catchUp({ position, radius }: Bodies, count: number): void {
    const { minX, minY, maxX, maxY } = this.area.box;
    for (let slot = this.rows; slot < count; slot++) {
      const x = position[3 * slot];
      const y = position[3 * slot + 1];
      if (!(x > minX - AROUND && x < maxX + AROUND && y > minY - AROUND && y < maxY + AROUND)) continue;
      const z = position[3 * slot + 2];
      if (heightFrom(this.area, z) < SAME_LEVEL) this.add(x, y, z, radius[slot]);
    }
    this.rows = Math.max(this.rows, count);
  }

  /** Takes in the one who is to have the next row. */
  expect({ x, y, z }: Spot, radius: number): void {
    this.add(x, y, z, radius);
    this.rows++;
  }

  /** Metres from a spot to the nearest body's edge, up to `most`. */
  roomAt(spot: Spot, most: number): number {
    const reach = most + this.widest;
    let room = most;
    for (let column = Math.floor(spot.x - reach); column <= spot.x + reach; column++) {
      for (let row = Math.floor(spot.y - reach); row <= spot.y + reach; row++) {
        for (const body of this.cells.get(cellOf(column, row)) ?? [])
          if (isLevelWith(body, spot)) room = Math.min(room, distance(body, spot) - body.radius);
      }
    }
    return room;
  }

  private add(x: number, y: number, z: number, radius: number): void {
    addTo(this.cells, cellOf(Math.floor(x), Math.floor(y)), { x, y, z, radius });
    this.widest = Math.max(this.widest, radius);
  }
}

const cellOf = (column: number, row: number): number => column * 32_768 + row;

// Finding room for someone to come in.
import { inflate, intersect } from '../core/geometry/clipping.ts';
import { Mesh } from '../core/geometry/mesh.ts';
import { along, distance, type Box, type Point, type Region } from '../core/geometry/region.ts';
import type { Bodies } from '../avoidance/motion-engine.ts';
import { addTo } from '../core/numeric/maps.ts';
import { Lottery } from '../core/random/lottery.ts';
import type { Random } from '../core/random/random.ts';

/** Draws points evenly from the part of an area where a body's centre can be. */
export class SpawnArea {
  readonly mesh: Mesh;
  private readonly triangles: Lottery;

  constructor(region: Region, free: Region) {
    const mesh = (this.mesh = new Mesh(inflate(intersect(region, free), -0.002)));
    this.triangles = new Lottery(Array.from({ length: mesh.size }, (_, triangle) => mesh.areaOf(triangle)));
  }

  get area(): number {
    return this.triangles.total;
  }

  draw(random: Random): Point {
    const [a, b, c] = this.mesh.cornersOf(this.triangles.draw(random));
    const [s, t] = [random.next(), random.next()];
    const [u, v] = s + t > 1 ? [1 - s, 1 - t] : [s, t];
    return along(along(a, { x: b.x - a.x, y: b.y - a.y }, u), { x: c.x - a.x, y: c.y - a.y }, v);
  }
}

/** Metres round an area within which a body can be in the way of someone who comes in. */
const AROUND = 4;

/** Who stands in and around one area during one step's spawns. */
export class Occupancy {
  private readonly cells = new Map<number, (Point & { radius: number })[]>();
  private widest = 0;
  /** How many rows it has taken in. */
  private rows = 0;

  constructor(
    private readonly deck: number,
    private readonly box: Box,
  ) {}

  /** Takes in those of the first `count` bodies that it has not yet. */
  catchUp({ position, radius, deck }: Bodies, count: number): void {
    const { minX, minY, maxX, maxY } = this.box;
    for (let slot = this.rows; slot < count; slot++) {
      const x = position[3 * slot];
      const y = position[3 * slot + 1];
      if (x > minX - AROUND && x < maxX + AROUND && y > minY - AROUND && y < maxY + AROUND && deck[slot] === this.deck)
        this.add(x, y, radius[slot]);
    }
    this.rows = Math.max(this.rows, count);
  }

  /** Takes in the one who is to have the next row. */
  expect({ x, y }: Point, radius: number): void {
    this.add(x, y, radius);
    this.rows++;
  }

  /** Metres from a point to the nearest body's edge, up to `most`. */
  roomAt(point: Point, most: number): number {
    const reach = most + this.widest;
    let room = most;
    for (let column = Math.floor(point.x - reach); column <= point.x + reach; column++) {
      for (let row = Math.floor(point.y - reach); row <= point.y + reach; row++) {
        for (const body of this.cells.get(cellOf(column, row)) ?? [])
          room = Math.min(room, distance(body, point) - body.radius);
      }
    }
    return room;
  }

  private add(x: number, y: number, radius: number): void {
    addTo(this.cells, cellOf(Math.floor(x), Math.floor(y)), { x, y, radius });
    this.widest = Math.max(this.widest, radius);
  }
}

const cellOf = (column: number, row: number): number => column * 32_768 + row;

// Finding room for someone to come in.
import { inflate, intersect } from '../geometry/clipping.ts';
import { Mesh } from '../geometry/mesh.ts';
import { along, distance, type Point, type Region } from '../geometry/region.ts';
import { addTo } from '../input/names.ts';
import type { Bodies } from '../motion/motion-engine.ts';
import type { Spot } from '../navigation/terrain.ts';
import type { Random } from '../random/random.ts';

/** Draws points evenly from the part of an area where a body's centre can be. */
export class SpawnArea {
  readonly mesh: Mesh;
  private readonly cumulative: number[] = [];

  constructor(region: Region, free: Region) {
    this.mesh = new Mesh(inflate(intersect(region, free), -0.002));
    for (let triangle = 0; triangle < this.mesh.size; triangle++)
      this.cumulative.push(this.area + this.mesh.areaOf(triangle));
  }

  get area(): number {
    return this.cumulative.at(-1) ?? 0;
  }

  draw(random: Random): Point {
    const mark = random.next() * this.area;
    let [low, high] = [0, this.cumulative.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.cumulative[middle] < mark) low = middle + 1;
      else high = middle;
    }
    const [a, b, c] = this.mesh.cornersOf(low);
    const [s, t] = [random.next(), random.next()];
    const [u, v] = s + t > 1 ? [1 - s, 1 - t] : [s, t];
    return along(along(a, { x: b.x - a.x, y: b.y - a.y }, u), { x: c.x - a.x, y: c.y - a.y }, v);
  }
}

/** Who stands in and around one area at one moment. */
export class Occupancy {
  private readonly cells = new Map<number, (Point & { radius: number })[]>();
  private widest = 0;

  constructor(
    { position, radius, deck }: Bodies,
    count: number,
    onDeck: number,
    { minX, minY, maxX, maxY }: Mesh['bounds'],
  ) {
    for (let slot = 0; slot < count; slot++) {
      const x = position[3 * slot];
      const y = position[3 * slot + 1];
      if (x > minX - 4 && x < maxX + 4 && y > minY - 4 && y < maxY + 4 && deck[slot] === onDeck)
        this.add({ x, y }, radius[slot]);
    }
  }

  add({ x, y }: Point | Spot, radius: number): void {
    addTo(this.cells, cellOf(Math.floor(x), Math.floor(y)), { x, y, radius });
    this.widest = Math.max(this.widest, radius);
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
}

const cellOf = (column: number, row: number): number => column * 32_768 + row;

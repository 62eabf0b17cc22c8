// The places that the safety maps colour: the squares of a grid on each floor, and then each flight of stairs as a whole.
import { BoxIndex } from '../engine/core/geometry/box-index.ts';
import {
  areaOf,
  boundsOf,
  boxAround,
  centreOf,
  contains,
  edgesOf,
  type Region,
} from '../engine/core/geometry/region.ts';
import type { Layout, Position3, View } from '../engine/simulation/api.ts';
import { regionOfRings } from '../render/plan.ts';
import type { Extent } from './scene.ts';

const MOST_SQUARES = 200_000;
/** Lines across a square along which its walkable part is measured. */
const SCANS = 4;
/** Metres of height from either end within which someone is not yet on a flight. */
const FLUSH = 0.005;

export interface Flight {
  place: number;
  region: Region;
  floors: number[];
  low: number;
  high: number;
  middle: Position3;
}

export class CellGrid {
  /** Metres along a square's side. */
  readonly side: number;
  readonly columns: number;
  readonly rows: number;
  /** The places from this one on are flights. */
  readonly squares: number;
  readonly flights: Flight[];
  private readonly index: BoxIndex<Flight>;
  private areas: Float32Array | undefined;

  constructor(
    readonly layout: Layout,
    readonly extent: Extent,
  ) {
    const { width, height } = extent;
    this.side = Math.max(1, Math.ceil(Math.sqrt((width * height * layout.floors.length) / MOST_SQUARES)));
    [this.columns, this.rows] = [width, height].map((metres) => Math.floor(metres / this.side) + 1);
    this.squares = layout.floors.length * this.rows * this.columns;
    this.flights = layout.connections
      .filter(({ slopes }) => slopes)
      .map(({ shape, floors, slopes }, i) => {
        const [region, heights] = [regionOfRings(shape), slopes!.vertices.map(([, , z]) => z)];
        const [low, high, { x, y }] = [Math.min(...heights), Math.max(...heights), centreOf(boundsOf(region))];
        return { place: this.squares + i, region, floors, low, high, middle: [x, y, (low + high) / 2] };
      });
    this.index = new BoxIndex(this.flights, ({ region }) => boundsOf(region));
  }

  /** By place: the square metres that can be walked on. */
  get walkable(): Float32Array {
    if (this.areas) return this.areas;
    const areas = (this.areas = new Float32Array(this.squares + this.flights.length));
    const { floors, objects } = this.layout;
    floors.forEach(({ walkable }, floor) => this.cover(floor, regionOfRings(walkable), 1));
    for (const { solid, shape, floor } of objects) if (solid) this.cover(floor, regionOfRings(shape), -1);
    for (const { place, region, floors: joined } of this.flights) {
      areas[place] = areaOf(region);
      for (const floor of joined) this.cover(floor, region, -1);
    }
    areas.forEach((area, place) => (areas[place] = Math.max(area, 0)));
    return areas;
  }

  placeOf({ positions, origin, floors }: Pick<View, 'positions' | 'origin' | 'floors'>, row: number): number {
    const [x, y, z] = [positions[3 * row] + origin[0], positions[3 * row + 1] + origin[1], positions[3 * row + 2]];
    const floor = this.layout.floors.length > 1 ? floors[row] : 0;
    const isOn = ({ region, low, high }: Flight): boolean =>
      z > low + FLUSH && z < high - FLUSH && contains(region, x, y);
    const isLevel = Math.abs(z - this.layout.floors[floor].elevation) <= FLUSH;
    const flight = isLevel ? undefined : this.index.touching(boxAround({ x, y }, 0)).find(isOn);
    const [column, line] = [(x - this.extent.x) / this.side, (y - this.extent.y) / this.side].map(Math.floor);
    return flight?.place ?? (floor * this.rows + line) * this.columns + column;
  }

  middleOf(place: number): Position3 {
    if (place >= this.squares) return this.flights[place - this.squares].middle;
    const { extent, side, columns, rows } = this;
    const line = Math.floor(place / columns);
    const { elevation } = this.layout.floors[Math.floor(line / rows)];
    return [extent.x + ((place % columns) + 0.5) * side, extent.y + ((line % rows) + 0.5) * side, elevation];
  }

  /** People a square metre, from the people in each place. A square goes with those round it, by the weights 1, 2, 1. */
  densityAt(place: number, people: ReadonlyMap<number, number>): number {
    const { walkable, columns, rows } = this;
    if (place >= this.squares) return (people.get(place) ?? 0) / walkable[place];
    const [column, row] = [place % columns, Math.floor(place / columns) % rows];
    let [count, area] = [0, 0];
    for (let up = row > 0 ? -1 : 0; up <= (row < rows - 1 ? 1 : 0); up++)
      for (let right = column > 0 ? -1 : 0; right <= (column < columns - 1 ? 1 : 0); right++) {
        const [other, weight] = [place + up * columns + right, (2 - Math.abs(up)) * (2 - Math.abs(right))];
        count += weight * (people.get(other) ?? 0);
        area += weight * walkable[other];
      }
    return area > 0 ? count / area : 0;
  }

  /** Adds to each square, or takes from it, the area of a region that lies in it. */
  private cover(floor: number, region: Region, sign: number): void {
    const { extent, side, columns, rows } = this;
    const scans = new Map<number, number[]>();
    for (const ends of edgesOf(region)) {
      const [a, b] = ends.map(({ x, y }) => ({ x: (x - extent.x) / side, y: (SCANS * (y - extent.y)) / side - 0.5 }));
      for (
        let scan = Math.max(Math.ceil(Math.min(a.y, b.y)), 0);
        scan < Math.min(Math.max(a.y, b.y), SCANS * rows);
        scan++
      )
        scans.set(scan, [...(scans.get(scan) ?? []), a.x + ((scan - a.y) / (b.y - a.y)) * (b.x - a.x)]);
    }
    for (const [scan, crossings] of scans) {
      const first = (floor * rows + Math.floor(scan / SCANS)) * columns;
      crossings.sort((a, b) => a - b);
      for (let i = 0; i + 1 < crossings.length; i += 2) {
        const [from, to] = [Math.max(crossings[i], 0), Math.min(crossings[i + 1], columns)];
        for (let column = Math.floor(from); column < to; column++)
          this.areas![first + column] +=
            (sign * (Math.min(to, column + 1) - Math.max(from, column)) * side * side) / SCANS;
      }
    }
  }
}

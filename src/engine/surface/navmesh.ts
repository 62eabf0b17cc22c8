// Where the centre of a body of one size can be, among the walls and the settled obstacles: triangles joined edge to
// edge, across tiles too. A line is followed through them, so ground that lies over or under it is never in the way.
import { holds, ON_EDGE, sideOf } from '../core/geometry/mesh.ts';
import { along, boxAround, directionTo, distance, leftOf, nearestOnSegment } from '../core/geometry/region.ts';
import type { Point, Region, Segment } from '../core/geometry/region.ts';
import { clearPart, reachOf } from './clearance.ts';
import { NavmeshTile, withSeamCorners, type Clearing } from './navmesh-tile.ts';
import type { Obstacle, Obstacles } from './obstacles.ts';
import { heightFrom, SAME_LEVEL, type Spot } from './spot.ts';
import type { Surface } from './surface.ts';
import { heightAt } from './tiles.ts';

/** A spot, with the triangle that holds it. It is good until that triangle's tile is rebuilt. */
export interface Located extends Spot {
  triangle: number;
}

/** The point of a tile's border that is nearest a spot. */
interface NearBorder {
  point: Point;
  ends: Segment;
  metres: number;
  triangle: number;
}

export const areSame = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

const isSameRegion = (a: Region, b: Region): boolean =>
  a.length === b.length &&
  a.every((ring, i) => ring.length === b[i].length && ring.every(({ x, y }, k) => x === b[i][k].x && y === b[i][k].y));

export class Navmesh {
  /** By the id of their tile. One that is rebuilt is replaced. */
  readonly tiles: NavmeshTile[] = [];
  /** As in a `Triangulation`, with spare triangles between those of different tiles. */
  coordinates = new Float64Array();
  twins = new Int32Array();
  /** By triangle: the id of its tile. */
  tileOf = new Int32Array();
  /** Rises whenever a tile is rebuilt. */
  version = 0;
  private size = 0;
  private readonly clearings: Clearing[] = [];
  private seen = -1;
  /** The last half-edge that a line was followed to, or -1. */
  private stoppedAt = -1;

  constructor(
    readonly surface: Surface,
    readonly obstacles: Obstacles,
    readonly clearance: number,
    readonly isBlockedBy: (obstacle: Obstacle) => boolean = () => true,
  ) {}

  /** Rebuilds the tiles whose obstacles have changed. The result is that of building it anew. */
  update(): this {
    return this.seen === this.obstacles.settled.version ? this : this.rebuild();
  }

  private rebuild(): this {
    const { surface, clearance, clearings, tiles } = this;
    const { settled } = this.obstacles;
    this.seen = settled.version;
    const changed = surface.tiles.all.filter((tile) => {
      const obstacles = settled.on(tile, reachOf(clearance)).filter(this.isBlockedBy);
      if (clearings[tile.id] && areSame(clearings[tile.id].obstacles, obstacles)) return false;
      clearings[tile.id] = { tile, obstacles, ...clearPart(surface, tile, obstacles, clearance) };
      return true;
    });
    const around = new Set(changed.flatMap((tile) => [tile, ...tile.neighbours]));
    const rebuilt = [...around].filter((tile) => {
      const [clearing, old] = [clearings[tile.id], tiles[tile.id] as NavmeshTile | undefined];
      const region = withSeamCorners(
        clearing,
        tile.neighbours.map(({ id }) => clearings[id]),
      );
      if (old?.juts === clearing.juts && isSameRegion(old.mesh.region, region)) return false;
      this.enter((tiles[tile.id] = new NavmeshTile(tile, region, clearing.juts)), old);
      return true;
    });
    for (const { id, neighbours } of new Set(rebuilt.flatMap((tile) => [tile, ...tile.neighbours]))) {
      const { first, borders } = tiles[id];
      const portals = tiles[id].portalsTo(neighbours.map((neighbour) => tiles[neighbour.id]));
      portals.forEach((twin, i) => (this.twins[3 * first + borders.items[i].edge] = twin));
    }
    if (rebuilt.length > 0) this.version++;
    return this;
  }

  tileHolding(triangle: number): NavmeshTile {
    return this.tiles[this.tileOf[triangle]];
  }

  /** A point that a triangle holds. */
  locatedIn(triangle: number, point: Point): Located {
    return { x: point.x, y: point.y, z: heightAt(this.tileHolding(triangle).tile, point), triangle };
  }

  /** The spot itself if the mesh holds it at about that height, or else the nearest that it holds within so many metres. */
  locate(spot: Spot, within = 0): Located | undefined {
    const { x, y, z: near } = spot;
    const candidates = this.surface.tiles.at(x, y);
    let best: Located | undefined;
    let least = SAME_LEVEL;
    for (let i = 0; i < candidates.length; i++) {
      const tile = candidates[i];
      if (!(Math.max(tile.low - near, near - tile.high) < least)) continue;
      const { mesh, first } = this.tiles[tile.id];
      const triangle = mesh.triangleAt(x, y);
      if (triangle < 0) continue;
      const z = heightAt(tile, spot);
      if (!(Math.abs(z - near) < least)) continue;
      least = Math.abs(z - near);
      best = { x, y, z, triangle: first + triangle };
    }
    return best || within === 0 ? best : this.snap(spot, within);
  }

  private snap(spot: Spot, within: number): Located | undefined {
    const border = this.nearestBorder(spot, within, false);
    if (!border) return undefined;
    const { point, ends, triangle } = border;
    const { mesh, first } = this.tileHolding(triangle);
    const inside = along(point, leftOf(directionTo(...ends)), 0.001);
    const holder = mesh.triangleAt(inside.x, inside.y);
    if (holder >= 0) return this.locatedIn(first + holder, inside);
    // The nearest point is a sharp corner, so step from it towards the middle of its triangle.
    const middle = mesh.middleOf(triangle - first);
    return this.locatedIn(
      triangle,
      along(point, directionTo(point, middle), Math.min(0.0005, distance(point, middle))),
    );
  }

  /** The triangle in which the straight line from a located spot to a point ends, or -1 if it leaves the mesh.
   * The ids of the tiles on the way are added to `tiles`. */
  follow(from: Located, to: Point, tiles?: number[]): number {
    const { coordinates, twins } = this;
    const { x: fromX, y: fromY } = from;
    const { x: toX, y: toY } = to;
    const dx = toX - fromX;
    const dy = toY - fromY;
    let triangle = from.triangle;
    this.stoppedAt = -1;
    for (let steps = this.size; steps > 0; steps--) {
      if (tiles && tiles.at(-1) !== this.tileOf[triangle]) tiles.push(this.tileOf[triangle]);
      // The line leaves by the edge that starts on its right and ends on its left.
      const at = 6 * triangle;
      const a = dx * (coordinates[at + 1] - fromY) - dy * (coordinates[at] - fromX) > 0;
      const b = dx * (coordinates[at + 3] - fromY) - dy * (coordinates[at + 2] - fromX) > 0;
      const c = dx * (coordinates[at + 5] - fromY) - dy * (coordinates[at + 4] - fromX) > 0;
      if (a === b && b === c) {
        if (holds(coordinates, triangle, toX, toY)) return triangle;
        // A line that starts on an edge may run along the far side of it.
        const edge = steps < this.size ? undefined : this.edgeUnder(from);
        if (edge === undefined) return -1;
        triangle = (twins[edge] / 3) | 0;
        continue;
      }
      const exit = 3 * triangle + (!a && b ? 0 : !b && c ? 1 : 2);
      if (sideOf(coordinates, exit, toX, toY) >= -ON_EDGE) return triangle;
      this.stoppedAt = exit;
      if (twins[exit] < 0) return -1;
      triangle = (twins[exit] / 3) | 0;
    }
    return -1;
  }

  /** Where a straight walk to a point ends, if nothing is in the way. */
  reach(from: Located, to: Point): Located | undefined {
    const triangle = this.follow(from, to);
    return triangle < 0 ? undefined : this.locatedIn(triangle, to);
  }

  /** Whether a straight walk ends at a spot, and not above or below it. */
  sees(from: Located, to: Spot): boolean {
    const triangle = this.follow(from, to);
    if (triangle < 0 || this.surface.isFlat) return triangle >= 0;
    return Math.abs(heightAt(this.tileHolding(triangle).tile, to) - to.z) < SAME_LEVEL;
  }

  /** How far a ray runs before it leaves the mesh, up to `most` metres. */
  run(from: Located, direction: Point, most: number): number {
    const to = along(from, direction, most);
    if (this.follow(from, to) >= 0) return most;
    if (this.stoppedAt < 0) return 0;
    const before = Math.max(sideOf(this.coordinates, this.stoppedAt, from.x, from.y), 0);
    return (most * before) / (before - sideOf(this.coordinates, this.stoppedAt, to.x, to.y));
  }

  /** The nearest edge of the mesh, if there is one within so many metres. */
  nearestWall(spot: Spot, within: number): NearBorder | undefined {
    return this.nearestBorder(spot, within, true);
  }

  /** The edges of the tiles that come within so many metres of a spot, on ground at about its height. */
  bordersNear(spot: Spot, within: number, wallsOnly: boolean): NearBorder[] {
    const [box, rise] = [boxAround(spot, within), this.surface.riseOver(within)];
    const found: NearBorder[] = [];
    for (const tile of this.surface.tiles.touching(box)) {
      if (!(heightFrom(tile, spot.z) < rise)) continue;
      const { borders, first } = this.tiles[tile.id];
      for (const { edge, ends } of borders.touching(box)) {
        if (wallsOnly && this.twins[3 * first + edge] >= 0) continue;
        const point = nearestOnSegment(ends[0], ends[1], spot);
        const metres = distance(point, spot);
        if (metres < within && Math.abs(heightAt(tile, point) - spot.z) < this.surface.riseOver(metres))
          found.push({ point, ends, metres, triangle: first + ((edge / 3) | 0) });
      }
    }
    return found;
  }

  private edgeUnder({ triangle, x, y }: Located): number | undefined {
    const edges = [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
    return edges.find((edge) => this.twins[edge] >= 0 && sideOf(this.coordinates, edge, x, y) < 1e3 * ON_EDGE);
  }

  private nearestBorder(spot: Spot, within: number, wallsOnly: boolean): NearBorder | undefined {
    let best: NearBorder | undefined;
    for (const border of this.bordersNear(spot, within, wallsOnly))
      if (!best || border.metres < best.metres) best = border;
    return best;
  }

  /** Copies a tile's triangles in, where its old ones were if they fit. */
  private enter(part: NavmeshTile, old: NavmeshTile | undefined): void {
    const { mesh, tile } = part;
    if (old && old.room >= mesh.size) [part.first, part.room] = [old.first, old.room];
    else {
      [part.first, part.room] = [this.size, old ? 2 * mesh.size : mesh.size];
      this.size += part.room;
    }
    if (this.size > this.tileOf.length) {
      const { coordinates, twins, tileOf } = this;
      const room = Math.ceil(1.5 * this.size);
      (this.coordinates = new Float64Array(6 * room)).set(coordinates);
      (this.twins = new Int32Array(3 * room)).set(twins);
      (this.tileOf = new Int32Array(room)).set(tileOf);
    }
    this.coordinates.set(mesh.coordinates, 6 * part.first);
    mesh.twins.forEach((twin, edge) => (this.twins[3 * part.first + edge] = twin < 0 ? -1 : 3 * part.first + twin));
    this.tileOf.fill(tile.id, part.first, part.first + part.room);
  }
}

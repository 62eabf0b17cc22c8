// Where one can stand, and how high: the architecture alone, which never changes while a simulation runs.
import { boxBetween, BoxIndex } from '../core/geometry/box-index.ts';
import { edgesRound, type Edge } from '../core/geometry/offset.ts';
import { along, boundsOf, boxAround, boxesTouch, centreOf, contains, crossing } from '../core/geometry/region.ts';
import { distance, distanceToBox, edgesOf, distanceToSegment, side } from '../core/geometry/region.ts';
import type { Box, Point, Region, Ring } from '../core/geometry/region.ts';
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import { heightOn, heightsIn, type Face } from './faces.ts';
import type { Layer } from './layers.ts';
import { Relief } from './relief.ts';
import { heightFrom, SAME_LEVEL, spotAt, type Footprint, type Spot } from './spot.ts';
import { heightAt, Tiles, type Tile } from './tiles.ts';

/** An edge of the ground, which lies on its left. */
export interface Wall extends Edge {
  a: Spot;
  b: Spot;
  /** Walls that follow each other round an outline have numbers that do. */
  id: number;
}

/** What is underfoot. A floor has no face. */
export interface Ground {
  z: number;
  face: Face | undefined;
}

/** The most that uneven ground is taken to rise in a metre, when asking whether two things may be on it together. */
const STEEPEST = 0.5;
/** Metres of height between faces that still count as one stretch of ground. */
const RISER = 0.4;
/** Metres between the points of a line that is laid on uneven ground. */
const DRAPE = 1;

export class Surface {
  readonly tiles: Tiles;
  readonly relief: Relief;
  readonly walls: BoxIndex<Wall>;
  /** Whether it is all one floor, so that height says nothing. */
  readonly isFlat: boolean;
  /** The most that its ground rises in a metre, stairs apart. */
  readonly grade: number;
  private readonly stairs: BoxIndex<Tile>;

  /** `outlines` are the closed lines where the ground ends. */
  constructor(
    readonly layers: readonly Layer[],
    readonly outlines: readonly (readonly Spot[])[],
  ) {
    this.tiles = new Tiles(layers);
    this.relief = new Relief(this.tiles);
    const walls = outlines.flatMap(edgesRound).map((edge, id): Wall => ({ ...edge, id }));
    this.walls = new BoxIndex(walls, ({ a, b }) => boxBetween(a, b));
    this.stairs = new BoxIndex(
      this.tiles.all.filter(({ layer }) => layer.isStairs),
      ({ box }) => box,
    );
    this.isFlat = layers.length === 1 && typeof layers[0].height === 'number';
    const faces = layers.flatMap(({ height, isStairs }) => (isStairs || typeof height === 'number' ? [] : height));
    this.grade = faces.reduce((most, { slope }) => clamp(hypot(slope.x, slope.y), most, STEEPEST), 0);
  }

  get hasStairs(): boolean {
    return this.stairs.items.length > 0;
  }

  /** Metres of height that may lie between things so far apart on one stretch of ground. */
  riseOver(metres: number): number {
    return SAME_LEVEL + this.grade * metres;
  }

  /** Whether a straight walk between two spots is sure to keep to one floor. It could go up stairs and down again. */
  staysLevel(from: Spot, to: Spot): boolean {
    if (from.z !== to.z || this.grade > 0) return false;
    for (const tile of this.stairs.along(from, to)) if (heightFrom(tile, from.z) <= 0.01) return false;
    return true;
  }

  /** Writes what is under someone who was at this height a moment ago. It is left alone if there is nothing. */
  follow(spot: Spot, ground: Ground): void {
    const tiles = this.tiles.at(spot.x, spot.y);
    let least = Infinity;
    for (let i = 0; i < tiles.length; i++) {
      const tile = tiles[i];
      if (!tile.faces || heightFrom(tile, spot.z) >= SAME_LEVEL || distanceToBox(spot, tile.box) > 0) continue;
      const face = tile.faces.holding(spot);
      const z = face ? heightOn(face, spot.x, spot.y) : NaN;
      if (!(Math.abs(z - spot.z) < least)) continue;
      least = Math.abs(z - spot.z);
      ground.z = z;
      ground.face = face;
    }
    for (let i = 0; i < tiles.length && least >= SAME_LEVEL; i++) {
      const { faces, low, region } = tiles[i];
      if (faces || Math.abs(low - spot.z) >= SAME_LEVEL) continue;
      const isSure = least === Infinity && Math.abs(low - spot.z) < 1e-3;
      if (!isSure && !contains(region, spot.x, spot.y)) continue;
      ground.z = low;
      ground.face = undefined;
      return;
    }
  }

  /** The ground at a point that is nearest a height or, if there is none, that within so many metres of the point. */
  nearest(
    spot: Spot,
    within: number,
    suits: (tile: Tile) => boolean = () => true,
  ): { z: number; tile: Tile } | undefined {
    let best: { z: number; tile: Tile } | undefined;
    let least = Infinity;
    for (const tile of this.tiles.touching(boxAround(spot, within)).filter(suits)) {
      const aside = contains(tile.region, spot.x, spot.y)
        ? 0
        : edgesOf(tile.region).reduce((metres, edge) => Math.min(metres, distanceToSegment(...edge, spot)), Infinity);
      const z = aside <= within ? heightAt(tile, spot, aside + 0.01) : NaN;
      const cost = Math.abs(z - spot.z) + aside;
      if (cost < least) [best, least] = [{ z, tile }, cost];
    }
    return best;
  }

  /** A shape on the ground that runs on from a height, as far as no other ground is nearer that height. */
  footprintOf(region: Region, box: Box, z: number): Footprint {
    const footprint = { region, box, low: z, high: z };
    const tiles = this.tiles.touching(box).filter(({ layer }) => !layer.isStairs);
    const faces = tiles
      .flatMap(({ faces }) => [...(faces?.near(box) ?? [])])
      .filter((face) => boxesTouch(face.box, box));
    const isNearest = (face: Face): boolean => {
      const { x, y } = centreOf(face.box);
      const point = { x: clamp(x, box.minX, box.maxX), y: clamp(y, box.minY, box.maxY) };
      const own = heightOn(face, point.x, point.y);
      return tiles.every((tile) => {
        const other = tile.faces?.holding(point);
        return !other || Math.abs(heightOn(other, point.x, point.y) - z) > Math.abs(own - z) - SAME_LEVEL;
      });
    };
    const spans = faces.filter(isNearest).map((face) => heightsIn(face, box));
    for (const { low, high } of spans.sort((a, b) => heightFrom(a, z) - heightFrom(b, z))) {
      if (low > footprint.high + RISER || high < footprint.low - RISER) continue;
      footprint.low = Math.min(footprint.low, low);
      footprint.high = Math.max(footprint.high, high);
    }
    return footprint;
  }

  /** A point of a footprint, at the height of its ground there. */
  spotOn(footprint: Footprint, point: Point): Spot {
    const { low, high } = footprint;
    if (low === high) return spotAt(point, low);
    const isOwn = (tile: Tile): boolean => heightFrom(footprint, heightAt(tile, point, 2)) < RISER;
    const middle = spotAt(point, (low + high) / 2);
    return spotAt(point, this.nearest(middle, 2, isOwn)?.z ?? middle.z);
  }

  /** A ring of a footprint, laid on its ground. */
  drape(footprint: Footprint, ring: Ring): Spot[] {
    return edgesRound(ring).flatMap(({ a, b, direction }) => {
      const count = footprint.low === footprint.high ? 1 : Math.ceil(distance(a, b) / DRAPE);
      return Array.from({ length: count }, (_, i) =>
        this.spotOn(footprint, along(a, direction, (i * distance(a, b)) / count)),
      );
    });
  }

  /** The walls in a box that someone at a spot may be on the ground of. */
  wallsNear(spot: Spot, box: Box): Wall[] {
    const rise = this.riseOver(Math.max(box.maxX - box.minX, box.maxY - box.minY));
    return this.walls
      .touching(box)
      .filter(({ a, b }) => heightFrom({ low: Math.min(a.z, b.z), high: Math.max(a.z, b.z) }, spot.z) < rise);
  }

  /** How far a ray runs before it meets a wall, up to `most` metres. */
  run(from: Spot, direction: Point, most: number): number {
    const to = along(from, direction, most);
    let share = 1;
    for (const { a, b } of this.wallsNear(from, boundsOf([[from, to]]))) {
      const at = side(a, b, from) > 0 ? crossing(from, to, a, b) : -1;
      const z = a.z + (b.z - a.z) * crossing(a, b, from, to);
      if (at >= 0 && at < share && Math.abs(z - from.z) < this.riseOver(at * most)) share = at;
    }
    return share * most;
  }
}

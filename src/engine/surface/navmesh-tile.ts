// One tile of a navmesh: its triangles, and the edges by which they may join those of the next tile.
import { boxBetween, BoxIndex } from '../core/geometry/box-index.ts';
import { Mesh } from '../core/geometry/mesh.ts';
import type { Jut } from '../core/geometry/offset.ts';
import { along, boxesTouch, directionTo, distance, edgesOf, grown, sharedStretch } from '../core/geometry/region.ts';
import type { Point, Region, Segment } from '../core/geometry/region.ts';
import { nextEdge } from '../core/geometry/triangulation.ts';
import type { Obstacle } from './obstacles.ts';
import { SEAM } from './seams.ts';
import { heightAt, type Tile } from './tiles.ts';

/** What is left of a tile by some obstacles. */
export interface Clearing {
  tile: Tile;
  obstacles: readonly Obstacle[];
  region: Region;
  juts: readonly Jut[];
}

/** A half-edge of a tile's mesh that has no twin there. */
export interface Border {
  edge: number;
  ends: Segment;
}

const isNear = ([a, b]: Segment, { box }: Tile): boolean => boxesTouch(grown(boxBetween(a, b), SEAM.gap), box);

/** Metres of an edge of one tile that an edge of another runs back along, at the same height. */
export function overlapOf(tile: Tile, edge: Segment, other: Tile, theirs: Segment): number {
  const stretch = sharedStretch(edge, theirs, SEAM.gap);
  if (!stretch) return 0;
  const middle = along(edge[0], directionTo(...edge), (stretch[0] + stretch[1]) / 2);
  return Math.abs(heightAt(tile, middle) - heightAt(other, middle)) < SEAM.step ? stretch[1] - stretch[0] : 0;
}

/** A tile's region with a corner wherever a neighbour has one on their seam, so that the edges there pair off. */
export function withSeamCorners({ tile, region }: Clearing, neighbours: readonly Clearing[]): Region {
  const facing = neighbours.flatMap((other) =>
    edgesOf(other.region).flatMap((ends) => (isNear(ends, tile) ? { other: other.tile, ends } : [])),
  );
  const index = new BoxIndex(facing, ({ ends }) => grown(boxBetween(...ends), SEAM.gap));
  return region.map((ring) =>
    edgesOf([ring]).flatMap((edge) => {
      const stops = index
        .touching(boxBetween(...edge))
        .filter(({ other, ends }) => overlapOf(tile, edge, other, ends) > 0)
        .flatMap(({ ends }) => ends)
        .sort((p, q) => distance(edge[0], p) - distance(edge[0], q));
      const corners: Point[] = [edge[0]];
      const isWithin = (stop: Point): boolean =>
        edge.every((end) => distance(end, stop) < distance(...edge) - SEAM.gap);
      for (const stop of stops) if (isWithin(stop) && distance(corners.at(-1)!, stop) > SEAM.gap) corners.push(stop);
      return corners;
    }),
  );
}

export class NavmeshTile {
  readonly mesh: Mesh;
  readonly borders: BoxIndex<Border>;
  /** The number in the whole navmesh of its first triangle, and how many numbers from there on are its own. */
  first = 0;
  room = 0;

  constructor(
    readonly tile: Tile,
    region: Region,
    readonly juts: readonly Jut[],
  ) {
    const mesh = (this.mesh = new Mesh(region));
    const borders: Border[] = [];
    mesh.twins.forEach((twin, edge) => {
      if (twin < 0) borders.push({ edge, ends: [mesh.startOf(edge), mesh.startOf(nextEdge(edge))] });
    });
    this.borders = new BoxIndex(borders, ({ ends }) => boxBetween(...ends));
  }

  /** The half-edge of the whole navmesh that each of its borders leads into, or -1 where it is a wall. */
  portalsTo(neighbours: readonly NavmeshTile[]): number[] {
    return this.borders.items.map(({ ends }) => {
      let [twin, most] = [-1, 0];
      for (const other of neighbours) {
        if (!isNear(ends, other.tile)) continue;
        for (const theirs of other.borders.touching(grown(boxBetween(...ends), SEAM.gap))) {
          const metres = overlapOf(this.tile, ends, other.tile, theirs.ends);
          if (metres > most) [twin, most] = [3 * other.first + theirs.edge, metres];
        }
      }
      return twin;
    });
  }
}

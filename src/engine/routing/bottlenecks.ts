// The narrow places, such as doorways, where a crowd may jam.
import { boxBetween, BoxIndex } from '../core/geometry/box-index.ts';
import type { Jut } from '../core/geometry/offset.ts';
import { along, boxAround, crossing, directionTo, distance, side, type Point } from '../core/geometry/region.ts';
import { areSame, type Located, type Navmesh } from '../surface/navmesh.ts';
import type { NavmeshTile } from '../surface/navmesh-tile.ts';
import { heightFrom, isLevelWith, spotAt, spotKey, type Spot } from '../surface/spot.ts';
import { cornerIn } from './corner.ts';
import { passesOn } from './zones.ts';

export interface Bottleneck {
  /** A negative number that follows from its place, which an `Access` may bar. */
  id: number;
  middle: Spot;
  width: number;
  /** People a second. */
  flow: number;
  /** From wall to wall. */
  ends: [Point, Point];
}

/** People a second that a metre of opening passes. */
export const SPECIFIC_FLOW = 1.9;
/** And a metre of stairs. */
const STAIRS_FLOW = 1;

/** Metres. A wider gap seldom jams. */
export const WIDEST = 5;

/** The gap between a corner and the nearest wall that faces it across open ground. */
function gapAt(navmesh: Navmesh, jut: Jut, corner: Located): Bottleneck | undefined {
  const isAcross = ({ point, ends }: { point: Point; ends: readonly [Point, Point] }): boolean => {
    const way = directionTo(jut, point);
    const metres = distance(corner, point);
    return (
      metres > 0.01 &&
      side(...ends, corner) > 0 &&
      jut.walls.every((wall) => wall.x * way.x + wall.y * way.y < 0.05) &&
      navmesh.run(corner, directionTo(corner, point), metres) > metres - 0.02
    );
  };
  const walls = navmesh.bordersNear(corner, WIDEST - 2 * navmesh.clearance, true);
  const across = walls.sort((a, b) => a.metres - b.metres).find(isAcross);
  if (!across) return undefined;
  const [way, width] = [directionTo(jut, across.point), distance(jut, across.point) + 2 * navmesh.clearance];
  const middle = spotAt(along(jut.vertex, way, width / 2), corner.z);
  const isOnStairs = navmesh.surface.nearest(
    middle,
    0.3,
    (tile) => tile.layer.isStairs && heightFrom(tile, middle.z) < 0.3,
  );
  return {
    id: -spotKey(middle),
    middle,
    width,
    flow: (isOnStairs ? STAIRS_FLOW : SPECIFIC_FLOW) * width,
    ends: [jut.vertex, along(jut.vertex, way, width)],
  };
}

/** Each corner of a tile makes a bottleneck with the wall across from it, unless a narrower one is close. */
function findIn(navmesh: Navmesh, tile: NavmeshTile): Bottleneck[] {
  const gaps = tile.juts.flatMap((jut) => {
    const corner = cornerIn(navmesh, tile, jut);
    return (corner && gapAt(navmesh, jut, corner)) ?? [];
  });
  const kept: Bottleneck[] = [];
  for (const gap of gaps.sort((a, b) => a.width - b.width))
    if (kept.every(({ middle }) => distance(middle, gap.middle) >= Math.max(0.5 * gap.width, 0.45))) kept.push(gap);
  return kept;
}

export class Bottlenecks {
  /** By tile, each with the tiles that it was found from. */
  private readonly found: { from: NavmeshTile[]; bottlenecks: Bottleneck[] }[] = [];
  private known = { version: -1, index: new BoxIndex<Bottleneck>([], () => boxAround({ x: 0, y: 0 }, 0)) };
  private byId = new Map<number, Bottleneck>();

  /** The navmesh is that for a body of the usual size. */
  constructor(private readonly navmesh: Navmesh) {}

  get all(): readonly Bottleneck[] {
    return this.update().items;
  }

  get areAny(): boolean {
    return this.update().items.length > 0;
  }

  withId(id: number): Bottleneck | undefined {
    this.update();
    return this.byId.get(id);
  }

  /** Those that a straight walk through some navmesh goes through. */
  crossedBy(navmesh: Navmesh, from: Located, to: Spot): Bottleneck[] {
    return this.update()
      .along(from, to)
      .filter((bottleneck) => crosses(navmesh, from, to, bottleneck));
  }

  isInDoorway(spot: Spot, margin: number): boolean {
    return this.update()
      .touching(boxAround(spot, margin))
      .some(({ middle, width }) => width < 2 && isLevelWith(middle, spot));
  }

  private update(): BoxIndex<Bottleneck> {
    return this.known.version === this.navmesh.update().version ? this.known.index : this.rebuild();
  }

  private rebuild(): BoxIndex<Bottleneck> {
    const { navmesh, found } = this;
    const { version, tiles } = navmesh;
    for (const part of tiles) {
      const { id, neighbours } = part.tile;
      const from = [part, ...neighbours.map((neighbour) => tiles[neighbour.id])];
      if (!found[id] || !areSame(found[id].from, from)) found[id] = { from, bottlenecks: findIn(navmesh, part) };
    }
    this.byId = new Map(found.flatMap(({ bottlenecks }) => bottlenecks.map((one) => [one.id, one] as const)));
    this.known = { version, index: new BoxIndex([...this.byId.values()], ({ ends }) => boxBetween(...ends)) };
    return this.known.index;
  }
}

export function crosses(navmesh: Navmesh, from: Located, to: Spot, { ends, middle }: Bottleneck): boolean {
  const share = crossing(from, to, ends[0], ends[1]);
  return share >= 0 && passesOn(navmesh, from, to, share, { low: middle.z, high: middle.z });
}

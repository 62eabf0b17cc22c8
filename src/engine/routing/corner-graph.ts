// Shortest ways among polygons bend only at corners, so the corners and the sight lines between them hold every route.
import { offsetLine, type Jut } from '../core/geometry/offset.ts';
import { along, distanceToSegment, type Box, type Point } from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { edgesAbout, reachOf } from '../surface/clearance.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import { islandsOf } from '../surface/islands.ts';
import { areSame, type Located, type Navmesh } from '../surface/navmesh.ts';
import type { NavmeshTile } from '../surface/navmesh-tile.ts';
import { spotKey, type Spot } from '../surface/spot.ts';
import { sweep } from '../surface/sweep.ts';
import { cornerIn, newCorner, outwardsOf, precedes, STANDOFFS, type Corner } from './corner.ts';
import { SightLines } from './sight-lines.ts';
import type { Terrain, Zone } from './terrain.ts';
import { Zones } from './zones.ts';

/** Numbers to a corner in `CornerGraph.geometry`: x, y, z, and the directions of its two walls or zeros. */
export const GEOMETRY = 7;

/** Metres that the end of a link, and any other spot, may lie off the navmesh and count as the nearest point on it. */
const LANDING = 1;
export const SNAP = 0.6;

/** The corners of one tile, and what they were made from. */
interface TileCorners {
  corners: Corner[];
  sources: unknown[];
}

const placeKey = ({ x, y, z }: Spot): number => spotKey({ x: Math.fround(x), y: Math.fround(y), z: Math.fround(z) });

const hasCorners = ({ barrier, oneWay, pace }: Zone): boolean => barrier || (oneWay ?? pace) !== undefined;

/** The corners of a navmesh, of its zones and of its links. */
export class CornerGraph {
  /** By id. The ids of corners that have gone are used again. */
  readonly corners: Corner[] = [];
  /** What routes ask most often of each corner, side by side in memory. */
  readonly geometry: number[] = [];
  readonly byTriangle: (Corner[] | undefined)[] = [];
  /** The corner at each end of a link, for those that lie on the navmesh. */
  readonly landings = new Map<Spot, Corner>();
  /** No sight line is longer. */
  readonly span: number;
  readonly lines: SightLines = new SightLines(this);
  zones: Zones;
  private readonly tiles: TileCorners[] = [];
  /** By `spotKey`. */
  private readonly byPlace = new Map<number, Corner[]>();
  /** By id: whether a corner is there, and has never shared its place. */
  private readonly isAlone: boolean[] = [];
  private readonly spareIds: number[] = [];
  private loose = new WeakMap<FreeSpace, Corner[]>();
  private versions = { navmesh: -1, zones: -1 };

  constructor(
    readonly terrain: Terrain,
    readonly navmesh: Navmesh,
  ) {
    const { minX, minY, maxX, maxY } = terrain.surface.tiles.bounds;
    this.span = hypot(maxX - minX, maxY - minY);
    this.zones = new Zones(navmesh, []);
  }

  /** Makes anew the corners of the tiles that have changed, and returns the boxes of those tiles if there are any. */
  update(): Box[] | undefined {
    const { terrain, navmesh, versions } = this;
    const isCurrent = versions.navmesh === navmesh.update().version && versions.zones === terrain.zones.version;
    return isCurrent ? undefined : this.rebuild();
  }

  private rebuild(): Box[] {
    const { terrain, navmesh, versions } = this;
    if (versions.zones !== terrain.zones.version)
      this.zones = new Zones(navmesh, [...terrain.zones.all.values()], this.zones);
    this.versions = { navmesh: navmesh.version, zones: terrain.zones.version };
    this.loose = new WeakMap();

    const landings = new Map<number, [Spot, Located][]>();
    for (const spot of new Set(terrain.links.flatMap(({ from, to }) => [from, to]))) {
      const located = navmesh.locate(spot, LANDING);
      if (located) addTo(landings, navmesh.tileOf[located.triangle], [spot, located]);
    }
    const changed = navmesh.tiles.flatMap((part) => {
      const zones = terrain.zones.on(part.tile, reachOf(navmesh.clearance));
      const ends = landings.get(part.tile.id) ?? [];
      const sources = [part, ...zones, ...ends.flatMap(([, { x, y }]) => [x, y])];
      return areSame(sources, this.tiles[part.tile.id]?.sources ?? []) ? [] : { part, zones, ends, sources };
    });
    // A rebuilt tile may have taken over triangle numbers, so all the old corners go before any new one comes.
    for (const { part } of changed) for (const corner of this.tiles[part.tile.id]?.corners ?? []) this.remove(corner);
    while (this.byTriangle.length < navmesh.tileOf.length) this.byTriangle.push(undefined);
    for (const { part, zones, ends, sources } of changed) {
      const corners = [
        ...this.cornersOf(part, zones),
        ...ends.map(([spot, located]) => this.addLanding(spot, located)),
      ];
      this.tiles[part.tile.id] = { corners, sources };
    }

    this.lines.forgetInto(new Set(changed.map(({ part }) => part.tile.id)));
    for (const corner of this.corners) corner.aim = corner.bend = corner.onward = undefined;
    return changed.map(({ part }) => part.tile.box);
  }

  /** The corner whose x, y and z are among some rounded numbers, from `at` on. It is likely to have the id `guess`. */
  cornerAt(numbers: Float32Array, at: number, guess: number): Corner | undefined {
    const { geometry } = this;
    let isRight = this.isAlone[guess];
    for (let i = 0; isRight && i < 3; i++) isRight = Math.fround(geometry[GEOMETRY * guess + i]) === numbers[at + i];
    if (isRight) return this.corners[guess];
    const spot = { x: numbers[at], y: numbers[at + 1], z: numbers[at + 2] };
    let found: Corner | undefined;
    for (const corner of this.byPlace.get(placeKey(spot)) ?? [])
      if (Math.fround(corner.x) === spot.x && Math.fround(corner.y) === spot.y && (!found || precedes(corner, found)))
        found = corner;
    return found;
  }

  /** Those in view within so many metres, and maybe more. The ids of the tiles that are looked into are added to `tiles`. */
  cornersSeenFrom(eye: Located, metres: number, tiles?: number[]): Corner[] {
    const { tileOf } = this.navmesh;
    const found: Corner[] = [];
    const isBounded = metres < this.span;
    sweep(this.navmesh, eye, {
      items: this.byTriangle,
      towards: eye,
      looksThrough: (ax, ay, bx, by, triangle) => {
        if (isBounded && distanceToSegment({ x: ax, y: ay }, { x: bx, y: by }, eye) > metres) return false;
        if (tiles && tiles.at(-1) !== tileOf[triangle] && !tiles.includes(tileOf[triangle]))
          tiles.push(tileOf[triangle]);
        return true;
      },
      see: (corner) => void found.push(corner),
    });
    return found;
  }

  /** At any height. */
  cornersIn(box: Box): Corner[] {
    return this.terrain.surface.tiles.touching(box).flatMap(({ id }) => this.tiles[id].corners);
  }

  /** The corners of loose obstacles. Their ids follow those of the graph's own, and hold for that free space alone. */
  cornersAmong(space: FreeSpace): Corner[] {
    let corners = this.loose.get(space);
    if (corners) return corners;
    this.loose.set(space, (corners = []));
    for (const { obstacle, juts } of space.outlines.items) {
      for (const jut of juts) {
        const point = along(jut, outwardsOf(jut.walls), STANDOFFS[0]);
        const located = space.locate(this.terrain.surface.spotOn(obstacle, point));
        if (located)
          corners.push({ ...newCorner(located, this.corners.length + corners.length, jut.walls), isLoose: true });
      }
    }
    return corners;
  }

  /** A test of whether a spot can be got to from any of the starts, or with `backwards` they from it, whatever the zones say. */
  reachedFrom(starts: readonly Spot[], backwards = false): (spot: Spot) => boolean {
    const islands = islandsOf(this.navmesh);
    const islandOf = (spot: Spot): number => islands.of[this.navmesh.locate(spot, SNAP)?.triangle ?? -1] ?? -1;
    const onward = new Map<number, number[]>();
    for (const link of this.terrain.links) {
      const [from, to] = [link.from, link.to].map((end) => this.landings.get(end));
      if (from && to) addTo(onward, islandOf(backwards ? to : from), islandOf(backwards ? from : to));
    }
    const reached = new Set(starts.map(islandOf).filter((island) => island >= 0));
    for (const island of reached) for (const next of onward.get(island) ?? []) reached.add(next);
    return (spot) => reached.has(islandOf(spot));
  }

  private cornersOf(part: NavmeshTile, zones: readonly Zone[]): Corner[] {
    const juts: Jut[] = [...part.juts];
    for (const { region } of zones.filter(hasCorners))
      for (const edges of edgesAbout(region)) offsetLine(edges, this.navmesh.clearance, juts);
    return juts.flatMap((jut) => {
      const located = cornerIn(this.navmesh, part, jut);
      return located ? this.add(located, jut.walls) : [];
    });
  }

  private addLanding(spot: Spot, located: Located): Corner {
    const corner = this.add(located);
    corner.arrivals = this.terrain.links.filter(({ to }) => to === spot);
    this.landings.set(spot, corner);
    return corner;
  }

  private add(located: Located, walls?: [Point, Point]): Corner {
    const id = this.spareIds.pop() ?? this.corners.length;
    const corner = (this.corners[id] = newCorner(located, id, walls));
    const numbers = [corner.x, corner.y, corner.z, ...(walls?.flatMap(({ x, y }) => [x, y]) ?? [0, 0, 0, 0])];
    numbers.forEach((number, i) => (this.geometry[GEOMETRY * id + i] = number));
    (this.byTriangle[corner.triangle] ??= []).push(corner);
    addTo(this.byPlace, placeKey(corner), corner);
    const there = this.byPlace.get(placeKey(corner))!;
    for (const other of there) this.isAlone[other.id] = there.length === 1;
    return corner;
  }

  private remove(corner: Corner): void {
    this.spareIds.push(corner.id);
    this.isAlone[corner.id] = false;
    const there = this.byPlace.get(placeKey(corner))!;
    if (there.length > 1) there.splice(there.indexOf(corner), 1);
    else this.byPlace.delete(placeKey(corner));
    this.byTriangle[corner.triangle] = undefined;
    if (!corner.walls) for (const [spot, landing] of this.landings) if (landing === corner) this.landings.delete(spot);
  }
}

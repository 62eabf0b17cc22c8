// Shortest ways among polygons bend only at corners, so the corners and the sight lines between them hold every route.
import { BoxIndex, boxBetween } from '../core/geometry/box-index.ts';
import { inflate } from '../core/geometry/clipping.ts';
import { Mesh, type Located } from '../core/geometry/mesh.ts';
import {
  along,
  boundsOf,
  directionTo,
  distance,
  distanceToSegment,
  juttingCorners,
  type Point,
  type Region,
} from '../core/geometry/region.ts';
import { sweep } from '../core/geometry/sweep.ts';
import { addTo } from '../core/numeric/maps.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { Frontier } from './frontier.ts';
import type { Link, Spot, Terrain } from './terrain.ts';
import { DeckZones, type Passage } from './zones.ts';

/** A corner that routes bend round, or the end of a link between decks. */
export interface Corner extends Located {
  id: number;
  deck: number;
  /** Unit vectors along the two walls that meet here. The end of a link has none. */
  walls: [Point, Point] | undefined;
  /** Where to steer for: a little wide of the corner, so that nobody scrapes it. */
  aim: Point | undefined;
  /** Null if it is no bend. Found when first needed, like `aim`. */
  bend: Bend | null | undefined;
  /** The links that end here. */
  arrivals: { from: Corner; link: Link }[];
  /** Found again when asked for from farther off. */
  sights: Sights | undefined;
}

/** A corner with open floor round it, unlike the jamb of a door. */
export interface Bend {
  corner: Point;
  walls: [Point, Point];
  /** Straight away from the corner, and the metres of floor in that direction. */
  outwards: Point;
  room: number;
}

/** The corners that one corner sees, nearest first. */
export interface Sights {
  /** They were found out to so many metres. */
  range: number;
  /** Two numbers each: its id, and the metres to it. */
  seen: number[];
  /** Of the walk from each to the corner that sees it. Found when first needed. */
  passages: (Passage | undefined)[];
}

export interface DeckGraph {
  /** Where the centre of a body can be. */
  mesh: Mesh;
  zones: DeckZones;
  corners: BoxIndex<Corner>;
  byTriangle: (Corner[] | undefined)[];
}

/** Metres of elbow room at a corner, the most that fits. */
const COMFORTS = [0.25, 0.15, 0.08, 0.03];

/** Radians. Corners sit a hair off the walls, so a line that grazes one may seem to cut it. */
const GRAZE = 0.03;

/** Numbers to a corner in `CornerGraph.geometry`: x, y, its deck, and the directions of its two walls or zeros. */
export const GEOMETRY = 7;

const outwardsOf = ([a, b]: [Point, Point]): Point => directionTo({ x: a.x + b.x, y: a.y + b.y }, { x: 0, y: 0 });

/** The corners of a terrain for bodies that need `clearance` metres from their centre to any wall. */
export class CornerGraph {
  readonly corners: Corner[] = [];
  /** What routes ask most often of each corner, side by side in memory. */
  readonly geometry: number[] = [];
  readonly decks: DeckGraph[];
  readonly frontier: Frontier;
  /** No sight line is longer. */
  readonly span: number;

  constructor(
    readonly terrain: Terrain,
    readonly clearance: number,
  ) {
    const meshes = terrain.decks.map((region) => new Mesh(inflate(region, -clearance)));
    meshes.forEach((mesh, deck) => this.addCorners(mesh, deck, mesh.region));
    for (const { deck, region, barrier, oneWay, pace } of terrain.zones) {
      if (!barrier && !oneWay && !pace) continue;
      const seenFromOutside = inflate(region, clearance).map((ring) => ring.toReversed());
      this.addCorners(meshes[deck], deck, seenFromOutside);
    }
    this.addLinks(meshes);

    const byDeck = new Map<number, Corner[]>();
    for (const corner of this.corners) addTo(byDeck, corner.deck, corner);
    this.decks = meshes.map((mesh, deck) => {
      const corners = byDeck.get(deck) ?? [];
      const byTriangle = Array.from<Corner[] | undefined>({ length: mesh.size });
      for (const corner of corners) (byTriangle[corner.triangle] ??= []).push(corner);
      const zones = new DeckZones(
        terrain.zones.filter((zone) => zone.deck === deck),
        clearance,
      );
      return { mesh, zones, byTriangle, corners: new BoxIndex(corners, (corner) => boxBetween(corner, corner)) };
    });
    this.frontier = new Frontier(this.corners.length);
    const { minX, minY, maxX, maxY } = boundsOf(terrain.decks.flat());
    this.span = hypot(maxX - minX, maxY - minY);
  }

  /** Whether the line from a corner to a point so many metres away passes the corner without heading into its walls. */
  isTangent(id: number, to: Point, metres: number): boolean {
    const { geometry } = this;
    const at = GEOMETRY * id;
    const dx = to.x - geometry[at];
    const dy = to.y - geometry[at + 1];
    const first = dx * geometry[at + 4] - dy * geometry[at + 3];
    const second = dx * geometry[at + 6] - dy * geometry[at + 5];
    return first * second >= 0 || Math.min(Math.abs(first), Math.abs(second)) < GRAZE * metres + 0.005;
  }

  /** At least the corners within `range` that a shortest route could come from, nearest first. */
  sightsOf(eye: Corner, range: number): Sights {
    if (eye.sights && eye.sights.range >= Math.min(range, this.span)) return eye.sights;
    const { mesh, byTriangle } = this.decks[eye.deck];
    const reach = Math.max(range, 2 * (eye.sights?.range ?? 0));
    const sights: [id: number, metres: number][] = [];
    sweep(mesh, eye, {
      items: byTriangle,
      towards: eye,
      looksThrough: (ax, ay, bx, by) => distanceToSegment({ x: ax, y: ay }, { x: bx, y: by }, eye) <= reach,
      see: (corner) => {
        const metres = distance(eye, corner);
        const useful =
          corner !== eye && this.isTangent(eye.id, corner, metres) && this.isTangent(corner.id, eye, metres);
        if (useful && metres <= reach) sights.push([corner.id, metres]);
      },
    });
    const seen: number[] = [];
    for (const [id, metres] of sights.sort((a, b) => a[1] - b[1])) seen.push(id, metres);
    return (eye.sights = { range: reach, seen: seen.slice(), passages: [] });
  }

  /** A test of whether a spot can be got to from any of the starts, or with `backwards` they from it, whatever the zones say. */
  reachedFrom(starts: readonly Spot[], backwards = false): (spot: Spot) => boolean {
    const partOf = (spot: Spot): string => {
      const { mesh } = this.decks[spot.deck];
      return `${spot.deck} ${mesh.parts[mesh.locate(spot, 0.6)?.triangle ?? -1]}`;
    };
    const onward = new Map<string, string[]>();
    for (const to of this.corners) {
      for (const { from } of to.arrivals) addTo(onward, partOf(backwards ? to : from), partOf(backwards ? from : to));
    }
    const reached = new Set(starts.map(partOf));
    for (const part of reached) for (const next of onward.get(part) ?? []) reached.add(next);
    return (spot) => reached.has(partOf(spot));
  }

  aimAt(corner: Corner): Point {
    if (corner.aim) return corner.aim;
    const { mesh } = this.decks[corner.deck];
    const { walls } = corner;
    const roomy = (aim: Point): boolean =>
      mesh.sees(corner, aim) && !mesh.outline.nearest(aim, 0.9 * distance(corner, aim));
    const aim = walls && COMFORTS.map((metres) => along(corner, outwardsOf(walls), metres)).find(roomy);
    return (corner.aim = aim ?? { x: corner.x, y: corner.y });
  }

  bendAt(corner: Corner): Bend | null {
    if (corner.bend !== undefined || !corner.walls) return corner.bend ?? null;
    const { outline } = this.decks[corner.deck].mesh;
    const outwards = outwardsOf(corner.walls);
    const room = outline.run(corner, outwards, 50);
    const probe = Math.min(0.38 * room, 6);
    const isOpen = room > 2 && !outline.nearest(along(corner, outwards, probe), 0.95 * probe);
    return (corner.bend = isOpen ? { corner, walls: corner.walls, outwards, room } : null);
  }

  private addCorners(mesh: Mesh, deck: number, free: Region): void {
    for (const { corner, walls } of juttingCorners(free)) {
      const outwards = outwardsOf(walls);
      // Strictly inside the mesh, a corner sees and is seen like any other point.
      const located = mesh.locate(along(corner, outwards, 0.002)) ?? mesh.locate(along(corner, outwards, 0.0002));
      if (located) this.add(located, deck, walls);
    }
  }

  /** Links that share a spot, as those of a lift do, share its corner. */
  private addLinks(meshes: readonly Mesh[]): void {
    const ends = new Map<Spot, Corner>();
    const endAt = (spot: Spot, located: Located): Corner => {
      if (!ends.has(spot)) ends.set(spot, this.add(located, spot.deck));
      return ends.get(spot)!;
    };
    for (const link of this.terrain.links) {
      const within = link.lift === undefined ? 0 : 1;
      const [from, to] = [link.from, link.to].map((spot) => meshes[spot.deck].locate(spot, within));
      if (from && to) endAt(link.to, to).arrivals.push({ from: endAt(link.from, from), link });
    }
  }

  private add({ x, y, triangle }: Located, deck: number, walls?: [Point, Point]): Corner {
    const id = this.corners.length;
    this.geometry.push(x, y, deck, ...(walls?.flatMap((wall) => [wall.x, wall.y]) ?? [0, 0, 0, 0]));
    this.corners.push({
      x,
      y,
      triangle,
      id,
      deck,
      walls,
      aim: undefined,
      bend: undefined,
      arrivals: [],
      sights: undefined,
    });
    return this.corners[id];
  }
}

// The architecture, which never changes while a simulation runs: the ground, and the stairs and lifts between its floors.
import { inflate, intersect, subtract, unite } from '../core/geometry/clipping.ts';
import {
  areaOf,
  boundsOf,
  centreOf,
  contains,
  distance,
  grown,
  ringAround,
  type Point,
  type Region,
} from '../core/geometry/region.ts';
import { refuse, type Path, type Problem } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import type { Link } from '../routing/terrain.ts';
import { spotAt, type Footprint, type Spot } from '../surface/spot.ts';
import type { Surface } from '../surface/surface.ts';
import { polygonsOf } from './architecture.ts';
import { fitFlights } from './fitting.ts';
import { legsOf, type Flight } from './flight.ts';
import { floorsIn, stackFloors, type Floor } from './floors.ts';
import { Frame } from './frame.ts';
import { beltsOf, filesOn, linksOf, type Lift } from './links.ts';
import { offMeshLinksOf, type OffMeshLink } from './off-mesh.ts';
import type { WorldSpec } from './schema.ts';
import { refuseFlight } from './stairwells.ts';
import type { Polygons } from '../surface/layers.ts';

/** How a thing's height is written. With neither, it is on the floor written first. */
export interface Level {
  floor?: string | undefined;
  elevation?: number | undefined;
}

const BELT_SPEED = 0.5;
/** Metres from a point within which ground is looked for, as for a thing that hangs on a wall. */
const BESIDE = 2;

export class Site extends Frame {
  readonly floors: Floor[];
  readonly flights: Flight[];
  readonly escalators: Flight[];
  readonly lifts: Lift[];
  readonly links: Link[];
  /** Those among the links that the world itself writes. */
  readonly offMesh: OffMeshLink[];
  /** The ground that a navmesh gives. */
  readonly uneven: Polygons | undefined;
  readonly surface: Surface;
  /** The obstacles on uneven ground. Those on a floor are cut out of it. */
  readonly obstacles: Footprint[];
  /** What was changed to make the ground sound. */
  readonly warnings: Problem[] = [];
  private readonly plans: Region[] = [];
  private readonly floorNumbers: Map<string, number>;

  constructor(spec: WorldSpec) {
    const written = floorsIn(spec);
    const vertices = spec.navmesh?.vertices.map(([x, y]) => ({ x, y })) ?? [];
    super(boundsOf([...written.flatMap(({ walkable = [] }) => walkable.flat()), vertices]));
    this.floorNumbers = new Map(written.map(({ name }, floor) => [nameKey(name), floor]));
    this.floors = stackFloors(written, this, this.warnings);
    this.uneven = spec.navmesh && polygonsOf(spec.navmesh, this);
    const flights = spec.stairs.map((stairs, i) => this.flight(stairs, i));
    ({ flights: this.flights, surface: this.surface } = fitFlights(this.floors, flights, this.uneven, this.warnings));
    this.escalators = this.flights.flatMap(beltsOf);
    this.lifts = spec.lifts.map((lift, i) => this.lift(lift, i));
    this.links = linksOf(this.escalators, this.lifts);
    this.offMesh = offMeshLinksOf(spec.links, this, this.links);
    this.links.push(...this.offMesh);
    const lying = [
      ...(spec.walkable ? [] : [{ name: undefined, obstacles: spec.obstacles, path: ['world'] }]),
      ...written.filter(({ walkable }) => !walkable),
    ];
    this.obstacles = lying.flatMap(({ name, obstacles, path }) =>
      obstacles.map(({ shape, elevation }, i) => {
        const region = this.region(shape, [...path, 'obstacles', i], 'wall');
        return this.footprintOf(region, centreOf(boundsOf(region)), { floor: name, elevation }, path);
      }),
    );
  }

  get walkableArea(): number {
    const uneven = this.surface.layers.filter(({ height, isStairs }) => typeof height !== 'number' && !isStairs);
    return areaOf([...this.floors.flatMap(({ walkable }) => walkable), ...uneven.flatMap(({ region }) => region)]);
  }

  /** With no name, the floor written first. */
  floorNamed(name: string | undefined, path: Path): number {
    if (name === undefined) return 0;
    const names = (): string[] => this.floors.map((floor) => floor.name);
    return this.floorNumbers.get(nameKey(name)) ?? refuse(path, unknownName('floor', name, names()));
  }

  /** The floor that a spot is on or, on stairs, in lifts and on uneven ground, that nearest in height. */
  floorAt(spot: Spot): number {
    const { floors } = this;
    let best = 0;
    for (let floor = 1; floor < floors.length; floor++) {
      const nearer = Math.abs(floors[best].elevation - spot.z) - Math.abs(floors[floor].elevation - spot.z);
      if (
        nearer > 0 ||
        (floors[floor].elevation === floors[best].elevation && contains(floors[floor].walkable, spot.x, spot.y))
      )
        best = floor;
    }
    return best;
  }

  /** A floor as it is drawn, with the uneven ground that is nearest to it in height. */
  planOf(floor: number): Region {
    if (!this.uneven) return this.floors[floor].walkable;
    const isOwn = ({ box, low, high }: Omit<Footprint, 'region'>): boolean =>
      this.floorAt(spotAt(centreOf(box), (low + high) / 2)) === floor;
    const faces = this.surface.layers.flatMap(({ height, isStairs }) =>
      isStairs || typeof height === 'number' ? [] : height,
    );
    return (this.plans[floor] ??= subtract(
      unite([this.floors[floor].walkable, faces.filter(isOwn).map(({ corners }) => corners)]),
      this.obstacles.filter(isOwn).map(({ region }) => region),
    ));
  }

  /** How the ground at a spot would be written. */
  levelOf(spot: Spot): Level {
    return this.uneven ? { elevation: spot.z } : { floor: this.floors[this.floorAt(spot)].name };
  }

  /** A point on the ground that is meant: on its floor, or nearest its elevation. `path` leads to what has those keys. */
  spotOn(point: Point, level: Level, path: Path, region: Region = []): Spot {
    const floor = this.floors[this.floorNamed(level.floor, [...path, 'floor'])];
    if (level.elevation === undefined && floor.walkable.length > 0) return spotAt(point, floor.elevation);
    const z = level.elevation ?? floor.elevation;
    const nearest = (at: Point): number | undefined =>
      this.surface.nearest(spotAt(at, z), BESIDE, ({ layer }) => !layer.isStairs)?.z;
    let ground = nearest(point);
    for (const corner of region.flat()) ground ??= nearest(corner);
    return spotAt(point, ground ?? z);
  }

  /** The ground under a shape that is written so. */
  footprintOf(region: Region, middle: Point, level: Level, path: Path): Footprint & { z: number } {
    const { z } = this.spotOn(middle, level, path, region);
    const box = boundsOf(region.length > 0 ? region : [[middle]]);
    return { z, ...(this.uneven ? this.surface.footprintOf(region, box, z) : { region, box, low: z, high: z }) };
  }

  /** Whether any ground comes within so many metres of a shape or, if it has no region, of its box. */
  touches(footprint: Footprint, metres: number): boolean {
    const { region, box } = footprint;
    const near = region.length > 0 ? inflate(region, metres) : [ringAround(grown(box, metres))];
    return this.surface.tiles.under(footprint, metres).some((tile) => intersect(near, tile.region).length > 0);
  }

  private lift({ name, at, floors, capacity, speed, stop, evacuation }: WorldSpec['lifts'][number], i: number): Lift {
    const path = ['world', 'lifts', i];
    const stops = floors?.map((floor, k) => this.floorNamed(floor, [...path, 'floors', k])) ?? this.floors.keys();
    const ordered = [...new Set(stops)].sort((a, b) => this.floors[a].elevation - this.floors[b].elevation);
    if (ordered.length < 2) refuse(path, 'a lift needs at least two floors');
    const local = this.local(at);
    const landings = ordered.map((floor) => this.spotOn(local, { floor: this.floors[floor].name }, path));
    return { name: name ?? `lift ${i + 1}`, at: local, floors: ordered, landings, capacity, speed, stop, evacuation };
  }

  private flight(
    { name, via = [], width, escalator, ramp, walkingSide, ...ends }: WorldSpec['stairs'][number],
    i: number,
  ): Flight {
    const path = ['world', 'stairs', i];
    const floors = (['from', 'to'] as const).map((end) => this.floorNamed(ends[end].floor, [...path, end, 'floor']));
    const [from, to] = (['from', 'to'] as const).map((end, k) =>
      spotAt(this.point(ends[end].at, [...path, end, 'at']), this.floors[floors[k]].elevation),
    );
    const belt = escalator === true ? BELT_SPEED : Number(escalator);
    const turns = via.map((turn, k) => this.point(turn, [...path, 'via', k]));
    const flight: Flight = {
      name: name ?? `${belt ? 'escalator' : 'stairs'} ${i + 1}`,
      path,
      from,
      to,
      floors: [floors[0], floors[1]],
      via: turns.filter(
        (turn, k) => distance(turn, turns[k - 1] ?? from) > 0.01 && (k < turns.length - 1 || distance(turn, to) > 0.01),
      ),
      width,
      belt,
      isRamp: ramp,
      walkingSide,
    };
    const length = legsOf(flight).reduce((metres, { a, b }) => metres + distance(a, b), 0);
    if (floors[0] === floors[1]) refuse([...path, 'to', 'floor'], 'stairs must join two different floors');
    if (length < 1 || length > 500)
      refuse([...path, 'to', 'at'], 'the two ends of stairs must lie 1 to 500 m apart on the plan');
    if (belt && ramp) refuseFlight(flight, 'ramp', 'is an escalator, and so cannot be a ramp');
    if (belt && via.length > 0) refuseFlight(flight, 'via', 'is an escalator, which runs straight');
    if (walkingSide && (!belt || filesOn(flight) < 2))
      refuseFlight(flight, 'walkingSide', 'needs to be an escalator at least 0.9 m wide to have a walking side');
    return flight;
  }
}

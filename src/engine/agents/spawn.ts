import { boundsOf, centreOf, type Box, type Region } from '../core/geometry/region.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';
import type { Random } from '../core/random/random.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import { islandsOf } from '../surface/islands.ts';
import type { Navmesh } from '../surface/navmesh.ts';
import { covers, heightFrom, SAME_LEVEL, spotAt, type Spot } from '../surface/spot.ts';
import { heightAt } from '../surface/tiles.ts';
import { entranceOf } from '../world/stands.ts';
import { RECESS } from '../world/place.ts';
import type { World } from '../world/world.ts';
import type { Population } from './population.ts';
import { Occupancy, SpawnArea, type Area } from './spawn-area.ts';
import type { SpawnSpec } from './schema.ts';

/** Metres between a newcomer's body and others: what it looks for first, and what it settles for. */
const ROOMY = 0.3;
const TIGHT = 0.02;
const TRIES = 60;

/** What someone who is about to come in asks of a spot. */
export interface Applicant {
  /** How many of the same written spawn came before. */
  number: number;
  radius: number;
  isAdmitted(spot: Spot): boolean;
  /** Where the first of their party stands. */
  beside: Spot | undefined;
}

/** One area, or one list of points, where people come in. A written spawn has one for each thing that it names. */
export class Spawn implements Area {
  readonly region: Region;
  readonly box: Box;
  readonly low: number;
  readonly high: number;
  readonly middle: Spot;
  /** It holds for one step. */
  occupancy: Occupancy | undefined;
  /** How many of its points can be used, for as long as the free space is the same. */
  private usable: { space: FreeSpace; radius: number; points: number } | undefined;
  /** By the navmesh for a size of body. */
  private readonly areas = new Map<Navmesh, SpawnArea>();

  constructor(
    readonly spec: SpawnSpec,
    private readonly world: World,
    private readonly area: Area,
    private readonly points: readonly Spot[] = [],
  ) {
    ({ region: this.region, box: this.box, low: this.low, high: this.high } = area);
    this.middle = spotAt(centreOf(this.box), points[0]?.z ?? (area.low + area.high) / 2);
  }

  /** Whether people keep coming at a rate, with no count to reach. */
  get isStream(): boolean {
    return this.spec.rate !== undefined && this.spec.count === undefined;
  }

  /** Some spots that people come in at: one in each unconnected part of its area. */
  spots(radius: number): Spot[] {
    const space = this.world.ground.spaceFor(radius);
    if (this.points.length > 0) return this.points.flatMap((point) => space.locate(point, RECESS + radius) ?? []);
    const islands = islandsOf(space.navmesh);
    const located = this.areaFor(radius).samples.flatMap((spot) => space.navmesh.locate(spot) ?? []);
    return [...new Map(located.map((spot) => [islands.of[spot.triangle], spot])).values()];
  }

  /** Square metres where a body's centre can be. A point counts as one. */
  sizeFor(radius: number): number {
    if (this.points.length === 0) return this.areaFor(radius).area;
    const space = this.world.ground.spaceFor(radius);
    if (this.usable?.space !== space || this.usable.radius !== radius)
      this.usable = { space, radius, points: this.spots(radius).length };
    return this.usable.points;
  }

  /** The index of the first of its points at which nobody could stand, or -1. */
  firstAstray(radius: number): number {
    const space = this.world.ground.spaceFor(radius);
    return this.points.findIndex((point) => !space.locate(point, radius + 0.35));
  }

  /** Room for a body, if possible near its party and where it is admitted. Points are taken as they are, in turn. */
  findRoom(
    population: Population,
    { number, radius, isAdmitted, beside }: Applicant,
    random: Random,
  ): Spot | undefined {
    const space = this.world.ground.spaceFor(radius);
    if (this.points.length > 0) {
      const point = this.points[number % this.points.length];
      return space.locate(point, 10) ?? point;
    }
    const area = this.areaFor(radius);
    if (area.area === 0) return undefined;
    const occupancy = (this.occupancy ??= new Occupancy(this));
    occupancy.catchUp(population.bodies, population.agents.length);
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const isBeside = beside && attempt < TRIES / 2;
      const spot = isBeside ? space.locate(near(beside, 0.6 + 0.05 * attempt, random)) : area.draw(random);
      const wanted = radius + Math.max(ROOMY * (1 - attempt / 12), TIGHT);
      if (!spot || !(isBeside ? covers(this, spot) : space.isFree(spot))) continue;
      if (occupancy.roomAt(spot, wanted) < wanted || (attempt < 0.8 * TRIES && !isAdmitted(spot))) continue;
      occupancy.expect(spot, radius);
      return spot;
    }
    return undefined;
  }

  private areaFor(radius: number): SpawnArea {
    const { navmesh } = this.world.ground.spaceFor(radius);
    if (this.areas.get(navmesh)?.version !== navmesh.version)
      this.areas.set(navmesh, new SpawnArea(this.area, navmesh));
    return this.areas.get(navmesh)!;
  }
}

/** Of each layer of ground but stairs, the parts from which an exit can be reached, or all if the world has none. */
function inhabitableGround({ site, atStart, groundAtStart: { router } }: World): Area[] {
  const exits = [...atStart.entities.values()].filter(({ nature }) => nature.lineage.has('exit'));
  const ends = exits.flatMap((exit) => router.endsOf(entranceOf(exit)));
  const leadsOut = router.graph.reachedFrom(ends, true);
  return site.surface.layers.flatMap((layer) => {
    const parts = router.navmesh.tiles.filter(({ tile }) => tile.layer === layer && !layer.isStairs);
    const region = parts.flatMap(({ tile, mesh }) =>
      mesh.region.filter(([corner]) => exits.length === 0 || leadsOut(spotAt(corner, heightAt(tile, corner)))),
    );
    const low = parts.reduce((least, { tile }) => Math.min(least, tile.low), Infinity);
    const high = parts.reduce((most, { tile }) => Math.max(most, tile.high), -Infinity);
    return region.length > 0 ? { region, box: boundsOf(region), low, high, layer } : [];
  });
}

/** They lie where things were at the start. */
export function spawnsOf(spec: SpawnSpec, path: Path, world: World): Spawn[] {
  const { site } = world;
  const { area, at } = spec;
  const ofPoints = (points: Spot[]): Spawn => {
    const heights = points.map(({ z }) => z).sort((a, b) => a - b);
    return new Spawn(
      spec,
      world,
      { region: [], box: boundsOf([points]), low: heights[0], high: heights.at(-1)! },
      points,
    );
  };
  if (spec.stop !== undefined)
    return [
      ofPoints(
        world.stops.find((stop) => nameKey(stop.spec.name) === nameKey(spec.stop!))!.doors.map((door) => door.at),
      ),
    ];
  if (at) return [ofPoints(at.map((point) => site.spotOn(site.local(point), spec, path)))];
  if (typeof area === 'object') {
    const region = site.region(area, [...path, 'area']);
    return [new Spawn(spec, world, site.footprintOf(region, centreOf(boundsOf(region)), spec, path))];
  }
  const floor = site.floorNamed(spec.floor, [...path, 'floor']);
  const onLevel = (spawns: Spawn[]): Spawn[] => {
    const { elevation } = spec;
    if (elevation === undefined)
      return spawns.filter(({ middle }) => spec.floor === undefined || site.floorAt(middle) === floor);
    const least = Math.min(...spawns.map((spawn) => heightFrom(spawn, elevation)));
    return spawns.filter((spawn) => heightFrom(spawn, elevation) < least + SAME_LEVEL);
  };
  if (area === undefined) {
    const spawns = onLevel(inhabitableGround(world).map((ground) => new Spawn(spec, world, ground)));
    return spawns.length > 0 ? spawns : refuse(path, 'there is no floor here from which an exit can be reached');
  }
  const things = world.atStart.every(area, [...path, 'area']);
  const spawns = onLevel(
    things.map(({ region, box, low, high, at }) =>
      region.length > 0 ? new Spawn(spec, world, { region, box, low, high }) : ofPoints([at]),
    ),
  );
  return spawns.length > 0 ? spawns : refuse([...path, 'floor'], `"${area}" is not on this floor`);
}

function near({ x, y, z }: Spot, metres: number, random: Random): Spot {
  const angle = random.between(0, 2 * Math.PI);
  return { x: x + metres * cos(angle), y: y + metres * sin(angle), z };
}

import { boundsOf, centreOf, type Box, type Point, type Region } from '../core/geometry/region.ts';
import type { Mesh } from '../core/geometry/mesh.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import type { Spot } from '../routing/terrain.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';
import type { Random } from '../core/random/random.ts';
import { entranceOf, RECESS } from '../world/stands.ts';
import type { World } from '../world/world.ts';
import type { Population } from './population.ts';
import { Occupancy, SpawnArea } from './room.ts';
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
  beside: Point | undefined;
}

/** One area, or one list of points, where people come in. A written spawn has one for each thing that it names. */
export class Spawn {
  readonly box: Box;
  readonly middle: Spot;
  /** It holds for one step. */
  occupancy: Occupancy | undefined;
  /** By the floor that is free for a size of body. */
  private readonly areas = new WeakMap<Mesh, SpawnArea>();

  constructor(
    readonly spec: SpawnSpec,
    private readonly world: World,
    readonly deck: number,
    readonly region: Region,
    private readonly points: readonly Point[],
  ) {
    this.box = boundsOf([...region, points]);
    this.middle = { ...centreOf(this.box), deck };
  }

  /** Whether people keep coming at a rate, with no count to reach. */
  get isStream(): boolean {
    return this.spec.rate !== undefined && this.spec.count === undefined;
  }

  /** Some spots that people come in at: one in each unconnected part of its area. */
  spots(radius: number): Spot[] {
    const { deck } = this;
    if (this.points.length > 0) {
      const floor = this.floorFor(radius);
      return this.points
        .flatMap((point) => floor.locate(point, RECESS + radius) ?? [])
        .map(({ x, y }) => ({ x, y, deck }));
    }
    const { mesh } = this.areaFor(radius);
    return mesh.partAreas.map((_, part) => ({ ...mesh.middleOf(mesh.parts.indexOf(part)), deck }));
  }

  /** Square metres where a body's centre can be. A point counts as one. */
  sizeFor(radius: number): number {
    return this.points.length > 0 ? this.spots(radius).length : this.areaFor(radius).area;
  }

  /** The index of the first of its points at which nobody could stand, or -1. */
  firstAstray(radius: number): number {
    const floor = this.floorFor(radius);
    return this.points.findIndex((point) => !floor.locate(point, radius + 0.35));
  }

  /** Room for a body, if possible near its party and where it is admitted. Points are taken as they are, in turn. */
  findRoom(
    population: Population,
    { number, radius, isAdmitted, beside }: Applicant,
    random: Random,
  ): Spot | undefined {
    const { deck } = this;
    if (this.points.length > 0) {
      const point = this.points[number % this.points.length];
      const { x, y } = this.floorFor(radius).locate(point, 10) ?? point;
      return { x, y, deck };
    }
    const area = this.areaFor(radius);
    if (area.area === 0) return undefined;
    const occupancy = (this.occupancy ??= new Occupancy(deck, area.mesh.bounds));
    occupancy.catchUp(population.bodies, population.agents.length);
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const point = beside && attempt < TRIES / 2 ? near(beside, 0.6 + 0.05 * attempt, random) : area.draw(random);
      const wanted = radius + Math.max(ROOMY * (1 - attempt / 12), TIGHT);
      const spot = { x: point.x, y: point.y, deck };
      if (!area.mesh.locate(point) || occupancy.roomAt(point, wanted) < wanted) continue;
      if (attempt < 0.8 * TRIES && !isAdmitted(spot)) continue;
      occupancy.expect(point, radius);
      return spot;
    }
    return undefined;
  }

  private floorFor(radius: number): Mesh {
    return this.world.ground.navigator.routerFor(radius).graph.decks[this.deck].mesh;
  }

  private areaFor(radius: number): SpawnArea {
    const floor = this.floorFor(radius);
    if (!this.areas.has(floor)) this.areas.set(floor, new SpawnArea(this.region, floor.region));
    return this.areas.get(floor)!;
  }
}

/** Of each floor, the parts from which an exit can be reached, or all if the world has none. */
function inhabitableFloors({ site, atStart, groundAtStart: ground }: World): Region[] {
  const exits = [...atStart.entities.values()].filter(({ nature }) => nature.lineage.has('exit'));
  const ends = exits.flatMap((exit) => ground.router.endsOf(entranceOf(exit)));
  const leadsOut = ground.router.graph.reachedFrom(ends, true);
  return site.floors.map((_, deck) =>
    ground.meshOf(deck).region.filter(([corner]) => exits.length === 0 || leadsOut({ ...corner, deck })),
  );
}

/** They lie where things were at the start. */
export function spawnsOf(spec: SpawnSpec, path: Path, world: World): Spawn[] {
  const { site } = world;
  const { area, at } = spec;
  const floor = site.floorNamed(spec.floor, [...path, 'floor']);
  if (at)
    return [
      new Spawn(
        spec,
        world,
        floor,
        [],
        at.map((point) => site.local(point)),
      ),
    ];
  if (typeof area === 'object') return [new Spawn(spec, world, floor, site.region(area, [...path, 'area']), [])];
  const isOnFloor = ({ deck }: Spawn): boolean => spec.floor === undefined || deck === floor;
  if (area === undefined) {
    const floors = inhabitableFloors(world).map((region, deck) => new Spawn(spec, world, deck, region, []));
    const spawns = floors.filter((spawn) => spawn.region.length > 0 && isOnFloor(spawn));
    return spawns.length > 0 ? spawns : refuse(path, 'there is no floor here from which an exit can be reached');
  }
  const spawns = world.atStart
    .every(area, [...path, 'area'])
    .map((thing) => new Spawn(spec, world, thing.deck, thing.region, thing.region.length > 0 ? [] : [thing.at]))
    .filter(isOnFloor);
  return spawns.length > 0 ? spawns : refuse([...path, 'floor'], `"${area}" is not on this floor`);
}

function near({ x, y }: Point, metres: number, random: Random): Point {
  const angle = random.between(0, 2 * Math.PI);
  return { x: x + metres * cos(angle), y: y + metres * sin(angle) };
}

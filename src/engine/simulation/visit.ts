// A scenario for a world that comes without one.
import type { ProfileInput } from '../agents/schema.ts';
import { islandsOf } from '../surface/islands.ts';
import type { Spot } from '../surface/spot.ts';
import { areaOf, distance, type Point } from '../core/geometry/region.ts';
import { parse } from '../core/input/parse.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { overridden, rowsUnder, withRows } from '../scenario/overrides.ts';
import { scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';
import { isExit, type Entity } from '../world/entity.ts';
import type { WorldInput } from '../world/schema.ts';
import type { World } from '../world/world.ts';
import { compileSetting } from './setting.ts';

const MINUTES = 15;

/** The clock lets its expressions name times of day. */
export const compileWorld = (world: WorldInput): World =>
  compileSetting(parse(scenarioSchema, { world, starts: '00:00' })).world;

const circleAt = ({ site }: World, { x, y }: Point, radius: number): { circle: [number, number, number] } => ({
  circle: [x + site.origin.x, y + site.origin.y, radius],
});

/** Two spots far apart in the largest part of the ground: on the first floor, if it is made of floors. */
function farEnds({ site, ground }: World): Spot[] {
  const { navmesh } = ground.spaceFor();
  const islands = islandsOf(navmesh);
  const corners = navmesh.tiles
    .filter(({ tile }) => site.uneven ?? tile.layer === site.surface.layers[0])
    .flatMap(({ mesh, first }) =>
      Array.from({ length: mesh.size }, (_, i) =>
        mesh.cornersOf(i).map((corner) => navmesh.locatedIn(first + i, corner)),
      ).flat(),
    );
  const areaAt = ({ triangle }: (typeof corners)[number]): number => islands.areas[islands.of[triangle]];
  const most = corners.reduce((area, corner) => Math.max(area, areaAt(corner)), 0);
  const largest = corners.filter((corner) => areaAt(corner) === most);
  const farthest = (from: Point): Spot => largest.reduce((a, b) => (distance(b, from) > distance(a, from) ? b : a));
  return largest.length === 0 ? [] : [farthest(largest[0]), farthest(farthest(largest[0]))];
}

/** A world with no way out gets two, at its ends. */
export function withWaysOut(written: WorldInput): WorldInput {
  const world = compileWorld(written);
  if ([...world.entities.values()].some(({ stations }) => stations.some(({ service }) => service.leaves)))
    return written;
  const exits = farEnds(world).map((at, i) => ({
    name: `way out ${i + 1}`,
    kind: 'exit',
    shape: circleAt(world, at, 0.8),
    ...world.site.levelOf(at),
  }));
  return withRows(written, 'objects', exits);
}

/** Metres from its middle in which people may come in by a door. */
const reachOf = ({ at, box }: Entity): number => clamp(distance(at, { x: box.minX, y: box.minY }), 1.5, 6);

/** As a spawn writes it. */
export interface WayIn {
  area: string | ReturnType<typeof circleAt>;
}

/** The ways in and out that lie on or beside the floor. */
class Doors {
  readonly exits: Entity[];
  private readonly entrances: Entity[];

  constructor(readonly world: World) {
    const usable = [...world.entities.values()].filter((entity) =>
      world.ground.spaceFor().locate(entity.at, reachOf(entity) - 0.3),
    );
    this.exits = usable.filter(({ stations }) => stations.some(isExit));
    this.entrances = usable.filter(({ spec }) => /\b(entrance|entry)/i.test(`${spec.name} ${spec.kind ?? ''}`));
  }

  /** Doors side by side go by one number, or people would step in at one and out at the next. */
  numberOf(door: Entity): number {
    const near = 0.1 * Math.sqrt(this.world.site.walkableArea);
    const isBeside = (exit: Entity): boolean => exit.floor === door.floor && distance(exit.at, door.at) < near;
    return (this.exits.includes(door) ? this.exits.find(isBeside)! : door).id;
  }

  isWayIn(exit: Entity): boolean {
    return this.entrances.length === 0 || this.entrances.some((door) => this.numberOf(door) === this.numberOf(exit));
  }

  waysIn(): WayIn[] {
    const { world, entrances, exits } = this;
    const doors = entrances.length > 0 ? entrances : exits;
    if (doors.length === 0)
      return farEnds(world).map((at) => ({ area: circleAt(world, at, 2), ...world.site.levelOf(at) }));
    return doors.map((door) => ({
      area: this.isOpenFloor(door) ? door.spec.name : circleAt(world, door.at, reachOf(door)),
      ...world.site.levelOf(door.at),
      attributes: { entrance: this.numberOf(door) },
    }));
  }

  /** A circle round an entrance that is drawn as a shape would reach through its walls. */
  private isOpenFloor(door: Entity): boolean {
    const { directory, ground } = this.world;
    return (
      this.entrances.includes(door) &&
      !door.solid &&
      areaOf(door.region) > 0.5 &&
      directory.named(door.spec.name).length === 1 &&
      ground.spaceFor().locate(door.at) !== undefined
    );
  }
}

export const waysInto = (world: World): WayIn[] => new Doors(world).waysIn();

/** Where people go in order to have seen a place that has one door. */
function farEndOf(world: World, door: Entity): object[] {
  const [end] = farEnds(world).sort((a, b) => distance(b, door.at) - distance(a, door.at));
  const services = {
    'look round': { takes: { uniform: [10, 40] }, slots: 'unlimited', effects: 'lookedRound = true' },
  };
  const { circle } = circleAt(world, end ?? door.at, 0);
  return [{ name: 'far end', at: circle.slice(0, 2), ...world.site.levelOf(end ?? door.at), services }];
}

/** Nobody leaves at once by the door that they came in at. With no other, they first walk in and look round. */
function withoutTurningBack(written: WorldInput, doors: Doors): WorldInput {
  if (doors.exits.length === 0) return written;
  const isOnly = new Set(doors.exits.map((exit) => doors.numberOf(exit))).size === 1;
  if (isOnly && !doors.isWayIn(doors.exits[0])) return written;
  const objects = [
    ...rowsUnder(written, 'objects'),
    ...(isOnly ? farEndOf(doors.world, doors.exits[0]) : []),
  ] as object[];
  for (const exit of doors.exits) {
    const [, list, row] = exit.path as [string, string, number];
    const condition = `${isOnly ? 'lookedRound' : `entrance != ${doors.numberOf(exit)}`} or stay > 3 min or alarm`;
    if (list === 'objects' && exit.spec.type === 'object')
      objects[row] = withRows(objects[row], 'requires', [condition]);
  }
  return overridden(written, { objects });
}

/**
 * A scenario that puts `visitors`, or another profile, into a bare world. They come for a quarter of an hour, in
 * numbers that suit its size. They come in at whatever is called an entrance, or else at the exits, and then cross to
 * another. A world with no way out gets two, at its ends.
 */
export function scenarioFor(world: WorldInput, profile: string | ProfileInput = 'visitors'): Scenario {
  const written = withWaysOut(world);
  const compiled = compileWorld(written);
  const doors = new Doors(compiled);
  const ways = doors.waysIn();
  const rate = clamp(compiled.site.walkableArea / 40, 4, 120) / 60 / ways.length;
  const spawn = ways.map((way) => ({ ...way, rate, arrivals: 'poisson' as const, until: 60 * (MINUTES - 3) }));
  return {
    format: 1,
    duration: 60 * MINUTES,
    world: withoutTurningBack(written, doors),
    crowds: [{ name: typeof profile === 'string' ? profile : 'visitors', profile, socket: { spawn } }],
  };
}

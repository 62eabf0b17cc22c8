// Where to walk in order to be in a place, beside a thing, at a point or with someone.
import type { Agent } from '../agents/population.ts';
import { SpawnArea } from '../agents/spawn-area.ts';
import { routerOf } from '../locomotion/deps.ts';
import { inflate } from '../core/geometry/clipping.ts';
import { distance, distanceToBox, type Region } from '../core/geometry/region.ts';
import { nameKey } from '../core/input/names.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import { HEADROOM, heightFrom, type Spot } from '../surface/spot.ts';
import type { Entity } from '../world/entity.ts';
import type { Deps } from './deps.ts';
import type { Target } from './goal.ts';
import { entitiesAt, isRoomy } from './place.ts';
import type { Walk } from './plan.ts';
import type { Want } from './want.ts';

/** Metres from a place's edge that people go in by, if it is large enough. */
const WELL_INSIDE = 0.6;
const PLACES_TRIED = 32;
const THINGS_TRIED = 4;
/** Metres that someone stops short of a person, or of where a thing is used, so as not to take the place of its users. */
const POLITE = 1.2;

export const nearestFirst = <T>(here: Spot, things: readonly T[], entityOf: (thing: T) => Entity): T[] =>
  things
    .map((thing) => {
      const entity = entityOf(thing);
      return { thing, metres: distanceToBox(here, entity.box) + 100 * Number(heightFrom(entity, here.z) >= HEADROOM) };
    })
    .sort((a, b) => a.metres - b.metres)
    .map(({ thing }) => thing);

export class Destinations {
  /** By the region of an entity, which is replaced when it moves. */
  private readonly floors = new WeakMap<Region, SpawnArea>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'random' | 'knowledge' | 'permissions'>,
  ) {}

  /** The likeliest first. `there` is where the target is, if it is a person. */
  walksTo(agent: Agent, { at, level, place }: Target, there: Spot | undefined): Walk[] {
    const { world, population } = this.deps;
    const here = population.spotOf(agent.slot);
    if (place) {
      const entities = nearestFirst(here, entitiesAt(world, place), (entity) => entity);
      return entities.slice(0, THINGS_TRIED).flatMap((entity) => this.walksBeside(agent, here, entity));
    }
    if (at)
      return this.walksNear(
        world.site.spotOn(world.site.local({ x: at[0], y: at[1] }), level ?? world.site.levelOf(here), []),
        0.5,
        0.3,
      );
    return there ? this.walksNear(there, 1, POLITE) : [];
  }

  canReach(agent: Agent, to: Goal): boolean {
    const { population, permissions } = this.deps;
    const access = permissions.accessIn(population.scopeOf(agent));
    return routerOf(this.deps, agent.slot).metres(population.spotOf(agent.slot), to, access) < Infinity;
  }

  /** Somewhere in the nearest such place that the agent can get to, or could if `gatesOpen`. */
  spotIn(agent: Agent, place: string, gatesOpen = false): Goal | undefined {
    const { world, population, random } = this.deps;
    const here = population.spotOf(agent.slot);
    const router = routerOf(this.deps, agent.slot);
    const access = gatesOpen
      ? this.deps.steering.accesses.barring([])
      : this.deps.permissions.accessIn(population.scopeOf(agent));
    const nearest = world.directory
      .matching(place)
      .filter((entity) => this.deps.knowledge?.knows(agent, entity) ?? true)
      .toSorted((a, b) => distanceToBox(here, a.box) - distanceToBox(here, b.box));
    let best: Goal | undefined;
    let least = Infinity;
    for (const entity of nearest.slice(0, PLACES_TRIED)) {
      const beeline = distanceToBox(here, entity.box);
      if (beeline >= least) break;
      const floor = this.floorOf(entity);
      const goal = floor.area > 0 && goalAt(floor.draw(random));
      if (!goal) continue;
      // The walk to its edge: the beeline, and whatever walls and stairs add.
      const metres = beeline + router.metres(here, goal, access) - distance(here, goal);
      if (metres < least) [best, least] = [goal, metres];
    }
    return best;
  }

  /** The walk to the first place that the agent is wanted in, and 0 if there is none or no way. */
  metresFor(agent: Agent, { conditions }: Want): number {
    const { population, steering } = this.deps;
    const place = conditions.find((condition) => condition.place !== undefined)?.place;
    const goal = place !== undefined && this.spotIn(agent, place, true);
    if (!goal) return 0;
    return routerOf(this.deps, agent.slot).metres(population.spotOf(agent.slot), goal, steering.accesses.barring([]));
  }

  private walksBeside(agent: Agent, here: Spot, entity: Entity): Walk[] {
    const { box, stations, spec } = entity;
    const inside = spec.type === 'area' && isRoomy(entity) && this.spotIn(agent, nameKey(spec.id ?? spec.name));
    if (inside) return [{ to: inside, within: 0.5 }];
    const stand = stations.length > 0 && this.deps.world.places.approach(stations[0], here);
    if (stand) return [{ to: stand, within: POLITE }];
    const side = { x: clamp(here.x, box.minX, box.maxX), y: clamp(here.y, box.minY, box.maxY), z: entity.at.z };
    return [side, entity.at].flatMap((spot) => this.walksNear(spot, 5, POLITE));
  }

  /** One, if there is floor within reach of the spot. */
  private walksNear(spot: Spot, reach: number, within: number): Walk[] {
    const point = this.deps.world.ground.spaceFor().locate(spot, reach);
    return point ? [{ to: goalAt(point), within }] : [];
  }

  private floorOf(entity: Entity): SpawnArea {
    const { region, box, low, high } = entity;
    const { navmesh } = this.deps.world.ground.spaceFor();
    if (this.floors.get(region)?.version !== navmesh.version) {
      const inner = new SpawnArea({ region: inflate(region, -WELL_INSIDE), box, low, high }, navmesh);
      this.floors.set(region, inner.area > 0 ? inner : new SpawnArea({ region, box, low, high }, navmesh));
    }
    return this.floors.get(region)!;
  }
}

// Where to walk in order to be in a place, beside a thing, at a point or with someone.
import type { Agent } from '../agents/population.ts';
import { SpawnArea } from '../agents/room.ts';
import { routerOf } from '../agents/stage.ts';
import { inflate } from '../core/geometry/clipping.ts';
import { distance, distanceToBox } from '../core/geometry/region.ts';
import { nameKey } from '../core/input/names.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { goalAt, type Goal, type Spot } from '../routing/terrain.ts';
import type { Entity } from '../world/entity.ts';
import type { Places } from '../world/places.ts';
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
      const { box, deck } = entityOf(thing);
      return { thing, metres: distanceToBox(here, box) + 100 * Number(deck !== here.deck) };
    })
    .sort((a, b) => a.metres - b.metres)
    .map(({ thing }) => thing);

export class Destinations {
  private readonly floors = new WeakMap<Places, Map<Entity, SpawnArea>>();

  constructor(private readonly deps: Deps<'world' | 'population' | 'random' | 'knowledge' | 'passes'>) {}

  /** The likeliest first. `there` is where the target is, if it is a person. */
  walksTo(agent: Agent, { at, place }: Target, there: Spot | undefined): Walk[] {
    const { world, population } = this.deps;
    const here = population.steering.spotOf(agent.slot);
    if (place) {
      const entities = nearestFirst(here, entitiesAt(world, place), (entity) => entity);
      return entities.slice(0, THINGS_TRIED).flatMap((entity) => this.walksBeside(agent, here, entity));
    }
    const deck = here.deck < world.site.floors.length ? here.deck : 0;
    if (at) return this.walksNear({ ...world.site.local({ x: at[0], y: at[1] }), deck }, 0.5, 0.3);
    return there ? this.walksNear(there, 1, POLITE) : [];
  }

  canReach(agent: Agent, to: Goal): boolean {
    const { population, passes } = this.deps;
    const access = passes.accessIn(population.scopeOf(agent));
    return routerOf(this.deps, agent.slot).metres(population.steering.spotOf(agent.slot), to, access) < Infinity;
  }

  /** Somewhere in the nearest such place that the agent can get to, or could if `gatesOpen`. */
  spotIn(agent: Agent, place: string, gatesOpen = false): Goal | undefined {
    const { world, population, random } = this.deps;
    const here = population.steering.spotOf(agent.slot);
    const router = routerOf(this.deps, agent.slot);
    const access = gatesOpen
      ? population.steering.accesses.barring([])
      : this.deps.passes.accessIn(population.scopeOf(agent));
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
      const goal = floor.area > 0 && goalAt({ ...floor.draw(random), deck: entity.deck });
      if (!goal) continue;
      // The walk to its edge: the beeline, and whatever walls and stairs add.
      const metres = beeline + router.metres(here, goal, access) - distance(here, goal);
      if (metres < least) [best, least] = [goal, metres];
    }
    return best;
  }

  /** The walk to the first place that the agent is wanted in, and 0 if there is none or no way. */
  metresFor(agent: Agent, { conditions }: Want): number {
    const { steering } = this.deps.population;
    const place = conditions.find((condition) => condition.place !== undefined)?.place;
    const goal = place !== undefined && this.spotIn(agent, place, true);
    if (!goal) return 0;
    return routerOf(this.deps, agent.slot).metres(steering.spotOf(agent.slot), goal, steering.accesses.barring([]));
  }

  private walksBeside(agent: Agent, here: Spot, entity: Entity): Walk[] {
    const { box, deck, stations, spec } = entity;
    const inside = spec.type === 'area' && isRoomy(entity) && this.spotIn(agent, nameKey(spec.id ?? spec.name));
    if (inside) return [{ to: inside, within: 0.5 }];
    const stand = stations.length > 0 && this.deps.world.places.approach(stations[0], here);
    if (stand) return [{ to: stand, within: POLITE }];
    const side = { x: clamp(here.x, box.minX, box.maxX), y: clamp(here.y, box.minY, box.maxY), deck };
    return [side, { ...entity.at, deck }].flatMap((spot) => this.walksNear(spot, 5, POLITE));
  }

  /** One, if there is floor within reach of the spot. */
  private walksNear(spot: Spot, reach: number, within: number): Walk[] {
    const point = spot.deck >= 0 && this.deps.world.ground.meshOf(spot.deck).locate(spot, reach);
    return point ? [{ to: goalAt({ ...point, deck: spot.deck }), within }] : [];
  }

  private floorOf(entity: Entity): SpawnArea {
    const { places, ground } = this.deps.world;
    const known = this.floors.get(places) ?? new Map<Entity, SpawnArea>();
    this.floors.set(places, known);
    if (!known.has(entity)) {
      const free = ground.meshOf(entity.deck).region;
      const inner = new SpawnArea(inflate(entity.region, -WELL_INSIDE), free);
      known.set(entity, inner.area > 0 ? inner : new SpawnArea(entity.region, free));
    }
    return known.get(entity)!;
  }
}

// A want such as `in(platform)` needs no service: walking there meets it.
import type { Ambition } from '../agents/ambition.ts';
import type { Agent } from '../agents/population.ts';
import { SpawnArea } from '../agents/room.ts';
import { routerOf, type Stage } from '../agents/stage.ts';
import { inflate } from '../core/geometry/clipping.ts';
import { distance, distanceToBox } from '../core/geometry/region.ts';
import { goalAt, type Goal } from '../routing/terrain.ts';
import type { Travel } from '../locomotion/travel.ts';
import type { Entity } from '../world/entity.ts';
import type { Places } from '../world/places.ts';

/** Metres from a place's edge that people go in by, if it is large enough. */
const WELL_INSIDE = 0.6;
const PLACES_TRIED = 32;

export class Visits {
  private readonly floors = new WeakMap<Places, Map<Entity, SpawnArea>>();

  constructor(
    private readonly stage: Stage,
    private readonly travel: Travel,
  ) {}

  /** The name key of the place that an ambition wants the agent in, once nothing else of it is unmet. */
  placeWanted(agent: Agent, { conditions, changes }: Ambition): string | undefined {
    if (changes.length > 0 || conditions.every(({ place }) => place === undefined)) return undefined;
    const scope = this.stage.population.scopeOf(agent);
    const unmet = conditions.filter(({ gap }) => gap(scope) > 0);
    return unmet.every(({ place }) => place !== undefined) ? unmet[0]?.place : undefined;
  }

  /** Somewhere in the nearest such place that the agent can get to, or could if `gatesOpen`. */
  spotIn(agent: Agent, place: string, gatesOpen = false): Goal | undefined {
    const { world, population, random } = this.stage;
    const here = population.steering.spotOf(agent.slot);
    const router = routerOf(this.stage, agent.slot);
    const access = gatesOpen
      ? population.steering.accesses.barring([])
      : this.travel.passes.accessIn(population.scopeOf(agent));
    const nearest = world.directory
      .matching(place)
      .filter((entity) => this.stage.knowledge?.knows(agent, entity) ?? true)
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

  /** The walk to the first place that an ambition wants the agent in, and 0 if there is none or no way. */
  metresFor(agent: Agent, { conditions }: Ambition): number {
    const { steering } = this.stage.population;
    const place = conditions.find((condition) => condition.place !== undefined)?.place;
    const goal = place !== undefined && this.spotIn(agent, place, true);
    if (!goal) return 0;
    return routerOf(this.stage, agent.slot).metres(steering.spotOf(agent.slot), goal, steering.accesses.barring([]));
  }

  private floorOf(entity: Entity): SpawnArea {
    const { places, ground } = this.stage.world;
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

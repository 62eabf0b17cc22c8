// How a task is to be done from where someone stands: the point to walk to, or the services to use, in order.
import type { Agent } from '../agents/population.ts';
import { routerOf, type Stage } from '../agents/stage.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { nameKey } from '../core/input/names.ts';
import type { Choice, Choices, Chooser } from '../decision/choice.ts';
import { Planner, type NoPlan, type Plan } from '../decision/planner.ts';
import { passesFilters, requirementsOf, type Need } from '../decision/search.ts';
import { mayStart } from '../decision/serving.ts';
import { Visits } from '../decision/visits.ts';
import { goalAt, type Goal, type Spot } from '../routing/terrain.ts';
import { addTo } from '../core/numeric/maps.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import type { Travel } from '../locomotion/travel.ts';
import type { Offer } from '../world/catalogue.ts';
import type { Entity, Station } from '../world/entity.ts';
import { stationsAt } from '../decision/place.ts';
import type { TaskOf } from './meaning.ts';
import { isRoomy, type Situation } from './situation.ts';

/** `within` is how many metres short of the goal will do. */
export interface Walk {
  goal: Goal;
  within: number;
}

/** A plan `prepares` if it only meets what the task requires. */
export type Way = Walk | (Plan & { prepares: boolean }) | NoPlan;

/** So many of the nearest things that fit are tried. */
const TRIED = 4;
/** Metres that someone stops short of where a thing is used, so as not to take the place of its users. */
const POLITE = 1.2;

export class Ways {
  private readonly planner: Planner;
  private readonly visits: Visits;
  private readonly stations = new WeakMap<TaskOf<'use'>, { version: number; all: Station[] }>();

  constructor(
    private readonly stage: Stage,
    private readonly travel: Travel,
    private readonly choices: Choices,
    private readonly situation: Situation,
  ) {
    this.planner = new Planner(stage, travel, choices);
    this.visits = new Visits(stage, travel);
  }

  toGo(agent: Agent, { name, at, who, place }: Omit<TaskOf<'go'>, 'type'>): Way {
    const { world, population } = this.stage;
    const here = population.steering.spotOf(agent.slot);
    const near = (spot: Spot, reach: number, within: number): Walk[] => {
      const point = spot.deck >= 0 && world.ground.meshOf(spot.deck).locate(spot, reach);
      return point ? [{ goal: goalAt({ ...point, deck: spot.deck }), within }] : [];
    };
    const beside = (entity: Entity): Walk[] => {
      const { box, deck, stations, spec } = entity;
      const inside =
        spec.type === 'area' && isRoomy(entity) && this.visits.spotIn(agent, nameKey(spec.id ?? spec.name));
      const stand = !inside && stations.length > 0 && world.places.approach(stations[0], here);
      if (inside || stand) return [{ goal: inside || (stand as Goal), within: inside ? 0.5 : POLITE }];
      const side = { x: clamp(here.x, box.minX, box.maxX), y: clamp(here.y, box.minY, box.maxY), deck };
      return [side, { ...entity.at, deck }].flatMap((spot) => near(spot, 5, POLITE));
    };
    const deck = here.deck < world.site.floors.length ? here.deck : 0;
    const other = who && this.situation.firstOf(who, agent);
    const walks = at
      ? near({ ...world.site.local({ x: at[0], y: at[1] }), deck }, 0.5, 0.3)
      : who
        ? other
          ? near(population.steering.spotOf(other.slot), 1, POLITE)
          : []
        : this.nearest(agent, this.situation.entities(place!), (entity) => entity).flatMap(beside);
    if (walks.length === 0) return { reason: at ? `${name} is not on the floor` : `"${name}" is not here` };
    const router = routerOf(this.stage, agent.slot);
    const access = this.travel.passes.accessIn(population.scopeOf(agent));
    return (
      walks.find(({ goal }) => router.metres(here, goal, access) < Infinity) ??
      this.preparing(agent, walks[0].goal, [], name, 0)
    );
  }

  toUse(agent: Agent, task: TaskOf<'use'>, avoids: number): Way {
    const { world, population } = this.stage;
    const from = population.steering.spotOf(agent.slot);
    const chooser = (): Chooser => ({ agent, from, scope: population.scopeOf(agent), avoids });
    const byOffer = new Map<Offer, Station[]>();
    for (const station of this.stationsFor(task)) addTo(byOffer, world.catalogue.offerOf(station), station);

    let best: Choice | undefined;
    const unready: Station[] = [];
    for (const [offer, stations] of byOffer) {
      const { scope } = chooser();
      const open = stations.filter((station) => station.entity.id !== avoids && passesFilters(station, scope));
      const nearest = this.nearest(agent, open.length > 0 ? open : stations, ({ entity }) => entity);
      const ready = nearest.filter((station) => station.entity.id !== avoids && mayStart(this.stage, agent, station));
      const isWhole = ready.length > 0 && stations.length === offer.stations.length;
      const choices = isWhole
        ? [this.choices.among([offer], chooser())]
        : ready.map((station) => this.choices.at(station, chooser()));
      for (const choice of choices) if (choice && choice.seconds < (best?.seconds ?? Infinity)) best = choice;
      unready.push(nearest[0]);
    }
    if (best) {
      const { station, seconds } = best;
      return {
        steps: [{ station: station.key, firstChoice: station.entity.id, pinned: true, times: 1 }],
        seconds,
        prepares: false,
      };
    }
    const ways = this.nearest(agent, unready, ({ entity }) => entity).map((station): Way => {
      const { entity } = station;
      if (entity.id === avoids) return { reason: `the wait at "${entity.spec.name}" was too long` };
      const needs = requirementsOf(station);
      return this.preparing(agent, world.places.approach(station, from), needs, entity.spec.name, avoids);
    });
    return ways.find((way) => 'steps' in way) ?? ways[0] ?? { reason: `nothing offers "${task.name}" now` };
  }

  toHave(agent: Agent, { name, attribute: index }: TaskOf<'want'>, target: number, avoids: number): Way {
    const attribute = this.stage.world.vocabulary.attributes.agent[index];
    const need: Need = {
      gap: ({ values, base }) => Math.max(target - values[base + index], 0),
      reads: [{ attribute, of: 'agent', subject: () => undefined }],
      text: name === 'gone' ? 'leaving' : name,
      self: undefined,
      asker: undefined,
    };
    const plan = this.planner.plan(agent, [need], avoids);
    return 'steps' in plan ? { ...plan, prepares: true } : plan;
  }

  private stationsFor(task: TaskOf<'use'>): Station[] {
    const { world } = this.stage;
    const { place, services } = task;
    const known = this.stations.get(task);
    if (known?.version === world.version) return known.all;
    const there = place ? stationsAt(world, place) : [...world.entities.values()].flatMap(({ stations }) => stations);
    const all = there.filter(({ service }) => service.offered && services.includes(service.key));
    this.stations.set(task, { version: world.version, all });
    return all;
  }

  private nearest<T>({ slot }: Agent, things: readonly T[], entityOf: (thing: T) => Entity): T[] {
    const here = this.stage.population.steering.spotOf(slot);
    const best: { thing: T; metres: number }[] = [];
    for (const thing of things) {
      const { box, deck } = entityOf(thing);
      const metres = distanceToBox(here, box) + 100 * Number(deck !== here.deck);
      if (best.length === TRIED && metres >= best[TRIED - 1].metres) continue;
      best.splice(best.findLastIndex((other) => other.metres <= metres) + 1, 0, { thing, metres });
      best.length = Math.min(best.length, TRIED);
    }
    return best.map(({ thing }) => thing);
  }

  /** A plan that meets some needs, and what the gates on the way to a goal admit by. */
  private preparing(agent: Agent, goal: Goal | undefined, needs: Need[], name: string, avoids: number): Way {
    const plan = goal && this.planner.prepare(agent, goal, needs, avoids);
    if (!plan) return { reason: `there is no way to "${name}"` };
    if (!('steps' in plan)) return plan;
    return plan.steps.length > 0 ? { ...plan, prepares: true } : { reason: `"${name}" cannot serve now` };
  }
}

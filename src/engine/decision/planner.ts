// Turns any goal into a walk, or into services to use: first over offers, and only then over the things that make them.
import type { Agent } from '../agents/population.ts';
import { routerOf } from '../locomotion/deps.ts';
import { addTo } from '../core/numeric/maps.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import type { Route } from '../routing/router.ts';
import type { Goal as Destination } from '../routing/goal.ts';
import type { Spot } from '../surface/spot.ts';
import type { Offer } from '../world/catalogue.ts';
import { covers } from '../surface/spot.ts';
import type { Entity, Station } from '../world/entity.ts';
import type { Deps } from './deps.ts';
import type { Choices, Chooser } from './choice.ts';
import { Destinations, nearestFirst } from './destinations.ts';
import { stationAt } from './errand.ts';
import type { GoalOf, Target } from './goal.ts';
import { stationsOffering } from './place.ts';
import { walking, type NoPlan, type Plan } from './plan.ts';
import { admissionTo, nothingFor, openTo, passesFilters, Search, type Draft, type Need, type Step } from './search.ts';
import { scopeAt } from './serving.ts';
import { needsFor, placeWanted, type Targets, type Want } from './want.ts';

/** How many times a plan is searched for again with one more gate to get through. */
const GATE_TRIES = 4;

/** `avoids` is an entity that the agent will not go to, or 0. */
export class Planner {
  private readonly destinations: Destinations;
  private readonly offering = new WeakMap<GoalOf<'use'>, { version: number; stations: Station[] }>();

  constructor(
    private readonly deps: Deps<
      'world' | 'population' | 'steering' | 'random' | 'knowledge' | 'permissions' | 'offering'
    >,
    private readonly choices: Choices,
  ) {
    this.destinations = new Destinations(deps);
  }

  /** By services and then, for a want such as `in(platform)`, by walking there. */
  toSatisfy(agent: Agent, want: Want, targets: Targets, avoids: number): Plan | NoPlan {
    const place = placeWanted(want, this.deps.population.scopeOf(agent));
    if (place === undefined) return this.toServe(agent, want, targets, avoids);
    const to = this.destinations.spotIn(agent, place);
    if (to) return walking({ to, within: 0.5 });
    const plan = this.pastGates(agent, this.destinations.spotIn(agent, place, true), avoids);
    return plan && 'steps' in plan ? plan : { reason: `there is no way into "${place}"` };
  }

  /** Somewhere in the nearest place of this name or kind that the agent can get to. */
  spotIn(agent: Agent, place: string): Destination | undefined {
    return this.destinations.spotIn(agent, place);
  }

  /** The part of a want that services meet. */
  toServe(agent: Agent, want: Want, targets: Targets, avoids: number): Plan | NoPlan {
    const needs = needsFor(want, targets, this.deps.population.scopeOf(agent));
    return this.plan(agent, avoids, (search) => search.toMeet(needs));
  }

  /** Whatever has to be fetched first is a plan of its own, so that the station is chosen when its turn comes. */
  toUse(agent: Agent, goal: GoalOf<'use'>, times: number, avoids: number): Plan | NoPlan {
    const { world, population } = this.deps;
    if (this.offering.get(goal)?.version !== world.version)
      this.offering.set(goal, {
        version: world.version,
        stations: stationsOffering(world, goal.services, goal.thing ?? goal.place),
      });
    const { stations } = this.offering.get(goal)!;
    const byOffer = new Map<Offer, Station[]>();
    for (const station of stations)
      if (station.entity.id !== avoids) addTo(byOffer, world.catalogue.offerOf(station), station);
    if (byOffer.size === 0)
      return {
        reason:
          stations.length > 0
            ? `the wait at "${stations[0].entity.spec.name}" was too long`
            : `nothing offers "${goal.name}" now`,
      };
    const here = population.spotOf(agent.slot);
    const plan = this.plan(agent, avoids, (search) =>
      [...byOffer].flatMap(([offer, some]) =>
        search.toUse(
          offer,
          some.length === offer.stations.length ? offer.stations : nearestFirst(here, some, ({ entity }) => entity),
        ),
      ),
    );
    if ('reason' in plan) return plan;
    const use = plan.steps.pop()!;
    return plan.steps.length > 0 ? plan : { ...plan, steps: [{ ...use, pinned: true, times }] };
  }

  /** The nearest, with nothing fetched first: for a person's service, and for someone whom a program moves. */
  toUseAtOnce(agent: Agent, { name, services, place, thing, times }: GoalOf<'use'>): Plan | NoPlan {
    const { world, population } = this.deps;
    const stations =
      thing !== undefined && thing < 0
        ? services.flatMap((service) => stationAt(world, [thing, service]) ?? [])
        : nearestFirst(
            population.spotOf(agent.slot),
            stationsOffering(world, services, thing ?? place),
            ({ entity }) => entity,
          );
    if (stations.length === 0) return { reason: `nothing offers "${name}" now` };
    const unmet = (station: Station): string | undefined =>
      station.service.requires.find(({ gap }) => gap(scopeAt(this.deps, agent, station)) !== 0)?.text;
    const usable = stations.filter((station) => !unmet(station));
    if (usable.length === 0) return { reason: `"${name}" requires ${unmet(stations[0])}` };
    const thingOf = ({ entity }: Station): number => entity.spec.siteOf ?? entity.id;
    const hasRoom = (station: Station): boolean =>
      thingOf(station) === thingOf(usable[0]) && station.claims < station.service.slots;
    const { key } = usable.find(hasRoom) ?? usable[0];
    return { steps: [{ station: key, firstChoice: key[0], pinned: true, times }], seconds: 0 };
  }

  /** `there` is where the target is, if it is a person. `spread` is how many metres farther off than usual will do. */
  toReach(agent: Agent, target: Target, there: Spot | undefined, spread: number, avoids: number): Plan | NoPlan {
    const { name, at } = target;
    const walks = this.destinations.walksTo(agent, target, there);
    if (walks.length === 0) return { reason: at ? `${name} is not on the floor` : `"${name}" is not here` };
    const walk = walks.find(({ to }) => this.destinations.canReach(agent, to));
    if (walk) return walking({ ...walk, within: walk.within + spread });
    return this.pastGates(agent, walks[0].to, avoids) ?? { reason: `there is no way to "${name}"` };
  }

  /** Those of a plan for a want, and of the walk to the place that it wants the agent in. */
  secondsFor(agent: Agent, want: Want, { seconds }: Plan): number {
    return seconds + this.destinations.metresFor(agent, want) / this.choices.speedOf(agent);
  }

  private plan(agent: Agent, avoids: number, draftsOf: (search: Search) => Draft[]): Plan | NoPlan {
    const onTheWay = new Map<Offer, Need[]>();
    const impassable: number[] = [];
    let failure: NoPlan | undefined;
    let blocked: Blockage[] = [];
    for (let attempt = 0; attempt <= GATE_TRIES; attempt++) {
      const search = new Search(this.deps, agent, onTheWay);
      const drafts = draftsOf(search);
      let best: Plan | undefined;
      const bound = drafts.map((draft) => {
        const result = this.bind(agent, draft, avoids, best?.seconds ?? Infinity);
        if ('steps' in result && result.seconds < (best?.seconds ?? Infinity)) best = result;
        return result;
      });
      if (best) return best;

      // Either new gates stand in the way, or those of the last try cannot be got through and others may be.
      if (drafts.length > 0) blocked = bound.filter((result) => 'step' in result);
      else impassable.push(...blocked.flatMap(({ gates }) => gates.map(({ id }) => id)));
      for (const blockage of blocked) {
        blockage.gates = this.gatesBefore(blockage, impassable);
        const { offer } = blockage.step;
        const earlier = drafts.length > 0 ? (onTheWay.get(offer) ?? []) : [];
        onTheWay.set(offer, [...earlier, ...blockage.gates.flatMap(admissionTo)]);
      }
      failure ??=
        blocked.length > 0
          ? this.explain(blocked[0])
          : { reason: search.obstacle ?? `${nothingFor(this.deps, agent)} serves` };
      if (blocked.every(({ gates }) => gates.length === 0)) break;
    }
    return failure!;
  }

  /** Meets what the gates on the way admit by. Nothing, if they are not what keeps the agent from getting there. */
  private pastGates(agent: Agent, to: Destination | undefined, avoids: number): Plan | NoPlan | undefined {
    const { population, steering } = this.deps;
    const router = routerOf(this.deps, agent.slot);
    const access = this.deps.permissions.accessIn(population.scopeOf(agent));
    const here = population.spotOf(agent.slot);
    const route = to && (router.route(here, to, access) ?? router.route(here, to, steering.accesses.barring([])));
    const needs = route ? this.gatesOn(agent, route, access.barred).flatMap(admissionTo) : [];
    const plan = this.plan(agent, avoids, (search) => search.toMeet(needs));
    return 'reason' in plan || plan.steps.length > 0 ? plan : undefined;
  }

  /** Chooses a station for each step in turn, starting from where the last one leaves the agent. It gives up past `most` seconds. */
  private bind(agent: Agent, draft: Draft, avoids: number, most: number): Plan | Blockage {
    const plan: Plan = { steps: [], seconds: 0 };
    let from = this.deps.population.spotOf(agent.slot);
    for (const step of draft.steps) {
      const { offer, pinned, times } = step;
      const chooser: Chooser = { agent, from, scope: step.before, avoids };
      const choice = !pinned
        ? this.choices.bestOf(offer, chooser, most - plan.seconds)
        : step.station.entity.id === avoids
          ? undefined
          : this.choices.at(step.station, chooser);
      if (!choice) return { step, chooser, gates: [] };
      plan.steps.push({ station: choice.station.key, firstChoice: choice.station.entity.id, pinned, times });
      plan.seconds += choice.seconds + (times - 1) * offer.service.typicalSeconds;
      from = choice.goal;
    }
    return plan;
  }

  private stationsOf({ step, chooser }: Blockage): Station[] {
    const { agent, from, scope, avoids } = chooser;
    const open = openTo(this.deps, step.offer, agent);
    const stations = step.pinned ? [step.station] : open === step.offer.stations ? step.offer.nearest(from, 8) : open;
    return stations.filter((station) => station.entity.id !== avoids && (step.pinned || passesFilters(station, scope)));
  }

  /** The barriers that bar the shortest way to a step's stations, among the ways that avoid the impassable ones. */
  private gatesBefore(blockage: Blockage, impassable: readonly number[]): Entity[] {
    const { world } = this.deps;
    const { agent, from, scope } = blockage.chooser;
    const { barred } = this.deps.permissions.accessIn(scope);
    const router = routerOf(this.deps, agent.slot);
    for (const station of barred.length > 0 ? this.stationsOf(blockage) : []) {
      const goal = world.places.approach(station, from);
      const route = goal && router.route(from, goal, this.deps.steering.accesses.barring(impassable));
      if (route) return this.gatesOn(agent, route, barred);
    }
    return [];
  }

  /** In the order in which they are met, which is the order in which doors have to be opened. */
  private gatesOn({ slot }: Agent, route: Route, barred: readonly number[]): Entity[] {
    const gates = routerOf(this.deps, slot)
      .zonesOn(route)
      .flatMap(({ id, from, metres }) => {
        const gate = barred.includes(id) && this.deps.world.entities.get(id);
        return gate ? { gate, metres: metres + distanceToBox(from, gate.box) } : [];
      });
    return [...new Set(gates.sort((a, b) => a.metres - b.metres).map(({ gate }) => gate))];
  }

  private explain(blockage: Blockage): NoPlan {
    const [station] = this.stationsOf(blockage);
    if (!station) return { reason: `it gave up waiting for "${blockage.step.offer.service.name}"` };
    const strict = blockage.gates.find(({ nature }) => nature.admits);
    if (strict) {
      // What lies in a place that keeps the agent out is not for it. What lies beyond one is cut off.
      const unreachable = covers(strict, station.entity.at) ? undefined : station;
      return {
        reason: `"${strict.spec.name}" admits only with ${strict.nature.admits!.texts.join(' and ')}`,
        unreachable,
      };
    }
    return { reason: `there is no way to "${station.entity.spec.name}"`, unreachable: station };
  }
}

/** A step that no station could be found for, and the gates that may be the cause. */
interface Blockage {
  step: Step;
  chooser: Chooser;
  gates: Entity[];
}

// Turns any desire into services to use: first over offers, and only then over the things that make them.
import type { Agent } from '../agents/population.ts';
import { routerOf, type Stage } from '../agents/stage.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import type { Route } from '../routing/router.ts';
import type { Goal } from '../routing/terrain.ts';
import type { Travel } from '../locomotion/travel.ts';
import type { Offer } from '../world/catalogue.ts';
import { covers, type Entity, type Station, type StationKey } from '../world/entity.ts';
import type { Choices, Chooser } from './choice.ts';
import { admissionTo, nothingFor, openTo, passesFilters, Search, type Draft, type Need, type Step } from './search.ts';

export interface PlanStep {
  /** Unless it is pinned, the choice is made again when its turn comes. */
  station: StationKey;
  /** The entity that was chosen when the plan was made. People are slow to leave that way out, and quick to return. */
  firstChoice: number;
  pinned: boolean;
  times: number;
}

export interface Plan {
  steps: PlanStep[];
  seconds: number;
}

export interface NoPlan {
  reason: string;
  /** What would serve, if only there were a way to it. */
  unreachable?: Station;
}

/** How many times a plan is searched for again with one more gate to get through. */
const GATE_TRIES = 4;

export class Planner {
  constructor(
    private readonly stage: Stage,
    private readonly travel: Travel,
    private readonly choices: Choices,
  ) {}

  plan(agent: Agent, needs: readonly Need[], avoids: number): Plan | NoPlan {
    const { population } = this.stage;
    const onTheWay = new Map<Offer, Need[]>();
    const impassable: number[] = [];
    let failure: NoPlan | undefined;
    let blocked: Blockage[] = [];
    for (let attempt = 0; attempt <= GATE_TRIES; attempt++) {
      const search = new Search(this.stage, agent, onTheWay);
      const drafts = search.from(population.scopeOf(agent), needs);
      const bound = drafts.map((draft) => this.bind(agent, draft, avoids));
      const plans = bound.filter((result) => 'steps' in result);
      if (plans.length > 0) return plans.reduce((best, plan) => (plan.seconds < best.seconds ? plan : best));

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
          : { reason: search.obstacle ?? `${nothingFor(this.stage, agent)} serves` };
      if (blocked.every(({ gates }) => gates.length === 0)) break;
    }
    return failure!;
  }

  /** Meets some needs, and what the gates on the way to a goal admit by. Nothing, if walls leave no way there. */
  prepare(agent: Agent, goal: Goal, needs: readonly Need[], avoids: number): Plan | NoPlan | undefined {
    const { population } = this.stage;
    const { steering } = population;
    const router = routerOf(this.stage, agent.slot);
    const access = this.travel.passes.accessIn(population.scopeOf(agent));
    const here = steering.spotOf(agent.slot);
    const route = router.route(here, goal, access) ?? router.route(here, goal, steering.accesses.barring([]));
    return (
      route && this.plan(agent, [...needs, ...this.gatesOn(agent, route, access.barred).flatMap(admissionTo)], avoids)
    );
  }

  /** Chooses a station for each step in turn, starting from where the last one leaves the agent. */
  private bind(agent: Agent, draft: Draft, avoids: number): Plan | Blockage {
    const plan: Plan = { steps: [], seconds: 0 };
    let from = this.stage.population.steering.spotOf(agent.slot);
    for (const step of draft.steps) {
      const { offer, pinned, times } = step;
      const chooser: Chooser = { agent, from, scope: step.before, avoids };
      const choice = !pinned
        ? this.choices.among([offer], chooser)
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
    const open = openTo(this.stage, step.offer, agent);
    const stations = step.pinned ? [step.station] : open === step.offer.stations ? step.offer.nearest(from, 8) : open;
    return stations.filter((station) => station.entity.id !== avoids && (step.pinned || passesFilters(station, scope)));
  }

  /** The barriers that bar the shortest way to a step's stations, among the ways that avoid the impassable ones. */
  private gatesBefore(blockage: Blockage, impassable: readonly number[]): Entity[] {
    const { world, population } = this.stage;
    const { agent, from, scope } = blockage.chooser;
    const { barred } = this.travel.passes.accessIn(scope);
    const router = routerOf(this.stage, agent.slot);
    for (const station of barred.length > 0 ? this.stationsOf(blockage) : []) {
      const goal = world.places.approach(station, from);
      const route = goal && router.route(from, goal, population.steering.accesses.barring(impassable));
      if (route) return this.gatesOn(agent, route, barred);
    }
    return [];
  }

  /** In the order in which they are met, which is the order in which doors have to be opened. */
  private gatesOn({ slot }: Agent, route: Route, barred: readonly number[]): Entity[] {
    const gates = routerOf(this.stage, slot)
      .zonesOn(route)
      .flatMap(({ id, from, metres }) => {
        const gate = barred.includes(id) && this.stage.world.entities.get(id);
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
      const unreachable = covers(strict, { ...station.entity.at, deck: station.entity.deck }) ? undefined : station;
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

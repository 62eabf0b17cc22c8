// Backward chaining over offers: which services, in what order and how often, would make the needs hold.
import type { Agent } from '../agents/population.ts';
import type { Condition, Variable } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import { distance, type Point } from '../core/geometry/region.ts';
import type { Offer } from '../world/catalogue.ts';
import type { Entity, Station } from '../world/entity.ts';
import { holdDespitePending } from '../world/service.ts';
import type { World } from '../world/world.ts';
import type { Deps } from './deps.ts';

/** Something that must come to hold. */
export interface Need extends Pick<Condition, 'gap' | 'reads' | 'text'> {
  self: Entity | undefined;
  /** Who asks for it, as the start of a sentence. */
  asker: string | undefined;
}

export interface Step {
  offer: Offer;
  /** The one that the step was tried on. */
  station: Station;
  /** Whether it has to be that one, because the plan depends on its state. */
  pinned: boolean;
  times: number;
  /** The supposed state before it. */
  before: Scope;
}

/** A plan so far, and the state that it would lead to. */
export interface Draft {
  steps: readonly Step[];
  scope: Scope;
  seconds: number;
}

/** These keep a search short whatever the world: services in a chain, tries of a service, and drafts kept. */
const DEEPEST = 12;
const BUDGET = 5000;
const MOST_DRAFTS = 12;
const NEAREST_TRIED = 3;
const FEW = 3;

export const needsOf = (conditions: readonly Condition[], self?: Entity, asker?: string): Need[] =>
  conditions.map(({ gap, reads, text }) => ({ gap, reads, text, self, asker }));

const requirementsOf = ({ service, entity }: Station): Need[] =>
  needsOf(service.requires, entity, `"${service.name}" requires`);

export const admissionTo = (gate: Entity): Need[] => needsOf(gate.admits, gate, `"${gate.spec.name}" admits only with`);

function gapOf(need: Need, scope: Scope): number {
  scope.self = need.self;
  return need.gap(scope);
}

const changes = ({ service }: Station, reads: readonly Variable[]): boolean =>
  service.effects.some(({ target }) => reads.some(({ attribute }) => attribute === target.attribute));

/** The stations of an offer that an agent might use: all that it knows of, or only its own if that is required. */
export function openTo(
  { world, knowledge, offering }: Deps<'world' | 'knowledge' | 'offering'>,
  offer: Offer,
  agent: Agent,
): readonly Station[] {
  if (offer.service.isPersonal) return offering.near(agent, offer.service);
  if (agent.owns.length === 0 || !offer.service.filters.some(({ meansOwned }) => meansOwned))
    return knowledge?.among(agent, offer.stations) ?? offer.stations;
  return agent.owns
    .flatMap((id) => world.entities.get(id)?.stations ?? [])
    .filter((station) => world.catalogue.offerOf(station) === offer);
}

export function passesFilters(station: Station, scope: Scope): boolean {
  const { filters } = station.service;
  scope.self = station.entity;
  return filters.length === 0 || holdDespitePending(filters, scope);
}

type Candidate = Pick<Step, 'station' | 'pinned'>;

const pin = (stations: readonly Station[]): Candidate[] => stations.map((station) => ({ station, pinned: true }));

const withoutSupposed = (scope: Scope, width: number): Scope =>
  Object.assign(scope.suppose(width), { supposed: undefined });

/** For the reason that there is no plan. */
export const nothingFor = ({ knowledge }: Deps<'knowledge'>, agent: Agent): string =>
  knowledge?.isStranger(agent) ? 'nothing that it knows of' : 'nothing here';

export class Search {
  /** Why the first dead end was one. */
  obstacle: string | undefined;
  private budget = BUDGET;
  private readonly width: number;
  private readonly world: World;
  private readonly gone: Attribute;

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'knowledge' | 'offering'>,
    private readonly agent: Agent,
    /** What stands between the agent and some offers, such as a gate that wants a ticket. */
    private readonly onTheWay: ReadonlyMap<Offer, Need[]>,
  ) {
    this.world = deps.world;
    this.gone = deps.population.known.gone;
    this.width = deps.world.vocabulary.attributes.agent.length;
  }

  /** Ways to meet all the needs. */
  toMeet(needs: readonly Need[]): Draft[] {
    return this.achieve(needs, this.start(), []);
  }

  /** Ways that end with using one of some stations of an offer. Unless they are all of them, the nearest come first. */
  toUse(offer: Offer, stations: readonly Station[]): Draft[] {
    const start = this.start();
    const candidates = this.candidatesAmong(offer, stations, stations !== offer.stations, start.scope, start.scope);
    return candidates.flatMap(({ station, pinned }) =>
      this.achieve(this.needsAt(offer, station), start, [offer]).map((ready) => ({
        ...ready,
        steps: [...ready.steps, { offer, station, pinned, times: 1, before: ready.scope }],
      })),
    );
  }

  /** The real state of the agent. */
  private start(): Draft {
    return { steps: [], scope: this.deps.population.scopeOf(this.agent).suppose(this.width), seconds: 0 };
  }

  private needsAt(offer: Offer, station: Station): Need[] {
    return [...requirementsOf(station), ...(this.onTheWay.get(offer) ?? [])];
  }

  /** `chain` holds the offers whose requirements are being met, none of which may be used to meet them. */
  private achieve(needs: readonly Need[], draft: Draft, chain: readonly Offer[], round = 0): Draft[] {
    const unmet = needs.filter((need) => gapOf(need, draft.scope) > 0);
    if (unmet.length === 0) return [draft];
    if (chain.length > DEEPEST || round > 3 * needs.length + 4 || draft.scope.values[this.gone.index] !== 0) return [];
    const hopeless = unmet.find((need) => this.offersFor(need).length === 0);
    // Meeting one need can undo another, so a few needs are tried in every order, and more until one order works.
    const drafts: Draft[] = [];
    for (const need of hopeless ? [] : unmet) {
      const advanced = this.offersFor(need).flatMap((offer) =>
        chain.includes(offer) ? [] : this.pursue(offer, need, draft, chain),
      );
      drafts.push(...this.best(advanced).flatMap((next) => this.achieve(needs, next, chain, round + 1)));
      if (drafts.length > 0 && (unmet.length > FEW || round >= FEW)) break;
    }
    if (drafts.length > 0) return this.best(drafts);
    const { asker, text } = hopeless ?? unmet[0];
    const nothing = nothingFor(this.deps, this.agent);
    this.obstacle ??= asker
      ? `${asker} ${text}, which ${nothing} can bring about`
      : `${nothing} can bring about ${text}`;
    return [];
  }

  private offersFor({ reads }: Need): readonly Offer[] {
    const { catalogue } = this.world;
    const { knowledge } = this.deps;
    const offers =
      reads.length === 1
        ? catalogue.changing(reads[0].attribute)
        : [...new Set(reads.flatMap(({ attribute }) => catalogue.changing(attribute)))];
    return knowledge
      ? offers.filter(
          ({ service, stations }) =>
            service.isPersonal || stations.some(({ entity }) => knowledge.knows(this.agent, entity)),
        )
      : offers;
  }

  /** Too many drafts are thinned by a rough cost, in which people walk as the crow flies at a metre a second. */
  private best(drafts: Draft[]): Draft[] {
    if (drafts.length <= MOST_DRAFTS) return drafts;
    const costed = drafts.map((draft) => {
      let [cost, at] = [draft.seconds, { x: draft.scope.x, y: draft.scope.y }];
      for (const { offer, station, pinned } of draft.steps) {
        const { entity } = pinned || offer.service.isPersonal ? station : offer.nearest(at, 1)[0];
        [cost, at] = [cost + distance(at, entity.at), entity.at];
      }
      return { draft, cost };
    });
    return costed
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MOST_DRAFTS)
      .map(({ draft }) => draft);
  }

  /** Uses an offer again and again, for as long as that brings the need nearer. */
  private pursue(offer: Offer, need: Need, start: Draft, chain: readonly Offer[]): Draft[] {
    return this.useOnce(offer, need, start, chain).map((first) => {
      let draft = first;
      while (gapOf(need, draft.scope) > 0) {
        const more = this.useOnce(offer, need, draft, chain);
        if (more.length === 0) break;
        draft = more.reduce((a, b) => (b.seconds < a.seconds ? b : a));
      }
      return draft;
    });
  }

  private useOnce(offer: Offer, need: Need, draft: Draft, chain: readonly Offer[]): Draft[] {
    if (this.budget-- <= 0) {
      this.obstacle ??= `${need.text} would take too many steps`;
      return [];
    }
    const { service } = offer;
    const gap = gapOf(need, draft.scope);
    const drafts: Draft[] = [];
    for (const { station, pinned } of this.candidates(offer, need, draft.scope)) {
      // What an effect does may depend on the user's state, which meeting the requirements can change.
      const varies = service.effects.some(({ reads }) => reads.some(({ of }) => of === 'agent'));
      if (!varies && gapOf(need, this.after(station, draft.scope, true)) >= gap) continue;
      const needs = [...this.needsAt(offer, station), ...this.reactionNeeds([station], need)];
      for (const ready of this.achieve(needs, draft, [...chain, offer])) {
        const scope = this.after(station, ready.scope, false);
        const left = gapOf(need, scope);
        const leavesTooSoon = scope.values[this.gone.index] !== 0 && (chain.length > 0 || left > 0);
        if (left >= gap || left >= gapOf(need, ready.scope) || leavesTooSoon) continue;
        const last = ready.steps.at(-1);
        const steps =
          last?.station === station && last.pinned === pinned
            ? ready.steps.with(-1, { ...last, times: last.times + 1 })
            : [...ready.steps, { offer, station, pinned, times: 1, before: ready.scope }];
        drafts.push({ steps, scope, seconds: ready.seconds + service.typicalSeconds });
      }
    }
    return drafts;
  }

  /** One station stands for its whole offer, unless the plan has to do with the state of particular ones. */
  private candidates(offer: Offer, need: Need, scope: Scope): Candidate[] {
    const { world } = this;
    const { service } = offer;
    scope.self = need.self;
    const mentioned = need.reads.flatMap((variable) => (variable.subject(scope) as Entity | undefined)?.stations ?? []);
    const own = mentioned.filter((station) => world.catalogue.offerOf(station) === offer);
    if (own.length > 0) return pin([...new Set(this.deps.knowledge?.among(this.agent, own) ?? own)]);

    const stations = openTo(this.deps, offer, this.agent);
    const isParticular = service.reactions.length > 0 || (mentioned.length > 0 && stations.length > 1);
    return this.candidatesAmong(offer, stations, isParticular, need.self?.at ?? scope, scope);
  }

  private candidatesAmong(
    offer: Offer,
    stations: readonly Station[],
    isParticular: boolean,
    near: Point,
    scope: Scope,
  ): Candidate[] {
    const { service } = offer;
    const usable = isParticular ? undefined : stations.find((station) => passesFilters(station, scope));
    // One that is usable only because of what the plan has done so far cannot be swapped for another.
    if (usable)
      return [
        {
          station: usable,
          pinned: scope.supposed !== undefined && !passesFilters(usable, withoutSupposed(scope, this.width)),
        },
      ];
    const nearest = stations === offer.stations ? offer.nearest(near, 4 * NEAREST_TRIED) : stations;
    const ready = nearest.filter((station) => passesFilters(station, scope));
    // With none ready, perhaps one can be made so. One whose last stock is set aside cannot.
    const unready = nearest.filter(({ entity }) => {
      scope.self = entity;
      return service.filters.some(({ gap }) => gap(scope) > 0);
    });
    if (ready.length + unready.length === 0)
      this.obstacle ??= service.isPersonal
        ? `nobody in sight is free for "${service.name}"`
        : `the last of "${service.name}" is taken`;
    return pin((ready.length > 0 ? ready : unready).slice(0, NEAREST_TRIED));
  }

  /** The state after a service and its reactions. With `regardless`, reactions run whatever they require. */
  private after(station: Station, before: Scope, regardless: boolean): Scope {
    const scope = before.suppose(this.width);
    if (station.service.reactions.length === 0) {
      scope.self = station.entity;
      for (const effect of station.service.effects) effect.apply(scope);
      return scope;
    }
    const fired = new Set([station]);
    const run = (current: Station): void => {
      scope.self = current.entity;
      if (current !== station && !regardless && !holdDespitePending(current.service.requires, scope)) return;
      for (const effect of current.service.effects) effect.apply(scope);
      const reactions = this.world.triggeredBy(current).filter((reaction) => !fired.has(reaction));
      for (const reaction of reactions) fired.add(reaction);
      reactions.forEach(run);
    };
    run(station);
    return scope;
  }

  /** What the reactions that help with a need require, as seen from before the services that lead to them. */
  private reactionNeeds(leading: readonly Station[], need: Need): Need[] {
    const helps = (station: Station, seen: readonly Station[]): boolean =>
      changes(station, need.reads) ||
      this.world.triggeredBy(station).some((next) => !seen.includes(next) && helps(next, [...seen, next]));
    const reactions = this.world
      .triggeredBy(leading.at(-1)!)
      .filter((next) => !leading.includes(next) && helps(next, [...leading, next]));
    return reactions.flatMap((reaction) => {
      const own = requirementsOf(reaction).map((required) => ({
        ...required,
        gap: (before: Scope): number => {
          const scope = before.suppose(this.width);
          for (const earlier of leading)
            for (const effect of earlier.service.effects) effect.apply(Object.assign(scope, { self: earlier.entity }));
          return gapOf(required, scope);
        },
      }));
      return [...own, ...this.reactionNeeds([...leading, reaction], need)];
    });
  }
}

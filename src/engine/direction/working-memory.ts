// What rules can see: who is here and the facts that have been stated. It compiles the functions that read them.
import type { Crowd } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import type { Evaluate } from '../core/expression/closures.ts';
import { SETTINGS, type Setting } from '../core/expression/compiler.ts';
import { Scope } from '../core/expression/scope.ts';
import type { Call, Syntax } from '../core/expression/syntax.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { nameKey } from '../core/input/names.ts';
import type { Deps } from '../decision/deps.ts';
import type { Errands } from '../decision/errands.ts';
import { AT_HAND, type Portion, type Who } from '../decision/goal.ts';
import { entitiesAt } from '../decision/place.ts';
import { covers, heightFrom, SAME_LEVEL } from '../surface/spot.ts';
import { clausesOf, countedBy, factOf, namesIn, type FunctionName, type Whom } from './condition.ts';

/** Whom a fact is said of: a person's id, a crowd's number, or the world. */
export type Holder = number;
export const WORLD = 0;
export const holderOfCrowd = (crowd: number): Holder => -1 - crowd;

export interface Fact {
  value: boolean;
  /** What stated it, and when. */
  source: string;
}

export type SavedFacts = [Holder, [key: string, Fact][]][];

/** A share is rounded up, and the last share down, so that "half" and "the other half" are everyone once. */
function portionOf(agents: Agent[], { count, share = 1, isLast }: Portion): Agent[] {
  const { length } = agents;
  const size = count ?? (isLast ? Math.floor(share * length + 1e-9) : Math.ceil(share * length - 1e-9));
  return isLast ? agents.slice(Math.max(length - size, 0)) : agents.slice(0, size);
}

export class WorkingMemory {
  /** By crowd, in the order of entering. */
  readonly members: Set<Agent>[];
  private lastId = 0;
  /** For the counts that rules keep up to date. */
  readonly tallies = new WeakMap<Call, { size: number }>();
  /** Counted once for each holder. */
  factCount = 0;
  private readonly facts = new Map<Holder, Map<string, Fact>>();
  private readonly crowdNumbers: Map<string, number>;
  private readonly setting: Setting;
  private readonly compiled = new WeakMap<Syntax, Evaluate>();
  private readonly worldScope: Scope;
  /** The other counts, as first taken in a step for someone who waits. */
  private readonly counted = { step: -1, counts: new Map<Call, number>(), isOn: false };

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'now'>,
    readonly crowds: readonly Crowd[],
    private readonly errands: Pick<Errands, 'all'>,
  ) {
    this.members = crowds.map(() => new Set());
    this.crowdNumbers = new Map(crowds.map(({ spec }, i) => [nameKey(spec.name), i]));
    this.worldScope = new Scope(deps.now);
    this.setting = { ...SETTINGS.handed, functions: new Map(Object.entries(this.functions())) };
    this.adopt();
  }

  /** Returns the members of the agent's crowd, who are in the order of their ids even when some have come back. */
  enter(agent: Agent): ReadonlySet<Agent> {
    const members = this.members[agent.crowd];
    const later = agent.id < this.lastId ? [...members].filter(({ id }) => id > agent.id) : [];
    for (const other of later) members.delete(other);
    for (const member of [agent, ...later]) members.add(member);
    this.lastId = Math.max(this.lastId, agent.id);
    return members;
  }

  leave(agent: Agent): void {
    this.members[agent.crowd].delete(agent);
    this.factCount -= this.facts.get(agent.id)?.size ?? 0;
    this.facts.delete(agent.id);
  }

  crowdsOf({ crowds }: Whom): number[] {
    return crowds?.flatMap((name) => this.crowdNumbers.get(nameKey(name)) ?? []) ?? [...this.members.keys()];
  }

  /** Someone who has left in this step is still in the population, and no longer here. */
  agent(id: number): Agent | undefined {
    const agent = this.deps.population.byId.get(id);
    return agent && this.members[agent.crowd].has(agent) ? agent : undefined;
  }

  people(who: Omit<Who, 'name'>): Agent[] {
    const { only, portion } = who;
    const all: Agent[] = [];
    for (const agents of this.listsOf(who))
      for (const agent of agents) if (!only || this.holds(only, agent)) all.push(agent);
    return portion ? portionOf(all, portion) : all;
  }

  /** The earliest comer of some people, other than one. */
  firstOf(who: Who, except: Agent): Agent | undefined {
    for (const agents of this.listsOf(who))
      for (const agent of agents) if (agent !== except && (!who.only || this.holds(who.only, agent))) return agent;
    return undefined;
  }

  /** What is said of a person counts before what is said of their crowd. */
  fact(key: string, agent?: Agent): Fact | undefined {
    const { facts } = this;
    return agent
      ? (facts.get(agent.id)?.get(key) ?? facts.get(holderOfCrowd(agent.crowd))?.get(key))
      : facts.get(WORLD)?.get(key);
  }

  state(holder: Holder, key: string, fact: Fact): void {
    for (const { id } of holder < WORLD ? this.members[-1 - holder] : [])
      if (this.facts.get(id)?.delete(key)) this.factCount--;
    const held = this.facts.get(holder) ?? new Map<string, Fact>();
    if (!held.has(key)) this.factCount++;
    this.facts.set(holder, held.set(key, fact));
  }

  compile(syntax: Syntax): Evaluate {
    const known = this.compiled.get(syntax);
    if (known) return known;
    const evaluate = this.deps.world.compiler.tree(syntax, this.setting);
    this.compiled.set(syntax, evaluate);
    this.deps.population.widen();
    return evaluate;
  }

  /** With no agent, the world's. */
  scopeOf(agent: Agent | undefined): Scope {
    return agent ? this.deps.population.scopeOf(agent) : this.worldScope;
  }

  holds(condition: Syntax, agent?: Agent): boolean {
    return this.compile(condition)(this.scopeOf(agent)) !== 0;
  }

  /** For many who wait for the same thing, so its counts are taken once a step. */
  holdsForWaiter(condition: Syntax, agent: Agent): boolean {
    const { counted, deps } = this;
    if (counted.step !== deps.now.step) counted.counts.clear();
    [counted.step, counted.isOn] = [deps.now.step, true];
    const holds = this.holds(condition, agent);
    counted.isOn = false;
    return holds;
  }

  /** The clauses that make a condition come out as it does, as they were typed. */
  reasons(condition: Syntax, agent?: Agent): string[] {
    const outcome = this.holds(condition, agent);
    if (condition.text !== undefined) {
      const fact = factOf(condition);
      const source = fact && this.fact(fact.key, fact.of && agent)?.source;
      return [`${outcome ? '' : 'it is not so that '}"${condition.text}"${source ? ` (${source})` : ''}`];
    }
    return clausesOf(condition)
      .filter((clause) => condition.type === 'not' || this.holds(clause, agent) === outcome)
      .flatMap((clause) => this.reasons(clause, agent));
  }

  /** "Laura", or "tourists (person 12)" for one of several. */
  nameOf({ id, crowd }: Agent): string {
    const { name } = this.crowds[crowd].spec;
    return this.members[crowd].size > 1 ? `${name} (person ${id})` : name;
  }

  save(): SavedFacts {
    return [...this.facts].map(([holder, facts]) => [holder, [...facts]]);
  }

  restore(saved: SavedFacts): void {
    this.adopt();
    for (const [holder, facts] of saved) this.facts.set(holder, new Map(facts));
    this.factCount = saved.reduce((count, [, { length }]) => count + length, 0);
  }

  /** Takes in those who were here before there was any direction. */
  private adopt(): void {
    for (const agent of this.deps.population.agents.toSorted((a, b) => a.id - b.id)) this.enter(agent);
  }

  private listsOf(who: Whom): Iterable<Agent>[] {
    if (who.id === undefined) return this.crowdsOf(who).map((crowd) => this.members[crowd]);
    const agent = this.agent(who.id);
    return agent ? [[agent]] : [];
  }

  private functions(): Record<FunctionName, (call: Call) => Evaluate> {
    const { world, population } = this.deps;
    const byNames = (build: (names: string[]) => Evaluate) => (call: Call) => build(namesIn(call));
    return {
      near: byNames((place) => (scope) => {
        for (const entity of entitiesAt(world, place)) {
          const isNear = heightFrom(entity, scope.z) < SAME_LEVEL && distanceToBox(scope, entity.box) < AT_HAND;
          if (isNear && (entity.spec.type !== 'area' || covers(entity, scope))) return 1;
        }
        return 0;
      }),
      using: byNames(
        (services) =>
          ({ me }) =>
            Number(services.includes(this.errands.all.ofId(me)?.running?.service.key ?? '')),
      ),
      member: byNames((names) => {
        const crowds = this.crowdsOf({ crowds: names });
        return ({ me }) => Number(crowds.includes(population.byId.get(me)!.crowd));
      }),
      fact: byNames(
        ([key]) =>
          ({ me }) =>
            this.fact(key, population.byId.get(me))?.value ? 1 : 0,
      ),
      news: byNames(
        ([key]) =>
          () =>
            this.fact(key)?.value ? 1 : 0,
      ),
      most: byNames(([name, ...place]) => {
        const { index } = world.vocabulary.attribute('entity', name);
        return () =>
          entitiesAt(world, place).reduce(
            (most, { values }, i) => Math.max(i ? most : -Infinity, values[index] ?? 0),
            0,
          );
      }),
      queue: byNames(
        (place) => () => entitiesAt(world, place).reduce((most, { queue }) => Math.max(most, queue.length), 0),
      ),
      left: byNames((names) => {
        const crowds = this.crowdsOf({ crowds: names });
        return () => Number(crowds.every((crowd) => this.members[crowd].size === 0 && this.crowds[crowd].isSpent));
      }),
      count: (call) => (scope) => this.tallies.get(call)?.size ?? this.count(call, scope),
    };
  }

  private count(call: Call, { me }: Scope): number {
    const { counts, isOn } = this.counted;
    const count =
      (isOn ? counts.get(call) : undefined) ?? this.people({ ...countedBy(call), only: call.operands[0] }).length;
    if (isOn) counts.set(call, count);
    // Counting has lent the asker's scope to others.
    this.scopeOf(this.deps.population.byId.get(me));
    return count;
  }
}

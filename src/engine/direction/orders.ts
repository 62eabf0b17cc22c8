// Carries out the conclusions of a rule or an event, action by action, and answers for them.
import type { Agent } from '../agents/population.ts';
import { LIMITS } from '../core/input/limits.ts';
import type { Deps } from '../decision/deps.ts';
import type { Task } from '../decision/goal.ts';
import type { Minds } from '../decision/minds.ts';
import { entitiesAt } from '../decision/place.ts';
import type { Answer } from './api.ts';
import { namesIn } from './condition.ts';
import type { Controllers } from './controllers.ts';
import type { Firer, Firing, Rulebook } from './rulebook.ts';
import { UNMATCHED, type Action, type Statement } from './statement.ts';
import { holderOfCrowd, WORLD, type Fact, type WorkingMemory } from './working-memory.ts';

/** One firing of a rule, or one happening of an event. */
interface Order<Source = Statement> {
  id: number;
  statement: Source;
  /** The person whom the rule fired for, or the world. */
  firedFor: number;
  text: string;
  /** Why it fired. */
  trace?: string;
  /** Whether the facts that it states count as news even if they are true already. */
  renews: boolean;
  nextAction: number;
  /** How many people are still at the earlier actions. */
  pending: number;
  pausedUntil?: number;
  /** How often it has given someone a task, how often that has failed, and why the first did. */
  given: number;
  failures: number;
  reason?: string;
  isAccepted: boolean;
}

export interface SavedOrders {
  nextId: number;
  /** Each has the id of its statement. */
  orders: Order<number>[];
  /** Those of their statements that are no longer in the rulebook. */
  statements: Statement[];
  ready: number[];
  freed: [statement: number, firedFor: number][];
}

export interface Effects {
  answer(answer: Omit<Answer, 'time'>): void;
  count(end: 'done' | 'failed'): void;
  setAlarm(sounds: boolean): void;
}

const RELEASED: Task['source'][] = ['order', 'takeover', 'standby'];
const FULL = `${LIMITS.ordersWaiting} orders are waiting already`;

export class Orders implements Firer {
  private nextId = 1;
  private readonly orders = new Map<number, Order>();
  /** Those that can go on to their next action, and the rules that may fire again. Both wait for the next update. */
  private ready: number[] = [];
  private freed: SavedOrders['freed'] = [];
  /** By speaker: its firings in this step, and the people to whom it has given a task. */
  private readonly work = new Map<string | undefined, number>();
  /** The one that was stated last, which those who get the same share. */
  private fact: Fact = { value: false, source: '' };

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'now' | 'report'>,
    private readonly minds: Minds,
    private readonly memory: WorkingMemory,
    private readonly rulebook: Rulebook,
    private readonly controllers: Controllers,
    private readonly effects: Effects,
  ) {}

  /** Those whose orders are under way. */
  get statements(): Statement[] {
    return [...new Set([...this.orders.values()].map(({ statement }) => statement))];
  }

  isSpent(by: string | undefined): boolean {
    return (this.work.get(by) ?? 0) >= LIMITS.ordersAStep;
  }

  fire({ rule, agent, renews }: Firing): void {
    const { deps, memory } = this;
    const { statement } = rule;
    const { name, actions, test } = statement;
    const text = actions.flatMap((action) => action.text || []).join('; ');
    const whom = agent && memory.nameOf(agent);
    const order: Order = {
      id: this.nextId++,
      statement,
      firedFor: agent?.id ?? WORLD,
      text: whom && !text.startsWith(whom) ? `${whom}: ${text}` : text,
      renews,
      nextAction: 0,
      pending: 0,
      given: 0,
      failures: 0,
      isAccepted: false,
    };
    if (test) {
      order.trace = `${name} fired${whom ? ` for ${whom}` : ''} because ${memory.reasons(test, agent).join(' and ') || 'they are here'}`;
      rule.trace = `At ${deps.now.time} s, ${order.trace}`;
      this.answer(order, 'fired', order.trace);
    }
    this.spend(statement.by, 1);
    rule.busy.add(order.firedFor);
    this.orders.set(order.id, order);
    this.goOn(order);
  }

  update(): void {
    const { time } = this.deps.now;
    this.work.clear();
    for (const order of this.ready.splice(0).flatMap((id) => this.orders.get(id) ?? [])) {
      if (order.pausedUntil! > time + 1e-6) this.ready.push(order.id);
      else this.goOn(order);
    }
    for (const [statement, id] of this.freed.splice(0)) this.rulebook.free(statement, id);
  }

  /** Fails the orders under way that come of some statements. */
  cancel(statements: readonly Statement[]): number {
    if (statements.length === 0) return 0;
    const ids = new Set(
      [...this.orders.values()].flatMap(({ id, statement }) => (statements.includes(statement) ? id : [])),
    );
    for (const agent of this.memory.people({})) this.minds.cancel(agent, ({ order }) => ids.has(order!), 'withdrawn');
    for (const order of [...ids].flatMap((id) => this.orders.get(id) ?? []))
      this.close(Object.assign(order, { reason: 'withdrawn' }));
    return ids.size;
  }

  /** States a fact of some people, or of the world. */
  state(
    key: string,
    value: boolean,
    agents: readonly Agent[] | undefined,
    source: string,
    renews: boolean,
    crowds?: number[],
  ): void {
    const { memory } = this;
    const isNews = (agent?: Agent): boolean => (renews && value) || (memory.fact(key, agent)?.value ?? false) !== value;
    const [affected, isWorldNews] = [agents?.filter(isNews), isNews()];
    const holders = crowds?.map(holderOfCrowd) ?? agents?.map(({ id }) => id) ?? [WORLD];
    const fact = { value, source: `${source} at ${this.deps.now.time} s` };
    if (fact.value !== this.fact.value || fact.source !== this.fact.source) this.fact = fact;
    for (const holder of holders) memory.state(holder, key, this.fact);
    if (affected ? affected.length > 0 : isWorldNews) this.rulebook.changed(key, affected, renews && value);
  }

  /** Someone has ended the task that an order gave them. */
  ended(id: number, reason?: string): void {
    const order = this.orders.get(id)!;
    order.reason ??= reason;
    order.failures += Number(!!reason);
    if (--order.pending > 0) return;
    if (order.reason || order.nextAction === order.statement.actions.length) this.close(order);
    else this.ready.push(id);
  }

  save(): SavedOrders {
    const { nextId, ready, freed } = this;
    const orders = [...this.orders.values()].map((order) => ({ ...order, statement: order.statement.id }));
    const statements = this.statements.filter(({ id }) => !this.rulebook.rules.has(id));
    return { nextId, orders, statements, ready, freed };
  }

  /** After the rulebook. */
  restore({ nextId, orders, statements, ready, freed }: SavedOrders): void {
    [this.nextId, this.ready, this.freed] = [nextId, ready, freed];
    const past = new Map(statements.map((statement) => [statement.id, statement]));
    for (const order of orders) {
      const statement = past.get(order.statement) ?? this.rulebook.rules.get(order.statement)!.statement;
      this.orders.set(order.id, { ...order, statement });
    }
  }

  private answer({ id, statement }: Order, type: Answer['type'], message: string, reason?: string): void {
    this.effects.answer({ type, message, statement: statement.id, order: id, by: statement.by, reason });
  }

  private spend(by: string | undefined, work: number): void {
    this.work.set(by, (this.work.get(by) ?? 0) + work);
  }

  private accept(order: Order): void {
    if (!order.isAccepted) this.answer(order, 'accepted', `accepted: ${order.text}`);
    order.isAccepted = true;
  }

  private goOn(order: Order): void {
    const { actions } = order.statement;
    order.pausedUntil = undefined;
    // Until all of this round have been given, none of them ends the order.
    order.pending++;
    while (
      order.nextAction < actions.length &&
      !order.reason &&
      !order.pausedUntil &&
      !(order.pending > 1 && actions[order.nextAction].waits)
    )
      this.perform(order, order.nextAction++);
    if (--order.pending > 0) return;
    if (order.pausedUntil) this.ready.push(order.id);
    else this.close(order);
  }

  private close(order: Order): void {
    const { statement, failures, given, text } = order;
    this.orders.delete(order.id);
    const reason =
      order.reason && (given > 1 && failures > 0 ? `${order.reason} (${failures} of ${given})` : order.reason);
    // A rule that only states facts has its trace, and nobody waits for more. An order that does is no deed.
    const isSaid = statement.kind === 'order' && !order.isAccepted;
    if (reason) this.answer(order, 'failed', `failed: ${text}: ${reason}`, reason);
    else if (isSaid && statement.actions.every(({ fact }) => fact)) this.answer(order, 'done', `noted: ${text}`);
    else if (isSaid || order.isAccepted) {
      this.accept(order);
      this.answer(order, 'done', `done: ${text}`);
    }
    if (reason || order.isAccepted) this.effects.count(reason ? 'failed' : 'done');
    if (order.isAccepted) this.freed.push([statement.id, order.firedFor]);
    else this.rulebook.rules.get(statement.id)?.busy.delete(order.firedFor);
  }

  /** Returns whether that is all that the action asks for. Its goals are done only if no rule tests its fact. */
  private stateFactOf(order: Order, { fact, who, isBound, goals, text }: Action, named: Agent[] | undefined): boolean {
    if (!fact) return false;
    const { rulebook, memory } = this;
    const { id, kind, name } = order.statement;
    const isTested = rulebook.isTested(
      fact.key,
      isBound ? { crowds: named!.map(({ crowd }) => memory.crowds[crowd].spec.name) } : who,
      id,
    );
    if (!isTested && fact.value && kind !== 'rule' && (!goals || fact.isWish)) {
      const hasDefault = !goals && !!who && rulebook.isTested(UNMATCHED, who);
      const response = goals
        ? 'they see to it themselves'
        : hasDefault
          ? 'the default rule answers it'
          : 'it is remembered, and everyone carries on';
      this.answer(order, 'warning', `no rule matches "${text}": by default, ${response}`);
      if (hasDefault) this.state(UNMATCHED, true, named, name, true);
      else order.reason = fact.doubt;
    }
    if (goals && !isTested) return false;
    const isWhole = who && !isBound && !who.only && !who.portion && who.id === undefined;
    if (named && !isWhole && memory.factCount >= LIMITS.facts && named.some((agent) => !memory.fact(fact.key, agent)))
      order.reason = `people hold ${LIMITS.facts} facts already`;
    else this.state(fact.key, fact.value, named, name, order.renews, isWhole ? memory.crowdsOf(who) : undefined);
    return true;
  }

  private perform(order: Order, index: number): void {
    const { deps, memory, minds, controllers } = this;
    const { by, actions } = order.statement;
    const { who, isBound, goals, set, command } = actions[index];
    const named = who && memory.people(isBound ? { id: order.firedFor } : who);
    if (this.stateFactOf(order, actions[index], named)) return;
    if (!who) {
      if (set) return this.change(set, undefined, order.renews);
      order.pausedUntil = deps.now.time + (goals![0] as { seconds: number }).seconds + 1e-9;
      return this.accept(order);
    }

    const agents = named!.filter((agent) => controllers.mayOrder(by, agent));
    if (command === 'release') controllers.yield(by, who);
    if (agents.length === 0 && (!who.only || named!.length > 0) && (!command || named!.length > 0))
      order.reason = named!.length > 0 ? 'another controller has them' : `"${who.name}" is not here`;
    if (goals && !order.reason) this.accept(order);
    if (set) return this.change(set, agents, order.renews);
    if (goals) return this.give(order, index, agents);
    for (const agent of agents) {
      if (command === 'release') minds.cancel(agent, ({ source }) => RELEASED.includes(source), 'released');
      if (command === 'stop') minds.cancel(agent, ({ source }) => source === 'order', 'stopped');
      if (command !== 'release') minds.takeOver(agent, by, command === 'stop');
    }
  }

  /** They all share one task. */
  private give(order: Order, index: number, agents: readonly Agent[]): void {
    const { deps, minds } = this;
    const { priority, by, actions } = order.statement;
    const { goals, text } = actions[index];
    const isDespiteAlarm = !!deps.now.alarm;
    const task: Task = {
      source: 'order',
      goals: goals!,
      text,
      priority,
      party: agents.length,
      order: order.id,
      by,
      index,
      isDespiteAlarm,
    };
    const isFlood = order.firedFor !== WORLD && this.orders.size > LIMITS.ordersUnderWay + deps.now.population;
    const takers = isFlood ? [] : agents.filter((agent) => minds.hasRoomForOrder(agent));
    if (takers.length < agents.length) order.reason ??= isFlood ? 'too many orders are under way' : FULL;
    order.given += agents.length;
    order.failures += agents.length - takers.length;
    order.pending += takers.length;
    this.spend(by, agents.length);
    for (const agent of takers) {
      if (order.trace) deps.report('fired', agent, undefined, { detail: order.trace });
      deps.report('accepted', agent, undefined, { detail: text });
      minds.push(agent, task);
    }
  }

  private change(
    { signal, value, isMore }: NonNullable<Action['set']>,
    agents: Agent[] | undefined,
    renews: boolean,
  ): void {
    const { world, population } = this.deps;
    const amount = world.vocabulary.encode(value);
    if (signal.type === 'call') {
      const [name, ...place] = namesIn(signal);
      for (const entity of entitiesAt(world, place)) {
        entity.values[world.vocabulary.attribute('entity', name).index] = amount;
        world.refile(entity);
      }
      world.version++;
    } else if (!agents) this.effects.setAlarm(amount > 0);
    else if (signal.type === 'name') {
      const attribute = world.vocabulary.attribute('agent', signal.name);
      population.widen();
      for (const agent of agents) {
        population.drift(agent);
        population.setValue(agent.slot, attribute, amount + (isMore ? population.valueOf(agent.slot, attribute) : 0));
      }
    }
    this.rulebook.changed(signal, agents, renews && amount > 0);
  }
}

// Carries out the conclusions of a rule or an event, part by part, and answers for them.
import type { Agent } from '../agents/population.ts';
import type { Answer } from './api.ts';
import type { Controllers } from './controllers.ts';
import { Guidance, type Backstage } from './guidance.ts';
import type { Assignment, Brief } from './job.ts';
import { UNMATCHED, type Part, type Statement } from './meaning.ts';
import type { Firing, Rulebook } from './rulebook.ts';
import { holderOfCrowd, WORLD, type Situation } from './situation.ts';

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
  nextPart: number;
  /** How many people are still at the earlier parts. */
  pending: number;
  pausedUntil?: number;
  /** How many assignments it has given, how many of them have failed, and why the first did. */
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

const briefIn = ({ parts, priority, by }: Statement, part: number): Brief => ({
  text: parts[part].text,
  tasks: parts[part].tasks!,
  priority,
  by,
});

export interface Effects {
  answer(answer: Omit<Answer, 'time'>): void;
  count(end: 'done' | 'failed'): void;
  setAlarm(sounds: boolean): void;
}

export class Orders {
  readonly guidance: Guidance;
  private nextId = 1;
  private readonly orders = new Map<number, Order>();
  /** Those that can go on to their next part, and the rules that may fire again. Both wait for the next update. */
  private ready: number[] = [];
  private freed: SavedOrders['freed'] = [];

  constructor(
    backstage: Backstage,
    private readonly situation: Situation,
    private readonly rulebook: Rulebook,
    private readonly controllers: Controllers,
    private readonly effects: Effects,
  ) {
    this.guidance = new Guidance(backstage, situation, (agent, assignment, reason) =>
      this.ended(agent, assignment, reason),
    );
  }

  /** Those whose orders are under way. */
  get statements(): Statement[] {
    return [...new Set([...this.orders.values()].map(({ statement }) => statement))];
  }

  briefOf(order: number, part: number): Brief {
    return briefIn(this.orders.get(order)!.statement, part);
  }

  fire({ rule, agent, renews }: Firing): void {
    const { situation } = this;
    const { statement } = rule;
    const { name, parts, test } = statement;
    const text = parts.flatMap((part) => part.text || []).join('; ');
    const whom = agent && situation.nameOf(agent);
    const order: Order = {
      id: this.nextId++,
      statement,
      firedFor: agent?.id ?? WORLD,
      text: whom && !text.startsWith(whom) ? `${whom}: ${text}` : text,
      renews,
      nextPart: 0,
      pending: 0,
      given: 0,
      failures: 0,
      isAccepted: false,
    };
    if (test) {
      order.trace = `${name} fired${whom ? ` for ${whom}` : ''} because ${situation.reasons(test, agent).join(' and ') || 'they are here'}`;
      rule.trace = `At ${situation.stage.now.time} s, ${order.trace}`;
      this.answer(order, 'fired', order.trace);
    }
    rule.busy.add(order.firedFor);
    this.orders.set(order.id, order);
    this.goOn(order);
  }

  update(): void {
    const { time } = this.situation.stage.now;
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
    for (const agent of this.situation.people({}))
      this.guidance.cancel(agent, 'withdrawn', ({ order }) => ids.has(order));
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
    const { situation } = this;
    const isNews = (agent?: Agent): boolean =>
      (renews && value) || (situation.fact(key, agent)?.value ?? false) !== value;
    const [affected, isWorldNews] = [agents?.filter(isNews), isNews()];
    const holders = crowds?.map(holderOfCrowd) ?? agents?.map(({ id }) => id) ?? [WORLD];
    for (const holder of holders)
      situation.state(holder, key, { value, source: `${source} at ${situation.stage.now.time} s` });
    if (affected ? affected.length > 0 : isWorldNews) this.rulebook.changed(key, affected, renews && value);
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

  private accept(order: Order): void {
    if (!order.isAccepted) this.answer(order, 'accepted', `accepted: ${order.text}`);
    order.isAccepted = true;
  }

  private goOn(order: Order): void {
    const { parts } = order.statement;
    order.pausedUntil = undefined;
    // Until all of this round have been given, none of them ends the order.
    order.pending++;
    while (
      order.nextPart < parts.length &&
      !order.reason &&
      !order.pausedUntil &&
      !(order.pending > 1 && parts[order.nextPart].waits)
    )
      this.perform(order, order.nextPart++);
    if (--order.pending > 0) return;
    if (order.pausedUntil) this.ready.push(order.id);
    else this.close(order);
  }

  private ended(agent: Agent, { order: id, brief: { text } }: Assignment, reason?: string): void {
    const { stage } = this.situation;
    stage.report(reason ? 'failed' : 'done', agent, undefined, { detail: reason ? `${text}: ${reason}` : text });
    const order = this.orders.get(id);
    if (!order)
      return this.effects.answer({
        type: 'warning',
        message: `${this.situation.crowds[agent.crowd].spec.name} skipped a step of ${text}: ${reason}`,
        statement: 0,
      });
    order.reason ??= reason;
    order.failures += Number(!!reason);
    if (--order.pending > 0) return;
    if (order.reason || order.nextPart === order.statement.parts.length) this.close(order);
    else this.ready.push(id);
  }

  private close(order: Order): void {
    const { statement, failures, given, text } = order;
    this.orders.delete(order.id);
    const reason =
      order.reason && (given > 1 && failures > 0 ? `${order.reason} (${failures} of ${given})` : order.reason);
    // A rule that only states facts has its trace, and nobody waits for more. An order that does is no deed.
    const isSaid = statement.kind === 'order' && !order.isAccepted;
    if (reason) this.answer(order, 'failed', `failed: ${text}: ${reason}`, reason);
    else if (isSaid && statement.parts.every(({ fact }) => fact)) this.answer(order, 'done', `noted: ${text}`);
    else if (isSaid || order.isAccepted) {
      this.accept(order);
      this.answer(order, 'done', `done: ${text}`);
    }
    if (reason || order.isAccepted) this.effects.count(reason ? 'failed' : 'done');
    if (order.isAccepted) this.freed.push([statement.id, order.firedFor]);
    else this.rulebook.rules.get(statement.id)?.busy.delete(order.firedFor);
  }

  /** Returns whether that is all that the part asks for. Its tasks are done only if no rule tests its fact. */
  private stateFactOf(order: Order, { fact, who, isBound, tasks, text }: Part, named: Agent[] | undefined): boolean {
    if (!fact) return false;
    const { rulebook } = this;
    const { id, kind, name } = order.statement;
    const isTested = rulebook.isTested(fact.key, isBound ? { crowds: named!.map(({ crowd }) => crowd) } : who, id);
    if (!isTested && fact.value && kind !== 'rule' && (!tasks || fact.isWish)) {
      const hasDefault = !tasks && !!who && rulebook.isTested(UNMATCHED, who);
      const response = tasks
        ? 'they see to it themselves'
        : hasDefault
          ? 'the default rule answers it'
          : 'it is remembered, and everyone carries on';
      this.answer(order, 'warning', `no rule matches "${text}": by default, ${response}`);
      if (hasDefault) this.state(UNMATCHED, true, named, name, true);
      else order.reason = fact.doubt;
    }
    if (tasks && !isTested) return false;
    const isWhole = who && !isBound && !who.only && !who.portion && who.id === undefined;
    this.state(fact.key, fact.value, named, name, order.renews, isWhole ? this.situation.crowdsOf(who) : undefined);
    return true;
  }

  private perform(order: Order, index: number): void {
    const { situation, guidance, controllers } = this;
    const { by, parts } = order.statement;
    const { who, isBound, tasks, set, command, text } = parts[index];
    const named = who && situation.people(isBound ? { id: order.firedFor } : who);
    if (this.stateFactOf(order, parts[index], named)) return;
    if (!who) {
      if (set) return this.change(set, undefined, order.renews);
      order.pausedUntil = situation.stage.now.time + (tasks![0] as { seconds: number }).seconds + 1e-9;
      return this.accept(order);
    }

    const agents = named!.filter((agent) => controllers.mayOrder(by, agent));
    if (command === 'release') controllers.yield(by, who);
    if (agents.length === 0 && (!who.only || named!.length > 0) && (!command || named!.length > 0))
      order.reason = named!.length > 0 ? 'another controller has them' : `"${who.name}" is not here`;
    if (tasks && !order.reason) this.accept(order);
    if (set) return this.change(set, agents, order.renews);
    const assignment = tasks && {
      order: order.id,
      part: index,
      party: agents.length,
      brief: briefIn(order.statement, index),
    };
    for (const agent of agents) {
      if (assignment) {
        if (order.trace) situation.stage.report('fired', agent, undefined, { detail: order.trace });
        situation.stage.report('accepted', agent, undefined, { detail: text });
        order.pending++;
        order.given++;
        guidance.give(agent, assignment);
      } else if (command === 'release') guidance.release(agent);
      else if (command === 'take over') guidance.takeOver(agent, by);
      else {
        guidance.cancel(agent, 'stopped');
        guidance.takeOver(agent, by, true);
      }
    }
  }

  private change(
    { gauge, value, isMore }: NonNullable<Part['set']>,
    agents: Agent[] | undefined,
    renews: boolean,
  ): void {
    const { world, population } = this.situation.stage;
    if (gauge[0] === 'thing') {
      for (const entity of this.situation.entities(gauge[1])) {
        entity.values[gauge[2]] = value;
        world.refile(entity);
      }
      world.version++;
    } else if (gauge[0] !== 'attribute') this.effects.setAlarm(value > 0);
    for (const agent of agents ?? []) {
      population.drift(agent);
      const sum = value + (isMore ? this.situation.read(gauge, agent) : 0);
      population.setValue(agent.slot, world.vocabulary.attributes.agent[gauge[1] as number], sum);
    }
    this.rulebook.changed(gauge, agents, renews && value > 0);
  }
}

// The rules and the timed events: which are due, and for whom.
import FlatQueue from 'flatqueue';
import type { Agent } from '../agents/population.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import { Lookout, type Watch } from './lookout.ts';
import { factsTestedBy, overlap, type FactTest, type Gauge, type Statement } from './meaning.ts';
import { SetsBy } from './sets-by.ts';
import { WORLD, type Situation } from './situation.ts';

/** A fact that a rule reads, and whether its being true helps. */
interface Tester {
  rule: Rule;
  fact: FactTest;
  isWanted: boolean;
}

export interface Rule {
  statement: Statement;
  /** That of its condition, and then those of its counts. An event has none. */
  watches: Watch<Rule>[];
  testers: Tester[];
  /** Those for whom its last order is still under way. */
  busy: Set<number>;
  /** Those for whom an event has said its condition anew. */
  renewed: Set<number>;
  /** Why it last fired. */
  trace?: string;
}

/** People are given by their ids, and the world as 0. */
interface SavedRule extends Pick<Rule, 'statement' | 'trace'> {
  /** Whether it has yet to be tried for everyone. */
  isFresh: boolean;
  busy: number[];
  renewed: number[];
  /** For its condition, and then for each count in it: of whom that was true when last tried. */
  held: number[][];
}

export interface SavedRulebook {
  rules: SavedRule[];
  /** The last reading of each of the world's gauges. */
  readings: [Gauge, number][];
}

export interface Firing {
  rule: Rule;
  agent: Agent | undefined;
  renews: boolean;
}

const sorted = (ids: Set<number>): number[] => [...ids].sort((a, b) => a - b);

const byPrecedence = (a: Rule, b: Rule): number =>
  b.statement.priority - a.statement.priority || a.statement.id - b.statement.id;

export class Rulebook {
  readonly rules = new Map<number, Rule>();
  readonly lookout: Lookout<Rule>;
  /** The ids of the events by their next times, and the events whose time has come. */
  private readonly agenda = new FlatQueue<number>();
  private readonly due = new Set<Rule>();
  /** The rules that have yet to be tried for everyone. */
  private readonly fresh = new Set<Rule>();
  private readonly byLabel = new SetsBy<string, Rule>();
  private readonly testers = new SetsBy<string, Tester>();
  /** By service: the facts that finishing it states. */
  private readonly deeds = new SetsBy<string, string>();

  constructor(
    private readonly situation: Situation,
    /** Whether whoever gave a rule is away, so that it waits. */
    private readonly isAway: (by: string | undefined) => boolean,
    readonly labelKey: (label: string) => string,
  ) {
    this.lookout = new Lookout(situation);
  }

  add(statement: Statement): Rule {
    const rule: Rule = { statement, watches: [], testers: [], busy: new Set(), renewed: new Set() };
    this.rules.set(statement.id, rule);
    this.byLabel.add(this.labelKey(statement.name), rule);
    if (statement.kind === 'rule') rule.watches = this.lookout.add(rule, statement.each, statement.test!);
    else this.agenda.push(statement.id, statement.at!);
    this.fresh.add(rule);
    rule.testers = factsTestedBy(statement).map(([fact, isWanted]) => ({ rule, fact, isWanted }));
    for (const tester of rule.testers) {
      const { key, services = [] } = tester.fact;
      this.testers.add(key, tester);
      for (const service of services) this.deeds.add(service, key);
    }
    return rule;
  }

  remove(rules: readonly Rule[]): void {
    for (const rule of rules) {
      this.rules.delete(rule.statement.id);
      this.byLabel.delete(this.labelKey(rule.statement.name), rule);
      this.due.delete(rule);
      this.fresh.delete(rule);
      for (const tester of rule.testers) this.testers.delete(tester.fact.key, tester);
    }
    this.lookout.remove(new Set(rules.flatMap((rule) => rule.watches)));
  }

  /** Has it tried for everyone again. */
  refresh(rule: Rule): void {
    this.fresh.add(rule);
  }

  labelled(key: string): Rule[] {
    return [...this.byLabel.get(key)];
  }

  testersOf(key: string): ReadonlySet<Tester> {
    return this.testers.get(key);
  }

  /** By any statement but the one with this id. */
  isTested(key: string, of: FactTest['of'], except?: number): boolean {
    return this.isTestedAs(key, ({ rule, fact }) => rule.statement.id !== except && overlap(fact.of, of));
  }

  factsDoneBy(service: string): string[] {
    return [...this.deeds.get(service)].filter((key) =>
      this.isTestedAs(key, ({ fact }) => !!fact.services?.includes(service)),
    );
  }

  enter(agent: Agent): void {
    this.lookout.unsettleAll(agent);
  }

  leave(agent: Agent): void {
    for (const watch of this.lookout.watchesOf(agent)) {
      watch.owner.renewed.delete(agent.id);
      if (watch.held.delete(agent.id) && watch.parent && this.lookout.matters(watch, watch.held.size + 1))
        this.refresh(watch.owner);
    }
  }

  /**
   * A fact has been stated, or a gauge set, for some people or for the world. Where an event says again what was true
   * already, that `renews` it, and counts as its becoming true.
   */
  changed(what: string | Gauge, agents: readonly Agent[] | undefined, renews: boolean): void {
    const { lookout } = this;
    const wanting =
      renews &&
      typeof what === 'string' &&
      new Set([...this.testers.get(what)].flatMap(({ rule, isWanted }) => (isWanted ? rule : [])));
    const whole = new Set<Watch<Rule>>();
    for (const agent of agents ?? [undefined]) {
      for (const watch of lookout.watching(what, agent)) {
        lookout.unsettle(watch, agent);
        const { owner } = watch;
        const [own] = owner.watches;
        if (!renews || (wanting && !wanting.has(owner)) || (agent && !lookout.watchesOf(agent).has(watch))) continue;
        if (!agent || watch !== own) whole.add(own);
        else if (own.held.delete(agent.id)) owner.renewed.add(agent.id);
      }
    }
    for (const watch of whole) {
      for (const id of watch.held) watch.owner.renewed.add(id);
      watch.held.clear();
      lookout.unsettle(watch);
    }
  }

  /** A rule's order has ended, so it may fire again. */
  free(statement: number, id: number): void {
    const rule = this.rules.get(statement);
    const agent = this.situation.agent(id);
    if (rule?.busy.delete(id) && rule.watches.length > 0 && (agent || id === WORLD))
      this.lookout.unsettle(rule.watches[0], agent);
  }

  /** Has the events happen that are due. One whose last order is still under way waits for it. */
  happen(fire: (firing: Firing) => void): void {
    const { situation } = this;
    const time = situation.stage.now.time + 1e-6;
    while (this.agenda.peekValue()! <= time) {
      const rule = this.rules.get(this.agenda.pop()!);
      if (rule) this.due.add(rule);
    }
    const mayHappen = ({ statement, busy }: Rule): boolean =>
      (statement.kind === 'order' || !this.isAway(statement.by)) && !busy.has(WORLD);
    for (const rule of [...this.due].filter(mayHappen).sort(byPrecedence)) {
      const { statement } = rule;
      const { test, each, every = NEVER, until = NEVER } = statement;
      for (const agent of each ? situation.people(each) : [undefined])
        if (!rule.busy.has(agent?.id ?? WORLD) && (!test || situation.holds(test, agent)))
          fire({ rule, agent, renews: true });
      statement.at! += every * (Math.floor((time - statement.at!) / every) + 1);
      if (statement.at! >= Math.min(until + 1e-6, NEVER)) this.remove([rule]);
      else this.agenda.push(statement.id, statement.at!);
      this.due.delete(rule);
    }
  }

  /** Fires the rules whose conditions have become true, and those that they set off. */
  infer(fire: (firing: Firing) => void, onLoop: (rules: Rule[]) => void): void {
    const { situation, lookout } = this;
    for (const rule of this.fresh) for (const watch of rule.watches) lookout.unsettle(watch);
    this.fresh.clear();
    lookout.patrol();
    const fired = new SetsBy<number, Rule>();
    for (let ready = this.ready(); ready.length > 0; ready = this.ready()) {
      for (const [rule, id] of ready) {
        const [{ test, held }] = rule.watches;
        const agent = situation.agent(id);
        // One of a higher priority may have just made it false.
        if (held.has(id) || !situation.holds(test, agent)) continue;
        held.add(id);
        if (fired.get(id).has(rule)) {
          const earlier = [...fired.get(id)];
          onLoop(earlier.slice(earlier.indexOf(rule)));
        } else {
          fired.add(id, rule);
          fire({ rule, agent, renews: rule.renewed.delete(id) });
        }
      }
    }
  }

  save(): SavedRulebook {
    const rules = [...this.rules.values()].map((rule) => ({
      statement: rule.statement,
      trace: rule.trace,
      isFresh: this.fresh.has(rule),
      busy: sorted(rule.busy),
      renewed: sorted(rule.renewed),
      held: rule.watches.map(({ held }) => sorted(held)),
    }));
    return { rules, readings: [...this.lookout.readings].map(([key, value]) => [JSON.parse(key) as Gauge, value]) };
  }

  restore({ rules, readings }: SavedRulebook): void {
    for (const { statement, trace, isFresh, busy, renewed, held } of rules) {
      const rule = Object.assign(this.add(statement), { trace, busy: new Set(busy), renewed: new Set(renewed) });
      if (!isFresh) this.fresh.delete(rule);
      rule.watches.forEach((watch, i) => held[i].forEach((id) => watch.held.add(id)));
    }
    this.lookout.readings = new Map(readings.map(([gauge, value]) => [JSON.stringify(gauge), value]));
  }

  private isTestedAs(key: string, fits: (tester: Tester) => boolean): boolean {
    for (const tester of this.testers.get(key)) if (fits(tester)) return true;
    return false;
  }

  /** The rules whose conditions have become true, each with whom for, in the order of firing. */
  private ready(): [Rule, number][] {
    const ready: [Rule, number][] = [];
    this.lookout.settle(({ owner, test, held }, agent) => {
      const id = agent?.id ?? WORLD;
      if (!this.situation.holds(test, agent)) {
        if (held.size > 0) held.delete(id);
        if (owner.renewed.size > 0) owner.renewed.delete(id);
      } else if (!held.has(id) && !owner.busy.has(id) && !this.isAway(owner.statement.by)) ready.push([owner, id]);
    });
    return ready.sort(([a, i], [b, k]) => byPrecedence(a, b) || i - k);
  }
}

// The rules and the timed events: which are due, and for whom.
import FlatQueue from 'flatqueue';
import type { Agent } from '../agents/population.ts';
import type { Syntax } from '../core/expression/syntax.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { Deps } from '../decision/deps.ts';
import { overlap, type TestedFact, type Whom } from './condition.ts';
import { IdSet } from './id-set.ts';
import { Matcher, type Watch } from './matcher.ts';
import { SetsBy } from './sets-by.ts';
import { factsTestedBy, type Statement } from './statement.ts';
import { WORLD, type WorkingMemory } from './working-memory.ts';

/** A fact that a rule reads, and whether its being true helps. */
interface Tester extends TestedFact {
  rule: Rule;
  isWanted: boolean;
}

export interface Rule {
  statement: Statement;
  /** That of its condition, and then those of its counts. An event has none. */
  watches: Watch<Rule>[];
  testers: Tester[];
  /** Those for whom its last order is still under way. */
  busy: IdSet;
  /** Those for whom an event has said its condition anew. */
  renewed: IdSet;
  /** Those for whom it is to fire, as soon as its speaker has work left in a step. */
  activated: IdSet;
  /** Why it last fired. */
  trace?: string;
}

/** People are given by their ids, and the world as 0. */
interface SavedRule extends Pick<Rule, 'statement' | 'trace'> {
  /** Whether it has yet to be tried for everyone. */
  isFresh: boolean;
  busy: number[];
  renewed: number[];
  activated: number[];
  /** For its condition, and then for each count in it: of whom that was true when last tried. */
  held: number[][];
}

export interface SavedRulebook {
  rules: SavedRule[];
  /** The last reading of each of the world's signals. */
  readings: [Syntax, number][];
}

export interface Firing {
  rule: Rule;
  agent: Agent | undefined;
  renews: boolean;
}

export interface Firer {
  fire(firing: Firing): void;
  /** Whether a speaker's statements have done all that they may in this step. */
  isSpent(by: string | undefined): boolean;
}

const byPrecedence = (a: Rule, b: Rule): number =>
  b.statement.priority - a.statement.priority || a.statement.id - b.statement.id;

export class Rulebook {
  readonly rules = new Map<number, Rule>();
  readonly matcher: Matcher<Rule>;
  /** The ids of the events by their next times, and the events whose time has come. */
  private readonly agenda = new FlatQueue<number>();
  private readonly due = new Set<Rule>();
  /** The rules that have yet to be tried for everyone. */
  private readonly fresh = new Set<Rule>();
  /** Those that are activated for anyone. */
  private readonly active = new Set<Rule>();
  private readonly byLabel = new SetsBy<string, Rule>();
  private readonly testers = new SetsBy<string, Tester>();
  /** By service: the facts that finishing it states. */
  private readonly deeds = new SetsBy<string, string>();

  constructor(
    private readonly deps: Deps<'population' | 'now'>,
    private readonly memory: WorkingMemory,
    /** Whether whoever gave a rule is away, so that it waits. */
    private readonly isAway: (by: string | undefined) => boolean,
    readonly labelKey: (label: string) => string,
  ) {
    this.matcher = new Matcher(deps, memory);
  }

  add(statement: Statement): Rule {
    const rule: Rule = {
      statement,
      watches: [],
      testers: [],
      busy: new IdSet(),
      renewed: new IdSet(),
      activated: new IdSet(),
    };
    this.rules.set(statement.id, rule);
    this.byLabel.add(this.labelKey(statement.name), rule);
    if (statement.kind === 'rule') rule.watches = this.matcher.add(rule, statement.each, statement.test!);
    else this.agenda.push(statement.id, statement.at!);
    this.fresh.add(rule);
    rule.testers = factsTestedBy(statement).map((fact) => ({ ...fact, rule }));
    for (const tester of rule.testers) {
      const { key, services = [] } = tester;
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
      this.active.delete(rule);
      for (const tester of rule.testers) this.testers.delete(tester.key, tester);
    }
    this.matcher.remove(new Set(rules.flatMap((rule) => rule.watches)));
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
  isTested(key: string, of: Whom | undefined, except?: number): boolean {
    return this.isTestedAs(key, (tester) => tester.rule.statement.id !== except && overlap(tester.of, of));
  }

  factsDoneBy(service: string): string[] {
    return [...this.deeds.get(service)].filter((key) =>
      this.isTestedAs(key, ({ services }) => !!services?.includes(service)),
    );
  }

  enter(agent: Agent): void {
    this.matcher.unsettleAll(agent);
  }

  leave(agent: Agent): void {
    for (const watch of this.matcher.watchesOf(agent)) {
      watch.owner.renewed.delete(agent.id);
      if (watch.held.delete(agent.id) && this.matcher.matters(watch, watch.held.size + 1)) this.refresh(watch.owner);
    }
  }

  /**
   * A fact has been stated, or a signal set, for some people or for the world. Where an event says again what was true
   * already, that `renews` it, and counts as its becoming true.
   */
  changed(what: string | Syntax, agents: readonly Agent[] | undefined, renews: boolean): void {
    const { matcher } = this;
    const wanting =
      renews &&
      typeof what === 'string' &&
      new Set([...this.testers.get(what)].flatMap(({ rule, isWanted }) => (isWanted ? rule : [])));
    const whole = new Set<Watch<Rule>>();
    for (const agent of agents ?? [undefined]) {
      for (const watch of matcher.watching(what, agent)) {
        matcher.unsettle(watch, agent);
        const { owner } = watch;
        const [own] = owner.watches;
        if (!renews || (wanting && !wanting.has(owner)) || (agent && !matcher.watchesOf(agent).has(watch))) continue;
        if (!agent || watch !== own) whole.add(own);
        else if (own.held.delete(agent.id)) owner.renewed.add(agent.id);
      }
    }
    for (const watch of whole) {
      for (const id of watch.held.toArray()) watch.owner.renewed.add(id);
      watch.held.clear();
      matcher.unsettle(watch);
    }
  }

  /** A rule's order has ended, so it may fire again. */
  free(statement: number, id: number): void {
    const rule = this.rules.get(statement);
    const agent = this.memory.agent(id);
    if (rule?.busy.delete(id) && rule.watches.length > 0 && (agent || id === WORLD))
      this.matcher.unsettle(rule.watches[0], agent);
  }

  /** Has the events happen that are due. One whose last order is still under way waits for it. */
  happen(firer: Firer): void {
    const { memory } = this;
    const time = this.deps.now.time + 1e-6;
    while (this.agenda.peekValue()! <= time) {
      const rule = this.rules.get(this.agenda.pop()!);
      if (rule) this.due.add(rule);
    }
    const mayHappen = ({ statement, busy }: Rule): boolean =>
      (statement.kind === 'order' || !this.isAway(statement.by)) && !busy.has(WORLD);
    for (const rule of [...this.due].filter(mayHappen).sort(byPrecedence)) {
      const { statement } = rule;
      if (firer.isSpent(statement.by)) continue;
      const { test, each, every = NEVER, until = NEVER } = statement;
      for (const agent of each ? memory.people(each) : [undefined])
        if (!rule.busy.has(agent?.id ?? WORLD) && (!test || memory.holds(test, agent)))
          firer.fire({ rule, agent, renews: true });
      statement.at! += every * (Math.floor((time - statement.at!) / every) + 1);
      if (statement.at! >= Math.min(until + 1e-6, NEVER)) this.remove([rule]);
      else this.agenda.push(statement.id, statement.at!);
      this.due.delete(rule);
    }
  }

  /** Fires the rules whose conditions have become true, and those that they set off. */
  infer(firer: Firer, onLoop: (rules: Rule[]) => void): void {
    const { memory, matcher } = this;
    for (const rule of this.fresh) for (const watch of rule.watches) matcher.unsettle(watch);
    this.fresh.clear();
    matcher.poll();
    const fired = new SetsBy<number, Rule>();
    for (let ready = this.activations(firer); ready.length > 0; ready = this.activations(firer)) {
      for (const rule of ready) {
        if (firer.isSpent(rule.statement.by)) continue;
        const [watch] = rule.watches;
        const ids = rule.activated.toArray();
        rule.activated.clear();
        this.active.delete(rule);
        for (const id of ids) {
          const agent = memory.agent(id);
          // Since then the person may have left, or a rule of a higher priority have made it false.
          if ((!agent && id !== WORLD) || !this.mayFire(rule, id) || !matcher.holds(watch, agent)) continue;
          watch.held.add(id);
          if (fired.get(id).has(rule)) {
            const earlier = [...fired.get(id)];
            onLoop(earlier.slice(earlier.indexOf(rule)));
          } else {
            fired.add(id, rule);
            firer.fire({ rule, agent, renews: rule.renewed.delete(id) });
          }
        }
      }
    }
  }

  save(): SavedRulebook {
    const rules = [...this.rules.values()].map((rule) => ({
      statement: rule.statement,
      trace: rule.trace,
      isFresh: this.fresh.has(rule),
      busy: rule.busy.toArray(),
      renewed: rule.renewed.toArray(),
      activated: rule.activated.toArray(),
      held: rule.watches.map(({ held }) => held.toArray()),
    }));
    return { rules, readings: [...this.matcher.readings].map(([key, value]) => [JSON.parse(key) as Syntax, value]) };
  }

  restore({ rules, readings }: SavedRulebook): void {
    for (const { statement, trace, isFresh, busy, renewed, activated, held } of rules) {
      const rule = Object.assign(this.add(statement), {
        trace,
        busy: new IdSet(busy),
        renewed: new IdSet(renewed),
        activated: new IdSet(activated),
      });
      if (activated.length > 0) this.active.add(rule);
      if (!isFresh) this.fresh.delete(rule);
      rule.watches.forEach((watch, i) => held[i]?.forEach((id) => watch.held.add(id)));
    }
    this.matcher.readings = new Map(readings.map(([signal, value]) => [JSON.stringify(signal), value]));
  }

  private isTestedAs(key: string, fits: (tester: Tester) => boolean): boolean {
    for (const tester of this.testers.get(key)) if (fits(tester)) return true;
    return false;
  }

  private mayFire({ watches: [{ held }], busy, statement }: Rule, id: number): boolean {
    return !held.has(id) && !busy.has(id) && !this.isAway(statement.by);
  }

  /** The rules whose conditions have become true for anyone, in the order of firing. */
  private activations(firer: Firer): Rule[] {
    this.matcher.settle((watch, agent) => {
      const { owner: rule, held } = watch;
      const id = agent?.id ?? WORLD;
      if (!this.matcher.holds(watch, agent)) {
        held.delete(id);
        rule.renewed.delete(id);
        rule.activated.delete(id);
      } else if (this.mayFire(rule, id)) {
        rule.activated.add(id);
        this.active.add(rule);
      }
    });
    return [...this.active].filter(({ statement }) => !firer.isSpent(statement.by)).sort(byPrecedence);
  }
}

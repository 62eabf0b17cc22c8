// Finds which conditions may have changed, so that no other is tried again. A fact leads straight to those that test
// it. Everything else is a signal, which is read once for all rules, and wakes those whose thresholds it has passed.
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import { STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import type { Evaluate } from '../core/expression/closures.ts';
import type { Scope } from '../core/expression/scope.ts';
import type { Syntax } from '../core/expression/syntax.ts';
import { isGiven } from '../core/expression/words.ts';
import { addTo } from '../core/numeric/maps.ts';
import type { Deps } from '../decision/deps.ts';
import { clausesOf, constantOf, countedBy, factOf, isCount, isThreshold, type Whom } from './condition.ts';
import { IdSet } from './id-set.ts';
import { SetsBy } from './sets-by.ts';
import type { WorkingMemory } from './working-memory.ts';

/** A condition that is kept up to date for each of some people, or with no `who` for the world. */
export interface Watch<Owner> {
  owner: Owner;
  who: Whom | undefined;
  evaluate: Evaluate;
  /** The ids of those of whom it was true when last tried. */
  held: IdSet;
  /** For a count within a condition: the watch that reads it, and the number that it is compared with. */
  count?: { reader: Watch<Owner>; threshold: number };
  /** Take it out of wherever it is entered. */
  undo: (() => void)[];
}

interface Signal<Owner> {
  read: Evaluate;
  /** Its place among a person's last readings. */
  index: number;
  /** By rising value. */
  thresholds: { value: number; watch: Watch<Owner> }[];
}

/** What has to be tried again: some watches for all their people, some people for all their watches, and single pairs. */
interface Stale<Owner> {
  watches: Set<Watch<Owner>>;
  people: Set<Agent>;
  pairs: Map<Agent, Watch<Owner>[]>;
}

type Attempt<Owner> = (watch: Watch<Owner>, agent: Agent | undefined) => void;

const nothingStale = <Owner>(): Stale<Owner> => ({ watches: new Set(), people: new Set(), pairs: new Map() });

const isPersonal = (signal: Syntax): boolean =>
  signal.type === 'name'
    ? !isGiven(signal)
    : signal.type === 'call' && ['near', 'using', 'member'].includes(signal.name);

/** Expressions take numbers for equal that are a little nearer than this. */
const MARGIN = 2e-9;

/** The index of the first threshold that is at least some value. */
function firstFrom(thresholds: readonly { value: number }[], least: number): number {
  let [low, high] = [0, thresholds.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (thresholds[middle].value >= least) high = middle;
    else low = middle + 1;
  }
  return low;
}

export class Matcher<Owner> {
  /** The last reading of each of the world's signals. A signal's key is its tree as JSON. */
  readings = new Map<string, number>();
  private readonly worldSignals = new Map<string, Signal<Owner>>();
  /** By crowd. */
  private readonly signals: Map<string, Signal<Owner>>[];
  private readonly watches: Set<Watch<Owner>>[];
  private readonly byFact = new SetsBy<string, Watch<Owner>>();
  /** A cache: all that is watched of a person agrees with these readings, and without them all is tried again. */
  private readonly seen: PerAgent<number[]>;
  private stale = nothingStale<Owner>();
  /** Those that have thresholds of watches which are being removed. */
  private readonly outdated = new Map<Signal<Owner>, string>();

  constructor(
    private readonly deps: Deps<'population' | 'now'>,
    private readonly memory: WorkingMemory,
  ) {
    this.signals = memory.members.map(() => new Map());
    this.watches = memory.members.map(() => new Set());
    this.seen = new PerAgent(deps.population);
  }

  /** Returns the new watch, and after it those of the counts in its condition. */
  add(owner: Owner, who: Whom | undefined, condition: Syntax, count?: Watch<Owner>['count']): Watch<Owner>[] {
    const { memory } = this;
    const evaluate = memory.compile(condition);
    const watch: Watch<Owner> = { owner, who, evaluate, held: new IdSet(), count, undo: [] };
    const crowds = who ? memory.crowdsOf(who) : [];
    for (const crowd of crowds) this.watches[crowd].add(watch);
    const wire = (clause: Syntax): Watch<Owner>[] => {
      const key = factOf(clause)?.key;
      if (key !== undefined) {
        this.byFact.add(key, watch);
        watch.undo.push(() => this.byFact.delete(key, watch));
      }
      if (!isThreshold(clause)) return clausesOf(clause).flatMap(wire);
      const [signal, threshold] = [clause.left, this.deps.population.vocabulary.encode(constantOf(clause))];
      if (!isCount(signal)) {
        for (const signals of isPersonal(signal) ? crowds.map((crowd) => this.signals[crowd]) : [this.worldSignals])
          this.addThreshold(signals, signal, threshold, watch);
        return [];
      }
      const counts = this.add(owner, countedBy(signal), signal.operands[0], { reader: watch, threshold });
      const [{ held }] = counts;
      memory.tallies.set(signal, held);
      watch.undo.push(() => memory.tallies.get(signal) === held && memory.tallies.delete(signal));
      return counts;
    };
    return [watch, ...wire(condition)];
  }

  remove(gone: ReadonlySet<Watch<Owner>>): void {
    for (const watches of this.watches) for (const watch of gone) watches.delete(watch);
    for (const watch of gone) for (const undo of watch.undo) undo();
    for (const [signal, key] of this.outdated) {
      signal.thresholds = signal.thresholds.filter(({ watch }) => !gone.has(watch));
      if (signal.thresholds.length === 0 && this.worldSignals.delete(key)) this.readings.delete(key);
    }
    this.outdated.clear();
  }

  watchesOf({ crowd }: Agent): ReadonlySet<Watch<Owner>> {
    return this.watches[crowd];
  }

  /** Those that test a fact, or that read a signal of someone's or of the world's. */
  watching(what: string | Syntax, agent?: Agent): Iterable<Watch<Owner>> {
    if (typeof what === 'string') return this.byFact.get(what);
    const signal = (agent ? this.signals[agent.crowd] : this.worldSignals).get(JSON.stringify(what));
    return signal?.thresholds.map(({ watch }) => watch) ?? [];
  }

  holds({ evaluate }: Watch<Owner>, agent: Agent | undefined): boolean {
    return evaluate(this.memory.scopeOf(agent)) !== 0;
  }

  /** Has a watch tried again: for one person if it is theirs, or else for all whom it watches. */
  unsettle(watch: Watch<Owner>, agent?: Agent): void {
    if (!agent) this.stale.watches.add(watch);
    else if (this.watches[agent.crowd].has(watch)) addTo(this.stale.pairs, agent, watch);
  }

  /** Has everything tried that watches someone. */
  unsettleAll(agent: Agent): void {
    this.stale.people.add(agent);
  }

  /** Reads the signals of a tenth of the people. */
  poll(): void {
    if (this.signals.every(({ size }) => size === 0)) return;
    const { population, now } = this.deps;
    const ids = population.columns.id;
    for (let slot = 0; slot < population.agents.length; slot++)
      if ((ids[slot] + now.step) % STEPS_PER_SECOND === 0) this.look(population.agents[slot]);
  }

  look(agent: Agent): void {
    const signals = this.signals[agent.crowd];
    if (signals.size === 0) return;
    const scope = this.memory.scopeOf(agent);
    const seen = this.seen.of(agent);
    if (!seen) {
      this.seen.set(
        agent,
        Array.from(signals.values(), ({ read }) => read(scope)),
      );
      return this.unsettleAll(agent);
    }
    for (const signal of signals.values())
      if (signal.thresholds.length > 0) seen[signal.index] = this.sample(signal, scope, seen[signal.index], agent);
  }

  /** Brings the counts up to date, and then hands over each other watch that has to be tried, perhaps more than once. */
  settle(attempt: Attempt<Owner>): void {
    for (const [key, signal] of this.worldSignals)
      this.readings.set(key, this.sample(signal, this.memory.scopeOf(undefined), this.readings.get(key)));
    const rounds: Stale<Owner>[] = [];
    for (let { stale } = this; stale.watches.size + stale.people.size + stale.pairs.size > 0; { stale } = this) {
      for (const agent of this.concerned(stale)) this.look(agent);
      rounds.push(stale);
      this.stale = nothingStale();
      const sizes = new Map<Watch<Owner>, number>();
      this.visit(stale, true, (watch, agent) => {
        const { held } = watch;
        if (this.holds(watch, agent) === held.has(agent!.id)) return;
        if (!sizes.has(watch)) sizes.set(watch, held.size);
        if (!held.delete(agent!.id)) held.add(agent!.id);
      });
      for (const [watch, size] of sizes) if (this.matters(watch, size)) this.unsettle(watch.count!.reader);
    }
    for (const stale of rounds) this.visit(stale, false, attempt);
  }

  /** A count matters to its reader only where it passes the number that it is compared with. */
  matters({ held, count }: Watch<Owner>, before: number): boolean {
    return !!count && (count.threshold - before) * (count.threshold - held.size) <= 0;
  }

  private addThreshold(signals: Map<string, Signal<Owner>>, syntax: Syntax, value: number, watch: Watch<Owner>): void {
    const key = JSON.stringify(syntax);
    const signal = signals.get(key) ?? { read: this.memory.compile(syntax), index: signals.size, thresholds: [] };
    signals.set(key, signal);
    signal.thresholds.splice(firstFrom(signal.thresholds, value + MARGIN), 0, { value, watch });
    watch.undo.push(() => this.outdated.set(signal, key));
  }

  private concerned({ watches, people, pairs }: Stale<Owner>): Set<Agent> {
    const { memory } = this;
    const all = new Set([...people, ...pairs.keys()]);
    const crowds = new Set([...watches].flatMap(({ who }) => (who && !who.id ? memory.crowdsOf(who) : [])));
    const picked = [...watches].flatMap(({ who }) => (who?.id ? memory.people(who) : []));
    for (const agents of [picked, ...[...crowds].map((crowd) => memory.members[crowd])])
      for (const agent of agents) all.add(agent);
    return all;
  }

  private visit({ watches, people, pairs }: Stale<Owner>, counts: boolean, attempt: Attempt<Owner>): void {
    const { memory } = this;
    const each = (agent: Agent, some: Iterable<Watch<Owner>>): void => {
      if (!memory.agent(agent.id)) return;
      for (const watch of some)
        if (!!watch.count === counts && (watch.who!.id ?? agent.id) === agent.id) attempt(watch, agent);
    };
    for (const agent of people) each(agent, this.watches[agent.crowd]);
    for (const [agent, some] of pairs) if (!people.has(agent)) each(agent, some);
    for (const watch of watches) {
      const { who, count } = watch;
      if (!!count !== counts || (who && people.size >= this.deps.now.population)) continue;
      for (const agent of who ? memory.people(who) : [undefined]) attempt(watch, agent);
    }
  }

  /** Takes a new reading, and unsettles the watches whose thresholds lie between it and the last. */
  private sample({ read, thresholds }: Signal<Owner>, scope: Scope, last: number | undefined, agent?: Agent): number {
    const value = read(scope);
    if (value === last) return value;
    const [least, most] = last === undefined ? [-Infinity, Infinity] : [Math.min(last, value), Math.max(last, value)];
    for (
      let i = firstFrom(thresholds, least - MARGIN);
      i < thresholds.length && thresholds[i].value <= most + MARGIN;
      i++
    )
      this.unsettle(thresholds[i].watch, agent);
    return value;
  }
}

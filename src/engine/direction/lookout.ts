// Finds which conditions may have changed, so that no other is tried again. A fact leads straight to those that test
// it. Everything else is a gauge, which is read once for all rules, and wakes those whose thresholds it has passed.
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import { STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import { addTo } from '../core/numeric/maps.ts';
import type { Compare, Gauge, Test, Who } from './meaning.ts';
import { SetsBy } from './sets-by.ts';
import type { Situation } from './situation.ts';

/** A condition that is kept up to date for each of some people, or with no `who` for the world. */
export interface Watch<Owner> {
  owner: Owner;
  who: Who | undefined;
  test: Test;
  /** The ids of those of whom it was true when last tried. */
  held: Set<number>;
  /** For a count within a condition: the watch that reads it. */
  parent?: Watch<Owner>;
  /** Where it is entered, so that it can be taken out. */
  facts: string[];
  dials: Dial<Owner>[];
}

interface Dial<Owner> {
  gauge: Gauge;
  /** Its place among a person's last readings. */
  index: number;
  /** By rising value. */
  marks: { value: number; watch: Watch<Owner> }[];
}

/** What has to be tried again: some watches for all their people, some people for all their watches, and single pairs. */
interface Stale<Owner> {
  watches: Set<Watch<Owner>>;
  people: Set<Agent>;
  pairs: Map<Agent, Watch<Owner>[]>;
}

type Attempt<Owner> = (watch: Watch<Owner>, agent: Agent | undefined) => void;

const nothingStale = <Owner>(): Stale<Owner> => ({ watches: new Set(), people: new Set(), pairs: new Map() });

const PERSONAL = ['attribute', 'label', 'at', 'using', 'of'];

/** The index of the first mark that is past some point. */
function firstMark({ marks }: Pick<Dial<unknown>, 'marks'>, isPast: (value: number) => boolean): number {
  let [low, high] = [0, marks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(marks[middle].value)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export class Lookout<Owner> {
  /** The last reading of each of the world's gauges. */
  readings = new Map<string, number>();
  private readonly worldDials = new Map<string, Dial<Owner>>();
  /** By crowd. */
  private readonly dials: Map<string, Dial<Owner>>[];
  private readonly watches: Set<Watch<Owner>>[];
  private readonly byFact = new SetsBy<string, Watch<Owner>>();
  /** A cache: all that is watched of a person agrees with these readings, and without them all is tried again. */
  private readonly seen: PerAgent<number[]>;
  private stale = nothingStale<Owner>();

  constructor(private readonly situation: Situation) {
    this.dials = situation.members.map(() => new Map());
    this.watches = situation.members.map(() => new Set());
    this.seen = new PerAgent(situation.stage.population);
  }

  /** Returns the new watch, and after it those of the counts in its test. */
  add(owner: Owner, who: Who | undefined, test: Test, parent?: Watch<Owner>): Watch<Owner>[] {
    const watch: Watch<Owner> = { owner, who, test, held: new Set(), parent, facts: [], dials: [] };
    const crowds = who ? this.situation.crowdsOf(who) : [];
    for (const crowd of crowds) this.watches[crowd].add(watch);
    const wire = (part: Test): Watch<Owner>[] => {
      if (part.type === 'count') {
        const counts = this.add(owner, part.who, part.parts[0], watch);
        this.situation.tallies.set(part, counts[0].held);
        return counts;
      }
      if (part.type === 'fact') {
        this.byFact.add(part.key, watch);
        watch.facts.push(part.key);
      } else if (part.type !== 'compare') return part.parts.flatMap(wire);
      else if (!PERSONAL.includes(part.gauge[0])) this.mark(this.worldDials, part, watch);
      else for (const crowd of crowds) this.mark(this.dials[crowd], part, watch);
      return [];
    };
    return [watch, ...wire(test)];
  }

  remove(gone: ReadonlySet<Watch<Owner>>): void {
    for (const watches of this.watches) for (const watch of gone) watches.delete(watch);
    for (const watch of gone) for (const key of watch.facts) this.byFact.delete(key, watch);
    for (const dial of new Set([...gone].flatMap(({ dials }) => dials))) {
      dial.marks = dial.marks.filter(({ watch }) => !gone.has(watch));
      const key = JSON.stringify(dial.gauge);
      if (dial.marks.length === 0 && this.worldDials.delete(key)) this.readings.delete(key);
    }
  }

  watchesOf({ crowd }: Agent): ReadonlySet<Watch<Owner>> {
    return this.watches[crowd];
  }

  /** Those that test a fact, or that read a gauge of someone's or of the world's. */
  watching(what: string | Gauge, agent?: Agent): Iterable<Watch<Owner>> {
    if (typeof what === 'string') return this.byFact.get(what);
    return (
      (agent ? this.dials[agent.crowd] : this.worldDials).get(JSON.stringify(what))?.marks.map(({ watch }) => watch) ??
      []
    );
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

  /** Reads the gauges of a tenth of the people. */
  patrol(): void {
    if (this.dials.every(({ size }) => size === 0)) return;
    const { population, now } = this.situation.stage;
    const ids = population.columns.id;
    for (let slot = 0; slot < population.agents.length; slot++)
      if ((ids[slot] + now.step) % STEPS_PER_SECOND === 0) this.look(population.agents[slot]);
  }

  look(agent: Agent): void {
    const dials = this.dials[agent.crowd];
    if (dials.size === 0) return;
    const seen = this.seen.of(agent);
    if (!seen) {
      this.seen.set(
        agent,
        Array.from(dials.values(), ({ gauge }) => this.situation.read(gauge, agent)),
      );
      return this.unsettleAll(agent);
    }
    for (const dial of dials.values())
      if (dial.marks.length > 0) seen[dial.index] = this.follow(dial, seen[dial.index], agent);
  }

  /** Brings the counts up to date, and then hands over each other watch that has to be tried, perhaps more than once. */
  settle(attempt: Attempt<Owner>): void {
    const { situation } = this;
    for (const [key, dial] of this.worldDials) this.readings.set(key, this.follow(dial, this.readings.get(key)));
    const rounds: Stale<Owner>[] = [];
    for (let { stale } = this; stale.watches.size + stale.people.size + stale.pairs.size > 0; { stale } = this) {
      for (const agent of this.concerned(stale)) this.look(agent);
      rounds.push(stale);
      this.stale = nothingStale();
      const sizes = new Map<Watch<Owner>, number>();
      this.visit(stale, true, (watch, agent) => {
        const { held, test } = watch;
        if (situation.holds(test, agent) === held.has(agent!.id)) return;
        if (!sizes.has(watch)) sizes.set(watch, held.size);
        if (!held.delete(agent!.id)) held.add(agent!.id);
      });
      for (const [watch, size] of sizes) if (this.matters(watch, size)) this.unsettle(watch.parent!);
    }
    for (const stale of rounds) this.visit(stale, false, attempt);
  }

  /** A count matters to its reader only where it passes the number that it is compared with. */
  matters({ held, parent }: Watch<Owner>, before: number): boolean {
    const passes = (test: Test): boolean =>
      test.type === 'count'
        ? this.situation.tallies.get(test) === held && (test.value - before) * (test.value - held.size) <= 0
        : 'parts' in test && test.parts.some(passes);
    return passes(parent!.test);
  }

  private mark(dials: Map<string, Dial<Owner>>, { gauge, value }: Compare, watch: Watch<Owner>): void {
    const key = JSON.stringify(gauge);
    const dial = dials.get(key) ?? { gauge, index: dials.size, marks: [] };
    dials.set(key, dial);
    const place = firstMark(dial, (other) => other > value);
    dial.marks.splice(place, 0, { value, watch });
    watch.dials.push(dial);
  }

  private concerned({ watches, people, pairs }: Stale<Owner>): Set<Agent> {
    const all = new Set([...people, ...pairs.keys()]);
    const crowds = new Set([...watches].flatMap(({ who }) => (who && !who.id ? this.situation.crowdsOf(who) : [])));
    const picked = [...watches].flatMap(({ who }) => (who?.id ? this.situation.people(who) : []));
    for (const agent of [...picked, ...this.situation.people({ crowds: [...crowds] })]) all.add(agent);
    return all;
  }

  private visit({ watches, people, pairs }: Stale<Owner>, counts: boolean, attempt: Attempt<Owner>): void {
    const { situation } = this;
    const each = (agent: Agent, some: Iterable<Watch<Owner>>): void => {
      if (!situation.agent(agent.id)) return;
      for (const watch of some)
        if (!!watch.parent === counts && (watch.who!.id ?? agent.id) === agent.id) attempt(watch, agent);
    };
    for (const agent of people) each(agent, this.watches[agent.crowd]);
    for (const [agent, some] of pairs) if (!people.has(agent)) each(agent, some);
    for (const watch of watches) {
      const { who, parent } = watch;
      if (!!parent !== counts || (who && people.size >= situation.stage.now.population)) continue;
      for (const agent of who ? situation.people(who) : [undefined]) attempt(watch, agent);
    }
  }

  /** Takes a new reading, and unsettles the watches whose marks lie between it and the last. */
  private follow({ gauge, marks }: Dial<Owner>, last: number | undefined, agent?: Agent): number {
    const value = this.situation.read(gauge, agent);
    if (value === last) return value;
    const [least, most] = last === undefined ? [-Infinity, Infinity] : [Math.min(last, value), Math.max(last, value)];
    const first = firstMark({ marks }, (mark) => mark >= least);
    for (let i = first; i < marks.length && marks[i].value <= most; i++) this.unsettle(marks[i].watch, agent);
    return value;
  }
}

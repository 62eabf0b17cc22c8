// What rules can see: who is here, the facts that have been stated, and the readings of gauges.
import type { Agent } from '../agents/population.ts';
import type { Crowd } from '../agents/crowd.ts';
import type { Stage } from '../agents/stage.ts';
import type { Comparison } from '../core/expression/syntax.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import type { Errands } from '../decision/errands.ts';
import { covers, type Entity } from '../world/entity.ts';
import { entitiesAt } from '../decision/place.ts';
import type { Gauge, Place, Portion, Test, Who } from './meaning.ts';

/** Metres from an object within which someone is at it. */
export const AT_HAND = 2.5;

/** Whom a fact is said of: a person's id, a crowd's number, or the world. */
export type Holder = number;
export const WORLD = 0;
export const holderOfCrowd = (crowd: number): Holder => -1 - crowd;

export interface Fact {
  value: boolean;
  /** What stated it, and when. */
  source: string;
}

export const isRoomy = ({ solid, region }: Entity): boolean => !solid && region.length > 0;

function compared(a: number, operator: Comparison, b: number): boolean {
  if (operator === '!=') return a !== b;
  return a === b ? operator.includes('=') : operator[0] === (a < b ? '<' : '>');
}

/** A share is rounded up, and the last share down, so that "half" and "the other half" are everyone once. */
function portionOf(agents: Agent[], { count, share = 1, isLast }: Portion): Agent[] {
  const { length } = agents;
  const size = count ?? (isLast ? Math.floor(share * length + 1e-9) : Math.ceil(share * length - 1e-9));
  return isLast ? agents.slice(Math.max(length - size, 0)) : agents.slice(0, size);
}

export class Situation {
  /** By crowd, in the order of entering. */
  readonly members: Set<Agent>[];
  facts = new Map<Holder, Map<string, Fact>>();
  /** For the counts that rules keep up to date: of whom each is true. */
  readonly tallies = new WeakMap<Test, ReadonlySet<number>>();
  private readonly places = new WeakMap<Place, { version: number; entities: Entity[] }>();

  constructor(
    readonly stage: Stage,
    readonly crowds: readonly Crowd[],
    private readonly errands: Errands,
  ) {
    this.members = crowds.map(() => new Set());
  }

  crowdsOf({ crowds }: Pick<Who, 'crowds'>): number[] {
    return crowds ?? [...this.members.keys()];
  }

  /** Someone who has left in this step is still in the population, and no longer here. */
  agent(id: number): Agent | undefined {
    const agent = this.stage.population.byId.get(id);
    return agent && this.members[agent.crowd].has(agent) ? agent : undefined;
  }

  people(who: Omit<Who, 'name'>): Agent[] {
    const { id, only, portion } = who;
    const all = id === undefined ? [] : [this.agent(id) ?? []].flat();
    for (const crowd of id === undefined ? this.crowdsOf(who) : [])
      for (const agent of this.members[crowd]) all.push(agent);
    const fitting = only ? all.filter((agent) => this.holds(only, agent)) : all;
    return portion ? portionOf(fitting, portion) : fitting;
  }

  /** The earliest comer of some people, other than one. */
  firstOf(who: Who, except: Agent): Agent | undefined {
    const lists = who.id === undefined ? this.crowdsOf(who).map((crowd) => this.members[crowd]) : [this.people(who)];
    for (const agents of lists)
      for (const agent of agents) if (agent !== except && (!who.only || this.holds(who.only, agent))) return agent;
    return undefined;
  }

  entities(place: Place): Entity[] {
    const { world } = this.stage;
    let known = this.places.get(place);
    if (known?.version !== world.version)
      this.places.set(place, (known = { version: world.version, entities: entitiesAt(world, place) }));
    return known.entities;
  }

  /** What is said of a person counts before what is said of their crowd. */
  fact(key: string, agent?: Agent): Fact | undefined {
    const { facts } = this;
    return agent
      ? (facts.get(agent.id)?.get(key) ?? facts.get(holderOfCrowd(agent.crowd))?.get(key))
      : facts.get(WORLD)?.get(key);
  }

  state(holder: Holder, key: string, fact: Fact): void {
    if (holder < WORLD) for (const { id } of this.members[-1 - holder]) this.facts.get(id)?.delete(key);
    this.facts.set(holder, (this.facts.get(holder) ?? new Map()).set(key, fact));
  }

  read(gauge: Gauge, agent?: Agent): number {
    const { population, now } = this.stage;
    switch (gauge[0]) {
      case 'attribute':
        return population.columns.values[population.scopeOf(agent!).base + gauge[1]];
      case 'label':
        return Number(
          population.vocabulary.attributes.agent.some((each) => population.valueOf(agent!.slot, each) === gauge[1]),
        );
      case 'at': {
        const spot = population.scopeOf(agent!);
        for (const entity of this.entities(gauge[1])) {
          const isNear = entity.deck === spot.deck && distanceToBox(spot, entity.box) < AT_HAND;
          if (isNear && (entity.spec.type !== 'area' || covers(entity, spot))) return 1;
        }
        return 0;
      }
      case 'using':
        return Number(gauge[1].includes(this.errands.all.of(agent!)?.running?.service.key ?? ''));
      case 'of':
        return Number(gauge[1].includes(agent!.crowd));
      case 'given':
        return Number(now[gauge[1]]);
      case 'thing':
        return this.entities(gauge[1]).reduce(
          (most, { values }, i) => Math.max(i ? most : -Infinity, values[gauge[2]] ?? 0),
          0,
        );
      case 'queue':
        return this.entities(gauge[1]).reduce((most, { queue }) => Math.max(most, queue.length), 0);
      case 'left':
        return Number(gauge[1].every((crowd) => this.members[crowd].size === 0 && this.crowds[crowd].isSpent));
    }
  }

  /** `counted` remembers the counts that no rule keeps up to date, for asking the same of many people in a row. */
  holds(test: Test, agent?: Agent, counted?: Map<Test, number>): boolean {
    switch (test.type) {
      case 'fact':
        return this.fact(test.key, test.of && agent)?.value ?? false;
      case 'compare':
        return compared(this.read(test.gauge, agent), test.operator, test.value);
      case 'count': {
        const count =
          this.tallies.get(test)?.size ??
          counted?.get(test) ??
          this.people({ ...test.who, only: test.parts[0] }).length;
        counted?.set(test, count);
        return compared(count, test.operator, test.value);
      }
      case 'not':
        return !this.holds(test.parts[0], agent, counted);
    }
    const decisive = test.type === 'or';
    for (const part of test.parts) if (this.holds(part, agent, counted) === decisive) return decisive;
    return !decisive;
  }

  /** The clauses that make a test come out as it does, as they were typed. */
  reasons(test: Test, agent?: Agent): string[] {
    const outcome = this.holds(test, agent);
    if (test.text !== undefined) {
      const source = test.type === 'fact' && this.fact(test.key, test.of && agent)?.source;
      return [`${outcome ? '' : 'it is not so that '}"${test.text}"${source ? ` (${source})` : ''}`];
    }
    if (!('parts' in test)) return [];
    const deciding =
      test.type === 'not' ? test.parts : test.parts.filter((part) => this.holds(part, agent) === outcome);
    return deciding.flatMap((part) => this.reasons(part, agent));
  }

  /** "Laura", or "tourists (person 12)" for one of several. */
  nameOf({ id, crowd }: Agent): string {
    const { name } = this.crowds[crowd].spec;
    return this.members[crowd].size > 1 ? `${name} (person ${id})` : name;
  }
}

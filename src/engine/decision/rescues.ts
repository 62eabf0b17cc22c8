// In an evacuation, assistants fetch those who cannot use stairs and have no other way out, and take them down.
// Who is helping whom is held in the attributes of the two.
import type { Agent } from '../agents/population.ts';
import { distance } from '../core/geometry/region.ts';
import { routerOf } from '../locomotion/deps.ts';
import { goalAt } from '../routing/goal.ts';
import { isLevelWith } from '../surface/spot.ts';
import type { Emergency } from '../temperament/emergency.ts';
import { Traits } from '../temperament/traits.ts';
import type { Deps } from './deps.ts';
import { AT_HAND } from './goal.ts';
import type { Minds } from './minds.ts';

/** Seconds that it takes to move someone to an evacuation chair. */
const TRANSFER = 30;
/** Metres. Someone who is being helped waits for an assistant who is farther behind. */
const TOGETHER = 2.5;
/** The share of their speed at which the two go. */
const CAREFUL = 0.8;
/** So many of the nearest exits, and of the nearest assistants, are asked about. */
const ASKED = 8;

export class Rescues {
  private readonly traits: Traits;

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'permissions' | 'report'>,
    private readonly minds: Minds,
    private readonly emergency: Pick<Emergency, 'responseOf' | 'urge'>,
  ) {
    this.traits = new Traits(deps.population);
  }

  /** Whether someone is fetching or taking another down, or is being made ready, and so decides nothing. */
  isEngaged({ slot }: Agent): boolean {
    const { traits } = this;
    if (!traits.column('assistant')) return false;
    return traits.number(slot, 'helping') > 0 || traits.number(slot, 'helpedFrom') > this.deps.now.time;
  }

  /** Call it once a second. */
  update(leavers: ReadonlySet<Agent>): void {
    const { traits } = this;
    if (!traits.column('assistant') || !traits.column('usesStairs')) return;
    const present = this.deps.population.agents.filter((agent) => !leavers.has(agent));
    const assistants = present.filter(({ slot }) => traits.number(slot, 'assistant') || traits.number(slot, 'helping'));
    for (const assistant of assistants) if (traits.number(assistant.slot, 'helping')) this.attend(assistant, leavers);
    const helped = new Set(assistants.map(({ slot }) => traits.number(slot, 'helping')));
    const free = assistants.filter((one) => !traits.number(one.slot, 'helping') && this.isFit(one));
    for (const agent of present) {
      if (traits.number(agent.slot, 'usesStairs') || helped.has(agent.id)) continue;
      if (traits.number(agent.slot, 'helpedFrom')) this.letGo(agent);
      if (free.length > 0 && this.needsHelp(agent)) this.send(free, agent);
    }
  }

  private isFit(agent: Agent): boolean {
    return this.emergency.responseOf(agent) === 'fleeing' && !this.minds.isDirected(agent);
  }

  private needsHelp(agent: Agent): boolean {
    const { world, population, permissions } = this.deps;
    const response = this.emergency.responseOf(agent);
    if (response !== 'fleeing' && response !== 'hesitating') return false;
    const here = population.spotOf(agent.slot);
    const access = permissions.accessIn(population.scopeOf(agent));
    const exits = world.catalogue.changing(population.known.gone).flatMap((offer) => offer.nearest(here, ASKED));
    return !exits.some((exit) => {
      const goal = world.places.approach(exit, here);
      return goal && routerOf(this.deps, agent.slot).metres(here, goal, access) < Infinity;
    });
  }

  private metresBetween(assistant: Agent, other: Agent): number {
    const { population, permissions } = this.deps;
    const access = permissions.accessIn(population.scopeOf(assistant));
    const [from, to] = [population.spotOf(assistant.slot), goalAt(population.spotOf(other.slot))];
    return routerOf(this.deps, assistant.slot).metres(from, to, access);
  }

  /** Takes the one with the shortest walk out of those who are free. */
  private send(free: Agent[], agent: Agent): void {
    const { population } = this.deps;
    const there = population.spotOf(agent.slot);
    const away = ({ slot }: Agent): number =>
      distance(population.spotOf(slot), there) + 5 * Math.abs(population.spotOf(slot).z - there.z);
    const [nearest] = free
      .toSorted((a, b) => away(a) - away(b) || a.id - b.id)
      .slice(0, ASKED)
      .map((assistant) => ({ assistant, metres: this.metresBetween(assistant, agent) }))
      .filter(({ metres }) => metres < Infinity)
      .sort((a, b) => a.metres - b.metres);
    if (!nearest) return;
    free.splice(free.indexOf(nearest.assistant), 1);
    this.traits.set(nearest.assistant.slot, 'helping', agent.id);
    this.minds.pause(nearest.assistant);
    this.attend(nearest.assistant, new Set());
  }

  private attend(assistant: Agent, leavers: ReadonlySet<Agent>): void {
    const { population, steering, now, permissions } = this.deps;
    const { traits } = this;
    const agent = population.byId.get(traits.number(assistant.slot, 'helping'));
    const response = agent && !leavers.has(agent) && this.emergency.responseOf(agent);
    if (!agent || (response !== 'fleeing' && response !== 'hesitating') || !this.isFit(assistant))
      return traits.set(assistant.slot, 'helping', 0);
    if (population.bodies.carried[assistant.slot]) return;
    const [here, there] = [population.spotOf(assistant.slot), population.spotOf(agent.slot)];
    const metres =
      isLevelWith(here, there) || traits.number(agent.slot, 'helpedFrom') ? distance(here, there) : Infinity;
    const from = traits.number(agent.slot, 'helpedFrom');
    if (from === 0 && metres > AT_HAND && this.metresBetween(assistant, agent) === Infinity)
      return traits.set(assistant.slot, 'helping', 0);
    if (from === 0 && metres <= AT_HAND) {
      traits.set(agent.slot, 'helpedFrom', now.time + TRANSFER);
      this.minds.pause(agent);
      this.emergency.urge(agent);
      this.deps.report('assist', agent, undefined, { with: assistant.id });
    } else if (from > 0 && from <= now.time) {
      if (!traits.number(agent.slot, 'assisted')) {
        traits.set(agent.slot, 'assisted', 1);
        permissions.refresh(agent);
        this.minds.reconsider(agent);
      }
      this.setPace(agent, metres > TOGETHER && !population.bodies.carried[agent.slot] ? 0.2 : CAREFUL);
    }
    if (metres > 1 && !population.bodies.carried[agent.slot]) steering.walk(assistant.slot, goalAt(there), 0.8);
  }

  /** Someone whose assistant has gone is as they were before. */
  private letGo(agent: Agent): void {
    for (const trait of ['helpedFrom', 'assisted'] as const) this.traits.set(agent.slot, trait, 0);
    this.setPace(agent, 1);
    this.deps.permissions.refresh(agent);
  }

  private setPace({ slot }: Agent, share: number): void {
    this.deps.population.columns.pace[slot] = share;
    this.deps.population.embody(slot);
  }
}

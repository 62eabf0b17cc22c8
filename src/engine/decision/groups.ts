// Groups. Every member has a mind of its own, but they go to one place at a time, at the pace of the slowest.
import type { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import { distance } from '../core/geometry/region.ts';
import { isSameGoal } from '../routing/goal.ts';
import { addTo } from '../core/numeric/maps.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import type { Station } from '../world/entity.ts';
import type { Deps } from './deps.ts';
import { stationAt } from './errand.ts';
import type { Errands } from './errands.ts';
import { escapeOf, isTold, type Mind } from './mind.ts';
import { mayStart } from './serving.ts';
import { standAside } from './standing-aside.ts';

/** Metres from where a companion is served at which the others stop and wait. */
const WAITING = 2.5;
const IN_THE_WAY = 1;
/** Metres that someone may be ahead of the last of the group before slowing down, and by which they stand still. */
const LEAD = 1.5;
const STRAYED = 6;

export class Groups {
  /** By the group's id, in the order of entering. */
  private readonly members = new Map<number, Agent[]>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'random'>,
    private readonly errands: Errands,
    private readonly minds: PerAgent<Mind>,
  ) {}

  enter(agent: Agent): void {
    if (agent.group) addTo(this.members, agent.group, agent);
  }

  leave(agent: Agent): void {
    const others = this.members.get(agent.group)?.filter((other) => other !== agent) ?? [];
    if (others.length > 0) this.members.set(agent.group, others);
    else this.members.delete(agent.group);
  }

  /**
   * For someone with a plan and no errand: joins the group's errand if it does the same for them, waits if the
   * group is busy with something else, and otherwise leads the way with `setOut`. Leaving waits for everyone.
   */
  takeTurn(agent: Agent, mind: Mind, setOut: () => boolean): boolean {
    const { world } = this.deps;
    const others = this.othersOf(agent);
    const own = stationAt(world, mind.plan[0].station);
    if (others.length === 0 || !own) return setOut();
    if (this.leavesTooSoon(agent, own)) {
      this.accompany(agent);
      return true;
    }
    const shared = this.destinationOf(others);
    if (shared) {
      const isAlike = !mind.plan[0].pinned && world.catalogue.alike(own).includes(world.catalogue.offerOf(shared));
      const station = isAlike ? shared : own;
      const isOnTheWay = station.entity === shared.entity || (station.service.leaves && shared.service.leaves);
      if (!isOnTheWay) return shared.service.leaves || this.accompany(agent);
      if (!mayStart(this.deps, agent, station)) return setOut();
      mind.plan[0].station = station.key;
      mind.isUnderWay = true;
      this.errands.begin(agent, station);
      return true;
    }
    return setOut();
  }

  /** Whether a station would take someone out of the world while a companion has, or may have, more to do. */
  leavesTooSoon(agent: Agent, { service }: Station): boolean {
    const { world, now } = this.deps;
    const hasMoreToDo = (other: Agent): boolean => {
      const {
        plan: [step],
        phase,
      } = this.minds.of(other)!;
      const isUndecided = phase === 'explore' || now.time === other.entered || this.errands.outcomes.has(other.id);
      return isUndecided || (step !== undefined && !stationAt(world, step.station)?.service.leaves);
    };
    return agent.group !== 0 && service.leaves && this.othersOf(agent).some(hasMoreToDo);
  }

  /** Takes someone with no errand along to where the group is going. Returns whether it is going anywhere. */
  accompany(agent: Agent): boolean {
    const { world, population, steering } = this.deps;
    const others = this.othersOf(agent);
    const shared = this.destinationOf(others);
    const explorer = others.find(
      (other) => this.minds.of(other)!.phase === 'explore' && steering.isWalking(other.slot),
    );
    const here = population.spotOf(agent.slot);
    const goal = shared ? world.places.approach(shared, here) : explorer && steering.goals[explorer.slot];
    if (!goal) return false;
    const metres = Math.abs(goal.z - here.z) < world.site.surface.riseOver(WAITING) ? distance(goal, here) : Infinity;
    if (metres < IN_THE_WAY && !steering.isWalking(agent.slot)) standAside(this.deps, agent, [], WAITING);
    else if (metres > WAITING + 1.5 * IN_THE_WAY && !isSameGoal(steering.goals[agent.slot], goal))
      steering.walk(agent.slot, goal, WAITING);
    return true;
  }

  /** Holds a walker to the slowest of the group, and slows it further while it is ahead. */
  keepPace(agent: Agent): void {
    const { population, steering } = this.deps;
    const { known } = population;
    const { slot } = agent;
    const goal = steering.goals[slot];
    const walkers = this.othersOf(agent).filter(
      (other) => steering.isWalking(other.slot) && isSameGoal(steering.goals[other.slot], goal),
    );
    const own = population.valueOf(slot, known.speed);
    const slowest = Math.min(own, ...walkers.map((other) => population.valueOf(other.slot, known.speed)));
    const lead = Math.max(
      0,
      ...walkers.map((other) => steering.remaining(other.slot) - steering.remaining(slot)).filter(Number.isFinite),
    );
    population.columns.pace[slot] = (slowest / own || 1) * clamp((STRAYED - lead) / (STRAYED - LEAD), 0.2, 1);
    population.embody(slot);
  }

  /** Those who flee do not wait for a companion who has been told to do something else. */
  private othersOf(agent: Agent): Agent[] {
    if (!agent.group) return [];
    const flees = escapeOf(this.minds.of(agent)!) >= 0;
    return this.members
      .get(agent.group)!
      .filter((other) => other !== agent && !(flees && isTold(this.minds.of(other)!)));
  }

  private destinationOf(members: readonly Agent[]): Station | undefined {
    return members.map((member) => this.errands.all.of(member)).find(Boolean)?.station;
  }
}

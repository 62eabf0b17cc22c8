// Where someone goes who knows of nothing that serves, or who believes in something that no longer does.
import type { Agent } from '../agents/population.ts';
import { routerOf } from '../locomotion/deps.ts';
import { directionTo, distance } from '../core/geometry/region.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import { isLevelWith, type Spot } from '../surface/spot.ts';
import type { Impression } from '../perception/impression.ts';
import type { Lookout } from '../perception/lookouts.ts';
import { holds, include, type Memory } from '../perception/memory.ts';
import type { Sight } from '../perception/sight.ts';
import type { Deps } from './deps.ts';
import { stationAt } from './errand.ts';
import type { Mind } from './mind.ts';
import type { Plan } from './plan.ts';
import { wantsOut, type Pursuit } from './pursuit.ts';
import { needsOf } from './search.ts';
import { needsFor } from './want.ts';

/** Metres from a place at which someone has come to it, and within which being held up is as good. */
export const CLOSE_ENOUGH = 1.2;
const NEARLY_THERE = 4;
/** Metres that a lookout seems farther for lying behind one, and at most by whim. */
const TURNING_BACK = 8;
const WHIM = 6;
/** Metres that a lookout seems farther for each metre of height. */
const CLIMB = 6;
const ROUTES_TRIED = 4;
/** A search that has been given up is begun again when so many times the `searchTime` have passed since it began. */
const ANEW = 3;

export class Explorer {
  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'ambitions' | 'now' | 'random'>,
    private readonly sight: Sight,
  ) {}

  /** Whether the agent has just learnt of anything that it might use, or unlearnt something. */
  private get hasNews(): boolean {
    const { entities } = this.deps.world;
    return this.sight.beliefs.news.some((id) => id === 0 || !entities.get(id)!.nature.pointsTo);
  }

  /** News is a reason to try again what was set aside. */
  heed({ pursuits }: Mind): void {
    if (this.sight.beliefs.news.length === 0) return;
    for (const { setAside } of pursuits) if (setAside) setAside.until = 0;
  }

  /** Whether it walks on as it is. If not, it is time to plan again. */
  goesOn(agent: Agent): boolean {
    const { population, steering } = this.deps;
    const { beliefs, scenery } = this.sight;
    const memory = beliefs.memories.of(agent)!;
    const isHeldUp = steering.isHeldUp(agent.slot);
    if (steering.isWalking(agent.slot) && !isHeldUp) return !this.hasNews;
    const here = population.spotOf(agent.slot);
    const isNear = (spot: Spot): boolean => isLevelWith(spot, here) && distance(spot, here) < NEARLY_THERE;
    if (memory.boundFor >= 0 && (isHeldUp || isNear(scenery.lookouts.items[memory.boundFor])))
      include(memory.visited, memory.boundFor);
    else if (memory.boundFor < 0) for (const belief of memory.stale.filter(isNear)) beliefs.correct(memory, belief);
    memory.boundFor = -1;
    return false;
  }

  /**
   * Where to walk in place of following a plan, or for want of one. `stay` means that turning about has shown
   * something new, which is worth thinking over first.
   */
  goalFor(agent: Agent, mind: Mind, pursuit: Pursuit, plan: Plan | undefined): Goal | 'stay' | undefined {
    const memory = this.sight.beliefs.memories.of(agent);
    if (!memory) return undefined;
    const goal = this.choose(agent, mind, memory, pursuit, plan);
    const { setAside } = pursuit;
    if (setAside && goal) setAside.until = 0;
    return goal;
  }

  private choose(agent: Agent, mind: Mind, memory: Memory, pursuit: Pursuit, plan?: Plan): Goal | 'stay' | undefined {
    const isUnderWay = memory.boundFor >= 0;
    memory.boundFor = -1;
    const lead = memory.stale.length > 0 ? this.leadFor(agent, memory, pursuit, plan) : undefined;
    if (plan && memory.searches.length > 0)
      memory.searches = memory.searches.filter(([ambition]) => ambition !== pursuit.ambition);
    if (plan || lead) return lead;
    if (!this.isSearching(agent, memory, pursuit)) return undefined;
    if (!isUnderWay) {
      this.sight.look(agent, true);
      this.heed(mind);
      if (this.hasNews) return 'stay';
    }
    const goal = this.nextLookout(agent, memory, memory.seen) ?? this.nextLookout(agent, memory, memory.visited);
    // Nobody gives up on getting out: having been everywhere, they go round again.
    if (!goal && wantsOut(this.deps, pursuit)) Object.assign(memory, { seen: [], visited: [] });
    return goal;
  }

  private isSearching(agent: Agent, memory: Memory, pursuit: Pursuit): boolean {
    if (wantsOut(this.deps, pursuit)) return true;
    const { time } = this.deps.now;
    const seconds = this.sight.eyes.searchTimeOf(agent);
    let search = memory.searches.find(([ambition]) => ambition === pursuit.ambition);
    if (!search) memory.searches.push((search = [pursuit.ambition, time]));
    else if (time > search[1] + ANEW * seconds) {
      search[1] = time;
      Object.assign(memory, { seen: [], visited: [] });
    }
    return time < search[1] + seconds;
  }

  /** The place of a stale belief that would have been the agent's choice, were it true. */
  private leadFor(agent: Agent, memory: Memory, pursuit: Pursuit, plan: Plan | undefined): Goal | undefined {
    const { world, population, ambitions } = this.deps;
    const here = population.spotOf(agent.slot);
    const ambition = ambitions.all[pursuit.ambition];
    const before = population.scopeOf(agent).suppose(world.vocabulary.attributes.agent.length);
    const serving = ambition.wanted.flatMap((attribute) => world.catalogue.changing(attribute));
    const needs = [
      ...needsFor(ambition, pursuit, before),
      ...serving.flatMap(({ stations }) =>
        this.sight.beliefs
          .among(agent, stations)
          .slice(0, 1)
          .flatMap(({ service, entity }) => needsOf(service.requires, entity)),
      ),
    ];
    const helps = ({ gains }: Impression): boolean => {
      const after = before.suppose(before.values.length);
      for (const [index, operator, value] of gains)
        after.values[index] = value + (operator === 'by' ? after.values[index] : 0);
      return needs.some(({ gap, self }) => {
        before.self = after.self = self;
        return gap(after) < gap(before);
      });
    };
    const first = plan?.steps[0] && stationAt(world, plan.steps[0].station)!;
    const planned = first && world.places.approach(first, here);
    let [best, least] = [undefined as Goal | undefined, planned ? this.metres(agent, planned) : Infinity];
    for (const belief of memory.stale) {
      const goal = distance(belief, here) < least && belief.gains.length > 0 && helps(belief) && this.goalNear(belief);
      const metres = goal ? this.metres(agent, goal) : Infinity;
      if (goal && metres < least) [best, least] = [goal, metres];
    }
    return best;
  }

  /** The best of the nearest lookouts that are not among those `done`. */
  private nextLookout(agent: Agent, memory: Memory, done: Memory['seen']): Goal | undefined {
    const { random } = this.deps;
    const { lookouts } = this.sight.scenery;
    const here = this.sight.eyes.coneOf(agent);
    const seeming = (lookout: Lookout): number => {
      const { x, y } = directionTo(here, lookout);
      return (TURNING_BACK * (1 - x * here.dx - y * here.dy)) / 2 + WHIM * random.next();
    };
    const isLeft = ({ id }: Lookout): boolean => !holds(done, id) && !holds(memory.visited, id);
    for (let count = 16; count < 4 * lookouts.items.length + 16; count *= 4) {
      const options = lookouts
        .nearest(here, count)
        .filter(isLeft)
        .map((lookout) => {
          const extra = seeming(lookout);
          return { lookout, extra, least: distance(here, lookout) + extra + CLIMB * Math.abs(lookout.z - here.z) };
        })
        .sort((a, b) => a.least - b.least);
      let [best, cost, tries] = [undefined as Goal | undefined, Infinity, 0];
      for (const { lookout, extra, least } of options) {
        if (least >= cost || tries >= ROUTES_TRIED) break;
        const goal = this.goalNear(lookout);
        const metres = goal ? this.metres(agent, goal) : Infinity;
        if (metres === Infinity) include(memory.visited, lookout.id);
        else tries++;
        if (metres + extra < cost) [best, cost, memory.boundFor] = [goal, metres + extra, lookout.id];
      }
      if (best) return best;
    }
    return undefined;
  }

  private goalNear(spot: Spot): Goal | undefined {
    const free = this.deps.world.ground.spaceFor().locate(spot, NEARLY_THERE - CLOSE_ENOUGH - 0.1);
    return free && goalAt(free);
  }

  /** By the ways that it believes to be open. */
  private metres({ slot }: Agent, goal: Goal): number {
    const { population, steering } = this.deps;
    const access = steering.accesses.all[steering.walks.access[slot]];
    return routerOf(this.deps, slot).metres(population.spotOf(slot), goal, access);
  }
}

// Whose turn it is to think.
import type { Agent } from '../agents/population.ts';
import { STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import type { Loop } from './loop.ts';

/** So many neighbouring rows take their turn together, which is kinder to the cache than every tenth row. */
const BATCH = 16;

export class Turns {
  constructor(private readonly loop: Loop) {}

  /** Minds wake when something has ended for them, and otherwise in turns, a tenth of them each step. */
  think(): void {
    const { population, now } = this.loop.setting;
    const { agents, byId, columns } = population;
    for (const id of this.loop.minds.takeRoused()) this.wake(byId.get(id)!);
    for (const id of [...this.loop.errands.outcomes.keys()]) this.wake(byId.get(id)!);
    for (let first = BATCH * (now.step % STEPS_PER_SECOND); first < agents.length; first += BATCH * STEPS_PER_SECOND) {
      for (let slot = first; slot < Math.min(first + BATCH, agents.length); slot++) {
        this.loop.travel.jams.note(slot);
        if (columns.turnAt[slot] <= now.step) this.giveTurn(agents[slot]);
      }
    }
  }

  /** In the order of their turns, with each group together at its first member's. */
  inOrder(agents: readonly Agent[]): Agent[] {
    const { byId, agents: all } = this.loop.setting.population;
    const ranked = agents.map((agent) => {
      const { slot } = byId.get(agent.group) ?? agent;
      return { agent, rank: (Math.floor(slot / BATCH) % STEPS_PER_SECOND) * all.length + slot };
    });
    return ranked.sort((a, b) => a.rank - b.rank).map(({ agent }) => agent);
  }

  private giveTurn(agent: Agent): void {
    const { population, now } = this.loop.setting;
    population.drift(agent);
    if (population.bodies.carried[agent.slot]) return;
    this.loop.travel.passes.refresh(agent);
    this.loop.errands.review(agent);
    this.wake(agent);
    const seconds = this.loop.minds.restsFor(agent);
    population.columns.turnAt[agent.slot] = now.step + STEPS_PER_SECOND * (seconds - 1) + 1;
  }

  /** Nobody decides anything on a ride. */
  wake(agent: Agent): void {
    if (
      this.loop.setting.population.bodies.carried[agent.slot] ||
      (this.loop.leavers.size > 0 && this.loop.leavers.has(agent))
    )
      return;
    const outcome = this.loop.errands.outcomes.get(agent.id);
    if (outcome) this.loop.errands.outcomes.delete(agent.id);
    this.loop.sight?.look(agent);
    this.loop.minds.think(agent, outcome);
    this.loop.sight?.beliefs.dropNews();
  }
}

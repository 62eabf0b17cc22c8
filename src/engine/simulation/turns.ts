// Whose turn it is to think.
import type { Agent, Population } from '../agents/population.ts';
import { STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import type { Uses } from './resources.ts';

/** What waking a mind uses. */
export type Thinking = Uses<'population' | 'leavers' | 'errands' | 'sight' | 'minds'>;

/** So many neighbouring rows take their turn together, which is kinder to the cache than every tenth row. */
const BATCH = 16;

/** Nobody decides anything on a ride. */
export function wake({ population, leavers, errands, sight, minds }: Thinking, agent: Agent): void {
  if (population.bodies.carried[agent.slot] || (leavers.size > 0 && leavers.has(agent))) return;
  const outcome = errands.outcomes.get(agent.id);
  if (outcome) errands.outcomes.delete(agent.id);
  sight?.look(agent);
  minds.think(agent, outcome);
  sight?.beliefs.dropNews();
}

function giveTurn(deps: Thinking & Uses<'now' | 'permissions'>, agent: Agent): void {
  const { population, now } = deps;
  population.drift(agent);
  if (population.bodies.carried[agent.slot]) return;
  deps.permissions.refresh(agent);
  deps.errands.review(agent);
  wake(deps, agent);
  const seconds = deps.minds.restsFor(agent);
  population.columns.turnAt[agent.slot] = now.step + STEPS_PER_SECOND * (seconds - 1) + 1;
}

const fetched = new Float64Array(1);
const due = new Int32Array(BATCH);

/**
 * Reads what the minds of some rows are about to use. A turn spends most of its time waiting for memory, one record
 * after another, whereas in these short loops the processor fetches many records at once.
 */
function prefetch({ population, minds, errands, now }: Thinking & Uses<'now'>, first: number, end: number): void {
  const { agents, columns, stride } = population;
  let count = 0;
  let sum = 0;
  for (let slot = first; slot < end; slot++) {
    due[count] = slot;
    count += +(columns.turnAt[slot] <= now.step);
  }
  for (let i = 0; i < count; i++) {
    const slot = due[i];
    sum += agents[slot].persona + minds.all.bySlot[slot]!.pursuits.length + (errands.all.bySlot[slot]?.since ?? 0);
    for (let at = stride * slot; at < stride * (slot + 1); at += 8) sum += columns.values[at];
  }
  for (let i = 0; i < count; i++) {
    const { pursuits, pull, looksAt } = minds.all.bySlot[due[i]]!;
    sum += pull + looksAt + (errands.all.bySlot[due[i]]?.station.entity.queue.length ?? 0);
    for (let k = 0; k < pursuits.length; k++) sum += pursuits[k].restsUntil;
  }
  // The compiler would leave out reads whose result is not kept.
  fetched[0] = sum;
}

/** Minds wake when something has ended for them, and otherwise in turns, a tenth of them each step. */
export function think(deps: Thinking & Uses<'now' | 'permissions' | 'congestion'>): void {
  const { population, now, minds, errands, congestion } = deps;
  const { agents, byId, columns } = population;
  for (const id of minds.takeRoused()) wake(deps, byId.get(id)!);
  for (const id of [...errands.outcomes.keys()]) wake(deps, agents[population.slotOf(id)]);
  for (let first = BATCH * (now.step % STEPS_PER_SECOND); first < agents.length; first += BATCH * STEPS_PER_SECOND) {
    const end = Math.min(first + BATCH, agents.length);
    prefetch(deps, first, end);
    for (let slot = first; slot < end; slot++) {
      congestion.note(slot);
      if (columns.turnAt[slot] <= now.step) giveTurn(deps, agents[slot]);
    }
  }
}

/** With each group together at its first member's turn. */
export function inOrderOfTurns({ byId, agents: all }: Population, agents: readonly Agent[]): Agent[] {
  const ranked = agents.map((agent) => {
    const { slot } = byId.get(agent.group) ?? agent;
    return { agent, rank: (Math.floor(slot / BATCH) % STEPS_PER_SECOND) * all.length + slot };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ agent }) => agent);
}

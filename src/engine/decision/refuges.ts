// Someone who flees and has no way out waits in a refuge.
import type { Agent } from '../agents/population.ts';
import type { Deps } from './deps.ts';
import type { Planner } from './planner.ts';

/** Returns whether the agent is in a refuge or on its way to one. */
export function takeRefuge(
  { world, population, steering, report }: Deps<'world' | 'population' | 'steering' | 'report'>,
  planner: Planner,
  agent: Agent,
): boolean {
  const { directory, vocabulary } = world;
  const { slot } = agent;
  if (directory.matching('refuge').length === 0) return false;
  const [entity] = directory.covering(directory.matching('refuge'), population.spotOf(slot));
  if (!entity) {
    const to = steering.isWalking(slot) ? undefined : planner.spotIn(agent, 'refuge');
    if (to) steering.walk(slot, to, 0.3);
    return steering.isWalking(slot);
  }
  if (steering.isHeldUp(slot)) steering.stop(slot);
  const inRefuge = vocabulary.declare('agent', 'inRefuge', false);
  population.widen();
  if (population.valueOf(slot, inRefuge)) return true;
  population.setValue(slot, inRefuge, 1);
  report('refuge', agent, { entity });
  return true;
}

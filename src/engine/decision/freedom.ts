// Whether someone can put their own ambitions off, to serve a customer or to stop for someone.
import type { Agent } from '../agents/population.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import type { Deps } from './deps.ts';
import type { Minds } from './minds.ts';
import { ambitionOf, standingOf, urgencyOf } from './pursuit.ts';

/** The urgency of being there for someone else. An ambition that is at least as urgent comes first. */
const DUTY = 0.75;

/** Ambitions about the attributes in `served` do not count, since what the agent is asked for would serve them. */
export function isFree(
  deps: Deps<'world' | 'population' | 'ambitions'>,
  minds: Minds,
  agent: Agent,
  served: readonly Attribute[] = [],
): boolean {
  if (!minds.isAtLiberty(agent) || deps.population.bodies.carried[agent.slot]) return false;
  if (deps.population.columns.breath[agent.slot] === 0) return false;
  const scope = deps.population.scopeOf(agent);
  return minds.all.of(agent)!.pursuits.every((pursuit) => {
    const ambition = ambitionOf(deps, pursuit);
    return (
      pursuit.setAside !== undefined ||
      standingOf(ambition, pursuit, scope, deps.world.version) !== 'eligible' ||
      urgencyOf(ambition, pursuit, scope) < DUTY ||
      ambition.wanted.some((attribute) => served.includes(attribute))
    );
  });
}

// People come in and leave.
import type { Agent } from '../agents/population.ts';
import type { Station } from '../world/entity.ts';
import type { Uses } from './resources.ts';
import { inOrderOfTurns, wake, type Thinking } from './turns.ts';

/** A crowd of so many has its rows put in order when it enters, and again every so many steps. */
const SORTING = { people: 4000, steps: 200 };

/** Lets in those who are due and have room. */
export function spawn(
  deps: Thinking & Uses<'crowds' | 'now' | 'temperament' | 'permissions' | 'direction' | 'totals' | 'report'>,
): void {
  const { crowds, now, population, temperament, minds, totals } = deps;
  if (now.population >= SORTING.people && now.step % SORTING.steps === 0) population.sortByNearness();
  for (const crowd of crowds) {
    let admitted = crowd.admit(now, now.step, (entrance) => temperament.emergency.shuts(entrance));
    let thinkers = admitted;
    if (admitted.length >= SORTING.people) {
      // What is made in the order of its use lies together in memory.
      population.sortByNearness();
      thinkers = inOrderOfTurns(population, admitted).map((agent) => population.renew(agent));
      admitted = admitted.map(({ slot }) => population.agents[slot]);
    }
    for (const agent of thinkers) minds.enter(agent);
    for (const agent of admitted) {
      temperament.characters.form(agent, crowd.profile);
      deps.report('enter', agent);
      deps.sight?.enter(agent);
      deps.permissions.refresh(agent);
      deps.direction.director?.enter(agent);
    }
    for (const agent of thinkers) wake(deps, agent);
  }
  totals.peak = Math.max(totals.peak, now.population);
}

export function dismiss(
  {
    leavers,
    errands,
    temperament,
    minds,
    direction,
    report,
  }: Uses<'leavers' | 'errands' | 'temperament' | 'minds' | 'direction' | 'report'>,
  agent: Agent,
  station?: Station,
  waited?: number,
): void {
  if (leavers.has(agent)) return;
  errands.cancel(agent);
  leavers.add(agent);
  temperament.emergency.leave(agent);
  minds.dismiss(agent);
  direction.director?.leave(agent);
  report('leave', agent, station, { waited });
}

/** Call it once the listeners have heard that they left. */
export function removeLeavers(deps: Thinking & Uses<'crowds' | 'now' | 'controls' | 'permissions' | 'totals'>): void {
  const { population, crowds, now, leavers, totals } = deps;
  for (const agent of leavers) {
    deps.minds.remove(agent);
    deps.controls[agent.crowd]?.leave(agent);
    deps.sight?.leave(agent);
    deps.errands.outcomes.delete(agent.id);
    deps.permissions.shunned.delete(agent.id);
    crowds[agent.crowd].release(agent);
    population.remove(agent);
    totals.left++;
    totals.stayed += now.time - agent.entered;
  }
  leavers.clear();
}

// People come in and leave.
import type { Gatekeeper } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import type { Station } from '../world/entity.ts';
import type { Uses } from './resources.ts';
import { inOrderOfTurns, wake, type Thinking } from './turns.ts';

/** A crowd of so many has its rows put in order when it enters, and again every so many steps. */
const SORTING = { people: 4000, steps: 200 };

export type Welcoming = Thinking &
  Uses<'crowds' | 'now' | 'temperament' | 'permissions' | 'direction' | 'totals' | 'report' | 'absences' | 'transit'>;

export function welcome(deps: Welcoming, agent: Agent, by?: Pick<Station, 'entity'>, returning?: true): void {
  deps.transit?.passengers.book(agent, deps.crowds[agent.crowd]);
  if (!returning) deps.temperament.characters.form(agent, deps.crowds[agent.crowd].profile);
  deps.report('enter', agent, by && { entity: by.entity }, returning && { returning });
  deps.sight?.enter(agent);
  deps.permissions.refresh(agent);
  deps.direction.director?.enter(agent);
}

/** Lets in those who have been out. Nobody comes back during an evacuation. */
export function bringBack(deps: Welcoming): void {
  const { absences, temperament, crowds, minds, totals } = deps;
  if (absences.all.length === 0 || temperament.emergency.isUnderWay) return;
  const arrivals = absences.letIn();
  for (const { agent, absentee } of arrivals) minds.enter(agent, absentee.pursuits);
  for (const { agent, absentee, by } of arrivals) {
    if (absentee.id) totals.returned++;
    else crowds[agent.crowd].endow(agent);
    welcome(deps, agent, by, absentee.id > 0 || undefined);
  }
  for (const { agent } of arrivals) wake(deps, agent);
}

/** Lets people off the vehicles that are in, unless an alarm sounds there. */
export function alight(deps: Welcoming & Uses<'alarms'>): void {
  const { transit, minds, alarms, now } = deps;
  const off = transit?.arrive(({ entity }) => now.alarm === true && alarms.cueAt(entity.at) > 0) ?? [];
  for (const agent of off) minds.enter(agent);
  for (const agent of off) welcome(deps, agent, transit!.stopOf(agent));
  for (const agent of off) wake(deps, agent);
}

/** Lets in those who are due and have room. */
export function spawn(deps: Welcoming): void {
  const { crowds, now, population, temperament, minds, totals, absences } = deps;
  const gatekeeper: Gatekeeper = {
    isShut: (entrance) => temperament.emergency.shuts(entrance),
    keepsOut: (...who) => absences.keepsOut(...who),
  };
  if (now.population >= SORTING.people && now.step % SORTING.steps === 0) population.sortByNearness();
  for (const crowd of crowds) {
    let admitted = crowd.admit(now, now.step, gatekeeper);
    let thinkers = admitted;
    if (admitted.length >= SORTING.people) {
      // What is made in the order of its use lies together in memory.
      population.sortByNearness();
      thinkers = inOrderOfTurns(population, admitted).map((agent) => population.renew(agent));
      admitted = admitted.map(({ slot }) => population.agents[slot]);
    }
    for (const agent of thinkers) minds.enter(agent);
    for (const agent of admitted) welcome(deps, agent);
    for (const agent of thinkers) wake(deps, agent);
  }
  totals.peak = Math.max(totals.peak, now.population);
}

/** Whoever goes out by a station may come back. Anyone else is gone for good. */
export function dismiss(
  deps: Welcoming & Uses<'staff' | 'hosts' | 'clearance'>,
  agent: Agent,
  station?: Station,
  waited?: number,
): void {
  const { leavers, errands, temperament, minds, direction, report } = deps;
  if (leavers.has(agent)) return;
  errands.cancel(agent);
  leavers.add(agent);
  temperament.emergency.leave(agent);
  deps.clearance.leave(agent, station);
  deps.staff.dismiss(agent);
  deps.hosts.dismiss(agent);
  minds.dismiss(agent);
  if (station && deps.crowds[agent.crowd].profile.returns && !deps.population.isPlaced(agent))
    deps.absences.seeOff(agent, station, minds.pursuitsOnLeaving(agent));
  direction.director?.leave(agent);
  report('leave', agent, station, { waited });
}

/** Call it once the listeners have heard that they left. */
export function removeLeavers(
  deps: Thinking & Uses<'crowds' | 'now' | 'controls' | 'permissions' | 'totals' | 'hosts' | 'placed'>,
): void {
  const { population, crowds, now, leavers, totals } = deps;
  for (const agent of leavers) {
    deps.minds.remove(agent);
    deps.placed.leave(agent);
    deps.hosts.dismiss(agent);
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

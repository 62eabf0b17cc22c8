// What a service does to its user and to the world when it starts and when it finishes.
import type { Agent } from '../agents/population.ts';
import { reader } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { SPECIFIC_FLOW } from '../locomotion/jams.ts';
import type { Entity, Station } from '../world/entity.ts';
import { holdDespitePending } from '../world/service.ts';
import type { Deps } from './deps.ts';

export function scopeAt({ population }: Deps<'population'>, agent: Agent, { entity }: Station): Scope {
  const scope = population.scopeOf(agent);
  scope.self = entity;
  return scope;
}

export const mayStart = (deps: Deps<'population'>, agent: Agent, station: Station): boolean =>
  holdDespitePending(station.service.requires, scopeAt(deps, agent, station));

/** Whether the service only sets what is so already, as opening a door does once somebody else has. */
export function isNeedless(deps: Deps<'population'>, agent: Agent, station: Station): boolean {
  const { effects, reactions } = station.service;
  const scope = scopeAt(deps, agent, station);
  return (
    reactions.length === 0 &&
    effects.every(({ target, evaluate }) => target.of !== 'agent' && evaluate(scope) === reader(target)(scope))
  );
}

/** People a second that the narrowest doorway passes. */
const SINGLE_FILE = 1.1;
/** Seconds of an exit's flow that may go through at once. */
const BURST = 0.8;

/**
 * Those who vanish in an exit leave nobody for the next to walk behind, so an exit in a doorway or on a wall would
 * pass more than a door can. It lets people go no faster than an opening of its width does.
 */
export function takeTurnAtExit({ world, now }: Deps<'world' | 'now'>, station: Station): boolean {
  if (now.time < station.readyAt) return false;
  const flow = Math.max(SPECIFIC_FLOW * world.places.widthAt(station.entity), SINGLE_FILE);
  station.readyAt = Math.max(station.readyAt, now.time - BURST) + 1 / flow;
  return true;
}

/** Notes the changes that the service will make to entities, so that the last cup is sold once. */
export function setStockAside(deps: Deps<'population'>, agent: Agent, station: Station): void {
  const scope = scopeAt(deps, agent, station);
  const { effects, requires } = station.service;
  for (const { target, operator, evaluate } of effects) {
    const subject = target.subject(scope);
    if (!subject) continue;
    const isGuarded = requires.some(({ reads }) => reads.some(({ attribute }) => attribute === target.attribute));
    if (operator === '=' && !isGuarded) continue;
    subject.pending.push({
      agent: agent.id,
      index: target.attribute.index,
      change: evaluate(scope) - reader(target)(scope),
    });
  }
}

export function releaseStock(deps: Deps<'population'>, agent: Agent, station: Station): void {
  const scope = scopeAt(deps, agent, station);
  for (const { target } of station.service.effects) {
    const subject = target.subject(scope);
    if (subject?.pending.length) subject.pending = subject.pending.filter((pending) => pending.agent !== agent.id);
  }
}

export function landEffects(deps: Deps<'world' | 'population'>, agent: Agent, station: Station): void {
  releaseStock(deps, agent, station);
  deps.population.drift(agent);
  const scope = scopeAt(deps, agent, station);
  const { effects, filters } = station.service;
  // Stock that was set aside at the start, and has been taken away since, runs out and not into debt.
  const lost = filters
    .filter(({ gap }) => gap(scope) > 0)
    .flatMap(({ reads }) => reads.map(({ attribute }) => attribute));
  for (const { apply, target, operator } of effects) {
    apply(scope);
    const subject = target.subject(scope);
    if (!subject) continue;
    const { index } = target.attribute;
    if (operator === '-=' && lost.includes(target.attribute))
      subject.values[index] = Math.max(subject.values[index], 0);
    deps.world.refile(subject as Entity);
  }
  deps.population.embody(agent.slot);
}

// What a service does to its user and to the world when it starts and when it finishes.
import type { Agent } from '../agents/population.ts';
import { reader } from '../core/expression/compiler.ts';
import type { Now, Scope } from '../core/expression/scope.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import { isPerson, type Entity, type Station } from '../world/entity.ts';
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
  if (reactions.length > 0) return false;
  for (const { target, evaluate } of effects) {
    if (target.of === 'agent') return false;
    const scope = scopeAt(deps, agent, station);
    if (evaluate(scope) !== reader(target)(scope)) return false;
  }
  return true;
}

/** Seconds below which a fast clock shortens no service, since it could then not be watched. */
const WATCHABLE = 10;

/** The seconds that a service takes where the clock runs fast. */
export const shortened = (seconds: number, { rate = 1 }: Now): number =>
  seconds >= NEVER ? seconds : Math.max(seconds / rate, Math.min(seconds, WATCHABLE));

/** Seconds of an exit's flow that may go through at once. */
const BURST = 0.8;

/** Lets people go no faster than the opening that the exit stands for. */
export function takeTurnAtExit({ world, now }: Deps<'world' | 'now'>, station: Station): boolean {
  if (now.time < station.readyAt) return false;
  const { flow } = world.places.standsAt(station)[0].goal.exit!;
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
  const host = isPerson(station.entity) ? deps.population.byId.get(-station.entity.id) : undefined;
  if (host) deps.population.drift(host);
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
    if (!isPerson(subject as Entity)) deps.world.refile(subject as Entity);
  }
  if (host) deps.population.embody(host.slot);
  deps.population.embody(agent.slot);
}

// One agent's standing with one ambition.
import type { Ambition } from '../agents/ambition.ts';
import type { Agent } from '../agents/population.ts';
import type { Condition } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { Station } from '../world/entity.ts';
import type { Deps } from './deps.ts';
import type { NoPlan, Plan } from './plan.ts';
import { isMet } from './want.ts';

export interface Pursuit {
  ambition: number;
  /** It is not taken up before this time. */
  restsUntil: number;
  /** Whether a service has been used for it since it was last met. */
  begun: boolean;
  /** For each change that it wants, the value to reach. Fixed when it is first planned for. */
  targets: number[] | undefined;
  /** While no plan can be found: why, until when it is set aside, and the version of the world that was tried. */
  setAside: { reason: string; until: number; version: number; tries: number; reported: boolean } | undefined;
  /** With a deadline: when it has to be started on, as last worked out, and when to work that out again. */
  timing: { startBy: number; reckonAt: number } | undefined;
}

export type Standing = 'eligible' | 'met' | 'dormant' | 'resting' | 'over' | 'set aside';

export const pursuitOf = (ambition: number): Pursuit => ({
  ambition,
  restsUntil: 0,
  begun: false,
  targets: undefined,
  setAside: undefined,
  timing: undefined,
});

export const ambitionOf = ({ ambitions }: Deps<'ambitions'>, { ambition }: Pursuit): Ambition =>
  ambitions.all[ambition];

/** What an ambition with little time left gains, which puts it before any ordinary urgency. */
const PRESSING = 1000;

/** With a deadline, people allow this much more than a plan should take, and so many seconds besides. */
const ALLOWANCE = { factor: 1.3, seconds: 20 };

/** Seconds that an ambition is set aside for. They double with each failure. */
const FIRST_RETRY = 5;
const LAST_RETRY = 60;

/** A first sip may end the thirst that started the ambition without meeting it, and the agent drinks on. */
const isWaived = ({ reads }: Condition, { wanted }: Ambition): boolean =>
  reads.some(({ attribute }) => wanted.includes(attribute));

export function standingOf(ambition: Ambition, pursuit: Pursuit, scope: Scope, version: number): Standing {
  const { time } = scope.now;
  if (time < pursuit.restsUntil) return pursuit.restsUntil === NEVER ? 'over' : 'resting';
  if (isMet(ambition, pursuit, scope)) return 'met';
  for (const condition of ambition.when)
    if (condition.gap(scope) !== 0 && !(pursuit.begun && isWaived(condition, ambition))) return 'dormant';
  const { setAside } = pursuit;
  return setAside && time < setAside.until && version === setAside.version ? 'set aside' : 'eligible';
}

export const isPressing = ({ timing }: Pursuit, time: number): boolean =>
  timing !== undefined && time >= timing.startBy;

export const urgencyOf = (ambition: Ambition, pursuit: Pursuit, scope: Scope): number =>
  (ambition.urgency.evaluate(scope) || 0) + (isPressing(pursuit, scope.now.time) ? PRESSING : 0);

/** Notes when an ambition with a deadline has to be started on, given a plan of so many seconds. */
export function schedule({ by }: Ambition, pursuit: Pursuit, seconds: number, time: number): void {
  if (isPressing(pursuit, time)) return;
  const startBy = by - ALLOWANCE.factor * seconds - ALLOWANCE.seconds;
  pursuit.timing = { startBy, reckonAt: time + Math.max((startBy - time) / 3, 5) };
}

export function fulfil({ once, every }: Ambition, pursuit: Pursuit, time: number): void {
  Object.assign(pursuit, pursuitOf(pursuit.ambition), { restsUntil: once ? NEVER : every && time + every });
}

/** Returns the index of its pursuit. An ambition handed over again starts afresh. */
export function hand(pursuits: Pursuit[], { index }: Ambition): number {
  const held = pursuits.findIndex(({ ambition }) => ambition === index);
  const place = held < 0 ? pursuits.length : held;
  pursuits[place] = pursuitOf(index);
  return place;
}

export const wantsOut = (deps: Deps<'population' | 'ambitions'>, pursuit: Pursuit): boolean =>
  ambitionOf(deps, pursuit).wanted.includes(deps.population.known.gone);

/** Takes in what the planner has found. */
export function planOrSetAside(
  deps: Deps<'world' | 'ambitions' | 'now' | 'report'>,
  agent: Agent,
  pursuit: Pursuit,
  found: Plan | NoPlan,
): Plan | undefined {
  if ('steps' in found) {
    pursuit.setAside = undefined;
    return found;
  }
  const { tries = 0, reported = false } = pursuit.setAside ?? {};
  // Someone who would serve may come by at any moment.
  const isUpToPeople = ambitionOf(deps, pursuit).wanted.some((attribute) =>
    deps.world.catalogue.changing(attribute).some(({ service }) => service.isPersonal),
  );
  const until = deps.now.time + Math.min(FIRST_RETRY * (1 << Math.min(isUpToPeople ? 0 : tries, 8)), LAST_RETRY);
  pursuit.setAside = { reason: found.reason, until, version: deps.world.version, tries: tries + 1, reported };
  if (found.unreachable) reportUnreachable(deps, agent, pursuit, found.unreachable);
  return undefined;
}

/** Once for as long as the ambition is set aside. */
export function reportUnreachable(
  deps: Deps<'ambitions' | 'report'>,
  agent: Agent,
  pursuit: Pursuit,
  station?: Station,
): void {
  const setAside = pursuit.setAside!;
  if (!setAside.reported) deps.report('unreachable', agent, station, { ambition: ambitionOf(deps, pursuit).name });
  setAside.reported = true;
}

// What an ambition or an order wants: conditions that are to hold, and changes that are to be made.
import type { Ambition } from '../agents/ambition.ts';
import { allHold, reader, SETTINGS, type Compiler, type Effect } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { isChange } from '../core/expression/syntax.ts';
import type { GoalOf } from './goal.ts';
import { needsOf, type Need } from './search.ts';

export type Want = Pick<Ambition, 'conditions' | 'changes'>;

/** For each change, the value to reach. Until they are fixed, changes count from now. */
export interface Targets {
  targets?: number[];
}

export function compileWant(compiler: Compiler, { want, name: text }: GoalOf<'want'>): Want {
  const worded = <T>(parts: T[]): T[] => parts.map((part) => ({ ...part, text }));
  return isChange(want)
    ? { conditions: [], changes: worded(compiler.effects([want], SETTINGS.handed, [])) }
    : { conditions: worded(compiler.conditions([want], SETTINGS.handed, [])), changes: [] };
}

export function fixTargets({ changes }: Want, progress: Targets, scope: Scope): void {
  if (changes.length > 0) progress.targets ??= changes.map(({ evaluate }) => evaluate(scope));
}

/** What services must bring about. Being in a place is met by walking there afterwards. */
export function needsFor({ conditions, changes }: Want, { targets }: Targets, scope: Scope): Need[] {
  const wanted = changes.map(({ target, operator, text, evaluate }, i): Need => {
    const [value, goal, sign] = [reader(target), targets?.[i] ?? evaluate(scope), operator === '-=' ? -1 : 1];
    const gap = (state: Scope): number => Math.max(sign * (goal - value(state)) - 1e-9, 0);
    return { gap, reads: [target], text, self: undefined, asker: undefined };
  });
  return [...needsOf(conditions.filter(({ place }) => place === undefined)), ...wanted];
}

export function isMet(want: Want, progress: Targets, scope: Scope): boolean {
  return want.changes.length === 0 ? allHold(want.conditions, scope) : areChangesMade(want, progress, scope);
}

function areChangesMade(want: Want, progress: Targets, scope: Scope): boolean {
  const isMade = ({ target, operator, evaluate }: Effect, i: number): boolean =>
    (operator === '-=' ? -1 : 1) * ((progress.targets?.[i] ?? evaluate(scope)) - reader(target)(scope)) <= 1e-9;
  return (
    want.changes.every(isMade) && want.conditions.every(({ place, gap }) => place !== undefined || gap(scope) === 0)
  );
}

/** The name key of the place that the agent is wanted in, once nothing else is unmet. */
export function placeWanted({ conditions, changes }: Want, scope: Scope): string | undefined {
  if (changes.length > 0 || conditions.every(({ place }) => place === undefined)) return undefined;
  const unmet = conditions.filter(({ gap }) => gap(scope) > 0);
  return unmet.every(({ place }) => place !== undefined) ? unmet[0]?.place : undefined;
}

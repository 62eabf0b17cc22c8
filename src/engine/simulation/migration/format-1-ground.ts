// A run of format 1 could hold a flight that met no floor or an exit on no ground. Nobody could use either.
import { InputError } from '../../core/input/input-error.ts';
import type { Scenario } from '../../scenario/schema.ts';

const UNUSABLE = ['bad-stairs', 'off-the-ground'];

/** The scenario without the flight or the exit that an error refuses. Any other error is thrown on. */
export function withoutUnusable(scenario: Scenario, error: unknown): Scenario {
  if (!(error instanceof InputError) || !UNUSABLE.includes(error.problems[0].code)) throw error;
  const [top, list, key] = error.problems[0].path;
  const world = scenario.world as Record<string, object>;
  const written = top === 'world' ? Object.entries(world[list] ?? {}) : [];
  const kept = written.filter(([other]) => other !== String(key));
  if (kept.length === written.length) throw error;
  const rest = Array.isArray(world[list]) ? kept.map(([, thing]) => thing as object) : Object.fromEntries(kept);
  return { ...scenario, world: { ...world, [list]: rest } };
}

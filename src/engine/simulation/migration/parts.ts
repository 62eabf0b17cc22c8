// Format 1 has no checksums, so what can be told from its outline is checked here.
import { isRecord } from '../../core/input/fields.ts';
import { refuse } from '../../core/input/input-error.ts';
import type { ScenarioSpec } from '../../scenario/schema.ts';

const PARTS = {
  number: ['step', 'spare'],
  list: ['ambitions', 'random', 'timeline', 'crowds', 'minds', 'engines'],
  record: ['vocabulary', 'world', 'totals', 'population', 'travel', 'errands', 'temperament'],
};

const TESTS = { number: Number.isFinite, list: Array.isArray, record: isRecord };

interface Outline extends Record<string, unknown> {
  crowds: { intakes?: unknown[] }[];
  timeline: unknown[];
  minds: unknown[];
  population: { agents?: unknown[] };
  errands: { errands?: unknown[] };
}

function damaged(part: string, how: string): never {
  refuse(['state', part], { code: 'damaged-snapshot', data: { how } });
}

export function requireParts(state: Outline, spec: ScenarioSpec): void {
  for (const type of ['number', 'list', 'record'] as const)
    for (const part of PARTS[type]) if (!TESTS[type](state[part])) damaged(part, `it lacks "${part}"`);
  const people = state.population.agents?.length;
  if (state.minds.length !== people) damaged('minds', '"minds" and "population" do not hold the same people');
  if (state.errands.errands?.length !== people)
    damaged('errands', '"errands" and "population" do not hold the same people');
  const fits =
    state.crowds.length === spec.crowds.length &&
    spec.crowds.every(({ socket }, i) => socket.spawn.length === state.crowds[i]?.intakes?.length) &&
    state.timeline.length <= spec.events.length &&
    (state.measurer === undefined) === (spec.measures === undefined);
  if (!fits) refuse(['scenario'], { code: 'changed-scenario', data: {} });
}

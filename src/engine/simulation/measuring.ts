// A scenario's measures, with the tests of whom each counts.
import { allHold, SETTINGS } from '../core/expression/compiler.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { Measurer, type MeasurerState } from '../measure/measurer.ts';
import type { Limit } from '../scenario/measures.ts';
import { describeLayout } from './describe.ts';
import type { Setting } from './setting.ts';

export function measurerOf({ spec, world, population, crowds }: Setting, state?: MeasurerState): Measurer | undefined {
  const select = ({ crowd: names, when = [] }: Limit, path: Path): ((row: number) => boolean) => {
    const known = crowds.map((crowd) => crowd.spec.name);
    const counted = names?.map((name, i) => {
      const index = known.map(nameKey).indexOf(nameKey(name));
      return index >= 0 ? index : refuse([...path, 'crowd', i], unknownName('crowd', name, known));
    });
    const conditions = world.compiler.conditions(when, SETTINGS.handed, [...path, 'when']);
    population.widen();
    return (row) => {
      const agent = population.agents[row];
      return (counted?.includes(agent.crowd) ?? true) && allHold(conditions, population.scopeOf(agent));
    };
  };
  return (
    spec.measures &&
    new Measurer(spec.measures, { layout: describeLayout(world), starts: spec.starts, day: spec.day, select }, state)
  );
}

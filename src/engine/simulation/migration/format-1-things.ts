// Format 1 numbered the things that a scenario writes from 1, areas first and each followed by its sites.
import type { Value } from '../../core/expression/vocabulary.ts';
import { Kinds } from '../../world/kinds.ts';
import type { EntitySpec, WorldSpec } from '../../world/schema.ts';
import { tidied } from '../save/as-written.ts';
import type { SavedThing } from '../save/schema.ts';
import { changedAttributes, savedThing } from '../save/things.ts';
import type { Column, State } from './format-1-state.ts';

function writtenThings({ areas, objects }: WorldSpec, kinds: Kinds): EntitySpec[] {
  const written: EntitySpec[] = [];
  for (const spec of [
    ...Object.entries(areas).map(([name, area]): EntitySpec => ({ type: 'area', name, ...area })),
    ...objects.map((object): EntitySpec => ({ type: 'object', ...object })),
  ]) {
    const siteOf = written.push(spec);
    for (const site of kinds.natureOf(spec, []).sites.values())
      written.push({ ...site.spec, at: undefined, type: 'site', siteOf, name: `${spec.name} ${site.name}` });
  }
  return written;
}

export function thingsIn(
  state: State,
  world: WorldSpec,
  decode: (column: Column, value: number) => Value,
): SavedThing[] {
  const kinds = new Kinds(world);
  const written = writtenThings(world, kinds);
  const present = state.world.entities.map(({ id, altered, values, queue, stations }) => {
    const spec = altered?.spec ?? written[id - 1];
    const nature = kinds.natureOf(spec, []);
    const held = values.map((value, i): [string, Value] => {
      const column = state.vocabulary.entity[i];
      return [column.name, decode(column, value)];
    });
    const used = [...nature.services.values()].flatMap(({ name }, i) => {
      const { uses, waited, longestWait } = stations[i];
      return uses > 0 ? [[name, { uses, waited, longestWait }]] : [];
    });
    return tidied({
      ...savedThing(id, spec, written[id - 1]),
      attributes: changedAttributes(nature, held),
      services: used.length > 0 ? Object.fromEntries(used) : undefined,
      queue,
    });
  });
  const handles = new Set(present.map(({ handle }) => handle));
  return [...present, ...written.flatMap((spec, i) => (handles.has(i + 1) ? [] : savedThing(i + 1, undefined, spec)))];
}

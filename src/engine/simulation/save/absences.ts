// Those who are out, and will come back.
import { bounded, type Attribute } from '../../core/expression/vocabulary.ts';
import { isMembership } from '../../core/expression/words.ts';
import { nameKey } from '../../core/input/names.ts';
import { NEVER } from '../../core/numeric/portable-math.ts';
import { pursuitOf } from '../../decision/pursuit.ts';
import type { Uses } from '../resources.ts';
import { tidied } from './as-written.ts';
import { positionOf, spotAt } from './ground.ts';
import { openAmbitions, savedAmbitions } from './minds.ts';
import type { Losses } from './reopening.ts';
import type { SavedAbsentee } from './schema.ts';

export function saveAbsences(deps: Uses<'world' | 'crowds' | 'ambitions' | 'absences'>): SavedAbsentee[] {
  const { site, vocabulary } = deps.world;
  const columns = vocabulary.attributes.agent.filter(({ name, types }) => types.length > 0 && !isMembership(name));
  const ambitionsIn = savedAmbitions(deps);
  return deps.absences.all.map(({ id, crowd, persona, values, spawn, since, at, exit, owns, pursuits = [] }) =>
    tidied({
      id: id || undefined,
      crowd: deps.crowds[crowd].spec.name,
      demographics: persona.demographics,
      entry: spawn,
      left: id ? since : undefined,
      at: positionOf(site, at),
      by: exit > 0 ? exit : undefined,
      attributes: Object.fromEntries(
        columns.map((column) => [column.name, vocabulary.decode(column, values[column.index] ?? column.usual ?? 0)]),
      ),
      owns: [...owns],
      ambitions: ambitionsIn(pursuits),
    }),
  );
}

/** Those whose crowd is gone, or no longer comes back, stay out. */
export function openAbsences(
  deps: Uses<'world' | 'crowds' | 'ambitions' | 'absences' | 'now' | 'random'>,
  saved: readonly SavedAbsentee[],
  attributeOf: (name: string) => Attribute,
  losses: Losses,
): void {
  const { world, now } = deps;
  for (const { id = 0, demographics = [], entry = 0, left, by = 0, owns = [], ambitions = [], ...person } of saved) {
    const crowd = deps.crowds.find(({ spec }) => nameKey(spec.name) === nameKey(person.crowd));
    if (!crowd) losses.add({ code: 'crowd-gone', data: { name: person.crowd } }, id || undefined);
    if (!crowd || (id && !crowd.profile.returns)) continue;
    const { persona, values } = crowd.drawNewcomer(now, deps.random, demographics);
    for (const [name, value] of Object.entries(person.attributes))
      values[attributeOf(name).index] = bounded(attributeOf(name), world.vocabulary.encode(value));
    const pursuits = id ? persona.ambitions.map(pursuitOf) : undefined;
    if (pursuits) openAmbitions(deps, pursuits, ambitions);
    deps.absences.all.push({
      ...{ id, persona, values, pursuits, crowd: crowd.index, spawn: entry < crowd.spawns.length ? entry : 0 },
      owns: crowd.spec.socket.owns.length > 0 ? owns.filter((handle) => world.entities.has(handle)) : [],
      since: left ?? -NEVER,
      drifted: id ? now.time : NEVER,
      at: spotAt(world.site, person.at),
      exit: world.entities.has(by) ? by : 0,
    });
  }
}

// Who is where, with which attributes.
import type { Agent, Population } from '../../agents/population.ts';
import { bounded, type Attribute, type Value } from '../../core/expression/vocabulary.ts';
import { isMembership } from '../../core/expression/words.ts';
import { distance } from '../../core/geometry/region.ts';
import { nameKey } from '../../core/input/names.ts';
import { remembering } from '../../core/numeric/maps.ts';
import { atan2, cos, sin } from '../../core/numeric/portable-math.ts';
import type { Random } from '../../core/random/random.ts';
import type { Uses } from '../resources.ts';
import { positionOf, spotAt } from './ground.ts';
import type { Losses, Returned } from './reopening.ts';
import type { Save, SavedPerson } from './schema.ts';

/** Metres. Someone whom an edit leaves farther than this from any floor is listed as moved. */
const NUDGE = 0.5;

/** Splits rows of values into those of the first person, and what differs from them in each row. */
export function splitAttributes<Column extends Pick<Attribute, 'name' | 'types'>>(
  columns: readonly Column[],
  valueAt: (row: number, column: number) => number,
  decode: (column: Column, value: number) => Value,
): { usual: Save['usual']; attributesOf(row: number): SavedPerson['attributes'] } {
  const saved = [...columns.keys()].filter((i) => !isMembership(columns[i].name));
  const firsts = columns.map(({ types }, i) => (types.length > 0 && valueAt(0, i)) || 0);
  const given = saved.filter((i) => columns[i].types.length > 0);
  return {
    usual: Object.fromEntries(given.map((i) => [columns[i].name, decode(columns[i], firsts[i])])),
    attributesOf(row) {
      const own: SavedPerson['attributes'] = {};
      for (const i of saved)
        if (valueAt(row, i) !== firsts[i]) own[columns[i].name] = decode(columns[i], valueAt(row, i));
      return own;
    },
  };
}

/** In the order of their rows. */
export function savePeople({
  population,
  steering,
  crowds,
  world,
}: Uses<'population' | 'steering' | 'crowds' | 'world'>): Pick<Save, 'usual' | 'people'> {
  const { vocabulary } = population;
  const columns = vocabulary.attributes.agent;
  const { usual, attributesOf } = splitAttributes(
    columns,
    (row, i) => population.valueOf(row, columns[i]),
    (column, value) => vocabulary.decode(column, value),
  );
  const people = population.agents.map(({ id, slot, crowd, persona, group, entered, spawn, owns }) => {
    const person: SavedPerson = {
      id,
      crowd: crowds[crowd].spec.name,
      demographics: population.personas[persona].demographics,
      entered,
      at: positionOf(world.site, population.spotOf(slot)),
      heading: atan2(steering.walks.facing[2 * slot + 1], steering.walks.facing[2 * slot]),
      attributes: attributesOf(slot),
    };
    if (group) person.group = group;
    if (spawn) person.entry = spawn;
    if (owns.length > 0) person.owns = [...owns];
    return person;
  });
  return { usual, people };
}

/** An attribute that the scenario gives no value, such as one that a program has set, takes its types from the save. */
export function declareAttributes(
  { usual, people, away = [] }: Save,
  population: Population,
): (name: string) => Attribute {
  const { vocabulary } = population;
  const attributeOf = remembering((name: string) => vocabulary.attribute('agent', name));
  const isUndeclared = remembering((name: string) => attributeOf(name).types.length === 0);
  for (const attributes of [usual, ...[...people, ...away].map((person) => person.attributes)])
    for (const name in attributes) if (isUndeclared(name)) vocabulary.declare('agent', name, attributes[name]);
  population.widen();
  return attributeOf;
}

/** Traits that an edit has added are drawn from `random`. Those whose crowd is gone count as having left. */
export function openPeople(
  save: Save,
  { population, steering, crowds, world, now }: Uses<'population' | 'steering' | 'crowds' | 'world' | 'now'>,
  attributeOf: (name: string) => Attribute,
  random: Random,
  losses: Losses,
): Returned {
  const crowdOf = remembering((name: string) => crowds.find(({ spec }) => nameKey(spec.name) === nameKey(name)));
  const returned: Returned = [];
  for (const person of save.people) {
    const { id, demographics, entered, group = 0, entry = 0, heading, owns = [] } = person;
    const crowd = crowdOf(person.crowd);
    if (!crowd) {
      losses.add({ code: 'crowd-gone', data: { name: person.crowd } }, id);
      const owner = world.vocabulary.find('entity', 'owner');
      for (const entity of owns.flatMap((handle) => world.entities.get(handle) ?? [])) {
        entity.values[owner!.index] = 0;
        world.refile(entity);
      }
      continue;
    }
    const { persona, values } = crowd.drawNewcomer(now, random, demographics);
    for (const attributes of [save.usual, person.attributes])
      for (const name in attributes)
        values[attributeOf(name).index] = bounded(attributeOf(name), world.vocabulary.encode(attributes[name]));
    const agent = population.add(crowd.index, persona, values, spotAt(world.site, person.at), id);
    const kept = crowd.spec.socket.owns.length > 0 ? owns.filter((handle) => world.entities.has(handle)) : [];
    Object.assign(agent, { entered, group, spawn: entry <= crowd.spawns.length ? entry : 0, owns: kept });
    steering.walks.facing.set([cos(heading), sin(heading)], 2 * agent.slot);
    returned.push([agent, person]);
  }
  population.spawned = save.totals.spawned;
  return returned.sort(([a], [b]) => a.id - b.id);
}

/** Call it once people have been put on the ground as it now is. */
export function noteMoved(
  returned: Returned,
  { population, world }: Uses<'population' | 'world'>,
  losses: Losses,
): void {
  const hasMoved = ({ slot }: Agent, [x, y]: number[]): boolean =>
    distance(population.spotOf(slot), world.site.local({ x, y })) > NUDGE;
  for (const [agent, { at }] of returned)
    if (hasMoved(agent, at)) losses.add({ code: 'people-moved', data: {} }, agent.id);
}

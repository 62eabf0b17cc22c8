// What strangers know. Where they have already looked is not saved, so one who is searching looks there again.
import { tidied } from './as-written.ts';
import type { Impression } from '../../perception/impression.ts';
import type { Sight } from '../../perception/sight.ts';
import type { World } from '../../world/world.ts';
import { positionOf, spotAt } from './ground.ts';
import type { Returned } from './reopening.ts';
import type { SavedBelief, SavedPerson } from './schema.ts';

/** `people` are by row. */
export function saveBeliefs({ site, vocabulary }: World, { beliefs }: Sight, people: SavedPerson[]): void {
  const savedBelief = (belief: Impression): SavedBelief => ({
    ...tidied({ thing: belief.entity, name: belief.name, at: positionOf(site, belief), isShut: belief.isShut }),
    gains: belief.gains.map(([index, operator, value]) => {
      const attribute = vocabulary.attributes.agent[index];
      return [attribute.name, operator, vocabulary.decode(attribute, value)];
    }),
  });
  for (const [{ slot }, { known, stale }] of beliefs.memories.entries())
    Object.assign(people[slot], { knows: [...known], ...tidied({ believes: stale.map(savedBelief) }) });
}

/** Someone who knew everything, and is now a stranger, knows what a newcomer does. */
export function openBeliefs({ site, vocabulary, entities }: World, sight: Sight, returned: Returned): void {
  const impressionOf = ({ thing, name, at, isShut = false, gains }: SavedBelief): Impression => ({
    ...spotAt(site, at),
    entity: thing,
    name,
    isShut,
    gains: gains.flatMap(([attribute, operator, value]): Impression['gains'] => {
      const known = vocabulary.find('agent', attribute);
      return known ? [[known.index, operator, vocabulary.encode(value)]] : [];
    }),
    state: '',
  });
  for (const [agent, { knows, believes = [] }] of returned) {
    sight.enter(agent);
    const memory = sight.beliefs.memories.of(agent);
    if (memory && knows)
      Object.assign(memory, {
        known: knows.filter((handle) => entities.has(handle)),
        stale: believes.map(impressionOf),
      });
  }
}

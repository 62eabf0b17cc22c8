import { covers, type Entity, type Station } from '../world/entity.ts';
import type { World } from '../world/world.ts';

/** Name keys of objects, areas or kinds. Any that matches will do. */
export type Place = string[];

export const entitiesAt = ({ directory }: World, place: Place): Entity[] => [
  ...new Set(place.flatMap((key) => directory.matching(key))),
];

/** The stations of a place, of its sites and of what stands in it. */
export function stationsAt(world: World, place: Place): Station[] {
  const within = (entity: Entity): Entity[] =>
    entity.solid || entity.region.length === 0
      ? []
      : [...world.entities.values()].filter(({ at, deck }) => covers(entity, { ...at, deck }));
  const all = entitiesAt(world, place).flatMap((entity) => [
    entity,
    ...world.directory.sitesOf(entity),
    ...within(entity),
  ]);
  return [...new Set(all)].flatMap(({ stations }) => stations.filter(({ service }) => service.offered));
}

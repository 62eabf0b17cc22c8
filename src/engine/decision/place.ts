import { covers } from '../surface/spot.ts';
import type { Entity, Station } from '../world/entity.ts';
import type { World } from '../world/world.ts';

/** Name keys of objects, areas or kinds. Any that matches will do. */
export type Place = string[];

export const isRoomy = ({ solid, region }: Entity): boolean => !solid && region.length > 0;

/** The stations of a place or a handle, of its sites and of what stands in it. */
export function stationsAt(world: World, place: Place | number): Station[] {
  const within = (entity: Entity): Entity[] =>
    isRoomy(entity) ? [...world.entities.values()].filter(({ at }) => covers(entity, at)) : [];
  const named = typeof place === 'number' ? [world.entities.get(place) ?? []].flat() : entitiesAt(world, place);
  const all = named.flatMap((entity) => [entity, ...world.directory.sitesOf(entity), ...within(entity)]);
  return [...new Set(all)].flatMap(({ stations }) => stations.filter(({ service }) => service.offered));
}

/** Those with one of some services, at a place or anywhere. */
export function stationsOffering(world: World, services: readonly string[], place?: Place | number): Station[] {
  const there = place ? stationsAt(world, place) : [...world.entities.values()].flatMap(({ stations }) => stations);
  return there.filter(({ service }) => service.offered && services.includes(service.key));
}

const found = new WeakMap<Place, { world: World; version: number; entities: Entity[] }>();

export function entitiesAt(world: World, place: Place): Entity[] {
  const known = found.get(place);
  if (known?.world === world && known.version === world.version) return known.entities;
  const entities = [...new Set(place.flatMap((key) => world.directory.matching(key)))];
  found.set(place, { world, version: world.version, entities });
  return entities;
}

// Ties entities to the others that they name.
import { areaOf } from '../core/geometry/region.ts';
import { refuse } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import type { Directory } from './directory.ts';
import type { Entity, Station } from './entity.ts';

const RELATIONS = [
  ['contains', 'container'],
  ['owns', 'owner'],
] as const;

const stationOf = ({ stations }: Entity, key: string): Station | undefined =>
  stations.find(({ service }) => service.key === key);

/** The stations that a station's service sets off, in order. */
export function reactionsTo(directory: Directory, { entity, service }: Station): Station[] {
  return service.reactions.flatMap(({ object, key }) => {
    const candidates = object === undefined ? [entity] : directory.matching(nameKey(object));
    const target = directory.closest(
      candidates.filter((other) => stationOf(other, key)),
      entity,
    );
    return target ? stationOf(target, key)! : [];
  });
}

function checkReactions(directory: Directory, { entity, service }: Station): void {
  service.reactions.forEach(({ object, service: name, key }, i) => {
    const path = [...service.paths.reactions!, i];
    const targets = object === undefined ? [entity] : directory.matching(nameKey(object));
    if (targets.length === 0 && !directory.mayCome(object!))
      refuse([...path, 'object'], directory.unknown('object or kind', object!, true));
    if (targets.length === 0 || targets.some((target) => stationOf(target, key))) return;
    const known = targets.flatMap(({ stations }) => stations.map((station) => station.service.name));
    refuse([...path, 'service'], unknownName('service', name, known));
  });
}

/** An object that nothing is said to contain is in the smallest area round it. */
export function findContainer(directory: Directory, entity: Entity): void {
  if (entity.spec.type !== 'object' || directory.areas.length === 0) return;
  const said = directory.entities.get(entity.container)?.spec.contains;
  if (said?.some((name) => directory.named(name).includes(entity))) return;
  const around = directory.covering(directory.areas, entity.at);
  entity.container = around.sort((a, b) => areaOf(a.region) - areaOf(b.region) || a.id - b.id)[0]?.id ?? 0;
}

export function relate(directory: Directory, entities: readonly Entity[]): void {
  for (const entity of entities) {
    for (const station of entity.stations) checkReactions(directory, station);
    findContainer(directory, entity);
  }
  for (const entity of entities) {
    for (const [verb, relation] of RELATIONS) {
      entity.spec[verb]?.forEach((name, i) => {
        const others = directory.named(name).filter((other) => other !== entity);
        if (others.length === 0) refuse([...entity.path, verb, i], directory.unknown('object or area', name));
        for (const other of others) other[relation] = entity.id;
      });
    }
  }
}

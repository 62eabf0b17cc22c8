// Ties entities to the others that they name.
import { BoxIndex } from '../geometry/box-index.ts';
import { areaOf, boxAround } from '../geometry/region.ts';
import { refuse } from '../input/input-error.ts';
import { nameKey, unknownName } from '../input/names.ts';
import type { Directory } from './directory.ts';
import { covers, type Entity, type Station } from './entity.ts';

const RELATIONS = [
  ['contains', 'container'],
  ['owns', 'owner'],
] as const;

/** The stations that a station's service sets off, in order. */
export function triggeredBy(directory: Directory, { entity, service }: Station): Station[] {
  if (service.reactions.length === 0) return [];
  return service.reactions.flatMap(({ object, key }) => {
    const offering = (other: Entity): Station | undefined =>
      other.stations.find((station) => station.service.key === key);
    const target =
      object === undefined ? entity : directory.closest(directory.matching(nameKey(object)).filter(offering), entity);
    return (target && offering(target)) ?? [];
  });
}

function checkReactions(directory: Directory, { entity, service }: Station): void {
  service.reactions.forEach(({ object, service: name, key }, i) => {
    const path = [...(service.paths.reactions ?? service.paths.triggers!), i];
    const targets = object === undefined ? [entity] : directory.matching(nameKey(object));
    if (targets.length === 0 && !directory.mayCome(object!))
      refuse([...path, 'object'], directory.unknown('object or kind', object!, true));
    const offers = ({ stations }: Entity): boolean => stations.some((station) => station.service.key === key);
    if (targets.length === 0 || targets.some(offers)) return;
    refuse(
      [...path, 'service'],
      unknownName(
        'service',
        name,
        targets.flatMap(({ stations }) => stations.map((station) => station.service.name)),
      ),
    );
  });
}

/** An object that nothing is said to contain is in the smallest area round it. */
export function relate(directory: Directory, entities: readonly Entity[]): void {
  const areas = new BoxIndex(directory.areas, ({ box }) => box);
  for (const entity of entities) {
    for (const station of entity.stations) checkReactions(directory, station);
    if (entity.spec.type !== 'object' || areas.items.length === 0) continue;
    const around = areas
      .touching(boxAround(entity.at, 0))
      .filter((area) => covers(area, { ...entity.at, deck: entity.deck }));
    entity.container ||= around.sort((a, b) => areaOf(a.region) - areaOf(b.region) || a.id - b.id)[0]?.id ?? 0;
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

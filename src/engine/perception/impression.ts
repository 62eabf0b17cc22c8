// What a look tells of a thing: where it is, whether it is shut, and what it is good for.
import { allHold, type Effect, type Expression } from '../core/expression/compiler.ts';
import { NO_TIME, Scope } from '../core/expression/scope.ts';
import type { Spot } from '../surface/spot.ts';
import type { Entity, Station } from '../world/entity.ts';
import type { World } from '../world/world.ts';

/** What a service does to one of its user's attributes, which is given by its index. */
export type Gain = [attribute: number, operator: 'to' | 'by', value: number];

/** Plain data, shared by all who saw the thing in that state. */
export interface Impression extends Spot {
  /** The entity's id, or 0 for something that was only imagined. */
  entity: number;
  name: string;
  isShut: boolean;
  /** Of the services that it had to give. */
  gains: Gain[];
  /** Equal for equal services on equal terms. */
  state: string;
}

/** An impression depends on the entity alone, so it is formed at no time and by someone who is middling in all. */
const MIDDLING = 0.5;

const namesNothing = ({ reads }: Expression): boolean => reads.every(({ of }) => of !== 'named');

export const isPlainDoor = ({ admits, nature }: Entity): boolean => admits.length > 0 && nature.admits === undefined;

export function impressionOf({ vocabulary }: World, entity: Entity): Impression {
  const scope = new Scope(NO_TIME);
  scope.values = vocabulary.attributes.agent.map(() => MIDDLING);
  scope.self = entity;
  const isReady = ({ service }: Station): boolean =>
    service.filters.every(
      (filter) => filter.meansOwned || filter.reads.length === 0 || !namesNothing(filter) || filter.gap(scope) === 0,
    );
  const gainOf = ({ target, operator, evaluate }: Effect): Gain =>
    operator === '='
      ? [target.attribute.index, 'to', evaluate(scope)]
      : [target.attribute.index, 'by', evaluate(scope) - MIDDLING];
  const services = entity.stations.filter(isReady).map(({ service }) => service);
  return {
    x: entity.at.x,
    y: entity.at.y,
    z: entity.at.z,
    entity: entity.id,
    name: entity.spec.name,
    isShut: isPlainDoor(entity) && !allHold(entity.admits, scope),
    gains: services
      .flatMap(({ effects }) => effects)
      .filter((effect) => effect.target.of === 'agent' && namesNothing(effect))
      .map(gainOf),
    state: services.map(({ key, terms }) => [key, ...terms.map(({ index }) => entity.values[index] ?? 0)]).join(';'),
  };
}

export const isSamePlace = (a: Spot, b: Spot | undefined): boolean =>
  b !== undefined && a.x === b.x && a.y === b.y && a.z === b.z;

export const isSame = (a: Impression, b: Impression | undefined): boolean =>
  isSamePlace(a, b) && a.state === b!.state && a.isShut === b!.isShut;

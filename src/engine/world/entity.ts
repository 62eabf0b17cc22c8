import type { Condition } from '../core/expression/compiler.ts';
import type { Subject } from '../core/expression/scope.ts';
import type { Path } from '../core/input/input-error.ts';
import type { Footprint, Spot } from '../surface/spot.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { Nature } from './kinds.ts';
import type { EntitySpec } from './schema.ts';
import type { Service } from './service.ts';

/** An object or an area. Its geometry is measured from the world's origin, and its region is empty if it is at a point. */
export interface Entity extends Subject, Footprint {
  spec: EntitySpec;
  /** Where it was written. */
  path: Path;
  nature: Nature;
  floor: number;
  /** Its point, or the middle of its shape. */
  at: Spot;
  solid: boolean;
  /** What going in takes. With none, it is no barrier. */
  admits: Condition[];
  stations: Station[];
  /** The ids of the entities that contain it and own it, or 0. */
  container: number;
  owner: number;
  /** The agents that wait for its services, first come first, and the place of each. */
  queue: number[];
  queuePlaces: number[];
}

/** What changes at a station as people use it. */
export interface StationState {
  /** Agents that have chosen it and not yet finished. */
  claims: number;
  /** The agent in each slot, or 0. It grows as slots are first used. */
  users: number[];
  /** When an exit can next let someone through, or until when a service is taken to have no provider or vehicle. */
  readyAt: number;
  uses: number;
  /** How many it has taken out of the world. */
  left: number;
  /** Seconds, over all uses. */
  waited: number;
  longestWait: number;
}

/** A station, as saved state refers to it: its entity's id and its service's name key. */
export type StationKey = readonly [entity: number, service: string];

/** One service at one entity. */
export interface Station extends StationState {
  entity: Entity;
  service: Service;
  key: StationKey;
  /** Its place among the entity's stations. */
  index: number;
}

export function newStation(entity: Entity, service: Service, index: number): Station {
  const key = [entity.id, service.key] as const;
  // V8 throws away all code that reads a record when one of its whole numbers first takes a fraction, so these start as floats.
  const station = {
    entity,
    service,
    key,
    index,
    claims: 0,
    users: [],
    readyAt: NaN,
    uses: 0,
    left: 0,
    waited: NaN,
    longestWait: NaN,
  };
  station.readyAt = station.waited = station.longestWait = 0;
  return station;
}

export const stateOf = ({ claims, users, readyAt, uses, left, waited, longestWait }: Station): StationState => ({
  claims,
  users,
  readyAt,
  uses,
  left,
  waited,
  longestWait,
});

/** A person who offers services stands as an entity whose id is minus their own. That of 0 stands for them all. */
export const isPerson = ({ id }: Entity): boolean => id <= 0;

export const inOrder = (a: Station, b: Station): number => a.entity.id - b.entity.id || a.index - b.index;

export const isUsedInside = ({ entity, service }: Station): boolean =>
  (service.where ?? (entity.spec.type === 'object' ? 'beside' : 'inside')) === 'inside' && !entity.solid;

/** Whether it is an area that holds only so many, so that the rest wait outside. */
export const isEnclosure = ({ spec, stations }: Entity): boolean =>
  spec.type === 'area' &&
  stations.length > 0 &&
  stations.every((one) => isUsedInside(one) && one.service.slots !== NEVER && !one.service.provider);

/** Whether it is over in the moment of stepping in, as with an exit, and so needs no places and no queue. */
export const isWalkIn = (station: Station): boolean =>
  station.service.takes === 0 &&
  station.service.opens.length === 0 &&
  !station.service.provider &&
  station.service.slots === NEVER &&
  isUsedInside(station);

/** Whether stepping in takes the user out of the world. That is one event, `leave`, with no start or finish. */
export const isExit = (station: Station): boolean => station.service.leaves && isWalkIn(station);

export interface ServiceRecord {
  object: string;
  handle: number;
  service: string;
  uses: number;
  left: number;
  meanWait: number | null;
  longestWait: number | null;
}

export function recordOf({ entity, service, uses, left, waited, longestWait }: Station): ServiceRecord {
  return {
    object: entity.spec.name,
    handle: entity.id,
    service: service.name,
    uses,
    left,
    meanWait: uses > 0 ? waited / uses : null,
    longestWait: uses > 0 ? longestWait : null,
  };
}

/** A door is used from whichever side one is on. */
export const isTwoSided = ({ admits }: Entity): boolean => admits.length > 0;

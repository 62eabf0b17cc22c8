// Applies the library's `fittings`, which link services into chains and tie them to the hours that people keep.
import { BoxIndex } from '../engine/core/geometry/box-index.ts';
import { boxAround } from '../engine/core/geometry/region.ts';
import { LIMITS } from '../engine/core/input/limits.ts';
import { addTo, remembering } from '../engine/core/numeric/maps.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { Amendments } from './amendments.ts';
import { PEOPLE } from './library.generated.ts';
import type { Fitting, Role } from './library.ts';
import { floorAreaOf, offers } from './survey.ts';

/** Metres within which one public thing is near another. In a home, all things are. */
const NEARBY = 15;

function apply(
  { role, area, for: services, set, add = {}, services: further }: Fitting,
  thing: Entity,
  amendments: Amendments,
): void {
  const changes = amendments.of(thing).services;
  if (services.some((name) => changes[name] === false) && !role) return;
  for (const name of services.filter((key) => offers(thing, [key]) || changes[key])) {
    const before = { ...thing.nature.services.get(name)?.spec, ...changes[name], ...set };
    const added = Object.entries(add).map(([key, rows]) => [
      key,
      [...(before[key as keyof typeof add] ?? []), ...rows],
    ]);
    if (set === false) changes[name] = false;
    else if (changes[name] !== false && (set ?? added.length > 0))
      changes[name] = { ...changes[name], ...set, ...Object.fromEntries(added) };
  }
  // A way of sitting is for as many as the seat is.
  const seats = thing.stations.find(({ service }) => services.includes(service.key))?.service.slots ?? 1;
  const room = thing.spec.type === 'area' && area ? Math.floor(floorAreaOf(thing) / area) : 0;
  for (const [name, service] of Object.entries(further ?? {})) {
    const slots = Math.max(service.posture ? Math.min(seats, LIMITS.agents) : 0, room);
    changes[name] = slots > Number(service.slots ?? 1) ? { ...service, slots } : service;
  }
}

export function fit(
  things: readonly Entity[],
  owners: ReadonlyMap<Entity, number>,
  roles: ReadonlyMap<Entity, Role>,
  amendments: Amendments,
): void {
  const homes = new Map<number | undefined, Entity[]>();
  for (const thing of things) addTo(homes, owners.get(thing), thing);
  // A thing with a role is there for that alone.
  const isOpen = (thing: Entity): boolean => roles.get(thing) !== 'desk';
  const publicWith = remembering(
    (services: string[]) =>
      new BoxIndex(
        (homes.get(undefined) ?? []).filter((thing) => isOpen(thing) && offers(thing, services)),
        ({ box }) => box,
      ),
  );
  const isNear = (thing: Entity, services: string[]): boolean =>
    owners.has(thing)
      ? homes.get(owners.get(thing))!.some((other) => offers(other, services))
      : publicWith(services)
          .touching(boxAround(thing.at, NEARBY))
          .some((other) => other.floor === thing.floor);
  for (const thing of things) {
    for (const fitting of PEOPLE.fittings) {
      const { role, at, needsResidents, unless } = fitting;
      const applies =
        (role ? roles.get(thing) === role : isOpen(thing)) &&
        (offers(thing, fitting.for) || (!!role && fitting.for.some((name) => amendments.of(thing).services[name]))) &&
        (!at || (at === 'home') === owners.has(thing)) &&
        (!needsResidents || owners.size > 0) &&
        (!fitting.with || isNear(thing, fitting.with)) &&
        !(unless && isNear(thing, unless));
      if (applies) apply(fitting, thing, amendments);
    }
  }
}

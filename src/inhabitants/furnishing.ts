// Makes a room that is drawn empty offer what its use calls for, and leaves to its furniture what that offers.
import { addTo } from '../engine/core/numeric/maps.ts';
import { clamp } from '../engine/core/numeric/portable-math.ts';
import type { Entity } from '../engine/world/entity.ts';
import { LIBRARY } from '../lexicon/meaning/library.generated.ts';
import { withIncluded, type Amendments } from './amendments.ts';
import { floorAreaOf, hasRole, offers, type Survey } from './survey.ts';

/** The most who use one room for one thing, unless they each have a desk. */
const FULL_HOUSE = 30;
/** Square metres. Anything smaller is a cupboard, or a part of a room that the drawing has cut off. */
const SMALLEST = 1.2;

const servicesOf = (module: string): string[] =>
  withIncluded([module]).flatMap((name) => Object.keys(LIBRARY.services[name].services ?? {}));

/** The changes are noted in `amendments`. */
export function furnish(survey: Survey, amendments: Amendments): void {
  const contents = new Map<Entity | undefined, Entity[]>();
  for (const entity of survey.entities)
    if (entity.spec.type === 'object') addTo(contents, survey.roomOf(entity), entity);
  for (const room of survey.entities) {
    const rule = survey.ruleOf(room);
    if (!rule || floorAreaOf(room) < SMALLEST) continue;
    const things = contents.get(room) ?? [];
    const isInside = (services: readonly string[]): boolean => things.some((thing) => offers(thing, services));
    const sellsAlready = !!rule.customers && [room, ...things].some((one) => hasRole(one, 'counter'));
    const seats = things.filter((thing) => hasRole(thing, 'seat')).length;
    const size =
      rule.area && clamp(Math.floor(floorAreaOf(room) / rule.area), 1, rule.services ? FULL_HOUSE : Infinity);
    const amend = (): ReturnType<Amendments['of']> => amendments.of(room);
    for (const { service } of room.stations) if (isInside([service.key])) amend().services[service.name] = false;
    for (const module of sellsAlready ? [] : (rule.modules ?? [])) {
      const services = servicesOf(module);
      if (isInside(services)) continue;
      if (!offers(room, services)) amend().modules.push(module);
      const slots = room.stations.find(({ service }) => service.key === services[0])?.service.slots ?? 0;
      if (size && size > slots && !rule.services) amend().services[services[0]] = { slots: size };
    }
    for (const [name, service] of Object.entries(rule.services ?? {}))
      if (!offers(room, [name])) amend().services[name] = { ...service, slots: seats > 2 ? seats : size };
  }
}

// Shops call for customers, in numbers that follow their size and the hour.
import { clockText, readQuantity } from '../engine/core/input/quantity.ts';
import { clamp } from '../engine/core/numeric/portable-math.ts';
import { waysInto } from '../engine/simulation/visit.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { Amendments } from './amendments.ts';
import type { WrittenCrowd } from './crowds.ts';
import type { Person } from './homes.ts';
import { PEOPLE } from './library.generated.ts';
import { floorAreaOf, type Survey } from './survey.ts';

const HOUR = 3600;
/** Customers at the busiest hour: for a counter that stands in no shop, and at most for each counter and in all. */
const CUSTOMERS = { bare: 4, each: 12, most: 2000 };
/** The services by which one buys goods. */
const BUYING = ['pick goods', 'pay', 'buy something'];

const sizeOf = (survey: Survey, shop: Entity): number =>
  floorAreaOf(shop) / (survey.ruleOf(shop)?.customers ?? Infinity) || CUSTOMERS.bare;

/** How many are there at the busiest hour. */
export function peakTrade(survey: Survey, staff: readonly Person[]): number {
  const counters = new Set(staff.map(({ place }) => place));
  const shops = new Set(Array.from(counters, (counter) => survey.roomOf(counter) ?? counter));
  const sum = [...shops].reduce((all, shop) => all + sizeOf(survey, shop), 0);
  return clamp(Math.round(sum), 1, Math.min(CUSTOMERS.each * counters.size, CUSTOMERS.most));
}

/** Numbers the shops, so that each customer comes for one of them. Returns the weight of each number. */
export function numberShops(survey: Survey, things: readonly Entity[], amendments: Amendments): Record<number, number> {
  const numbers = new Map<Entity, number>();
  for (const thing of things) {
    const [shop, { services, attributes }] = [survey.roomOf(thing), amendments.of(thing)];
    for (const name of shop ? BUYING : []) {
      const service = services[name];
      if (!service) continue;
      if (!numbers.has(shop!)) numbers.set(shop!, numbers.size + 1);
      attributes.shop = numbers.get(shop!)!;
      const requires = (service.requires ?? thing.nature.services.get(name)?.spec.requires ?? []) as string[];
      services[name] = { ...service, requires: [...requires, 'self.shop == shop'] };
    }
  }
  return Object.fromEntries(Array.from(numbers, ([shop, number]) => [number, Math.ceil(sizeOf(survey, shop))]));
}

/** They come while any counter is open, and some are there at the start. */
export function customersOf(
  survey: Survey,
  staff: readonly Person[],
  { peak, starts, shops }: { peak: number; starts: number; shops: Record<number, number> },
): WrittenCrowd {
  const { present, stay } = PEOPLE.trade;
  const times = (name: string): number[] =>
    staff.map(({ attributes }) => readQuantity(String(attributes[name]))!.value);
  const [opens, closes] = [Math.min(...times('startsAt')), Math.max(...times('endsAt'))];
  const least = Math.min(...present.filter((share) => share > 0));
  const shareAt = (time: number): number =>
    time < opens || time >= closes ? 0 : (present[Math.floor(time / HOUR)] || least) / 100;
  const changes = [...new Set([opens, closes, ...present.map((_, hour) => hour * HOUR)])]
    .filter((time) => shareAt(time) !== shareAt(time - 1))
    .sort((a, b) => a - b);
  const ways = waysInto(survey.world);
  const streams = changes.slice(0, -1).flatMap((from, i) => {
    const rate = `${Number(((60 * peak * shareAt(from)) / stay / ways.length).toPrecision(3))}/h`;
    const when = `clock >= ${clockText(from)} and clock < ${clockText(changes[i + 1])}`;
    return ways.map((way) => ({ ...way, rate, arrivals: 'poisson' as const, when }));
  });
  const count = Math.round(peak * shareAt(starts));
  const { customers } = PEOPLE.profiles;
  const traits = { ...customers.traits, ...(Object.keys(shops).length > 0 && { shop: shops }) };
  return {
    name: 'customers',
    profile: { ...customers, traits },
    socket: { spawn: [...(count > 0 ? [{ count }] : []), ...streams] },
  };
}

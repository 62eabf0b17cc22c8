// A scenario for a bare world, with the people whom its rooms and things call for.
import type { ProfileInput } from '../engine/agents/schema.ts';
import { clockTime } from '../engine/core/input/fields.ts';
import { parse } from '../engine/core/input/parse.ts';
import { clockText, readQuantity } from '../engine/core/input/quantity.ts';
import { clamp } from '../engine/core/numeric/portable-math.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import { scenarioFor, waysInto, withWaysOut } from '../engine/simulation/visit.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { WorldInput } from '../engine/world/schema.ts';
import { Amendments } from './amendments.ts';
import { crowdsOf, customersOf } from './crowds.ts';
import { fit } from './fitting.ts';
import { furnished } from './furnishing.ts';
import { homesIn, type Person } from './homes.ts';
import { employ, jobsIn } from './jobs.ts';
import type { Role } from './library.ts';
import { reasonsFor } from './reasons.ts';
import { floorAreaOf, Survey } from './survey.ts';

export interface PeopleOptions {
  /** The time of day at the start, as `08:00`. */
  starts?: string;
  /** A profile, or the name of a built-in one, whose people come and go as visitors in place of all others. */
  crowd?: string | ProfileInput;
}

export interface Populated {
  scenario: Scenario;
  /** Who was chosen and why, a sentence each. */
  reasons: string[];
}

const HOUR = 3600;
/** A run lasts a day, two hours or a quarter of an hour, so that it is over in a minute or so. */
const SPANS = [
  { people: 60, seconds: 24 * HOUR },
  { people: 400, seconds: 2 * HOUR },
  { people: Infinity, seconds: HOUR / 4 },
];
/** With so many people of its own for each counter, a place has no customers from outside. */
const OWN_TRADE = 4;
/** Customers at the busiest hour, for a counter that stands in no shop, and at most for each counter and in all. */
const CUSTOMERS = { bare: 4, each: 12, most: 2000 };

function peakTrade(survey: Survey, counters: readonly Entity[]): number {
  const shops = new Set(counters.map((counter) => survey.roomOf(counter) ?? counter));
  const sizes = Array.from(shops, (shop) => floorAreaOf(shop) / (survey.ruleOf(shop)?.customers ?? Infinity) || CUSTOMERS.bare);
  return clamp(Math.round(sizes.reduce((sum, size) => sum + size, 0)), 1, Math.min(CUSTOMERS.each * counters.length, CUSTOMERS.most));
}

function tradingHours(staff: readonly Person[]): number[] {
  const times = (name: string): number[] => staff.map(({ attributes }) => readQuantity(String(attributes[name]))!.value);
  return [Math.min(...times('startsAt')), Math.max(...times('endsAt'))];
}

function visited(world: WorldInput, { starts, crowd = 'visitors' }: PeopleOptions): Scenario {
  return { ...scenarioFor(world, crowd), ...(starts !== undefined && { starts }) };
}

/** Every thing of the world needs its kind already. */
export function populate(world: WorldInput, options: PeopleOptions = {}): Populated {
  if (options.crowd !== undefined) return { scenario: visited(world, options), reasons: [] };
  const written = furnished(withWaysOut(world));
  const [survey, amendments] = [new Survey(written), new Amendments()];
  const usable = survey.usable();
  const { households, owners } = homesIn(survey, usable, amendments);
  const residents = households.flat();
  const { vacancies, roles } = jobsIn(survey, usable.filter((thing) => !owners.has(thing)), amendments, residents.length > 0);
  if (residents.length + vacancies.length === 0)
    return { scenario: visited(world, options), reasons: reasonsFor({ things: usable.length }) };

  const commuters = employ(households, vacancies);
  const beds = residents.map(({ place }): [Entity, Role] => [place, 'bed']);
  fit(usable, owners, new Map([...roles, ...beds]), amendments);
  const staff = vacancies.filter(({ attributes }) => attributes.job === 'counter');
  const counters = [...new Set(staff.map(({ place }) => place))];
  const regulars = residents.length + commuters.length - staff.length;
  const customers = regulars < OWN_TRADE * counters.length ? peakTrade(survey, counters) : 0;
  const { seconds } = SPANS.find(({ people }) => residents.length + commuters.length + customers <= people)!;
  const usualStart = seconds === 24 * HOUR ? 0 : customers > 0 ? 12 * HOUR : 8 * HOUR;
  const starts = options.starts === undefined ? usualStart : parse(clockTime, options.starts, ['starts']);
  const crowds = crowdsOf(survey, residents, commuters);
  if (customers > 0) crowds.push(customersOf(waysInto(survey.world), customers, tradingHours(staff), starts));
  return {
    scenario: { format: 1, starts: clockText(starts), duration: seconds, world: amendments.applyTo(written), crowds },
    reasons: reasonsFor({ things: usable.length, households, vacancies, commuters, customers }),
  };
}

// A scenario for a bare world, with the people whom its rooms and things call for.
import type { ProfileInput } from '../engine/agents/schema.ts';
import { clockTime } from '../engine/core/input/fields.ts';
import { parse } from '../engine/core/input/parse.ts';
import { clockText } from '../engine/core/input/quantity.ts';
import { withRows } from '../engine/scenario/overrides.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import { scenarioFor, withWaysOut } from '../engine/simulation/visit.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { WorldInput } from '../engine/world/schema.ts';
import { Amendments } from './amendments.ts';
import { crowdsOf } from './crowds.ts';
import { customersOf, numberShops, peakTrade } from './customers.ts';
import { fit } from './fitting.ts';
import { furnish } from './furnishing.ts';
import { homesIn } from './homes.ts';
import { employ, jobsIn } from './jobs.ts';
import type { Role } from './library.ts';
import { reasonsFor } from './reasons.ts';
import { passengersOf, stopsFor } from './stops.ts';
import { Survey } from './survey.ts';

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
/** The hour at which a run starts: where people live, where they are customers, and elsewhere. */
const START = { day: [6, 9, 7], part: [7, 12, 8] };
/** With so many people of its own for each counter, a place has no customers from outside. */
const OWN_TRADE = 4;

function visited(world: WorldInput, { starts, crowd = 'visitors' }: PeopleOptions): Scenario {
  return { ...scenarioFor(world, crowd), ...(starts !== undefined && { starts }) };
}

/** With what its empty rooms should offer, and with stops at its platforms. */
function completed(world: WorldInput): WorldInput {
  const [survey, amendments] = [new Survey(world), new Amendments()];
  furnish(survey, amendments);
  const stops = stopsFor(survey, amendments);
  return stops.length > 0 ? withRows(amendments.applyTo(world), 'stops', stops) : amendments.applyTo(world);
}

/** Every thing of the world needs its kind already. */
export function populate(world: WorldInput, options: PeopleOptions = {}): Populated {
  if (options.crowd !== undefined) return { scenario: visited(world, options), reasons: [] };
  const written = completed(withWaysOut(world));
  const [survey, amendments] = [new Survey(written), new Amendments()];
  const usable = survey.usable();
  const { households, owners } = homesIn(survey, usable, amendments);
  const residents = households.flat();
  const { vacancies, roles } = jobsIn(
    survey,
    usable.filter((thing) => !owners.has(thing)),
    amendments,
    residents.length > 0,
  );
  const travel = passengersOf(survey);
  if (residents.length + vacancies.length + travel.crowds.length === 0)
    return { scenario: visited(world, options), reasons: reasonsFor({ things: usable.length }) };

  const commuters = employ(households, vacancies);
  const beds = residents.map(({ place }): [Entity, Role] => [place, 'bed']);
  fit(usable, owners, new Map([...roles, ...beds]), amendments);
  const staff = vacancies.filter(({ attributes }) => attributes.job === 'counter');
  const counters = new Set(staff.map(({ place }) => place));
  const regulars = residents.length + commuters.length - staff.length + travel.present;
  const customers = regulars < OWN_TRADE * counters.size ? peakTrade(survey, staff) : 0;
  const { seconds } = SPANS.find(
    ({ people }) => residents.length + commuters.length + customers + travel.present <= people,
  )!;
  const usualStart =
    HOUR * START[seconds === 24 * HOUR ? 'day' : 'part'][residents.length > 0 ? 0 : customers > 0 ? 1 : 2];
  const starts = options.starts === undefined ? usualStart : parse(clockTime, options.starts, ['starts']);
  const crowds = [...crowdsOf(survey, residents, commuters), ...travel.crowds];
  const shops = customers > 0 && residents.length === 0 ? numberShops(survey, usable, amendments) : {};
  if (customers > 0) crowds.push(customersOf(survey, staff, { peak: customers, starts, shops }));
  return {
    scenario: { format: 1, starts: clockText(starts), duration: seconds, world: amendments.applyTo(written), crowds },
    reasons: reasonsFor({
      things: usable.length,
      households,
      vacancies,
      commuters,
      customers,
      stops: survey.world.stops.length,
    }),
  };
}

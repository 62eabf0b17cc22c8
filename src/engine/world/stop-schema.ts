// A stop as users write it.
import * as z from 'zod/mini';
import { expressions } from '../core/expression/schema.ts';
import { points } from '../core/geometry/shape.ts';
import {
  amount,
  complain,
  either,
  fields,
  flag,
  list,
  moment,
  name,
  optional,
  orElse,
  readAs,
  whole,
} from '../core/input/fields.ts';
import { LIMITS } from '../core/input/limits.ts';

const sinceMidnight = amount('time', -LIMITS.duration, LIMITS.duration);

const call = fields({
  departs: sinceMidnight,
  arrives: optional(sinceMidnight),
  line: optional(name),
  boarding: orElse(flag, true),
  alighting: orElse(flag, true),
});

const timetable = fields({
  /** The first arrival, with `every` and `until`. */
  from: optional(moment),
  every: optional(amount('time', 5)),
  until: optional(moment),
  /** A list of arrivals. */
  times: optional(list(moment)),
  /** Each is `{departs, arrives, line, boarding, alighting}`, in seconds from the midnight before the start. */
  calls: optional(list(call)),
  /** The time from arrival to departure. */
  dwell: orElse(amount('time', 1, LIMITS.duration), 30),
  /** A GTFS feed, as a zip file or a folder. */
  gtfs: optional(name),
  /** The feed's ids or names of stops or stations. */
  stop: optional(list(name)),
  /** The feed's day on which the run starts. */
  date: optional(name),
  /** The only routes of the feed to keep, by id or name. */
  routes: optional(list(name)),
}).check(
  z.superRefine(({ from, every, until, times, calls, gtfs, stop, date, routes }, context) => {
    if (gtfs !== undefined)
      complain(context, 'a feed is read from its files, so this scenario needs loadScenario', ['gtfs']);
    else if (stop ?? date ?? routes) complain(context, 'stop, date and routes choose from a feed: name one with gtfs');
    else if ([every, times, calls].filter((form) => form !== undefined).length !== 1)
      complain(context, 'a timetable needs one of every, times, calls and gtfs');
    else if (every === undefined && (from ?? until) !== undefined) complain(context, 'from and until go with every');
  }),
);

type Timetable = z.output<typeof timetable>;

export const stop = fields({
  name,
  /** The points of a vehicle's doors. By default they are spread along the platform's open edge. */
  doors: optional(points),
  /** An area or an object. The default is the one with the stop's name. */
  platform: optional(name),
  floor: optional(name),
  elevation: optional(amount('length', -LIMITS.height, LIMITS.height)),
  /** A condition for boarding, such as `ticket`. */
  requires: orElse(expressions, []),
  /** How many may board each vehicle. */
  capacity: optional(whole(0, LIMITS.agents)),
  /** How many people pass each door in a second. */
  flow: orElse(amount('rate', 0.01, 100), 1),
  timetable: either(
    Array.isArray,
    readAs(list(moment), (times): Timetable => ({ times, dwell: 30 }) as Timetable),
    timetable,
  ),
});

export type StopSpec = z.output<typeof stop>;

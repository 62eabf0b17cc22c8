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
  from: optional(moment, 'The first arrival'),
  every: optional(amount('time', 5)),
  until: optional(moment),
  times: optional(list(moment), 'The arrivals'),
  calls: optional(list(call), 'Each in seconds from the midnight before the start'),
  dwell: orElse(amount('time', 1, LIMITS.duration), 30, 'From arrival to departure'),
  gtfs: optional(name, 'A feed, as a zip file or a folder'),
  stop: optional(list(name), "The feed's ids or names of stops or stations"),
  date: optional(name),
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
  doors: optional(points, "Where a vehicle's doors are. Without them, they lie along the platform's open edge"),
  platform: optional(name, 'An area or an object, which is the one of the same name unless said'),
  floor: optional(name),
  elevation: optional(amount('length', -LIMITS.height, LIMITS.height)),
  requires: orElse(expressions, [], 'Who boards here'),
  capacity: optional(whole(0, LIMITS.agents), 'How many may board each vehicle'),
  flow: orElse(amount('rate', 0.01, 100), 1, 'People a second through each door'),
  timetable: either(
    Array.isArray,
    readAs(list(moment), (times): Timetable => ({ times, dwell: 30 }) as Timetable),
    timetable,
  ),
});

export type StopSpec = z.output<typeof stop>;

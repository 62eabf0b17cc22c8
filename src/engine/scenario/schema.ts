// A scenario as users write it: a world, the crowds in it, and what happens when.
import * as z from 'zod/mini';
import { crowd } from '../agents/schema.ts';
import { directing } from '../direction/schema.ts';
import { expressions } from '../core/expression/schema.ts';
import {
  amount,
  clockTime,
  complain,
  fields,
  format,
  list,
  moment,
  name,
  oneOf,
  optional,
  orElse,
  whole,
} from '../core/input/fields.ts';
import { alarm } from '../temperament/schema.ts';
import { object, placement, world } from '../world/schema.ts';
import { smoke } from '../world/smoke-schema.ts';
import { measures } from './measures.ts';

const moduleChanges = orElse(list(fields({ object: name, module: name })), []);

const event = fields({
  /** When it happens. */
  at: optional(moment),
  /** The time between repeats. Without `at`, the first comes after one period. */
  every: optional(amount('time', 0.1)),
  /** The last moment at which it repeats. */
  until: optional(moment),
  /** The event is skipped unless this holds. With no time, it happens whenever this becomes true. */
  when: orElse(expressions, []),
  /** Effects on objects, areas, stops, stairs and lifts. */
  set: orElse(expressions, []),
  /** Objects to add. */
  add: orElse(list(object), []),
  /** Objects to move, each `{object, at, shape, facing, floor, elevation}`. */
  move: orElse(list(fields({ object: name, ...placement })), []),
  /** The names of objects to remove. */
  remove: orElse(list(name), []),
  /** Modules to add, each `{object, module}`. */
  attach: moduleChanges,
  /** Modules to take away, in the same form. */
  detach: moduleChanges,
  /** `true`, `clear`, `ambiguous` or `{cue, area, floor}` sounds an alarm. `false` gives the all-clear. */
  alarm: optional(alarm),
}).check(
  z.superRefine(({ at, every, when, set, add, move, remove, attach, detach, alarm }, context) => {
    if (at === undefined && every === undefined && when.length === 0)
      complain(context, 'an event needs at, every or when');
    if ([set, add, move, remove, attach, detach].flat().length === 0 && alarm === undefined)
      complain(context, 'an event needs set, add, move, remove, attach, detach or alarm');
  }),
);

export const events = list(event);

export const scenario = fields({
  /** The version of the format, which is 1. */
  format,
  /** The title of the report. */
  name: optional(name),
  seed: orElse(whole(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), 1),
  /** The run ends sooner once everyone has left and nobody is still to come. */
  duration: orElse(moment, 3600),
  /** The time of day at the start, such as `"08:00"`. */
  starts: optional(clockTime),
  /** How long a day on the clock takes. People still walk at their own speed. */
  day: optional(amount('time', 60, 86_400)),
  motion: orElse(oneOf('motion model', ['walking', 'orca']), 'walking'),
  /** A world, or the name of its file or of a floor plan. */
  world,
  crowds: orElse(list(crowd), []),
  events: orElse(events, []),
  smoke: orElse(smoke, []),
  measures: optional(measures),
  ...directing,
});

export type ScenarioSpec = z.output<typeof scenario>;
export type EventSpec = z.output<typeof event>;
export type Scenario = z.input<typeof scenario>;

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
  at: optional(moment),
  every: optional(amount('time', 0.1), 'It repeats so often: from at, or else first after one period'),
  until: optional(moment),
  when: orElse(
    expressions,
    [],
    'It is skipped unless this holds. With no time, it happens each time this becomes true',
  ),
  set: orElse(expressions, [], 'Changes to attributes of objects and areas'),
  add: orElse(list(object), []),
  move: orElse(list(fields({ object: name, ...placement })), []),
  remove: orElse(list(name), []),
  attach: moduleChanges,
  detach: moduleChanges,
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
  format,
  name: optional(name),
  seed: orElse(whole(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), 1),
  duration: orElse(moment, 3600, 'It ends sooner once everyone has left and nobody is still to come'),
  starts: optional(clockTime, 'The time of day at the start'),
  day: optional(amount('time', 60, 86_400), 'How long a day on the clock takes, while people walk at their own speed'),
  motion: orElse(oneOf('motion model', ['walking', 'orca']), 'walking'),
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

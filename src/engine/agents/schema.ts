// A crowd as users write it: a profile, which suits any world, and a socket, which ties it to one.
import * as z from 'zod/mini';
import { attributes, expressions, readValue, value } from '../core/expression/schema.ts';
import type { Value } from '../core/expression/vocabulary.ts';
import { nameOrShape, points } from '../core/geometry/shape.ts';
import {
  amount,
  complain,
  either,
  fields,
  format,
  hasKey,
  list,
  moment,
  name,
  named,
  oneOf,
  optional,
  orElse,
  orFalse,
  readAs,
  whole,
} from '../core/input/fields.ts';
import { LIMITS } from '../core/input/limits.ts';
import { suggestion } from '../core/input/names.ts';
import { distributionOf, FAMILIES, type Distribution } from '../core/random/distribution.ts';
import { ambition, height, personalService } from '../world/schema.ts';
import { scores } from './scores.ts';
import { WAYS_OF_KNOWING } from './knowledge.ts';

/** Values drawn by their shares. */
export interface Choice {
  values: Value[];
  shares: number[];
}

/** Shares may miss the whole by this much. */
export const ROUNDING = 0.021;

const share = amount('share', 0);

const choice = readAs(named(z.union([z.number(), z.string(), z.array(z.unknown())])), (written, context): Choice => {
  const shares = Object.entries(written).map(([label, given]) => {
    if (Array.isArray(given))
      return complain(context, `unknown distribution "${label}"${suggestion(label, FAMILIES)}`, [label]);
    return share.safeParse(given).data ?? complain(context, `expected a share such as 15%, not "${given}"`, [label]);
  });
  const total = shares.reduce((sum, part) => sum + part, 0);
  // Bare numbers are weights, but percentages that miss 100 by more than rounding are a slip.
  const percentages = Object.values(written).every((given) => String(given).includes('%'));
  if (context.issues.length === 0 && (total === 0 || (percentages && Math.abs(total - 1) > ROUNDING))) {
    complain(context, `the shares add up to ${Math.round(1000 * total) / 10}%, not 100%`);
  }
  return { values: Object.keys(written).map(readValue), shares };
});

const isDistribution = (written: unknown): boolean =>
  hasKey(...FAMILIES)(written) &&
  (hasKey('exponential')(written) || Object.values(written as object).some(Array.isArray));

const trait = z
  .union([value, either(isDistribution, distributionOf(amount('number')), choice)])
  .check(z.meta({ id: 'trait' }));

const character = {
  traits: orElse(named(trait), {}),
  scores: optional(scores),
  drift: orElse(named(amount('rate')), {}, 'How fast attributes change by themselves'),
  ambitions: orElse(named(orFalse(ambition)), {}),
};

const slice = fields({
  fallback: orElse(oneOf('fallback', ['default', 'others']), 'default', "Who gets a disabled demographic's share"),
  demographics: named(fields({ share: amount('share', 0, 1), when: orElse(expressions, []), ...character })),
});

const ownFields = {
  format,
  ...character,
  slices: orElse(named(slice), {}),
  default: optional(fields(character), 'For those who fall in no demographic'),
  services: orElse(named(orFalse(personalService)), {}, 'What its people offer to others'),
  returns: optional(
    orFalse(fields({ when: expressions, effects: orElse(expressions, [], 'What the time away has done to them') })),
    'When those who have left come back',
  ),
  groupSize: optional(trait, 'How many arrive and stay together'),
  knows: optional(oneOf('way of knowing', WAYS_OF_KNOWING), 'How its people know the world'),
};

type OwnFields = z.ZodMiniObject<typeof ownFields>;
export type ProfileSpec = z.output<OwnFields> & { extends?: string | ProfileSpec };
export type ProfileInput = z.input<OwnFields> & { extends?: string | ProfileInput };

export const profile: z.ZodMiniType<ProfileSpec, ProfileInput> = fields({
  extends: optional(z.union([z.string(), z.lazy(() => profile)])),
  ...ownFields,
}).check(z.meta({ id: 'profile' }));

const ahead = amount('time', 0, 4 * 3600);

const spawn = fields({
  area: optional(nameOrShape, 'A shape, or the name or kind of one or more areas or objects'),
  at: optional(points),
  stop: optional(name, 'So many get off each vehicle there'),
  catches: optional(name, 'So many come in for each departure from this stop'),
  ahead: orElse(
    z.union([ahead, distributionOf(ahead)]),
    { family: 'uniform', a: 120, b: 600 } as Distribution,
    'How long before it they come',
  ),
  floor: optional(name),
  elevation: optional(height, 'They come in on the ground nearest this height'),
  attributes: orElse(attributes, {}, 'Given to those who come in here, over what the profile gives'),
  rate: optional(amount('rate', 0, LIMITS.spawnRate)),
  count: optional(whole(0, LIMITS.agents)),
  arrivals: orElse(oneOf('kind of arrivals', ['even', 'poisson']), 'even'),
  from: orElse(moment, 0),
  until: optional(moment),
  every: optional(amount('time', 0.1)),
  when: orElse(expressions, []),
}).check(
  z.superRefine(({ area, at, rate, count, every, stop, catches }, context) => {
    if ((stop ?? catches) !== undefined && (count === undefined || (rate ?? every) !== undefined))
      complain(context, 'a timetable says when these people come: give a count for each vehicle, and no rate or every');
    else if (stop !== undefined && (area ?? at ?? catches) !== undefined)
      complain(context, 'people who get off at a stop come in by its doors, so they take no area, at or catches');
    else if (area !== undefined && at) complain(context, 'a spawn takes either an area or points, with at');
    else if (!at && count === undefined && (area === undefined || rate === undefined))
      complain(
        context,
        area === undefined
          ? 'a spawn needs an area, points with at, or a count'
          : 'a spawn area needs a rate or a count',
      );
    if (rate !== undefined && every !== undefined && count === undefined)
      complain(context, 'to repeat a spawn at a rate, give the count of each round', ['every']);
  }),
);

export const crowd = fields({
  name,
  profile: z.union([z.string(), profile]),
  control: orElse(name, 'semantic', 'semantic, guided, scripted, or an agent engine of your own'),
  paths: orElse(list(z.string()), [], 'What the people of a scripted crowd do, each one of them'),
  socket: orElse(
    fields({
      entity: orElse(name, 'human'),
      cap: optional(whole(0, LIMITS.agents), 'The most present at once'),
      owns: orElse(list(name), [], 'Kinds of which each agent gets an object of its own'),
      when: orElse(expressions, [], 'A condition for all its spawns'),
      spawn: orElse(list(spawn), [], 'With none, only a program adds its people'),
    }),
    { entity: 'human', owns: [], when: [], spawn: [] },
  ),
});

export type CrowdSpec = z.output<typeof crowd>;
export type SpawnSpec = z.output<typeof spawn>;
export type SliceSpec = z.output<typeof slice>;
export type Trait = z.output<typeof trait>;
export type CharacterSpec = Pick<ProfileSpec, keyof typeof character>;

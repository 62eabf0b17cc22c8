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
  /** Attributes that are drawn for each person. */
  traits: orElse(named(trait), {}),
  /** The distribution of self-consciousness, or a questionnaire. */
  scores: optional(scores),
  /** How fast attributes change by themselves, such as `thirst: 0.01/min`. */
  drift: orElse(named(amount('rate')), {}),
  /** Ambitions by name. `false` removes an inherited one. */
  ambitions: orElse(named(orFalse(ambition)), {}),
};

const slice = fields({
  /** Who gets the share of a demographic whose `when` is false. */
  fallback: orElse(oneOf('fallback', ['default', 'others']), 'default'),
  /** Each has a `share` and a `when`, and its own `traits`, `scores`, `drift` and `ambitions`. */
  demographics: named(fields({ share: amount('share', 0, 1), when: orElse(expressions, []), ...character })),
});

const ownFields = {
  format,
  ...character,
  /** Ways of dividing the crowd into demographics, by name. */
  slices: orElse(named(slice), {}),
  /** The `traits`, `drift` and `ambitions` of people who fall in no demographic. */
  default: optional(fields(character)),
  /** What its people offer to others. */
  services: orElse(named(orFalse(personalService)), {}),
  /** `{when, effects}` brings back those who have left. */
  returns: optional(
    orFalse(
      fields({
        when: expressions,
        /** What the time away has done to them. */
        effects: orElse(expressions, []),
      }),
    ),
  ),
  /** How many come together, written like a trait. */
  groupSize: optional(trait),
  /** How its people know the world. The default is `everything`. */
  knows: optional(oneOf('way of knowing', WAYS_OF_KNOWING)),
};

type OwnFields = z.ZodMiniObject<typeof ownFields>;
export type ProfileSpec = z.output<OwnFields> & { extends?: string | ProfileSpec };
export type ProfileInput = z.input<OwnFields> & { extends?: string | ProfileInput };

export const profile: z.ZodMiniType<ProfileSpec, ProfileInput> = fields({
  /** Another profile. The traits, drift and ambitions given here override its demographics too. */
  extends: optional(z.union([z.string(), z.lazy(() => profile)])),
  ...ownFields,
}).check(z.meta({ id: 'profile' }));

const ahead = amount('time', 0, 4 * 3600);

const spawn = fields({
  /** A shape, or the name or kind of areas or objects. */
  area: optional(nameOrShape),
  /** Points. One person enters at each, or they take turns with a `count` or a `rate`. */
  at: optional(points),
  /** The stop at which `count` people get off each vehicle. */
  stop: optional(name),
  /** The stop for each of whose departures `count` people come. */
  catches: optional(name),
  /** How long before the departure they come. */
  ahead: orElse(z.union([ahead, distributionOf(ahead)]), { family: 'uniform', a: 120, b: 600 } as Distribution),
  floor: optional(name),
  /** Picks the ground nearest this height. */
  elevation: optional(height),
  /** Overrides the profile's attributes for those who enter here. */
  attributes: orElse(attributes, {}),
  /** People a second. Those who are due while the spawn is shut or capped stay away. */
  rate: optional(amount('rate', 0, LIMITS.spawnRate)),
  /** People in one burst, or in all with a `rate`. Alone, it spreads them over the floors. */
  count: optional(whole(0, LIMITS.agents)),
  /** Whether a `rate` brings people evenly or at random. */
  arrivals: orElse(oneOf('kind of arrivals', ['even', 'poisson']), 'even'),
  /** When it begins. */
  from: orElse(moment, 0),
  /** When it ends. */
  until: optional(moment),
  /** Repeats the `count`. */
  every: optional(amount('time', 0.1)),
  /** A condition on the world. Nobody enters while it is false. */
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
  /** A profile, the name of its file, or a built-in one. */
  profile: z.union([z.string(), profile]),
  /** `semantic`, `guided`, `scripted`, or the name of an agent engine of your own. */
  control: orElse(name, 'semantic'),
  /** The paths of a scripted crowd, as texts or files. */
  paths: orElse(list(z.string()), []),
  socket: orElse(
    fields({
      /** The kind whose attributes lie under the profile's. */
      entity: orElse(name, 'human'),
      /** The most people of this crowd who are present at once. */
      cap: optional(whole(0, LIMITS.agents)),
      /** Kinds or names of which each person gets an object. A service can require `self.owner == me`. */
      owns: orElse(list(name), []),
      /** A condition for all its spawns. */
      when: orElse(expressions, []),
      /** Without any, only a program adds people. */
      spawn: orElse(list(spawn), []),
    }),
    { entity: 'human', owns: [], when: [], spawn: [] },
  ),
});

export type CrowdSpec = z.output<typeof crowd>;
export type SpawnSpec = z.output<typeof spawn>;
export type SliceSpec = z.output<typeof slice>;
export type Trait = z.output<typeof trait>;
export type CharacterSpec = Pick<ProfileSpec, keyof typeof character>;

import type { ProfileInput } from './schema.ts';

const gender = { female: '50%', male: '50%' };

/** Adults who only want to leave. The walking model is calibrated on them. */
const walkers: ProfileInput = {
  traits: { age: 'adult', gender, speed: { normal: [1.34, 0.2], min: 0.7, max: 2 } },
  ambitions: { leave: { want: 'gone', urgency: 1 } },
};

/** The same adults with nothing to do, who stay until they choose to escape an alarm. */
const occupants: ProfileInput = { traits: walkers.traits };

/** Their size and speed are set by judgement, for manual wheelchairs. */
const wheelchairs: ProfileInput = {
  traits: {
    ...walkers.traits,
    usesStairs: false,
    radius: 0.3,
    personalSpace: 0.4,
    speed: { normal: [0.7, 0.2], min: 0.4, max: 1.35 },
  },
};

/** A demographic of this name has the body of `wheelchairs`, but for the traits that it gives itself. */
export const WHEELCHAIR_USERS = 'wheelchair users';

const need = (name: string): { want: string; urgency: string; when: string } => ({
  want: `${name} < 0.4`,
  urgency: name,
  when: `${name} > 0.6`,
});

/** All ages and all the common needs. Leaving grows more urgent than any need within half an hour. */
const visitors: ProfileInput = {
  traits: {
    age: { child: '15%', adult: '70%', elder: '15%' },
    gender,
    speed: { normal: [1.3, 0.18], min: 0.7, max: 2 },
    cash: { uniform: [0, 30] },
    hunger: { uniform: [0, 0.8] },
    thirst: { uniform: [0, 0.9] },
    bladder: { uniform: [0, 0.75] },
    tiredness: { uniform: [0, 0.8] },
    boredom: { uniform: [0, 0.9] },
    determination: { uniform: [0.05, 0.25] },
    distractibility: { uniform: [0, 0.4] },
    patience: { lognormal: ['6 min', '3 min'] },
  },
  drift: {
    hunger: '0.005/min',
    thirst: '0.01/min',
    bladder: '0.005/min',
    tiredness: '0.008/min',
    boredom: '0.015/min',
  },
  ambitions: {
    eat: need('hunger'),
    drink: need('thirst'),
    'use a toilet': { ...need('bladder'), urgency: '1.5 * bladder' },
    rest: need('tiredness'),
    'have fun': { ...need('boredom'), urgency: '0.8 * boredom' },
    'go home': { want: 'gone', urgency: '0.1 + stay / 20 min' },
  },
  slices: {
    generation: {
      demographics: {
        children: {
          share: '100%',
          when: 'age == child',
          traits: {
            speed: { normal: [1.25, 0.2], min: 0.7, max: 2 },
            cash: { uniform: [0, 5] },
            boredom: { uniform: [0.3, 1] },
          },
        },
        elders: {
          share: '100%',
          when: 'age == elder',
          traits: { speed: { normal: [1.07, 0.15], min: 0.5, max: 1.5 }, tiredness: { uniform: [0.3, 1] } },
          drift: { tiredness: '0.02/min' },
        },
      },
    },
  },
};

export const BUILT_IN_PROFILES: Readonly<Record<string, ProfileInput>> = { walkers, occupants, visitors, wheelchairs };

import { createSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import { crowd, rect, refusal, room, run, times, walkers } from '../engine/scenes.js';

const STEERING = ['neighbourDistance', 'neighbourCount', 'timeHorizon', 'personalSpace', 'speed'];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const close = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

/** The attributes of people as they enter. */
async function drawn(profile, { count = 1, motion } = {}) {
  const crowds = [crowd('people', profile, { area: rect(0, 0, 100, 100), count })];
  const simulation = await createSimulation({ motion, world: { walkable: rect(0, 0, 100, 100) }, crowds });
  simulation.step();
  return times(count, (i) => simulation.describe(i + 1).attributes);
}

describe('under plain ORCA', () => {
  test.each([
    [{}, [3, 10, 2, 0.25, 1.34]],
    [{ temperament: 'default' }, [15, 10, 10, 2, 2]],
    [{ temperament: 'Private' }, [10.5, 7, 13, 1.2, 2.2]],
    [{ temperament: 'public' }, [21, 14, 6, 1.4, 2]],
    [{ temperament: 'anxious' }, [27, 5, 16, 2.5, 2]],
    [{ temperament: 'MMM' }, [15, 10, 3, 1, 1.45]],
    [{ temperament: 'HLM' }, [6.3, 4.2, 5.46, 0.78, 1.885]],
    [{ temperament: 'LLL' }, [3, 11.7, 1.176, 0.364, 1.2]],
    [{ privateSelfConsciousness: 1, publicSelfConsciousness: -1 }, [6.3, 4.2, 5.46, 0.78, 1.885]],
    [{ socialAnxiety: 0.5 }, [20.125, 7.071, 3.795, 1.342, 1.45]],
    [{ temperament: 'psychotic' }, [15, 40, 38, 0.4, 1.55]],
    [{ temperament: 'tense' }, [29, 63, 12, 1.6, 1.55]],
    [{ extraversion: 1 }, [3, 10, 2, 0.3, 1.6]],
    [{ temperament: 'HMM', speed: 1, personalSpace: 0.25 }, [10.5, 7, 3.9, 0.25, 1.3]],
  ])('%j has the published parameters', async (traits, expected) => {
    const [attributes] = await drawn({ traits }, { motion: 'orca' });
    expect(STEERING.map((name) => attributes[name])).toEqual(close(expected));
  });
});

describe('traits', () => {
  test('change the calibrated walk a little, in space and pace alone, and mix with demographics', async () => {
    const demographics = { elder: { share: '50%', when: 'temperament == private', traits: { speed: 1 } } };
    const profile = { traits: { temperament: { private: 1, anxious: 1 } }, slices: { years: { demographics } } };
    const people = await drawn(profile, { count: 40 });
    const kinds = new Set(people.map((one) => STEERING.map((name) => Number(one[name].toFixed(3))).join()));
    expect([...kinds].sort()).toEqual(['3,10,2,0.245,1.05', '3,10,2,0.245,1.407', '3,10,2,0.255,1.34']);
  });

  test('of OCEAN bear on patience, exploring and following', async () => {
    const traits = { patience: 60, agreeableness: 1, openness: 0.5, distractibility: 0.2, extraversion: 1 };
    const [one] = await drawn({ traits });
    expect(one).toMatchObject({ patience: 120, familiarity: 5, distractibility: expect.closeTo(0.3), conformity: 1.5 });
  });

  test('that one crowd sets keep their usual values in another', async () => {
    const crowds = [walkers({ at: [1, 1] }, { escapeProbability: 1 }, 'a'), walkers({ at: [1, 3] })];
    const simulation = await createSimulation(room({}, crowds));
    simulation.step();
    simulation.changeAgent(1, { affectingNeighbours: 0 });
    expect(simulation.describe(2).attributes).toMatchObject({ escapeProbability: 0.4, affectingNeighbours: 3 });
  });

  test.each([
    [{ traits: { temperament: 'privat' } }, /temperament: unknown temperament "privat"; did you mean "private"/],
    [{ traits: { escapeProbability: 40 } }, /must be a number from 0 to 1/],
    [{ traits: { escapeDelay: 'offices' } }, /did you mean "office"/],
    [{ scores: { correlations: [0.9, 0.9, -0.9] } }, /correlations: these three correlations cannot all hold/],
    [{ scores: [[26, 29, 3]] }, /29 is too large/],
    [{ scores: 'answers.csv' }, /loadScenario/],
  ])('%j is refused', async (profile, message) => {
    expect(await refusal(room({}, crowd('people', profile, { at: [1, 1] })))).toMatch(message);
  });
});

describe('scores', () => {
  const SCALES = ['privateSelfConsciousness', 'publicSelfConsciousness', 'socialAnxiety'];

  test.each([
    ['published', [0.25, 0, 0.2]],
    [{ correlations: [-0.5, 0.6, 0.1] }, [-0.5, 0.6, 0.1]],
  ])('%j are drawn with their correlations', async (scores, correlations) => {
    const people = await drawn({ scores }, { count: 3000 });
    const product = (a, b) => mean(people.map((one) => one[SCALES[a]] * one[SCALES[b]]));
    expect([product(0, 1), product(0, 2), product(1, 2)]).toEqual(close(correlations, 1));
    expect([0, 1, 2].map((i) => product(i, i))).toEqual(close([1, 1, 1], 0.7));
  });

  test('of respondents are drawn a whole row at a time', async () => {
    const people = await drawn({ scores: [[31, 15, 12.6], [21, 27, 12.6]] }, { count: 20 }); // prettier-ignore
    expect([...new Set(people.map((one) => SCALES.map((scale) => one[scale]).join()))].sort()).toEqual([
      '-1,2,0',
      '1,-1,0',
    ]);
  });
});

describe('in company', () => {
  async function metresWalked(temperament, companions) {
    const others = walkers({ at: times(companions, (i) => [2, 4 + 2 * i]) }, { speed: 1 }, 'others');
    const crowds = [walkers({ at: [1, 5] }, { temperament, speed: 1.4 }), ...(companions > 0 ? [others] : [])];
    return (await run(room({}, crowds, { duration: 6 }))).track.at(-1).x;
  }

  test.each([
    ['public', 0.88],
    ['private', 1],
    ['anxious', 1.07],
  ])('the %s walk at %f of their pace alone', async (temperament, share) => {
    expect((await metresWalked(temperament, 2)) / (await metresWalked(temperament, 0))).toBeCloseTo(share, 1.2);
  });
});

describe('stress', () => {
  const SENSITIVE = { stressSensitivity: 1 };

  /** The first person's, after each second. */
  async function stressIn(scenario) {
    const levels = [];
    const each = (simulation) =>
      Number.isInteger(simulation.time) &&
      simulation.view.ids.includes(1) &&
      levels.push(simulation.describe(1).attributes.stress);
    await run(scenario, { each, tracks: false });
    return levels;
  }

  const standing = (at, traits = SENSITIVE) => crowd('people', { traits }, { at });

  test('in an area rises at a limited rate to what is perceived, and then fades', async () => {
    const areas = { din: { shape: rect(0, 0, 5, 5), attributes: { stressor: 0.25 } } };
    const events = [{ at: 10, set: 'din.stressor = 0' }];
    const levels = await stressIn(room({ areas }, standing([2, 2]), { duration: 40, events }));
    expect([1, 9, 19, 39].map((second) => levels[second])).toEqual(close([0.2, 0.5, 0.3, 0]));
    expect(await stressIn(room({ areas }, standing([6, 2]), { duration: 3 }))).toEqual([0, 0, 0]);
  });

  test('from a point falls off with distance', async () => {
    const objects = [{ name: 'drill', at: [0, 5], attributes: { stressor: 1, stressReach: 8 } }];
    const at = async (x) => (await stressIn(room({ objects }, standing([x, 5]), { duration: 15 }))).at(-1);
    expect([await at(2), await at(6), await at(9)]).toEqual(close([Math.sqrt(0.75), 0.5, 0]));
  });

  test('comes of more neighbours than someone tolerates', async () => {
    const ring = [[5, 5], ...times(6, (i) => [5 + Math.cos(i), 5 + Math.sin(i)])];
    const tolerating = async (crowdTolerance) =>
      (await stressIn(room({}, standing(ring, { ...SENSITIVE, crowdTolerance }), { duration: 10 }))).at(-1);
    expect([await tolerating(4), await tolerating(6)]).toEqual(close([0.5, 0]));
  });

  test.each(['walking', 'orca'])('hurries those who are late, under %s', async (motion) => {
    const leavesAt = async (by, traits) => {
      const late = crowd('late', { traits, ambitions: { catch: { want: 'gone', by } } }, { at: [1, 5] });
      return (await run(room({}, late, { motion }))).events('leave')[0].time;
    };
    const calm = await leavesAt(15, {});
    expect(await leavesAt(200, SENSITIVE)).toBe(calm);
    expect(await leavesAt(15, SENSITIVE)).toBeLessThan(0.95 * calm);
  });
});

import { createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, exit, isIn, rect, room, run, thing, walkers, worstOverlap } from './scenes.js';

async function drawn(profile, count = 3000, more = {}) {
  const world = { walkable: rect(0, 0, 80, 80), ...more.world };
  const simulation = await createSimulation({
    seed: 2,
    world,
    crowds: [{ name: 'people', profile, socket: { ...more.socket, spawn: { area: rect(0, 0, 80, 80), count } } }],
  });
  simulation.step();
  return [...simulation.view.ids].map((id) => simulation.describe(id));
}

const shareOf = (people, holds) => people.filter(holds).length / people.length;
const belongs = (name) => (person) => person.demographics.includes(name);
const near =
  (value, tolerance = 0.03) =>
  (actual) =>
    Math.abs(actual - value) < tolerance;
const entries = async (spawn, more = {}, socket = {}) => {
  const { events } = await run(
    room(
      more.world ?? {},
      { name: 'people', profile: more.profile ?? 'walkers', socket: { ...socket, spawn } },
      { duration: 100, ...more.scenario },
    ),
  );
  return events('enter').map(({ time }) => time);
};

test.each([
  [{ normal: [10, 2] }, 10, 2],
  [{ uniform: [2, 8] }, 5, Math.sqrt(3)],
  [{ lognormal: ['1 min', 15] }, 60, 15],
  [{ exponential: 4 }, 4, 4],
  [{ weibull: [10, 2] }, 8.862, 4.633],
  [{ 1: '25%', 5: '75%' }, 4, Math.sqrt(3)],
])('the trait %j has its mean and deviation', async (size, mean, deviation) => {
  const values = (await drawn({ traits: { size } })).map(({ attributes }) => attributes.size);
  const average = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length;
  expect(average(values)).toSatisfy(near(mean, 0.07 * deviation));
  expect(Math.sqrt(average(values.map((value) => (value - mean) ** 2)))).toSatisfy(near(deviation, 0.08 * deviation));
});

test('a disabled share goes to the others, or to the default demographic', async () => {
  const profile = (fallback) => ({
    default: { traits: { plain: true } },
    slices: {
      purpose: {
        fallback,
        demographics: {
          shopper: { share: '30%' },
          browser: { share: '40%' },
          thief: { share: '20%', when: 'time > 1000' },
        },
      },
    },
  });
  const [others, left] = [await drawn(profile('others')), await drawn(profile('default'))];
  expect(shareOf([...others, ...left], belongs('thief'))).toBe(0);
  expect(shareOf(others, belongs('shopper'))).toSatisfy(near((0.3 * 0.9) / 0.7));
  expect(shareOf(others, belongs('default'))).toSatisfy(near(0.1));
  expect(shareOf(left, belongs('shopper'))).toSatisfy(near(0.3));
  expect(left.every((person) => person.attributes.plain === belongs('default')(person))).toBe(true);
});

test('a later slice sees the traits and the earlier demographics, and wins', async () => {
  const people = await drawn({
    traits: { age: { child: '50%', adult: '50%' }, speed: 1 },
    slices: {
      mood: { demographics: { keen: { share: '80%', when: 'age == child', traits: { speed: 2 } } } },
      load: {
        demographics: {
          laden: { share: '50%', when: 'keen', traits: { speed: 0.5 } },
          free: { share: '100%', when: 'mood != keen' },
        },
      },
    },
  });
  expect(
    shareOf(
      people.filter(({ attributes }) => attributes.age === 'child'),
      belongs('keen'),
    ),
  ).toSatisfy(near(0.8));
  expect(new Set(people.map(({ demographics, attributes }) => `${demographics} ${attributes.speed}`))).toEqual(
    new Set(['keen 2', 'keen,laden 0.5', 'free 1']),
  );
});

test('a slice named like a need, or like something that a service sets, leaves that attribute alone', async () => {
  const half = { demographics: { keen: { share: '50%' } } };
  const world = { objects: [thing('desk', [1, 1], { buy: { effects: 'ticket = true' } })] };
  const people = await drawn({ slices: { hunger: half, ticket: half } }, 20, { world });
  expect(people.some(({ attributes }) => attributes.hunger || attributes.ticket)).toBe(false);
});

test('a profile overrides all of the one that it extends, and an entity kind lies under both', async () => {
  const more = {
    world: { kinds: { robot: { extends: 'human', attributes: { radius: 0.3, speed: 3 } } } },
    socket: { entity: 'robot' },
  };
  const people = await drawn({ extends: 'Visitors', traits: { speed: 0.9 } }, 200, more);
  expect(new Set(people.map(({ attributes }) => attributes.age))).toEqual(new Set(['child', 'adult', 'elder']));
  expect(new Set(people.map(({ attributes }) => `${attributes.speed} ${attributes.radius}`))).toEqual(
    new Set(['0.9 0.3']),
  );
});

test('a profile overrides the default demographic that it inherits, and the ambitions of the others', async () => {
  const stray = { share: '50%', ambitions: { roam: { want: 'far' } } };
  const parent = { default: { traits: { speed: 2 } }, slices: { habit: { demographics: { stray } } } };
  const profile = { extends: parent, traits: { speed: 1 }, ambitions: { roam: false } };
  const { simulation, agents } = await run(room({}, crowd('people', profile, { count: 20 }), { duration: 1 }));
  for (const [id, { attributes }] of agents)
    expect([attributes.speed, simulation.explain(id).ambitions]).toEqual([1, []]);
  expect(agents.size).toBe(20);
});

test('needs drift, and stay between 0 and 1', async () => {
  const { simulation } = await run(
    room({}, crowd('people', { drift: { thirst: '0.3/min', hunger: '2/min', cash: -1 } }, { at: [[1, 1]] }), {
      duration: 60,
    }),
  );
  expect(simulation.describe(1).attributes).toMatchObject({
    thirst: expect.closeTo(0.3, 1),
    hunger: 1,
    cash: expect.toSatisfy(near(-59.5, 0.6)),
  });
});

test('spawns keep their times', async () => {
  const area = rect(1, 1, 4, 8);
  expect(await entries({ area, rate: '6/min', from: 20, until: 60 })).toEqual([20, 30, 40, 50]);
  expect(await entries({ area, count: 2, from: 5, every: 30, until: 70 })).toEqual([5, 5, 35, 35, 65, 65]);
  expect(await entries({ area, rate: 0.5, count: 3, from: '08:01' }, { scenario: { starts: '08:00' } })).toEqual([
    60, 62, 64,
  ]);
  const poisson = await entries({ area, rate: 2, arrivals: 'poisson' });
  expect(poisson.length).toSatisfy(near(200, 45));
  expect(Math.max(...poisson.slice(1).map((time, i) => time - poisson[i]))).toBeGreaterThan(1.5);
});

test('a shut stream turns people away, and a burst waits for its condition', async () => {
  const more = {
    world: { objects: [{ name: 'gate', at: [1, 1], attributes: { open: false } }] },
    scenario: { events: [{ at: 75, set: 'gate.open' }] },
  };
  const spawn = { area: rect(1, 1, 4, 8), when: 'gate.open' };
  expect(await entries({ ...spawn, rate: 0.1 }, more)).toEqual([80, 90]);
  expect(await entries({ ...spawn, count: 2 }, more)).toEqual([75, 75]);
});

test('a cap holds for its own crowd, and a burst comes in as room is made', async () => {
  const capped = {
    name: 'capped',
    profile: 'walkers',
    socket: { cap: 5, spawn: { area: rect(1, 1, 4, 8), count: 12 } },
  };
  const { summary } = await run(
    room({}, [
      capped,
      walkers({
        at: [
          [1, 1],
          [1, 9],
        ],
      }),
    ]),
  );
  expect(summary).toMatchObject({ peak: 7, spawned: 14, left: 14 });
});

test('people come in only on walkable floor, and wait for room', async () => {
  const wall = rect(0, 5, 1.5, 5);
  const result = await run(room({ obstacles: [wall] }, walkers({ area: rect(-5, 4, 6.5, 5), count: 30 })));
  expect([...result.tracks.values()].every(([first]) => first.x > 0 && !isIn(first, wall))).toBe(true);
  expect([result.summary.left, result.events('enter').at(-1).time > 1]).toEqual([30, true]);
  expect(worstOverlap(result)).toBeLessThan(0.05);
});

test('each agent gets an object of its own, which passes on when it leaves', async () => {
  const kinds = { desk: { services: { work: { takes: 3, requires: 'self.owner == me', effects: 'done += 1' } } } };
  const objects = [2, 5, 8].map((y) => ({ name: 'desk', kind: 'desk', at: [10, y] }));
  const profile = { ambitions: { work: { want: 'done >= 2' }, leave: { want: 'gone', urgency: 0.1 } } };
  const { events } = await run(
    room(
      { kinds, objects },
      { name: 'staff', profile, socket: { cap: 3, owns: 'desk', spawn: { area: rect(1, 1, 3, 8), count: 6 } } },
    ),
  );
  const pairs = new Set(events('finish').map(({ agent, handle }) => `${agent} ${handle}`));
  expect([events('finish').length, pairs.size, new Set([...pairs].slice(0, 3).map((pair) => pair[2])).size]).toEqual([
    12, 6, 3,
  ]);
});

test('who comes does not depend on what the world offers', async () => {
  const ages = async (objects) => {
    const world = { walkable: rect(0, 0, 20, 10), objects: [exit('out', rect(19, 0, 1, 10)), ...objects] };
    const { agents } = await run({
      duration: 60,
      world,
      crowds: [crowd('people', 'visitors', { area: rect(1, 1, 3, 8), rate: 1, arrivals: 'poisson' })],
    });
    return [...agents.values()].map(({ attributes }) => attributes.speed);
  };
  expect(await ages([thing('tap', [9, 9], { drink: { takes: { uniform: [1, 5] }, effects: 'thirst = 0' } })])).toEqual(
    await ages([]),
  );
});

test('someone with nothing to do stands out of the way, and then stands still', async () => {
  const people = crowd(
    'people',
    { traits: { thirst: 1 }, ambitions: { drink: { want: 'thirst < 0.2' } } },
    { at: [[1, 5]] },
  );
  const { track } = await run(
    room({ objects: [thing('tap', [10, 5], { drink: { effects: 'thirst = 0' } })] }, people, { duration: 90 }),
  );
  expect(Math.hypot(track.at(-1).x - 10, track.at(-1).y - 5)).toBeGreaterThan(1.3);
  expect(track.at(-1)).toMatchObject({ x: track.at(-400).x, y: track.at(-400).y });
});

import { createSimulation, restoreSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, exit, rect, refusal, room, run, thing, walkers, wanting } from '../engine/scenes.js';
import { byFlight, house } from './house.js';

const HALL = rect(0, 0, 20, 10);
const occupants = (spawn, traits) => crowd('occupants', { extends: 'occupants', traits }, spawn);

test.each([1, 5, 20])('smoke of %s per metre slows a walker as in the experiments', async (extinction) => {
  const { track } = await run(
    room({}, walkers({ at: [[1, 5]] }, { speed: 1.2 }), { smoke: { area: HALL, extinction } }),
  );
  const [from, to] = [3, 15].map((at) => track.find(({ x }) => x > at));
  expect((to.x - from.x) / (to.t - from.t)).toBeCloseTo(1.2 * Math.max(0.1, 1 - 0.0807 * extinction), 2);
});

test('smoke is on its own floor, changes by events, and the worst of two counts', async () => {
  const smoke = [
    { name: 'fire', floor: 'first', area: rect(10, 0, 10, 10), extinction: 1, o2: '18%' },
    { floor: 'first', area: rect(14, 0, 6, 10), extinction: 0.5, co: 200 },
  ];
  const simulation = await createSimulation(house({}, { smoke, events: [{ at: 1, set: 'fire.extinction += 2' }] }));
  expect(simulation.smokeAt([15, 5, 4])).toEqual({ extinction: 1, co: 200, co2: 0.04, o2: 18 });
  expect(simulation.smokeAt([15, 5])).toEqual({ extinction: 0, co: 0, co2: 0.04, o2: 20.9 });
  while (simulation.time < 2) simulation.step();
  const again = await restoreSimulation({ ...simulation.save(), state: undefined });
  expect([again.smokeAt([15, 5, 4]).extinction, again.restored.problems]).toEqual([3, []]);
});

test('a dose of one fells someone, who then lies in the way, after a save too', async () => {
  const crowds = [occupants({ at: [[10, 5]] }), walkers({ at: [[1, 5]], from: 100 })];
  const scenario = room({}, crowds, { duration: 130, smoke: { area: rect(9, 4, 2, 2), co: 20_000, co2: 2 } });
  const { events, simulation, tracks, summary } = await run(scenario);
  const perMinute = (2.764e-5 * 20_000 ** 1.036 * Math.exp(0.1903 * 2 + 2.0004)) / 7.1;
  expect(events('incapacitated')).toMatchObject([{ agent: 1, time: expect.closeTo(60 / perMinute, -0.1) }]);
  expect(summary).toMatchObject({ left: 1, doses: { overLimit: 1, incapacitated: 1 } });
  expect(tracks.get(1).at(-1)).toMatchObject({ x: 10, y: 5 });
  expect(Math.min(...tracks.get(2).map(({ x, y }) => Math.hypot(x - 10, y - 5)))).toBeGreaterThan(0.28);
  const again = await restoreSimulation({ ...simulation.save(), state: undefined });
  again.setAlarm();
  for (let second = 0; second < 20; second++) again.advance(1);
  expect([[...again.view.posture], again.explain(1).alarm, again.summary().doses.incapacitated]).toEqual([
    [2],
    'incapacitated',
    1,
  ]);
});

test('smoke alerts those who see it, and not those behind a wall', async () => {
  const crowds = occupants(
    {
      at: [
        [8, 5],
        [11, 5],
      ],
    },
    { escapeDelay: 2 },
  );
  const { events, summary } = await run(
    room({ obstacles: [rect(10, 0, 0.2, 9)] }, crowds, {
      duration: 30,
      smoke: { area: rect(0, 0, 7, 10), extinction: 0.6 },
    }),
  );
  expect([events('escape').map(({ agent }) => agent), summary.alarmAt < 10]).toEqual([[1], true]);
});

test('people turn from smoke to another exit, and to other stairs', async () => {
  const world = {
    walkable: rect(0, 0, 40, 4),
    objects: [exit('near', rect(0, 0, 0.5, 4)), exit('far', rect(39.5, 0, 0.5, 4))],
  };
  const smoke = { area: rect(0, 0, 10, 4), extinction: 2 };
  const { summary } = await run({ world, smoke, crowds: [walkers({ area: rect(14, 0, 4, 4), count: 10 })] });
  expect(summary.exits.far.people).toBe(10);
  const onSouthFlight = { floor: 'first', area: rect(3, 1, 7, 2), extinction: 3 };
  expect(byFlight(await run(house({}, { smoke: onSouthFlight })))[1]).toBeGreaterThan(7);
});

test('with no other way, people go through it', async () => {
  const { summary } = await run(
    room({}, walkers({ at: [[1, 5]] }), { smoke: { area: rect(8, 0, 5, 10), extinction: 5 } }),
  );
  expect(summary.left).toBe(1);
});

test.each([
  [0.1, [], true],
  [0.5, [], false],
  [0.5, ['lit'], true],
])('through %s per metre a sign at 10 m with the properties %j is seen: %s', async (extinction, properties, isSeen) => {
  const stranger = wanting('gone', { speed: 0 }, { at: [[2, 5]] });
  stranger.profile.knows = 'by sight';
  const objects = [thing('board', [12, 5], { read: { takes: 1 } }, { properties })];
  const { simulation } = await run(room({ objects }, stranger, { duration: 1, smoke: { area: HALL, extinction } }));
  expect(JSON.stringify(simulation.sightOf(1).beliefs).includes('board')).toBe(isSeen);
});

test.each([
  [{ area: 'kitchn' }, /smoke.*area.*unknown area "kitchn"/],
  [{ area: HALL, o2: 120 }, /o2.*percentage/],
  [{ fds: 'case.smv' }, /fds.*loaded from a file/],
])('%j is refused', async (smoke, message) => {
  expect(await refusal(room({ areas: { kitchen: HALL } }, [], { smoke }))).toMatch(message);
});

import { expect, test } from 'vitest';
import { rect, refusal } from '../engine/scenes.js';
import { open, reload } from './green.js';

const HOUR = 3600;

const hamlet = {
  starts: '18:00',
  day: '20 min',
  world: {
    walkable: rect(0, 0, 40, 6),
    objects: [
      {
        name: 'bed',
        at: [2, 2],
        services: { sleep: { takes: { until: ['clock >= 06:00', 'clock < 22:00'] }, effects: 'nights += 1' } },
      },
      {
        name: 'table',
        at: [5, 2],
        services: { dine: { takes: '1 h' }, nibble: { takes: 4 }, lunch: { takes: '5 min' } },
      },
      { name: 'bell', at: [9, 2], attributes: { rung: 0 }, services: {} },
    ],
  },
  crowds: [
    {
      name: 'folk',
      profile: {
        traits: { speed: 1.25, thirst: 0 },
        drift: { thirst: '0.02/h' },
        ambitions: { sleep: { want: 'nights += 1', when: 'clock >= 22:00', every: '12 h' } },
      },
      socket: { spawn: { at: [1, 4] } },
    },
  ],
  events: [{ at: '19:00', every: '24 h', set: 'bell.rung += 1' }],
};

test('in a day of 20 minutes people walk at their own speed, and their needs go by the clock', async () => {
  const { simulation, play, at } = await open(hamlet);
  play(1);
  simulation.command(1, { walkTo: [39, 4] });
  play(20);
  expect(at(1)[0]).toBeCloseTo(26, -0.3);
  play(29);
  expect([simulation.clock, simulation.day]).toEqual([19 * HOUR, 1200]);
  expect(simulation.describe(1).attributes.thirst).toBeCloseTo(0.02, 2);
});

test.each([
  ['dine', 50],
  ['lunch', 10],
  ['nibble', 4],
])('the service "%s" then takes %d s', async (service, seconds) => {
  const { simulation, play, events } = await open(hamlet);
  play(0.1);
  simulation.command(1, { use: 'table', service });
  play(60);
  expect(events('finish')[0].time - events('start')[0].time).toBeCloseTo(seconds);
});

test('nights are skipped with all that happens in them, and the clock outlasts a load', async () => {
  const { simulation, events } = await open(hamlet);
  simulation.skipTo('05:00');
  expect([simulation.clock, simulation.describe(1).service]).toEqual([expect.closeTo(5 * HOUR), 'sleep']);
  simulation.direction.say('at 08:00 folk wait 1 s');
  simulation.skipTo('08:30');
  expect(events('accepted')[0].time).toBe(700);
  simulation.skipTo('07:00');
  expect([simulation.describe(1).attributes.nights, simulation.describeObject('bell').attributes.rung]).toEqual([2, 2]);
  expect((await reload(simulation)).simulation.clock).toBeCloseTo(7 * HOUR);
});

test('a day needs a time to start at', async () => {
  expect(await refusal({ ...hamlet, starts: undefined, events: [] })).toMatch(/^day: .* starts/);
});

// Ambitions, engines, scripts, alarms and orders share one stack, and nobody on it freezes without an event.
import fc from 'fast-check';
import { createSimulation, restoreSimulation } from 'throngway';
import { LIMITS } from 'throngway/format';
import { describe, expect, onTestFinished, test } from 'vitest';
import { everything } from '../engine/everything.js';
import { crowd, exit, rect, thing } from '../engine/scenes.js';
import { guided, play, station } from './station.js';

test('an order interrupts an agent engine, which then decides again', async () => {
  const outcomes = [];
  const think = (agent) => {
    if (agent.outcome) outcomes.push(agent.outcome);
    else if (!agent.busy && outcomes.length === 0) agent.use('counter');
  };
  const scenario = station('at 1 Laura reads the timetable', [guided('Laura', {}, 1, { control: 'own' })]);
  const simulation = await createSimulation(scenario, { agentEngines: { own: { think } } });
  const finished = [];
  simulation.on('finish', ({ service }) => finished.push(service));
  while (simulation.time < 20) simulation.step();
  expect([finished, outcomes]).toEqual([['read', 'buy ticket'], ['done']]);
});

test('someone who is taken over while fleeing stands, and flees again when released', async () => {
  const rules = 'at 1 sound the alarm\nat 2 take over Laura\nat 20 release Laura';
  const run = await play(station(rules, [guided('Laura', { escapeDelay: 0 })]));
  expect(run.of('escape')[0].time).toBeLessThan(2);
  expect(run.of('leave')[0].time).toBeGreaterThan(22);
});

test('a guided person who is stopped during an alarm flees again after their next order', async () => {
  const rules = 'at 1 sound the alarm\nat 2 Laura stops\nat 5 Laura calls';
  expect((await play(station(rules, [guided('Laura', { escapeDelay: 0 })]))).deeds).toBe('Laura: call, leave');
});

test('a group that flees does not wait for a member who is under orders', async () => {
  const family = crowd('family', { groupSize: 3, traits: { escapeDelay: 2 } }, { area: rect(1, 1, 2, 3), count: 3 });
  const run = await play(station('at 1 sound the alarm\nat 2 person 1 sits for 1 h', [family]));
  expect(
    run
      .of('leave')
      .map(({ agent }) => agent)
      .sort(),
  ).toEqual([2, 3]);
});

test('whatever is said and whenever, each order that someone accepts ends once', async () => {
  const whom = fc.constantFrom('everyone', 'the strangers', 'half of the visitors', 'the guards', 'the patrol');
  const what = fc.constantFrom(
    ...[
      'must go to the lounge',
      'must use the button',
      'must withdraw 6 cash',
      'must sit for 5 s',
      'must get a ticket',
    ],
    ...['must follow the patrol', 'must wait until the alarm rings', 'must wait', 'must stop', 'must leave'],
  );
  const text = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(whom, what, fc.constantFrom('', ' urgently')).map(([a, b, c]) => `${a} ${b}${c}`),
    },
    fc.tuple(fc.constantFrom('take over', 'release'), whom).map((words) => words.join(' ')),
    fc.constantFrom('sound the alarm', 'stop the alarm', 'close the door'),
  );
  const crowds = everything.crowds.filter(({ name }) => name !== 'rush');
  const property = fc.asyncProperty(fc.array(text, { minLength: 12, maxLength: 12 }), async (texts) => {
    const says = Object.fromEntries([...texts, 'everyone stops'].map((said, i) => [10 + 5 * i, said]));
    const run = await play({ ...everything, crowds, rules: [], duration: 71 }, says);
    const ofOrders = (...types) =>
      run.events
        .flatMap(({ type, agent, detail }) => (types.includes(type) && !detail.startsWith('its path') ? agent : []))
        .sort();
    expect(ofOrders('done', 'failed')).toEqual(ofOrders('accepted'));
  });
  await fc.assert(property, { seed: 1, numRuns: 6 });
});

describe('nobody freezes without an event', () => {
  const room = (objects, profile, more) => ({
    duration: 150,
    world: { walkable: rect(0, 0, 20, 4), objects },
    crowds: [crowd('Laura', profile, { at: [2, 2] })],
    ...more,
  });
  const door = exit('door', rect(19, 1, 1, 2));

  test.each([
    ['no exit', []],
    ['an exit that is not for them', [{ ...door, requires: 'badge' }]],
  ])('fleeing with %s', async (_, objects) => {
    const profile = { extends: 'occupants', traits: { escapeDelay: 0 } };
    const run = await play(room(objects, profile, { events: [{ at: 1, alarm: true }] }));
    expect(run.of('unreachable')).toMatchObject([{ ambition: 'escape' }]);
  });

  test('making no headway', async () => {
    const run = await play(room([door], { extends: 'walkers', traits: { speed: 0 } }));
    expect(run.of('stuck')).toMatchObject([{ object: 'door', time: expect.closeTo(123, -1) }]);
  });

  test('an order that gets nowhere fails, and is not taken for done', async () => {
    const run = await play(room([door], { traits: { speed: 0 } }, { rules: 'Laura goes to 12, 2' }));
    expect([run.told('done'), run.told('failed')]).toEqual([
      [],
      ['failed: Laura goes to 12, 2: it is stuck on the way'],
    ]);
  });

  test('waiting in a queue is not being stuck', async () => {
    const desk = thing('desk', [10, 2], { ask: { takes: 140, effects: 'told' } });
    const askers = crowd('askers', { ambitions: { ask: { want: 'told' } } }, { area: rect(1, 1, 3, 2), count: 4 });
    const run = await play(room([desk], {}, { crowds: [askers] }));
    expect([run.of('queue').length, run.of('stuck')]).toEqual([3, []]);
  });
});

describe('a flood of orders', () => {
  const hall = {
    world: { walkable: rect(0, 0, 40, 40) },
    crowds: [crowd('folk', {}, { area: rect(0, 0, 40, 40), count: 600 }), guided('Bob')],
  };

  async function flooded(line, count) {
    const simulation = await createSimulation(hall);
    simulation.step();
    simulation.direction.say(`${line}\n`.repeat(count), { by: 'flooder' });
    return simulation;
  }

  test('is held once for all, spread over steps, and holds up no other speaker', async () => {
    const simulation = await flooded('the folk wait 1 h', 200);
    simulation.direction.say('Bob waits 1 s', { by: 'other' });
    const [accepted, answers] = [[], []];
    simulation.on('accepted', ({ time }) => accepted.push(time));
    simulation.direction.on('answer', (answer) => answers.push(answer));
    for (let step = 0; step < 4; step++) simulation.step();
    expect(accepted).toHaveLength(100 * 600 + 1);
    expect(new Set(accepted).size).toBe(2);
    expect(answers.find(({ by }) => by === 'other').time).toBe(0.1);
    const failed = answers.filter(({ type }) => type === 'failed');
    expect([failed.length, failed[0].reason]).toEqual([100, '100 orders are waiting already (600 of 600)']);
    expect(JSON.stringify(simulation.save().state.minds).match(/the folk wait/g)).toHaveLength(100);
  });

  /** The reasons for which orders fail under a lower limit. The real ones take gigabytes to reach. */
  async function failuresUnder(lower, text) {
    const usual = { ...LIMITS };
    onTestFinished(() => void Object.assign(LIMITS, usual));
    Object.assign(LIMITS, lower);
    const [simulation, reasons] = [await flooded(text, 1), []];
    simulation.direction.on('answer', ({ type, reason }) => type === 'failed' && reasons.push(reason));
    for (let step = 0; step < 3; step++) simulation.step();
    return reasons;
  }

  test('that rules give to single people stops at the limit, and one for everyone present', async () => {
    const reasons = await failuresUnder(
      { ordersUnderWay: 700 },
      'any of the folk who is an adult waits 1 h\n'.repeat(3),
    );
    expect(reasons).toEqual(Array(3 * 600 - (700 + 601)).fill('too many orders are under way'));
  });

  test('of facts stops at the limit, where one that is held can still be said again', async () => {
    const text = ['late', 'lost', 'angry', 'late']
      .map((word) => `any of the folk who is an adult is ${word}`)
      .join('\n');
    expect(await failuresUnder({ facts: 1000 }, text)).toEqual(
      Array(3 * 600 - 1000).fill('people hold 1000 facts already'),
    );
  });

  test('of rules fires each for everyone in the end, across a save', async () => {
    const first = await flooded('any of the folk who is an adult is late', 100);
    let fired = 0;
    const step = (simulation) => {
      simulation.direction.on('answer', ({ type }) => (fired += type === 'fired'));
      simulation.step();
      return fired;
    };
    expect(step(first)).toBeLessThan(51_000);
    expect(step(await restoreSimulation(first.save()))).toBe(100 * 600);
  });
});

import fc from 'fast-check';
import { createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, isIn, LEAVE, rect, room, run, thing, times, wanting } from './scenes.js';

const atm = thing('ATM', [5, 9], { withdraw: { takes: 2, effects: 'cash += 10' } });
const seller = (name, at, price, effects) =>
  thing(name, at, { [name]: { takes: 2, requires: `cash >= ${price}`, effects: [`cash -= ${price}`, effects] } });
const plan = async (objects, want, traits, world) =>
  (await run(room({ objects, ...world }, wanting(want, traits)))).used();

test('a dear ticket takes three withdrawals', async () => {
  expect(await plan([atm, seller('ticket', [12, 9], 25, 'ticket')], 'ticket')).toEqual([
    'withdraw',
    'withdraw',
    'withdraw',
    'ticket',
  ]);
});

test('a relative desire counts from what the agent has, once', async () => {
  const { used, last } = await run(
    room({ objects: [atm, seller('hat', [12, 9], 10, 'hats += 1')] }, wanting('hats += 2', { hats: 5, cash: 10 })),
  );
  expect(used()).toEqual(['hat', 'withdraw', 'hat']);
  expect(last.get(1).attributes).toMatchObject({ hats: 7, cash: 0 });
});

test('needs that undo each other are met in an order that works', async () => {
  const objects = [
    thing('shower', [5, 9], { wash: { effects: ['clean', 'dressed = false'] } }),
    thing('wardrobe', [3, 5], { dress: { effects: 'dressed' } }),
  ];
  expect(await plan(objects, 'dressed and clean')).toEqual(['wash', 'dress']);
});

test('either side of an "or" will do', async () => {
  expect(await plan([atm], 'cash >= 20 or ticket')).toEqual(['withdraw', 'withdraw']);
});

test('a cycle of requirements is no plan, and does no harm', async () => {
  const objects = [
    thing('hen', [5, 9], { lay: { requires: 'hens > 0', effects: 'eggs += 1' } }),
    thing('nest', [9, 9], { hatch: { requires: 'eggs > 0', effects: 'hens += 1' } }),
  ];
  const { used, summary } = await run(room({ objects }, wanting('eggs > 0')));
  expect([used(), summary.left]).toEqual([[], 1]);
});

test('the cheaper chain is chosen, by walk and by time', async () => {
  const source = (name, at, takes) => thing(name, at, { [name]: { takes, effects: 'thirst = 0' } });
  expect(await plan([source('slow', [3, 5], 60), source('quick', [12, 5], 5)], 'thirst < 0.2', { thirst: 1 })).toEqual([
    'quick',
  ]);
  expect(
    await plan([source('far', [18, 9], 5), source('near', [2, 4], 5)], 'thirst < 0.2', { thirst: 1, speed: 0.8 }),
  ).toEqual(['near']);
});

test("an object's own price decides what the plan needs", async () => {
  const kinds = {
    stall: {
      attributes: { price: 30 },
      services: { buy: { takes: 1, requires: 'cash >= self.price', effects: ['cash -= self.price', 'fed'] } },
    },
  };
  const objects = [
    { name: 'dear', kind: 'stall', at: [3, 5] },
    { name: 'cheap', kind: 'stall', at: [15, 9], attributes: { price: 4 } },
  ];
  const { events } = await run(room({ kinds, objects }, wanting('fed', { cash: 5 })));
  expect(events('finish')).toMatchObject([{ object: 'cheap' }]);
});

test('a plan runs through a reaction and what the reaction requires', async () => {
  const button = thing('button', [8, 9], {
    press: { takes: 1, effects: 'machine.armed', reactions: { object: 'machine', service: 'pour' } },
  });
  const pour = {
    offered: false,
    takes: 3,
    requires: ['self.armed', 'cash >= 5'],
    effects: ['cash -= 5', 'thirst = 0', 'self.armed = false'],
  };
  expect(await plan([atm, button, thing('machine', [9, 9], { pour })], 'thirst < 0.2', { thirst: 1 })).toEqual([
    'withdraw',
    'press',
    'pour',
  ]);
});

test('reactions that set each other off run once each', async () => {
  const echo = (name, x, other) =>
    thing(name, [x, 9], { [name]: { effects: 'echoes += 1', reactions: { object: other, service: other } } });
  expect(await plan([echo('ping', 3, 'pong'), echo('pong', 17, 'ping')], 'echoes >= 2')).toEqual(['ping', 'pong']);
});

test('a plan changes the state of objects when it must', async () => {
  const television = thing('TV', [8, 9], {
    'switch on': { requires: 'fuse.sound', effects: 'self.on' },
    watch: { requires: 'self.on', effects: 'boredom = 0' },
  });
  const fuse = thing('fuse', [3, 1], { mend: { effects: 'self.sound' } });
  expect(await plan([television, fuse], 'boredom < 0.1', { boredom: 1 })).toEqual(['mend', 'switch on', 'watch']);
});

test('a gate on the way adds what it admits by to the plan', async () => {
  const areas = { gate: { shape: rect(14, 0, 1, 10), admits: 'ticket' } };
  const { used, summary } = await run(
    room({ areas, objects: [atm, seller('ticket', [9, 9], 5, 'ticket')] }, wanting('gone')),
  );
  expect([used(), summary.left]).toEqual([['withdraw', 'ticket'], 1]);
});

test('an area offers a service, and keeps out those whom it does not admit', async () => {
  const bank = rect(8, 2, 4, 6);
  const areas = {
    bank: { shape: bank, admits: 'age != child', services: { deposit: { takes: 5, slots: 4, effects: 'saved' } } },
  };
  const people = wanting('saved', { age: { child: 1, adult: 1 } }, { area: rect(1, 1, 4, 8), count: 30 });
  const { agents, tracks, used, summary } = await run(room({ areas }, people));
  for (const [id, { attributes }] of agents) {
    expect([used(id).length, tracks.get(id).some((point) => isIn(point, bank))]).toEqual(
      attributes.age === 'child' ? [0, false] : [1, true],
    );
  }
  expect(summary.left).toBe(30);
});

test('a want to be in a place is met by walking there, after what else it wants', async () => {
  const platform = rect(12, 0, 5, 4);
  const people = crowd(
    'people',
    { ambitions: { wait: { want: 'cash > 0 and in(platform)' } } },
    { area: rect(1, 1, 4, 8), count: 8 },
  );
  const scenario = (obstacles) => room({ obstacles, areas: { platform }, objects: [atm] }, people, { duration: 90 });
  const { tracks, used } = await run(scenario([]));
  expect([used().length, [...tracks.values()].every((track) => isIn(track.at(-1), platform))]).toEqual([8, true]);
  expect((await run(scenario([rect(10, 0, 0.2, 10)]))).events('unreachable')).toHaveLength(8);
});

test('in a requirement, in() asks where the service is used', async () => {
  const kinds = { chair: { services: { sit: { requires: 'in(lounge)', effects: 'rested' } } } };
  const objects = [
    { name: 'near', kind: 'chair', at: [2, 5] },
    { name: 'far', kind: 'chair', at: [14, 2] },
  ];
  const { events } = await run(room({ kinds, objects, areas: { lounge: rect(12, 0, 5, 4) } }, wanting('rested')));
  expect(events('finish')).toMatchObject([{ object: 'far' }]);
});

test('a service hands over a new ambition', async () => {
  const poster = thing('poster', [4, 9], {
    read: { effects: 'informed', gives: { 'see the show': { want: 'shows += 1', urgency: 2 } } },
  });
  expect(await plan([poster, thing('stage', [12, 1], { watch: { effects: 'shows += 1' } })], 'informed')).toEqual([
    'read',
    'watch',
  ]);
});

test('nobody leaves by a service on the way to something else, nor by standing in an exit', async () => {
  const objects = [
    thing('taxi', [3, 5], { ride: { effects: ['gone', 'cash += 50'] } }),
    seller('hat', [19.5, 5], 10, 'hats += 1'),
  ];
  const stayer = (cash) =>
    run(
      room(
        { objects },
        crowd('people', { traits: { cash }, ambitions: { hat: { want: 'hats > 0' } } }, { at: [[1, 5]] }),
        { duration: 40 },
      ),
    );
  for (const [cash, services] of [
    [0, []],
    [10, ['hat']],
  ]) {
    const { used, summary } = await stayer(cash);
    expect([used(), summary.left]).toEqual([services, 0]);
  }
});

test('any chain of prices is paid for exactly, and no requirement is ever broken', async () => {
  const link = fc.record({
    needs: fc.integer({ min: 1, max: 3 }),
    yields: fc.integer({ min: 1, max: 3 }),
    x: fc.integer({ min: 2, max: 17 }),
  });
  const property = fc.asyncProperty(fc.array(link, { minLength: 1, maxLength: 4 }), async (links) => {
    const objects = links.map(({ needs, yields, x }, i) => {
      const price = i === 0 ? [] : [`good${i - 1} >= ${needs}`, `good${i - 1} -= ${needs}`];
      return thing(`shop ${i}`, [x, 1 + 2 * i], {
        trade: { takes: 0.5, requires: price.slice(0, 1), effects: [...price.slice(1), `good${i} += ${yields}`] },
      });
    });
    const { last } = await run(room({ objects }, wanting(`good${links.length - 1} > 0`), { duration: 1800 }), {
      tracks: false,
    });
    const { attributes } = last.get(1);
    expect(attributes[`good${links.length - 1}`]).toBe(links.at(-1).yields);
    links
      .slice(0, -1)
      .forEach(({ yields }, i) => expect(attributes[`good${i}`]).toSatisfy((left) => left >= 0 && left < yields));
  });
  await fc.assert(property, { seed: 3, numRuns: 30 });
});

const twoWishes = (traits, second) =>
  room(
    {
      objects: [
        thing('far', [18, 9], { first: { effects: 'a' } }),
        thing('near', [9, 6], { second: { effects: 'b' } }),
      ],
    },
    crowd(
      'people',
      { traits, ambitions: { a: { want: 'a', urgency: 0.5 }, b: { want: 'b', ...second }, leave: LEAVE } },
      { at: [[1, 5]] },
    ),
  );

test('determination is the margin against switching', async () => {
  const order = async (determination) =>
    (await run(twoWishes({ determination }, { urgency: 'if(stay > 2, 0.8, 0.2)' }))).used();
  expect([await order(0.2), await order(0.4)]).toEqual([
    ['second', 'first'],
    ['first', 'second'],
  ]);
});

test('distractibility is the pull of something passed on the way', async () => {
  const order = async (distractibility) => (await run(twoWishes({ distractibility }, { urgency: 0.3 }))).used();
  expect([await order(0.5), await order(0.2)]).toEqual([
    ['second', 'first'],
    ['first', 'second'],
  ]);
});

test('an ambition can repeat after a rest, or be over once met', async () => {
  const uses = async (terms) => {
    const profile = { drift: { thirst: 0.2 }, ambitions: { drink: { want: 'thirst < 0.5', ...terms } } };
    const objects = [thing('tap', [2, 5], { drink: { takes: 1, effects: 'thirst = 0' } })];
    return (await run(room({ objects }, crowd('people', profile, { at: [[1, 5]] }), { duration: 100 }))).used().length;
  };
  expect([await uses({ once: true }), await uses({ every: '30 s' })]).toEqual([1, 3]);
  expect(await uses({})).toBeGreaterThan(12);
});

test('a deadline calls someone away in time, and lapses if it cannot be kept', async () => {
  const objects = [
    thing('sofa', [2, 5], { doze: { takes: '10 min', effects: 'rested' } }),
    thing('desk', [18, 9], { sign: { takes: 5, effects: 'signed' } }),
  ];
  const until = (by) =>
    run(
      room(
        { objects },
        crowd(
          'people',
          { ambitions: { rest: { want: 'rested' }, sign: { want: 'signed', urgency: 0.1, by } } },
          { at: [[1, 5]] },
        ),
        { starts: '09:00' },
      ),
    );
  const kept = await until('09:03');
  expect(kept.events('interrupt')).toMatchObject([{ service: 'doze' }]);
  expect(kept.events('finish', 'sign')[0].time).toSatisfy((time) => time > 120 && time < 180);
  const missed = await until(3);
  expect([missed.events('missed').length, missed.used()]).toEqual([1, []]);
});

test('an agent explains its ambitions, its plan, and why an ambition has none', async () => {
  const ambitions = {
    drink: { want: 'thirst < 0.2', urgency: 0.9 },
    fly: { want: 'airborne', urgency: 0.8 },
    travel: { want: 'ticket', urgency: 0.5 },
    nap: { want: 'rested', urgency: 0.3, when: 'time > 1 h' },
    leave: LEAVE,
  };
  const bar = thing('bar', [9, 1], { beer: { requires: 'age != child', effects: 'thirst = 0' } });
  const people = crowd('people', { traits: { age: 'child', thirst: 1 }, ambitions }, { at: [[1, 5]] });
  const simulation = await createSimulation(
    room({ objects: [atm, bar, seller('ticket', [12, 9], 25, 'ticket')] }, people),
  );
  times(5, () => simulation.step());
  expect(simulation.explain(1)).toEqual({
    doing: 'going to ATM (withdraw)',
    ambitions: [
      {
        name: 'drink',
        urgency: 0.9,
        state: 'set aside',
        reason: '"beer" requires age != child, which nothing here can bring about',
      },
      { name: 'fly', urgency: 0.8, state: 'set aside', reason: 'nothing here can bring about airborne' },
      { name: 'travel', urgency: 0.5, state: 'pursued' },
      { name: 'nap', urgency: 0.3, state: 'dormant', reason: 'it waits for time > 1 h' },
      { name: 'leave', urgency: 0.1, state: 'eligible', reason: '"travel" comes first' },
    ],
    plan: [
      { object: 'ATM', service: 'withdraw', times: 3 },
      { object: 'ticket', service: 'ticket', times: 1 },
    ],
  });
});

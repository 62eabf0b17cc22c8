import { createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import {
  apart,
  crowd,
  expectAllLeft,
  isIn,
  lengthOf,
  rect,
  room,
  run,
  thing,
  times,
  walkers,
  wanting,
} from './scenes.js';

const thirsty = (count) => wanting('thirst < 0.2', { thirst: 1 }, { area: rect(1, 1, 4, 8), count });
const bar = (cups, more = {}) => ({
  name: 'bar',
  shape: rect(10, 8.5, 3, 1),
  attributes: { cups },
  services: {
    pour: { takes: 6, slots: 3, requires: 'self.cups > 0', effects: ['self.cups -= 1', 'thirst = 0'], ...more },
  },
});
const at = (time, act) => (simulation) => simulation.time === time && act(simulation);

test('kinds inherit, mix in modules and take attributes from their material', async () => {
  const world = {
    materials: { wood: { burns: true, weight: 5 } },
    modules: {
      seat: { services: { sit: { takes: 9, effects: 'tiredness = 0' } } },
      dry: { attributes: { wet: false } },
    },
    kinds: {
      furniture: { material: 'wood', services: { shove: { effects: 'moved' } } },
      bench: {
        extends: 'Furniture',
        modules: ['seat', 'dry'],
        attributes: { weight: 40 },
        services: { shove: false, sit: { slots: 2 } },
      },
    },
    objects: [{ name: 'pew', kind: 'bench', at: [5, 5], attributes: { wet: true } }],
  };
  const { simulation, events } = await run(
    room(
      world,
      wanting(
        'tiredness < 0.1',
        { tiredness: 1 },
        {
          at: [
            [4, 4],
            [4, 6],
          ],
        },
      ),
    ),
  );
  expect(simulation.describeObject('pew')).toMatchObject({
    services: ['sit'],
    attributes: { material: 'wood', burns: true, weight: 40, wet: true },
  });
  expect(events('finish').map(({ time }) => time)).toSatisfy(([a, b]) => a > 9 && b < 13);
});

test('an object reaches what contains it and what owns it, and what it contains goes with it', async () => {
  const world = {
    areas: { shop: { shape: rect(8, 6, 6, 4), attributes: { stock: 2 } } },
    objects: [
      thing('stall', [10, 8], {
        buy: { requires: 'container.stock > 0', effects: ['container.stock -= 1', 'owner.till += 3', 'thirst = 0'] },
      }),
      { name: 'firm', at: [1, 9], attributes: { till: 0 }, owns: 'stall' },
      { name: 'cart', at: [3, 1], contains: 'apple' },
      { name: 'apple', at: [3, 1.5] },
    ],
  };
  const { simulation } = await run(room(world, thirsty(5)));
  expect(simulation.describeObject('firm').attributes.till).toBe(6);
  simulation.moveObject('cart', { at: [6, 2] });
  expect(simulation.describeObject('apple').at).toEqual([6, 2.5]);
  simulation.removeObject('cart');
  expect(() => simulation.describeObject('apple')).toThrow(/unknown object/);
});

test('an object that is moved is in the area that it has come to, however many there are', async () => {
  const areas = Object.fromEntries(times(19, (i) => [`aisle ${i}`, rect(i, 0, 1, 10)]));
  const simulation = await createSimulation(room({ areas, objects: [{ name: 'trolley', at: [2.5, 5] }] }, []));
  simulation.moveObject('trolley', { at: [7.5, 5] });
  expect(simulation.describeObject('trolley').container).toBe(simulation.describeObject('aisle 7').handle);
});

test('a built-in kind that is given a parent keeps what it had', async () => {
  const kinds = { thing: { attributes: { lit: true } }, exit: { extends: 'thing' }, human: { extends: 'thing' } };
  const { summary, agents } = await run(room({ kinds }, walkers({ at: [17, 5] })));
  expect([summary.left, agents.get(1).attributes]).toEqual([1, expect.objectContaining({ lit: true, radius: 0.15 })]);
});

test('slots are kept to, each at its own place beside the object, and the queue is served in order', async () => {
  const { events, tracks, summary } = await run(room({ objects: [bar(99)] }, thirsty(15)));
  const [starts, finishes] = [events('start'), events('finish')];
  const placeOf = ({ agent }, time) => tracks.get(agent).find(({ t }) => t >= time);
  for (const start of starts) {
    const others = starts.filter(
      (other) => other !== start && other.time <= start.time && other.time + 6 > start.time + 0.05,
    );
    expect(others.length).toBeLessThan(3);
    expect(placeOf(start, start.time + 2)).toSatisfy((point) => isIn(point, rect(10, 7.8, 3, 0.7)));
    for (const other of others)
      expect(apart(placeOf(other, start.time), placeOf(start, start.time))).toBeGreaterThan(0.4);
  }
  const order = events('queue').map(({ agent }) => starts.findIndex((start) => start.agent === agent));
  order.forEach((place, i) => expect(Math.abs(place - 3 - i)).toBeLessThan(3));
  expect([finishes.length, summary.left]).toEqual([15, 15]);
});

test('stock is set aside at the start, so the last cup is sold once', async () => {
  const { simulation, used, summary } = await run(room({ objects: [bar(4)] }, thirsty(12)));
  expect([used().length, simulation.describeObject('bar').attributes.cups, summary.left]).toEqual([4, 0, 12]);
});

test('an interruption releases the stock and the slot', async () => {
  const each = (simulation) =>
    [...simulation.view.ids].forEach(
      (id) => id === 1 && simulation.explain(id).doing.startsWith('using') && simulation.removeAgent(id),
    );
  const { events } = await run(
    room(
      { objects: [bar(1, { slots: 1 })] },
      crowd(
        'people',
        { traits: { thirst: 1 }, ambitions: { drink: { want: 'thirst < 0.2' } } },
        {
          at: [
            [11, 7],
            [1, 1],
          ],
        },
      ),
      { duration: 60 },
    ),
    { each },
  );
  expect(events('interrupt')).toMatchObject([{ agent: 1 }]);
  expect(events('finish')).toMatchObject([{ agent: 2 }]);
});

test('nobody goes on queuing for cash once the coffee is gone', async () => {
  const objects = [
    thing('ATM', [6, 1], { withdraw: { takes: 20, effects: 'cash += 5' } }),
    bar(99, { requires: ['self.cups > 0', 'cash > 0'] }),
  ];
  const { events, summary } = await run(room({ objects }, thirsty(10), { events: [{ at: 30, set: 'bar.cups = 0' }] }));
  expect([events('start', 'withdraw').length, summary.left]).toEqual([2, 10]);
});

test('people come and wait for an opening time, and repeating events restock', async () => {
  const events = [{ every: '1 min', until: '08:02', set: 'bar.cups += 2' }];
  const people = crowd(
    'people',
    { traits: { thirst: 1 }, ambitions: { drink: { want: 'thirst < 0.2' } } },
    { area: rect(1, 1, 4, 8), count: 9 },
  );
  const result = await run(
    room({ objects: [bar(2, { opens: 'clock >= 08:00:40' })] }, people, { starts: '8:00', events }),
  );
  const starts = result.events('start');
  expect(starts.slice(0, 2)).toMatchObject([{ time: 40 }, { time: 40 }]);
  expect(starts[0].waited).toBeGreaterThan(20);
  expect(starts).toHaveLength(6);
});

test('a service lasts until its condition, or for a drawn time', async () => {
  const lasting = async (takes) => {
    const { events } = await run(room({ objects: [bar(99, { takes, slots: 'unlimited' })] }, thirsty(6)));
    return events('finish').map(({ agent, time }) => ({
      time,
      seconds: time - events('start').find((start) => start.agent === agent).time,
    }));
  };
  expect((await lasting({ until: 'time >= 50' })).map(({ time }) => time)).toEqual(times(6, () => 50));
  const drawn = (await lasting({ uniform: ['5 s', 15] })).map(({ seconds }) => seconds);
  expect(drawn).toSatisfy((all) => new Set(all).size > 3 && all.every((seconds) => seconds > 4.9 && seconds < 15.1));
});

test('users stand at the places that a service gives', async () => {
  const piano = thing(
    'piano',
    [10, 5],
    { play: { takes: 9, stands: [[2, 1]], effects: 'played' } },
    { facing: 'north' },
  );
  const { track, events } = await run(room({ objects: [piano] }, wanting('played')));
  expect(
    apart(
      track.find(({ t }) => t >= events('finish')[0].time),
      { x: 9, y: 7 },
    ),
  ).toBeLessThan(0.15);
});

test('an object added while it runs is used at once by those who had given up', async () => {
  const people = crowd(
    'people',
    { traits: { thirst: 1 }, ambitions: { drink: { want: 'thirst < 0.2' } } },
    { at: [[11, 6]] },
  );
  const { events } = await run(room({}, people), { each: at(150, (simulation) => simulation.addObject(bar(5))) });
  expect(events('start')[0].time).toSatisfy((time) => time > 150 && time < 154);
});

test('people follow an object that moves, and turn to another when one is removed', async () => {
  const tap = (name, point) => thing(name, point, { drink: { takes: 4, effects: 'thirst = 0' } });
  const scenario = (events) =>
    room(
      { objects: [tap('near', [5, 5]), tap('far', [19, 9.5])] },
      wanting('thirst < 0.2', { thirst: 1, speed: 0.7 }),
      { events },
    );
  const moved = await run(scenario([{ at: 2, move: { object: 'near', at: [3, 1] } }]));
  expect(
    apart(
      moved.track.find(({ t }) => t > moved.events('start')[0].time),
      { x: 3, y: 1 },
    ),
  ).toBeLessThan(0.5);
  const removed = await run(scenario([{ at: 7, remove: 'near' }]));
  expect([removed.events('interrupt')[0].object, removed.events('finish')[0].object]).toEqual(['near', 'far']);
  expect(removed.summary.services.map(({ object, uses }) => `${object} ${uses}`)).toEqual([
    'near 1',
    'far 1',
    'east 1',
  ]);
});

test('a solid object dropped in the way is gone round, and pushes out whoever it lands on', async () => {
  const crate = { name: 'crate', shape: rect(8, 2, 2, 6) };
  const ahead = await run(room({}, walkers({ at: [[1, 5]] }), { events: [{ at: 1, add: crate }] }));
  expectAllLeft(ahead, 1);
  expect(lengthOf(ahead.track)).toBeGreaterThan(18.8);
  const under = await run(room({}, walkers({ at: [[8.5, 5]] }), { events: [{ at: 0.1, add: crate }] }));
  expect([under.summary.left, under.track.slice(1).some((point) => isIn(point, crate.shape))]).toEqual([1, false]);
});

test('a refused change leaves the world as it was', async () => {
  const simulation = await createSimulation(room({ objects: [bar(3)] }, thirsty(2)));
  const before = simulation.layout();
  expect(() => simulation.addObject(thing('tap', [1, 1], { drink: { requires: 'barr.cups > 0' } }))).toThrow(
    /did you mean "bar"/,
  );
  expect(() => simulation.moveObject('bar', { floor: 'attic' })).toThrow(/unknown floor/);
  expect(simulation.layout()).toEqual(before);
});

test('listeners may change the world and the people', async () => {
  const simulation = await createSimulation(
    room(
      { objects: [bar(0)] },
      wanting(
        'thirst < 0.2',
        {},
        {
          at: [
            [1, 5],
            [1, 6],
          ],
        },
      ),
    ),
  );
  const heard = [];
  simulation.on('enter', ({ agent }) => {
    simulation.changeAgent(agent, { thirst: 1, mood: 'keen' });
    simulation.changeObject('bar', { cups: 9 });
  });
  const stop = simulation.on('finish', ({ agent }) => {
    heard.push(simulation.describe(agent).attributes.mood);
    simulation.removeObject('bar');
    stop();
  });
  while (!simulation.finished) simulation.step();
  expect([heard, simulation.summary().left]).toEqual([['keen'], 2]);
  expect(() => simulation.on('finnish', () => {})).toThrow(/did you mean "finish"/);
});

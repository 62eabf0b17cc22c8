// Services that take two people, and people who go out and come back.
import { createSimulation, Posture, restoreSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import { apart, crowd, exit, isIn, LEAVE, rect, refusal, room, run, thing } from './scenes.js';

const at = (tracks, id, time) => tracks.get(id).find(({ t }) => t >= time);
const BAR = rect(8, 7, 4, 0.8);
const coffee = { takes: 10, slots: 2, provider: 'job == barista', effects: 'thirst = 0' };
const thirsty = (count) =>
  crowd(
    'guests',
    {
      traits: { thirst: 1 },
      ambitions: { drink: { want: 'thirst < 0.5' }, leave: { ...LEAVE, when: 'thirst < 0.5' } },
    },
    { area: rect(1, 1, 5, 4), count },
  );
const baristas = (spawn, more = {}) =>
  crowd('staff', { traits: { job: 'barista' }, ...more }, { area: rect(15, 8, 2, 1), ...spawn });
const bar = (more = {}) => ({ name: 'bar', shape: BAR, facing: 'south', services: { coffee }, ...more });
const cafe = (crowds, objects = [bar()]) => room({ objects }, crowds);

describe('a service with a provider', () => {
  test('waits for one, who serves from behind the counter, one customer at a time', async () => {
    const { events, tracks } = await run(cafe([thirsty(6), baristas({ count: 1, from: 30 })]));
    const [starts, finishes] = [events('start', 'coffee'), events('finish', 'coffee')];
    expect(finishes.map((event) => event.with)).toEqual(Array(6).fill(7));
    expect(starts[0].time).toBeGreaterThan(30);
    starts.slice(1).forEach(({ time }, i) => expect(time).toBeGreaterThanOrEqual(finishes[i].time));
    for (const { agent, time } of starts) {
      expect(at(tracks, agent, time + 5).y).toBeLessThan(7);
      expect(at(tracks, 7, time + 5).y).toBeGreaterThan(7.8);
    }
  });

  test('goes about twice as fast with two', async () => {
    const lastWith = async (count) =>
      (await run(cafe([thirsty(16), baristas({ count })]))).events('finish', 'coffee').at(-1).time;
    expect((await lastWith(1)) / (await lastWith(2))).toBeGreaterThan(1.5);
  });

  test('breaks off when the provider goes, and is given again by the next', async () => {
    const each = (simulation) => {
      const [sale] = simulation.uses();
      if (sale?.with === 2) simulation.removeAgent(2);
    };
    const staff = { ...baristas({}), socket: { spawn: [0, 40].map((from) => ({ at: [[15, 8]], from })) } };
    const { events } = await run(cafe([thirsty(1), staff]), { each });
    expect(events('interrupt')).toMatchObject([{ agent: 1, with: 2 }]);
    expect(events('finish', 'coffee')).toMatchObject([{ agent: 1, with: 3 }]);
  });

  test('stops for a break that is more urgent, which the queue feels', async () => {
    const needs = { drift: { bladder: '1/min' }, ambitions: { go: { want: 'bladder < 0.4', when: 'bladder > 0.9' } } };
    const toilet = thing('toilet', [1, 9], { use: { takes: 15, effects: 'bladder = 0' } });
    const { events } = await run(cafe([thirsty(8), baristas({ count: 1 }, needs)], [bar(), toilet]));
    const [{ time }] = events('start', 'use');
    const sales = events('start', 'coffee').map((event) => event.time);
    expect(sales).toHaveLength(8);
    expect(sales.filter((sale) => sale > time - 5 && sale < time + 20)).toEqual([]);
    expect(sales.at(-1)).toBeGreaterThan(time);
    expect(events('interrupt')).toEqual([]);
  });

  test('is given by a guided person who has been put there', async () => {
    const staff = { ...baristas({ area: undefined, at: [[10, 8.3]] }), control: 'guided' };
    expect((await run(cafe([thirsty(2), staff]))).events('finish', 'coffee')).toHaveLength(2);
  });

  test('loses its customers to a counter that has staff', async () => {
    const services = { coffee: { ...coffee, provider: 'post == self.post' } };
    const near = bar({ name: 'near', shape: rect(2, 7, 2, 0.8), services, attributes: { post: 1 } });
    const far = bar({ name: 'far', shape: rect(14, 6, 2, 0.8), services, attributes: { post: 2 } });
    const { events } = await run(cafe([thirsty(2), baristas({ count: 1 }, { traits: { post: 2 } })], [near, far]));
    expect(events('finish', 'coffee').map(({ object }) => object)).toEqual(['far', 'far']);
  });
});

const chat = { takes: 20, effects: ['boredom = 0', 'self.boredom = 0'] };
const talkers = (spawn, service = chat, more = {}) =>
  crowd(
    'neighbours',
    { traits: { boredom: 1 }, services: { chat: service }, ambitions: { talk: { want: 'boredom < 0.5' } }, ...more },
    spawn,
  );

describe('a service that people offer', () => {
  test('brings two face to face, and changes both', async () => {
    const facing = [];
    const each = (simulation) => {
      if (simulation.time === 25) facing.push(...simulation.view.headings, simulation.describe(2).with);
    };
    const { events, tracks, summary, simulation } = await run(
      room(
        {},
        talkers({
          at: [
            [2, 5],
            [14, 5],
          ],
        }),
      ),
      { each },
    );
    expect(events('finish')).toMatchObject([{ agent: 1, with: 2, service: 'chat', object: undefined }]);
    expect(apart(at(tracks, 1, 25), at(tracks, 2, 25))).toBeCloseTo(1.1, 0);
    expect([Math.cos(facing[0]), Math.cos(facing[1]), facing[2]]).toEqual([
      expect.closeTo(1, 1),
      expect.closeTo(-1, 1),
      1,
    ]);
    expect([1, 2].map((id) => simulation.describe(id).attributes.boredom)).toEqual([0, 0]);
    expect(summary.services).toContainEqual(expect.objectContaining({ handle: 0, service: 'chat', uses: 1 }));
  });

  test('makes a circle of as many as it has slots', async () => {
    const { events, tracks } = await run(
      room({}, talkers({ area: rect(6, 3, 6, 4), count: 4 }, { ...chat, slots: 3 })),
    );
    const starts = events('start');
    expect(starts.map((event) => event.with)).toEqual(Array(3).fill(starts[0].with));
    const spots = [1, 2, 3, 4].map((id) => at(tracks, id, starts[2].time + 3));
    const gaps = spots.flatMap((a, i) => spots.slice(0, i).map((b) => apart(a, b)));
    expect([Math.min(...gaps) > 0.5, Math.max(...gaps) < 1.5]).toEqual([true, true]);
  });

  test('is had only from those who meet what it requires of them', async () => {
    const alike = { ...chat, requires: 'self.team == team' };
    const scenario = room(
      {},
      talkers({ area: rect(2, 2, 14, 6), count: 12 }, alike, { traits: { boredom: 1, team: { red: 1, blue: 1 } } }),
    );
    const { events, agents } = await run(scenario);
    const teams = events('finish').map((event) =>
      [event.agent, event.with].map((id) => agents.get(id).attributes.team),
    );
    expect(teams.length).toBeGreaterThanOrEqual(6);
    expect(teams.filter(([a, b]) => a !== b)).toEqual([]);
  });

  test('is not given in a doorway', async () => {
    const world = { obstacles: [rect(10, 0, 0.3, 4.5), rect(10, 5.5, 0.3, 4.5)] };
    const { events, tracks } = await run(
      room(
        world,
        talkers({
          at: [
            [4, 5],
            [10.1, 5],
          ],
        }),
      ),
    );
    const [{ time }] = events('start');
    expect([1, 2].filter((id) => isIn(at(tracks, id, time + 5), rect(9.6, 4.5, 1.1, 1)))).toEqual([]);
  });

  test('has no key that needs an object', async () => {
    expect(await refusal(room({}, talkers({ count: 1 }, { ...chat, provider: 'true' })))).toMatch(/provider/);
  });
});

const commuters = (spawn, when = 'time > 60 and time < 100 or time > 150') =>
  crowd(
    'commuters',
    {
      traits: { cash: { uniform: [1, 9] } },
      ambitions: { work: { want: 'gone', when: `not (${when})` } },
      returns: { when, effects: 'cash += 100' },
    },
    spawn,
  );

describe('someone who returns', () => {
  test('starts outside until they are due, comes in by the exit, and is the same person each time', async () => {
    const { events, agents, last, tracks, summary, simulation } = await run(room({}, commuters({ at: [[2, 5]] })));
    expect(events('enter')).toMatchObject([
      { agent: 1, object: 'east', time: expect.closeTo(60.5, 0) },
      { agent: 1, object: 'east', time: expect.closeTo(150.5, 0), returning: true },
    ]);
    expect(tracks.get(1)[0].x).toBeGreaterThan(18);
    expect(agents.get(1).attributes.cash).toBeCloseTo(last.get(1).attributes.cash + 100);
    expect(simulation.describe(1).attributes.gone).toBe(false);
    expect(summary).toMatchObject({ spawned: 1, left: 0, present: 1 });
  });

  test('counts `stay` from leaving while away, and stays away when taken out or during an alarm', async () => {
    const profile = { ambitions: { out: { want: 'gone', when: 'stay > 10' } }, returns: { when: 'stay > 30' } };
    const scenario = room(
      {},
      crowd('people', profile, {
        at: [
          [17, 4],
          [17, 6],
        ],
      }),
      { events: [{ at: 70, alarm: true }] },
    );
    const each = (simulation) => simulation.time === 5 && simulation.removeAgent(2);
    const { events } = await run(scenario, { each });
    expect(events('enter').map(({ agent }) => agent)).toEqual([1, 2, 1]);
    expect(events('enter')[2].time - events('leave')[1].time).toBeCloseTo(30.5, 0);
  });

  test('comes by another way when their own is locked', async () => {
    const objects = [exit('west', rect(0, 4, 1, 2))];
    const scenario = room({ objects }, commuters({ at: [[2, 5]] }), {
      events: [{ at: 140, set: 'west.locked = true' }],
    });
    expect((await run(scenario)).events('enter').map(({ object }) => object)).toEqual(['west', 'east']);
  });
});

test('people sit on the seats of a table and face it, with what they carry in the view', async () => {
  const eat = {
    takes: 60,
    posture: 'sitting',
    requires: 'holding == plate',
    effects: ['hunger = 0', 'holding = false'],
  };
  const objects = [
    thing('stove', [2, 2], { cook: { takes: 5, effects: "holding = 'plate'" } }),
    { name: 'table', shape: rect(9, 4, 2, 2), properties: ['table'], services: { eat } },
    { name: 'chair', at: [10, 6.5], properties: ['seat'] },
  ];
  const eater = crowd(
    'eaters',
    { traits: { hunger: 1 }, ambitions: { eat: { want: 'hunger < 0.5' } } },
    { at: [[1, 1]] },
  );
  const { simulation } = await run(room({ objects }, eater, { duration: 40 }));
  const { posture, holding, headings } = simulation.view;
  expect([posture[0], holding[0], Math.sin(headings[0])]).toEqual([Posture.sitting, 'plate', expect.closeTo(-1, 1)]);
  expect(simulation.describe(1).position).toEqual([expect.closeTo(10, 0), expect.closeTo(6.5, 0), 0]);
});

describe('a snapshot', () => {
  const scenario = cafe([
    thirsty(8),
    baristas({ count: 2 }),
    talkers({ area: rect(12, 1, 6, 4), count: 6 }, { ...chat, slots: 2 }, { drift: { boredom: '1/min' } }),
    commuters({ area: rect(2, 8, 3, 1), count: 3 }, 'time > 20 and time < 40 or time > 90'),
  ]);
  const play = (simulation, until) => {
    const events = [];
    simulation.on('*', (event) => events.push(event));
    while (simulation.time < until) simulation.step();
    return events;
  };

  test.each([7.3, 16, 55.5])('taken at %d s goes on exactly, and opens whole in a later release', async (time) => {
    const simulation = await createSimulation(scenario);
    play(simulation, time);
    const snapshot = JSON.parse(JSON.stringify(simulation.save()));
    const [exact, later] = await Promise.all(
      [snapshot, { ...snapshot, engine: 'earlier' }].map((one) => restoreSimulation(one)),
    );
    expect([later.restored.problems, later.uses(), later.summary()]).toEqual([
      [],
      simulation.uses(),
      simulation.summary(),
    ]);
    const [original, again, reopened] = [simulation, exact, later].map((one) => play(one, 150));
    expect(again).toEqual(original);
    expect(exact.view.positions).toEqual(simulation.view.positions);
    const tally = (events) =>
      [
        events.filter(({ type }) => type === 'enter'),
        events.filter(({ type, service }) => type === 'finish' && service === 'coffee'),
      ].map(({ length }) => length);
    expect(tally(reopened)).toEqual(tally(original));
  });
});

import { Activity } from 'throngway';
import { expect, test } from 'vitest';
import {
  apart,
  crossings,
  crowd,
  exit,
  expectAllLeft,
  isIn,
  LEAVE,
  lengthOf,
  rect,
  room,
  run,
  thing,
  times,
  walkers,
  wanting,
  worstOverlap,
} from './scenes.js';

const landing = (floor, x, y) => ({ floor, at: [x, y] });
const storeys = (count) =>
  Object.fromEntries(times(count, (i) => [`${i}`, { elevation: 3 * i, walkable: rect(0, 0, 20, 10) }]));
const flight = (more, from = 0) => ({ from: landing(from, 5, 5), to: landing(from + 1, 15, 5), width: 2, ...more });
const building = (world, from, to, spawn, traits) => ({
  duration: 400,
  world: { floors: storeys(2), ...world, objects: [exit('out', rect(to === 0 ? 0 : 19, 4, 1, 2), { floor: to })] },
  crowds: [walkers({ floor: from, ...spawn }, traits)],
});
const secondsOnFlight = (track) => track.filter(({ z }) => z > 0 && z < 3).length / 10;

test('stairs are slower up than down, and the track carries the height', async () => {
  const up = await run(building({ stairs: [flight()] }, 0, 1, { at: [[2, 5]] }, { speed: 1.34 }));
  const down = await run(building({ stairs: [flight()] }, 1, 0, { at: [[18, 5]] }, { speed: 1.34 }));
  expect([10 / secondsOnFlight(up.track), 10 / secondsOnFlight(down.track)]).toEqual([
    expect.closeTo(0.5, 1),
    expect.closeTo(0.65, 1),
  ]);
  expect(up.track.find(({ x }) => x > 10).z).toBeCloseTo(1.5, 1);
  expect(up.track.at(-1).z).toBe(3);
});

test('a crowd comes down a stairwell of stacked flights without touching', async () => {
  const result = await run(
    building({ floors: storeys(3), stairs: [flight({ width: 1.2 }), flight({ width: 1.2 }, 1)] }, 2, 0, {
      area: rect(0, 0, 20, 10),
      count: 60,
    }),
  );
  expectAllLeft(result, 60);
  expect(worstOverlap(result)).toBeLessThan(0.05);
  for (const track of result.tracks.values())
    expect(track.every(({ z }, i) => i === 0 || Math.abs(z - track[i - 1].z) < 0.1)).toBe(true);
});

test('an escalator carries everyone at its speed, and one way only', async () => {
  const stairs = [flight({ escalator: '0.75 m/s', width: 1 })];
  for (const speed of [0.6, 1.8])
    expect(secondsOnFlight((await run(building({ stairs }, 0, 1, { at: [[2, 5]] }, { speed }))).track)).toBeCloseTo(
      13.3,
      0,
    );
  expect((await run(building({ stairs }, 1, 0, { at: [[18, 5]] }))).events('unreachable')).toHaveLength(1);
});

test('a lift takes everyone, and never more than its capacity', async () => {
  let most = 0;
  const each = ({ view }) => (most = Math.max(most, view.activity.filter((code) => code === Activity.riding).length));
  const scenario = building({ floors: storeys(4), lifts: [{ at: [18, 5], capacity: 5 }] }, 3, 0, {
    area: rect(1, 1, 10, 8),
    count: 14,
  });
  scenario.crowds.push(walkers({ floor: 1, area: rect(1, 1, 10, 8), count: 4 }, {}, 'others'));
  expectAllLeft(await run(scenario, { each }), 18);
  expect(most).toBe(5);
});

const partition = [rect(10, 0, 0.2, 1), rect(10, 2, 0.2, 2.5), rect(10, 5.5, 0.2, 4.5)];
const door = (more) => ({ name: 'door', kind: 'door', shape: rect(10, 4.5, 0.2, 1), ...more });
const through = ({ tracks }) =>
  [
    [4.5, 5.5],
    [1, 2],
  ].map(([low, high]) => crossings(tracks, [10.1, low], [10.1, high]).length);

test.each(['door.open = false', 'door.locked = true'])('after %s a walker takes the other way', async (set) => {
  expect(
    through(
      await run(
        room({ obstacles: partition, objects: [door()] }, walkers({ at: [[1, 5]] }), { events: [{ at: 3, set }] }),
      ),
    ),
  ).toEqual([0, 1]);
});

test('people wait behind a shut door, and go when it opens', async () => {
  const world = { obstacles: [...partition, rect(10, 0, 0.2, 3)], objects: [door({ attributes: { open: false } })] };
  const result = await run(
    room(world, walkers({ area: rect(1, 1, 8, 8), count: 10 }), { events: [{ at: 100, set: 'door.open' }] }),
  );
  expectAllLeft(result, 10);
  expect(crossings(result.tracks, [10.1, 4.5], [10.1, 5.5])).toSatisfy((all) => all[0] > 100 && all.at(-1) < 120);
});

test('someone opens a door that offers it, unless it is locked', async () => {
  const services = { open: { takes: 1, requires: 'not self.locked', effects: 'self.open' } };
  const left = async (locked) => {
    const world = {
      obstacles: [...partition, rect(10, 0, 0.2, 3)],
      objects: [door({ services, attributes: { open: false, locked } })],
    };
    const fromEast = {
      walkable: rect(0, 0, 20, 10),
      ...world,
      objects: [...world.objects, exit('west', rect(0, 4, 1, 2))],
    };
    const results = [
      await run(room(world, walkers({ at: [[1, 5]] }))),
      await run({ duration: 60, world: fromEast, crowds: [walkers({ at: [[18, 5]] })] }),
    ];
    return results.map(({ summary }) => summary.left);
  };
  expect([await left(false), await left(true)]).toEqual([
    [1, 1],
    [0, 0],
  ]);
});

test('a door admits by condition', async () => {
  const crowds = [
    walkers({ area: rect(6, 4, 3, 2), count: 4 }, { staff: true }, 'staff'),
    walkers({ area: rect(6, 4, 3, 2), count: 7 }),
  ];
  expect(through(await run(room({ obstacles: partition, objects: [door({ admits: 'staff' })] }, crowds)))).toEqual([
    4, 7,
  ]);
});

test.each([0, 60])('a door caps its flow, among %d other things that do', async (others) => {
  const areas = Object.fromEntries(
    times(others, (i) => [`stile ${i}`, { shape: rect(12 + i / 10, 0, 0.05, 0.1), flow: 1 }]),
  );
  const world = { areas, obstacles: [...partition, rect(10, 0, 0.2, 3)], objects: [door({ flow: '30/min' })] };
  const result = await run(room(world, walkers({ area: rect(1, 1, 8, 8), count: 40 })));
  expectAllLeft(result, 40);
  const passed = crossings(result.tracks, [10.1, 4.5], [10.1, 5.5]);
  expect(39 / (passed.at(-1) - passed[0])).toSatisfy((flow) => flow > 0.46 && flow < 0.52);
});

test('a slow zone slows people, and is gone round when that is quicker', async () => {
  const walk = (shape) =>
    run(room({ areas: { mud: { shape, pace: '25%' } } }, walkers({ at: [[1, 5]] }, { speed: 1 })));
  expect((await walk(rect(8, 0, 4, 10))).summary.time).toBeCloseTo(30.2, 0);
  expect((await walk(rect(8, 3, 4, 4))).track.some((point) => isIn(point, rect(8, 3, 4, 4)))).toBe(false);
});

test('a one-way passage is taken only its way', async () => {
  const walk = (oneWay) =>
    run(
      room(
        { obstacles: partition, areas: { lane: { shape: rect(9.8, 4.5, 0.6, 1), oneWay } } },
        walkers({ at: [[1, 5]] }),
      ),
    );
  expect([through(await walk('east')), through(await walk('west'))]).toEqual([
    [1, 0],
    [0, 1],
  ]);
});

test('some leave a jam for a longer way, and nobody swings back and forth', async () => {
  const obstacles = [rect(10, 0, 0.2, 0.5), rect(10, 1.5, 0.2, 10.1), rect(10, 12.4, 0.2, 4)];
  const world = { walkable: rect(0, 0, 20, 16), obstacles, objects: [exit('east', rect(19, 11, 1, 2))] };
  const result = await run({ duration: 400, world, crowds: [walkers({ area: rect(0, 8, 9, 8), count: 160 })] });
  expectAllLeft(result, 160);
  expect(crossings(result.tracks, [10.1, 0.5], [10.1, 1.5]).length).toSatisfy((count) => count > 20 && count < 90);
  expect(Math.max(...[...result.tracks.values()].map(lengthOf))).toBeLessThan(60);
});

test('crowds that meet in a door too narrow for two take turns', async () => {
  const way = (name, x, start) => ({
    exit: exit(name, rect(x, 0, 0.5, 10), { requires: `bound == ${name}` }),
    crowd: walkers({ area: rect(start, 0, 7, 10), count: 15 }, { bound: name }, name),
  });
  const ways = [way('east', 19.5, 1), way('west', 0, 12)];
  const obstacles = [rect(9, 0, 2, 4.78), rect(9, 5.22, 2, 5)];
  const world = { walkable: rect(0, 0, 20, 10), obstacles, objects: ways.map((one) => one.exit) };
  expectAllLeft(await run({ duration: 200, world, crowds: ways.map((one) => one.crowd) }), 30);
});

test('an exit in a doorway passes what the doorway does', async () => {
  const walkable = [
    [0, 0],
    [10, 0],
    [10, 4.5],
    [10.6, 4.5],
    [10.6, 5.5],
    [10, 5.5],
    [10, 10],
    [0, 10],
  ];
  const world = { walkable, objects: [exit('out', rect(10.1, 4.5, 0.5, 1))] };
  const left = (await run({ world, crowds: [walkers({ area: rect(0, 0, 9, 10), count: 120 })] })).events('leave');
  expect(100 / (left[110].time - left[10].time)).toSatisfy((flow) => flow > 1.6 && flow < 2);
});

test.each([
  ['against', { shape: rect(9.5, 4.5, 0.5, 1) }, 1.9],
  ['through', { shape: rect(9, 4.5, 2, 1) }, 1.9],
  ['just short of', { shape: rect(9.2, 4.5, 0.5, 1) }, 1.9],
  ['at a point of', { at: [9.9, 5] }, 1.9],
  ['in a corner of', { shape: rect(9.5, 0, 0.5, 1.5) }, 2.85],
  ['with its own flow on', { shape: rect(9.5, 4.5, 0.5, 1), flow: 3 }, 3],
])('an exit %s a wall is a doorway of its width, or of that flow', async (_, place, wanted) => {
  const world = { walkable: rect(0, 0, 10, 10), objects: [{ name: 'out', kind: 'exit', ...place }] };
  const crowds = [walkers({ area: rect(0, 0, 8, 10), count: 120 })];
  const left = (await run({ world, crowds }, { tracks: false })).events('leave');
  expect(80 / (left[100].time - left[20].time) / wanted).toSatisfy((share) => share > 0.85 && share < 1.05);
});

test('a crowd takes a wide bend across its width', async () => {
  const world = {
    walkable: rect(0, 0, 40, 40),
    obstacles: [rect(0, 12, 28, 28)],
    objects: [exit('north', rect(28, 39, 12, 1))],
  };
  const result = await run({ world, crowds: [walkers({ area: rect(0, 0, 12, 12), count: 200 })] });
  expectAllLeft(result, 200);
  expect(crossings(result.tracks, [31, 9], [40, 0]).length).toBeGreaterThan(60);
});

test('a familiar exit is worth a detour', async () => {
  const scenario = (traits) => room({ objects: [exit('west', rect(0, 4, 1, 2))] }, walkers({ at: [[13, 5]] }, traits));
  const [stranger, regular] = [await run(scenario({})), await run(scenario({ familiarExit: 'west' }))];
  expect([stranger, regular].map(({ events }) => events('leave')[0].object)).toEqual(['east', 'west']);
});

const till = (more, takes = 12) =>
  thing('till', [10, 3], { pay: { takes, effects: 'paid' } }, { facing: 'south', ...more });
const shoppers = (count, traits) => wanting('paid', traits, { area: rect(1, 0, 3, 3), rate: 1, count });
async function queueAt(time, scenario) {
  let places;
  const each = ({ time: now, view }) =>
    now === time &&
    (places = times(view.count, (i) => ({ x: view.positions[3 * i], y: view.positions[3 * i + 1] })).filter(
      (_, i) => view.activity[i] === Activity.queuing,
    ));
  const result = await run(scenario, { each });
  return { ...result, places };
}
const corridor = (objects, crowds) => ({
  duration: 300,
  world: { walkable: rect(0, 0, 30, 3), objects: [...objects, exit('east', rect(29, 0, 1, 3))] },
  crowds,
});

test('a queue forms a line along the wall, and leaves the passage free', async () => {
  const { places, summary } = await queueAt(28, corridor([till()], [shoppers(12)]));
  expect(places.length).toBeGreaterThan(8);
  expect(Math.min(...places.map(({ y }) => y))).toBeGreaterThan(1.4);
  for (const place of places)
    expect(places.filter((other) => other !== place && apart(other, place) < 0.85).length).toSatisfy(
      (count) => count === 1 || count === 2,
    );
  expect(summary.left).toBe(12);
});

test('a queue stands along its drawn path', async () => {
  const { places } = await queueAt(
    28,
    corridor(
      [
        till({
          queue: [
            [11, 1.5],
            [20, 1.5],
          ],
        }),
      ],
      [shoppers(10)],
    ),
  );
  expect(places.length).toBeGreaterThan(6);
  expect(places.every((place) => isIn(place, rect(10.7, 1.25, 6, 0.5)))).toBe(true);
});

test('people pick the shorter queue, and give up by their patience', async () => {
  const two = await run(corridor([till(), till({ name: 'far till', at: [22, 3] })], [shoppers(20)]));
  expect(two.summary.services.slice(0, 2).map(({ uses }) => uses)).toSatisfy((uses) => Math.min(...uses) >= 8);
  const { events, summary } = await run(corridor([till({}, 60)], [shoppers(6, { patience: 20 })]));
  expect([events('finish').length, summary.left]).toEqual([1, 6]);
  expect(events('renege').map(({ waited }) => Math.round(waited - 20.5))).toSatisfy(
    (late) => late.length === 5 && late.every((seconds) => Math.abs(seconds) <= 2),
  );
});

test('groups arrive, walk, wait and leave together', async () => {
  const profile = {
    traits: { speed: { uniform: [0.7, 1.7] }, thirst: { 0: 2, 1: 1 } },
    groupSize: 4,
    ambitions: { drink: { want: 'thirst < 0.5' }, leave: LEAVE },
  };
  const objects = [
    thing('tap', [20, 19], { drink: { takes: 8, effects: 'thirst = 0' } }),
    exit('out', rect(39, 0, 1, 4)),
  ];
  const { agents, tracks, events, last } = await run({
    duration: 900,
    world: { walkable: rect(0, 0, 40, 20), objects },
    crowds: [crowd('families', profile, { area: rect(1, 1, 4, 18), rate: '6/min', count: 24 })],
  });
  const groups = new Set([...agents.values()].map(({ group }) => group));
  expect([groups.size, last.size]).toEqual([6, 24]);
  for (const group of groups) {
    const members = [...agents.values()].filter((agent) => agent.group === group).map(({ id }) => id);
    const spread = (type) =>
      ((all) => Math.max(...all) - Math.min(...all))(
        events(type).flatMap(({ agent, time }) => (members.includes(agent) ? [time] : [])),
      );
    expect([spread('enter'), spread('leave') < 5]).toEqual([0, true]);
    const [first, ...others] = members.map((id) => tracks.get(id));
    expect(
      Math.max(...first.flatMap((point, i) => others.map((track) => (track[i] ? apart(track[i], point) : 0)))),
    ).toBeLessThan(7);
    expect(members.every((id) => last.get(id).attributes.thirst === 0)).toBe(true);
  }
});

test('where there are more slots than places, those who share one come to rest', async () => {
  const nook = { shape: rect(9, 3, 1, 1.4), services: { rest: { takes: 100, slots: 8, effects: ['rested = true'] } } };
  const resters = wanting('rested', {}, { area: rect(1, 1, 4, 8), count: 8 });
  const { tracks, events } = await run(room({ areas: { nook } }, resters, { duration: 90 }));
  expect(events('start')).toHaveLength(8);
  for (const track of tracks.values()) expect(lengthOf(track.filter(({ t }) => t > 45))).toBeLessThan(0.5);
});

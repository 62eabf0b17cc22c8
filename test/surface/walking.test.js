// People on uneven ground, on stairs that turn, and among things that come and move.
import { Activity, checkScenario, createSimulation, restoreSimulation } from 'throngway';
import { expect, test } from 'vitest';
import {
  crowd,
  exit,
  expectAllLeft,
  lengthOf,
  rect,
  room,
  run,
  thing,
  times,
  walkers,
  wanting,
} from '../engine/scenes.js';
import { bridged, navmeshOf, sheet, spiral } from './ground.js';

const pointsOf = ({ tracks }) => [...tracks.values()].flat();
const greatestRise = ({ tracks }) =>
  Math.max(...[...tracks.values()].flatMap((track) => track.slice(1).map(({ z }, i) => Math.abs(z - track[i].z))));
const storeys = (count, height = 3) =>
  Object.fromEntries(times(count, (i) => [`f${i}`, { elevation: height * i, walkable: rect(0, 0, 20, 12) }]));
const flight = (floor, from, to, more) => ({
  from: { floor: `f${floor}`, at: from },
  to: { floor: `f${floor + 1}`, at: to },
  ...more,
});
const downFrom = (floors, stairs, count = 20) => ({
  duration: 200,
  world: { floors, stairs, objects: [exit('out', rect(0, 0, 0.5, 4))] },
  crowds: [walkers({ floor: Object.keys(floors).at(-1), area: rect(1, 0, 18, 2), count })],
});
const problemOf = (world) => {
  try {
    return checkScenario({ world }).warnings[0];
  } catch (error) {
    return error.problems[0];
  }
};

test('people use what stands on a hill, with their feet on the ground', async () => {
  const height = (x, y) => 100 + 3 * Math.sin((Math.PI * x) / 40) ** 2 + y / 20;
  const navmesh = navmeshOf(sheet(40, 12, (x, y) => [x, y, height(x, y)]));
  const objects = [
    { name: 'well', shape: rect(12, 4, 4, 4), services: { drink: { takes: 2, effects: 'slaked' } } },
    exit('out', rect(39, 0, 1, 12)),
  ];
  const result = await run({
    duration: 200,
    world: { navmesh, objects },
    crowds: [wanting('slaked', {}, { area: rect(1, 1, 8, 10), count: 12 })],
  });
  expectAllLeft(result, 12);
  expect(result.used()).toHaveLength(12);
  expect(Math.max(...pointsOf(result).map(({ x, y, z }) => Math.abs(z - height(x, y))))).toBeLessThan(0.02);
  expect(pointsOf(result).some(({ x, y }) => Math.abs(x - 14) < 2.1 && Math.abs(y - 6) < 2.1)).toBe(false);
});

test('someone walks straight under those who stand on a bridge, and under what is built there', async () => {
  const objects = [exit('north', rect(18, 39, 4, 1)), { name: 'kiosk', shape: rect(19, 21, 2, 2), elevation: 3 }];
  const onlookers = crowd('onlookers', 'occupants', { area: rect(14, 18, 12, 8), elevation: 3, count: 40 });
  const world = { navmesh: bridged(), objects, obstacles: [{ shape: rect(17, 20, 6, 0.5), elevation: 3 }] };
  const result = await run({ duration: 40, world, crowds: [walkers({ at: [20, 2] }), onlookers] });
  const [below, ...above] = result.tracks.values();
  expect([result.summary.left, lengthOf(below) < 37.2, below.every(({ z }) => z === 0)]).toEqual([1, true, true]);
  expect(new Set(above.flat().map(({ z }) => z))).toEqual(new Set([3]));
});

test('a crowd comes down a ramp that winds over itself', async () => {
  const world = { navmesh: spiral(2), objects: [exit('foot', rect(4, 0, 3, 1), { elevation: 0 })] };
  const result = await run({
    duration: 120,
    world,
    crowds: [walkers({ area: rect(3, -4, 4, 4), elevation: 6, count: 15 })],
  });
  expectAllLeft(result, 15);
  expect([Math.min(...[...result.tracks.values()].map(([{ z }]) => z)) > 5, greatestRise(result) < 0.05]).toEqual([
    true,
    true,
  ]);
});

test.each([
  [
    'back on a half landing',
    [14, 9.6],
    [
      [17.6, 9.6],
      [17.6, 11],
    ],
    [14, 11],
    1.5,
  ],
  [
    'back with no gap between the runs',
    [14, 9.6],
    [
      [17.6, 9.6],
      [17.6, 10.8],
    ],
    [14, 10.8],
    1.5,
  ],
  ['to the right', [10, 11], [[14, 11]], [14, 7], 1.5],
  ['at a slant', [8, 5], [[11, 7.3]], [15, 6.1], 1.41],
  [
    'round a well',
    [10, 5],
    [
      [14, 5],
      [14, 9],
      [10, 9],
    ],
    [10, 7],
    1.05,
  ],
])('people come down stairs that turn %s', async (_, from, via, to, landing) => {
  // prettier-ignore
  const result = await run(downFrom(storeys(3), times(2, (i) => flight(i, from, to, { via, width: 1.2 }))));
  expectAllLeft(result, 20);
  expect(greatestRise(result)).toBeLessThan(0.15);
  const atTurn = pointsOf(result).filter(({ x, y }) => Math.hypot(x - via[0][0], y - via[0][1]) < 0.75);
  expect(atTurn.filter(({ z }) => z > 0 && z < 3).map(({ z }) => z)).toSatisfy(
    (heights) => heights.length > 0 && heights.every((z) => Math.abs(z - landing) < 0.2),
  );
});

test.each([
  ['are of unequal length', [flight(0, [4, 6], [7, 6]), flight(1, [4.4, 6], [7, 6])]],
  ['end short of each other', [flight(0, [4, 6], [9, 6]), flight(1, [4, 6], [10.5, 6])]],
  ['are drawn on one line, there and back', [flight(0, [4, 6], [9, 6]), flight(1, [9, 6], [4, 6])]],
  ['are drawn too close to others', [0, 1].flatMap((i) => [6, 7].map((y) => flight(i, [4, y], [9, y])))],
])('people come down stacked flights that %s', async (_, stairs) => {
  expectAllLeft(await run(downFrom(storeys(3, 4), stairs)), 20);
});

test('floors that were given no heights are stacked, and say so', async () => {
  const scenario = downFrom(storeys(2, 0), [flight(0, [4, 6], [9, 6])], 5);
  expectAllLeft(await run(scenario), 5);
  expect(problemOf(scenario.world)).toMatchObject({ code: 'raised-floor', data: { name: 'f1', elevation: 3 } });
});

test('bad ground is refused with its place', () => {
  const floors = storeys(2);
  const placeOf = (world) => `${problemOf(world).code} ${problemOf(world).path.join('.')}`;
  const crossed = [flight(0, [4, 6], [10, 6]), flight(0, [7, 3], [9, 9], { via: [[7, 9]] })];
  expect([
    placeOf({ floors, stairs: [flight(0, [15, 6], [25, 6])] }),
    placeOf({ floors, stairs: [flight(0, [25, 6], [15, 6], { escalator: true })] }),
    placeOf({ floors, stairs: [flight(0, [4, 6], [4, 7], { via: [[9, 6], [9, 7]] })] }), // prettier-ignore
    placeOf({ floors, stairs: crossed }),
    placeOf({ floors, objects: [exit('out', rect(30, 0, 1, 1))] }),
    placeOf({ navmesh: { vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0]], polygons: [[0, 1, 3]] } }), // prettier-ignore
  ]).toEqual([
    'bad-stairs world.stairs.0.to',
    'bad-stairs world.stairs.0.from',
    'bad-stairs world.stairs.0.via',
    'bad-stairs world.stairs.1.from',
    'off-the-ground world.objects.0.shape',
    'invalid world.navmesh.polygons.0',
  ]);
});

test('an escalator takes two abreast on every second tread', async () => {
  const scenario = downFrom(storeys(2), [{ ...flight(0, [4, 6], [12, 6]), width: 1, escalator: 0.75 }], 80);
  const [{ from, to }] = scenario.world.stairs;
  Object.assign(scenario.world.stairs[0], { from: to, to: from });
  let most = 0;
  const each = ({ view }) => (most = Math.max(most, view.activity.filter((code) => code === Activity.riding).length));
  const left = (await run(scenario, { each })).events('leave');
  expect((60 * 60) / (left[70].time - left[10].time)).toSatisfy((perMinute) => perMinute > 90 && perMinute < 116);
  expect(most).toBeGreaterThan(18);
});

test('people take the stairs when the queue for a lift is long', async () => {
  const scenario = downFrom(storeys(2), [flight(0, [12, 11], [19, 11], { width: 2 })], 60);
  Object.assign(scenario.world, { lifts: [{ at: [3, 4], capacity: 4, stop: 5, speed: 3 }] });
  scenario.crowds[0].socket.spawn[0].area = rect(1, 0, 6, 8);
  const result = await run(scenario);
  expectAllLeft(result, 60);
  expect([...result.tracks.values()].filter((track) => track.some(({ x }) => x > 18)).length).toBeGreaterThan(15);
});

test('what is put down or driven up pushes people aside on their own side of a wall', async () => {
  const idlers = crowd('idlers', 'occupants', { area: rect(8, 4, 4, 1.9), count: 12 });
  for (const start of [4, 0]) {
    const simulation = await createSimulation(room({ obstacles: [rect(0, 6, 20, 0.1)] }, idlers));
    simulation.step();
    const van = simulation.addObject({ name: 'van', shape: rect(8, start, 4, 2) });
    for (let step = 0; step < 120; step++) {
      simulation.moveObject(van, { at: [10, Math.min(start + 1 + 0.1 * step, 5)] });
      simulation.step();
    }
    const places = [...simulation.view.ids].map((id) => simulation.describe(id).position);
    expect(places.filter(([x, y]) => y > 6 || (Math.abs(x - 10) < 2.1 && y > 3.9))).toEqual([]);
  }
});

test('walkers go round a body that stands, or by another door, and report it if there is none', async () => {
  const walk = async (obstacles) => {
    const simulation = await createSimulation(room({ obstacles }, walkers({ area: rect(1, 4, 2, 2), count: 6 })));
    const unreachable = [];
    simulation.on('unreachable', ({ agent }) => unreachable.push(agent));
    [4.5, 5.5].forEach((y) => simulation.placeBody(`at ${y}`, { at: [10.1, y], radius: 0.5 }));
    times(400, () => simulation.step());
    const left = simulation.summary().left;
    simulation.removeBody('at 4.5');
    times(300, () => simulation.step());
    return [left, unreachable.length, simulation.summary().left];
  };
  const wall = (from) => [rect(10, from, 0.2, 4 - from), rect(10, 6, 0.2, 4)];
  expect([await walk([]), await walk(wall(1)), await walk(wall(0))]).toEqual([[6, 0, 6], [6, 0, 6], [0, 6, 6]]); // prettier-ignore
});

test('walkers get past a long wall that keeps moving', async () => {
  const simulation = await createSimulation(room({}, walkers({ area: rect(1, 4, 2, 2), count: 6 })));
  const wall = simulation.addObject({ name: 'wall', shape: rect(10, 1.5, 0.3, 7) });
  for (let step = 0; step < 300; step++) {
    simulation.moveObject(wall, { at: [10 + 0.02 * (step % 2), 5] });
    simulation.step();
  }
  expect(simulation.summary().left).toBe(6);
});

test('a run goes on the same from any moment at which things are moving, standing or settling', async () => {
  const objects = [
    thing('tap', [10, 9], { drink: { takes: 3, effects: 'slaked' } }),
    { name: 'crate', shape: rect(6, 6, 1, 1) },
  ];
  const scenario = room({ objects }, wanting('slaked', {}, { area: rect(1, 1, 4, 8), count: 25 }));
  const play = (simulation, until) => {
    for (let step = Math.round(10 * simulation.time); step < until; step++) {
      if (step > 20 && step < 90) simulation.moveObject('crate', { at: [6.5 + step / 25, 6.5 + step / 60] });
      if (step % 70 === 30) simulation.placeBody('player', { at: [12 + step / 70, 6] });
      if (step === 110) simulation.addObject({ name: 'screen', shape: rect(11, 7, 0.2, 3) });
      simulation.step();
    }
    return simulation;
  };
  const whole = [...play(await createSimulation(scenario), 260).view.positions];
  for (const step of [31, 60, 95, 101, 112, 149, 171]) {
    const snapshot = JSON.parse(JSON.stringify(play(await createSimulation(scenario), step).save()));
    expect([...play(await restoreSimulation(snapshot), 260).view.positions]).toEqual(whole);
  }
});

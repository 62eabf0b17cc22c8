// Ground as maps and people really draw it: flights that cross, things at the edge of a stage, and ground over ground.
import { checkScenario, createSimulation, restoreSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, exit, expectAllLeft, rect, run, times, walkers } from '../engine/scenes.js';
import { bridged } from './ground.js';

const HALL = rect(0, 0, 20, 12);
const flight = (from, to, more) => ({ from: { floor: 'low', at: from }, to: { floor: 'high', at: to }, ...more });
const comingDown = ({ high, ...world }, area = rect(15, 1, 4, 8)) => ({
  duration: 90,
  world: {
    floors: { low: { walkable: HALL }, high: { elevation: 3, walkable: HALL, ...high } },
    objects: [exit('out', rect(0, 0, 0.5, 4))],
    ...world,
  },
  crowds: [walkers({ floor: 'high', area, count: 8 })],
});
const warningsOf = ({ world }) =>
  checkScenario({ world }).warnings.map(({ code, path }) => `${code} ${path.join('.')}`);
const pointsOf = ({ tracks }) => [...tracks.values()].flat();

test('a flight that crosses another still takes people both ways', async () => {
  for (const ends of [
    ['low', 'high'],
    ['high', 'low'],
  ]) {
    const [from, to] = ends.map((floor) => ({ floor, at: [7, floor === 'low' ? 3 : 9] }));
    const stairs = [flight([4, 6], [10, 6]), { from, to }];
    const scenario = comingDown(
      { stairs, high: { obstacles: [rect(0, 8.5, 6, 0.2), rect(8, 8.5, 12, 0.2)] } },
      rect(1, 10, 9, 2),
    );
    expectAllLeft(await run(scenario), 8);
    expect(warningsOf(scenario)).toEqual(['crossed-stairs world.stairs.1']);
  }
});

test('a flight that ends against a wall is left out, and makes no hole in it', async () => {
  const scenario = comingDown({ stairs: [flight([8, 6], [13, 6])], high: { obstacles: [rect(13, 0, 0.2, 12)] } });
  const result = await run({ ...scenario, duration: 20 });
  expect([result.summary.left, result.events('unreachable').length]).toEqual([0, 8]);
  expect(warningsOf(scenario)).toEqual(['blocked-stairs world.stairs.0.to']);
});

test('a spiral of many small turns rises all the way round', async () => {
  const points = times(19, (i) => [10 + 1.2 * Math.cos((i * Math.PI) / 12), 7 + 1.2 * Math.sin((i * Math.PI) / 12)]);
  const result = await run(comingDown({ stairs: [flight(points[0], points[18], { via: points, width: 1.2 })] }));
  expectAllLeft(result, 8);
  for (const track of result.tracks.values())
    expect(Math.max(...track.slice(1).map(({ z }, i) => Math.abs(z - track[i].z)))).toBeLessThan(0.2);
});

test('those in a lift stay on its side of a wall', async () => {
  const result = await run(comingDown({ lifts: [{ at: [19.7, 11.7], capacity: 16 }] }));
  expectAllLeft(result, 8);
  expect(pointsOf(result).filter(({ x, y }) => x > 20 || y > 12)).toEqual([]);
});

test('nobody leaves from a stage by an exit at its foot', async () => {
  const high = { elevation: 1, walkable: rect(10, 2, 9, 8) };
  const objects = [{ name: 'out', kind: 'exit', at: [15, 1.8] }];
  const result = await run(comingDown({ high, objects, stairs: [flight([8, 6], [10, 6])] }, rect(13, 3, 5, 6)));
  expect([...result.last.values()].map(({ position }) => position[2])).toEqual(times(8, () => 0));
});

test('a measure counts those on a bridge or those under it, and not both', async () => {
  const [line, square] = [{ from: [22, 19], to: [22, 25] }, rect(20, 19, 4, 6)];
  const { summary } = await run({
    duration: 15,
    world: {
      navmesh: bridged(),
      objects: [exit('east', rect(39, 20, 1, 4))],
      areas: { deck: { shape: square, elevation: 3 } },
    },
    measures: { lines: { over: { ...line, elevation: 3 }, under: line }, areas: { deck: 'deck', below: square } },
    crowds: [
      walkers({ area: rect(15, 21, 3, 2), elevation: 3, count: 5 }),
      walkers({ area: rect(15, 21, 3, 2), count: 2 }, {}, 'below'),
    ],
  });
  expect(summary.measures).toMatchObject({
    lines: { over: { count: 5 }, under: { count: 2 } },
    areas: { deck: { visits: 5, size: 16 }, below: { visits: 2, size: 24 } },
  });
});

test('a save keeps a thing on the bridge that it was moved onto', async () => {
  const world = { navmesh: bridged(), objects: [{ name: 'crate', shape: rect(19, 21, 1, 1) }] };
  const simulation = await createSimulation({ world, crowds: [crowd('idlers', 'occupants', { at: [2, 2] })] });
  simulation.moveObject('crate', { at: [22, 22], elevation: 3 });
  const again = await restoreSimulation({ ...simulation.save(), state: undefined });
  expect(again.describeObject('crate').elevation).toBe(3);
});

test('among hundreds of bodies that stand, walkers still keep away from a door that one blocks', async () => {
  const obstacles = [rect(10, 2, 0.2, 12), rect(10, 15, 0.2, 15)];
  const world = { walkable: rect(0, 0, 50, 30), obstacles, objects: [exit('out', rect(0, 12, 0.5, 4))] };
  const simulation = await createSimulation({ world, crowds: [walkers({ area: rect(20, 12, 4, 4), count: 6 })] });
  times(270, (i) =>
    simulation.placeBody(`${i}`, { at: [13 + 2 * (i % 18), 1 + 2 * Math.floor(i / 18)], radius: 0.25 }),
  );
  simulation.placeBody('in the door', { at: [10.1, 14.5], radius: 0.4 });
  times(600, () => simulation.step());
  expect(simulation.summary().left).toBe(6);
});

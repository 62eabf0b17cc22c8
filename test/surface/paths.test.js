// The surface and its routes on their own, with nobody walking.
import fc from 'fast-check';
import { createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { rect, times } from '../engine/scenes.js';
import {
  bridged,
  bruteForce,
  cornersOf,
  cuts,
  navmeshOf,
  planLength,
  pointsOn,
  RADIUS,
  sheet,
  spiral,
} from './ground.js';

const RUNS = Number(process.env.RUNS ?? 1);
/** Three tiles across. */
const SIDE = 70;
const centimetres = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
const box = fc.record({
  x: centimetres(0, SIDE),
  y: centimetres(0, SIDE),
  width: centimetres(0.3, 40),
  depth: centimetres(0.1, 5),
  turn: fc.oneof(fc.constantFrom(0, Math.PI / 2), centimetres(0, 3.14)),
});
const point = fc.tuple(centimetres(1, SIDE - 1), centimetres(1, SIDE - 1));
const trips = fc.array(fc.tuple(point, point), { minLength: 4, maxLength: 4 });
const open = (world) => createSimulation({ world: { walkable: rect(0, 0, SIDE, SIDE), ...world } });
const crate = (box) => ({ name: 'crate', shape: cornersOf(box) });

test('a path is never longer than a brute-force one, and keeps clear of every wall', async () => {
  const boxes = fc.array(box, { minLength: 4, maxLength: 24, size: 'max' });
  const property = fc.asyncProperty(boxes, trips, async (boxes, trips) => {
    const { surface } = await open({ obstacles: boxes.map((one) => cornersOf(one)) });
    const isFree = (at) => !boxes.some((one) => cuts(cornersOf(one, RADIUS + 0.02), at));
    for (const [from, to] of trips.filter((trip) => trip.every(isFree))) {
      const path = surface.path(from, to);
      const metres = path ? planLength(path) : Infinity;
      expect(metres).toBeLessThanOrEqual(bruteForce(boxes, SIDE, RADIUS + 0.01, from, to) + 1e-6);
      const solids = boxes.map((one) => cornersOf(one, RADIUS - 0.005));
      expect(path?.slice(1).some((at, i) => solids.some((solid) => cuts(solid, path[i], at)))).not.toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 * RUNS, endOnFailure: true });
});

test('a path is the same after local changes as in a world that was built so, before and after they settle', async () => {
  const change = fc.record({ act: fc.constantFrom('add', 'move', 'remove', 'wait'), which: fc.nat(), box });
  const changes = fc.array(change, { minLength: 3, maxLength: 8 });
  const boxes = fc.array(box, { minLength: 8, maxLength: 14 });
  const property = fc.asyncProperty(boxes, changes, trips, async (boxes, changes, trips) => {
    const simulation = await open({ objects: boxes.map(crate) });
    const crates = new Map(boxes.map((one, i) => [i + 1, one]));
    for (const { act, which, box } of changes) {
      const handle = [...crates.keys()][which % crates.size];
      if (act === 'add') crates.set(simulation.addObject(crate(box)), box);
      else if (act === 'move') simulation.moveObject(handle, { shape: cornersOf(crates.set(handle, box).get(handle)) });
      else if (act === 'remove') crates.delete(handle) && simulation.removeObject(handle);
      times(act === 'wait' ? 100 : 1, () => simulation.step());
      const rebuilt = await open({ objects: [...crates.values()].map(crate) });
      const isFree = (at) => ![...crates.values()].some((one) => cuts(cornersOf(one, RADIUS + 0.02), at));
      for (const trip of trips.filter((ends) => ends.every(isFree)))
        expect(simulation.surface.path(...trip)).toEqual(rebuilt.surface.path(...trip));
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 15 * RUNS, endOnFailure: true });
});

test('a path over hills with holes in them keeps to the ground', async () => {
  const hills = fc.record({
    waves: fc.tuple(centimetres(5, 12), centimetres(5, 12)),
    holes: fc.array(fc.nat(399), { minLength: 60, maxLength: 90 }),
  });
  const property = fc.asyncProperty(hills, trips, async ({ waves, holes }, trips) => {
    const height = (x, y) => 2 * Math.sin(x / waves[0]) + 1.5 * Math.cos(y / waves[1]);
    const has = (i, k) => i >= 0 && k >= 0 && i < 20 && k < 20 && !holes.includes(20 * k + i);
    const navmesh = navmeshOf(sheet(20, 20, (i, k) => [3.5 * i, 3.5 * k, height(3.5 * i, 3.5 * k)], has));
    const { surface } = await createSimulation({ world: { navmesh } });
    const pits = holes.map((cell) => ({
      x: 3.5 * (cell % 20) + 1.75,
      y: 3.5 * Math.floor(cell / 20) + 1.75,
      width: 3.5,
      depth: 3.5,
      turn: 0,
    }));
    for (const trip of trips) {
      const [from, to] = trip.map(([x, y]) => surface.nearest([x, y, height(x, y)]));
      const path = surface.path(from, to) ?? [];
      const astray = pointsOn(path).filter(
        ([x, y, z]) => !has(Math.floor(x / 3.5), Math.floor(y / 3.5)) || Math.abs(z - height(x, y)) > 0.3,
      );
      expect(astray).toEqual([]);
      if (trip === trips[0])
        expect(path.length > 0 ? planLength(path) : Infinity).toBeLessThanOrEqual(
          bruteForce(pits, SIDE, RADIUS, from.slice(0, 2), to.slice(0, 2)) + 0.1,
        );
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 6 * RUNS, endOnFailure: true });
});

test('a path goes under a bridge, and onto it by a ramp', async () => {
  const { surface } = await createSimulation({ world: { navmesh: bridged() } });
  expect(surface.path([20, 5, 0], [20, 35, 0])).toEqual([[20, 5, 0], [20, 35, 0]]); // prettier-ignore
  const up = surface.path([18, 22, 0], [18, 22, 3]);
  expect([up[0][2], up.at(-1)[2], Math.min(...up.map(([x]) => x))]).toEqual([0, 3, expect.closeTo(3.85, 1)]);
  expect([surface.nearest([20, 22, 2.2]), surface.nearest([20, 22, 1])]).toEqual([[20, 22, 3], [20, 22, 0]]); // prettier-ignore
  expect(surface.nearest([-300, 10, 50])).toEqual([0.15, 10, 0].map((value) => expect.closeTo(value, 2)));
});

test('a path winds up a ramp that lies over itself', async () => {
  const { surface } = await createSimulation({ world: { navmesh: spiral(3) } });
  const path = surface.path([5.5, 0.5, 0], [5.5, -0.5, 9]);
  expect(planLength(path) / (3 * 2 * Math.PI * 4.15)).toBeCloseTo(1, 1);
  expect(path.every(([x, y, z], i) => Math.hypot(x, y) > 4.1 && z >= (path[i - 1]?.[2] ?? 0) - 0.02)).toBe(true);
});

test('a path keeps out of a door while it is shut, and there is none into a sealed room', async () => {
  const obstacles = [rect(10, 0, 0.2, 4), rect(10, 5, 0.2, 60), rect(10, 66, 0.2, 4)];
  const objects = [4, 65].map((y) => ({ name: `door ${y}`, kind: 'door', shape: rect(10, y, 0.2, 1) }));
  const simulation = await open({ obstacles, objects });
  const metres = () => planLength(simulation.surface.path([5, 4.5], [15, 4.5]));
  expect(metres()).toBe(10);
  simulation.changeObject('door 4', { open: false });
  expect(metres()).toBeCloseTo(122.2, 0);
  simulation.changeObject('door 65', { open: false });
  expect(simulation.surface.path([5, 4.5], [15, 4.5])).toBeUndefined();
});

test.each([
  [
    'a slit in the outline',
    {
      walkable: [
        [0, 0],
        [10, 0],
        [10, 8],
        [10.0002, 8],
        [10.0002, 0],
        [20, 0],
        [20, 10],
        [0, 10],
      ],
    },
  ],
  [
    'a slit of no width',
    {
      walkable: [
        [0, 0],
        [10, 0],
        [10, 8],
        [10, 0],
        [20, 0],
        [20, 10],
        [0, 10],
      ],
    },
  ],
  ['a thin rectangle', { obstacles: [rect(10, 0, 0.0003, 8)] }],
  [
    'a line',
    {
      obstacles: [
        [
          [10, 0],
          [10, 8],
        ],
      ],
    },
  ],
  ['a solid object', { objects: [{ name: 'screen', shape: rect(10, 0, 0, 8) }] }],
  [
    'a hole',
    { walkable: 'POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0), (10 0.01, 10.0001 0.01, 10.0001 8, 10 8, 10 0.01))' },
  ],
  [
    'a crack between polygons',
    {
      walkable:
        'MULTIPOLYGON (((0 0, 10 0, 10 8, 0 8, 0 0)), ((10.0002 0, 20 0, 20 8, 10.0002 8, 10.0002 0)), ((0 8, 20 8, 20 10, 0 10, 0 8)))',
    },
  ],
])('a wall of no thickness is a wall: %s', async (_, world) => {
  // prettier-ignore
  const { surface } = await open({ walkable: rect(0, 0, 20, 10), ...world });
  expect(planLength(surface.path([9, 1], [11, 1]))).toBeCloseTo(14.7, 1);
});

test('a straight way up stairs and down again counts them, and passes over a shut door', async () => {
  const heightsOn = async (wall) => {
    const floors = {
      ground: { walkable: rect(0, 0, 30, 40), obstacles: [rect(14, 4, 2, wall)] },
      bridge: { elevation: 3, walkable: rect(12, 0, 6, 4) },
    };
    const stairs = [6, 24].map((x) => ({
      from: { floor: 'ground', at: [x, 2] },
      to: { floor: 'bridge', at: [x < 9 ? 12 : 18, 2] },
    }));
    const objects = [{ name: 'door', kind: 'door', shape: rect(14, 0, 2, 4), attributes: { open: false } }];
    const { surface } = await createSimulation({ world: { floors, stairs, objects } });
    return new Set(surface.path([1, 2], [29, 2]).map(([, , z]) => Math.round(z)));
  };
  expect([await heightsOn(6), await heightsOn(30)]).toEqual([new Set([0]), new Set([0, 3])]);
});

import fc from 'fast-check';
import { checkScenario, createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { apart, crowd, exit, expectAllLeft, isIn, lengthOf, rect, room, run, times, walkers } from './scenes.js';

const decimetres = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((value) => value / 10);
const RADIUS = 0.15;

/** The shortest way between grown rectangles, by trying every pair of corners. */
function shortest(boxes, start, end) {
  const grown = (by) =>
    boxes.map(({ rect: [x, y, width, height] }) => rect(x - by, y - by, width + 2 * by, height + 2 * by));
  const solid = grown(RADIUS - 0.001);
  const isFree = (point) =>
    isIn(point, rect(RADIUS, RADIUS, 30 - 2 * RADIUS, 20 - 2 * RADIUS)) && !solid.some((box) => isIn(point, box));
  const corners = grown(RADIUS).flatMap(({ rect: [x, y, w, h] }) => [
    { x, y },
    { x: x + w, y },
    { x, y: y + h },
    { x: x + w, y: y + h },
  ]);
  const sees = (a, b) =>
    times(300, (i) => i / 300).every((s) => isFree({ x: a.x + s * (b.x - a.x), y: a.y + s * (b.y - a.y) }));
  const open = new Map([start, end, ...corners.filter(isFree)].map((point) => [point, point === start ? 0 : Infinity]));
  for (;;) {
    const [point, metres] = [...open].reduce((a, b) => (b[1] < a[1] ? b : a));
    if (point === end || metres === Infinity) return metres;
    open.delete(point);
    for (const [other, known] of open)
      if (metres + apart(point, other) < known && sees(point, other)) open.set(other, metres + apart(point, other));
  }
}

test('among random walls a walker takes the shortest way, or reports that there is none', async () => {
  const wall = fc.oneof(
    fc.tuple(decimetres(3, 25), decimetres(-2, 18), decimetres(0.2, 2), decimetres(2, 14)),
    fc.tuple(decimetres(3, 18), decimetres(0, 19), decimetres(1, 9), decimetres(0.2, 2)),
  );
  const property = fc.asyncProperty(fc.array(wall, { minLength: 3, maxLength: 9 }), async (sizes) => {
    // Odd sizes keep every gap clear of the one width at which a body just fits.
    const obstacles = sizes.map(([x, y, width, height]) => rect(x, y, width + 0.03, height + 0.03));
    const world = { walkable: rect(0, 0, 30, 20), obstacles, objects: [exit('out', rect(28.9, 9.9, 0.2, 0.2))] };
    const result = await run({ duration: 120, world, crowds: [walkers({ at: [[1, 10]] }, { speed: 1.3 })] });
    const metres = shortest(obstacles, { x: 1, y: 10 }, { x: 29, y: 10 });
    if (metres === Infinity) return expect(result.events('unreachable')).toHaveLength(1);
    expectAllLeft(result, 1);
    expect(lengthOf(result.track)).toBeLessThan(1.04 * metres);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('across a large site a walker comes to the very spot, by nearly the shortest way, and never through a shut gate', async () => {
  const wall = fc.oneof(
    fc.tuple(decimetres(8, 140), decimetres(0, 50), decimetres(0.2, 2), decimetres(4, 28)),
    fc.tuple(decimetres(8, 130), decimetres(2, 58), decimetres(3, 18), decimetres(0.2, 2)),
  );
  const goal = fc.tuple(decimetres(100, 145), decimetres(5, 55));
  const property = fc.asyncProperty(fc.array(wall, { minLength: 12, maxLength: 25 }), goal, async (sizes, [x, y]) => {
    // The gate stands right beside the goal, on the side that the walker comes from.
    const gate = { name: 'gate', kind: 'door', shape: rect(x - 1.2, y - 3, 0.2, 6), attributes: { locked: true } };
    const world = { walkable: rect(0, 0, 150, 60), obstacles: sizes.map((size) => rect(...size)), objects: [gate] };
    const crowds = [crowd('idle', { traits: { speed: 1.3 } }, { at: [[2, 30]] })];
    const simulation = await createSimulation({ format: 1, duration: 300, world, crowds });
    simulation.step();
    const to = simulation.surface.nearest([x, y]);
    const path = simulation.surface.path([2, 30], to)?.map(([x, y]) => ({ x, y }));
    fc.pre(path !== undefined);
    const [id] = simulation.view.ids;
    const track = [];
    const ends = [];
    simulation.on('*', ({ type }) => ['done', 'failed'].includes(type) && ends.push(type));
    simulation.command(id, { walkTo: to });
    while (ends.length === 0 && !simulation.finished) {
      simulation.step();
      const [x, y] = simulation.describe(id).position;
      track.push({ x, y });
    }
    expect(ends).toEqual(['done']);
    expect(apart(track.at(-1), path.at(-1))).toBeLessThan(1);
    expect(track.some((point) => isIn(point, gate.shape))).toBe(false);
    expect(lengthOf(track)).toBeLessThan(1.08 * lengthOf(path));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('any tangle of outlines loads, and keeps its area', async () => {
  const coordinate = fc.oneof(fc.integer({ min: 2, max: 18 }), fc.double({ min: 2, max: 18, noNaN: true }));
  const tangle = fc.array(fc.tuple(coordinate, coordinate), { minLength: 3, maxLength: 9 });
  const property = fc.asyncProperty(fc.array(tangle, { maxLength: 5 }), async (outlines) => {
    const obstacles = outlines.map((points) => [...points, [10.5, 9.25], [9.25, 10.75]]);
    const world = { walkable: rect(0, 0, 20, 20), obstacles, objects: [exit('out', rect(19, 19, 1, 1))] };
    const scenario = { duration: 60, world, crowds: [walkers({ at: [[1, 1]] }, { speed: 1.3 })] };
    const winds = ({ x, y }, ring) =>
      ring.reduce((turns, [ax, ay], i) => {
        const [bx, by] = ring[(i + 1) % ring.length];
        return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax) ? turns + Math.sign(by - ay) : turns;
      }, 0);
    const samples = times(10_000, (i) => ({ x: 0.2 * (i % 100) + 0.093, y: 0.2 * Math.floor(i / 100) + 0.107 }));
    const free = samples.filter((point) => obstacles.every((ring) => winds(point, ring) === 0)).length * 0.04;
    expect(Math.abs(checkScenario(scenario).walkableArea - free)).toBeLessThan(3);
    expectAllLeft(await run(scenario), 1);
  });
  await fc.assert(property, { seed: 2, numRuns: 60 });
});

test('a wide body goes round a gap that a slim one takes', async () => {
  const obstacles = [rect(10, 0, 0.3, 4.7), rect(10, 5.3, 0.3, 3)];
  const [slim, wide] = await Promise.all(
    [0.15, 0.4].map((radius) => run(room({ obstacles }, walkers({ at: [[1, 5]] }, { radius })))),
  );
  expectAllLeft(wide, 1);
  expect(lengthOf(slim.track)).toBeLessThan(18.2);
  expect(Math.max(...wide.track.map(({ y }) => y))).toBeGreaterThan(8.6);
});

test('every way of writing a shape gives the same floor', () => {
  const areaOf = (walkable) => checkScenario({ world: { walkable } }).walkableArea;
  const ring = [
    [0, 0],
    [4, 0],
    [4, 3],
    [0, 3],
  ];
  const forms = [
    rect(0, 0, '400 cm', 3),
    ring,
    ring.toReversed(),
    [...ring, ring[0]],
    'polygon((0 0, 0 3, 4 3, 4 0, 0 0))',
  ];
  expect(forms.map(areaOf)).toEqual([12, 12, 12, 12, 12]);
  expect(areaOf('GEOMETRYCOLLECTION (POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0), (1 1, 2 1, 2 2, 1 2, 1 1)))')).toBe(11);
});

test('an exit thinner than a body, or at a point, can be left by', async () => {
  for (const way of [{ shape: rect(19.95, 4, 0.05, 2) }, { at: [19.9, 5] }]) {
    const world = { walkable: rect(0, 0, 20, 10), objects: [{ name: 'out', kind: 'exit', ...way }] };
    expectAllLeft(await run({ duration: 60, world, crowds: [walkers({ area: rect(1, 1, 5, 8), count: 10 })] }), 10);
  }
});

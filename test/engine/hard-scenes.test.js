import { createSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import {
  apart,
  crossings,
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
  worstOverlap,
} from './scenes.js';

const exitFor = (name, shape) => exit(name, shape, { requires: `bound == ${name}` });
const bound = (name, spawn, speed = 1.3) => walkers(spawn, { bound: name, speed }, `to ${name}`);

describe.each(['walking', 'orca'])('with %s', (motion) => {
  const play = (scenario, options) => run({ ...scenario, motion }, options);

  test('a walker touching a wall passes its end', async () => {
    expectAllLeft(await play(room({ obstacles: [rect(0, 0, 8, 4.85)] }, walkers({ at: [[6, 5]] }))), 1);
  });

  test('a round pillar exactly in the way is gone round', async () => {
    const result = await play(room({ obstacles: [{ circle: [10, 5, 1] }] }, walkers({ at: [[1, 5]] })));
    expectAllLeft(result, 1);
    expect(lengthOf(result.track)).toBeLessThan(18.6);
  });

  test('a walker swept off its route finds a new one', async () => {
    // A row of bodies that cannot be pushed carries the walker north, past the end of the wall that it was to pass in the south.
    const each = (simulation) => {
      const y = 2.5 + Math.max(simulation.time - 1, 0) * 1.2;
      for (const i of times(40, (k) => k)) {
        if (y < 8.2) simulation.placeBody(`stream ${i}`, { at: [0.1 + 0.25 * i, y], radius: 0.2 });
        else simulation.removeBody(`stream ${i}`);
      }
    };
    const result = await play(
      room({ obstacles: [rect(10, 2, 0.3, 6.5)] }, walkers({ at: [[7, 3.2]] }, { speed: 1.3 })),
      { each },
    );
    expectAllLeft(result, 1);
    expect(Math.max(...result.track.map(({ y }) => y))).toBeGreaterThan(5.5);
  });

  test('a slit too narrow for a body is passed over for the door', async () => {
    const result = await play(
      room({ obstacles: [rect(10, 0, 0.3, 4.88), rect(10, 5.12, 0.3, 3.5)] }, walkers({ at: [[1, 5]] })),
    );
    expectAllLeft(result, 1);
    expect(crossings(result.tracks, [10.15, 8.6], [10.15, 10])).toHaveLength(1);
  });

  test('a jam on a 5 cm partition stays on its side, and bodies stay apart', async () => {
    const obstacles = [rect(12, 0, 0.05, 4.5), rect(12, 5.5, 0.05, 4.5)];
    const result = await play(room({ obstacles }, walkers({ area: rect(1, 1, 10, 8), count: 100 })));
    expectAllLeft(result, 100);
    expect(worstOverlap(result)).toBeLessThan(0.05);
  });

  test('streams on both sides of a thin wall ignore each other', async () => {
    const world = {
      walkable: rect(0, 0, 20, 2.05),
      obstacles: [rect(0, 1, 20, 0.05)],
      objects: [exitFor('east', rect(19, 0, 1, 1)), exitFor('west', rect(0, 1.05, 1, 1))],
    };
    const south = bound('east', { at: times(5, (i) => [1 + i, 0.8]) });
    const alone = await play({ world, crowds: [south] });
    const beside = await play({ world, crowds: [south, bound('west', { at: times(8, (i) => [18 - i, 1.25]) })] });
    for (const [id, track] of alone.tracks) expect(beside.tracks.get(id)).toEqual(track);
  });

  test('two walkers exactly head-on both arrive', async () => {
    const world = {
      walkable: rect(0, 0, 14, 1.2),
      objects: [exitFor('west', rect(0, 0, 1, 1.2)), exitFor('east', rect(13, 0, 1, 1.2))],
    };
    const result = await play({
      duration: 30,
      world,
      crowds: [bound('east', { at: [[2, 0.6]] }), bound('west', { at: [[12, 0.6]] })],
    });
    expectAllLeft(result, 2);
    expect(worstOverlap(result)).toBeLessThan(0.05);
  });

  test('two walkers abreast at a narrow door both arrive', async () => {
    const obstacles = [rect(10, 0, 0.3, 4.7), rect(10, 5.3, 0.3, 4.7)];
    expectAllLeft(
      await play(
        room(
          { obstacles },
          walkers(
            {
              at: [
                [8, 4.6],
                [8, 5.4],
              ],
            },
            { speed: 1.3 },
          ),
          { duration: 40 },
        ),
      ),
      2,
    );
  });

  test('twenty on one point separate', async () => {
    const result = await play(room({}, walkers({ at: times(20, () => [3, 5]) })));
    expectAllLeft(result, 20);
    expect(worstOverlap(result, 3)).toBeLessThan(0.05);
  });

  test('idle people in the way yield, or are gone round', async () => {
    const idlers = crowd('idlers', {}, { at: times(5, (i) => [10, 4.2 + 0.4 * i]) });
    const scenario = room({ walkable: rect(0, 4, 20, 2) }, [walkers({ at: [[1, 5]] }), idlers], { duration: 45 });
    const result = await play(scenario);
    expect(result.summary.left).toBe(1);
    expect(worstOverlap(result)).toBeLessThan(0.05);
  });

  test('the last waypoint is neither overshot nor jittered on', async () => {
    const seat = thing('seat', [10, 5], { sit: { takes: 20, effects: 'rested' } });
    const { track, events } = await play(room({ objects: [seat] }, wanting('rested')));
    const seated = track.filter(({ t }) => t > events('start')[0].time + 2 && t < events('finish')[0].time);
    expect(Math.max(...track.filter(({ t }) => t < seated[0].t).map(({ x }) => x))).toBeLessThan(10.05);
    expect(apart(seated[0], { x: 10, y: 5 })).toBeLessThan(0.15);
    expect(lengthOf(seated)).toBeLessThan(0.01);
  });

  test('a corner is not scraped', async () => {
    const result = await play(room({ obstacles: [rect(8, 0, 4, 8)] }, walkers({ at: [[6, 1]] })));
    expectAllLeft(result, 1);
    for (const x of [8, 12])
      expect(Math.min(...result.track.map((point) => apart(point, { x, y: 8 })))).toBeGreaterThan(0.15 + 0.02);
  });

  test('a player crosses the crowd untouched, and is avoided', async () => {
    let closest = Infinity;
    const each = (simulation) => {
      const player = { x: 16 - simulation.time, y: 5 };
      const { count, positions } = simulation.view;
      for (let i = 0; i < count; i++)
        closest = Math.min(closest, apart(player, { x: positions[3 * i], y: positions[3 * i + 1] }));
      simulation.placeBody('player', { at: [player.x, player.y], radius: 0.25 });
    };
    expectAllLeft(await play(room({}, walkers({ area: rect(1, 2, 8, 6), count: 40 })), { each }), 40);
    expect(closest).toBeGreaterThan(0.35);
  });
});

test('a goal in a sealed room is reported once', async () => {
  const { events } = await run(room({ obstacles: [rect(10, 0, 0.3, 10)] }, walkers({ at: [[1, 5]] })));
  expect(events('unreachable')).toMatchObject([{ object: 'east', ambition: 'leave' }]);
});

test('one update of 30 s makes nobody jump, and an undefined one is refused', async () => {
  const simulation = await createSimulation(room({}, walkers({ at: [[1, 5]] }, { speed: 1.3 })));
  simulation.advance(30);
  expect(simulation.describe(1).position[0]).toBeLessThanOrEqual(2.31);
  for (const seconds of [undefined, NaN, -1, '1'])
    expect(() => simulation.advance(seconds)).toThrow(/seconds that have passed/);
  times(60, () => simulation.advance(1 / 60));
  expect(simulation.time).toBe(2);
});

test('a plan far from the origin keeps its precision', async () => {
  const [x, y] = [395_000, 5_268_000];
  const world = { walkable: rect(x, y, 20, 10), objects: [exit('east', rect(x + 19, y + 4, 1, 2))] };
  const result = await run({ world, crowds: [walkers({ at: [[x + 1, y + 5]] }, { speed: 1 })] });
  expectAllLeft(result, 1);
  expect(result.track[100].x - x).toBeCloseTo(11.1, 1);
});

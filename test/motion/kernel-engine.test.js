import { describe, expect, test } from 'vitest';
import { createKernelEngine } from '../../src/engine/avoidance/kernel-engine.ts';
import { apart, block, bodiesOf, isOnFloor, mixedCrowd, pillar, positionOf, room, seeded } from './crowds.js';
import { times, velocityOf, wallsOf, worstOverlap } from './crowds.js';

const EAST = [1.34, 0];
const WEST = [-1.34, 0];

const bytesOf = ({ position, velocity }) =>
  Buffer.concat([position, velocity].map(({ buffer }) => Buffer.from(buffer)));

describe.each(['walking', 'orca'])('the %s model', (model) => {
  async function run(people, { steps, walls = wallsOf(), threads = 1, after = () => {} }) {
    const [engine, bodies] = [await createKernelEngine({ model, threads }), bodiesOf(people)];
    for (let step = 1; step <= steps; step++) {
      engine.step(bodies, people.length, walls, 0.1);
      after(bodies, step);
    }
    engine.dispose();
    return bodies;
  }

  test('gives a lone walker exactly its preferred velocity', async () => {
    const bodies = await run([{ position: [3, 1], preferred: EAST }], { steps: 50, walls: wallsOf(room(0, 0, 40, 2)) });
    expect(velocityOf(bodies, 0)).toEqual(EAST.map(Math.fround));
    expect(apart(positionOf(bodies, 0), [9.7, 1])).toBeLessThan(1e-4);
  });

  test('lets two who meet exactly head-on pass', async () => {
    const people = [
      { position: [5, 0.6], preferred: EAST },
      { position: [15, 0.6], preferred: WEST },
    ];
    const after = (bodies) => expect(worstOverlap(bodies, 2)).toBe(0);
    const bodies = await run(people, { steps: 80, walls: wallsOf(room(0, 0, 20, 1.2)), after });
    expect(positionOf(bodies, 0)[0]).toBeGreaterThan(14);
    expect(positionOf(bodies, 1)[0]).toBeLessThan(6);
  });

  test.each([1, 2, 3])('keeps a crowd that presses on a thin wall apart and on its side (seed %i)', async (seed) => {
    const rings = [room(0, 0, 10, 10), block(5, 0.1, 0.02, 9.8), pillar(3, 5, 0.3, 3)];
    const people = mixedCrowd(seeded(seed), { count: 200, side: 10, spacing: 0.38, rings }).map((person, i) => ({
      ...person,
      preferred: person.position.map((metres) => 5 - metres),
      speed: i % 10 === 0 ? 5 : person.speed,
      neighbourCount: i % 4 === 0 ? 0 : person.neighbourCount,
    }));
    const after = (bodies) => {
      expect(worstOverlap(bodies, people.length)).toBeLessThan(0.035);
      const hasStrayed = ({ position }, slot) =>
        position[0] < 5 !== positionOf(bodies, slot)[0] < 5 || !isOnFloor(rings, positionOf(bodies, slot));
      expect(people.filter(hasStrayed)).toEqual([]);
    };
    await run(people, { steps: 80, walls: wallsOf(...rings), after });
  });

  test.each([
    ['standing', [0, 0]],
    ['walking', EAST],
  ])('parts twenty %s on one point within 3 s', async (_, preferred) => {
    const bodies = await run(
      times(20, () => ({ position: [3, 5], preferred })),
      { steps: 30 },
    );
    expect(worstOverlap(bodies, 20)).toBeLessThan(0.05);
  });

  test('parts a thousand on one point', async () => {
    const bodies = await run(
      times(1000, () => ({ position: [300, 500] })),
      { steps: 600 },
    );
    expect(worstOverlap(bodies, 1000)).toBeLessThan(0.05);
  });

  test('brings a body placed half in a wall out of it', async () => {
    const bodies = await run([{ position: [2, 0] }], { steps: 20, walls: wallsOf(room(0, 0, 4, 4)) });
    expect(apart(positionOf(bodies, 0), [2, 0.15])).toBeLessThan(0.005);
  });

  test('keeps a value that is not a number from spreading', async () => {
    const broken = [
      { position: [NaN, 0] },
      { position: [1, 0], velocity: [NaN, 0], preferred: [Infinity, NaN], speed: NaN },
    ];
    const bodies = await run([{ position: [0, 0], preferred: EAST }, ...broken], { steps: 20 });
    expect([0, 2].flatMap((slot) => positionOf(bodies, slot)).every(Number.isFinite)).toBe(true);
  });

  test('lets streams on the two sides of a thin wall ignore each other', async () => {
    const walls = wallsOf(room(0, 0, 60, 2), block(0.1, 0.99, 59.8, 0.02));
    const stream = (y, preferred) =>
      times(12, (i) => ({ position: [20 + 0.9 * i, y + 0.03 * (i % 3)], preferred, neighbourCount: 3 }));
    const alone = await run(stream(0.7, EAST), { steps: 40, walls });
    const beside = await run([...stream(0.7, EAST), ...stream(1.2, WEST)], { steps: 40, walls });
    for (let slot = 0; slot < 12; slot++)
      expect(apart(positionOf(beside, slot), positionOf(alone, slot))).toBeLessThan(1e-4);
  });

  test('keeps bodies and walls at different heights apart, and leaves the carried alone', async () => {
    const people = [{ z: 0 }, { z: 7 }, { z: 8.3 }, { z: 40 }, { z: 0, carried: 1 }].map(({ z, carried = 0 }) => ({
      position: [1, 1, z],
      preferred: EAST,
      carried,
    }));
    const far = { position: [700, 700, 40] };
    const bodies = await run([...people, far], { steps: 100, walls: wallsOf(room(0, 0, 4, 2, { z: 7 })) });
    [14.4, 3.85, 14.4, 14.4, 1].forEach((x, slot) =>
      expect(apart(positionOf(bodies, slot), [x, 1])).toBeLessThan(0.05),
    );
    expect(bodies.position[5]).toBe(7);
  });

  test('parts bodies that are near in height, wherever that is, and stops them at loose walls', async () => {
    const pairs = times(30, (i) => [0, 1].map((k) => ({ position: [10 * i + 0.1 * k, 0, 0.37 * i + k] })));
    const bodies = await run(pairs.flat(), { steps: 20 });
    pairs.forEach((_, i) =>
      expect(apart(positionOf(bodies, 2 * i), positionOf(bodies, 2 * i + 1))).toBeGreaterThan(0.29),
    );
    const walls = wallsOf(block(4, -50, 1, 100, { isLoose: true }));
    expect(positionOf(await run([{ position: [1, 1], preferred: EAST }], { steps: 150, walls }), 0)[0]).toBeCloseTo(
      3.85,
      1,
    );
  });

  test('stops at a barrier only those whom it bars, and only on their way in', async () => {
    const walls = { rings: [block(4, -50, 4, 100, { barrier: 90_001 })], barred: [[], [90_001, 5, 7], [5]] };
    const people = [
      { access: 0 },
      { access: 1 },
      { access: 2 },
      { access: 1, pass: 90_001 },
      { access: 1, x: 5 },
      { access: 3 },
    ].map(({ x = 0, ...person }, i) => ({ position: [x, 8 * i], preferred: EAST, ...person }));
    const after = (_, step) => step === 1 && walls.barred.push([90_001]);
    const bodies = await run(people, { steps: 100, walls, after });
    expect(people.map((_, slot) => positionOf(bodies, slot)[0] > 4)).toEqual([true, false, true, true, true, false]);
  });

  test('follows a change of walls', async () => {
    const walls = wallsOf(room(0, 0, 4, 2));
    const after = (bodies, step) => {
      if (step !== 50) return;
      expect(positionOf(bodies, 0)[0]).toBeLessThan(3.86);
      walls.rings = [room(0, 0, 40, 2)];
    };
    const bodies = await run([{ position: [1, 1], preferred: EAST }], { steps: 100, walls, after });
    expect(positionOf(bodies, 0)[0]).toBeGreaterThan(10);
  });

  test.each([
    ['standing', [0, 0]],
    ['oncoming', WEST],
  ])('clears people who are %s out of the way of a driven body', async (_, preferred) => {
    const crowd = times(60, (i) => ({ position: [4 + 0.9 * Math.floor(i / 5), 0.9 * (i % 5) - 1.8], preferred }));
    const after = (bodies, step) => {
      expect(positionOf(bodies, 0)).toEqual([Math.fround(0.13 * (step - 1)), 0]);
      bodies.position[0] = 0.13 * step;
      expect(worstOverlap(bodies, 61)).toBeLessThan(0.05);
    };
    await run([{ position: [0, 0], velocity: [1.3, 0], driven: 1 }, ...crowd], { steps: 130, after });
  });

  test('gives the same bytes on any number of threads', async () => {
    const random = seeded(5);
    const people = times(4000, (i) => ({
      position: [random(1, 49), random(1, 49), 3 * (i % 2)],
      preferred: i % 3 ? EAST : WEST,
    }));
    const walls = wallsOf(room(0, 0, 50, 50), room(0, 0, 50, 50, { z: 3 }));
    const one = bytesOf(await run(people, { steps: 120, walls }));
    for (const threads of [2, 3])
      expect(bytesOf(await run(people, { steps: 120, walls, threads })).equals(one)).toBe(true);
  });

  test('steps the same in a fresh engine as in one that has run other crowds', async () => {
    const walls = wallsOf(room(-1, -1, 12, 12));
    const people = mixedCrowd(seeded(6), { count: 150, side: 10, spacing: 0.4 });
    const used = await createKernelEngine({ model, threads: 1 });
    used.step(bodiesOf(times(3000, (i) => ({ position: [i % 50, i / 90] }))), 3000, wallsOf(block(0, -2, 9, 1)), 0.1);
    const [resumed, straight] = [bodiesOf(people), await run(people, { steps: 20, walls })];
    for (let step = 0; step < 20; step++) {
      (step % 2 ? used : await createKernelEngine({ model, threads: 1 })).step(resumed, people.length, walls, 0.1);
    }
    expect(bytesOf(resumed).equals(bytesOf(straight))).toBe(true);
  });
});

describe('people who stand', () => {
  const standing = times(49, (i) => ({ position: [3 + 0.45 * (i % 7), 0.25 + 0.45 * Math.floor(i / 7)] }));
  const walls = wallsOf(room(0, 0, 40, 3.2));

  test('keep quite still, however close', async () => {
    const bodies = bodiesOf(standing);
    (await createKernelEngine({ model: 'walking', threads: 1 })).step(bodies, standing.length, walls, 0.1);
    expect(bodies.position).toEqual(bodiesOf(standing).position);
  });

  test('let a walker through from wall to wall, and then come to rest', async () => {
    const bodies = bodiesOf([{ position: [1, 1.6], preferred: EAST }, ...standing]);
    const engine = await createKernelEngine({ model: 'walking', threads: 1 });
    for (let step = 0; step < 200; step++) engine.step(bodies, 50, walls, 0.1);
    expect(positionOf(bodies, 0)[0]).toBeGreaterThan(10);
    expect(bodies.velocity.subarray(2).every((value) => value === 0)).toBe(true);
  });
});

import { describe, expect, test } from 'vitest';
import { createKernelEngine } from '../../src/engine/avoidance/kernel-engine.ts';
import { apart, block, bodiesOf, mixedCrowd, pillar, room, seeded, times, velocityOf, wallsOf } from './crowds.js';
import { plainOrca } from './plain-orca.js';
import { plainWalking } from './plain-walking.js';

/** Some stand, some are driven, and each starts from any search hint. */
const varied = (people, random) =>
  people.map((person, i) => ({
    ...person,
    preferred: i % 7 === 0 ? [0, 0] : person.preferred,
    driven: i % 23 === 0,
    neighbourCount: i % 29 === 0 ? 64 : i % 31 === 0 ? 0 : person.neighbourCount,
    scratch: random(0, 6),
  }));

async function worstDifference(model, oracle, people, rings) {
  const [fast, plain] = [bodiesOf(people), bodiesOf(people)];
  (await createKernelEngine({ model, threads: 1 })).step(fast, people.length, wallsOf(...rings), 0.1);
  oracle.step(plain, people.length, wallsOf(...rings), 0.1);
  return Math.max(...times(people.length, (slot) => apart(velocityOf(fast, slot), velocityOf(plain, slot))));
}

const SCENES = [
  { name: 'a sparse crowd', count: 60, side: 30, spacing: 0.5 },
  { name: 'a busy crowd', count: 150, side: 12, spacing: 0.45 },
  { name: 'a crush', count: 150, side: 6, spacing: 0.3 },
];

describe.each(SCENES)('in $name', (scene) => {
  const { side } = scene;

  test.each([1, 2, 3])('the kernel steps as plain ORCA does (seed %i)', async (seed) => {
    const people = varied(mixedCrowd(seeded(seed), scene), seeded(seed));
    const modest = people.map((person) => ({ ...person, neighbourCount: Math.min(person.neighbourCount, 16) }));
    expect(await worstDifference('orca', plainOrca, modest, [])).toBeLessThan(0.005);
  });

  test.each([1, 2, 3])('the kernel walks as the plain model does, among walls (seed %i)', async (seed) => {
    const rings = [
      room(-0.5, -0.5, side + 1, side + 1),
      block(side / 2, 1, 0.05, side / 2),
      pillar(1.5, side - 1, 0.4, 5),
    ];
    const people = varied(mixedCrowd(seeded(seed), { ...scene, rings, clearance: 0.19 }), seeded(seed));
    expect(await worstDifference('walking', plainWalking, people, rings)).toBeLessThan(0.005);
  });
});

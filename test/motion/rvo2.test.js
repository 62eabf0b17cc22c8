import { describe, expect, test } from 'vitest';
import { runRvo2 } from '../../bench/rvo2.js';
import { createKernelEngine } from '../../src/engine/avoidance/kernel-engine.ts';
import { apart, bodiesOf, mixedCrowd, pillar, room, seeded, times, velocityOf, wallsOf } from './crowds.js';

/** For each body, the m/s by which the kernel's step differs from RVO2's. */
async function differences(people, rings = []) {
  const bodies = bodiesOf(people);
  (await createKernelEngine({ model: 'orca', threads: 1 })).step(bodies, people.length, wallsOf(...rings), 0.1);
  const { velocities } = runRvo2({
    seconds: 0.1,
    agents: people.map((person) => [
      [person.position, person.velocity, person.preferred],
      [person.personalSpace, person.speed, person.neighbourDistance, person.timeHorizon, person.neighbourCount],
    ]),
    obstacles: rings.map(({ points }) => points.map(({ x, y }) => [x, y]).reverse()),
  });
  return velocities.map((velocity, slot) => apart(velocity, velocityOf(bodies, slot)));
}

const shareWithin = (errors, most) => errors.filter((error) => error <= most).length / errors.length;

/** RVO2 has one radius, where the kernel has one for walls and one for bodies. */
const withOneRadius = (person) => ({ ...person, personalSpace: person.radius });

describe('a single ORCA step agrees with RVO2', () => {
  test('in the open', async () => {
    const errors = await differences(mixedCrowd(seeded(1), { count: 1500, side: 50, spacing: 0.75 }));
    expect(Math.max(...errors)).toBeLessThan(0.002);
  });

  test('in a crush, where personal spaces overlap and no velocity is safe', async () => {
    const people = mixedCrowd(seeded(2), { count: 1000, side: 22, spacing: 0.42 });
    // Bodies this thin never wake the contact guard, which RVO2 lacks.
    const errors = await differences(people.map((person) => ({ ...person, radius: 0.01 })));
    expect(shareWithin(errors, 0.002)).toBeGreaterThan(0.995);
  });

  test.each([
    ['a room', [room(0, 0, 12, 12)]],
    ...[3, 4, 6, 12].map((sides) => [
      `a room with a pillar of ${sides} sides`,
      [room(0, 0, 12, 12), pillar(6, 6, 2, sides, 0.3)],
    ]),
  ])('by the walls of %s', async (_, rings) => {
    const crowds = times(10, (seed) => mixedCrowd(seeded(seed), { count: 60, side: 12, spacing: 0.75, rings }));
    // RVO2 heeds neighbours behind walls, so these heed only those too near to be hidden.
    const nearSighted = (person) => ({ ...withOneRadius(person), neighbourDistance: 1 });
    const errors = (await Promise.all(crowds.map((people) => differences(people.map(nearSighted), rings)))).flat();
    expect(Math.max(...errors)).toBeLessThan(0.002);
  });
});

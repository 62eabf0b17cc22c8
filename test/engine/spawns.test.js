import { createSimulation, restoreSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, exit, isIn, rect, refusal, room, run, times, walkers, worstOverlap } from './scenes.js';

const occupants = (spawn) => crowd('people', 'occupants', spawn);

/** Where everyone stands after the first step. */
async function placed(scenario) {
  const { tracks } = await run({ ...scenario, duration: 0.1 });
  return [...tracks.values()].map(([first]) => first);
}

const countsIn = (shapes, points) => shapes.map((shape) => points.filter((point) => isIn(point, shape)).length);

const halls = [rect(0, 0, 4, 10), rect(8, 0, 8, 10)];

test.each([
  [
    'a kind',
    { kinds: { lobby: {} }, areas: { a: { kind: 'lobby', shape: halls[0] }, b: { kind: 'lobby', shape: halls[1] } } },
  ],
  ['a name that repeats', { objects: halls.map((shape) => ({ name: 'Lobby', shape, solid: false })) }],
  ['how names begin', { areas: { 'lobby 1': halls[0], Lobby_East: halls[1], lobbyist: rect(17, 0, 2, 9) } }],
])('a spawn fills several areas by their size, given %s', async (_, world) => {
  const [small, large] = countsIn(halls, await placed(room(world, occupants({ area: 'lobby', count: 150 }))));
  expect([small + large, small]).toEqual([150, expect.toSatisfy((count) => count > 35 && count < 62)]);
});

test('several areas share one rate, and those that overlap share their room', async () => {
  const areas = Object.fromEntries(times(12, (i) => [`entrance ${i + 1}`, rect(1 + i / 4, 1, 3, 3)]));
  const stream = await run(room({ areas }, walkers({ area: 'entrance', rate: '6/min' }), { duration: 35 }));
  expect(stream.events('enter').map(({ time }) => time)).toEqual([0, 10, 20, 30]);
  const burst = await run(room({ areas }, occupants({ area: 'entrance', count: 50 }), { duration: 0.1 }));
  expect([burst.agents.size, worstOverlap(burst)]).toEqual([50, 0]);
});

const storey = (elevation) => ({ elevation, walkable: rect(0, 0, 20, 10), obstacles: rect(15, 0, 0.2, 10) });
const building = (spawn) => ({
  world: {
    floors: { ground: storey(0), first: storey(3), roof: storey(6) },
    lifts: { at: [10, 5], floors: ['ground', 'first'] },
    objects: exit('out', rect(0, 4, 1, 2)),
    areas: { 'room 1': rect(2, 0, 5, 5), 'room 2': { floor: 'first', shape: rect(2, 0, 5, 5) } },
  },
  crowds: occupants(spawn),
});

test('a count alone fills every floor from which an exit can be reached', async () => {
  const people = await placed(building({ count: 100 }));
  expect([people.length, people.every(({ x }) => x < 15)]).toEqual([100, true]);
  expect(new Set(people.map(({ z }) => z))).toEqual(new Set([0, 3]));
  expect(await refusal(building({ count: 5, floor: 'roof' }))).toMatch(/from which an exit can be reached/);
  expect(await refusal(building({ rate: 1 }))).toMatch(/needs an area/);
});

test('a floor picks among the areas', async () => {
  for (const area of ['room', undefined])
    expect((await placed(building({ area, floor: 'first', count: 9 }))).map(({ z }) => z)).toEqual(times(9, () => 3));
  expect(await refusal(building({ area: 'room', floor: 'roof', count: 9 }))).toMatch(
    /floor: "room" is not on this floor/,
  );
});

test('a restored run goes on alike after what its spawns name has moved or gone', async () => {
  const objects = halls.map((shape, i) => ({ name: `gate ${i}`, shape, solid: false }));
  const spawns = crowd('people', 'walkers', { area: 'gate', rate: 5 }, { count: 9, from: 1.5 });
  const simulation = await createSimulation(room({ objects }, spawns));
  simulation.removeObject('gate 0');
  simulation.moveObject('gate 1', { at: [5, 5] });
  simulation.addObject({ name: 'wall', shape: rect(17, 0, 0.2, 10) });
  simulation.advance(1);
  const restored = await restoreSimulation(JSON.parse(JSON.stringify(simulation.save())));
  for (const each of [simulation, restored]) each.advance(1);
  expect(restored.view.count).toBeGreaterThan(15);
  expect(JSON.stringify(restored.save())).toBe(JSON.stringify(simulation.save()));
});

test('a burst that waits for its condition lapses at until', async () => {
  const { summary } = await run(room({}, walkers({ area: halls[0], count: 3, when: 'time > 20', until: 10 })));
  expect(summary).toMatchObject({ spawned: 0, time: expect.closeTo(10, 0) });
});

test('what a spawn or an entity kind gives is checked as traits are', async () => {
  const given = (attributes) => room({}, walkers({ at: [1, 1], attributes }));
  expect(await refusal(given({ speed: 'fast' }))).toMatch(/attributes.speed: speed must be a number from 0 to 10/);
  expect(await refusal(given({ time: 3 }))).toMatch(/given by the simulation/);
  const giants = { name: 'giants', profile: 'walkers', socket: { entity: 'giant', spawn: { at: [1, 1] } } };
  expect(await refusal(room({ kinds: { giant: { attributes: { radius: 30 } } } }, giants))).toMatch(/radius must be/);
});

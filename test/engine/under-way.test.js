import { createSimulation } from 'throngway';
import { filesInMemory, inspectFile, loadScenario } from 'throngway/files';
import { expect, test } from 'vitest';

const WORLD = `walkable: { rect: [1000, 0, 20, 10] }
obstacles: [{ rect: [1008, 0, 1, 8] }]
objects:
  - { name: gate, kind: door, shape: { rect: [1018, 0, 0.2, 1] } }
  - { name: tap, at: [1015, 2], services: { drink: { takes: 1 min, effects: [thirst = 0] } } }
`;
const SCENARIO = `world: places/yard.yaml
crowds:
  - name: runners
    profile: { traits: { thirst: 1 }, ambitions: { drink: { want: thirst < 0.5 } } }
    socket: { spawn: { at: [[1002, 2], [1003, 3], [1002, 4]] } }
`;
const filesWith = (scenario) =>
  filesInMemory(new Map(Object.entries({ 'run.yaml': scenario, 'places/yard.yaml': WORLD })));

test('routes, queues, uses and shut doors are told in the world’s own coordinates', async () => {
  const simulation = await createSimulation(await loadScenario('run.yaml', filesWith(SCENARIO)));
  while (simulation.time < 2) simulation.step();
  const route = simulation.routeOf(1).map(({ at }) => at);
  expect(route.some(([x, y]) => Math.abs(x - 1008.5) < 1 && y > 8)).toBe(true);
  while (simulation.time < 40) simulation.step();
  const [{ agent, service, handle }] = simulation.uses();
  const [queue] = simulation.queues();
  expect([service, queue.handle, queue.line[0]]).toEqual(['drink', handle, [1015, 2]]);
  expect([agent, ...queue.waiting].sort()).toEqual([1, 2, 3]);
  expect([simulation.routeOf(agent), simulation.shutDoors()]).toEqual([[], []]);
  simulation.changeObject('gate', { locked: true });
  expect(simulation.shutDoors()).toEqual([simulation.describeObject('gate').handle]);
});

test('a file whose crowd is at fault still has its world inspected', async () => {
  const { errors, world, scenario } = await inspectFile('run.yaml', filesWith(SCENARIO.replace('spawn', 'spwan')));
  expect([errors[0].file, errors[0].line, scenario]).toEqual(['run.yaml', 5, undefined]);
  expect(world.meanings[1]).toMatchObject({ name: 'tap', services: { drink: { takes: '1 min' } } });
});

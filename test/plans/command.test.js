import { readFileSync } from 'node:fs';
import { createSimulation } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';

const hall = (width) => `POLYGON ((0 0, ${width} 0, ${width} 10, 0 10, 0 0))`;

test('import writes a world and a preview, and replaces them only while they are unedited', () => {
  const folder = folderWith({ 'hall.wkt': hall(20) });
  expect(folder.run('import', 'hall.wkt', '--out', 'a/world.yaml')).toMatch(
    /^Assumed: a unit is 1 m.*200 m² to walk on.*world.preview.png\n$/s,
  );
  expect(readFileSync(folder.path('a/world.preview.png')).subarray(1, 4).toString()).toBe('PNG');
  expect(
    folder.json('import', 'hall.wkt', '--out', 'a/world.yaml', '--width', '40 m', '--exit', '5,5').walkableArea,
  ).toBe(800);
  expect(folder.json('check', 'a/world.yaml')).toMatchObject({ walkableArea: 800, warnings: [] });

  const edited = folder.read('a/world.yaml').replace('name: exit', 'name: back door');
  folder.write('a/world.yaml', edited);
  expect(folder.refusal('import', 'hall.wkt', '--out', 'a/world.yaml')).toMatch(/has been edited.*--force/);
  expect(folder.read('a/world.yaml')).toBe(edited);
  expect(folder.refusal('import', 'hall.wkt', '--scale', 'big')).toMatch(/--scale: expected a length/);
});

test("a world that refers to its plan keeps the designer's additions when the plan changes", async () => {
  const folder = folderWith({ 'plans/hall.wkt': hall(20) });
  folder.run('import', 'plans/hall.wkt', '--link', '--scale', '2');
  const additions = `obstacles: [{ rect: [5, 5, 2, 2] }]
objects:
  - { name: tap, at: [3, 3], services: { drink: { effects: thirst = 0 } } }
  - { name: entrance, attributes: { staffed: true } }`;
  folder.write('world.yaml', folder.read('world.yaml').replace('objects: []', additions));
  folder.write('plans/hall.wkt', hall(22));
  folder.write('scenario.yaml', 'world: world.yaml');
  const simulation = await createSimulation(await loadScenario(folder.path('scenario.yaml')));
  const { floors, objects } = simulation.layout();
  expect([Math.max(...floors[0].walkable[0].map(([x]) => x)), floors[0].walkable.length]).toEqual([44, 2]);
  expect(objects.map(({ name }) => name)).toEqual(['entrance 1', 'entrance 2', 'tap']);
  expect(simulation.describeObject('entrance 2').attributes.staffed).toBe(true);
});

test('a scenario can name a plan as its world, and an exit of its own replaces those that would be chosen', async () => {
  const own = 'world:\n  plan: hall.wkt\n  objects: [{ name: out, kind: exit, at: [1, 1] }]';
  const folder = folderWith({ 'hall.wkt': hall(20), 'bare.yaml': 'world: hall.wkt', 'own.yaml': own });
  const namesIn = async (file) => (await loadScenario(folder.path(file))).world.objects.map(({ name }) => name);
  expect([await namesIn('bare.yaml'), await namesIn('own.yaml')]).toEqual([['entrance 1', 'entrance 2'], ['out']]);
});

test.each([
  ['plan: hal.wkt', /world.yaml:1:7: there is no file .*did you mean "hall.wkt"/],
  ['plan:\n  file: hall.wkt\n  scael: 2', /world.yaml:3:3: unknown key "scael"; did you mean "scale"/],
  ['plan:\n  file: hall.wkt\n  exits: [[90, 90]]', /world.yaml:3:11: \(90, 90\) is more than 3 m from the floor/],
  [
    'plan: hall.wkt\nobjects: [{ name: entrnce, flow: 1 }]',
    /world.yaml:2:19: the plan has no object "entrnce" to add to; did you mean "entrance"/,
  ],
])('a fault in %j is given its place', async (world, message) => {
  const folder = folderWith({ 'hall.wkt': hall(20), 'world.yaml': world });
  await expect(loadScenario(folder.path('world.yaml'))).rejects.toThrow(message);
});

test.each(['gltf-level/level.gltf', 'tiled-map/market.tmx'])('visitors use the example %s', async (file) => {
  const simulation = await createSimulation(await loadScenario(`examples/${file}`, { crowd: 'visitors' }));
  const [used, unreachable] = [new Set(), []];
  simulation.on('start', ({ object }) => used.add(object));
  simulation.on('unreachable', (event) => unreachable.push(event));
  while (simulation.time < 240) simulation.step();
  expect([used.size >= 9, simulation.summary().left > 0, unreachable]).toEqual([true, true, []]);
});

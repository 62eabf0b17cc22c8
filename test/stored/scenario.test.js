// Scenarios with their worlds and profiles in files of their own, which use every key of format 1.
import { fileURLToPath } from 'node:url';
import { checkScenario } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';
import { run } from '../engine/scenes.js';

const load = (name) => loadScenario(fileURLToPath(new URL(`1/scenario/${name}`, import.meta.url)));

test('the YAML files load whole, with the two faults that they were given and no others', async () => {
  const { walkableArea, objects, warnings } = checkScenario(await load('scenario.yaml'));
  expect(walkableArea).toBeCloseTo(1110.25, 1);
  expect(objects.flatMap(({ services }) => services).join()).toBe(
    'watch,withdraw,buy coffee,stamp,ring,drop,sit,sit,sit,sit,work,work,leave,rob',
  );
  expect(warnings.map(({ path }) => path.join('.'))).toEqual([
    'world.objects.14.services.rob.requires.0',
    'world.objects.14',
  ]);
});

test('their run uses all that they describe', async () => {
  const { simulation, summary, agents, used, events } = await run(await load('scenario.yaml'), { tracks: false });
  const crowds = [...agents.values()].map(({ crowd }) => crowd);
  expect(
    crowds
      .filter((crowd) => crowd !== 'shoppers')
      .sort()
      .join(),
  ).toBe('Laura,band,staff,staff,strangers,strangers');
  expect([...new Set(used())].sort().join()).toBe('buy coffee,drop,ring,sit,stamp,watch,withdraw,work');
  expect(events('perform').map(({ detail }) => detail)).toEqual(['play', 'wave']);

  const sold = events('finish', 'buy coffee').length;
  const attributes = ['bar', 'firm', 'bell', 'hatch', 'bin', 'old bench'].map(
    (name) => simulation.describeObject(name).attributes,
  );
  expect(attributes).toMatchObject([
    { cups: 50 - sold },
    { till: 3 * sold, days: 3 },
    { rung: sold },
    { open: false, locked: false },
    { colour: 'green' },
    { material: 'wood', burns: true },
  ]);
  expect(simulation.describeObject('arrow').at).toEqual([23, 6]);
  expect(summary).toMatchObject({ seed: 7, alarmAt: 150, orders: { done: 2, failed: 0 } });
  expect([summary.measures.lines.upstairs.count, summary.measures.areas.landing.visits]).not.toContain(0);
});

test('the JSON files load whole and run', async () => {
  const scenario = await load('annex.json');
  expect(checkScenario(scenario)).toMatchObject({ walkableArea: 197, warnings: [] });
  const { summary, agents } = await run(scenario, { tracks: false });
  expect([summary.left, agents.get(1).attributes.ticket]).toEqual([5, true]);
});

test.each(['s.json', 'world.json', 'profile.json'])('a later format in %s is refused', async (later) => {
  const files = {
    's.json': { world: 'world.json', crowds: { name: 'people', profile: 'profile.json', socket: { spawn: [] } } },
    'world.json': { walkable: { rect: [0, 0, 5, 5] } },
    'profile.json': { extends: 'walkers' },
  };
  files[later].format = 2;
  await expect(loadScenario(folderWith(files).path('s.json'))).rejects.toThrow(new RegExp(`${later}.*reads format 1`));
});

// The worlds that `import` writes, whole or linked to their plans, and one that adds to a plan, in format 1.
import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { checkScenario } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';

const stored = (name) => fileURLToPath(new URL(`1/plans/${name}`, import.meta.url));
const BENCHES = ['bench 1', 'bench 2', 'bench 3', 'bench 4'];
const MAPPED = ['kitchen', 'office', 'café', 'toilets', 'entrance 1', 'entrance 2', ...BENCHES];

test.each([
  ['world.yaml', 598, MAPPED],
  ['map-link.yaml', 294, MAPPED],
  ['link.yaml', 163, ['exit', 'Bench 1', 'Bench 2']],
  ['additions.yaml', 162, ['kitchen', 'office', 'entrance', 'Bench 1', 'Bench 2', 'ATM']],
])('%s has its floor, and things that offer something', async (name, area, things) => {
  const { walkableArea, objects } = checkScenario(await loadScenario(stored(name)));
  expect(Math.round(walkableArea)).toBe(area);
  expect(objects.filter(({ services }) => services.length > 0).map((object) => object.name)).toEqual(things);
});

test('an imported world and its preview still count as unedited', () => {
  const folder = folderWith();
  cpSync(stored(''), folder.root, { recursive: true });
  expect(folder.json('import', 'offices.dxf', '--out', 'world.yaml').walkableArea).toBeCloseTo(163, 0);
});

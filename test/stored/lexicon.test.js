// A list of names with its answers, modules, database and drawing, and a scenario with its names resolved, in format 1.
// The same tables in MariaDB are opened in test/lexicon/store.
import { cpSync } from 'node:fs';
import { checkScenario, createSimulation } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';

function storedFolder() {
  const folder = folderWith();
  cpSync(new URL('1/lexicon', import.meta.url), folder.root, { recursive: true });
  return folder;
}

const SERVICES = [
  ['Café', 'buy a snack', 'buy a drink'],
  ['SM_Bench_02'],
  ['box 7', 'sit', 'wait'],
  ['Stand_02', 'sit'],
  ['rock', 'sit', 'wait'],
  ['jet', 'admire', 'wait'],
];

const servicesIn = (scenario) => checkScenario(scenario).objects.map(({ name, services }) => [name, ...services]);

test('a list keeps its answers and edits, and what was written from it still counts as unedited', () => {
  const written = ['--modules', 'modules', '--database', 'names.sqlite', '--draw', 'names.svg'];
  const entries = storedFolder().json('lexicon', 'names.txt', ...written);
  expect(entries.map(({ synset, actions }) => [synset, actions.includes('sit')])).toEqual([
    ['bench.n.01', false],
    ['cafe.n.01', false],
    ['crate.n.01', true],
    ['sofa.n.01', true],
    [null, false],
  ]);
  expect(entries[2].properties).toContain('dry');
});

test.each([
  ['with its folder of modules', 'modules: modules, '],
  ['alone', ''],
])('a database gives kinds, %s', async (_, modules) => {
  const folder = storedFolder();
  folder.write('hall.yaml', folder.read('hall.yaml').replace('modules: modules, ', modules));
  expect(servicesIn(await loadScenario(folder.path('hall.yaml')))).toEqual(SERVICES);
});

test('a resolved scenario has its kinds, and its rules know its synonyms', async () => {
  const scenario = await loadScenario(storedFolder().path('resolved.yaml'));
  expect(servicesIn(scenario)).toEqual(SERVICES);
  expect(scenario.synonyms['café']).toContain('coffeehouse');
  const simulation = await createSimulation(scenario);
  const events = [];
  simulation.on('*', ({ type }) => events.push(type));
  while (simulation.time < 15) simulation.step();
  expect(events).toContain('done');
});

test.each([
  ['modules/Dry.mod', '<format>1', '<format>2'],
  ['modules/.generated.json', '"format": 1', '"format": 2'],
  ['hall.answers.json', '', '{"format": 2}'],
])('a later %s is refused', async (name, from, to) => {
  const folder = storedFolder();
  folder.write(name, from ? folder.read(name).replace(from, to) : to);
  await expect(loadScenario(folder.path('hall.yaml'))).rejects.toThrow(/update it to read/);
});

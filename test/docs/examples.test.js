// Finds the examples by listing their folder, and runs a little of each. What each is meant to show has a test of its own.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkScenario, createSimulation } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { runSweep } from '../../dist/sweeps.js';
import { openPage } from '../embed/page.js';
import { Desk } from './desk.js';
import { pages } from './pages.js';

const textOf = (file) => readFileSync(file, 'utf8');
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const files = filesIn('examples');
const folders = files.filter((path) => dirname(path) === 'examples' && !path.endsWith('.md'));
const withKey = (key) => files.filter((file) => file.endsWith('.yaml') && key in parse(textOf(file)));

const sites = files.filter((file) => basename(file) === 'index.html').map(dirname);
const programs = files.filter((file) => file.endsWith('.js') && !sites.includes(dirname(file)));
const runnable = [
  ...withKey('world'),
  ...files.filter((file) => /\.(gltf|tmx|svg)$|(house|village)\/world/.test(file)),
];

const tests = filesIn('test').flatMap((file) => (file.endsWith('.test.js') ? textOf(file) : []));
/** Pages and programs are slow to start, so those that another test names are left to it. */
const isUntested = (path) => !tests.some((text) => text.includes(`'${path}'`));

test.each(folders)('%s has something to run, says how, and is in the index', (folder) => {
  const entries = [...runnable, ...programs, ...sites.map((site) => join(site, 'index.html'))];
  const own = entries.filter((file) => dirname(file) === folder);
  expect(own.map((file) => textOf(file).slice(0, 700)).join()).toMatch(
    new RegExp(`(throngway \\w+|node|vite) ${folder}`),
  );
  const { links } = pages.find(({ path }) => path === 'examples/README.md');
  expect(links.map(dirname)).toContain(basename(folder));
});

test.each(runnable)('%s has no warning but of what it does not serve, and people come', async (file) => {
  const scenario = await loadScenario(file);
  const { warnings } = checkScenario(scenario);
  // Those whom a bare world is given suit any place, so they have wants that this one does not serve.
  const isBare = !withKey('world').includes(file);
  const faults = warnings.filter(({ message }) => !/can serve the ambition|"guest" is read/.test(message));
  expect(faults.filter(({ path }) => !isBare || path[0] === 'world')).toEqual([]);
  const simulation = await createSimulation(scenario);
  while (!simulation.finished && simulation.view.count === 0) simulation.step();
  for (let second = 0; second < 3; second++) simulation.advance(1);
  expect(simulation.summary().spawned).toBeGreaterThan(0);
  expect(simulation.summary().orders?.notes ?? []).toEqual([]);
});

test.each(withKey('scenario'))('every variant of %s runs', async (file) => {
  const { folder } = new Desk();
  const { scenario, vary } = parse(textOf(file));
  folder.write('sweep.json', { scenario: join(dirname(file), scenario), seeds: 1, vary: { ...vary, duration: [1] } });
  const { runs } = await runSweep(folder.path('sweep.json'), { threads: 1 });
  expect(runs.map(({ error, figures }) => error ?? figures.spawned > 0)).toEqual(runs.map(() => true));
});

test.each(programs.filter(isUntested))('%s runs, and writes nothing but what is there already', async (program) => {
  const desk = new Desk();
  await desk.run(`node ${program}`);
  const changed = readdirSync(desk.folder.path(dirname(program)))
    .map((name) => join(dirname(program), name))
    .filter((file) => desk.folder.read(file) !== textOf(file));
  expect(changed).toEqual([]);
});

test.each(sites.filter(isUntested))('%s opens, and draws with no error', async (site) => {
  const { play, errors } = await openPage(site, { width: 320, height: 180 });
  await play(10);
  expect(errors).toEqual([]);
});

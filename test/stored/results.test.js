// What the commands of each version left on disk is still read, recognised and written.
import { cpSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runSweep } from '../../dist/sweeps.js';
import { writeSealed } from '../../src/commands/sealed-files.ts';
import { folderWith } from '../cli/command.js';
import { shapeOf } from './shape.js';

function stored(version = 1) {
  const folder = folderWith();
  cpSync(fileURLToPath(new URL(`${version}/results`, import.meta.url)), folder.root, { recursive: true });
  return folder;
}

/** Runs a command over its stored results, which it must take for its own, and looks for all their keys and columns. */
function expectWrittenAgain(folder, command, file, tables) {
  const columnsOf = (table) => folder.read(`${command}/${table}`).split('\n')[0].split(',');
  const [summary, columns] = [JSON.parse(folder.read(`${command}/summary.json`)), tables.map(columnsOf)];
  expect(folder.attempt(command, file, '--out', command).status).toBe(0);
  expect(JSON.parse(folder.read(`${command}/summary.json`))).toEqual(shapeOf(summary));
  expect(tables.map(columnsOf)).toEqual(columns.map((names) => expect.arrayContaining(names)));
}

test("a run's folder", () => expectWrittenAgain(stored(), 'run', 'hall.yaml', ['agents.csv', 'events.csv']));

test("a sweep's file and folder", () => expectWrittenAgain(stored(), 'sweep', 'sweep.yaml', ['runs.csv']));

test("a sweep's journal counts for the build that wrote it, and is kept by any other", async () => {
  const folder = stored();
  const lines = folder.read('sweep/.runs.jsonl');
  const notices = [];
  const sweepWith = (text) => {
    folder.write('journal', text);
    const options = { journal: folder.path('journal'), threads: 1, onNotice: (notice) => notices.push(notice) };
    return runSweep(folder.path('sweep.yaml'), options);
  };
  const withBuild = (build) => lines.replace(/"build":"[^"]*"/g, `"build":"${build}"`);

  await sweepWith(withBuild('0.0.1+old'));
  expect(notices).toEqual([expect.stringContaining('repeats 4 runs that 0.0.1+old had finished')]);
  expect(folder.read('journal').startsWith(withBuild('0.0.1+old'))).toBe(true);

  const own = withBuild(JSON.parse(folder.read('journal').split('\n').at(-1)).build);
  const { runs } = await sweepWith(own);
  const entries = lines.split('\n').slice(1);
  expect(runs.map(({ figures }) => figures)).toEqual(entries.map((line) => JSON.parse(line).figures));
  expect([folder.read('journal'), notices.length]).toEqual([own, 1]);
  await expect(sweepWith(lines.replace('"format":1', '"format":2'))).rejects.toThrow('update it');
});

test.each(['trajectories.txt', 'trajectories.sqlite'])('%s with a measuring set-up', (name) => {
  const folder = stored();
  const measured = folder.json('measure', `run/${name}`, '--measures', 'measures.yaml');
  expect(measured).toMatchObject(JSON.parse(folder.read('measured.json')));
});

test('a measuring set-up of a later version is refused', () => {
  const folder = stored();
  folder.write('measures.yaml', folder.read('measures.yaml').replace('format: 1', 'format: 2'));
  expect(folder.refusal('measure', 'run/trajectories.txt', '--measures', 'measures.yaml')).toMatch(/:1:9: .*update it/);
});

const SEALED = [1, 2].flatMap((version) =>
  ['world.yaml', 'world.preview.png', 'names.svg'].map((name) => [version, name]),
);

test.each(SEALED)('seal %i of %s tells it from an edited one', (version, name) => {
  const folder = stored(version);
  const replace = () => writeSealed(new Map([[folder.path(name), Buffer.alloc(20)]]));
  const edited = readFileSync(folder.path(name)).fill('!', 30, 31);
  expect(replace).not.toThrow();
  folder.write(name, edited);
  expect(replace).toThrow('has been edited');
});

test('a manifest or a seal of a later version is refused, and a seal of this one is known again', () => {
  const folder = stored();
  folder.write('run/.throngway.json', folder.read('run/.throngway.json').replace('"format":1', '"format":2'));
  expect(folder.refusal('run', 'hall.yaml', '--out', 'run')).toMatch(/throngway.json:1:1: .*update it/);
  for (const name of ['world.yaml', 'world.preview.png', 'names.svg']) {
    const replace = () => writeSealed(new Map([[folder.path(name), Buffer.alloc(20)]]));
    replace();
    replace();
    folder.write(name, Buffer.from(readFileSync(folder.path(name), 'latin1').replace('seal 2', 'seal 9'), 'latin1'));
    expect(replace).toThrow('update it');
  }
});

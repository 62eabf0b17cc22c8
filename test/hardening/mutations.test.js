// Every reader either takes a damaged text or refuses it as bad input.
import { readFileSync } from 'node:fs';
import Database from 'libsql';
import { createSimulation, restoreSimulation } from 'throngway';
import { loadRatings, loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { readSweep } from '../../src/experiments/sweep-file.ts';
import { loadEvents } from '../../src/import/loading/events-file.ts';
import { readOrderLog } from '../../src/import/loading/order-log.ts';
import { readTrajectories } from '../../src/import/loading/trajectories.ts';
import { Measurer } from '../../src/engine/measure/measurer.ts';
import { corridor, corridorWithTap, folderWith } from '../cli/command.js';
import { damaged, flipped } from './damage.js';

async function survives(text, count, read, damage = damaged) {
  await read(text);
  const crashes = [];
  let refusals = 0;
  for (const copy of damage(text, count)) {
    try {
      await read(copy);
    } catch (error) {
      if (error.name === 'InputError') refusals++;
      else crashes.push({ copy, error: error.stack.split('\n', 3).join() });
    }
  }
  expect(crashes.slice(0, 3)).toEqual([]);
  expect(refusals).toBeGreaterThan(0);
}

/** Reads each copy from a file of that name. */
function fromFile(name, files, read) {
  const folder = folderWith(files);
  return (text) => (folder.write(name, text), read(folder.path(name), folder));
}

function stepped(simulation) {
  for (let i = 0; i < 3; i++) simulation.step();
  simulation.dispose();
}

test('rules', async () => {
  const simulation = await createSimulation({ ...corridorWithTap({ crowd: 'Laura' }), duration: '1 day' });
  const rules = `Rule1 (priority 2): if (Laura is late and not (Laura's thirst is above 0.5)) then she drinks; waits 2 s otherwise she goes to 3, 1
every 2 s from 1 until 1 min anyone who is near the tap must drink at the tap
at 0 Laura is late. why Rule1`;
  await survives(rules, 200, (text) => {
    simulation.direction.say(text);
    simulation.step();
    simulation.direction.say('withdraw all rules');
  });
});

test('group scripts', async () => {
  const scenario = corridor({ script: 'g.script', crowds: undefined, synonyms: {} });
  const files = { 's.json': scenario, way: 'PATH\n0 0\nat 2 wait 1 s\nrepeat', poses: 'upright 60%\nbent 40%' };
  const script = 'GROUP gr_1\n NB_AGENTS 3\n GROUP_NATURE AUTONOMOUS\n PATH_DEFINITION way\n BASIC_POSTURE poses';
  const load = (_, folder) => loadScenario(folder.path('s.json'));
  for (const [name, text] of [
    ['g.script', script],
    ['way', files.way],
    ['poses', files.poses],
  ])
    await survives(text, 12, fromFile(name, { ...files, 'g.script': script }, load));
});

test('ratings', () =>
  survives(
    'type,speed,"radius (m)"\nshy,2,4\nbold,5,1.5\n',
    150,
    fromFile('r.csv', {}, (file) => loadRatings(file)),
  ));

test('questionnaires', () => {
  const scenario = corridor();
  scenario.crowds[0].profile = { extends: 'occupants', scores: 'q.csv' };
  const load = (_, folder) => loadScenario(folder.path('s.json'));
  return survives('private;public;anxiety\n20;15;8\n31;9;12\n', 30, fromFile('q.csv', { 's.json': scenario }, load));
});

test('sweeps', () => {
  const load = async (file) => (await readSweep(file)).variants[0].load();
  const sweep = 'scenario: s.json\nseeds: [1, 2]\nvary:\n  crowds.0.socket.spawn.0.count: [2, 4]\n';
  return survives(sweep, 100, fromFile('sweep.yaml', { 's.json': corridor() }, load));
});

test('event files', async () => {
  const snapshot = (await createSimulation(corridorWithTap())).save();
  const fork = async (file) => stepped(await restoreSimulation(snapshot, { events: (await loadEvents(file)).events }));
  const events = 'events:\n  - { at: 0, alarm: true }\n  - { at: 1, every: 2 s, until: 9, alarm: false }\n';
  await survives(events, 60, fromFile('e.yaml', {}, fork));
});

test('order logs', () => {
  const replay = async (file) => stepped(await createSimulation(corridor(readOrderLog(file))));
  const log = '{"format":1,"seed":1,"duration":60}\n{"time":0.1,"text":"walkers go to east","by":"a"}\n';
  return survives(log, 80, fromFile('log.jsonl', {}, replay));
});

/** Reads a recording and measures it, as the command does. */
async function measured(file) {
  const { recording, fps = 10, unit = 1 } = await readTrajectories(file);
  const layout = { floors: [{ name: 'ground', walkable: [] }], connections: [], objects: [] };
  const [from, to, corner] = [{ x: 0, y: 0 }, { x: 0, y: 2 }, { x: 2, y: 0 }]; // prettier-ignore
  const measurer = new Measurer(
    { lines: { a: { from, to } }, areas: { b: { shape: [[[from, corner, to]]] } } },
    { layout },
  );
  recording.play({ fps, unit, first: -Infinity, last: Infinity, plan: layout }, measurer.observe.bind(measurer));
  return measurer.results();
}

test('trajectories as text', async () => {
  const read = fromFile('t.txt', {}, measured);
  await survives('# framerate: 10\n# id frame x/m y/m\n1 0 -0.5 1\n1 1 0.5 1\n2 1 0.2 0.1\n', 200, read);
  await survives('fps 1e-3\n"ID","Frame","X (cm)","Y (cm)"\n1,0,"-0,5",1\n1,1,5,1\n', 200, read);
  expect((await read('# framerate: 1e-310\n1 5 0.5 0.5')).areas.b.visits).toBe(1);
  for (const piece of [',', '",', ' ', 'fps '])
    await expect(read(`"${piece.repeat(24_000)}\t.\n`.repeat(10))).rejects.toThrow('found no rows');
});

test('trajectories in SQLite', async () => {
  const folder = folderWith();
  const made = (name, script) => (new Database(folder.path(name)).exec(script), folder.path(name));
  const sound = made(
    'sound',
    `PRAGMA page_size = 512; CREATE TABLE trajectory_data (frame, id, pos_x, pos_y); CREATE TABLE metadata (key, value);
    CREATE TABLE geometry (hash, wkt); INSERT INTO geometry VALUES (1, 'POLYGON ((0 0, 1 0, 1 1, 0 0))');
    INSERT INTO trajectory_data VALUES (0, 1, -0.5, 1), (1, 1, 0.5, 1); INSERT INTO metadata VALUES ('fps', '10')`,
  );
  let copies = 0;
  await survives(
    readFileSync(sound, 'latin1'),
    300,
    (text) => {
      folder.write(`copy ${++copies}`, Buffer.from(text, 'latin1'));
      return measured(folder.path(`copy ${copies}`));
    },
    flipped,
  );
  const endless = 'WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n';
  await expect(measured(made('view', `CREATE VIEW trajectory_data AS ${endless}`))).rejects.toThrow('has no table');
});

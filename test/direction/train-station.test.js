import { resolve } from 'node:path';
import { connect } from 'throngway/client';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';
import { serve, start, until } from './processes.js';

const example = (name) => resolve('examples/train-station', name);

test('two clients direct the station, one is killed mid-order and comes back, and the log replays exactly', async () => {
  const folder = folderWith();
  const flags = ['--duration', '8 min', '--wait', 2, '--speed', 25, '--log', 'orders.jsonl', '--json'];
  const server = await serve([example('served.yaml'), ...flags], { cwd: folder.root });
  const watcher = await connect(server.url);
  const events = [];
  watcher.on('event', (event) => events.push(event));
  await watcher.watch({ fps: 0, events: true });
  const direct = (rules) =>
    start(['direct', example(rules), '--server', server.url], { stdio: ['ignore', 'pipe', 'pipe'] });
  const controllerOf = async (crowd) => (await watcher.crowds()).find(({ name }) => name === crowd).controller;

  const [travellers, doomed] = [direct('travellers.rules'), direct('greeters.rules')];
  await until(() => doomed.stdout.includes('accepted: Greeters must check the timetable'));
  expect(await controllerOf('greeters')).toMatch(/^greeters\.rules/);
  doomed.child.kill('SIGKILL');
  await until(async () => (await controllerOf('greeters')) === undefined);
  expect(doomed.stdout).not.toContain('done:');
  const revived = direct('greeters.rules');
  const crowds = await watcher.crowds();
  expect(await Promise.all([server.ended, travellers.ended, revived.ended])).toEqual([0, 0, 0]);
  expect(revived.stdout).toMatch(/^Back in Train station[^]*done: Greeters must check the timetable/);

  const summary = JSON.parse(server.stdout);
  const guided = crowds.filter(({ control }) => control === 'guided');
  expect([summary.spawned, guided.reduce((sum, { present }) => sum + present, 0)]).toEqual([80, 16]);
  // How late the second client came back decides whether someone has to leave an order unfinished.
  expect(summary.orders.notes.filter((note) => !note.endsWith(': left'))).toEqual([]);
  const deeds = (agent) =>
    events.flatMap((event) => (event.agent === agent && event.type === 'start' ? event.service : [])).join(', ');
  expect(deeds(65)).toBe('withdraw cash, buy a ticket, call, sit');
  for (let agent = 66; agent <= 72; agent++)
    expect(deeds(agent)).toBe('withdraw cash, buy a ticket, check the timetable, sit');
  for (let agent = 73; agent <= 80; agent++) expect(deeds(agent)).toMatch(/^check the timetable, sit(?!.*timetable)/);
  expect(events.filter(({ agent, service }) => agent > 72 && service === 'call').length).toBeGreaterThan(0);

  const replayed = folder.json('run', example('served.yaml'), '--replay', 'orders.jsonl', '--fps', 0);
  expect(replayed).toMatchObject(summary);
  const rows = folder.read('out/events.csv').trim().split('\n').slice(1);
  expect(rows.map((row) => row.split(',', 3).join())).toEqual(
    events.map(({ time, agent, type }) => [time, agent, type].join()),
  );
});

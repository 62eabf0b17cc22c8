// What a server keeps of its clients stays within bounds, however much they say.
import { EventEmitter } from 'node:events';
import { statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { OrderLog } from '../../src/commands/order-log.ts';
import { Connection } from '../../src/apps/server/connection.ts';
import { Session } from '../../src/apps/server/session.ts';
import { Sessions } from '../../src/apps/server/sessions.ts';
import { readOrderLog } from '../../src/import/loading/order-log.ts';
import { createSimulation } from 'throngway';
import { folderWith } from '../cli/command.js';
import { station } from './station.js';

test('the log stops at the size that can be replayed, and its replay ends there', async () => {
  const [simulation, file, onFull] = [await createSimulation(station()), folderWith().path('log'), vi.fn()];
  const log = new OrderLog(simulation, file, onFull);
  for (let step = 0; step < 40; step++) {
    simulation.direction.say(`# ${'long '.repeat(200_000)}`);
    log.catchUp();
    simulation.step();
  }
  expect(statSync(file).size).toBeLessThan(32e6);
  expect(readOrderLog(file)).toMatchObject({ duration: 3.1, replay: { length: 31 } });
  expect(onFull).toHaveBeenCalledOnce();
});

test('past the answers that one step may send, a client still hears how its orders end', async () => {
  const session = new Session('Ann', (await createSimulation(station())).direction);
  const [{ id }] = session.say('Laura calls').statements;
  for (let i = 0; i < 80_000; i++) session.hear({ type: 'fired', statement: id + 1 });
  session.hear({ type: 'done', statement: id });
  const answers = session.answersAfter(0);
  expect([answers.length, ...answers.slice(-2).map(({ type }) => type)]).toEqual([50_001, 'warning', 'done']);
});

test('a slow watcher is sent every event, until it is cut off', async () => {
  const simulation = await createSimulation(station());
  const socket = Object.assign(new EventEmitter(), { bufferedAmount: 0, send: vi.fn(), terminate: vi.fn() });
  const connection = new Connection(socket, { simulation, sessions: new Sessions(simulation.direction) });
  socket.emit('message', JSON.stringify({ type: 'hello', id: 1, protocol: 1, name: 'slow' }));
  socket.emit('message', JSON.stringify({ type: 'watch', id: 2, fps: 0, events: true }));
  for (socket.bufferedAmount of [0, 31e6, 33e6]) connection.afterStep({ events: () => Buffer.from('events') });
  expect(socket.send.mock.calls.slice(2).map(([sent]) => String(sent))).toEqual(['events', 'events']);
  expect(socket.terminate).toHaveBeenCalledOnce();
});

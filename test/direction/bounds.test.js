// What a server keeps of its clients stays within bounds, however much they say.
import { statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { OrderLog } from '../../src/apps/cli/order-log.ts';
import { Session } from '../../src/apps/server/session.ts';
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

import { once } from 'node:events';
import { connect } from 'throngway/client';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { folderWith } from '../cli/command.js';
import { serve, until } from '../direction/processes.js';
import { green } from './green.js';

test('clients add, command and move people, and their bodies go with them', async () => {
  const folder = folderWith();
  folder.write('green.json', green({}, { duration: '1 day' }));
  const { url } = await serve(['green.json', '--speed', 30], { cwd: folder.root });
  const [game, other] = await Promise.all(['game', 'other'].map((name) => connect(url, { name })));
  onTestFinished(() => other.close());
  const done = [];
  game.on('event', (event) => event.type === 'done' && done.push(event));
  await game.watch({ fps: 0, events: true });

  const player = await game.placeBody('player', { at: [8, 2], crowd: 'hero' });
  const ann = await game.addAgent({ crowd: 'idlers', at: [2, 2] });
  await game.command(ann, { talkTo: 'player' });
  await until(() => done.length > 0);
  expect(done).toMatchObject([{ agent: ann, command: { talkTo: 'player' } }]);
  await game.moveAgent(ann, { at: [25, 2] });
  expect((await game.describe(ann)).position).toEqual([25, 2, 0]);
  await expect(game.command(ann, { use: 'bensh' })).rejects.toThrow(/bench/);

  await game.order('take over idlers');
  await expect(other.command(ann, { stop: true })).rejects.toThrow('game has taken them over');
  await expect(other.removeBody('player')).rejects.toThrow(/another client/);
  await game.close();
  await expect(other.describe(player)).rejects.toThrow(/nobody/);

  const socket = new WebSocket(url);
  onTestFinished(() => socket.terminate());
  const replies = [];
  socket.on('message', (data) => replies.push(JSON.parse(data)));
  await once(socket, 'open');
  const add = { type: 'addAgent', id: 'once', person: { crowd: 'keepers', at: [3, 3] } };
  for (const request of [{ type: 'hello', id: 0, protocol: 1, name: 'again' }, add, add, { ...add, id: 2, person: 5 }])
    socket.send(JSON.stringify(request));
  await until(() => replies.length === 4);
  expect(replies.slice(1).map(({ result, cause }) => result ?? cause)).toEqual([3, 3, 'malformed']);
});

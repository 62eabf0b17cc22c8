// A server answers what clients of protocol 1 said, with at least the keys that they were given.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { decodeFrame } from '../../src/apps/server/frames.ts';
import { folderWith } from '../cli/command.js';
import { serve, until } from '../direction/processes.js';
import { shapeOf } from './shape.js';

const stored = (name) => fileURLToPath(new URL(`1/protocol/${name}`, import.meta.url));

/** Each line is one `socket`'s: it has `sent` a request, has `heard` a message or a `frame`, or has `dropped` its line. */
const transcript = readFileSync(stored('transcript.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);

async function open(url) {
  const socket = Object.assign(new WebSocket(url), { messages: [], frames: [] });
  socket.on('message', (data, isBinary) =>
    isBinary ? socket.frames.push(data) : socket.messages.push(JSON.parse(data)),
  );
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  return socket;
}

/** After one step, one person stands where they entered. */
function expectFirstFrame(bytes) {
  const { time, count, ids, positions, origin } = decodeFrame(new Uint8Array(bytes).buffer);
  expect([time, count, ids[0]]).toEqual([0.1, 1, 1]);
  [2, 3, 0].forEach((metres, axis) => expect(positions[axis] + origin[axis]).toBeCloseTo(metres, 0));
}

test('a transcript is answered', async () => {
  const server = await serve([stored('served.yaml'), '--wait', 1, '--speed', 20], { cwd: folderWith().root });
  const sockets = new Map();
  for (const { socket: name, sent, heard, frame, dropped } of transcript) {
    if (!sockets.has(name)) sockets.set(name, await open(server.url));
    const socket = sockets.get(name);
    if (sent) socket.send(JSON.stringify(sent));
    if (dropped) {
      socket.close();
      await once(socket, 'close');
    }
    if (frame) [Buffer.from(frame, 'base64'), await until(() => socket.frames[0])].forEach(expectFirstFrame);
    if (!heard) continue;
    if (heard.type === 'end') server.child.kill('SIGINT');
    const isAwaited = ({ type, id }) => (heard.id === undefined ? type === heard.type : id === heard.id);
    const message = await until(() => socket.messages.find(isAwaited));
    expect([message.type, message.cause, message]).toEqual([heard.type, heard.cause, shapeOf(heard)]);
  }
});

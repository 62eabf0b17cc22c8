import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect as connectTo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, InputError } from 'throngway/client';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import WebSocket, { WebSocketServer } from 'ws';
import { folderWith } from '../cli/command.js';
import { refusalOf } from '../../src/apps/server/guard.ts';
import { damaged } from '../hardening/damage.js';
import { serve, start, until } from './processes.js';
import { guided, station } from './station.js';

const crowds = ['Laura', 'Bob', 'Cleo', 'Dan', 'Eve'].map((name) => guided(name));
const scenario = station(undefined, crowds, { duration: '1 day' });
let server;

const endings = [];
beforeAll(async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'throngway-'));
  writeFileSync(join(cwd, 's.json'), JSON.stringify(scenario));
  server = await serve(['s.json', '--speed', 20], { cwd }, (end) => endings.push(end));
  endings.push(
    () => server.ended,
    () => rmSync(cwd, { recursive: true }),
  );
});
afterAll(async () => {
  for (const end of endings) await end();
});

async function client(options, url = server.url) {
  const connected = await connect(url, options);
  onTestFinished(() => connected.close());
  return connected;
}

/** A socket that speaks the protocol by hand. */
async function bare(hello, options) {
  const socket = new WebSocket(server.url, options);
  const heard = [];
  socket.on('message', (data, isBinary) => heard.push(isBinary ? { type: 'frame', data } : JSON.parse(data)));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  const send = (message) => socket.send(JSON.stringify(message));
  if (hello) send({ type: 'hello', id: 0, protocol: 1, ...hello });
  return { socket, heard, send, closed };
}

test('a client orders, asks and watches', async () => {
  const director = await client({ crowd: 'Laura' });
  const [frames, events] = [[], []];
  director.on('frame', (frame) => frames.push(frame));
  director.on('event', (event) => events.push(event));
  await director.watch({ fps: 30, events: true });
  expect(await director.order('Laura buys a coffee, then goes to 8, 2')).toMatchObject({ type: 'done' });
  expect(events.filter(({ type }) => type === 'finish').map(({ service }) => service)).toEqual([
    'withdraw',
    'buy a coffee',
  ]);
  await director.order('Laura waits 3 s');
  const { position, attributes } = await director.describe(1);
  const { positions, origin, count, ids } = frames.at(-1);
  expect([count, ids[0], attributes.cash]).toEqual([5, 1, 7]);
  for (const axis of [0, 1, 2]) expect(positions[axis] + origin[axis]).toBeCloseTo(position[axis], 2);
  expect(Math.hypot(position[0] - 8, position[1] - 2)).toBeLessThan(0.5);
  expect((await director.layout()).objects.map(({ name }) => name)).toContain('counter');
  expect((await director.complete('Laura goes to cou')).options).toEqual(['counter']);
  await expect(director.say('\nLaura goes to countr')).rejects.toMatchObject({ problems: [{ line: 2, column: 15 }] });
  await expect(director.explain(99)).rejects.toThrow(InputError);
});

test('a crowd has one controller at a time', async () => {
  const [ann, ben] = [await client({ name: 'Ann', crowd: 'Bob' }), await client()];
  await expect(connect(server.url, { crowd: 'bob' })).rejects.toThrow('"bob" is controlled by Ann');
  await expect(connect(server.url, { name: 'Ann' })).rejects.toThrow('connected already');
  await expect(ben.say('Bob calls')).rejects.toThrow('controlled by Ann');
  await ann.close();
  expect(await ben.order('Bob calls')).toMatchObject({ type: 'done' });
});

test('a client whose line breaks before the reply reconnects, and its order is carried out once', async () => {
  let isCutting = false;
  const proxy = createServer((near) => {
    const far = connectTo(new URL(server.url).port, '127.0.0.1');
    near.pipe(far);
    far.on('data', (data) => (isCutting ? (isCutting = !near.destroy()) : near.write(data)));
    for (const side of [near, far])
      side.on('error', () => {}).on('close', () => [near, far].forEach((each) => each.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const director = await client({}, `127.0.0.1:${proxy.address().port}`);
  const statuses = [];
  director.on('status', (status) => statuses.push(status));
  isCutting = true;
  expect(await director.order('Cleo buys a hotdog')).toMatchObject({ type: 'done' });
  await director.order('Cleo waits 1 s');
  expect([statuses, (await director.describe(3)).attributes.hotdog]).toEqual([['reconnecting', 'connected'], 1]);
});

test('a burst past the limit of messages is taken whole and in order', async () => {
  const director = await client();
  const asked = Array.from({ length: 520 }, () => director.describe(1));
  const receipts = await Promise.all(
    Array.from({ length: 50 }, (_, i) => director.say(`if news${i} breaks then Dan calls`)),
  );
  expect(await Promise.all(asked)).toHaveLength(520);
  const ids = receipts.map(({ statements }) => statements[0].id);
  expect(ids).toEqual(ids.toSorted((a, b) => a - b));
});

test('a client is told when its server is not the one that had its rules, or is something else', async () => {
  let [connections, greeting] = [0, JSON.stringify({ type: 'reply', id: 'hello', result: { resumed: false } })];
  const mock = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) => {
    connections++;
    socket.on('message', (data) => {
      const { type, id } = JSON.parse(data);
      if (type === 'summary') socket.terminate();
      else socket.send(type === 'hello' ? greeting : JSON.stringify({ type: 'reply', id, result: {} }));
    });
  });
  await once(mock, 'listening');
  onTestFinished(() => void mock.close());
  const url = `127.0.0.1:${mock.address().port}`;
  const director = await client({}, url);
  await director.say('if Dan is late then he calls');
  await expect(director.summary()).rejects.toThrow('no longer knows this client');
  expect(connections).toBe(2);
  greeting = 'Welcome!';
  await expect(connect(url)).rejects.toThrow('no server answers');
});

test('a connection that fails is rejected, and raises nothing else', async () => {
  const rude = createServer((socket) => socket.once('data', () => socket.destroy()));
  await once(rude.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void rude.close());
  await expect(connect(`127.0.0.1:${rude.address().port}`)).rejects.toThrow('no server answers');
});

test('a text of any length is read as one, and taken whole or not at all', async () => {
  const director = await client();
  const filler = '# A remark 🚉 that fills the file.\n'.repeat(12_000);
  const text = `Eve must buy a ticket\n${filler}if Eve must buy a ticket then she calls\n`;
  await expect(director.say(`${text}Eve goes to countr`)).rejects.toMatchObject({ problems: [{ line: 12_003 }] });
  expect(await director.order(text)).toMatchObject({ message: 'noted: Eve must buy a ticket' });
  await expect(director.say(filler.repeat(5))).rejects.toThrow('at most 2000000 characters');
});

describe('bad clients harm nobody else', () => {
  test('nonsense is refused with its cause, and the connection goes on', async () => {
    const { socket, send, heard } = await bare({ name: 'clumsy' });
    for (const text of ['{', '[]', 'null', Buffer.from([1, 2])]) socket.send(text);
    for (const message of [
      { type: 'sya', id: 1 },
      { type: 'say', id: 2, text: 5 },
      { type: 'constructor', id: 3 },
      { type: 'crowds', id: 4 },
    ])
      send(message);
    await until(() => heard.length === 9);
    expect(heard.map(({ cause, type }) => cause ?? type)).toEqual(['reply', ...Array(7).fill('malformed'), 'reply']);
    expect(heard[5].problems[0].message).toContain('did you mean "say"?');
  });

  test('every damaged request is answered, and none by a failure of the server', async () => {
    const requests = [
      { type: 'hello', protocol: 1, name: 'a', crowd: 'b', heard: 0 },
      { type: 'say', text: 'if Dan is late then he waits 2 s. withdraw all rules' },
      { type: 'part', text: 'Dan goes', at: 0 },
      { type: 'complete', text: 'Dan goes to' },
      { type: 'watch', fps: 0, events: false },
      { type: 'describe', agent: 1 },
      { type: 'explain', agent: 1 },
    ];
    for (const request of requests) {
      const { socket, heard, send } = await bare({ name: `fuzzy ${request.type}` });
      const texts = damaged(JSON.stringify({ id: 1, ...request }), 150);
      for (const [i, text] of texts.entries()) socket.send(text.replace('"id":1', `"id":${i + 1}`));
      send({ type: 'bye', id: 'bye' });
      await until(() => heard.some(({ id }) => id === 'bye'));
      expect(heard.filter(({ type }) => type === 'reply' || type === 'refused')).toHaveLength(texts.length + 2);
      expect(heard.filter(({ cause }) => cause === 'server')).toEqual([]);
    }
    expect(server.stderr).toBe('');
  });

  test('another protocol, and a message that is too large, close the connection', async () => {
    const [newer, verbose] = [await bare({ name: 'newer', protocol: 2 }), await bare({ name: 'verbose' })];
    verbose.send({ type: 'say', id: 1, text: 'Dan calls. '.repeat(30_000) });
    expect([await newer.closed, newer.heard[0].cause, await verbose.closed]).toEqual([1008, 'protocol', 1009]);
  });

  test('a flood is refused and cut off, and a watcher that does not read stalls nothing', async () => {
    const [flooder, sleeper, director] = [
      await bare({ name: 'flooder', crowd: 'Eve' }),
      await bare({ name: 'sleeper' }),
      await client(),
    ];
    sleeper.send({ type: 'watch', id: 1, fps: 60 });
    await until(() => sleeper.heard.some(({ type }) => type === 'frame'));
    sleeper.socket.pause();
    for (let id = 1; id < 5000; id++) flooder.send({ type: 'crowds', id });
    expect(await director.order('Dan calls')).toMatchObject({ type: 'done' });
    await until(async () => !(await director.crowds()).at(-1).controller);
    await until(() => flooder.heard.some(({ cause }) => cause === 'busy'));
  });
});

describe('who is let in', () => {
  test.each([
    [{ origin: 'https://example.org' }, '403'],
    [{ origin: 'null' }, '403'],
    [{ headers: { host: 'example.org' } }, '403'],
  ])('%j is refused', (options, status) => expect(bare(undefined, options)).rejects.toThrow(status));

  test('a page on another loopback port is admitted', async () => {
    const { heard } = await bare({ name: 'page' }, { origin: 'http://localhost:5173' });
    await until(() => heard.length > 0);
    expect(heard[0].result.protocol).toBe(1);
  });

  test('off loopback nobody is, without a token', () => {
    const request = (url) => ({ url, headers: { host: 'stage.local:7420' } });
    const statuses = [
      ['/', undefined],
      ['/?token=', undefined],
      ['/?token=a', 'b'],
      ['/?token=b', 'b'],
    ].map(([url, token]) => refusalOf(request(url), { host: '0.0.0.0', token })?.status);
    expect(statuses).toEqual([401, 401, 401, undefined]);
  });
});

test('direct sends a file and typed lines to a server with a token, and places their faults', async () => {
  const folder = folderWith({
    's.json': scenario,
    'good.rules': `${'# More than one message holds.\n'.repeat(10_000)}Laura buys a ticket\n`,
    'bad.rules': '\nLaura buys a tiket\n',
  });
  const options = { cwd: folder.root };
  const guarded = await serve(['s.json', '--speed', 50, '--token', 'sesame'], options);
  await expect(connect(guarded.url.split('/?')[0])).rejects.toThrow('needs its token');
  const bad = start(['direct', 'bad.rules', '--server', guarded.url], options);
  expect([await bad.ended, bad.stderr]).toEqual([
    2,
    expect.stringMatching(/^bad\.rules:2:14: .*did you mean "ticket"/),
  ]);
  const good = start(['direct', 'good.rules', '--server', guarded.url], options);
  good.child.stdin.end('crowds\nBob goes to countr\nBob calls\n');
  expect([await good.ended, good.stderr]).toEqual([2, expect.stringMatching(/^stdin:2:13: unknown place/)]);
  for (const line of ['done: Laura buys a ticket', 'done: Bob calls', 'Laura: 1 guided, controlled by good.rules'])
    expect(good.stdout).toContain(line);
  guarded.child.kill('SIGINT');
  expect([await guarded.ended, folder.read('out/orders-1.jsonl')]).toEqual([0, expect.stringContaining('Bob calls')]);
});

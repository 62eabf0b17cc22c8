import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { runSweep, workOnSweeps } from '../../dist/sweeps.js';
import { corridor, folderWith } from '../cli/command.js';
import { launch, started } from '../cli/processes.js';
import { freePort } from '../lexicon/store/mariadb.js';

const until = (holds) => vi.waitUntil(holds, { timeout: 90_000, interval: 5 });
const timesIn = (text, words) => text.split(words).length - 1;

/** A Redis of the test's own, which keeps nothing unless the flags say so. */
async function startRedis(folder, port, ...flags) {
  const server = started('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '', ...flags], folder.root);
  await until(() => server.printed.stdout.includes('Ready to accept'));
  return server;
}

const RUNS = 8;
let local;

/** A sweep of several files and a Redis. Its workers start in an empty folder. */
async function setUp(...redisFlags) {
  const { world, crowds } = corridor();
  const folder = folderWith({
    'hall.json': { world: { ...world, walkable: 'floor.wkt' }, crowds: [{ ...crowds[0], profile: 'people.yaml' }] },
    'floor.wkt': 'POLYGON ((-10 -2, 10 -2, 10 2, -10 2, -10 -2))',
    'people.yaml': 'extends: walkers',
    'sweep.json': { scenario: 'hall.json', seeds: RUNS / 2, vary: { 'crowds.0.socket.spawn.0.count': [10, 40] } },
  });
  local ??= await runSweep(folder.path('sweep.json'), { threads: 1 });
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const kept = () =>
    existsSync(folder.path('out/.runs.jsonl')) ? folder.read('out/.runs.jsonl').split('\n').slice(1) : [];
  return {
    folder,
    port,
    kept,
    redis: await startRedis(folder, port, ...redisFlags),
    submit: (threads = 0) => launch(folder, 'sweep', 'sweep.json', '--redis', url, '--threads', threads, '--json'),
    work: () => launch(folderWith(), 'worker', '--redis', url, '--threads', 1),
    /** Every run is there once, and equals the local one. */
    async expectWhole(submitter) {
      const { status, stdout, stderr } = await submitter.end();
      expect(status, stderr).toBe(0);
      expect(JSON.parse(stdout).variants).toEqual(JSON.parse(JSON.stringify(local.variants)));
      expect([kept().length, timesIn(folder.read('out/runs.csv'), '\n')]).toEqual([RUNS, RUNS + 1]);
    },
  };
}

test('a killed worker loses no run, and one that is stopped hands its run back', async () => {
  const { submit, work, expectWhole } = await setUp();
  const submitter = submit();
  for (const signal of ['SIGKILL', 'SIGINT']) {
    const worker = work();
    await until(() => worker.printed.stdout.includes('has begun'));
    expect(await worker.end(signal)).toMatchObject(signal === 'SIGINT' ? { status: 0 } : { signal });
  }
  work();
  await expectWhole(submitter);
});

test('killing the submitter and restarting a Redis that remembers loses no run', async () => {
  const remembering = ['--appendonly', 'yes'];
  const { folder, port, redis, submit, work, expectWhole } = await setUp(...remembering);
  const [first, worker] = [submit(), work()];
  await until(() => worker.printed.stdout.includes('is done'));
  await first.end('SIGKILL');
  await redis.end('SIGTERM');
  await startRedis(folder, port, ...remembering);
  await until(() => timesIn(worker.printed.stdout, 'is done') >= RUNS);
  await expectWhole(submit(1));
  // The run in hand may be done again, if Redis was away for longer than its lock lasts.
  expect(timesIn(worker.printed.stdout, 'has begun')).toBeLessThanOrEqual(RUNS + 1);
});

test('restarting a Redis that forgets everything loses no run', async () => {
  const { folder, port, redis, submit, work, expectWhole } = await setUp();
  const [submitter, worker] = [submit(), work()];
  await until(() => worker.printed.stdout.includes('has begun'));
  await redis.end('SIGKILL');
  await until(() => submitter.printed.stderr.includes('has gone') && worker.printed.stdout.includes('is done'));
  await startRedis(folder, port);
  await expectWhole(submitter);
});

test('Ctrl-C ends a sweep whose Redis is away, and one that was never there is reported at once', async () => {
  const { folder, port, redis, submit } = await setUp();
  const submitter = submit();
  await until(() => /No worker has taken a run yet. Only those of Throngway \d/.test(submitter.printed.stderr));
  await redis.end('SIGKILL');
  expect(await submitter.end('SIGINT')).toMatchObject({ status: 1, stderr: expect.stringContaining('run it again') });
  expect(JSON.parse(folder.read('out/summary.json')).stopped).toBe(true);
  await expect(runSweep(folder.path('sweep.json'), { redis: `redis://:secret@127.0.0.1:${port}` })).rejects.toThrow(
    new Error(`Redis at 127.0.0.1:${port} cannot be reached: ECONNREFUSED`),
  );
});

test('a Redis that denies the work, at once or later, ends both commands with its reason', async () => {
  const account = (name, keys) => ['--user', name, 'on', '>secret', keys, '&*', '+@all'];
  const { folder, port } = await setUp(...account('narrow', '~other:*'), ...account('wide', '~bull:throngway-*'));
  const as = (name) => ['--redis', `redis://${name}:secret@127.0.0.1:${port}`, '--threads', 1];
  const commands = [
    launch(folder, 'worker', ...as('narrow')),
    launch(folder, 'sweep', 'sweep.json', ...as('narrow')),
    launch(folder, 'worker', ...as('wide')),
  ];
  await until(() => commands[2].printed.stdout.includes('Taking runs'));
  await started('redis-cli', ['-p', port, 'acl', 'setuser', 'wide', 'resetkeys']).end();
  for (const command of commands) {
    const { status, stderr } = await command.end();
    expect([status, stderr]).toEqual([1, expect.stringMatching(/refuses the work: NOPERM/)]);
    expect(stderr).not.toContain('secret');
  }
});

test.each(['keyPrefix=a:', 'ssl=true', 'tls=false'])(
  'the parameter %s is refused before connecting',
  async (parameter) => {
    const url = `redis://127.0.0.1:${await freePort()}?${parameter}`;
    await expect(workOnSweeps(url)).rejects.toThrow(`"${parameter.split('=')[0]}"`);
  },
);

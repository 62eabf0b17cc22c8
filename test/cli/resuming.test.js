import { existsSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { pack, unpack } from '../../src/import/loading/snapshot-bytes.ts';
import { everything } from '../engine/everything.js';
import { corridor, folderWith, rowsOf } from './command.js';
import { launch } from './processes.js';

const listing = (folder, out) => readdirSync(folder.path(out)).sort();

/** The hash of every file, which the folder's manifest holds. */
const contents = (folder, out) => [listing(folder, out), folder.read(`${out}/.throngway.json`)];

/** When the newest checkpoint in the folder was written. */
const checkpointed = (folder, out) =>
  Math.max(
    0,
    ...(existsSync(folder.path(out)) ? listing(folder, out) : [])
      .filter((name) => name.startsWith('.unfinished'))
      .map((name) => statSync(folder.path(`${out}/${name}/run.snapshot`), { throwIfNoEntry: false })?.mtimeMs ?? 0),
  );

test('a run that is killed and then stopped with Ctrl-C ends with the bytes of an unbroken one', async () => {
  const folder = folderWith({ 'all.json': { ...everything, duration: 90 } });
  const flags = ['--fps', 3, '--sqlite', '--seed', 11];
  folder.run('run', 'all.json', '--out', 'whole', ...flags);

  const interrupt = async (signal, ...more) => {
    const before = checkpointed(folder, 'out');
    const run = launch(folder, 'run', 'all.json', '--checkpoint', 0.01, ...more);
    await vi.waitUntil(() => checkpointed(folder, 'out') > before, { timeout: 60_000, interval: 5 });
    return run.end(signal);
  };
  expect(await interrupt('SIGKILL', ...flags)).toMatchObject({ signal: 'SIGKILL' });
  const stopped = await interrupt('SIGINT', '--resume');
  expect(stopped).toMatchObject({ status: 1, stderr: expect.stringContaining('add --resume') });
  expect(listing(folder, 'out')).toEqual([...listing(folder, 'whole'), 'run.snapshot'].sort());
  const summary = JSON.parse(folder.read('out/summary.json'));
  expect(summary.stopped).toBe(true);
  expect(rowsOf(folder.read('out/trajectories.txt')).at(-1)[1]).toBe(Math.floor(3 * summary.time + 1e-6));
  expect(folder.read('whole/events.csv').startsWith(folder.read('out/events.csv'))).toBe(true);
  expect(folder.read('out/report.html')).toContain('stopped before its end');

  folder.run('run', 'all.json', '--resume', ...flags);
  expect(contents(folder, 'out')).toEqual(contents(folder, 'whole'));
});

describe('an output folder', () => {
  const endless = (extra) => {
    const scenario = corridor({ duration: '30 days', ...extra });
    scenario.crowds[0].socket.spawn = { area: { rect: [-9, -2, 4, 4] }, rate: '2/min' };
    return scenario;
  };
  const underWay = async (folder, ...args) => {
    const before = checkpointed(folder, 'out');
    const run = launch(folder, 'run', ...args, '--fps', 0, '--checkpoint', 0.01);
    await vi.waitUntil(() => checkpointed(folder, 'out') > before, { timeout: 60_000, interval: 5 });
    return run;
  };
  const summaryIn = (folder, out) => JSON.parse(folder.read(`${out}/summary.json`));

  test('serves one run at a time, and keeps complete results beside a run that Ctrl-C has stopped', async () => {
    const folder = folderWith({ 'short.json': corridor(), 'long.json': endless() });
    folder.run('run', 'short.json');
    const [files, manifest] = contents(folder, 'out');
    const run = await underWay(folder, 'long.json');
    expect(folder.refusal('run', 'short.json', '--force')).toContain('is in use by another run');
    expect((await run.end('SIGINT')).stderr).toMatch(/is in "out.stopped-1" beside the earlier results/);
    expect(contents(folder, 'out')).toEqual([[...files, 'stopped-1'].sort(), manifest]);

    const duration = summaryIn(folder, 'out/stopped-1').time + 1;
    const events = folder.read('out/stopped-1/events.csv');
    folder.run('run', 'long.json', '--resume', '--duration', duration);
    expect(summaryIn(folder, 'out').time).toBeCloseTo(duration);
    expect(folder.read('out/events.csv').startsWith(events)).toBe(true);
    expect(listing(folder, 'out')).not.toContain('stopped-1');
  });

  test('keeps a stopped run and a killed one while other scenarios run there', async () => {
    const folder = folderWith({ 'hall.json': corridor(), 'other.json': corridor({ seed: 2 }), 'long.json': endless() });
    await (await underWay(folder, 'long.json')).end('SIGKILL');
    folder.run('run', 'hall.json', '--until', 3);
    expect(folder.run('run', 'other.json', '--until', 2)).toMatch(/kept in "out.stopped-1"/);
    expect(summaryIn(folder, 'out/stopped-1')).toMatchObject({ time: 3, seed: 1, stopped: true });
    expect(folder.run('run', 'hall.json', '--resume')).toMatch(/kept in "out.stopped-2"/);
    expect(summaryIn(folder, 'out')).toMatchObject({ seed: 1, left: 10 });
    expect(listing(folder, 'out').filter((name) => name.startsWith('stopped'))).toEqual(['stopped-2']);
    expect(folder.json('run', 'long.json', '--resume', '--until', 0.1).time).toBeGreaterThan(1);
  });

  test("keeps a sweep's complete results beside those of one that Ctrl-C has stopped", async () => {
    const folder = folderWith({
      'short.json': corridor(),
      'long.json': endless(),
      'first.json': { scenario: 'short.json', seeds: 1 },
      'second.json': { scenario: 'long.json', seeds: 1 },
    });
    folder.run('sweep', 'first.json', '--threads', 1);
    const table = folder.read('out/runs.csv');
    const sweep = launch(folder, 'sweep', 'second.json', '--threads', 1);
    await vi.waitUntil(() => listing(folder, 'out').some((name) => name.startsWith('.unfinished')), 60_000);
    await sweep.end('SIGINT');
    expect([folder.read('out/runs.csv'), summaryIn(folder, 'out/stopped-sweep').stopped]).toEqual([table, true]);
  });
});

const withDoor = (extra) => {
  const scenario = corridor({ duration: 40, ...extra });
  scenario.world.objects.push({ name: 'gate', kind: 'door', shape: { rect: [5, -2, 0.2, 4] } });
  return scenario;
};

describe('a snapshot', () => {
  test('is forked to ask what happens if a door closes now', () => {
    const events = [{ at: 20, set: 'gate.open = true' }];
    const folder = folderWith({
      'hall.json': withDoor(),
      'shut.json': withDoor({ name: 'hall', events: [...events, { at: 3, set: 'gate.open = false' }] }),
      'reopen.yaml': 'events:\n  - { at: 20 s, set: gate.open = true }',
    });
    expect(folder.json('run', 'hall.json', '--until', 3)).toMatchObject({ time: 3, present: 10, stopped: true });
    folder.run('run', 'out/run.snapshot', '--out', 'fork', '--set', 'gate.open = false', '--events', 'reopen.yaml');
    expect(folder.json('run', 'shut.json', '--out', 'shut').timeToEmpty).toBeGreaterThan(20);
    for (const name of ['summary.json', 'report.html'])
      expect(folder.read(`fork/${name}`) === folder.read(`shut/${name}`), name).toBe(true);
    const later = rowsOf(folder.read('shut/trajectories.txt')).filter(([, frame]) => frame > 30);
    expect(rowsOf(folder.read('fork/trajectories.txt'))).toEqual(later);
    expect(folder.read('fork/agents.csv').trim().split('\n')).toHaveLength(11);
    expect(folder.json('run', 'out/run.snapshot').timeToEmpty).toBeLessThan(20);
  });

  test('is refused, with the cause, when it is damaged or does not fit', async () => {
    const folder = folderWith({
      'hall.json': withDoor(),
      'other.json': corridor(),
      'early.yaml': 'events:\n  - set: gate.open\n  - { at: 1, remove: gate }',
    });
    folder.run('run', 'hall.json', '--until', 3);
    const fork = (...flags) => folder.refusal('run', 'out/run.snapshot', '--out', 'fork', ...flags);
    expect(fork('--set', 'gaet.open = false')).toMatch(/^--set: .*did you mean "gate"/);
    expect(fork('--events', 'early.yaml')).toMatch(/^early.yaml:3:11: this is before the snapshot/);
    expect(folder.refusal('run', 'out/run.snapshot', '--set', 'gate.open')).toContain('another --out');
    expect(folder.refusal('run', 'other.json', '--resume')).toContain('another scenario');
    expect(folder.refusal('run', 'hall.json', '--resume', '--fps', 5)).toContain('had --fps 10');

    truncateSync(folder.path('out/events.csv'), 40);
    expect(folder.refusal('run', 'hall.json', '--resume', '--force')).toMatch(/events.csv" is missing or has been cut/);
    const bytes = readFileSync(folder.path('out/run.snapshot'));
    const saved = await unpack(bytes);
    folder.write('later.snapshot', Buffer.from(await pack({ ...saved, run: { ...saved.run, format: 2 } })));
    expect(folder.refusal('run', 'later.snapshot', '--out', 'fork')).toContain('update it');
    bytes[bytes.length >> 1] ^= 4;
    folder.write('out/run.snapshot', bytes);
    expect(folder.refusal('run', 'hall.json', '--resume')).toMatch(/^out.run.snapshot:1:1: this snapshot is damaged/);
  });
});

import { existsSync, readdirSync } from 'node:fs';
import Database from 'libsql';
import { createSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import { corridor, corridorWithTap, folderWith, rowsOf } from './command.js';

const FILES = ['.throngway.json', 'agents.csv', 'events.csv', 'heatmap.png', 'report.html', 'summary.json'];
const listing = (folder) => readdirSync(folder.path('out')).sort();

describe('what a run writes', () => {
  test('the files agree with one another', () => {
    const folder = folderWith({ 'tap.json': corridorWithTap() });
    const summary = folder.json('run', 'tap.json', '--out', 'out');
    expect(listing(folder)).toEqual([...FILES, 'trajectories.txt']);
    expect(JSON.parse(folder.read('out/summary.json'))).toEqual(summary);
    expect(summary).toMatchObject({ format: 1, spawned: 10, left: 10, events: { enter: 10, finish: 10 } });
    const drink = summary.services.find(({ service }) => service === 'drink');
    expect(drink.uses).toBe(10);
    expect(drink.longestQueue).toBeGreaterThan(2);
    expect(folder.read('out/agents.csv')).toMatch(
      /^id,crowd,demographics,group,entered,age,gender,speed,radius\b.*\n(\d+,thirsty,.*\n){10}$/,
    );
    const events = folder.read('out/events.csv');
    expect(events).toMatch(/^time,agent,event,object,detail,with\n/);
    expect(events.match(/^\d+(\.\d)?,\d+,finish,tap,drink,$/gm)).toHaveLength(10);
  });

  test('trajectories are the positions to the millimetre, far from the origin too', async () => {
    const scenario = corridor({ duration: 2 });
    const shifted = ({ rect: [x, y, ...size] }) => ({ rect: [x, y + 5_268_000, ...size] });
    scenario.world.walkable = shifted(scenario.world.walkable);
    scenario.world.objects[0].shape = shifted(scenario.world.objects[0].shape);
    scenario.crowds[0].socket.spawn[0].area = shifted(scenario.crowds[0].socket.spawn[0].area);
    const folder = folderWith({ 'far.json': scenario });
    folder.run('run', 'far.json');
    const text = folder.read('out/trajectories.txt');
    expect(text).toMatch(/^# framerate: 10\n# id frame x\/m y\/m z\/m\n(\d+ \d+( -?\d+\.\d{3}){3}\n){200}$/);
    const simulation = await createSimulation(scenario);
    while (!simulation.finished) simulation.step();
    const { ids, positions, origin } = simulation.view;
    rowsOf(text)
      .slice(-10)
      .forEach(([id, frame, ...position], row) => {
        expect([id, frame]).toEqual([ids[row], 20]);
        position.forEach((value, axis) =>
          expect(Math.abs(value - positions[3 * row + axis] - origin[axis])).toBeLessThan(0.00051),
        );
      });
  });

  test('frames between two steps are interpolated', () => {
    const folder = folderWith({ 'corridor.json': corridor() });
    const [steps, fine, coarse] = [10, 25, 0.5].map((fps) => {
      folder.run('run', 'corridor.json', '--fps', fps);
      const text = folder.read('out/trajectories.txt');
      expect(text.split('\n')[0]).toBe(`# framerate: ${fps}`);
      return rowsOf(text);
    });
    const xAt = new Map(steps.map(([id, frame, x]) => [`${id} ${frame}`, x]));
    expect(fine.length / steps.length).toBeCloseTo(2.5, 1);
    for (const [id, frame, x] of fine) {
      const step = (frame * 10) / 25;
      const [before, after] = [Math.floor(step), Math.ceil(step)].map((whole) => xAt.get(`${id} ${whole}`));
      expect(Math.abs(x - before - (step % 1) * (after - before))).toBeLessThan(0.0011);
    }
    expect(coarse).toEqual(
      steps.filter(([, frame]) => frame % 20 === 0).map(([id, frame, ...rest]) => [id, frame / 20, ...rest]),
    );
  });

  test('a seed gives the same bytes, and flags win over the file', () => {
    const { seed, duration, ...rest } = corridor();
    const folder = folderWith({ 'corridor.json': { Seed: seed, DURATION: duration, ...rest } });
    const hashes = (out, ...flags) => {
      expect(folder.json('run', 'corridor.json', '--out', out, '--duration', '0.05 min', ...flags).time).toBe(3);
      return JSON.parse(folder.read(`${out}/.throngway.json`)).files;
    };
    const first = hashes('a');
    expect(hashes('b')).toEqual(first);
    expect(hashes('c', '--seed', 2)['trajectories.txt']).not.toEqual(first['trajectories.txt']);
  });

  test('names stay text in a spreadsheet', () => {
    const folder = folderWith({
      'tap.json': corridorWithTap({ object: '=1+1', service: 'sip, "slowly"', crowd: '@all' }),
    });
    folder.run('run', 'tap.json', '--fps', 0);
    expect(folder.read('out/events.csv')).toContain(`,finish,'=1+1,"sip, ""slowly""",\n`);
    expect(folder.read('out/agents.csv')).toContain(",'@all,");
  });

  test("--sqlite writes version 2 of JuPedSim's format", () => {
    const scenario = corridor({ duration: 2 });
    scenario.world.obstacles = [{ rect: [0, 0, 1, 1] }];
    const folder = folderWith({ 'corridor.json': scenario });
    folder.run('run', 'corridor.json', '--sqlite', '--fps', 5);
    const database = new Database(folder.path('out/trajectories.sqlite'));
    const all = (query) => database.prepare(query).raw().all();
    expect(Object.fromEntries(all('SELECT * FROM metadata'))).toEqual({
      version: '2',
      fps: '5',
      xmin: '-10',
      xmax: '10',
      ymin: '-2',
      ymax: '2',
    });
    const rows = rowsOf(folder.read('out/trajectories.txt')).map((row) => row.slice(0, 4));
    expect(all('SELECT id, frame, pos_x, pos_y FROM trajectory_data')).toEqual(rows);
    const plans = all('SELECT wkt FROM frame_data JOIN geometry ON hash = geometry_hash');
    expect(plans).toHaveLength(10);
    expect(plans[0][0]).toMatch(/^POLYGON \(\([^()]+\), \([^()]+\)\)$/);
    database.close();
  });

  test('a bare plan is filled with visitors', () => {
    const folder = folderWith({ 'hall.wkt': 'POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))' });
    expect(folder.json('run', 'hall.wkt', '--duration', 30, '--fps', 0).spawned).toBeGreaterThan(0);
  });
});

describe('the output folder', () => {
  const brief = { 'corridor.json': corridor({ duration: 1 }) };

  test('a rerun replaces its own files and leaves no stale trajectories', () => {
    const folder = folderWith({ ...brief, 'out/notes.txt': 'mine' });
    folder.run('run', 'corridor.json', '--sqlite');
    expect(folder.run('run', 'corridor.json', '--fps', 0, '--seed', 5)).toMatch(/seed 5\n.*10 people entered/);
    expect(listing(folder)).toEqual([...FILES, 'notes.txt'].sort());
  });

  test("a user's own or edited file is kept, unless forced", () => {
    const folder = folderWith({ ...brief, 'out/report.html': 'mine' });
    expect(folder.refusal('run', 'corridor.json')).toMatch(/report\.html" was not written by throngway.*--force/);
    expect(listing(folder)).toEqual(['report.html']);
    folder.run('run', 'corridor.json', '--force');
    folder.write('out/trajectories.txt', 'edited');
    expect(folder.refusal('run', 'corridor.json', '--fps', 0)).toContain('has been edited');
    expect(folder.read('out/trajectories.txt')).toBe('edited');
  });
});

test.each([
  [['rnu'], /Did you mean run/],
  [['run', 'corridor.json', '--seeed', 1], /Did you mean --seed/],
  [['run', 'corridor.json', '--fps', -1], /frames a second/],
  [['run', 'corridor.json', '--duration', '5 m'], /Expected a time/],
  [['run', 'corridor.json', '--threads', 1.5], /whole number/],
  [['run', 'corridor.json', '--sqlite', '--fps', 0], /--fps cannot be 0/],
  [['run', 'corridor.json', '--out', 'corridor.json'], /in the way of a folder/],
  [['run', 'coridor.json'], /no file.*did you mean "corridor.json"/],
  [['run', 'profile.yaml'], /^profile.yaml:1:1: this is a crowd profile/],
])('%j is refused', (args, complaint) => {
  const folder = folderWith({ 'corridor.json': corridor(), 'profile.yaml': 'extends: walkers' });
  expect(folder.refusal(...args)).toMatch(complaint);
  expect(existsSync(folder.path('out'))).toBe(false);
});

import { expect, test } from 'vitest';
import { corridorWithTap, folderWith } from './command.js';

test('a scenario and its world give the same area and objects', () => {
  const scenario = corridorWithTap();
  const folder = folderWith({ 'scenario.json': scenario, 'world.json': scenario.world });
  for (const kind of ['scenario', 'world']) {
    const findings = folder.json('check', `${kind}.json`);
    expect(findings).toMatchObject({ type: kind, walkableArea: 80, warnings: [] });
    expect(findings.objects).toContainEqual({ name: 'tap', kind: 'tap', services: ['drink'] });
  }
});

test('a profile and a bare plan can be checked', () => {
  const folder = folderWith({ 'crowd.yaml': 'extends: walkers', 'plan.WKT': 'POLYGON ((0 0, 5 0, 5 5, 0 5, 0 0))' });
  expect(folder.run('check', 'crowd.yaml')).toBe('crowd.yaml is a valid profile: 0 warnings.\n');
  expect(folder.run('check', 'plan.WKT')).toMatch(/valid world: 25.0 m² to walk on, 2 objects/);
});

test('a warning is placed in the file that causes it, by run too', () => {
  const scenario = corridorWithTap();
  scenario.crowds[0].profile = 'crowd.yaml';
  const profile = 'extends: walkers\ntraits: { hunger: 1 }\nambitions:\n  eat: { want: hunger < 0.5 }\n';
  const folder = folderWith({ 'scenario.json': scenario, 'crowd.yaml': profile });
  expect(folder.run('check', 'scenario.json')).toMatch(/^crowd\.yaml:4:\d+: warning: /m);
  expect(folder.run('run', 'scenario.json', '--duration', 1)).toMatch(/^crowd\.yaml:4:\d+: warning: /m);
});

test('a misspelt key gets its place and the right word', () => {
  const folder = folderWith({ 'world.yaml': 'walkable: { rect: [0, 0, 5, 5] }\nobstacels: []\n' });
  expect(folder.refusal('check', 'world.yaml', '--json')).toBe(
    'world.yaml:2:1: unknown key "obstacels"; did you mean "obstacles"?\n',
  );
});

test('a bare world is written out with its people, as a scenario that runs the same', () => {
  const world = 'walkable: { rect: [0, 0, 9, 6] }\nobjects:\n  - { name: bed, shape: { rect: [4, 4, 1, 2] } }\n';
  const folder = folderWith({ 'flat.yaml': world });
  const flags = ['--starts', '05:00'];
  expect(folder.run('check', 'flat.yaml', '--out', 'day.yaml', ...flags)).toMatch(
    /^1 resident in 1 household, for 1 bed/m,
  );
  const summaryOf = (...args) => folder.json('run', ...args, '--duration', '4h', '--fps', 0);
  expect(summaryOf('day.yaml')).toEqual(summaryOf('flat.yaml', ...flags));
  expect(folder.read('out/report.html')).toMatch(/People present by room and hour[^]*<summary>residents 1</);
  folder.run('check', 'flat.yaml', '--world-only', '--out', 'world.json');
  expect(folder.json('check', 'world.json').type).toBe('world');
});

test('a place with nothing to do says so, and a crowd or a time that will not do is refused', () => {
  const folder = folderWith({ 'yard.yaml': 'walkable: { rect: [0, 0, 9, 6] }', 'scenario.json': corridorWithTap() });
  expect(folder.run('run', 'yard.yaml', '--duration', 1)).toMatch(/nothing to do here/);
  expect(folder.refusal('run', 'yard.yaml', '--crowd', 'vistors')).toMatch(/did you mean "visitors"/);
  expect(folder.refusal('run', 'yard.yaml', '--starts', 'noonish')).toMatch(/a time of day/);
  expect(folder.refusal('run', 'scenario.json', '--crowd', 'visitors')).toMatch(/has its own crowds/);
});

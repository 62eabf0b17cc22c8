import { createSimulation } from 'throngway';
import { loadScenario } from 'throngway/node';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';
import { guided, play, station } from './station.js';

const FIGURE_3 =
  'GROUP\tgr_1\n\tNB_AGENTS 15\n\tGROUP_NATURE AUTONOMOUS\n\tPATH_DEFINITION paths_file\n\tBASIC_POSTURE postures_file\n';
const scripted = (files) => ({
  'scenario.json': station(undefined, undefined, { crowds: undefined, script: 'groups.txt' }),
  'groups.txt': FIGURE_3,
  paths_file:
    'PATH north\n  2 3\n  6 4\n  at 10 perform wave\n  east\n\nPATH south\n  waiting room\n  timetable\n  read\n  leave\n',
  postures_file: 'standing 80%\narms folded 20%\n',
  ...files,
});
const load = (files) => loadScenario(folderWith(files).path(Object.keys(files)[0]));

describe('the group script', () => {
  test("the paper's figure makes a group that follows its paths, in its postures", async () => {
    const postures = new Set();
    const look = (simulation) =>
      simulation.view.ids.forEach((id) => postures.add(simulation.describe(id).attributes.posture));
    const run = await play(await load(scripted()), { 3: look });
    expect([run.of('perform').length, run.of('finish').length, run.of('leave').length]).toEqual([8, 7, 15]);
    expect(run.of('perform').every(({ time }) => time >= 10)).toBe(true);
    expect(postures).toEqual(new Set(['standing', 'arms folded']));
  });

  test('rules call it "group 1", and its letter case and line endings do not matter', async () => {
    const script = `\uFEFF# groups\r\n${FIGURE_3.toLowerCase().replaceAll('\n', '\r\n')}`;
    const { direction } = await createSimulation(await load(scripted({ 'groups.txt': script })));
    expect(direction.say('group 1 must go to shopping; buy one hotdog').warnings).toEqual([]);
  });

  test.each([
    [
      { 'groups.txt': FIGURE_3.replace('NB_AGENTS', 'NB_AGNETS') },
      'groups.txt:2:2: unknown key "NB_AGNETS"; did you mean "NB_AGENTS"?',
    ],
    [{ 'groups.txt': FIGURE_3.replace('15', 'many') }, 'groups.txt:2:12: expected a whole number'],
    [{ 'groups.txt': FIGURE_3.replace('paths_file', 'path_file') }, 'groups.txt:4:18: there is no file'],
    [
      { paths_file: 'PATH a\n 2 3\nPATH b\n 2 3\n  timetabel\n' },
      'paths_file:5:3: unknown place "timetabel"; did you mean "timetable"?',
    ],
    [{ paths_file: 'lobby\n' }, 'paths_file:1:1: unknown'],
    [{ 'groups.txt': `FORMAT 2\n${FIGURE_3}` }, 'groups.txt:1:1: this version of Throngway reads format 1'],
    [{ postures_file: 'bent 1\nbent 2\n' }, 'postures_file:2:1: "bent" is given twice'],
    [{ postures_file: '\n' }, 'postures_file:1:1: expected a posture'],
  ])('%j is refused at its place', (files, complaint) => expect(load(scripted(files))).rejects.toThrow(complaint));
});

describe('rule files', () => {
  test('faults have their place, in a file and in the scenario itself', async () => {
    const rules = '\uFEFF# Rules\r\n\r\nLaura calls\r\n  Bob goes to the countr\r\n';
    await expect(load({ 's.json': station('my.rules'), 'my.rules': rules })).rejects.toThrow(
      'my.rules:4:19: unknown place',
    );
    const yaml =
      'world: w.json\nrules: |\n  Laura calls\n  Laura goes to the countr\ncrowds: {name: Laura, profile: walkers, socket: {spawn: {at: [1, 1]}}}\n';
    await expect(load({ 's.yaml': yaml, 'w.json': station().world })).rejects.toThrow('s.yaml:4:21: unknown place');
  });

  test('places and actions come from the lexicon too', async () => {
    const objects = ['park bench', 'cash machine', 'vending machine'].map((name, i) => ({ name, at: [4 + 2 * i, 5] }));
    const rules = 'Laura purchases a drink, eats, then goes to a seat and sits for 2 s\n';
    const scenario = {
      duration: 150,
      rules,
      world: { walkable: { rect: [0, 0, 12, 6] }, objects },
      crowds: guided('Laura'),
    };
    const run = await play(await load({ 's.json': scenario }));
    expect(run.of('start').map(({ service }) => service)).toEqual([
      'withdraw cash',
      'buy a drink',
      'buy a snack',
      'sit',
    ]);
    expect(run.told('done')).toHaveLength(1);
  });

  test('run prints warnings and failures, and writes traces', () => {
    const rules = 'R: if Laura has no ticket then she buys one\nat 1 Laura has to sing\nat 2 Bob goes to 90, 90\n';
    const folder = folderWith({ 's.json': station('r.txt', undefined, { duration: 12 }), 'r.txt': rules });
    expect(folder.run('run', 's.json', '--fps', 0)).toMatch(
      /Orders: 1 done, 1 failed\n.*no rule matches "Laura has to sing".*\n.*failed: Bob goes/,
    );
    expect(folder.read('out/events.csv')).toContain('0,1,fired,,"R fired for Laura because ""Laura has no ticket"""');
  });
});

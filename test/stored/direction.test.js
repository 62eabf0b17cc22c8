// Rules, a group script with its paths and postures, an order log and an events file, as format 1 has them.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createSimulation, restoreSimulation } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { loadEvents } from '../../src/import/loading/events-file.ts';
import { readOrderLog } from '../../src/import/loading/order-log.ts';
import { folderWith } from '../cli/command.js';
import { play } from '../direction/station.js';

const stored = (name) => fileURLToPath(new URL(`1/direction/${name}`, import.meta.url));
const scenario = await loadScenario(stored('scenario.yaml'));

test('every form of the rules means what it did', async () => {
  const run = await play(scenario);
  const fired = new Set(run.told('fired').map((message) => message.split(' ')[0]));
  expect([...fired].sort().join(' ')).toBe(
    'Alarm Block Clock Comma Count Default Either Exception Gone Noun Place Queue Relative Rule1 Trailing Tried Using Whose World',
  );
  expect(run.told('failed')).toEqual([]);
  expect(run.told('warning')).toEqual([expect.stringContaining('"Bob sneezes": by default, the default rule')]);
  expect(run.deeds.split('; ').filter((deeds) => !deeds.startsWith('gr_1'))).toEqual([
    'family: withdraw, buy coffee',
    'Laura: buy ticket, call, leave',
    'Bob: withdraw, buy ticket',
    'tourists: withdraw, withdraw, call',
    'tourists: withdraw, withdraw, call',
    'tourists: buy ticket',
    'tourists: buy ticket',
    'staff: leave',
  ]);
  const gestures = run.of('perform').flatMap(({ name, detail }) => (name === 'Bob' ? detail : []));
  expect(gestures).toEqual(['shrug', 'look round', 'nod', 'nod', 'shrug']);
  expect(run.simulation.describeObject('gate').attributes.open).toBe(false);
});

test('the script gives its crowds, paths and postures', async () => {
  let postures;
  const look = (simulation) =>
    (postures = [...simulation.view.ids].map((id) => simulation.describe(id).attributes.posture));
  const run = await play({ ...scenario, rules: [], duration: 45 }, { 1: look });
  expect(run.simulation.direction.crowds.map(({ name, control, present }) => `${present} ${control} ${name}`)).toEqual([
    '1 guided family',
    '2 scripted gr_1',
    '1 guided Laura',
    '1 guided Bob',
    '4 guided tourists',
    '1 semantic staff',
  ]);
  expect(run.deeds).toBe('gr_1: call, leave; gr_1: call, leave');
  expect(run.of('perform').map(({ time, detail }) => [time, detail])).toEqual([
    [5, 'wave'],
    [5, 'wave'],
  ]);
  expect(postures.filter((posture) => posture === 'standing' || posture === 'arms folded')).toHaveLength(4);
});

test('the order log is said again, whole', async () => {
  const [, ...entries] = readFileSync(stored('orders.jsonl'), 'utf8').trim().split('\n');
  const run = await play({ ...scenario, ...readOrderLog(stored('orders.jsonl')) });
  expect(run.simulation.summary()).toMatchObject({ seed: 5, time: 30 });
  expect(run.log).toEqual(entries.map((line) => JSON.parse(line)));
  expect(run.answers.filter(({ by, type }) => by === 'Zoë' && type === 'done').map(({ message }) => message)).toEqual([
    'done: Bob calls',
    'done: person 1 performs bow for 2 s',
    expect.stringContaining('the family calls'),
  ]);
});

test('the events file forks a run', async () => {
  const { events } = await loadEvents(stored('events.yaml'));
  const fork = await restoreSimulation((await createSimulation({ ...scenario, rules: [] })).save(), { events });
  while (fork.time < 5) fork.step();
  expect([fork.alarm, fork.describeObject('fire').name]).toEqual([true, 'fire']);
  while (fork.time < 8) fork.step();
  const attributes = ['bar', 'gate'].map((name) => fork.describeObject(name).attributes);
  expect([fork.alarm, ...attributes]).toMatchObject([false, { cups: 3 }, { open: false }]);
  expect(() => fork.describeObject('fire')).toThrow();
});

test('a later log or events file is refused', async () => {
  const { path } = folderWith({ log: '{"format":2,"seed":1,"duration":1}\n', 'e.yaml': 'format: 2\nevents: []' });
  expect(() => readOrderLog(path('log'))).toThrow('reads format 1');
  await expect(loadEvents(path('e.yaml'))).rejects.toThrow('reads format 1');
});

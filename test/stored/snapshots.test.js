// Snapshots that each version stored, beside what its simulation said of itself at that moment.
import { cpSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { restoreSimulation } from 'throngway';
import { unpackSnapshot } from 'throngway/snapshots';
import { expect, test } from 'vitest';
import { folderWith, rowsOf } from '../cli/command.js';
import { observed } from '../engine/observed.js';

const stored = (name, version = 1) => fileURLToPath(new URL(`${version}/snapshots/${name}`, import.meta.url));

test.each(['busy', 'alarmed'])("a program's snapshot of a place that is %s opens whole, and runs on", async (name) => {
  const thoughts = [];
  const agentEngines = { pacer: { think: ({ memory }) => thoughts.push(memory.thoughts) } };
  const snapshot = await unpackSnapshot(readFileSync(stored(`${name}.snapshot`)));
  const simulation = await restoreSimulation(JSON.parse(JSON.stringify(snapshot)), { agentEngines });
  const ids = [...simulation.view.ids];
  const then = JSON.parse(readFileSync(stored(`${name}.json`), 'utf8'));
  expect({
    summary: simulation.summary(),
    alarm: simulation.alarm,
    layout: simulation.layout(),
    rules: simulation.direction.rules,
    agents: ids.map((id) => simulation.describe(id)),
    plans: ids.map((id) => simulation.explain(id).plan),
    beliefs: ids.map((id) => simulation.sightOf(id).beliefs.length),
  }).toMatchObject(then);

  while (simulation.time < then.summary.time + 20) simulation.step();
  expect(simulation.summary().left).toBeGreaterThan(then.summary.left);
  expect(thoughts[0]).toBeGreaterThan(60);
});

test.each(['busy', 'alarmed', 'station', 'home'])(
  'the save of version 2 that is called %s opens whole, and runs on',
  async (name) => {
    const simulation = await restoreSimulation(await unpackSnapshot(readFileSync(stored(`${name}.snapshot`, 2))));
    expect(simulation.restored).toEqual({ isExact: false, problems: [] });
    const then = JSON.parse(readFileSync(stored(`${name}.json`, 2), 'utf8'));
    expect(observed(simulation)).toMatchObject(then);

    const events = [];
    simulation.on('*', ({ type }) => events.push(type));
    while (!events.includes('finish') && !events.includes('leave') && !simulation.finished) simulation.step();
    expect(simulation.finished).toBe(false);
  },
);

test('one opens in an edited scenario, with what was said to it and without the rules that are gone', async () => {
  const snapshot = await unpackSnapshot(readFileSync(stored('busy.snapshot')));
  const { world, crowds } = snapshot.scenario;
  const objects = [{ name: 'new bench', kind: 'bench', at: [1003, 8] }, ...world.objects];
  const scenario = { ...snapshot.scenario, world: { ...world, objects }, crowds: crowds.toReversed(), rules: [] };
  const options = { agentEngines: { pacer: { think() {} } } };
  const [plain, edited] = await Promise.all(
    [undefined, scenario].map((scenario) => restoreSimulation(snapshot, { ...options, scenario })),
  );
  for (const id of plain.view.ids) expect(edited.describe(id)).toEqual(plain.describe(id));
  expect(edited.direction.rules.map(({ by }) => by)).toEqual(['trainer']);
  expect(edited.uses()).toEqual(plain.uses());
});

test.each([
  ['lacks the column "values"', ({ state }) => delete state.population.columns.values],
  ['the column "position" has 3 bytes', ({ state }) => (state.population.bodies.position = ['AAAA'])],
  ['lacks "totals"', ({ state }) => delete state.totals],
  ['"minds" and "population" do not hold the same people', ({ state }) => state.minds.pop()],
  ['not the scenario that the snapshot was saved with', ({ scenario }) => scenario.crowds.pop()],
])('one that is damaged is refused: %s', async (complaint, harm) => {
  const snapshot = await unpackSnapshot(readFileSync(stored('busy.snapshot')));
  harm(snapshot);
  await expect(restoreSimulation(snapshot, { agentEngines: { pacer: { think() {} } } })).rejects.toThrow(complaint);
});

test.each([
  [1, 'hall.yaml', '--resume'],
  [1, 'stopped/run.snapshot', '--json'],
  [2, 'hall.yaml', '--resume'],
])('a stopped run of version %i goes on from %s, and keeps what it had written', (version, file, flag) => {
  const folder = folderWith();
  cpSync(stored('', version), folder.root, { recursive: true });
  const tables = ['trajectories.txt', 'events.csv', 'agents.csv'];
  const before = tables.map((table) => folder.read(`stopped/${table}`));
  folder.run('run', file, '--out', 'stopped', flag);
  const after = tables.map((table) => folder.read(`stopped/${table}`));
  expect(after.map((text, i) => text.slice(0, before[i].length))).toEqual(before);
  expect(rowsOf(after[0]).length).toBeGreaterThan(rowsOf(before[0]).length);
  const summary = JSON.parse(folder.read('stopped/summary.json'));
  expect(summary).toMatchObject({ left: 6, alarmAt: 8, measures: { lines: { gate: { count: 6 } } } });
});

test('one opens without a flight that met no floor and an exit that lay on no ground', async () => {
  const snapshot = await unpackSnapshot(readFileSync(stored('busy.snapshot')));
  const options = { agentEngines: { pacer: { think() {} } } };
  const plain = await restoreSimulation(snapshot, options);
  const { world } = snapshot.scenario;
  const [from, to] = plain.layout().floors.map(({ name }, i) => ({ floor: name, at: [1200 + 5 * i, 0] }));
  world.stairs.push({ from, to });
  const far = Object.assign(
    world.objects.findLast(({ kind }) => kind === 'exit'),
    { at: [1200, 50], shape: undefined },
  );
  const { connections, objects } = plain.layout();
  expect((await restoreSimulation(snapshot, options)).layout()).toMatchObject({
    connections,
    objects: objects.filter(({ name }) => name !== far.name),
  });
});

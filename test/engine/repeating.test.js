import { createSimulation, restoreSimulation } from 'throngway';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { bundleOf } from '../bundle.js';
import { launchChromium } from '../chromium.js';
import { everything, observe } from './everything.js';
import { crowd, room } from './scenes.js';

const firstDifference = (a, b) => a.findIndex((line, i) => line !== b[i]);
let unbroken;

beforeAll(async () => void (unbroken = observe(await createSimulation(everything))));

test('the scenario brings every kind of event about', () => {
  const types = unbroken.flatMap((line) => (line.startsWith('{"type"') ? JSON.parse(line).type : []));
  expect([...new Set(types)].sort()).toEqual(
    expect.arrayContaining(['enter', 'finish', 'interrupt', 'leave', 'missed', 'queue', 'renege', 'start']),
  );
});

test('another seed gives another run', async () => {
  const other = observe(await createSimulation({ ...everything, seed: 8, duration: 10 }));
  const [theirs, ours] = [other, unbroken].map((log) => log.find((line) => line.startsWith('9,')));
  expect(theirs).not.toBe(ours);
});

test('saving and explaining change nothing, and a run restored from JSON goes on as the unbroken one', async () => {
  const simulation = await createSimulation(everything);
  const saves = [];
  const watched = observe(simulation, (log) => {
    if (Math.round(10 * simulation.time) % 223 !== 0) return;
    for (const id of simulation.view.ids) simulation.explain(id);
    saves.push({ json: JSON.stringify(simulation.save()), seen: log.length });
  });
  expect(firstDifference(watched, unbroken)).toBe(-1);
  expect(saves).toHaveLength(8);
  for (const { json, seen } of saves) {
    const resumed = observe(await restoreSimulation(JSON.parse(json)));
    const at = firstDifference(resumed, unbroken.slice(seen));
    expect(resumed[at]?.slice(0, 200)).toBeUndefined();
  }
});

test("a user's engine keeps its memory across a restore", async () => {
  const pacer = {
    think: (agent) =>
      agent.busy || agent.walkTo([2 + ((agent.memory.laps = (agent.memory.laps ?? 0) + 1) % 7), 10 * agent.random()]),
  };
  const options = { agentEngines: { pacer } };
  const original = await createSimulation(
    room({}, { ...crowd('people', {}, { at: [[1, 1]] }), control: 'pacer' }),
    options,
  );
  while (original.time < 20) original.step();
  const restored = await restoreSimulation(original.save(), options);
  for (const simulation of [original, restored]) while (simulation.time < 60) simulation.step();
  expect(restored.describe(1)).toEqual(original.describe(1));
});

test('what is not a snapshot of this format is refused', async () => {
  const snapshot = (await createSimulation(room({}, []))).save();
  await expect(restoreSimulation({ ...snapshot, format: 3 })).rejects.toThrow(/reads format 2; update it/);
  await expect(restoreSimulation(everything)).rejects.toThrow(/not a snapshot/);
});

test('Chromium gives the same run as Node, from a bundle with no Node module in it', async () => {
  const bundle = await bundleOf('index.js', 'throngway');
  expect(bundle.moduleIds.filter((id) => /^node:|browser-external|lexicon|yaml|canvas/.test(id))).toEqual([]);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: bundle.code });
  const log = await page.evaluate(
    `throngway.createSimulation(${JSON.stringify(everything)}, { threads: 2 }).then(${observe})`,
  );
  expect([log.length, firstDifference(log, unbroken)]).toEqual([unbroken.length, -1]);
});

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createSimulation, restoreSimulation } from 'throngway';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { market } from '../../bench/market.js';
import { bundleOf } from '../bundle.js';
import { launchChromium } from '../chromium.js';

// Enough people for threads to be used and for the rows to be put in order, and enough steps for that to be done again.
const scenario = market(4900);
const [EARLY, LATE] = [40, 215];

const digest = (bytes) => createHash('sha256').update(new Uint8Array(bytes)).digest('hex');
const stateOf = ({ view }) => digest(view.ids.slice().buffer) + digest(view.positions.slice().buffer);

function runTo(simulation, step) {
  while (Math.round(10 * simulation.time) < step) simulation.step();
  return stateOf(simulation);
}

const expected = {};

beforeAll(async () => {
  const simulation = await createSimulation(scenario);
  expected.early = runTo(simulation, EARLY);
  expected.snapshot = simulation.save();
  expected.late = runTo(simulation, LATE);
  expected.simulation = simulation;
});

test('a large crowd goes on the same from a snapshot, on three threads', async () => {
  const simulation = await restoreSimulation(expected.snapshot, { threads: 3 });
  onTestFinished(() => simulation.dispose());
  expect(runTo(simulation, LATE)).toBe(expected.late);
});

test('people keep their ids when the rows are put in order', async () => {
  const { view } = expected.simulation;
  expect(new Set(view.ids).size).toBe(4900);
  for (let row = 0; row < view.count; row += 97) {
    const [x, y] = expected.simulation.describe(view.ids[row]).position;
    expect([x, y]).toEqual([0, 1].map((axis) => view.origin[axis] + view.positions[3 * row + axis]));
  }
});

test('each phase of a step is announced as it ends', async () => {
  const phases = new Set();
  (await createSimulation(market(100), { afterPhase: (phase) => phases.add(phase) })).step();
  expect([...phases]).toEqual(expect.arrayContaining(['events', 'spawns', 'steering', 'motion', 'errands', 'minds']));
});

test('a page uses a second thread if it is cross-origin isolated, and gives the same bytes either way', async () => {
  const bundle = await bundleOf('index.js', 'throngway');
  const isolation = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
  const server = createServer(({ url }, response) =>
    response.writeHead(200, { 'Content-Type': 'text/html', ...(url === '/isolated' && isolation) }).end('<p>Crowd'),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await launchChromium();
  onTestFinished(async () => void (await browser.close(), server.close()));

  for (const [path, workers] of Object.entries({ isolated: 1, plain: 0 })) {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    await page.addScriptTag({ content: bundle.code });
    await page.evaluate(async (written) => {
      globalThis.simulation = await globalThis.throngway.createSimulation(written, { threads: 2 });
      globalThis.simulation.step();
    }, scenario);
    await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(workers);
    const columns = await page.evaluate((steps) => {
      const { simulation } = globalThis;
      for (let step = 1; step < steps; step++) simulation.step();
      return [[...simulation.view.ids], [...simulation.view.positions]];
    }, EARLY);
    const view = { ids: Uint32Array.from(columns[0]), positions: Float32Array.from(columns[1]) };
    expect(stateOf({ view })).toBe(expected.early);
    await page.close();
  }
});

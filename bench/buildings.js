// Times visitors in buildings against RVO2, the slowest steps against the usual ones, and a site of many doors.
// node bench/buildings.js [PLAN...]: the plans that are named are timed after the stand-in for a mall.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { createSimulation } from '../dist/index.js';
import { loadScenario } from '../dist/node.js';
import { fieldAgents, processorClock } from './field.js';
import { rvo2 } from './rvo2.js';
import { mall, offices } from './stand-ins.js';

const [UNTIMED, TIMED] = [100, 1200];
const folder = mkdtempSync(join(tmpdir(), 'throngway-'));

function written(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function start(world, profile, spawn) {
  const scenario = { format: 1, world, crowds: [{ name: 'people', profile, socket: { spawn } }] };
  return createSimulation(await loadScenario(written('scenario.json', JSON.stringify(scenario))), { threads: 1 });
}

/** So many are there from the start, and as many again come in over four minutes. */
async function visit(plan, count) {
  const simulation = await start({ plan }, 'visitors', [{ count }, { area: 'entrance', rate: count / 240 }]);
  for (let step = 0; step < UNTIMED; step++) simulation.step();
  let present = 0;
  const steps = Array.from({ length: TIMED }, () => {
    const began = processorClock();
    simulation.step();
    present += simulation.view.count;
    return processorClock() - began;
  }).sort((a, b) => a - b);
  simulation.dispose();
  return {
    microseconds: (1000 * steps.reduce((sum, each) => sum + each)) / present,
    hitch: steps[Math.floor(0.99 * TIMED)] / steps[TIMED / 2],
  };
}

async function secondsToSecondStep(doors) {
  const began = processorClock();
  const simulation = await start(offices(doors), 'walkers', [{ count: doors }]);
  simulation.step();
  simulation.step();
  simulation.dispose();
  return (processorClock() - began) / 1000;
}

const plans = [
  { file: written('mall.svg', mall()), scale: 1 },
  ...process.argv.slice(2).map((file) => ({ file: resolve(file) })),
];
const rows = [];
for (const plan of plans) {
  const { microseconds } = await visit(plan, 4000);
  const peer = rvo2(fieldAgents(10_000), 100) / 10;
  rows.push({
    plan: basename(plan.file),
    'µs a person': Number(microseconds.toFixed(2)),
    "share of RVO2's time": Number((microseconds / peer).toFixed(2)),
    'at 1,000: 99th percentile over median': Number((await visit(plan, 1000)).hitch.toFixed(1)),
  });
}
console.table(rows);
const [few, many] = [await secondsToSecondStep(100), await secondsToSecondStep(1000)];
console.log(`1,000 doors: ${many.toFixed(1)} s to the second step, ${(many / few).toFixed(1)} times that of 100`);
rmSync(folder, { recursive: true });

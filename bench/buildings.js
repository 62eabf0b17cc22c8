// Times visitors in buildings against RVO2 and Detour, the slowest steps against the usual ones, and a site of many doors.
// node bench/buildings.js [PLAN...]: the plans that are named are timed after the stand-ins for a mall and a station.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { createSimulation } from '../dist/index.js';
import { loadScenario } from '../dist/node.js';
import { fieldAgents, wallClock } from './field.js';
import { rvo2 } from './rvo2.js';
import { installPeers } from './set-up.js';
import { mall, offices, station } from './stand-ins.js';

installPeers();
const { detourOn } = await import('./detour-plan.js');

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
const withVisitors = (world, count) => start(world, 'visitors', [{ count }, { area: 'entrance', rate: count / 240 }]);

async function visit(world, count) {
  const simulation = await withVisitors(world, count);
  for (let step = 0; step < UNTIMED; step++) simulation.step();
  let present = 0;
  const steps = Array.from({ length: TIMED }, () => {
    const began = wallClock();
    simulation.step();
    present += simulation.view.count;
    return wallClock() - began;
  }).sort((a, b) => a - b);
  simulation.dispose();
  return {
    microseconds: (1000 * steps.reduce((sum, each) => sum + each)) / present,
    hitch: steps[Math.floor(0.99 * TIMED)] / steps[TIMED / 2],
  };
}

async function secondsToSecondStep(doors) {
  const began = wallClock();
  const simulation = await start(offices(doors), 'walkers', [{ count: doors }]);
  simulation.step();
  simulation.step();
  simulation.dispose();
  return (wallClock() - began) / 1000;
}

async function inDetour(world, count) {
  const simulation = await withVisitors(world, count);
  simulation.step();
  const microseconds = detourOn(simulation, 100);
  simulation.dispose();
  return microseconds;
}

const worlds = [
  ['mall (stand-in)', { plan: { file: written('mall.svg', mall()), scale: 1 } }],
  ['station (stand-in)', station()],
  ...process.argv.slice(2).map((file) => [basename(file), { plan: resolve(file) }]),
];
const rows = [];
for (const [plan, world] of worlds) {
  const { microseconds } = await visit(world, 4000);
  const peer = rvo2(fieldAgents(10_000), 100) / 10;
  rows.push({
    plan,
    'µs a person': Number(microseconds.toFixed(2)),
    "share of RVO2's time": Number((microseconds / peer).toFixed(2)),
    "share of Detour's": Number((microseconds / (await inDetour(world, 4000))).toFixed(2)),
    'at 1,000: 99th percentile over median': Number((await visit(world, 1000)).hitch.toFixed(1)),
  });
}
console.table(rows);
const [few, many] = [await secondsToSecondStep(100), await secondsToSecondStep(1000)];
console.log(`1,000 doors: ${many.toFixed(1)} s to the second step, ${(many / few).toFixed(1)} times that of 100`);
rmSync(folder, { recursive: true });

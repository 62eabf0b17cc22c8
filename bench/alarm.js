// The CPU time of a step with and without an alarm, in crowds of growing size. It should grow no faster than the crowd.
import { createSimulation } from '../dist/index.js';
import { processorClock } from './field.js';

const WARM_UP = 20;
const STEPS = 200;
const rect = (x, y, width, height) => ({ rect: [x, y, width, height] });

/** A square at one person a m², with an exit along each side. */
function square(count, traits, events, smoke = []) {
  const side = Math.sqrt(count) + 4;
  const sides = [
    rect(0, 0, side, 1),
    rect(0, side - 1, side, 1),
    rect(0, 1, 1, side - 2),
    rect(side - 1, 1, 1, side - 2),
  ];
  const spawn = { area: rect(2, 2, side - 4, side - 4), count };
  return {
    world: { walkable: rect(0, 0, side, side), objects: sides.map((shape) => ({ name: 'exit', kind: 'exit', shape })) },
    crowds: [{ name: 'people', profile: { extends: 'occupants', traits }, socket: { spawn } }],
    events,
    smoke: smoke.map((air) => ({ area: rect(0, 0, side, side / 2), ...air })),
  };
}

async function microsecondsEach(count, traits, events, smoke) {
  const simulation = await createSimulation(square(count, traits, events, smoke));
  for (let step = 0; step < WARM_UP; step++) simulation.step();
  const began = processorClock();
  for (let step = 0; step < STEPS; step++) simulation.step();
  const microseconds = 1000 * (processorClock() - began);
  simulation.dispose();
  return Number((microseconds / STEPS / count).toFixed(2));
}

const alarm = [{ at: WARM_UP / 10, alarm: true }];
const rows = {};
for (const count of [10_000, 30_000, 100_000]) {
  rows[`${count} people, µs each a step`] = {
    'no alarm': await microsecondsEach(count, {}, []),
    'its first 20 s': await microsecondsEach(count, {}, alarm),
    'with stress too': await microsecondsEach(count, { stressSensitivity: 1 }, alarm),
  };
}
console.table(rows);

const [clear, smoky] = [[], []];
for (let round = 0; round < 3; round++) {
  clear.push(await microsecondsEach(10_000, { escapeDelay: 0 }, alarm));
  smoky.push(await microsecondsEach(10_000, { escapeDelay: 0 }, alarm, [{ extinction: 0.8, co: 500 }]));
}
const cost = Math.min(...smoky) / Math.min(...clear);
console.log(
  `With smoke over half of 10,000 who flee, a step takes ${cost.toFixed(2)} times as long; at most 1.3 is required`,
);
if (!(cost <= 1.3)) process.exitCode = 1;

// Times the field scene in the kernel and in its peers. Fails if the kernel on one thread is not 3.5 times RVO2's speed.
import { availableParallelism, cpus } from 'node:os';
import { fieldAgents } from './field.js';
import { kernel } from './kernel.js';
import { rvo2 } from './rvo2.js';
import { installPeers } from './set-up.js';

installPeers();
const { navcat, recast } = await import('./detour.js');

const REQUIRED = 3.5;
const threads = availableParallelism();

const ours = [
  { name: 'Throngway, ORCA', time: kernel('orca', 1), isHeld: true },
  { name: 'Throngway, walking', time: kernel('walking', 1), isHeld: true },
  ...(threads > 1 ? [{ name: `Throngway, walking, ${threads} threads`, time: kernel('walking', threads) }] : []),
];

// recast-navigation stalls at 30,000 agents and navcat would take minutes, so they run the small field only, once.
const detours = [
  { name: 'recast-navigation', time: recast, rounds: 1 },
  { name: 'navcat', time: navcat, rounds: 1 },
];

async function race(count, steps, rounds, others) {
  const agents = fieldAgents(count);
  const contenders = [{ name: 'RVO2', time: rvo2 }, ...others].map((contender) => ({ ...contender, best: Infinity }));
  // Taking turns, and keeping each one's best round, leaves out most of what else the machine is doing.
  for (let round = 0; round < rounds; round++) {
    for (const contender of contenders) {
      if (round < (contender.rounds ?? rounds))
        contender.best = Math.min(contender.best, await contender.time(agents, steps));
    }
  }
  console.log(`\n${`${count.toLocaleString('en')} agents`.padEnd(34)} ms a step   speed against RVO2`);
  for (const { name, best, isHeld } of contenders) {
    const ratio = contenders[0].best / best;
    const isShort = isHeld && ratio < REQUIRED;
    console.log(
      `${name.padEnd(34)}${best.toFixed(1).padStart(10)}${ratio.toFixed(2).padStart(20)}×${isShort ? `  under ${REQUIRED}` : ''}`,
    );
    if (isShort) process.exitCode = 1;
  }
}

console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
await race(10_000, 30, 11, [...ours, ...detours]);
await race(100_000, 5, 4, ours);

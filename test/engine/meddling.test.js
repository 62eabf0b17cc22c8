import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { createSimulation, restoreSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { everything } from './everything.js';
import { meddle } from './meddling.js';
import { times } from './scenes.js';

/** Meddles about once a second, between steps and from listeners, and returns all that could be observed. */
function play(simulation, seed, seconds) {
  const generator = xoroshiro128plus(seed);
  times(5, () => generator.next());
  const dice = () => uniformFloat64(generator);
  const log = [];
  const stopListening = simulation.on('*', (event) => {
    log.push(JSON.stringify(event));
    if (dice() < 0.02) log.push(meddle(simulation, dice));
  });
  for (let step = 0; step < 10 * seconds; step++) {
    simulation.step();
    if (dice() < 0.1) log.push(meddle(simulation, dice));
    if (step % 10 === 0) log.push([simulation.time, ...simulation.view.positions].join());
  }
  stopListening();
  return log;
}

test.each([2, 5, 19])('a run that is meddled with stays sound, and restores exactly: seed %i', async (seed) => {
  const simulation = await createSimulation({ ...everything, seed });
  play(simulation, seed, 20 + 5 * (seed % 8));
  const restored = await restoreSimulation(JSON.parse(JSON.stringify(simulation.save())));
  const [unbroken, resumed] = [simulation, restored].map((run) => play(run, -seed, 15));
  expect(unbroken.filter((line) => /NaN|Infinity/.test(line))).toEqual([]);
  const at = unbroken.findIndex((line, i) => line !== resumed[i]);
  expect(resumed[at]?.slice(0, 300)).toBe(unbroken[at]?.slice(0, 300));
  expect(at).toBe(-1);
});

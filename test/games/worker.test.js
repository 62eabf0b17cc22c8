/* global createSimulation, createSimulationInWorker, restoreSimulationInWorker, InputError, Throng */
import { expect, test } from 'vitest';
import { openPage } from '../embed/page.js';
import { green } from './green.js';

async function inPage(scenario) {
  const [here, there] = [await createSimulation(scenario), await createSimulationInWorker(scenario)];
  const started = [];
  there.on('start', ({ service }) => started.push(service));
  for (const simulation of [here, there]) {
    const ann = await simulation.addAgent({ crowd: 'idlers', at: [8, 7] });
    await simulation.command(ann, { use: 'bench' });
  }
  const throng = new Throng({ simulation: there });
  const states = new Set();
  for (let frame = 0; frame < 160; frame++) {
    here.advance(0.05);
    throng.advance(0.05);
    await there.advance(0);
    states.add(throng.agents.get(1).state);
  }
  const refused = (error) => error instanceof InputError && error.problems[0].path;
  const again = await restoreSimulationInWorker(await there.save());
  const result = {
    views: [here, there, again].map(({ time, view }) => [time, ...view.positions]),
    drawn: [[...states], started, throng.agents.get(1).seat.position.y],
    refusals: [
      await there.command(1, { use: 'nothing' }).catch(refused),
      await createSimulationInWorker({ world: {} }).catch(refused),
    ],
    answers: [again.restored.isExact, (await again.surface.ray([2, 5], [20, 5])).hit],
  };
  const pending = there.summary().catch(({ message }) => message);
  there.dispose();
  return { ...result, ending: await pending };
}

test('a simulation in a worker gives the same view, is drawn, refuses, saves and ends', async () => {
  const { page, errors } = await openPage('test/games/worker-page', { width: 100, height: 100 });
  const { views, ...rest } = await page.evaluate(inPage, green());
  expect(views).toEqual([views[0], views[0], views[0]]);
  expect(rest).toEqual({
    drawn: [['idle', 'walk', 'sit'], ['sit'], 0.45],
    refusals: [['use'], ['world', 'walkable']],
    answers: [true, true],
    ending: 'This simulation has been disposed of.',
  });
  expect(errors).toEqual([]);
});

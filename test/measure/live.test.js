import { createSimulation, restoreSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { corridor, corridorWithTap, folderWith } from '../cli/command.js';

async function measured(scenario) {
  const simulation = await createSimulation(scenario);
  while (!simulation.finished) simulation.step();
  return simulation.summary().measures;
}

test("a line along an exit's edge counts everyone who leaves", async () => {
  const measures = { lines: { out: [[9, 2], [9, -2]] }, areas: { all: { rect: [-10, -2, 20, 4] } } }; // prettier-ignore
  const { lines, areas } = await measured(corridor({ measures }));
  expect(lines.out).toMatchObject({ count: 10, toLeft: 10, width: 4 });
  expect(Math.abs(areas.all.timeToEmpty - lines.out.last)).toBeLessThan(0.3);
});

test('an area is measured by its name, over its walkable part, between two clock times', async () => {
  const areas = { all: 'Middle', early: { shape: 'middle', from: '08:00:01', until: '08:00:02' } };
  const scenario = corridorWithTap({ starts: '08:00', measures: { areas } });
  scenario.world.areas = { middle: { rect: [-4, -5, 8, 10] } };
  const { all, early } = (await measured(scenario)).areas;
  expect(all.size).toBe(32);
  expect(all.visits).toBeGreaterThanOrEqual(10);
  expect(all.longestQueue).toBeGreaterThan(2);
  expect(all.longestWait).toBeGreaterThan(10);
  expect(early.visits).toBeLessThan(10);
});

test('measuring goes on unchanged across saving and restoring', async () => {
  const measures = { lines: { gate: [[-3, -2], [-3, 2]] }, areas: { hall: { rect: [-5, -2, 8, 4] } } }; // prettier-ignore
  const scenario = corridorWithTap({ measures });
  let simulation = await createSimulation(scenario);
  while (simulation.time < 3) simulation.step();
  simulation = await restoreSimulation(JSON.parse(JSON.stringify(simulation.save())));
  while (!simulation.finished) simulation.step();
  expect(simulation.summary().measures).toEqual(await measured(scenario));
});

test.each([
  [{ areas: { a: 'eats' } }, /measures.areas.a.*did you mean "east"/],
  [{ areas: { a: { rect: [50, 50, 1, 1] } } }, /no part .* can be walked on/],
  [{ areas: { a: { shape: 'east', form: 1 } } }, /did you mean "from"/],
  [{ areas: { a: { shape: 'east', from: 5, until: 2 } } }, /must come after/],
  [{ lines: { a: { from: [0, 0], to: [0, 1], floor: 'attic' } } }, /unknown floor "attic"/],
])('%j is refused', async (measures, complaint) => {
  await expect(createSimulation(corridor({ measures }))).rejects.toThrow(complaint);
});

test('a run and its two recordings give the same figures', () => {
  const measures = { lines: { gate: [[0, -2], [0, 2]] }, areas: { hall: { rect: [-2, -3, 4, 6] } } }; // prettier-ignore
  const folder = folderWith({ 'corridor.json': corridor({ measures }) });
  expect(folder.run('run', 'corridor.json', '--sqlite')).toMatch(/gate +10 +0 +10 /);
  const live = JSON.parse(folder.read('out/summary.json')).measures;
  const recordings = [
    folder.json('measure', 'out/trajectories.txt', '--measures', 'corridor.json'),
    folder.json('measure', 'out/trajectories.sqlite', '--line', 'gate=0,-2,0,2', '--area', 'hall=-2,-3,4,6'),
  ];
  for (const { lines, areas } of recordings) {
    expect(lines.gate.count).toBe(10);
    expect(lines.gate.flow).toBeCloseTo(live.lines.gate.flow, 2);
    expect(areas.hall.size).toBe(16);
    for (const figure of ['density', 'speed']) expect(areas.hall[figure]).toBeCloseTo(live.areas.hall[figure], 2);
  }
});

test('an area keeps its place across a snapshot, though what it was named for is gone', async () => {
  const scenario = corridor({ measures: { areas: { rug: 'rug' } }, events: [{ at: 1, remove: 'rug' }] });
  scenario.world.objects.push({ name: 'rug', solid: false, shape: { rect: [0, -2, 2, 4] } });
  const simulation = await createSimulation(scenario);
  while (simulation.time < 2) simulation.step();
  const restored = await restoreSimulation(JSON.parse(JSON.stringify(simulation.save())));
  while (!restored.finished) restored.step();
  expect(restored.summary().measures).toEqual(await measured(scenario));
  expect(restored.summary().measures.areas.rug).toMatchObject({ size: 8, visits: 10 });
});

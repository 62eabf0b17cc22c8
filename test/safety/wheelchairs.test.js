import { createSimulation, restoreSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, rect, run, walkers } from '../engine/scenes.js';
import { ALARM, byFlight, flight, house, upstairs, wheels } from './house.js';

const lifts = (more) => [{ at: [18, 8], ...more }];
const areas = { corner: { kind: 'refuge', floor: 'first', shape: rect(16, 7, 3, 3) } };
const warden = crowd(
  'warden',
  { extends: 'occupants', traits: { assistant: true, escapeDelay: 5 } },
  { at: [[15, 5]] },
);
const rescue = house({ areas }, { duration: 400, crowds: [wheels(2), warden], events: [ALARM] });

test('a wheelchair takes the lift, and neither stairs nor an escalator', async () => {
  const down = { from: { floor: 'first', at: [9, 8] }, to: { floor: 'ground', at: [3, 8] }, escalator: true };
  const world = { stairs: [flight('south', 2), flight('north', 8, down)], lifts: lifts() };
  const result = await run(house(world, { crowds: [wheels(2)], events: [ALARM] }));
  expect([byFlight(result), result.summary.left]).toEqual([[0, 0], 2]);
});

test('with no way out it waits in a refuge, until the lift works again', async () => {
  const events = [ALARM, { at: 60, set: '`lift 1`.open' }];
  const result = await run(house({ areas, lifts: lifts({ open: false }) }, { crowds: [wheels(2)], events }));
  expect(result.events('refuge').map(({ object, time }) => [object, time < 30])).toEqual([
    ['corner', true],
    ['corner', true],
  ]);
  expect(Math.min(...result.events('leave').map(({ time }) => time))).toBeGreaterThan(60);
  expect(result.summary.left).toBe(2);
});

test('those who flee take an evacuation lift if it is quicker, and no other', async () => {
  const crowds = [walkers({ floor: 'first', at: [[18, 6]] }, { escapeDelay: 0, downstairs: 0.05 })];
  const usesOf = async (evacuation) =>
    byFlight(
      await run(
        house(
          {
            height: 3,
            stairs: [
              flight('south', 2, {
                via: [
                  [3, 5],
                  [12, 5],
                  [12, 2],
                ],
                from: { floor: 'ground', at: [3, 8] },
              }),
            ],
            lifts: lifts({ evacuation, stop: 2, speed: 3 }),
          },
          { duration: 400, crowds, events: [{ at: 0, alarm: true }] },
        ),
      ),
    );
  expect([await usesOf(false), await usesOf(true)]).toEqual([[1], [0]]);
});

test('a demographic called wheelchair users has the body of one', async () => {
  const slices = { mobility: { demographics: { 'Wheelchair users': { share: '50%', traits: { speed: 0.9 } } } } };
  const { agents } = await run(
    house({}, { duration: 1, crowds: [crowd('all', { extends: 'occupants', slices }, upstairs(20))] }),
  );
  const bodies = [...agents.values()].map(({ attributes: { usesStairs, radius, speed } }) =>
    usesStairs ? radius : `${radius} ${speed}`,
  );
  expect(new Set(bodies)).toEqual(new Set([0.15, '0.3 0.9']));
});

test.each([0.9, 1.2])('a body of 0.8 m goes down stairs of %s m', async (width) => {
  const crowds = [walkers(upstairs(1), { radius: 0.4 })];
  expect((await run(house({ stairs: [flight('south', 2, { width })] }, { crowds }))).summary.left).toBe(1);
});

test('an assistant fetches someone, and goes down with them slowly', async () => {
  const { events, tracks, summary } = await run({ ...rescue, crowds: [wheels(1), warden] });
  const [{ agent, with: helper, time }] = events('assist');
  const onStairs = tracks.get(agent).filter(({ z }) => z > 0.1 && z < 3.9);
  expect(onStairs[0].t).toBeGreaterThan(time + 30);
  expect(onStairs.at(-1).t - onStairs[0].t).toBeGreaterThan(15);
  const gaps = onStairs.map(({ t, x, y }) =>
    ((other) => Math.hypot(other.x - x, other.y - y))(tracks.get(helper).find((at) => at.t === t)),
  );
  expect(Math.max(...gaps)).toBeLessThan(3);
  expect(summary).toMatchObject({ left: 2, evacuationTime: expect.any(Number) });
});

test('an assistant comes back for the next, after a save too', async () => {
  const simulation = await createSimulation(rescue);
  while (simulation.time < 50) simulation.step();
  const again = await restoreSimulation({ ...simulation.save(), state: undefined });
  while (!again.finished) again.step();
  expect(again.summary().left).toBe(3);
});

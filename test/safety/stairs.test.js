import { createSimulation, restoreSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import { crossings, crowd, exit, isIn, LEAVE, rect, refusal, room, run, walkers } from '../engine/scenes.js';
import { byFlight, flight, house, upstairs } from './house.js';

const south = (more) => ({ stairs: [flight('south', 2, more), flight('north', 8)] });
const across = (kind, more) => ({
  height: 6,
  objects: [{ name: 'it', kind, floor: 'first', shape: rect(5.8, 1.2, 0.3, 1.6), ...more }],
});
const down = { from: { floor: 'first', at: [9, 2] }, to: { floor: 'ground', at: [3, 2] }, escalator: true };

describe('the nearer flight', () => {
  test.each([
    ['is taken while it is open', house(), [10, 0]],
    ['can be written shut', house(south({ open: false })), [0, 10]],
    ['is closed by an event', house({}, { events: [{ at: 0.2, set: 'South.open = false' }] }), [0, 10]],
    ['is not gone down if it is one-way up', house(south({ oneWay: 'up' })), [0, 10]],
    ['is gone down if it is one-way down', house(south({ oneWay: 'down' })), [10, 0]],
    ['is made one-way by an event', house({}, { events: [{ at: 0.2, set: 'south.oneWay = up' }] }), [0, 10]],
    ['may admit only some', house(south({ admits: 'speed > 5' })), [0, 10]],
    ['is closed by a hazard halfway down', house(across('hazard')), [0, 10]],
    ['is closed by a locked door halfway down', house(across('door', { attributes: { locked: true } })), [0, 10]],
    ['is not closed by an open door', house(across('door')), [10, 0]],
    ['is closed by a hazard if it is an escalator', house({ ...south(down), ...across('hazard') }), [0, 10]],
    ['is closed by name if it is an escalator', house(south({ ...down, open: false })), [0, 10]],
  ])('%s', async (_, scenario, expected) => {
    const result = await run(scenario, { tracks: false });
    expect([byFlight(result), result.summary.left]).toEqual([expected, 10]);
  });

  test('stays shut after a save, and opens again for those whom it trapped', async () => {
    const simulation = await createSimulation(house({ stairs: [flight('south', 2)] }));
    simulation.changeObject('south', { open: false });
    simulation.advance(1);
    const again = await restoreSimulation({ ...simulation.save(), state: undefined });
    while (again.time < 30) again.step();
    expect(again.summary()).toMatchObject({ left: 0, floors: { first: { cleared: null } } });
    again.changeObject(again.layout().connections[0].handle, { open: true });
    while (!again.finished) again.step();
    expect(again.summary().left).toBe(10);
  });

  test('shares a crowd with the other, and the summary says when each place was clear', async () => {
    const result = await run(house({}, { crowds: [walkers(upstairs(120))] }));
    const { floors, stairs, exits, time } = result.summary;
    expect(stairs.north.people).toBeGreaterThan(30);
    expect(stairs.north.people + stairs.south.people).toBe(120);
    const last = (holds) => Math.max(...[...result.tracks.values()].map((track) => track.findLast(holds).t));
    expect(floors.first.cleared).toBeCloseTo(
      last(({ z }) => z > 3.99),
      -0.1,
    );
    expect(Math.max(stairs.north.cleared, stairs.south.cleared)).toBeCloseTo(
      last(({ z }) => z > 0.01),
      -0.1,
    );
    expect(exits.out).toEqual({ people: 120, cleared: expect.closeTo(time, 0) });
  });
});

test('a lift is closed by its name', async () => {
  const scenario = house({ stairs: [], lifts: [{ name: 'lift', at: [18, 8] }] }, { duration: 60 });
  expect((await run(scenario)).summary.left).toBeGreaterThan(0);
  const { summary, events } = await run({ ...scenario, events: [{ at: 0, set: 'lift.open = false' }] });
  expect([summary.left, events('unreachable').length]).toEqual([0, 10]);
});

test('an object keeps a name that stairs have too', async () => {
  const world = { objects: [{ name: 'south', at: [15, 5], attributes: { lit: true } }] };
  const events = [{ at: 0.2, set: ['south.lit = false', '`south (stairs)`.open = false'] }];
  expect(byFlight(await run(house(world, { events })))).toEqual([0, 10]);
});

test('a flight passes about a person a metre and second, and a jam on it leaves treads between people', async () => {
  const scene = (flow) => ({
    duration: 60,
    world: {
      floors: { top: { elevation: 3.5, walkable: rect(0, 0, 16, 10) }, foot: { walkable: rect(10, 4.4, 10, 1.2) } },
      stairs: [{ name: 'flight', from: { floor: 'top', at: [10, 5] }, to: { floor: 'foot', at: [16, 5] }, width: 1.2 }],
      objects: [
        { name: 'door', kind: 'door', floor: 'foot', shape: rect(18, 4.4, 0.2, 1.2), flow },
        exit('out', rect(19.5, 4.4, 0.5, 1.2), { floor: 'foot' }),
      ],
    },
    crowds: [walkers({ floor: 'top', area: rect(0, 0, 9, 10), count: 100 })],
    measures: {
      areas: { flight: { shape: 'flight', from: 45 } },
      lines: { foot: { from: [17, 4], to: [17, 6], floor: 'foot' } },
    },
  });
  const [free, jammed] = await Promise.all(
    [10, 0.4].map(async (flow) => (await run(scene(flow), { tracks: false })).summary.measures),
  );
  expect(free.lines.foot.steadyFlow / 1.2).toBeCloseTo(0.95, 0.4);
  expect(jammed.areas.flight).toMatchObject({ scale: 'stairs', levelOfService: 'F', size: 7.2 });
  expect(jammed.areas.flight.density).toBeLessThan(3.7);
});

test('on an escalator with a walking side, the brisk pass those who stand', async () => {
  const belt = { from: { floor: 'low', at: [11, 5] }, to: { floor: 'high', at: [31.5, 5] }, width: 1, escalator: 0.5 };
  const scenario = (more) => ({
    world: {
      floors: { low: { walkable: rect(0, 0, 12, 10) }, high: { elevation: 10, walkable: rect(31, 0, 6, 10) } },
      stairs: [{ ...belt, walkingSide: 'left', ...more }],
      objects: [exit('out', rect(36, 0, 1, 10), { floor: 'high' })],
    },
    crowds: [walkers({ area: rect(0, 0, 10, 10), count: 30 })],
    duration: 200,
  });
  const { tracks, summary } = await run(scenario());
  const rides = [...tracks.values()].map((track) => [14, 29].map((at) => track.find(({ x }) => x > at)));
  const secondsOn = (isLeft) => rides.filter(([on]) => on.y > 5 === isLeft).map(([on, off]) => off.t - on.t);
  expect(summary.left).toBe(30);
  expect(secondsOn(true).length).toBeGreaterThan(4);
  expect(Math.max(...secondsOn(true))).toBeLessThan(18);
  expect(Math.min(...secondsOn(false))).toBeCloseTo(30, 0);
  expect(await refusal(scenario({ escalator: false }))).toMatch(/walkingSide.*needs to be an escalator/);
});

test('the queue for a full area stands outside it', async () => {
  const pen = rect(9, 3.5, 3, 3);
  const areas = { pen: { shape: pen, services: { wait: { takes: 10, slots: 5, effects: 'served' } } } };
  const profile = { ambitions: { served: { want: 'served' }, leave: LEAVE } };
  const inside = new Set();
  const each = (simulation) => {
    for (const id of simulation.queues()[0]?.waiting ?? []) {
      const [x, y] = simulation.describe(id).position;
      if (isIn({ x, y }, pen)) inside.add(`${id} ${Math.floor(simulation.time)}`);
    }
  };
  const { summary, tracks } = await run(
    room({ areas }, crowd('people', profile, { area: rect(1, 1, 4, 8), count: 20 })),
    { each },
  );
  expect([summary.left, crossings(tracks, [15, 0], [15, 10]).length, [...inside]]).toEqual([20, 20, []]);
});

// Vehicles, their passengers, and what is done to their times.
import { createSimulation, restoreSimulation } from 'throngway';
import { filesInMemory, loadScenario } from 'throngway/files';
import { describe, expect, test } from 'vitest';
import { crowd, exit, rect, refusal, room, run, thing } from '../engine/scenes.js';

const DOORS = [10, 20, 30];
const stop = (name, y, timetable, more) => ({ name, doors: DOORS.map((x) => [x, y]), timetable, ...more });
const north = (timetable = { from: 60, every: 180, dwell: 45 }, more = {}) => stop('platform 1', 12, timetable, more);
const south = stop('platform 2', 0, { times: [500], dwell: 45 });
const station = (stops, crowds, more = {}) => ({
  duration: 600,
  world: { walkable: rect(0, 0, 40, 12), stops, objects: [exit('street', rect(0, 4, 0.5, 4))] },
  crowds,
  ...more,
});
const RIDERS = { extends: 'walkers', ambitions: { leave: { want: 'boarded' } } };
const riders = (count) => crowd('riders', RIDERS, { area: rect(2, 4, 36, 5), count });
const booked = (count, more) =>
  crowd('booked', RIDERS, { area: rect(2, 4, 3, 4), catches: 'platform 1', count, ahead: 50, ...more });
const arrivals = (count) => crowd('arrivals', 'walkers', { stop: 'platform 1', count });

describe('a stop', () => {
  test('takes people on at the rate of its doors, and a full vehicle leaves the rest for the next', async () => {
    const { summary, events } = await run(station([north(undefined, { capacity: 45 })], [riders(100)]));
    expect(summary.vehicles).toMatchObject([
      { arrived: 60, departed: 105, on: 45, leftBehind: 55 },
      { arrived: 240, on: 45, leftBehind: 10 },
      { arrived: 420, on: 10 },
    ]);
    const times = events('leave').map(({ time }) => time);
    expect(35 / (times[40] - times[5])).toSatisfy((rate) => rate > 2.5 && rate < 3.2);
    expect(new Set(events('leave').map(({ object }) => object))).toEqual(new Set(['platform 1']));
    expect(events('start')).toEqual([]);
  });

  test('has people wait back from the edge and beside its doors, all along the platform', async () => {
    const { tracks } = await run(station([north()], [riders(45)], { duration: 59 }));
    const spots = [...tracks.values()].map((track) => track.at(-1));
    expect(spots.filter(({ y }) => y > 11.3)).toEqual([]);
    expect(spots.filter(({ x }) => DOORS.some((door) => Math.abs(x - door) < 0.8))).toEqual([]);
    for (const door of DOORS) expect(spots.filter(({ x }) => Math.abs(x - door) < 5).length).toBeGreaterThan(9);
  });

  test('lets people off first, who do not get on again, and times how long they take to clear it', async () => {
    const { events, summary } = await run(station([north()], [riders(30), arrivals(30)], { duration: 200 }));
    const off = events('enter').filter(({ object }) => object === 'platform 1');
    const on = events('leave').filter(({ object }) => object === 'platform 1');
    expect([off.length, on.length, summary.left]).toEqual([30, 30, 60]);
    expect(on[0].time).toBeGreaterThanOrEqual(off.at(-1).time);
    expect(summary.vehicles[0].timeToClear).toSatisfy((seconds) => seconds > 10 && seconds < 45);
    expect(summary.measures.areas['platform 1'].peakDensity).toBeGreaterThan(0.15);
  });

  test('finds its doors along the open edge of the area that it is named for', async () => {
    const scenario = station([{ name: 'Quai A', timetable: [5] }], [riders(3)]);
    scenario.world.areas = { 'quai a': rect(5, 9, 30, 3) };
    const seen = [];
    const { simulation, summary } = await run(scenario, {
      each: ({ view, time }) => time === 6 && seen.push(...view.vehicles),
    });
    expect(simulation.layout().stops[0].doors.map(([, y]) => y)).toEqual(Array(3).fill(expect.closeTo(12, 0)));
    expect([summary.left, seen]).toMatchObject([3, [{ stop: 'Quai A', arrived: 5, departs: 35 }]]);
    expect(Math.min(...seen[0].shape.flat().map(([, y]) => y))).toBeGreaterThan(12);
  });

  test('refuses what could not be run', async () => {
    const refused = (stops, crowds = []) => refusal(station(stops, crowds));
    expect(await refused([north({ every: 20, dwell: 30 })])).toMatch(/dwell: a vehicle has to leave/);
    expect(await refused([north({ gtfs: 'feed.zip' })])).toMatch(/needs loadScenario/);
    expect(await refused([stop('far', 30, [1])])).toMatch(/doors.*not at the edge/);
    expect(await refused([south], [arrivals(1)])).toMatch(/did you mean "platform 2"/);
  });
});

describe('passengers who come for a departure', () => {
  test('let an earlier vehicle go, and take the next if they miss their own', async () => {
    const early = await run(station([north()], [booked(5, { ahead: 230, from: 200, until: 300 })]));
    expect(early.summary.vehicles.slice(0, 2).map(({ on }) => on)).toEqual([0, 5]);
    const late = await run(station([north()], [booked(5, { ahead: 1, until: 110 })]));
    expect(late.summary.vehicles.slice(0, 2).map(({ on }) => on)).toEqual([0, 5]);
  });

  const CHANGES = [
    [
      '`platform 1`.delay = 100 s',
      'the train at platform 1 is 100 seconds late',
      { delay: '100 s' },
      { stop: 'platform 1', arrived: 160 },
    ],
    [
      '`platform 1`.cancelled = true',
      'cancel the next train at platform 1',
      { cancel: true },
      { stop: 'platform 1', arrived: 240 },
    ],
    [
      "`platform 1`.movedTo = 'platform 2'",
      'the train at platform 1 moves to platform 2',
      { moveTo: 'platform 2' },
      { stop: 'platform 2', arrived: 60 },
    ],
  ];

  test.each(CHANGES)('follow a change made by %s, in English or by a call', async (set, sentence, change, taken) => {
    const scenario = station([north(), south], [booked(6, { ahead: 90, until: 110 })]);
    const at20 = (act) => ({ each: (simulation) => simulation.time === 20 && act(simulation) });
    const runs = [
      await run({ ...scenario, events: [{ at: 20, set }] }),
      await run(
        scenario,
        at20(({ direction }) => direction.say(sentence)),
      ),
      await run(
        scenario,
        at20((simulation) => simulation.changeVehicle('platform 1', change)),
      ),
    ];
    for (const { summary, events } of runs) {
      expect(summary.vehicles.filter(({ on }) => on > 0)).toMatchObject([{ ...taken, on: 6 }]);
      expect(events('announce')).toHaveLength(1);
    }
  });
});

test.each([30, 64, 75])(
  'a snapshot taken at %d s goes on exactly, and opens whole in a later release',
  async (time) => {
    const simulation = await createSimulation(
      station(
        [north(undefined, { capacity: 20 }), south],
        [booked(15, { ahead: { uniform: [20, 200] } }), riders(10), arrivals(24)],
      ),
    );
    const play = (one, until) => {
      while (one.time < until) one.step();
      return one.summary();
    };
    play(simulation, time);
    const snapshot = JSON.parse(JSON.stringify(simulation.save()));
    const [exact, later] = await Promise.all(
      [snapshot, { ...snapshot, engine: 'earlier' }].map((one) => restoreSimulation(one)),
    );
    expect([later.restored.problems, later.summary()]).toEqual([[], simulation.summary()]);
    const [original, again, reopened] = [simulation, exact, later].map((one) => play(one, 300));
    expect(again).toEqual(original);
    const loads = ({ vehicles }) => vehicles.map(({ off, on }) => [off, on]);
    expect(loads(reopened)).toEqual(loads(original));
  },
);

test('a measure counts only the crowd, or those, that it is limited to', async () => {
  const line = { from: [3, 0], to: [3, 12] };
  const measures = {
    lines: { all: line, off: { ...line, crowd: 'arrivals' }, quick: { ...line, when: 'speed > 1.34' } },
  };
  const passing = crowd('passing', 'walkers', { area: rect(4, 4, 2, 4), count: 5 });
  const { summary, agents } = await run(station([north([60])], [passing, arrivals(12)], { measures }));
  const quick = [...agents.values()].filter(({ attributes }) => attributes.speed > 1.34).length;
  expect(Object.values(summary.measures.lines).map(({ count }) => count)).toEqual([17, 12, quick]);
});

test.each([
  [1, 2, 2],
  [2, 4, 2],
  [5, 1, 0.2],
])('a service that takes %d s in %d slots serves %d a second from a queue', async (takes, slots, rate) => {
  const door = thing(
    'door',
    [10, 0],
    { pass: { opens: 'time > 40', takes, slots, effects: 'served = true' } },
    { facing: 'north' },
  );
  const people = crowd(
    'people',
    { ambitions: { pass: { want: 'served' }, leave: { want: 'gone', when: 'served' } } },
    { area: rect(2, 3, 14, 6), count: 30 },
  );
  const times = (await run(room({ objects: [door] }, people))).events('finish').map(({ time }) => time);
  expect((times.length - slots) / (times.at(-1) - times[0])).toSatisfy(
    (found) => found > 0.85 * rate && found < 1.05 * rate,
  );
});

test('the platforms of a bare world get trains, and passengers who buy tickets for them', async () => {
  const world = {
    walkable: rect(0, 0, 80, 14),
    areas: { 'Gleis 1': rect(25, 10, 55, 4), 'Platform 2': rect(25, 0, 55, 4) },
    objects: [exit('entrance', rect(0, 5, 0.5, 4)), { name: 'ticket machine', at: [12, 14] }],
  };
  const scenario = await loadScenario('w.json', filesInMemory(new Map([['w.json', JSON.stringify(world)]])), {
    starts: '08:00',
  });
  const { summary, events } = await run({ ...scenario, duration: 1500 }, { tracks: false });
  const served = summary.vehicles.filter(({ on, off }) => on > 20 && off === 50);
  expect(new Set(served.map(({ stop }) => stop))).toEqual(new Set(['Gleis 1', 'Platform 2']));
  expect(events('finish', 'buy a ticket').length).toBeGreaterThan(5);
});

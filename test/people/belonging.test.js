// Whom a bare world is given, and how they spend a day.
import { filesInMemory, loadScenario as loadFrom } from 'throngway/files';
import { loadScenario } from 'throngway/node';
import { beforeAll, describe, expect, test } from 'vitest';
import { exit, rect, run, times } from '../engine/scenes.js';

const HOUR = 3600;
const DOOR = exit('door', rect(0, 0, 0.5, 2));
const load = (world, options) =>
  loadFrom(
    'world.json',
    filesInMemory(new Map([['world.json', JSON.stringify({ walkable: rect(0, 0, 30, 12), ...world })]])),
    options,
  );
const play = (scenario, more) => run({ ...scenario, ...more }, { tracks: false });
const sizes = ({ crowds }) =>
  Object.fromEntries(
    crowds.map(({ name, socket }) => [
      name,
      socket.spawn.reduce((sum, { at, count }) => sum + (at?.length ?? count ?? 0), 0),
    ]),
  );

describe('a day in the village', () => {
  let day, of;

  beforeAll(async () => {
    day = await play(await loadScenario('examples/village/world.yaml', { starts: '00:00' }));
    of = (id) => day.agents.get(id).attributes;
  });

  test('residents hold all the jobs, and those who go out come home', () => {
    const people = [...day.agents.values()];
    expect(new Set(people.map(({ crowd }) => crowd))).toEqual(new Set(['residents']));
    expect(new Set(people.map(({ attributes }) => attributes.job))).toEqual(
      new Set(['counter', 'desk', 'teacher', 'pupil', 'away', 'none']),
    );
    const back = day.events('enter').filter(({ returning }) => returning);
    expect(back.map(({ agent }) => agent).sort()).toEqual(
      day
        .events('leave')
        .map(({ agent }) => agent)
        .sort(),
    );
    expect([back.length, day.summary.present]).toEqual([3, 15]);
  });

  test('everyone sleeps in their own bed, at their own hours, and uses no other home', () => {
    const homely = day.events('start').filter(({ object }) => /bed|stove|pantry|toilet|armchair|dining/.test(object));
    for (const { agent, object } of homely) expect(object).toMatch(new RegExp(` ${of(agent).household}$`));
    const risings = day.events('finish', 'sleep').map(({ time }) => Math.round(time / 60));
    expect([risings.length, new Set(risings).size > 10]).toEqual([15, true]);
    expect(risings.filter((minute) => minute < 5.4 * 60 || minute > 7.4 * 60)).toEqual([]);
  });

  test('goods are picked and then paid for to the grocer, during opening hours', () => {
    const sales = day.events('start', 'pay');
    expect(sales.length).toBeGreaterThan(5);
    for (const { agent, time, with: grocer } of sales) {
      const before = day
        .events('finish')
        .findLast((event) => event.agent === agent && event.time < time && event.object);
      expect([before.service, of(grocer).job, time > 9 * HOUR && time < 19 * HOUR]).toEqual([
        'pick goods',
        'counter',
        true,
      ]);
    }
  });

  test('each household cooks once and eats at its table, and hands are washed', () => {
    expect(
      day
        .events('finish', 'cook a meal')
        .map(({ agent }) => of(agent).household)
        .sort(),
    ).toEqual([1, 2, 3, 4, 5, 6]);
    for (const id of day.agents.keys()) {
      const things = day
        .used(id)
        .filter((service) => service !== 'chat')
        .join();
      expect(things).toMatch(/(cook a meal|take a plate),eat at the table/);
      expect(things).not.toMatch(/use the toilet,(?!wash|sleep)/);
    }
  });

  test('most people talk, and nobody is stuck', () => {
    expect(new Set(day.events('start', 'chat').flatMap((event) => [event.agent, event.with])).size).toBeGreaterThan(11);
    expect([...day.events('stuck'), ...day.events('unreachable')]).toEqual([]);
  });
});

test('rooms that are drawn empty make a home', async () => {
  const names = ['Schlafzimmer', 'bedroom', 'kitchen', 'bathroom', 'living room'];
  const areas = Object.fromEntries(names.map((name, i) => [name, rect(2 + 5 * i, 2, 4, i === 0 ? 4 : 2)]));
  const scenario = await load({ areas, objects: [DOOR] }, { starts: '05:00' });
  expect(sizes(scenario)).toEqual({ residents: 3 });
  const { used } = await play(scenario, { duration: 4 * HOUR });
  expect(used(1)).toEqual(expect.arrayContaining(['sleep', 'use the toilet', 'bathe', 'get dressed', 'eat a meal']));
});

test('an office fills in the morning, thins at lunch and empties, with each at one desk', async () => {
  const desks = times(16, (i) => ({ name: `desk ${i + 1}`, shape: rect(4 + 3 * (i % 8), i < 8 ? 3 : 8, 1.4, 0.7) }));
  const { events, agents } = await play(await load({ objects: [DOOR, ...desks] }, { starts: '06:00' }), {
    duration: 14 * HOUR,
  });
  const count = (type, hour) => events(type).filter(({ time }) => time < (hour - 6) * HOUR).length;
  const [early, morning, lunch, afternoon, late] = [6.5, 10.5, 12.7, 14.9, 19.5].map(
    (hour) => count('enter', hour) - count('leave', hour),
  );
  expect([agents.size, early, morning, lunch < 12, afternoon, late]).toEqual([16, 0, 16, true, 16, 0]);
  const pairs = new Set(events('start', 'work').map(({ agent, object }) => `${agent},${object}`));
  expect([pairs.size, new Set([...pairs].map((pair) => pair.split(',')[1])).size]).toEqual([16, 16]);
});

test('shops get staff, and customers who spread over them while they are open', async () => {
  const world = { areas: { 'shop 1': rect(4, 2, 8, 6), 'shop 2': rect(20, 2, 8, 6) }, objects: [DOOR] };
  const scenario = await load(world, { starts: '08:00' });
  expect(sizes(scenario)).toEqual({ staff: 2, customers: 0 });
  const { events, agents } = await play(scenario, { duration: 3 * HOUR });
  const sales = events('start', 'buy something');
  expect(new Set(sales.map((sale) => `${sale.object}, ${agents.get(sale.with).crowd}`))).toEqual(
    new Set(['shop 1, staff', 'shop 2, staff']),
  );
  expect(
    events('enter')
      .filter(({ time }) => time < HOUR)
      .map(({ agent }) => agents.get(agent).crowd),
  ).toEqual(['staff', 'staff']);
});

test('a machine needs no staff, and a crowd that is asked for takes the place of all others', async () => {
  const objects = [DOOR, { name: 'vending machine', at: [9, 9] }];
  expect(Object.keys(sizes(await load({ objects })))).toEqual(['visitors']);
  const home = { objects: [...objects, { name: 'bed', shape: rect(20, 8, 1, 2) }] };
  expect([await load(home), await load(home, { crowd: 'walkers' })].map((one) => Object.keys(sizes(one)))).toEqual([
    ['residents'],
    ['walkers'],
  ]);
});

test('visitors to a room with one door walk in before they leave', async () => {
  const { tracks, summary } = await run(await load({ objects: [DOOR] }), {});
  expect([summary.left > 20, summary.meanStay > 40]).toEqual([true, true]);
  const depths = [...tracks.values()].slice(0, 20).map((track) => Math.max(...track.map(({ x }) => x)));
  expect([Math.min(...depths) > 3, Math.max(...depths) > 20]).toEqual([true, true]);
});

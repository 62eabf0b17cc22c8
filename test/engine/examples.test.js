import { execFileSync } from 'node:child_process';
import { loadScenario } from 'throngway/node';
import { beforeAll, describe, expect, test } from 'vitest';
import { isIn, rect, run } from './scenes.js';

const load = (name) => loadScenario(`examples/${name}/scenario.yaml`);
const play = async (name, seed = 1, options = { tracks: false }) => run({ ...(await load(name)), seed }, options);
const share = (some, holds) => some.filter(holds).length / some.length;

describe("the airport holds the paper's findings", () => {
  const adultsOnly = [rect(0, 10.2, 12, 9.8), rect(27.2, 10.2, 11.8, 9.8)];
  let runs, people;

  beforeAll(async () => {
    runs = [];
    for (const seed of [1, 2, 3, 4]) runs.push(await play('airport', seed, {}));
    people = runs.flatMap(({ agents, events, tracks, last }) =>
      [...agents.values()].map(({ id, attributes, demographics }) => ({
        age: attributes.age,
        demographics: demographics.join(),
        track: tracks.get(id),
        left: last.has(id),
        uses: events('finish').filter(({ agent }) => agent === id),
      })),
    );
  });

  const servicesOf = ({ uses }) => uses.map(({ service }) => service);

  test('the crowd has its shares, and at most 50 are present', () => {
    const aged = (age) => people.filter((person) => person.age === age);
    expect(['child', 'adult', 'elder'].map((age) => aged(age).length / people.length)).toEqual(
      [0.15, 0.7, 0.15].map((part) => expect.closeTo(part, 1)),
    );
    const within = (age, word) => share(aged(age), ({ demographics }) => demographics.includes(word));
    const found = [
      within('child', 'playful'),
      within('adult', 'playful'),
      within('elder', 'thirsty'),
      within('adult', 'thirsty'),
      within('adult', 'guest'),
    ];
    [0.8, 0.1, 0.75, 0.5, 0.25].forEach((part, i) => expect(Math.abs(found[i] - part)).toBeLessThan(0.07));
    expect(Math.max(...runs.map(({ summary }) => summary.peak))).toSatisfy((peak) => peak > 35 && peak <= 50);
  });

  test('nobody eats plums', () => expect(runs.flatMap(({ events }) => events('start', 'eat plum'))).toEqual([]));

  test('no child enters the bank or the café', () => {
    const entersThem = ({ track }) => track.some((point) => adultsOnly.some((area) => isIn(point, area)));
    expect(new Set(people.filter(entersThem).map(({ age }) => age))).toEqual(new Set(['adult', 'elder']));
  });

  test('the voucher comes before check-in, and the lounge is for guests', () => {
    const guests = people.filter((person) => servicesOf(person).includes('check in'));
    expect(guests.length).toBeGreaterThan(100);
    for (const guest of guests) expect(servicesOf(guest).join()).toMatch(/get voucher.*check in/);
    const lounging = people.filter(({ uses }) => uses.some(({ object }) => object.startsWith('lounge')));
    expect(lounging.length).toBeGreaterThan(0);
    for (const { uses } of lounging) expect(uses.map(({ object }) => object).join()).toMatch(/reception.*lounge/);
  });

  test.each(['bench', 'game'])('each %s is used about as much as the others', (kind) => {
    const used = people
      .flatMap(({ uses }) => uses.map(({ object }) => object))
      .filter((object) => object.startsWith(kind));
    for (const number of [1, 2, 3, 4])
      expect(share(used, (object) => object === `${kind} ${number}`)).toSatisfy((part) => part > 0.14 && part < 0.36);
  });

  test('benches go mostly to elders', () => {
    const sitters = people.filter(({ uses }) => uses.some(({ object }) => object.startsWith('bench')));
    expect(share(sitters, ({ age }) => age === 'elder')).toBeGreaterThan(0.7);
  });

  test('the café and then the arcade cost two visits to the ATM, or one to the bank', () => {
    const both = people.filter((person) => /coffee.*play/.test(servicesOf(person).join()));
    const tills = both.map(({ uses }) =>
      uses
        .flatMap(({ service, object }) => (service === 'withdraw' ? object : service === 'buy coffee' ? 'café' : []))
        .join(),
    );
    expect(tills.every((way) => ['ATM,café,ATM', 'bank counter,café', 'ATM,café,bank counter'].includes(way))).toBe(
      true,
    );
    expect(share(tills, (way) => way === 'ATM,café,ATM')).toBeGreaterThan(0.6);
  });
});

test('the same profile uses toilets where there are some', async () => {
  const profiles = await Promise.all(
    ['airport', 'airport-with-toilets', 'mall'].map(async (name) => (await load(name)).crowds[0].profile),
  );
  expect(profiles).toEqual([profiles[0], profiles[0], profiles[0]]);
  const { used } = await play('airport-with-toilets');
  expect(new Set(used())).toEqual(new Set(['use toilet', 'drink water', 'romp', 'sit']));
});

test('in the mall, travellers mix with shoppers, and pickpockets come only when it is crowded', async () => {
  let thieves = 0;
  for (const seed of [1, 2, 3]) {
    const present = new Map();
    const { agents, events } = await play('mall', seed, {
      tracks: false,
      each: ({ time, view }) => present.set(time, view.count),
    });
    for (const { agent, time } of events('enter').filter((event) =>
      agents.get(event.agent).demographics.includes('pickpocket'),
    )) {
      expect([present.get(time) >= 60, events('start').find((event) => event.agent === agent)?.service]).toEqual([
        true,
        'pick a pocket',
      ]);
      thieves++;
    }
    expect(new Set(events('finish', 'buy juice').map(({ agent }) => agents.get(agent).crowd))).toEqual(
      new Set(['travellers']),
    );
  }
  expect(thieves).toBeGreaterThan(0);
});

test('commuters wait for their trains, of which one is late', async () => {
  const { summary } = await play('commuters');
  expect(summary.vehicles).toMatchObject([
    { arrived: 540, off: 30, on: 60, leftBehind: 0 },
    { arrived: 1380, off: 30, on: 60 },
    { arrived: 1740, off: 30, leftBehind: 0 },
  ]);
});

test('the office tower empties, and its wheelchair users are taken down', async () => {
  const { summary, events } = await play('office-tower');
  expect([summary.left, events('assist').length, summary.doses.incapacitated]).toEqual([184, 2, 0]);
});

test('in the office each works at one desk, lunches at noon and leaves after five', async () => {
  const { events } = await play('office-day');
  const desks = new Set(events('finish', 'work').map(({ agent, object }) => `${agent},${object}`));
  expect([desks.size, new Set([...desks].map((pair) => pair.split(',')[1])).size]).toEqual([8, 8]);
  const hours = (type, service) => events(type, service).map(({ time }) => Math.floor(8 + time / 3600));
  expect([hours('start', 'eat lunch'), hours('finish', 'eat lunch'), hours('leave')]).toEqual(
    [12, 12, 17].map((hour) => Array(8).fill(hour)),
  );
});

test('the department store empties, by way of all three floors', async () => {
  const { summary, used } = await play('department-store');
  expect([summary.left, new Set(used()).size]).toEqual([summary.spawned, 3]);
});

test('engines of both kinds can be replaced', () => {
  expect(execFileSync(process.execPath, ['examples/own-engines/run.js'], { encoding: 'utf8' })).toMatch(
    /walkers: left.*\nguards: left/,
  );
});

import { checkScenario, createSimulation, restoreSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import { crowd, exit, isIn, rect, refusal, room, run, thing, times, walkers } from '../engine/scenes.js';

const occupants = (spawn, traits = {}, name = 'occupants') => crowd(name, { extends: 'occupants', traits }, spawn);
const alarmAt = (at, alarm = true) => ({ events: [{ at, alarm }] });
const timesOf = (events) => events.map(({ time }) => time);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const PROMPT = { escapeDelay: 0 };
const QUICK = { tracks: false };

describe('the decision to flee', () => {
  /** So many cells 3 m wide, each with someone who is watched and with what `beside` puts there. */
  function cells(count, { traits, beside = [], alarm = true, duration = 30, ...world }) {
    const at = (dx) => ({ at: times(count, (i) => [3 * i + dx, 3]) });
    const others = beside.map((own, k) => occupants(at(0.5 + 2 * k), own, `other ${k}`));
    const obstacles = times(count - 1, (i) => rect(3 * i + 2.9, 0, 0.2, 4));
    return {
      duration,
      world: { walkable: rect(0, 0, 3 * count, 4), obstacles, ...world },
      crowds: [occupants(at(1.5), traits), ...others],
      ...alarmAt(0, alarm),
    };
  }

  async function shareWhoFlee(options, count = 300) {
    const { events } = await run(cells(count, options), QUICK);
    return events('escape').filter(({ agent }) => agent <= count).length / count;
  }

  const NEVER = { escapeProbability: 0 };
  const about = (share) => expect.toSatisfy((found) => Math.abs(found - share) < 0.08);

  test('alone, the escape probability is the chance of fleeing within 30 s', async () => {
    const shares = [];
    for (const escapeProbability of [0, 0.4, 0.8, 1])
      shares.push(await shareWhoFlee({ traits: { escapeProbability } }));
    expect(shares).toEqual([0, about(0.4), about(0.8), 1]);
  });

  test('neighbours who stay hold someone back, unless nobody affects them', async () => {
    const beside = [NEVER, NEVER];
    expect(await shareWhoFlee({ beside })).toBeLessThan(0.12);
    expect(await shareWhoFlee({ beside, traits: { affectingNeighbours: 0 } })).toEqual(about(0.4));
  });

  test('neighbours who flee draw someone along, and an ambiguous cue does little', async () => {
    expect(await shareWhoFlee({ beside: [PROMPT, PROMPT], duration: 15 }, 100)).toBeGreaterThan(0.85);
    expect(await shareWhoFlee({ alarm: 'ambiguous' }, 100)).toBeLessThan(0.06);
  });

  const gap = rect(5, 0, 0.2, 4);
  test.each([
    ['nothing', {}, true],
    ['an open door', { objects: [{ name: 'door', kind: 'door', shape: gap }] }, true],
    ['a counter', { objects: [{ name: 'counter', shape: gap, services: { lean: { takes: 1 } } }] }, true],
    ['a wall', { obstacles: [gap] }, false],
    ['a partition', { objects: [{ name: 'partition', shape: gap }] }, false],
    ['a shut door', { objects: [{ name: 'door', kind: 'door', shape: gap, attributes: { open: false } }] }, false],
  ])(
    'with %s between, someone beyond the alarm follows those who flee only if they can be seen',
    async (_, between, follows) => {
      const { events } = await run({
        duration: 60,
        world: { walkable: rect(0, 0, 10, 4), areas: { west: rect(0, 0, 5, 4) }, ...between },
        crowds: [occupants({ at: [6, 2] }), occupants({ at: times(3, (i) => [4, 1 + i]) }, PROMPT, 'alerted')],
        ...alarmAt(0, { area: 'west' }),
      });
      expect(events('escape').some(({ agent }) => agent === 1)).toBe(follows);
    },
  );

  test('the private start first, and the public last', async () => {
    const types = ['private', 'default', 'public'];
    const crowds = types.map((temperament) =>
      occupants({ area: rect(0, 0, 18, 10), count: 100 }, { temperament }, temperament),
    );
    const { events, agents } = await run(room({}, crowds, { duration: 600, ...alarmAt(0) }), QUICK);
    const [first, second, third] = types.map((type) =>
      mean(timesOf(events('escape').filter(({ agent }) => agents.get(agent).crowd === type))),
    );
    expect([first < second, second < third]).toEqual([true, true]);
  });

  test('a delay takes the place of the others: a time, or one of the published', async () => {
    const delays = async (escapeDelay, count) => {
      const people = occupants({ area: rect(0, 0, 18, 10), count }, { escapeDelay });
      const { events } = await run(room({}, people, alarmAt(3)), QUICK);
      return timesOf(events('escape')).map((time) => time - 3);
    };
    expect(await delays('20 s', 3)).toEqual([20, 20, 20]);
    // The mean of a Weibull distribution of scale 28.9 and shape 1.127.
    expect(mean(await delays('Lecture hall', 300)) / 27.7).toBeCloseTo(1, 0.5);
  });
});

describe('an escape', () => {
  test('does not happen without an alarm, and leaves no trace', async () => {
    const { summary, agents } = await run(room({}, occupants({ at: [2, 2] })), QUICK);
    expect(summary).toMatchObject({ left: 0 });
    expect([...Object.keys(summary), ...Object.keys(agents.get(1).attributes)].join()).not.toMatch(/alarm|evac|escap/);
  });

  test('interrupts a coffee, empties its queue and gives back the cup', async () => {
    const pour = { takes: 600, requires: 'self.cups > 0', effects: ['thirst = 0', 'self.cups -= 1'] };
    const bar = thing('bar', [5, 9], { pour }, { attributes: { cups: 9 } });
    const profile = { extends: 'visitors', traits: { thirst: 1, ...PROMPT } };
    const thirsty = crowd('thirsty', profile, { area: rect(2, 2, 6, 4), count: 5 });
    const { events, summary, simulation } = await run(room({ objects: [bar] }, thirsty, alarmAt(20)));
    expect([timesOf(events('interrupt')), [...new Set(timesOf(events('renege')))]]).toEqual([[20], [20]]);
    expect(summary).toMatchObject({
      left: 5,
      alarmAt: 20,
      evacuationTime: expect.closeTo(events('leave').at(-1).time - 20),
    });
    expect(simulation.describeObject('bar').attributes.cups).toBe(9);
  });

  test('is planned: it opens a door on the way', async () => {
    const open = { takes: 1, effects: 'self.open' };
    const door = {
      name: 'door',
      kind: 'door',
      shape: rect(10, 0, 0.2, 10),
      attributes: { open: false },
      services: { open },
    };
    const { used, summary } = await run(room({ objects: [door] }, occupants({ at: [2, 2] }, PROMPT), alarmAt(1)));
    expect([used(), summary.left]).toEqual([['open'], 1]);
  });

  test("follows the profile's own ambition, until the all-clear", async () => {
    const [yard, desks] = [rect(14, 0, 4, 4), rect(0, 0, 4, 4)];
    const ambitions = { escape: { want: 'in(yard)', when: 'escaping' }, work: { want: 'in(desks)', urgency: 50 } };
    const staff = crowd('staff', { traits: PROMPT, ambitions }, { at: [2, 2] });
    const events = [{ at: 5, alarm: true }, { at: 40, alarm: 'off' }]; // prettier-ignore
    const { track, summary } = await run(room({ areas: { yard, desks } }, staff, { duration: 70, events }));
    expect([isIn(track[390], yard), isIn(track.at(-1), desks)]).toEqual([true, true]);
    const arrival = track.find((point) => isIn(point, yard)).t;
    expect(Math.abs(5 + summary.evacuationTime - arrival)).toBeLessThan(1.1);
  });

  test('takes a group along, whatever its members were doing', async () => {
    const nap = thing('bed', [5, 9], { nap: { takes: 600, effects: 'tiredness = 0' } });
    const families = crowd(
      'families',
      { extends: 'visitors', groupSize: 3, traits: { tiredness: 1, patience: 1e6 } },
      { area: rect(2, 2, 10, 6), count: 12 },
    );
    const { events, agents, summary } = await run(
      room({ objects: [nap] }, families, { duration: 600, ...alarmAt(10) }),
      QUICK,
    );
    const starts = new Set(events('escape').map(({ agent, time }) => `${agents.get(agent).group} ${time}`));
    expect([events('escape').length, starts.size, summary.left]).toEqual([12, 4, 12]);
  });

  test('shuts the entrances until the all-clear, but not to a single burst', async () => {
    const stream = walkers({ area: rect(1, 1, 2, 8), rate: 1 });
    const brigade = occupants({ at: [2, 5], from: 15 }, { escapeProbability: 0 }, 'brigade');
    const events = [{ at: 10, alarm: true }, { at: 30, alarm: false }]; // prettier-ignore
    const entries = timesOf((await run(room({}, [stream, brigade], { duration: 35, events }), QUICK)).events('enter'));
    expect(entries.filter((time) => time >= 10 && time < 30)).toEqual([15]);
    expect(entries.filter((time) => time >= 30).length).toBe(5);
  });

  test('goes back the way that someone came in, if that is not much farther', async () => {
    const exitTaken = async (traits) => {
      const profile = { traits: { ...PROMPT, ...traits }, ambitions: { look: { want: 'in(stall)' } } };
      const world = { areas: { stall: rect(12, 4, 2, 2) }, objects: [exit('west', rect(0, 4, 1, 2))] };
      const { events } = await run(room(world, crowd('one', profile, { at: [2, 5] }), alarmAt(20)));
      return events('leave')[0].object;
    };
    expect([await exitTaken({}), await exitTaken({ familiarity: 0 })]).toEqual(['west', 'east']);
  });

  test('is by the stairs, and by the lift only where there are none', async () => {
    const ridersWith = async (stairs, events) => {
      const floors = { upper: { elevation: 3, walkable: rect(0, 0, 20, 10) } };
      const people = walkers({ at: times(3, (i) => [15, 4 + i]), floor: 'upper' }, PROMPT);
      const riders = new Set();
      const each = ({ view }) => view.activity.forEach((activity, i) => activity === 4 && riders.add(view.ids[i]));
      const world = { floors, stairs, lifts: [{ at: [17, 5], stop: 2, speed: 3 }] };
      expect((await run(room(world, people, { events }), { each })).summary.left).toBe(3);
      return riders.size;
    };
    const stairs = [{ from: { floor: 'ground', at: [9, 8] }, to: { floor: 'upper', at: [3, 8] } }];
    const { events } = alarmAt(0, { floor: 'upper' });
    expect([await ridersWith(stairs, []), await ridersWith(stairs, events), await ridersWith([], events)]).toEqual([
      3, 0, 3,
    ]);
  });
});

describe('a hazard', () => {
  const flames = rect(15, 2, 5, 6);
  const world = (attributes) => ({
    objects: [exit('west', rect(0, 4, 1, 2)), { name: 'fire', kind: 'hazard', shape: flames, attributes }],
  });

  test('closes the route of those who are on it', async () => {
    const events = [{ at: 1, set: 'fire.active = true' }];
    const result = await run(
      room(world({ active: false }), walkers({ area: rect(11, 3, 1, 4), count: 4 }), { events }),
    );
    expect(result.events('leave').map(({ object }) => object)).toEqual(times(4, () => 'west'));
    expect([...result.tracks.values()].flat().some((point) => isIn(point, flames))).toBe(false);
  });

  test('at the head of a flight closes it', async () => {
    const stairs = [2, 8].map((y) => ({ from: { floor: 'cellar', at: [9, y] }, to: { floor: 'ground', at: [15, y] } }));
    const objects = [{ name: 'fire', kind: 'hazard', shape: rect(15, 0, 2, 3.5) }];
    const floors = { cellar: { elevation: -3, walkable: rect(0, 0, 20, 10) } };
    const { track, summary } = await run(room({ floors, stairs, objects }, walkers({ at: [7, 2], floor: 'cellar' })));
    expect([track.find(({ z }) => z > -2).y > 7, summary.left]).toEqual([true, 1]);
  });

  test('needs no alarm: those in it flee at once, and those who see it soon', async () => {
    const people = occupants({ at: [[15.5, 7.5], [9, 5]] }); // prettier-ignore
    const { events, summary } = await run(room(world(), people));
    expect(timesOf(events('escape'))).toEqual([0, expect.toSatisfy((time) => time > 0 && time < 40)]);
    expect(summary).toMatchObject({ left: 2, alarmAt: 0 });
  });
});

describe('a program', () => {
  const waiting = room({}, occupants({ area: rect(1, 1, 16, 8), count: 30 }, { stressSensitivity: 1 }), {
    duration: 400,
  });

  function stepUntil(simulation, time) {
    const log = [];
    const stop = simulation.on('*', (event) => log.push(event));
    while (!simulation.finished && simulation.time < time) simulation.step();
    stop();
    return log;
  }

  test('sounds the alarm, and a run that is saved during it goes on the same', async () => {
    const simulation = await createSimulation(waiting);
    stepUntil(simulation, 5);
    expect(simulation.alarm).toBe(false);
    simulation.setAlarm();
    const copies = [await restoreSimulation(JSON.parse(JSON.stringify(simulation.save())))];
    stepUntil(simulation, 60);
    expect(simulation.summary()).toMatchObject({ alarmAt: 5, evacuationTime: null });
    copies.push(await restoreSimulation(JSON.parse(JSON.stringify(simulation.save()))));
    const rest = stepUntil(simulation, Infinity);
    for (const copy of copies) {
      stepUntil(copy, 60);
      expect([copy.alarm, stepUntil(copy, Infinity), copy.summary()]).toEqual([true, rest, simulation.summary()]);
    }
    expect(simulation.summary().left).toBe(30);
  });

  test('has events and engines that can tell', async () => {
    const door = { name: 'door', kind: 'door', shape: rect(10, 0, 0.2, 10), attributes: { locked: true } };
    const events = [{ at: 3, alarm: true }, { when: 'alarm', set: 'door.locked = false' }]; // prettier-ignore
    const own = { think: (person) => person.get('escaping') && !person.busy && person.use('exit') };
    const people = { ...occupants({ at: [2, 2] }, PROMPT), control: 'own' };
    const { summary } = await run(room({ objects: [door] }, people, { events }), { agentEngines: { own } });
    expect(summary.left).toBe(1);
  });

  test('is told of a slip', async () => {
    expect(await refusal({ ...waiting, ...alarmAt(1, 'ambigous') })).toMatch(
      /events.0.alarm.*did you mean "ambiguous"/,
    );
    expect(await refusal({ ...waiting, ...alarmAt(1, { area: 'eats' }) })).toMatch(/alarm.area.*did you mean "east"/);
    const simulation = await createSimulation(waiting);
    expect(() => simulation.setAlarm({ floor: 'roof' })).toThrow(/floor "roof"/);
    expect(simulation.alarm).toBe(false);
    const sealed = { ...waiting, world: { walkable: rect(0, 0, 20, 10) }, ...alarmAt(1) };
    expect(checkScenario(sealed).warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/"escape": it has no exit/),
    ]);
  });
});

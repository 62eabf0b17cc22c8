// The durable save: what a later release or an edited scenario makes of a snapshot.
import { createSimulation, restoreSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import { everything } from './everything.js';
import { observed } from './observed.js';
import { crowd, exit, rect, thing } from './scenes.js';

/** As another release would find it. */
const stored = (simulation) => ({ ...JSON.parse(JSON.stringify(simulation.save())), engine: 'earlier' });

function play(simulation, seconds) {
  const events = [];
  const stop = simulation.on('*', (event) => events.push(event));
  for (let step = 0; step < 10 * seconds; step++) simulation.step();
  stop();
  return events;
}

const ofType = (events, type) => events.filter((event) => event.type === type);

test('a save of a run with every feature opens whole, and its own checkpoint is then exact', async () => {
  const simulation = await createSimulation(everything);
  play(simulation, 30);
  simulation.direction.say('guards: go to the kiosk, then wait 40 s', { by: 'trainer' });
  simulation.changeAgent(simulation.view.ids[0], { badge: 'blue' });
  simulation.addObject({
    name: 'tap',
    shape: { circle: [1021, 9, 0.3] },
    look: { plate: { shape: 'square', color: 'red' }, drop: { shape: 'circle', color: 'blue', is: 'in plate' } },
    services: {
      drink: {
        takes: { exponential: 4 },
        slots: 'unlimited',
        effects: 'thirst = 0',
        gives: { pay: { want: 'cash += 2', by: '09:10' } },
      },
    },
  });
  simulation.addObject({ name: 'pew', kind: 'bench', at: [1026, 5] });
  simulation.removeObject('pew left');
  for (const seconds of [9, 31, 25]) {
    play(simulation, seconds);
    const opened = await restoreSimulation(stored(simulation));
    expect(opened.restored).toEqual({ isExact: false, problems: [] });
    expect(observed(opened)).toEqual(observed(simulation));
    const again = await restoreSimulation(opened.save());
    expect(again.restored.isExact).toBe(true);
    expect(play(again, 3)).toEqual(play(opened, 3));
  }
});

const well = (more) =>
  thing(
    'well',
    [15, 5],
    { drink: { takes: 20, requires: 'self.water > 0', effects: ['drinks += 1', 'self.water -= 1'] } },
    { attributes: { water: 3, price: 1 }, ...more },
  );
const folk = (traits = {}, count = 5) =>
  crowd('folk', { traits, ambitions: { drink: { want: 'drinks += 1' } } }, { area: rect(9, 3, 3, 4), count });
const village = (objects = [well()], crowds = [folk()], more = {}) => ({
  world: { walkable: rect(0, 0, 20, 10), objects },
  crowds,
  ...more,
});

async function savedAt(seconds, scenario = village()) {
  const simulation = await createSimulation(scenario);
  play(simulation, seconds);
  return simulation;
}

test('a service ends on time, the queue keeps its order, and stock that was set aside is sold once', async () => {
  const simulation = await savedAt(35);
  const opened = await restoreSimulation(stored(simulation));
  const [theirs, ours] = [simulation, opened].map((each) => ofType(play(each, 80), 'finish'));
  expect(ours[0]).toEqual(theirs[0]);
  expect(ours.map(({ agent }) => agent)).toEqual(theirs.map(({ agent }) => agent));
  expect(opened.describeObject('well').attributes.water).toBe(0);
});

test('orders go on from where they were, and nothing that has fired fires again', async () => {
  const rules = 'Once: if population > 1 then the folk perform wave\nevery 20 s the folk perform bow';
  const simulation = await savedAt(22, village([well()], [{ ...folk({}, 2), control: 'guided' }], { rules }));
  simulation.direction.say('folk: wait 6 s, then go to the well; after 3 s it rains', { by: 'me' });
  simulation.direction.say('if it rains then the folk perform dance', { by: 'me' });
  play(simulation, 3);
  const opened = await restoreSimulation(stored(simulation));
  const deeds = (events) =>
    events
      .flatMap(({ type, agent, detail }) =>
        ['done', 'perform', 'failed'].includes(type) ? `${agent} ${type} ${detail}` : [],
      )
      .sort();
  const [theirs, ours] = [simulation, opened].map((each) => deeds(play(each, 30)));
  expect(ours).toEqual(theirs);
  expect(ours.join()).toMatch(/dance/);
  expect(opened.summary().orders).toEqual(simulation.summary().orders);
});

describe('in an edited scenario', () => {
  const bench = thing('bench', [3, 9], { sit: { takes: 5 } });

  test('people keep their attributes and get new traits, and things keep their handles and what happened to them', async () => {
    const simulation = await savedAt(35);
    const { handle } = simulation.describeObject('well');
    const scenario = village(
      [bench, well({ attributes: { water: 9, price: 2 } })],
      [folk({ luck: { uniform: [1, 2] } }, 7)],
    );
    const opened = await restoreSimulation(simulation.save(), { scenario });
    expect(opened.restored).toEqual({ isExact: false, problems: [] });
    expect(opened.describeObject('well')).toMatchObject({ handle, attributes: { water: 2, price: 2 } });
    expect(opened.describeObject('bench').handle).toBeGreaterThan(handle);
    for (const id of simulation.view.ids) {
      expect(opened.describe(id)).toMatchObject(simulation.describe(id));
      expect(opened.describe(id).attributes.luck).toBeGreaterThan(1);
    }
    expect(ofType(play(opened, 5), 'enter').map(({ agent }) => agent)).toEqual([6, 7]);
    const again = await restoreSimulation(opened.save());
    expect(play(again, 20)).toEqual(play(opened, 20));
  });

  test('a scenario that is edited inside the snapshot counts as edited too', async () => {
    const snapshot = (await savedAt(15)).save();
    snapshot.scenario.world.objects.unshift(bench);
    expect((await restoreSimulation(snapshot)).uses()).toMatchObject([{ service: 'drink' }]);
  });

  test.each([
    ['object-gone', village([{ ...well(), name: 'pump' }]), { name: 'well' }],
    [
      'service-gone',
      village([thing('well', [15, 5], { sip: { takes: 1, effects: 'drinks += 1' } })]),
      { service: 'drink' },
    ],
  ])('those whose target is gone are listed as %s, and plan again', async (code, scenario, data) => {
    const opened = await restoreSimulation((await savedAt(15)).save(), { scenario });
    expect(opened.restored.problems).toMatchObject([{ code, data }]);
    expect(opened.restored.problems[0].data.people).toEqual([1, 2, 3, 4, 5]);
    expect(ofType(play(opened, 40), 'finish').length).toBeGreaterThan(0);
    expect(opened.summary().services).toContainEqual(
      expect.objectContaining({ object: 'well', service: 'drink', uses: 1 }),
    );
  });

  test('a crowd that is gone takes its people and its orders with it, and frees their slots', async () => {
    const cats = { ...crowd('cats', {}, { at: [14, 5] }), control: 'guided' };
    const simulation = await createSimulation(village([well()], [cats, folk()]));
    simulation.direction.say('the cats drink');
    play(simulation, 10);
    const opened = await restoreSimulation(simulation.save(), { scenario: village() });
    expect(opened.restored.problems).toMatchObject([
      { code: 'crowd-gone', data: { name: 'cats', people: [1] } },
      { code: 'statement-dropped' },
    ]);
    expect(opened.summary()).toMatchObject({ spawned: 6, present: 5, left: 1 });
    expect(ofType(play(opened, 8), 'start')).toHaveLength(1);
  });

  test('people step out of a new wall, and a measure that has moved starts again', async () => {
    const line = (x) => ({ measures: { lines: { kept: [[13, 0], [13, 10]], moved: [[x, 0], [x, 10]] } } }); // prettier-ignore
    const simulation = await savedAt(15, village([well()], [folk()], line(12.5)));
    const scenario = village([well({ at: [3, 5] })], [folk()], line(5));
    scenario.world.obstacles = [rect(13.5, 2, 4, 6)];
    const opened = await restoreSimulation(simulation.save(), { scenario });
    expect(opened.restored.problems.map(({ code }) => code)).toEqual(['measure-restarted', 'people-moved']);
    const { lines } = opened.summary().measures;
    expect([lines.kept.count, lines.moved.count]).toEqual([simulation.summary().measures.lines.kept.count, 0]);
    const [{ agent }] = ofType(play(opened, 40), 'finish');
    expect(opened.describe(agent).position[0]).toBeLessThan(9);
  });

  test('past events and arrivals are not made up for, and rules follow the edit', async () => {
    const walkers = (rate) => [crowd('walkers', 'walkers', { area: rect(1, 1, 3, 3), rate })];
    const objects = [well(), exit('out', rect(19, 0, 1, 10))];
    const before = {
      events: [{ every: 10, set: 'well.water += 1' }],
      rules: 'Old: if population > 90 then sound the alarm',
    };
    const after = { events: [{ at: 5, remove: 'well' }, ...before.events], rules: 'New: every 4 s it rains' };
    const simulation = await savedAt(20, village(objects, walkers(0.2), before));
    const opened = await restoreSimulation(simulation.save(), { scenario: village(objects, walkers(1), after) });
    expect(opened.direction.rules.map(({ name }) => name)).toEqual(['New']);
    expect(ofType(play(opened, 5), 'enter')).toHaveLength(5);
    expect(opened.describeObject('well').attributes.water).toBe(5);
  });

  test('of things that share a name, each keeps its own state', async () => {
    const wells = [well({ at: [2, 2] }), well()];
    const simulation = await savedAt(30, village(wells, [folk({}, 1)]));
    const opened = await restoreSimulation(simulation.save(), { scenario: village([well({ at: [2, 8] }), ...wells]) });
    for (const object of simulation.layout().objects) expect(opened.describeObject(object.handle)).toEqual(object);
    expect(
      opened
        .layout()
        .objects.map(({ attributes }) => attributes.water)
        .sort(),
    ).toEqual([2, 3, 3]);
  });
});

import { Activity, InputError } from 'throngway';
import { expect, test } from 'vitest';
import { rect } from '../engine/scenes.js';
import { green, open, reload, STALL } from './green.js';

test('someone is added where they are asked for, with their attributes and heading, or beside what is in the way', async () => {
  const { simulation, at, events, column } = await open();
  const ann = simulation.addAgent({ crowd: 'Idlers', at: [25, 6], heading: 2, attributes: { cash: 9 } });
  expect([at(ann), simulation.describe(ann).attributes.cash, events('enter').length]).toEqual([[25, 6, 0], 9, 1]);
  expect(column('headings', ann)).toBeCloseTo(2);
  expect(at(simulation.addAgent({ crowd: 'idlers', at: [12.2, 6] }))[0]).toBeCloseTo(11.8, 1);
  expect(simulation.summary()).toMatchObject({ spawned: 2, present: 2, peak: 2 });
});

test.each([
  [{ crowd: 'idler', at: [1, 1] }, /crowd.*idlers/],
  [{ crowd: 'idlers', at: [90, 1] }, /^at: there is no room/],
  [{ crowd: 'idlers', at: [1] }, /^at/],
  [{ crowd: 'idlers', at: [1, 1], attributes: { speed: 'fast' } }, /^attributes.speed/],
])('adding %j is refused, and nobody comes', async (agent, message) => {
  const { simulation } = await open();
  expect(() => simulation.addAgent(agent)).toThrow(message);
  expect(simulation.summary().spawned).toBe(0);
});

test.each([
  [{}, /one of: walkTo/],
  [{ walkTo: [1, 1], use: 'bench' }, /one of: walkTo/],
  [{ walkTo: [1, 1], within: 2 }, /walkTo takes no within/],
  [{ use: 'bensh' }, /bench/],
  [{ use: 'bench', service: 'sleep' }, /^service/],
  [{ follow: 'playr' }, /player/],
  [{ follow: 99 }, /nobody with the id 99/],
  [{ face: 1 }, /their own id/],
  [{ talkTo: 'player' }, /give the body a crowd/],
  [[{ wait: 1 }, { walkto: 'nowhere' }], /^1.walkTo/],
])('the command %j is refused, and the one before goes on', async (command, message) => {
  const { simulation, play, from } = await open();
  simulation.placeBody('player', { at: [1, 1] });
  const ann = simulation.addAgent({ crowd: 'idlers', at: [25, 6] });
  simulation.command(ann, { walkTo: [23, 6] });
  expect(() => simulation.command(ann, command)).toThrow(InputError);
  expect(() => simulation.command(ann, command)).toThrow(message);
  play(3);
  expect(from(ann, [23, 6])).toBeLessThan(0.4);
});

test('a command interrupts their day, replaces the last, is reported once, and they go back to their day', async () => {
  const { simulation, play, events, from } = await open();
  const ann = simulation.addAgent({ crowd: 'sitters', at: [4, 8] });
  play(5);
  simulation.command(ann, { walkTo: [25, 2] });
  play(1);
  const errands = [{ walkTo: [2, 2] }, { wait: 2 }, { face: [2, 9] }];
  simulation.command(ann, errands);
  let there;
  simulation.on('done', () => (there = from(ann, [2, 2])));
  play(25);
  expect(events('done')).toMatchObject([{ agent: ann, command: errands }]);
  expect([there < 0.4, events('failed'), events('interrupt').length]).toEqual([true, [], 1]);
  expect(simulation.describe(ann).service).toBe('sit');
});

test('a command that cannot be carried out fails with its reason, and a listener may give the next', async () => {
  const { simulation, play, events } = await open(green({ obstacles: [rect(12, 0, 1, 12)] }));
  const ann = simulation.addAgent({ crowd: 'idlers', at: [2, 2] });
  simulation.on('failed', () => simulation.command(ann, { use: 'bench', seconds: 1 }));
  simulation.command(ann, { walkTo: 'stall' });
  play(12);
  expect(events('failed')).toMatchObject([{ command: { walkTo: 'stall' }, reason: 'there is no way to "stall"' }]);
  expect(events('done')).toMatchObject([{ command: { use: 'bench' } }]);
});

test('of two things with one name, a handle picks one', async () => {
  const pump = (x) => ({ name: 'pump', at: [x, 1], services: { drink: { takes: 1 } } });
  const { simulation, play, events } = await open(green({ objects: [pump(3), pump(9), STALL] }));
  const far = simulation.find({ at: [9, 1], within: 1 })[0].handle;
  simulation.command(simulation.addAgent({ crowd: 'idlers', at: [1, 1] }), { use: far });
  play(9);
  expect(events('finish')).toMatchObject([{ handle: far }]);
});

test('someone who is moved gives up their seat, and goes on with a walk from there', async () => {
  const { simulation, play, at, from, events } = await open();
  const [ann, bob] = ['sitters', 'idlers'].map((crowd, i) => simulation.addAgent({ crowd, at: [4 + 4 * i, 8] }));
  simulation.command(bob, { walkTo: [28, 6] });
  play(5);
  simulation.moveAgent(ann, { at: [9, 1] });
  simulation.moveAgent(bob, { at: [26, 3] });
  expect([at(ann), simulation.uses(), events('interrupt').length]).toEqual([[9, 1, 0], [], 1]);
  play(12);
  expect([simulation.describe(ann).service, from(bob, [28, 6]) < 0.4]).toEqual(['sit', true]);
});

test('someone is taken out of a lift, and sent between floors', async () => {
  const floors = { low: { walkable: rect(0, 0, 10, 6) }, high: { elevation: 9, walkable: rect(0, 0, 10, 6) } };
  const { simulation, play, at, column } = await open({
    world: { floors, lifts: [{ at: [5, 3], stop: 2 }] },
    crowds: [{ name: 'folk', profile: 'occupants' }],
  });
  const ann = simulation.addAgent({ crowd: 'folk', at: [2, 3] });
  simulation.command(ann, { walkTo: [8, 3], floor: 'high' });
  play(7);
  expect(column('activity', ann)).toBe(Activity.riding);
  simulation.moveAgent(ann, { at: [1, 1, 9] });
  play(9);
  expect(at(ann)).toEqual([expect.closeTo(8, 0), expect.closeTo(3, 0), 9]);
});

test('a follower keeps in step without stopping and starting, and then faces the one she followed', async () => {
  const { simulation, play, from, column, events, at } = await open();
  const place = (time) => simulation.placeBody('Player', { at: [3 + 0.9 * Math.min(time, 25), 1.5] });
  place(0);
  const ann = simulation.addAgent({ crowd: 'idlers', at: [1, 1.5] });
  simulation.command(ann, { follow: 'player', within: 2 });
  play(3, place);
  const [gaps, activities] = [[], new Set()];
  play(20, (time) => {
    place(3 + time);
    gaps.push(from(ann, [3 + 0.9 * (3 + time), 1.5]));
    activities.add(column('activity', ann));
  });
  expect([Math.min(...gaps) > 1, Math.max(...gaps) < 2.3, [...activities]]).toEqual([true, true, [Activity.walking]]);
  simulation.placeBody('Player', { at: [at(ann)[0] - 3, at(ann)[1] + 0.01] });
  expect(simulation.sees(ann, 'player')).toBe(false);
  simulation.command(ann, { face: 'player' });
  play(1.6);
  expect([events('done').length, Math.cos(column('headings', ann)) < -0.99]).toEqual([1, true]);
  expect(simulation.sees(ann, 'player')).toBe(true);
});

test('nobody is seen through a wall, and a follower comes round it', async () => {
  const { simulation, play, at } = await open();
  simulation.placeBody('player', { at: [13.4, 6] });
  const ann = simulation.addAgent({ crowd: 'idlers', at: [11.6, 6], heading: 0 });
  expect(simulation.sees(ann, 'player')).toBe(false);
  simulation.command(ann, { follow: 'player', within: 2.5 });
  play(10);
  expect(at(ann)[0]).toBeGreaterThan(13);
});

test('one person walks after another and talks to them', async () => {
  const { simulation, play, events } = await open();
  const [ann, bob] = [2, 9].map((x) => simulation.addAgent({ crowd: 'idlers', at: [x, 1] }));
  simulation.command(bob, { walkTo: [16, 1] });
  simulation.command(ann, { talkTo: bob });
  play(22);
  expect(events('finish')).toMatchObject([{ agent: ann, service: 'chat', with: bob }]);
  expect(events('done').map(({ agent }) => agent)).toEqual([bob, ann]);
});

test.each([
  ['idlers walk to 28, 1', 1.3],
  ['idlers hurry to 28, 1', 1.82],
  ['idlers run to the gate', 2.6],
  ['idlers go to 28, 1 slowly', 0.78],
  [{ walkTo: [28, 1], pace: 2 }, 2.6],
])('%j is at %d m/s, and the next walk at their own speed', async (order, speed) => {
  const { simulation, play, at } = await open();
  const ann = simulation.addAgent({ crowd: 'idlers', at: [1, 1] });
  const measured = () => {
    play(2);
    const [x] = at(ann);
    play(2);
    return (at(ann)[0] - x) / 2;
  };
  if (typeof order === 'string') expect(simulation.direction.say(order).warnings).toEqual([]);
  else simulation.command(ann, order);
  expect(measured()).toBeCloseTo(speed, 1);
  simulation.command(ann, { walkTo: [28, 1] });
  expect(measured()).toBeCloseTo(1.3, 1);
});

test.each([
  ['idlers face keepers', 90],
  ['idlers look at the player', 180],
  ['idlers turn to face the stall', 0],
  ['idlers face 15, 1', -90],
  ['idlers follow the player for 9 s; then they face 29, 9.5', 0],
])('"%s" is an order', async (text, degrees) => {
  const { simulation, play, column, events } = await open(green({ obstacles: [] }));
  const ann = simulation.addAgent({ crowd: 'idlers', at: [15, 9.5], heading: 1 });
  simulation.addAgent({ crowd: 'keepers', at: [15, 11] });
  simulation.placeBody('player', { at: [2, 9.5] });
  expect(simulation.direction.say(text).warnings).toEqual([]);
  play(12);
  expect([events('failed'), events('done').length > 0]).toEqual([[], true]);
  expect(Math.cos(column('headings', ann) - (degrees * Math.PI) / 180)).toBeGreaterThan(0.98);
});

test.each([true, false])('commands outlast a load (exact: %s)', async (isExact) => {
  const first = await open();
  first.simulation.placeBody('player', { at: [20, 2] });
  const [ann, bob, cy] = [2, 4, 6].map((x) => first.simulation.addAgent({ crowd: 'idlers', at: [x, 8] }));
  first.simulation.command(ann, { follow: 'player' });
  first.simulation.command(bob, { use: 'bench', seconds: 10 });
  first.simulation.command(cy, { walkTo: [28, 6] });
  first.simulation.direction.say('keepers follow the player');
  first.play(5);
  const { simulation, play, from, events, at } = await reload(first.simulation, { isExact });
  expect([simulation.restored, simulation.describe(bob).service]).toEqual([{ isExact, problems: [] }, 'sit']);
  play(20);
  expect(events('done').map(({ command }) => Object.keys(command)[0])).toEqual(['use', 'walkTo']);
  expect(from(ann, [20, 2])).toBeLessThan(2);
  first.play(20);
  if (isExact) expect([ann, bob, cy].map(at)).toEqual([ann, bob, cy].map(first.at));
});

test('a command whose object an edit has removed is dropped and listed', async () => {
  const first = await open();
  const ann = first.simulation.addAgent({ crowd: 'idlers', at: [4, 8] });
  first.simulation.command(ann, { use: 'bench' });
  first.play(5);
  const { simulation, play } = await reload(first.simulation, { scenario: green({ objects: [STALL] }) });
  expect(simulation.restored.problems).toContainEqual(
    expect.objectContaining({
      code: 'statement-dropped',
      data: expect.objectContaining({ text: 'use bench', people: [ann] }),
    }),
  );
  play(2);
  expect(simulation.explain(ann).order).toBe(undefined);
});

test('the first order may be said as someone leaves', async () => {
  const { simulation, play, events } = await open();
  const [ann, bob] = [2, 4].map((x) => simulation.addAgent({ crowd: 'idlers', at: [x, 2] }));
  simulation.on('leave', () => simulation.direction.say('idlers face the stall'));
  simulation.removeAgent(ann);
  play(2);
  expect(events('done').map(({ agent }) => agent)).toEqual([bob]);
});

// Doors, gates and long queues between people and what they want.
import { expect, test } from 'vitest';
import { crowd, exit, isIn, rect, room, run, thing, times, walkers, wanting } from './scenes.js';

const wallsAt = (x) => [rect(x, 0, 0.2, 4.5), rect(x, 5.5, 0.2, 4.5)];
const doorAt = (x, takes = 1) => ({
  name: 'door',
  kind: 'door',
  shape: rect(x, 4.5, 0.2, 1),
  attributes: { open: false },
  services: { open: { takes, effects: 'self.open' } },
});
const WEST = rect(1, 1, 4, 8);
const YARD = rect(14, 0, 4, 4);
const boundFor = (place, spawn) => crowd('people', { ambitions: { go: { want: `in(${place})` } } }, spawn);

test('doors in a row are opened in the order in which they are met', async () => {
  const xs = times(7, (i) => 4 + 2 * i);
  const world = { obstacles: xs.flatMap(wallsAt), objects: xs.map((x) => doorAt(x)) };
  const { used, summary } = await run(room(world, walkers({ at: [1, 5] })));
  expect([used().length, summary.left]).toEqual([7, 1]);
});

test('people wait on their own side of a door, and do not each open it again', async () => {
  const world = { obstacles: wallsAt(10), objects: [doorAt(10, 10)] };
  const { used, events, summary } = await run(room(world, walkers({ area: WEST, count: 12 })));
  expect(summary.left).toBe(12);
  expect(used().length).toBeLessThanOrEqual(2);
  expect(events('queue').length).toBeLessThan(12);
});

test('someone who wants to be in a place opens the door and buys the ticket for it', async () => {
  const world = {
    obstacles: wallsAt(10),
    areas: { yard: { shape: YARD, admits: 'ticket' } },
    objects: [doorAt(10), thing('machine', [12, 9], { buy: { effects: 'ticket' } })],
  };
  const { used, track } = await run(room(world, boundFor('yard', { at: [1, 5] }), { duration: 40 }));
  expect([used(), isIn(track.at(-1), YARD)]).toEqual([['open', 'buy'], true]);
});

test('of several such places, the nearest is that with the shortest walk', async () => {
  const floors = { ground: { walkable: rect(0, 0, 20, 10) }, first: { elevation: 3, walkable: rect(0, 0, 20, 10) } };
  const world = {
    floors,
    stairs: [{ from: { floor: 'ground', at: [5, 8] }, to: { floor: 'first', at: [12, 8] } }],
    kinds: { refuge: {} },
    areas: { below: { kind: 'refuge', shape: YARD }, above: { kind: 'refuge', shape: YARD, floor: 'first' } },
  };
  const { track } = await run({ duration: 60, world, crowds: [boundFor('refuge', { at: [1, 1], floor: 'first' })] });
  expect([isIn(track.at(-1), YARD), track.at(-1).z]).toEqual([true, 3]);
});

test('a deadline for being in a place allows for the walk', async () => {
  const gate = rect(90, 0, 8, 8);
  const ambitions = { nap: { want: 'rested' }, board: { want: 'in(gate)', by: 150, urgency: 0.1, once: true } };
  const objects = [thing('bed', [3, 3], { nap: { takes: 900, effects: 'rested' } })];
  const { events, track } = await run({
    duration: 160,
    world: { walkable: rect(0, 0, 100, 10), areas: { gate }, objects },
    crowds: [crowd('people', { ambitions }, { at: [1, 1] })],
  });
  expect(events('missed')).toEqual([]);
  expect(track.find((point) => isIn(point, gate)).t).toBeLessThan(150);
});

test('a queue that outgrows a small room waits outside it, and the service keeps its pace', async () => {
  const [count, takes] = [80, 6];
  const world = {
    walkable: 'POLYGON ((0 0, 20 0, 20 10, 10 10, 10 12.2, 8 12.2, 8 10, 0 10, 0 0))',
    obstacles: [rect(8, 10, 0.5, 0.2), rect(9.7, 10, 0.3, 0.2)],
    objects: [exit('out', rect(19.4, 0, 0.6, 3)), thing('toilet', [9, 12], { use: { takes, effects: 'eased' } })],
  };
  const crowds = [wanting('eased', {}, { area: rect(1, 1, 6, 8), count })];
  const { summary } = await run({ seed: 4, duration: 25 + count * (takes + 2), world, crowds }, { tracks: false });
  expect(summary.left).toBe(count);
});

test('one crowd before two exits does not push through itself, and so keeps both in full use', async () => {
  const doorway = (x) => [[x + 1, 14], [x + 1, 16], [x, 16], [x, 14]]; // prettier-ignore
  const world = {
    walkable: [[0, 0], [24, 0], [24, 14], ...doorway(20), ...doorway(16), [0, 14]], // prettier-ignore
    objects: [16, 20].map((x) => exit(`at ${x}`, rect(x, 15.5, 1, 0.5))),
  };
  const crowds = [walkers({ area: rect(0, 0, 12, 14), count: 500 })];
  const { events } = await run({ duration: 130, world, crowds }, { tracks: false });
  const flow = events('leave').filter(({ time }) => time > 70).length / 60;
  expect(flow).toBeGreaterThan(3.2);
});

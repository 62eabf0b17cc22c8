// The rooms that every import yields, and their uses.
import { expect, test } from 'vitest';
import { imported, middleOf, near } from './plans.js';

const usesIn = ({ world }) =>
  Object.fromEntries(Object.entries(world.areas).map(([name, { properties }]) => [name, properties?.[0]]));

const layer = (name, rows, more) => ({
  type: 'tilelayer',
  name,
  width: rows[0].length,
  height: rows.length,
  data: [...rows.join('')].map((cell) => Number(cell) || 0),
  ...more,
});
const things = (...given) => ({
  type: 'objectgroup',
  name: 'things',
  objects: given.map(([name, x, y]) => ({ name, x: 10 * x, y: 10 * y })),
});
const map = (...layers) => ({ width: 13, height: 6, tilewidth: 10, tileheight: 10, tilesets: [], layers });
const WALLS = layer('collisions', [
  '1111111111111',
  '1....11.....1',
  '1...........1',
  '1....11.....1',
  '1....11.....1',
  '1111111111111',
]);

test("a tile map's rooms are found between its walls, and a thing in a wall's recess tells their use too", async () => {
  const plan = await imported('a.tmj', map(WALLS, things(['bed', 2, 2], ['Computer', 9, 0.5])));
  expect(usesIn(plan)).toEqual({ bedroom: 'bedroom', office: 'office' });
});

test('a faint or hidden layer of zones marks rooms and buildings where no wall parts them', async () => {
  const rows = (row) => ['.............', row, row, row, row, '.............'];
  const plan = await imported(
    'a.tmj',
    map(
      WALLS,
      layer('Room zones', rows('.2222..33344.'), { opacity: 0.3 }),
      layer('Buildings', rows('.55555555555.'), { visible: false }),
      things(['cafe counter', 2, 2], ['stove', 3, 3], ['sofa', 8, 2], ['toilet', 11, 3]),
    ),
  );
  expect(Object.values(usesIn(plan))).toEqual(['restaurant', 'living room', 'toilet', 'building']);
});

test('ways that the plan lacks are not put in a bedroom', async () => {
  const plan = await imported('a.tmj', map(WALLS, things(['bed', 2, 2])));
  expect(plan.exits.map((exit) => middleOf(exit)[0] > 5)).toEqual([true, true]);
});

test('labels in one open space share it', async () => {
  const text = (words, x) => `<text x="${x}" y="3" font-size="0.3" text-anchor="middle">${words}</text>`;
  const plan = await imported(
    'a.svg',
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 12 6">
      <path d="M2 1H1V5H11V1H3" fill="none" stroke="#000" stroke-width="0.2"/>${text('Küche', 2) + text('Essen', 6)}</svg>`,
    { scale: 1 },
  );
  expect(usesIn(plan)).toEqual({ Küche: 'kitchen', Essen: 'dining room' });
  expect(['Küche', 'Essen'].map((name) => middleOf(plan.thing(name))[0])).toEqual([near(2.5, 0.2), near(7.5, 0.2)]);
});

test('a small oblong room is no corridor', async () => {
  const walls =
    '<path d="M4.5 1H1V3H9V1H5.5M4.3 1V1.1M4.3 2V3M7 3V12H9V3" fill="none" stroke="#000" stroke-width="0.1"/>';
  const plan = await imported('a.svg', `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 12 13">${walls}</svg>`, {
    scale: 1,
  });
  expect(usesIn(plan)).toEqual({ 'room 1': undefined, 'room 2': undefined, corridor: 'corridor' });
});

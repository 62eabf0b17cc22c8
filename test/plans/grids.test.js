import fc from 'fast-check';
import { encode } from 'fast-png';
import { createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { crossingsOf, imported, middleOf, near, refusal } from './plans.js';

const grid = (rows) =>
  `type octile\r\nheight ${rows.length}\r\nwidth ${rows[0].length}\r\nmap\r\n${rows.join('\r\n')}\r\n`;

test("a grid's floor is exactly its open cells, wherever they touch", async () => {
  const row = fc.string({ unit: fc.constantFrom(...'..G@T'), minLength: 9, maxLength: 9 });
  const property = fc.asyncProperty(fc.array(row, { minLength: 7, maxLength: 7 }), async (some) => {
    const rows = [...some, '.@@@@@@@@'];
    const plan = await imported('a.map', grid(rows));
    const found = rows.map((cells, y) => [...cells].map((_, x) => plan.isFloor(x + 0.5, 7.5 - y)));
    expect(found).toEqual(rows.map((cells) => [...cells].map((cell) => '.G'.includes(cell))));
    expect(plan.area()).toBe(found.flat().filter(Boolean).length);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('plans of crossing, touching and slivered rings never throw, and keep their area', async () => {
  const coordinate = fc.oneof(
    fc.integer({ min: 0, max: 4 }).map((n) => 5 * n),
    fc.integer({ min: 0, max: 20_000 }).map((n) => n / 1000),
    fc.constantFrom(10 + 2e-9, 10.0004),
  );
  const ring = fc.array(fc.tuple(coordinate, coordinate), { minLength: 3, maxLength: 8 });
  const polygon = fc.array(ring, { minLength: 1, maxLength: 3 });
  // prettier-ignore
  const examples = [
    [[[[[0, 0], [10.231, 10], [10, 10], [10.001, 10]]], [[[10, 10], [0, 0.979], [10, 0]]]], 0],
    [[[[[10.001, 10], [1.485, 10], [0, 15], [0, 10.001], [3.406, 10], [10, 10], [20, 10]]]], 0],
  ];
  const square = [[[0, 21], [5, 21], [5, 26], [0, 26]]]; // prettier-ignore
  const property = fc.asyncProperty(
    fc.array(polygon, { minLength: 1, maxLength: 4 }),
    fc.constantFrom(0, 5_268_000),
    async (some, north) => {
      const polygons = [square, ...some];
      const text = (points) => `(${[points[0], ...points, points[0]].map(([x, y]) => `${x} ${y + north}`).join(', ')})`;
      const plan = await imported(
        'a.wkt',
        `MULTIPOLYGON (${polygons.map((rings) => `(${rings.map(text).join(', ')})`).join(', ')})`,
      );
      const isIn = (points, x, y) => crossingsOf([points], x, y).reduce((a, b) => a + b, 0) !== 0;
      const isFloor = (x, y) =>
        polygons.some(([outer, ...holes]) => isIn(outer, x, y) && !holes.some((hole) => isIn(hole, x, y)));
      // Only a scrap with no room for a body may go, so every point with floor all round it must stay.
      for (let i = 0; i < 150; i++) {
        const [x, y] = [(i * 7.5487) % 20, (i * 5.6984) % 26];
        const around = (radius) =>
          Array.from({ length: 16 }, (_, k) =>
            isFloor(x + radius * Math.cos(0.39 * k), y + radius * Math.sin(0.39 * k)),
          );
        if (!isFloor(x, y)) expect(plan.isFloor(x, y + north) && !around(0.005).includes(true)).toBe(false);
        else if (!plan.isFloor(x, y + north)) expect([0.005, 0.1, 0.2, 0.3].flatMap(around)).toContain(false);
      }
      (await createSimulation({ world: plan.world })).dispose();
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 60 + examples.length, examples });
});

test("JuPedSim's collections give the floor, the exits and the start areas", async () => {
  const box = (x, y, size) =>
    `GEOMETRYCOLLECTION (POLYGON ((${x} ${y}, ${x} ${y + size}, ${x + size} ${y + size}, ${x + size} ${y}, ${x} ${y})))`;
  const plan = await imported(
    'a.wkt',
    `GEOMETRYCOLLECTION (${box(0, 0, 20)}, ${box(18, 18, 2)}, ${box(1, 1, 4)}, GEOMETRYCOLLECTION EMPTY)`,
  );
  expect(plan.things.map((thing) => [thing.name, middleOf(thing)])).toEqual([['exit', [19, 19]], ['entrance', [3, 3]]]); // prettier-ignore
});

test.each([
  'POLYGON Z ((0 0 1, 9 0 1, 9 9 1, 0 0 1))',
  'SRID=25832;multipolygon(((0 0 1,9e0 0 1,9 9 1,0 0 1)))',
  'GEOMETRYCOLLECTION (POLYGON EMPTY, POLYGON (\n( 0 0 ,\n9 0, 9 9, 0 0 )))',
])('%j is read', async (text) => {
  expect((await imported('a.wkt', text)).area()).toBe(40.5);
});

test('entrances are chosen at the ends of passages, unless they are given', async () => {
  const cross = 'POLYGON ((0 9, 8 9, 8 0, 22 0, 22 9, 30 9, 30 11, 22 11, 22 20, 8 20, 8 11, 0 11, 0 9))';
  expect((await imported('a.wkt', cross)).exits.map(middleOf).sort()).toEqual([[near(0.35, 0.06), 10], [near(29.65, 0.06), 10]]); // prettier-ignore
  const told = await imported('a.wkt', cross, { entrances: [[15, 2]], exits: [[15, 18]] });
  expect(told.things.map((thing) => [thing.name, middleOf(thing)])).toEqual([['exit', [15, 18]], ['entrance', [15, 2]]]); // prettier-ignore
  expect(await refusal('a.wkt', cross, { exits: [[1, 1]] })).toMatch(
    /exits.0: \(1, 1\) is more than 3 m from the floor/,
  );
});

/** 300 by 200 pixels: walls 4 thick round a room of 200 by 100, with a gap in the south one, and a speck. */
function isWall(x, y) {
  const within = (margin) => x >= 50 - margin && x < 250 + margin && y >= 50 - margin && y < 150 + margin;
  return (within(4) && !within(0) && !(y > 100 && x >= 140 && x < 170)) || (x === 100 && y === 100);
}
function bits() {
  const rows = new Uint8Array(38 * 200);
  for (let i = 0; i < 60_000; i++) {
    const [x, y] = [i % 300, Math.floor(i / 300)];
    if (!isWall(x, y)) rows[38 * y + (x >> 3)] |= 128 >> (x & 7);
  }
  return rows;
}
const picture = (channels, depth, pixel) => {
  const samples = Array.from({ length: 60_000 }, (_, i) => pixel(isWall(i % 300, Math.floor(i / 300)))).flat();
  return encode({
    width: 300,
    height: 200,
    channels,
    depth,
    data: (depth === 16 ? Uint16Array : Uint8Array).from(samples),
  });
};

test.each([
  ['grey', () => picture(1, 8, (dark) => (dark ? 30 : 240))],
  ['16-bit colour', () => picture(3, 16, (dark) => Array(3).fill(dark ? 0 : 65_535))],
  ['one bit', () => encode({ width: 300, height: 200, channels: 1, depth: 1, data: bits() })],
  ['black on nothing', () => picture(4, 8, (dark) => [0, 0, 0, dark ? 255 : 0])],
])('in a PNG in %s, the floor is what the dark walls surround', async (_, draw) => {
  const plan = await imported('a.png', draw(), { scale: '5 cm' });
  expect(plan.area()).toEqual(near(50.3, 0.2));
  expect(plan.exits.map(middleOf)).toEqual([[near(7.75, 0.06), near(2.65, 0.06)]]);
});

test('in a PNG whose marks surround no room, the whole picture is floor', async () => {
  const pillars = Uint8Array.from({ length: 10_000 }, (_, i) =>
    (i % 100) % 30 < 5 && Math.floor(i / 100) % 30 < 5 ? 0 : 255,
  );
  const plan = await imported('a.png', encode({ width: 100, height: 100, channels: 1, data: pillars }), { scale: 0.2 });
  expect(plan.area()).toBe(400 - 16);
});

test("a PNG's scale is guessed from its walls if it is not given", async () => {
  const plan = await imported(
    'a.png',
    picture(1, 8, (dark) => (dark ? 0 : 255)),
  );
  expect(plan.said).toContain('a pixel is 0.05 m, which makes its walls 0.2 m thick; give the scale');
});

test.each([
  ['a.map', grid(['...', '.x.']), /a.map:6:2: "X" is no terrain/],
  ['a.map', grid(['...', '..']), /a.map:6:1: this row has 2 cells/],
  ['a.map', grid(['@@@', '@@@']), /no floor with room for a person/],
  ['a.wkt', 'POLYGON ((0 0, 1', /expected a WKT polygon/],
  ['a.wkt', 'LINESTRING (0 0, 1 1)', /holds no polygon/],
  ['a.png', 'GIF89a', /not a PNG/],
  ['a.png', '', /the file is empty/],
  ['a.dwg', 'AC1027', /.dwg files are not read: export the plan as DXF/],
  ['a.txt', 'hello', /no floor plan: expected one of .dxf/],
])('%s is refused with its cause: %#', async (name, content, cause) => {
  expect(await refusal(name, content)).toMatch(cause);
});

test('polygons that stand one to a line are one floor, and a fault keeps its place', async () => {
  const text = 'POLYGON ((0 0, 9 0, 9 9, 0 9))\r\n\r\nPOLYGON ((9 0, 12 0, 12 2, 9 2))\r\n';
  expect((await imported('a.wkt', text)).area()).toBe(87);
  expect(await refusal('a.wkt', text.replace('12 0', '12 x'))).toContain('a.wkt:3:19');
});

test("a PNG's frame and hairlines are no walls", async () => {
  const isDark = (x, y) => {
    const [sheet, building] = [[295, 195], [200, 150]].map(([a, b]) => Math.min(a - Math.abs(x - 300), b - Math.abs(y - 200))); // prettier-ignore
    return sheet === 0 || (building >= 0 && (building < 10 || x === 300));
  };
  const data = Uint8Array.from({ length: 240_000 }, (_, i) => (isDark(i % 600, Math.floor(i / 600)) ? 0 : 255));
  const plan = await imported('a.png', encode({ width: 600, height: 400, channels: 1, data }), { scale: 0.02 });
  expect(plan.area()).toEqual(near(7.62 * 5.62, 0.05));
});

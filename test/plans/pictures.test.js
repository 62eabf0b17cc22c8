// Plans that are pictures.
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { imported, near } from './plans.js';

function picture(toneAt) {
  const data = Uint8Array.from({ length: 480 * 320 }, (_, i) => toneAt(i % 480, Math.floor(i / 480)));
  return encode({ width: 480, height: 320, channels: 1, data });
}

/** At 2 cm a pixel: two rooms, 8 by 5 m in all, with walls of 10 pixels and a doorway of 43 in two of them. */
function isWall(x, y) {
  const within = (margin) => x >= 40 - margin && x < 440 + margin && y >= 35 - margin && y < 285 + margin;
  const isDoorway = (y >= 100 && y < 143 && within(0)) || (y > 200 && x >= 100 && x < 143);
  return within(10) && (!within(0) || (x >= 250 && x < 260)) && !isDoorway;
}
const isSwing = (x, y) =>
  x >= 260 && y >= 100 && (Math.abs(Math.hypot(x - 260, y - 100) - 43) < 0.7 || (y === 100 && x < 303));
const isCore = (x, y) => [-1, 1].every((dx) => [-1, 1].every((dy) => isWall(x + dx, y + dy)));

test.each([
  ['solid', (x, y) => (isWall(x, y) || isSwing(x, y) ? 0 : 255)],
  ['hollow', (x, y) => (isWall(x, y) && !isCore(x, y) ? 0 : 255)],
  ['pale', (x, y) => (isWall(x, y) ? 190 : 255)],
  ['hatched', (x, y) => (isWall(x, y) && (!isCore(x, y) || (x + y) % 5 === 0) ? 0 : 255)],
])('a PNG with %s walls is two rooms of their true size', async (_, toneAt) => {
  const plan = await imported('a.png', picture(toneAt));
  expect(plan.area()).toEqual(near(39.4, 2));
  expect([Object.keys(plan.world.areas).length, plan.exits.length, plan.cutOff]).toEqual([2, 1, []]);
});

test("a robot's map is walked where it is white, at the resolution in its YAML file", async () => {
  const map = picture((x, y) => (Math.abs(x - 240) < 100 && Math.abs(y - 160) < 50 ? 254 : 205));
  const readBeside = (name) => (name === 'a.yaml' ? new TextEncoder().encode('resolution: 0.1\n') : undefined);
  expect((await imported('a.png', map)).area()).toEqual(near(49.3, 0.2));
  expect((await imported('a.png', map, { readBeside })).area()).toEqual(near(197, 0.2));
});

test('a picture of many pixels gives the same rooms as one of few', async () => {
  const data = Uint8Array.from({ length: 3360 * 2240 }, (_, i) =>
    isWall(Math.floor((i % 3360) / 7), Math.floor(i / 3360 / 7)) ? 0 : 255,
  );
  const plan = await imported('a.png', encode({ width: 3360, height: 2240, channels: 1, data }), { scale: 0.02 / 7 });
  expect([plan.area(), plan.isFloor(5.1, 2), plan.isFloor(5.1, 4)]).toEqual([near(39.34, 0.1), false, true]);
});

test.each([
  ['white on black', (x, y) => (isWall(x, y) ? 255 : 0), (x, y) => x < 3 || y < 3 || x > 476 || y > 316],
  [
    'black, with dark floors',
    (x, y) => (isWall(x, y) ? 0 : x > 40 && x < 440 && y > 35 && y < 285 ? 110 : 255),
    () => false,
  ],
])('a PNG with walls that are %s is two rooms', async (_, toneAt, isMargin) => {
  const plan = await imported(
    'a.png',
    picture((x, y) => (isMargin(x, y) ? 255 : toneAt(x, y))),
    { scale: 0.02 },
  );
  expect([plan.area(), plan.isFloor(5.1, 2), plan.isFloor(3, 2)]).toEqual([near(39.4, 1), false, true]);
});

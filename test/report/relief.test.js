import { createSimulation } from 'throngway';
import { planOfLayout } from 'throngway/render';
import { expect, test } from 'vitest';

const planOf = async (world) => planOfLayout((await createSimulation({ world })).layout());

test('a ramp has even contours across it, and a ledge on each side', async () => {
  const vertices = [[0, 0, 100], [20, 0, 102], [20, 4, 102], [0, 4, 100]]; // prettier-ignore
  const { things } = await planOf({ navmesh: { vertices, polygons: [[0, 1, 2], [0, 2, 3]] } }); // prettier-ignore
  const [{ contours, ledges }] = things;
  expect([contours.length, ledges.length]).toEqual([8, 4]);
  contours.forEach((pieces, i) => {
    for (const { x } of pieces.flat()) expect(x).toBeCloseTo(1.25 + 2.5 * i, 1);
  });
});

test('the treads of stairs that turn lie across each leg', async () => {
  const walkable = { rect: [0, 0, 12, 12] };
  const { things } = await planOf({
    floors: { ground: { walkable }, first: { elevation: 3.6, walkable } },
    stairs: [{ from: { floor: 'ground', at: [2, 2] }, via: [8, 2], to: { floor: 'first', at: [8, 8] } }],
  });
  const treads = things.find(({ role }) => role === 'stairs').contours.flat();
  const across = (axis) => treads.filter(([a, b]) => Math.abs(a[axis] - b[axis]) > 1.4).length;
  expect([across('y'), across('x')]).toEqual([10, 10]);
});

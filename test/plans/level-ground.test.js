// The ground of a game level, as it is found among the triangles.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, glb, groundOf, insideOut, sheet, slab } from './levels.js';
import { imported, near } from './plans.js';

const levelOf = async (nodes, options) => imported('a.glb', await glb(nodes), options);
const merged = (meshes, options) => levelOf([['Mesh', meshes.flat()]], options);
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const number = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((each) => each / 1000);

test('a hill keeps its height, in few polygons', async () => {
  const height = (x, y) => 10 + 2 * Math.sin(x / 4) + Math.cos(y / 3);
  const { world } = await merged([sheet(40, 24, (u, v) => [20 * u, 12 * v, height(20 * u, 12 * v)])]);
  const ground = groundOf(world);
  expect(ground.parts).toEqual([near(240, 0.01)]);
  expect(world.navmesh.polygons.length).toBeLessThan(200);
  const misses = times(200, (i) => [0.05 + i / 10.1, 0.05 + ((i * 7) % 119) / 10]).map(
    ([x, y]) => ground.heightsAt(x, y)[0] - height(x, y),
  );
  expect(Math.max(...misses.map(Math.abs))).toBeLessThan(0.11);
});

test('a bridge is joined to the ground that it crosses, which goes on wherever there is headroom', async () => {
  const plan = await merged([slab(0, 0, 24, 10, 0), slab(1, 3, 6, 3, 0, 3), slab(7, 3, 10, 3, 3), slab(17, 3, 6, 3, 3, 0)]); // prettier-ignore
  const ground = groundOf(plan.world);
  expect(ground.parts).toEqual([near(240 + 3 * (10 + 2 * 2.4), 0.5)]);
  expect([12, 6, 4].map((x) => ground.heightsAt(x, 4.5))).toEqual([[0, 3], [0, 2.5], [1.5]].map((zs) => zs.map((z) => near(z, 0.1)))); // prettier-ignore
  expect([plan.world.floors, plan.cutOff]).toEqual([{ ground: { elevation: 0 }, 'level 1': { elevation: 3 } }, []]);
});

test('a flat level is a plain floor at its own height, whatever its tiles are called and however they are bevelled', async () => {
  const bevelled = (x, y) =>
    sheet(3, 3, (u, v) => {
      const [across, along] = [u, v].map((share) => [0, 0.1, 3.9, 4][Math.round(3 * share)]);
      return [x + across, y + along, 7 - (u % 1 && v % 1 ? 0 : 0.15)];
    });
  const names = ['Sky_Bridge', 'Landscape', 'Grid', 'Floor_Light'];
  const plan = await levelOf(names.map((name, i) => [name, bevelled(4 * (i % 2), 4 * (i >> 1))]));
  expect([plan.world.navmesh, plan.world.floors.ground.elevation, plan.area()]).toEqual([undefined, 7, near(64, 0.3)]);
  expect(plan.things.filter(({ kind }) => kind !== 'exit')).toEqual([]);
});

test('the cracks between tiles are stepped across in a large level too, and a trench is not', async () => {
  const tiles = times(40, (i) => slab(1.013 * i, 0, 0.95, 3, 0));
  const plan = await merged([...tiles, slab(41, 0, 9, 3, 0), slab(2500, 900, 1, 1, 0)]);
  expect([plan.isFloor(20.23, 1), plan.isFloor(40.7, 1)]).toEqual([true, false]);
  expect(plan.said).not.toMatch(/in \d+ parts/);
});

test('a door keeps its width, at any angle and in a wall of any thickness', async () => {
  const door = fc.tuple(number(0, 1.5), number(0.7, 1.5), fc.constantFrom(0, 0.05, 0.3));
  const property = fc.asyncProperty(door, async ([turn, width, thickness]) => {
    const at = (along) => [2 + along * Math.cos(turn), 2 + along * Math.sin(turn)];
    const walls = [0, 2 + width].map((start) => box(...at(start), 2, thickness, 0, 3, { turn }));
    const plan = await merged([slab(0, 0, 9, 9, 0), ...walls]);
    const isOpen = (along) => {
      const [x, y] = at(along);
      return times(201, (i) => 0.0002 * (i - 100) + thickness / 2).every((off) => plan.isFloor(x - off * Math.sin(turn), y + off * Math.cos(turn))); // prettier-ignore
    };
    const margin = thickness > 0.1 ? 0.03 : 0.08;
    expect([2 - margin, 2 + margin, 2 + width - margin, 2 + width + margin].map(isOpen)).toEqual([false, true, true, false]); // prettier-ignore
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('any heap of walls, ramps and decks gives a sound navmesh, which is in pieces only if the import says so', async () => {
  const place = fc.tuple(number(0, 8), number(0, 8), number(0, 6.2), number(0, 1), fc.nat(3));
  const property = fc.asyncProperty(fc.array(place, { minLength: 12, maxLength: 20 }), async (places) => {
    const heap = places.map(([x, y, turn, size, type]) => [
      box(x, y, 1 + 4 * size, 0.1 * size, 0, 3, { turn }),
      box(x, y, 2, 1.5, 0, size, { turn }),
      box(x, y, 5, 1.5, -0.1, 0.1, { turn, rise: 1 + 3 * size }),
      box(x, y, 4, 3, 2 + size, 0.1, { turn }),
    ][type]); // prettier-ignore
    const { world, cutOff } = await merged([slab(0, 0, 10, 10, 0), slab(-3, 0, 3, 10, 1, 0), ...heap]);
    const { parts } = groundOf(world);
    expect(parts.length === 1 || cutOff.length > 0).toBe(true);
  });
  await fc.assert(property, { seed: 2, numRuns: 12 });
});

test('tall steps are climbed as a flight or between two places, but not up to a crate, unless the step is given', async () => {
  const flight = times(6, (i) => box(8 + 0.5 * i, 0, 0.5, 3, 0, 0.5 * (i + 1)));
  const meshes = [slab(0, 0, 8, 8, 0), ...flight, box(11, 0, 5, 5, 0, 3), box(-5, 0, 5, 8, 0, 0.4), box(3, 4, 2, 2, 0, 0.4)]; // prettier-ignore
  const ground = groundOf((await merged(meshes)).world);
  expect([[14, 2], [-3, 4], [4, 5]].map((at) => ground.heightsAt(...at))).toEqual([[near(3, 0.1)], [near(0.4, 0.1)], []]); // prettier-ignore
  expect(ground.parts).toHaveLength(1);
  expect((await merged(meshes, { step: '20 cm' })).said).toMatch(/no step or slope leads to|cut off/);
});

test('planks with gaps between them are a bridge, even if they are wound inside out', async () => {
  const planks = times(14, (i) => ['platform', insideOut(box(6 + 0.3 * i, 2, 0.23, 1.5, 0.9, 0.1)), { doubleSided: true }]); // prettier-ignore
  const banks = [0, 10.2].map((x) => ['Cube', box(x, 0, 6, 6, 0, 1)]);
  const { world, cutOff } = await levelOf([...banks, ['Plane', slab(6, 1, 4.2, 3, 0)], ...planks]);
  expect([world.floors.ground.elevation, cutOff]).toEqual([1, []]);
});

test('the sky, the sea and roofs are not taken for the place, and what is left out is told', async () => {
  const house = [box(2, 2, 6, 0.2, 0, 3), box(2, 7, 6, 0.2, 0, 3), box(2, 2, 6, 5.2, 3, 0.2)];
  const posts = times(12, (i) => box(10 + 0.7 * i, 1 + (i % 4) * 2, 0.3, 0.3, 0, 2));
  const plan = await merged([insideOut(box(-30, -30, 80, 80, -20, 60)), box(0, 0, 20, 10, -1, 1), ...house, ...posts]);
  expect(plan.exits.map(({ elevation = 0 }) => elevation)).toEqual([0, 0]);
  expect(plan.leftOut).toContainEqual({ floor: 'ground', elevation: 3.2, shape: [expect.arrayContaining([[2, 2], [8, 7.2]])] }); // prettier-ignore
  expect(plan.said).toMatch(/ignored: [\d,.]+ m² on \d roofs? .* no step or slope leads to/);
});

test('a baked navmesh is the ground, and is widened if it was drawn back so far that nobody fits', async () => {
  const rooms = (gap) => {
    const ys = [0, 2, 2 + gap, 5];
    const room = (x) => sheet(1, 3, (u, v) => [x + 5 * u, ys[Math.round(3 * v)], 0]);
    return [['Cube', slab(-5, -5, 30, 20, -0.1)], ['NavMesh', [room(0), slab(5, 2, 2, gap, 0), room(7)].flat()]]; // prettier-ignore
  };
  const [wide, narrow] = [await levelOf(rooms(1)), await levelOf(rooms(0.2))];
  expect([wide.area(), wide.cutOff, narrow.cutOff]).toEqual([near(52, 0.01), [], []]);
  expect(narrow.said).toMatch(/widened by 0.2 m/);
});

test('things, ways and told floors are put on the ground of their own height', async () => {
  const nodes = [
    ['Mesh', [slab(0, 0, 20, 10, 0), slab(2, 0, 8, 3, 0, 3), slab(10, 0, 10, 10, 3)].flat()],
    ['Bench', box(14, 5, 2, 0.5, 3, 0.8)],
    ['Sofa', box(14, 5, 2, 0.8, 0, 0.4)],
    ['Water', slab(0, 8, 4, 2, 0.02)],
  ];
  const plan = await levelOf(nodes, { exits: [[19, 5, 'level 1'], [19, 8]], walls: 'Water' }); // prettier-ignore
  expect(['Bench', 'Sofa', 'exit 1', 'exit 2'].map((name) => plan.thing(name).elevation)).toEqual([3, 0, 3, 0].map((z) => near(z, 0.01))); // prettier-ignore
  expect([plan.thing('Sofa').shape, groundOf(plan.world).heightsAt(2, 9)]).toEqual([expect.anything(), []]);
});

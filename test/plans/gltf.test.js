import { Document, NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { imported, middleOf, near, refusal } from './plans.js';

/** The triangles of a box, given in the world's axes, in glTF's. */
function box(x, y, width, depth, base, height) {
  const corner = (i) => [x + (i & 1 ? width : 0), base + (i & 4 ? height : 0), -(y + (i & 2 ? depth : 0))];
  const faces = [[4, 5, 7, 6], [0, 2, 3, 1], [0, 1, 5, 4], [3, 2, 6, 7], [1, 3, 7, 5], [2, 0, 4, 6]]; // prettier-ignore
  return faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]).flatMap(corner);
}

/** Nodes are [name, triangles, {any of glTF's own keys, children}]. */
function level(nodes) {
  const document = new Document();
  const buffer = document.createBuffer();
  const nodeOf = ([
    name,
    triangles,
    { children = [], extras = {}, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = {},
  ]) => {
    const node = document
      .createNode(name)
      .setExtras(extras)
      .setTranslation(translation)
      .setRotation(rotation)
      .setScale(scale);
    for (const child of children) node.addChild(nodeOf(child));
    if (!triangles) return node;
    const positions = document.createAccessor().setType('VEC3').setArray(new Float32Array(triangles)).setBuffer(buffer);
    return node.setMesh(
      document.createMesh().addPrimitive(document.createPrimitive().setAttribute('POSITION', positions)),
    );
  };
  const scene = document.createScene();
  for (const node of nodes) scene.addChild(nodeOf(node));
  return document;
}

const glb = (nodes) => new NodeIO().writeBinary(level(nodes));
const SLAB = box(0, 0, 20, 10, -0.2, 0.2);
const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

test('prefabs give floors, walls and things with their places and facing', async () => {
  const nodes = [
    ['Room', null, { children: [
      ['PRE_FLO_Paint_01_01', SLAB],
      ['PRE_CEI_Tile_01_01', box(0, 0, 20, 10, 2.5, 0.1)],
      ['PRE_WAL_TIL_Straight_01_01', box(10, 0, 0.2, 8, 0, 2.5)],
      ['PRE_DOO_Door_01_01', box(10, 8, 0.1, 2, 0, 2)],
      ['PRE_DEC_Rug_01', box(1, 1, 3, 3, 0, 0.02)],
      ['PRE_FUR_Sofa_01_01', null, { translation: [5, 0, -6], rotation: QUARTER_TURN, children: [['Seat', box(-1, -0.4, 2, 0.8, 0, 0.45)], ['Back', box(-1, 0.3, 2, 0.1, 0, 0.9)]] }],
      ['Kitchen', null, { children: [['PRE_APP_Fridge_01', box(18, 9, 1, 1, 0, 2)], ['Toaster_1', box(17, 9.5, 0.2, 0.2, 0.9, 0.2)]] }],
      ['WallTV1', box(10.2, 3, 0.1, 1, 1.2, 0.6)],
      ['Cube.007', box(14, 1, 1, 1, 0, 1), { extras: { kind: 'vending machine', drinkPrice: 3, facing: 'north' } }],
      ['Cube.008', box(-17, 1, 1, 1, 0, 3), { scale: [-1, 1, 1] }],
      ['SpawnPoint', null, { translation: [1, 0, -9] }],
      ['Exit', box(19, 0, 1, 2, 0, 2)],
    ] }],
  ]; // prettier-ignore
  const plan = await imported('flat.glb', await glb(nodes));
  expect(plan.area()).toEqual(near(200 - 1.6 - 1, 0.3));
  expect([[10.1, 4], [10.05, 9], [16.5, 1.5]].map((point) => plan.isFloor(...point))).toEqual([false, true, false]); // prettier-ignore
  expect(plan.things.map(({ name }) => name).sort()).toEqual([
    'Exit',
    'PRE_APP_Fridge_01',
    'PRE_FUR_Sofa_01_01',
    'Toaster_1',
    'WallTV1',
    'entrance (SpawnPoint)',
    'vending machine',
  ]);
  expect(plan.thing('PRE_FUR_Sofa_01_01')).toMatchObject({
    facing: 0,
    shape: { rect: [4.6, 5, 0.8, 2].map((value) => near(value, 0.03)) },
  });
  expect(plan.thing('vending machine')).toMatchObject({ facing: 90, attributes: { drinkPrice: 3 } });
  expect(plan.thing('Toaster_1').at).toEqual([17.1, 9.6]);
  expect(middleOf(plan.thing('entrance (SpawnPoint)'))).toEqual([1, 9]);
});

test('in one nameless mesh, the floor is what one can stand on under a roof and a lintel', async () => {
  const walls = [
    box(10, 0, 0.4, 4, 0, 3),
    box(10, 6, 0.4, 4, 0, 3),
    box(10, 4, 0.4, 2, 2.1, 0.9),
    box(2, 2, 3, 3, 0, 2.8),
  ];
  const mesh = [SLAB, box(0, 0, 20, 10, 3, 0.2), box(15, 1, 2, 2, 0, 0.15), ...walls].flat();
  const plan = await imported('a.glb', await glb([['Mesh', mesh]]));
  expect(plan.world.floors).toBeUndefined();
  expect(plan.area()).toEqual(near(200 - 3.2 - 9, 0.5));
  expect([plan.isFloor(10.2, 5), plan.isFloor(16, 2), plan.cutOff]).toEqual([true, true, []]);
});

test('nameless steps join two storeys, in a level made in centimetres with its buffer beside it', async () => {
  const steps = Array.from({ length: 15 }, (_, i) => box(4 + 0.4 * i, 4, 0.4, 2, 0, 0.2 * (i + 1))).flat();
  const children = [['Plane', SLAB], ['Cube', steps], ['Cube.1', box(10, 0, 10, 10, 2.8, 0.2)]]; // prettier-ignore
  const { json, resources } = await new NodeIO().writeJSON(level([['', null, { scale: [100, 100, 100], children }]]), {
    basename: 'my level',
  });
  const beside = Object.fromEntries(
    Object.entries(resources).map(([name, bytes]) => [decodeURIComponent(name), bytes]),
  );
  const { world, cutOff } = await imported(
    'a.gltf',
    { ...json, images: [{ uri: 'lost.png' }] },
    { beside, scale: 'cm' },
  );
  expect(world.stairs).toEqual([
    { from: { floor: 'ground', at: [4, 5] }, to: { floor: 'level 1', at: [10, 5] }, width: 2 },
  ]);
  expect([world.floors['level 1'].elevation, cutOff]).toEqual([3, []]);
  expect(await refusal('a.gltf', json)).toMatch(/its buffer ".*bin" is not beside it/);
});

test('rolling ground is one floor, without its cliffs, and things stand on it', async () => {
  const height = (x) => (x <= 30 ? 0.2 * x : 6 + 3 * (x - 30));
  const terrain = Array.from({ length: 20 }, (_, i) => [[0, 0], [2, 0], [2, 10], [0, 0], [2, 10], [0, 10]].map(([x, y]) => [2 * i + x, height(2 * i + x), -y])); // prettier-ignore
  const plan = await imported('a.glb', await glb([['Terrain', terrain.flat(2)], ['Bench', box(27, 4, 0.5, 2, 5.4, 0.8)]])); // prettier-ignore
  expect(plan.area()).toEqual(near(300, 1));
  expect(plan.thing('Bench').shape).toBeDefined();
});

test('a broken or compressed level is refused with its cause', async () => {
  const whole = await glb([['Floor', SLAB]]);
  expect(await refusal('a.glb', whole.slice(0, 100))).toMatch(/cut short/);
  expect(await refusal('a.gltf', { asset: { version: '1.0' } })).toMatch(/expected glTF 2/);
  expect(await refusal('a.gltf', { asset: { version: '2.0' } })).toMatch(/no meshes/);
  expect(
    await refusal('a.gltf', { asset: { version: '2.0' }, extensionsRequired: ['KHR_draco_mesh_compression'] }),
  ).toMatch(/compressed with KHR_draco/);
});

test('in one merged mesh, the ground follows steps up and down, and stops at cliffs and under the roof', async () => {
  const steps = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((i) => box(10 + 0.5 * i, 0, 0.5, 2, -1, 1.25 + 0.25 * i));
  const mesh = [
    box(0, 0, 10, 10, -1, 1),
    ...steps,
    box(14.5, 0, 8, 10, -1, 3.5),
    box(10, 2, 4.5, 8, -1, 1),
    box(18, 4, 1, 1, 2.5, 1),
    box(0, 0, 22.5, 10, 6, 0.2),
  ].flat();
  const plan = await imported('arena.glb', await glb([['worldspawn', mesh]]));
  expect(plan.area()).toEqual(near(224, 1));
  expect([[12, 1], [20, 8], [18.5, 4.5], [14.5, 6]].map((at) => plan.isFloor(...at))).toEqual([true, true, false, false]); // prettier-ignore
  expect(plan.cutOff).toEqual([]);
  expect(plan.said).toContain('as roofs or out of reach: 6.2 m');
});

test('a small level in centimetres is told by the height of its walls', async () => {
  const walls = [2, 4, 6].map((x) => ['Cube', box(x, 2, 0.2, 5, 0, 2.5)]);
  const plan = await imported('a.glb', await glb([['Root', null, { scale: [100, 100, 100], children: [['Cube', SLAB], ...walls] }]])); // prettier-ignore
  expect(plan.said).toMatch(/its walls are 250 m high\nassumed: a unit is 1 cm/);
  expect(plan.area()).toEqual(near(197, 0.4));
});

test("a building model's things have their own names, and its spaces are air", async () => {
  const nodes = [
    ['Floor', SLAB],
    ['IfcFurnishingElement_Sofa_2pk5$TMeTAfP$Cf$5S2PfR', box(1, 1, 2, 1, 0, 0.8)],
    ['IfcSpace_4_167KXdKof41x8LiwyqdgRN', box(5, 0, 5, 5, 0, 2.5)],
    ['$RelVoidsElement', null],
  ];
  const plan = await imported('a.glb', await glb(nodes));
  expect(plan.things.filter(({ kind }) => kind !== 'exit').map(({ name }) => name)).toEqual(['Sofa']);
  expect(plan.area()).toEqual(near(200, 0.01));
});

import { NodeIO } from '@gltf-transform/core';
import { createEncoderModule } from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { expect, test } from 'vitest';
import { box, glb, groundOf, level } from './levels.js';
import { imported, middleOf, near, refusal } from './plans.js';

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
  const ground = groundOf(plan.world);
  expect(ground.parts).toEqual([near(200 - 3.2 - 9, 0.05)]);
  expect([ground.heightsAt(10.2, 5), ground.heightsAt(16, 2)]).toEqual([[near(0, 0.1)], [near(0.15, 0.1)]]);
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
  expect(groundOf(world).heightsAt(7, 5)).toEqual([near(1.6, 0.15)]);
  expect([world.floors['level 1'].elevation, cutOff]).toEqual([3, []]);
  expect(await refusal('a.gltf', json)).toMatch(/its buffer ".*bin" is not beside it/);
});

test('rolling ground ends at its cliffs, and things stand on it', async () => {
  const height = (x) => (x <= 30 ? 0.2 * x : 6 + 3 * (x - 30));
  const terrain = Array.from({ length: 20 }, (_, i) => [[0, 0], [2, 0], [2, 10], [0, 0], [2, 10], [0, 10]].map(([x, y]) => [2 * i + x, height(2 * i + x), -y])); // prettier-ignore
  const plan = await imported('a.glb', await glb([['Terrain', terrain.flat(2)], ['Bench', box(27, 4, 0.5, 2, 5.4, 0.8)]])); // prettier-ignore
  expect(groundOf(plan.world).area).toEqual(near(300, 1));
  expect(plan.thing('Bench').shape).toBeDefined();
});

test('a broken level is refused with its cause', async () => {
  const whole = await glb([['Floor', SLAB]]);
  expect(await refusal('a.glb', whole.slice(0, 100))).toMatch(/cut short/);
  expect(await refusal('a.gltf', { asset: { version: '1.0' } })).toMatch(/expected glTF 2/);
  expect(await refusal('a.gltf', { asset: { version: '2.0' } })).toMatch(/no meshes/);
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
  const ground = groundOf(plan.world);
  expect(ground.area).toEqual(near(224, 0.2));
  expect([[12, 1], [20, 8], [18.5, 4.5], [14, 6]].map((at) => ground.heightsAt(...at))).toEqual([[near(1.1, 0.2)], [near(2.5, 0.05)], [], [near(0, 0.05)]]); // prettier-ignore
  expect(plan.cutOff).toEqual([]);
  expect(plan.said).toMatch(/225 m² on 1 roof .* 6.2 m/);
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

/** A file whose one buffer holds the compressed slab. */
const compressed = (bytes, keys) => ({
  asset: { version: '2.0' },
  nodes: [{ mesh: 0 }],
  buffers: [
    { byteLength: bytes.length, uri: `data:;base64,${Buffer.from(bytes).toString('base64')}` },
    { byteLength: 432 },
  ],
  ...keys,
});

test('a level that Draco has compressed is read, or refused if that is damaged', async () => {
  const draco = await createEncoderModule();
  const [builder, mesh, data] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 12, Uint32Array.from({ length: 36 }, (_, i) => i)); // prettier-ignore
  const POSITION = builder.AddFloatAttribute(mesh, draco.POSITION, 36, 3, Float32Array.from(SLAB));
  const bytes = Uint8Array.from({ length: new draco.Encoder().EncodeMeshToDracoBuffer(mesh, data) }, (_, i) => data.GetValue(i)); // prettier-ignore
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION } } };
  const cutTo = (byteLength) =>
    compressed(bytes, {
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions }] }],
      accessors: [{ componentType: 5126, type: 'VEC3', count: 36 }],
      bufferViews: [{ buffer: 0, byteLength }],
    });
  expect((await imported('a.gltf', cutTo(bytes.length))).area()).toBe(200);
  expect(await refusal('a.gltf', cutTo(30))).toMatch(/its Draco data is damaged/);
});

test('a level that meshopt has compressed is read, or refused if that is damaged', async () => {
  await MeshoptEncoder.ready;
  const bytes = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(Float32Array.from(SLAB).buffer), 36, 12, 'ATTRIBUTES');
  const cutTo = (byteLength) => {
    const EXT_meshopt_compression = { buffer: 0, byteLength, byteStride: 12, count: 36, mode: 'ATTRIBUTES' };
    return compressed(bytes, {
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 36 }],
      bufferViews: [{ buffer: 1, byteLength: 432, extensions: { EXT_meshopt_compression } }],
    });
  };
  expect((await imported('a.gltf', cutTo(bytes.length))).area()).toBe(200);
  expect(await refusal('a.gltf', cutTo(30))).toMatch(/its meshopt data is damaged/);
});

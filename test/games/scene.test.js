import * as THREE from 'three';
import { importScene } from 'throngway/scene';
import { MovingThings, nodesOf } from 'throngway/three';
import { expect, test } from 'vitest';
import { open } from './green.js';

const kinds = {
  bench: { services: { sit: { takes: 600, posture: 'sitting', effects: 'rested' } } },
  well: { services: { drink: { takes: 1 } } },
};
const crowds = [{ name: 'folk', profile: { ambitions: { rest: { want: 'rested' } } } }];

function named(name, object, ...position) {
  object.position.set(...position);
  return Object.assign(object, { name });
}

const box = (name, size, ...position) =>
  named(name, new THREE.Mesh(new THREE.BoxGeometry(...size).translate(0, size[1] / 2, 0)), ...position);

function yard() {
  const bench = box('Park_Bench_02', [2.4, 0.45, 0.5], 3, 0, -6).rotateY(Math.PI / 2);
  bench.add(...[-0.8, 0, 0.8].map((x, i) => named(`Seat_${i}`, new THREE.Object3D(), x, 0.45, 0)));
  const posts = Object.assign(new THREE.InstancedMesh(new THREE.BoxGeometry(0.6, 2, 0.6), undefined, 2), {
    name: 'Pump',
    userData: { kind: 'Well' },
  });
  [7, 9].forEach((x, i) => posts.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, 1, -7)));
  const hidden = Object.assign(box('Statue', [1, 2, 1], 5, 0, -4), { visible: false });
  const ground = box('Ground', [10, 0.2, 8], 5, -0.2, -4);
  return new THREE.Group().add(
    ground,
    bench,
    posts,
    hidden,
    box('Cart', [2, 1, 0.8], 7, 0, -2),
    new THREE.PointLight(),
  );
}

test('named nodes are things of the kinds given, and their empties are slots', async () => {
  const { world, notes } = await importScene(nodesOf(yard()), { kinds });
  expect(world.objects.map(({ name, kind }) => `${name}: ${kind}`).sort()).toEqual([
    'Cart: undefined',
    'Park_Bench_02: bench',
    'Pump 1: well',
    'Pump 2: well',
  ]);
  expect([notes.filter(({ type }) => type === 'warning'), JSON.stringify(world).includes('sceneNode')]).toEqual([
    [],
    false,
  ]);
  const { simulation, play, at } = await open({ world, crowds });
  const folk = [1, 2, 3, 4].map((y) => simulation.addAgent({ crowd: 'folk', at: [5, y] }));
  play(12);
  const sitters = folk.filter((id) => simulation.describe(id).service).map(at);
  expect(sitters.map(([, y]) => y).sort()).toEqual([5.2, 6, 6.8].map((y) => expect.closeTo(y, 0.3)));
  expect(sitters.every(([x]) => x > 3.25 && x < 3.8)).toBe(true);
});

test('a thing moves, turns and goes with its object', async () => {
  const level = yard();
  const { simulation } = await open({ world: (await importScene(nodesOf(level), { kinds })).world });
  const cart = level.getObjectByName('Cart');
  const things = new MovingThings(simulation).add(cart);
  const version = simulation.layoutVersion;
  things.update();
  expect(simulation.layoutVersion).toBe(version);
  cart.rotateY(Math.PI / 2).position.set(5, 0, -3);
  things.update();
  expect(simulation.surface.ray([1, 3.8], [9, 3.8])).toMatchObject({ hit: true, at: [expect.closeTo(4.4, 1), 3.8, 0] });
  expect(simulation.surface.ray([9, 2], [6, 2]).hit).toBe(false);
  cart.removeFromParent();
  things.update();
  expect(simulation.surface.ray([1, 3.8], [9, 3.8]).hit).toBe(false);
});

test('plain triangles give a slope, and a kind that is not given is warned of', async () => {
  const positions = [0, 0, 0, 10, 2, 0, 10, 2, -6, 0, 0, -6];
  const marker = {
    name: 'Spring',
    extras: { kind: 'wel' },
    matrix: new THREE.Matrix4().makeTranslation(5, 1, -3).elements,
  };
  const { world, notes } = await importScene(
    { children: [{ positions, indices: [0, 1, 2, 0, 2, 3] }, marker] },
    { kinds },
  );
  expect((await open({ world })).simulation.surface.height([7.5, 3])).toBeCloseTo(1.5, 1);
  expect(notes).toContainEqual({ type: 'warning', message: expect.stringMatching(/"Spring" offers nothing.*well/) });
});

test.each([
  [new THREE.Group(), /nodesOf/],
  [{ children: [{ positions: [0, 0, 0, 1] }] }, /^children.0.positions: these are not whole triangles/],
  [{ positions: [0, 0, 0], indices: [0, 0, 1] }, /no vertex 1/],
  [{ name: 'hill', positions: [0, 0, NaN], indices: [0, 0, 0] }, /"hill" has a position/],
  [{}, /no meshes/],
])('a faulty scene is refused with its cause (%#)', (scene, message) =>
  expect(importScene(scene)).rejects.toThrow(message),
);

import { Matrix4, Object3D, Raycaster, Vector3 } from 'three';
import { Activity, createSimulation, restoreSimulation } from 'throngway';
import { Throng } from 'throngway/three';
import { expect, test } from 'vitest';

const park = (x, y) => ({
  world: {
    walkable: { rect: [x, y, 12, 6] },
    kinds: { bench: { services: { sit: { takes: 5, effects: ['rested = true'] } } } },
    objects: [
      { name: 'bench', kind: 'bench', shape: { rect: [x + 5, y, 2, 0.6] }, facing: 'north' },
      { name: 'gate', kind: 'exit', shape: { rect: [x + 11, y + 2, 1, 2] } },
    ],
  },
  crowds: [
    {
      name: 'strollers',
      profile: { extends: 'walkers', traits: { speed: 1 }, ambitions: { rest: { want: 'rested', urgency: 5 } } },
      socket: { spawn: { at: [[x + 1, y + 4]] } },
    },
  ],
});

const frameOf = (time, people) => ({
  time,
  count: people.length,
  ids: Uint32Array.from(people, ([id]) => id),
  positions: Float32Array.from(people.flatMap(([, x, y]) => [x, y, 0])),
  headings: new Float32Array(people.length),
  activity: new Uint8Array(people.length).fill(Activity.walking),
  origin: [0, 0, 0],
});

/** Where the built-in figures stand in the scene. */
function figuresIn(throng) {
  throng.updateMatrixWorld();
  const meshes = throng.getObjectsByProperty('isInstancedMesh', true);
  return meshes
    .filter(({ geometry }) => geometry === meshes[0].geometry)
    .flatMap((mesh) =>
      Array.from({ length: mesh.count }, (_, i) => {
        const matrix = new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i);
        return new Vector3().setFromMatrixPosition(matrix.premultiply(mesh.matrixWorld));
      }),
    );
}

test.each([
  [0, 0],
  [400_000, 5_268_000],
])('someone walks smoothly, faces their way, sits on the bench and leaves, at (%d, %d)', async (x, y) => {
  const simulation = await createSimulation(park(x, y));
  const throng = new Throng({ simulation });
  const play = (until) => {
    while (!until() && simulation.time < 60) throng.advance(1 / 60);
  };
  play(() => simulation.time > 2);
  const [person] = throng.agents.values();
  for (let frame = 0; frame < 30; frame++) {
    const before = person.position.clone();
    throng.advance(1 / 60);
    const move = person.position.clone().sub(before);
    expect(60 * move.length()).toBeCloseTo(1, 1);
    expect(move.normalize().dot(new Vector3(Math.sin(person.rotationY), 0, Math.cos(person.rotationY)))).toBeCloseTo(
      1,
      1,
    );
    expect(figuresIn(throng)[0].distanceTo(person.position)).toBeLessThan(0.001);
  }
  expect(person).toMatchObject({ activity: Activity.walking, service: undefined, speed: expect.closeTo(1, 1) });

  play(() => person.seated);
  const sat = simulation.time;
  play(() => simulation.time > sat + 2);
  expect(person).toMatchObject({ activity: Activity.using, service: 'sit', seated: true });
  expect(-person.position.z - y).toBeCloseTo(0.4);
  expect(Math.cos(person.rotationY)).toBeCloseTo(-1);

  play(() => throng.agents.size === 0);
  expect(simulation.summary().left).toBe(1);
  expect(person.service).toBe(undefined);
  expect(figuresIn(throng)).toEqual([]);
});

test('frames from elsewhere are matched by id, and going back in time starts afresh', () => {
  const throng = new Throng();
  const places = () => [...throng.agents.values()].map(({ id, position }) => [id, position.x, -position.z]);
  throng.addFrame(frameOf(1, [[1, 0, 1], [2, 5, 5]])); // prettier-ignore
  throng.addFrame(frameOf(3, [[2, 7, 5], [3, 9, 9]])); // prettier-ignore
  throng.drawAt(1.5);
  expect(places()).toEqual([[2, 5.5, 5], [3, 9, 9]]); // prettier-ignore
  throng.drawAt(10);
  expect(places()[0]).toEqual([2, 7, 5]);
  throng.addFrame(frameOf(2, [[2, 6, 5]]));
  throng.drawAt(0);
  expect(places()).toEqual([[2, 6, 5]]);
});

test('ten thousand figures are drawn, hidden and picked', () => {
  const people = Array.from({ length: 10_000 }, (_, i) => [i + 1, i % 100, Math.floor(i / 100)]);
  const throng = new Throng({ shows: ({ id }) => id !== 5021 });
  throng.addFrame(frameOf(0, people));
  throng.drawAt();
  expect(figuresIn(throng).length).toBe(9999);
  const below = (x, y) => throng.agentAt(new Raycaster(new Vector3(x, 10, -y), new Vector3(0, -1, 0)))?.id;
  expect([below(19.1, 50), below(20, 50), below(30.5, 50.5)]).toEqual([5020, undefined, undefined]);
});

test("one's own models are made, moved, animated and removed", async () => {
  const simulation = await createSimulation(park(0, 0));
  const [clips, removed] = [new Set(), []];
  let played = 0;
  const throng = new Throng({
    simulation,
    model: ({ id }) => {
      const model = new Object3D();
      model.addEventListener('removed', () => removed.push(id));
      return model;
    },
    animate: (model, person, seconds) => {
      expect([model.position, model.rotation.y]).toEqual([person.position, person.rotationY]);
      clips.add(person.service ?? 'walk');
      played += seconds;
    },
  });
  while (!simulation.finished) throng.advance(0.25);
  expect([...clips]).toEqual(['walk', 'sit']);
  expect(Math.abs(played - simulation.time)).toBeLessThan(1);
  expect([removed.length, throng.children.length]).toEqual([1, 0]);
});

test('a bench may be taken away as someone sits down on it', async () => {
  const simulation = await createSimulation(park(0, 0));
  const throng = new Throng({ simulation });
  simulation.on('start', ({ handle }) => simulation.removeObject(handle));
  while (!simulation.finished) {
    throng.advance(0.1);
    expect([...throng.agents.values()].filter(({ seated }) => seated)).toEqual([]);
  }
  expect(simulation.summary().left).toBe(1);
});

test('someone who sat when a game was saved sits when it is loaded', async () => {
  const saved = await createSimulation(park(0, 0));
  while (saved.uses().length === 0) saved.step();
  const simulation = await restoreSimulation(saved.save());
  const throng = new Throng({ simulation });
  throng.advance(0.3);
  expect([simulation.describe(1).service, throng.agents.get(1).seated]).toEqual(['sit', true]);
});

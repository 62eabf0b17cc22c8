import * as THREE from 'three';
import { playClips, Throng, ThrongHelper } from 'throngway/three';
import { expect, test } from 'vitest';
import { rect, times } from '../engine/scenes.js';
import { BENCH, green, open, reload } from './green.js';

const bed = {
  name: 'bed',
  shape: rect(8, 10, 0.9, 2),
  attributes: { seatHeight: 0.6 },
  services: { sleep: { takes: 4, posture: 'lying' } },
};
const pump = { name: 'pump', at: [8, 6], services: { drink: { takes: 2 } } };

/** By person, each state with the seconds that it lasted. */
function statesOver(throng, seconds, each) {
  const spells = new Map();
  for (let frame = 0; frame < 30 * seconds; frame++) {
    throng.advance(1 / 30);
    each?.();
    for (const { id, state } of throng.agents.values()) {
      if (!spells.has(id)) spells.set(id, []);
      if (spells.get(id).at(-1)?.state !== state) spells.get(id).push({ state, seconds: 0 });
      spells.get(id).at(-1).seconds += 1 / 30;
    }
  }
  return spells;
}

test('someone walks, uses, lies, sits and talks, and plays the clip for each', async () => {
  const { simulation } = await open(green({ objects: [BENCH, bed, pump] }));
  const [ann, bob] = [2, 4].map((y) => simulation.addAgent({ crowd: 'idlers', at: [4, y] }));
  simulation.command(ann, [{ use: 'pump' }, { use: 'bed' }, { use: 'bench', seconds: 3 }, { talkTo: bob }]);
  // Each clip holds the model at a size of its own.
  const names = ['Idle', 'Walking', 'Sitting', 'Drink_Water', 'Chatter'];
  const clips = names.map(
    (name, i) => new THREE.AnimationClip(name, 1, [new THREE.NumberKeyframeTrack('.scale[x]', [0], [i + 1])]),
  );
  const models = new Map();
  const model = ({ id }) => models.set(id, new THREE.Object3D()).get(id);
  const throng = new Throng({ simulation, model, animate: playClips(clips, { names: { talk: 'Chatter' } }) });
  const [played, seats] = [{}, {}];
  const spells = statesOver(throng, 40, () => {
    const { state, seat } = throng.agents.get(ann);
    played[state] = names[models.get(ann).scale.x - 1] ?? played[state];
    if (state === 'lie') seats.bed = seat;
  });
  const states = (id) => spells.get(id).map(({ state }) => state);
  expect(states(ann).filter((state) => state !== 'idle')).toEqual([
    'walk',
    'use',
    'walk',
    'lie',
    'walk',
    'sit',
    'walk',
    'talk',
  ]);
  expect(states(bob)).toContain('talk');
  expect(played).toEqual({
    idle: 'Idle',
    walk: 'Walking',
    use: 'Drink_Water',
    lie: 'Sitting',
    sit: 'Sitting',
    talk: 'Chatter',
  });
  expect(seats.bed.position.distanceTo(new THREE.Vector3(8.45, 0.6, -11))).toBeLessThan(0.06);
  expect(Math.abs(Math.cos(seats.bed.rotationY))).toBeCloseTo(1);
});

test('in a crush at a narrow gap nobody flickers between walking and idling', async () => {
  const { simulation } = await open(green({ obstacles: [rect(12, 0, 1, 5.6), rect(12, 6.4, 1, 5.6)] }));
  for (const id of times(40, (i) =>
    simulation.addAgent({ crowd: 'idlers', at: [8 + 0.6 * (i % 5), 3 + 0.7 * Math.floor(i / 5)] }),
  ))
    simulation.command(id, { walkTo: [16 + (id % 8), 2 + id / 7] });
  const spells = [...statesOver(new Throng({ simulation, figures: false }), 25).values()].flatMap((some) =>
    some.slice(1, -1),
  );
  expect(spells.length).toBeGreaterThan(10);
  expect(Math.min(...spells.map(({ seconds }) => seconds))).toBeGreaterThan(0.55);
});

test('a sleeper lies flat on the bed from the first frame after a load', async () => {
  const first = await open(green({ objects: [bed] }));
  first.simulation.command(first.simulation.addAgent({ crowd: 'idlers', at: [7, 10] }), { use: 'bed' });
  first.play(3);
  const throng = new Throng({ simulation: (await reload(first.simulation)).simulation });
  throng.advance(0);
  const matrix = new THREE.Matrix4();
  throng.getObjectByProperty('isInstancedMesh', true).getMatrixAt(0, matrix);
  const [feet, head] = [0, 1.7].map((y) => new THREE.Vector3(0, y, 0).applyMatrix4(matrix));
  expect([throng.agents.get(1).state, feet.y, head.y]).toEqual(['lie', expect.closeTo(0.71), expect.closeTo(0.71)]);
  expect([feet, head].every(({ z }) => z < -10 && z > -12)).toBe(true);
});

test('the overlay draws the surface, a path round a wall, and a slot', async () => {
  const { simulation, play } = await open(green({ objects: [BENCH] }));
  simulation.command(simulation.addAgent({ crowd: 'idlers', at: [10, 5] }), { walkTo: [16, 5] });
  play(0.2);
  const helper = new ThrongHelper(simulation);
  helper.update();
  const [surface, paths, slots] = helper.children.map((part) => new THREE.Box3().setFromObject(part));
  expect([surface.max.x, surface.min.z, paths.max.x]).toEqual([30, -12, 16]);
  expect(paths.max.z).toBeGreaterThan(-3);
  expect(slots.containsPoint(new THREE.Vector3(4.5, slots.min.y, -10.65))).toBe(true);
});

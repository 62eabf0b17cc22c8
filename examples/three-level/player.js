// The player: steered by the keys, stopped by the level's meshes, and avoided by the crowd.
import * as THREE from 'three';
import { Activity } from 'throngway';
import { Throng } from 'throngway/three';

const [SPEED, RADIUS, KNEE] = [2, 0.25, 0.3];
const KEYS = {
  east: ['ArrowRight', 'KeyD'],
  west: ['ArrowLeft', 'KeyA'],
  north: ['ArrowUp', 'KeyW'],
  south: ['ArrowDown', 'KeyS'],
};

export function createPlayer(level, simulation, position) {
  const pressed = new Set();
  addEventListener('keydown', ({ code }) => pressed.add(code));
  addEventListener('keyup', ({ code }) => pressed.delete(code));
  addEventListener('blur', () => pressed.clear());
  const held = (way) => Number(KEYS[way].some((code) => pressed.has(code)));

  level.updateMatrixWorld();
  const hit = (feet, direction, far) =>
    new THREE.Raycaster(feet.clone().setY(feet.y + KNEE), direction, 0, far).intersectObject(level)[0];

  /** Nobody walks through a wall, up more than a step, or off an edge. */
  function step(direction, metres) {
    const next = position.clone().addScaledVector(direction, metres);
    const ground = !hit(position, direction, RADIUS + metres) && hit(next, new THREE.Vector3(0, -1, 0), 2 * KNEE);
    if (ground) position.copy(ground.point);
  }

  // A throng of one, drawn from frames.
  const figure = new Throng({ appearance: () => ({ color: 'white', height: 1.85 }) });
  const ring = new THREE.Mesh(
    new THREE.RingGeometry(0.36, 0.46, 32),
    new THREE.MeshBasicMaterial({ color: '#1d5fc4' }),
  );
  figure.add(ring.rotateX(-Math.PI / 2));
  let [time, heading] = [0, Math.PI / 2];

  function move(seconds) {
    const [east, north] = [held('east') - held('west'), held('north') - held('south')];
    const metres = (SPEED * Math.min(seconds, 1)) / Math.hypot(east, north);
    if (east) step(new THREE.Vector3(east, 0, 0), metres);
    if (north) step(new THREE.Vector3(0, 0, -north), metres);
    if (east || north) heading = Math.atan2(north, east);

    const at = [position.x, -position.z];
    simulation.placeBody('player', { at, radius: RADIUS, elevation: position.y });
    const body = { ids: [1], positions: [...at, position.y], headings: [heading], activity: [Activity.walking] };
    figure.addFrame({ time: (time += seconds), count: 1, origin: [0, 0, 0], ...body });
    figure.drawAt(time);
    ring.position.copy(position).y += 0.03;
  }

  return { figure, position, move };
}
